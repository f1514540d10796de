//! Modal windows: questions and messages that block the editor until they are answered.

mod backups;
mod browser;
mod content;
mod folder_view;
mod help;
mod import;
mod level;
mod paths;

use std::sync::Weak;

use imgui::{Key, PopupToken, StyleColor, StyleVar, Ui};

pub(crate) use self::backups::{BackupsModal, OldBackupsModal};
pub(crate) use self::browser::FileBrowser;
pub(crate) use self::content::{RenameModal, UsesModal};
pub(crate) use self::help::HelpPage;
pub(crate) use self::import::{ClashModal, ImportBrowser, SystemChooser};
pub use self::import::{FileDialog, FileDialogOptions};
pub(crate) use self::level::{NewLevelModal, ResizeModal};
use crate::project::{SaveConflict, UnsavedWork};
use crate::request::{AfterClose, Request};
use crate::widgets::{is_enter_pressed, row, was_entered};
use crate::{imgui_ffi, theme};

/// The width of a modal's text, in points.
const WIDTH: f32 = 520.0;
/// A message with more lines than this scrolls.
const MAX_LINES: usize = 8;

/// A modal window and its state.
pub(crate) enum Modal {
    /// A title, and some lines.
    Message(&'static str, Vec<String>),
    Unsaved(AfterClose),
    /// Files that a save would write over, though they have changed on disk.
    Conflict(SaveConflict, Option<AfterClose>),
    Recover(UnsavedWork),
    Browse(FileBrowser),
    NewLevel(NewLevelModal),
    Resize(ResizeModal),
    Help(HelpPage),
    Import(ImportBrowser),
    Choose(SystemChooser),
    Clash(ClashModal),
    Rename(RenameModal),
    Uses(UsesModal),
    Backups(BackupsModal),
    OldBackups(OldBackupsModal),
    /// It has no buttons, and closes when the value that it points to is dropped.
    Wait(Weak<()>),
}

impl Modal {
    /// Draws it for a frame. Returns it unless it has been answered.
    pub(crate) fn show(self, ui: &Ui, requests: &mut Vec<Request>) -> Option<Self> {
        let title = match &self {
            Self::Message(title, _) => title,
            Self::Unsaved(_) => "Save your changes?",
            Self::Conflict(..) => "Changed on disk",
            Self::Recover(_) => "Recover unsaved work?",
            Self::Browse(browser) => browser.title(),
            Self::NewLevel(_) => "New level",
            Self::Resize(_) => "Resize the level",
            Self::Help(page) => page.title(),
            Self::Import(_) => "Choose files",
            Self::Choose(_) => "Waiting for files",
            Self::Clash(_) => "That name is taken",
            Self::Rename(_) => "Rename",
            Self::Uses(form) => form.title(),
            Self::Backups(_) => "Backups",
            Self::OldBackups(_) => "Remove old backups?",
            Self::Wait(_) => "One moment",
        };
        let Some(_popup) = begin_modal(ui, title, [16.0, 14.0]) else { return Some(self) };
        let _wrap = ui.push_text_wrap_pos_with_pos(WIDTH);
        let open = self.body(ui, requests);
        if open.is_none() {
            ui.close_current_popup();
        }
        open
    }

