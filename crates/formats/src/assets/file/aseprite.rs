//! Aseprite files: their frames with the visible layers blended, their timing and their tags.
//!
//! The library blends layers by their own flags alone. Groups, a cel's opacity and its z-index are
//! applied here, by adjusting the layers that it is given.

use std::panic::{AssertUnwindSafe, catch_unwind};

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::file::{File, parse_file};
use aseprite_loader::loader::{AsepriteFile, LayerSelection, Tag};
use glam::UVec2;
use image::{Rgba, RgbaImage};
use twinray_level::limits::MAX_ART_BYTES;

use super::{Header, check_size, damaged};
use crate::assets::settings::SheetState;
use crate::error::{Error, Result, quoted};
use crate::vfs::VfsPath;

/// Bytes 4 and 5 of every file.
pub(super) const MAGIC: [u8; 2] = [0xe0, 0xa5];
/// The flag of a layer that is only there to trace over. The library's constant has other bits too.
const REFERENCE_LAYER: u16 = 64;
/// The flag in the header that says that groups have an opacity.
const GROUP_OPACITY: u32 = 2;
const MAX_TAGS: usize = 256;
/// A tag is not repeated past this many frames.
const MAX_TAG_FRAMES: usize = 4096;
/// The most pixels that are blended, in all the cels of all the frames.
const MAX_BLENDED_PIXELS: u64 = MAX_ART_BYTES;

pub(super) fn measure(file: &VfsPath, bytes: &[u8]) -> Result<Header> {
    catch_panic(file, || {
        let sprite = load(file, bytes)?;
        let times = Vec::from_iter(sprite.frames.iter().map(|frame| frame.duration.into()));
        if sprite.tags.len() > MAX_TAGS {
            return Err(Error::new(file, format!("has over {MAX_TAGS} tags; use fewer")));
        }
        let tags = states(&sprite.tags, times.len());
        Ok(Header { tags, ..Header::animated(file, size_of(&sprite), &times)? })
    })
}

pub(super) fn decode(file: &VfsPath, bytes: &[u8]) -> Result<Vec<RgbaImage>> {
    catch_panic(file, || {
        let mut sprite = load(file, bytes)?;
        let (size, opacities) = (size_of(&sprite), layer_opacities(&sprite.file));
        let shown = LayerSelection::Mask(opacities.iter().map(|&opacity| opacity > 0).collect());
        let backdrop = backdrop(&sprite.file, &opacities);
        // The library panics on a cel that cannot be decompressed, unless it is asked for that cel.
        for (index, cel) in sprite.images.iter().enumerate() {
            let mut pixels = vec![0; 4 * usize::from(cel.width) * usize::from(cel.height)];
            sprite.load_image(index, &mut pixels).map_err(|cause| damaged(file, cause))?;
        }
        let frames = 0..sprite.frames.len();
        let blend = |frame: usize| {
            let cels = &sprite.file.frames[frame].cels;
            for ((layer, cel), &opacity) in sprite.layers.iter_mut().zip(cels).zip(&opacities) {
                layer.opacity = multiply(opacity, cel.as_ref().map_or(0, |cel| cel.opacity));
            }
            sprite.frames[frame].cels.sort_by_key(|cel| {
                let z_index = cels[cel.layer_index].as_ref().map_or(0, |cel| cel.z_index);
                (cel.layer_index as i32 + i32::from(z_index), z_index)
            });
            let mut image = RgbaImage::from_pixel(size.x, size.y, backdrop);
            sprite.render_frame(frame, &mut image, &shown).map_err(|it| damaged(file, it))?;
            Ok(image)
        };
        frames.map(blend).collect()
    })
}

/// Parses the file, and refuses one that is over the limits. No cel is decompressed.
fn load<'a>(file: &VfsPath, bytes: &'a [u8]) -> Result<AsepriteFile<'a>> {
    check_layers(&parse_file(bytes).map_err(|_| unparsable(file))?)
        .map_err(|it| Error::new(file, it))?;
    let sprite = AsepriteFile::load(bytes).map_err(|_| unparsable(file))?;
    check_size(file, size_of(&sprite), sprite.frames.len())?;
    let cels = sprite.frames.iter().flat_map(|frame| &frame.cels);
    let pixels: u64 = cels.map(|cel| u64::from(cel.size.0) * u64::from(cel.size.1)).sum();
    if pixels > MAX_BLENDED_PIXELS {
        return Err(Error::new(file, "has too much in its layers; flatten them, or crop it"));
    }
    Ok(sprite)
}

