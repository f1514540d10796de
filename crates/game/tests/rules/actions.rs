//! What each action does.

use std::path::Path;

use glam::IVec2;
use twinray_formats::{GameFiles, Save};
use twinray_game::{Activity, Buttons, Event, Input, Mode};
use twinray_level::{Difficulty, TileKind};

use crate::play::{Play, level, middle};

const HALL: [&str; 4] = ["#########", "#@.D....#", "#..#....#", "#########"];

/// A level whose `actions` run in its first tick.
fn doing(things: &[((i32, i32), &str)], actions: &str, more: &str) -> Play {
    Play::new(
        &HALL,
        things,
        &format!("{more}\n[[triggers]]\nwhen = 'timer'\nperiod = 1\nactions = [{actions}]"),
    )
}

#[test]
fn a_wait_holds_back_the_later_actions_through_a_save() {
    let mut play = doing(
        &[],
        "{ do = 'set', variable = 'n', value = 4 }, { do = 'wait', duration = 10 }, { do = 'add', variable = 'n', value = 'n' }, { do = 'message', text = '{n} {m} {{n}}' }",
        "",
    );
    assert_eq!(play.run("10").save_and_load().variable("n"), 4);
    assert_eq!((play.run("1").variable("n"), play.toast()), (8, "8 {m} {8}"));
}

#[test]
fn a_text_shows_a_variable_that_only_another_level_sets() {
    let mut play = doing(&[], "{ do = 'message', text = '{gems} gems' }", "");
    play.write("b.toml", &level(&HALL, &[], "[[triggers]]\nwhen = 'start'\nactions = [{ do = 'add', variable = 'gems', value = 1 }]"));
    play.session = play.twin();
    assert_eq!(play.run("1").toast(), "0 gems");
}

#[test]
fn a_branch_takes_one_way_and_goes_on() {
    for (chance, expected) in [(100, 101), (0, 110)] {
        let add = |value: i32| format!("{{ do = 'add', variable = 'n', value = {value} }}");
        let branch = format!(
            "{{ do = 'if', if = [{{ chance = {chance} }}], then = [{}], else = [{{ do = 'wait', duration = 2 }}, {}] }}, {}",
            add(1),
            add(10),
            add(100)
        );
        assert_eq!(doing(&[], &branch, "").run("5").variable("n"), expected);
    }
}

#[test]
fn doors_are_locked_unlocked_opened_and_closed() {
    let by_hand = "25 forward, 1 use, 40";
    let door = |actions: &str, script: &str| {
        let list = actions.split(' ').map(|it| format!("{{ do = '{it}', cell = [3, 1] }},"));
        doing(&[], &String::from_iter(list), "").run(script).door(3, 1)
    };
    assert_eq!([door("lock", by_hand), door("lock unlock", by_hand)], [0, 32]);
    assert_eq!([door("lock open", "40"), door("open close", "40")], [32, 0]);
}

#[test]
fn a_door_and_a_new_wall_wait_for_the_player_to_leave() {
    let actions = "{ do = 'set_tile', cell = [1, 1], tile = { wall = 'jamb' } }, { do = 'set', variable = 'done', value = 1 }";
    let mut play = doing(&[], actions, "");
    assert_eq!(play.run("30").variable("done"), 0);
    assert_eq!(play.run("25 forward").save_and_load().variable("done"), 1);
    assert!(matches!(play.simulation().tile(IVec2::ONE).unwrap().kind, TileKind::Wall { .. }));
    assert_eq!(play.run("40 back").place().x, 128 + 16);

    let more =
        "[[triggers]]\nwhen = 'enter'\ncell = [3, 1]\nactions = [{ do = 'close', cell = [3, 1] }]";
    let mut play = doing(&[], "{ do = 'open', cell = [3, 1] }", more);
    assert_eq!(play.run("40, 40 forward, 60").door(3, 1), 32);
    assert_eq!(play.run("30 forward, 40").door(3, 1), 0);
}

#[test]
fn a_wall_that_is_taken_away_lets_bodies_through_and_a_new_floor_hurts() {
    let mut play = doing(&[], "{ do = 'set_tile', cell = [3, 2], tile = { damage = 60 } }", "");
    assert_eq!(play.run("21 right, 43 forward").place(), IVec2::new(225, 159));
    let before = play.player().health;
    assert_eq!(before - play.run("30").player().health, 30);
}

