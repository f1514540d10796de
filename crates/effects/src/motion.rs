//! The state of one particle, and its collisions with floors and walls.

use glam::{IVec2, IVec3};
use twinray_fixed::Angle;
use twinray_fixed::wide::mul_div;
use twinray_grid::{CELL, CELL_BITS, Dda, Heights, POINTS_PER_UNIT, Ray, Rect};

use crate::EffectPose;
use crate::pose::{MAX_HEIGHT, WORLD};
use crate::table::{nearest_direction, polar};

/// The fraction bits of a speed, which is in points a tick.
pub(crate) const SPEED_BITS: u32 = 8;
/// How far short of a wall a particle stops, so that it is clearly in front when it is drawn.
const CLEARANCE: i32 = POINTS_PER_UNIT;

/// A cell of the level, as particles meet it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParticleCell {
    /// Whether it stops them at every height.
    pub is_solid: bool,
    /// They land on its floor, and are stopped by its step and its drop. Its ceiling only hides them.
    pub heights: Heights,
}

/// A function that gives any cell. It is called only when a particle enters a cell or lands, so the
/// indirect call is cheap, and the hot loop is compiled once, with this crate's optimisation.
pub(crate) type CellLookup<'a> = &'a dyn Fn(IVec2) -> ParticleCell;

/// The state of a particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ParticleState {
    pub(crate) point: IVec2,
    pub(crate) height: i32,
    /// The height of its cell's floor, as last looked up.
    pub(crate) floor: i32,
    pub(crate) motion: IVec3,
    /// Its speed at birth across the map, and upward. Both are below 2^25.
    pub(crate) run: i32,
    pub(crate) climb: i32,
    pub(crate) heading: Angle,
    /// The seed of its looks and of its place in each curve's band, which are computed on demand.
    pub(crate) seed: u32,
    /// Its progress in a tick. That is rounded up by less than 1, and a life is below 2^12, so
    /// `age * progress_step` stays below the whole.
    pub(crate) progress_step: i32,
    pub(crate) age: i32,
    /// The ticks that it flew before a floor or a wall stopped it.
    pub(crate) flight_age: i32,
    pub(crate) life: i32,
}

/// An effect's move in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EmitterMove {
    pub(crate) from: EffectPose,
    pub(crate) to: EffectPose,
}

impl EmitterMove {
    pub(crate) fn motion(self) -> IVec3 {
        (self.to.point - self.from.point).extend(self.to.height - self.from.height)
    }
}

impl ParticleState {
    /// Turns with its emitter, and adds the motion that keeps its place beside it.
    pub(crate) fn follow_emitter(&mut self, movement: EmitterMove) {
        // Rounding the angles, and not their difference, lets a slow turn add up.
        let turn = nearest_direction(movement.to.angle) - nearest_direction(movement.from.angle);
        let offset = self.point - movement.from.point;
        self.heading = self.heading + turn;
        self.motion = rotated(self.motion.truncate(), turn).extend(self.motion.z);
        self.motion += movement.motion() + (rotated(offset, turn) - offset).extend(0);
    }
}

/// `vector`, turned clockwise on the map.
pub(crate) fn rotated(vector: IVec2, angle: Angle) -> IVec2 {
    polar(vector.x, angle) + polar(vector.y, angle).perp()
}

/// Moves until it meets a floor or a wall. Returns the end, the floor there, and whether the move
/// met neither.
pub(crate) fn move_and_collide(
    from: IVec3,
    mut motion: IVec3,
    cell_at: CellLookup,
) -> (IVec3, i32, bool) {
    let floor_at = |point: IVec3| cell_at(point.truncate() >> CELL_BITS).heights.floor;
    let clearance = (from.z - floor_at(from)).max(0);
    let lands = clearance + motion.z < 0;
    if lands {
        motion = motion.map(|part| mul_div(part, clearance, -motion.z));
    }
    let MoveResult { end, part } = move_on_map(from, motion.truncate(), cell_at);
    let rise = part.map_or(motion.z, |[gone, whole]| mul_div(motion.z, gone, whole));
    let end = end.extend((from.z + rise).min(MAX_HEIGHT));
    let floor = floor_at(end);
    // One that comes down just past a ledge goes on falling.
    let has_landed = lands && end.z <= floor;
    (end.with_z(end.z.max(floor)), floor, !has_landed && part.is_none())
}

/// The result of a move across the map.
pub(crate) struct MoveResult {
    pub(crate) end: IVec2,
    /// If it met a wall, the fraction of the move that came before that.
    pub(crate) part: Option<[i32; 2]>,
}

/// Moves as far as the first solid cell, step or drop that it would enter. The cell that it starts
/// in does not count, so sparks can leave a closed door's.
pub(crate) fn move_on_map(from: IVec3, motion: IVec2, cell_at: CellLookup) -> MoveResult {
    let (from, height) = (from.truncate(), from.z);
    let end = WORLD.clamp(from + motion);
    // An odd point is in the same cell and on no edge, so the DDA is sure to reach the last cell.
    let ray = Ray { origin: from | 1, heading: (end | 1) - (from | 1) };
    let mut dda = Dda::new(ray);
    while dda.cell != end >> CELL_BITS {
        let (cell, axis, corner) = (dda.cell, dda.next_axis(), dda.next_corner());
        dda.advance();
        let (left, ParticleCell { is_solid, heights }) = (cell_at(cell).heights, cell_at(dda.cell));
        let meets_step = heights.floor > height.max(left.floor);
        if is_solid || meets_step || heights.roof() < height.min(left.roof()) {
            let gone = ((corner[axis] - ray.origin[axis]).abs() - CLEARANCE).max(0);
            let whole = ray.heading[axis].abs();
            let stop = from + ray.heading.map(|part| mul_div(part, gone, whole));
            let open = Rect::from_size(cell << CELL_BITS, IVec2::splat(CELL));
            return MoveResult { end: open.clamp(stop), part: Some([gone, whole]) };
        }
    }
    MoveResult { end, part: None }
}
