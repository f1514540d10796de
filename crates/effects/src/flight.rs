//! How one particle moves, and what stops it.

use std::num::NonZeroU16;

use glam::{IVec2, IVec3};
use twinray_fixed::Angle;
use twinray_fixed::wide::mul_div;
use twinray_grid::{CELL, CELL_BITS, POINTS_PER_UNIT, Ray, Walk};

use crate::place::{WORLD, ZENITH};
use crate::recipe::Recipe;
use crate::table::{nearest_step, parts, rounded};
use crate::{Bounds, Place};

/// The fraction bits of a speed, which is in points a tick.
pub(crate) const SPEED_BITS: u32 = 8;
/// How far short of a wall a particle stops, so that it is clearly in front when it is drawn.
const CLEARANCE: i32 = POINTS_PER_UNIT;

/// Whether a cell is solid. It is asked only when a particle enters one, so the indirect call is
/// cheap, and the hot loop is compiled once, with this crate's optimisation.
pub(crate) type Walls<'a> = &'a dyn Fn(IVec2) -> bool;

/// The state of a particle. A tick reads all of it, so it is kept together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mote {
    pub(crate) point: IVec2,
    pub(crate) height: i32,
    pub(crate) motion: IVec3,
    /// Its speed at birth across the map, and upward. Both are below 2^25.
    pub(crate) run: i32,
    pub(crate) climb: i32,
    pub(crate) heading: Angle,
    /// What is only seen, and its place in each band, are made from this when they are needed.
    pub(crate) seed: u32,
    /// Its progress in a tick.
    pub(crate) pace: u32,
    pub(crate) age: u16,
    /// Its age, until something stops it.
    pub(crate) flown: u16,
    pub(crate) life: NonZeroU16,
}

/// An effect's move in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shift {
    pub(crate) from: Place,
    pub(crate) to: Place,
}

impl Shift {
    pub(crate) fn motion(self) -> IVec3 {
        (self.to.point - self.from.point).extend(self.to.height - self.from.height)
    }
}

impl Mote {
    /// `pace` is rounded up by less than 1, and a life is below 2^12, so this stays below 1.
    #[inline]
    pub(crate) fn progress(&self) -> u32 {
        u32::from(self.age) * self.pace
    }

    /// Lives one tick. `carrier` is its emitter's move, if that takes it along.
    #[inline]
    pub(crate) fn fly(&mut self, recipe: &Recipe, carrier: Option<&Shift>, walls: Walls) {
        let is_flying = self.flown == self.age;
        let mut motion = carrier.map_or(IVec3::ZERO, |shift| self.ride(shift));
        if is_flying {
            motion += self.own_motion(recipe);
        }
        let lands = self.height + motion.z < 0;
        if lands {
            motion = motion.map(|part| mul_div(part, self.height, -motion.z));
        }
        let Passage { end, part } = travel(self.point, motion.truncate(), walls);
        let rise = part.map_or(motion.z, |[gone, whole]| mul_div(motion.z, gone, whole));
        let height = (self.height + rise).min(ZENITH);

        self.motion = (end - self.point).extend(height - self.height);
        (self.point, self.height) = (end, height);
        self.flown += u16::from(is_flying && !lands && part.is_none());
        self.age += 1;
    }

    /// Speed curves leave the fall alone, so that what slows to a halt still drops.
    #[inline]
    fn own_motion(&self, recipe: &Recipe) -> IVec3 {
        // Speeds are taken at the middle of the tick, which makes a fall a true parabola.
        let progress = self.progress() + self.pace / 2;
        let factor = recipe.speed.factor(progress, self.seed);
        let heading = self.heading + recipe.direction.turn(progress, self.seed);
        let [x, y] = parts((i64::from(self.run) * factor) >> 16, heading, SPEED_BITS);
        let fall = recipe.gravity * (2 * i64::from(self.age) + 1) / 2;
        IVec3::new(x, y, rounded(((i64::from(self.climb) * factor) >> SPEED_BITS) - fall, 16))
    }

    /// Turns with the emitter, and returns the motion that keeps its place beside it.
    fn ride(&mut self, shift: &Shift) -> IVec3 {
        // Rounding the angles, and not their difference, lets a slow turn add up.
        let turn = nearest_step(shift.to.angle) - nearest_step(shift.from.angle);
        let offset = self.point - shift.from.point;
        self.heading = self.heading + turn;
        shift.motion() + (turned(offset, turn) - offset).extend(0)
    }
}

/// `vector`, turned clockwise on the map.
pub(crate) fn turned(vector: IVec2, angle: Angle) -> IVec2 {
    let [x, y] = vector.to_array().map(|part| IVec2::from(parts(part.into(), angle, 0)));
    x + y.perp()
}

/// How a move across the map went.
pub(crate) struct Passage {
    pub(crate) end: IVec2,
    /// If it met a wall, the fraction of the move that came before that.
    pub(crate) part: Option<[i32; 2]>,
}

/// Moves as far as the first solid cell that it would enter. The cell that it starts in does not
/// count, so sparks can leave a closed door's.
#[inline]
pub(crate) fn travel(from: IVec2, motion: IVec2, walls: Walls) -> Passage {
    let end = from + motion;
    if (from ^ end) >> CELL_BITS == IVec2::ZERO {
        return Passage { end, part: None };
    }
    cross(from, WORLD.nearest(end), walls)
}

#[inline(never)]
fn cross(from: IVec2, end: IVec2, walls: Walls) -> Passage {
    // An odd point is in the same cell and on no edge, so the walk is sure to reach the last cell.
    let ray = Ray { origin: from | 1, heading: (end | 1) - (from | 1) };
    let mut walk = Walk::new(ray);
    while walk.cell != end >> CELL_BITS {
        let (cell, axis, corner) = (walk.cell, walk.next_axis(), walk.next_corner());
        walk.advance();
        if walls(walk.cell) {
            let gone = ((corner[axis] - ray.origin[axis]).abs() - CLEARANCE).max(0);
            let whole = ray.heading[axis].abs();
            let stop = from + ray.heading.map(|part| mul_div(part, gone, whole));
            let open = Bounds { min: cell << CELL_BITS, max: (cell << CELL_BITS) + (CELL - 1) };
            return Passage { end: open.nearest(stop), part: Some([gone, whole]) };
        }
    }
    Passage { end, part: None }
}
