//! Opening menus, and running their commands.

use std::fmt::Display;

use twinray_font::FontFace;
use twinray_formats::{Error, Save, storage};
use twinray_game::{Buttons, Input};
use twinray_level::{Difficulty, Rules, Sound, Word};
use twinray_shell::InputAction;
use twinray_view::{required_look, required_view};

use super::{PlayerCore, WindowRequest};
use crate::play::menu::{Menu, MenuCommand, MenuContext, PageId};
use crate::play::settings::{SettingId, Settings};
use crate::play::slots::{self, AUTO, QUICK};

impl PlayerCore {
    /// The game's title, unless it is a lone level or could not be read.
    pub(in crate::play) fn title(&self) -> Option<&str> {
        let game_files = self.presentation.session.game_files();
        game_files.filter(|game_files| game_files.is_game()).map(|game_files| game_files.title())
    }

    /// Shows one of the engine's messages, with the `values` of its placeholders.
    pub(in crate::play) fn inform(&mut self, message: Word, values: &[(&str, &dyn Display)]) {
        self.banner.info(self.words().fill(message, values));
    }

    /// Shows and prints the message of a `failure`, with its cause.
    pub(in crate::play) fn report_failure(&mut self, failure: Word, error: impl Display) {
        self.banner.error(self.words().fill(failure, &[("error", &format!("{error:#}"))]));
    }

    /// Shows the title over the current level.
    pub(in crate::play) fn open_title(&mut self) {
        self.presentation.set_backdrop(true);
        self.open(PageId::Title);
    }

    pub(in crate::play) fn pause(&mut self) {
        self.set_paused(true);
        self.open(PageId::Pause);
    }

    fn set_paused(&mut self, is_paused: bool) {
        if !self.is_replay() && self.state().paused != is_paused {
            self.tick(&Input { buttons: Buttons::PAUSE, ..Input::default() });
        }
    }

    fn open(&mut self, page: PageId) {
        let (state, rules) = (self.state(), &self.presentation.simulation().prepared().rules);
        let context = MenuContext {
            title: self.title().map(String::from),
            is_replay: self.is_replay(),
            is_dead: state.player.health <= 0,
            has_checkpoint: self.presentation.simulation().has_checkpoint(),
            has_suspended_game: self.suspended_game.is_some(),
            difficulty: state.difficulty,
            slots: self.slots.list(),
            fixed_settings: Vec::from_iter(required_look(rules).map(|_| SettingId::Look)),
            unused_actions: unused_actions(rules),
            words: self.words().clone(),
            font: (*self.presentation.presenter.font(FontFace::Plain)).clone(),
        };
        self.menu = Some(Menu::new(page, context, self.store.current.clone()));
        self.cancel_touches();
        self.restart_clock();
    }

    /// Returns to play, and discards the presses that were made in the menu.
    fn close_menu(&mut self) {
        if self.menu.take().is_some() {
            self.requests.push(WindowRequest::CaptureMouse);
        }
        (self.suspended_game, self.offered_slot, self.ticks_dead) = (None, None, 0);
        self.presentation.set_backdrop(false);
        self.controls.discard_pending();
        self.cancel_touches();
        self.write_settings();
        self.restart_clock();
    }

    /// Calls `update` on the menu, if one is open. Then applies its settings and runs its command.
    pub(super) fn with_menu(&mut self, update: impl FnOnce(&mut Menu) -> Option<MenuCommand>) {
        let Some(menu) = &mut self.menu else { return };
        let before = menu.selection_text();
        let command = update(menu);
        let (selection_changed, is_dragging) =
            (menu.selection_text() != before, menu.is_dragging());
        let is_changed = menu.settings != self.store.current;
        if is_changed {
            if menu.settings.renderer != self.store.current.renderer {
                self.requests.push(WindowRequest::ApplyRendererSetting);
            }
            self.store.change(menu.settings.clone());
            self.apply_settings();
        }
        if !is_dragging {
            self.write_settings();
        }
        if selection_changed || is_changed || command.is_some() {
            self.presentation.audio.iter_mut().for_each(|audio| audio.play_ui_sound(Sound::MENU));
            self.update_audio_pause();
        }
        command.into_iter().for_each(|command| self.run_command(command));
    }

    /// The same for an update that returns no command.
    pub(super) fn update_menu(&mut self, update: impl FnOnce(&mut Menu)) {
        self.with_menu(|menu| {
            update(menu);
            None
        });
    }

    pub(super) fn apply_settings(&mut self) {
        let settings = &self.store.current;
        self.controls.bindings.clone_from(&settings.bindings);
        self.controls.sensitivity = settings.sensitivity();
        self.controls.always_run = settings.always_run;
        self.presentation.set_look(settings.look);
        self.presentation.audio.iter_mut().for_each(|audio| audio.set_volumes(settings.volumes()));
        self.update_prompts();
        self.update_audio_pause();
    }

