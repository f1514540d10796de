//! The `cast` stage: the runs of each column.
//!
//! A ray goes from front to back, and each surface that it meets takes rows from its
//! [clip window](crate::window). Neighbouring surfaces get their common edge from the same numbers, so no
//! crack can open.
//!
//! From outdoors, a ray goes on *above* walls and roofs, whose tops it treats as floors. At a doorway
//! it may go both above the roof and under it, so its window splits there.

use glam::IVec2;
use twinray_fixed::wide::{HUGE, mul_div, mul_shift};
use twinray_fixed::{UNIT, UNIT_BITS};
use twinray_grid::{Axis, CELL, Dda, Heights, Hit, Ray, Shape};
use twinray_scene::limits::CELL_RUNS;
use twinray_scene::{
    ColumnRay, FrameUniforms, RenderTile, Run, ScreenColumn, StageInputs, Surface,
};

use crate::texture::{mip_level_for, strip_at};
use crate::window::{ClipWindow, LowerPart, RunList};

/// The fraction bits of a *scale*, which is how many rows a cell of height takes at some depth.
pub const SCALE_BITS: u32 = 10;
/// One radian, in 65,536ths of a turn.
const RADIAN: i32 = 10_430;

/// The state of one column's ray.
struct Caster<'a, Add> {
    inputs: &'a StageInputs<'a>,
    column_ray: ColumnRay,
    ray: Ray,
    window: ClipWindow<'a, Add>,
    dda: Dda,
    /// The heights that the ray was between in the last cell, and the scale where it left that cell.
    front: Heights,
    scale: i32,
    /// Whether it was above the top of that cell.
    is_above: bool,
    /// The cell from which it first went above a top. The sky belongs to that cell.
    sky_cell: Option<IVec2>,
    /// How often its window has split.
    splits: u32,
    /// The parts that have yet to be followed, each with the DDA and the scale at its doorway.
    set_aside: Vec<(LowerPart, Dda, i32)>,
}

/// The direction of `column_ray` on the map.
#[inline]
pub fn heading_of(frame: &FrameUniforms, column_ray: ColumnRay) -> IVec2 {
    let part = |forward: i32, right: i32| {
        mul_shift(column_ray.forward, forward, UNIT_BITS)
            + mul_shift(column_ray.right, right, UNIT_BITS)
    };
    IVec2::new(part(frame.forward.x, -frame.forward.y), part(frame.forward.y, frame.forward.x))
}

/// The first row whose centre is below `height`, at a depth that has `scale`.
#[inline]
fn row_of(frame: &FrameUniforms, height: i32, scale: i32) -> i32 {
    let above = height - frame.eye_height;
    let half_rows = mul_shift(above.abs(), scale, 16 + SCALE_BITS - 1);
    frame.horizon - above.signum() * ((half_rows + i32::from(!frame.is_classic())) >> 1)
}

/// How deep the ray of `column_ray` is when it has come `run` along an axis on which its heading
/// is `heading`.
#[inline]
pub fn depth_of(frame: &FrameUniforms, column_ray: ColumnRay, heading: i32, run: i32) -> i32 {
    let mut distance = mul_div(run, UNIT, heading.abs());
    if frame.is_classic() {
        // `classic` rounds down to 256ths of a world unit.
        distance &= !3;
    }
    mul_shift(distance, column_ray.forward, UNIT_BITS).max(1)
}

/// The scale at the place whose depth [`depth_of`] gives for the same arguments.
#[inline]
pub fn scale_of(frame: &FrameUniforms, column_ray: ColumnRay, heading: i32, run: i32) -> i32 {
    if frame.is_classic() {
        let height = frame.focal * CELL / depth_of(frame, column_ray, heading, run);
        return height.min(HUGE >> SCALE_BITS) << SCALE_BITS;
    }
    mul_div(frame.focal << (SCALE_BITS - 8), heading.abs(), run.max(1))
}

/// The depth that has `scale`. A ray ends there when its column has no room for more runs.
#[inline]
pub fn depth_at_scale(frame: &FrameUniforms, scale: i32) -> i32 {
    mul_div(frame.focal << SCALE_BITS, CELL, scale.max(1))
}

