//! Seeded samples of a running simulation, with all that is drawn over the world.

use std::sync::Arc;

use glam::IVec2;
use twinray_effects::{
    Effect, Emitter, EmitterShape, Gradient, GradientStop, ParticleModifier, RandomRange,
};
use twinray_fixed::{Angle, Fixed, Random, Rgb};
use twinray_formats::LoadedLevel;
use twinray_game::{Buttons, Input, Modal, Player, Position, PreparedLevel, Simulation};
use twinray_grid::CELL_UNITS;
use twinray_level::{
    Art, Command, CommandKind, Cutscene, DecodedImage, Difficulty, PlacedEffect, Rules,
};
use twinray_scene::{Look, Projection, Scene};
use twinray_view::{SimulationPresenter, View, ViewOptions, VisualState};

/// How many places a sample can start in. Each has particles around it.
const START_POINTS: usize = 16;
const WORDS: &str = "Halt! Who goes there, and by whose leave?\nСтой! Кто идёт?";

/// A level with particles and a cutscene added, so that parity covers them in any level.
#[derive(Debug)]
pub struct GameFixture {
    prepared: Arc<PreparedLevel>,
    /// The level's art, and the sheet called [`PARTICLE`](Self::PARTICLE).
    pub art: Art,
    start_points: Vec<IVec2>,
}

/// A simulation that has run for up to a second, with the options to view it by.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each field is what its name says")]
pub struct GameSample {
    pub simulation: Simulation,
    pub visual_state: VisualState,
    pub options: ViewOptions<'static>,
}

impl GameFixture {
    /// The name of the added effect, and of its sheet.
    pub const PARTICLE: &str = "parity/particle";

    /// Adds to a copy of `loaded`.
    pub fn new(loaded: &LoadedLevel) -> Self {
        let (mut level, mut art) = (loaded.level.clone(), loaded.art.clone());
        let (obstacles, random) = (level.obstacles(), &mut Random::new(0));
        let open: Vec<IVec2> = (obstacles.iter().filter(|(_, is_blocked)| !**is_blocked))
            .map(|(cell, _)| cell * CELL_UNITS + CELL_UNITS / 2)
            .chain([level.start.position])
            .collect();
        let start_points: Vec<IVec2> = (0..START_POINTS).map(|_| random.pick(&open)).collect();
        level.emitters.extend(start_points.iter().map(|&position| PlacedEffect {
            effect: Self::PARTICLE.into(),
            position,
            lift: 16,
            ..PlacedEffect::default()
        }));
        level.cutscenes.iter_mut().for_each(|cutscene| cutscene.autoplay = false);
        level.cutscenes.push(cutscene());
        let mut rules = Rules::clone(&loaded.rules);
        rules.effects.insert(Self::PARTICLE.into(), effect());
        art.sprites.insert(Self::PARTICLE.into(), particle().into());
        Self {
            prepared: Arc::new(PreparedLevel::new(&loaded.file, level, Arc::new(rules))),
            art,
            start_points,
        }
    }

    /// A presenter for any of its samples.
    pub fn presenter(&self, look: Look) -> SimulationPresenter {
        SimulationPresenter::new(
            &Simulation::new(self.prepared.clone(), Difficulty::Normal),
            &self.art,
            look,
        )
    }

