//! All of `twinray play` but the window. It takes the time and the input, and returns scenes, so
//! tests drive it exactly as the event loop does.
//!
//! Only ticks and the session change the simulation. Even pausing is a tick, so that a replay
//! records it. No other ticks run while a menu is open, and they are not caught up afterwards.

mod hot_reload;
mod input;
mod menu_commands;
#[cfg(test)]
mod tests;
mod touch;

use glam::IVec2;
use twinray_formats::{Error, Save};
use twinray_game::{Event, Input, LookDelta, Mode, MouseLook, State};
use twinray_level::Words;
use twinray_scene::{Projection, Scene};
use twinray_session::Playback;
use twinray_shell::{InputState, TickClock, report};
use twinray_view::{Prompts, View, ViewOptions};
use web_time::Instant;

use super::TIMING;
use super::banner::Banner;
use super::frame_times::FrameTimes;
use super::game_source::GameSource;
use super::menu::{Menu, PageId};
use super::playtest::PlaytestOverlay;
use super::presentation::Presentation;
use super::settings::{Settings, SettingsStore};
use super::slots::{self, SaveSlots};
use super::touch::{TouchButton, TouchControls, TouchLayout};
use super::ui::UiStyle;

/// How many ticks after death the newest save is offered, so that a last press of use does not load
/// it.
const LOAD_OFFER_DELAY: u32 = 30;

/// A request from the core to the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WindowRequest {
    Quit,
    Screenshot,
    SwitchRenderer,
    /// The options name another renderer.
    ApplyRendererSetting,
    /// Play has begun or resumed, so the mouse may be taken without a click.
    CaptureMouse,
}

/// A kind of input device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Device {
    KeyboardAndMouse,
    Pad,
    Touch,
}

/// The game in play, with its menus, settings, saves, input and tick clock.
pub(super) struct PlayerCore {
    pub(super) presentation: Presentation,
    pub(super) banner: Banner,
    pub(super) times: FrameTimes,
    pub(super) source: GameSource,
    pub(super) requests: Vec<WindowRequest>,
    /// It is there only in one of Studio's playtests.
    pub(super) playtest: Option<PlaytestOverlay>,
    /// The window's size.
    pub(super) size: IVec2,
    /// How many ticks of play have run. The simulation's own count goes back when a save is loaded.
    pub(super) ticks_run: u64,
    /// The size of the last frame.
    frame_size: IVec2,
    menu: Option<Menu>,
    store: SettingsStore,
    slots: SaveSlots,
    playback: Option<Playback>,
    /// The game that the player left to go to the title.
    suspended_game: Option<Save>,
    /// How many ticks the player has been dead for.
    ticks_dead: u32,
    /// The slot that the death screen offers to load.
    offered_slot: Option<usize>,
    clock: TickClock,
    controls: InputState,
    /// How far the mouse turned the player in the last tick.
    applied_look: LookDelta,
    /// Where the pointer last was in the window.
    cursor: Option<IVec2>,
    /// The device that was used last.
    last_device: Device,
    touches: TouchControls,
    /// The window's scale factor at the last touch, in hundredths.
    touch_scale: i32,
    /// The names of the controls that use, restart and skip.
    prompts: [String; 3],
    automap: bool,
    /// Whether the window is visible and has focus. No time passes while it is false.
    is_active: bool,
}

impl PlayerCore {
    pub(super) fn new(
        source: GameSource,
        presentation: Presentation,
        store: SettingsStore,
        slots: SaveSlots,
        size: IVec2,
    ) -> Self {
        let mut core = Self {
            slots,
            presentation,
            banner: Banner::default(),
            times: FrameTimes::default(),
            source,
            requests: Vec::new(),
            playtest: None,
            size,
            ticks_run: 0,
            frame_size: size,
            menu: None,
            store,
            playback: None,
            suspended_game: None,
            ticks_dead: 0,
            offered_slot: None,
            clock: TickClock::default(),
            controls: InputState::default(),
            applied_look: LookDelta::default(),
            cursor: None,
            last_device: Device::KeyboardAndMouse,
            touches: TouchControls::default(),
            touch_scale: 100,
            prompts: Default::default(),
            automap: false,
            is_active: false,
        };
        if let Some(load_error) = core.store.load_error() {
            core.banner.error(format!("warning: {load_error}"));
        }
        core.apply_settings();
        core.show_notices();
        core
    }

