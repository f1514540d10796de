//! The post pass: the vignette, the flash, the fade and the middle tones.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use twinray_fixed::FULL;
use twinray_scene::FrameUniforms;

use crate::band::Band;
use crate::colours::{ColourLanes, WeightLanes, fade};
use crate::lanes::columns_of;

#[inline(always)]
pub(crate) fn draw<S: Simd>(simd: S, frame: &FrameUniforms, band: &mut Band<'_>) {
    let FrameUniforms { size, to_edge, vignette, flash, fade_weight, lighten, darken, .. } = *frame;
    let flash_colour = ColourLanes::splat(simd, frame.flash_colour);
    for (y, line) in (band.rows.start as i32..).zip(band.all_lines()) {
        let downward = (((2 * y + 1 - size.y).abs() * to_edge.y) >> 16) as u32;
        for (block, target) in line.iter_mut().enumerate() {
            let mut colours = ColourLanes::unpack(target.load(simd));
            if vignette != 0 {
                let half_pixels = (columns_of(simd, block) * 2).cast_signed() + (1 - size.x);
                let aside = (half_pixels.unsigned_abs() * to_edge.x as u32) >> 16;
                let to_corner = (aside * aside + downward * downward) >> 9;
                let lost = fade((to_corner * to_corner) >> 8, vignette);
                colours = colours.dim(WeightLanes::new(u32x16::splat(simd, FULL) - lost));
            }
            if flash != 0 {
                colours = colours.mix(flash_colour, WeightLanes::splat(simd, flash));
            }
            if fade_weight != FULL {
                colours = colours.dim(WeightLanes::splat(simd, fade_weight));
            }
            if lighten != 0 {
                let lighter = colours.inverse().modulate(colours.inverse()).inverse();
                colours = colours.mix(lighter, WeightLanes::splat(simd, lighten));
            } else if darken != 0 {
                colours = colours.mix(colours.modulate(colours), WeightLanes::splat(simd, darken));
            }
            target.store(colours.pack());
        }
    }
}
