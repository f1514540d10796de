//! Seeking by snapshots, in a state that can only step forward.
//!
//! Snapshots are kept at an even interval. When they outgrow their budget the interval doubles and
//! every other one goes, so the longest replay grows slowly and is the same all along the timeline.
//! Dropping the oldest would leave the start of a long timeline with none.

use std::collections::BTreeMap;

/// The ticks between snapshots until the budget is reached.
const FIRST_INTERVAL: u64 = 8;

/// A value that can estimate its size in memory.
pub trait MemorySize {
    /// About how much memory a clone takes.
    fn bytes(&self) -> usize;
}

/// A cache of snapshots that gives a state at any tick.
#[derive(Clone, Debug)]
pub struct SeekCache<S> {
    start: S,
    now: S,
    tick: u64,
    /// The snapshots by tick, each with its size in bytes.
    snapshots: BTreeMap<u64, (S, usize)>,
    interval: u64,
    bytes: usize,
    budget: usize,
}

impl<S: Clone + MemorySize> SeekCache<S> {
    /// `start` is the state at tick 0. It and the present state are not counted in the budget.
    pub fn new(start: S, budget_bytes: usize) -> Self {
        Self {
            now: start.clone(),
            start,
            tick: 0,
            snapshots: BTreeMap::new(),
            interval: FIRST_INTERVAL,
            bytes: 0,
            budget: budget_bytes,
        }
    }

    /// The state after `tick` steps from the start. What `step` does must depend on the state
    /// alone; call [`Self::reset`] when anything else that it reads has changed.
    pub fn seek(&mut self, tick: u64, mut step: impl FnMut(&mut S)) -> &S {
        let nearest = self.snapshots.range(..=tick).next_back();
        let (from, state) = nearest.map_or((0, &self.start), |(&from, (state, _))| (from, state));
        if !(from..=tick).contains(&self.tick) {
            self.now.clone_from(state);
            self.tick = from;
        }
        while self.tick < tick {
            step(&mut self.now);
            self.tick += 1;
            self.take_snapshot();
        }
        &self.now
    }

    /// Drops the snapshots and goes back to tick 0, with a new start.
    pub fn reset(&mut self, start: S) {
        *self = Self::new(start, self.budget);
    }

    /// The state that the last seek reached.
    pub fn state(&self) -> &S {
        &self.now
    }

    /// The tick of that state.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The size of the snapshots, which is within the budget.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Keeps the present state if it is due. A seek starts from the nearest snapshot, so it never
    /// passes one that is already kept.
    fn take_snapshot(&mut self) {
        if !self.tick.is_multiple_of(self.interval) {
            return;
        }
        let size = self.now.bytes().max(size_of::<(u64, S, usize)>());
        // One state that could never fit must not cost all the others their place.
        if size > self.budget {
            return;
        }
        while size > self.budget - self.bytes {
            self.interval *= 2;
            self.snapshots.retain(|tick, _| tick.is_multiple_of(self.interval));
            self.bytes = self.snapshots.values().map(|(_, size)| size).sum();
            if !self.tick.is_multiple_of(self.interval) {
                return;
            }
        }
        self.snapshots.insert(self.tick, (self.now.clone(), size));
        self.bytes += size;
    }
}