/// Refuses the layers that the library cannot draw, or would draw in the wrong colours. That leaves
/// only blend modes that are integer arithmetic.
fn check_layers(file: &File<'_>) -> Result<(), String> {
    use BlendMode::{Color, Hue, Luminosity, Saturation, SoftLight, Unknown};
    for (layer, opacity) in file.layers.iter().zip(layer_opacities(file)) {
        let (name, mode) = (quoted(layer.name), layer.blend_mode);
        if ![LayerType::Normal, LayerType::Group].contains(&layer.layer_type) {
            return Err(format!("the layer {name} is a tilemap; convert it to a layer"));
        }
        if opacity > 0
            && matches!(mode, SoftLight | Hue | Saturation | Color | Luminosity | Unknown(_))
        {
            return Err(format!(
                "the layer {name} blends by {mode:?}, which cannot be read; merge it down"
            ));
        }
    }
    Ok(())
}

fn size_of(sprite: &AsepriteFile<'_>) -> UVec2 {
    UVec2::new(sprite.size().0.into(), sprite.size().1.into())
}

/// The opacity of each layer within its groups. It is 0 for one that is hidden.
fn layer_opacities(file: &File<'_>) -> Vec<u8> {
    let (mut opacities, mut groups) = (Vec::new(), Vec::new());
    for layer in &file.layers {
        groups.truncate(layer.child_level.into());
        let is_group = layer.layer_type == LayerType::Group;
        let is_shown =
            layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let own = match (is_shown, is_group && file.header.flags & GROUP_OPACITY == 0) {
            (false, _) => 0,
            (true, true) => u8::MAX,
            (true, false) => layer.opacity,
        };
        let opacity = multiply(own, groups.last().copied().unwrap_or(u8::MAX));
        groups.extend(is_group.then_some(opacity));
        opacities.push(opacity);
    }
    opacities
}

/// What is behind the layers. On a background layer, a palette's transparent entry is a colour.
fn backdrop(file: &File<'_>, opacities: &[u8]) -> Rgba<u8> {
    let mut layers = file.layers.iter().zip(opacities);
    let has_background =
        layers.any(|(layer, &opacity)| layer.flags.contains(LayerFlags::BACKGROUND) && opacity > 0);
    file.palette.as_ref().filter(|_| has_background).map_or(Rgba([0; 4]), |palette| {
        let colour = palette.colors[usize::from(file.header.transparent_index)];
        Rgba([colour.red, colour.green, colour.blue, u8::MAX])
    })
}

fn multiply(one: u8, other: u8) -> u8 {
    ((u32::from(one) * u32::from(other) + 127) / 255) as u8
}

/// A state for each tag that has a frame, with `idle` first, since the first is the default.
fn states(tags: &[Tag], frames: usize) -> Vec<SheetState> {
    let has_idle = tags.iter().any(|tag| tag.name.eq_ignore_ascii_case("idle"));
    let mut states = Vec::<SheetState>::new();
    for tag in tags.iter().filter(|tag| usize::from(*tag.range.start()) < frames) {
        let mut known = SheetState::ENGINE_NAMES.into_iter();
        let known = known.find(|name| tag.name.eq_ignore_ascii_case(name));
        let mut state = SheetState::new(known.unwrap_or(&tag.name), &states);
        // Aseprite loops every tag unless it is told otherwise. A `fire` tag with no `idle` is
        // probably a flame, so it loops.
        state.looping =
            tag.repeat.is_none() && (state.looping || state.name == "fire" && !has_idle);
        state.frames = tag_frames(tag, frames, state.looping);
        states.push(state);
    }
    states.sort_by_key(|state| state.name != "idle");
    states
}

/// The frames of a tag in the order that they play. Each way of a ping-pong is one repeat.
fn tag_frames(tag: &Tag, frames: usize, looping: bool) -> Vec<usize> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let last = usize::from(*tag.range.end()).min(frames - 1);
    let mut pass = Vec::from_iter(usize::from(*tag.range.start())..=last);
    if matches!(tag.direction, Reverse | PingPongReverse) {
        pass.reverse();
    }
    let turns = matches!(tag.direction, PingPong | PingPongReverse) && pass.len() > 1;
    let repeats = tag.repeat.map_or(1, usize::from).min(MAX_TAG_FRAMES / pass.len());
    let mut all = pass.clone();
    for _ in 1..if turns && tag.repeat.is_none() { 2 } else { repeats } {
        if turns {
            pass.reverse();
        }
        all.extend(&pass[usize::from(turns)..]);
    }
    if turns && looping {
        all.pop();
    }
    all
}

/// Runs `work`. The library indexes by numbers in the file, so a damaged one can make it panic.
fn catch_panic<T>(file: &VfsPath, work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(unparsable(file)))
}

fn unparsable(file: &VfsPath) -> Error {
    damaged(file, "this Aseprite file is damaged or cut off")
}
