//! Which cells are filled when a level starts. These expect its push walls to be valid.

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_grid::{CELL_BITS, Grid, POINTS_PER_UNIT};

use crate::{BODY_HEIGHT, Level, Push, Tile, TileKind};

impl Push {
    /// The cell that a wall whose tile is at `home` has mostly reached. Halfway counts as there.
    pub fn cell_reached(&self, home: IVec2) -> IVec2 {
        home + self.toward.step() * ((self.offset.0 + Fixed::HALF.0) / Fixed::ONE.0)
    }
}

impl Level {
    /// Each push wall, with the cell that holds its tile.
    pub fn push_walls(&self) -> impl Iterator<Item = (IVec2, Push)> {
        self.cells.iter().filter_map(|(cell, &tile)| match self.tiles[usize::from(tile)].kind {
            TileKind::Wall { push, .. } => Some((cell, push?)),
            _ => None,
        })
    }

    /// The cells that count as wholly blocking light: walls, push walls where they have mostly
    /// reached, doors that are less than half open, and floors that meet their ceilings.
    pub fn solid_cells(&self) -> Grid<bool> {
        self.walls_and(|tile| {
            tile.heights().is_closed()
                || matches!(tile.kind, TileKind::Door { open, .. } if open < Fixed::HALF)
        })
    }

    /// The point beside `position` that is strictly inside a cell. What is placed exactly on a
    /// wall's face belongs to the room, whichever side of the wall that is.
    pub fn point_in_room(&self, position: IVec2) -> IVec2 {
        let nudges = [IVec2::ONE, IVec2::new(-1, 1), IVec2::new(1, -1), IVec2::NEG_ONE];
        let points = nudges.map(|nudge| position * POINTS_PER_UNIT + nudge);
        let is_clear = |point: &IVec2| {
            self.tile(*point >> CELL_BITS)
                .is_some_and(|tile| !matches!(tile.kind, TileKind::Wall { .. }))
        };
        points.into_iter().find(is_clear).unwrap_or(points[0])
    }

    /// The cells that hold a wall, or most of a push wall.
    pub(crate) fn walls(&self) -> Grid<bool> {
        self.walls_and(|_| false)
    }

    /// The cells that a body cannot be put in.
    pub fn obstacles(&self) -> Grid<bool> {
        let mut obstacles = self.walls_and(|tile| match &tile.kind {
            _ if tile.heights().roof() < (tile.floor_height + BODY_HEIGHT) * POINTS_PER_UNIT => {
                true
            }
            TileKind::Door { open, .. } => *open < Fixed::ONE,
            kind => matches!(kind, TileKind::Grating { .. }),
        });
        for (home, push) in self.push_walls() {
            // Between two cells, it is in the way in both.
            for end in [push.offset.0, push.offset.0 + Fixed::ONE.0 - 1] {
                obstacles[home + push.toward.step() * (end / Fixed::ONE.0)] = true;
            }
        }
        obstacles
    }

    fn walls_and(&self, also: impl Fn(&Tile) -> bool) -> Grid<bool> {
        let filled: Vec<bool> = (self.tiles.iter())
            .map(|tile| matches!(tile.kind, TileKind::Wall { push: None, .. }) || also(tile))
            .collect();
        let mut cells =
            Grid::from_fn(self.cells.size(), |cell| filled[usize::from(self.cells[cell])]);
        for (home, push) in self.push_walls() {
            cells[push.cell_reached(home)] = true;
        }
        cells
    }
}
