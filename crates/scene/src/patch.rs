//! Light patches, and the marks that say which of them a frame needs.
//!
//! A patch is a square of 5×5 light samples, one cell across, on one of the *faces* of a [`Space`].
//! Walls are cut into *tiers* at whole cells of height, counted from the one that the floor is in.
//! Patches do not share the samples on their edges, which is why light cannot be interpolated
//! through a wall.

use std::sync::atomic::{AtomicU32, Ordering};

use bytemuck::{Pod, Zeroable};
use twinray_fixed::Rgb;
use twinray_grid::CELL_BITS;

use crate::{FrameUniforms, Space};

/// The distance between a patch's samples is 2 to this power.
pub const SAMPLE_BITS: u32 = CELL_BITS - 2;
/// Samples along a side of a patch, both edges included.
pub const SAMPLES_ACROSS: usize = 5;
/// Samples in a patch, row by row. In `classic` they are all the same.
pub const SAMPLES: usize = SAMPLES_ACROSS * SAMPLES_ACROSS;
/// The most tiers of a face.
pub const MAX_TIERS: u32 = 65;
/// In place of the index of a space's first patch: no lamp lights the space.
pub const NO_PATCH: u32 = u32::MAX;

/// The place of a patch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    /// Its space.
    pub space: Space,
    /// Its face, below [`FACES`](Self::FACES).
    pub face: u32,
    /// 0 on a floor or a ceiling.
    pub tier: u32,
}

impl Patch {
    /// The floor. Its rows run from north to south, as do the next two faces'.
    pub const FLOOR: u32 = 0;
    /// The ceiling.
    pub const CEILING: u32 = 1;
    /// A horizontal slice through the air, which lights sprites. This and the later faces have
    /// tiers.
    pub const AIR: u32 = 2;
    /// The side of a door or a push wall in the cell that faces the eye. Its rows run downward.
    pub const INNER: u32 = 3;
    /// The wall on the east edge. The other three [`Side`](twinray_grid::Side)s follow.
    pub const EDGE: u32 = 4;
    /// How many faces there are.
    pub const FACES: u32 = 8;

    /// The bits that it sets in its space's [`Marks`].
    #[inline]
    pub fn mark(self) -> u32 {
        1 << self.face | 1 << (Self::FACES + self.tier).min(31)
    }
}

/// The patches of one space that a frame needs: a bit for each face, and above those a bit for each
/// tier. The top bit stands for all further tiers. Every marked face has every tier up to the
/// highest, and its patches are stored in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(pub u32);

impl Marks {
    /// The number of tiers in each marked face, apart from the floor and the ceiling, which have
    /// one.
    #[inline]
    pub fn tiers(self) -> u32 {
        if self.0 >> 31 != 0 { MAX_TIERS } else { (self.0 >> Patch::FACES | 1).ilog2() + 1 }
    }

    /// How many patches the faces before `face` have.
    #[inline]
    pub fn patches_before(self, face: u32) -> u32 {
        let earlier = self.0 & ((1 << face) - 1);
        (earlier & 3).count_ones() + (earlier >> Patch::AIR).count_ones() * self.tiers()
    }

    /// The patches of `space`, in order.
    #[inline]
    pub fn patches(self, space: Space) -> impl Iterator<Item = Patch> {
        let (mut faces, mut tier, tiers) = (self.0 & ((1 << Patch::FACES) - 1), 0, self.tiers());
        std::iter::from_fn(move || {
            let patch = Patch { space, face: (faces != 0).then(|| faces.trailing_zeros())?, tier };
            tier += 1;
            if tier == tiers || patch.face < Patch::AIR {
                (faces, tier) = (faces & (faces - 1), 0);
            }
            Some(patch)
        })
    }
}

/// The samples of one patch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct LightPatch {
    /// Its place: from the top, 21 bits for its space's slot, 3 for its face and 8 for its tier.
    pub place: u32,
    /// The space's own light, plus that of the lamps.
    pub samples: [Rgb; SAMPLES],
}

/// The [`Marks`] of each space of the light cache. Invocations share them, and the order of their
/// writes cannot matter.
#[derive(Debug, Default)]
pub struct VisiblePatches(Vec<AtomicU32>);

impl VisiblePatches {
    /// Resizes it to `slots` spaces, and clears every mark.
    pub fn reset(&mut self, slots: usize) {
        self.0.clear();
        self.0.resize_with(slots, AtomicU32::default);
    }

    /// Marks `patch`, if its space is in the cache.
    #[inline]
    pub fn mark_patch(&self, frame: &FrameUniforms, patch: Patch) {
        // Reading first avoids contention for the cache line when the bits are already set.
        if let Some(slot) = frame.cache_slot(patch.space)
            && !self.get(slot).0 & patch.mark() != 0
        {
            self.0[slot].fetch_or(patch.mark(), Ordering::Relaxed);
        }
    }

    /// The marks of the space that has `slot`.
    #[inline]
    pub fn get(&self, slot: usize) -> Marks {
        Marks(self.0[slot].load(Ordering::Relaxed))
    }

    /// The marks of every slot, to be changed.
    pub fn words(&mut self) -> impl Iterator<Item = &mut u32> {
        self.0.iter_mut().map(AtomicU32::get_mut)
    }
}
