//! A level in play.

use twinray_fixed::Fixed;
use twinray_level::Level;

use crate::obstacles::Obstacles;
use crate::{Input, Player, Viewpoint};

/// The pace of the simulation, whatever the frame rate.
pub const TICKS_PER_SECOND: u32 = 60;

/// Everything that ticks change. With the level, it decides all that follows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// How many ticks have run.
    pub tick: u64,
    /// The one who plays.
    pub player: Player,
}

/// Runs the ticks of one level.
#[derive(Clone, Debug)]
pub struct Game {
    obstacles: Obstacles,
    state: State,
    /// The player a tick ago. It is for drawing only.
    previous: Player,
}

impl Game {
    /// `level` at tick 0.
    pub fn new(level: &Level) -> Self {
        let player = Player::start(level);
        let state = State { tick: 0, player };
        Self { obstacles: Obstacles::new(level), state, previous: player }
    }

    /// How things stand after the last tick.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Runs one tick.
    pub fn tick(&mut self, input: &Input) {
        self.previous = self.state.player;
        self.state.player.tick(input, &self.obstacles);
        self.state.tick += 1;
    }

    /// The view `fraction` of the way through the last tick. [`Fixed::ONE`] is the state itself.
    pub fn viewpoint(&self, fraction: Fixed) -> Viewpoint {
        Viewpoint::between(&self.previous, &self.state.player, fraction)
    }

    /// Holds the view at the end of the last tick until the next one, so that it does not jump
    /// back when the clock starts again.
    pub fn settle(&mut self) {
        self.previous = self.state.player;
    }
}
