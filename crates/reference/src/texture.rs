//! Finding a texel, and applying light and fog to it.

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_fixed::wide::mul_shift;
use twinray_scene::limits::MIP_LEVELS;
use twinray_scene::{FrameUniforms, Mip, StageInputs, Texel, TextureStrip};

/// The mip level at which a texture is at most 128 texels across.
const CLASSIC_MIP_LEVEL: u32 = 8;

/// The weight of fog at `depth`.
#[inline]
pub fn fog_at(frame: &FrameUniforms, depth: i32) -> u32 {
    let within = (depth - frame.fog_start).clamp(0, frame.fog_range);
    (mul_shift(within, frame.fog_scale, 31) as u32).min(frame.fog_max_weight)
}

/// The mip level for a pixel that covers `footprint` 65,536ths of a texture: at most 2^30.
#[inline]
pub fn mip_level_for(frame: &FrameUniforms, footprint: i32) -> u32 {
    if frame.is_classic() {
        return CLASSIC_MIP_LEVEL;
    }
    ((footprint + footprint / 2).max(2).ilog2() - 1).min(MIP_LEVELS as u32 - 1)
}

/// The column of `mip` that is `u` 65,536ths of the way across.
#[inline]
pub fn strip_at(mip: Mip, u: i32) -> TextureStrip {
    TextureStrip {
        start: mip.start + ((u as u32 * mip.width) >> 16) * mip.height,
        length: mip.height,
    }
}

/// The texel that is `v` 65,536ths of the way down `strip`.
#[inline]
pub(crate) fn texel_in(inputs: &StageInputs<'_>, strip: TextureStrip, v: i32) -> Texel {
    inputs.texels[(strip.start + ((v as u32 * strip.length) >> 16)) as usize]
}

/// The texel at `uv`, in 65,536ths of `mip`.
#[inline]
pub(crate) fn texel_at(inputs: &StageInputs<'_>, mip: Mip, uv: IVec2) -> Texel {
    texel_in(inputs, strip_at(mip, uv.x), uv.y)
}

/// Applies light and fog to `colour`, and then mixes back toward the unlit colour by `glow`.
#[inline]
pub(crate) fn illuminate(colour: Rgb, glow: u32, light: Rgb, fog_colour: Rgb, fog: u32) -> Rgb {
    colour.modulate(light).mix(fog_colour, fog).mix(colour, glow)
}

/// The colour of a wall's, a floor's or a ceiling's `texel` under `light` and `fog`.
#[inline]
pub(crate) fn shade_texel(frame: &FrameUniforms, texel: Texel, light: Rgb, fog: u32) -> Rgb {
    illuminate(texel.colour(), texel.glow(), light, frame.fog_colour, fog)
}
