//! Whole games as folders: a new one, a copy of one, and one that runs on its own. The `twinray`
//! command and Studio both do these here. Internal to Twinray: its API may change in any release.
//!
//! A desktop export is a game folder with a copy of a player in it, so nothing is
//! compiled. The player knows that it has been exported by the `game.toml` beside it.
//!
//! Nothing is written over but an earlier export's files, and a failure leaves a folder as it was.

mod copy;
mod export;
mod folder;
mod icon;
mod placeholders;
mod program;
mod starter;

use std::io;
use std::path::{Path, PathBuf};

pub use copy::{copy_game, copy_lone_level};
pub use export::{
    ExportOptions, ExportReport, RuntimeSearch, Target, check_output, export, holds_export,
    store_default_title,
};
pub use folder::make_empty_folder;
pub use icon::Icon;
pub use program::{exported_game, is_tool, running_program};
pub use starter::{GameTemplate, new_game, new_level};

const MANIFEST: &str = "game.toml";
const LEVELS: &str = "levels";

/// An error in creating, copying or exporting a game.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An I/O error.
    #[error("{}: cannot be {verb}: {cause}", path.display())]
    Io {
        /// The file or the folder.
        path: PathBuf,
        /// What was being done to it.
        verb: &'static str,
        /// What the system said.
        cause: io::Error,
    },
    /// A path that cannot be used, and the reason.
    #[error("{}: {}", .0.display(), .1)]
    BadPath(PathBuf, &'static str),
    /// A file that cannot be used, with a reason and a remedy that depend on what it holds.
    #[error("{}: {}", .0.display(), .1)]
    Refused(PathBuf, String),
    /// A game's file could not be read or written.
    #[error(transparent)]
    Format(#[from] twinray_formats::Error),
    /// A sound could not be copied.
    #[error(transparent)]
    Sound(#[from] twinray_sound::SoundError),
    /// The game does not pass `twinray check`. It shows as one line for each fault.
    #[error("{}", .0.join("\n"))]
    CheckFailed(Vec<String>),
}

type Result<T, E = Error> = std::result::Result<T, E>;

/// For `map_err`: `path` cannot be `verb`.
fn cannot_be(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { path: path.into(), verb, cause }
}
