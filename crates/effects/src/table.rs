//! Lookup tables for curves, gradients and directions, so that a particle costs no division.

use std::sync::LazyLock;

use fearless_simd::i32x8;
use fearless_simd::prelude::*;
use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Random, Rgb, UNIT_BITS};

use crate::lanes::{fraction, look_up, rounded, top_half};
use crate::{Curve, Gradient};

/// The fraction bits of *progress*, the part of its life that a particle has lived. It is below 1.
pub(crate) const PROGRESS_BITS: u32 = 24;

const STEP_BITS: u32 = 8;
const STEPS: usize = 1 << STEP_BITS;
const BETWEEN_BITS: u32 = PROGRESS_BITS - STEP_BITS;

fn time_of(step: usize) -> Fixed {
    Fixed((step << (16 - STEP_BITS)) as i32)
}

#[inline]
fn step_of(progress: i32) -> usize {
    (progress >> BETWEEN_BITS) as usize % STEPS
}

/// A curve's lower bound and width at even steps.
///
/// A particle's place in the band is its seed times the band's own odd number, so it is not stored,
/// and a fast particle is no likelier to be a big one.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CurveTable {
    hash_factor: u32,
    steps: [[i32; 2]; STEPS],
    /// The lower bound and the width at time 1.
    last: [i32; 2],
}

impl CurveTable {
    /// The table of `curve`. `index` tells it from its emitter's other curves.
    pub(crate) fn of(curve: &Curve, index: usize) -> Self {
        Self::within(curve, index, i32::MAX)
    }

    /// The table of `curve`, with its bounds clamped to ±`most`.
    pub(crate) fn within(curve: &Curve, index: usize, most: i32) -> Self {
        let span = |step| {
            let [lower, upper] = curve.band(time_of(step)).map(|bound| bound.0.clamp(-most, most));
            [lower, upper - lower]
        };
        let hash_factor = Random::new(index as u64).bits() | 1;
        Self { hash_factor, steps: std::array::from_fn(span), last: span(STEPS) }
    }

    /// The value in 16.16, on a straight line between steps.
    #[inline]
    pub(crate) fn smooth(&self, progress: i32, seed: u32) -> i32 {
        let chance = Fixed((seed.wrapping_mul(self.hash_factor) >> 16) as i32);
        let at = |step: usize| {
            let [lower, width] = *self.steps.get(step).unwrap_or(&self.last);
            lower + chance.of(width)
        };
        let (from, to) = (at(step_of(progress)), at(step_of(progress) + 1));
        from + scale(to - from, progress % (1 << BETWEEN_BITS), BETWEEN_BITS)
    }

    /// The values at the nearest steps. That is enough for motion, whose steps add up to a smooth
    /// path.
    #[inline(always)]
    pub(crate) fn nearest<S: Simd>(&self, progress: i32x8<S>, seed: i32x8<S>) -> i32x8<S> {
        let step = rounded(progress, BETWEEN_BITS).min(STEPS as i32 - 1);
        let (lower, width) = look_up(&self.steps, step);
        lower + fraction(width, top_half(seed * self.hash_factor as i32))
    }
}

/// The product of gradients at even steps. It is not blended, so a sharp change stays sharp.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct GradientTable([(Rgb, u8); STEPS]);

impl GradientTable {
    pub(crate) fn of(gradients: &[&Gradient]) -> Self {
        Self(std::array::from_fn(|step| {
            let tints = gradients.iter().map(|gradient| gradient.at(time_of(step)));
            tints.fold((Rgb::WHITE, u8::MAX), |(colour, alpha), (tint, cover)| {
                (colour.modulate(tint), (u32::from(alpha) * u32::from(cover) / 255) as u8)
            })
        }))
    }

    pub(crate) fn sample(&self, progress: i32) -> (Rgb, u8) {
        self.0[step_of(progress)]
    }
}

/// Few enough to stay in the processor's first cache while particles stream through it.
const DIRECTION_COUNT: usize = 1024;
const DIRECTION_STEP: usize = (1 << 16) / DIRECTION_COUNT;

/// The vector of each angle, to the nearest 1,024th of a turn.
pub(crate) struct DirectionTable([[i32; 2]; DIRECTION_COUNT]);

pub(crate) static DIRECTIONS: LazyLock<DirectionTable> = LazyLock::new(|| {
    DirectionTable(std::array::from_fn(|index| {
        Angle((index * DIRECTION_STEP) as u16).direction().into()
    }))
});

impl DirectionTable {
    /// The two parts of eight directions, in 16.16.
    #[inline(always)]
    pub(crate) fn directions<S: Simd>(&self, angles: i32x8<S>) -> (i32x8<S>, i32x8<S>) {
        let (x, y) = look_up(&self.0, rounded(angles, DIRECTION_STEP.ilog2()));
        (x >> (UNIT_BITS - 16), y >> (UNIT_BITS - 16))
    }
}

/// The nearest angle that the direction table has.
pub(crate) fn nearest_direction(angle: Angle) -> Angle {
    Angle(((usize::from(angle.0) + DIRECTION_STEP / 2) / DIRECTION_STEP * DIRECTION_STEP) as u16)
}

/// The vector of this length and angle.
pub(crate) fn polar(length: i32, angle: Angle) -> IVec2 {
    IVec2::from(DIRECTIONS.0[usize::from(nearest_direction(angle).0) / DIRECTION_STEP])
        .map(|part| scale(length, part, UNIT_BITS))
}

/// `a * b / 2^bits`, to the nearest. It must fit.
#[inline]
pub(crate) fn scale(a: i32, b: i32, bits: u32) -> i32 {
    let product = (i64::from(a) * i64::from(b) + (1 << (bits - 1))) >> bits;
    debug_assert!(i32::try_from(product).is_ok(), "{a} * {b} >> {bits} overflows");
    product as i32
}
