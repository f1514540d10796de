//! What holds for any input, in levels of random heights with every moving part.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use glam::IVec2;
use proptest::prelude::*;
use twinray_fixed::{Fixed, Random};
use twinray_game::{BODY_RADIUS, Buttons, Event, Input, PreparedLevel, Simulation};
use twinray_grid::{Grid, POINTS_PER_UNIT, Rect};
use twinray_level::{
    Action, BODY_HEIGHT, CROUCH_HEIGHT, Difficulty, HeightMove, Plane, ThingRole, Tile, Trigger,
    TriggerEvent,
};

use crate::play::Play;
use crate::properties::{numbers, solids};
use crate::restless::inputs;
use crate::terrain::{JUMPS, terrain};

/// The cells that have no wall, door or push wall's track.
const YARD: Rect = Rect::new(IVec2::ZERO, IVec2::new(5, 3));

static BASE: LazyLock<Arc<PreparedLevel>> = LazyLock::new(|| {
    let kinds = ["brawler", "giant", "bat", "bat", "thrower", "keg"];
    let keys = kinds.map(|kind| format!("kind = '{kind}', name = '{kind}'"));
    let things = Vec::from_iter(keys.iter().map(|keys| ((0, 0), keys.as_str())));
    let rows = [".....", "..@..", ".....", "A>..O", "..#.."];
    Play::moving(JUMPS, &terrain(&rows, &things, "")).simulation().prepared().clone()
});

/// A place where the widest body is clear of walls, but maybe not of ledges.
fn place(random: &mut Random) -> IVec2 {
    IVec2::new(random.within(28..=YARD.max.x * 64 - 28), random.within(28..=YARD.max.y * 64 - 28))
}

fn action(random: &mut Random) -> Action {
    let cell = Some(IVec2::new(random.within(0..=4), random.within(0..=4)));
    let size = IVec2::new(random.within(1..=2), random.within(1..=2));
    let (duration, damage) = (random.pick(&[0, 3, 30, 90]), random.pick(&[0, 0, 40]));
    let movement = |to| HeightMove { cell, size, to, duration, damage };
    match random.below(12) {
        0..4 => Action::MoveHeight(Plane::Floor, movement(random.within(-60..=80))),
        4..8 => Action::MoveHeight(Plane::Ceiling, movement(random.within(-20..=200))),
        8 => Action::Teleport { position: place(random), angle: None },
        9 => {
            let name = Some(random.pick(&["brawler", "giant", "bat"]).into());
            Action::MoveThing { name, position: place(random) }
        }
        10 => {
            let open_to_sky = random.one_in(2);
            let tile = Tile { open_to_sky, ceiling: Some("brick".into()), ..Tile::default() };
            Action::SetTile { cell: Some(place(random) / 64), size: IVec2::ONE, tile: tile.into() }
        }
        _ => Action::Checkpoint,
    }
}

fn random_level(seed: u64) -> Arc<PreparedLevel> {
    let (random, mut level) = (&mut Random::new(seed), BASE.level.clone());
    let (size, roughness) = (level.cells.size(), random.pick(&[12, 30, 60]));
    let tiles = Vec::from_iter(level.cells.iter().map(|(cell, _)| {
        let floor_height = random.within(-roughness..=roughness);
        let ceiling_height = floor_height + random.pick(&[0, 30, 44, 64, 100, 100, 200, 200]);
        let open_to_sky = random.one_in(6);
        Tile { floor_height, ceiling_height, open_to_sky, ..level.tile(cell).unwrap().clone() }
    }));
    (level.tiles, level.cells) = (tiles, Grid::from_fn(size, |it| (it.y * size.x + it.x) as u16));
    for position in
        level.things.iter_mut().map(|it| &mut it.position).chain([&mut level.start.position])
    {
        *position = place(random);
        let tile = &mut level.tiles[usize::from(level.cells[*position / 64])];
        tile.ceiling_height = tile.ceiling_height.max(tile.floor_height + BODY_HEIGHT);
    }
    level.triggers = Vec::from_iter((0..16).map(|_| Trigger {
        cause: TriggerEvent::Timer { period: 40 + random.below(300) },
        repeats: true,
        actions: vec![action(random)],
        ..Trigger::default()
    }));
    level.validate().unwrap();
    Arc::new(PreparedLevel::new("a.toml", level, BASE.rules.clone()))
}

/// A restless player who also jumps and crouches.
fn leaps(seed: u64) -> impl Iterator<Item = Input> {
    let (mut random, mut stance) = (Random::new(!seed), Buttons::NONE);
    inputs(seed).map(move |input| {
        if random.one_in(25) {
            stance = random.pick(&[Buttons::NONE, Buttons::JUMP, Buttons::CROUCH]);
        }
        Input { buttons: input.buttons | stance, ..input }
    })
}

fn tick(simulation: &mut Simulation, input: &Input) {
    simulation.tick(input, &mut ());
    simulation.finish_load(Ok(simulation.prepared().clone())).unwrap();
}