    /// From here on the ticks come from `playback`.
    pub(super) fn start_replay(&mut self, playback: Playback) {
        self.playback = Some(playback);
    }

    pub(super) fn start_audio(&mut self) {
        self.presentation.start_audio();
        self.apply_settings();
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.store.current
    }

    pub(super) fn menu(&self) -> Option<&Menu> {
        self.menu.as_ref()
    }

    pub(super) fn is_replay(&self) -> bool {
        self.playback.is_some()
    }

    /// Whether the game's ticks are running.
    pub(super) fn is_playing(&self) -> bool {
        self.is_active && self.menu.is_none()
    }

    /// Whether the frame changes with time alone.
    pub(super) fn is_animating(&self) -> bool {
        self.is_active && self.menu.as_ref().is_none_or(Menu::is_title)
    }

    /// Whether the mouse is for turning, and not for pointing.
    pub(super) fn wants_mouse(&self) -> bool {
        self.can_look() && !self.uses_touch()
    }

    /// Whether the mouse or a finger may turn the view.
    fn can_look(&self) -> bool {
        self.is_playing() && !self.is_replay() && self.presentation.view == View::FirstPerson
    }

    pub(super) fn set_active(&mut self, is_active: bool) {
        self.is_active = is_active;
        if !is_active {
            self.controls.release_all();
            self.release_touches();
            self.update_menu(Menu::end_drag);
        }
        self.restart_clock();
    }

    /// Drops the ticks that are owed. Call it after time that was not spent playing.
    pub(super) fn restart_clock(&mut self) {
        self.clock.reset();
        self.applied_look = LookDelta::default();
        self.presentation.reset_interpolation();
        self.update_audio_pause();
    }

    /// Pauses audio outside play. Music also plays at the title, and while its volume is being set.
    fn update_audio_pause(&mut self) {
        let sets_volume = self.menu.as_ref().is_some_and(|menu| menu.page() == PageId::Sound);
        let (world, music) =
            (self.is_playing(), self.is_animating() || self.is_active && sets_volume);
        self.presentation.audio.iter_mut().for_each(|audio| audio.set_paused(!world, !music));
    }

    /// Runs the ticks that are due at `now`. It is an error if a replay desyncs.
    pub(super) fn advance(&mut self, now: Instant) -> Result<(), Error> {
        self.banner.advance(now);
        for _ in 0..if self.is_animating() { self.clock.advance(now) } else { 0 } {
            if self.menu.is_some() {
                self.presentation.tick_backdrop();
            } else if self.step()? {
                self.restart_clock();
                break;
            }
        }
        Ok(())
    }

    /// Runs one tick, and returns whether to drop the rest, as after a level change or a dialog's
    /// opening.
    pub(super) fn step(&mut self) -> Result<bool, Error> {
        let was_in_dialog = self.in_dialog();
        self.ticks_run += 1;
        let level_changed = if let Some(playback) = &mut self.playback {
            let outcome = self.presentation.tick_replay(playback);
            self.show_notices();
            outcome?.unwrap_or_else(|| {
                self.requests.push(WindowRequest::Quit);
                true
            })
        } else {
            let is_in_control = self.presentation.simulation().is_player_in_control();
            self.applied_look =
                if is_in_control { self.mouse_look().pending } else { LookDelta::default() };
            let input = self.take_input();
            let level_changed = self.tick(&input);
            if self.presentation.simulation().events().contains(&Event::Finished) {
                self.finish_game();
                return Ok(true);
            }
            let events = self.presentation.simulation().events();
            if events.contains(&Event::LevelEntered) || events.contains(&Event::Checkpoint) {
                self.autosave();
            }
            self.offer_save_after_death();
            level_changed
        };
        Ok(level_changed || self.in_dialog() && !was_in_dialog)
    }