#[test]
fn things_are_spawned_moved_hurt_removed_and_revived() {
    let things = [((5, 1), "kind = 'dummy', name = 'it', hidden = true")];
    let steps = [
        "do = 'spawn'",
        "do = 'move_thing', x = 400, y = 150",
        "do = 'hurt_thing', amount = 30",
        "do = 'spawn'",
        "do = 'spawn', revives = true",
        "do = 'remove'",
    ];
    let actions =
        steps.map(|step| format!("{{ {step}, name = 'it' }}, {{ do = 'wait', duration = 1 }},"));
    let mut play = doing(&things, &actions.concat(), "");
    assert_eq!(
        (play.actor(0).activity, play.simulation().tally().kills),
        (Activity::Hidden, [0, 0])
    );
    let states = [(); 6].map(|()| (play.run("1").actor(0).activity, play.actor(0).position.whole));
    let (home, away) = (middle(5, 1), IVec2::new(400, 150));
    use Activity::{Chasing, Dead, Hidden};
    assert_eq!(
        states,
        [
            (Chasing, home),
            (Chasing, away),
            (Dead, away),
            (Dead, away),
            (Chasing, home),
            (Hidden, home)
        ]
    );
}

#[test]
fn give_and_take_count_and_stop_at_the_limits() {
    let mut play = doing(
        &[],
        "{ do = 'give', kind = 'rounds', count = 9 }, { do = 'give', kind = 'spare' }, { do = 'give', kind = 'gold', count = 2 }, { do = 'give', kind = 'red_key' }, { do = 'hurt', amount = 30 }, { do = 'heal', amount = 5 }, { do = 'wait', duration = 1 }, \
        { do = 'take', kind = 'rounds', count = 99 }, { do = 'take', kind = 'spare' }, { do = 'take', kind = 'gold' }, { do = 'take', kind = 'red_key' }",
        "",
    );
    let mut holdings = || {
        let player = play.run("1").player();
        (
            player.ammo["shot"],
            player.weapon.clone().unwrap(),
            player.score,
            player.keys.len(),
            player.health,
        )
    };
    assert_eq!(
        [holdings(), holdings()],
        [(20, "spare".into(), 200, 1, 75), (0, "club".into(), 100, 0, 75)]
    );
}

#[test]
fn two_teleporters_that_lead_to_each_other_take_one_step_at_a_time() {
    let pad = |x: i32, to: i32| {
        format!(
            "[[triggers]]\nwhen = 'enter'\ncell = [{x}, 1]\nrepeats = true\nactions = [{{ do = 'teleport', x = {}, y = 96 }}]\n",
            to * 64 + 32
        )
    };
    let mut play = Play::new(&HALL, &[], &(pad(2, 6) + &pad(6, 2)));
    assert_eq!(play.run("11 forward, 30").place(), middle(6, 1));
    assert_eq!(play.run("15 back, 5 forward, 30").place(), middle(2, 1));
}

#[test]
fn a_light_fades_from_where_it_is() {
    let light = "lights = [{ name = 'lamp', x = 96, y = 96, radius = 99, on = false }]";
    let mut play = doing(
        &[],
        "{ do = 'fade_light', name = 'lamp', to = 100, duration = 8 }, { do = 'wait', duration = 12 }, { do = 'switch_light', name = 'lamp', on = false }",
        light,
    );
    let weights = [4, 4, 5].map(|ticks| {
        let mut found = None;
        play.run(&ticks.to_string()).simulation().light_weights(|_, weight| found = Some(weight));
        found.unwrap()
    });
    assert_eq!(weights, [128, 256, 0]);
    let turning_back = "{ do = 'fade_light', name = 'lamp', to = 100, duration = 8 }, { do = 'wait', duration = 4 }, { do = 'fade_light', name = 'lamp', to = 0, duration = 8 }";
    let mut found = None;
    doing(&[], turning_back, light).run("8").simulation().light_weights(|_, it| found = Some(it));
    assert_eq!(found, Some(64), "half way down from half way up");
}

