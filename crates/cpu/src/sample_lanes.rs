//! The layout of a cell's light samples in SIMD vectors, and division and square roots of those.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};
use twinray_scene::{SAMPLES, SAMPLES_ACROSS};

/// The samples in a vector. The lanes past a cell's last sample repeat it.
pub(crate) const GROUP: usize = 16;
/// The vectors in a cell.
pub(crate) const GROUPS: usize = SAMPLES.div_ceil(GROUP);

/// The column and the row of each sample of `group`.
#[inline(always)]
pub(crate) fn sample_coordinates<S: Simd>(simd: S, group: usize) -> [i32x16<S>; 2] {
    const PLACES: [[[i32; GROUP]; 2]; GROUPS] = {
        let (mut places, mut lane) = ([[[SAMPLES_ACROSS as i32 - 1; GROUP]; 2]; GROUPS], 0);
        while lane < SAMPLES {
            places[lane / GROUP][0][lane % GROUP] = (lane % SAMPLES_ACROSS) as i32;
            places[lane / GROUP][1][lane % GROUP] = (lane / SAMPLES_ACROSS) as i32;
            lane += 1;
        }
        places
    };
    let [columns, rows] = &PLACES[group];
    [i32x16::load_array_ref(simd, columns), i32x16::load_array_ref(simd, rows)]
}

/// `value` divided by `divisor`, or its square root if there is no divisor. The result is rounded
/// down and at most `most`, and is found one bit at a time.
#[inline(always)]
pub(crate) fn divide_or_root<S: Simd>(
    value: u32x16<S>,
    divisor: Option<u32x16<S>>,
    most: u32,
) -> u32x16<S> {
    let mut found = u32x16::splat(value.simd, 0);
    for bit in (0..u32::BITS - most.leading_zeros()).rev() {
        let guess = found | 1 << bit;
        found = (guess * divisor.unwrap_or(guess)).simd_le(value).select(guess, found);
    }
    found.min(most)
}
