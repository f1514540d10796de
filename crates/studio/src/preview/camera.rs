//! The game view's free camera.

use twinray_game::Viewpoint;
use twinray_grid::{CELL, Heights, POINTS_PER_UNIT};
use twinray_level::{EYE_HEIGHT, Level, Pose};

use crate::document::is_fixed_wall;

/// The least distance between the camera and a ceiling, in points.
const CLEARANCE: i32 = 4 * POINTS_PER_UNIT;

/// A camera that follows the floor at the height of the player's eye, until it is raised.
#[derive(Clone, Copy)]
pub(crate) struct FreeCamera {
    pub(crate) viewpoint: Viewpoint,
    /// Whether it keeps its own height. That ends when it is no higher than a player's eye.
    pub(crate) is_raised: bool,
}

impl FreeCamera {
    pub(crate) fn standing(level: &Level, pose: Pose) -> Self {
        Self { viewpoint: Viewpoint::standing(level, pose), is_raised: false }
    }

    /// Puts it between the floor and the ceiling of its cell. In a wall it keeps its height.
    pub(super) fn follow_floor(&mut self, level: &Level) {
        let Viewpoint { eye, height, .. } = &mut self.viewpoint;
        *height = (*height).clamp(-Heights::MAX, Heights::MAX);
        let tile = level.tile(*eye / CELL).filter(|tile| !is_fixed_wall(tile));
        let Some(room) = tile.map(|it| it.heights()).filter(|it| !it.is_closed()) else { return };
        let standing = room.floor + EYE_HEIGHT * POINTS_PER_UNIT;
        self.is_raised &= *height > standing;
        let wanted = if self.is_raised { *height } else { standing };
        *height = room.inside(wanted.min(room.roof() - CLEARANCE));
    }
}
