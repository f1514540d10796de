//! The shadows of one lamp at the 5×5 points of one cell's map. Every sample of the cell is above one
//! of those points.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use glam::IVec2;
use twinray_fixed::FULL;
use twinray_grid::{CELL_BITS, DISTANCE_SHIFT, Lamp, Shape};
use twinray_reference::lamp::{Shadow, trace_shadow};
use twinray_reference::light::sample_point;
use twinray_scene::{SAMPLE_BITS, SAMPLES, SAMPLES_ACROSS, StageInputs};

use crate::sample_lanes::{GROUP, GROUPS, sample_coordinates};
use crate::shadows::ShadowRays;

/// The [`Shadow`] at each point, row by row.
#[derive(Clone, Debug)]
pub(crate) struct CellShadows {
    pub(crate) visibility: [u16; GROUP * GROUPS],
    /// The lowest and the highest height, unless no floor or ceiling is in the way anywhere.
    pub(crate) heights: Option<Box<[[i32; 2]; SAMPLES]>>,
}

impl CellShadows {
    /// The result for a lamp that casts no shadows.
    pub(crate) const NONE: Self = Self { visibility: [FULL as u16; _], heights: None };

    /// Works out the shadows of `lamp` on `cell`. Beyond its radius, they may be anything.
    #[inline(always)]
    pub(crate) fn trace<S: Simd>(
        simd: S,
        inputs: &StageInputs<'_>,
        lamp: &Lamp,
        cell: IVec2,
    ) -> Self {
        let (mut shadows, tile) =
            (Self { visibility: [0; _], heights: None }, inputs.tile_at(cell));
        let mut unresolved: u32 = (1 << SAMPLES) - 1;
        // A door or a push wall moves some points off their places.
        if tile.shape.kind == Shape::EMPTY && !tile.heights.is_closed() {
            let mut visibility = [in_range(simd, lamp, cell, 0), in_range(simd, lamp, cell, 1)];
            unresolved = ShadowRays::cast(inputs, lamp, cell, &mut visibility);
            shadows.visibility = visibility[0].narrow(visibility[1]).to_array();
        }
        if unresolved != 0 {
            shadows.trace_each(inputs, lamp, cell, unresolved);
        }
        shadows
    }

    /// Traces each point in the bitmask `points` with the reference.
    #[inline(never)]
    fn trace_each(&mut self, inputs: &StageInputs<'_>, lamp: &Lamp, cell: IVec2, points: u32) {
        let open = [Shadow::NONE.lowest, Shadow::NONE.highest];
        for index in (0..SAMPLES).filter(|index| points >> index & 1 != 0) {
            let point = sample_point(
                inputs,
                cell,
                IVec2::new((index % SAMPLES_ACROSS) as i32, (index / SAMPLES_ACROSS) as i32),
            );
            let apart = ((point - lamp.position).abs() >> DISTANCE_SHIFT).as_i64vec2();
            if apart.length_squared() >= i64::from(lamp.radius).pow(2) {
                continue;
            }
            let Shadow { visibility, lowest, highest } = trace_shadow(inputs, lamp, cell, point);
            self.visibility[index] = visibility as u16;
            if visibility != 0 && [lowest, highest] != open {
                self.heights.get_or_insert_with(|| Box::new([open; SAMPLES]))[index] =
                    [lowest, highest];
            }
        }
    }

    /// Whether the lamp is hidden from every point.
    #[inline(always)]
    pub(crate) fn is_dark(&self) -> bool {
        self.visibility[..SAMPLES] == [0; SAMPLES]
    }
}

/// A full weight for each point of `group` of `cell` that is within the radius of `lamp`.
#[inline(always)]
fn in_range<S: Simd>(simd: S, lamp: &Lamp, cell: IVec2, group: usize) -> u32x16<S> {
    let ([columns, rows], corner) =
        (sample_coordinates(simd, group), (cell << CELL_BITS) - lamp.position);
    let radius = lamp.radius as u32;
    let x = (((columns << SAMPLE_BITS) + corner.x).unsigned_abs() >> DISTANCE_SHIFT).min(radius);
    let y = (((rows << SAMPLE_BITS) + corner.y).unsigned_abs() >> DISTANCE_SHIFT).min(radius);
    (x * x + y * y)
        .simd_lt(radius * radius)
        .select(u32x16::splat(simd, FULL), u32x16::splat(simd, 0))
}
