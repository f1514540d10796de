//! The most that a level and its art may hold. The renderers' arithmetic and buffers rely on these.

use std::ops::RangeInclusive;

use twinray_fixed::Fixed;
use twinray_grid::{CELL_UNITS, Heights, Lamp, POINTS_PER_UNIT};

/// Cells along either side of a level.
pub const MAX_SIDE: i32 = twinray_grid::MAX_SIDE;
/// World units along either side of a level.
pub const MAX_EXTENT: i32 = MAX_SIDE * CELL_UNITS;
/// Tiles in a level.
pub const MAX_TILES: usize = u16::MAX as usize + 1;
/// The height of a floor or a ceiling, in world units.
pub const HEIGHT: RangeInclusive<i32> = -MAX_HEIGHT..=MAX_HEIGHT;
/// The greatest distance of a floor or a ceiling from height 0.
pub const MAX_HEIGHT: i32 = Heights::MAX / POINTS_PER_UNIT;
/// The highest jump, in world units.
pub const MAX_JUMP: i32 = 512;
/// Things in a level.
pub const MAX_THINGS: usize = 16_384;
/// A sprite's height, in cells: anything above 0.
pub const SCALE: RangeInclusive<Fixed> = Fixed(1)..=Fixed(i32::MAX);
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
/// The steepest slope of a spot, which is nearly vertical.
pub const MAX_SPOT_PITCH: i32 = 100;
/// Ticks in a light's period, or in one frame of an animation.
pub const MAX_PERIOD: u32 = 65_535;
/// The depth where fog hides everything, in world units.
pub const MAX_FOG_END: i32 = 131_072;

/// Waypoints in an enemy's patrol.
pub const MAX_WAYPOINTS: usize = 256;
/// Triggers in a level.
pub const MAX_TRIGGERS: usize = 1024;
/// Placed effects in a level.
pub const MAX_EMITTERS: usize = 4096;
/// Placed prefabs in a level.
pub const MAX_INSTANCES: usize = 16_384;
/// Prefabs in a chain where each inherits from or places the next.
pub const MAX_PREFAB_DEPTH: usize = 16;
/// Characters in the name of a prefab or an instance, or in the key of a part.
pub const MAX_PREFAB_NAME: usize = 48;
/// Values that a level's instances expand to, and likewise one copy of each of a game's prefabs.
/// A thing has about 25.
pub const MAX_EXPANDED_VALUES: usize = 1_000_000;
/// Dialogs in a level.
pub const MAX_DIALOGS: usize = 1024;
/// Pages in a dialog.
pub const MAX_PAGES: usize = 256;
/// Choices in a dialog, each of which has a number key.
pub const MAX_CHOICES: usize = 9;
/// Story screens in one list.
pub const MAX_SCREENS: usize = 64;
/// Actions in one list.
pub const MAX_ACTIONS: usize = 1024;
/// Conditions in one list.
pub const MAX_CONDITIONS: usize = 256;
/// How deeply branches and conditions can be nested.
pub const MAX_NESTING: usize = 16;
/// Ticks in a timer's period: an hour.
pub const MAX_TIMER: u32 = 216_000;
/// Pickups that one action gives or takes.
pub const MAX_COUNT: i32 = 1000;
/// Cells along either side of what one action changes.
pub const MAX_CHANGED_SIDE: i32 = 32;
/// Cells of a level whose tile or height actions can change.
pub const MAX_CHANGED_CELLS: usize = 16_384;
/// Phases of one enemy.
pub const MAX_PHASES: usize = 16;
/// Characters in any one text that players see, such as a subtitle or a page.
pub const MAX_TEXT: usize = 2000;

/// Cutscenes in a level.
pub const MAX_CUTSCENES: usize = 256;
/// Commands in a cutscene.
pub const MAX_COMMANDS: usize = 4096;
/// Ticks that one command lasts.
pub const MAX_DURATION: u16 = 3600;
/// The darkness of a fade to black.
pub const MAX_DARKNESS: u8 = 16;
/// Strings in a cutscene.
pub const MAX_STRINGS: usize = 4096;

/// Kinds of thing in a game, and likewise its weapons, keys, kinds of ammunition and effects.
pub const MAX_ENTRIES: usize = 1024;
/// Health, damage, rounds and points.
pub const MAX_AMOUNT: i32 = 1_000_000;
/// An attack's range, an enemy's sight and how far a noise carries, in world units.
pub const MAX_REACH: i32 = 8192;
/// A blast's radius, in world units.
pub const MAX_BLAST_RADIUS: i32 = 2048;
/// Shots in one attack.
pub const MAX_PELLETS: i32 = 64;
/// An attack's spread, in 512ths of a turn.
pub const MAX_SPREAD: i32 = 128;
/// Attacks of one enemy.
pub const MAX_ATTACKS: usize = 16;
/// Ticks in a windup, a cooldown, a flinch, or a door's wait.
pub const MAX_TICKS: u32 = 65_535;
/// What a difficulty multiplies by, in hundredths.
pub const MAX_PERCENT: i32 = 10_000;
/// An enemy's speed, in world units a tick.
pub const MAX_ENEMY_SPEED: i32 = 16;
/// A projectile's speed, in world units a tick.
pub const MAX_PROJECTILE_SPEED: i32 = 64;
/// The last number key that picks a weapon.
pub const MAX_SLOT: u8 = 9;

/// Bytes in one sound's file.
pub const MAX_SOUND_BYTES: u64 = 64 << 20;
/// Bytes in all the sounds of one level.
pub const MAX_SOUNDS_BYTES: u64 = 256 << 20;

/// Pixels along either side of an image.
pub const MAX_IMAGE_SIDE: u32 = 4096;
/// Images in one [`Art`](crate::Art), counting every frame and direction.
pub const MAX_IMAGES: usize = 16_000;
/// Bytes in all those images, at four a pixel.
pub const MAX_ART_BYTES: u64 = 256 << 20;
/// Sides that a sprite can be seen from.
pub const MAX_DIRECTIONS: usize = 512;

/// The values that one coordinate of a sheet's anchor may take, in an image that is `side` pixels
/// that way: within one image's size of the image.
pub fn anchor_range(side: u32) -> RangeInclusive<i32> {
    -(side as i32)..=2 * side as i32
}
/// The furthest that a theme moves an element of the HUD, in the HUD's pixels.
pub const MAX_HUD_OFFSET: i32 = 320;
