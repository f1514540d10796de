//! GNU Unifont, which has a 16-pixel glyph for nearly every character.

use std::sync::{LazyLock, Mutex, PoisonError};

use glam::IVec2;

use crate::{Bitmap, Glyph, Shape, Typeface};

/// The rows above the baseline.
const ASCENT: i32 = 14;
/// The crate gives this one's glyph for every character that it lacks.
const REPLACEMENT: char = '\u{fffd}';

/// The crate's decoder, which inflates a page of 256 glyphs at a time and keeps it.
static PAGES: LazyLock<Mutex<Box<unifont_bitmap::Unifont>>> =
    LazyLock::new(|| Mutex::new(Box::new(unifont_bitmap::Unifont::open())));

/// The fallback font, for the characters that no other has.
pub(crate) struct Unifont;

/// Whether this program still has the font. An export erases it, and changes this stamp to say so.
pub(crate) fn is_in_program() -> bool {
    let stamp = concat!("<twinray-stamp unifont ", env!("CARGO_PKG_VERSION"), ">");
    std::hint::black_box(stamp).contains("unifont")
}

/// The rows of `character`, of one or two bytes each.
fn rows_of(character: char) -> Option<Vec<u8>> {
    // For a private or a control character, it has a box with a number in it.
    if character.is_control() || matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{40000}'..) {
        return None;
    }
    let mut pages = PAGES.lock().unwrap_or_else(PoisonError::into_inner);
    let [rows, missing] =
        [character, REPLACEMENT].map(|it| pages.load_bitmap(it.into()).get_bytes().to_vec());
    (rows != missing).then_some(rows)
}

impl Typeface for Unifont {
    fn em(&self) -> i32 {
        16
    }

    fn is_bitmap(&self) -> bool {
        true
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        let rows = rows_of(character)?;
        let size = IVec2::new(rows.len() as i32 / 2, 16);
        let is_set = |at: IVec2| rows[(at.y * size.x + at.x) as usize / 8] << (at.x % 8) >= 128;
        let bitmap = Bitmap::from_bits(IVec2::NEG_Y * ASCENT, size, is_set);
        Some(Glyph { advance: size.x, shape: Shape::Bitmap(bitmap) })
    }

    fn characters(&self) -> Vec<char> {
        ('\0'..'\u{40000}').filter(|&character| rows_of(character).is_some()).collect()
    }
}
