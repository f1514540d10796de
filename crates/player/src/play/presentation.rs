//! Keeping rendering and audio in step with a session.

use std::sync::Arc;

use glam::IVec2;
use twinray_fixed::{Angle, Fixed};
use twinray_formats::{Error, LoadedLevel};
use twinray_game::{Input, Modal, PreparedLevel, Simulation, Viewpoint};
use twinray_level::{Difficulty, Rules, ThingRole};
use twinray_scene::{Look, Scene};
use twinray_session::{Playback, Session};
use twinray_sound::{Audio, Listener};
use twinray_view::{SimulationPresenter, View, ViewOptions, required_look, required_view};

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
    /// The look that the player has chosen, which the game may overrule.
    chosen_look: Look,
    /// The look of the presenter.
    look: Look,
    /// The level that the presenter and the audio were set up for.
    loaded: Arc<LoadedLevel>,
    /// The name of the music that the audio was last given.
    music: Option<String>,
    /// The silent simulation that animates the level behind the title.
    backdrop: Option<Simulation>,
}

impl Presentation {
    pub(super) fn new(session: Session, hooks: GameHooks, chosen_look: Look, view: View) -> Self {
        let loaded = session.loaded().clone();
        let look = required_look(&loaded.rules).unwrap_or(chosen_look);
        let view = required_view(&loaded.rules).unwrap_or(view);
        let presenter = SimulationPresenter::new(session.simulation(), &loaded.art, look);
        Self {
            session,
            presenter,
            view,
            audio: None,
            hooks,
            chosen_look,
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
        self.chosen_look = look;
        if self.look != required_look(&self.loaded.rules).unwrap_or(look) {
            let visual_state = self.presenter.visual_state().clone();
            self.rebuild_presenter();
            self.presenter.set_visual_state(&visual_state);
        }
    }

    /// Goes to the other view, unless the game has only one.
    pub(super) fn switch_view(&mut self) {
        let other = if self.view == View::Isometric { View::FirstPerson } else { View::Isometric };
        self.view = required_view(&self.loaded.rules).unwrap_or(other);
    }

    fn rebuild_presenter(&mut self) {
        self.loaded = self.session.loaded().clone();
        self.look = required_look(&self.loaded.rules).unwrap_or(self.chosen_look);
        self.view = required_view(&self.loaded.rules).unwrap_or(self.view);
        self.presenter.reset(self.session.simulation(), &self.loaded.art, self.look);
        self.hooks.clear_textures();
    }

    fn load_sounds(&mut self) {
        self.music = self.wanted_music().map(String::from);
        let (sounds, music) = (&self.loaded.sounds, self.music.as_deref());
        self.audio.iter_mut().for_each(|audio| audio.load_level(sounds, music));
    }

    /// The theme's music for the screen that is shown, or else the level's.
    pub(super) fn wanted_music(&self) -> Option<&str> {
        let (theme, state) = (&self.loaded.rules.theme, self.simulation().state());
        let own = match state.level.modal {
            _ if self.backdrop.is_some() => &theme.title.music,
            Some(Modal::Tally) => &theme.tally.music,
            _ if state.player.health <= 0 => &theme.death.music,
            _ => &None,
        };
        own.as_deref().or(self.simulation().music())
    }

    fn update_music(&mut self) {
        if self.wanted_music() != self.music.as_deref() {
            self.music = self.wanted_music().map(String::from);
            let sound = self.music.as_ref().and_then(|name| self.loaded.sounds.get(name));
            self.audio.iter_mut().for_each(|audio| audio.play_music(sound));
        }
    }

    fn update_audio(&mut self) {
        self.update_music();
        let (Some(audio), simulation) = (&mut self.audio, self.session.simulation()) else {
            return;
        };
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
        self.update_music();
    }

    /// The tick of the simulation that is shown.
    pub(super) fn shown_tick(&self) -> u64 {
        self.backdrop.as_ref().unwrap_or(self.simulation()).state().tick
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
    // The backdrop is played on Normal, so this leaves the enemies out and keeps every index.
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
