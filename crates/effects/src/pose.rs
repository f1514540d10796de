//! The position of an effect, and the bounds of the space that particles move in. Lengths are 16.16
//! cells.

use glam::IVec2;
use twinray_fixed::Angle;
use twinray_grid::{CELL, MAX_SIDE, Rect};

/// The position and heading of an effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EffectPose {
    /// Its position on the map.
    pub point: IVec2,
    /// Its height, measured as the level's floors are.
    pub height: i32,
    /// The heading that its emitters' directions are measured from.
    pub angle: Angle,
}

/// The bounds of all particles: the largest level, and half as much again on every side. Two points
/// in it are less than 2^27 apart on each axis, which is what the DDA allows.
pub(crate) const WORLD: Rect =
    Rect::new(IVec2::splat(-MAX_SIDE / 2 * CELL), IVec2::splat(3 * MAX_SIDE / 2 * CELL));
/// The highest that a particle can be.
pub(crate) const MAX_HEIGHT: i32 = MAX_SIDE * CELL;

impl EffectPose {
    /// The nearest place where the arithmetic is safe.
    pub(crate) fn clamped(self) -> Self {
        let (point, height) = (WORLD.clamp(self.point), self.height.clamp(-MAX_HEIGHT, MAX_HEIGHT));
        Self { point, height, ..self }
    }
}
