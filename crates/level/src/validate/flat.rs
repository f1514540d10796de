//! What keeps a level from being flat, and the check that the heights of one with `plays_flat` can
//! be only scenery.

use std::collections::BTreeMap;

use glam::IVec2;
use twinray_grid::{CELL_UNITS, Grid, Rect, Side};

use crate::{Action, Kind, Level, LevelPart, Problem, ProblemKind, Rules, ThingRole, TileKind};

impl Level {
    /// What can move up or down in it under `rules`, as a clause for a message. A level with any
    /// such motion is not flat, whatever its heights.
    pub fn vertical_motion(&self, rules: &Rules) -> Option<&'static str> {
        let (kinds, grid) = (self.kinds_in_play(rules), Rect::new(IVec2::ZERO, self.cells.size()));
        let flies = |kind: &&Kind| matches!(&kind.role, ThingRole::Enemy(enemy) if enemy.flies);
        let moves_a_cell = |action: &Action| match action {
            Action::MoveHeight(_, movement) => movement.area().overlaps(grid),
            _ => false,
        };
        if rules.player.jump != 0 || rules.player.crouch {
            Some("the player can jump or crouch")
        } else if kinds.iter().any(flies) {
            Some("an enemy flies")
        } else if self.actions_in_play(rules, kinds).any(moves_a_cell) {
            Some("an action moves a floor or a ceiling")
        } else {
            None
        }
    }

    /// Whether it has `plays_flat`, and nothing in it shows that to be a mistake.
    pub fn has_scenery(&self, rules: &Rules) -> bool {
        self.plays_flat && warning(self, Some(rules)).is_none()
    }

    /// The warning for a level with `plays_flat`, if a body can walk from one of `positions` to a
    /// cell that has less headroom or another floor than a flat level's.
    pub fn scenery_warning(&self, positions: impl Iterator<Item = IVec2>) -> Option<Problem> {
        let mut is_visited = Grid::from_fn(self.cells.size(), |_| false);
        let mut pending = Vec::from_iter(positions.map(|position| position / CELL_UNITS));
        while let Some(cell) = pending.pop() {
            let Some(tile) = self.tile(cell) else { continue };
            if matches!(tile.kind, TileKind::Wall { push: None, .. } | TileKind::Grating { .. })
                || std::mem::replace(&mut is_visited[cell], true)
            {
                continue;
            }
            if tile.floor_height != 0 || tile.ceiling_height < CELL_UNITS && !tile.open_to_sky {
                return Some(ProblemKind::NotScenery.of(LevelPart::Cell(cell)));
            }
            pending.extend(Side::ALL.map(|side| cell + side.step()));
        }
        None
    }

    /// The kinds of its things and of what they drop, each once.
    fn kinds_in_play<'a>(&'a self, rules: &'a Rules) -> Vec<&'a Kind> {
        let names = self.things.iter().flat_map(|thing| {
            let kind = rules.kinds.get(&thing.kind);
            [Some(&thing.kind), kind.map_or(thing.drops.as_ref(), |kind| kind.dropped_by(thing))]
        });
        let kinds = names.flatten().filter_map(|name| rules.kinds.get_key_value(name));
        kinds.collect::<BTreeMap<_, _>>().into_values().collect()
    }

    /// Its own actions, those of the game's triggers, and those of `kinds`.
    fn actions_in_play<'a>(
        &'a self,
        rules: &'a Rules,
        kinds: Vec<&'a Kind>,
    ) -> impl Iterator<Item = &'a Action> {
        let triggers = rules.triggers.iter().map(|trigger| &trigger.actions[..]);
        let lists = triggers.chain(kinds.into_iter().flat_map(Kind::action_lists));
        self.actions().map(|(_, action)| action).chain(lists.flat_map(Action::all_in))
    }
}

/// The warning about the `plays_flat` of `level`, if it needs one. It knows nothing of the places
/// where other levels' links arrive.
pub(super) fn warning(level: &Level, rules: Option<&Rules>) -> Option<Problem> {
    if !level.plays_flat {
        return None;
    }
    let no_rules = Rules::default();
    let rules = rules.unwrap_or(&no_rules);
    if let Some(cause) = level.vertical_motion(rules) {
        return Some(ProblemKind::NotFlat { cause }.of(LevelPart::Level));
    }
    let enemies = level.things.iter().filter_map(|thing| {
        matches!(rules.kinds.get(&thing.kind)?.role, ThingRole::Enemy(_)).then_some(thing.position)
    });
    let actions = level.actions_in_play(rules, level.kinds_in_play(rules));
    let teleports = actions.filter_map(|action| match *action {
        Action::Teleport { position, .. } => Some(position),
        _ => None,
    });
    level.scenery_warning(enemies.chain(teleports).chain([level.start.position]))
}
