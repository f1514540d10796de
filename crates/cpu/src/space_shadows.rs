//! The shadows of one lamp at the 5×5 points of one space's map. Every sample of the space is above
//! one of those points.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use glam::IVec2;
use twinray_fixed::FULL;
use twinray_grid::{CELL, CELL_BITS, DISTANCE_SHIFT, Heights, Lamp, Shape};
use twinray_reference::light::sample_point;
use twinray_reference::shadow::{PENUMBRA, Shadow, trace_shadow};
use twinray_scene::{MAX_TIERS, SAMPLE_BITS, SAMPLES, SAMPLES_ACROSS, Space, StageInputs};

use crate::sample_lanes::{GROUP, GROUPS, sample_coordinates};
use crate::shadows::ShadowRays;

/// The [`Shadow`] at each point, row by row.
#[derive(Clone, Debug)]
pub(crate) struct SpaceShadows {
    pub(crate) visibility: [u16; GROUP * GROUPS],
    /// The lowest and the highest height, unless no floor or ceiling is in the way anywhere.
    pub(crate) heights: Option<Box<[[i32; 2]; SAMPLES]>>,
    /// The shadows that replace those further up, in order of point and then of height.
    pub(crate) higher: Vec<HigherShadow>,
}

/// The shadow at one point from some height up. The rays from there pass over a top that those from
/// lower down do not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HigherShadow {
    point: usize,
    from: i32,
    shadow: Shadow,
}

impl SpaceShadows {
    /// The result for a lamp that casts no shadows.
    pub(crate) const NONE: &Self =
        &Self { visibility: [FULL as u16; _], heights: None, higher: Vec::new() };

    /// Works out the shadows of `lamp` on `space`. Beyond its radius, they may be anything.
    #[inline(always)]
    pub(crate) fn trace<S: Simd>(
        simd: S,
        inputs: &StageInputs<'_>,
        lamp: &Lamp,
        space: Space,
    ) -> Self {
        let mut shadows = Self { visibility: [0; _], heights: None, higher: Vec::new() };
        let (cell, tile) = (space.cell, inputs.tile_at(space.cell));
        let mut unresolved: u32 = (1 << SAMPLES) - 1;
        // A door or a push wall moves some points off their places.
        let is_empty = tile.shape.kind == Shape::EMPTY && !tile.heights.is_closed();
        let is_lamp_on_roof = lamp.passes_over != 0
            && tile.heights.sky == 0
            && lamp.height > inputs.top_at(lamp.position >> CELL_BITS);
        if is_empty && !space.is_above && !is_lamp_on_roof {
            let mut visibility = [in_range(simd, lamp, cell, 0), in_range(simd, lamp, cell, 1)];
            unresolved = ShadowRays::cast(inputs, lamp, cell, &mut visibility);
            shadows.visibility = visibility[0].narrow(visibility[1]).to_array();
            // `ShadowRays` takes every wall to be endlessly high.
            for point in 0..SAMPLES * lamp.passes_over as usize {
                unresolved |= u32::from(shadows.visibility[point] != FULL as u16) << point;
            }
        }
        if unresolved != 0 {
            shadows.trace_each(inputs, lamp, space, unresolved);
        }
        shadows
    }

    /// Traces each point in the bitmask `points` with the reference. A point is traced again from
    /// each height at which its rays start to take other spaces.
    #[inline(never)]
    fn trace_each(&mut self, inputs: &StageInputs<'_>, lamp: &Lamp, space: Space, points: u32) {
        let heights = inputs.heights_in(space);
        let last = highest_lit(lamp, heights);
        for index in (0..SAMPLES).filter(|index| points >> index & 1 != 0) {
            let lines =
                IVec2::new((index % SAMPLES_ACROSS) as i32, (index / SAMPLES_ACROSS) as i32);
            let point = sample_point(inputs, space, lines);
            let apart = ((point - lamp.position).abs() >> DISTANCE_SHIFT).as_i64vec2();
            if apart.length_squared() >= i64::from(lamp.radius).pow(2) {
                continue;
            }
            // Gives the shadow at the height `from`, and the last height that has the same one.
            let trace = |from: i32| {
                let mut until = last;
                let shadow = trace_shadow(inputs, lamp, space, point, |height| {
                    until = if from > height { until } else { until.min(height) };
                    from > height
                });
                let is_dark = shadow.visibility == 0 || shadow.lowest - PENUMBRA >= until;
                (if is_dark { Shadow::default() } else { shadow }, until)
            };
            let (mut below, mut until) = trace(heights.floor);
            self.set_floor_shadow(index, below);
            while until < last {
                let (shadow, next) = trace(until + 1);
                let from = std::mem::replace(&mut until, next) + 1;
                if std::mem::replace(&mut below, shadow) != shadow {
                    self.higher.push(HigherShadow { point: index, from, shadow });
                }
            }
        }
    }

    /// Sets the shadow that `point` has on the floor.
    #[inline]
    fn set_floor_shadow(&mut self, point: usize, Shadow { visibility, lowest, highest }: Shadow) {
        let open = [Shadow::NONE.lowest, Shadow::NONE.highest];
        self.visibility[point] = visibility as u16;
        if visibility != 0 && [lowest, highest] != open {
            self.heights.get_or_insert_with(|| Box::new([open; SAMPLES]))[point] =
                [lowest, highest];
        }
    }

    /// The one of its [`higher`](Self::higher) shadows that holds at `height` above `point`, if any.
    #[inline]
    pub(crate) fn higher_at(&self, point: usize, height: i32) -> Option<Shadow> {
        let before = self.higher.partition_point(|it| (it.point, it.from) <= (point, height));
        self.higher[..before].last().filter(|it| it.point == point).map(|it| it.shadow)
    }

    /// Whether the lamp is hidden from every point, at every height.
    #[inline(always)]
    pub(crate) fn is_dark(&self) -> bool {
        self.visibility[..SAMPLES] == [0; SAMPLES] && self.higher.is_empty()
    }

    /// Its memory, as a multiple of the size of `Self`.
    #[inline(always)]
    pub(crate) fn size(&self) -> usize {
        1 + size_of::<HigherShadow>() * self.higher.capacity() / size_of::<Self>()
    }
}

/// A height above which `lamp` lights no sample of a space that has `heights`.
#[inline]
fn highest_lit(lamp: &Lamp, heights: Heights) -> i32 {
    let highest_sample = heights.roof().min(heights.floor + (MAX_TIERS as i32 + 1) * CELL);
    highest_sample.min(lamp.height + (lamp.radius << DISTANCE_SHIFT))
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
