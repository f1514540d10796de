//! The settings of a texture or a sprite while they are edited: their history, and their saving.
//!
//! Each finished edit is saved at once, so there is never any to lose. Revert puts back the files as
//! they were when the sheet was opened.

use twinray_formats::{AssetKind, SheetBackup, SheetSettings, SheetSource};

use crate::project::{ContentId, ContentKind, Project};
use crate::widgets::{FittedSheet, UsedStates};

/// A texture or a sprite that is open for editing.
pub(super) struct OpenSheet {
    pub(super) name: String,
    pub(super) source: SheetSource,
    /// The settings as they are being edited, which need not fit the image.
    pub(super) draft: SheetSettings,
    /// What is shown and saved of the draft.
    pub(super) fitted: FittedSheet,
    pub(super) used: UsedStates,
    /// Why the last save or reload failed, until one succeeds.
    pub(super) error: Option<String>,
    /// How many times the images have been read again.
    pub(super) reloads: u64,
    project: Project,
    /// The draft that `fitted` was made from.
    fitted_from: SheetSettings,
    /// The draft after each edit, oldest first, and the index of the current one.
    history: Vec<SheetSettings>,
    position: usize,
    backup: SheetBackup,
}

impl OpenSheet {
    pub(super) fn open(
        project: &Project,
        kind: AssetKind,
        name: &str,
        used: UsedStates,
    ) -> anyhow::Result<Self> {
        let source = project.game_files.sheet_source(kind, name, project.root())?;
        let draft = source.settings.clone();
        Ok(Self {
            name: name.into(),
            fitted: FittedSheet::new(&source, &draft, &used),
            fitted_from: draft.clone(),
            history: vec![draft.clone()],
            project: project.clone(),
            source,
            draft,
            used,
            error: None,
            reloads: 0,
            position: 0,
            backup: SheetBackup::default(),
        })
    }

    /// Whether it belongs to the level that `project` has open.
    pub(super) fn is_of(&self, project: &Project) -> bool {
        self.project.path() == project.path()
    }

    /// Why a game cannot load the files as they are on disk.
    pub(super) fn problem(&self) -> Option<String> {
        let unreadable = self.source.settings_error.as_ref().map(|error| {
            format!("{error}. Saving replaces that file, and keeps a copy whose name ends in .old.")
        });
        let misfit = || self.source.clips(&self.source.settings).err();
        unreadable.or_else(|| misfit().map(|it| format!("The saved settings do not fit: {it}.")))
    }

    /// Brings `fitted` up to date with the draft.
    pub(super) fn fit(&mut self) {
        if self.fitted_from != self.draft {
            self.fitted = FittedSheet::new(&self.source, &self.draft, &self.used);
            self.fitted_from = self.draft.clone();
        }
    }

    /// Ends an edit: if the draft has changed, it becomes a step of the history and is saved.
    pub(super) fn commit(&mut self) {
        if self.remember() {
            self.save();
        }
    }

    /// Adds the draft to the history if it has changed, and returns whether it has.
    fn remember(&mut self) -> bool {
        let has_changed = self.history[self.position] != self.draft;
        if has_changed {
            self.position += 1;
            self.history.splice(self.position.., [self.draft.clone()]);
        }
        has_changed
    }

    /// Whether there is a step to undo, and whether there is one to redo.
    pub(super) fn can_undo_and_redo(&self) -> [bool; 2] {
        [self.position > 0, self.position + 1 < self.history.len()]
    }

    /// Undoes a step if `by` is -1, and redoes one if it is 1.
    pub(super) fn step(&mut self, by: isize) {
        if let Some(to) = self.position.checked_add_signed(by).filter(|&to| to < self.history.len())
        {
            (self.position, self.draft) = (to, self.history[to].clone());
            self.save();
        }
    }

    /// Saves what fits of the draft. A change by another program wins, and Undo goes back to the draft.
    pub(super) fn save(&mut self) {
        let (before, was_unreadable) =
            (self.source.settings.clone(), self.source.settings_error.is_some());
        self.reload_if_changed();
        self.fit();
        let is_theirs = self.source.settings != before
            || self.source.settings_error.is_some() && !was_unreadable;
        if is_theirs || self.has_changed_on_disk() {
            return;
        }
        self.error = None;
        if self.fitted.settings != self.source.settings || was_unreadable {
            let saved = self.source.save(&self.fitted.settings, &mut self.backup);
            self.error = saved.err().map(|error| error.to_string());
        }
    }

    /// Whether any file has been written since it was opened.
    pub(super) fn can_revert(&self) -> bool {
        !self.backup.is_empty()
    }

    /// Puts the files back as they were. That too can be undone.
    pub(super) fn revert(&mut self) {
        self.reload_if_changed();
        let restored = self.backup.restore();
        self.reload();
        self.error = restored.err().map(|error| error.to_string()).or(self.error.take());
    }

    /// Reads the files again if another program has changed them.
    pub(super) fn reload_if_changed(&mut self) {
        if self.has_changed_on_disk() {
            // Reverting would take back that program's work too, even work that does not load yet.
            self.backup = SheetBackup::default();
            self.reload();
        }
    }

    /// Whether its files have changed, or the game has got its own in place of built-in ones.
    fn has_changed_on_disk(&self) -> bool {
        let id = ContentId::new(ContentKind::Asset(self.source.kind), &self.name);
        self.source.has_changed_on_disk()
            || self.source.is_built_in() && !self.project.files_of(&id).is_empty()
    }

    /// Reads the files again. New settings in them become a step of the history.
    fn reload(&mut self) {
        let (project, kind) = (&self.project, self.source.kind);
        match project.game_files.sheet_source(kind, &self.name, project.root()) {
            Ok(source) => {
                if source.settings != self.source.settings {
                    self.remember();
                    self.draft = source.settings.clone();
                    self.remember();
                }
                self.fitted = FittedSheet::new(&source, &self.draft, &self.used);
                (self.source, self.fitted_from, self.error) = (source, self.draft.clone(), None);
                self.reloads += 1;
            }
            Err(error) => self.error = Some(error.to_string()),
        }
    }
}

/// Studio may be closed in the middle of an edit.
impl Drop for OpenSheet {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.commit();
        }
    }
}
