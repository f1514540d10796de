//! The choice of a start for a map that has none.

use std::cmp::Reverse;

use glam::IVec2;
use twinray_fixed::Angle;
use twinray_grid::{CELL_UNITS, Grid, Side, row_major};
use twinray_level::{Level, TileKind};

/// A connected region of open cells and doors.
struct OpenRegion {
    cells: Vec<IVec2>,
    /// Whether walls keep it from the level's edge.
    enclosed: bool,
    /// The mean of the walls around it.
    centre: IVec2,
}

fn tile_kind(level: &Level, cell: IVec2) -> Option<&TileKind> {
    level.tile(cell).map(|tile| &tile.kind)
}

fn is_open(level: &Level, cell: IVec2) -> bool {
    matches!(tile_kind(level, cell), Some(TileKind::Open))
}

impl OpenRegion {
    /// The space around `first`, whose cells are marked as `seen`.
    fn fill(level: &Level, first: IVec2, seen: &mut Grid<bool>) -> Self {
        let (mut cells, mut enclosed) = (vec![first], true);
        let (mut sum, mut walls) = ([0, 0], 0);
        seen[first] = true;
        let mut next = 0;
        while let Some(&cell) = cells.get(next) {
            next += 1;
            for beside in Side::ALL.map(|side| cell + side.step()) {
                match tile_kind(level, beside) {
                    None => enclosed &= !is_open(level, cell),
                    Some(TileKind::Wall { .. } | TileKind::Grating { .. }) => {
                        sum = [sum[0] + i64::from(beside.x), sum[1] + i64::from(beside.y)];
                        walls += 1;
                    }
                    Some(_) if std::mem::replace(&mut seen[beside], true) => {}
                    Some(_) => cells.push(beside),
                }
            }
        }
        let centre = match walls {
            0 => level.cells.size() / 2,
            _ => IVec2::from(sum.map(|sum| (sum / walls) as i32)),
        };
        // A hole of one cell is the inside of a pillar, and does not count.
        enclosed &= cells.iter().filter(|&&cell| is_open(level, cell)).count() > 1;
        Self { cells, enclosed, centre }
    }
}

/// An uncrowded cell near the middle of the largest enclosed region or, if none is enclosed, of the
/// largest region.
pub(super) fn in_largest_region(level: &Level) -> Option<IVec2> {
    let size = level.cells.size();
    let mut seen = Grid::from_fn(size, |_| false);
    let regions = row_major(IVec2::ZERO, size).filter_map(|cell| {
        let is_new = !seen[cell] && is_open(level, cell);
        if is_new { Some(OpenRegion::fill(level, cell, &mut seen)) } else { None }
    });
    let region = regions.min_by_key(|region| Reverse((region.enclosed, region.cells.len())))?;

    let mut free = Grid::from_fn(size, |cell| is_open(level, cell));
    for cell in level.things.iter().map(|thing| thing.position / CELL_UNITS) {
        if free.contains(cell) {
            free[cell] = false;
        }
    }
    let is_free = |cell: &IVec2| free.get(*cell) == Some(&true);
    let candidates = region.cells.iter().copied().filter(|&cell| is_open(level, cell));
    candidates.min_by_key(|&cell| {
        let free_cells = row_major(cell - 1, cell + 2).filter(is_free).count();
        (!free[cell], Reverse(free_cells), cell.distance_squared(region.centre))
    })
}

/// The compass direction from `cell` with the longest view. It avoids one with a thing in the next
/// cell.
pub(super) fn longest_view(level: &Level, cell: IVec2) -> Angle {
    let view = |side: &Side| {
        let ahead = |steps: i32| cell + side.step() * steps;
        let passes = |steps: &i32| {
            matches!(tile_kind(level, ahead(*steps)), Some(TileKind::Open | TileKind::Door { .. }))
        };
        let length = (1..).take_while(passes).count() as i32;
        let is_crowded = level.things.iter().any(|thing| thing.position / CELL_UNITS == ahead(1));
        Reverse((length > 0, !is_crowded, level.cells.contains(ahead(length + 1)), length))
    };
    facing(Side::ALL.into_iter().min_by_key(view).unwrap_or(Side::East))
}

pub(super) fn facing(side: Side) -> Angle {
    Angle::from_512ths(128 * side as i32)
}
