//! A Tiled map, in XML or JSON, that is accepted comes back the same from TOML, and can be played.

#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use twinray_fixed::Random;
use twinray_fuzz::{
    check_map, files_in, map_folder, mutate_json, mutate_text, seed, seed_corpus, store_mutation,
};

static MAP: LazyLock<PathBuf> = LazyLock::new(|| map_folder("tiled").join("a.tmx"));

fuzz_target!(init: seed_corpus("tiled", files_in(&seed("tiled"))), |bytes: &[u8]| {
    check_map(&MAP, bytes);
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let (bytes, random) = (&data[..size], &mut Random::new(seed.into()));
    let changed = match random.below(8) {
        0 => None,
        1..4 => mutate_text(bytes, random),
        _ => mutate_json(bytes, random).or_else(|| mutate_text(bytes, random)),
    };
    store_mutation(data, size, most, changed)
});
