//! `twinray play`.
//!
//! ```text
//! launcher → PlayerWindow → PlayerCore → Presentation → Session
//!                             └ Menu, Banner, FrameTimes, settings, slots
//! ```
//!
//! Only the launcher and the [`PlayerWindow`](window::PlayerWindow) know of the window. The
//! [`PlayerCore`] is the rest, and a [`Presentation`] is a session with its rendering and its audio.
//! What differs between the desktop and a browser is in `platform`.

mod banner;
mod frame_times;
mod game_source;
mod launcher;
mod menu;
pub(crate) mod menu_preview;
#[cfg_attr(target_family = "wasm", path = "platform/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "platform/desktop.rs")]
mod platform;
mod player_core;
mod playtest;
mod presentation;
mod save_folder;
#[cfg(not(target_family = "wasm"))]
mod screenshot;
mod settings;
mod slots;
mod touch;
mod ui;
mod window;

use std::path::PathBuf;

use clap::Args;
use twinray_formats::check_recording;
use twinray_session::Playback;
use twinray_shell::{RendererPreference, UserDirs};
use twinray_view::{View, isometric, required_view};
use web_time::Instant;
use winit::event_loop::EventLoop;

use self::game_source::GameSource;
use self::launcher::{LaunchOptions, UserEvent, launch};
use self::player_core::PlayerCore;
use self::playtest::PlaytestOverlay;
use self::presentation::Presentation;
use self::save_folder::SaveFolder;
use self::settings::SettingsStore;
use self::slots::SaveSlots;
use crate::hooks::GameHooks;
use crate::map_options::MapOptions;
use crate::options::{DEFAULT_SIZE, GameOptions, RenderOptions};

/// The log target for start-up and loading times.
const TIMING: &str = "twinray::timing";

/// The arguments of `twinray play`.
#[derive(Args)]
pub(crate) struct PlayArgs {
    /// A game's folder or a level's file [default: the built-in demo]
    #[arg(value_name = "GAME|LEVEL")]
    pub(crate) path: Option<PathBuf>,
    /// Write a replay of what is played
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Show a replay, and fail if the game no longer goes as it did
    #[arg(long, value_name = "FILE", conflicts_with_all = ["record", "difficulty"])]
    replay: Option<PathBuf>,
    /// Keep saves in this folder. Studio's playtests use it, to leave nothing behind
    #[arg(long, value_name = "DIR", hide = true)]
    saves: Option<PathBuf>,
    /// Let F10 quit, and F4 show the variables and the triggers. Studio's playtests use it
    #[arg(long, hide = true)]
    playtest: bool,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    render: RenderOptions,
}

impl PlayArgs {
    /// Plays in a window until it is closed, or in a browser starts to.
    fn play_in_window(
        &self,
        event_loop: EventLoop<UserEvent>,
        mut core: PlayerCore,
        start_time: Instant,
    ) -> anyhow::Result<()> {
        let preference =
            RendererPreference { kind: core.settings().renderer, ..self.render.preference() };
        self.begin(&mut core)?;
        let size_flag = self.render.size;
        launch(event_loop, LaunchOptions { core, preference, size_flag, start_time })
    }

    /// Loads the settings, and overrides them with this run's flags.
    fn store(&self, source: &GameSource, home: &UserDirs) -> SettingsStore {
        let mut store = SettingsStore::open(&home.config, &source.id());
        store.current.look = self.render.look().unwrap_or(store.current.look);
        // `--size` asks for a window, and a browser allows fullscreen only after a click.
        store.current.fullscreen &= self.render.size.is_none() && !cfg!(target_family = "wasm");
        if self.render.has_renderer_flag() {
            store.current.renderer = self.render.preference().kind;
        }
        store
    }

    /// Makes the core, at tick 0 of a new game, or where the replay begins.
    fn new_core(&self, hooks: GameHooks, home: &UserDirs) -> anyhow::Result<PlayerCore> {
        self.new_core_from(GameSource::new(self.path.clone(), self.map.clone()), hooks, home)
    }

    /// Does the same for the game of `source`.
    fn new_core_from(
        &self,
        source: GameSource,
        hooks: GameHooks,
        home: &UserDirs,
    ) -> anyhow::Result<PlayerCore> {
        let (mut session, file_error) = source.start(self.game.difficulty())?;
        let playback = self.replay.as_deref().map(|path| Playback::begin(path, &mut session));
        let playback = playback.transpose()?;
        let mut warnings: Vec<String> = Vec::new();
        let saves = match &self.saves {
            Some(folder) => SaveFolder::at(folder.clone()),
            None => SaveFolder::find(&home.data.join("saves"), source.path(), &mut warnings),
        };

        let view =
            required_view(&session.loaded().rules).or(self.render.view()).unwrap_or_default();
        let size = self.render.size.unwrap_or(match view {
            View::FirstPerson => DEFAULT_SIZE,
            View::Isometric => 3 * isometric::SIZE,
        });
        let store = self.store(&source, home);
        let presentation = Presentation::new(session, hooks, store.current.look, view);
        let mut core = PlayerCore::new(source, presentation, store, SaveSlots(saves), size);
        if self.playtest {
            let mut overlay = PlaytestOverlay::default();
            overlay.follow(core.presentation.simulation());
            core.playtest = Some(overlay);
            core.banner.info("F10 ends the playtest. F4 shows variables and triggers.");
        }
        warnings.iter().for_each(|warning| core.banner.error(format!("warning: {warning}")));
        let file_error =
            file_error.map(|why| format!("error: {why}. A generated level is shown instead."));
        core.banner.set_file_error(file_error);
        playback.into_iter().for_each(|playback| core.start_replay(playback));
        Ok(core)
    }

    /// Starts recording and opens the title. Neither is done without a window.
    fn begin(&self, core: &mut PlayerCore) -> anyhow::Result<()> {
        if let Some(path) = &self.record {
            check_recording(path, core.presentation.session.game_files(), None)?;
            core.presentation.session.record(path)?;
        }
        if core.title().is_some() && !core.is_replay() && !core.banner.has_file_error() {
            core.open_title();
        }
        Ok(())
    }
}
