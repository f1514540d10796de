//! TrueType and OpenType fonts. Their curves become polygons with integer corners. There is no
//! hinting, and no shaping but the kerning of pairs.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Mutex, PoisonError};

use glam::IVec2;
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, OutlineBuilder, Tag};

use crate::{Glyph, Shape, Typeface};

/// The factor that the file's lengths are multiplied by, so that the points along a curve keep their precision.
const PRECISION: i32 = 4;
/// The straight pieces of a curve.
const STEPS: i64 = 8;
/// A glyph with more corners than this is left out.
const MAX_POINTS: usize = 1 << 14;
/// The most pairs whose kerning is remembered.
const MAX_KNOWN_PAIRS: usize = 1 << 16;

/// A TTF or OTF file, or the first font of a collection.
pub struct OpenTypeFont {
    bytes: Vec<u8>,
    em: i32,
    known_pairs: Mutex<HashMap<[char; 2], i32>>,
}

impl OpenTypeFont {
    /// Whether `bytes` begin as such a file does, or as one that is compressed for the web.
    pub fn is_one(bytes: &[u8]) -> bool {
        let starts = [b"\0\x01\0\0", b"true", b"OTTO", b"ttcf", b"wOFF", b"wOF2"];
        starts.iter().any(|start| bytes.starts_with(*start))
    }

    /// Reads one. An error finishes a sentence that begins with the file's name.
    pub fn read(bytes: Vec<u8>) -> Result<Self, String> {
        if bytes.starts_with(b"wOF") {
            return Err("is a WOFF font, which is for web pages; use its TTF or OTF file".into());
        }
        let face = Face::parse(&bytes, 0).map_err(|cause| format!("is a damaged font: {cause}"))?;
        let tables = face.tables();
        if tables.glyf.is_none() && tables.cff.is_none() && tables.cff2.is_none() {
            return Err("is damaged, or has no outlines; use another TTF or OTF file".into());
        }
        if !tables.cmap.iter().flat_map(|cmap| cmap.subtables).any(|table| table.is_unicode()) {
            return Err("does not say which glyph each Unicode character has; use another".into());
        }
        let em = em_of(&face);
        Ok(Self { bytes, em, known_pairs: Mutex::default() })
    }

    /// Parsing only finds the tables, so it is quick.
    fn face(&self) -> Face<'_> {
        Face::parse(&self.bytes, 0).expect("it was parsed when it was read")
    }
}

impl Typeface for OpenTypeFont {
    fn em(&self) -> i32 {
        self.em
    }

    fn is_bitmap(&self) -> bool {
        false
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        glyph_of(&self.face(), character)
    }

    fn characters(&self) -> Vec<char> {
        let face = self.face();
        ('\0'..=char::MAX).filter(|&character| face.glyph_index(character).is_some()).collect()
    }

    fn kerning(&self, pair: [char; 2]) -> i32 {
        let mut known = self.known_pairs.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MAX_KNOWN_PAIRS {
            known.clear();
        }
        let look_up = || self.kerned_pairs(&pair[..1], &pair[1..]).pop().map_or(0, |it| it.1);
        *known.entry(pair).or_insert_with(look_up)
    }

    fn kerned_pairs(&self, firsts: &[char], seconds: &[char]) -> Vec<([char; 2], i32)> {
        let face = self.face();
        // Ideographs and symbols are not kerned.
        let with_ids = |characters: &[char]| {
            let alphabetic = characters.iter().filter(|&&character| character < '\u{2100}');
            Vec::from_iter(alphabetic.filter_map(|&it| Some((it, face.glyph_index(it)?))))
        };
        let (lookups, seconds, mut pairs) = (pair_lookups(&face), with_ids(seconds), Vec::new());
        let old_tables = face.tables().kern.filter(|_| lookups.is_empty());
        let old_tables = old_tables.iter().flat_map(|kern| kern.subtables);
        let old_tables =
            Vec::from_iter(old_tables.filter(|it| it.horizontal && !it.has_cross_stream));
        for (first, left) in with_ids(firsts) {
            for &(second, right) in &seconds {
                let new = lookups.iter().filter_map(|tables| {
                    tables.iter().find_map(|table| adjustment(table, left, right))
                });
                let old = old_tables.iter().filter_map(|table| table.glyphs_kerning(left, right));
                let amount = new.chain(old).map(i32::from).fold(0, i32::saturating_add);
                if amount != 0 {
                    pairs.push(([first, second], amount.saturating_mul(PRECISION)));
                }
            }
        }
        pairs
    }
}

