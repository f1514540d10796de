//! The texel, packed and unpacked.

use bytemuck::{Pod, Zeroable};
use twinray_fixed::Rgb;

/// A texel with 8 bits for each channel, before it is packed for the atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnpackedTexel {
    /// Red, green, blue and straight alpha.
    pub rgba: [u8; 4],
    /// How emissive it is. At 255 it ignores light and fog wholly.
    pub glow: u8,
}

impl UnpackedTexel {
    /// A solid colour.
    pub fn solid(colour: Rgb, glow: u8) -> Self {
        let [red, green, blue] = colour.channels().map(|channel| channel as u8);
        Self { rgba: [red, green, blue, u8::MAX], glow }
    }

    /// The mean of at most nine texels. Colour and glow are weighted by alpha, so that what lies
    /// under transparent texels, such as a magenta key, does not tint a sprite's edge.
    pub(crate) fn mean(unpacked: impl Iterator<Item = Self>) -> Self {
        let (mut sums, mut weights, mut alphas, mut count) = ([0_u32; 4], 0_u32, 0_u32, 0_u32);
        for Self { rgba: [red, green, blue, alpha], glow } in unpacked {
            let weight = u32::from(alpha) * 4096 + 1;
            for (sum, value) in sums.iter_mut().zip([red, green, blue, glow]) {
                *sum += u32::from(value) * weight;
            }
            weights += weight;
            alphas += u32::from(alpha);
            count += 1;
        }
        let [red, green, blue, glow] = sums.map(|sum| ((sum + weights / 2) / weights) as u8);
        Self { rgba: [red, green, blue, ((alphas + count / 2) / count) as u8], glow }
    }

    /// The mean of four. Most groups share one alpha, which needs no weights and so no division.
    #[inline]
    pub(crate) fn mean_of_four(four: [Self; 4]) -> Self {
        let ([a, b, c, d], alpha) = (four, four[0].rgba[3]);
        if b.rgba[3] != alpha || c.rgba[3] != alpha || d.rgba[3] != alpha {
            return Self::mean(four.into_iter());
        }
        let mean = |a: u8, b: u8, c: u8, d: u8| {
            ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d) + 2) / 4) as u8
        };
        let channel = |at: usize| mean(a.rgba[at], b.rgba[at], c.rgba[at], d.rgba[at]);
        let glow = mean(a.glow, b.glow, c.glow, d.glow);
        Self { rgba: [channel(0), channel(1), channel(2), alpha], glow }
    }
}

/// A texel packed in one word: from the top, 5 bits of alpha, 3 of glow and 24 of colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Texel(pub u32);

impl Texel {
    /// The colour.
    #[inline]
    pub fn colour(self) -> Rgb {
        Rgb(self.0 & Rgb::WHITE.0)
    }

    /// The opacity, as a weight.
    #[inline]
    pub fn alpha(self) -> u32 {
        ((self.0 >> 27) * 265) >> 5
    }

    /// How emissive it is, as a weight.
    #[inline]
    pub fn glow(self) -> u32 {
        ((self.0 >> 24 & 7) * 293) >> 3
    }
}

impl From<UnpackedTexel> for Texel {
    #[inline]
    fn from(UnpackedTexel { rgba, glow }: UnpackedTexel) -> Self {
        let (alpha, glow) = (u32::from(rgba[3]) * 31 + 127, u32::from(glow) * 7 + 127);
        Self((alpha / 255) << 27 | (glow / 255) << 24 | u32::from_be_bytes(rgba) >> 8)
    }
}

#[cfg(test)]
mod tests {
    use twinray_fixed::{FULL, Random};

    use super::*;

    #[test]
    fn alpha_and_glow_reach_both_ends_exactly() {
        let full = Texel::from(UnpackedTexel::solid(Rgb(0x12_3456), 255));
        assert_eq!((full.colour(), full.alpha(), full.glow()), (Rgb(0x12_3456), FULL, FULL));
        let none = Texel::from(UnpackedTexel::default());
        assert_eq!((none.alpha(), none.glow()), (0, 0));
    }

    #[test]
    fn the_quick_mean_of_four_is_the_mean() {
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let usual = random.pick(&[0, 1, 128, 255]);
            let four = [(); 4].map(|()| {
                let [red, green, blue, glow] = random.bits().to_le_bytes();
                UnpackedTexel {
                    rgba: [red, green, blue, if random.one_in(9) { red } else { usual }],
                    glow,
                }
            });
            assert_eq!(UnpackedTexel::mean_of_four(four), UnpackedTexel::mean(four.into_iter()));
        }
    }

    #[test]
    fn a_transparent_colour_does_not_tint_a_mean() {
        let key = UnpackedTexel { rgba: [255, 0, 255, 0], glow: 0 };
        let mean = UnpackedTexel::mean(
            [key, key, key, UnpackedTexel::solid(Rgb(0x00_8000), 0)].into_iter(),
        );
        assert_eq!(mean.rgba, [0, 128, 0, 64]);
    }
}
