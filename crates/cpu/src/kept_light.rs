//! The caches of light that last from frame to frame. A lamp's shadows on a space are kept until the
//! lamp or something near it moves. A space's patches are kept until one of its lamps changes in any
//! way.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use twinray_fixed::Rgb;
use twinray_scene::{LampIds, LightPatch, Marks, Space};

use crate::patch_light::PatchTable;
use crate::space_shadows::SpaceShadows;

/// The number of shards. Each has its own lock, so that threads seldom wait for each other.
const SHARDS: usize = 64;
/// A shard is emptied of its shadows when their total [`SpaceShadows::size`] is this.
const SHARD_SHADOWS: usize = 3500;
/// The same limit for the total [`KeptSpace::size`] of its spaces.
const SHARD_ITEMS: usize = 1000;
/// A shard is swept of stale shadows when it has this many more than twice those that its last
/// sweep left. So a sweep's cost is spread over the insertions before it.
const SWEEP_MARGIN: usize = 8;

/// All that the shadows on a space depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ShadowKey {
    /// The [`serial`](twinray_scene::LampId::serial) of the lamp.
    pub(crate) lamp: u64,
    pub(crate) space: Space,
    /// Which side of the space's door the eye is on.
    pub(crate) side: i32,
}

/// All that a lamp's light depends on: its serial, its colour and its intensity.
pub(crate) type LampState = (u64, Rgb, i32);

/// The patches of one space that have been lit, with all that they depend on.
#[derive(Debug, Default)]
pub(crate) struct KeptSpace {
    /// The space's own light, and which side of its shape the eye is on.
    own: (Rgb, i32),
    lamps: Vec<LampState>,
    /// Which patches it has.
    pub(crate) marks: Marks,
    pub(crate) patches: Vec<(LightPatch, PatchTable)>,
}

impl KeptSpace {
    /// Whether it has every patch in `marks`, lit by the same `own` light and `lamps`. If not, it
    /// drops its patches, and its marks then say which ones the caller must compute.
    #[inline(always)]
    pub(crate) fn try_reuse(
        &mut self,
        marks: Marks,
        own: (Rgb, i32),
        lamps: impl Iterator<Item = LampState> + Clone,
    ) -> bool {
        if self.own != own || !self.lamps.iter().copied().eq(lamps.clone()) {
            (self.own, self.marks) = (own, Marks(0));
            self.lamps.clear();
            self.lamps.extend(lamps);
        }
        let has_all = marks.0 & !self.marks.0 == 0;
        if !has_all {
            self.marks.0 |= marks.0;
            self.patches.clear();
        }
        has_all
    }

    /// A measure of its memory, in patches.
    #[inline(always)]
    pub(crate) fn size(&self) -> usize {
        self.patches.capacity() + self.lamps.capacity() / 16
    }
}

/// The shadows of one shard.
#[derive(Debug, Default)]
pub(crate) struct KeptShadows {
    shadows: FxHashMap<ShadowKey, SpaceShadows>,
    /// The sum of their sizes.
    size: usize,
    /// How many the last sweep left.
    left_by_sweep: usize,
}

impl KeptShadows {
    #[inline(always)]
    pub(crate) fn get(&self, key: &ShadowKey) -> Option<&SpaceShadows> {
        self.shadows.get(key)
    }

    /// Keeps `shadows` for `key`, which has none yet.
    pub(crate) fn insert(&mut self, key: ShadowKey, shadows: SpaceShadows) {
        self.size += shadows.size();
        self.shadows.insert(key, shadows);
    }

    /// Drops them all if they take too much memory. From time to time it drops those of the lamps
    /// that `ids` has forgotten, which can never be used again.
    fn trim(&mut self, ids: &LampIds) {
        if self.shadows.len() >= 2 * self.left_by_sweep + SWEEP_MARGIN {
            self.shadows.retain(|key, _| ids.is_live(key.lamp));
            self.size = self.shadows.values().map(SpaceShadows::size).sum();
            self.left_by_sweep = self.shadows.len();
        }
        if self.size >= SHARD_SHADOWS {
            self.shadows.clear();
            (self.size, self.left_by_sweep) = (0, 0);
        }
    }
}

/// One shard of the caches.
#[derive(Debug, Default)]
pub(crate) struct Shard {
    pub(crate) shadows: KeptShadows,
    pub(crate) spaces: FxHashMap<Space, KeptSpace>,
    /// The sum of the spaces' sizes.
    pub(crate) size: usize,
}

/// The kept shadows and patches.
#[derive(Debug)]
pub(crate) struct KeptLight([Mutex<Shard>; SHARDS]);

impl Default for KeptLight {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }
}

impl KeptLight {
    /// Locks the shard that has `space`, and empties it if it is full.
    pub(crate) fn shard(&self, space: Space, ids: &LampIds) -> MutexGuard<'_, Shard> {
        let shard = &self.0[(space.cell.y * 8 + space.cell.x) as usize % SHARDS];
        let mut shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
        shard.shadows.trim(ids);
        if shard.size >= SHARD_ITEMS {
            (shard.spaces, shard.size) = Default::default();
        }
        shard
    }
}
