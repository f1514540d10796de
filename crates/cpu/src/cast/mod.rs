//! The rays of a packet, followed together: the vector twin of the reference's `Caster`.
//!
//! A *bundle* is a subset of the rays that have all come through the same cells. It looks each cell
//! up once, and splits where its rays part.

mod faces;
mod windows;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16, u32x16};
use glam::IVec2;
use twinray_fixed::wide::HUGE;
use twinray_grid::{Axis, CELL, Dda, Heights, Hit, Ray, Shape};
use twinray_reference::cast::{SCALE_BITS, depth_at_scale, depth_of, scale_of, start_heights};
use twinray_scene::limits::CELL_RUNS;
use twinray_scene::{ColumnRay, ScreenColumn, StageInputs, Surface};

pub(crate) use self::windows::LowerParts;
use crate::lanes::{LANES, LaneSet, Words, each_lane, mul_shift_lanes};
use crate::packet::Packet;

/// The fraction bits of a reciprocal. Each component of a heading is below 2 to this power.
const RECIPROCAL_BITS: u32 = 26;

/// Some rays that are in the same cell, and go the same way along each axis.
#[derive(Clone, Copy, Debug)]
struct Bundle {
    lanes: LaneSet,
    /// Only its `cell`, `step` and `entered` are used. Each lane has its own error term.
    dda: Dda,
    /// The heights that they were between in the last cell, and whether they were above its top.
    front: Heights,
    is_above: bool,
    /// The cell from which they first went above a top.
    sky_cell: Option<IVec2>,
}

impl Bundle {
    /// `kind`, for a surface that is seen from where they are.
    #[inline(always)]
    fn seen_kind(&self, kind: u32) -> u32 {
        kind + Surface::ABOVE * u32::from(self.is_above)
    }
}

/// The state of sixteen rays. Each bundle changes only its own lanes.
pub(crate) struct PacketCaster<'a, S: Simd> {
    simd: S,
    inputs: &'a StageInputs<'a>,
    column_rays: &'a [ColumnRay],
    packet: &'a mut Packet,
    /// The bundles that have yet to be followed.
    waiting: [Option<Bundle>; LANES],
    abs_headings: [i32x16<S>; 2],
    errors: i32x16<S>,
    tops: i32x16<S>,
    bottoms: i32x16<S>,
    scales: u32x16<S>,
    /// How many upper, lower and masked runs each has.
    counts: [u32x16<S>; 3],
    /// How often each one's window has split.
    splits: u32x16<S>,
    /// The depth of the last wall that each ray hit, and the place along that wall.
    depths: Words,
    alongs: Words,
}

impl<'a, S: Simd> PacketCaster<'a, S> {
    /// Casts the rays of `columns`, which come from `start_column`. It adds their runs to `packet`,
    /// and fills in each column's depth and counts.
    #[inline(always)]
    pub(crate) fn cast(
        simd: S,
        inputs: &'a StageInputs<'a>,
        column_rays: &'a [ColumnRay],
        packet: &'a mut Packet,
        columns: &mut [ScreenColumn],
    ) {
        let (mut waiting, mut errors) = ([None::<Bundle>; LANES], Words::default());
        let mut first = 0;
        for (lane, column) in columns.iter().enumerate() {
            let dda = Dda::new(Ray { origin: inputs.frame.eye, heading: column.heading });
            errors.0[lane] = dda.error as u32;
            match &mut waiting[first] {
                Some(last) if (last.dda.step, last.dda.entered) == (dda.step, dda.entered) => {
                    last.lanes |= 1 << lane;
                }
                _ => {
                    let (front, is_above) =
                        (start_heights(inputs, &dda), inputs.frame.starts_above != 0);
                    let sky_cell = is_above.then_some(dda.cell);
                    let bundle = Bundle { lanes: 1 << lane, dda, front, is_above, sky_cell };
                    (first, waiting[lane]) = (lane, Some(bundle));
                }
            }
        }
        let mut caster = Self {
            simd,
            inputs,
            column_rays,
            waiting,
            abs_headings: [
                packet.headings[0].signed(simd).abs(),
                packet.headings[1].signed(simd).abs(),
            ],
            packet,
            errors: errors.signed(simd),
            tops: i32x16::splat(simd, 0),
            bottoms: i32x16::splat(simd, inputs.frame.size.y),
            scales: u32x16::splat(simd, HUGE as u32),
            counts: [u32x16::splat(simd, 0); 3],
            splits: u32x16::splat(simd, 0),
            depths: Words::default(),
            alongs: Words::default(),
        };
        caster.follow_all();
        let [upper, lower, masked] =
            [Words::of(caster.counts[0]), Words::of(caster.counts[1]), Words::of(caster.counts[2])];
        for (lane, column) in columns.iter_mut().enumerate().take(LANES) {
            (column.upper_runs, column.lower_runs, column.masked_runs) =
                (upper.0[lane], lower.0[lane], masked.0[lane]);
            column.depth = caster.packet.ends.0[lane] as i32;
            column.horizon_depth = caster.packet.horizon_depths.0[lane] as i32;
        }
    }

