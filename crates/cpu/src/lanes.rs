//! Eight pixels at once: the vector twins of [`Rgb`] and [`Texel`].
//!
//! Everything is `#[inline(always)]`, here and in the modules that use it, because only code that
//! is inlined into the dispatched function gets its instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u32x8};
use twinray_fixed::{FULL, Rgb};
use twinray_scene::{Mip, Texel};

pub(crate) const LANES: usize = 8;

/// One word for each of eight neighbouring columns, in memory.
pub(crate) type Words = [u32; LANES];

/// Eight weights, each in both halves of its word.
#[derive(Clone, Copy)]
pub(crate) struct Weights<S: Simd>(u16x16<S>);

impl<S: Simd> Weights<S> {
    #[inline(always)]
    pub(crate) fn new(weights: u32x8<S>) -> Self {
        Self((weights | weights << 16).bitcast())
    }

    #[inline(always)]
    pub(crate) fn splat(simd: S, weight: u32) -> Self {
        Self(u16x16::splat(simd, weight as u16))
    }
}

/// Eight colours with 16 bits a channel, so that one multiplication does two channels.
#[derive(Clone, Copy)]
pub(crate) struct Colours<S: Simd> {
    red_blue: u16x16<S>,
    /// The upper halves hold what was in the top bytes, which `pack` drops.
    green: u16x16<S>,
}

impl<S: Simd> Colours<S> {
    #[inline(always)]
    pub(crate) fn unpack(words: u32x8<S>) -> Self {
        let halves: u16x16<S> = words.bitcast();
        Self { red_blue: halves & 0xff, green: halves >> 8 }
    }

    #[inline(always)]
    pub(crate) fn splat(simd: S, colour: Rgb) -> Self {
        Self::unpack(u32x8::splat(simd, colour.0))
    }

    #[inline(always)]
    pub(crate) fn pack(self) -> u32x8<S> {
        (self.red_blue | self.green << 8).bitcast::<u32x8<S>>() & Rgb::WHITE.0
    }

    #[inline(always)]
    pub(crate) fn lit_by(self, light: Self) -> Self {
        Self {
            red_blue: (self.red_blue * (light.red_blue + 1)) >> 8,
            green: (self.green * (light.green + 1)) >> 8,
        }
    }

    /// The difference may wrap, but the sum is the reference's and fits in 16 bits.
    #[inline(always)]
    pub(crate) fn mix(self, other: Self, Weights(weights): Weights<S>) -> Self {
        Self {
            red_blue: ((self.red_blue << 8) + (other.red_blue - self.red_blue) * weights) >> 8,
            green: ((self.green << 8) + (other.green - self.green) * weights) >> 8,
        }
    }

    /// The reference's `ramp`: each channel is a mix from `dark` by its own step of `light`.
    #[inline(always)]
    pub(crate) fn ramp(self, dark: Self, light: Self) -> Self {
        let red_blue = Weights(((light.red_blue >> 3) * 265) >> 5);
        let green = Weights(((light.green >> 3) * 265) >> 5);
        Self { red_blue: dark.mix(self, red_blue).red_blue, green: dark.mix(self, green).green }
    }

    #[inline(always)]
    pub(crate) fn dim(self, Weights(weights): Weights<S>) -> Self {
        Self { red_blue: (self.red_blue * weights) >> 8, green: (self.green * weights) >> 8 }
    }

    #[inline(always)]
    pub(crate) fn saturating_add(self, other: Self) -> Self {
        Self {
            red_blue: (self.red_blue + other.red_blue).min(255),
            green: (self.green + other.green).min(255),
        }
    }
}

/// Light and fog for eight pixels.
#[derive(Clone, Copy)]
pub(crate) struct Air<S: Simd> {
    pub(crate) light: Colours<S>,
    pub(crate) fog_colour: Colours<S>,
    pub(crate) fog: Weights<S>,
}

/// Eight texels.
#[derive(Clone, Copy)]
pub(crate) struct Texels<S: Simd>(u32x8<S>);

impl<S: Simd> Texels<S> {
    /// Those that are `v` 65,536ths of the way down their strips.
    #[inline(always)]
    pub(crate) fn down(atlas: &[Texel], start: u32x8<S>, length: u32x8<S>, v: u32x8<S>) -> Self {
        let indices = (start + ((v * length) >> 16)).to_array();
        let mut words: Words = [0; LANES];
        for (word, index) in words.iter_mut().zip(indices) {
            *word = atlas[index as usize].0;
        }
        Self(u32x8::load_array(v.simd, words))
    }

    /// Those at `u` and `v`, in 65,536ths of `mip`.
    #[inline(always)]
    pub(crate) fn at(atlas: &[Texel], mip: Mip, u: u32x8<S>, v: u32x8<S>) -> Self {
        let start = ((u * mip.width) >> 16) * mip.height + mip.start;
        Self::down(atlas, start, u32x8::splat(u.simd, mip.height), v)
    }

    #[inline(always)]
    pub(crate) fn colours(self) -> Colours<S> {
        Colours::unpack(self.0)
    }

    #[inline(always)]
    pub(crate) fn alpha(self) -> u32x8<S> {
        ((self.0 >> 27) * 265) >> 5
    }

    #[inline(always)]
    pub(crate) fn glow(self) -> u32x8<S> {
        ((self.0 >> 24 & 7) * 293) >> 3
    }

    /// `colours`, which come from these texels, in `air`.
    #[inline(always)]
    pub(crate) fn illuminate(self, colours: Colours<S>, air: Air<S>) -> Colours<S> {
        let lit = colours.lit_by(air.light).mix(air.fog_colour, air.fog);
        let glow = self.0 & 7 << 24;
        if glow.simd_eq(0).all_true() {
            return lit;
        }
        lit.mix(colours, Weights::new(((glow >> 24) * 293) >> 3))
    }
}

/// Keeps `weight` of each of `alphas`.
#[inline(always)]
pub(crate) fn fade<S: Simd>(alphas: u32x8<S>, weight: u32) -> u32x8<S> {
    (alphas * weight) >> FULL.ilog2()
}

/// The x of each lane of `block`.
#[inline(always)]
pub(crate) fn columns_of<S: Simd>(simd: S, block: usize) -> u32x8<S> {
    u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + (block * LANES) as u32
}

/// The pixels of block `block` of `row`. Those past its end are black.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, row: &[u32], block: usize) -> u32x8<S> {
    let (whole, rest) = row.as_chunks::<LANES>();
    if let Some(words) = whole.get(block) {
        return u32x8::load_array_ref(simd, words);
    }
    let mut words: Words = [0; LANES];
    words[..rest.len()].copy_from_slice(rest);
    u32x8::load_array(simd, words)
}

/// Writes block `block` of `row`, as far as the row goes.
#[inline(always)]
pub(crate) fn store<S: Simd>(row: &mut [u32], block: usize, pixels: u32x8<S>) {
    let (whole, rest) = row.as_chunks_mut::<LANES>();
    match whole.get_mut(block) {
        Some(words) => pixels.store_array(words),
        None => rest.copy_from_slice(&pixels.to_array()[..rest.len()]),
    }
}
