//! The open level's files, and opening, saving and copying them. It does not depend on imgui.
//!
//! A [`Project`] keeps the bytes that it last read or wrote. So a save can keep a file's comments,
//! skip an unchanged file, and detect changes by other programs.

mod arrivals;
mod changes;
mod copy;
mod playtest;
mod recovery;
mod save;
mod scratch;
mod watcher;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::IVec2;
use twinray_formats::{GameFiles, LevelFormat, write_atomically};
use twinray_level::{GameInfo, Tile};

pub(crate) use changes::{
    BACKUPS, Backup, ChangeReport, Clash, ContentId, ContentKind, FileChange, ImportBatch,
    ImportTarget, is_same_name, kind_of, mebibytes, prune_backups,
};
pub(crate) use copy::{ProjectSnapshot, export};
pub(crate) use playtest::{AS_PLAYER, Playtest};
pub(crate) use recovery::{Autosave, UnsavedWork};
pub(crate) use save::SaveConflict;
pub(crate) use scratch::clear_abandoned;
pub(crate) use twinray_bundle::{GameTemplate, make_empty_folder, new_game, new_level};
pub(crate) use watcher::GameWatcher;

use self::scratch::ScratchFolder;
use crate::document::DocumentContent;

pub(crate) const MANIFEST: &str = "game.toml";
pub(crate) const LEVELS: &str = "levels";

/// The files that a document is loaded from and saved to.
#[derive(Clone)]
pub(crate) struct Project {
    pub(crate) game_files: GameFiles,
    level: TrackedFile,
    /// The format of the level's file.
    format: LevelFormat,
    /// `game.toml`, unless the level is in no game.
    game: Option<TrackedFile>,
    /// The content as it was last loaded or saved.
    saved: DocumentContent,
    /// For an imported map: a temporary copy of its game, with the map as TOML and its images as
    /// files. Assets are loaded from this copy.
    converted: Option<Arc<ScratchFolder>>,
    /// The importer's warnings.
    pub(crate) import_notes: Vec<String>,
    /// The title of a game that gives none.
    default_title: String,
}

/// A file's path, and its bytes when it was last read or written.
#[derive(Clone)]
struct TrackedFile {
    path: PathBuf,
    bytes: Option<Vec<u8>>,
    /// Whether the file changed after the recovered work was started from it.
    is_newer: bool,
}

impl TrackedFile {
    fn read(path: PathBuf) -> Self {
        Self { bytes: std::fs::read(&path).ok(), path, is_newer: false }
    }

    fn text(&self) -> Option<Cow<'_, str>> {
        Some(encoding_rs::UTF_8.decode(self.bytes.as_ref()?).0)
    }

    /// Whether the file differs on disk. A deleted file does not count, since writing it again
    /// loses nothing.
    fn has_changed(&self) -> bool {
        std::fs::read(&self.path).is_ok_and(|bytes| self.is_newer || Some(bytes) != self.bytes)
    }

    /// The CRC-32 of the bytes that the work started from. It is empty if those are unknown.
    fn fingerprint(&self) -> String {
        let bytes = self.bytes.as_ref().filter(|_| !self.is_newer);
        bytes.map(|bytes| format!("{:08x}", crc32fast::hash(bytes))).unwrap_or_default()
    }
}

impl Project {
    /// Opens a level's file, or the first level of a game.
    pub(crate) fn open(path: &Path) -> anyhow::Result<Self> {
        let mut path = std::path::absolute(path)?;
        let named = GameFiles::open(Some(&path))?;
        if named.is_game() {
            let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
            path = folder.join(LEVELS).join(named.first());
        }
        let game_files = GameFiles::open(Some(&path))?;
        let loaded = game_files.load(&game_files.first())?;
        let game = game_files.game_folder().map(|folder| TrackedFile::read(folder.join(MANIFEST)));
        let lone =
            || GameInfo { title: game_files.title().into(), first_level: game_files.first() };
        let manifest = game.as_ref().map_or_else(lone, manifest_in);
        let saved = DocumentContent {
            level: loaded.level,
            rules: loaded.rules,
            manifest,
            shift: IVec2::ZERO,
        };
        let level = TrackedFile::read(path);
        let default_title = match game_files.game_folder() {
            Some(folder) => GameFiles::default_title(&folder),
            None => game_files.title().into(),
        };
        let project = Self {
            game_files,
            format: LevelFormat::of(&level.path, level.bytes.as_deref().unwrap_or_default()),
            level,
            game,
            saved,
            converted: None,
            import_notes: Vec::new(),
            default_title,
        };
        if project.is_imported() {
            Self { import_notes: loaded.warnings, ..project }.convert()
        } else {
            Ok(project)
        }
    }

