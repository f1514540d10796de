//! The cells that the automap shows.

use glam::IVec2;
use serde::{Deserialize, Serialize};
use twinray_grid::{MAX_SIDE, row_major};

/// A bitmask of the cells that the player has seen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeenCells {
    size: IVec2,
    words: Vec<u32>,
}

impl SeenCells {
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

    /// These cells in a level of `size`. If the bitmask is damaged, none of them is seen.
    pub(crate) fn resized(&self, size: IVec2) -> Self {
        let mut resized = Self::new(size);
        let is_in_range = self.size.min_element() >= 0 && self.size.max_element() <= MAX_SIDE;
        if is_in_range && self.is_like(&Self::new(self.size)) {
            let seen = row_major(IVec2::ZERO, self.size).filter(|&cell| self.contains(cell));
            seen.for_each(|cell| resized.insert(cell));
        }
        resized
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