    /// Changes and stores a setting that no menu has changed.
    pub(in crate::play) fn change_setting(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.store.current.clone();
        change(&mut settings);
        self.menu.iter_mut().for_each(|menu| menu.settings.clone_from(&settings));
        self.store.change(settings);
        self.write_settings();
    }

    pub(super) fn write_settings(&mut self) {
        if let Err(error) = self.store.write() {
            self.report_failure(Word::SettingsNotSaved, error);
        }
    }

    pub(super) fn run_command(&mut self, command: MenuCommand) {
        match command {
            MenuCommand::Resume => self.resume(),
            MenuCommand::Continue => {
                match (self.suspended_game.clone(), slots::newest(&self.slots.list())) {
                    (Some(save), _) => self.restore(Ok(save), None),
                    (None, newest) => self.load(newest.unwrap_or(QUICK)),
                }
            }
            MenuCommand::NewGame(difficulty) => {
                if self.new_game(difficulty, true) {
                    self.close_menu();
                }
            }
            MenuCommand::Save(slot) => self.save(slot),
            MenuCommand::Load(slot) => self.load(slot),
            MenuCommand::Restart { from_entry } => {
                let extent = if from_entry { Buttons::FROM_ENTRY } else { Buttons::NONE };
                if self.tick(&Input { buttons: Buttons::RESTART | extent, ..Input::default() }) {
                    self.presentation.audio.iter_mut().for_each(|audio| audio.stop_effects());
                    self.close_menu();
                }
            }
            MenuCommand::Title => {
                let save = self.presentation.session.save();
                if self.new_game(save.state.difficulty, false) {
                    self.suspended_game = Some(save).filter(|save| save.state.player.health > 0);
                    self.open_title();
                }
            }
            MenuCommand::Quit => self.requests.push(WindowRequest::Quit),
        }
    }

    fn resume(&mut self) {
        self.set_paused(false);
        self.close_menu();
    }

    /// Ends the game, once the last level's tally has been closed.
    pub(super) fn finish_game(&mut self) {
        let state = self.state();
        let score = state.player.score;
        if self.new_game(state.difficulty, false) {
            self.inform(Word::FinalScore, &[("score", &score)]);
            if self.title().is_some() {
                self.open_title();
            }
        }
    }

    /// Starts a new game, and returns whether that succeeded.
    fn new_game(&mut self, difficulty: Difficulty, fades_in: bool) -> bool {
        let outcome = self.presentation.session.new_game(difficulty, fades_in);
        self.automap &= outcome.is_err();
        self.apply_outcome(outcome, Word::NotStarted)
    }

    fn save(&mut self, slot: usize) {
        // Such a save could overwrite one in which the player is alive.
        if self.state().player.health <= 0 {
            return self.inform(Word::DeadCannotSave, &[]);
        }
        if let Err(error) = self.slots.write(slot, &self.presentation.session.save()) {
            return self.report_failure(Word::NotSaved, error);
        }
        self.inform(
            if slot == QUICK { Word::Saved } else { Word::SavedInSlot },
            &[("slot", &slot)],
        );
        if self.menu.is_some() {
            self.resume();
        }
    }

    /// Saves on entering a level, and at a checkpoint. Only a failure shows a message.
    pub(super) fn autosave(&mut self) {
        let save = self.presentation.session.save();
        if save.state.player.health > 0
            && let Err(error) = self.slots.write(AUTO, &save)
        {
            self.report_failure(Word::NotAutosaved, error);
        }
    }

    fn load(&mut self, slot: usize) {
        let path = self.slots.path(slot);
        if slot == QUICK && storage::age(&path).is_none() {
            return self.inform(Word::NoQuickSave, &[]);
        }
        self.restore(Save::read(&path), Some(Word::Loaded));
    }

    fn restore(&mut self, save: Result<Save, Error>, message: Option<Word>) {
        let outcome = save.and_then(|save| self.presentation.session.restore(save));
        if self.apply_outcome(outcome, Word::NotLoaded) {
            message.into_iter().for_each(|message| self.inform(message, &[]));
            self.resume();
        }
    }

    /// Resyncs after a new game or a load, or shows its error. Returns whether it succeeded.
    fn apply_outcome(&mut self, outcome: Result<(), Error>, failure: Word) -> bool {
        match &outcome {
            Ok(()) => {
                self.presentation.resync();
                self.banner.set_file_error(None);
            }
            Err(error) => self.report_failure(failure, error),
        }
        self.show_notices();
        outcome.is_ok()
    }
}

/// The actions that a game with these `rules` has turned off.
fn unused_actions(rules: &Rules) -> Vec<InputAction> {
    let optional = [
        (InputAction::View, required_view(rules).is_none()),
        (InputAction::Cutscene, rules.player.cutscene_key),
        (InputAction::Jump, rules.player.jump != 0),
        (InputAction::Crouch, rules.player.crouch),
    ];
    optional.into_iter().filter(|&(_, is_used)| !is_used).map(|(action, _)| action).collect()
}
