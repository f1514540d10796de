//! The affine map from pixels to texture coordinates, for a sprite or a draw command.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};
use glam::IVec2;
use twinray_reference::shade::UV_BITS;
use twinray_scene::{DrawCommand, Mip, SpriteQuad};

use crate::lanes::{LANES, columns_of};
use crate::texels::UvLanes;

/// An affine map from a rectangle of pixels to texture coordinates. Its fields are those of
/// [`DrawCommand`].
pub(crate) struct UvTransform {
    min: IVec2,
    max: IVec2,
    origin: IVec2,
    across: IVec2,
    down: IVec2,
    bits: [u32; 2],
}

impl UvTransform {
    #[inline(always)]
    pub(crate) fn of_quad(quad: &SpriteQuad) -> Self {
        let SpriteQuad { min, max, uv: origin, uv_across: across, uv_down: down, .. } = *quad;
        Self { min, max, origin, across, down, bits: [UV_BITS; 2] }
    }

    #[inline(always)]
    pub(crate) fn of_command(command: &DrawCommand) -> Self {
        let DrawCommand { min, max, origin, across, down, bits, .. } = *command;
        Self { min, max, origin, across, down, bits: [bits.x as u32, bits.y as u32] }
    }

    #[inline(always)]
    pub(crate) fn rows(&self) -> Range<usize> {
        self.min.y as usize..self.max.y as usize
    }

    #[inline(always)]
    pub(crate) fn blocks(&self) -> Range<usize> {
        self.min.x as usize / LANES..(self.max.x as usize).div_ceil(LANES)
    }

    /// Which lanes of `block` are in its rectangle.
    #[inline(always)]
    pub(crate) fn lanes_inside<S: Simd>(&self, simd: S, block: usize) -> mask32x16<S> {
        (columns_of(simd, block) - self.min.x as u32).simd_lt((self.max.x - self.min.x) as u32)
    }

    /// The coordinates of `block` in row `y`.
    #[inline(always)]
    pub(crate) fn at<S: Simd>(&self, simd: S, block: usize, y: usize) -> [u32x16<S>; 2] {
        let (steps, start) = (columns_of(simd, block) - self.min.x as u32, self.start_of(y));
        [
            steps * self.across.x as u32 + start.x as u32,
            steps * self.across.y as u32 + start.y as u32,
        ]
    }

    /// The coordinates of the row below.
    #[inline(always)]
    pub(crate) fn below<S: Simd>(&self, [u, v]: [u32x16<S>; 2]) -> [u32x16<S>; 2] {
        [u + self.down.x as u32, v + self.down.y as u32]
    }

    /// The lanes whose coordinates are from 0 up to 1, and the fractional parts of all lanes.
    #[inline(always)]
    pub(crate) fn uvs<S: Simd>(&self, [u, v]: [u32x16<S>; 2]) -> (mask32x16<S>, UvLanes<S>) {
        let (u, v) = (u >> (self.bits[0] - 16), v >> (self.bits[1] - 16));
        (((u | v) >> 16).simd_eq(0), UvLanes::new(u, v))
    }

    /// Whether each coordinate changes along one axis only.
    #[inline(always)]
    pub(crate) fn is_upright(&self) -> bool {
        self.across.y == 0 && self.down.x == 0
    }

    /// The row of `mip` that an upright transform shows in row `y`, if any.
    #[inline(always)]
    pub(crate) fn texel_row(&self, mip: Mip, y: usize) -> Option<u32> {
        let v = self.start_of(y).y as u32 >> (self.bits[1] - 16);
        (v < 1 << 16).then(|| (v * mip.height) >> 16)
    }

    #[inline(always)]
    fn start_of(&self, y: usize) -> IVec2 {
        self.origin.wrapping_add(self.down.wrapping_mul(IVec2::splat(y as i32 - self.min.y)))
    }
}
