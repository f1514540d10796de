//! The texels that one packet shows of one surface, within a band.
//!
//! A surface is drawn in passes over these rows: find the texels, fetch them, light them and store
//! them. In one long loop, the processor would wait for each block's texels in turn.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use twinray_fixed::Rgb;
use twinray_scene::Texel;

use crate::band::{BAND_ROWS, Band};
use crate::lanes::Words;
use crate::packet::RowLanes;

/// A block for each row, from the first that is being drawn. They hold the indices of texels, then
/// the texels, and then those under light.
#[derive(Default)]
pub(crate) struct TexelRows(pub(crate) [Words; BAND_ROWS]);

impl TexelRows {
    /// Replaces the indices in the first `count` rows with the texels of `atlas`. It is not inlined,
    /// so that it never uses gather instructions, which are slower than single loads.
    #[inline(never)]
    pub(crate) fn fetch(&mut self, atlas: &[Texel], count: usize) {
        let atlas: &[u32] = cast_slice(atlas);
        for row in &mut self.0[..count] {
            for word in cast_slice_mut::<_, u32>(&mut row.0) {
                *word = atlas[*word as usize];
            }
        }
    }

    /// Writes its colours to `rows` of `block`, in the lanes that have those rows.
    #[inline(always)]
    pub(crate) fn store<S: Simd>(
        &self,
        simd: S,
        lanes: RowLanes<S>,
        block: usize,
        rows: Range<usize>,
        band: &mut Band<'_>,
    ) {
        let is_whole = lanes.cover_all(&rows);
        for (y, row) in rows.zip(&self.0) {
            let (target, colours) = (band.block_mut(block, y), row.load(simd) & Rgb::WHITE.0);
            target.fetch_ahead(simd);
            if is_whole {
                target.store(colours);
            } else {
                target.store(lanes.cover(y).select(colours, target.load(simd)));
            }
        }
    }
}
