//! Which things are in each cell, so that a body meets only its neighbours.
//!
//! Each cell heads a linked list. The order of a list depends on how its things came there, which a
//! save does not hold, so whoever picks among them breaks ties by index.

use glam::IVec2;
use twinray_grid::{CELL_BITS, Grid, POINTS_PER_UNIT, places};

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Bodies {
    first: Grid<u32>,
    next: Vec<u32>,
}

impl Bodies {
    /// Room for `count` things in a level of `size` cells, with none of them filed.
    pub(crate) fn new(size: IVec2, count: usize) -> Self {
        Self { first: Grid::from_fn(size, |_| NONE), next: vec![NONE; count] }
    }

    pub(crate) fn insert(&mut self, index: usize, cell: IVec2) {
        self.next[index] = std::mem::replace(&mut self.first[cell], index as u32);
    }

    /// Takes out a thing that is filed under `cell`.
    pub(crate) fn remove(&mut self, index: usize, cell: IVec2) {
        let earlier = self.in_cell(cell).find(|&other| self.next[other] == index as u32);
        match earlier {
            Some(earlier) => self.next[earlier] = self.next[index],
            None => self.first[cell] = self.next[index],
        }
    }

    pub(crate) fn in_cell(&self, cell: IVec2) -> impl Iterator<Item = usize> {
        let link = |index: u32| (index != NONE).then_some(index as usize);
        let first = self.first.get(cell).copied().and_then(link);
        std::iter::successors(first, move |&index| link(self.next[index]))
    }

    /// At least those whose middles are within `reach` of `position` on both axes, in world units.
    pub(crate) fn near(&self, position: IVec2, reach: i32) -> impl Iterator<Item = usize> {
        let cell = |position: IVec2| (position * POINTS_PER_UNIT) >> CELL_BITS;
        places(cell(position - reach), cell(position + reach) + 1).flat_map(|at| self.in_cell(at))
    }
}
