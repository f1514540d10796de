//! Tops: the heights at which walls and roofs end under the sky.
//!
//! A level does not give them. They follow from the ceilings nearby, so a building's outside always
//! encloses its rooms, and no cell beside a top has an opening that is higher.

use glam::IVec2;
use twinray_grid::{CELL_BITS, Grid, Side};

use crate::{MapCell, RenderTile, Scene, StageInputs, TileMap};

/// In place of the ceiling of a neighbour that does not count.
const NO_CEILING: i32 = -i32::MAX;

/// What a cell means for the top of one that touches it.
#[derive(Clone, Copy)]
struct Neighbour {
    /// Its ceiling, in `x` if there is space under that, and otherwise in `y`. A wall has neither.
    ceilings: IVec2,
    is_outdoors: bool,
}

#[inline]
fn neighbour_at(cells: &Grid<MapCell>, tiles: &[RenderTile], cell: IVec2) -> Neighbour {
    let tile = cells.get(cell).map(|cell| &tiles[cell.tile as usize]);
    let Some(&RenderTile { heights, .. }) = tile.filter(|tile| !tile.is_wall()) else {
        return Neighbour { ceilings: IVec2::splat(NO_CEILING), is_outdoors: false };
    };
    let ceilings = match heights.ceiling > heights.floor {
        true => IVec2::new(heights.ceiling, NO_CEILING),
        false => IVec2::new(NO_CEILING, heights.floor),
    };
    Neighbour { ceilings, is_outdoors: heights.sky != 0 }
}

/// The height of the top of `cell`.
///
/// A wall or a roof is as high as the highest ceiling beside it, and a roof is at least as high as
/// its own. A diagonal neighbour counts too, so that a room's corners are as high as its walls. It
/// does not count past an outdoor cell, which sets the height of its own piece of wall.
///
/// A tower or a bank has no space under its ceiling, and counts only for a wall that touches nothing
/// else. A wall that touches only walls, and a shape outdoors, end at their own cell's ceiling.
#[inline]
fn top_at(cells: &Grid<MapCell>, tiles: &[RenderTile], cell: IVec2) -> i32 {
    let tile = &tiles[cells.get(cell).map_or(0, |cell| cell.tile as usize)];
    let own = tile.heights.ceiling.max(tile.heights.floor);
    if !tile.is_covered() {
        return own;
    }
    let (steps, mut highest) = (Side::ALL.map(Side::step), IVec2::splat(NO_CEILING));
    let sides = steps.map(|step| neighbour_at(cells, tiles, cell + step));
    for (one, other) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
        highest = highest.max(sides[one].ceilings);
        if !sides[one].is_outdoors && !sides[other].is_outdoors {
            let diagonal = neighbour_at(cells, tiles, cell + steps[one] + steps[other]);
            highest = highest.max(diagonal.ceilings);
        }
    }
    if !tile.is_wall() {
        return highest.x.max(own);
    }
    [highest.x, highest.y].into_iter().find(|&ceiling| ceiling != NO_CEILING).unwrap_or(own)
}

impl StageInputs<'_> {
    /// The height at which the wall, the roof or the outdoor shape of any cell ends.
    pub fn top_at(&self, cell: IVec2) -> i32 {
        top_at(self.cells, self.tiles, cell)
    }
}

impl TileMap {
    /// The height at which the wall, the roof or the outdoor shape of any cell ends.
    #[inline]
    pub fn top_at(&self, cell: IVec2) -> i32 {
        top_at(&self.cells, &self.tiles, cell)
    }
}

impl Scene {
    /// The height above which its camera can see only the sky.
    pub fn skyline(&self) -> i32 {
        self.map.highest.max(self.eye_height())
    }

    /// Whether `cell` ends below the [skyline](Self::skyline), so that something may show above it.
    pub(crate) fn is_below_skyline(&self, cell: IVec2) -> bool {
        self.map.top_at(cell) < self.skyline()
    }

    /// Whether its camera is above the top of a wall, in a map that is under the sky.
    pub(crate) fn starts_above(&self) -> bool {
        let (map, cell) = (&self.map, self.camera.eye >> CELL_BITS);
        map.tile_at(cell).is_wall()
            && map.tiles[0].heights.sky != 0
            && self.eye_height() > map.top_at(cell)
    }
}
