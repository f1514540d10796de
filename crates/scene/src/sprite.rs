//! A picture that faces the camera.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use twinray_fixed::wide::mul_shift;
use twinray_fixed::{Angle, FULL, Rgb, UNIT_BITS};

use crate::PictureId;

/// One billboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Sprite {
    /// The point of the grid where it stands and takes its light.
    pub position: IVec2,
    /// Where its centre is: to the viewer's right of `position`, and above the floor.
    pub centre: IVec2,
    /// Its width and height, which are positive.
    pub size: IVec2,
    /// The cosine and sine of its clockwise turn about its centre.
    pub turn: IVec2,
    /// What it shows.
    pub picture: PictureId,
    /// Multiplies the picture's colours.
    pub tint: Rgb,
    /// Multiplies the picture's alpha, as a weight.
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

    /// An upright sprite with the middle of its bottom edge on the floor.
    pub fn standing(picture: PictureId, position: IVec2, size: IVec2) -> Self {
        Self {
            position,
            centre: IVec2::new(0, size.y / 2),
            size,
            turn: Angle(0).direction(),
            picture,
            tint: Rgb::WHITE,
            opacity: FULL,
            flags: 0,
        }
    }

    /// How far it reaches from its centre, across and up, once it is turned.
    #[inline]
    pub fn reach(&self) -> IVec2 {
        let (size, turn) = (self.size, self.turn.abs());
        let half = |length: i32, part: i32| mul_shift(length, part, UNIT_BITS + 1);
        IVec2::new(
            half(size.x, turn.x) + half(size.y, turn.y),
            half(size.x, turn.y) + half(size.y, turn.x),
        )
    }
}
