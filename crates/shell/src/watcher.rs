//! A debounced file watcher.
//!
//! It watches folders and not files, because many editors save by renaming a new file over the old
//! one, which would end a watch on the file. A save often takes several steps, so changes are
//! reported once they have stopped.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// How long there must be no changes before they are reported.
const QUIET: Duration = Duration::from_millis(150);

/// A watcher of folders, not counting their subfolders. It stops when it is dropped.
pub struct FileWatcher(RecommendedWatcher);

impl FileWatcher {
    /// Calls `report`, from another thread, after each burst of changes to paths that pass
    /// `is_relevant`. It is given those paths, or `None` if the system lost events and anything may
    /// have changed.
    pub fn new(
        is_relevant: impl Fn(&Path) -> bool + Send + 'static,
        report: impl Fn(Option<BTreeSet<PathBuf>>) + Send + 'static,
    ) -> notify::Result<Self> {
        let (sender, changes) = mpsc::channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            // Reading is reported too, and reloading reads.
            let is_edit = |path: &&PathBuf| !event.kind.is_access() && is_relevant(path);
            let paths = Vec::from_iter(event.paths.iter().filter(is_edit).cloned());
            if event.need_rescan() || !paths.is_empty() {
                sender.send((!event.need_rescan()).then_some(paths)).ok();
            }
        })?;
        std::thread::spawn(move || {
            while let Ok(first) = changes.recv() {
                let mut changed = first.map(BTreeSet::from_iter);
                while let Ok(next) = changes.recv_timeout(QUIET) {
                    match (&mut changed, next) {
                        (Some(changed), Some(paths)) => changed.extend(paths),
                        _ => changed = None,
                    }
                }
                report(changed);
            }
        });
        Ok(Self(watcher))
    }

    /// Adds as many of `folders` as it can, and returns any error. A folder that has been removed
    /// and made again has to be added again.
    pub fn watch(&mut self, folders: &[PathBuf]) -> notify::Result<()> {
        let results = folders.iter().map(|it| self.0.watch(it, RecursiveMode::NonRecursive));
        Vec::from_iter(results).into_iter().collect()
    }
}