    /// Plays up to a second of firing and turning, and then perhaps a wound, a toast or the level's
    /// end. One sample in four is isometric.
    pub fn sample(&self, seed: u64, size: IVec2) -> GameSample {
        let random = &mut Random::new(seed);
        let mut simulation = self.simulation(random);
        let mut visual_state = VisualState::new(&simulation);
        if random.one_in(4) {
            simulation.start_cutscene(self.prepared.level.cutscenes.len() - 1);
        }
        let input = Input {
            forward: Fixed(random.within(-8192..=0)),
            turn: Angle(random.within(-200..=200) as u16),
            pitch: Fixed(random.within(-300..=300)),
            buttons: Buttons::FIRE,
            slot: random.below(4) as u8,
            ..Input::default()
        };
        for _ in 0..random.within(20..=60) {
            if simulation.requested_level().is_none() {
                simulation.tick(&input, &mut ());
                visual_state.follow(&simulation);
            }
        }
        match random.below(10) {
            0 => simulation.hurt_player(random.pick(&[10, 10_000])),
            1 => simulation.toast(WORDS),
            2 => simulation.end_level(),
            _ => {}
        }
        let options = ViewOptions {
            fraction: Fixed(random.within(0..=Fixed::ONE.0)),
            view: if random.one_in(4) { View::Isometric } else { View::FirstPerson },
            field_of_view: Angle(
                random.within(Projection::FOV_RANGE[0].0.into()..=Projection::FOV_RANGE[1].0.into())
                    as u16,
            ),
            automap: random.one_in(8),
            ..ViewOptions::new(size)
        };
        GameSample { simulation, visual_state, options }
    }

    /// A simulation at one of the start points, whose player has everything.
    fn simulation(&self, random: &mut Random) -> Simulation {
        let mut state = Simulation::new(self.prepared.clone(), Difficulty::Normal).state().clone();
        let (player, rules) = (&mut state.player, &self.prepared.rules);
        player.position =
            Position { whole: random.pick(&self.start_points), remainder: IVec2::ZERO };
        (player.angle, player.flashlight) = (Angle(random.bits() as u16), random.one_in(2));
        player.pickup_flash = random.below(Player::FLASH_TICKS);
        player.weapons = rules.weapons.keys().cloned().collect();
        (player.ammo, player.keys) = (rules.ammo.clone(), rules.keys.keys().cloned().collect());
        if random.one_in(12) {
            let name = self.prepared.level.dialogs.keys().next().cloned();
            state.level.modal = Some(Modal::Dialog { name, page: 0 });
        }
        Simulation::resume(self.prepared.clone(), state).expect("the start points are in the level")
    }
}

impl GameSample {
    /// Builds its scene with a presenter of the same fixture.
    pub fn scene<'a>(&self, presenter: &'a mut SimulationPresenter) -> &'a mut Scene {
        presenter.set_visual_state(&self.visual_state);
        presenter.scene(&self.simulation, &self.options)
    }
}

fn cutscene() -> Cutscene {
    let commands = [
        (0, CommandKind::ShowSubtitle { string: 0, duration: 0 }),
        (0, CommandKind::Pan { to: Angle::QUARTER, duration: 90 }),
        (30, CommandKind::Fade { darkness: 12, duration: 30 }),
        (90, CommandKind::End),
    ];
    Cutscene {
        commands: commands.map(|(tick, action)| Command::new(tick, action)).into(),
        strings: vec![WORDS.into()],
        ..Cutscene::default()
    }
}

/// Spinning particles that fade, both lit and additive.
fn effect() -> Effect {
    let stop =
        |time: Fixed, colour: u32, alpha: u8| GradientStop { time, colour: Rgb(colour), alpha };
    let stops = vec![stop(Fixed::ZERO, 0xff_ffff, 255), stop(Fixed::ONE, 0x40_80ff, 0)];
    let emitter = |additive: bool| Emitter {
        additive,
        area: EmitterShape::Circle { radius: 96 },
        rate: Fixed(80 << 16),
        prewarm: 30,
        size: RandomRange { min: Fixed::ONE, max: Fixed(16 << 16) },
        spin: RandomRange { min: -512, max: 512 },
        effects: vec![ParticleModifier::Colour(Gradient { stops: stops.clone() })],
        ..Emitter::new(GameFixture::PARTICLE)
    };
    Effect { emitters: [false, true].map(emitter).into() }
}

/// The particle's image. It has no symmetry, so that a wrong rotation shows.
fn particle() -> DecodedImage {
    let pixel = |index: u8| [index % 8 * 36, index / 8 * 50, 200, 40 + index * 4];
    DecodedImage { width: 8, height: 6, pixels: (0..48).map(pixel).collect(), glow: [].into() }
}
