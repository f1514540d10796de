//! Changes to a game's assets and levels: importing, renaming, replacing and deleting them.
//! Renaming an entry of `game.toml` or a variable is such a change too.
//!
//! A change is planned as edits of files. Its uses follow in every saved file, and separately in the
//! open document, so unsaved edits stay unsaved. The edits are made with a [`Backup`], and are taken
//! back if a level no longer opens. Undoing a change is another change, with a backup of its own.

mod backup;
mod content_id;
mod entries;
mod import;
mod pruning;
mod reload;
mod sources;
mod undo;
mod uses;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use twinray_formats::{GameFiles, windows_name_problem};
use twinray_level::Kind;
use twinray_level::record::Reference;

pub(crate) use self::backup::{BACKUPS, Backup, Renamed};
use self::backup::{FileEdits, NewContents};
pub(crate) use self::content_id::{ContentId, ContentKind, is_same_name};
use self::entries::EntryRename;
pub(crate) use self::import::{Clash, ImportBatch, ImportTarget};
pub(crate) use self::pruning::{mebibytes, prune_backups};
pub(crate) use self::sources::kind_of;
use super::{MANIFEST, Project};
use crate::document::{DocumentContent, NewName, Renaming, Retarget};

/// A change to a game's files.
pub(crate) enum FileChange {
    Import(ImportBatch),
    /// Gives an asset or a level another name. A level's includes its extension.
    Rename(ContentId, String),
    /// Gives an entry of `game.toml`, or a variable, another name.
    RenameEntry {
        table: Reference,
        from: String,
        to: String,
    },
    /// Makes the uses of an asset or a level use another.
    ReplaceUses(ContentId, String),
    /// Deletes an asset or a level. Its uses get the other, or else the built-in asset of the same
    /// name, or else are removed.
    Delete(ContentId, Option<String>),
    Undo(Backup),
}

/// What a change will do.
#[derive(Default)]
struct ChangePlan {
    description: String,
    edits: FileEdits,
    retargets: Vec<Retarget>,
    entry: Option<EntryRename>,
    renamed: Option<Renamed>,
    /// Whether the old name still finds something afterwards, so that a use may stay as it is.
    keeps_name: bool,
    /// Whether it only adds files, which cannot keep a level from opening.
    only_adds: bool,
    /// A backup that this change makes needless, by putting all of its files back.
    used_up: Option<Backup>,
    added: Vec<ContentId>,
    notes: Vec<String>,
}

/// A change that has been made.
pub(crate) struct ChangeReport {
    pub(crate) backup: Backup,
    /// The backup that was undone, if all of its files are back, so that it is no longer needed.
    pub(crate) used_up: Option<Backup>,
    /// The open level's files as they now are.
    pub(crate) project: Project,
    /// The document's content, with its uses changed.
    pub(crate) content: DocumentContent,
    pub(crate) retargets: Vec<Retarget>,
    /// The entry or the variable that has been renamed.
    pub(crate) renaming: Option<Renaming>,
    /// The assets that have been imported.
    pub(crate) added: Vec<ContentId>,
    /// What the user should know about it.
    pub(crate) notes: Vec<String>,
}

impl FileChange {
    /// The Edit menu's label for it.
    pub(crate) fn label(&self) -> &'static str {
        match self {
            Self::Import(_) => "importing",
            Self::Rename(..) | Self::RenameEntry { .. } => "renaming",
            Self::ReplaceUses(..) => "replacing",
            Self::Delete(..) => "deleting",
            Self::Undo(_) => "restoring files",
        }
    }

    /// The title of the message that says why it failed.
    pub(crate) fn failure(&self) -> &'static str {
        match self {
            Self::Import(_) => "Nothing was imported",
            Self::Rename(..) | Self::RenameEntry { .. } => "It was not renamed",
            Self::ReplaceUses(..) => "It was not replaced",
            Self::Delete(..) => "It was not deleted",
            Self::Undo(_) => "The files were not restored",
        }
    }
}

