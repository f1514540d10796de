//! Bands: the rows of the frame that one task draws, which are one row of screen tiles.

use std::ops::Range;
use std::slice::ChunksMut;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16, u32x16};
use glam::IVec2;
use twinray_scene::limits::SCREEN_TILE_SIDE;
use twinray_scene::{FrameUniforms, Surface};

use crate::lanes::{LANES, Words};

/// The most rows in a band.
pub(crate) const BAND_ROWS: usize = SCREEN_TILE_SIDE;

/// Some whole rows of the framebuffer.
pub(crate) struct Band<'a> {
    pub(crate) rows: Range<usize>,
    /// The width of a row, in blocks.
    width: usize,
    pixels: &'a mut [Words],
    /// The depths and the surfaces of its picks, if the scene asks for picks.
    picks: Option<[&'a mut [Words]; 2]>,
}

impl<'a> Band<'a> {
    /// Cuts the three buffers into bands. `depths` and `surfaces` are empty if there are no picks.
    pub(crate) fn all(
        frame: &FrameUniforms,
        [pixels, depths, surfaces]: [&'a mut [Words]; 3],
    ) -> impl ExactSizeIterator<Item = Self> + use<'a> {
        let width = (frame.size.x as usize).div_ceil(LANES);
        let mut picks =
            depths.chunks_mut(BAND_ROWS * width).zip(surfaces.chunks_mut(BAND_ROWS * width));
        pixels.chunks_mut(BAND_ROWS * width).enumerate().map(move |(index, pixels)| Self {
            rows: index * BAND_ROWS..index * BAND_ROWS + pixels.len() / width,
            width,
            pixels,
            picks: picks.next().map(<[_; 2]>::from),
        })
    }

    /// The pixels of `block` in row `y`, which must be in this band.
    #[inline(always)]
    pub(crate) fn block_mut(&mut self, block: usize, y: usize) -> &mut Words {
        &mut self.pixels[(y - self.rows.start) * self.width + block]
    }

    /// The pixels of `block` in each row from `y` down.
    #[inline(always)]
    pub(crate) fn blocks_from(
        &mut self,
        block: usize,
        y: usize,
    ) -> impl Iterator<Item = &mut Words> {
        let (mut rest, width) =
            (&mut self.pixels[(y - self.rows.start) * self.width + block..], self.width);
        std::iter::from_fn(move || {
            let (first, others) = std::mem::take(&mut rest).split_first_mut()?;
            rest = others.get_mut(width - 1..).unwrap_or_default();
            Some(first)
        })
    }

    #[inline(always)]
    pub(crate) fn has_picks(&self) -> bool {
        self.picks.is_some()
    }

    /// Makes `surface`, at `depths`, the pick of some `lanes` of `block` in row `y`.
    #[inline(always)]
    pub(crate) fn pick<S: Simd>(
        &mut self,
        block: usize,
        y: usize,
        lanes: mask32x16<S>,
        depths: i32x16<S>,
        surface: Surface,
    ) {
        let (simd, index) = (depths.simd, (y - self.rows.start) * self.width + block);
        if let Some([old_depths, surfaces]) = &mut self.picks {
            let (old_depths, surfaces) = (&mut old_depths[index], &mut surfaces[index]);
            old_depths.store(lanes.select(depths.cast_unsigned(), old_depths.load(simd)));
            surfaces.store(lanes.select(u32x16::splat(simd, surface.0), surfaces.load(simd)));
        }
    }

    /// The pixels of all its rows.
    #[inline(always)]
    pub(crate) fn all_lines(&mut self) -> ChunksMut<'_, Words> {
        self.pixels.chunks_mut(self.width)
    }

    /// Its screen tiles, each with its blocks.
    #[inline(always)]
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (IVec2, Range<usize>)> + use<> {
        let (y, width, across) =
            (self.rows.start / BAND_ROWS, self.width, SCREEN_TILE_SIDE / LANES);
        (0..width.div_ceil(across)).map(move |x| {
            (IVec2::new(x as i32, y as i32), x * across..((x + 1) * across).min(width))
        })
    }
}

/// What `a` and `b` have in common, which may be empty.
#[inline(always)]
pub(crate) fn overlap(a: &Range<usize>, b: Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}
