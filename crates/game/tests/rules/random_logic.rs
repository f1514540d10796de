//! What holds for any triggers, under any input.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use twinray_fixed::{Fixed, Random};
use twinray_game::{Event, Input, Mode, PreparedLevel, Simulation};
use twinray_level::record::Choice;
use twinray_level::{Action, Difficulty};

use crate::play::{Play, level};
use crate::properties::numbers;
use crate::restless::inputs;

const EVENTS: &str = "'start' | 'enter', cell = [@x, 1], size = [1, 3] | 'leave', cell = [@x, 1], size = [1, 3] | 'switch', switch = 0 \
    | 'use', thing = @thing | 'pickup', thing = 'loot' | 'death', thing = @thing | 'kill_all' | 'timer', period = 1@n | 'timer', period = 1 | 'condition' | 'run'";
const CONDITIONS: &str = "variable = @var, at_least = @n | variable = @var, below = @var | has_key = 'red' | has_item = 'card' | has_weapon = 'gun' \
    | has_ammo = 'shot', above = @n | health = { above = 5@n } | score = { equals = 0 } | difficulty = 'hard' | is_on = @thing | is_open = [5, 2] \
    | is_alive = @thing | chance = 5@n | any = [@conditions] | all = [@conditions] | not = { chance = @n }";
const ACTIONS: &str = "'set', variable = @var, value = @n | 'add', variable = @var, value = @var | 'add', variable = @var, value = 2147483647 \
    | 'open', cell = [5, 2] | 'close', cell = [5, 2] | 'lock', cell = [5, 2] | 'unlock', cell = [5, 2] | 'spawn', name = @thing, revives = @flag \
    | 'remove', name = @thing | 'wake', name = @thing | 'move_thing', name = @thing, x = @x@n@n, y = 1@n@n | 'hurt_thing', name = @thing, amount = 2@n \
    | 'give', kind = @pickup, count = @x | 'take', kind = @pickup | 'hurt', amount = @n | 'heal', amount = 2@n | 'teleport', x = @x@n@n, y = 1@n@n \
    | 'set_tile', cell = [@x, @x], size = [2, 1], tile = { wall = 'jamb' } | 'set_tile', cell = [@x, 1], size = [1, 3], tile = { damage = @n } \
    | 'move_floor', cell = [@x, @x], size = [2, 1], to = @x@n, duration = @n | 'move_ceiling', cell = [@x, 2], to = @x@n, duration = @x@n, damage = @n \
    | 'switch_light', name = 'lamp', on = @flag | 'fade_light', name = 'lamp', to = @n, duration = @n | 'start_emitter', name = 'steam' \
    | 'stop_emitter', name = 'steam' | 'sound', name = 'switch' | 'music' | 'message', text = '{a}' | 'dialog', name = 'ask' | 'cutscene', name = 'look' \
    | 'screen', text = '{b}' | 'shake' | 'flash' | 'wait', duration = @n | 'wait', duration = 4@n | 'run', name = @trigger | 'run', name = @trigger \
    | 'if', if = [@conditions], then = [@actions], else = [@actions] | 'enable', name = @trigger | 'disable', name = @trigger | 'checkpoint' \
    | 'go_to_level', level = 'a.toml' | 'if', if = [{ chance = 5 }], then = [{ do = 'end_level' }] | 'if', if = [{ chance = 1 }], then = [{ do = 'end_game' }]";

/// Replaces each `@word` of `template` with random TOML.
fn fill(template: &str, random: &mut Random) -> String {
    let mut parts = template.split('@');
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| {
        let (word, rest) =
            part.split_at(part.find(|it: char| !it.is_alphabetic()).unwrap_or(part.len()));
        let (options, start, count) = match word {
            "x" => ("1|2|3|4", "", 0),
            "n" => ("0|1|2|5|9", "", 0),
            "flag" => ("true|false", "", 0),
            "var" => ("'a'|'b'", "", 0),
            "thing" => ("'foes'|'loot'|'lever'|'keg'|'self'", "", 0),
            "pickup" => ("'card'|'red_key'|'spare'|'rounds'", "", 0),
            "trigger" => ("'t0'|'t1'|'t2'", "", 0),
            "event" => (EVENTS, "", 0),
            "conditions" => (CONDITIONS, "{ ", 2),
            _ => (ACTIONS, "{ do = ", 6),
        };
        let options = Vec::from_iter(options.split('|').map(str::trim));
        let entries = if count == 0 { 1 } else { random.below(count) };
        let end = if count == 0 { "" } else { " }," };
        let filled =
            (0..entries).map(|_| format!("{start}{}{end}", fill(random.pick(&options), random)));
        text + &String::from_iter(filled) + rest
    })
}

