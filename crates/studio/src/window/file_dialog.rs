//! The system's file dialog.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use rfd::AsyncFileDialog;

use crate::FileDialogOptions;

/// rfd gives the same answer when a dialog is cancelled as when there is none, as on Linux with no
/// desktop portal and no zenity. Nobody cancels one sooner than this.
const TIME_TO_CANCEL: Duration = Duration::from_millis(500);

/// Shows the dialog, as [`FileDialog`](crate::FileDialog) describes.
pub(super) fn show(options: FileDialogOptions) -> Option<Vec<PathBuf>> {
    // On macOS, only the asynchronous dialog lets the event loop run.
    let dialog = AsyncFileDialog::new().set_title(options.title).set_directory(options.folder);
    let start = Instant::now();
    let chosen = match options.extensions {
        Some(extensions) => {
            // A portal's filters tell letter case apart.
            let both = |extension: &str| [extension.to_owned(), extension.to_uppercase()];
            let extensions = Vec::from_iter(extensions.into_iter().flat_map(both));
            pollster::block_on(dialog.add_filter("Assets", &extensions).pick_files())
        }
        None => pollster::block_on(dialog.pick_folder()).map(|folder| vec![folder]),
    };
    let paths = Vec::from_iter(chosen.into_iter().flatten().map(|file| file.path().to_owned()));
    (!paths.is_empty() || start.elapsed() > TIME_TO_CANCEL).then_some(paths)
}
