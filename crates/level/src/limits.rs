//! The most that a level and its art may hold. The renderers' arithmetic and buffers rely on these.

use twinray_grid::{CELL_UNITS, Lamp};

/// Cells along either side of a level.
pub const MAX_SIDE: i32 = twinray_grid::MAX_SIDE;
/// World units along either side of a level.
pub const MAX_EXTENT: i32 = MAX_SIDE * CELL_UNITS;
/// Kinds of cell in a level.
pub const MAX_TILES: usize = u16::MAX as usize + 1;
/// Things in a level.
pub const MAX_THINGS: usize = 16_384;
/// How far a thing is lifted or sunk, in world units.
pub const MAX_LIFT: i32 = 4096;
/// Half the side of a body, in world units. The widest still fits through a door.
pub const MAX_BODY_RADIUS: i32 = 28;
/// Lights in a level.
pub const MAX_LIGHTS: usize = 1024;
/// A light's radius, in world units.
pub const MAX_RADIUS: i32 = Lamp::MAX_RADIUS;
/// A light's intensity, where 255 is full.
pub const MAX_INTENSITY: i32 = Lamp::MAX_INTENSITY;
/// Ticks in a light's period, or in one frame of an animation.
pub const MAX_PERIOD: u32 = 65_535;
/// The depth where fog hides everything, in world units.
pub const MAX_FOG_END: i32 = 131_072;

/// Commands in a cutscene.
pub const MAX_COMMANDS: usize = 128;
/// Ticks that one command lasts.
pub const MAX_DURATION: u16 = 3600;
/// The darkness of a fade to black.
pub const MAX_DARKNESS: u8 = 16;
/// Strings in a cutscene.
pub const MAX_STRINGS: usize = 32;
/// Characters in one of those strings.
pub const MAX_STRING_LENGTH: usize = 95;
/// Characters in the name of a cutscene's sound.
pub const MAX_SOUND_NAME_LENGTH: usize = 63;

/// Pixels along either side of a picture.
pub const MAX_PICTURE_SIDE: u32 = 4096;
/// Pictures in one [`Art`](crate::Art), counting every frame and direction.
pub const MAX_PICTURES: usize = 16_000;
/// Bytes in all those pictures, at four a pixel.
pub const MAX_ART_BYTES: u64 = 256 << 20;
/// Sides that a sprite can be seen from.
pub const MAX_DIRECTIONS: usize = 512;

/// The values that one coordinate of a sheet's anchor may take, in a picture that is `side` pixels
/// that way: within one picture's size of the picture.
pub fn anchor_range(side: u32) -> std::ops::RangeInclusive<i32> {
    -(side as i32)..=2 * side as i32
}
