//! Where a frame is seen from, on a tick or between two.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed};

use crate::Player;

/// The player's eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewpoint {
    /// A point of the grid.
    pub eye: IVec2,
    /// The line of sight.
    pub angle: Angle,
    /// Its slope. Positive is up.
    pub pitch: Fixed,
}

impl Viewpoint {
    /// `fraction` of the way from `before` to `after`, turning the shorter way round. 0 and 1 give
    /// the two ends exactly.
    pub fn between(before: &Player, after: &Player, fraction: Fixed) -> Self {
        let eye = before.position.point();
        let turn = fraction.of((after.angle - before.angle).signed());
        Self {
            eye: eye + (after.position.point() - eye).map(|way| fraction.of(way)),
            angle: before.angle + Angle(turn as u16),
            pitch: Fixed(before.pitch.0 + fraction.of(after.pitch.0 - before.pitch.0)),
        }
    }
}
