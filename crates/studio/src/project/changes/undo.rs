//! Planning to undo a change to a game's files, from its backup.
//!
//! A change is undone by restoring its files. A rename is the exception if the files have been
//! edited since, or if others have come to use the new name. It is then renamed back, which keeps
//! that later work.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use twinray_formats::AssetKind;

use super::backup::{ChangedFile, FileEdits};
use super::{Backup, ChangePlan, ContentId, ContentKind, Renamed, entries, is_same_name};
use crate::project::{MANIFEST, Project};

/// What the description of an undoing starts with.
const UNDID: &str = "Undid: ";

/// The edits that put a backup's files back.
struct Restoration {
    edits: FileEdits,
    /// A line for each file that is left as it is.
    notes: Vec<String>,
    /// Whether none of the files has been edited since the change.
    is_exact: bool,
}

impl Project {
    pub(super) fn plan_undo(&self, backup: Backup) -> anyhow::Result<ChangePlan> {
        let description = match backup.description().strip_prefix(UNDID) {
            Some(redone) => redone.into(),
            None => format!("{UNDID}{}", backup.description()),
        };
        let mut restoration = self.restoration(&backup);
        let plan = match &backup.record.renamed {
            Some(renamed) => self.plan_undoing_rename(&backup, renamed, restoration)?,
            None => {
                let settings = later_settings(&backup, &restoration.edits);
                restoration.edits.removals.extend(settings);
                restoration.into_plan(&backup)
            }
        };
        Ok(ChangePlan { description, ..plan })
    }

    /// Restores every file of `backup`, except a level or a `game.toml` that has been edited since.
    fn restoration(&self, backup: &Backup) -> Restoration {
        let (mut notes, mut is_exact) = (Vec::new(), true);
        let edits = backup.undoing(|edited| {
            is_exact = false;
            let is_left = self.is_rewritten_document(backup, edited);
            if is_left {
                notes
                    .push(format!("{} has been edited since, and was left as it is.", edited.path));
            }
            !is_left
        });
        Restoration { edits, notes, is_exact }
    }

    /// Whether `file` is a level or `game.toml`, and the change neither made it nor removed it.
    fn is_rewritten_document(&self, backup: &Backup, file: &ChangedFile) -> bool {
        let is_level = backup.path_of(file).parent() == Some(self.levels_folder());
        (is_level || file.path == MANIFEST) && file.before.is_some() && file.after.is_some()
    }

    fn plan_undoing_rename(
        &self,
        backup: &Backup,
        renamed: &Renamed,
        restoration: Restoration,
    ) -> anyhow::Result<ChangePlan> {
        self.check_old_name_is_free(backup, renamed)?;
        let renaming_back = match self.plan_renaming_back(renamed) {
            Ok(plan) => plan,
            // A rename that was cut short has left both names, so it cannot be renamed back.
            Err(_) if restoration.is_exact => return Ok(restoration.into_plan(backup)),
            Err(error) => return Err(error),
        };
        let restored = BTreeSet::from_iter(restoration.edits.paths());
        let has_other_uses = renaming_back.edits.paths().any(|path| !restored.contains(path));
        if has_other_uses || !restoration.is_exact {
            return Ok(renaming_back);
        }
        // The files get their old bytes, but the open document still has to be renamed back.
        Ok(ChangePlan { edits: restoration.edits, used_up: Some(backup.clone()), ..renaming_back })
    }

    /// Refuses if an asset or a level that came after the rename has the old name.
    fn check_old_name_is_free(&self, backup: &Backup, renamed: &Renamed) -> anyhow::Result<()> {
        let Renamed { folder, from, .. } = renamed;
        let Some(kind) = ContentKind::in_folder(folder) else { return Ok(()) };
        let changed = BTreeSet::from_iter(backup.record.files.iter().map(|it| backup.path_of(it)));
        let files = self.files_of(&ContentId::new(kind, from));
        ensure!(files.iter().all(|file| changed.contains(file)), "The name {from} is taken now");
        Ok(())
    }

    fn plan_renaming_back(&self, renamed: &Renamed) -> anyhow::Result<ChangePlan> {
        let Renamed { folder, from, to } = renamed;
        if let Some(kind) = ContentKind::in_folder(folder) {
            self.plan_move(&ContentId::new(kind, to), from)
        } else if let Some(table) = entries::table_of(folder) {
            self.plan_entry_rename(table, to, from)
        } else {
            bail!("The backup's record is damaged")
        }
    }
}

impl Restoration {
    fn into_plan(self, backup: &Backup) -> ChangePlan {
        let Self { edits, notes, is_exact } = self;
        let used_up = is_exact.then(|| backup.clone());
        ChangePlan { edits, notes, used_up, ..ChangePlan::default() }
    }
}

/// The settings files that have been made since `backup`, for the images that `edits` take away.
/// They would not fit the old images.
fn later_settings(backup: &Backup, edits: &FileEdits) -> BTreeSet<PathBuf> {
    let is_in_backup = |path: &PathBuf| {
        let mut changed = backup.record.files.iter().map(|file| backup.path_of(file));
        changed.any(|it| is_same_name(&it.to_string_lossy(), &path.to_string_lossy()))
    };
    let images = edits.paths().filter(|path| AssetKind::Texture.accepts(path));
    let settings = images.map(|path| path.with_extension("toml"));
    settings.filter(|path| path.is_file() && !is_in_backup(path)).collect()
}
