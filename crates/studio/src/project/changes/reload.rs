//! Loading a game before and after a change to its files, to see that the change broke nothing.

use std::path::{Path, PathBuf};

use anyhow::Context;
use twinray_level::Art;

use super::Renamed;
use crate::document::DocumentContent;
use crate::project::{LEVELS, Project};

impl Project {
    /// The open level's path once something has been `renamed`.
    pub(super) fn path_after(&self, renamed: Option<&Renamed>) -> PathBuf {
        self.path().with_file_name(name_after(&self.file(), renamed))
    }

    /// The file names of the levels that open. While their art is held, it is not decoded again.
    pub(super) fn levels_that_open(&self) -> (Vec<String>, Vec<Art>) {
        let loader = self.game_files.loader();
        let with_art = |file: String| loader.load(&file).ok().map(|loaded| (file, loaded.art));
        self.game_files.levels().into_iter().filter_map(with_art).unzip()
    }

    /// Checks that each of `files` opens, unless it has been deleted.
    pub(super) fn check_levels(
        &self,
        files: &[String],
        renamed: Option<&Renamed>,
    ) -> anyhow::Result<()> {
        let (all, loader) = (self.game_files.levels(), self.game_files.loader());
        for file in files.iter().map(|file| name_after(file, renamed)).filter(|it| all.contains(it))
        {
            loader.load(&file).with_context(|| format!("{file} would no longer open"))?;
        }
        Ok(())
    }

    pub(super) fn load_content(&self, content: &DocumentContent) -> anyhow::Result<()> {
        let DocumentContent { level, rules, .. } = content.clone();
        Ok(self.game_files.load_assets(&self.file(), level, rules).map(drop)?)
    }

    /// The project of the level at `path`, which is read again if its files `have_changed`.
    pub(super) fn reopen(&self, path: &Path, have_changed: bool) -> anyhow::Result<Self> {
        if !have_changed {
            return Ok(self.clone());
        }
        let cause = || format!("{} would no longer open", self.file());
        let mut project = Self::open(path).with_context(cause)?;
        project.saved.shift = self.saved.shift;
        Ok(project)
    }

    /// Makes `content` follow the name of the level's file, which may differ from `old`'s. A level
    /// with no name of its own is called after its file.
    pub(super) fn adopt_name(&self, old: &Self, content: &mut DocumentContent) {
        let (level, new) = (&mut content.level, &self.saved.level.default_name);
        if level.name == old.saved.level.default_name {
            level.name.clone_from(new);
        }
        level.default_name.clone_from(new);
        if !self.is_game() {
            content.manifest = self.saved.manifest.clone();
        }
    }
}

/// What the level `file` is called once something has been `renamed`.
fn name_after(file: &str, renamed: Option<&Renamed>) -> String {
    let own = renamed.filter(|it| it.folder == LEVELS && it.from == file);
    own.map_or(file, |it| &it.to).into()
}
