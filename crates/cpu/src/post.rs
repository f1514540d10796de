//! The post pass: the vignette, the flash and the fade.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use twinray_fixed::FULL;
use twinray_scene::Frame;

use crate::band::Band;
use crate::colours::{Colours, Weights, fade};
use crate::lanes::columns_of;

#[inline(always)]
pub(crate) fn draw<S: Simd>(simd: S, frame: &Frame, band: &mut Band<'_>) {
    let Frame { size, to_edge, vignette, flash, unfaded, .. } = *frame;
    let flash_colour = Colours::splat(simd, frame.flash_colour);
    for (y, line) in (band.rows.start as i32..).zip(band.all_lines()) {
        let downward = (((2 * y + 1 - size.y).abs() * to_edge.y) >> 16) as u32;
        for (block, slot) in line.iter_mut().enumerate() {
            let mut colours = Colours::unpack(slot.load(simd));
            if vignette != 0 {
                let half_pixels = (columns_of(simd, block) * 2).cast_signed() + (1 - size.x);
                let aside = (half_pixels.unsigned_abs() * to_edge.x as u32) >> 16;
                let to_corner = (aside * aside + downward * downward) >> 9;
                let lost = fade((to_corner * to_corner) >> 8, vignette);
                colours = colours.dim(Weights::new(u32x8::splat(simd, FULL) - lost));
            }
            if flash != 0 {
                colours = colours.mix(flash_colour, Weights::splat(simd, flash));
            }
            if unfaded != FULL {
                colours = colours.dim(Weights::splat(simd, unfaded));
            }
            slot.store(colours.pack());
        }
    }
}
