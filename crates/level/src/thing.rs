//! What stands in a level and is drawn as a sprite.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Rgb};

use crate::{Difficulty, Kind};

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
    /// The name of its [`Kind`].
    pub kind: String,
    /// What a level's file calls it in its triggers. It may be empty.
    pub name: String,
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
    /// The easiest game that it is in.
    pub from_difficulty: Difficulty,
    /// The effect that rides on it, in place of its kind's.
    pub effect: Option<String>,
    /// For a switch, the door that it works.
    pub binding: Option<DoorBinding>,
    /// For a talker, the name of one of the level's dialogs.
    pub dialog: Option<String>,
    /// For an enemy, the places that it walks between until it notices the player.
    pub patrol: Vec<IVec2>,
    /// For an enemy or a breakable prop, the kind of pickup that it leaves, in place of its kind's.
    pub drops: Option<String>,
}

impl Thing {
    /// A decoration as tall as a wall, standing on the floor.
    pub fn new(sprite: impl Into<String>, position: IVec2) -> Self {
        Self {
            kind: Kind::DECORATION.into(),
            name: String::new(),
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
            from_difficulty: Difficulty::Easy,
            effect: None,
            binding: None,
            dialog: None,
            patrol: Vec::new(),
            drops: None,
        }
    }
}