#[test]
fn a_wait_stops_while_the_player_is_in_another_level() {
    let back = "[[triggers]]\nwhen = 'timer'\nperiod = 200\nactions = [{ do = 'go_to_level', level = 'a.toml' }]";
    let waiting = "[[triggers]]\nwhen = 'start'\nactions = [{ do = 'music', name = 'switch' }, { do = 'wait', duration = 50 }, { do = 'set', variable = 'n', value = 1 }]";
    let mut play = doing(
        &[],
        "{ do = 'if', if = [{ not = { variable = 'left' } }], then = [{ do = 'set', variable = 'left', value = 1 }, \
        { do = 'go_to_level', level = 'b.toml', arrival = { x = 300, y = 100 } }] }",
        waiting,
    );
    play.write("b.toml", &level(&HALL, &[], back));
    assert_eq!((play.run("100").place(), play.simulation().music()), (IVec2::new(300, 100), None));
    play.save_and_load().until("", |play| play.file() == "a.toml" && play.mode() == Mode::Playing);
    assert_eq!(play.simulation().music(), Some("switch"));
    assert_eq!(play.until("", |play| play.variable("n") == 1), 49);
}

#[test]
fn a_restart_has_the_level_the_variables_and_the_waits_of_the_checkpoint() {
    let actions = "{ do = 'spawn', name = 'it' }, { do = 'set', variable = 'n', value = 1 }, { do = 'checkpoint' }, { do = 'wait', duration = 60 }, { do = 'add', variable = 'n', value = 1 }, { do = 'remove', name = 'it' }, { do = 'hurt', amount = 100 }";
    let mut play = doing(&[((5, 1), "kind = 'dummy', name = 'it', hidden = true")], actions, "");
    assert!(play.run("1").events.contains(&Event::Checkpoint));
    for _ in 0..2 {
        play.until("", |play| play.mode() == Mode::Dead);
        assert_eq!((play.variable("n"), play.actor(0).is_active()), (2, false));
        play.run("1 restart").until("", |play| play.mode() == Mode::Playing);
        assert_eq!((play.variable("n"), play.actor(0).is_active()), (1, true));
    }
}

#[test]
fn a_cutscenes_actions_run_even_if_it_is_skipped() {
    let cutscene = "[[cutscenes]]\nname = 'look'\ncommands = [{ tick = 50, do = 'add', variable = 'n', value = 1 }, { tick = 99, do = 'end' }]";
    for script in ["200", "5, 1 skip, 2"] {
        let mut play = doing(
            &[],
            "{ do = 'cutscene', name = 'look' }, { do = 'add', variable = 'after', value = 'n' }",
            cutscene,
        );
        assert_eq!((play.run("3").mode(), play.variable("n")), (Mode::Cutscene, 0));
        assert_eq!([play.run(script).variable("n"), play.variable("after")], [1, 1]);
    }
}

#[test]
fn several_switches_work_one_door() {
    let things = [1, 2].map(|y| ((2, y), "kind = 'switch', door = [3, 1]"));
    let mut play = Play::new(&HALL, &things, "");
    assert_eq!(play.run("1 use, 40").door(3, 1), 32);
    assert_eq!(play.run("21 right, 1 use, 40").door(3, 1), 0);
}

#[test]
fn the_format_2_sample_and_its_save_play_to_the_end() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/logic");
    let read = |file: &str| std::fs::read_to_string(folder.join(file)).unwrap();
    let mut play = Play::in_game(&read("game.toml"), &read("levels/a.toml"), Difficulty::Normal);
    assert_eq!(play.warnings(), [""; 0]);
    play.run("1 use, 20 forward, 50");
    let mut stored = Play { session: play.twin(), ..Play::new(&HALL, &[], "") };
    stored.session.restore(Save::read(&folder.join("save.json")).unwrap()).unwrap();
    assert!(GameFiles::open(Some(&folder)).unwrap().load("a.toml").is_ok());
    for play in [&mut play, &mut stored] {
        assert_eq!((play.run("200").place(), play.toast()), (middle(6, 1), "1 dead"));
        let names = ["visits", "cards", "copy", "clock", "phases", "deaths"];
        assert_eq!(names.map(|name| play.variable(name)), [1, 1, 1, 3, 1, 1]);
        assert_eq!((play.player().items["card"], play.player().health), (3, 97));
        play.run("15 forward");
        // A screen, the tally, the outro, and the two screens of the ending.
        for panel in 1..=5 {
            assert_eq!(play.run("1").mode(), Mode::Dialog);
            assert_eq!(play.run("1 use").events.contains(&Event::Finished), panel == 5);
        }
    }
}

