//! The `cast` stage: the runs of each column.
//!
//! A ray goes from front to back with a *window* of the rows that nothing has covered yet. Floors
//! and steps take rows from the bottom of the window, and ceilings, drops and the sky from its top.
//! Neighbouring surfaces get their common edge from the same numbers, so no crack can open.

use glam::IVec2;
use twinray_fixed::wide::{HUGE, mul_div, mul_shift};
use twinray_fixed::{UNIT, UNIT_BITS};
use twinray_grid::{Axis, CELL, Dda, Heights, Hit, Ray};
use twinray_scene::limits::CELL_RUNS;
use twinray_scene::{ColumnRay, FrameUniforms, Run, ScreenColumn, StageInputs, Surface};

use crate::texture::{mip_level_for, strip_at};

/// The fraction bits of a *scale*, which is how many rows a cell of height takes at some depth.
pub const SCALE_BITS: u32 = 10;
/// One radian, in 65,536ths of a turn.
const RADIAN: i32 = 10_430;

/// The list that a run is added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunList {
    /// The opaque runs from the top of the frame down.
    Upper,
    /// The opaque runs from the bottom of the frame up.
    Lower,
    /// The masked runs, nearest first.
    Masked,
}

/// The state of one column's ray. `add` takes each run.
struct Caster<'a, Add> {
    frame: &'a FrameUniforms,
    column_ray: ColumnRay,
    ray: Ray,
    column: ScreenColumn,
    /// The window's first row, and the row after its last.
    top: i32,
    bottom: i32,
    add: Add,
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

/// The wall of this `kind` that `dda` has met across `axis`.
#[inline]
pub fn wall_surface(dda: &Dda, axis: Axis, kind: u32) -> Surface {
    let back = dda.step_along(axis) * i32::from(kind != Surface::INNER);
    Surface::new(dda.cell - back, kind, axis as u32 + if dda.step[axis] > 0 { 0 } else { 2 })
}

