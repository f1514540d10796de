//! The body dimensions that levels are designed around, in world units.

/// The height of the player's eye above their feet.
pub const EYE_HEIGHT: i32 = 32;
/// The headroom that the player needs to stand, and an enemy's by default. It lets them stand on
/// the highest step in a room that is one cell high.
pub const BODY_HEIGHT: i32 = 40;
/// The headroom that the player needs to crouch.
pub const CROUCH_HEIGHT: i32 = 24;
/// The highest step that a body walks up.
pub const STEP_HEIGHT: i32 = 24;
