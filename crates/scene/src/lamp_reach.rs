//! The reach of a lamp: a conservative set of the spaces that walls and closed doors let it light.
//!
//! Each quadrant is flood-filled outward from the lamp. A cell holds the range of directions that
//! enter it, and its far corner splits that range between its two far neighbours.
//!
//! Outdoors, light may also pass over tops. That is slower to trace, so it is done only for a lamp
//! that meets a top which is lower than itself, or than the highest thing in the scene. Such a lamp is
//! taken to reach every outdoor cell and every top within its radius.

use glam::IVec2;
use twinray_fixed::wide::mul_div;
use twinray_grid::{CELL, CELL_BITS, Lamp, Rect, Shape};

use crate::limits::CHUNK_SIDE;
use crate::{RenderTile, Space, TileMap};

/// The most cells from a lamp's own to the last that it reaches, along either axis.
const MAX_CELLS: usize = 34;
/// The side of a square that holds those, and two more cells all round.
const SIDE: usize = 2 * MAX_CELLS + 5;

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

/// A set of the cells of the square around a lamp, with a bit for each.
#[derive(Clone, Copy)]
struct CellSet {
    corner: IVec2,
    rows: [u128; SIDE],
}

impl CellSet {
    fn empty_around(lamp: &Lamp) -> Self {
        Self { corner: (lamp.position >> CELL_BITS) - (MAX_CELLS as i32 + 2), rows: [0; SIDE] }
    }

    fn insert(&mut self, cell: IVec2) {
        self.rows[(cell.y - self.corner.y) as usize] |= 1 << (cell.x - self.corner.x);
    }

    /// Its cells and their neighbours.
    fn grown(&self) -> Self {
        let rows = std::array::from_fn(|y| {
            let near =
                self.rows[y.saturating_sub(1)] | self.rows[y] | self.rows[(y + 1).min(SIDE - 1)];
            near << 1 | near | near >> 1
        });
        Self { rows, ..*self }
    }

    /// Those of its cells that are in `map`, row by row.
    fn cells_in(&self, map: &TileMap) -> impl Iterator<Item = IVec2> {
        let rows = (0..).zip(&self.rows).flat_map(move |(y, &(mut bits))| {
            std::iter::from_fn(move || {
                let x = (bits != 0).then(|| bits.trailing_zeros())?;
                bits &= bits - 1;
                Some(self.corner + IVec2::new(x as i32, y))
            })
        });
        rows.filter(|&cell| map.cells.contains(cell))
    }
}

/// The spaces that one lamp may light, and the tiles that decide its shadows.
#[derive(Clone, Debug, Default)]
pub(crate) struct LampReach {
    /// The first space of each chunk that has any, with a bit for each of its spaces, row by row.
    pub(crate) chunks: Vec<(Space, u64)>,
    /// The tiles of the cells that decide its shadows, in order.
    pub(crate) tiles: Vec<u32>,
    /// A rectangle that holds those cells.
    pub(crate) bounds: Rect,
    /// The lowest top that its light meets outdoors, or the least `i32` if the lamp is above that.
    lowest_top: i32,
}

impl LampReach {
    /// Computes the reach of `lamp` in a scene whose highest point is `highest`, reusing this one's
    /// memory.
    pub(crate) fn find(&mut self, lamp: &Lamp, map: &TileMap, highest: i32) {
        let (mut reached, outdoors) = fill(lamp, map, false);
        self.lowest_top = lowest_top(lamp, map, outdoors.as_ref());
        self.chunks.clear();
        let passes_over = self.passes_over(highest);
        if passes_over {
            reached = fill(lamp, map, true).0;
        }
        for cell in reached.cells_in(map).filter(|&cell| !is_dark_inside(map.tile_at(cell))) {
            self.add(Space::inside(cell));
        }
        if passes_over {
            let square = lamp.bounds().intersection(Rect::new(IVec2::ZERO, map.cells.size()));
            for cell in square.iter().filter(|&cell| lamp.is_near(cell)) {
                reached.insert(cell);
                if map.tile_at(cell).has_top() {
                    self.add(Space::above(cell));
                }
            }
        }
        // A ray is affected by the cells beside it, and their tops by the cells beside those.
        let (near, has_tops) = (reached.grown(), passes_over || outdoors.is_some());
        self.set_deciding_cells(&if has_tops { near.grown() } else { near }, map);
    }

    /// Whether the light passes over tops, in a scene whose highest point is `highest`.
    pub(crate) fn passes_over(&self, highest: i32) -> bool {
        self.lowest_top < highest
    }

