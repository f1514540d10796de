//! Curves, gradients and sines worked out beforehand, so that a particle costs no division.

use std::sync::LazyLock;

use twinray_fixed::{Angle, Fixed, Rgb, UNIT_BITS};

use crate::{Curve, Gradient};

/// The fraction bits of *progress*, the part of its life that a particle has lived. It is below 1.
pub(crate) const PROGRESS_BITS: u32 = 24;

const STEP_BITS: u32 = 8;
const STEPS: usize = 1 << STEP_BITS;
const BETWEEN_BITS: u32 = PROGRESS_BITS - STEP_BITS;

fn time_of(step: usize) -> Fixed {
    Fixed((step << (16 - STEP_BITS)) as i32)
}

/// A curve's bounds at even steps, with straight lines between them.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Band([[Fixed; 2]; STEPS + 1]);

impl Band {
    pub(crate) fn of(curve: &Curve) -> Self {
        Self(std::array::from_fn(|step| curve.band(time_of(step))))
    }

    /// The value in 16.16, where `chance` is in 65,536ths of the way up the band.
    #[inline]
    pub(crate) fn sample(&self, progress: u32, chance: u16) -> i64 {
        let step = (progress >> BETWEEN_BITS) as usize % STEPS;
        let pick = |[lower, upper]: [Fixed; 2]| {
            i64::from(lower.0) + ((i64::from(upper.0 - lower.0) * i64::from(chance)) >> 16)
        };
        let (from, to) = (pick(self.0[step]), pick(self.0[step + 1]));
        from + (((to - from) * i64::from(progress % (1 << BETWEEN_BITS))) >> BETWEEN_BITS)
    }
}

/// The product of gradients at even steps. It is not blended, so a sharp change stays sharp.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Tints([(Rgb, u8); STEPS]);

impl Tints {
    pub(crate) fn of(gradients: &[&Gradient]) -> Self {
        Self(std::array::from_fn(|step| {
            let tints = gradients.iter().map(|gradient| gradient.at(time_of(step)));
            tints.fold((Rgb::WHITE, u8::MAX), |(colour, alpha), (tint, cover)| {
                (tint.lit_by(colour), (u32::from(alpha) * u32::from(cover) / 255) as u8)
            })
        }))
    }

    pub(crate) fn sample(&self, progress: u32) -> (Rgb, u8) {
        self.0[(progress >> BETWEEN_BITS) as usize % STEPS]
    }
}

const SINES: usize = 4096;
const SINE_STEP: usize = (1 << 16) / SINES;
static SINE: LazyLock<[i32; SINES]> =
    LazyLock::new(|| std::array::from_fn(|index| Angle((index * SINE_STEP) as u16).sin()));

/// The angle that [`parts`] takes for this one.
#[inline]
pub(crate) fn nearest_step(angle: Angle) -> Angle {
    Angle(((usize::from(angle.0) + SINE_STEP / 2) / SINE_STEP * SINE_STEP) as u16)
}

/// The parts of `length` along angle 0 and a quarter turn on, with `bits` fraction bits dropped.
/// They are rounded to the nearest, or a cloud would drift north-west. The result must fit.
#[inline]
pub(crate) fn parts(length: i64, angle: Angle, bits: u32) -> [i32; 2] {
    let (sines, index) = (&*SINE, usize::from(nearest_step(angle).0) / SINE_STEP);
    [index + SINES / 4, index]
        .map(|index| rounded(length * i64::from(sines[index % SINES]), UNIT_BITS + bits))
}

/// The whole number nearest to one with `bits` fraction bits. It must fit.
#[inline]
pub(crate) fn rounded(number: i64, bits: u32) -> i32 {
    let whole = (number + (1 << (bits - 1))) >> bits;
    debug_assert!(i32::try_from(whole).is_ok(), "{whole} overflows");
    whole as i32
}
