//! Cell painting. It checks only the cells that it touches, so a stroke costs the same in a level
//! of any size. It skips cells that must stay clear.

use std::collections::HashSet;

use glam::IVec2;
use twinray_grid::Side;
use twinray_level::{CommandKind, Level, Rules, Tile, TileKind};

use super::heights::{HeightChange, fit_opening, is_fixed_wall};
use super::legend::TileIndices;
use super::links;
use super::object::{cell_of, is_walkable};

/// The change that painting makes to a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Brush {
    /// Puts a wall, a door, a grating, a portal or nothing in it.
    Kind(TileKind),
    /// Gives it a floor texture, or the level's colour.
    Floor(Option<String>),
    /// Gives it a ceiling texture, or the level's colour.
    Ceiling(Option<String>),
    /// Opens it to the sky.
    Sky,
    /// Gives its step and its drop a texture, or those of its floor and its ceiling.
    Side(Option<String>),
    /// Gives one face of its wall a texture, or else its door, its grating or its portal.
    Face(Side, String),
    /// Changes its heights.
    Height(HeightChange),
    /// Sets the health that standing on its floor costs in a second.
    Damage(i32),
    /// Replaces its whole tile.
    Tile(Box<Tile>),
}

impl Brush {
    fn over(&self, tile: &Tile) -> Tile {
        let mut tile = tile.clone();
        match self.clone() {
            Self::Kind(tile_kind) if tile_kind == tile.kind => tile,
            Self::Kind(tile_kind) => holding(tile_kind, tile),
            Self::Floor(floor) => Tile { floor, ..tile },
            Self::Ceiling(ceiling) => Tile { ceiling, open_to_sky: false, ..tile },
            Self::Sky => Tile { open_to_sky: true, ..tile },
            Self::Side(side) => Tile { side, ..tile },
            Self::Face(side, name) => {
                match &mut tile.kind {
                    TileKind::Open => {}
                    TileKind::Wall { faces, .. } => faces[side as usize] = name,
                    TileKind::Door { texture, .. }
                    | TileKind::Grating { texture }
                    | TileKind::Portal { texture } => *texture = name,
                }
                tile
            }
            Self::Height(change) => change.over(tile),
            Self::Damage(_) if is_fixed_wall(&tile) => tile,
            Self::Damage(damage) => Tile { damage, ..tile },
            Self::Tile(tile) => *tile,
        }
    }
}

/// `tile` with another thing in it, and without the settings that were for the old one.
pub(super) fn holding(kind: TileKind, tile: Tile) -> Tile {
    Tile { kind, overlays: Default::default(), reads_both_ways: false, ..tile }
}

/// Gives a level its first sky if a tile is open to it: the built-in one or, in a blank game, the
/// default texture of ceilings.
pub(super) fn add_missing_sky(level: &mut Level, rules: &Rules) {
    if level.sky.is_none() && level.tiles.iter().any(|tile| tile.open_to_sky) {
        let sky = if rules.is_blank { &rules.default_textures.ceiling } else { "night" };
        level.sky = Some(sky.into());
    }
}

/// Paints those of `cells` that are in the level. The error says why one of them was not painted.
pub(super) fn paint(level: &mut Level, cells: &[IVec2], brush: &Brush) -> Result<(), String> {
    let (protected, mut indices) = (ProtectedCells::of(level), TileIndices::of(level));
    let mut results: Vec<Option<u16>> = vec![None; level.tiles.len()];
    let (mut outcome, mut closed) = (Ok(()), HashSet::new());
    for &cell in cells {
        let Some(&old) = level.cells.get(cell) else { continue };
        // If the tile was added by this stroke, the cell is already painted.
        let Some(result) = results.get_mut(usize::from(old)) else { continue };
        let mut new_tile = || {
            let new = match *result {
                Some(new) => new,
                None => {
                    let tile = brush.over(&level.tiles[usize::from(old)]);
                    let is_same = tile == level.tiles[usize::from(old)];
                    *result.insert(if is_same { old } else { indices.intern(level, tile)? })
                }
            };
            let opening = matches!(brush, Brush::Kind(_))
                .then(|| fit_opening(level, cell, &level.tiles[usize::from(new)]));
            opening.flatten().map_or(Ok(new), |tile| indices.intern(level, tile))
        };
        let new = match new_tile() {
            Ok(new) => new,
            Err(reason) => {
                outcome = Err(reason);
                continue;
            }
        };
        let [before, after] = [old, new].map(|tile| &level.tiles[usize::from(tile)]);
        if let Some(reason) = protected.refusal(level, cell, before, after) {
            outcome = Err(format!("cell {}, {} must stay clear: {reason}", cell.x, cell.y));
            continue;
        }
        let is_portal = |tile: &Tile| matches!(tile.kind, TileKind::Portal { .. });
        if is_portal(before) && !is_portal(after) {
            closed.insert(cell);
        }
        level.cells[cell] = new;
    }
    links::remove_transitions(level, |transition| closed.contains(&transition.cell));
    links::unlink_missing_doors(level);
    outcome
}

/// The cells that painting must leave clear.
struct ProtectedCells {
    /// The cells where the player or a cutscene's camera is placed, each with the reason.
    standing_cells: Vec<(IVec2, &'static str)>,
    /// The furthest that a push wall goes.
    longest_track: i32,
}

impl ProtectedCells {
    fn of(level: &Level) -> Self {
        let commands = level.cutscenes.iter().flat_map(|cutscene| &cutscene.commands);
        let stops = commands.filter_map(|command| match command.kind {
            CommandKind::Move { to, .. } => Some((cell_of(to), "a cutscene's camera stops there")),
            _ => None,
        });
        let start = (cell_of(level.start.position), "the player starts there");
        let tracks = level.tiles.iter().filter_map(|tile| match tile.kind {
            TileKind::Wall { push, .. } => Some(push?.cells),
            _ => None,
        });
        Self {
            standing_cells: stops.chain([start]).collect(),
            longest_track: tracks.max().unwrap_or(0),
        }
    }

    fn refusal(
        &self,
        level: &Level,
        cell: IVec2,
        before: &Tile,
        after: &Tile,
    ) -> Option<&'static str> {
        let stand = self.standing_cells.iter().find(|stand| stand.0 == cell && !is_walkable(after));
        let is_track = |side: Side| {
            (1..=self.longest_track).any(|steps| {
                matches!(
                    level.tile(cell - side.step() * steps).map(|tile| &tile.kind),
                    Some(TileKind::Wall { push: Some(push), .. })
                        if push.toward == side && push.cells >= steps
                )
            })
        };
        let is_filled = after.kind != TileKind::Open && after.kind != before.kind;
        let track = || {
            (is_filled && Side::ALL.into_iter().any(is_track)).then_some("a push wall slides there")
        };
        stand.map(|stand| stand.1).or_else(track)
    }
}
