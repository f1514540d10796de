//! What the editor remembers between runs, and where.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

const FILE: &str = "studio.toml";
const FORMAT: u32 = 1;
const MOST_RECENT: usize = 10;

/// The user's folders.
#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
}

impl Home {
    /// `TWINRAY_HOME` if it is set, and otherwise the system's folders for Twinray.
    pub fn find() -> Self {
        let named = std::env::var_os("TWINRAY_HOME").filter(|folder| !folder.is_empty());
        match (named, ProjectDirs::from("", "", "twinray")) {
            (Some(folder), _) => Self::at(folder.as_ref()),
            (None, Some(own)) => {
                Self { config: own.config_dir().into(), data: own.data_dir().into() }
            }
            (None, None) => Self::at(&std::env::temp_dir().join("twinray")),
        }
    }

    /// Everything in one folder.
    pub fn at(folder: &Path) -> Self {
        Self { config: folder.into(), data: folder.into() }
    }

    /// Where unsaved work is kept.
    pub(crate) fn recovery(&self) -> PathBuf {
        self.data.join("recovery")
    }

    /// What was last stored. Losing it loses no work, so a file that cannot be read is passed over.
    pub fn memory(&self) -> Memory {
        let text = std::fs::read_to_string(self.config.join(FILE)).unwrap_or_default();
        let memory = toml::from_str::<Memory>(text.trim_start_matches('\u{feff}')).ok();
        memory.filter(|memory| memory.format == FORMAT).unwrap_or_default()
    }

    /// Stores `memory` for the next run.
    pub fn remember(&self, memory: &Memory) -> anyhow::Result<()> {
        std::fs::create_dir_all(&self.config)?;
        let text = toml::to_string(memory)?;
        Ok(twinray_formats::write_atomically(&self.config.join(FILE), text.as_bytes())?)
    }
}

/// The contents of `studio.toml`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    format: u32,
    /// The window's size in points, when it is not maximised.
    pub window: [u32; 2],
    /// Whether it is.
    pub maximised: bool,
    /// What the middle of the window shows.
    pub views: Views,
    /// Levels, the latest first.
    pub recent: Vec<PathBuf>,
    /// The panels, in imgui's own words.
    pub layout: String,
}

impl Default for Memory {
    fn default() -> Self {
        let (recent, layout, views) = Default::default();
        Self { format: FORMAT, window: [1440, 900], maximised: false, views, recent, layout }
    }
}

impl Memory {
    pub(crate) fn note_recent(&mut self, level: &Path) {
        self.recent.retain(|known| known != level);
        // TOML cannot hold a path that is not text.
        if level.to_str().is_some() {
            self.recent.insert(0, level.into());
        }
        self.recent.truncate(MOST_RECENT);
    }
}

/// Which of the map and the game view are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is its own name")]
pub enum Views {
    #[default]
    SideBySide,
    Game,
    Map,
}