impl<Add: FnMut(RunList, Run)> Caster<'_, Add> {
    /// Gives `run` the rows of the window that are above `row`.
    #[inline]
    fn add_upper(&mut self, run: Run, row: i32) {
        let row = row.min(self.bottom);
        if row > self.top {
            (self.add)(RunList::Upper, Run { rows: (self.top | row << 16) as u32, ..run });
            (self.top, self.column.upper_runs) = (row, self.column.upper_runs + 1);
        }
    }

    /// Gives `run` the rows of the window from `row` down.
    #[inline]
    fn add_lower(&mut self, run: Run, row: i32) {
        let row = row.max(self.top);
        if row < self.bottom {
            (self.add)(RunList::Lower, Run { rows: (row | self.bottom << 16) as u32, ..run });
            (self.bottom, self.column.lower_runs) = (row, self.column.lower_runs + 1);
        }
    }

    /// Adds the part of `run` that is between `heights` and in the window, which it leaves open.
    #[inline]
    fn add_masked(&mut self, run: Run, heights: Heights, scale: i32) {
        let top = row_of(self.frame, heights.ceiling, scale).max(self.top);
        let bottom = row_of(self.frame, heights.floor, scale).min(self.bottom);
        if top < bottom && self.column.masked_runs < self.frame.max_masked_runs {
            (self.add)(RunList::Masked, Run { rows: (top | bottom << 16) as u32, ..run });
            self.column.masked_runs += 1;
        }
    }

    /// Adds the floor and the ceiling of `cell`, as far as the depth that has `scale`.
    #[inline]
    fn add_planes(&mut self, cell: IVec2, heights: Heights, scale: i32) {
        let plane = |kind: u32| Run { surface: Surface::new(cell, kind, 0), ..Run::default() };
        if heights.floor < self.frame.eye_height {
            self.add_lower(plane(Surface::FLOOR), row_of(self.frame, heights.floor, scale));
        }
        if heights.ceiling > self.frame.eye_height && heights.sky == 0 {
            self.add_upper(plane(Surface::CEILING), row_of(self.frame, heights.ceiling, scale));
        }
    }

    /// If `cell` is open to the sky, adds the sky above the top of its wall at `depth`.
    #[inline]
    fn add_sky(&mut self, cell: IVec2, heights: Heights, depth: i32, scale: i32) {
        if heights.sky != 0 {
            let sky = Run { surface: Surface::new(cell, Surface::SKY, 0), depth, ..Run::default() };
            self.add_upper(sky, row_of(self.frame, heights.ceiling.max(heights.floor), scale));
        }
    }

    /// The wall of this `kind` at `hit`, with no rows yet.
    #[inline]
    fn wall_at(&self, dda: &Dda, hit: Hit, kind: u32) -> Run {
        Run {
            rows: 0,
            surface: wall_surface(dda, hit.axis, kind),
            depth: depth_of(self.frame, self.column_ray, self.ray.heading[hit.axis], hit.run),
            along: hit.along.clamp(0, CELL - 1),
        }
    }

    /// Adds the step, the drop and the sky on the edge that the ray has just crossed, and returns
    /// the edge's depth. `front` and `entered` are the heights before and after that edge.
    #[inline]
    fn add_steps(
        &mut self,
        dda: &Dda,
        axis: Axis,
        front: Heights,
        entered: Heights,
        scale: i32,
    ) -> i32 {
        let step = self.wall_at(dda, Hit::on_edge(self.ray, dda, axis), Surface::STEP);
        let cell = step.surface.cell();
        if entered.floor > front.floor {
            self.add_lower(step, row_of(self.frame, entered.floor, scale));
        }
        if front.sky & entered.sky == 0 {
            self.add_sky(cell, front, step.depth, scale);
            if entered.ceiling < front.ceiling && entered.sky == 0 {
                let drop =
                    Run { surface: Surface::new(cell, Surface::DROP, step.surface.side()), ..step };
                self.add_upper(drop, row_of(self.frame, entered.ceiling, scale));
            }
        }
        step.depth
    }

    /// Adds `wall`, and the floor and ceiling before it, whose heights are `front`. The wall fills
    /// the window, unless it is seen over.
    #[inline]
    fn add_opaque(&mut self, wall: Run, is_seen_over: bool, front: Heights, scale: i32) {
        self.add_planes(wall.surface.cell(), front, scale);
        if is_seen_over {
            return self.add_lower(wall, row_of(self.frame, front.ceiling.max(front.floor), scale));
        }
        self.add_sky(wall.surface.cell(), front, wall.depth, scale);
        self.add_upper(wall, self.bottom);
    }

    /// Whether the column has room for the runs of another cell.
    #[inline]
    fn has_room(&self) -> bool {
        self.column.upper_runs + self.column.lower_runs + CELL_RUNS <= self.frame.max_runs
    }

    /// Follows the ray until the window is full, and returns the last cell and how deep it ended.
    #[inline]
    fn follow(&mut self, inputs: &StageInputs<'_>) -> (IVec2, i32) {
        let (mut dda, (frame, column_ray, ray)) =
            (Dda::new(self.ray), (self.frame, self.column_ray, self.ray));
        let scale_of = |run: i32, axis: Axis| scale_of(frame, column_ray, ray.heading[axis], run);
        let before = dda.entered.map_or(IVec2::ZERO, |axis| dda.step_along(axis));
        // The last cell's heights, and the scale where the ray left it.
        let (mut front, mut scale) = (inputs.heights_at(dda.cell - before), HUGE);
        while self.has_room() {
            let tile = inputs.tile_at(dda.cell);
            let hit = tile.shape.intersect(self.ray, &dda);
            let is_on_edge = hit.is_some_and(|hit| hit.plane == dda.near_edge(hit.axis));
            if let Some(axis) = dda.entered
                && tile.heights != front
                && !(is_on_edge && tile.hides_steps())
            {
                let depth = self.add_steps(&dda, axis, front, tile.heights, scale);
                if self.top == self.bottom {
                    return (dda.cell, depth);
                }
            }
            if let Some(hit) = hit {
                let wall = self.wall_at(
                    &dda,
                    hit,
                    if is_on_edge { Surface::EDGE } else { Surface::INNER },
                );
                if !is_on_edge {
                    (front, scale) = (tile.heights, scale_of(hit.run, hit.axis));
                }
                if tile.see_through != 0 {
                    self.add_masked(wall, tile.heights, scale);
                } else {
                    self.add_opaque(wall, tile.is_seen_over(), front, scale);
                    if self.top == self.bottom {
                        return (dda.cell, wall.depth);
                    }
                }
            }
            let (axis, is_inside) = (dda.next_axis(), inputs.cells.contains(dda.cell));
            let run = (dda.next_corner() - self.ray.origin)[axis].abs();
            (front, scale) = (tile.heights, if is_inside { scale_of(run, axis) } else { 0 });
            self.add_planes(dda.cell, front, scale);
            if !is_inside {
                return (dda.cell, HUGE);
            }
            dda.advance();
        }
        (dda.cell, depth_at_scale(frame, scale))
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
    let mut caster = Caster { frame, column_ray, ray, column, top: 0, bottom: frame.size.y, add };
    let (cell, depth) = caster.follow(inputs);
    let sky = Run { surface: Surface::new(cell, Surface::SKY, 0), depth, ..Run::default() };
    caster.add_upper(sky, frame.size.y);
    ScreenColumn { depth, ..caster.column }
}
