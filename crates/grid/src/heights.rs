//! The heights of a cell's floor and ceiling.

use bytemuck::{Pod, Zeroable};

use crate::CELL;

/// The floor and the ceiling of a cell, in 16.16 cells, with up positive. Both are within
/// [`MAX`](Self::MAX) of 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Heights {
    /// The floor.
    pub floor: i32,
    /// The ceiling. Under the sky it is only the least height of the walls around the cell.
    pub ceiling: i32,
    /// 1 if the cell is open to the sky, and otherwise 0.
    pub sky: u32,
}

impl Default for Heights {
    fn default() -> Self {
        Self::FLAT
    }
}

impl Heights {
    /// How far from 0 a floor or a ceiling can be.
    pub const MAX: i32 = 32 * CELL;
    /// The [`roof`](Self::roof) of a cell that is open to the sky. Nothing reaches it.
    pub const NO_ROOF: i32 = 4 * Self::MAX;
    /// The heights of a room that is one cell high.
    pub const FLAT: Self = Self { floor: 0, ceiling: CELL, sky: 0 };

    /// The heights of the open air above `top`.
    #[inline]
    pub fn above(top: i32) -> Self {
        Self { floor: top, ceiling: top, sky: 1 }
    }

    /// The height that nothing can rise past: the ceiling, or [`NO_ROOF`](Self::NO_ROOF) under the
    /// sky.
    #[inline]
    pub fn roof(self) -> i32 {
        if self.sky != 0 { Self::NO_ROOF } else { self.ceiling }
    }

    /// Whether the floor meets the roof, so that nothing passes.
    #[inline]
    pub fn is_closed(self) -> bool {
        self.floor >= self.roof()
    }

    /// The gap between this cell and its neighbour `other`.
    #[inline]
    #[must_use]
    pub fn opening(self, other: Self) -> Self {
        Self {
            floor: self.floor.max(other.floor),
            ceiling: self.ceiling.min(other.ceiling),
            sky: self.sky & other.sky,
        }
    }

    /// The nearest height to `height` that is strictly between the floor and the roof. In a closed
    /// cell, it is just above the floor.
    #[inline]
    pub fn inside(self, height: i32) -> i32 {
        height.min(self.roof() - 1).max(self.floor + 1)
    }
}
