//! Textures, before they are added to a world.

use twinray_scene::UnpackedTexel;

use crate::Error;
use crate::units::{checked, same_length};

/// The most texels along a side.
const MAX_SIDE: u32 = 4096;

/// A picture from 1×1 to 4096×4096, with straight alpha. One repeat of it covers one cell. A world
/// keeps 32 levels of alpha and 8 of glow, and makes the mipmaps. It is not filtered when magnified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture {
    pub(crate) size: [u32; 2],
    rgba: Vec<u8>,
    /// Empty if nothing glows.
    glow: Vec<u8>,
}

impl Texture {
    /// From 4 bytes for each texel, row by row from the top.
    pub fn new(width: u32, height: u32, rgba: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let rgba = rgba.into();
        same_length("bytes of RGBA", 4 * area(width, height)?, rgba.len())?;
        Ok(Self { size: [width, height], rgba, glow: Vec::new() })
    }

    /// From a function of each texel's x and y.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut texel: impl FnMut(u32, u32) -> [u8; 4],
    ) -> Result<Self, Error> {
        let indices = 0..area(width, height)? as u32;
        Self::new(
            width,
            height,
            Vec::from_iter(indices.flat_map(|index| texel(index % width, index / width))),
        )
    }

    /// Makes it emissive, with a byte for each texel. At 255, a texel ignores light and fog.
    pub fn with_glow(self, glow: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let glow = glow.into();
        same_length("bytes of glow", self.rgba.len() / 4, glow.len())?;
        Ok(Self { glow, ..self })
    }

    pub(crate) fn texel(&self, x: u32, y: u32) -> UnpackedTexel {
        let index = (y * self.size[0] + x) as usize;
        UnpackedTexel {
            rgba: self.rgba.as_chunks().0[index],
            glow: self.glow.get(index).copied().unwrap_or(0),
        }
    }
}

fn area(width: u32, height: u32) -> Result<usize, Error> {
    Ok((checked("a texture's width", width, 1..=MAX_SIDE)?
        * checked("a texture's height", height, 1..=MAX_SIDE)?) as usize)
}
