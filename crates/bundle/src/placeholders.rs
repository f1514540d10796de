//! The plain grey images that a blank game starts with, for its maker to replace.

use std::io::Cursor;
use std::path::Path;

use glam::IVec2;
use image::{ImageFormat, Rgba, RgbaImage};
use twinray_formats::{AssetKind, write_atomically};

use crate::Result;

/// The width and height of each.
const SIDE: i32 = 64;
const CLEAR: Rgba<u8> = Rgba([0; 4]);

/// The colour of a pixel, given twice its distance from the middle, to the right and down.
type Pattern = fn(IVec2) -> Rgba<u8>;

/// The default textures of a blank game, a wall switch's overlays, and the sprites of the kinds that
/// every game has.
const PLACEHOLDERS: [(AssetKind, &str, Pattern); 11] = [
    (AssetKind::Texture, "wall", |at| grid(at, 150)),
    (AssetKind::Texture, "floor", |at| grid(at, 100)),
    (AssetKind::Texture, "ceiling", |at| grid(at, 70)),
    (AssetKind::Texture, "jamb", |at| grey(if at.x.abs() < 8 { 50 } else { 120 })),
    (AssetKind::Texture, "door", door),
    (AssetKind::Texture, "grating", |at| if is_on_line(at) { grey(170) } else { CLEAR }),
    (AssetKind::Texture, "portal", |at| {
        Rgba([170, 200, 230, 60 + 2 * at.abs().max_element() as u8])
    }),
    (AssetKind::Texture, "lever", |at| button(at, Rgba([200, 70, 60, 255]))),
    (AssetKind::Texture, "lever_on", |at| button(at, Rgba([80, 200, 100, 255]))),
    (AssetKind::Sprite, "switch", switch),
    (AssetKind::Sprite, "talker", figure),
];

/// Writes them all in the asset folders of the game in `folder`.
pub(crate) fn write(folder: &Path) -> Result<()> {
    for (kind, name, pattern) in PLACEHOLDERS {
        let pixel = |x: u32, y: u32| pattern(2 * IVec2::new(x as i32, y as i32) + 1 - SIDE);
        let mut file = Cursor::new(Vec::new());
        let image = RgbaImage::from_fn(SIDE as u32, SIDE as u32, pixel);
        image.write_to(&mut file, ImageFormat::Png).expect("it is written to memory");
        write_atomically(&folder.join(kind.folder()).join(format!("{name}.png")), file.get_ref())?;
    }
    Ok(())
}

fn grey(level: u8) -> Rgba<u8> {
    Rgba([level, level, level, u8::MAX])
}

/// Whether a pixel is on one of the lines that divide an image into 4×4 squares.
fn is_on_line(at: IVec2) -> bool {
    ((at.abs() + 1) % (SIDE / 2)).min_element() <= 2
}

fn grid(at: IVec2, level: u8) -> Rgba<u8> {
    grey(if is_on_line(at) { level + 20 } else { level })
}

fn door(at: IVec2) -> Rgba<u8> {
    let is_handle = (at - IVec2::new(-42, 0)).abs().cmplt(IVec2::new(4, 12)).all();
    grey(if is_handle || at.abs().max_element() > 56 { 80 } else { 200 })
}

fn button(at: IVec2, colour: Rgba<u8>) -> Rgba<u8> {
    match at.abs().max_element() {
        ..10 => colour,
        10..16 => grey(50),
        _ => CLEAR,
    }
}

fn switch(at: IVec2) -> Rgba<u8> {
    let is_post = at.x.abs() < 6 && at.y > -14;
    if is_post { grey(120) } else { button(at + IVec2::Y * 28, grey(220)) }
}

/// A head over a body with round shoulders.
fn figure(at: IVec2) -> Rgba<u8> {
    let is_within = |centre: IVec2, radius: i32| (at - centre).length_squared() < radius * radius;
    let is_inside = is_within(IVec2::Y * -46, 15) || is_within(IVec2::Y * at.y.max(-6), 22);
    if is_inside { grey(200) } else { CLEAR }
}
