//! The undo history.

use std::collections::VecDeque;

use super::step::{UndoDirection, UndoStep};

/// The oldest steps are dropped when there are more than this, or they take more than
/// [`MAX_BYTES`].
const MAX_STEPS: usize = 4096;
const MAX_BYTES: usize = 256 << 20;
/// This many steps are kept whatever their size.
const MIN_STEPS: usize = 64;

/// The undo and redo stack.
#[derive(Default)]
pub(super) struct UndoHistory {
    /// The steps, oldest first, each with the version that it produces.
    steps: VecDeque<(UndoStep, u64)>,
    done: usize,
    /// The version before the oldest step.
    first_version: u64,
    last_version: u64,
}

impl UndoHistory {
    pub(super) fn push(&mut self, step: UndoStep) {
        self.last_version += 1;
        self.steps.truncate(self.done);
        self.steps.push_back((step, self.last_version));
        while self.steps.len() > MAX_STEPS
            || self.steps.len() > MIN_STEPS && self.bytes() > MAX_BYTES
        {
            self.first_version = self.steps.pop_front().expect("there are many").1;
        }
        self.done = self.steps.len();
    }

    /// Moves one step in `direction`, and returns that step.
    pub(super) fn travel(&mut self, direction: UndoDirection) -> Option<&UndoStep> {
        let index =
            if direction == UndoDirection::Back { self.done.checked_sub(1)? } else { self.done };
        let (step, _) = self.steps.get(index)?;
        self.done = index + direction as usize;
        Some(step)
    }

    /// Removes the newest step, if it has not been undone and was made from `version`.
    pub(super) fn take_last(&mut self, version: u64) -> Option<UndoStep> {
        let before = self.done.checked_sub(1).filter(|_| self.done == self.steps.len())?;
        (self.version_after(before) == version).then_some(())?;
        self.done = before;
        self.steps.pop_back().map(|(step, _)| step)
    }

    pub(super) fn version(&self) -> u64 {
        self.version_after(self.done)
    }

    fn version_after(&self, steps: usize) -> u64 {
        steps.checked_sub(1).map_or(self.first_version, |last| self.steps[last].1)
    }

    pub(super) fn labels(&self) -> [Option<&'static str>; 2] {
        [self.done.checked_sub(1), Some(self.done)]
            .map(|index| Some(self.steps.get(index?)?.0.label))
    }

    pub(super) fn done(&self) -> usize {
        self.done
    }

    pub(super) fn bytes(&self) -> usize {
        self.steps.iter().map(|(step, _)| step.bytes).sum()
    }
}