/// The middle, the radius, the feet and the height in units of the player and each living enemy.
fn bodies(simulation: &Simulation) -> Vec<(IVec2, i32, i32, i32)> {
    let (state, prepared) = (simulation.state(), simulation.prepared());
    let height = if state.player.is_crouching { CROUCH_HEIGHT } else { BODY_HEIGHT };
    let enemies = simulation.thing_snapshots(Fixed::ONE).filter_map(|it| {
        let (kind, middle) = (prepared.kind(it.thing), state.level.actors[it.thing].position.whole);
        let ThingRole::Enemy(enemy) = &kind.role else { return None };
        it.is_live_enemy.then_some((middle, kind.radius, it.feet, enemy.height))
    });
    enemies.chain([(state.player.position.whole, BODY_RADIUS, simulation.feet(), height)]).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn no_input_puts_a_body_in_a_floor_a_ceiling_or_a_wall(seed: u64) {
        let mut simulation = Simulation::new(random_level(seed), Difficulty::Easy);
        for (count, input) in leaps(seed).take(900).enumerate() {
            let walls = Vec::from_iter(solids(&simulation));
            for (middle, radius, feet, height) in bodies(&simulation) {
                let is_in = |corner: IVec2| (middle - corner - 32).abs().max_element() < 32 + radius;
                prop_assert!(!walls.iter().any(|&it| is_in(it)), "tick {count}: {middle} is in a wall");
                for cell in Rect::inclusive((middle - radius) / 64, (middle + radius - 1) / 64).iter() {
                    let heights = simulation.heights(cell);
                    let is_clear = heights.floor <= feet && feet + height * POINTS_PER_UNIT <= heights.roof();
                    prop_assert!(is_clear, "tick {count}: {height} tall at {middle}, {feet} is not in {heights:?}");
                }
            }
            let (eye, own) = (simulation.viewpoint(Fixed::ONE).height, simulation.state().player.position.cell());
            prop_assert_eq!(simulation.heights(own).inside(eye), eye, "tick {}", count);
            tick(&mut simulation, &input);
        }
    }

    #[test]
    fn saving_among_heights_and_going_on_equals_not_having_stopped(seed: u64) {
        let prepared = random_level(seed);
        let [mut unbroken, mut resumed] = [(); 2].map(|()| Simulation::new(prepared.clone(), Difficulty::Easy));
        for (count, input) in leaps(seed).take(500).enumerate() {
            if count % 41 == 0 {
                let stored = serde_json::to_string(resumed.state()).unwrap();
                resumed = Simulation::resume(prepared.clone(), serde_json::from_str(&stored).unwrap()).unwrap();
            }
            tick(&mut unbroken, &input);
            tick(&mut resumed, &input);
            prop_assert_eq!(unbroken.state(), resumed.state());
        }
    }
}

#[test]
fn the_random_levels_reach_jumps_crouches_flight_lifts_doors_and_push_walls() {
    let mut reached = BTreeSet::new();
    for seed in 0..48 {
        let mut simulation = Simulation::new(random_level(seed), Difficulty::Easy);
        for input in leaps(seed).take(900) {
            tick(&mut simulation, &input);
            let (player, actors) = (&simulation.state().player, &simulation.state().level.actors);
            let moved = |cell: IVec2| {
                simulation.moved(Fixed::ONE).any(|it| it.0 == cell && it.1 > Fixed::HALF)
            };
            let features = [
                ("air", player.elevation.altitude > 30 * POINTS_PER_UNIT),
                ("crouch", player.is_crouching && !input.buttons.contains(Buttons::CROUCH)),
                ("flight", actors[2].elevation.altitude > 70 * POINTS_PER_UNIT),
                (
                    "lift",
                    simulation.changed_heights(Fixed::ONE).any(|it| it.0 == player.position.cell()),
                ),
                ("door", moved(IVec2::new(0, 3))),
                ("push wall", moved(IVec2::new(1, 3))),
                ("checkpoint", simulation.events().contains(&Event::Checkpoint)),
                ("death", player.health == 0),
            ];
            reached.extend(features.into_iter().filter(|it| it.1).map(|it| it.0));
        }
    }
    assert_eq!(reached.len(), 8, "{reached:?}");
}

#[test]
fn a_state_among_heights_with_any_one_number_changed_is_refused_or_plays_on() {
    let mut simulation = Simulation::new(random_level(1), Difficulty::Easy);
    leaps(1).take(150).for_each(|input| tick(&mut simulation, &input));
    let mut whole = serde_json::to_value(simulation.state()).unwrap();
    assert!(whole.to_string().contains("moving_planes"));
    let (mut refused, mut played) = (0, 0);
    for index in 0..numbers(&mut whole).len() {
        for extreme in [i32::MIN, 600, i32::MAX] {
            let mut changed = whole.clone();
            *numbers(&mut changed).swap_remove(index) = extreme.into();
            let Ok(state) = serde_json::from_value(changed) else { continue };
            let Ok(mut resumed) = Simulation::resume(simulation.prepared().clone(), state) else {
                refused += 1;
                continue;
            };
            leaps(2).take(8).for_each(|input| tick(&mut resumed, &input));
            played += 1;
        }
    }
    assert!(refused > 50 && played > 50, "{refused} and {played}");
}