/// The scale where `ray` leaves the thick `shape`, which is in the cell that `dda` has reached.
#[inline]
pub fn scale_past(
    frame: &FrameUniforms,
    column_ray: ColumnRay,
    ray: Ray,
    dda: &Dda,
    shape: Shape,
) -> i32 {
    let (axis, mut corner) = (shape.axis as Axis, dda.next_corner());
    corner[axis] = dda.cell[axis] * CELL + if dda.step[axis] > 0 { shape.far } else { shape.near };
    let scale = |axis: Axis| match ray.heading[axis] {
        0 => 0,
        heading => scale_of(frame, column_ray, heading, (corner - ray.origin)[axis].abs()),
    };
    scale(0).max(scale(1))
}

/// The wall of this `kind` that `dda` has met across `axis`.
#[inline]
pub fn wall_surface(dda: &Dda, axis: Axis, kind: u32) -> Surface {
    let back = dda.step_along(axis) * i32::from(kind != Surface::INNER);
    Surface::new(dda.cell - back, kind, axis as u32 + if dda.step[axis] > 0 { 0 } else { 2 })
}

/// The heights of the cell that `dda` has come from, or of its own if it has come from none.
#[inline]
pub fn heights_before(inputs: &StageInputs<'_>, dda: &Dda) -> Heights {
    inputs.heights_at(dda.cell - dda.entered.map_or(IVec2::ZERO, |axis| dda.step_along(axis)))
}

/// The heights that a ray is between before the first cell of `dda`.
#[inline]
pub fn start_heights(inputs: &StageInputs<'_>, dda: &Dda) -> Heights {
    if inputs.frame.starts_above != 0 {
        Heights::above(-Heights::MAX)
    } else {
        heights_before(inputs, dda)
    }
}

/// The run of a floor, a ceiling or the sky, with no rows yet.
#[inline]
fn plane_run(cell: IVec2, kind: u32, depth: i32) -> Run {
    Run { surface: Surface::new(cell, kind, 0), depth, ..Run::default() }
}

