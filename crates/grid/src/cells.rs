//! The grid of cells, and the units that a cell is measured in.

use std::ops::{Index, IndexMut};

use glam::IVec2;

use crate::row_major;

/// The fraction bits of a point.
pub const CELL_BITS: u32 = 16;
/// The side of a cell, as a distance between points.
pub const CELL: i32 = 1 << CELL_BITS;
/// The side of a cell in world units, which files and the simulation use.
pub const CELL_UNITS: i32 = 64;
/// One world unit, as a distance between points.
pub const POINTS_PER_UNIT: i32 = CELL / CELL_UNITS;
/// The most cells along either side of a level.
pub const MAX_SIDE: i32 = 1024;

/// A side of a cell. As an index, it follows the angles: east first, then clockwise on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Toward +x.
    East,
    /// Toward +y.
    South,
    /// Toward −x.
    West,
    /// Toward −y.
    North,
}

impl Side {
    /// All four, in index order.
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// The step to the neighbour on this side.
    pub const fn step(self) -> IVec2 {
        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y][self as usize]
    }
}

/// One value for each cell of a level, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: IVec2,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// Calls `value` for each cell, row by row. Both sides are in `1..=MAX_SIDE`.
    pub fn from_fn(size: IVec2, value: impl FnMut(IVec2) -> T) -> Self {
        assert!(size.min_element() >= 1 && size.max_element() <= MAX_SIDE, "a grid of {size}");
        Self { size, values: row_major(IVec2::ZERO, size).map(value).collect() }
    }

    /// The width and height, in cells.
    #[inline]
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Whether `cell` is inside the grid.
    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        (cell.x as u32) < self.size.x as u32 && (cell.y as u32) < self.size.y as u32
    }

    /// The value of `cell`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<&T> {
        self.contains(cell).then(|| &self.values[(cell.y * self.size.x + cell.x) as usize])
    }

    /// Every value, row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Every cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, &T)> {
        row_major(IVec2::ZERO, self.size).zip(&self.values)
    }
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: IVec2) -> &T {
        self.get(cell).expect("the cell is in the grid")
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    fn index_mut(&mut self, cell: IVec2) -> &mut T {
        assert!(self.contains(cell), "the cell is in the grid");
        &mut self.values[(cell.y * self.size.x + cell.x) as usize]
    }
}
