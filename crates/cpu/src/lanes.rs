//! SIMD lanes. Sixteen neighbouring pixels of a row are a *block*, and their columns are a *packet*.
//!
//! Whatever works on blocks is `#[inline(always)]`, because only code that is inlined into the
//! dispatched function gets its instruction set.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u16x32, u32x16};

pub(crate) const LANES: usize = 16;

/// A bit for each lane.
pub(crate) type LaneSet = u16;

/// The indices of the lanes in `set`.
#[inline(always)]
pub(crate) fn each_lane(mut set: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize % LANES)?;
        set &= set - 1;
        Some(lane)
    })
}

/// Each of `values` times `factor`, shifted right by `bits`. The products have 64 bits.
#[inline(always)]
pub(crate) fn mul_shift_lanes<S: Simd>(values: u32x16<S>, factor: u32, bits: u32) -> u32x16<S> {
    let mut words = values.to_array();
    for word in &mut words {
        *word = ((u64::from(*word) * u64::from(factor)) >> bits) as u32;
    }
    u32x16::load_array(values.simd, words)
}

/// One word for each lane, in memory. It fills one cache line.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Words(pub(crate) [u32; LANES]);

impl Words {
    #[inline(always)]
    pub(crate) fn of<S: Simd>(vector: u32x16<S>) -> Self {
        Self(vector.to_array())
    }

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> u32x16<S> {
        u32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn signed<S: Simd>(&self, simd: S) -> i32x16<S> {
        self.load(simd).cast_signed()
    }

    #[inline(always)]
    pub(crate) fn halves<S: Simd>(&self, simd: S) -> u16x32<S> {
        self.load(simd).bitcast()
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, vector: u32x16<S>) {
        vector.store_array(&mut self.0);
    }

    /// Prefetches the block that is two to its right. The loops go down the rows, so the hardware
    /// prefetcher misses it.
    #[inline(always)]
    pub(crate) fn fetch_ahead<S: Simd>(&self, simd: S) {
        prefetch(simd, std::ptr::from_ref(self).wrapping_add(2));
    }
}

/// Starts loading the cache line of `address`. Stable Rust has such a hint only for x86.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch<S: Simd, T>(simd: S, address: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        prefetch_x86(sse2, address.cast());
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch_x86(_sse2: Sse2, address: *const i8) {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address);
    }
);

/// The x of each lane of `block`.
#[inline(always)]
pub(crate) fn columns_of<S: Simd>(simd: S, block: usize) -> u32x16<S> {
    u32x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
        + (block * LANES) as u32
}

/// The lower halves of two rows' words, side by side in each word.
#[inline(always)]
pub(crate) fn lower_halves<S: Simd>(first: u32x16<S>, second: u32x16<S>) -> u32x16<S> {
    first & 0xffff | second << 16
}

/// The same for their upper halves. With [`lower_halves`], it is its own inverse.
#[inline(always)]
pub(crate) fn upper_halves<S: Simd>(first: u32x16<S>, second: u32x16<S>) -> u32x16<S> {
    first >> 16 | second & 0xffff_0000
}
