//! The demo and the built-in art. Internal to Twinray: its API may change in any release.
//!
//! This crate's folder is an ordinary game folder, embedded whole so that the player needs no files
//! beside it. `cargo xtask art` makes everything in `textures/`, `sprites/` and `sounds/`.
//!
//! The web runtime has only `game.toml`, since a packed game brings the built-in art that it uses.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use include_dir::Dir;

const GAME: (&str, &[u8]) = ("game.toml", include_bytes!("../game.toml"));

#[cfg(not(target_family = "wasm"))]
static FOLDERS: &[(&str, Dir)] = &[
    ("levels", include_dir::include_dir!("$CARGO_MANIFEST_DIR/levels")),
    ("sounds", include_dir::include_dir!("$CARGO_MANIFEST_DIR/sounds")),
    ("sprites", include_dir::include_dir!("$CARGO_MANIFEST_DIR/sprites")),
    ("textures", include_dir::include_dir!("$CARGO_MANIFEST_DIR/textures")),
];
#[cfg(target_family = "wasm")]
static FOLDERS: &[(&str, Dir)] = &[];

/// The contents of the file at `path`, such as `textures/brick.png`.
pub fn file(path: &str) -> Option<&'static [u8]> {
    FILES.get(path).copied()
}

/// The path of every file, with forward slashes, in alphabetical order.
pub fn paths() -> impl Iterator<Item = &'static str> {
    FILES.keys().map(String::as_str)
}

static FILES: LazyLock<BTreeMap<String, &[u8]>> = LazyLock::new(|| {
    let mut files = BTreeMap::from([(GAME.0.to_owned(), GAME.1)]);
    for (name, folder) in FOLDERS {
        for file in folder.files() {
            files.insert(format!("{name}/{}", file.path().display()), file.contents());
        }
    }
    files
});

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn every_path_gives_the_file_of_that_name() {
        for path in paths() {
            let on_disk = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
            assert!(file(path) == Some(&on_disk), "{path}");
        }
    }

    #[test]
    fn the_game_and_all_its_folders_are_embedded() {
        let art = ["sounds/bell.flac", "sprites/barrel.png", "textures/brick.png"];
        for path in ["game.toml", "levels/keep.toml"].into_iter().chain(art) {
            assert!(paths().any(|found| found == path), "{path}");
        }
    }

    #[test]
    fn the_crates_own_files_are_not_part_of_the_game() {
        for path in ["Cargo.toml", "src/lib.rs", "textures", ""] {
            assert_eq!(file(path), None, "{path}");
        }
    }
}