impl Project {
    /// Makes `change`, while the open document holds `content`. If it fails, nothing has changed.
    pub(crate) fn change_files(
        &self,
        change: FileChange,
        content: DocumentContent,
    ) -> anyhow::Result<ChangeReport> {
        let plan = match change {
            FileChange::Import(batch) => self.plan_import(batch)?,
            FileChange::Rename(id, to) => self.plan_rename(&id, &to)?,
            FileChange::RenameEntry { table, from, to } => {
                self.plan_entry_rename(table, &from, &to)?
            }
            FileChange::ReplaceUses(id, other) => self.plan_replacement(&id, &other)?,
            FileChange::Delete(id, other) => self.plan_deletion(&id, other.as_deref())?,
            FileChange::Undo(backup) => self.plan_undo(backup)?,
        };
        if let Some(file) = self.changed_on_disk().first().filter(|_| !plan.only_adds) {
            bail!("Another program has changed {}. Save, or open the level again", file.display());
        }
        plan.entry.iter().try_for_each(|entry| entry.check(&content))?;
        let renaming = plan.entry.as_ref().map(EntryRename::renaming);
        let opened = !plan.only_adds && self.load_content(&content).is_ok();
        let mut content = self.followed(content, &plan)?;
        let ChangePlan { description, edits, retargets, renamed, used_up, added, notes, .. } = plan;
        let level = self.path_after(renamed.as_ref());
        let is_own = |path: &PathBuf| path == self.path() || *path == self.root().join(MANIFEST);
        let reopens = edits.paths().any(is_own);
        // A level that is broken already does not stop the change.
        let (working, _art) =
            if plan.only_adds { Default::default() } else { self.levels_that_open() };

        let backup = edits.apply(self.root(), description, renamed)?;
        let checked = self.reopen(&level, reopens).and_then(|project| {
            project.check_levels(&working, backup.record.renamed.as_ref())?;
            project.adopt_name(self, &mut content);
            if opened {
                project.load_content(&content).context("The unsaved edits need it")?;
            }
            Ok(project)
        });
        let project = match checked {
            Ok(project) => project,
            Err(error) => return Err(backup.roll_back(error)),
        };
        Ok(ChangeReport { backup, used_up, project, content, retargets, renaming, added, notes })
    }

    /// Whether saving `content` would change no file.
    pub(crate) fn holds(&self, content: &DocumentContent) -> bool {
        let bytes = self.level_bytes(self.format, content).ok();
        !(self.is_game() && self.has_new_game_data(content))
            && bytes == self.level.bytes
            && content.shift == self.saved.shift
    }

    fn plan_rename(&self, id: &ContentId, to: &str) -> anyhow::Result<ChangePlan> {
        let is_taken = self.taken_names(id.kind).contains(&to.to_lowercase());
        ensure!(!is_taken || is_same_name(&id.name, to), "The name {to} is taken");
        if let Some(set) = self.sheet_joined_by(id, to) {
            bail!("That name would make it a frame of {set}");
        }
        self.check_name_can_go(id)?;
        self.plan_move(id, to)
    }

    /// Plans a rename, even to the name of a built-in asset.
    fn plan_move(&self, id: &ContentId, to: &str) -> anyhow::Result<ChangePlan> {
        let (files, new) = (self.own_files(id)?, ContentId { name: to.into(), ..id.clone() });
        let stem = new.split_name().0;
        let renamed =
            Renamed { folder: id.kind.folder().into(), from: id.name.clone(), to: to.into() };
        let mut retarget = self.retarget(id, |end| NewName::Changed(format!("{stem}{end}")));
        retarget.renamed_level =
            (id.kind == ContentKind::Level).then(|| [id.name.clone(), to.into()]);
        let mut plan = ChangePlan {
            description: format!("Renamed {id} to {to}"),
            retargets: vec![retarget],
            renamed: Some(renamed),
            ..ChangePlan::default()
        };
        let listing = files[0].with_file_name("").read_dir().into_iter().flatten().flatten();
        let mut others = Vec::from_iter(listing.map(|entry| entry.path()));
        others.retain(|other| !files.contains(other));
        for file in &files {
            let name = format!("{stem}{}", id.ending_of(file));
            if let Some(problem) = windows_name_problem(&name) {
                bail!("{problem}");
            }
            let is_it = |it: &PathBuf| {
                is_same_name(&it.file_name().unwrap_or_default().to_string_lossy(), &name)
            };
            ensure!(!others.iter().any(is_it), "There is a file called {name} already");
            plan.edits.writes.push((file.with_file_name(name), NewContents::CopyOf(file.clone())));
        }
        plan.edits.removals.extend(files);
        self.follow_in_files(&mut plan)?;
        Ok(plan)
    }