    fn add(&mut self, space: Space) {
        let local = space.cell % CHUNK_SIDE;
        let (chunk, bit) =
            (Space { cell: space.cell - local, ..space }, 1 << (local.y * CHUNK_SIDE + local.x));
        match self.chunks.iter_mut().rev().find(|(other, _)| *other == chunk) {
            Some((_, cells)) => *cells |= bit,
            None => self.chunks.push((chunk, bit)),
        }
    }

    fn set_deciding_cells(&mut self, cells: &CellSet, map: &TileMap) {
        // The first tile says whether the map is under the sky.
        self.tiles.clear();
        self.tiles.push(0);
        self.bounds = Rect::EMPTY;
        for cell in cells.cells_in(map) {
            let tile = map.cells[cell].tile;
            self.tiles.extend(Some(tile).filter(|tile| self.tiles.last() != Some(tile)));
            self.bounds = self.bounds.union(Rect::around(cell, 0));
        }
        self.tiles.sort_unstable();
        self.tiles.dedup();
    }
}

/// The cells that a ray from `lamp` may enter, and those of them that are outdoors, if any are.
fn fill(lamp: &Lamp, map: &TileMap, passes_over: bool) -> (CellSet, Option<CellSet>) {
    let (mut reached, mut outdoors) = (CellSet::empty_around(lamp), None);
    for step in [IVec2::ONE, IVec2::new(-1, 1), IVec2::new(1, -1), IVec2::NEG_ONE] {
        fill_quadrant(lamp, map, step, passes_over, |cell, tile| {
            reached.insert(cell);
            if !tile.is_covered() {
                outdoors.get_or_insert_with(|| CellSet::empty_around(lamp)).insert(cell);
            }
        });
    }
    (reached, outdoors)
}

/// The [`LampReach::lowest_top`] of `lamp`, whose light enters the cells `outdoors`.
fn lowest_top(lamp: &Lamp, map: &TileMap, outdoors: Option<&CellSet>) -> i32 {
    let top_of =
        |cell: IVec2| if map.tile_at(cell).has_top() { map.top_at(cell) } else { i32::MAX };
    let lowest = outdoors.and_then(|cells| cells.grown().cells_in(map).map(top_of).min());
    let lowest = lowest.unwrap_or(i32::MAX);
    let is_above_own =
        map.tiles[0].heights.sky != 0 && lamp.height > top_of(lamp.position >> CELL_BITS);
    if is_above_own || lamp.height > lowest { i32::MIN } else { lowest }
}

/// Whether `tile` is dark inside, right up to its faces.
fn is_dark_inside(tile: &RenderTile) -> bool {
    tile.shape.kind == Shape::BLOCK && tile.shape.shadows != 0
}

/// Calls `reached` with each cell toward `step` that a ray from `lamp` may enter, walls included.
/// If the light `passes_over` tops, it may enter any cell under the sky from any direction.
fn fill_quadrant(
    lamp: &Lamp,
    map: &TileMap,
    step: IVec2,
    passes_over: bool,
    mut reached: impl FnMut(IVec2, &RenderTile),
) {
    let (home, local) = (lamp.position >> CELL_BITS, lamp.position & (CELL - 1));
    let first_corner = IVec2::select(step.cmpgt(IVec2::ZERO), CELL - local, local);
    // The directions that enter each cell of the next row from the row before it.
    let (mut across_y, mut width) = ([Directions::NONE; MAX_CELLS], 1);
    for y in 0..MAX_CELLS {
        let (mut across_x, mut next_width) = (Directions::NONE, 0);
        for (x, across_y) in across_y.iter_mut().enumerate() {
            let offset = IVec2::new(x as i32, y as i32);
            let (cell, mut entering) = (home + offset * step, [across_x, *across_y]);
            let is_over = passes_over && lamp.is_near(cell);
            if x >= width && across_x.is_empty() && !is_over {
                break;
            }
            let tile = map.tile_at(cell);
            if offset == IVec2::ZERO || is_over && tile.heights.sky != 0 {
                entering = [Directions::ALL; 2];
            }
            (across_x, *across_y) = (Directions::NONE, Directions::NONE);
            if entering[0].hull(entering[1]).is_empty() || !lamp.is_near(cell) {
                continue;
            }
            reached(cell, tile);
            let corner = first_corner + offset * CELL;
            let split = mul_div(corner.y, Directions::ALL.1, corner.x + corner.y);
            let [leaving_x, leaving_y] = passing(lamp, tile, entering);
            (across_x, *across_y) =
                (leaving_x.within(0, split), leaving_y.within(split, Directions::ALL.1));
            if !across_y.is_empty() {
                next_width = x + 1;
            }
        }
        width = next_width;
        if width == 0 && !passes_over {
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
