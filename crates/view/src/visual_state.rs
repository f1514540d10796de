//! The visual state: what a frame needs from earlier ticks that the simulation does not keep.

use glam::IVec2;
use twinray_effects::{MemorySize, ParticleWorld};
use twinray_fixed::{Angle, Fixed};
use twinray_game::{Event, Modal, Simulation};

use crate::isometric::projection::focus_of;
use crate::smooth_follow::SmoothFollow;
use crate::sway::WeaponSway;

/// The most hits whose directions are shown at once.
const MAX_HITS: usize = 8;

/// The state that only affects what is drawn: particles, the isometric camera, weapon sway, recent
/// hits and the time spent on a dialog page.
///
/// A save does not hold it, and the simulation does not depend on it.
/// It needs no art and is cheap to clone, so it can be kept beside each copy of a [`Simulation`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VisualState {
    pub(crate) particles: ParticleWorld,
    pub(crate) camera: SmoothFollow,
    pub(crate) sway: WeaponSway,
    /// The open dialog, story screen or tally, and for how many ticks it has been open.
    pub(crate) reading: (Option<Modal>, u64),
    /// The direction and the level's clock of each of the latest hits on the player, oldest first.
    pub(crate) hits: Vec<(Angle, u64)>,
    /// The game's tick and the level's clock when it last followed.
    seen: (u64, u64),
    /// Whether the particles moved then.
    moved: bool,
}

impl VisualState {
    /// The state for `simulation` as it stands: the camera is at rest, and each lasting effect has
    /// just begun.
    pub fn new(simulation: &Simulation) -> Self {
        let mut particles = ParticleWorld::new(simulation.prepared().rules.effects.values());
        particles.sync(simulation.running_effects(), |cell| simulation.particle_cell(cell));
        let (sway, reading) =
            (WeaponSway::new(simulation), (simulation.state().level.modal.clone(), 0));
        let camera = SmoothFollow::at(focus(simulation));
        Self {
            particles,
            camera,
            sway,
            reading,
            hits: Vec::new(),
            seen: time_of(simulation),
            moved: false,
        }
    }

    /// Catches up with the tick that `simulation` has just run, in the same level. If the level has
    /// restarted, this resets too.
    pub fn follow(&mut self, simulation: &Simulation) {
        let (tick, clock) = time_of(simulation);
        if clock < self.seen.1 {
            *self = Self::new(simulation);
        }
        if tick == self.seen.0 {
            return;
        }
        self.moved = clock != self.seen.1;
        self.seen = (tick, clock);
        self.camera.tick(focus(simulation));
        self.reading.1 += u64::from(!simulation.state().paused);
        if self.reading.0 != simulation.state().level.modal {
            self.reading = (simulation.state().level.modal.clone(), 0);
        }
        for event in simulation.events() {
            match *event {
                Event::Effect { preset, place, seed } => self.particles.burst(preset, place, seed),
                Event::Hit { from } => {
                    self.hits.drain(..self.hits.len().saturating_sub(MAX_HITS - 1));
                    self.hits.push((from, clock));
                }
                _ => {}
            }
        }
        let cell_at = |cell| simulation.particle_cell(cell);
        if self.moved {
            self.particles.tick(simulation.running_effects(), cell_at);
            self.sway.tick(simulation);
        } else {
            self.sway.offset.settle();
            self.particles.sync(simulation.running_effects(), cell_at);
        }
    }

    /// Holds the frame at the end of the last tick until the next one.
    pub fn settle(&mut self) {
        self.camera.settle();
        self.sway.offset.settle();
        self.moved = false;
    }

    /// The level's particles.
    pub fn particles(&self) -> &ParticleWorld {
        &self.particles
    }

    /// How far behind the last tick particles are drawn, as a part of a tick, at `fraction` of the
    /// way through it.
    pub(crate) fn lag(&self, fraction: Fixed) -> Fixed {
        if self.moved { Fixed(Fixed::ONE.0 - fraction.0) } else { Fixed::ZERO }
    }
}

impl MemorySize for VisualState {
    fn bytes(&self) -> usize {
        self.particles.bytes()
    }
}

/// What the isometric camera follows.
fn focus(simulation: &Simulation) -> IVec2 {
    let viewpoint = simulation.viewpoint(Fixed::ONE);
    focus_of(viewpoint.eye, viewpoint.height)
}

fn time_of(simulation: &Simulation) -> (u64, u64) {
    (simulation.state().tick, simulation.state().level.clock)
}
