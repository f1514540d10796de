//! Tiles that actions change, and floors that do damage.

use glam::IVec2;
use twinray_level::{Tile, TileKind};

use super::doors::collider_of;
use crate::{Simulation, TICKS_PER_SECOND};

/// The interval at which a floor or a crusher deals its damage, in ticks.
pub(super) const DAMAGE_INTERVAL: u64 = 15;
/// The parts of one point of health that a floor's damage is summed in.
const DAMAGE_PARTS: u64 = 100 * TICKS_PER_SECOND as u64;

impl Simulation {
    /// The tile that `cell` has now, or `None` outside the level.
    pub fn tile(&self, cell: IVec2) -> Option<&Tile> {
        let changed = self.find_tile(cell).ok().map(|at| self.state.level.changes.tiles[at]);
        let index = changed.and_then(|change| self.prepared.new_tile(change));
        index.map(|index| &self.prepared.logic.tiles[index]).or(self.prepared.level.tile(cell))
    }

    /// The cells that have another tile, each with its index among the level's
    /// [new tiles](crate::PreparedLevel::new_tiles).
    pub fn changed_tiles(&self) -> impl Iterator<Item = (IVec2, usize)> {
        let changes = self.state.level.changes.tiles.iter();
        changes.filter_map(|&change| Some((change.0, self.prepared.new_tile(change)?)))
    }

    /// Gives `cells` the tile that has this `id`. Returns false, and changes nothing, if it would
    /// shut a body in, or put a ceiling through one.
    pub(super) fn set_tiles(&mut self, cells: &[IVec2], id: u32) -> bool {
        let prepared = self.prepared.clone();
        let tile = &prepared.logic.tiles[prepared.logic.tile_indices[&id]];
        let is_solid = matches!(tile.kind, TileKind::Wall { .. } | TileKind::Grating { .. });
        if is_solid && cells.iter().any(|&cell| self.is_occupied(collider_of(cell))) {
            return false;
        }
        let is_too_low = |&cell: &IVec2| {
            let roof = self.collision.heights_with(&prepared.level, cell, tile).roof();
            let bodies = || self.bodies_in(&[cell]).into_iter().map(|it| self.body_of(it));
            roof < self.heights(cell).roof() && bodies().any(|it| it.feet + it.height > roof)
        };
        if cells.iter().any(is_too_low) {
            return false;
        }
        for &cell in cells {
            match self.find_tile(cell) {
                Ok(at) => self.state.level.changes.tiles[at].1 = id,
                Err(at) => self.state.level.changes.tiles.insert(at, (cell, id)),
            }
            self.collision.set_tile(&prepared.level, cell, tile);
        }
        // A body may have been partly in a wall that is now a ledge.
        self.bodies_in(cells).into_iter().for_each(|target| self.fit(target));
        self.invalidate_paths();
        true
    }

    fn find_tile(&self, cell: IVec2) -> Result<usize, usize> {
        let tiles = &self.state.level.changes.tiles;
        tiles.binary_search_by_key(&cell.to_array(), |(cell, _)| cell.to_array())
    }

    /// Sums the damage of the floor that the player is on, and deals it a few times a second.
    pub(super) fn run_floor_damage(&mut self) {
        let player = &self.state.player;
        let underfoot =
            self.tile(player.position.cell()).filter(|_| player.elevation.altitude == 0);
        let damage = underfoot.map_or(0, |tile| tile.damage);
        let parts = damage as u64 * self.difficulty_scale().damage_taken as u64;
        let level_state = &mut self.state.level;
        level_state.floor_damage = level_state.floor_damage.saturating_add(parts);
        if level_state.played.is_multiple_of(DAMAGE_INTERVAL) {
            let whole = (level_state.floor_damage / DAMAGE_PARTS).min(i32::MAX as u64);
            level_state.floor_damage %= DAMAGE_PARTS;
            self.hurt_player(whole as i32);
        }
    }
}
