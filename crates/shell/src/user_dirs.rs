//! The user's folders for settings, saves and screenshots.

use std::path::PathBuf;

use directories::ProjectDirs;

const NAME: &str = "Twinray";
const SCREENSHOTS: &str = "screenshots";

/// The user's folders for settings, saves and screenshots. They may not exist yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserDirs {
    /// For settings.
    pub config: PathBuf,
    /// For saves.
    pub data: PathBuf,
    /// For the screenshots that the current folder cannot take.
    pub screenshots: PathBuf,
}

impl UserDirs {
    /// `TWINRAY_HOME` if it is set, or else the system's folders. For a user who has no home at
    /// all, it is `.twinray` in the current folder.
    pub fn find() -> Self {
        let named = std::env::var_os("TWINRAY_HOME").filter(|folder| !folder.is_empty());
        match (named, ProjectDirs::from("", "", NAME)) {
            (Some(folder), _) => Self::at(folder),
            (None, Some(its)) => {
                let pictures =
                    directories::UserDirs::new().and_then(|it| Some(it.picture_dir()?.join(NAME)));
                Self {
                    config: its.config_dir().into(),
                    data: its.data_dir().into(),
                    screenshots: pictures.unwrap_or_else(|| its.data_dir().join(SCREENSHOTS)),
                }
            }
            (None, None) => Self::at(".twinray"),
        }
    }

    /// Keeps everything in `folder`.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self { config: folder.clone(), screenshots: folder.join(SCREENSHOTS), data: folder }
    }
}
