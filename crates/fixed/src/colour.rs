//! Eight-bit colour arithmetic.

use std::fmt;

use bytemuck::{Pod, Zeroable};

/// A weight of 1. Weights are 256ths, from 0 to `FULL` inclusive.
pub const FULL: u32 = 256;

/// A colour, as `0x00RRGGBB`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Rgb(pub u32);

impl Rgb {
    /// No light.
    pub const BLACK: Self = Self(0);
    /// Full light.
    pub const WHITE: Self = Self(0xff_ffff);

    /// From red, green and blue, each at most 255.
    #[inline]
    pub const fn from_channels([red, green, blue]: [u32; 3]) -> Self {
        Self(red << 16 | green << 8 | blue)
    }

    /// Red, green and blue.
    #[inline]
    pub const fn channels(self) -> [u32; 3] {
        [self.0 >> 16 & 255, self.0 >> 8 & 255, self.0 & 255]
    }

    /// Multiplies each channel by that of `light`. White changes nothing, and black gives black.
    #[inline]
    #[must_use]
    pub fn modulate(self, light: Self) -> Self {
        self.zip(light, |own, light| (own * (light + 1)) >> 8)
    }

    /// Interpolates linearly toward `other`, which a `weight` of [`FULL`] gives exactly.
    #[inline]
    #[must_use]
    pub fn mix(self, other: Self, weight: u32) -> Self {
        self.zip(other, |own, other| (own * (FULL - weight) + other * weight) >> 8)
    }

    /// Scales the brightness by `weight`.
    #[inline]
    #[must_use]
    pub fn dim(self, weight: u32) -> Self {
        Self::BLACK.mix(self, weight)
    }

    /// The negative: 255 minus each channel.
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Self {
        Self(self.0 ^ Self::WHITE.0)
    }

    /// Adds channel by channel, stopping at 255.
    #[inline]
    #[must_use]
    pub fn saturating_add(self, other: Self) -> Self {
        self.zip(other, |own, other| (own + other).min(255))
    }

    /// The greater of each channel.
    #[inline]
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, u32::max)
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        let (own, other) = (self.channels(), other.channels());
        Self::from_channels(std::array::from_fn(|channel| combine(own[channel], other[channel])))
    }
}

impl fmt::Debug for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{:06x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORANGE: Rgb = Rgb(0xff_8001);

    #[test]
    fn white_light_changes_nothing_and_black_light_is_black() {
        assert_eq!(ORANGE.modulate(Rgb::WHITE), ORANGE);
        assert_eq!(Rgb::WHITE.modulate(Rgb::BLACK), Rgb::BLACK);
        assert_eq!(Rgb::WHITE.modulate(ORANGE), ORANGE);
    }

    #[test]
    fn a_mix_reaches_both_ends_exactly() {
        assert_eq!(ORANGE.mix(Rgb(0x12_3456), 0), ORANGE);
        assert_eq!(ORANGE.mix(Rgb(0x12_3456), FULL), Rgb(0x12_3456));
        assert_eq!(ORANGE.dim(FULL / 2), Rgb(0x7f_4000));
    }

    #[test]
    fn a_full_channel_does_not_spill_into_the_next() {
        assert_eq!(ORANGE.saturating_add(ORANGE), Rgb(0xff_ff02));
    }
}
