//! The rows that one task draws, and reading and writing them a block at a time.

use std::ops::Range;
use std::slice::ChunksMut;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use glam::IVec2;
use twinray_scene::Frame;

use crate::lanes::LANES;

/// Whole rows of the picture.
pub(crate) struct Band<'a> {
    pub(crate) rows: Range<usize>,
    width: usize,
    pixels: &'a mut [u32],
}

impl Band<'_> {
    /// The pixels of each of `rows`, which are among its own.
    #[inline(always)]
    pub(crate) fn lines(&mut self, rows: Range<usize>) -> ChunksMut<'_, u32> {
        let first = (rows.start - self.rows.start) * self.width;
        self.pixels[first..][..rows.len() * self.width].chunks_mut(self.width)
    }

    /// The pixels of all its rows.
    #[inline(always)]
    pub(crate) fn all_lines(&mut self) -> ChunksMut<'_, u32> {
        self.pixels.chunks_mut(self.width)
    }

    /// Each square that it crosses of a picture cut into squares of `side` pixels, and what it has
    /// of that square.
    #[inline(always)]
    pub(crate) fn squares(&self, side: usize) -> impl Iterator<Item = (IVec2, Area)> + use<> {
        let (Range { start, end }, width) = (self.rows.clone(), self.width);
        (start / side..end.div_ceil(side)).flat_map(move |y| {
            (0..width.div_ceil(side)).map(move |x| {
                let blocks = x * side / LANES..((x + 1) * side).min(width).div_ceil(LANES);
                let rows = overlap(&(start..end), y * side..(y + 1) * side);
                (IVec2::new(x as i32, y as i32), Area { blocks, rows })
            })
        })
    }
}

/// A rectangle of whole blocks.
pub(crate) struct Area {
    pub(crate) blocks: Range<usize>,
    pub(crate) rows: Range<usize>,
}

/// Two bands that mirror each other about the horizon. The picture's edge may cut either short.
pub(crate) struct Mirror<'a> {
    /// How many rows lie between each and the horizon.
    pub(crate) distance: usize,
    pub(crate) above: Band<'a>,
    pub(crate) below: Band<'a>,
}

impl<'a> Mirror<'a> {
    /// Those of its bands that have any rows.
    pub(crate) fn bands(&mut self) -> impl Iterator<Item = &mut Band<'a>> {
        [&mut self.above, &mut self.below].into_iter().filter(|band| !band.rows.is_empty())
    }
}

/// Cuts `pixels` into mirrors of `height` rows a side, from the horizon outward.
pub(crate) fn mirrors<'a>(
    frame: &Frame,
    height: usize,
    pixels: &'a mut [u32],
) -> impl ExactSizeIterator<Item = Mirror<'a>> + use<'a> {
    let (width, horizon) = (frame.size.x as usize, frame.horizon as usize);
    let furthest = horizon.max(frame.size.y as usize - horizon);
    let (above, below) = pixels.split_at_mut(horizon * width);
    let (mut upward, mut downward) =
        (above.rchunks_mut(height * width), below.chunks_mut(height * width));
    let band = move |top: usize, pixels: Option<&'a mut [u32]>| {
        let pixels = pixels.unwrap_or_default();
        Band { rows: top..top + pixels.len() / width, width, pixels }
    };
    (0..furthest).step_by(height).map(move |distance| Mirror {
        distance,
        above: band(horizon.saturating_sub(distance + height), upward.next()),
        below: band(horizon + distance, downward.next()),
    })
}

/// What `a` and `b` have in common, which may be empty.
#[inline(always)]
pub(crate) fn overlap(a: &Range<usize>, b: Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// The pixels of block `block` of `line`. Those past its end are black.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, line: &[u32], block: usize) -> u32x8<S> {
    match line.as_chunks::<LANES>() {
        (whole, _) if block < whole.len() => u32x8::load_array_ref(simd, &whole[block]),
        (_, rest) => u32x8::load_array(simd, padded(rest)),
    }
}

/// Writes block `block` of `line`, as far as the line goes.
#[inline(always)]
pub(crate) fn store<S: Simd>(line: &mut [u32], block: usize, pixels: u32x8<S>) {
    match line.as_chunks_mut::<LANES>() {
        (whole, _) if block < whole.len() => pixels.store_array(&mut whole[block]),
        (_, rest) => {
            std::hint::cold_path();
            rest.iter_mut().zip(pixels.to_array()).for_each(|(old, new)| *old = new);
        }
    }
}

#[inline(always)]
fn padded(rest: &[u32]) -> [u32; LANES] {
    std::hint::cold_path();
    std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0))
}
