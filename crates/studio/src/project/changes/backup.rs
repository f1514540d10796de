//! Edits of several files at once, and the backups that undo them.
//!
//! Before any file is touched, those that will be replaced or removed are copied into a numbered
//! folder of the game's `.backups`, with a record of the change. Files are then written before any
//! is removed. So even a change that is cut short leaves nothing missing.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use twinray_formats::{read_text, write_atomically};

/// The folder of a game that holds its backups.
pub(crate) const BACKUPS: &str = ".backups";
const RECORD: &str = "change.toml";
/// The folder of a backup that holds the old files, at the paths that they had in the game.
const FILES: &str = "files";
const FORMAT: u32 = 1;
const MAX_RECORD_MEBIBYTES: u64 = 4;

/// What a file is to hold.
pub(super) enum NewContents {
    Bytes(Vec<u8>),
    /// What this file holds before the edits.
    CopyOf(PathBuf),
}

/// Files of one game that are to be written, in this order, and files that are then to be removed.
#[derive(Default)]
pub(super) struct FileEdits {
    pub(super) writes: Vec<(PathBuf, NewContents)>,
    pub(super) removals: BTreeSet<PathBuf>,
}

/// A change to a game's files, with the files as they were before it.
#[derive(Clone)]
pub(crate) struct Backup {
    root: PathBuf,
    folder: PathBuf,
    pub(super) record: ChangeRecord,
}

/// The contents of a backup's `change.toml`.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ChangeRecord {
    format: u32,
    pub(super) description: String,
    pub(super) renamed: Option<Renamed>,
    pub(super) files: Vec<ChangedFile>,
}

/// An asset, a level, an entry of `game.toml` or a variable that has another name.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Renamed {
    /// The folder of its kind, or else its table.
    pub(crate) folder: String,
    pub(crate) from: String,
    pub(crate) to: String,
}

/// A file that a change wrote or removed. Each checksum is a CRC-32, if there was such a file.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ChangedFile {
    /// Its path in the game, with forward slashes.
    pub(super) path: String,
    pub(super) before: Option<u32>,
    pub(super) after: Option<u32>,
}

impl FileEdits {
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.writes.iter().map(|(path, _)| path).chain(&self.removals)
    }

    /// Makes the edits in the game at `root`. If one fails, the others are taken back.
    pub(super) fn apply(
        mut self,
        root: &Path,
        description: String,
        renamed: Option<Renamed>,
    ) -> anyhow::Result<Backup> {
        self.remove_other_spellings();
        let backup = self.back_up(root, description, renamed)?;
        match self.carry_out(|path| backup.old_file(path)) {
            Ok(()) => Ok(backup),
            Err(error) => Err(backup.roll_back(error)),
        }
    }

    /// On most systems, writing `Stone.png` replaces `stone.png`. It does so on all, with a backup.
    fn remove_other_spellings(&mut self) {
        let mut names = FolderNames::default();
        for (path, _) in &self.writes {
            self.removals.remove(path);
            self.removals.extend(names.find(path).filter(|found| found != path));
        }
    }

    fn back_up(
        &self,
        root: &Path,
        description: String,
        renamed: Option<Renamed>,
    ) -> anyhow::Result<Backup> {
        let record = ChangeRecord { format: FORMAT, description, renamed, files: Vec::new() };
        let mut backup = Backup { root: root.into(), folder: new_backup_folder(root)?, record };
        let written = self.writes.iter().map(|(path, contents)| (path, Some(contents)));
        let mut all = written.chain(self.removals.iter().map(|path| (path, None)));
        let mut names = FolderNames::default();
        let outcome = all.try_for_each(|(path, contents)| backup.add(path, contents, &mut names));
        let outcome = outcome.and_then(|()| {
            let text = toml::to_string(&backup.record)?;
            Ok(write_atomically(&backup.folder.join(RECORD), text.as_bytes())?)
        });
        match outcome {
            Ok(()) => Ok(backup),
            Err(error) => {
                backup.discard();
                Err(error)
            }
        }
    }

    /// `old_file` gives the backup of a file, if it has one, since the file itself may have gone.
    fn carry_out(&self, old_file: impl Fn(&Path) -> Option<PathBuf>) -> anyhow::Result<()> {
        let remove = |path: &PathBuf| {
            fs::remove_file(path).with_context(|| format!("{} cannot be removed", path.display()))
        };
        let lower_case = |path: &PathBuf| path.to_string_lossy().to_lowercase();
        let written = BTreeSet::from_iter(self.writes.iter().map(|(path, _)| lower_case(path)));
        // Removing one of these afterwards would remove the new file, where case is ignored.
        let (early, late): (Vec<_>, Vec<_>) =
            self.removals.iter().partition(|path| written.contains(&lower_case(path)));
        early.into_iter().try_for_each(remove)?;
        for (path, contents) in &self.writes {
            match contents {
                NewContents::Bytes(bytes) => write(path, bytes)?,
                NewContents::CopyOf(source) => {
                    write(path, &read(old_file(source).as_ref().unwrap_or(source))?)?;
                }
            }
        }
        late.into_iter().try_for_each(remove)
    }
}

