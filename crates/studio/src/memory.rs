//! What the editor remembers between runs.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use serde::{Deserialize, Serialize};
use twinray_shell::Home;

const FILE: &str = "studio.toml";
const FORMAT: u32 = 1;
const MOST_RECENT: usize = 10;

/// The contents of `studio.toml`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Memory {
    format: u32,
    /// The window's size in points, when it is not maximised.
    pub window: [u32; 2],
    /// Whether it is.
    pub maximised: bool,
    /// What the middle of the window shows.
    pub views: Views,
    /// Whether the game view's lights and particles move.
    pub animate: bool,
    /// Levels, the latest first.
    pub recent: Vec<PathBuf>,
    /// The panels, in imgui's own words.
    pub layout: String,
    /// Why the file was passed over.
    #[serde(skip)]
    pub(crate) fault: Option<String>,
}

impl Default for Memory {
    fn default() -> Self {
        let (recent, layout, views) = Default::default();
        Self {
            format: FORMAT,
            window: [1440, 900],
            maximised: false,
            views,
            animate: true,
            recent,
            layout,
            fault: None,
        }
    }
}

impl Memory {
    /// What was last stored. A file that cannot be understood gives the defaults, and is never
    /// written over: it may be a newer Studio's, or one slip away from right.
    pub(crate) fn recall(home: &Home) -> Self {
        let path = home.config.join(FILE);
        Self::read(&path).unwrap_or_else(|error| Self {
            fault: Some(format!("{}: {error}", path.display())),
            ..Self::default()
        })
    }

    fn read(path: &Path) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let text = match std::fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            text => text?,
        };
        let Version { format } = toml::from_str(&text)?;
        ensure!(format == FORMAT, "it has format {format}, and this Studio reads format {FORMAT}");
        Ok(toml::from_str(&text)?)
    }

    /// Stores it for the next run.
    pub fn store(&self, home: &Home) -> anyhow::Result<()> {
        if let Some(fault) = &self.fault {
            bail!("{fault}");
        }
        std::fs::create_dir_all(&home.config)?;
        let text = toml::to_string(self)?;
        Ok(twinray_formats::write_atomically(&home.config.join(FILE), text.as_bytes())?)
    }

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
