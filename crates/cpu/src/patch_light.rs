//! The light and fog of a surface's pixels: the vector twin of `light_at` and `shade_texel`.
//!
//! Two rows are lit at once, with a vector of 16-bit numbers for each channel. A patch has 16 squares
//! between its samples, so one byte shuffle fetches a corner of any square for every pixel.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64, u16x32, u32x16};
use twinray_fixed::{FULL, Rgb};
use twinray_scene::{SAMPLE_BITS, SAMPLES, SAMPLES_ACROSS};

use crate::band::BAND_ROWS;
use crate::lanes::{Words, lower_halves, upper_halves};
use crate::texel_rows::TexelRows;

/// The bits of a coordinate within a patch. The lowest bit of a point does not change its light.
pub(crate) const COORDINATE_BITS: u32 = 15;
/// The inverse of 257, modulo 2^16. The shuffle copies a byte to both halves of 16 bits, which
/// multiplies it by 257.
const PER_257: u16 = 0xff01;

/// A patch's samples as tables for a shuffle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PatchTable {
    /// For each channel and each corner, its value in each square.
    corners: [[[u8; 16]; 4]; 3],
    /// The light, if it is the same all over.
    uniform: Option<Rgb>,
}

/// The light of a surface.
#[derive(Clone, Copy)]
pub(crate) enum SurfaceLight<'a> {
    Uniform(Rgb),
    Patch(&'a PatchTable),
}

impl PatchTable {
    #[inline(always)]
    pub(crate) fn new(samples: &[Rgb; SAMPLES]) -> Self {
        let planes: [[u8; SAMPLES]; 3] =
            [16, 8, 0].map(|shift| samples.map(|it| (it.0 >> shift) as u8));
        let corner = |plane: &[u8; SAMPLES], first: usize| {
            let rows: [[u8; 4]; 4] =
                from_fn(|row| from_fn(|column| plane[first + row * SAMPLES_ACROSS + column]));
            bytemuck::cast(rows)
        };
        Self {
            corners: planes.map(|plane| {
                [0, 1, SAMPLES_ACROSS, SAMPLES_ACROSS + 1].map(|first| corner(&plane, first))
            }),
            uniform: (samples.iter().fold(0, |bits, it| bits | it.0 ^ samples[0].0) == 0)
                .then_some(samples[0]),
        }
    }

    #[inline(always)]
    pub(crate) fn light(&self) -> SurfaceLight<'_> {
        self.uniform.map_or(SurfaceLight::Patch(self), SurfaceLight::Uniform)
    }

    /// Each channel of the light at the coordinates `u` and `v`.
    #[inline(always)]
    pub(crate) fn at<S: Simd>(&self, u: u16x32<S>, v: u16x32<S>) -> [u16x32<S>; 3] {
        const SQUARE_BITS: u32 = SAMPLE_BITS - (16 - COORDINATE_BITS);
        let squares: u8x64<S> = (((v >> SQUARE_BITS << 2) | u >> SQUARE_BITS) * 0x0101).bitcast();
        let (across, down) = (u >> (SQUARE_BITS - 8) & 255, v >> (SQUARE_BITS - 8) & 255);
        let both = ((across * down) >> 8) * PER_257;
        let (across, below) = (across * PER_257, down * PER_257 - both);
        let full = u16x32::splat(u.simd, PER_257.wrapping_mul(256));
        let weights = [full - across - below, across - both, below, both];
        let mut light = [u16x32::splat(u.simd, 0); 3];
        for (light, corners) in light.iter_mut().zip(&self.corners) {
            for (corner, weight) in corners.iter().zip(weights) {
                let table = u8x64::block_splat(u8x16::load_array_ref(u.simd, corner));
                *light += table.swizzle_dyn_within_blocks(squares).bitcast::<u16x32<S>>() * weight;
            }
            *light >>= 8;
        }
        light
    }
}

/// Where two rows of a block are on their surface. Each word has the upper row in its lower half.
#[derive(Clone, Copy, Default)]
pub(crate) struct RowPair {
    /// Their coordinates in their patch.
    pub(crate) u: Words,
    pub(crate) v: Words,
    /// Their weights of fog.
    pub(crate) fog: Words,
    /// On a wall, their tiers.
    pub(crate) tiers: Words,
}

/// The pairs of rows of a band.
pub(crate) type RowPairs = [RowPair; BAND_ROWS / 2];

/// What is done to the texels of a surface.
#[derive(Clone, Copy)]
pub(crate) struct Shading<'a> {
    pub(crate) light: SurfaceLight<'a>,
    /// The weight that dims the light.
    pub(crate) shade: u32,
    /// The colour of the fog, if there is any.
    pub(crate) fog: Option<Rgb>,
    /// The only tier whose pixels are lit, if there are several.
    pub(crate) tier: Option<u16>,
}

