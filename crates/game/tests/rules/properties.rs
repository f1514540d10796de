//! What holds for any input, in `busy.toml`.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use glam::IVec2;
use proptest::prelude::*;
use serde_json::Value;
use twinray_fixed::Fixed;
use twinray_game::{BODY_RADIUS, Buttons, Input, PreparedLevel, Simulation};
use twinray_level::{Difficulty, TileKind};

use crate::play::Play;
use crate::restless::inputs;

static ROOM: LazyLock<Arc<PreparedLevel>> = LazyLock::new(|| {
    Play::of(include_str!("busy.toml"), Difficulty::Normal).simulation().prepared().clone()
});

fn tick(simulation: &mut Simulation, input: &Input) {
    simulation.tick(input, &mut ());
    simulation.finish_load(Ok(ROOM.clone())).ok();
}

fn after(seed: u64, ticks: usize) -> Simulation {
    let mut simulation = Simulation::new(ROOM.clone(), Difficulty::ALL[seed as usize % 3]);
    inputs(seed).take(ticks).for_each(|input| tick(&mut simulation, &input));
    simulation
}

/// The top left corner of every square that is solid, worked out from what is drawn.
pub(crate) fn solids(simulation: &Simulation) -> impl Iterator<Item = IVec2> {
    let level = &simulation.prepared().level;
    level.cells.iter().filter_map(|(cell, _)| {
        let moved =
            simulation.moved(Fixed::ONE).find(|&(at, _)| at == cell).map(|(_, travel)| travel);
        match level.tile(cell)?.kind {
            TileKind::Wall { push: Some(push), .. } => {
                Some(cell * 64 + push.toward.step() * moved.unwrap_or(push.offset).of(64))
            }
            TileKind::Door { open, .. } => {
                (moved.unwrap_or(open) < Fixed::ONE).then_some(cell * 64)
            }
            TileKind::Wall { .. } | TileKind::Grating { .. } => Some(cell * 64),
            TileKind::Open | TileKind::Portal { .. } => None,
        }
    })
}

pub(crate) fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(list) => list.iter_mut().flat_map(numbers).collect(),
        Value::Object(map) => map.values_mut().flat_map(numbers).collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn no_inputs_put_the_player_or_an_enemy_in_a_wall(seed: u64) {
        let mut simulation = after(seed, 0);
        for input in inputs(seed).take(1200) {
            tick(&mut simulation, &input);
            let (state, room) = (simulation.state(), simulation.prepared());
            let enemies = simulation.thing_snapshots(Fixed::ONE).filter(|figure| figure.is_live_enemy).map(|figure| {
                (state.level.actors[figure.thing].position.whole, room.kind(figure.thing).radius)
            });
            let bodies = Vec::from_iter(enemies.chain([(state.player.position.whole, BODY_RADIUS)]));
            for corner in solids(&simulation) {
                for &(middle, radius) in &bodies {
                    let gap = (middle - corner - 32).abs().max_element() - 32 - radius;
                    prop_assert!(gap >= 0, "a body at {middle} is in the square at {corner}");
                }
            }
        }
    }

    #[test]
    fn saving_loading_and_going_on_equals_not_having_stopped(seed: u64, gap in 1..200_usize) {
        let (mut unbroken, mut resumed) = (after(seed, 0), after(seed, 0));
        for (count, input) in inputs(seed).take(1200).enumerate() {
            if count % gap == 0 {
                let stored = serde_json::to_string(resumed.state()).unwrap();
                resumed = Simulation::resume(ROOM.clone(), serde_json::from_str(&stored).unwrap()).unwrap();
            }
            tick(&mut unbroken, &input);
            tick(&mut resumed, &input);
            prop_assert_eq!(unbroken.state(), resumed.state());
            prop_assert_eq!(unbroken.events(), resumed.events());
        }
    }
}

#[test]
fn a_state_with_any_one_number_changed_is_refused_or_plays_on() {
    let extremes = [-1, 0, 7, 600, i32::MIN.into(), i32::MAX.into(), u32::MAX.into(), i64::MAX];
    let (mut refused, mut played) = (0, 0);
    for seed in 0..4 {
        let mut simulation = after(seed, 150);
        let press = [Buttons::CUTSCENE, Buttons::FIRE][seed as usize % 2];
        (0..7).for_each(|_| {
            tick(&mut simulation, &Input { buttons: press, slot: 3, ..Input::default() });
        });
        let whole = serde_json::to_value(simulation.state()).unwrap();
        for (index, extreme) in
            (0..numbers(&mut whole.clone()).len()).flat_map(|at| extremes.map(|to| (at, to)))
        {
            let mut changed = whole.clone();
            *numbers(&mut changed).swap_remove(index) = extreme.into();
            let Ok(state) = serde_json::from_value(changed) else { continue };
            let Ok(mut simulation) = Simulation::resume(ROOM.clone(), state) else {
                refused += 1;
                continue;
            };
            inputs(seed).take(12).for_each(|input| tick(&mut simulation, &input));
            let _ = (
                simulation.tally(),
                simulation.subtitle(),
                simulation.thing_snapshots(Fixed::HALF).count(),
                simulation.state().state_hash(),
            );
            played += 1;
        }
    }
    assert!(refused > 500 && played > 500, "{refused} and {played}");
}

#[test]
fn random_input_reaches_every_mode_and_the_moving_parts() {
    let mut reached = BTreeSet::new();
    for seed in 0..64 {
        let mut simulation = after(seed, 0);
        for input in inputs(seed).take(1200) {
            tick(&mut simulation, &input);
            reached.insert(simulation.state().mode().name().to_owned());
            reached.extend(simulation.events().iter().filter_map(|event| match event {
                twinray_game::Event::Sound { name, .. } => Some(name.clone()),
                _ => None,
            }));
        }
    }
    let wanted = "paused dialog transition dead cutscene playing door_open door_close push_wall switch tally";
    assert_eq!(Vec::from_iter(wanted.split(' ').filter(|one| !reached.contains(*one))), [""; 0]);
}
