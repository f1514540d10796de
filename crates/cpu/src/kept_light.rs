//! The caches of light that last from frame to frame. A lamp's shadows on a cell are kept until the
//! lamp or something near it moves. A cell's patches are kept until one of its lamps changes in any
//! way.

use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::IVec2;
use rustc_hash::FxHashMap;
use twinray_fixed::Rgb;
use twinray_scene::{LampIds, LightPatch, Marks};

use crate::cell_shadows::CellShadows;
use crate::patch_light::PatchTable;

/// The number of shards. Each has its own lock, so that threads seldom wait for each other.
const SHARDS: usize = 64;
/// A shard that has this many shadows is emptied of them.
const SHARD_SHADOWS: usize = 3500;
/// The same limit for the total [`KeptCell::size`] of its cells.
const SHARD_ITEMS: usize = 1000;
/// A shard is swept of stale shadows when it has this many more than twice those that its last
/// sweep left. So a sweep's cost is spread over the insertions before it.
const SWEEP_MARGIN: usize = 8;

/// All that the shadows on a cell depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ShadowKey {
    /// The [`serial`](twinray_scene::LampId::serial) of the lamp.
    pub(crate) lamp: u64,
    pub(crate) cell: IVec2,
    /// Which side of the cell's door the eye is on.
    pub(crate) side: i32,
}

/// All that a lamp's light depends on: its serial, its colour and its intensity.
pub(crate) type LampState = (u64, Rgb, i32);

/// The patches of one cell that have been lit, with all that they depend on.
#[derive(Debug, Default)]
pub(crate) struct KeptCell {
    /// The cell's own light, and which side of its shape the eye is on.
    own: (Rgb, i32),
    lamps: Vec<LampState>,
    /// Which patches it has.
    pub(crate) marks: Marks,
    pub(crate) patches: Vec<(LightPatch, PatchTable)>,
}

impl KeptCell {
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

/// One shard of the caches.
#[derive(Debug, Default)]
pub(crate) struct Shard {
    pub(crate) shadows: FxHashMap<ShadowKey, CellShadows>,
    pub(crate) cells: FxHashMap<IVec2, KeptCell>,
    /// The sum of the cells' sizes.
    pub(crate) size: usize,
    /// How many shadows the last sweep left.
    left_by_sweep: usize,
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
    /// Locks the shard that has `cell`, and empties it if it is full. From time to time it drops the
    /// shadows of the lamps that `ids` has forgotten, which can never be used again.
    pub(crate) fn shard(&self, cell: IVec2, ids: &LampIds) -> MutexGuard<'_, Shard> {
        let shard = &self.0[(cell.y * 8 + cell.x) as usize % SHARDS];
        let mut shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
        if shard.shadows.len() >= 2 * shard.left_by_sweep + SWEEP_MARGIN {
            shard.shadows.retain(|key, _| ids.is_live(key.lamp));
            shard.left_by_sweep = shard.shadows.len();
        }
        if shard.shadows.len() >= SHARD_SHADOWS {
            shard.shadows.clear();
            shard.left_by_sweep = 0;
        }
        if shard.size >= SHARD_ITEMS {
            (shard.cells, shard.size) = Default::default();
        }
        shard
    }
}