fn random_level(seed: u64) -> Arc<PreparedLevel> {
    let random = &mut Random::new(seed);
    let rules = "[pickups.card]\nsprite = 'spark'\ncarried = true\non_pickup = [@actions]\n\
        [enemies.boss]\nsprite = 'spark'\nhealth = 40\nhealth_bar = 'Boss'\nphases = [{ health = 60, actions = [@actions] }]\non_use = [@actions]\non_death = [@actions]";
    let trigger = |at| {
        format!(
            "{{ name = 't{}', when = @event, repeats = @flag, if = [@conditions], actions = [@actions] }},\n",
            at % 3
        )
    };
    let more = format!(
        "next_level = 'a.toml'\ntriggers = [\n{}]\nlights = [{{ name = 'lamp', x = 96, y = 96, radius = 99 }}]\n\
        emitters = [{{ name = 'steam', effect = 'smoke', x = 96, y = 96 }}]\n\
        dialogs.ask = {{ pages = ['x'], actions = [@actions], choices = [{{ text = 'y', if = [@conditions], actions = [@actions] }}, {{ text = 'z', next = 'ask', if = [{{ chance = 30 }}] }}] }}\n\
        cutscenes = [{{ name = 'look', commands = [{{ tick = 3, do = 'if', if = [], then = [@actions] }}, {{ tick = 6, do = 'end' }}] }}]",
        String::from_iter((0..12).map(trigger)),
    );
    let things = [
        ((1, 1), "kind = 'switch', name = 'lever', on_wall = true"),
        ((3, 2), "kind = 'card', name = 'loot'"),
        ((2, 1), "kind = 'keg', name = 'keg'"),
        ((4, 1), "kind = 'boss', name = 'foes'"),
        ((7, 2), "kind = 'brawler', name = 'foes', hidden = true"),
        ((1, 3), "kind = 'talker', dialog = 'ask'"),
    ];
    let rows = ["#########", "#....#..#", "#.@..D..#", "#....#..#", "#########"];
    let play = Play::with_rules(&fill(rules, random), &level(&rows, &things, &fill(&more, random)));
    play.simulation().prepared().clone()
}

fn tick(simulation: &mut Simulation, input: &Input) {
    simulation.tick(input, &mut ());
    simulation.finish_load(Ok(simulation.prepared().clone())).ok();
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn under_any_triggers_saving_loading_and_going_on_equals_not_having_stopped(seed: u64, gap in 3..60_usize) {
        let room = random_level(seed);
        let mut unbroken = Simulation::new(room.clone(), Difficulty::ALL[gap % 3]);
        let mut resumed = unbroken.clone();
        for (count, input) in inputs(seed).take(500).enumerate() {
            if count % gap == 0 {
                let stored = serde_json::to_string(resumed.state()).unwrap();
                resumed = Simulation::resume(room.clone(), serde_json::from_str(&stored).unwrap()).unwrap();
            }
            tick(&mut unbroken, &input);
            tick(&mut resumed, &input);
            prop_assert!(unbroken.state() == resumed.state(), "tick {count}: {:?}\n{:?}", unbroken.state(), resumed.state());
            prop_assert_eq!(unbroken.events(), resumed.events());
        }
    }
}

#[test]
fn the_random_triggers_have_every_action_and_reach_dialogs_cutscenes_and_the_limit() {
    let mut reached = BTreeSet::new();
    for seed in 0..24 {
        let mut simulation = Simulation::new(random_level(seed), Difficulty::Normal);
        reached.extend(simulation.prepared().level.actions().map(|(_, action)| action.word()));
        for input in inputs(seed).take(500) {
            tick(&mut simulation, &input);
            // These two modes have the same names as actions.
            reached.insert(match simulation.state().mode() {
                Mode::Dialog => "an open dialog",
                Mode::Cutscene => "a running cutscene",
                mode => mode.name(),
            });
            reached.extend(simulation.events().iter().filter_map(|event| match event {
                Event::LogicError(_) => Some("the limit"),
                Event::Checkpoint => Some("a checkpoint"),
                _ => None,
            }));
        }
    }
    let others = [
        "playing",
        "transition",
        "an open dialog",
        "a running cutscene",
        "the limit",
        "a checkpoint",
    ];
    let wanted = Action::Checkpoint.words().iter().chain(&others);
    assert_eq!(Vec::from_iter(wanted.filter(|word| !reached.contains(*word))), [&""; 0]);
}

#[test]
fn a_state_of_running_actions_with_any_one_number_changed_is_refused_or_plays_on() {
    let mut played = 0;
    for seed in 0..4 {
        let room = random_level(seed);
        let mut simulation = Simulation::new(room.clone(), Difficulty::Normal);
        inputs(seed).take(80).for_each(|input| tick(&mut simulation, &input));
        let whole = serde_json::to_value(simulation.state()).unwrap();
        for index in 0..numbers(&mut whole.clone()).len().min(400) {
            for extreme in [serde_json::json!(-1), 77.into(), u32::MAX.into(), u64::MAX.into()] {
                let mut changed = whole.clone();
                *numbers(&mut changed).swap_remove(index) = extreme;
                let Ok(state) = serde_json::from_value(changed) else { continue };
                let Ok(mut simulation) = Simulation::resume(room.clone(), state) else { continue };
                inputs(seed).take(4).for_each(|input| tick(&mut simulation, &input));
                simulation.light_weights(|_, weight| assert!(weight <= 256));
                let _ = (
                    simulation.page(),
                    simulation.game_tally(),
                    simulation.thing_snapshots(Fixed::HALF).count(),
                );
                played += 1;
            }
        }
    }
    assert!(played > 500, "{played}");
}
