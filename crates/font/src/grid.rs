//! Bitmap fonts: a picture that is a grid of characters.

use std::collections::BTreeMap;

use glam::IVec2;

use crate::{Bitmap, Glyph, GlyphSet, Shape, Typeface};

/// The greatest width and height of a cell, in pixels.
const MAX_CELL: i32 = 128;

/// A font that has been cut from a picture.
pub struct GridFont {
    glyphs: BTreeMap<char, Glyph>,
    cell: IVec2,
}

impl GridFont {
    /// Cuts `picture` into cells for the characters of `rows`, or with none for ASCII in 6 rows of
    /// 16. A glyph is as wide as what it draws, unless the font is `monospace`. An error finishes a
    /// sentence that begins with the file's name.
    pub fn cut(mut picture: Bitmap, rows: &[String], monospace: bool) -> Result<Self, String> {
        let rows = match rows {
            [] => Vec::from_iter(Vec::from_iter(' '..='\u{7f}').chunks(16).map(Vec::from)),
            _ => rows.iter().map(|row| Vec::from_iter(GlyphSet::characters(row))).collect(),
        };
        let columns = rows.iter().map(Vec::len).fold(1, usize::max);
        let count = IVec2::new(columns as i32, rows.len() as i32);
        let (size, cell) = (picture.size, picture.size / count);
        if cell * count != size {
            return Err(format!(
                "is {}x{} pixels, which is not {} rows of {} equal cells; \
                 give the characters of each of its rows in `rows`, with a space for an empty cell",
                size.x, size.y, count.y, count.x
            ));
        }
        if cell.max_element() > MAX_CELL {
            return Err(format!(
                "has cells of {}x{} pixels; the limit is {MAX_CELL}",
                cell.x, cell.y
            ));
        }
        make_tintable(&mut picture.pixels);
        let mut glyphs = BTreeMap::new();
        for (y, row) in (0..).zip(&rows) {
            for (x, &character) in (0..).zip(row).filter(|(_, it)| !it.is_whitespace()) {
                let pixel = |at| picture.pixel(IVec2::new(x, y) * cell + at);
                let glyph = glyph_of(Bitmap::from_fn(IVec2::ZERO, cell, pixel), monospace);
                glyphs.extend(glyph.map(|glyph| (character, glyph)));
            }
        }
        let baseline = baseline_of(&glyphs).ok_or("has nothing drawn in any character's cell")?;
        glyphs.values_mut().for_each(|glyph| glyph.shape.translate(IVec2::NEG_Y * baseline));
        let advance = if monospace { cell.x } else { (cell.x + 1) / 2 };
        glyphs.insert(' ', Glyph { advance, shape: Shape::Bitmap(Bitmap::default()) });
        Ok(Self { glyphs, cell })
    }
}

/// Clears the background of a picture that has no transparency, which is its commonest colour. If
/// what is left has one colour, that becomes white, so that it takes the text's colour.
fn make_tintable(pixels: &mut [[u8; 4]]) {
    if pixels.iter().all(|pixel| pixel[3] == 255) {
        let background = commonest(pixels.iter().copied());
        pixels.iter_mut().filter(|it| Some(**it) == background).for_each(|it| *it = [0; 4]);
    }
    let mut inks = pixels.iter().filter(|pixel| pixel[3] != 0).map(|pixel| &pixel[..3]);
    let first = inks.next();
    let has_one_colour = inks.all(|ink| Some(ink) == first);
    for pixel in pixels {
        match pixel[3] {
            0 => *pixel = [0; 4],
            alpha if has_one_colour => *pixel = [255, 255, 255, alpha],
            _ => {}
        }
    }
}

fn commonest<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0_usize) += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}

/// The glyph that `cell` holds, unless it is empty.
fn glyph_of(cell: Bitmap, monospace: bool) -> Option<Glyph> {
    let [min, max] = Shape::Bitmap(cell.clone()).bounds()?;
    let (left, advance) = match monospace {
        true => (min.x, cell.size.x),
        false => (0, max.x - min.x + (cell.size.y / 10).max(1)),
    };
    let ink = Bitmap::from_fn(min.with_x(left), max - min, |at| cell.pixel(min + at));
    Some(Glyph { advance, shape: Shape::Bitmap(ink) })
}

/// The row that most glyphs end at.
fn baseline_of(glyphs: &BTreeMap<char, Glyph>) -> Option<i32> {
    commonest(glyphs.values().filter_map(|glyph| Some(glyph.shape.bounds()?[1].y)))
}

impl Typeface for GridFont {
    fn em(&self) -> i32 {
        self.cell.y
    }

    fn is_bitmap(&self) -> bool {
        true
    }

    /// A font that has only capitals uses them for small letters too.
    fn glyph(&self, character: char) -> Option<Glyph> {
        let mut capitals = character.to_uppercase();
        let capital = capitals.next().filter(|_| capitals.next().is_none());
        self.glyphs.get(&character).or_else(|| self.glyphs.get(&capital?)).cloned()
    }

    fn characters(&self) -> Vec<char> {
        self.glyphs
            .keys()
            .flat_map(|&character| character.to_lowercase().chain([character]))
            .collect()
    }
}
