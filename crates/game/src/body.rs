//! The vertical side of a body: its place above the floor, and the room that it needs. Lengths are
//! in points.

use serde::{Deserialize, Serialize};
use twinray_grid::{Heights, POINTS_PER_UNIT};
use twinray_level::STEP_HEIGHT;

/// The highest step that a body on the ground walks up.
pub(crate) const STEP: i32 = STEP_HEIGHT * POINTS_PER_UNIT;
/// The highest step that a body in the air gets onto, so that running over a narrow gap works.
const AIR_STEP: i32 = 8 * POINTS_PER_UNIT;
/// What a tick adds to the speed of a fall.
const GRAVITY: i32 = POINTS_PER_UNIT / 4;
/// The greatest vertical speed, in a tick.
const MAX_SPEED: i32 = 32 * POINTS_PER_UNIT;

/// A body's height and vertical speed. The height is relative, so what stands on a lift travels
/// with it, and a save stays valid when a maker moves a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Elevation {
    /// How far its feet are above the floor of the cell that its middle is in.
    pub altitude: i32,
    /// How far it rises in a tick.
    pub(crate) speed: i32,
}

impl Elevation {
    /// Whether play could have led to it.
    pub(crate) fn is_possible(self) -> bool {
        (0..=Heights::NO_ROOF + Heights::MAX).contains(&self.altitude)
            && (-MAX_SPEED..=MAX_SPEED).contains(&self.speed)
    }
}

/// The speed that takes a jump to `height`. Its top may fall between two ticks, which are then an
/// eighth of [`GRAVITY`] lower.
pub(crate) fn jump_speed(height: i32) -> i32 {
    (2 * GRAVITY * (height + GRAVITY / 4)).isqrt() + 1
}

/// A body, as floors and ceilings meet it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    /// Half the side of its square, in world units.
    pub(crate) radius: i32,
    pub(crate) feet: i32,
    /// The headroom that it needs.
    pub(crate) height: i32,
    pub(crate) speed: i32,
    /// Whether it keeps off a drop that it could not climb back up.
    pub(crate) avoids_drops: bool,
}

impl Body {
    /// Whether it can move into a cell that has `heights`.
    pub(crate) fn can_enter(&self, heights: Heights) -> bool {
        let step = if self.speed == 0 { STEP } else { AIR_STEP };
        heights.floor <= self.feet + step
            && heights.roof() >= self.feet.max(heights.floor) + self.height
    }

    /// Whether it keeps off a cell that has `heights`, though it could fall into it.
    pub(crate) fn avoids(&self, heights: Heights) -> bool {
        self.avoids_drops && heights.floor < self.feet - STEP
    }

    /// Runs one tick of a jump or a fall within `room`.
    pub(crate) fn fall(&mut self, room: Heights) {
        if self.feet > room.floor || self.speed > 0 {
            // The speed at the middle of the tick makes a true parabola. At its top, the speed must
            // not be the 0 of standing.
            self.feet += self.speed - GRAVITY / 2;
            self.speed = (self.speed - GRAVITY).max(-MAX_SPEED);
            self.speed -= i32::from(self.speed == 0);
        }
        self.keep_within(room);
    }

    /// Moves it out of the ceiling and the floor of `room`, and stops it there.
    pub(crate) fn keep_within(&mut self, room: Heights) {
        if self.feet + self.height > room.roof() {
            (self.feet, self.speed) = (room.roof() - self.height, self.speed.min(-1));
        }
        if self.feet <= room.floor {
            (self.feet, self.speed) = (room.floor, 0);
        }
    }
}
