//! Which folder holds a game's saves, wherever the game has been moved to.
//!
//! The folder is named by the game's [`GameId`]. A game that has been given none goes by its path,
//! so its folder also records where the game was and what was in it. If the same contents turn up
//! at a new path and the old path has gone, the game has been moved, and its saves are copied.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use twinray_formats::{GameFiles, GameId, stable_hash, write_atomically};

use super::game_source::DEMO_ID;

const ORIGIN: &str = "origin.json";
const FORMAT: u32 = 1;

/// Where a game with no id was last played, and a hash of its `game.toml` and its first level.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Origin {
    format: u32,
    path: String,
    contents: String,
}

impl Origin {
    /// That of the game or the lone level at `path`, unless it cannot be read.
    fn of(path: &Path) -> Option<Self> {
        let path = path.canonicalize().ok()?;
        let mut files = vec![path.clone()];
        if path.is_dir() {
            let first = GameFiles::open(Some(&path)).ok()?.first();
            files = vec![path.join("game.toml"), path.join("levels").join(first)];
        }
        let hash = |file| Some(format!("{:016x}", stable_hash(&fs::read(file).ok()?)));
        let contents: String = files.iter().map(hash).collect::<Option<String>>()?;
        Some(Self { format: FORMAT, path: path.to_string_lossy().into(), contents })
    }

    fn read(folder: &Path) -> Option<Self> {
        let origin: Self = serde_json::from_slice(&fs::read(folder.join(ORIGIN)).ok()?).ok()?;
        (origin.format == FORMAT).then_some(origin)
    }
}

/// The folder of one game's saves. It is not made until something is saved.
pub(super) struct SaveFolder {
    pub(super) path: PathBuf,
    /// The game, if it goes by its path.
    game_without_id: Option<PathBuf>,
}

impl SaveFolder {
    /// The folder at `path`.
    pub(super) fn at(path: PathBuf) -> Self {
        Self { path, game_without_id: None }
    }

    /// The folder in `saves` for the game or the lone level at `game`, or with none for the demo. It
    /// gets a copy of the saves that were filed under the game's path, now or before a move. Whatever
    /// goes wrong is added to `warnings`, and leaves those saves where they are.
    pub(super) fn find(saves: &Path, game: Option<&Path>, warnings: &mut Vec<String>) -> Self {
        let Some(game) = game else { return Self::at(saves.join(DEMO_ID)) };
        let by_path = saves.join(GameId::of_path(game).as_str());
        let id = GameId::read(game).unwrap_or_else(|error| {
            warnings.push(format!("{error}; until it is mended, saves go by the game's path"));
            None
        });
        let folder = match id {
            Some(id) => Self::at(saves.join(id.as_str())),
            None => Self { path: by_path.clone(), game_without_id: Some(game.into()) },
        };
        // They are copied, not moved, since the other folder may still be in use: by a game that has
        // since been given its path's id, or one on a drive that is unplugged.
        let is_new = !folder.path.exists() && !by_path.exists();
        let older = if is_new { folder_before_move(saves, game) } else { Some(by_path) };
        if let Some(Err(cause)) = older.map(|older| copy_missing(&older, &folder.path)) {
            warnings.push(format!(
                "{}: older saves were not copied here: {cause}",
                folder.path.display()
            ));
        }
        folder.record_origin();
        folder
    }

    /// Notes where the game is now, if it goes by its path and has saves. A failure is ignored, since
    /// it loses no save.
    pub(super) fn record_origin(&self) {
        let game = self.game_without_id.as_deref().filter(|_| self.path.exists());
        if let Some(origin) = game.and_then(Origin::of)
            && Origin::read(&self.path).as_ref() != Some(&origin)
            && let Ok(json) = serde_json::to_vec(&origin)
        {
            write_atomically(&self.path.join(ORIGIN), &json).ok();
        }
    }
}

/// The folder that `game` had before it was moved. Of several, it is the one last saved in.
fn folder_before_move(saves: &Path, game: &Path) -> Option<PathBuf> {
    let (folders, contents) = (fs::read_dir(saves).ok()?, Origin::of(game)?.contents);
    let was_this_game = |folder: &PathBuf| {
        Origin::read(folder).is_some_and(|old| {
            old.contents == contents && Path::new(&old.path).try_exists().is_ok_and(|it| !it)
        })
    };
    let folders = folders.flatten().map(|entry| entry.path()).filter(was_this_game);
    folders.max_by_key(|folder| folder.metadata().and_then(|it| it.modified()).ok())
}

