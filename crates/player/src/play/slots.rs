//! Where one game's saves are kept, and what a menu says of them.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use twinray_formats::Save;
use twinray_level::Difficulty;

/// The quick save's slot. The numbered ones follow it.
pub(super) const QUICK: usize = 0;
const COUNT: usize = 9;

/// What is in a slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Empty,
    Unreadable,
    Full { level: String, health: i32, ticks: u64, difficulty: Difficulty, age: Duration },
}

pub(super) struct Slots {
    folder: PathBuf,
}

impl Slots {
    /// The saves of the game or lone level at `path`, or with none the demo's. A game is known by
    /// where it is, since titles and folders' names are often alike.
    pub(super) fn of(data: &Path, path: Option<&Path>) -> Self {
        let name = path.map_or("demo".into(), |path| {
            let path = path.canonicalize().unwrap_or_else(|_| path.into());
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '_' };
            let stem: String = stem.chars().take(32).map(plain).collect();
            format!("{stem}-{:016x}", fingerprint(path.to_string_lossy().as_bytes()))
        });
        Self { folder: data.join("saves").join(name) }
    }

    pub(super) fn path(&self, slot: usize) -> PathBuf {
        self.folder.join(if slot == QUICK { "quick.json".into() } else { format!("{slot}.json") })
    }

    /// Every slot, the quick one first.
    pub(super) fn list(&self) -> Vec<Slot> {
        let now = SystemTime::now();
        let describe = |path: PathBuf| {
            let Ok(file) = path.metadata() else { return Slot::Empty };
            let age = file.modified().ok().and_then(|then| now.duration_since(then).ok());
            match Save::read(&path) {
                Err(_) => Slot::Unreadable,
                Ok(Save { name, state, .. }) => Slot::Full {
                    level: name,
                    health: state.player.health,
                    ticks: state.tick,
                    difficulty: state.difficulty,
                    age: age.unwrap_or_default(),
                },
            }
        };
        (0..COUNT).map(|slot| describe(self.path(slot))).collect()
    }
}

/// The slot that was saved in last.
pub(super) fn newest(slots: &[Slot]) -> Option<usize> {
    let aged = slots.iter().enumerate().filter_map(|(index, slot)| match slot {
        Slot::Full { age, .. } => Some((age, index)),
        _ => None,
    });
    aged.min().map(|(_, index)| index)
}

/// FNV-1a. The standard library's hash may change between releases, which would hide every save.
fn fingerprint(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_has_its_own_folder_however_its_path_is_written() {
        let root = tempfile::tempdir().unwrap();
        let folder = |path: &str| {
            std::fs::create_dir_all(root.path().join(path)).unwrap();
            Slots::of(Path::new("data"), Some(&root.path().join(path))).folder
        };
        assert_ne!(folder("a/keep"), folder("b/keep"));
        assert_eq!(folder("a/keep"), folder("b/../a/keep/"));
        assert_eq!(Slots::of(Path::new("data"), None).path(2), Path::new("data/saves/demo/2.json"));
        assert_eq!(fingerprint(b"a"), 0xaf63_dc4c_8601_ec8c);
    }
}
