//! The versions of the simulation's rules, and every difference between them.
//!
//! A replay holds only inputs, so it plays to its end only under the rules that it was recorded
//! with. Everything else, old saves included, is played under the current ones.

/// A version of the simulation's rules. Replays store its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RulesVersion {
    /// The rules of format 1 replays.
    V1 = 1,
    /// The rules of `docs/rules.md`.
    V2 = 2,
}

impl RulesVersion {
    /// The version that new games and loaded saves are played under.
    pub const CURRENT: Self = Self::V2;
    /// Every version, oldest first.
    pub const ALL: [Self; 2] = [Self::V1, Self::V2];

    /// Version 1 starts a level afresh on every arrival, even from a portal in the same level.
    pub(crate) fn remembers_levels(self) -> bool {
        self >= Self::V2
    }

    /// Version 1 restarts with a new game's player, who keeps only their weapons.
    pub(crate) fn restarts_from_checkpoint(self) -> bool {
        self >= Self::V2
    }

    /// Version 1 lets a cutscene that the key has started move the player, in any level.
    pub(crate) fn previews_cutscenes(self) -> bool {
        self >= Self::V2
    }

    /// Version 1 leaves through a portal at once, and drops the triggers on its cell.
    pub(crate) fn runs_triggers_before_portal(self) -> bool {
        self >= Self::V2
    }

    /// Version 1 uses a door that is ahead, or a nearer thing, even if the player aims at a thing.
    pub(crate) fn uses_what_is_aimed_at(self) -> bool {
        self >= Self::V2
    }

    /// Version 1 picks up whatever is near enough, and uses whatever is in sight.
    pub(crate) fn needs_open_cells_to_reach(self) -> bool {
        self >= Self::V2
    }
}
