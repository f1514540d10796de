//! Listing folders, and filling a new or empty one with a rollback if that fails.

use std::fs;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use crate::{Error, Result, cannot_be};

/// Makes `folder`, and refuses one that has anything in it but hidden entries, such as `.git`.
pub fn make_empty_folder(folder: &Path) -> Result<()> {
    twinray_formats::check_path_names(folder).map_err(cannot_be("made", folder))?;
    if folder.exists() && !folder.is_dir() {
        return Err(Error::BadPath(folder.into(), "is a file; name a new or empty folder"));
    }
    fs::create_dir_all(folder).map_err(cannot_be("made", folder))?;
    if !entries(folder)?.is_empty() {
        let advice = "already has files in it; name a new or empty folder";
        return Err(Error::BadPath(folder.into(), advice));
    }
    Ok(())
}

/// Lets `write` fill the new or empty `folder`. If it fails, what it wrote is deleted.
pub(crate) fn fill<T>(folder: &Path, write: impl FnOnce() -> Result<T>) -> Result<T> {
    let new = Vec::from_iter(folder.ancestors().take_while(|it| !it.exists()));
    make_empty_folder(folder)?;
    write().inspect_err(|_| {
        // The first error is the one to report, so failures here are ignored.
        for path in entries(folder).unwrap_or_default() {
            fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path)).ok();
        }
        for folder in new {
            fs::remove_dir(folder).ok();
        }
    })
}

/// What `folder` holds that is not hidden.
pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>());
    let mut paths = paths.map_err(cannot_be("read", folder))?;
    paths.retain(|path| !lower_case_name(path).starts_with('.'));
    Ok(paths)
}

/// The files at any depth in `folder` that are not hidden, relative to it and in order.
pub(crate) fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut pending) = (Vec::new(), entries(folder)?);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(entries(&path)?);
        } else {
            files.extend(path.strip_prefix(folder).map(Path::to_owned));
        }
    }
    files.sort();
    Ok(files)
}

/// Writes a file in a folder that is being filled, making the folders that it needs.
pub(crate) fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(cannot_be("made", folder))?;
    fs::write(path, bytes).map_err(cannot_be("written", path))
}

/// Writes a file in a folder that is being filled, with the permission to run.
pub(crate) fn write_program(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(cannot_be("made", folder))?;
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    let file = options.write(true).create_new(true).open(path);
    file.and_then(|mut file| file.write_all(bytes)).map_err(cannot_be("written", path))
}

/// A new folder that is deleted when it is dropped.
pub(crate) fn temporary_folder() -> Result<tempfile::TempDir> {
    tempfile::tempdir().map_err(cannot_be("written", &std::env::temp_dir()))
}

/// A relative `path` with forward slashes, as archives and records have it.
pub(crate) fn slashed(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|name| name.to_string_lossy())).join("/")
}

pub(crate) fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The path of something that exists, with `.`, `..` and links followed.
pub(crate) fn canonical(path: &Path) -> Result<PathBuf> {
    path.canonicalize().map_err(cannot_be("read", path))
}

/// Like [`canonical`], for a path whose last parts may not exist yet.
pub(crate) fn resolved(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).map_err(cannot_be("read", path))?.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        if matches!(part, Component::Normal(_)) && real.exists() {
            real = canonical(&real)?;
        }
    }
    Ok(real)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_takes_away_what_was_written_and_nothing_else() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join(".hidden"), "mine").unwrap();
        for folder in [root.path().join("new/deeper"), root.path().into()] {
            let outcome = fill(&folder, || -> Result<()> {
                fs::create_dir_all(folder.join("levels/more")).unwrap();
                fs::write(folder.join("game.toml"), "half").unwrap();
                Err(Error::CheckFailed(vec!["the disk is full".into()]))
            });
            assert_eq!(outcome.unwrap_err().to_string(), "the disk is full");
            let left = fs::read_dir(&root).unwrap().map(|entry| entry.unwrap().file_name());
            assert_eq!(Vec::from_iter(left), [".hidden"]);
        }
    }
}