/// Copies the saves in `from` that `to` lacks, with their times.
fn copy_missing(from: &Path, to: &Path) -> io::Result<()> {
    if from == to || !from.is_dir() {
        return Ok(());
    }
    for entry in fs::read_dir(from)? {
        let (source, target) = entry.map(|it| (it.path(), to.join(it.file_name())))?;
        let is_save =
            source.extension().is_some_and(|it| it == "json") && !source.ends_with(ORIGIN);
        if is_save && !target.exists() {
            fs::create_dir_all(to)?;
            write_atomically(&target, &fs::read(&source)?).map_err(io::Error::other)?;
            File::options()
                .write(true)
                .open(target)?
                .set_modified(source.metadata()?.modified()?)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    struct Disk(TempDir);

    impl Disk {
        /// With the same game in each of `games`.
        fn new(games: &[&str]) -> Self {
            let disk = Self(tempfile::tempdir().unwrap());
            for game in games {
                fs::create_dir_all(disk.path(game).join("levels")).unwrap();
                fs::write(disk.path(game).join("game.toml"), "format = 1\nfirst_level = 'a.toml'")
                    .unwrap();
                fs::write(disk.path(game).join("levels/a.toml"), "").unwrap();
            }
            disk
        }

        fn path(&self, name: &str) -> PathBuf {
            self.0.path().join(name)
        }

        fn folder(&self, game: &str) -> SaveFolder {
            let mut warnings = Vec::new();
            let folder =
                SaveFolder::find(&self.path("saves"), Some(&self.path(game)), &mut warnings);
            assert_eq!(warnings, [""; 0]);
            folder
        }

        fn save(&self, game: &str, text: &str) {
            let folder = self.folder(game);
            fs::create_dir_all(&folder.path).unwrap();
            fs::write(folder.path.join("quick.json"), text).unwrap();
            folder.record_origin();
        }

        fn load(&self, game: &str) -> String {
            fs::read_to_string(self.folder(game).path.join("quick.json")).unwrap_or_default()
        }
    }

    #[test]
    fn a_game_with_no_id_has_its_own_folder_however_its_path_is_written() {
        let disk = Disk::new(&["a/keep", "b/keep"]);
        disk.save("a/keep", "mine");
        assert_eq!([disk.load("b/keep"), disk.load("b/../a/keep/")], ["", "mine"]);
    }

    /// These names are on players' disks.
    #[test]
    fn folders_are_named_as_they_always_were() {
        let demo = SaveFolder::find(Path::new("saves"), None, &mut Vec::new());
        assert_eq!(demo.path, Path::new("saves/demo"));
        assert_eq!(GameId::of_path(Path::new("a")).as_str(), "a-af63dc4c8601ec8c");
    }

    #[test]
    fn a_game_that_gains_an_id_keeps_the_saves_of_its_path_and_loses_no_newer_one() {
        let disk = Disk::new(&["game"]);
        disk.save("game", "old");
        GameId::random(Path::new("game")).write(&disk.path("game")).unwrap();
        assert_eq!(disk.load("game"), "old");
        disk.save("game", "new");
        assert_eq!(disk.load("game"), "new");
    }

    #[test]
    fn a_different_game_does_not_take_the_saves_of_one_that_has_gone() {
        let disk = Disk::new(&["gone", "other"]);
        disk.save("gone", "mine");
        fs::rename(disk.path("gone"), disk.path("moved")).unwrap();
        fs::write(disk.path("other/levels/a.toml"), "other").unwrap();
        assert_eq!([disk.load("other"), disk.load("moved")], ["", "mine"]);
    }

    #[test]
    fn a_copy_of_a_game_does_not_take_its_saves_away() {
        let disk = Disk::new(&["game", "sequel"]);
        disk.save("game", "mine");
        GameId::ensure(&disk.path("game")).unwrap();
        fs::rename(disk.path("game"), disk.path("moved")).unwrap();
        disk.save("sequel", "other");
        assert_eq!(disk.load("moved"), "mine");
    }

    #[test]
    fn an_id_cannot_name_a_folder_outside_the_saves() {
        let disk = Disk::new(&["game"]);
        fs::write(disk.path("game/id.toml"), "format = 1\nid = '../../somewhere-else'").unwrap();
        let mut warnings = Vec::new();
        let folder = SaveFolder::find(Path::new("saves"), Some(&disk.path("game")), &mut warnings);
        assert_eq!(folder.path.parent(), Some(Path::new("saves")));
        assert!(warnings[0].contains("id.toml:2:6"), "{warnings:?}");
    }

    /// The samples are never remade.
    #[test]
    fn an_id_and_an_origin_of_format_1_still_open() {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/1");
        assert_eq!(GameId::read(&samples).unwrap().unwrap().as_str(), "keep-0123456789abcdef");
        assert_eq!(Origin::read(&samples).unwrap().path, "games/keep");
    }
}
