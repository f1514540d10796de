//! The 8×8 letters of `classic`'s subtitles, which are drawn in `square.txt`.
//!
//! The sheet is blocks of a heading and eight rows. A heading names each glyph, by every character
//! that looks like it. A letter with an accent is put together from the two.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

/// The rows from the top, each with its leftmost pixel in the lowest bit.
pub(super) type GlyphRows = [u8; 8];

/// What an accent is shown on in a heading.
const CARRIER: char = '◌';

static DRAWN: LazyLock<HashMap<char, GlyphRows>> = LazyLock::new(|| {
    let lines = Vec::from_iter(include_str!("square.txt").lines().filter(|it| !it.is_empty()));
    let mut drawn = HashMap::new();
    for [heading, rows @ ..] in lines.as_chunks::<9>().0 {
        for (index, names) in heading.split_whitespace().enumerate() {
            let pixels = rows.map(|row| {
                let pixels = row.as_bytes()[8 * index..][..7].iter();
                pixels.rfold(0, |bits, &pixel| bits << 1 | u8::from(pixel == b'#'))
            });
            drawn.extend(names.chars().filter(|&it| it != CARRIER).map(|name| (name, pixels)));
        }
    }
    drawn
});

/// The glyph of `character`, unless it is one of the rarer signs.
pub(super) fn glyph(character: char) -> Option<GlyphRows> {
    let mut parts = std::iter::once(character).nfd();
    let (letter, accent) = (parts.next()?, parts.next());
    let Some(accent) = accent else { return DRAWN.get(&letter).copied() };
    let accent = DRAWN.get(&accent)?;
    let is_above = accent[0] != 0;
    let letter = if is_above && "iі".contains(letter) { 'ı' } else { letter };
    let mut pixels = *DRAWN.get(&letter)?;
    if is_above && pixels[0] != 0 {
        // A tall letter gives up two rows to make room.
        pixels = [0, 0, pixels[0], pixels[1], pixels[3], pixels[5], pixels[6], pixels[7]];
    }
    Some(std::array::from_fn(|row| pixels[row] | accent[row]))
}
