//! Keeping rendering and audio in step with a session.

use std::sync::Arc;

use glam::IVec2;
use twinray_fixed::{Angle, Fixed};
use twinray_formats::{Error, LoadedLevel};
use twinray_game::{Input, PreparedLevel, Simulation, Viewpoint};
use twinray_level::{Difficulty, Rules, ThingRole};
use twinray_scene::{Look, Scene};
use twinray_session::{Playback, Session};
use twinray_sound::{Audio, Listener};
use twinray_view::{SimulationPresenter, View, ViewOptions};

use crate::hooks::GameHooks;

/// How far the view behind the title turns in a tick: once round in a minute and a half.
const TITLE_TURN: Angle = Angle(12);
/// The direction that is up on the screen in the isometric view.
const UP_THE_SCREEN: Angle = Angle::from_512ths(320);

/// A session, with its scene presenter, its audio and the game's own code.
pub(super) struct Presentation {
    /// After replacing its simulation, call [`resync`](Self::resync).
    pub(super) session: Session,
    pub(super) presenter: SimulationPresenter,
    pub(super) view: View,
    /// There is none without a window.
    pub(super) audio: Option<Audio>,
    hooks: GameHooks,
    look: Look,
    /// The level that the presenter and the audio were set up for.
    loaded: Arc<LoadedLevel>,
    /// The name of the music that the audio was last given.
    music: Option<String>,
    /// The silent simulation that animates the level behind the title.
    backdrop: Option<Simulation>,
}

impl Presentation {
    pub(super) fn new(session: Session, hooks: GameHooks, look: Look, view: View) -> Self {
        let loaded = session.loaded().clone();
        let presenter = SimulationPresenter::new(session.simulation(), &loaded.art, look);
        Self {
            session,
            presenter,
            view,
            audio: None,
            hooks,
            look,
            loaded,
            music: None,
            backdrop: None,
        }
    }

    pub(super) fn simulation(&self) -> &Simulation {
        self.session.simulation()
    }

    pub(super) fn start_audio(&mut self) {
        self.audio = Some(Audio::open(|line| twinray_shell::report(line)));
        self.load_sounds();
    }

    /// Runs one tick, and returns whether a level was entered or restarted.
    pub(super) fn tick(&mut self, input: &Input) -> bool {
        self.session.tick(input, &mut self.hooks);
        self.sync()
    }

    /// Runs one tick of a replay and returns the same, or `None` at its end.
    pub(super) fn tick_replay(&mut self, playback: &mut Playback) -> Result<Option<bool>, Error> {
        Ok(playback.tick(&mut self.session, &mut self.hooks)?.then(|| self.sync()))
    }

    fn sync(&mut self) -> bool {
        let level_changed = !Arc::ptr_eq(&self.loaded, self.session.loaded());
        if level_changed {
            self.rebuild_presenter();
            self.load_sounds();
        } else {
            self.presenter.follow(self.session.simulation());
        }
        self.update_audio();
        level_changed
    }

    /// Stops the sound effects and catches up, after a new game, a load or a reload.
    pub(super) fn resync(&mut self) {
        self.audio.iter_mut().for_each(Audio::stop_effects);
        self.sync();
    }

    pub(super) fn set_look(&mut self, look: Look) {
        if std::mem::replace(&mut self.look, look) != look {
            let visual_state = self.presenter.visual_state().clone();
            self.rebuild_presenter();
            self.presenter.set_visual_state(&visual_state);
        }
    }

    fn rebuild_presenter(&mut self) {
        self.loaded = self.session.loaded().clone();
        self.presenter.reset(self.session.simulation(), &self.loaded.art, self.look);
        self.hooks.clear_textures();
    }

    fn load_sounds(&mut self) {
        let Some(audio) = &mut self.audio else { return };
        self.music = self.session.simulation().music().map(String::from);
        audio.load_level(&self.loaded.sounds, self.music.as_deref());
    }

    fn update_audio(&mut self) {
        let (Some(audio), simulation) = (&mut self.audio, self.session.simulation()) else {
            return;
        };
        if simulation.music() != self.music.as_deref() {
            self.music = simulation.music().map(String::from);
            audio.play_music(simulation.music().and_then(|name| self.loaded.sounds.get(name)));
        }
        let Viewpoint { eye, height, angle, .. } = simulation.viewpoint(Fixed::ONE);
        let heading = if self.view == View::Isometric { UP_THE_SCREEN } else { angle };
        audio.update(Listener { point: eye.extend(height), heading }, simulation.events());
    }

    /// Whether the picture follows the player's pitch.
    pub(super) fn shows_pitch(&self) -> bool {
        self.look == Look::Modern && self.view == View::FirstPerson
    }

    /// Shows or hides the title's backdrop: the level from its start, turning slowly.
    pub(super) fn set_backdrop(&mut self, is_shown: bool) {
        self.backdrop = is_shown.then(|| backdrop_simulation(self.session.simulation().prepared()));
    }

    pub(super) fn tick_backdrop(&mut self) {
        if let Some(simulation) = &mut self.backdrop {
            simulation.tick(&Input { turn: TITLE_TURN, ..Input::default() }, &mut ());
            self.presenter.follow(simulation);
        }
    }

    /// Stops interpolating, so that frames show the last tick until the next one.
    pub(super) fn reset_interpolation(&mut self) {
        self.session.reset_interpolation();
        self.backdrop.iter_mut().for_each(Simulation::reset_interpolation);
        self.presenter.settle();
    }

    /// The direction from the player to what is under `pointer`, in an isometric window of `size`.
    pub(super) fn aim(&self, pointer: IVec2, size: IVec2) -> Option<Angle> {
        self.presenter.aim(self.simulation(), pointer, size)
    }

    /// The view that the next scene will have.
    pub(super) fn shown_view(&self) -> View {
        if self.backdrop.is_some() { View::FirstPerson } else { self.view }
    }

    pub(super) fn scene(&mut self, view_options: &ViewOptions<'_>) -> &mut Scene {
        if let Some(simulation) = &self.backdrop {
            let camera = Some(simulation.viewpoint(view_options.fraction));
            return self
                .presenter
                .scene(simulation, &ViewOptions { camera, hud: false, ..*view_options });
        }
        let simulation = self.session.simulation();
        self.presenter.scene(simulation, view_options);
        self.hooks.draw(&mut self.presenter, simulation);
        self.presenter.last_scene()
    }
}

/// A simulation of the level without its enemies, triggers, cutscenes and story screens.
fn backdrop_simulation(prepared: &PreparedLevel) -> Simulation {
    let mut level = prepared.level.clone();
    level.triggers.clear();
    level.cutscenes.clear();
    level.intro.clear();
    let mut rules = Rules { triggers: Vec::new(), ..Rules::clone(&prepared.rules) };
    rules.kinds.values_mut().for_each(|kind| {
        if let ThingRole::Pickup(pickup) = &mut kind.role {
            pickup.on_pickup.clear();
        }
    });
    level.tiles.iter_mut().for_each(|tile| tile.damage = 0);
    for (index, thing) in level.things.iter_mut().enumerate() {
        if let ThingRole::Enemy(_) = prepared.kind(index).role {
            thing.from_difficulty = Difficulty::Hard;
        }
    }
    Simulation::new(
        PreparedLevel::new(&prepared.file, level, rules.into()).into(),
        Difficulty::Normal,
    )
}
