//! Everything that a save writes.

use std::sync::Arc;

use glam::IVec2;
use twinray_level::{GameInfo, Level, Light, Problem, Rules, Tile, TileKind};

/// The open level and its game's `game.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DocumentContent {
    /// The level.
    pub level: Level,
    /// The game's rules.
    pub rules: Arc<Rules>,
    /// The rest of `game.toml`.
    pub manifest: GameInfo,
    /// How many cells resizing has moved the level by since it was opened. A save moves the
    /// arrivals of other levels' portals with it.
    pub shift: IVec2,
}

impl DocumentContent {
    /// Says which rule it breaks, or else what is odd but harmless in it.
    pub fn validate(&self) -> Result<Vec<Problem>, String> {
        self.rules.validate().map_err(|problem| problem.to_string())?;
        self.level.validate_against(&self.rules).map_err(|problem| problem.to_string())
    }

    /// Whether a bake of `other` would be stale for this.
    pub(super) fn is_lit_unlike(&self, other: &Self) -> bool {
        fn statics(level: &Level) -> impl Iterator<Item = &Light> {
            level.lights.iter().filter(|light| light.is_bakeable())
        }
        fn shape(tile: &Tile) -> (&TileKind, bool) {
            (&tile.kind, tile.heights().is_closed())
        }
        let (level, other) = (&self.level, &other.level);
        level.lighting.ambient != other.lighting.ambient
            || statics(level).ne(statics(other))
            || level.cells.size() != other.cells.size()
            || (level.cells.values().iter().zip(other.cells.values()))
                .any(|(&a, &b)| shape(&level.tiles[a as usize]) != shape(&other.tiles[b as usize]))
    }
}

/// A level without its [contents](Self::CONTENTS), which is quick to copy and to compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelSettings(pub Level);

impl LevelSettings {
    /// The fields of a level that the history records by what differs in them. Any other field is a
    /// setting, and so can be undone with no more code.
    pub const CONTENTS: [&str; 11] = [
        "cells",
        "tiles",
        "things",
        "lights",
        "emitters",
        "triggers",
        "instances",
        "transitions",
        "cutscenes",
        "dialogs",
        "ebln",
    ];

    /// Those of `level`.
    pub fn of(level: &Level) -> Self {
        let mut settings = Level::default();
        settings.copy_fields(level, |field| !Self::CONTENTS.contains(&field));
        Self(settings)
    }

    pub(super) fn put(self, level: &mut Level) {
        level.copy_fields(&self.0, |field| !Self::CONTENTS.contains(&field));
    }
}
