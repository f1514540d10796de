//! The editor's preferences, which are stored between runs.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, RawString, Value};
use twinray_formats::write_atomically;
use twinray_shell::UserDirs;

const FILE: &str = "studio.toml";
/// The backup of a preferences file whose damaged layout is about to be replaced.
pub(crate) const BACKUP: &str = "studio.toml.bak";
/// Format 2 adds `import_folder`. A file stays at format 1 until it has that key.
const FORMAT: u32 = 2;
const MAX_BYTES: u64 = 1 << 20;
/// The most characters of an error that are shown, since it may quote the file.
const MAX_ERROR_LENGTH: usize = 300;
const MAX_RECENT: usize = 10;

/// The contents of `studio.toml`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    format: u32,
    /// The window's size in points, when it is not maximised.
    pub window: [u32; 2],
    /// Whether the window is maximised.
    pub maximised: bool,
    /// What the middle of the window shows.
    pub views: ViewLayout,
    /// Whether the game view's lights and particles move.
    pub animate: bool,
    /// Recently opened levels, newest first.
    pub recent: Vec<PathBuf>,
    /// The folder that assets were last imported from.
    import_folder: Option<PathBuf>,
    /// The dock layout, as imgui's ini text.
    pub layout: String,
    /// The error, if the file could not be loaded.
    #[serde(skip)]
    pub(crate) load_error: Option<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        let (recent, layout, views) = Default::default();
        Self {
            format: 1,
            import_folder: None,
            window: [1440, 900],
            maximised: false,
            views,
            animate: true,
            recent,
            layout,
            load_error: None,
        }
    }
}

impl Preferences {
    pub(crate) fn path(user_dirs: &UserDirs) -> PathBuf {
        user_dirs.config.join(FILE)
    }

    /// Loads the preferences. An unreadable file gives the defaults and is never overwritten,
    /// because it may come from a newer Studio or have only one typing error.
    pub(crate) fn load(user_dirs: &UserDirs) -> Self {
        let path = Self::path(user_dirs);
        match Self::read(&path) {
            Ok((mut preferences, _)) => {
                preferences.recent.truncate(MAX_RECENT);
                preferences
            }
            Err(error) => {
                let cause = String::from_iter(error.to_string().chars().take(MAX_ERROR_LENGTH));
                Self { load_error: Some(format!("{}: {cause}", path.display())), ..Self::default() }
            }
        }
    }

    /// Parses the file, and also returns its text. A missing or blank file gives the defaults.
    fn read(path: &Path) -> anyhow::Result<(Self, String)> {
        #[derive(Deserialize)]
        struct FormatHeader {
            format: Option<u32>,
        }
        let mut bytes = Vec::new();
        if path.try_exists()? {
            // Opening a pipe would block until something wrote to it.
            ensure!(path.is_file(), "it is not a file");
            std::fs::File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 <= MAX_BYTES, "it is over {} MiB", MAX_BYTES >> 20);
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!is_malformed, "it is not UTF-8 text; save it as UTF-8");
        if text.trim().is_empty() {
            return Ok(Default::default());
        }
        let explain = |error: toml::de::Error| {
            let before = text.as_bytes().iter().take(error.span().unwrap_or_default().start);
            let line = 1 + before.filter(|&&byte| byte == b'\n').count();
            anyhow!("line {line}: {}", error.message())
        };
        let FormatHeader { format } = toml::from_str(&text).map_err(explain)?;
        let format = format.context("it must start with the line `format = 1`")?;
        ensure!(
            (1..=FORMAT).contains(&format),
            "it has format {format}, and this Studio reads 1 to {FORMAT}"
        );
        let preferences: Self = toml::from_str(&text).map_err(explain)?;
        Ok((
            Self { layout: preferences.layout.replace("\r\n", "\n"), ..preferences },
            text.into_owned(),
        ))
    }

    /// Saves the preferences, and keeps the file's comments.
    pub fn save(&self, user_dirs: &UserDirs) -> anyhow::Result<()> {
        if let Some(load_error) = &self.load_error {
            bail!("{load_error}");
        }
        // It is read again, since a person or a newer Studio may have written it meanwhile.
        let path = Self::path(user_dirs);
        let (old, previous) = Self::read(&path).with_context(|| path.display().to_string())?;
        std::fs::create_dir_all(&user_dirs.config)?;
        if old.layout != self.layout && crate::layout::sanitise(&old.layout).is_err() {
            write_atomically(&user_dirs.config.join(BACKUP), previous.as_bytes())?;
        }
        let text = update_toml(&previous.replace("\r\n", "\n"), &toml::to_string(self)?)?;
        let text = if previous.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
        Ok(write_atomically(&path, text.as_bytes())?)
    }

    /// The folder that assets were last imported from, or the nearest above it that is still there.
    pub(crate) fn import_folder(&self) -> Option<&Path> {
        self.import_folder.as_ref()?.ancestors().find(|folder| folder.is_dir())
    }

    pub(crate) fn set_import_folder(&mut self, folder: &Path) {
        // TOML cannot hold a path that is not text.
        if folder.to_str().is_some() {
            (self.format, self.import_folder) = (FORMAT, Some(folder.into()));
        }
    }

    pub(crate) fn add_recent(&mut self, level: &Path) {
        self.recent.retain(|known| known != level);
        // TOML cannot hold a path that is not text.
        if level.to_str().is_some() {
            self.recent.insert(0, level.into());
        }
        self.recent.truncate(MAX_RECENT);
    }
}

/// Updates the TOML `previous` to the values of `wanted`. Unchanged values keep their spelling.
fn update_toml(previous: &str, wanted: &str) -> anyhow::Result<String> {
    let [old, new] = [previous.parse::<toml::Table>()?, wanted.parse()?];
    let mut document: DocumentMut = previous.parse()?;
    for (key, item) in wanted.parse::<DocumentMut>()?.iter() {
        match (document.get_key_value_mut(key), item) {
            _ if old.get(key) == new.get(key) => {}
            (Some((mut key, Item::Value(own))), Item::Value(value)) => {
                // The comments inside a list that is replaced move above it.
                let above = raw(key.leaf_decor().prefix()).to_owned() + &comments_inside(own);
                key.leaf_decor_mut().set_prefix(above);
                let decor = own.decor().clone();
                *own = value.clone();
                *own.decor_mut() = decor;
            }
            _ => document[key] = item.clone(),
        }
    }
    Ok(document.to_string())
}

fn comments_inside(value: &Value) -> String {
    let Some(list) = value.as_array() else { return String::new() };
    let gaps = list.iter().flat_map(|entry| [entry.decor().prefix(), entry.decor().suffix()]);
    let lines = gaps.chain([Some(list.trailing())]).flat_map(|gap| raw(gap).lines());
    lines.map(str::trim).filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// The choice between the map, the game view and both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is its own name")]
pub enum ViewLayout {
    #[default]
    SideBySide,
    Game,
    Map,
}