    fn convert(self) -> anyhow::Result<Self> {
        let copy = ScratchFolder::new()?;
        self.copy_files(copy.path())?;
        if let Some(bytes) = self.game.as_ref().and_then(|game| game.bytes.as_ref()) {
            write_atomically(&copy.path().join(MANIFEST), bytes)?;
        }
        let level = copy.path().join(LEVELS).join(self.file_as_toml());
        self.game_files.convert(&level)?;
        Ok(Self {
            game_files: GameFiles::open(Some(&level))?,
            converted: Some(copy.into()),
            ..self
        })
    }

    /// The name that a level of another format has in a copy, as TOML. No other level has it.
    fn file_as_toml(&self) -> PathBuf {
        let stem = self.path().file_stem().unwrap_or_default().display();
        let numbered = (2..).map(|number| format!("{stem}-{number}.toml"));
        let mut names = std::iter::once(format!("{stem}.toml")).chain(numbered);
        names.find(|name| !self.levels_folder().join(name).exists()).unwrap_or_default().into()
    }

    pub(crate) fn saved(&self) -> &DocumentContent {
        &self.saved
    }

    /// The tiles that have a comment in the level's file.
    pub(crate) fn commented_tiles(&self) -> Vec<Tile> {
        twinray_formats::commented_tiles(&self.level.text().unwrap_or_default())
    }

    /// The title that players see in a game that has `content`.
    pub(crate) fn title<'a>(&'a self, content: &'a DocumentContent) -> &'a str {
        if content.manifest.title.is_empty() {
            &self.default_title
        } else {
            &content.manifest.title
        }
    }

    /// How many cells the level of `content` has moved by since it was saved.
    pub(crate) fn unsaved_shift(&self, content: &DocumentContent) -> IVec2 {
        // An imported map is saved as another file, which no portal leads to yet.
        if self.is_imported() { IVec2::ZERO } else { content.shift - self.saved.shift }
    }

    /// The level's file.
    pub(crate) fn path(&self) -> &Path {
        &self.level.path
    }

    /// The level's file name.
    pub(crate) fn file(&self) -> String {
        file_name(self.path())
    }

    /// The folder that holds it and the levels that it leads to.
    pub(crate) fn levels_folder(&self) -> &Path {
        self.path().parent().expect("the path is absolute and names a file")
    }

    /// The folder whose `textures`, `sprites` and `sounds` are the game's own.
    pub(crate) fn root(&self) -> &Path {
        self.game.as_ref().and_then(|game| game.path.parent()).unwrap_or(self.levels_folder())
    }

    pub(crate) fn is_game(&self) -> bool {
        self.game.is_some()
    }

    pub(crate) fn format(&self) -> LevelFormat {
        self.format
    }

    /// Whether the level is in a format that can only be read.
    pub(crate) fn is_imported(&self) -> bool {
        self.format == LevelFormat::Imported
    }

    /// Whether the level is an EBLN room.
    pub(crate) fn is_ebln(&self) -> bool {
        self.format == LevelFormat::Ebln
    }

    /// Checks that the level's file format can hold `content`.
    pub(crate) fn can_hold(&self, content: &DocumentContent) -> Result<(), String> {
        if self.is_ebln()
            && let Err(error) = twinray_formats::level_to_ebln(&content.level)
        {
            let error = error.to_string();
            let cause = error.trim_start_matches("the level: ");
            return Err(format!("{cause}. First use Save level as, to make it a .toml file"));
        }
        Ok(())
    }

    /// The files that another program has changed.
    pub(crate) fn changed_on_disk(&self) -> Vec<&Path> {
        let files = std::iter::once(&self.level).chain(&self.game);
        files.filter(|file| file.has_changed()).map(|file| &*file.path).collect()
    }

    /// The checksums of its files as they were last read or written.
    fn fingerprints(&self) -> Vec<String> {
        std::iter::once(&self.level).chain(&self.game).map(TrackedFile::fingerprint).collect()
    }

    /// Marks each file as changed on disk unless `unsaved` was started from the same bytes.
    pub(crate) fn compare_with(&mut self, unsaved: &UnsavedWork) {
        for (index, file) in std::iter::once(&mut self.level).chain(&mut self.game).enumerate() {
            file.is_newer = unsaved.fingerprints().get(index) != Some(&file.fingerprint());
        }
    }
}

/// The title and first level in a loaded `game.toml`. A missing title stays empty, so that a save
/// does not write the folder's name as one. The first level may be missing, and the other levels
/// still open.
fn manifest_in(game: &TrackedFile) -> GameInfo {
    let table = game.text().and_then(|text| text.parse::<toml::Table>().ok()).unwrap_or_default();
    let text = |key| table.get(key).and_then(toml::Value::as_str).unwrap_or_default().into();
    let found = GameFiles::open(game.path.parent()).map(|game| game.first());
    GameInfo { title: text("title"), first_level: found.unwrap_or_else(|_| text("first_level")) }
}

/// The last part of `path`, as text.
pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
