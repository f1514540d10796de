//! Saving. A save first builds its bytes, and loads them against the files that are now on disk. So
//! it never writes a level that cannot be opened again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use twinray_formats::{GameFiles, LevelFormat, NeighbourLevel, write_atomically};
use twinray_level::{GameInfo, Rules};

use super::{Project, TrackedFile, arrivals, has_extension};
use crate::document::DocumentContent;

const WOULD_NOT_OPEN: &str = "It could not be opened again";

/// The files that a save will write.
pub(crate) struct SavePlan {
    path: PathBuf,
    format: LevelFormat,
    level: Vec<u8>,
    /// `game.toml`, if that has to be written.
    game: Option<Vec<u8>>,
    /// The other levels whose portals' arrivals have moved.
    neighbours: Vec<(PathBuf, Vec<u8>)>,
    pub(crate) conflict: SaveConflict,
}

/// The changes on disk that a save would overwrite.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct SaveConflict {
    /// The files that the save writes and that another program has changed.
    pub(crate) files: Vec<PathBuf>,
    /// The level's error with the `game.toml` on disk, if that is the only reason to rewrite
    /// `game.toml`.
    pub(crate) load_error: Option<String>,
}

impl Project {
    /// Plans to save `content` with the level in `path`, which is beside its present file. The
    /// error says why the level, or another, would not open afterwards.
    pub(crate) fn plan_save(
        &self,
        path: &Path,
        content: &DocumentContent,
    ) -> anyhow::Result<SavePlan> {
        let format = self.format_for(path)?;
        let (game_files, level) =
            (GameFiles::open(Some(path))?, self.level_bytes(format, content)?);
        let (mut game, mut conflict) = (None, SaveConflict::default());
        if path == self.path() && self.level.has_changed() {
            conflict.files.push(path.into());
        }
        let has_new_game_data = self.is_game() && self.has_new_game_data(content);
        let load_error =
            (!has_new_game_data).then(|| game_files.load_unsaved(&level, None).err()).flatten();
        if let Some(file) = self.game.as_ref().filter(|_| has_new_game_data || load_error.is_some())
        {
            let bytes = self.game_text(content).into_bytes();
            game_files.load_unsaved(&level, Some(&bytes)).context(WOULD_NOT_OPEN)?;
            self.check_other_levels(&game_files, content)?;
            conflict.files.extend(file.has_changed().then(|| file.path.clone()));
            (game, conflict.load_error) = (Some(bytes), load_error.map(|error| error.to_string()));
        } else if let Some(error) = load_error {
            return Err(error).context(WOULD_NOT_OPEN);
        }
        let neighbours = if path == self.path() {
            arrivals::plan(&game_files, &self.rules_on_disk(), self.unsaved_shift(content))?
        } else {
            Vec::new()
        };
        Ok(SavePlan { path: path.into(), format, level, game, neighbours, conflict })
    }

    /// Carries out a `plan` for `content`. If it fails, it can be tried again.
    pub(crate) fn save(&mut self, plan: SavePlan, content: &DocumentContent) -> anyhow::Result<()> {
        let game_files = GameFiles::open(Some(&plan.path))?;
        let game = self.game.as_ref().map(|game| game.path.clone()).zip(plan.game);
        let level = (plan.path, plan.level);
        write_together(game.iter().chain(&plan.neighbours).chain([&level]))?;
        let tracked = |(path, bytes)| TrackedFile { path, bytes: Some(bytes), is_newer: false };
        (self.level, self.game) = (tracked(level), game.map(tracked).or(self.game.take()));
        (self.game_files, self.format, self.saved) = (game_files, plan.format, content.clone());
        self.store_id();
        Ok(())
    }

    /// Writes only `game.toml`, if `content` has anything new for it.
    pub(crate) fn save_game_data(&mut self, content: &DocumentContent) -> anyhow::Result<()> {
        if self.has_new_game_data(content) {
            self.check_other_levels(&self.game_files, content)?;
            let bytes = self.game_text(content).into_bytes();
            if let Some(game) = &mut self.game {
                write_atomically(&game.path, &bytes)?;
                (game.bytes, game.is_newer) = (Some(bytes), false);
            }
            (self.saved.manifest, self.saved.rules) =
                (content.manifest.clone(), content.rules.clone());
        }
        Ok(())
    }

