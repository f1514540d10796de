//! Runs: the rows of one screen column that show one surface of one cell.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use twinray_grid::{Axis, Side};

/// One surface of one cell, in a word. From the top, it has 11 bits for each coordinate of the cell
/// plus 1, 4 unused, 1 for [`ABOVE`](Self::ABOVE), 3 for its kind and 2 for its side.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Surface(pub u32);

impl Surface {
    /// The cell's floor.
    pub const FLOOR: u32 = 0;
    /// Its ceiling.
    pub const CEILING: u32 = 1;
    /// The sky above it.
    pub const SKY: u32 = 2;
    /// The face of its neighbour's shape, on the edge between them. This and the later kinds are
    /// *walls*, which are upright.
    pub const EDGE: u32 = 3;
    /// The face of its own shape, within it.
    pub const INNER: u32 = 4;
    /// The face from its floor up to its neighbour's.
    pub const STEP: u32 = 5;
    /// The face from its ceiling down to its neighbour's. Under the sky, it starts at the
    /// neighbour's top.
    pub const DROP: u32 = 6;
    /// A sprite, which has its index in place of a cell. Only a [`Pick`](crate::Pick) has this.
    pub const SPRITE: u32 = 7;
    /// Added to the kind of a surface that is seen from above the top of its cell. Such a
    /// [`FLOOR`](Self::FLOOR) is that top.
    pub const ABOVE: u32 = 8;

    /// The sprite that has `index` in the scene.
    #[inline]
    pub fn of_sprite(index: usize) -> Self {
        Self((index as u32) << 10 | Self::SPRITE << 2)
    }

    /// The index of the sprite that it is, if it is one.
    #[inline]
    pub fn sprite(self) -> Option<usize> {
        (self.kind() == Self::SPRITE).then_some(self.0 as usize >> 10)
    }

    /// The surface of this `kind` that is seen from within `cell`, which is at most one outside the
    /// grid. For a wall, `side` is the index of the [`Side`] that one looks toward.
    #[inline]
    pub fn new(cell: IVec2, kind: u32, side: u32) -> Self {
        Self(((cell.x + 1) as u32) << 21 | ((cell.y + 1) as u32) << 10 | kind << 2 | side)
    }

    /// The cell that it is seen from.
    #[inline]
    pub fn cell(self) -> IVec2 {
        IVec2::new((self.0 >> 21) as i32, (self.0 >> 10 & 0x7ff) as i32) - 1
    }

    /// Its kind: a constant from [`FLOOR`](Self::FLOOR) to [`SPRITE`](Self::SPRITE).
    #[inline]
    pub fn kind(self) -> u32 {
        self.0 >> 2 & (Self::ABOVE - 1)
    }

    /// Whether it is seen from above the top of its cell.
    #[inline]
    pub fn is_above(self) -> bool {
        self.0 >> 2 & Self::ABOVE != 0
    }

    /// The index of the side that one looks toward.
    #[inline]
    pub fn side(self) -> u32 {
        self.0 & 3
    }

    /// The axis that a wall is on.
    #[inline]
    pub fn axis(self) -> Axis {
        (self.0 & 1) as Axis
    }

    /// Whether it is upright.
    #[inline]
    pub fn is_wall(self) -> bool {
        self.kind() >= Self::EDGE
    }

    /// The cell whose tile a wall belongs to.
    #[inline]
    pub fn owner(self) -> IVec2 {
        let beyond = i32::from(self.kind() != Self::INNER);
        self.cell() + Side::ALL[self.side() as usize].step() * beyond
    }
}

impl std::fmt::Debug for Surface {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let place = if self.is_above() { "above" } else { "in" };
        write!(formatter, "kind {} {place} cell {}, side {}", self.kind(), self.cell(), self.side())
    }
}

/// The rows of one column that show one surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Run {
    /// Its first row in the low 16 bits, and the row after its last in the high 16 bits.
    pub rows: u32,
    /// What it shows.
    pub surface: Surface,
    /// How deep a wall is: at least 1. For the sky, how deep the ray of its rows ended.
    pub depth: i32,
    /// Where the ray meets a wall, from the north or west of its cell: below `CELL`.
    pub along: i32,
}

impl Run {
    /// Its first row.
    #[inline]
    pub fn top(&self) -> i32 {
        (self.rows & 0xffff) as i32
    }

    /// The row after its last.
    #[inline]
    pub fn bottom(&self) -> i32 {
        (self.rows >> 16) as i32
    }
}
