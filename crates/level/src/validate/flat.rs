//! The check of `plays_flat`: that a level's heights can be only scenery.

use glam::IVec2;
use twinray_grid::{CELL_UNITS, Grid, Side};

use crate::{Action, Enemy, Level, LevelPart, Problem, ProblemKind, Rules, ThingRole, TileKind};

/// The warning about the `plays_flat` of `level`, if it needs one.
pub(super) fn warning(level: &Level, rules: Option<&Rules>) -> Option<Problem> {
    if !level.plays_flat {
        return None;
    }
    let enemies =
        level.things.iter().filter_map(|thing| match &rules?.kinds.get(&thing.kind)?.role {
            ThingRole::Enemy(enemy) => Some((thing.position, &**enemy)),
            _ => None,
        });
    let enemies: Vec<(IVec2, &Enemy)> = enemies.collect();
    let moves = level.actions().any(|(_, action)| matches!(action, Action::MoveHeight(..)));
    let causes = [
        (
            rules.is_some_and(|it| it.player.jump != 0 || it.player.crouch),
            "the player can jump or crouch",
        ),
        (enemies.iter().any(|(_, enemy)| enemy.flies), "an enemy flies"),
        (moves, "an action moves a floor or a ceiling"),
    ];
    if let Some((_, cause)) = causes.into_iter().find(|&(holds, _)| holds) {
        return Some(ProblemKind::NotFlat { cause }.of(LevelPart::Level));
    }
    let teleports = level.actions().filter_map(|(_, action)| match *action {
        Action::Teleport { position, .. } => Some(position),
        _ => None,
    });
    let starts = enemies.iter().map(|&(position, _)| position).chain(teleports);
    let cell = uneven_cell(level, starts.chain([level.start.position]))?;
    Some(ProblemKind::NotScenery.of(LevelPart::Cell(cell)))
}

/// A cell that can be walked to from one of `starts`, and has less headroom or another floor than
/// a flat level's.
fn uneven_cell(level: &Level, starts: impl Iterator<Item = IVec2>) -> Option<IVec2> {
    let mut is_visited = Grid::from_fn(level.cells.size(), |_| false);
    let mut pending = Vec::from_iter(starts.map(|position| position / CELL_UNITS));
    while let Some(cell) = pending.pop() {
        let Some(tile) = level.tile(cell) else { continue };
        if matches!(tile.kind, TileKind::Wall { push: None, .. } | TileKind::Grating { .. })
            || std::mem::replace(&mut is_visited[cell], true)
        {
            continue;
        }
        if tile.floor_height != 0 || tile.ceiling_height < CELL_UNITS && !tile.open_to_sky {
            return Some(cell);
        }
        pending.extend(Side::ALL.map(|side| cell + side.step()));
    }
    None
}