    fn tick(&mut self, input: &Input) -> bool {
        let start_time = Instant::now();
        let level_changed = self.presentation.tick(input);
        if level_changed {
            let (file, time) =
                (&self.presentation.simulation().prepared().file, start_time.elapsed().as_millis());
            log::info!(target: TIMING, "entered {file} in {time} ms");
        }
        self.playtest.iter_mut().for_each(|overlay| overlay.follow(self.presentation.simulation()));
        self.show_notices();
        level_changed
    }

    fn offer_save_after_death(&mut self) {
        if self.state().player.health > 0 {
            (self.ticks_dead, self.offered_slot) = (0, None);
            return;
        }
        self.ticks_dead = self.ticks_dead.saturating_add(1);
        if self.ticks_dead == LOAD_OFFER_DELAY {
            self.offered_slot = slots::newest(&self.slots.list());
        }
    }

    fn mouse_look(&self) -> MouseLook {
        let mouse_look =
            MouseLook { applied: self.applied_look, pending: self.controls.pending_look() };
        if self.can_look() { mouse_look } else { MouseLook::default() }
    }

    fn state(&self) -> &State {
        self.presentation.simulation().state()
    }

    /// The game's words for what the engine shows.
    pub(super) fn words(&self) -> &Words {
        &self.presentation.simulation().prepared().rules.words
    }

    fn in_dialog(&self) -> bool {
        self.state().mode() == Mode::Dialog
    }

    /// Prints the session's notices, and shows its errors unless the game is showing them.
    fn show_notices(&mut self) {
        for notice in self.presentation.session.take_notices() {
            let toast = self.state().level.toast.as_ref().filter(|_| self.menu.is_none());
            match notice.strip_prefix("error: ") {
                Some(why) if toast.is_none_or(|it| it.text != why) => self.banner.error(notice),
                _ => report(notice),
            }
        }
    }

    /// Builds the scene for the next frame.
    pub(super) fn scene(&mut self) -> &Scene {
        let (settings, view) = (&self.store.current, self.presentation.shown_view());
        let rules = self.presentation.simulation().prepared().rules.clone();
        let [use_control, restart, skip] = self.prompts.each_ref().map(String::as_str);
        let load = match self.offered_slot {
            Some(_) if self.uses_touch() => &rules.words[TouchButton::Load.label()],
            Some(_) => use_control,
            None => "",
        };
        let use_thing =
            if self.uses_touch() { &rules.words[TouchButton::Use.label()] } else { use_control };
        let size = if view == View::Isometric { self.size } else { settings.scaled(self.size) };
        // The field of view is fixed by the height, so an upright phone would see about 23° across.
        let is_upright = self.uses_touch() && size.x < size.y;
        let view_options = ViewOptions {
            fraction: self.clock.fraction(),
            mouse_look: self.mouse_look(),
            view,
            field_of_view: if is_upright { Projection::FOV_RANGE[1] } else { settings.fov() },
            hud: self.menu.is_none(),
            automap: self.automap && self.menu.is_none(),
            prompts: Prompts { use_thing, turn_page: use_control, restart, load, skip },
            ..ViewOptions::new(size)
        };
        let style = UiStyle::of(&self.presentation.presenter, self.presentation.shown_tick());
        let touch_screen = self.uses_touch().then(|| self.touch_screen());
        let scene = self.presentation.scene(&view_options);
        self.frame_size = scene.projection.size();
        let touch_layout = touch_screen
            .map(|screen| TouchLayout::new(screen, self.frame_size, self.size, self.touch_scale));
        if let Some(layout) = &touch_layout {
            self.touches.paint(scene, &style, &rules.words, layout);
        }
        self.playtest.iter().for_each(|overlay| overlay.paint(scene, &style));
        if self.store.current.frame_times {
            self.times.paint(scene, &style, &rules.words);
        }
        if let Some(menu) = &mut self.menu {
            // A game's own fade comes after all drawing, and would hide the menu.
            scene.draw_list.post = Default::default();
            menu.min_row_height = touch_layout.as_ref().map_or(0, touch::row_height);
            menu.paint(scene, &style);
        }
        self.banner.paint(scene, &style);
        scene.draw_list.post.midtones = self.store.current.midtones();
        scene
    }

    /// Saves the settings and finishes any recording.
    pub(super) fn close(&mut self) -> Result<(), Error> {
        self.write_settings();
        self.presentation.session.stop_recording()
    }
}
