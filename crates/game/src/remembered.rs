//! The stored state of a level that the player has left.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use twinray_level::Difficulty;

use crate::renames::Translation;
use crate::{Actor, LevelState, PreparedLevel};

/// A level as the player left it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RememberedLevel {
    /// Its `actors` are empty.
    #[serde(rename = "visit")]
    level: LevelState,
    /// The things that play has changed, by index. Leaving out the rest keeps a save small.
    changed: BTreeMap<usize, Actor>,
}

impl RememberedLevel {
    /// The lasting part of `left`, which is the state of the level as the player leaves it.
    pub(crate) fn of(left: LevelState, prepared: &PreparedLevel, difficulty: Difficulty) -> Self {
        let is_changed = |(index, actor): &(usize, Actor)| {
            Actor { age: 0, ..*actor } != Actor::new(prepared, *index, difficulty)
        };
        let changed = left.actors.into_iter().enumerate().filter(is_changed).collect();
        let level = LevelState {
            layout: left.layout,
            ids: left.ids,
            clock: left.clock,
            played: left.played,
            doors: left.doors,
            spent_keys: left.spent_keys,
            walls: left.walls,
            triggers: left.triggers,
            emitters: left.emitters,
            seen: left.seen,
            changes: left.changes,
            ..LevelState::default()
        };
        Self { level, changed }
    }

    /// The keys that its doors have used up.
    pub(crate) fn spent_keys(&self) -> &[String] {
        &self.level.spent_keys
    }

    pub(crate) fn translate(&mut self, translation: &Translation<'_>) {
        translation.level(&mut self.level);
    }

    /// A level state that goes on from here, or `None` if the level has been rebuilt since.
    pub(crate) fn restore(
        &self,
        prepared: &PreparedLevel,
        difficulty: Difficulty,
    ) -> Option<LevelState> {
        self.level.migrate(|index| self.changed.get(&index).copied(), prepared, difficulty)
    }
}
