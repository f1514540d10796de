//! The modals of an import: choosing the files, and what to do about names that are taken.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use imgui::Ui;
use twinray_shell::{BackgroundTask, Waker};

use super::folder_view::{FolderEvent, FolderView};
use super::{Modal, buttons, is_enter_pressed, name_row};
use crate::project::{Clash, ContentKind, FileChange, ImportBatch, ImportTarget, kind_of};
use crate::request::{FileRequest, Request};
use crate::{controls, theme};

/// The system's file dialog. It is called on a thread of its own, and returns when it is closed:
/// with what was chosen, or with `None` if the system has no such dialog.
pub type FileDialog = Arc<dyn Fn(FileDialogOptions) -> Option<Vec<PathBuf>> + Send + Sync>;

/// What the system's file dialog asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileDialogOptions {
    /// Its title.
    pub title: String,
    /// The folder that it starts in.
    pub folder: PathBuf,
    /// The extensions of the files that it offers, or `None` if it chooses a folder.
    pub extensions: Option<Vec<&'static str>>,
}

/// Studio's own browser for the files and folders to import.
#[derive(Clone)]
pub(crate) struct ImportBrowser {
    target: ImportTarget,
    /// Whether the user asked for a folder. With nothing selected, the one that is shown is chosen.
    is_for_folder: bool,
    view: FolderView,
    /// The indices of the selected entries. They count while no name is typed.
    selected: BTreeSet<usize>,
    /// The entry that a click with Shift selects from.
    anchor: usize,
    name: String,
}

impl ImportBrowser {
    pub(crate) fn new(folder: Option<&Path>, target: ImportTarget, is_for_folder: bool) -> Self {
        let view = FolderView::new(folder, |file| kind_of(file, ContentKind::TEXTURE).is_some());
        Self {
            target,
            is_for_folder,
            view,
            selected: BTreeSet::new(),
            anchor: 0,
            name: String::new(),
        }
    }

    /// The sentence that says what the chosen files become.
    fn purpose(&self) -> String {
        match &self.target {
            ImportTarget::New(kind) => {
                format!("Import pictures as {}, and any sounds and fonts", kind.folder())
            }
            ImportTarget::Replacing(id) => format!("Replace {id}"),
        }
    }

    fn import(&self, paths: Vec<PathBuf>) -> Request {
        Request::Files(FileRequest::Import(paths, self.target.clone()))
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, requests: &mut Vec<Request>) -> bool {
        ui.text(self.purpose());
        let event = self.view.show(ui, |index, _| self.selected.contains(&index));
        let is_opened = event.is_some_and(|event| self.handle(ui, event));
        let help = "The name or the full path of a file or a folder.";
        let takes_keys = event == Some(FolderEvent::Entered);
        let is_entered = name_row(ui, help, &mut self.name, 4096, takes_keys);
        if !self.name.is_empty() {
            self.selected.clear();
        }
        let chosen = self.chosen();
        match &chosen {
            Ok(paths) if paths.len() > 1 => ui.text_disabled(format!("{} selected", paths.len())),
            Ok(paths) if paths[0] == self.view.folder() => {
                ui.text_disabled("Everything in this folder. Or choose some, with Ctrl or Shift.");
            }
            Ok(paths) if paths[0].is_dir() => ui.text_disabled("Everything in that folder"),
            Ok(paths) => ui.text_disabled(paths[0].to_string_lossy()),
            Err(advice) if self.name.is_empty() => ui.text_disabled(advice),
            Err(refusal) => ui.text_colored(theme::WARNING, refusal),
        }
        let labels: &[&str] = match self.target {
            ImportTarget::New(_) => &["Import", "Select all", "Cancel"],
            ImportTarget::Replacing(_) => &["Replace", "Cancel"],
        };
        let answer = buttons(ui, labels, chosen.is_ok());
        if answer == Some(labels.len() - 1) {
            return false;
        }
        // Enter must not import a whole folder that the browser only happens to show.
        let is_unchosen = self.selected.is_empty() && self.name.trim().is_empty();
        let answer = answer.or((is_opened || is_entered).then_some(0));
        match (answer.filter(|_| !(is_unchosen && is_enter_pressed(ui))), chosen) {
            (Some(0), Ok(paths)) => requests.push(self.import(paths)),
            (Some(1), _) => {
                self.selected = (0..self.view.entries().len()).collect();
                self.name.clear();
                return true;
            }
            _ => return true,
        }
        false
    }

    /// Acts on an `event` of the folder's view. Returns whether it confirms the choice.
    fn handle(&mut self, ui: &Ui, event: FolderEvent) -> bool {
        match event {
            FolderEvent::Entered => return false,
            FolderEvent::Clicked(index) if ui.io().key_shift => {
                self.selected = (self.anchor.min(index)..=self.anchor.max(index)).collect();
            }
            FolderEvent::Clicked(index) if controls::has_command(ui) => {
                if !self.selected.remove(&index) {
                    self.selected.insert(index);
                }
                self.anchor = index;
            }
            FolderEvent::Clicked(index) => (self.selected, self.anchor) = ([index].into(), index),
            FolderEvent::DoubleClicked(index) if self.view.entries()[index].is_file => return true,
            FolderEvent::DoubleClicked(index) => {
                self.view.go_to(self.view.entries()[index].path.clone());
                (self.selected, self.anchor) = Default::default();
            }
            FolderEvent::Moved => (self.selected, self.anchor) = Default::default(),
        }
        self.name.clear();
        false
    }

