//! The checks of actions and conditions that concern more than one value.

use std::collections::HashSet;
use std::convert::Infallible;

use glam::IVec2;
use twinray_grid::{CELL_UNITS, Grid, Rect};

use super::problem_at;
use crate::limits::MAX_CHANGED_CELLS;
use crate::record::{Presence, Scope, ValueMut};
use crate::{Action, Level, Problem, ProblemKind, TileKind};

/// Finds the first problem in the actions of `level`, or else lists its warnings.
pub(super) fn check(level: &Level, obstacles: &Grid<bool>) -> Result<Vec<Problem>, Problem> {
    let (mut warnings, mut changed, mut moving) = (unchosen(level), HashSet::<IVec2>::new(), None);
    for (part, action) in level.actions() {
        tile_fault(action).map_or(Ok(()), |fault| Err(fault.of(part)))?;
        if let Action::SetTile { cell: Some(cell), size, .. } = *action {
            let (area, moving) =
                (Rect::from_size(cell, size), moving.get_or_insert_with(|| level.moving_cells()));
            let stuck = area.iter().find(|&cell| moving.get(cell) == Some(&true));
            warnings.extend(stuck.map(|cell| ProblemKind::MovingCell { cell }.of(part)));
        }
        let area = match *action {
            Action::SetTile { cell: Some(cell), size, .. } => Rect::from_size(cell, size),
            Action::MoveHeight(_, movement) => movement.area(),
            _ => continue,
        };
        changed.extend(area.iter().filter(|&cell| level.cells.contains(cell)));
        if changed.len() > MAX_CHANGED_CELLS {
            return Err(ProblemKind::TooManyChanges { limit: MAX_CHANGED_CELLS }.of(part));
        }
    }
    for (part, action) in level.actions() {
        if let Action::Teleport { position, .. } | Action::MoveThing { position, .. } = action
            && let cell = position / CELL_UNITS
            && obstacles[cell]
            && !changed.contains(&cell)
        {
            warnings.push(ProblemKind::Obstructed { cell }.of(part));
        }
    }
    Ok(warnings)
}

/// What is wrong with the tile that `action` sets, if anything is.
pub(super) fn tile_fault(action: &Action) -> Option<ProblemKind> {
    let Action::SetTile { tile, .. } = action else { return None };
    let wanted = match tile.kind {
        TileKind::Door { .. } | TileKind::Wall { push: Some(_), .. } => {
            "neither a door nor a push wall"
        }
        _ if !tile.is_flat() => "without heights; `move_floor` and `move_ceiling` change those",
        _ => return None,
    };
    Some(ProblemKind::MustBe { field: "tile", wanted })
}

/// A warning for each name or cell that is needed and has not been chosen.
fn unchosen(level: &Level) -> Vec<Problem> {
    let mut warnings = Vec::new();
    let Ok(()) =
        Scope::default().walk::<Infallible>(&mut level.logic(), |path, property, value| {
            if let ValueMut::Optional(optional) = value
                && property.presence != Presence::Optional
                && optional.inner().is_none()
            {
                warnings.push(problem_at(path, ProblemKind::NotChosen { field: property.key }));
            }
            Ok(())
        });
    warnings
}
