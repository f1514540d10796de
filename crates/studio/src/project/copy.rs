//! A whole game in another folder, with the unsaved edits: for playing, exporting and saving as.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use twinray_formats::{AssetKind, Shelf, write_atomically};

use super::{LEVELS, MANIFEST, Project, has_extension};
use crate::document::Content;

/// A project and its content at one moment, which another thread can write out.
pub(crate) struct Snapshot {
    pub(crate) project: Project,
    pub(crate) content: Content,
}

impl Snapshot {
    /// The name of the level in a copy, and its bytes. One that its own format cannot hold is TOML.
    pub(super) fn level(&self) -> anyhow::Result<(PathBuf, Vec<u8>)> {
        let own = PathBuf::from(self.project.file());
        let as_file =
            |file: PathBuf| self.project.level_bytes(&file, &self.content).map(|it| (file, it));
        as_file(own.clone()).or_else(|_| as_file(own.with_extension("toml")))
    }

    /// Writes the open level and `game.toml` into the game in `folder`, and gives the level's path.
    pub(super) fn write_edits(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        let (file, bytes) = self.level()?;
        let mut content = self.content.clone();
        if content.manifest.first_level == self.project.file() {
            content.manifest.first_level = file.to_string_lossy().into();
        }
        let path = folder.join(LEVELS).join(file);
        fs::create_dir_all(folder.join(LEVELS)).with_context(|| cannot_write(folder))?;
        write_atomically(&path, &bytes)?;
        let game = self.project.game_text(&content);
        write_atomically(&folder.join(MANIFEST), game.as_bytes())?;
        Ok(path)
    }

    /// Makes `folder` a copy of the game, and gives the path of the open level in it.
    pub(crate) fn write_game(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        self.project.copy_files(folder)?;
        self.write_edits(folder)
    }

    /// Writes the level as `path`, with the pictures and sounds that it would lack there.
    pub(crate) fn convert(&self, path: &Path) -> anyhow::Result<()> {
        let copy = tempfile::tempdir()?;
        Shelf::open(Some(&self.write_game(copy.path())?))?.convert(path)?;
        Ok(())
    }
}

impl Project {
    /// Copies the levels and the assets as they are on disk.
    pub(super) fn copy_files(&self, folder: &Path) -> anyhow::Result<()> {
        if let Some(converted) = &self.converted {
            return copy_folder(converted.path(), folder, 5, &|_| true);
        }
        if self.is_game() {
            copy_folder(self.levels_folder(), &folder.join(LEVELS), 4, &|_| true)?;
        } else {
            // What lies beside a lone level may be anything, so only what may be a room is taken.
            let is_room = |path: &Path| has_extension(path, "toml") || has_extension(path, "dat");
            copy_folder(self.levels_folder(), &folder.join(LEVELS), 0, &is_room)?;
        }
        for name in AssetKind::ALL.map(AssetKind::folder) {
            copy_folder(&self.root().join(name), &folder.join(name), 0, &|_| true)?;
        }
        Ok(())
    }
}

fn cannot_write(path: &Path) -> String {
    format!("{} cannot be written", path.display())
}

/// Copies the `wanted` files of `from`, if it exists, and those of its folders to `depth`.
fn copy_folder(
    from: &Path,
    to: &Path,
    depth: u32,
    wanted: &dyn Fn(&Path) -> bool,
) -> anyhow::Result<()> {
    if !from.is_dir() {
        return Ok(());
    }
    fs::create_dir_all(to).with_context(|| cannot_write(to))?;
    for entry in fs::read_dir(from).with_context(|| format!("{} cannot be read", from.display()))? {
        let (source, target) = entry.map(|entry| (entry.path(), to.join(entry.file_name())))?;
        if source.is_file() && wanted(&source) {
            // Unlike `fs::copy`, this leaves the copy of a read-only file writable.
            let copy =
                || std::io::copy(&mut fs::File::open(&source)?, &mut fs::File::create(&target)?);
            copy().with_context(|| format!("{} cannot be copied", source.display()))?;
        } else if source.is_dir() && depth > 0 && !to.starts_with(&source) {
            copy_folder(&source, &target, depth - 1, wanted)?;
        }
    }
    Ok(())
}

/// Makes `folder`, and refuses one that has anything in it.
pub(crate) fn make_empty_folder(folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    let is_empty = fs::read_dir(folder)?.next().is_none();
    ensure!(is_empty, "{} already has files in it; choose a new name", folder.display());
    Ok(())
}

/// Makes `folder` a game that runs on its own, and gives the path of its program. The error says
/// what stands in the way of that.
pub(crate) fn export(
    snapshot: &Snapshot,
    program: &Path,
    folder: &Path,
) -> Result<PathBuf, Vec<String>> {
    let failure = |error: anyhow::Error| vec![format!("{error:#}")];
    let trial = tempfile::tempdir().map_err(|error| failure(error.into()))?;
    snapshot.write_game(trial.path()).map_err(failure)?;
    let faults = super::trial::check_reachable(trial.path(), trial.path());
    if !faults.is_empty() {
        return Err(faults);
    }
    let copy = folder.join(format!("{}{}", crate::command::EXPORTED, std::env::consts::EXE_SUFFIX));
    let write = || {
        make_empty_folder(folder)?;
        snapshot.write_game(folder)?;
        fs::copy(program, &copy).with_context(|| cannot_write(&copy))
    };
    write().map_err(failure)?;
    Ok(copy)
}
