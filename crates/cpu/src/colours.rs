//! The vector twin of [`Rgb`].

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};
use twinray_fixed::{FULL, Rgb};

/// Sixteen weights, each in both halves of its word.
#[derive(Clone, Copy)]
pub(crate) struct WeightLanes<S: Simd>(u16x32<S>);

impl<S: Simd> WeightLanes<S> {
    #[inline(always)]
    pub(crate) fn new(weights: u32x16<S>) -> Self {
        Self((weights | weights << 16).bitcast())
    }

    #[inline(always)]
    pub(crate) fn splat(simd: S, weight: u32) -> Self {
        Self(u16x32::splat(simd, weight as u16))
    }
}

/// Sixteen colours with 16 bits a channel, so that one multiplication does two channels.
#[derive(Clone, Copy)]
pub(crate) struct ColourLanes<S: Simd> {
    red_blue: u16x32<S>,
    /// The upper halves hold what was in the top bytes, which `pack` drops.
    green: u16x32<S>,
}

impl<S: Simd> ColourLanes<S> {
    #[inline(always)]
    pub(crate) fn unpack(words: u32x16<S>) -> Self {
        let halves: u16x32<S> = words.bitcast();
        Self { red_blue: halves & 0xff, green: halves >> 8 }
    }

    #[inline(always)]
    pub(crate) fn splat(simd: S, colour: Rgb) -> Self {
        Self::unpack(u32x16::splat(simd, colour.0))
    }

    #[inline(always)]
    pub(crate) fn pack(self) -> u32x16<S> {
        self.red_blue.bitcast::<u32x16<S>>() | (self.green << 8).bitcast::<u32x16<S>>() & 0xff00
    }

    #[inline(always)]
    pub(crate) fn modulate(self, light: Self) -> Self {
        Self {
            red_blue: (self.red_blue * (light.red_blue + 1)) >> 8,
            green: (self.green * (light.green + 1)) >> 8,
        }
    }

    #[inline(always)]
    pub(crate) fn inverse(self) -> Self {
        Self { red_blue: self.red_blue ^ 0xff, green: self.green ^ 0xff }
    }

    #[inline(always)]
    pub(crate) fn mix(self, other: Self, WeightLanes(weights): WeightLanes<S>) -> Self {
        self.mix_channels(other, weights, weights)
    }

    #[inline(always)]
    fn mix_channels(self, other: Self, red_blue: u16x32<S>, green: u16x32<S>) -> Self {
        let full = u16x32::splat(green.simd, FULL as u16);
        Self {
            red_blue: (self.red_blue * (full - red_blue) + other.red_blue * red_blue) >> 8,
            green: (self.green * (full - green) + other.green * green) >> 8,
        }
    }

    /// These colours under `light`, through the ramp that starts at `dark`.
    #[inline(always)]
    pub(crate) fn ramp(self, dark: Self, light: Self) -> Self {
        let (red_blue, green) = (light.red_blue >> 3, light.green >> 3);
        dark.mix_channels(self, (red_blue * 265) >> 5, (green * 265) >> 5)
    }

    #[inline(always)]
    pub(crate) fn dim(self, WeightLanes(weights): WeightLanes<S>) -> Self {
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

/// Scales each of `alphas` by `weight`.
#[inline(always)]
pub(crate) fn fade<S: Simd>(alphas: u32x16<S>, weight: u32) -> u32x16<S> {
    (alphas * weight) >> FULL.ilog2()
}
