//! A save that is accepted is resumed, drawn and played.
//!
//! A save's hashes are of its level alone, so a change anywhere else still reaches the rules. A
//! changed hash reaches the code that follows an update to the level.

#![no_main]

use std::sync::{LazyLock, Mutex};

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use twinray_fixed::Random;
use twinray_formats::Save;
use twinray_fuzz::{FuzzGame, mutate_json, play, sample, seed_corpus, store_mutation};
use twinray_game::Simulation;
use twinray_level::Difficulty;
use twinray_reference::ReferenceRenderer;
use twinray_scene::Look;
use twinray_view::{SimulationPresenter, View, ViewOptions};

/// The game, and a presenter for each of its levels.
static FIXTURE: LazyLock<Mutex<(FuzzGame, Vec<SimulationPresenter>)>> = LazyLock::new(|| {
    let game = FuzzGame::new("save");
    let presenters = Vec::from_iter(game.levels.iter().map(|level| {
        let loaded = game.session.game_files().unwrap().load(&level.file).unwrap();
        let simulation = Simulation::new(level.clone(), Difficulty::Normal);
        SimulationPresenter::new(&simulation, &loaded.art, Look::Modern)
    }));
    Mutex::new((game, presenters))
});

/// The stored samples, and new saves from all over the game.
fn saves() -> Vec<Vec<u8>> {
    let stored = |(file, level): (&str, &str)| {
        let text = std::fs::read_to_string(sample("game/tests/samples").join(file)).unwrap();
        text.replacen("a.toml", level, 1).into_bytes()
    };
    let samples = [
        ("save-v1.json", "a.toml"),
        ("logic/save.json", "logic.toml"),
        ("heights/save.json", "heights.toml"),
    ];
    let mut saves = Vec::from(samples.map(stored));
    let (game, _) = &mut *FIXTURE.lock().unwrap();
    game.play_samples(|game| saves.push(serde_json::to_vec(&game.session.save()).unwrap()));
    saves
}

fuzz_target!(init: seed_corpus("save", saves()), |bytes: &[u8]| {
    let (FuzzGame { levels, file, .. }, presenters) = &mut *FIXTURE.lock().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let Ok(save) = Save::read(file) else { return };
    let index = levels.iter().position(|level| level.file == save.level).unwrap_or(0);
    let Ok(mut simulation) = Simulation::resume(levels[index].clone(), save.state) else { return };
    let (presenter, options) = (&mut presenters[index], ViewOptions::new([16, 12].into()));
    presenter.scene(&simulation, &ViewOptions { view: View::Isometric, automap: true, ..options });
    ReferenceRenderer::of(presenter.scene(&simulation, &options));
    play(&mut simulation, levels);
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let random = &mut Random::new(seed.into());
    let changed = if random.one_in(8) { None } else { mutate_json(&data[..size], random) };
    store_mutation(data, size, most, changed)
});
