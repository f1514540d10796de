//! The rays of a packet, followed together: the vector twin of the reference's `Caster`.
//!
//! A *bundle* is a subset of the rays that have all come through the same cells. It looks each cell
//! up once, and splits where its rays part.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16, u32x16};
use glam::IVec2;
use twinray_fixed::wide::HUGE;
use twinray_grid::{Axis, CELL, Dda, Heights, Hit, Ray, Shape};
use twinray_reference::cast::{
    RunList, SCALE_BITS, depth_at_scale, depth_of, scale_of, wall_surface,
};
use twinray_scene::limits::CELL_RUNS;
use twinray_scene::{ColumnRay, RenderTile, ScreenColumn, StageInputs, Surface};

use crate::lanes::{LANES, LaneSet, Words, each_lane, mul_shift_lanes};
use crate::packet::Packet;

/// The fraction bits of a reciprocal. Each component of a heading is below 2 to this power.
const RECIPROCAL_BITS: u32 = 26;

/// Some rays that are in the same cell, and go the same way along each axis.
#[derive(Clone, Copy)]
struct Bundle {
    lanes: LaneSet,
    /// Only its `cell`, `step` and `entered` are used. Each lane has its own error term.
    dda: Dda,
    /// The heights of the last cell.
    front: Heights,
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
    /// How many runs each has in each [`RunList`].
    counts: [u32x16<S>; 3],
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
                    let before = dda.entered.map_or(IVec2::ZERO, |axis| dda.step_along(axis));
                    (first, waiting[lane]) = (
                        lane,
                        Some(Bundle {
                            lanes: 1 << lane,
                            dda,
                            front: inputs.heights_at(dda.cell - before),
                        }),
                    );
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
            depths: Words::default(),
            alongs: Words::default(),
        };
        // A bundle waits at the index of its first lane. One that splits off has only later lanes,
        // so one pass is enough.
        for lane in 0..LANES {
            if let Some(mut bundle) = caster.waiting[lane] {
                while bundle.lanes != 0 {
                    caster.visit_cell(&mut bundle);
                }
            }
        }
        let [upper, lower, masked] =
            [Words::of(caster.counts[0]), Words::of(caster.counts[1]), Words::of(caster.counts[2])];
        for (lane, column) in columns.iter_mut().enumerate().take(LANES) {
            (column.upper_runs, column.lower_runs, column.masked_runs) =
                (upper.0[lane], lower.0[lane], masked.0[lane]);
            column.depth = caster.packet.ends.0[lane] as i32;
        }
    }

    /// One iteration of the loop in the reference's `follow`.
    #[inline(always)]
    fn visit_cell(&mut self, bundle: &mut Bundle) {
        let (inputs, cell) = (self.inputs, bundle.dda.cell);
        let tile = inputs.tile_at(cell);
        let room = (self.counts[0] + self.counts[1] + CELL_RUNS).simd_le(inputs.frame.max_runs);
        let mut ended = bundle.lanes & !(room.to_bitmask() as LaneSet);
        for lane in each_lane(ended) {
            self.depths.0[lane] = depth_at_scale(&inputs.frame, self.scales[lane] as i32) as u32;
        }
        bundle.lanes &= !ended;
        if bundle.lanes != 0 && (tile.shape.kind != Shape::EMPTY || tile.heights != bundle.front) {
            ended |= self.add_walls(bundle, tile);
        }
        if bundle.lanes != 0 {
            ended |= self.leave_cell(bundle, tile.heights);
        }
        if ended != 0 {
            let (ends, depths) = (self.packet.ends.load(self.simd), self.depths.load(self.simd));
            self.packet.ends.store(self.mask(ended).select(depths, ends));
            self.add_upper(ended, Surface::new(cell, Surface::SKY, 0), self.bottoms);
        }
    }

    /// Adds the steps into `tile` and its shape. Takes the lanes that end there out of `bundle`, and
    /// returns them.
    #[inline(always)]
    fn add_walls(&mut self, bundle: &mut Bundle, tile: &RenderTile) -> LaneSet {
        let (hit, alongs) = self.intersect(bundle, tile.shape);
        let Bundle { dda, mut front, .. } = *bundle;
        let is_on_edge = hit.is_some_and(|hit| hit.plane == dda.near_edge(hit.axis));
        let mut ended = 0;
        if let Some(axis) = dda.entered
            && tile.heights != front
            && !(is_on_edge && tile.hides_steps())
        {
            ended = self.add_steps(bundle, axis, tile.heights);
            bundle.lanes &= !ended;
        }
        let (Some(hit), lanes @ 1..) = (hit, bundle.lanes) else { return ended };
        let wall =
            wall_surface(&dda, hit.axis, if is_on_edge { Surface::EDGE } else { Surface::INNER });
        each_lane(lanes).for_each(|lane| self.record_hit(lane, Hit { along: alongs[lane], ..hit }));
        if !is_on_edge {
            front = tile.heights;
            self.rescale(lanes, hit.run, hit.axis);
        }
        if tile.see_through != 0 {
            let (tops, bottoms) = (
                self.rows_of(tile.heights.ceiling).max(self.tops),
                self.rows_of(tile.heights.floor).min(self.bottoms),
            );
            let room =
                self.counts[RunList::Masked as usize].simd_lt(self.inputs.frame.max_masked_runs);
            self.add(RunList::Masked, wall, self.mask(lanes) & room, tops, bottoms);
            return ended;
        }
        self.add_planes(lanes, wall.cell(), front);
        let top =
            if front.sky != 0 { self.rows_of(front.ceiling.max(front.floor)) } else { self.tops };
        if tile.is_seen_over() {
            self.add_lower(lanes, wall, top);
        } else {
            self.add_upper(lanes, Surface::new(wall.cell(), Surface::SKY, 0), top);
            self.add_upper(lanes, wall, self.bottoms);
        }
        let full = lanes & self.tops.simd_eq(self.bottoms).to_bitmask() as LaneSet;
        bundle.lanes &= !full;
        ended | full
    }

    /// Intersects `bundle` with `shape`. Returns the first ray's hit, and each ray's place along
    /// that face. Rays with a different result are split off into a new bundle.
    #[inline(always)]
    fn intersect(&mut self, bundle: &mut Bundle, shape: Shape) -> (Option<Hit>, [i32; LANES]) {
        let (mut first, mut alongs, mut others) = (None, [0; LANES], 0);
        for lane in each_lane(if shape.kind == Shape::EMPTY { 0 } else { bundle.lanes }) {
            let hit = shape.intersect(self.ray(lane), &bundle.dda);
            alongs[lane] = hit.map_or(0, |hit| hit.along);
            let face = hit.map(|hit| Hit { along: 0, ..hit });
            others |= LaneSet::from(*first.get_or_insert(face) != face) << lane;
        }
        self.split(bundle, others);
        (first.flatten(), alongs)
    }

    /// Adds the step, the drop and the sky on the edge that `bundle` has crossed, and returns the
    /// lanes whose windows are full.
    #[inline(always)]
    fn add_steps(&mut self, bundle: &Bundle, axis: Axis, entered: Heights) -> LaneSet {
        let Bundle { lanes, dda, front } = *bundle;
        let (step, has_roof) =
            (wall_surface(&dda, axis, Surface::STEP), front.sky & entered.sky == 0);
        let low =
            if entered.floor > front.floor { self.rows_of(entered.floor) } else { self.bottoms };
        let sky = if has_roof && front.sky != 0 {
            self.rows_of(front.ceiling.max(front.floor))
        } else {
            self.tops
        };
        let high = if entered.sky == 0 && entered.ceiling < front.ceiling {
            self.rows_of(entered.ceiling)
        } else {
            self.tops
        };
        let is_due = low.simd_lt(self.bottoms)
            | sky.max(high).simd_gt(self.tops)
            | self.tops.simd_eq(self.bottoms);
        for lane in each_lane(lanes & is_due.to_bitmask() as LaneSet) {
            self.record_hit(lane, Hit::on_edge(self.ray(lane), &dda, axis));
        }
        self.add_lower(lanes, step, low);
        self.add_upper(lanes, Surface::new(step.cell(), Surface::SKY, 0), sky);
        self.add_upper(lanes, Surface::new(step.cell(), Surface::DROP, step.side()), high);
        lanes & self.tops.simd_eq(self.bottoms).to_bitmask() as LaneSet
    }

    /// Adds the floor and the ceiling of the cell, and moves on to the next. Outside the grid the
    /// rays end, and it returns their lanes.
    #[inline(always)]
    fn leave_cell(&mut self, bundle: &mut Bundle, heights: Heights) -> LaneSet {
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
        self.add_planes(lanes, dda.cell, heights);
        if !is_inside {
            each_lane(lanes).for_each(|lane| self.depths.0[lane] = HUGE as u32);
            return std::mem::take(&mut bundle.lanes);
        }
        let change = across_y.select(-self.abs_headings[0], self.abs_headings[1]);
        self.errors = self.mask(lanes).select(self.errors + change + change, self.errors);
        let advanced = |axis: Axis, lanes: LaneSet| {
            let mut dda = dda;
            (dda.cell, dda.entered) = (dda.cell + dda.step_along(axis), Some(axis));
            Bundle { lanes, dda, front: heights }
        };
        let axis = Axis::from(by_y >> lanes.trailing_zeros() & 1 != 0);
        let others = if axis == 0 { by_y } else { lanes & !by_y };
        if others != 0 {
            self.waiting[others.trailing_zeros() as usize] = Some(advanced(1 - axis, others));
        }
        *bundle = advanced(axis, lanes & !others);
        0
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

    /// The vector twin of `row_of`.
    #[inline(always)]
    fn rows_of(&self, height: i32) -> i32x16<S> {
        let (frame, above) = (&self.inputs.frame, height - self.inputs.frame.eye_height);
        let half_rows = mul_shift_lanes(self.scales, above.unsigned_abs(), 16 + SCALE_BITS - 1);
        let rows = ((half_rows + u32::from(!frame.is_classic())) >> 1).cast_signed();
        if above > 0 { -rows + frame.horizon } else { rows + frame.horizon }
    }

    #[inline(always)]
    fn add_planes(&mut self, lanes: LaneSet, cell: IVec2, heights: Heights) {
        let eye_height = self.inputs.frame.eye_height;
        if heights.floor < eye_height {
            self.add_lower(
                lanes,
                Surface::new(cell, Surface::FLOOR, 0),
                self.rows_of(heights.floor),
            );
        }
        if heights.ceiling > eye_height && heights.sky == 0 {
            self.add_upper(
                lanes,
                Surface::new(cell, Surface::CEILING, 0),
                self.rows_of(heights.ceiling),
            );
        }
    }

    #[inline(always)]
    fn add_upper(&mut self, lanes: LaneSet, surface: Surface, rows: i32x16<S>) {
        let rows = rows.min(self.bottoms);
        let added = self.add(RunList::Upper, surface, self.mask(lanes), self.tops, rows);
        self.tops = added.select(rows, self.tops);
    }

    #[inline(always)]
    fn add_lower(&mut self, lanes: LaneSet, surface: Surface, rows: i32x16<S>) {
        let rows = rows.max(self.tops);
        let added = self.add(RunList::Lower, surface, self.mask(lanes), rows, self.bottoms);
        self.bottoms = added.select(rows, self.bottoms);
    }

    /// Adds a run to each of `lanes` that has rows between `tops` and `bottoms`, and returns those.
    #[inline(always)]
    fn add(
        &mut self,
        list: RunList,
        surface: Surface,
        lanes: mask32x16<S>,
        tops: i32x16<S>,
        bottoms: i32x16<S>,
    ) -> mask32x16<S> {
        let (simd, lanes) = (self.simd, lanes & tops.simd_lt(bottoms));
        let set = lanes.to_bitmask() as LaneSet;
        if set != 0 {
            let counts = &mut self.counts[list as usize];
            *counts = lanes.select(*counts + 1, *counts);
            let (rows, upright) = self.packet.group_for(list, surface, set);
            rows.store(lanes.select((tops | bottoms << 16).cast_unsigned(), rows.load(simd)));
            if let Some(upright) = upright {
                upright.depth.store(lanes.select(self.depths.load(simd), upright.depth.load(simd)));
                if surface.is_wall() {
                    upright
                        .along
                        .store(lanes.select(self.alongs.load(simd), upright.along.load(simd)));
                }
            }
        }
        lanes
    }
}
