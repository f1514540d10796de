//! Text on the canvas, in Latin and Cyrillic.
//!
//! The glyphs are X.Org's public-domain 6×10 bitmaps, from `embedded-graphics`. Each is a white
//! picture in the atlas, so text is a row of tinted blits and is the same on every platform.

use std::collections::HashMap;
use std::sync::Arc;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::mapping::{self, StrGlyphMapping};
use embedded_graphics::mono_font::{
    MonoFont, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_9, iso_8859_13, iso_8859_15,
};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};
use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_scene::{Atlas, Blit, Canvas, Ink, PictureId, Pigment};

/// Western, Central European, Cyrillic, Turkish and Baltic letters, and the euro sign.
const SETS: [(MonoFont<'_>, StrGlyphMapping<'_>); 6] = [
    (iso_8859_1::FONT_6X10, mapping::ISO_8859_1),
    (iso_8859_2::FONT_6X10, mapping::ISO_8859_2),
    (iso_8859_5::FONT_6X10, mapping::ISO_8859_5),
    (iso_8859_9::FONT_6X10, mapping::ISO_8859_9),
    (iso_8859_13::FONT_6X10, mapping::ISO_8859_13),
    (iso_8859_15::FONT_6X10, mapping::ISO_8859_15),
];

/// Characters that people type and those sets lack, with what is drawn for each.
const STAND_INS: [(char, char); 7] =
    [('‘', '\''), ('–', '-'), ('—', '-'), ('−', '-'), ('•', '·'), ('Ґ', 'Г'), ('ґ', 'г')];

/// The glyphs, once they are in an atlas. A clone shares them.
#[derive(Clone, Debug)]
pub struct Font {
    glyphs: Arc<HashMap<char, PictureId>>,
}

impl Font {
    /// The pixels that one character takes at a scale of 1.
    pub const CELL: IVec2 = IVec2::new(6, 10);

    /// Adds every glyph to `atlas`.
    pub fn new(atlas: &mut Atlas) -> Self {
        let mut glyphs = HashMap::new();
        for (font, mapping) in &SETS {
            let across = font.image.size().width as i32 / Self::CELL.x;
            for (index, character) in (0..).zip(mapping.chars()) {
                let corner = IVec2::new(index % across, index / across) * Self::CELL;
                let pigment = |x: u32, y: u32| match font
                    .image
                    .pixel(Point::new(corner.x + x as i32, corner.y + y as i32))
                {
                    Some(BinaryColor::On) => Pigment::solid(Rgb::WHITE, 0),
                    _ => Pigment::default(),
                };
                glyphs.entry(character).or_insert_with(|| {
                    atlas.add(Self::CELL.x as u32, Self::CELL.y as u32, pigment)
                });
            }
        }
        for (character, stand_in) in STAND_INS {
            glyphs.insert(character, glyphs[&stand_in]);
        }
        Self { glyphs: Arc::new(glyphs) }
    }

    /// The pixels that `text` takes at `scale`.
    pub fn measure(text: &str, scale: i32) -> IVec2 {
        let cells = text.lines().fold(IVec2::ZERO, |cells, line| {
            IVec2::new(cells.x.max(characters(line).count() as i32), cells.y + 1)
        });
        cells.saturating_mul(cell_size(scale))
    }

    /// Draws `text` from its top left `corner`, `scale` times the glyphs' size. A line break starts
    /// a new line, and a character with no glyph is a question mark.
    pub fn draw(&self, canvas: &mut Canvas, corner: IVec2, scale: i32, ink: Ink, text: &str) {
        let size = cell_size(scale);
        for (row, line) in (0..).zip(text.lines()) {
            for (column, character) in (0..).zip(characters(line)) {
                if !character.is_whitespace() {
                    let glyph = self.glyphs.get(&character).unwrap_or(&self.glyphs[&'?']);
                    let at = corner.saturating_add(IVec2::new(column, row).saturating_mul(size));
                    canvas.blit(Blit::new(*glyph, at, size), ink);
                }
            }
        }
    }
}

fn cell_size(scale: i32) -> IVec2 {
    Font::CELL.saturating_mul(IVec2::splat(scale.max(0)))
}

/// What takes a cell. An ellipsis is three full stops.
fn characters(line: &str) -> impl Iterator<Item = char> {
    line.chars().flat_map(|character| match character {
        '…' => std::iter::repeat_n('.', 3),
        _ => std::iter::repeat_n(character, 1),
    })
}
