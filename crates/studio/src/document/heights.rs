//! The changes that brushes make to a tile's floor height and ceiling height.

use glam::IVec2;
use twinray_grid::{CELL_UNITS, POINTS_PER_UNIT, Side};
use twinray_level::limits::MAX_HEIGHT;
use twinray_level::{BODY_HEIGHT, Level, Plane, Tile, TileKind};

/// The planes of a cell that a change moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Planes {
    /// The floor or the ceiling.
    One(Plane),
    /// The floor, and the ceiling by as much.
    Both,
}

/// A change to a cell's heights, in units. It leaves a wall alone, unless that is a push wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeightChange {
    /// Moves planes up by a distance. One plane stops where it meets the other.
    By(Planes, i32),
    /// Moves a plane to a height. It takes the other plane along where it would pass it.
    To(Planes, i32),
    /// Moves the floor to a height, and raises a ceiling that is less than a cell above that.
    FloorWithHeadroom(i32),
    /// Gives both planes their default heights.
    Reset,
}

impl HeightChange {
    pub(super) fn over(self, tile: Tile) -> Tile {
        if is_fixed_wall(&tile) {
            return tile;
        }
        let (floor, ceiling, is_sky) = (tile.floor_height, tile.ceiling_height, tile.open_to_sky);
        let shifted = |by: i32| {
            let by = by.clamp(-MAX_HEIGHT - floor.min(ceiling), MAX_HEIGHT - floor.max(ceiling));
            [floor + by, ceiling + by]
        };
        let heights = match self {
            Self::By(Planes::Both, by) => shifted(by),
            Self::To(Planes::Both, to) => shifted(to.saturating_sub(floor)),
            Self::By(Planes::One(Plane::Floor), by) => {
                let limit = if is_sky { MAX_HEIGHT } else { ceiling.max(floor) };
                [floor.saturating_add(by).min(limit), ceiling]
            }
            Self::By(Planes::One(Plane::Ceiling), by) => {
                [floor, ceiling.max(floor).saturating_add(by).max(floor)]
            }
            Self::To(Planes::One(Plane::Floor), to) | Self::FloorWithHeadroom(to) if is_sky => {
                [to, ceiling]
            }
            Self::To(Planes::One(Plane::Floor), to) => [to, ceiling.max(to)],
            Self::To(Planes::One(Plane::Ceiling), to) if is_sky => [floor, to],
            Self::To(Planes::One(Plane::Ceiling), to) => [floor.min(to), to],
            Self::FloorWithHeadroom(to) => [to, ceiling.max(to.saturating_add(CELL_UNITS))],
            Self::Reset => [0, CELL_UNITS],
        };
        let [floor_height, ceiling_height] = heights.map(|it| it.clamp(-MAX_HEIGHT, MAX_HEIGHT));
        Tile { floor_height, ceiling_height, ..tile }
    }
}

/// The height of one `plane` of `tile`, in units.
pub(crate) fn height_of(tile: &Tile, plane: Plane) -> i32 {
    match plane {
        Plane::Floor => tile.floor_height,
        Plane::Ceiling => tile.ceiling_height,
    }
}

/// Whether it is a wall that never moves, so that its floor and ceiling are never seen.
pub(crate) fn is_fixed_wall(tile: &Tile) -> bool {
    matches!(tile.kind, TileKind::Wall { push: None, .. })
}

/// Whether the player can stand between its floor and its ceiling.
pub(super) fn has_headroom(tile: &Tile) -> bool {
    tile.heights().roof() >= (tile.floor_height + BODY_HEIGHT) * POINTS_PER_UNIT
}

/// The `tile` that replaces the wall in `cell`, fitted to the rooms beside it. `None` if those are
/// flat, or if the wall has heights of its own.
///
/// Brushes give walls no heights, so an opening takes those of the room whose floor is nearest. A
/// door, a grating or a portal stays one cell high. Its step and its drop get the wall's texture.
pub(super) fn fit_opening(level: &Level, cell: IVec2, tile: &Tile) -> Option<Tile> {
    let TileKind::Wall { faces, push: None } = &level.tile(cell)?.kind else { return None };
    let beside = Side::ALL.into_iter().filter_map(|side| level.tile(cell + side.step()));
    let rooms = beside.filter(|room| !is_fixed_wall(room) && has_headroom(room));
    if is_fixed_wall(tile) || !tile.is_flat() || rooms.clone().all(Tile::is_flat) {
        return None;
    }
    let room = rooms.min_by_key(|room| (room.floor_height.abs(), room.ceiling_height))?;
    let floor_height = room.floor_height;
    let ceiling_height = match tile.kind {
        TileKind::Open if !room.open_to_sky => room.ceiling_height,
        _ => (floor_height + CELL_UNITS).min(MAX_HEIGHT),
    };
    let side = tile.side.clone().or_else(|| Some(faces[0].clone()));
    Some(Tile { floor_height, ceiling_height, side, ..tile.clone() })
}
