//! The player's body, and what a tick's input does to it.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, UNIT};
use twinray_level::Level;

use crate::obstacles::Obstacles;
use crate::{Buttons, Input, Position};

/// World units a tick.
const WALKING_PACE: i64 = 3;
const RUNNING_PACE: i64 = 6;

/// The one who plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    /// The middle of the body, and the eye.
    pub position: Position,
    /// The way that they face.
    pub angle: Angle,
    /// The slope of their line of sight, from −0.5 to 0.5. Positive is up.
    pub pitch: Fixed,
    /// Whether the flashlight is on.
    pub flashlight: bool,
}

impl Player {
    pub(crate) fn start(level: &Level) -> Self {
        Self {
            position: Position { whole: level.start.position, remainder: IVec2::ZERO },
            angle: level.start.angle,
            pitch: Fixed::ZERO,
            flashlight: level.lighting.flashlight.on,
        }
    }

    pub(crate) fn tick(&mut self, input: &Input, obstacles: &Obstacles) {
        self.angle = self.angle + input.turn;
        let pitch = self.pitch.0.saturating_add(input.pitch.0);
        self.pitch = Fixed(pitch.clamp(-Fixed::HALF.0, Fixed::HALF.0));
        self.flashlight ^= input.buttons.contains(Buttons::FLASHLIGHT);
        self.position.slide(self.velocity(input), obstacles);
    }

    /// In 16.16 units a tick, rounded toward zero.
    fn velocity(&self, input: &Input) -> IVec2 {
        let pace = if input.buttons.contains(Buttons::RUN) { RUNNING_PACE } else { WALKING_PACE };
        let [cos, sin] = self.angle.direction().to_array().map(i64::from);
        let [forward, strafe] = input.stride();
        let way = [forward * cos - strafe * sin, forward * sin + strafe * cos];
        way.map(|part| (part * pace / i64::from(UNIT)) as i32).into()
    }
}