/// The font units to the em of the glyphs that [`glyph_of`] gives.
pub(crate) fn em_of(face: &Face<'_>) -> i32 {
    PRECISION * i32::from(face.units_per_em())
}

pub(crate) fn glyph_of(face: &Face<'_>, character: char) -> Option<Glyph> {
    let (id, mut polygons) =
        (face.glyph_index(character).filter(|id| id.0 != 0)?, Polygons::default());
    let is_drawn = face.outline_glyph(id, &mut polygons).is_some();
    // Some fonts have a blank glyph for each character that they lack.
    let is_usable = (is_drawn || character.is_whitespace()) && polygons.points <= MAX_POINTS;
    let advance = PRECISION * i32::from(face.glyph_hor_advance(id)?);
    is_usable.then_some(Glyph { advance, shape: Shape::Outline(polygons.all) })
}

/// The tables of each lookup of the `kern` feature. Of a lookup's, the first that has a pair counts.
fn pair_lookups<'a>(face: &Face<'a>) -> Vec<Vec<PairAdjustment<'a>>> {
    let Some(table) = face.tables().gpos else { return Vec::new() };
    let features = table.features.into_iter().filter(|it| it.tag == Tag::from_bytes(b"kern"));
    let indices = BTreeSet::from_iter(features.flat_map(|feature| feature.lookup_indices));
    let pairs = |subtable| match subtable {
        PositioningSubtable::Pair(pairs) => Some(pairs),
        _ => None,
    };
    let lookups = indices.into_iter().filter_map(|index| table.lookups.get(index));
    lookups.map(|lookup| lookup.subtables.into_iter().filter_map(pairs).collect()).collect()
}

fn adjustment(table: &PairAdjustment<'_>, left: GlyphId, right: GlyphId) -> Option<i16> {
    let index = table.coverage().get(left)?;
    let (first, _) = match table {
        PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
        PairAdjustment::Format2 { classes, matrix, .. } => {
            matrix.get((classes.0.get(left), classes.1.get(right)))?
        }
    };
    Some(first.x_advance)
}

/// The polygons of a glyph that is being read.
#[derive(Default)]
struct Polygons {
    all: Vec<Vec<IVec2>>,
    points: usize,
}

/// The parser only adds and multiplies, which IEEE 754 makes the same everywhere.
#[expect(clippy::float_arithmetic, reason = "the parser gives floats")]
fn point(x: f32, y: f32) -> IVec2 {
    let units = |part: f32| ((part * PRECISION as f32) as i32).clamp(-1 << 24, 1 << 24);
    IVec2::new(units(x), -units(y))
}

impl Polygons {
    fn add(&mut self, point: IVec2) {
        self.points += 1;
        if let Some(polygon) = self.all.last_mut().filter(|_| self.points <= MAX_POINTS) {
            polygon.push(point);
        }
    }

    /// Adds a Bézier curve from the last point, by de Casteljau's algorithm.
    fn add_curve(&mut self, controls: &[IVec2]) {
        let Some(&start) = self.all.last().and_then(|polygon| polygon.last()) else { return };
        for step in 1..=STEPS {
            let mut points =
                Vec::from_iter([start].iter().chain(controls).map(|it| it.as_i64vec2()));
            for count in (1..points.len()).rev() {
                for at in 0..count {
                    points[at] = points[at] * (STEPS - step) + points[at + 1] * step;
                }
            }
            self.add((points[0] / STEPS.pow(controls.len() as u32)).as_ivec2());
        }
    }
}

impl OutlineBuilder for Polygons {
    fn move_to(&mut self, x: f32, y: f32) {
        if self.points <= MAX_POINTS {
            self.all.push(Vec::new());
        }
        self.add(point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(point(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add_curve(&[point(x1, y1), point(x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add_curve(&[point(x1, y1), point(x2, y2), point(x, y)]);
    }

    fn close(&mut self) {}
}
