//! Positional sound: distance attenuation and panning.

use glam::IVec3;
use twinray_fixed::{Angle, UNIT};
use twinray_grid::CELL;

/// The distance, in cells, within which a sound is at full volume.
const NEAR: f32 = 1.5;
/// The further distance, in cells, at which it is half as loud.
const HALF_GAIN_DISTANCE: f32 = 5.0;
/// The distance, in cells, from which it is silent.
const FAR: f32 = 40.0;
/// The pan of a sound that is straight to one side. The other ear still hears a little.
const MAX_PAN: f32 = 0.85;
/// The gain of a sound that is straight behind, which tells it from one ahead.
const REAR_GAIN: f32 = 0.8;

/// The position and direction that sounds are heard from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Listener {
    /// The position and the height, in 16.16 cells.
    pub point: IVec3,
    /// The direction.
    pub heading: Angle,
}

impl Listener {
    /// The gain of a sound at `source`, from 0 to 1, and its pan, from −1 (left) to 1.
    pub(crate) fn gain_and_pan(&self, source: IVec3) -> (f32, f32) {
        let [x, y, z] =
            source.saturating_sub(self.point).to_array().map(|it| it as f32 / CELL as f32);
        let [cos, sin] = self.heading.direction().to_array().map(|it| it as f32 / UNIT as f32);
        let distance = x.hypot(y).hypot(z);
        // Dividing by no less than a cell keeps a sound underfoot from jumping between the ears.
        let [ahead, right] =
            [x * cos + y * sin, y * cos - x * sin].map(|it| it / distance.max(1.0));
        let beyond = (distance - NEAR).max(0.0);
        let fade = (1.0 - beyond / (FAR - NEAR)).max(0.0) / (1.0 + beyond / HALF_GAIN_DISTANCE);
        (fade * (1.0 + ahead.min(0.0) * (1.0 - REAR_GAIN)), right * MAX_PAN)
    }
}
