//! A running simulation of a [`TestSetup`], with a presenter that follows it.

use std::sync::Arc;

use twinray_fixed::{Angle, Rgb};
use twinray_game::{Buttons, Input, PreparedLevel, Simulation, State};
use twinray_level::{Attack, AttackKind, Clip, Difficulty, KeyKind, Loadout, Rules, Sheet, Weapon};
use twinray_scene::Scene;
use twinray_view::SimulationPresenter;

use crate::{GREEN, Screenshot, TestSetup, plain};

/// A simulation, its presenter, and the options to render it with.
#[derive(Debug)]
#[expect(missing_docs, reason = "each field is what its name says")]
pub struct TestGame {
    pub simulation: Simulation,
    pub presenter: SimulationPresenter,
    pub options: twinray_view::ViewOptions<'static>,
}

/// Rules with a `gun` that has 5 of 10 `shot`, fires at once and shows the sprite `gun`, and with a
/// green `key`.
pub fn rules() -> Rules {
    let attack = Attack {
        delivery: AttackKind::Hitscan,
        damage: [10, 10],
        range: 512,
        spread: Angle(0),
        pellets: 1,
        windup: 0,
        cooldown: 20,
        noise: 0,
        sound: None,
        impact: None,
    };
    let (label, sprite, ammo) = ("Gun".into(), "gun".into(), Some("shot".into()));
    let key = |colour: Rgb| KeyKind { label: "key".into(), colour, kept: true };
    Rules {
        player: Loadout {
            health: 100,
            max_health: 100,
            weapons: vec!["gun".into()],
            ammo: [("shot".into(), 5)].into(),
            ..Loadout::default()
        },
        ammo: [("shot".into(), 10)].into(),
        keys: [("key".into(), key(GREEN))].into(),
        weapons: [("gun".into(), Weapon { label, sprite, slot: 1, ammo, cost: 1, attack })].into(),
        ..Rules::default()
    }
}

impl TestSetup {
    /// Adds a sheet with a state of one plain colour for each of `states`.
    pub fn add_states(&mut self, name: &str, states: &[(&str, Rgb)]) {
        let clip = |(index, (name, _)): (usize, &(&str, Rgb))| Clip {
            name: name.to_string(),
            frames: vec![index],
            ticks_per_frame: 1,
            looping: true,
        };
        let frames = states.iter().map(|&(_, colour)| vec![plain(colour)]).collect();
        let clips = states.iter().enumerate().map(clip).collect();
        self.art.sprites.insert(name.into(), Sheet { frames, clips, ..plain(GREEN).into() });
    }

    /// Starts a game by `rules`. It is seen with its HUD.
    pub fn play(&self, rules: Rules) -> TestGame {
        let room = PreparedLevel::new("set.toml", self.level.clone(), Arc::new(rules));
        let simulation = Simulation::new(Arc::new(room), Difficulty::Normal);
        let options = twinray_view::ViewOptions {
            view: self.snapshot.view,
            ..twinray_view::ViewOptions::new(self.size)
        };
        TestGame {
            presenter: SimulationPresenter::new(&simulation, &self.art, self.look),
            simulation,
            options,
        }
    }
}

impl TestGame {
    /// Runs `ticks` of `input`.
    pub fn hold(&mut self, ticks: u32, input: Input) {
        for _ in 0..ticks {
            self.simulation.tick(&input, &mut ());
            self.presenter.follow(&self.simulation);
        }
    }

    /// Runs `ticks` with no input.
    pub fn wait(&mut self, ticks: u32) {
        self.hold(ticks, Input::default());
    }

    /// Runs one tick of `buttons`.
    pub fn press(&mut self, buttons: Buttons) {
        self.hold(1, Input { buttons, ..Input::default() });
    }

    /// Resumes from the present state, after applying `change` to it.
    pub fn edit(&mut self, change: impl FnOnce(&mut State)) {
        let mut state = self.simulation.state().clone();
        change(&mut state);
        self.simulation = Simulation::resume(self.simulation.prepared().clone(), state)
            .expect("the state is possible");
    }

    /// The scene for its present options.
    pub fn scene(&mut self) -> &mut Scene {
        self.presenter.scene(&self.simulation, &self.options)
    }

    /// Renders a frame.
    pub fn render(&mut self) -> Screenshot {
        Screenshot::of(self.scene())
    }
}
