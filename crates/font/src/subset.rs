//! Some of a font's glyphs, in the form that an export holds them.
//!
//! The file is a list of numbers, each zigzagged and in LEB128:
//!
//! | part | its numbers |
//! |---|---|
//! | the file | [`FORMAT`], the em, 1 for bitmaps, a count of glyphs, those, a count of pairs, those |
//! | a glyph | its character, the length of the rest in bytes, its advance, its shape |
//! | an outline | 0, a count of polygons, and for each a count of points and the step to each |
//! | a bitmap | its bits a pixel (1 or 32), its corner, its size, and then the pixels as bytes |
//! | a pair | its two characters, and their kerning |

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use glam::IVec2;

use crate::{Bitmap, Glyph, Shape, Typeface};

const FORMAT: i32 = 1;
/// No number that is read is further from 0, so sums and products of two do not overflow.
const MAX_NUMBER: i32 = 1 << 26;

/// A font that is read from such a file. A glyph is decoded when it is asked for.
pub struct FontSubset {
    bytes: Arc<[u8]>,
    em: i32,
    is_bitmap: bool,
    glyphs: BTreeMap<char, Range<usize>>,
    pairs: BTreeMap<[char; 2], i32>,
}

impl FontSubset {
    /// The file of those of `characters` that `typeface` has.
    pub fn write(typeface: &dyn Typeface, characters: &BTreeSet<char>) -> Vec<u8> {
        let (mut found, mut glyphs) = (Vec::new(), Writer::default());
        for (character, glyph) in
            characters.iter().filter_map(|&it| Some((it, typeface.glyph(it)?)))
        {
            let mut body = Writer::default();
            body.glyph(&glyph);
            glyphs.numbers([character as i32, body.0.len() as i32]);
            glyphs.0.extend(body.0);
            found.push(character);
        }
        let (mut file, pairs) = (Writer::default(), typeface.kerned_pairs(&found, &found));
        file.numbers([FORMAT, typeface.em(), typeface.is_bitmap().into(), found.len() as i32]);
        file.0.extend(glyphs.0);
        file.numbers([pairs.len() as i32]);
        for ([first, second], amount) in pairs {
            file.numbers([first as i32, second as i32, amount.clamp(-MAX_NUMBER, MAX_NUMBER)]);
        }
        file.0
    }

    /// Reads what [`write`](Self::write) gave, or returns `None` if it is damaged.
    pub fn read(bytes: Arc<[u8]>) -> Option<Self> {
        let mut reader = Reader(&bytes);
        let (format, em, is_bitmap) = (reader.number()?, reader.number()?, reader.number()? == 1);
        let (mut glyphs, mut pairs) = (BTreeMap::new(), BTreeMap::new());
        for _ in 0..reader.number()? {
            let (character, length) = (reader.character()?, reader.number()? as usize);
            let start = bytes.len() - reader.0.len();
            reader.0.split_off(..length)?;
            glyphs.insert(character, start..start + length);
        }
        for _ in 0..reader.number()? {
            pairs.insert([reader.character()?, reader.character()?], reader.number()?);
        }
        let is_valid = format == FORMAT && (1..=1 << 16).contains(&em);
        is_valid.then_some(Self { bytes, em, is_bitmap, glyphs, pairs })
    }
}

impl Typeface for FontSubset {
    fn em(&self) -> i32 {
        self.em
    }

    fn is_bitmap(&self) -> bool {
        self.is_bitmap
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        Reader(&self.bytes[self.glyphs.get(&character)?.clone()]).glyph()
    }

    fn characters(&self) -> Vec<char> {
        self.glyphs.keys().copied().collect()
    }

    fn kerning(&self, pair: [char; 2]) -> i32 {
        self.pairs.get(&pair).copied().unwrap_or(0)
    }

