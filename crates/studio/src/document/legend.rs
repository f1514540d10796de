//! Adding tiles to a level's legend, and removing those that painting has left unused.

use std::collections::{HashMap, HashSet};

use twinray_grid::Grid;
use twinray_level::limits::MAX_TILES;
use twinray_level::{Level, Tile};

/// The most tiles that a level's file can give symbols to. It keeps one more for a space.
const MAX_SYMBOLS: usize = MAX_TILES - 1;

/// The index of each tile of a level's legend, for an edit that may add to it.
pub(super) struct TileIndices(HashMap<Tile, u16>);

impl TileIndices {
    pub(super) fn of(level: &Level) -> Self {
        // Of equal tiles, the first is used.
        let tiles = level.tiles.iter().enumerate().rev();
        Self(tiles.map(|(index, tile)| (tile.clone(), index as u16)).collect())
    }

    /// The index of `tile` in the legend of `level`. A new tile is added to it.
    pub(super) fn intern(&mut self, level: &mut Level, tile: Tile) -> Result<u16, String> {
        if let Some(&index) = self.0.get(&tile) {
            return Ok(index);
        }
        if level.tiles.len() >= MAX_SYMBOLS {
            return Err(format!(
                "the legend is full, with {MAX_SYMBOLS} tiles; paint some cells like others first"
            ));
        }
        let index = level.tiles.len() as u16;
        self.0.insert(tile.clone(), index);
        level.tiles.push(tile);
        Ok(index)
    }
}

/// The tiles that stay in the legend with no cell, because the maker typed them. They are those with
/// a comment, and those that had no cell before an edit, since painting leaves none like that.
#[derive(Default)]
pub(super) struct SpareTiles(pub(super) HashSet<Tile>);

impl SpareTiles {
    /// Removes the tiles of `level` that no cell has, except the spare ones, and returns whether
    /// there were any. `before` is the level before the edit.
    pub(super) fn drop_others(&mut self, level: &mut Level, before: &Level) -> bool {
        let unused = before.tiles.iter().zip(used_tiles(before)).filter(|(_, is_used)| !is_used);
        self.0.extend(unused.map(|(tile, _)| tile.clone()));
        let tiles = level.tiles.iter().zip(used_tiles(level));
        let is_kept = Vec::from_iter(tiles.map(|(tile, is_used)| is_used || self.0.contains(tile)));
        if !is_kept.contains(&false) {
            return false;
        }
        let (mut new_indices, old_tiles) = (Vec::new(), std::mem::take(&mut level.tiles));
        for (tile, is_kept) in old_tiles.into_iter().zip(is_kept) {
            new_indices.push(level.tiles.len() as u16);
            level.tiles.extend(is_kept.then_some(tile));
        }
        let cells = &level.cells;
        level.cells = Grid::from_fn(cells.size(), |cell| new_indices[usize::from(cells[cell])]);
        true
    }
}

/// For each tile, whether a cell has it. An action that sets a tile has its own copy.
fn used_tiles(level: &Level) -> Vec<bool> {
    let mut is_used = vec![false; level.tiles.len()];
    level.cells.values().iter().for_each(|&tile| is_used[usize::from(tile)] = true);
    is_used
}
