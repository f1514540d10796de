//! The upright faces that a bundle meets in one cell: those on its edge, and those of its shape.

use fearless_simd::prelude::*;
use twinray_grid::{Axis, Heights, Hit, Shape};
use twinray_reference::cast::{scale_past, wall_surface};
use twinray_reference::window::RunList;
use twinray_scene::{RenderTile, Surface};

use super::{Bundle, PacketCaster};
use crate::lanes::{LANES, LaneSet, Words, each_lane};

impl<S: Simd> PacketCaster<'_, S> {
    /// Adds the faces of `tile`. Takes the lanes that end there out of `bundle`, and returns them.
    /// Rays that come from under the sky to a covered tile are given its `top`.
    #[inline(always)]
    pub(super) fn add_faces(
        &mut self,
        bundle: &mut Bundle,
        tile: &RenderTile,
        top: Option<i32>,
    ) -> LaneSet {
        // Rays that part here start the cell again as a new bundle, so nothing is added before this.
        let above = match top {
            Some(top) if self.goes_above(bundle, tile, top) => Some(top),
            _ => None,
        };
        let (hit, alongs) =
            self.intersect(bundle, if above.is_some() { Shape::default() } else { tile.shape });
        let (edge, mut ended) = (bundle.seen_kind(Surface::EDGE), 0);
        if let Some(axis) = bundle.dda.entered
            && (top.is_some() || tile.heights != bundle.front && !tile.is_wall())
        {
            ended = self.add_edge(bundle, axis, tile, top, above.is_some());
            bundle.lanes &= !ended;
        }
        (bundle.is_above, bundle.front) =
            (above.is_some(), above.map_or(tile.heights, Heights::above));
        let (Some(hit), lanes @ 1..) = (hit, bundle.lanes) else { return ended };
        each_lane(lanes).for_each(|lane| self.record_hit(lane, Hit { along: alongs[lane], ..hit }));
        self.add_shape(bundle, tile, hit, edge);
        let done = lanes & self.done_lanes();
        bundle.lanes &= !done;
        ended | done
    }

    /// Whether the first ray of `bundle` goes above the `top` of the covered `tile`. Rays that do
    /// otherwise are split off into a new bundle.
    #[inline(always)]
    fn goes_above(&mut self, bundle: &mut Bundle, tile: &RenderTile, top: i32) -> bool {
        if bundle.is_above || bundle.dda.entered.is_none() {
            return bundle.is_above;
        }
        if tile.is_wall() {
            return true;
        }
        let (frame, mut sills) = (&self.inputs.frame, self.bottoms);
        if tile.heights.floor > bundle.front.floor {
            sills = sills.min(self.rows_of(tile.heights.floor));
        }
        let is_shut = self.rows_of(tile.heights.ceiling).max(self.tops).simd_ge(sills);
        let may_see_more = self.rows_of(frame.skyline).max(self.tops).simd_lt(self.rows_of(top));
        let above = is_shut | may_see_more & self.splits.simd_ne(frame.max_splits);
        let above = above.to_bitmask() as LaneSet;
        let is_first_above = above >> bundle.lanes.trailing_zeros() & 1 != 0;
        self.split(bundle, bundle.lanes & if is_first_above { !above } else { above });
        is_first_above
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

    /// Adds the faces on the edge that `bundle` has crossed, and returns the lanes that are done.
    #[inline(always)]
    fn add_edge(
        &mut self,
        bundle: &mut Bundle,
        axis: Axis,
        tile: &RenderTile,
        top: Option<i32>,
        goes_above: bool,
    ) -> LaneSet {
        let (Bundle { lanes, dda, front, .. }, entered) = (*bundle, tile.heights);
        let step = wall_surface(&dda, axis, bundle.seen_kind(Surface::STEP));
        let kind = if tile.is_wall() { Surface::EDGE } else { Surface::DROP };
        let face = wall_surface(&dda, axis, bundle.seen_kind(kind));
        let may_enter = !tile.is_wall() && !bundle.is_above;
        let has_step = !tile.is_wall() && entered.floor > front.floor;
        let has_drop = entered.sky == 0 && (top.is_some() || entered.ceiling < front.ceiling);
        let sills = if has_step { self.rows_of(entered.floor) } else { self.bottoms };
        let openings =
            if may_enter && has_drop { self.rows_of(entered.ceiling) } else { self.tops };
        let top_rows = match top {
            Some(top) => self.rows_of(top),
            None => self.tops,
        };
        let is_due = match goes_above {
            true => sills.min(top_rows).simd_lt(self.bottoms),
            false => sills.simd_lt(self.bottoms) | openings.simd_gt(self.tops),
        };
        let due = lanes & is_due.to_bitmask() as LaneSet;
        self.record_edge(due, &dda, axis);
        self.add_lower(lanes, step, sills);
        if goes_above {
            bundle.sky_cell.get_or_insert(face.cell());
            let openings = openings.max(self.tops);
            let open = lanes & openings.simd_lt(self.bottoms).to_bitmask() as LaneSet;
            if may_enter && open != 0 {
                self.split_windows(Bundle { lanes: open, ..*bundle }, openings);
            }
            self.add_lower(lanes, face, top_rows);
        } else {
            self.add_upper(lanes, Surface::new(face.cell(), Surface::SKY, 0), top_rows);
            self.add_upper(lanes, face, openings);
        }
        let done = lanes & self.done_lanes();
        self.record_edge(done & !due, &dda, axis);
        done
    }

    /// Adds the shape of `tile`, whose hits have been recorded. `edge` is the kind of a face on the
    /// cell's edge.
    #[inline(always)]
    fn add_shape(&mut self, bundle: &Bundle, tile: &RenderTile, hit: Hit, edge: u32) {
        let (Bundle { lanes, dda, .. }, frame, heights) =
            (*bundle, &self.inputs.frame, tile.heights);
        let is_on_edge = hit.plane == dda.near_edge(hit.axis);
        let wall = wall_surface(&dda, hit.axis, if is_on_edge { edge } else { Surface::INNER });
        if !is_on_edge {
            self.rescale(lanes, hit.run, hit.axis);
        }
        if tile.see_through != 0 {
            let tops = self.rows_of(heights.ceiling).max(self.tops);
            let bottoms = self.rows_of(heights.floor).min(self.bottoms);
            let room = self.counts[RunList::Masked as usize].simd_lt(frame.max_masked_runs);
            self.add(RunList::Masked, wall, self.mask(lanes) & room, tops, bottoms);
            return;
        }
        if !is_on_edge {
            self.add_planes(bundle);
        }
        if tile.is_covered() {
            return self.add_upper(lanes, wall, self.bottoms);
        }
        let top = heights.ceiling.max(heights.floor);
        self.add_lower(lanes, wall, self.rows_of(top));
        if tile.shape.is_thick() && top < frame.eye_height {
            let mut scales = Words::default();
            for lane in each_lane(lanes) {
                let (column_ray, ray) = (self.column_rays[lane], self.ray(lane));
                scales.0[lane] = scale_past(frame, column_ray, ray, &dda, tile.shape) as u32;
            }
            let surface = Surface::new(dda.cell, Surface::FLOOR + Surface::ABOVE, 0);
            self.add_lower(lanes, surface, self.rows_at(top, scales.load(self.simd)));
        }
    }
}
