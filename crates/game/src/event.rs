//! The events that the simulation reports, and the hooks that call a game's own code.

use glam::IVec3;
use twinray_effects::EffectPose;
use twinray_fixed::Angle;

use crate::Simulation;

/// Something that happened in the last tick and is not kept in the state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A sound began.
    Sound {
        /// Its name in the level or the rules.
        name: String,
        /// Its point of the grid, and its height. `None` is at the listener.
        at: Option<IVec3>,
    },
    /// The cutscene's one channel changed.
    CutsceneSound {
        /// What replaces the sound that was playing. `None` is silence.
        name: Option<String>,
        /// Whether it repeats.
        looping: bool,
    },
    /// A one-off effect began.
    Effect {
        /// Its index among the rules' effects.
        preset: usize,
        /// Its position and heading.
        place: EffectPose,
        /// The seed of its particles.
        seed: u64,
    },
    /// An attack or a blast hurt the player.
    Hit {
        /// The direction from the player to where it came from.
        from: Angle,
    },
    /// The player came to another level, through a portal or after a tally.
    LevelEntered,
    /// The trigger of this index fired. The game's come after the level's.
    Triggered(usize),
    /// An action made a checkpoint.
    Checkpoint,
    /// Actions were stopped at a limit. The text says which.
    LogicError(String),
    /// The last panel of the game was closed.
    Finished,
}

/// A game's own code. `()` has none.
pub trait Hooks {
    /// Runs in each playing tick, after combat.
    fn tick(&mut self, _simulation: &mut Simulation) {}

    /// Runs when the player has toggled a switch that works no door. `thing` is its index.
    fn switched(&mut self, _simulation: &mut Simulation, _thing: usize) {}
}

impl Hooks for () {}
