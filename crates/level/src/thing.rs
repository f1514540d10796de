//! What stands in a level and is drawn as a sprite.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Rgb};

/// What a thing is to the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThingKind {
    /// Scenery.
    #[default]
    Decoration,
    /// A foe.
    Enemy,
    /// A health pickup.
    Health,
    /// An ammunition pickup.
    Ammo,
    /// A key.
    Key,
    /// A lever, which may work a door.
    Switch(Option<DoorBinding>),
    /// A pickup that scores.
    Treasure,
    /// Someone to talk to.
    Talker,
    /// An explosive barrel.
    Barrel,
}

/// The door that a switch works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DoorBinding {
    /// The door's cell.
    pub door: IVec2,
    /// Whether a key opens it too.
    pub key_opens: bool,
}

/// One sprite of a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thing {
    /// What it is to the game.
    pub kind: ThingKind,
    /// The name of its [`Sheet`](crate::Sheet).
    pub sprite: String,
    /// The name of the sheet's clip that it shows. `None` is the first.
    pub state: Option<String>,
    /// In world units.
    pub position: IVec2,
    /// The way that it faces, which picks among a sheet's directions.
    pub angle: Angle,
    /// Its height in cells, which is positive. The width keeps the picture's proportions.
    pub scale: Fixed,
    /// How far its anchor is above the floor, in world units.
    pub lift: i32,
    /// Multiplies its colours.
    pub tint: Rgb,
    /// 255 is solid.
    pub opacity: u8,
    /// Turns the picture clockwise about its centre.
    pub rotation: Angle,
    /// Adds its colours to what is behind it, and takes no light.
    pub additive: bool,
}

impl Thing {
    /// A decoration as tall as a wall, standing on the floor.
    pub fn new(sprite: impl Into<String>, position: IVec2) -> Self {
        Self {
            kind: ThingKind::Decoration,
            sprite: sprite.into(),
            state: None,
            position,
            angle: Angle(0),
            scale: Fixed::ONE,
            lift: 0,
            tint: Rgb::WHITE,
            opacity: u8::MAX,
            rotation: Angle(0),
            additive: false,
        }
    }
}
