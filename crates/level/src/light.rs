//! A level's lights, and the settings that they share.

use glam::IVec2;
use twinray_effects::Curve;
use twinray_fixed::{Angle, Fixed, Rgb};

use crate::limits::{MAX_INTENSITY, MAX_LIFT, MAX_PERIOD, MAX_RADIUS, MAX_SPOT_PITCH};
use crate::record::{Reference, record, words};
use crate::{EYE_HEIGHT, PartId};

record! {
    /// The settings that all of a level's lights share.
    pub struct Lighting as lighting {
        /// Which lights shine. Off is fully bright, baked has the ambient colour and the static
        /// lights, and dynamic has every light.
        mode: LightMode = LightMode::Off;
        /// The colour of the light that is everywhere.
        ambient: Rgb = Rgb::BLACK;
        /// The player's flashlight. It needs dynamic lighting.
        flashlight: Flashlight = Flashlight::default();
    }
}

/// Which of a level's lights shine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LightMode {
    /// None: everything is fully bright.
    #[default]
    Off,
    /// The ambient colour and the static lights.
    Baked,
    /// The ambient colour and every light.
    Dynamic,
}

words!(LightMode { "off": Off, "baked": Baked, "dynamic": Dynamic, });

record! {
    /// The player's flashlight.
    #[derive(Copy)]
    pub struct Flashlight as flashlight {
        /// Whether it is on when the level starts.
        on: bool = false;
        /// The distance at which it has faded to nothing.
        radius: i32 = 384, range(0..=MAX_RADIUS), unit("units");
        /// Its brightness, where 255 is full.
        intensity: i32 = 200, range(0..=MAX_INTENSITY);
        /// The angle from the middle of the beam to its rim. 256 or more is all round.
        half_angle: Angle = Angle::from_512ths(32), range(0..=511);
    }
}

record! {
    /// One light of a level.
    pub struct Light as light {
        /// The name that actions use for it. A light that has one is never baked.
        name: String = String::new(), since(2);
        /// How it behaves. A static light is baked, and the others are computed on every frame.
        kind: LightKind = LightKind::Static;
        /// Its distance east and south of the top left corner, in units. A cell is 64 units.
        position: IVec2 = IVec2::ZERO, refers_to(Reference::Position), coordinates();
        /// Its height above the floor. It stays below the ceiling, and follows the floor if that
        /// moves.
        lift: i32 = EYE_HEIGHT, range(0..=MAX_LIFT), unit("units"), since(2);
        /// The distance at which it has faded to nothing.
        radius: i32 = 0, required(), range(0..=MAX_RADIUS), unit("units");
        /// Its brightness, where 255 is full.
        intensity: i32 = 255, range(0..=MAX_INTENSITY);
        /// Its colour. Black gives no light.
        colour: Rgb = Rgb::WHITE;
        /// Whether walls and closed doors stop it.
        shadows: bool = true;
        /// Whether it shines from the start. Otherwise it waits for an action.
        on: bool = true, since(2);
        /// The thing that it moves and turns with. The light is off while that thing is hidden,
        /// dead or taken.
        follows: Option<String> = None, refers_to(Reference::ThingName), since(2);
        /// The direction in which a spot points.
        direction: Angle = Angle(0), shown_if(light.kind == LightKind::Spot);
        /// The slope at which a spot points, as its rise over each unit ahead. Down is negative.
        pitch: Fixed = Fixed::ZERO, range(-MAX_SPOT_PITCH..=MAX_SPOT_PITCH),
            shown_if(light.kind == LightKind::Spot), since(2);
        /// The angle from the middle of a spot's cone to its rim. 256 or more is all round.
        half_angle: Angle = Angle::from_512ths(32), range(0..=511),
            shown_if(light.kind == LightKind::Spot);
        /// The length of one pulse, flash or slow flicker. 0 means one second, which is 60 ticks.
        period: u32 = 0, range(0..=MAX_PERIOD), unit("ticks"),
            shown_if(light.kind != LightKind::Static);
        /// A curve that multiplies its intensity over each period. A static light ignores it.
        curve: Option<Curve> = None, shown_if(light.kind != LightKind::Static);
        /// The instance of a prefab that it is a part of, unless it is the level's own.
        part: Option<PartId> = None, no_key();
        /// Whether it is a part whose name no action uses, so that it can still be baked.
        has_unused_name: bool = false, no_key();
    }
}

impl Light {
    /// A white static light that walls stop.
    pub fn new(position: IVec2, radius: i32) -> Self {
        Self { position, radius, ..Self::default() }
    }

    /// Whether it is static, and no action can change it.
    pub fn is_bakeable(&self) -> bool {
        let is_fixed = (self.name.is_empty() || self.has_unused_name) && self.follows.is_none();
        self.kind == LightKind::Static && self.on && is_fixed
    }
}

/// How a light behaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LightKind {
    /// Steady, and baked.
    #[default]
    Static,
    /// Steady, and computed on every frame.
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

words!(LightKind {
    "static": Static,
    "point": Point,
    "flicker": Flicker,
    "spot": Spot,
    "pulse": Pulse,
    "flash": Flash,
});