impl Shading<'_> {
    /// Lights `texels`, which are at `pairs`. They keep their alpha.
    #[inline(always)]
    pub(crate) fn apply<S: Simd>(&self, simd: S, pairs: &[RowPair], texels: &mut TexelRows) {
        if self.changes_texels() {
            self.apply_out_of_line(simd, pairs, texels);
        }
    }

    /// Whether it changes anything. In a level without lights, it mostly does not.
    #[inline(always)]
    pub(crate) fn changes_texels(&self) -> bool {
        let is_white = matches!(self.light, SurfaceLight::Uniform(Rgb::WHITE));
        !is_white || self.shade != FULL || self.fog.is_some()
    }

    /// The body of `apply`. It is not inlined, so that it is compiled once for each instruction set
    /// and has the registers to itself.
    #[inline(never)]
    fn apply_out_of_line<S: Simd>(&self, simd: S, pairs: &[RowPair], texels: &mut TexelRows) {
        simd.vectorize(
            #[inline(always)]
            || match self.light {
                SurfaceLight::Uniform(light) => {
                    let light = channels(simd, light.dim(self.shade));
                    self.light_rows(
                        simd,
                        pairs,
                        texels,
                        #[inline(always)]
                        |_| light,
                    );
                }
                SurfaceLight::Patch(&table) => self.light_rows(
                    simd,
                    pairs,
                    texels,
                    #[inline(always)]
                    |pair| {
                        let mut light = table.at(pair.u.halves(simd), pair.v.halves(simd));
                        if self.shade != FULL {
                            for channel in &mut light {
                                *channel = (*channel * self.shade as u16) >> 8;
                            }
                        }
                        light
                    },
                ),
            },
        );
    }

    #[inline(always)]
    fn light_rows<S: Simd>(
        &self,
        simd: S,
        pairs: &[RowPair],
        texels: &mut TexelRows,
        light_of: impl Fn(&RowPair) -> [u16x32<S>; 3],
    ) {
        let Self { fog, tier, .. } = *self;
        let fog_colour = channels(simd, fog.unwrap_or_default());
        for (pair, [upper, lower]) in pairs.iter().zip(texels.0.as_chunks_mut().0) {
            if tier.is_some_and(
                #[inline(always)]
                |tier| !pair.tiers.halves(simd).simd_eq(tier).any_true(),
            ) {
                continue;
            }
            let (first, second) = (upper.load(simd), lower.load(simd));
            let green_blue: u16x32<S> = lower_halves(first, second).bitcast();
            let rest_red: u16x32<S> = upper_halves(first, second).bitcast();
            let (unlit, mut lit) =
                ([rest_red & 255, green_blue >> 8, green_blue & 255], light_of(pair));
            for (lit, unlit) in lit.iter_mut().zip(unlit) {
                *lit = (unlit * (*lit + 1)) >> 8;
            }
            if fog.is_some() {
                mix(&mut lit, fog_colour, pair.fog.halves(simd));
            }
            if (rest_red & 7 << 8).simd_ne(0).any_true() {
                std::hint::cold_path();
                mix(&mut lit, unlit, ((rest_red >> 8 & 7) * 293) >> 3);
            }
            let (mut low, mut high) = (lit[1] << 8 | lit[2], rest_red & 0xff00 | lit[0]);
            if let Some(tier) = tier {
                let is_due = pair.tiers.halves(simd).simd_eq(tier);
                (low, high) = (is_due.select(low, green_blue), is_due.select(high, rest_red));
            }
            let (low, high): (u32x16<S>, u32x16<S>) = (low.bitcast(), high.bitcast());
            upper.store(lower_halves(low, high));
            lower.store(upper_halves(low, high));
        }
    }
}

#[inline(always)]
fn channels<S: Simd>(simd: S, colour: Rgb) -> [u16x32<S>; 3] {
    let [red, green, blue] = colour.channels();
    [
        u16x32::splat(simd, red as u16),
        u16x32::splat(simd, green as u16),
        u16x32::splat(simd, blue as u16),
    ]
}

/// Moves `own` toward `other` by `weights`.
#[inline(always)]
fn mix<S: Simd>(own: &mut [u16x32<S>; 3], other: [u16x32<S>; 3], weights: u16x32<S>) {
    let kept = u16x32::splat(weights.simd, FULL as u16) - weights;
    for (own, other) in own.iter_mut().zip(other) {
        *own = (*own * kept + other * weights) >> 8;
    }
}
