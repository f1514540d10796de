//! Bands: the rows of the frame that one task draws, which are one row of screen tiles.

use std::ops::Range;
use std::slice::ChunksMut;

use glam::IVec2;
use twinray_scene::FrameUniforms;
use twinray_scene::limits::SCREEN_TILE_SIDE;

use crate::lanes::{LANES, Words};

/// The most rows in a band.
pub(crate) const BAND_ROWS: usize = SCREEN_TILE_SIDE;

/// Some whole rows of the framebuffer.
pub(crate) struct Band<'a> {
    pub(crate) rows: Range<usize>,
    /// In blocks.
    width: usize,
    pixels: &'a mut [Words],
}

impl<'a> Band<'a> {
    /// Cuts `pixels` into bands.
    pub(crate) fn all(
        frame: &FrameUniforms,
        pixels: &'a mut [Words],
    ) -> impl ExactSizeIterator<Item = Self> + use<'a> {
        let width = (frame.size.x as usize).div_ceil(LANES);
        pixels.chunks_mut(BAND_ROWS * width).enumerate().map(move |(index, pixels)| Self {
            rows: index * BAND_ROWS..index * BAND_ROWS + pixels.len() / width,
            width,
            pixels,
        })
    }

    /// The pixels of `block` in row `y`, which is one of its own.
    #[inline(always)]
    pub(crate) fn block_mut(&mut self, block: usize, y: usize) -> &mut Words {
        &mut self.pixels[(y - self.rows.start) * self.width + block]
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
