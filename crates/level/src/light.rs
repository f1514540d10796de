//! The lights that an author places.

use glam::IVec2;
use twinray_effects::Curve;
use twinray_fixed::{Angle, Rgb};
use twinray_grid::Grid;

/// Which lights shine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LightMode {
    /// None: everything is fully bright.
    #[default]
    Off,
    /// The ambient colour and the static lights.
    Baked,
    /// Those, and every other light.
    Dynamic,
}

/// The settings that all lights share.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lighting {
    /// Which lights shine.
    pub mode: LightMode,
    /// The light that is everywhere.
    pub ambient: Rgb,
    /// The player's flashlight.
    pub flashlight: Flashlight,
    /// The one-colour-a-cell map that came with the file, if it had one.
    pub stored_bake: Option<Grid<Rgb>>,
}

/// The player's flashlight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flashlight {
    /// Whether it is on at the start.
    pub on: bool,
    /// In world units.
    pub radius: i32,
    /// 255 is full.
    pub intensity: i32,
    /// From the middle of the beam to its rim.
    pub half_angle: Angle,
}

impl Default for Flashlight {
    fn default() -> Self {
        Self { on: false, radius: 384, intensity: 200, half_angle: Angle::from_512ths(32) }
    }
}

/// How a light behaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LightKind {
    /// Steady, and baked.
    #[default]
    Static,
    /// Steady, and worked out each frame.
    Point,
    /// Wavers like a flame.
    Flicker,
    /// Steady, in a cone.
    Spot,
    /// Swells and fades once a period.
    Pulse,
    /// Bursts once a period and dies out, like a spark.
    Flash,
}

/// One light of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Light {
    /// How it behaves.
    pub kind: LightKind,
    /// In world units.
    pub position: IVec2,
    /// Where it has faded to nothing, in world units.
    pub radius: i32,
    /// 255 is full.
    pub intensity: i32,
    /// Black gives no light.
    pub colour: Rgb,
    /// Whether walls and closed doors stop it.
    pub shadows: bool,
    /// Where a spot points.
    pub direction: Angle,
    /// From the middle of a spot's cone to its rim.
    pub half_angle: Angle,
    /// The ticks that a pulse, a flash or a flicker's slow waver takes. 0 is one second.
    pub period: u32,
    /// Multiplies the intensity of a light that is not static, over each period.
    pub curve: Option<Curve>,
}

impl Light {
    /// A white static light that walls stop.
    pub fn new(position: IVec2, radius: i32) -> Self {
        Self {
            kind: LightKind::Static,
            position,
            radius,
            intensity: 255,
            colour: Rgb::WHITE,
            shadows: true,
            direction: Angle(0),
            half_angle: Angle::from_512ths(32),
            period: 0,
            curve: None,
        }
    }
}
