//! A game with 10,000 particles in view.

use std::sync::Arc;

use glam::IVec2;
use twinray_effects::{
    Effect, Emitter, EmitterShape, Gradient, GradientStop, ParticleModifier, RandomRange,
};
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_game::{Input, PreparedLevel, Simulation};
use twinray_grid::CELL_UNITS;
use twinray_level::{Art, Difficulty, Level, Light, LightKind, PlacedEffect, Pose, Rules, Thing};
use twinray_scene::{Look, Scene};
use twinray_view::{SimulationPresenter, View, ViewOptions, VisualState};

use crate::levels::halls;

/// Each curtain of particles: its sheet, and how far ahead it is. They fill a 4:3 frame's width.
const CURTAINS: [(&str, i32); 4] = [("spark", 80), ("smoke", 104), ("spark", 128), ("smoke", 152)];
/// The ticks in which a particle rises from the floor to the ceiling.
const LIFE: i32 = 120;
/// Each curtain's particles a second.
const RATE: i32 = 1250;

/// Four curtains of turning particles, lit and additive, before a player who stands still.
#[derive(Debug)]
pub struct ParticleBenchmark {
    start: (Simulation, VisualState),
    simulation: Simulation,
    presenter: SimulationPresenter,
    /// How many ticks `simulation` has run.
    frame: u32,
}

impl ParticleBenchmark {
    /// Its level, which names all the art that it needs.
    pub fn level() -> Level {
        let mut level = halls(1, 0);
        level.start = Pose { position: IVec2::splat(4 * CELL_UNITS + 32), angle: Angle(0) };
        let ahead = |depth: i32| level.start.position + IVec2::X * depth;
        level.lights = vec![Light { kind: LightKind::Point, ..Light::new(ahead(64), 768) }];
        level.things = CURTAINS.map(|(sheet, _)| Thing::new(sheet, ahead(-64))).into();
        level
    }

    /// With the `art` of [`Self::level`].
    pub fn new(art: &Art, look: Look) -> Self {
        let (mut level, mut rules) = (Self::level(), Rules::default());
        for (sheet, depth) in CURTAINS {
            let (effect, position) = (depth.to_string(), level.start.position + IVec2::X * depth);
            rules.effects.insert(effect.clone(), curtain(sheet, depth));
            let (name, angle) = (String::new(), Angle(0));
            level.emitters.push(PlacedEffect {
                effect,
                name,
                position,
                angle,
                ..PlacedEffect::default()
            });
        }
        let simulation = Simulation::new(
            PreparedLevel::new("", level, Arc::new(rules)).into(),
            Difficulty::Normal,
        );
        let presenter = SimulationPresenter::new(&simulation, art, look);
        Self {
            start: (simulation.clone(), presenter.visual_state().clone()),
            simulation,
            presenter,
            frame: 0,
        }
    }

    /// The scene after `frame` ticks. The next frame costs one tick, as it does in play.
    pub fn scene(&mut self, frame: u32, view: View, size: IVec2) -> &mut Scene {
        if frame < self.frame {
            self.simulation.clone_from(&self.start.0);
            self.presenter.set_visual_state(&self.start.1);
            self.frame = 0;
        }
        for _ in self.frame..frame {
            self.simulation.tick(&Input::default(), &mut ());
            self.presenter.follow(&self.simulation);
        }
        self.frame = frame;
        self.presenter
            .scene(&self.simulation, &ViewOptions { view, hud: false, ..ViewOptions::new(size) })
    }
}

fn curtain(sheet: &str, depth: i32) -> Effect {
    let stop = |time: Fixed, colour: u32| GradientStop { time, colour: Rgb(colour), alpha: 255 };
    let stops = vec![stop(Fixed::ZERO, 0xff_c060), stop(Fixed::ONE, 0x80_c0ff)];
    let emitter = Emitter {
        additive: sheet == "spark",
        area: EmitterShape::Rectangle { length: 16, width: (depth - 8) * 13 / 10 },
        rate: Fixed(RATE << 16),
        prewarm: LIFE as u32,
        life: RandomRange::exactly(LIFE),
        elevation: RandomRange::exactly(128),
        size: RandomRange { min: Fixed(3 << 15), max: Fixed(3 << 16) },
        spin: RandomRange { min: -256, max: 256 },
        effects: vec![ParticleModifier::Colour(Gradient { stops })],
        ..Emitter::new(sheet)
    };
    Effect { emitters: vec![emitter] }
}
