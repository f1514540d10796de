//! The depth test of sprites: the vector twin of `occluder_of` and `shows`.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16};
use twinray_reference::surface::{SKY_PLANE, plane_depth, plane_id_of, plane_of, row_ray};
use twinray_scene::{SpriteQuad, StageInputs, Surface};

use crate::band::{BAND_ROWS, overlap};
use crate::lanes::Words;
use crate::packet::Packet;

/// The opaque surface at each pixel that a packet has in a band.
#[derive(Default)]
pub(crate) struct Occluders {
    /// The packet's index and the band's first row, once it has been filled.
    place: Option<(usize, usize)>,
    depths: [Words; BAND_ROWS],
    planes: [Words; BAND_ROWS],
    /// The least of the depths.
    pub(crate) nearest: i32,
    /// How deep the deepest ray ended.
    pub(crate) deepest: i32,
}

impl Occluders {
    /// Makes it that of `packet`, which is the frame's `block`th, in the band of `rows`.
    #[inline(always)]
    pub(crate) fn fill<S: Simd>(
        &mut self,
        simd: S,
        inputs: &StageInputs<'_>,
        packet: &Packet,
        block: usize,
        rows: &Range<usize>,
    ) {
        if self.place.replace((block, rows.start)) == Some((block, rows.start)) {
            return;
        }
        let (ends, mut nearest) = (packet.ends.signed(simd), i32x16::splat(simd, i32::MAX));
        for group in &packet.opaque {
            let rows = overlap(rows, group.rows());
            if rows.is_empty() {
                continue;
            }
            let (lanes, plane) = (
                packet.row_lanes(simd, group),
                i32x16::splat(simd, plane_id_of(inputs, group.surface)),
            );
            let distance = (group.surface.kind() < Surface::SKY)
                .then(|| plane_of(inputs, group.surface).distance);
            for y in rows {
                let depth = match distance {
                    Some(distance) => ends.min(plane_depth(distance, row_ray(inputs, y as i32))),
                    None => packet.upright(group).depth.signed(simd),
                };
                let (covered, depths, planes) = (
                    lanes.cover(y),
                    &mut self.depths[y % BAND_ROWS],
                    &mut self.planes[y % BAND_ROWS],
                );
                depths.store(covered.select(depth, depths.signed(simd)).cast_unsigned());
                planes.store(covered.select(plane, planes.signed(simd)).cast_unsigned());
                nearest = covered.select(nearest.min(depth), nearest);
            }
        }
        (self.nearest, self.deepest) = (nearest.reduce_min(), ends.reduce_max());
    }

    /// The lanes of row `y` in which `quad` shows. `ends` are how deep their rays ended.
    #[inline(always)]
    pub(crate) fn shows<S: Simd>(
        &self,
        quad: &SpriteQuad,
        ends: i32x16<S>,
        y: usize,
    ) -> mask32x16<S> {
        let simd = ends.simd;
        let (depths, planes) =
            (self.depths[y % BAND_ROWS].signed(simd), self.planes[y % BAND_ROWS].signed(simd));
        let is_own = planes.simd_eq(quad.own_planes.x) | planes.simd_eq(quad.own_planes.y);
        let mut shown = is_own.select(ends.max(depths), depths).simd_gt(quad.depth);
        for side in 0..2 {
            shown |= planes.simd_eq(quad.touched_planes[side])
                & depths.simd_ge(quad.touched_depths[side]);
        }
        shown | planes.simd_eq(SKY_PLANE) & mask32x16::splat(simd, quad.above_walls != 0)
    }
}
