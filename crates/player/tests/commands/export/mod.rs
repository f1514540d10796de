//! `export`'s targets, runtimes and archives, and exporting again.

mod again;
mod archives;
mod blank;
mod fonts;
mod metadata;
mod programs;
mod runtimes;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use twinray_formats::Stamp;

use super::bundle::{GameFolder, LEVEL, TWINRAY};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MACH_O: &[u8] = b"\xcf\xfa\xed\xfe";

/// A folder with a small game called `Rats`, and in `runtimes` the least that passes for a player
/// for Windows and for macOS.
fn folder() -> GameFolder {
    let folder = GameFolder::with_a_small_game();
    folder.write("game/game.toml", manifest("Rats"));
    folder.write("runtimes/windows/twinray.exe", windows_program(&stamps("player plain")));
    folder.write("runtimes/macos/twinray", [MACH_O, stamps("player plain").as_bytes()].concat());
    folder
}

fn manifest(title: &str) -> String {
    format!("format = 1\nfirst_level = 'start.toml'\ntitle = {}", toml::Value::from(title))
}

/// The stamps of `kinds`. Those of a player say too that it reads what this build does.
fn stamps(kinds: &str) -> String {
    let stamp = |kind| {
        let reads = if kind == "player" { Stamp::READS } else { "" };
        format!("<twinray-stamp {kind} {VERSION}>{reads}")
    };
    kinds.split(' ').map(stamp).collect()
}

/// Exports `game` with those runtimes, expects `code`, and returns standard error.
fn export(folder: &GameFolder, flags: &str, code: i32) -> String {
    let line = format!("export game --runtime runtimes {flags}");
    let [_, stderr] = folder.run(TWINRAY, &Vec::from_iter(line.split(' ')), code);
    stderr
}

/// Copies the player to `path`. On Unix a program cannot start while any process has it open for
/// writing, as another test's child would inherit it from this one, so `cp` does that.
fn copy_player(path: &Path) {
    if cfg!(unix) {
        assert!(
            std::process::Command::new("cp").arg(TWINRAY).arg(path).status().unwrap().success()
        );
    } else {
        fs::copy(TWINRAY, path).unwrap();
    }
}

/// Everything under `root`, hidden or not. A folder has no bytes.
fn contents(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(contents(&path));
        }
        found.insert(path.clone(), fs::read(path).unwrap_or_default());
    }
    found
}

/// A PE file as MinGW lays one out: `text` in its first section, then a DWARF section whose name is
/// in the string table, and then that table.
fn windows_program(text: &str) -> Vec<u8> {
    const COFF: usize = 0x44;
    const OPTIONAL: usize = COFF + 20;
    const SECTIONS: usize = OPTIONAL + 240;
    let mut file = vec![0; 0x900];
    let mut put = |at: usize, bytes: &[u8]| file[at..][..bytes.len()].copy_from_slice(bytes);
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
    put(0, b"MZ");
    put(0x3c, b"\x40\0\0\0PE\0\0");
    // The machine and the count of sections; the date; the symbols; the optional header's size.
    put(COFF, &words(&[0x2_8664, 0, 0x800, 0, 0x22_00f0]));
    put(OPTIONAL, &[0x0b, 0x02]);
    // The alignments; the sizes of the image and the headers; the console; the data directories.
    put(OPTIONAL + 32, &words(&[0x1000, 0x200]));
    put(OPTIONAL + 56, &words(&[0x3000, 0x400, 0, 3]));
    put(OPTIONAL + 108, &[16]);
    for (index, name) in (0..).zip([".text", "/4"]) {
        let at = SECTIONS + 40 * index as usize;
        put(at, name.as_bytes());
        put(at + 8, &words(&[0x200, 0x1000 * (index + 1), 0x200, 0x400 + 0x200 * index]));
    }
    put(0x400, text.as_bytes());
    put(0x600, b"DWARF");
    put(0x800, b"\x10\0\0\0.debug_info\0");
    file
}

fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}
