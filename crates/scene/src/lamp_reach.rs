//! The reach of a lamp: a conservative set of the cells that walls and closed doors let it light.
//!
//! Each quadrant is flood-filled outward from the lamp. A cell holds the range of directions that
//! enter it, and its far corner splits that range between its two far neighbours.

use glam::IVec2;
use twinray_fixed::wide::mul_div;
use twinray_grid::{CELL, CELL_BITS, Lamp, Rect, Shape};

use crate::limits::CHUNK_SIDE;
use crate::{RenderTile, TileMap};

/// The most cells from a lamp's own to the last that it reaches, along either axis.
const MAX_CELLS: usize = 34;
/// The side of a square that holds those and their neighbours.
const SIDE: usize = 2 * MAX_CELLS + 3;

/// A range of directions within a quadrant, both ends included. A direction is `y / (x + y)`, in
/// 65,536ths.
#[derive(Clone, Copy)]
struct Directions(i32, i32);

impl Directions {
    const NONE: Self = Self(i32::MAX, i32::MIN);
    const ALL: Self = Self(0, 1 << 16);

    fn is_empty(self) -> bool {
        self.0 > self.1
    }

    fn hull(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    fn within(self, first: i32, last: i32) -> Self {
        let cut = Self(self.0.max(first), self.1.min(last));
        if cut.is_empty() { Self::NONE } else { cut }
    }
}

/// The cells that one lamp may light, and the tiles that decide its shadows.
#[derive(Clone, Debug, Default)]
pub(crate) struct LampReach {
    /// Each chunk that has any, with a bit for each of its cells, row by row.
    pub(crate) chunks: Vec<(IVec2, u64)>,
    /// The tiles of those cells and of their neighbours, in order.
    pub(crate) tiles: Vec<u32>,
    /// A rectangle that holds those cells and their neighbours.
    pub(crate) bounds: Rect,
}

impl LampReach {
    /// Computes the reach of `lamp`, reusing this one's memory.
    pub(crate) fn find(&mut self, lamp: &Lamp, map: &TileMap) {
        // A bit for each cell of the square around the lamp.
        let (mut rows, home) = ([0_u128; SIDE], lamp.position >> CELL_BITS);
        let corner = home - (MAX_CELLS as i32 + 1);
        for step in [IVec2::ONE, IVec2::new(-1, 1), IVec2::new(1, -1), IVec2::NEG_ONE] {
            fill_quadrant(lamp, map, step, |cell| {
                rows[(cell.y - corner.y) as usize] |= 1 << (cell.x - corner.x);
            });
        }
        let grid = Rect::new(IVec2::ZERO, map.cells.size());
        let cells = |y: usize, mut bits: u128| {
            let all = std::iter::from_fn(move || {
                let x = (bits != 0).then(|| bits.trailing_zeros())?;
                bits &= bits - 1;
                Some(corner + IVec2::new(x as i32, y as i32))
            });
            all.filter(move |&cell| grid.contains(cell))
        };

        self.chunks.clear();
        for cell in (0..SIDE).flat_map(|y| cells(y, rows[y])) {
            if !is_dark_inside(map.tile_at(cell)) {
                self.add(cell);
            }
        }
        self.tiles.clear();
        self.bounds = Rect::EMPTY;
        for y in 0..SIDE {
            let near = rows[y.saturating_sub(1)] | rows[y] | rows[(y + 1).min(SIDE - 1)];
            for cell in cells(y, near << 1 | near | near >> 1) {
                let tile = map.cells[cell].tile;
                self.tiles.extend(Some(tile).filter(|tile| self.tiles.last() != Some(tile)));
                self.bounds = self.bounds.union(Rect::around(cell, 0));
            }
        }
        self.tiles.sort_unstable();
        self.tiles.dedup();
    }

    fn add(&mut self, cell: IVec2) {
        let (chunk, local) = (cell / CHUNK_SIDE, cell % CHUNK_SIDE);
        let bit = 1 << (local.y * CHUNK_SIDE + local.x);
        match self.chunks.iter_mut().rev().find(|(other, _)| *other == chunk) {
            Some((_, cells)) => *cells |= bit,
            None => self.chunks.push((chunk, bit)),
        }
    }
}

/// Whether `tile` is dark inside, right up to its faces.
fn is_dark_inside(tile: &RenderTile) -> bool {
    tile.shape.kind == Shape::BLOCK && tile.shape.shadows != 0
}

/// Calls `reached` with each cell toward `step` that a ray from `lamp` may enter, walls included.
fn fill_quadrant(lamp: &Lamp, map: &TileMap, step: IVec2, mut reached: impl FnMut(IVec2)) {
    let (home, local) = (lamp.position >> CELL_BITS, lamp.position & (CELL - 1));
    let first_corner = IVec2::select(step.cmpgt(IVec2::ZERO), CELL - local, local);
    // The directions that enter each cell of the next row from the row before it.
    let (mut across_y, mut width) = ([Directions::NONE; MAX_CELLS], 1);
    for y in 0..MAX_CELLS {
        let (mut across_x, mut next_width) = (Directions::NONE, 0);
        for (x, across_y) in across_y.iter_mut().enumerate() {
            if x >= width && across_x.is_empty() {
                break;
            }
            let offset = IVec2::new(x as i32, y as i32);
            let (cell, mut entering) = (home + offset * step, [across_x, *across_y]);
            if offset == IVec2::ZERO {
                entering = [Directions::ALL; 2];
            }
            (across_x, *across_y) = (Directions::NONE, Directions::NONE);
            if entering[0].hull(entering[1]).is_empty() || !lamp.is_near(cell) {
                continue;
            }
            reached(cell);
            let corner = first_corner + offset * CELL;
            let split = mul_div(corner.y, Directions::ALL.1, corner.x + corner.y);
            let [leaving_x, leaving_y] = passing(lamp, map.tile_at(cell), entering);
            (across_x, *across_y) =
                (leaving_x.within(0, split), leaving_y.within(split, Directions::ALL.1));
            if !across_y.is_empty() {
                next_width = x + 1;
            }
        }
        width = next_width;
        if width == 0 {
            return;
        }
    }
}

/// Given the directions `entering` a cell across each axis, those that can leave across each axis.
fn passing(lamp: &Lamp, tile: &RenderTile, entering: [Directions; 2]) -> [Directions; 2] {
    let Shape { kind, axis, gap, shadows, .. } = tile.shape;
    let mut leaving = [entering[0].hull(entering[1]); 2];
    if lamp.shadows == 0 {
        return leaving;
    }
    if is_dark_inside(tile) || tile.heights.is_closed() {
        return [Directions::NONE; 2];
    }
    if kind == Shape::PANEL && gap == 0 && shadows != 0 && !tile.is_gate() {
        leaving[axis as usize] = entering[1 - axis as usize];
    }
    leaving
}
