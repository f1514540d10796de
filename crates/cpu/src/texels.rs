//! The vector twin of [`Texel`]: finding texels, reading them and lighting them.

use bytemuck::{Pod, cast, cast_slice};
use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8};
use twinray_fixed::Rgb;
use twinray_scene::{Mip, Texel};

use crate::colours::{Colours, Weights};
use crate::lanes::{LANES, Words};

/// How many texels in a row are read from each of eight strips at once.
pub(crate) const WINDOW: usize = 4;

/// Eight texels.
#[derive(Clone, Copy)]
pub(crate) struct Texels<S: Simd>(pub(crate) u32x8<S>);

impl<S: Simd> Texels<S> {
    /// Those at `spots` of `mip`.
    #[inline(always)]
    pub(crate) fn at(atlas: &[Texel], mip: Mip, spots: Spots<S>) -> Self {
        Self(gather(atlas, spots.offsets(mip) + mip.start))
    }

    #[inline(always)]
    pub(crate) fn colours(self) -> Colours<S> {
        Colours::unpack(self.0)
    }

    #[inline(always)]
    pub(crate) fn alpha(self) -> u32x8<S> {
        ((self.0 >> 27) * 265) >> 5
    }

    /// Whether all are wholly transparent.
    #[inline(always)]
    pub(crate) fn are_clear(self) -> bool {
        (self.0 & 31 << 27).simd_eq(0).all_true()
    }

    #[inline(always)]
    fn glow_at_all(self) -> bool {
        !(self.0 & 7 << 24).simd_eq(0).all_true()
    }

    /// Takes `lit` back toward `unlit`, as far as these texels glow.
    #[inline(always)]
    pub(crate) fn glow(self, lit: Colours<S>, unlit: Colours<S>) -> Colours<S> {
        if !self.glow_at_all() {
            return lit;
        }
        lit.mix(unlit, Weights::new(((self.0 >> 24 & 7) * 293) >> 3))
    }
}

/// Light and fog for eight pixels.
#[derive(Clone, Copy)]
pub(crate) struct Air<S: Simd> {
    pub(crate) light: Colours<S>,
    fog_colour: Colours<S>,
    /// What is near mostly has none.
    fog: Option<Weights<S>>,
}

impl<S: Simd> Air<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, light: Rgb, fog_colour: Rgb, fog: Option<Weights<S>>) -> Self {
        Self {
            light: Colours::splat(simd, light),
            fog_colour: Colours::splat(simd, fog_colour),
            fog,
        }
    }

    /// `colours` under the light and in the fog.
    #[inline(always)]
    pub(crate) fn around(self, colours: Colours<S>) -> Colours<S> {
        let lit = colours.lit_by(self.light);
        match self.fog {
            Some(fog) => lit.mix(self.fog_colour, fog),
            None => lit,
        }
    }

    /// The pixels that `texels` give. Few glow, so that is asked once for all of them.
    #[inline(always)]
    pub(crate) fn illuminate<const N: usize>(self, texels: [Texels<S>; N]) -> [u32x8<S>; N] {
        let (mut any, mut pixels) = (texels[0], [texels[0].0; N]);
        let mut lit = [self.light; N];
        for (lit, texels) in lit.iter_mut().zip(texels) {
            any.0 |= texels.0;
            *lit = texels.colours().lit_by(self.light);
        }
        if let Some(fog) = self.fog {
            for (pixels, lit) in pixels.iter_mut().zip(lit) {
                *pixels = lit.mix(self.fog_colour, fog).pack();
            }
        } else {
            for (pixels, lit) in pixels.iter_mut().zip(lit) {
                *pixels = lit.pack();
            }
        }
        if any.glow_at_all() {
            std::hint::cold_path();
            for (pixels, texels) in pixels.iter_mut().zip(texels) {
                *pixels = texels.glow(Colours::unpack(*pixels), texels.colours()).pack();
            }
        }
        pixels
    }
}

/// Eight places in a picture or a cell, in 65,536ths of it: how far across in the lower half of a
/// word, and how far down in the upper.
#[derive(Clone, Copy)]
pub(crate) struct Spots<S: Simd>(pub(crate) u32x8<S>);

impl<S: Simd> Spots<S> {
    /// From the lower halves of `across` and `down`.
    #[inline(always)]
    pub(crate) fn new(across: u32x8<S>, down: u32x8<S>) -> Self {
        Self(across & 0xffff | down << 16)
    }

    /// How far across, and how far down.
    #[inline(always)]
    pub(crate) fn parts(self) -> [u32x8<S>; 2] {
        [self.0 & 0xffff, self.0 >> 16]
    }

    /// How far into `mip` their texels are.
    #[inline(always)]
    pub(crate) fn offsets(self, mip: Mip) -> u32x8<S> {
        // Saying that the sizes are small lets the compiler multiply halves, which is quicker.
        let ([across, down], width, height) =
            (self.parts(), mip.width & 0x7fff, mip.height & 0x7fff);
        ((across * width) >> 16) * height + ((down * height) >> 16)
    }
}

/// The words of `table` at `indices`.
#[inline(always)]
pub(crate) fn gather<S: Simd>(table: &[impl Pod], indices: u32x8<S>) -> u32x8<S> {
    gather_at(indices.simd, table, indices.as_array())
}

/// The same for indices that are in memory, from where they are quicker to read one by one.
#[inline(always)]
pub(crate) fn gather_at<S: Simd>(simd: S, table: &[impl Pod], indices: &Words) -> u32x8<S> {
    let mut words: Words = [0; LANES];
    for (word, &index) in words.iter_mut().zip(indices) {
        *word = cast(table[index as usize]);
    }
    u32x8::load_array(simd, words)
}

/// The texels of `atlas` at `firsts`, at one past them, and so on: eight short loads, transposed.
#[inline(always)]
pub(crate) fn read_window<S: Simd>(atlas: &[Texel], firsts: u32x8<S>) -> [Texels<S>; WINDOW] {
    let (simd, words) = (firsts.simd, cast_slice(atlas));
    let mut runs = [u32x4::splat(simd, 0); LANES];
    for (run, first) in runs.iter_mut().zip(firsts.to_array()) {
        *run = u32x4::from_slice(simd, &words[first as usize..first as usize + WINDOW]);
    }
    let [a, b, c, d, e, f, g, h] = runs;
    let (ac_early, ac_late) = zip_halves(a.combine(e), c.combine(g));
    let (bd_early, bd_late) = zip_halves(b.combine(f), d.combine(h));
    let ((first, second), (third, fourth)) =
        (zip_halves(ac_early, bd_early), zip_halves(ac_late, bd_late));
    [Texels(first), Texels(second), Texels(third), Texels(fourth)]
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
