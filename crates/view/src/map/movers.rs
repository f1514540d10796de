//! Doors and push walls: the shapes that their tiles have as they move.

use std::collections::HashMap;
use std::ops::Range;

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_grid::{Axis, CELL, Shape, Side};
use twinray_level::{Level, TileKind};
use twinray_scene::{Look, RenderTile, Tracked};

use crate::map::builder::TileMapBuilder;

/// The way that a mover travels.
#[derive(Debug)]
enum Motion {
    Slide { axis: Axis, look: Look },
    Push { toward: Side },
}

/// One door or push wall.
#[derive(Debug)]
struct Mover {
    motion: Motion,
    /// Its own cell's tile, then those of the cells that it can travel into.
    tiles: Range<usize>,
    authored: Fixed,
}

/// The doors and push walls of a map, by their cell in the level.
#[derive(Debug, Default)]
pub(crate) struct Movers {
    movers: HashMap<IVec2, Mover>,
    moved: Vec<(IVec2, Fixed)>,
}

impl Movers {
    /// Gives each door and push wall tiles of its own in `builder`, as the level has it.
    pub(crate) fn new(level: &Level, look: Look, builder: &mut TileMapBuilder) -> Self {
        let mut movers = Self::default();
        for (cell, &kind) in level.cells.iter() {
            let mover = match level.tiles[usize::from(kind)].kind {
                TileKind::Door { open, .. } => {
                    let tile = builder.make_unique(cell);
                    let motion = Motion::Slide { axis: level.panel_axis(cell), look };
                    Mover { motion, tiles: tile..tile + 1, authored: open }
                }
                TileKind::Wall { push: Some(push), .. } => {
                    let home = builder.make_unique(cell);
                    let RenderTile { faces, overlays, drop: top, .. } = builder.tiles[home];
                    for step in 1..=push.cells {
                        let tile = builder.make_unique(cell + push.toward.step() * step);
                        let own = builder.tiles[tile];
                        // Only outdoors can the wall's top be seen, and there a cell has no drop.
                        let drop = if own.is_covered() { own.drop } else { top };
                        builder.tiles[tile] = RenderTile { faces, overlays, drop, ..own };
                    }
                    let motion = Motion::Push { toward: push.toward };
                    Mover { motion, tiles: home..builder.tiles.len(), authored: push.offset }
                }
                _ => continue,
            };
            for tile in &mut builder.tiles[mover.tiles.clone()] {
                tile.flags |= RenderTile::HAS_HEIGHTS;
            }
            mover.place(&mut builder.tiles, mover.authored);
            movers.movers.insert(cell, mover);
        }
        movers
    }

    /// Sets the travel of the movers in `moved`, and puts the others back where the level has them.
    pub(crate) fn update(
        &mut self,
        tiles: &mut Tracked<Vec<RenderTile>>,
        moved: &[(IVec2, Fixed)],
    ) {
        if self.moved == moved {
            return;
        }
        for mover in self.moved.iter().filter_map(|(cell, _)| self.movers.get(cell)) {
            mover.place(tiles.edit_items(mover.tiles.clone()), mover.authored);
        }
        for (cell, travel) in moved {
            if let Some(mover) = self.movers.get(cell) {
                mover.place(tiles.edit_items(mover.tiles.clone()), *travel);
            }
        }
        moved.clone_into(&mut self.moved);
    }
}

impl Mover {
    fn place(&self, tiles: &mut [RenderTile], Fixed(travel): Fixed) {
        let tiles = &mut tiles[self.tiles.clone()];
        let travel = travel.clamp(0, (tiles.len() as i32 - 1).max(1) * CELL);
        for (step, tile) in (0..).zip(tiles) {
            tile.shape = match self.motion {
                // A classic door fills its cell for as long as it bars the way.
                Motion::Slide { axis, look: Look::Classic } if travel < CELL => {
                    Shape { axis: axis as u32, ..Shape::block() }
                }
                Motion::Slide { axis, .. } => Shape::panel(axis, travel),
                Motion::Push { toward } => Shape::pushed(toward, travel - step * CELL),
            };
        }
    }
}