    /// Follows every bundle to its end, and then the parts of their windows that were set aside.
    #[inline(always)]
    fn follow_all(&mut self) {
        self.packet.horizon_depths.store(u32x16::splat(self.simd, HUGE as u32));
        loop {
            // A bundle waits at the index of its first lane. One that splits off has only later
            // lanes, so one pass is enough.
            for lane in 0..LANES {
                if let Some(mut bundle) = self.waiting[lane].take() {
                    while bundle.lanes != 0 {
                        self.visit_cell(&mut bundle);
                    }
                }
            }
            let Some(bundle) = self.resume() else { break };
            self.waiting[bundle.lanes.trailing_zeros() as usize] = Some(bundle);
        }
        let Packet { horizon_depths, ends, .. } = &mut *self.packet;
        horizon_depths.store(horizon_depths.load(self.simd).min(ends.load(self.simd)));
    }

    /// One iteration of the loop in the reference's `follow`. If some rays end before the cell, the
    /// others are left at its start.
    #[inline(always)]
    fn visit_cell(&mut self, bundle: &mut Bundle) {
        let (inputs, cell) = (self.inputs, bundle.dda.cell);
        let room = (self.counts[0] + self.counts[1] + CELL_RUNS).simd_le(inputs.frame.max_runs);
        let done = if bundle.sky_cell.is_some() { self.done_lanes() } else { 0 };
        let mut ended = bundle.lanes & (done | !(room.to_bitmask() as LaneSet));
        if ended != 0 {
            for lane in each_lane(ended) {
                self.depths.0[lane] =
                    depth_at_scale(&inputs.frame, self.scales[lane] as i32) as u32;
            }
            bundle.lanes &= !ended;
        } else if bundle.is_above && !inputs.cells.contains(cell) {
            ended = self.leave_grid(bundle);
        } else {
            let tile = inputs.tile_at(cell);
            let top = (bundle.front.sky != 0 && tile.is_covered()).then(|| inputs.top_at(cell));
            if top.is_some() || tile.shape.kind != Shape::EMPTY || tile.heights != bundle.front {
                ended = self.add_faces(bundle, tile, top);
            } else {
                bundle.is_above = false;
            }
            if bundle.lanes != 0 {
                ended |= self.leave_cell(bundle);
            }
        }
        if ended != 0 {
            let (ends, depths) = (self.packet.ends.load(self.simd), self.depths.load(self.simd));
            self.packet.ends.store(self.mask(ended).select(depths.max(ends), ends));
            let sky = Surface::new(bundle.sky_cell.unwrap_or(cell), Surface::SKY, 0);
            self.add_upper(ended, sky, self.bottoms);
        }
    }

    /// Adds the floor and the ceiling of the cell, and moves on to the next. Outside the grid the
    /// rays end, and it returns their lanes.
    #[inline(always)]
    fn leave_cell(&mut self, bundle: &mut Bundle) -> LaneSet {
        let Bundle { lanes, dda, .. } = *bundle;
        let (is_inside, across_y) = (self.inputs.cells.contains(dda.cell), self.errors.simd_gt(0));
        let by_y = lanes & across_y.to_bitmask() as LaneSet;
        let runs = (dda.next_corner() - self.inputs.frame.eye).abs();
        for (axis, lanes) in [lanes & !by_y, by_y].into_iter().enumerate() {
            if lanes != 0 && is_inside {
                self.rescale(lanes, runs[axis], axis);
            }
        }
        if !is_inside {
            self.scales = self.mask(lanes).select(u32x16::splat(self.simd, 0), self.scales);
        }
        self.add_planes(bundle);
        if !is_inside {
            return self.leave_grid(bundle);
        }
        let change = across_y.select(-self.abs_headings[0], self.abs_headings[1]);
        self.errors = self.mask(lanes).select(self.errors + change + change, self.errors);
        let before = *bundle;
        let advanced = |axis: Axis, lanes: LaneSet| {
            let mut dda = dda;
            (dda.cell, dda.entered) = (dda.cell + dda.step_along(axis), Some(axis));
            Bundle { lanes, dda, ..before }
        };
        let axis = Axis::from(by_y >> lanes.trailing_zeros() & 1 != 0);
        let others = if axis == 0 { by_y } else { lanes & !by_y };
        if others != 0 {
            self.waiting[others.trailing_zeros() as usize] = Some(advanced(1 - axis, others));
        }
        *bundle = advanced(axis, lanes & !others);
        0
    }