    /// Checks that the game's other levels still open with the rules of `content`.
    fn check_other_levels(
        &self,
        game_files: &GameFiles,
        content: &DocumentContent,
    ) -> anyhow::Result<()> {
        for NeighbourLevel { path, level, .. } in game_files.neighbours(&self.rules_on_disk()) {
            if let Err(problem) = level.validate_against(&content.rules) {
                let file = path.file_name().unwrap_or_default().display();
                bail!("{file} would no longer open with this game data: {problem}");
            }
        }
        Ok(())
    }

    /// The rules in `game.toml` now, or the last known rules if it is broken or missing.
    fn rules_on_disk(&self) -> Arc<Rules> {
        let rules = self.game_files.game_folder().and_then(|_| self.game_files.rules().ok());
        rules.unwrap_or_else(|| self.saved.rules.clone())
    }

    /// Whether both `content` and another program have changed `game.toml`.
    pub(crate) fn has_game_conflict(&self, content: &DocumentContent) -> bool {
        self.has_new_game_data(content) && self.game.as_ref().is_some_and(TrackedFile::has_changed)
    }

    pub(super) fn has_new_game_data(&self, content: &DocumentContent) -> bool {
        content.rules != self.saved.rules || content.manifest != self.saved.manifest
    }

    /// The format that the level would be saved in at `path`. Its own file keeps its current
    /// format.
    pub(crate) fn format_for(&self, path: &Path) -> anyhow::Result<LevelFormat> {
        match self.format {
            LevelFormat::Imported if path == self.path() => {
                bail!("an imported map is never written over; choose another name")
            }
            own if path == self.path() => Ok(own),
            _ if has_extension(path, "toml") => Ok(LevelFormat::Toml),
            _ if has_extension(path, "dat") => Ok(LevelFormat::Ebln),
            _ => bail!("a level is saved as a .toml or a .dat file"),
        }
    }

    /// The level of `content` as an EBLN room if that is the `format`, and otherwise as TOML.
    pub(super) fn level_bytes(
        &self,
        format: LevelFormat,
        content: &DocumentContent,
    ) -> anyhow::Result<Vec<u8>> {
        let is_same = content.level == self.saved.level && content.rules == self.saved.rules;
        if let Some(bytes) = &self.level.bytes
            && is_same
            && format == self.format
            && !self.is_imported()
        {
            return Ok(bytes.clone());
        }
        if format == LevelFormat::Ebln {
            let advice = "an EBLN room cannot hold this level; save it as a .toml file";
            return twinray_formats::level_to_ebln(&content.level).context(advice);
        }
        let previous = self.level.text().filter(|_| self.format == LevelFormat::Toml);
        Ok(twinray_formats::level_to_toml(&content.level, &content.rules, previous.as_deref())
            .into_bytes())
    }

    /// `game.toml` for `content`.
    pub(super) fn game_text(&self, content: &DocumentContent) -> String {
        game_text_over(self.game.as_ref().and_then(TrackedFile::text).as_deref(), content)
    }
}

/// `game.toml` for `content`, with the comments and the layout of `previous`.
pub(super) fn game_text_over(previous: Option<&str>, content: &DocumentContent) -> String {
    let GameInfo { title, first_level } = &content.manifest;
    twinray_formats::game_to_toml(title, first_level, &content.rules, previous)
}

/// Writes those of `files` that differ from the disk. They may depend on each other, so if one
/// write fails, the earlier files are restored.
fn write_together<'a>(files: impl Iterator<Item = &'a (PathBuf, Vec<u8>)>) -> anyhow::Result<()> {
    let mut replaced: Vec<(&Path, Vec<u8>)> = Vec::new();
    for (path, bytes) in files {
        let old = std::fs::read(path).ok();
        if old.as_ref() == Some(bytes) {
            continue;
        }
        if let Err(error) = write_atomically(path, bytes) {
            for (path, old) in replaced {
                write_atomically(path, &old).ok();
            }
            return Err(error.into());
        }
        replaced.extend(old.map(|old| (&**path, old)));
    }
    Ok(())
}