#[test]
fn a_door_that_an_action_locks_starts_as_a_plain_one() {
    let arena = "[[triggers]]\nwhen = 'run'\nactions = [{ do = 'lock', cell = [3, 1] }, { do = 'open', cell = [3, 1] }]";
    assert_eq!(Play::new(&HALL, &[], arena).run("25 forward, 1 use, 40").door(3, 1), 32);
}

#[test]
fn a_repeating_action_that_is_blocked_does_not_pile_up() {
    let timer = "[[triggers]]\nwhen = 'timer'\nperiod = 10\nrepeats = true\n\
        actions = [{ do = 'set_tile', cell = [1, 1], tile = { wall = 'jamb' } }, { do = 'add', variable = 'n', value = 1 }]";
    let mut play = Play::new(&HALL, &[], timer);
    play.run("200").until("forward", |play| play.variable("n") > 0);
    assert_eq!(play.variable("n"), 1);
}

#[test]
fn a_checkpoint_that_cannot_be_survived_can_be_left_for_the_start() {
    let mut play = doing(
        &[],
        "{ do = 'wait', duration = 20 }, { do = 'checkpoint' }, { do = 'checkpoint' }, { do = 'hurt', amount = 100 }",
        "",
    );
    assert_eq!(play.run("30 forward, 1 restart, 5").save_and_load().mode(), Mode::Dead);
    let buttons = Buttons::RESTART | Buttons::FROM_ENTRY;
    play.session.tick(&Input { buttons, ..Input::default() }, &mut ());
    assert_eq!((play.run("5").mode(), play.place()), (Mode::Playing, middle(1, 1)));
}

#[test]
fn no_cutscene_or_choice_is_lost_to_a_dialog_a_checkpoint_or_a_skip() {
    let adding =
        |value: i32| format!("{{ tick = 2, do = 'add', variable = 'n', value = {value} }}");
    let parts = format!(
        "dialogs.talk = {{ pages = ['x'], actions = [{{ do = 'checkpoint' }}, {{ do = 'cutscene', name = 'second' }}] }}\n\
        dialogs.ask = {{ pages = ['x'], actions = [{{ do = 'set', variable = 'yes', value = 100 }}] }}\n\
        cutscenes = [{{ name = 'first', commands = [{}] }}, {{ name = 'second', skips_to_end = true, commands = [{}, \
        {{ tick = 900, do = 'dialog', name = 'ask' }}, {{ tick = 900, do = 'add', variable = 'n', value = 'yes' }}] }}]\n\
        triggers = [{{ when = 'timer', period = 1, dialog = 'talk', cutscene = 'first' }}]",
        adding(1),
        adding(10),
    );
    let mut play = Play::new(&HALL, &[], &parts);
    assert_eq!(play.run("2, 1 use, 20, 1 skip, 2, 1 use, 5").variable("n"), 111);
    assert_eq!(play.run("1 pause, 1 restart").variable("n"), 1);
}

#[test]
fn an_update_keeps_a_set_tile_and_tells_like_triggers_apart() {
    let trigger = |variable: &str, actions: &str| {
        format!(
            "[[triggers]]\nwhen = 'condition'\nif = [{{ not = {{ variable = '{variable}' }} }}]\nactions = [{actions}]\n"
        )
    };
    let (opening, count) = (
        "{ do = 'set_tile', cell = [3, 2], tile = {} }",
        "{ do = 'add', variable = 'n', value = 1 }",
    );
    let mut play = Play::new(&HALL, &[], &(trigger("a", count) + &trigger("n", opening)));
    play.run("3");
    let later = trigger("b", count)
        + &trigger("a", count)
        + &trigger("n", &format!("{{ do = 'shake' }}, {opening}"));
    play.write("a.toml", &level(&HALL, &[], &later));
    assert_eq!(play.save_and_load().run("3").variable("n"), 2);
    assert_eq!(play.simulation().tile(IVec2::new(3, 2)).unwrap().kind, TileKind::Open);
}
