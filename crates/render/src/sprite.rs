//! Sprites, as a caller describes them.

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_grid::CELL;
use twinray_scene::{Sprite as Billboard, TextureId};

use crate::units::{angle, colour, point, scaled};
use crate::{Error, Id, Texture};

/// The greatest width or height, in cells.
const MAX_SIDE: f32 = 64.0;

/// A picture that stands upright and faces the camera. It takes the light at its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub(crate) texture: Id<Texture>,
    position: [f32; 3],
    size: [f32; 2],
    tint: Rgb,
    opacity: f32,
    rotation: f32,
    flags: u32,
}

impl Sprite {
    /// A sprite with the middle of its bottom edge at `position`, which is within the world. Its
    /// width and its height are from 0 to 64.
    pub fn new(texture: Id<Texture>, position: [f32; 3], size: [f32; 2]) -> Self {
        Self { texture, position, size, tint: Rgb::WHITE, opacity: 1.0, rotation: 0.0, flags: 0 }
    }

    /// Multiplies its colours by `rgb`.
    #[must_use]
    pub fn with_tint(self, rgb: [u8; 3]) -> Self {
        Self { tint: colour(rgb), ..self }
    }

    /// Multiplies its alpha by `opacity`, from 0 to 1.
    #[must_use]
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Turns it clockwise on the screen, about its centre.
    #[must_use]
    pub fn with_rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Swaps its left and right.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self { flags: self.flags | Billboard::MIRRORED, ..self }
    }

    /// Makes it add to what is behind it, as a flame does. It then takes no light, and is left out
    /// of depths and picks.
    #[must_use]
    pub fn additive(self) -> Self {
        Self { flags: self.flags | Billboard::ADDITIVE, ..self }
    }

    /// What the renderers draw for it in a world of `size`, where its texture is `texture`.
    pub(crate) fn billboard(&self, texture: TextureId, size: IVec2) -> Result<Billboard, Error> {
        let position =
            point(["a sprite's x", "a sprite's y", "a sprite's z"], self.position, size)?;
        let side =
            |what: &'static str, axis: usize| scaled(what, self.size[axis], 0.0..=MAX_SIDE, CELL);
        let size =
            IVec2::new(side("a sprite's width", 0)?, side("a sprite's height", 1)?).max(IVec2::ONE);
        Ok(Billboard {
            floor: position.z,
            rotation: angle("a sprite's rotation", self.rotation)?.direction(),
            tint: self.tint,
            opacity: scaled("a sprite's opacity", self.opacity, 0.0..=1.0, FULL as i32)? as u32,
            flags: self.flags,
            ..Billboard::standing(texture, position.truncate(), size)
        })
    }
}
