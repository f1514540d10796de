//! The modal that lists the changes to a game's files, and undoes one.

use std::path::Path;

use imgui::{ListClipper, StyleColor, Ui};
use lucide_icons::Icon;

use super::{WIDTH, buttons};
use crate::project::{BACKUPS, Backup, FileChange};
use crate::request::{FileRequest, Request};
use crate::{controls, theme};

/// The most files of the selected change that are named.
const MAX_NAMED: usize = 6;

/// The list of a game's backups, newest first.
pub(crate) struct BackupsModal {
    /// Each with its line in the list.
    backups: Vec<(Backup, String)>,
    selected: Option<usize>,
}

impl BackupsModal {
    pub(crate) fn new(root: &Path) -> Self {
        let with_line = |backup: Backup| {
            let age = backup.time().and_then(|time| time.elapsed().ok()).unwrap_or_default();
            let line = format!("{} ({})", backup.description(), ago(age.as_secs() / 60));
            (backup, line)
        };
        Self { backups: Backup::list(root).into_iter().map(with_line).collect(), selected: None }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, requests: &mut Vec<Request>) -> bool {
        ui.text(format!(
            "Each import, rename and deletion keeps the old files in the game's folder {BACKUPS}."
        ));
        let colour = ui.push_style_color(StyleColor::ChildBg, theme::FIELD);
        ui.child_window("backups").size([WIDTH - 16.0, 220.0]).border(true).build(|| {
            if self.backups.is_empty() {
                ui.text_disabled("Nothing yet");
            }
            for index in ListClipper::new(self.backups.len() as i32).begin(ui).iter() {
                let (_id, index) = (ui.push_id_int(index), index as usize);
                let is_selected = self.selected == Some(index);
                if controls::entry(ui, Icon::Undo2, &self.backups[index].1, is_selected) {
                    self.selected = Some(index);
                }
            }
        });
        colour.pop();
        let selected = self.selected.map(|index| &self.backups[index].0);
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

fn ago(minutes: u64) -> String {
    match minutes {
        0..2 => "just now".into(),
        2..120 => format!("{minutes} minutes ago"),
        120..2880 => format!("{} hours ago", minutes / 60),
        _ => format!("{} days ago", minutes / 1440),
    }
}