    /// At least one path, or else what to tell the user.
    fn chosen(&self) -> Result<Vec<PathBuf>, String> {
        if !self.name.trim().is_empty() {
            let path = self.view.path_of(&self.name)?;
            return path.exists().then(|| vec![path]).ok_or("There is no such file.".into());
        }
        let entries = self.selected.iter().filter_map(|&index| self.view.entries().get(index));
        let paths = Vec::from_iter(entries.map(|entry| entry.path.clone()));
        match (paths.is_empty(), self.is_for_folder) {
            (false, _) => Ok(paths),
            (true, true) => Ok(vec![self.view.path_of("")?]),
            (true, false) => Err(match &self.target {
                ImportTarget::New(_) => {
                    "Choose files or folders. Hold Ctrl or Shift for several.".into()
                }
                ImportTarget::Replacing(id) => format!("Choose the file of the new {}.", id.noun()),
            }),
        }
    }
}

/// The modal that is shown while the system's file dialog is open.
pub(crate) struct SystemChooser {
    dialog: BackgroundTask<Option<Vec<PathBuf>>>,
    /// It takes over if the system has no dialog.
    browser: ImportBrowser,
}

impl SystemChooser {
    pub(crate) fn open(dialog: &FileDialog, browser: ImportBrowser, wake: &Waker) -> Self {
        let kinds = match &browser.target {
            ImportTarget::New(_) => ContentKind::IMPORTED.to_vec(),
            ImportTarget::Replacing(id) => vec![id.kind],
        };
        let extensions = BTreeSet::from_iter(kinds.into_iter().flat_map(ContentKind::extensions));
        let options = FileDialogOptions {
            title: browser.purpose(),
            folder: browser.view.folder().into(),
            extensions: (!browser.is_for_folder).then(|| extensions.into_iter().copied().collect()),
        };
        let (dialog, mut task) = (dialog.clone(), BackgroundTask::default());
        task.start(wake, move || dialog(options));
        Self { dialog: task, browser }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, requests: &mut Vec<Request>) -> bool {
        ui.text("Choose in the system's window. If that has not opened, browse here.");
        let answer = buttons(ui, &["Browse here", "Cancel"], true);
        match self.dialog.poll().flatten() {
            Some(paths) if paths.is_empty() => {}
            Some(paths) => requests.push(self.browser.import(paths)),
            None if answer == Some(0) || !self.dialog.is_running() => {
                requests.push(Request::OpenModal(Modal::Import(self.browser.clone())));
            }
            None => return answer.is_none(),
        }
        false
    }
}

/// The modal that asks about each asset of an import whose name is taken.
pub(crate) struct ClashModal {
    batch: ImportBatch,
    is_for_all: bool,
}

impl ClashModal {
    pub(crate) fn new(batch: ImportBatch) -> Self {
        Self { batch, is_for_all: false }
    }

    /// Returns whether it stays open, as it does until every question has been answered.
    pub(super) fn show(&mut self, ui: &Ui, requests: &mut Vec<Request>) -> bool {
        let items = &mut self.batch.items;
        let mut clashing = items.iter().filter_map(|item| Some((item, item.clash?)));
        let Some((item, clash)) = clashing.next() else { return false };
        let others = clashing.count();
        let (noun, name) = (item.id.noun(), &item.id.name);
        ui.text(match clash {
            Clash::Own => format!("The game has a {noun} called {name} already."),
            Clash::BuiltIn => format!("There is a built-in {noun} called {name}."),
        });
        ui.text_disabled(item.source.to_string_lossy());
        ui.text(
            "Replace changes it everywhere in this game, and can be undone. Keep both gives the new \
             one another name.",
        );
        if others > 0 {
            ui.checkbox(format!("Do the same for {others} more###all"), &mut self.is_for_all);
        }
        let (replaces, is_skipped) =
            match buttons(ui, &["Keep both", "Replace", "Skip", "Cancel"], true) {
                None => return true,
                Some(0) => (false, false),
                Some(1) => (true, false),
                Some(2) => (false, true),
                Some(_) => return false,
            };
        let mut left = if self.is_for_all { others + 1 } else { 1 };
        items.retain_mut(|item| {
            let is_answered = left > 0 && item.clash.take().is_some();
            left -= usize::from(is_answered);
            item.replaces |= is_answered && replaces;
            !(is_answered && is_skipped)
        });
        if others > 0 && !self.is_for_all {
            return true;
        }
        let batch = std::mem::take(&mut self.batch);
        if !batch.items.is_empty() {
            requests.push(Request::Files(FileRequest::Change(FileChange::Import(batch))));
        } else if !batch.refusals.is_empty() {
            let message = Modal::Message("Nothing was imported", batch.refusals);
            requests.push(Request::OpenModal(message));
        }
        false
    }
}
