//! The floors and ceilings that actions move.

use std::collections::HashSet;

use glam::IVec2;
use twinray_grid::Heights;
use twinray_scene::{RenderTile, TileMap};

use crate::map::builder::TileMapBuilder;

/// The lowest and the highest of a map's floors, and the same of its ceilings.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HeightRange {
    pub(crate) floors: [i32; 2],
    pub(crate) ceilings: [i32; 2],
}

impl HeightRange {
    /// The highest floor or ceiling.
    pub(crate) fn highest(self) -> i32 {
        self.floors[1].max(self.ceilings[1])
    }

    fn of(Heights { floor, ceiling, .. }: Heights) -> Self {
        Self { floors: [floor; 2], ceilings: [ceiling; 2] }
    }

    fn including(self, [floor, ceiling]: [i32; 2]) -> Self {
        let widened =
            |[lowest, highest]: [i32; 2], height: i32| [lowest.min(height), highest.max(height)];
        Self { floors: widened(self.floors, floor), ceilings: widened(self.ceilings, ceiling) }
    }
}

/// The cells of a map whose heights can change, and the heights that they have now.
#[derive(Debug)]
pub(crate) struct MovingPlanes {
    movable: HashSet<IVec2>,
    moved: Vec<(IVec2, [i32; 2])>,
    authored_range: HeightRange,
}

impl MovingPlanes {
    /// Gives the `movable` cells tiles of their own in `builder`.
    pub(crate) fn new(movable: impl Iterator<Item = IVec2>, builder: &mut TileMapBuilder) -> Self {
        let all = builder.tiles.iter().map(|tile| [tile.heights.floor, tile.heights.ceiling]);
        let authored_range =
            all.fold(HeightRange::of(builder.tiles[0].heights), HeightRange::including);
        let movable = movable.inspect(|&cell| _ = builder.make_unique(cell)).collect();
        Self { movable, moved: Vec::new(), authored_range }
    }

    /// Gives `map` the heights in `moved`, and puts the others back where the level has them.
    pub(crate) fn update(&mut self, map: &mut TileMap, moved: &[(IVec2, [i32; 2])]) {
        if self.moved == moved {
            return;
        }
        let mut edit = |cell: IVec2, heights: &dyn Fn(&RenderTile) -> [i32; 2]| {
            if self.movable.contains(&cell) {
                let index = map.cells[cell].tile as usize;
                let tile = &mut map.tiles.edit_items(index..index + 1)[index];
                set_heights(tile, heights(tile));
            }
        };
        for &(cell, _) in &self.moved {
            edit(cell, &|it| {
                [it.heights.floor - it.floor_travel, it.heights.ceiling - it.ceiling_travel]
            });
        }
        moved.iter().for_each(|&(cell, heights)| edit(cell, &|_| heights));
        moved.clone_into(&mut self.moved);
    }

    /// A range that holds every height that the map has now.
    pub(crate) fn range(&self) -> HeightRange {
        self.moved
            .iter()
            .map(|&(_, heights)| heights)
            .fold(self.authored_range, HeightRange::including)
    }
}

fn set_heights(tile: &mut RenderTile, [floor, ceiling]: [i32; 2]) {
    tile.floor_travel += floor - tile.heights.floor;
    tile.ceiling_travel += ceiling - tile.heights.ceiling;
    tile.heights = Heights { floor, ceiling, ..tile.heights };
}
