//! Picks: what each pixel of a frame shows.

use crate::Surface;

/// The nearest thing at one pixel that is at least half opaque and not additive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pick {
    /// How deep it is, or [`SKY_DEPTH`](Self::SKY_DEPTH).
    pub depth: i32,
    /// What it is: a surface of a cell, or [a sprite](Surface::of_sprite).
    pub surface: Surface,
}

impl Pick {
    /// The depth of the sky, and of what is outside the grid.
    pub const SKY_DEPTH: i32 = i32::MAX;
    /// The least alpha at which a sprite or a masked run is picked.
    pub const MIN_ALPHA: u32 = twinray_fixed::FULL / 2;
}
