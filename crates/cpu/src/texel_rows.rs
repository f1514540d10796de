//! The texels that one packet shows of one surface, within a band.
//!
//! A surface is drawn in passes over these rows: find the texels, fetch them, light them and store
//! them. In one long loop, the processor would wait for each block's texels in turn.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use twinray_fixed::Rgb;
use twinray_scene::Texel;

use crate::band::{BAND_ROWS, Band};
use crate::lanes::Words;
use crate::packet::RowLanes;
use crate::texels::{TexelLanes, WINDOW, read_window};

/// A block for each row, from the first that is being drawn. They hold the indices of texels, then
/// the texels, and then those under light.
#[derive(Default)]
pub(crate) struct TexelRows(pub(crate) [Words; BAND_ROWS]);

impl TexelRows {
    /// Replaces the indices in `rows` with the texels of `atlas`. It is not inlined,
    /// so that it never uses gather instructions, which are slower than single loads.
    #[inline(never)]
    pub(crate) fn fetch(&mut self, atlas: &[Texel], rows: Range<usize>) {
        let atlas: &[u32] = cast_slice(atlas);
        for row in self.0.get_mut(rows).unwrap_or_default() {
            // Two at a time halves the loads of indices and the stores.
            for pair in cast_slice_mut::<_, u64>(&mut row.0) {
                *pair = u64::from(atlas[*pair as u32 as usize])
                    | u64::from(atlas[(*pair >> 32) as usize]) << 32;
            }
        }
    }

    /// Like `fetch`, for the first `count` rows, whose indices go down strips. If the strips are
    /// magnified, it reads a few texels of each strip at once.
    #[inline(always)]
    pub(crate) fn fetch_strips<S: Simd>(&mut self, simd: S, atlas: &[Texel], count: usize) {
        let rows = &mut self.0[..count];
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return };
        let spans = last.load(simd) - first.load(simd);
        if atlas.len() < WINDOW || spans.simd_gt(count as u32 / 2).any_true() {
            return self.fetch(atlas, 0..count);
        }
        let (mut firsts, mut window) =
            (u32x16::splat(simd, u32::MAX / 2), [TexelLanes(spans); WINDOW]);
        for row in rows {
            let indices = row.load(simd);
            if (indices - firsts).simd_ge(WINDOW as u32).any_true() {
                firsts = indices.min((atlas.len() - WINDOW) as u32);
                window = read_window(atlas, firsts);
            }
            let (offsets, [a, b, c, d]) = (indices - firsts, window);
            let is_odd = (offsets & 1).simd_ne(0);
            row.store(offsets.simd_ge(2).select(is_odd.select(d.0, c.0), is_odd.select(b.0, a.0)));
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
        let blocks = self.0[..rows.len()].iter().zip(band.blocks_from(block, rows.start));
        if lanes.cover_all(&rows) {
            for (row, target) in blocks {
                target.fetch_ahead(simd);
                target.store(row.load(simd) & Rgb::WHITE.0);
            }
            return;
        }
        for (y, (row, target)) in (rows.start..).zip(blocks) {
            target.fetch_ahead(simd);
            target.store(lanes.cover(y).select(row.load(simd) & Rgb::WHITE.0, target.load(simd)));
        }
    }
}
