//! Each input is read as a plain grid and as a cub3D scene. One that is accepted comes back the
//! same from TOML, and can be played.

#![no_main]

#[path = "../../crates/formats/tests/formats/import/typed.rs"]
mod typed;

use std::path::PathBuf;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use twinray_fuzz::{check_map, map_folder, seed_corpus};

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| map_folder("grid"));

fn maps() -> impl Iterator<Item = String> {
    typed::spellings().into_iter().chain([[typed::SETTINGS, typed::MAP].concat()])
}

fuzz_target!(init: seed_corpus("grid", maps()), |bytes: &[u8]| {
    for name in ["a.txt", "a.cub"] {
        check_map(&FOLDER.join(name), bytes);
    }
});
