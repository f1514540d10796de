//! Planning to undo a change to a game's files, from its backup.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use twinray_formats::AssetKind;

use super::backup::FileEdits;
use super::prefabs::PREFABS;
use super::{Backup, ChangePlan, ContentId, ContentKind, Renamed, is_same_name};
use crate::project::{MANIFEST, Project};

const UNDID: &str = "Undid: ";

impl Project {
    /// Plans to put the files of `backup` back. A level or a `game.toml` that has been edited since
    /// is left as it is. If a rename cannot be undone exactly, it is undone by renaming back.
    pub(super) fn plan_undo(&self, backup: Backup) -> anyhow::Result<ChangePlan> {
        let done = backup.description();
        let description = done.strip_prefix(UNDID).map_or(format!("{UNDID}{done}"), String::from);
        let (mut plan, mut is_exact) = (ChangePlan { description, ..ChangePlan::default() }, true);
        plan.edits = backup.undoing(|file| {
            is_exact = false;
            let was_rewritten = file.before.is_some() && file.after.is_some();
            let is_level = backup.path_of(file).parent() == Some(self.levels_folder());
            let is_kept = was_rewritten && (file.path == MANIFEST || is_level);
            let note = format!("{} has been edited since, and was left as it is.", file.path);
            plan.notes.extend(is_kept.then_some(note));
            !is_kept
        });
        match &backup.record.renamed {
            None => plan.edits.removals.extend(later_settings(&backup, &plan.edits)),
            Some(renamed) => {
                self.check_old_name_is_free(&backup, renamed)?;
                match self.plan_renaming_back(renamed) {
                    Ok(back) => {
                        let is_known = |path| plan.edits.paths().any(|known| known == path);
                        is_exact &= back.edits.paths().all(is_known);
                        let edits = if is_exact { plan.edits } else { back.edits };
                        plan = ChangePlan { description: plan.description, edits, ..back };
                    }
                    // A rename that was cut short has left both names. Its files are put back.
                    Err(_) if is_exact => {}
                    Err(error) => return Err(error),
                }
            }
        }
        plan.used_up = is_exact.then_some(backup);
        Ok(plan)
    }

    fn check_old_name_is_free(&self, backup: &Backup, renamed: &Renamed) -> anyhow::Result<()> {
        let Renamed { folder, from, .. } = renamed;
        let kind = ContentKind::in_folder(folder);
        let holders = kind.map(|kind| self.files_of(&ContentId::new(kind, from)));
        let is_own = |path| backup.record.files.iter().any(|it| backup.path_of(it) == path);
        ensure!(holders.into_iter().flatten().all(is_own), "The name {from} is taken now");
        Ok(())
    }

    fn plan_renaming_back(&self, renamed: &Renamed) -> anyhow::Result<ChangePlan> {
        let Renamed { folder, from, to } = renamed;
        match ContentKind::in_folder(folder) {
            Some(kind) => self.plan_move(&ContentId::new(kind, to), from),
            None if folder == PREFABS => self.plan_prefab_rename(to, from),
            None => bail!("The backup's record is damaged"),
        }
    }
}

/// The settings files that have been made since `backup`, for the pictures that `edits` take away.
/// They would not fit the old pictures.
fn later_settings(backup: &Backup, edits: &FileEdits) -> BTreeSet<PathBuf> {
    let is_known = |path: &PathBuf| {
        let mut known = backup.record.files.iter().map(|file| backup.path_of(file));
        known.any(|it| is_same_name(&it.to_string_lossy(), &path.to_string_lossy()))
    };
    let images = edits.paths().filter(|path| AssetKind::Texture.accepts(path));
    let settings = images.map(|path| path.with_extension("toml"));
    settings.filter(|path| path.is_file() && !is_known(path)).collect()
}
