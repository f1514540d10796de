//! A table of the tops of all cells, for the shaders.
//!
//! A top follows from nine cells. That is too slow to work out for each step of a shadow ray, or for
//! each invocation of `shade`.

use glam::IVec2;
use twinray_grid::{Heights, Rect};
use twinray_scene::{Revision, TileMap, Tracked};

/// How many cells the table has beyond each edge of the grid. The outermost ones touch no cell of
/// the grid, so they stand for all that are further out.
const TOPS_BORDER: i32 = 2;

/// What the table knows about one tile.
#[derive(Clone, Copy, Debug)]
struct KnownTile {
    /// All that tops depend on: its heights, and whether it is a wall.
    key: Option<(Heights, bool)>,
    /// A rectangle that holds every cell that has it.
    bounds: Rect,
}

/// The tops of a map's cells, kept up to date as the map changes.
#[derive(Debug)]
pub(crate) struct Tops {
    /// The tops, row by row.
    pub(crate) table: Tracked<Vec<i32>>,
    /// The cells that the table has.
    pub(crate) bounds: Rect,
    /// The revisions of the cells and the tiles that it is right for.
    revisions: [Option<Revision>; 2],
    /// The index of each cell's tile at that revision.
    cell_tiles: Vec<u32>,
    tiles: Vec<KnownTile>,
    /// For each row of the table, the cells whose tops may be out of date.
    stale: Vec<Rect>,
}

impl Default for Tops {
    fn default() -> Self {
        Self {
            table: Tracked::new(Vec::new()),
            bounds: Rect::EMPTY,
            revisions: [None; 2],
            cell_tiles: Vec::new(),
            tiles: Vec::new(),
            stale: Vec::new(),
        }
    }
}

impl Tops {
    /// Makes the table right for `map`.
    pub(crate) fn update(&mut self, map: &TileMap) {
        let revisions = [Some(map.cells.revision()), Some(map.tiles.revision())];
        if self.revisions == revisions {
            return;
        }
        let bounds = Rect::new(IVec2::splat(-TOPS_BORDER), map.cells.size() + TOPS_BORDER);
        if bounds != self.bounds {
            *self = Self { bounds, ..Self::default() };
            self.table.edit().resize(bounds.size().element_product() as usize, 0);
            self.cell_tiles.resize(map.cells.values().len(), u32::MAX);
            self.stale.resize(bounds.size().y as usize, Rect::EMPTY);
        }
        self.tiles.resize(map.tiles.len(), KnownTile { key: None, bounds: Rect::EMPTY });
        self.note_tiles(map);
        self.note_cells(map);
        self.revisions = revisions;
        for row in 0..self.stale.len() {
            let cells = std::mem::replace(&mut self.stale[row], Rect::EMPTY);
            self.refresh(cells, map);
        }
    }

    /// Marks as stale the tops that the edits of the tiles may have changed. It stops searching for
    /// the tiles' cells when that would take longer than working out every top.
    fn note_tiles(&mut self, map: &TileMap) {
        let (mut cells_left, mut is_all_stale) = (self.table.len() as i32, false);
        for index in map.tiles.items_edited_since(self.revisions[1], map.tiles.len()) {
            let (tile, known) = (&map.tiles[index], &mut self.tiles[index]);
            let key = (tile.heights, tile.is_wall());
            if known.key.replace(key) == Some(key) || is_all_stale {
                continue;
            }
            cells_left -=
                if known.bounds.is_empty() { 0 } else { known.bounds.size().element_product() };
            // Everything outside the grid has the first tile.
            is_all_stale = index == 0 || cells_left < 0;
            if !is_all_stale {
                let users =
                    known.bounds.iter().filter(|&cell| map.cells[cell].tile == index as u32);
                known.bounds =
                    users.map(|cell| Rect::around(cell, 0)).fold(Rect::EMPTY, Rect::union);
            }
            let cells = if is_all_stale { self.bounds } else { known.bounds };
            self.mark_stale_around(cells);
        }
    }

