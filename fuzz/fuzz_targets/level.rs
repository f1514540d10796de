//! A TOML level that is accepted comes back the same when it is written, afresh and over its own
//! text, and can be played. The seeds have triggers, dialogs, cutscenes, heights and prefabs.

#![no_main]

use std::path::Path;
use std::sync::{Arc, LazyLock};

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use twinray_fixed::Random;
use twinray_formats::level_from_bytes_with;
use twinray_fuzz::{
    FuzzGame, mutate_text, mutate_toml, play_level, sample, seed_corpus, store_mutation,
    toml_round_trip,
};
use twinray_level::Rules;

static RULES: LazyLock<Arc<Rules>> =
    LazyLock::new(|| FuzzGame::new("level").session.loaded().rules.clone());

fn levels() -> impl Iterator<Item = Vec<u8>> {
    let old = ["level-v1.toml", "script-v1.toml"];
    let old = old.map(|name| sample("formats/tests/samples").join(name));
    let paths = FuzzGame::level_files().map(|(_, path)| path).into_iter().chain(old);
    paths.map(|path| std::fs::read(path).unwrap())
}

fuzz_target!(init: seed_corpus("level", levels()), |bytes: &[u8]| {
    let Ok(level) = level_from_bytes_with(Path::new("a.toml"), bytes, &RULES) else { return };
    let previous = str::from_utf8(bytes).ok().filter(|text| text.len().is_multiple_of(2));
    toml_round_trip(&level, &RULES, previous);
    play_level(level, RULES.clone());
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let (bytes, random) = (&data[..size], &mut Random::new(seed.into()));
    let changed = match random.below(8) {
        0 => None,
        1..4 => mutate_text(bytes, random),
        _ => mutate_toml(bytes, random),
    };
    store_mutation(data, size, most, changed)
});
