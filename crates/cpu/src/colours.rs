//! The vector twin of [`Rgb`].

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u16x16, u32x8};
use twinray_fixed::{FULL, Rgb};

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
        self.red_blue.bitcast::<u32x8<S>>() | (self.green << 8).bitcast::<u32x8<S>>() & 0xff00
    }

    /// These colours, with `other` in the `chosen` lanes.
    #[inline(always)]
    pub(crate) fn replace(self, chosen: mask32x8<S>, other: Self) -> Self {
        let red_blue: u32x8<S> = chosen.select(other.red_blue.bitcast(), self.red_blue.bitcast());
        let green: u32x8<S> = chosen.select(other.green.bitcast(), self.green.bitcast());
        Self { red_blue: red_blue.bitcast(), green: green.bitcast() }
    }

    #[inline(always)]
    pub(crate) fn lit_by(self, light: Self) -> Self {
        Self {
            red_blue: (self.red_blue * (light.red_blue + 1)) >> 8,
            green: (self.green * (light.green + 1)) >> 8,
        }
    }

    #[inline(always)]
    pub(crate) fn mix(self, other: Self, Weights(weights): Weights<S>) -> Self {
        self.mix_channels(other, weights, weights)
    }

    #[inline(always)]
    fn mix_channels(self, other: Self, red_blue: u16x16<S>, green: u16x16<S>) -> Self {
        let full = u16x16::splat(green.simd, FULL as u16);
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

/// A mix between two sets of colours, made ready for many weights.
#[derive(Clone, Copy)]
pub(crate) struct Slope<S: Simd> {
    /// With 8 fraction bits.
    start: [u16x16<S>; 2],
    /// It may wrap, but a mix is the reference's and fits in 16 bits.
    rise: [u16x16<S>; 2],
}

impl<S: Simd> Slope<S> {
    #[inline(always)]
    pub(crate) fn new(start: Colours<S>, end: Colours<S>) -> Self {
        Self {
            start: [start.red_blue << 8, start.green << 8],
            rise: [end.red_blue - start.red_blue, end.green - start.green],
        }
    }

    #[inline(always)]
    pub(crate) fn start(self) -> Colours<S> {
        Colours { red_blue: self.start[0] >> 8, green: self.start[1] >> 8 }
    }

    #[inline(always)]
    pub(crate) fn at(self, Weights(weights): Weights<S>) -> Colours<S> {
        Colours {
            red_blue: (self.start[0] + self.rise[0] * weights) >> 8,
            green: (self.start[1] + self.rise[1] * weights) >> 8,
        }
    }
}

/// Keeps `weight` of each of `alphas`.
#[inline(always)]
pub(crate) fn fade<S: Simd>(alphas: u32x8<S>, weight: u32) -> u32x8<S> {
    (alphas * weight) >> FULL.ilog2()
}