    fn body(mut self, ui: &Ui, requests: &mut Vec<Request>) -> Option<Self> {
        let answer = match &mut self {
            Self::Message(_, lines) => {
                if lines.len() > MAX_LINES {
                    scrolling_lines(ui, lines);
                } else {
                    lines.iter().for_each(|line| ui.text(line));
                }
                buttons(ui, &["OK"], true)
            }
            Self::Unsaved(_) => {
                ui.text("This level or the game data has changes that are not saved.");
                buttons(ui, &["Save", "Don't save", "Cancel"], true)
            }
            Self::Conflict(SaveConflict { files, load_error }, _) => {
                ui.text("Another program has changed these files since Studio opened them:");
                files
                    .iter()
                    .for_each(|file| ui.text_colored(theme::WARNING, file.to_string_lossy()));
                if let Some(load_error) = load_error {
                    ui.text(format!(
                        "The level would not open with the new game.toml: {load_error}"
                    ));
                }
                ui.text("To keep both, cancel and use Save game as.");
                buttons(ui, &["Overwrite", "Cancel"], true).filter(|_| !is_enter_pressed(ui))
            }
            Self::Recover(unsaved) => {
                ui.text("The editor stopped with unsaved changes to");
                ui.text_colored(theme::WARNING, unsaved.name().to_string_lossy());
                buttons(ui, &["Recover", "Discard", "Later"], true)
            }
            Self::Browse(browser) => return browser.show(ui, requests).then_some(self),
            Self::NewLevel(form) => return form.show(ui, requests).then_some(self),
            Self::Resize(form) => return form.show(ui, requests).then_some(self),
            Self::Help(page) => return page.show(ui).then_some(self),
            Self::Import(browser) => return browser.show(ui, requests).then_some(self),
            Self::Rename(form) => return form.show(ui, requests).then_some(self),
            Self::Uses(form) => return form.show(ui, requests).then_some(self),
            Self::Backups(list) => return list.show(ui, requests).then_some(self),
            Self::OldBackups(question) => return question.show(ui).then_some(self),
            Self::Choose(chooser) => return chooser.show(ui, requests).then_some(self),
            Self::Clash(question) => return question.show(ui, requests).then_some(self),
            Self::Wait(work) => {
                ui.text("Working on the game's files…");
                return (work.strong_count() > 0).then_some(self);
            }
        };
        match (self, answer) {
            (open, None) => return Some(open),
            (Self::Unsaved(to), Some(0)) => {
                requests.push(Request::Save { then: Some(to), overwrite: Vec::new() });
            }
            (Self::Unsaved(to), Some(1)) => requests.push(Request::ForceClose(to)),
            (Self::Conflict(conflict, then), Some(0)) => {
                requests.push(Request::Save { then, overwrite: conflict.files });
            }
            (Self::Recover(work), Some(0)) => {
                requests.push(Request::Close(AfterClose::Recover(work)));
            }
            (Self::Recover(work), Some(1)) => work.discard(),
            _ => {}
        }
        None
    }
}

/// Draws `lines` in a box, which scrolls if there are many.
fn scrolling_lines(ui: &Ui, lines: &[String]) {
    let _colour = ui.push_style_color(StyleColor::ChildBg, theme::FIELD);
    let height = (lines.len().min(MAX_LINES) + 2) as f32 * ui.text_line_height_with_spacing();
    let list = ui.child_window("lines").size([WIDTH - 16.0, height]).border(true);
    list.build(|| lines.iter().for_each(|line| ui.text_wrapped(line)));
}

/// Opens a modal window in the middle of the display, which is as large as its contents.
pub(crate) fn begin_modal<'a>(
    ui: &'a Ui,
    title: &str,
    padding: [f32; 2],
) -> Option<PopupToken<'a>> {
    ui.open_popup(title);
    imgui_ffi::centre_next_window(ui);
    let _padding = ui.push_style_var(StyleVar::WindowPadding(padding));
    ui.modal_popup_config(title).always_auto_resize(true).save_settings(false).begin_popup()
}

/// The row for a modal's name, which has the keys at first, and again if it `takes_keys`. Returns
/// whether Enter was pressed in it, which confirms the modal.
fn name_row(ui: &Ui, help: &str, name: &mut String, limit: usize, takes_keys: bool) -> bool {
    if ui.is_window_appearing() || takes_keys {
        ui.set_keyboard_focus_here();
    }
    row(ui, "Name", help).text(name, limit);
    was_entered(ui)
}

/// Draws a row of buttons, and returns the one that was pressed. Enter presses the first if it
/// `is_ready`, unless it ends the typing in a field. Escape presses the last.
fn buttons(ui: &Ui, labels: &[&str], is_ready: bool) -> Option<usize> {
    ui.dummy([WIDTH - 16.0, 6.0]);
    let (size, gap) = ([104.0, 28.0], 6.0);
    ui.set_cursor_pos([WIDTH + gap - labels.len() as f32 * (size[0] + gap), ui.cursor_pos()[1]]);
    let mut pressed = None;
    for (index, label) in labels.iter().enumerate() {
        let _enabled = ui.begin_enabled(index > 0 || is_ready);
        let _colour = (index == 0).then(|| ui.push_style_color(StyleColor::Button, theme::ACCENT));
        if index > 0 {
            ui.same_line_with_spacing(0.0, gap);
        }
        pressed = pressed.or(ui.button_with_size(label, size).then_some(index));
    }
    // Ignore the key press that opened the modal.
    let has_keys = imgui_ffi::has_keys(ui) && !ui.is_window_appearing();
    let key = |key| has_keys && ui.is_key_pressed_no_repeat(key);
    let enter = is_ready && !ui.io().want_text_input && (key(Key::Enter) || key(Key::KeypadEnter));
    pressed.or(enter.then_some(0)).or(key(Key::Escape).then_some(labels.len() - 1))
}