impl<Add: FnMut(RunList, Run)> Caster<'_, Add> {
    /// The first row below `height`, at the ray's present scale.
    #[inline]
    fn row(&self, height: i32) -> i32 {
        row_of(&self.inputs.frame, height, self.scale)
    }

    /// `kind`, for a surface that is seen from where the ray is.
    #[inline]
    fn seen_kind(&self, kind: u32) -> u32 {
        kind + Surface::ABOVE * u32::from(self.is_above)
    }

    /// The wall of this `kind` at `hit`, with no rows yet.
    #[inline]
    fn wall_at(&self, hit: Hit, kind: u32) -> Run {
        let heading = self.ray.heading[hit.axis];
        Run {
            rows: 0,
            surface: wall_surface(&self.dda, hit.axis, kind),
            depth: depth_of(&self.inputs.frame, self.column_ray, heading, hit.run),
            along: hit.along.clamp(0, CELL - 1),
        }
    }

    /// Whether nothing further can show in the window, apart from the sky.
    #[inline]
    fn is_done(&self) -> bool {
        self.row(self.inputs.frame.skyline).max(self.window.top) >= self.window.bottom
    }

    /// Whether the column has room for the runs of another cell.
    #[inline]
    fn has_room(&self) -> bool {
        let column = &self.window.column;
        column.upper_runs + column.lower_runs + CELL_RUNS <= self.inputs.frame.max_runs
    }

    /// Adds the floor and the ceiling of the present cell, as far as the present scale.
    #[inline]
    fn add_planes(&mut self) {
        let (Heights { floor, ceiling, sky }, cell) = (self.front, self.dda.cell);
        if floor < self.inputs.frame.eye_height {
            let run = plane_run(cell, self.seen_kind(Surface::FLOOR), 0);
            self.window.add_lower(run, self.row(floor));
        }
        if ceiling > self.inputs.frame.eye_height && sky == 0 {
            self.window.add_upper(plane_run(cell, Surface::CEILING, 0), self.row(ceiling));
        }
    }

    /// Adds the faces on the edge that the ray has just crossed into `tile`, and returns the edge's
    /// depth. A ray that comes from under the sky to a covered tile is given that tile's `top`.
    #[inline]
    fn add_edge(&mut self, axis: Axis, tile: &RenderTile, top: Option<i32>) -> i32 {
        let hit = Hit::on_edge(self.ray, &self.dda, axis);
        let (step, entered) = (self.wall_at(hit, self.seen_kind(Surface::STEP)), tile.heights);
        let kind = self.seen_kind(if tile.is_wall() { Surface::EDGE } else { Surface::DROP });
        let face = Run { surface: wall_surface(&self.dda, axis, kind), ..step };
        if !tile.is_wall() && entered.floor > self.front.floor {
            self.window.add_lower(step, self.row(entered.floor));
        }
        // No opening is higher than the top that the ray is above.
        let may_enter = !tile.is_wall() && !self.is_above;
        match top {
            Some(top) => self.add_outer_face(face, top, may_enter.then_some(entered.ceiling)),
            None if entered.sky == 0 && entered.ceiling < self.front.ceiling => {
                self.window.add_upper(face, self.row(entered.ceiling));
            }
            None => {}
        }
        step.depth
    }

    /// Adds the `face` of a covered cell, which ends at `top`. If the cell has an opening, `ceiling`
    /// is where that ends. The ray goes on above the cell, or else through the opening.
    #[inline]
    fn add_outer_face(&mut self, face: Run, top: i32, ceiling: Option<i32>) {
        let (frame, cell, top) = (&self.inputs.frame, face.surface.cell(), self.row(top));
        let opening = ceiling.map(|ceiling| self.row(ceiling).max(self.window.top));
        if let Some(opening) = opening.filter(|&opening| opening < self.window.bottom) {
            let may_see_more = self.row(frame.skyline).max(self.window.top) < top;
            if !may_see_more || self.splits == frame.max_splits {
                self.window.add_upper(plane_run(cell, Surface::SKY, face.depth), top);
                return self.window.add_upper(face, opening);
            }
            self.set_aside.push((self.window.split(opening), self.dda, self.scale));
            self.splits += 1;
        }
        self.window.add_lower(face, top);
        (self.is_above, self.sky_cell) = (true, self.sky_cell.or(Some(cell)));
    }

    /// Adds the shape of `tile`, and returns its depth. `edge` is the kind of a face on the cell's
    /// edge.
    #[inline]
    fn add_shape(&mut self, tile: &RenderTile, hit: Hit, edge: u32) -> i32 {
        let (frame, Heights { floor, ceiling, .. }) = (&self.inputs.frame, tile.heights);
        let is_on_edge = hit.plane == self.dda.near_edge(hit.axis);
        let wall = self.wall_at(hit, if is_on_edge { edge } else { Surface::INNER });
        if !is_on_edge {
            self.scale = scale_of(frame, self.column_ray, self.ray.heading[hit.axis], hit.run);
        }
        if tile.see_through != 0 {
            self.window.add_masked(wall, self.row(ceiling), self.row(floor));
            return wall.depth;
        }
        if !is_on_edge {
            self.add_planes();
        }
        if tile.is_covered() {
            self.window.add_upper(wall, self.window.bottom);
            return wall.depth;
        }
        let top = ceiling.max(floor);
        self.window.add_lower(wall, self.row(top));
        if tile.shape.is_thick() && top < frame.eye_height {
            let scale = scale_past(frame, self.column_ray, self.ray, &self.dda, tile.shape);
            let run = plane_run(self.dda.cell, Surface::FLOOR + Surface::ABOVE, 0);
            self.window.add_lower(run, row_of(frame, top, scale));
        }
        wall.depth
    }

    /// Follows the ray until only the sky can show in the window, and returns how deep it ended.
    #[inline]
    fn follow(&mut self) -> i32 {
        let (inputs, ray) = (self.inputs, self.ray);
        // Only a ray that has been above a top can be done between faces, so others skip the test.
        while self.has_room() && !(self.sky_cell.is_some() && self.is_done()) {
            let (cell, edge) = (self.dda.cell, self.seen_kind(Surface::EDGE));
            // Beyond an outer wall there is no floor, so the sky goes on below the horizon.
            if self.is_above && !inputs.cells.contains(cell) {
                return HUGE;
            }
            let tile = inputs.tile_at(cell);
            let top = (self.front.sky != 0 && tile.is_covered()).then(|| inputs.top_at(cell));
            if let Some(axis) = self.dda.entered
                && (top.is_some() || tile.heights != self.front && !tile.is_wall())
            {
                let depth = self.add_edge(axis, tile, top);
                if self.is_done() {
                    return depth;
                }
            }
            let top = top.filter(|_| self.is_above);
            (self.is_above, self.front) = (top.is_some(), top.map_or(tile.heights, Heights::above));
            if let Some(hit) = tile.shape.intersect(ray, &self.dda).filter(|_| !self.is_above) {
                let depth = self.add_shape(tile, hit, edge);
                if self.is_done() {
                    return depth;
                }
            }
            let (axis, is_inside) = (self.dda.next_axis(), inputs.cells.contains(cell));
            let run = (self.dda.next_corner() - ray.origin)[axis].abs();
            self.scale = match is_inside {
                true => scale_of(&inputs.frame, self.column_ray, ray.heading[axis], run),
                false => 0,
            };
            self.add_planes();
            if !is_inside {
                return HUGE;
            }
            self.dda.advance();
        }
        depth_at_scale(&inputs.frame, self.scale)
    }
}

