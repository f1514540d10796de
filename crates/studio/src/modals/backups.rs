//! The modals that list a game's backups: to undo a change, and to remove the oldest.

use std::path::Path;

use imgui::{ListClipper, StyleColor, Ui};
use lucide_icons::Icon;

use super::{WIDTH, buttons, is_enter_pressed, scrolling_lines};
use crate::project::{BACKUPS, Backup, FileChange, mebibytes};
use crate::request::{FileRequest, Request};
use crate::{controls, theme};

/// The most files of the selected change that are named.
const MAX_NAMED: usize = 6;

/// The list of a game's backups, newest first.
pub(crate) struct BackupsModal {
    backups: Vec<Backup>,
    lines: Vec<String>,
    size: String,
    selected: Option<usize>,
}

impl BackupsModal {
    pub(crate) fn new(root: &Path) -> Self {
        let backups = Backup::list(root);
        let (lines, size) = (backups.iter().map(line_of).collect(), mebibytes(&backups));
        Self { backups, lines, size, selected: None }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, requests: &mut Vec<Request>) -> bool {
        ui.text(format!(
            "Each import, rename and deletion keeps the old files in the game's folder {BACKUPS}. \
             They take {}.",
            self.size
        ));
        let colour = ui.push_style_color(StyleColor::ChildBg, theme::FIELD);
        ui.child_window("backups").size([WIDTH - 16.0, 220.0]).border(true).build(|| {
            if self.backups.is_empty() {
                ui.text_disabled("Nothing yet");
            }
            for index in ListClipper::new(self.backups.len() as i32).begin(ui).iter() {
                let (_id, index) = (ui.push_id_int(index), index as usize);
                let is_selected = self.selected == Some(index);
                if controls::entry(ui, Icon::Undo2, &self.lines[index], is_selected) {
                    self.selected = Some(index);
                }
            }
        });
        colour.pop();
        let selected = self.selected.map(|index| &self.backups[index]);
        if let Some(backup) = selected {
            let more = if backup.files().count() > MAX_NAMED { " and more" } else { "" };
            ui.text_disabled(Vec::from_iter(backup.files().take(MAX_NAMED)).join(", ") + more);
        }
        let answer = buttons(ui, &["Undo it", "Close"], selected.is_some());
        if let Some(backup) = selected.filter(|_| answer == Some(0)) {
            requests.push(Request::Files(FileRequest::Change(FileChange::Undo(backup.clone()))));
        }
        answer.is_none()
    }
}

/// The modal that asks whether to remove old backups which may hold the only copies of files.
pub(crate) struct OldBackupsModal {
    backups: Vec<Backup>,
    lines: Vec<String>,
    size: String,
}

impl OldBackupsModal {
    pub(crate) fn new(backups: Vec<Backup>) -> Self {
        Self { lines: backups.iter().map(line_of).collect(), size: mebibytes(&backups), backups }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui) -> bool {
        ui.text(format!(
            "The game's backups are over their limit. Removing the oldest would free {}:",
            self.size
        ));
        scrolling_lines(ui, &self.lines);
        let warning = "They may hold the only copies of the files that those changes took away.";
        ui.text_colored(theme::WARNING, warning);
        // It comes unasked, so an Enter that was meant for something else must remove nothing.
        let answer = buttons(ui, &["Remove", "Keep"], true).filter(|_| !is_enter_pressed(ui));
        if answer == Some(0) {
            self.backups.drain(..).for_each(Backup::discard);
        }
        answer.is_none()
    }
}

/// What a backup's change was, and when.
fn line_of(backup: &Backup) -> String {
    let age = backup.time().and_then(|time| time.elapsed().ok()).unwrap_or_default();
    let when = match age.as_secs() / 60 {
        0..2 => "just now".into(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    };
    format!("{} ({when})", backup.description())
}
