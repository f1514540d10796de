//! The vector twin of [`Texel`]: finding texels, reading them and lighting them.

use bytemuck::cast_slice;
use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8, u32x16};
use twinray_fixed::Rgb;
use twinray_scene::{Mip, Texel};

use crate::colours::{ColourLanes, WeightLanes};
use crate::lanes::LANES;

/// How many texels in a row are read from each of sixteen strips at once.
pub(crate) const WINDOW: usize = 4;

/// Sixteen texels.
#[derive(Clone, Copy)]
pub(crate) struct TexelLanes<S: Simd>(pub(crate) u32x16<S>);

impl<S: Simd> TexelLanes<S> {
    #[inline(always)]
    pub(crate) fn colours(self) -> ColourLanes<S> {
        ColourLanes::unpack(self.0)
    }

    #[inline(always)]
    pub(crate) fn alpha(self) -> u32x16<S> {
        ((self.0 >> 27) * 265) >> 5
    }

    /// Whether all are wholly transparent.
    #[inline(always)]
    pub(crate) fn are_clear(self) -> bool {
        (self.0 & 31 << 27).simd_eq(0).all_true()
    }

    #[inline(always)]
    fn any_glow(self) -> bool {
        !(self.0 & 7 << 24).simd_eq(0).all_true()
    }

    /// Mixes `lit` back toward `unlit` by the glow of these texels.
    #[inline(always)]
    pub(crate) fn glow(self, lit: ColourLanes<S>, unlit: ColourLanes<S>) -> ColourLanes<S> {
        if !self.any_glow() {
            return lit;
        }
        lit.mix(unlit, WeightLanes::new(((self.0 >> 24 & 7) * 293) >> 3))
    }
}

/// Light and fog for sixteen pixels.
#[derive(Clone, Copy)]
pub(crate) struct LightAndFog<S: Simd> {
    light: ColourLanes<S>,
    fog_colour: ColourLanes<S>,
    /// The weights of fog. Near surfaces mostly have none.
    fog: Option<WeightLanes<S>>,
}

impl<S: Simd> LightAndFog<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, light: Rgb, fog_colour: Rgb, fog: u32) -> Self {
        Self {
            light: ColourLanes::splat(simd, light),
            fog_colour: ColourLanes::splat(simd, fog_colour),
            fog: (fog != 0).then_some(WeightLanes::splat(simd, fog)),
        }
    }

    /// `colours` under the light and in the fog.
    #[inline(always)]
    pub(crate) fn apply(self, colours: ColourLanes<S>) -> ColourLanes<S> {
        let lit = colours.modulate(self.light);
        match self.fog {
            Some(fog) => lit.mix(self.fog_colour, fog),
            None => lit,
        }
    }
}

/// Sixteen pairs of coordinates in a texture or a cell, in 65,536ths: u in the lower half of a word,
/// and v in the upper.
#[derive(Clone, Copy)]
pub(crate) struct UvLanes<S: Simd>(pub(crate) u32x16<S>);

impl<S: Simd> UvLanes<S> {
    /// From the lower halves of `across` and `down`.
    #[inline(always)]
    pub(crate) fn new(across: u32x16<S>, down: u32x16<S>) -> Self {
        Self(across & 0xffff | down << 16)
    }

    /// How far across, and how far down.
    #[inline(always)]
    pub(crate) fn parts(self) -> [u32x16<S>; 2] {
        [self.0 & 0xffff, self.0 >> 16]
    }

    /// How far into `mip` their texels are.
    #[inline(always)]
    pub(crate) fn offsets(self, mip: Mip) -> u32x16<S> {
        // Saying that the sizes are small lets the compiler multiply halves, which is quicker.
        let ([across, down], width, height) =
            (self.parts(), mip.width & 0x7fff, mip.height & 0x7fff);
        ((across * width) >> 16) * height + ((down * height) >> 16)
    }
}

/// The texels of `atlas` at `firsts`, at one past them, and so on: short loads, transposed.
#[inline(always)]
pub(crate) fn read_window<S: Simd>(atlas: &[Texel], firsts: u32x16<S>) -> [TexelLanes<S>; WINDOW] {
    let (left, right) = firsts.split();
    let ([a, b, c, d], [e, f, g, h]) =
        (read_half_window(atlas, left), read_half_window(atlas, right));
    [
        TexelLanes(a.combine(e)),
        TexelLanes(b.combine(f)),
        TexelLanes(c.combine(g)),
        TexelLanes(d.combine(h)),
    ]
}

#[inline(always)]
fn read_half_window<S: Simd>(atlas: &[Texel], firsts: u32x8<S>) -> [u32x8<S>; WINDOW] {
    let (simd, words) = (firsts.simd, cast_slice(atlas));
    let mut runs = [u32x4::splat(simd, 0); LANES / 2];
    for (run, first) in runs.iter_mut().zip(firsts.to_array()) {
        *run = u32x4::from_slice(simd, &words[first as usize..first as usize + WINDOW]);
    }
    let [a, b, c, d, e, f, g, h] = runs;
    let (ac_early, ac_late) = zip_halves(a.combine(e), c.combine(g));
    let (bd_early, bd_late) = zip_halves(b.combine(f), d.combine(h));
    let ((first, second), (third, fourth)) =
        (zip_halves(ac_early, bd_early), zip_halves(ac_late, bd_late));
    [first, second, third, fourth]
}

/// Interleaves each half of `a` with the same half of `b`, which every instruction set can do.
#[inline(always)]
fn zip_halves<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
    (
        a_low.zip_low(b_low).combine(a_high.zip_low(b_high)),
        a_low.zip_high(b_low).combine(a_high.zip_high(b_high)),
    )
}
