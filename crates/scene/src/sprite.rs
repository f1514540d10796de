//! The sprite: a texture that faces the camera.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use twinray_fixed::wide::mul_shift;
use twinray_fixed::{Angle, FULL, Rgb, UNIT_BITS};

use crate::TextureId;

/// One billboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Sprite {
    /// The point of the grid where it stands and takes its light.
    pub position: IVec2,
    /// Where its centre is: to the viewer's right of `position`, and above `floor`.
    pub centre: IVec2,
    /// Its width and height, which are positive.
    pub size: IVec2,
    /// The cosine and sine of its clockwise turn about its centre.
    pub rotation: IVec2,
    /// The height of what it stands on. A floor at this height never hides it.
    pub floor: i32,
    /// Makes the size a multiple of 8, as WGSL does.
    pub padding: u32,
    /// What it shows.
    pub texture: TextureId,
    /// Multiplies the texture's colours.
    pub tint: Rgb,
    /// Multiplies the texture's alpha, as a weight.
    pub opacity: u32,
    /// Any of [`MIRRORED`](Self::MIRRORED) and [`ADDITIVE`](Self::ADDITIVE).
    pub flags: u32,
}

impl Sprite {
    /// Left and right are swapped.
    pub const MIRRORED: u32 = 1;
    /// It takes no light, and is added to what is behind it.
    pub const ADDITIVE: u32 = 2;
    /// The most that either part of `size` or `centre` can be: 8,192 cells.
    pub const MAX_SIZE: i32 = 1 << 29;

    /// An upright sprite with the middle of its bottom edge at height 0.
    pub fn standing(texture: TextureId, position: IVec2, size: IVec2) -> Self {
        Self {
            position,
            centre: IVec2::new(0, size.y / 2),
            size,
            rotation: Angle(0).direction(),
            floor: 0,
            padding: 0,
            texture,
            tint: Rgb::WHITE,
            opacity: FULL,
            flags: 0,
        }
    }

    /// Half the width and height of its bounding box after rotation.
    #[inline]
    pub fn half_extent(&self) -> IVec2 {
        let (size, rotation) = (self.size, self.rotation.abs());
        let half = |length: i32, part: i32| mul_shift(length, part, UNIT_BITS + 1);
        IVec2::new(
            half(size.x, rotation.x) + half(size.y, rotation.y),
            half(size.x, rotation.y) + half(size.y, rotation.x),
        )
    }
}
