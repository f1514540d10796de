//! The camera's pose, interpolated between ticks.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed};
use twinray_grid::POINTS_PER_UNIT;
use twinray_level::{EYE_HEIGHT, Level, Pose};

use crate::{Playhead, Simulation};

/// The player's eye, or a cutscene's camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewpoint {
    /// A point of the grid.
    pub eye: IVec2,
    /// Its height.
    pub height: i32,
    /// The line of sight.
    pub angle: Angle,
    /// Its slope. Positive is up.
    pub pitch: Fixed,
}

/// A change in where the player looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LookDelta {
    /// The turn to the right.
    pub turn: Angle,
    /// The change of slope. Positive is up.
    pub pitch: Fixed,
}

impl LookDelta {
    /// The angle and the pitch that it leads to from these.
    pub(crate) fn applied_to(self, angle: Angle, pitch: Fixed) -> (Angle, Fixed) {
        let pitch = pitch.0.saturating_add(self.pitch.0);
        (angle + self.turn, Fixed(pitch.clamp(-Fixed::HALF.0, Fixed::HALF.0)))
    }
}

/// The mouse's share of where the player looks. A frame shows it in full, where keys and sticks are
/// interpolated between ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MouseLook {
    /// What the last tick took from the mouse.
    pub applied: LookDelta,
    /// What the next tick will take.
    pub pending: LookDelta,
}

impl Viewpoint {
    /// This viewpoint, turned by `delta`.
    pub(crate) fn turned(self, delta: LookDelta) -> Self {
        let (angle, pitch) = delta.applied_to(self.angle, self.pitch);
        Self { angle, pitch, ..self }
    }

    /// The view, with no pitch, of someone who stands at `pose` as `level` starts.
    pub fn standing(level: &Level, Pose { position, angle }: Pose) -> Self {
        let height = level.floor_at(position) + EYE_HEIGHT * POINTS_PER_UNIT;
        Self { eye: position * POINTS_PER_UNIT, height, angle, pitch: Fixed::ZERO }
    }

    pub(crate) fn of(simulation: &Simulation) -> Self {
        let (player, eye) = (&simulation.state.player, simulation.eye());
        match simulation.state.level.playhead {
            Some(Playhead { eye, height, angle, pitch, .. }) => Self { eye, height, angle, pitch },
            None => Self {
                eye: eye.truncate(),
                height: eye.z,
                angle: player.angle,
                pitch: player.pitch,
            },
        }
    }

    /// `fraction` of the way from `before` to `after`, turning the shorter way round. 0 and 1 give
    /// the two ends exactly.
    pub fn between(before: &Self, after: &Self, fraction: Fixed) -> Self {
        let turn = fraction.of((after.angle - before.angle).signed());
        Self {
            eye: before.eye + (after.eye - before.eye).map(|way| fraction.of(way)),
            height: before.height + fraction.of(after.height - before.height),
            angle: before.angle + Angle(turn as u16),
            pitch: Fixed(before.pitch.0 + fraction.of(after.pitch.0 - before.pitch.0)),
        }
    }
}
