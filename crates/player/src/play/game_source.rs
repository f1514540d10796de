//! Opening the game that the command line names.

use std::path::{Path, PathBuf};

use twinray_formats::{AssetKind, Error, GameFiles, GameId, Pack};
use twinray_level::{Difficulty, FontSettings};
use twinray_session::Session;

use crate::map_options::MapOptions;

const MANIFEST: &str = "game.toml";
/// What the demo's saves and settings are filed under, in place of an id.
pub(super) const DEMO_ID: &str = "demo";
/// The extensions of levels, maps and settings. A change to a recording or a log causes no reload.
const WATCHED_EXTENSIONS: &str = "toml dat xpm cub tmx tsx tx tmj tsj tj ldtk ldtkl";

/// Where the game comes from.
#[derive(Clone, Debug)]
pub(super) enum GameSource {
    /// The path of a game or of a lone level (none for the demo), and its import flags.
    Path(Option<PathBuf>, MapOptions),
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "only a page has a pack"))]
    Packed(Pack),
}

impl GameSource {
    pub(super) fn new(path: Option<PathBuf>, map: MapOptions) -> Self {
        let path = path.map(|path| match path.parent() {
            Some(folder) if path.ends_with(MANIFEST) && path.exists() => {
                Path::new(".").join(folder)
            }
            _ => path,
        });
        Self::Path(path, map)
    }

    pub(super) fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path, _) => path.as_deref(),
            Self::Packed(_) => None,
        }
    }

    /// The id that the game's settings are filed under. A damaged one is reported with its saves.
    pub(super) fn id(&self) -> String {
        match self {
            Self::Path(None, _) => DEMO_ID.into(),
            Self::Path(Some(path), _) => {
                let id = GameId::read(path).ok().flatten();
                id.unwrap_or_else(|| GameId::of_path(path)).as_str().into()
            }
            Self::Packed(pack) => pack.id().into(),
        }
    }

    pub(super) fn game_files(&self) -> Result<GameFiles, Error> {
        match self {
            Self::Path(path, map) => map.game_files(path.as_deref()),
            Self::Packed(pack) => GameFiles::from_pack(pack),
        }
    }

    /// Starts a new game. If the path is a game's folder that cannot be read, the session has a
    /// generated level, and the error is returned with it.
    pub(super) fn start(&self, difficulty: Difficulty) -> Result<(Session, Option<Error>), Error> {
        let game_files = self.game_files();
        match game_files.clone().and_then(|game_files| Session::start(game_files, difficulty)) {
            Ok(session) => Ok((session, None)),
            Err(why) if self.path().is_some_and(|path| path.join(MANIFEST).exists()) => {
                // The export of a blank game lacks the art of the generated level.
                let session = Session::fallback(game_files.ok(), difficulty);
                Ok((session.map_err(|_| why.clone())?, Some(why)))
            }
            Err(why) => Err(why),
        }
    }

    /// Whether a change to `path`, in one of the game's folders, may be a change to the game.
    pub(super) fn is_game_file(&self, path: &Path) -> bool {
        let is_watched = |extension: &std::ffi::OsStr| {
            let mut watched = WATCHED_EXTENSIONS.split(' ').chain(FontSettings::EXTENSIONS);
            watched.any(|watched| extension.eq_ignore_ascii_case(watched))
        };
        // A level or a font is known by its content, so it may have any extension.
        let is_in = |folder| path.parent().is_some_and(|parent| parent.ends_with(folder));
        path.is_dir()
            || ["levels", FontSettings::FOLDER].into_iter().any(is_in)
            || AssetKind::ALL.iter().any(|kind| kind.accepts(path))
            || path.extension().is_some_and(is_watched)
            || path.file_name() == self.path().and_then(Path::file_name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_file_that_a_game_reads_causes_a_reload() {
        let source = GameSource::new(Some("game".into()), MapOptions::default());
        let files = ["a.toml", "a.aseprite", "a.JPG", "a.mp3", "a.ttf", "levels/a.txt", "a.log"];
        let reloads = files.map(|file| source.is_game_file(Path::new(file)));
        assert_eq!(reloads, [true, true, true, true, true, true, false]);
    }
}
