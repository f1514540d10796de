//! The shadows of each lamp on each cell, which are kept until the lamp or something near it moves.

use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::IVec2;
use rustc_hash::FxHashMap;

use crate::cell_shadows::CellShadows;

/// How many parts it has, so that threads seldom wait for each other.
const SHARDS: usize = 64;
/// A part that has this many entries is emptied, which also drops those of lamps that have gone.
const SHARD_ENTRIES: usize = 3500;

/// All that the shadows on a cell depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ShadowKey {
    /// The [`serial`](twinray_scene::LampId::serial) of the lamp.
    pub(crate) lamp: u64,
    pub(crate) cell: IVec2,
    /// Which side of the cell's door the eye is on.
    pub(crate) side: i32,
}

/// One part of the cache.
pub(crate) type Shard = FxHashMap<ShadowKey, CellShadows>;

/// The kept shadows.
#[derive(Debug)]
pub(crate) struct ShadowCache([Mutex<Shard>; SHARDS]);

impl Default for ShadowCache {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }
}

impl ShadowCache {
    /// The part that has the shadows on `cell`.
    pub(crate) fn shard(&self, cell: IVec2) -> MutexGuard<'_, Shard> {
        let shard = &self.0[(cell.y * 8 + cell.x) as usize % SHARDS];
        let mut shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
        if shard.len() >= SHARD_ENTRIES {
            shard.clear();
        }
        shard
    }
}
