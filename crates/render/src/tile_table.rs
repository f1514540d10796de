//! The sharing of tiles among the cells that look alike.

use std::collections::{BTreeSet, HashMap};

use twinray_scene::{RenderTile, Tracked};

/// Which tiles of a map are in use. The first is for outside the grid, and is not counted.
#[derive(Clone, Debug, Default)]
pub(crate) struct TileTable {
    /// The index of each, and how many cells have it.
    used: HashMap<RenderTile, (u32, u32)>,
    /// The highest point of each, with its index.
    by_height: BTreeSet<(i32, u32)>,
    free: Vec<u32>,
}

impl TileTable {
    /// The index among `tiles` of `tile`, which `count` more cells now have.
    pub(crate) fn acquire(
        &mut self,
        tiles: &mut Tracked<Vec<RenderTile>>,
        tile: RenderTile,
        count: u32,
    ) -> u32 {
        let (index, cells) = self.used.entry(tile).or_insert_with(|| {
            let index = self.free.pop().map_or(tiles.len(), |free| free as usize);
            if tiles.get(index) != Some(&tile) {
                let tiles = tiles.edit_items(index..index + 1);
                tiles.resize(tiles.len().max(index + 1), tile);
                tiles[index] = tile;
            }
            self.by_height.insert((highest_point(&tile), index as u32));
            (index as u32, 0)
        });
        *cells += count;
        *index
    }

    /// Notes that `count` fewer cells have `tile`.
    pub(crate) fn release(&mut self, tile: &RenderTile, count: u32) {
        match self.used.get_mut(tile) {
            Some((_, cells)) if *cells > count => *cells -= count,
            Some(&mut (index, _)) => {
                self.used.remove(tile);
                self.by_height.remove(&(highest_point(tile), index));
                self.free.push(index);
            }
            None => {}
        }
    }

    /// The highest floor or ceiling of any tile that is in use.
    pub(crate) fn highest(&self) -> i32 {
        self.by_height.last().map_or(0, |&(height, _)| height)
    }
}

fn highest_point(tile: &RenderTile) -> i32 {
    tile.heights.floor.max(tile.heights.ceiling)
}