    /// Ends the rays of `bundle` at the greatest depth, and returns their lanes.
    #[inline(always)]
    fn leave_grid(&mut self, bundle: &mut Bundle) -> LaneSet {
        each_lane(bundle.lanes).for_each(|lane| self.depths.0[lane] = HUGE as u32);
        std::mem::take(&mut bundle.lanes)
    }

    #[inline(always)]
    fn add_planes(&mut self, bundle: &Bundle) {
        let (Bundle { lanes, dda, front, .. }, eye_height) =
            (*bundle, self.inputs.frame.eye_height);
        if front.floor < eye_height {
            let floor = Surface::new(dda.cell, bundle.seen_kind(Surface::FLOOR), 0);
            self.add_lower(lanes, floor, self.rows_of(front.floor));
        }
        if front.ceiling > eye_height && front.sky == 0 {
            let ceiling = Surface::new(dda.cell, Surface::CEILING, 0);
            self.add_upper(lanes, ceiling, self.rows_of(front.ceiling));
        }
    }

    #[inline(always)]
    fn split(&mut self, bundle: &mut Bundle, others: LaneSet) {
        if others != 0 {
            self.waiting[others.trailing_zeros() as usize] =
                Some(Bundle { lanes: others, ..*bundle });
            bundle.lanes &= !others;
        }
    }

    #[inline(always)]
    fn mask(&self, lanes: LaneSet) -> mask32x16<S> {
        mask32x16::from_bitmask(self.simd, lanes.into())
    }

    #[inline(always)]
    fn ray(&self, lane: usize) -> Ray {
        let [x, y] = &self.packet.headings;
        Ray {
            origin: self.inputs.frame.eye,
            heading: IVec2::new(x.0[lane] as i32, y.0[lane] as i32),
        }
    }

    /// Notes the wall that the ray of `lane` has met.
    #[inline(always)]
    fn record_hit(&mut self, lane: usize, hit: Hit) {
        let heading = self.packet.headings[hit.axis].0[lane] as i32;
        self.depths.0[lane] =
            depth_of(&self.inputs.frame, self.column_rays[lane], heading, hit.run) as u32;
        self.alongs.0[lane] = hit.along.clamp(0, CELL - 1) as u32;
    }

    /// Notes the edge that `dda` has crossed, as the wall that the rays of `lanes` have met.
    #[inline(always)]
    fn record_edge(&mut self, lanes: LaneSet, dda: &Dda, axis: Axis) {
        for lane in each_lane(lanes) {
            self.record_hit(lane, Hit::on_edge(self.ray(lane), dda, axis));
        }
    }

    /// Gives `lanes` the scales that they have when they have come `run` along `axis`.
    #[inline(always)]
    fn rescale(&mut self, lanes: LaneSet, run: i32, axis: Axis) {
        let (frame, headings) = (&self.inputs.frame, self.abs_headings[axis].cast_unsigned());
        let factor = (frame.focal as u32) << (SCALE_BITS - 8);
        let reciprocal = u32::try_from((u64::from(factor) << RECIPROCAL_BITS) / run.max(1) as u64);
        let scales = if let (Ok(reciprocal), false) = (reciprocal, frame.is_classic()) {
            // This is at most 1 too small.
            let guess = mul_shift_lanes(headings, reciprocal, RECIPROCAL_BITS);
            (headings * factor - guess * run as u32)
                .simd_ge(run as u32)
                .select(guess + 1, guess)
                .min(HUGE as u32)
        } else {
            let mut scales = Words::of(headings);
            for lane in each_lane(lanes) {
                scales.0[lane] =
                    scale_of(frame, self.column_rays[lane], scales.0[lane] as i32, run) as u32;
            }
            scales.load(self.simd)
        };
        self.scales = self.mask(lanes).select(scales, self.scales);
    }

    /// The vector twin of `is_done`. Its result includes lanes of other bundles.
    #[inline(always)]
    fn done_lanes(&self) -> LaneSet {
        let highest = self.rows_of(self.inputs.frame.skyline).max(self.tops);
        highest.simd_ge(self.bottoms).to_bitmask() as LaneSet
    }

    /// The first rows below `height`, at the rays' present scales.
    #[inline(always)]
    fn rows_of(&self, height: i32) -> i32x16<S> {
        self.rows_at(height, self.scales)
    }

    /// The vector twin of `row_of`.
    #[inline(always)]
    fn rows_at(&self, height: i32, scales: u32x16<S>) -> i32x16<S> {
        let (frame, above) = (&self.inputs.frame, height - self.inputs.frame.eye_height);
        let half_rows = mul_shift_lanes(scales, above.unsigned_abs(), 16 + SCALE_BITS - 1);
        let rows = ((half_rows + u32::from(!frame.is_classic())) >> 1).cast_signed();
        if above > 0 { -rows + frame.horizon } else { rows + frame.horizon }
    }
}
