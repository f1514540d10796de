//! The depth test of sprites: the vector twin of `occluder_of` and `shows`.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16};
use twinray_reference::surface::{SKY_PLANE, plane_depth, plane_id_of, plane_of, row_ray};
use twinray_scene::{SpriteQuad, StageInputs, Surface};

use crate::band::BAND_ROWS;
use crate::lanes::Words;
use crate::packet::{Packet, RunGroup};

/// How deep the opaque runs of a group are.
pub(crate) struct GroupDepths<S: Simd> {
    /// The depths of a wall or the sky. For a floor or a ceiling, the depths where the rays ended,
    /// which cap its own.
    deepest: i32x16<S>,
    /// How far a plane is above or below the eye.
    distance: Option<i32>,
}

impl<S: Simd> GroupDepths<S> {
    #[inline(always)]
    pub(crate) fn new(
        simd: S,
        inputs: &StageInputs<'_>,
        packet: &Packet,
        group: &RunGroup,
    ) -> Self {
        if group.surface.kind() >= Surface::SKY {
            return Self { deepest: packet.upright(group).depth.signed(simd), distance: None };
        }
        Self {
            deepest: packet.ends.signed(simd),
            distance: Some(plane_of(inputs, group.surface).distance),
        }
    }

    /// Their depths in row `y`.
    #[inline(always)]
    pub(crate) fn at(&self, inputs: &StageInputs<'_>, y: usize) -> i32x16<S> {
        match self.distance {
            Some(distance) => self.deepest.min(plane_depth(distance, row_ray(inputs, y as i32))),
            None => self.deepest,
        }
    }
}

/// The opaque surface at each pixel that a packet has in a band.
#[derive(Default)]
pub(crate) struct Occluders {
    /// The index of the packet that `nearest` was computed for, and the same for `depths` and
    /// `planes`.
    measured: Option<usize>,
    filled: Option<usize>,
    nearest: i32,
    depths: [Words; BAND_ROWS],
    planes: [Words; BAND_ROWS],
}

impl Occluders {
    /// The least depth of `packet`, which is the frame's `block`th, in the band of `rows`.
    #[inline(always)]
    pub(crate) fn nearest<S: Simd>(
        &mut self,
        simd: S,
        inputs: &StageInputs<'_>,
        packet: &Packet,
        block: usize,
        rows: &Range<usize>,
    ) -> i32 {
        if self.measured.replace(block) != Some(block) {
            let mut nearest = i32x16::splat(simd, i32::MAX);
            for (group, rows) in packet.opaque_in(rows.clone()) {
                // A floor is nearest in its last row, and a ceiling in its first.
                let y =
                    if group.surface.kind() == Surface::FLOOR { rows.end - 1 } else { rows.start };
                let depths = GroupDepths::new(simd, inputs, packet, group).at(inputs, y);
                nearest =
                    packet.row_lanes(simd, group).meet(&rows).select(nearest.min(depths), nearest);
            }
            self.nearest = nearest.reduce_min();
        }
        self.nearest
    }

    /// Fills `depths` and `planes` for `packet`, unless they already hold it.
    #[inline(always)]
    pub(crate) fn fill<S: Simd>(
        &mut self,
        simd: S,
        inputs: &StageInputs<'_>,
        packet: &Packet,
        block: usize,
        rows: &Range<usize>,
    ) {
        if self.filled.replace(block) == Some(block) {
            return;
        }
        for (group, rows) in packet.opaque_in(rows.clone()) {
            let (lanes, group_depths) =
                (packet.row_lanes(simd, group), GroupDepths::new(simd, inputs, packet, group));
            let plane = i32x16::splat(simd, plane_id_of(inputs, group.surface));
            for y in rows {
                let (covered, depths, planes) = (
                    lanes.cover(y),
                    &mut self.depths[y % BAND_ROWS],
                    &mut self.planes[y % BAND_ROWS],
                );
                depths.store(
                    covered.select(group_depths.at(inputs, y), depths.signed(simd)).cast_unsigned(),
                );
                planes.store(covered.select(plane, planes.signed(simd)).cast_unsigned());
            }
        }
    }

    /// The lanes of row `y` in which `quad` shows.
    #[inline(always)]
    pub(crate) fn shows<S: Simd>(
        &self,
        quad: &SpriteQuad,
        horizon_depths: i32x16<S>,
        y: usize,
    ) -> mask32x16<S> {
        let simd = horizon_depths.simd;
        let (depths, planes) =
            (self.depths[y % BAND_ROWS].signed(simd), self.planes[y % BAND_ROWS].signed(simd));
        let is_own = planes.simd_eq(quad.own_planes.x) | planes.simd_eq(quad.own_planes.y);
        let mut shown = is_own.select(horizon_depths.max(depths), depths).simd_gt(quad.depth);
        for side in 0..2 {
            shown |= planes.simd_eq(quad.touched_planes[side])
                & depths.simd_ge(quad.touched_depths[side]);
        }
        shown | planes.simd_eq(SKY_PLANE) & mask32x16::splat(simd, quad.above_walls != 0)
    }
}
