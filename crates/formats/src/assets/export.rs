//! Encoding of textures and sprites as files that load back to the same pixels.

use glam::UVec2;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use twinray_level::limits::MAX_IMAGE_SIDE;
use twinray_level::{Clip, DecodedImage, Sheet, Texture};

use super::AssetKind;
use super::decode::MAGENTA;
use super::layout::DEFAULT_TICKS_PER_FRAME;
use super::settings::{SheetSettings, SheetState};

/// The files of one asset: the suffix of each one's name, and its bytes.
pub(crate) type AssetFiles = Vec<(&'static str, Vec<u8>)>;

/// The suffixes of all the files that an image asset can have.
pub(crate) fn suffixes() -> impl Iterator<Item = String> {
    let extensions = || AssetKind::Texture.extensions().iter();
    let images = extensions().map(|extension| format!(".{extension}"));
    images.chain(extensions().map(|extension| format!(".glow.{extension}"))).chain([".toml".into()])
}

pub(crate) fn texture(texture: &Texture) -> Result<AssetFiles, String> {
    let count = texture.frames.len();
    let state =
        SheetState { ticks: ticks(texture.ticks_per_frame), ..SheetState::new("idle", &[]) };
    let frames = (count > 1).then_some(count);
    let settings = SheetSettings { frames, states: vec![state], ..SheetSettings::default() };
    let is_plain = count == 1 && texture.ticks_per_frame == 1;
    files(AssetKind::Texture, &texture.frames, settings, is_plain)
}

pub(crate) fn sprite(sheet: &Sheet) -> Result<AssetFiles, String> {
    let first = &sheet.frames[0][0];
    let state = |clip: &Clip| SheetState {
        name: clip.name.clone(),
        frames: clip.frames.clone(),
        ticks: ticks(clip.ticks_per_frame),
        looping: clip.looping,
    };
    let settings = SheetSettings {
        cell: Some(UVec2::new(first.width, first.height)),
        directions: sheet.directions,
        mirrored: sheet.mirrored,
        anchor: sheet.anchor,
        states: sheet.clips.iter().map(state).collect(),
        ..SheetSettings::default()
    };
    let is_plain = *sheet == Sheet::from(first.clone());
    files(AssetKind::Sprite, &sheet.frames.concat(), settings, is_plain)
}

fn ticks(ticks_per_frame: u32) -> Vec<u32> {
    Vec::from_iter(Some(ticks_per_frame).filter(|&ticks| ticks != DEFAULT_TICKS_PER_FRAME))
}

/// Packs equal `cells` into one PNG: a texture as a strip, and a sprite with a row for each frame,
/// or either as a grid if that is too long. An asset that `is_plain` needs no settings file.
fn files(
    kind: AssetKind,
    cells: &[DecodedImage],
    mut settings: SheetSettings,
    is_plain: bool,
) -> Result<AssetFiles, String> {
    let (cell, drawn) = (UVec2::new(cells[0].width, cells[0].height), settings.drawn_directions());
    let size_with =
        |columns: usize| cell * UVec2::new(columns as u32, cells.len().div_ceil(columns) as u32);
    let mut columns = if kind == AssetKind::Texture { cells.len() } else { drawn };
    if size_with(columns).max_element() > MAX_IMAGE_SIDE {
        columns = ((MAX_IMAGE_SIDE / cell.x) as usize / drawn * drawn).max(1);
        (settings.cell, settings.frames) = (Some(cell), Some(cells.len() / drawn));
    }
    let [width, height] = size_with(columns).to_array();
    if width.max(height) > MAX_IMAGE_SIDE {
        return Err(format!("its frames make an image of {width}×{height}; use fewer or smaller"));
    }
    let (mut pixels, mut glow) = (Vec::new(), Vec::new());
    for (row, y) in cells.chunks(columns).flat_map(|row| (0..cell.y).map(move |y| (row, y))) {
        let line = (y * cell.x) as usize..((y + 1) * cell.x) as usize;
        // The last row is filled out with its last cell, which adds no transparency.
        for image in (0..columns).map(|column| &row[column.min(row.len() - 1)]) {
            pixels.extend_from_slice(&image.pixels[line.clone()]);
            glow.extend(line.clone().map(|index| image.glow.get(index).copied().unwrap_or(0)));
        }
    }
    let mut files = Vec::new();
    if glow.iter().any(|&amount| amount > 0) {
        files.push((".glow.png", png(&glow, [width, height], ExtendedColorType::L8)?));
    }
    let would_be_keyed =
        pixels.contains(&MAGENTA) && pixels.iter().all(|pixel| pixel[3] == u8::MAX);
    if would_be_keyed || !is_plain {
        settings.magenta_key = !would_be_keyed;
        files.push((".toml", settings.to_toml(kind, None).into()));
    }
    files.push((".png", png(pixels.as_flattened(), [width, height], ExtendedColorType::Rgba8)?));
    Ok(files)
}

/// The bytes of a PNG file of `samples`.
pub(crate) fn png(
    samples: &[u8],
    [width, height]: [u32; 2],
    kind: ExtendedColorType,
) -> Result<Vec<u8>, String> {
    let mut png = Vec::new();
    let written = PngEncoder::new(&mut png).write_image(samples, width, height, kind);
    written.map(|()| png).map_err(|cause| cause.to_string())
}