/// The column of `column_ray`, before its ray is followed.
#[inline]
pub fn start_column(inputs: &StageInputs<'_>, column_ray: ColumnRay) -> ScreenColumn {
    let frame = &inputs.frame;
    let sky =
        inputs.mip_of(frame.sky, mip_level_for(frame, mul_shift(RADIAN, frame.per_focal, 30)));
    ScreenColumn {
        heading: heading_of(frame, column_ray),
        sky: strip_at(sky, (frame.angle + column_ray.angle) & 0xffff),
        sky_step: mul_shift(column_ray.cosine, frame.per_focal, 31),
        horizon_depth: HUGE,
        ..ScreenColumn::default()
    }
}

/// Follows the ray of column `x`, and calls `add` with each run.
#[inline]
pub fn cast_column(
    inputs: &StageInputs<'_>,
    x: usize,
    add: impl FnMut(RunList, Run),
) -> ScreenColumn {
    let (frame, column_ray) = (&inputs.frame, inputs.column_rays[x]);
    let column = start_column(inputs, column_ray);
    let ray = Ray { origin: frame.eye, heading: column.heading };
    let (window, dda) =
        (ClipWindow { frame, column, top: 0, bottom: frame.size.y, add }, Dda::new(ray));
    let mut caster = Caster {
        inputs,
        column_ray,
        ray,
        window,
        dda,
        front: start_heights(inputs, &dda),
        scale: HUGE,
        is_above: frame.starts_above != 0,
        sky_cell: (frame.starts_above != 0).then_some(dda.cell),
        splits: 0,
        set_aside: Vec::new(),
    };
    loop {
        let (depth, cell) = (caster.follow(), caster.sky_cell.unwrap_or(caster.dda.cell));
        caster.window.add_upper(plane_run(cell, Surface::SKY, depth), frame.size.y);
        caster.window.column.depth = caster.window.column.depth.max(depth);
        let Some((part, dda, scale)) = caster.set_aside.pop() else { break };
        // The ray comes to the doorway again, and this time all of its window is under the roof.
        caster.window.resume(&part);
        (caster.dda, caster.scale, caster.is_above) = (dda, scale, false);
        caster.front = heights_before(inputs, &dda);
    }
    let column = caster.window.column;
    ScreenColumn { horizon_depth: column.horizon_depth.min(column.depth), ..column }
}