    fn kerned_pairs(&self, firsts: &[char], seconds: &[char]) -> Vec<([char; 2], i32)> {
        let is_wanted =
            |[first, second]: &[char; 2]| firsts.contains(first) && seconds.contains(second);
        self.pairs
            .iter()
            .filter(|(pair, _)| is_wanted(pair))
            .map(|(&pair, &it)| (pair, it))
            .collect()
    }
}

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn numbers<const N: usize>(&mut self, numbers: [i32; N]) {
        for number in numbers {
            let mut rest = (number << 1 ^ number >> 31) as u32;
            while rest >= 128 {
                self.0.push(rest as u8 | 128);
                rest >>= 7;
            }
            self.0.push(rest as u8);
        }
    }

    fn glyph(&mut self, Glyph { advance, shape }: &Glyph) {
        match shape {
            Shape::Outline(polygons) => {
                self.numbers([*advance, 0, polygons.len() as i32]);
                let mut last = IVec2::ZERO;
                for polygon in polygons {
                    self.numbers([polygon.len() as i32]);
                    for &point in polygon {
                        self.numbers((point - std::mem::replace(&mut last, point)).to_array());
                    }
                }
            }
            Shape::Bitmap(Bitmap { corner, size, pixels }) => {
                let is_plain = pixels.iter().all(|&pixel| pixel == Bitmap::INK || pixel == [0; 4]);
                let depth = if is_plain { 1 } else { 32 };
                self.numbers([*advance, depth, corner.x, corner.y, size.x, size.y]);
                let byte =
                    |eight: &[[u8; 4]]| eight.iter().rfold(0, |bits, it| bits << 1 | it[3] & 1);
                match is_plain {
                    true => self.0.extend(pixels.chunks(8).map(byte)),
                    false => self.0.extend(pixels.as_flattened()),
                }
            }
        }
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn number(&mut self) -> Option<i32> {
        let length = self.0.iter().take(4).position(|&byte| byte < 128)? + 1;
        let bytes = self.0.split_off(..length)?;
        let zigzag = bytes.iter().rfold(0, |bits, byte| bits << 7 | i32::from(byte & 127));
        Some(zigzag >> 1 ^ -(zigzag & 1)).filter(|number| number.abs() <= MAX_NUMBER)
    }

    fn character(&mut self) -> Option<char> {
        char::from_u32(self.number()? as u32)
    }

    fn pair(&mut self) -> Option<IVec2> {
        Some(IVec2::new(self.number()?, self.number()?))
    }

    fn glyph(&mut self) -> Option<Glyph> {
        let (advance, depth) = (self.number()?, self.number()?);
        let shape = if depth == 0 { self.outline()? } else { self.bitmap(depth)? };
        Some(Glyph { advance, shape })
    }

    fn outline(&mut self) -> Option<Shape> {
        let (mut polygons, mut last) = (Vec::new(), IVec2::ZERO);
        for _ in 0..self.number()? {
            let points = (0..self.number()?).map(|_| {
                last += self.pair()?;
                (last.abs().max_element() <= MAX_NUMBER).then_some(last)
            });
            polygons.push(points.collect::<Option<_>>()?);
        }
        Some(Shape::Outline(polygons))
    }

    fn bitmap(&mut self, depth: i32) -> Option<Shape> {
        let (corner, size, bytes) = (self.pair()?, self.pair()?, self.0);
        let is_small =
            size.min_element() >= 0 && size.max_element().max(corner.abs().max_element()) <= 1024;
        let count = is_small.then(|| size.element_product() as usize)?;
        let pixel = |at: usize| match depth {
            1 => Some(if bytes.get(at / 8)? >> (at % 8) & 1 == 1 { Bitmap::INK } else { [0; 4] }),
            _ => bytes.as_chunks().0.get(at).copied(),
        };
        Some(Shape::Bitmap(Bitmap {
            corner,
            size,
            pixels: (0..count).map(pixel).collect::<Option<_>>()?,
        }))
    }
}
