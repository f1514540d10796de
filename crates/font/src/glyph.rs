//! Glyphs as a font has them, before they are given a size.

use glam::IVec2;

/// A source of glyphs, whose lengths are in its own *font units*.
pub trait Typeface: Send + Sync {
    /// The font units to its nominal size. A bitmap font's units are its pixels.
    fn em(&self) -> i32;

    /// Whether its glyphs are bitmaps, and not outlines.
    fn is_bitmap(&self) -> bool;

    /// The glyph of `character`, if it has one.
    fn glyph(&self, character: char) -> Option<Glyph>;

    /// Every character that it has.
    fn characters(&self) -> Vec<char>;

    /// What is added to the advance of the first of `pair` when the second follows it.
    fn kerning(&self, pair: [char; 2]) -> i32 {
        let _ = pair;
        0
    }

    /// The [`kerning`](Self::kerning) of each of `firsts` with each of `seconds`, where that is not 0.
    fn kerned_pairs(&self, firsts: &[char], seconds: &[char]) -> Vec<([char; 2], i32)> {
        let _ = (firsts, seconds);
        Vec::new()
    }
}

/// The picture of one character. Its origin is the pen, on the baseline, and y goes down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// How far it moves the pen.
    pub advance: i32,
    /// What it draws.
    pub shape: Shape,
}

/// What a glyph draws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Pixels of one font unit each.
    Bitmap(Bitmap),
    /// Closed polygons, which are filled by the non-zero rule.
    Outline(Vec<Vec<IVec2>>),
}

/// A rectangle of pixels, and its place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    /// Its top left corner.
    pub corner: IVec2,
    /// Its width and height, which may be 0.
    pub size: IVec2,
    /// Red, green, blue and straight alpha, row by row. The text's colour multiplies them.
    pub pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    pub(crate) const INK: [u8; 4] = [255; 4];

    /// One whose pixels `pixel` gives, by their place from its corner.
    pub(crate) fn from_fn(
        corner: IVec2,
        size: IVec2,
        mut pixel: impl FnMut(IVec2) -> [u8; 4],
    ) -> Self {
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        Self { corner, size, pixels: places.map(&mut pixel).collect() }
    }

    /// One that is white where `is_set`, and otherwise clear.
    pub(crate) fn from_bits(corner: IVec2, size: IVec2, is_set: impl Fn(IVec2) -> bool) -> Self {
        Self::from_fn(corner, size, |at| if is_set(at) { Self::INK } else { [0; 4] })
    }

    /// The pixel that is `at` from its corner.
    pub fn pixel(&self, at: IVec2) -> [u8; 4] {
        self.pixels[(at.y * self.size.x + at.x) as usize]
    }
}

impl Shape {
    /// The least and the greatest corner of what is rasterised. That is the whole of a bitmap.
    pub(crate) fn extent(&self) -> Option<[IVec2; 2]> {
        let bounds = self.bounds()?;
        Some(match self {
            Self::Bitmap(Bitmap { corner, size, .. }) => [*corner, corner + size],
            Self::Outline(_) => bounds,
        })
    }

    /// The least and the greatest corner of all that it draws, unless that is nothing.
    pub(crate) fn bounds(&self) -> Option<[IVec2; 2]> {
        let union = |a: [IVec2; 2], b: [IVec2; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        match self {
            Self::Bitmap(Bitmap { corner, size, pixels }) => {
                let inked = (0..).zip(pixels).filter(|(_, pixel)| pixel[3] != 0);
                let places = inked.map(|(at, _)| corner + IVec2::new(at % size.x, at / size.x));
                places.map(|at| [at, at + 1]).reduce(union)
            }
            Self::Outline(polygons) => polygons.iter().flatten().map(|&at| [at; 2]).reduce(union),
        }
    }

    pub(crate) fn translate(&mut self, offset: IVec2) {
        match self {
            Self::Bitmap(bitmap) => bitmap.corner += offset,
            Self::Outline(polygons) => polygons.iter_mut().flatten().for_each(|at| *at += offset),
        }
    }
}
