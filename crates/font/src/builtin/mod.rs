//! The built-in faces, in Latin, Greek and Cyrillic.
//!
//! The glyphs are X.Org's public-domain bitmaps, from `embedded-graphics`, but for the [`square`]
//! letters. A letter that those lack is put together from its [`accents`].

mod accents;
mod square;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::mapping::{self, StrGlyphMapping};
use embedded_graphics::mono_font::{
    MonoFont, ascii, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_7, iso_8859_9, iso_8859_13,
    iso_8859_15, iso_8859_16,
};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};
use glam::IVec2;

use crate::clusters::is_invisible;
use crate::{Bitmap, Glyph, Shape};

/// A character set in each [`FontFace`].
macro_rules! set {
    ($set:ident, $mapping:ident) => {
        ([$set::FONT_6X10, $set::FONT_8X13_BOLD, $set::FONT_5X8], mapping::$mapping)
    };
}

/// Western, Central European, Cyrillic, Turkish, Baltic, Greek and Romanian letters, and the euro sign.
const SETS: [([MonoFont<'_>; 3], StrGlyphMapping<'_>); 8] = [
    set!(iso_8859_1, ISO_8859_1),
    set!(iso_8859_2, ISO_8859_2),
    set!(iso_8859_5, ISO_8859_5),
    set!(iso_8859_9, ISO_8859_9),
    set!(iso_8859_13, ISO_8859_13),
    set!(iso_8859_15, ISO_8859_15),
    set!(iso_8859_7, ISO_8859_7),
    set!(iso_8859_16, ISO_8859_16),
];

/// Characters that people type, with what is drawn for each.
const SUBSTITUTES: [(char, char); 7] =
    [('‘', '\''), ('–', '-'), ('—', '-'), ('−', '-'), ('•', '·'), ('Ґ', 'Г'), ('ґ', 'г')];

/// The first and last column of a 5×8 sign that each column of an 8×8 one takes.
const WIDENED: [[i32; 2]; 8] = [[0, 0], [0, 0], [1, 1], [2, 2], [3, 3], [4, 4], [4, 4], [5, 5]];

/// The plain face draws the dots of these as crosses, so it takes them from the 6×9 font.
const DOTTED: &str = ".,:;";

/// The space that is as wide as an ideograph.
pub(crate) const WIDE_SPACE: char = '\u{3000}';

/// A style of text. The sizes are those of the built-in glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FontFace {
    /// 6×10.
    Plain,
    /// 8×13, for headings and figures.
    Bold,
    /// 8×8 with thick stems, for `classic`'s subtitles.
    Square,
}

impl FontFace {
    /// All three, in index order.
    pub const ALL: [Self; 3] = [Self::Plain, Self::Bold, Self::Square];

    /// The units that one built-in character takes. Layouts are made for this height.
    pub const fn cell(self) -> IVec2 {
        [IVec2::new(6, 10), IVec2::new(8, 13), IVec2::new(8, 8)][self as usize]
    }

    /// The rows of the cell that are above the baseline.
    pub(crate) const fn baseline(self) -> i32 {
        [8, 11, 7][self as usize]
    }

    pub(crate) const fn capital_height(self) -> i32 {
        [7, 10, 7][self as usize]
    }

    /// The side of an ideograph, which takes two cells.
    pub(crate) const fn wide(self) -> i32 {
        2 * self.cell().x
    }
}

/// The glyph of `character` in `face`, if it has one.
pub(crate) fn glyph(face: FontFace, character: char) -> Option<Glyph> {
    let substitute = SUBSTITUTES.iter().find(|(typed, _)| *typed == character);
    let (cells, pixels) = match substitute.map_or(character, |&(_, drawn)| drawn) {
        character if is_invisible(character) => (0, Vec::new()),
        WIDE_SPACE => (2, Vec::new()),
        character if character.is_whitespace() => (1, Vec::new()),
        '…' => {
            let dot = drawn(face, '.')?;
            let moved = |cells| dot.iter().map(move |at| at + IVec2::X * cells * face.cell().x);
            (3, (0..3).flat_map(moved).collect())
        }
        character => (1, drawn(face, character).or_else(|| accents::compose(face, character))?),
    };
    let corner = pixels.iter().copied().fold(IVec2::ZERO, IVec2::min);
    let end = pixels.iter().map(|at| at + 1).fold(face.cell(), IVec2::max);
    let mut bitmap = Bitmap::from_bits(corner, end - corner, |at| pixels.contains(&(corner + at)));
    bitmap.corner.y -= face.baseline();
    Some(Glyph { advance: cells * face.cell().x, shape: Shape::Bitmap(bitmap) })
}

/// The pixels of a character that one of the sets has, from the top left corner of its cell.
fn drawn(face: FontFace, character: char) -> Option<Vec<IVec2>> {
    let (fonts, _) = SETS.iter().find(|(_, mapping)| mapping.contains(character))?;
    // The 5×8 Greek is too narrow to read, so the square face widens the plain one's.
    if face == FontFace::Square && ('\u{370}'..'\u{400}').contains(&character) {
        let columns = |at: IVec2| (0..8).filter(move |&x| WIDENED[x as usize].contains(&at.x));
        let widened = |at: IVec2| columns(at).map(move |x| IVec2::new(x, at.y - 1));
        return Some(drawn(FontFace::Plain, character)?.into_iter().flat_map(widened).collect());
    }
    let font = &fonts[face as usize];
    let is_borrowed = face == FontFace::Plain && DOTTED.contains(character);
    let source = if is_borrowed { &ascii::FONT_6X9 } else { font };
    let size = IVec2::new(source.character_size.width as i32, source.character_size.height as i32);
    let (index, across) =
        (source.glyph_mapping.index(character) as i32, source.image.size().width as i32 / size.x);
    let is_on = |x: i32, y: i32| {
        let at = IVec2::new(x, y + source.baseline as i32 - font.baseline as i32);
        let IVec2 { x, y } = IVec2::new(index % across, index / across) * size + at;
        at.y >= 0
            && at.cmplt(size).all()
            && source.image.pixel(Point::new(x, y)) == Some(BinaryColor::On)
    };
    let square = if face == FontFace::Square { square::glyph(character) } else { None };
    let is_set = |&IVec2 { x, y }: &IVec2| match (square, face) {
        (Some(rows), _) => rows[y as usize] >> x & 1 != 0,
        (None, FontFace::Square) => WIDENED[x as usize].into_iter().any(|x| is_on(x, y)),
        (None, _) => is_on(x, y),
    };
    let cell = face.cell();
    Some(
        (0..cell.y)
            .flat_map(|y| (0..cell.x).map(move |x| IVec2::new(x, y)))
            .filter(is_set)
            .collect(),
    )
}
