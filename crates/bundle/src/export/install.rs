//! Putting an export in its folder, over any earlier one.
//!
//! The export is staged in a hidden folder there, and then moved into place file by file. A failure
//! undoes the moves. A file is deleted only if the [`Record`] shows that an export wrote it and that
//! it has not changed since. A changed one that has to make way is kept in the hidden folder.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use twinray_formats::{AssetKind, GameId, rename_over};

use super::desktop::FIXED_NAME;
use super::record::{ExportOrigin, Record};
use super::{NOTICES_FILE, Target};
use crate::copy::{is_level_or_asset, is_map};
use crate::folder::{entries, files_under};
use crate::{Error, Icon, LEVELS, MANIFEST, Result, cannot_be};

/// The hidden folder, and what it holds.
const WORK: &str = ".twinray-export";
const RECORD: &str = "files.toml";
const LOCK: &str = "lock";
const STAGED: &str = "new";
const REPLACED: &str = "old";
const KEPT: &str = "kept";

/// Whether `folder` holds an earlier export.
pub fn holds_export(folder: &Path) -> bool {
    folder.join(WORK).join(RECORD).is_file() || holds_unrecorded_export(folder)
}

/// Whether `folder` holds an export with no record: an unpacked archive, or one by Twinray 0.1.0.
fn holds_unrecorded_export(folder: &Path) -> bool {
    let is_program = |file: &PathBuf| {
        let mut start = [0; 4];
        file.is_file()
            && File::open(file).and_then(|mut it| it.read_exact(&mut start)).is_ok()
            && Target::of_program(&start).is_some()
    };
    [MANIFEST, NOTICES_FILE].iter().all(|file| folder.join(file).is_file())
        && entries(folder).is_ok_and(|files| files.iter().any(is_program))
}

/// Lets `stage` fill an empty folder, and moves its files into `folder`. It returns what `stage`
/// did, and warnings.
pub(super) fn install<T>(
    folder: &Path,
    origin: &ExportOrigin,
    stage: impl FnOnce(&Path) -> Result<T>,
) -> Result<(T, Vec<String>)> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::BadPath(folder.into(), "is a file; name a new or empty folder"));
    }
    if folder.exists() && !holds_export(folder) && !entries(folder)?.is_empty() {
        let advice = "already has files in it; name a new or empty folder, or an earlier export";
        return Err(Error::BadPath(folder.into(), advice));
    }
    refuse_links(folder, &Path::new(WORK).join(RECORD))?;
    let work = folder.join(WORK);
    let made = Vec::from_iter(work.ancestors().take_while(|it| !it.exists()));
    fs::create_dir_all(&work).map_err(cannot_be("made", folder))?;
    let lock = File::create(work.join(LOCK)).map_err(cannot_be("written", folder))?;
    if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
        return Err(Error::BadPath(folder.into(), "another export is writing here; wait for it"));
    }
    // Failures are ignored here: whatever is left, the next export removes.
    let clear = || [STAGED, REPLACED].map(|name| fs::remove_dir_all(work.join(name)).ok());
    clear();
    let staged = work.join(STAGED);
    let outcome = fs::create_dir(&staged)
        .map_err(cannot_be("made", &staged))
        .and_then(|()| Ok((stage(&staged)?, commit(folder, origin)?)));
    clear();
    fs::remove_file(work.join(LOCK)).ok();
    drop(lock);
    if outcome.is_err() {
        made.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
    outcome
}

/// Replaces the earlier export in `folder` with the staged one, and returns warnings.
fn commit(folder: &Path, origin: &ExportOrigin) -> Result<Vec<String>> {
    let (staged, record) = (folder.join(WORK).join(STAGED), folder.join(WORK).join(RECORD));
    let new = Record::of_files(&staged, &files_under(&staged)?)?;
    let recorded = record.exists().then(|| Record::read(&record)).transpose()?;
    let (old_game, old) = match &recorded {
        Some((earlier, old)) => (Some(earlier.game.clone()), old.clone()),
        None => (GameId::read(folder)?.map(|id| id.as_str().into()), guess_record(folder, &new)?),
    };
    if old_game.is_some_and(|game| game != origin.game) {
        let advice = "holds another game's export; remove it, or name another folder";
        return Err(Error::BadPath(folder.into(), advice));
    }
    // If this program is killed part-way, the next export knows the files of both.
    let both = old.clone().with(&new);
    both.0.keys().try_for_each(|file| refuse_links(folder, file))?;
    let mut moves = Moves { folder, done: Vec::new() };
    let outcome = (|| {
        let clashes = new.0.keys().filter(|file| !old.0.contains_key(*file));
        let earlier = old.clone().with(&identical(folder, &new, clashes)?);
        let mut warnings = moves.remove(&earlier, &both, &new, recorded.is_some())?;
        if let Some((earlier, _)) = recorded.as_ref().filter(|it| it.0.target != origin.target) {
            warnings.push(format!(
                "this replaced the export for {}; give each target a folder of its own",
                earlier.target
            ));
        }
        new.0.keys().try_for_each(|file| moves.check_free(file))?;
        both.write(origin, &record)?;
        let staged = Path::new(WORK).join(STAGED);
        new.0.keys().try_for_each(|file| moves.rename(&staged.join(file), file))?;
        new.write(origin, &record).map(|()| warnings)
    })();
    if outcome.is_err() {
        moves.undo();
        // The first error is the one to report.
        match recorded {
            Some((earlier, old)) => drop(old.write(&earlier, &record)),
            None => drop(fs::remove_file(&record)),
        }
    }
    outcome
}