    fn plan_replacement(&self, id: &ContentId, other: &str) -> anyhow::Result<ChangePlan> {
        let mut plan = ChangePlan {
            description: format!("Replaced the uses of {id} with {other}"),
            retargets: vec![self.substitution(id, other)?],
            keeps_name: true,
            ..ChangePlan::default()
        };
        self.follow_in_files(&mut plan)?;
        Ok(plan)
    }

    fn plan_deletion(&self, id: &ContentId, other: Option<&str>) -> anyhow::Result<ChangePlan> {
        let mut plan = ChangePlan { description: format!("Deleted {id}"), ..ChangePlan::default() };
        plan.edits.removals.extend(self.own_files(id)?);
        ensure!(!plan.edits.removals.contains(self.path()), "It is open. Open another level first");
        self.check_name_can_go(id)?;
        plan.keeps_name = self.falls_back(id);
        plan.retargets.extend(match other {
            Some(other) => Some(self.substitution(id, other)?),
            None if plan.keeps_name => Some(self.new_files_of(id, &GameFiles::open(None)?)?),
            // Removing a tile would renumber the cells. If there are uses, no level will open.
            None if id.is_image() => None,
            None => {
                let is_first =
                    id.kind == ContentKind::Level && self.saved.manifest.first_level == id.name;
                ensure!(!is_first, "The game starts there, so another level must take its place");
                Some(self.retarget(id, |_| NewName::Removed))
            }
        });
        self.follow_in_files(&mut plan)?;
        Ok(plan)
    }

    /// Whether the game has a built-in asset under the name of `id`, as a blank one never does.
    pub(crate) fn falls_back(&self, id: &ContentId) -> bool {
        !self.saved.rules.is_blank && id.has_built_in()
    }

    /// Refuses to take away the sprite of a kind that `game.toml` cannot change.
    fn check_name_can_go(&self, id: &ContentId) -> anyhow::Result<()> {
        let shows_it = |kind: &&str| {
            let sprite = self.saved.rules.kinds.get(*kind).and_then(|it| it.sprite.as_ref());
            id.kind == ContentKind::SPRITE && sprite.is_some_and(|it| is_same_name(it, &id.name))
        };
        match Kind::FIXED.into_iter().find(shows_it).filter(|_| !self.falls_back(id)) {
            Some(kind) => bail!("Every new {kind} has this sprite. Replace it with a file instead"),
            None => Ok(()),
        }
    }

    fn own_files(&self, id: &ContentId) -> anyhow::Result<Vec<PathBuf>> {
        let mut files = self.files_of(id);
        ensure!(!files.is_empty(), "The game has no file for {id}");
        // Each numbered file may have settings of its own.
        let settings = files.iter().filter(|_| id.is_image()).map(|it| it.with_extension("toml"));
        let of_frames = settings.filter(|it| it.is_file() && id.ending_of(it) != ".toml");
        files.extend(BTreeSet::from_iter(of_frames));
        Ok(files)
    }

    /// The change that makes the uses of `id` use `other`.
    fn substitution(&self, id: &ContentId, other: &str) -> anyhow::Result<Retarget> {
        let states = states_of(&self.game_files, &ContentId { name: other.into(), ..id.clone() })?;
        Ok(Retarget { states, ..self.retarget(id, |_| NewName::Changed(other.into())) })
    }

    /// The change that makes the uses of `id` suit the asset of that name among `files`, which may
    /// have other states, another extension, and no numbered files.
    fn new_files_of(&self, id: &ContentId, files: &GameFiles) -> anyhow::Result<Retarget> {
        let new_name = |ending: &str| {
            let is_own = ending == id.split_name().1;
            if is_own { NewName::Kept } else { NewName::Changed(id.name.clone()) }
        };
        Ok(Retarget { states: states_of(files, id)?, ..self.retarget(id, new_name) })
    }
}

/// The names of the states of `id` among `files`, if it is a sprite.
fn states_of(files: &GameFiles, id: &ContentId) -> anyhow::Result<Option<Vec<String>>> {
    let sheet = (id.kind == ContentKind::SPRITE).then(|| files.sprite(&id.name)).transpose()?;
    Ok(sheet.map(|sheet| sheet.clips.into_iter().map(|clip| clip.name).collect()))
}
