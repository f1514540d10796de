//! Generated levels whose floors and ceilings have many heights.

use glam::IVec2;
use twinray_grid::{Grid, row_major};
use twinray_level::{Level, Tile, TileKind};

use crate::levels::{hall, plain};

/// [`hall`] with a gallery round its edge, stairs down to its floor, a pit in its middle, and a high
/// ceiling with beams.
pub fn heights() -> Level {
    with_heights(hall(), |cell| {
        let from_edge = cell.min(31 - cell).min_element();
        let floor = match from_edge {
            ..=3 => 64,
            4..=6 => 16 * (7 - from_edge),
            7..=11 => 0,
            _ => -24 * (from_edge - 11).min(2),
        };
        let ceiling = if from_edge <= 3 { 144 } else { 224 };
        [floor, if cell.x % 4 == 2 { ceiling - 16 } else { ceiling }]
    })
}

/// An unlit room of 32×32 cells with a step every three cells, and a drop every four. Its art goes
/// through [`plain_art`](crate::plain_art).
pub fn steps() -> Level {
    let mut level = Level { things: Vec::new(), ..plain() };
    level.cells =
        Grid::from_fn(
            IVec2::splat(32),
            |cell| if cell.min(31 - cell).min_element() == 0 { 2 } else { 0 },
        );
    with_heights(level, |cell| {
        [(cell.x / 3 + 2 * (cell.y / 3)) % 4 * 8, 96 + (cell / 4).element_sum() % 3 * 16]
    })
}

/// `level` with the floor and the ceiling that `heights_of` gives each cell that is not a wall.
fn with_heights(mut level: Level, heights_of: impl Fn(IVec2) -> [i32; 2]) -> Level {
    for cell in row_major(IVec2::ZERO, level.cells.size()) {
        let (old, [floor_height, ceiling_height]) =
            (&level.tiles[usize::from(level.cells[cell])], heights_of(cell));
        if !matches!(old.kind, TileKind::Wall { .. }) {
            let tile = Tile { floor_height, ceiling_height, ..old.clone() };
            let index = level.tiles.iter().position(|known| *known == tile).unwrap_or_else(|| {
                level.tiles.push(tile);
                level.tiles.len() - 1
            });
            level.cells[cell] = index as u16;
        }
    }
    level
}
