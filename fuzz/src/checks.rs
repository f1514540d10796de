//! The checks that are run on whatever a reader accepts.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

use twinray_fixed::Fixed;
use twinray_formats::{builtin_rules, level_from_bytes, level_from_bytes_with, level_to_toml};
use twinray_game::{PreparedLevel, Simulation};
use twinray_level::{Difficulty, Level, Rules};

use crate::restless::inputs;

const TICKS: usize = 60;

/// `level` once it has been written as TOML and read again, which must change nothing but the
/// numbers of its tiles and its stored bake. `previous` is the text that it is written over.
pub fn toml_round_trip(level: &Level, rules: &Rules, previous: Option<&str>) -> Level {
    let text = level_to_toml(level, rules, previous);
    let again = level_from_bytes_with(Path::new("a.toml"), text.as_bytes(), rules)
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(level.cells.iter().all(|(cell, _)| level.tile(cell) == again.tile(cell)), "{text}");
    let mut expected =
        Level { cells: again.cells.clone(), tiles: again.tiles.clone(), ..level.clone() };
    expected.ebln.lightmap = None;
    assert!(again == expected && again.cells.size() == level.cells.size(), "{text}");
    again
}

/// Reads `bytes` as another program's map at `path`. Using a map costs far more than reading it, so
/// only one input in eight is then written as TOML, read again and played.
pub fn check_map(path: &Path, bytes: &[u8]) {
    let is_used = bytes.iter().fold(0_u8, |sum, &byte| sum.wrapping_add(byte)).is_multiple_of(8);
    if let Ok(level) = level_from_bytes(path, bytes)
        && is_used
    {
        toml_round_trip(&level, &builtin_rules(), None);
        play_level(level, builtin_rules());
    }
}

/// [Plays](play) a new game of `level`, which can then be saved. Random input would set off few
/// triggers, so each of the level's actions is then performed, with a tick after it.
pub fn play_level(level: Level, rules: Arc<Rules>) {
    let prepared = Arc::new(PreparedLevel::new("a", level, rules));
    let mut simulation = Simulation::new(prepared.clone(), Difficulty::Hard);
    play(&mut simulation, &[]);
    assert_resumes(&simulation);
    for ((_, action), input) in prepared.level.actions().zip(inputs(4)) {
        simulation.perform(action, None);
        query_render_state(&simulation);
        simulation.tick(&input, &mut ());
        simulation.finish_load(Ok(prepared.clone())).ok();
    }
    assert_resumes(&simulation);
}

/// Plays for a second. A way out that leads to none of `levels` leads back to the same level.
pub fn play(simulation: &mut Simulation, levels: &[Arc<PreparedLevel>]) {
    query_render_state(simulation);
    for input in inputs(3).take(TICKS) {
        if simulation.state().tick.is_multiple_of(16) {
            query_render_state(simulation);
        }
        simulation.tick(&input, &mut ());
        let next = levels.iter().find(|level| Some(&*level.file) == simulation.requested_level());
        simulation.finish_load(Ok(next.unwrap_or(simulation.prepared()).clone())).ok();
    }
    query_render_state(simulation);
}

/// Checks that a save of `simulation` would not be taken for a damaged one.
pub fn assert_resumes(simulation: &Simulation) {
    let resumed =
        Simulation::resume(simulation.prepared().clone(), simulation.state().clone()).unwrap();
    assert_eq!(resumed.state(), simulation.state());
}

/// Queries `simulation` for everything that rendering needs.
pub fn query_render_state(simulation: &Simulation) {
    let between = Fixed::HALF;
    black_box((
        simulation.viewpoint(between),
        simulation.page(),
        simulation.subtitle(),
        simulation.tally(),
    ));
    black_box((simulation.thing_snapshots(between).last(), simulation.moved(between).last()));
    black_box((simulation.projectiles(between).last(), simulation.running_effects().last()));
    black_box((simulation.changed_heights(between).last(), simulation.changed_tiles().last()));
    black_box((simulation.music(), simulation.health_bars().last(), simulation.usable()));
    simulation.light_weights(|light, weight| _ = black_box((light, weight)));
    black_box(simulation.state().state_hash());
}
