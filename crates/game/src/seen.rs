//! What the automap knows.

use glam::IVec2;
use serde::{Deserialize, Serialize};

/// A bit for each cell of a level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    size: IVec2,
    words: Vec<u32>,
}

impl Seen {
    pub(crate) fn new(size: IVec2) -> Self {
        Self { size, words: vec![0; (size.element_product() as usize).div_ceil(32)] }
    }

    /// Whether the player has had `cell` in sight.
    pub fn contains(&self, cell: IVec2) -> bool {
        self.bit(cell).is_some_and(|(word, mask)| self.words[word] & mask != 0)
    }

    pub(crate) fn insert(&mut self, cell: IVec2) {
        if let Some((word, mask)) = self.bit(cell) {
            self.words[word] |= mask;
        }
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.size == other.size && self.words.len() == other.words.len()
    }

    fn bit(&self, cell: IVec2) -> Option<(usize, u32)> {
        (cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all()).then(|| {
            let index = (cell.y * self.size.x + cell.x) as usize;
            (index / 32, 1 << (index % 32))
        })
    }
}