impl Backup {
    /// The backups of the game at `root`, newest first. Any that cannot be read is left out.
    pub(crate) fn list(root: &Path) -> Vec<Self> {
        let read = |number: u64| {
            let folder = root.join(BACKUPS).join(number.to_string());
            let text = read_text(&folder.join(RECORD), MAX_RECORD_MEBIBYTES).ok()?;
            let record: ChangeRecord = toml::from_str(&text).ok()?;
            let is_inside = |file: &ChangedFile| {
                Path::new(&file.path).components().all(|it| matches!(it, Component::Normal(_)))
            };
            let is_valid = record.format == FORMAT && record.files.iter().all(is_inside);
            is_valid.then(|| Self { root: root.into(), folder, record })
        };
        backup_numbers(root).into_iter().rev().filter_map(read).collect()
    }

    pub(crate) fn description(&self) -> &str {
        &self.record.description
    }

    /// When the change was made.
    pub(crate) fn time(&self) -> Option<SystemTime> {
        self.folder.join(RECORD).metadata().and_then(|it| it.modified()).ok()
    }

    /// How many bytes its old files take.
    pub(crate) fn size(&self) -> u64 {
        let old_files = self.record.files.iter().map(|it| self.folder.join(FILES).join(&it.path));
        old_files.filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum()
    }

    /// Whether it may hold the only copy of something. A rename loses nothing, and nor does a change
    /// that only adds files.
    pub(super) fn may_hold_only_copy(&self) -> bool {
        self.record.renamed.is_none() && self.record.files.iter().any(|it| it.before.is_some())
    }

    /// Whether `other` is the same backup.
    pub(super) fn is(&self, other: &Self) -> bool {
        self.folder == other.folder
    }