/// The record of those of `files` that `folder` already has, exactly as the `new` export does.
fn identical<'a>(
    folder: &Path,
    new: &Record,
    files: impl Iterator<Item = &'a PathBuf>,
) -> Result<Record> {
    let mut found = Record::default();
    for file in files {
        if new.is_unchanged(folder, file)? {
            found.0.insert(file.clone(), new.0[file].clone());
        }
    }
    Ok(found)
}

/// The files that an export with no record may have written. It has no hashes, so that each counts
/// as changed unless the `new` export has the same.
fn guess_record(folder: &Path, new: &Record) -> Result<Record> {
    if !holds_unrecorded_export(folder) {
        return Ok(Record::default());
    }
    let mut files = Vec::from_iter(new.0.keys().cloned());
    files.extend([MANIFEST, NOTICES_FILE, GameId::FILE, Icon::FILE].map(PathBuf::from));
    files.push(format!("{FIXED_NAME}{}", Target::HOST.program_suffix()).into());
    for name in AssetKind::ALL.map(AssetKind::folder).into_iter().chain([LEVELS]) {
        let found = entries(&folder.join(name)).unwrap_or_default().into_iter();
        let found = found.filter(|path| is_level_or_asset(path) || is_map(path));
        files.extend(found.filter_map(|path| Some(Path::new(name).join(path.file_name()?))));
    }
    Ok(Record(files.into_iter().map(|file| (file, Default::default())).collect()))
}

/// Refuses a `file` whose path from `folder` passes through a link, which may lead anywhere.
fn refuse_links(folder: &Path, file: &Path) -> Result<()> {
    let steps = file.ancestors().skip(1).filter(|step| !step.as_os_str().is_empty());
    match steps.map(|step| folder.join(step)).find(|step| step.is_symlink()) {
        Some(link) => {
            Err(Error::BadPath(link, "is a link, which an export never writes through; remove it"))
        }
        None => Ok(()),
    }
}

/// Moves of files within one folder, which can be undone. Their paths are relative to it.
struct Moves<'a> {
    folder: &'a Path,
    done: Vec<[PathBuf; 2]>,
}

impl Moves<'_> {
    /// Moves the files of the `old` export out of the way, and returns warnings.
    ///
    /// A file whose hash is not in `known` has been changed by hand, and is never deleted. It stays
    /// where it is if the old export `is_recorded` and the `new` one does not need its name.
    /// Otherwise it is kept in the hidden folder.
    fn remove(
        &mut self,
        old: &Record,
        known: &Record,
        new: &Record,
        is_recorded: bool,
    ) -> Result<Vec<String>> {
        let (folder, work) = (self.folder, Path::new(WORK));
        let mut numbered = (1_u32..).map(|number| work.join(format!("{KEPT}-{number}")));
        let kept = numbered.find(|it| !folder.join(it).exists()).unwrap_or_default();
        let mut warnings = Vec::new();
        let is_file =
            |file: &&PathBuf| fs::symlink_metadata(folder.join(file)).is_ok_and(|it| !it.is_dir());
        for file in old.0.keys().filter(is_file) {
            let shown = folder.join(file);
            if known.is_unchanged(folder, file)? {
                self.rename(file, &work.join(REPLACED).join(file))?;
            } else if is_recorded && !new.0.contains_key(file) {
                let cause = "is no longer part of the game, but is left since it has been changed";
                warnings.push(format!("{} {cause}", shown.display()));
            } else {
                self.rename(file, &kept.join(file))?;
            }
        }
        if folder.join(&kept).exists() {
            warnings.push(format!(
                "the export replaced files that may have been changed by hand; they are kept in \
                 {}, which you can delete",
                folder.join(kept).display()
            ));
        }
        Ok(warnings)
    }

    /// Refuses to write `file` if something has its name.
    fn check_free(&self, file: &Path) -> Result<()> {
        let path = self.folder.join(file);
        if fs::symlink_metadata(&path).is_ok() {
            let advice = "is in the way, and no export wrote it; move it, or name another folder";
            return Err(Error::BadPath(path, advice));
        }
        Ok(())
    }

    fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        let shown = self.folder.join(if to.starts_with(WORK) { from } else { to });
        self.move_file(from, to).map_err(cannot_be("written", &shown))?;
        self.done.push([from.into(), to.into()]);
        Ok(())
    }

    fn undo(&mut self) {
        while let Some([from, to]) = self.done.pop() {
            self.move_file(&to, &from).ok();
        }
    }

    /// Moves a file, making the folders that it needs and removing those that it leaves empty.
    fn move_file(&self, from: &Path, to: &Path) -> std::io::Result<()> {
        let target = self.folder.join(to);
        fs::create_dir_all(target.parent().unwrap_or(self.folder))?;
        rename_over(&self.folder.join(from), &target)?;
        for parent in from.ancestors().skip(1).filter(|it| !it.as_os_str().is_empty()) {
            if fs::remove_dir(self.folder.join(parent)).is_err() {
                break;
            }
        }
        Ok(())
    }
}
