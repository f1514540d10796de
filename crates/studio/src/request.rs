//! The requests that panels, modals and shortcuts send to the editor.

use std::path::PathBuf;

use glam::IVec2;
use twinray_bundle::Target;
use twinray_formats::AssetKind;
use twinray_level::Pose;

use crate::document::Edit;
use crate::modals::Modal;
use crate::preferences::ViewLayout;
use crate::project::{ContentId, FileChange, GameTemplate, ImportTarget, UnsavedWork};

/// A request to the editor, which carries it out after all panels are drawn.
pub(crate) enum Request {
    /// Applies an edit in the open transaction.
    Edit(Edit),
    /// Rolls back the open transaction.
    Rollback,
    /// Adds the edits that follow to the last step, if that was made from `version`.
    Reopen {
        version: u64,
    },
    Undo,
    Redo,
    /// Shows a warning in the status bar.
    Warn(String),
    OpenModal(Modal),
    /// Brings a panel to the front.
    ShowPanel(&'static str),
    SetViews(ViewLayout),
    Animate(bool),
    ToggleTimeline,
    ResetLayout,
    /// Moves the game view's free camera.
    LookFrom(Pose),
    /// Plays a sound, by name.
    PlaySound(String),
    /// Plays the level, from its start or from the game view's camera.
    Playtest {
        from_camera: bool,
    },
    /// Closes the level, after asking about unsaved work.
    Close(AfterClose),
    /// Closes the level without asking.
    ForceClose(AfterClose),
    /// Saves, and if that succeeds does `then`.
    Save {
        then: Option<AfterClose>,
        /// The files that have changed on disk and that the user has agreed to overwrite.
        overwrite: Vec<PathBuf>,
    },
    SaveLevelAs(PathBuf),
    SaveGameAs(PathBuf),
    /// Exports to a folder, or to an archive if `zip` is set.
    Export {
        output: PathBuf,
        target: Target,
        zip: bool,
        /// What `--runtime` would name.
        runtime: Option<PathBuf>,
    },
    Files(FileRequest),
    /// Opens a texture or a sprite in the sheet editor.
    EditSheet(AssetKind, String),
    /// Creates a level. The portal in the cell `from` is linked to it. With no cell, it is opened.
    NewLevel {
        file: String,
        name: String,
        size: IVec2,
        from: Option<IVec2>,
    },
}

/// A request about the game's assets and levels.
pub(crate) enum FileRequest {
    /// Has the user choose files or a folder to import.
    Choose {
        is_folder: bool,
    },
    /// Checks files and folders, asks about names that are taken, and imports them.
    Import(Vec<PathBuf>, ImportTarget),
    /// Opens the modal of a command.
    Ask(ContentCommand, ContentId),
    Change(FileChange),
}

/// A command of an asset's or a level's menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ContentCommand {
    Rename,
    ReplaceFile,
    ReplaceUses,
    Delete,
}

/// The action that follows closing the open level.
pub(crate) enum AfterClose {
    Open(PathBuf),
    NewGame(PathBuf, GameTemplate),
    Recover(UnsavedWork),
    /// Recovers work whose level cannot be opened, as a new game in a folder.
    Rebuild(UnsavedWork, PathBuf),
    Quit,
}