    /// The paths in the game of the files that the change wrote or removed.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        self.record.files.iter().map(|file| file.path.as_str())
    }

    pub(super) fn path_of(&self, file: &ChangedFile) -> PathBuf {
        file.path.split('/').fold(self.root.clone(), |path, part| path.join(part))
    }

    /// The copy of the game's file at `path`, if it has one.
    fn old_file(&self, path: &Path) -> Option<PathBuf> {
        let copy = self.folder.join(FILES).join(path.strip_prefix(&self.root).ok()?);
        copy.is_file().then_some(copy)
    }

    /// Records that the file at `path` is about to get `contents`, or be removed, and copies it.
    fn add(
        &mut self,
        path: &Path,
        contents: Option<&NewContents>,
        names: &mut FolderNames,
    ) -> anyhow::Result<()> {
        let inside = path.strip_prefix(&self.root)?;
        let real = path.ancestors().find_map(|part| part.canonicalize().ok()).unwrap_or_default();
        ensure!(
            real.starts_with(self.root.canonicalize()?),
            "{} is behind a link that leads out of the game's folder; copy it in",
            path.display()
        );
        let old = names.has(path).then(|| read(path)).transpose()?;
        if let Some(old) = &old {
            write(&self.folder.join(FILES).join(inside), old)?;
        }
        let after = match contents {
            Some(NewContents::Bytes(bytes)) => Some(crc32fast::hash(bytes)),
            Some(NewContents::CopyOf(source)) => Some(crc32fast::hash(&read(source)?)),
            None => None,
        };
        let parts = Option::<Vec<_>>::from_iter(inside.iter().map(|part| part.to_str()));
        let Some(parts) = parts else { bail!("{} has a name that is not text", path.display()) };
        let before = old.map(|old| crc32fast::hash(&old));
        self.record.files.push(ChangedFile { path: parts.join("/"), before, after });
        Ok(())
    }

    /// The edits that put its files back as they were. `restores` is asked about each that is now
    /// neither as the change found it nor as it left it.
    pub(super) fn undoing(&self, mut restores: impl FnMut(&ChangedFile) -> bool) -> FileEdits {
        let (mut edits, mut names) = (FileEdits::default(), FolderNames::default());
        // What the change removed comes back first, since the files that it rewrote may use that.
        for file in self.record.files.iter().rev() {
            let path = self.path_of(file);
            let bytes = names.has(&path).then(|| fs::read(&path).unwrap_or_default());
            let now = bytes.map(|bytes| crc32fast::hash(&bytes));
            if now == file.before || now != file.after && !restores(file) {
                continue;
            }
            if file.before.is_some() {
                let copy = self.folder.join(FILES).join(&file.path);
                edits.writes.push((path, NewContents::CopyOf(copy)));
            } else {
                edits.removals.insert(path);
            }
        }
        edits
    }

    /// Takes back a change that has just been made, and discards the backup if that works.
    pub(super) fn take_back(self) -> anyhow::Result<()> {
        let kept = format!("The old files are in {}", self.folder.display());
        self.undoing(|_| true).carry_out(|_| None).context(kept)?;
        self.discard();
        Ok(())
    }

    /// Takes the change back because of `error`. Returns the error to show.
    pub(super) fn roll_back(self, error: anyhow::Error) -> anyhow::Error {
        match self.take_back() {
            Ok(()) => error,
            Err(second) => {
                anyhow::anyhow!("{error:#}. Some files could not be put back. {second:#}")
            }
        }
    }

    /// Removes the backup. One that cannot be removed only takes up room.
    pub(crate) fn discard(self) {
        fs::remove_file(self.folder.join(RECORD)).ok();
        fs::remove_dir_all(self.folder).ok();
    }
}

/// The names in some folders. Asking whether a path exists does not tell its letter case.
#[derive(Default)]
struct FolderNames(BTreeMap<PathBuf, BTreeSet<(String, OsString)>>);

impl FolderNames {
    /// The file at `path`, or else one whose name differs from it only in case.
    fn find(&mut self, path: &Path) -> Option<PathBuf> {
        let (folder, name) = (path.parent()?, path.file_name()?);
        let key = |name: OsString| (name.to_string_lossy().to_lowercase(), name);
        let names = self.0.entry(folder.into()).or_insert_with(|| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            entries.map(|entry| key(entry.file_name())).collect()
        });
        let exact = key(name.into());
        let alike = names.range((exact.0.clone(), OsString::new())..).next();
        let found = names.get(&exact).or(alike.filter(|it| it.0 == exact.0))?;
        Some(folder.join(&found.1))
    }

    fn has(&mut self, path: &Path) -> bool {
        self.find(path).is_some_and(|found| found == path)
    }
}

fn backup_numbers(root: &Path) -> BTreeSet<u64> {
    let entries = fs::read_dir(root.join(BACKUPS)).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

fn new_backup_folder(root: &Path) -> anyhow::Result<PathBuf> {
    let all = root.join(BACKUPS);
    ensure!(root.is_dir(), "{} has gone; use Save game as", root.display());
    if !all.exists() {
        write(&all.join(".gitignore"), b"*\n")?;
    }
    let number = backup_numbers(root).last().map_or(1, |last| last.saturating_add(1));
    let folder = all.join(number.to_string());
    fs::create_dir(&folder).with_context(|| format!("{} cannot be made", folder.display()))?;
    Ok(folder)
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    // Opening a pipe would block until something wrote to it.
    ensure!(path.is_file(), "{} is missing, or is not a file", path.display());
    fs::read(path).with_context(|| format!("{} cannot be read", path.display()))
}

fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).with_context(|| format!("{} cannot be made", folder.display()))?;
    Ok(write_atomically(path, bytes)?)
}
