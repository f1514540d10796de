//! Copies of a game with its unsaved edits, for playtests, exports and Save as.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use twinray_bundle::{
    ExportOptions, ExportReport, check_output, copy_game, copy_lone_level, store_default_title,
};
use twinray_formats::{GameFiles, GameId, LevelFormat, write_atomically};

use super::{LEVELS, MANIFEST, Project, ScratchFolder, arrivals};
use crate::document::DocumentContent;

/// A project and its content at one moment, which another thread can write out.
pub(crate) struct ProjectSnapshot {
    pub(crate) project: Project,
    pub(crate) content: DocumentContent,
}

impl ProjectSnapshot {
    /// The level's file name and bytes in a copy. It is TOML if its own format cannot hold it.
    pub(super) fn level(&self) -> anyhow::Result<(PathBuf, Vec<u8>)> {
        let (project, own) = (&self.project, PathBuf::from(self.project.file()));
        let as_own =
            (!project.is_imported()).then(|| project.level_bytes(project.format, &self.content));
        match as_own {
            Some(Ok(bytes)) => Ok((own, bytes)),
            _ => {
                Ok((project.file_as_toml(), project.level_bytes(LevelFormat::Toml, &self.content)?))
            }
        }
    }

    /// Writes the open level and `game.toml` into the game in `folder`, and gives the level's path.
    pub(super) fn write_edits(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        let (file, bytes) = self.level()?;
        let mut content = self.content.clone();
        if content.manifest.first_level == self.project.file() {
            content.manifest.first_level = file.to_string_lossy().into();
        }
        let path = folder.join(LEVELS).join(file);
        fs::create_dir_all(folder.join(LEVELS))
            .with_context(|| format!("{} cannot be written", folder.display()))?;
        write_atomically(&path, &bytes)?;
        let game = self.project.game_text(&content);
        write_atomically(&folder.join(MANIFEST), game.as_bytes())?;
        Ok(path)
    }

    /// Makes `folder` a copy of the game, and gives the path of the open level in it.
    pub(crate) fn write_game(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        self.project.copy_files(folder)?;
        self.project.id()?.write(folder)?;
        let level = self.write_edits(folder)?;
        arrivals::move_in_copy(&level, self.project.unsaved_shift(&self.content))?;
        Ok(level)
    }

    /// Makes `folder` the copy of the game that is exported. An imported map stays the file that
    /// the game's portals lead to, so it cannot have unsaved edits.
    fn write_for_export(&self, folder: &Path) -> anyhow::Result<()> {
        let project = &self.project;
        if !project.is_imported() || !project.is_game() {
            return self.write_game(folder).map(drop);
        }
        ensure!(
            self.content.level == project.saved.level,
            "{} is an imported map, which cannot hold your edits. First use Save level as, to make \
             it a .toml file",
            project.file()
        );
        copy_game(project.root(), folder)?;
        project.id()?.write(folder)?;
        Ok(write_atomically(&folder.join(MANIFEST), project.game_text(&self.content).as_bytes())?)
    }

    /// Writes the level as `path`, with the images and sounds that it would lack there.
    pub(crate) fn convert(&self, path: &Path) -> anyhow::Result<()> {
        let copy = ScratchFolder::new()?;
        let level = self.write_game(copy.path())?;
        let converted = GameFiles::open(Some(&level)).and_then(|files| files.convert(path));
        converted.map(drop).map_err(|error| anyhow!(copy.hide_in(&error.to_string())))
    }
}

impl Project {
    /// The game's id, which a copy shares. Saves are stored under it.
    fn id(&self) -> anyhow::Result<GameId> {
        if !self.is_game() {
            return Ok(GameId::of_path(self.path()));
        }
        Ok(GameId::read(self.root())?.unwrap_or_else(|| GameId::of_path(self.root())))
    }

    /// Writes an id for a game that has none, so that the id survives a move. If that fails, the id
    /// is still derived from the path.
    pub(super) fn store_id(&self) {
        if self.is_game() {
            GameId::ensure(self.root()).ok();
        }
    }

    /// Copies the levels and the assets as they are on disk.
    pub(super) fn copy_files(&self, folder: &Path) -> anyhow::Result<()> {
        // The game's own files come second, since they may have changed since the conversion.
        if let Some(converted) = &self.converted {
            copy_game(converted.path(), folder)?;
        }
        match (self.root().is_dir(), self.is_game()) {
            // The open level can still be saved elsewhere when its folder has gone.
            (false, _) => {}
            (true, true) => copy_game(self.root(), folder)?,
            (true, false) => copy_lone_level(self.levels_folder(), folder)?,
        }
        Ok(())
    }
}

/// Exports the game to `output`. The error lists the problems that prevent the export.
pub(crate) fn export(
    snapshot: &ProjectSnapshot,
    output: &Path,
    options: &ExportOptions,
) -> Result<ExportReport, Vec<String>> {
    let project = &snapshot.project;
    if project.is_game() && project.root().is_dir() {
        check_output(project.root(), output, options).map_err(|error| vec![error.to_string()])?;
    }
    let scratch = ScratchFolder::new().map_err(|error| vec![error.to_string()])?;
    snapshot.write_for_export(scratch.path()).map_err(|error| vec![format!("{error:#}")])?;
    let errors = super::playtest::check_reachable(&scratch, scratch.path());
    if !errors.is_empty() {
        return Err(errors);
    }
    project.store_id();
    let tidy = |text: &str| scratch.hide_in(text);
    let mut report = store_default_title(scratch.path(), project.title(&snapshot.content))
        .and_then(|()| twinray_bundle::export(scratch.path(), output, options))
        .map_err(|error| Vec::from_iter(error.to_string().lines().map(tidy)))?;
    report.warnings.iter_mut().for_each(|warning| *warning = tidy(warning));
    Ok(report)
}
