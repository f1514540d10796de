//! Temporary folders that are cleaned up even if the editor is killed.
//!
//! Each has a file that its owner keeps locked. The system releases a lock when its process ends,
//! so the next editor removes any folder whose lock is free.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const PREFIX: &str = "twinray-scratch-";
const LOCK: &str = "lock";
/// This subfolder is created only once the lock is held, so a new folder never looks abandoned.
const CONTENTS: &str = "contents";

/// An empty folder among the system's temporary files, which is removed when this is dropped.
pub(crate) struct ScratchFolder {
    contents: PathBuf,
    /// The lock comes before the folder, so that it is released before the folder is removed.
    lock: File,
    _folder: TempDir,
}

impl ScratchFolder {
    pub(crate) fn new() -> io::Result<Self> {
        Self::new_in(&std::env::temp_dir())
    }

    fn new_in(parent: &Path) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        let lock =
            File::options().read(true).append(true).create(true).open(folder.path().join(LOCK))?;
        // On a file system with no locks, no other editor can lock and remove the folder either.
        lock.lock().ok();
        let contents = folder.path().join(CONTENTS);
        fs::create_dir(&contents)?;
        Ok(Self { contents, lock, _folder: folder })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.contents
    }

    /// `message` without this folder in its paths, which would mean nothing to the user.
    pub(super) fn hide_in(&self, message: &str) -> String {
        message.replace(&*self.contents.join("").to_string_lossy(), "")
    }

    /// A handle to the lock file. On Unix, a process that has it open keeps the folder from being
    /// removed.
    pub(crate) fn share_lock(&self) -> io::Result<File> {
        self.lock.try_clone()
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        // The lock file is removed last, so that the next editor finishes an interrupted removal.
        fs::remove_dir_all(&self.contents).ok();
    }
}

/// Removes the scratch folders in `parent` that no running program has locked.
pub(crate) fn clear_abandoned(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let (folder, name) = (entry.path(), entry.file_name());
        if name.as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
            && folder.join(CONTENTS).is_dir()
            && folder.join(LOCK).is_file()
            && File::open(folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
        {
            // One that cannot be removed is another user's, or is tried again at the next start.
            fs::remove_dir_all(folder.join(CONTENTS))
                .and_then(|()| fs::remove_file(folder.join(LOCK)))
                .and_then(|()| fs::remove_dir(&folder))
                .ok();
        }
    }
}

#[cfg(unix)]
#[test]
fn only_a_folder_that_nothing_has_locked_is_cleared() {
    let parent = tempfile::tempdir().unwrap();
    let count = || {
        clear_abandoned(parent.path());
        fs::read_dir(&parent).unwrap().count()
    };
    let scratch = ScratchFolder::new_in(parent.path()).unwrap();
    fs::write(scratch.path().join("game.toml"), "a copy").unwrap();
    fs::create_dir_all(parent.path().join("twinray-scratch-notes/contents")).unwrap();
    assert_eq!(count(), 2);

    // A kill leaves the folder as it is. A playtest's player may outlive its editor.
    let (left, player) = (parent.path().join("twinray-scratch-left"), scratch.share_lock());
    fs::rename(scratch.path().parent().unwrap(), &left).unwrap();
    drop(scratch);
    assert_eq!(count(), 2);
    drop(player);
    assert_eq!((count(), left.exists()), (1, false));
}