    /// Does the same for the edits of the cells.
    fn note_cells(&mut self, map: &TileMap) {
        let (cells, width) = (map.cells.values(), map.cells.size().x);
        for index in map.cells.items_edited_since(self.revisions[0], cells.len()) {
            let tile = cells[index].tile;
            if std::mem::replace(&mut self.cell_tiles[index], tile) != tile {
                let cell = Rect::around(IVec2::new(index as i32 % width, index as i32 / width), 0);
                self.tiles[tile as usize].bounds = self.tiles[tile as usize].bounds.union(cell);
                self.mark_stale_around(cell);
            }
        }
    }

    fn mark_stale_around(&mut self, cells: Rect) {
        if cells.is_empty() {
            return;
        }
        let Rect { min, max } = Rect::new(cells.min - 1, cells.max + 1).intersection(self.bounds);
        for y in min.y..max.y {
            let row = &mut self.stale[(y + TOPS_BORDER) as usize];
            *row = row.union(Rect::new(min.with_y(y), max.with_y(y + 1)));
        }
    }

    /// Works out the tops of `cells`, which are in one row.
    fn refresh(&mut self, cells: Rect, map: &TileMap) {
        if cells.is_empty() {
            return;
        }
        let first = cells.min + TOPS_BORDER;
        let start = (first.y * self.bounds.size().x + first.x) as usize;
        let items = start..start + cells.size().x as usize;
        for (top, cell) in self.table.edit_items(items.clone())[items].iter_mut().zip(cells.iter())
        {
            *top = map.top_at(cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use twinray_fixed::{Random, Rgb};
    use twinray_grid::{CELL, Grid, Shape};
    use twinray_scene::{MapCell, RenderTile};

    use super::*;

    const TILES: u32 = 30;

    fn any_tile(random: &mut Random) -> RenderTile {
        let [floor, ceiling] = [(); 2].map(|()| random.within(0..=5) * CELL);
        RenderTile {
            shape: random.pick(&[Shape::default(), Shape::block()]),
            heights: Heights { floor, ceiling, sky: random.below(2) },
            ..RenderTile::default()
        }
    }

    fn any_map(random: &mut Random) -> TileMap {
        let size = random.pick(&[IVec2::ONE, IVec2::new(9, 7), IVec2::new(7, 9)]);
        let cells =
            Grid::from_fn(size, |_| MapCell { tile: random.below(TILES), light: Rgb::BLACK });
        let tiles = Vec::from_iter((0..TILES).map(|_| any_tile(random)));
        TileMap {
            cells: Tracked::new(cells),
            tiles: Tracked::new(tiles),
            outside_light: Rgb::BLACK,
            highest: 0,
        }
    }

    #[test]
    fn the_table_follows_every_kind_of_edit_and_reports_what_it_wrote() {
        let (random, mut tops, mut copy) = (&mut Random::new(1), Tops::default(), Vec::new());
        let mut map = any_map(random);
        for step in 0..3000 {
            let (tile, size) = (random.below(TILES) as usize, map.cells.size());
            let index = random.below(size.element_product() as u32) as usize;
            let cell = IVec2::new(index as i32 % size.x, index as i32 / size.x);
            match random.below(20) {
                0 => map = any_map(random),
                1 => map.tiles.edit()[tile] = any_tile(random),
                2 => map.cells.edit()[cell].tile = tile as u32,
                3..10 => map.tiles.edit_items(tile..tile + 1)[tile] = any_tile(random),
                _ => map.cells.edit_items(index..index + 1)[cell].tile = tile as u32,
            }
            if random.one_in(2) {
                continue;
            }
            let before = tops.table.revision();
            tops.update(&map);
            copy.resize(tops.table.len(), 0);
            for index in tops.table.items_edited_since(Some(before), copy.len()) {
                copy[index] = tops.table[index];
            }
            let expected = Vec::from_iter(tops.bounds.iter().map(|cell| map.top_at(cell)));
            assert_eq!((&*tops.table, &copy), (&expected, &expected), "step {step}");
        }
    }
}
