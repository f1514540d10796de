//! The watch on a game's folders, which the editor polls on each frame.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use twinray_formats::GameFiles;
use twinray_shell::{FileWatcher, Waker};

use super::ContentKind;

/// A watcher of the folders that a level is loaded from.
pub(crate) struct GameWatcher {
    /// For each burst of changes, whether it included an asset.
    changes: Receiver<bool>,
    /// `None` if the system has no watch to give. Saving still compares the files.
    watcher: Option<FileWatcher>,
}

impl GameWatcher {
    pub(crate) fn new(game_files: &GameFiles, wake: &Waker) -> Self {
        let (wake, (sender, changes)) = (wake.clone(), mpsc::channel());
        let watcher = FileWatcher::new(
            |_| true,
            move |paths| {
                sender.send(paths.is_none_or(|paths| paths.iter().any(|it| is_asset(it)))).ok();
                wake();
            },
        );
        let mut game_watcher = Self { changes, watcher: watcher.ok() };
        game_watcher.watch(game_files);
        game_watcher
    }

    /// Adds any of the game's folders that are new.
    pub(crate) fn watch(&mut self, game_files: &GameFiles) {
        if let Some(watcher) = &mut self.watcher {
            watcher.watch(&game_files.folders()).ok();
        }
    }

    /// If files have changed since the last call, whether an asset was among them.
    pub(crate) fn poll(&self) -> Option<bool> {
        self.changes.try_iter().reduce(|one, other| one || other)
    }
}

/// Whether `path` is an asset folder, or a file in one.
fn is_asset(path: &Path) -> bool {
    path.ancestors()
        .take(2)
        .any(|it| ContentKind::IMPORTED.iter().any(|kind| it.ends_with(kind.folder())))
}
