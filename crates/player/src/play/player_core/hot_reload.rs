//! Reloading a game's files when they are edited.

use std::path::PathBuf;

use twinray_formats::Error;

use super::PlayerCore;
use crate::play::menu::Menu;

impl PlayerCore {
    /// The folders to watch for edits. A replay has none, since a reload would desync it.
    pub(in crate::play) fn watched_folders(&self) -> Vec<PathBuf> {
        match (self.presentation.session.game_files(), self.source.path()) {
            _ if self.is_replay() => Vec::new(),
            (Some(game_files), _) => game_files.folders(),
            (None, folder) => {
                let both = folder.into_iter().flat_map(|it| [it.into(), it.join("levels")]);
                both.filter(|folder: &PathBuf| folder.is_dir()).collect()
            }
        }
    }

    /// Reloads after an edit. On an error, the old level stays and the error is shown until it is
    /// fixed.
    pub(in crate::play) fn reload(&mut self) {
        let outcome = self.reload_files();
        self.banner.set_file_error(outcome.as_ref().err().map(|why| format!("error: {why}")));
        if outcome == Ok(true) {
            self.banner.info("Reloaded.");
            self.presentation.resync();
            self.update_prompts();
            let words = &self.presentation.simulation().prepared().rules.words;
            self.menu.iter_mut().for_each(|menu| menu.set_words(words));
            self.presentation.set_backdrop(self.menu.as_ref().is_some_and(Menu::is_title));
            self.restart_clock();
        }
        self.show_notices();
    }

    fn reload_files(&mut self) -> Result<bool, Error> {
        let session = &mut self.presentation.session;
        if session.game_files().is_none() {
            session.set_game_files(self.source.game_files()?);
        }
        session.reload()
    }
}
