//! The events that set triggers off, and their conditions.

use twinray_game::Event;
use twinray_level::Difficulty;

use crate::play::{Play, level};

const HALL: [&str; 3] = ["#########", "#@....D.#", "#########"];

/// A trigger with these `keys`, which adds 1 to `n`.
fn counter(keys: &str) -> String {
    format!("[[triggers]]\n{keys}\nactions = [{{ do = 'add', variable = 'n', value = 1 }}]\n")
}

#[test]
fn start_goes_off_before_the_first_tick_and_on_each_arrival_if_it_repeats() {
    let exit = |to: &str| {
        format!(
            "[[triggers]]\nwhen = 'enter'\ncell = [2, 1]\nrepeats = true\nactions = [{{ do = 'go_to_level', level = '{to}' }}]\n"
        )
    };
    for (repeats, times) in [(false, 1), (true, 2)] {
        let mut play = Play::new(
            &HALL,
            &[],
            &(counter(&format!("when = 'start'\nrepeats = {repeats}")) + &exit("b.toml")),
        );
        play.write("b.toml", &level(&HALL, &[], &exit("a.toml")));
        assert_eq!(play.variable("n"), 1);
        play.until("forward", |play| play.file() == "b.toml");
        play.until("forward", |play| play.file() == "a.toml");
        assert_eq!(play.run("20").variable("n"), times);
    }
}

#[test]
fn leave_goes_off_on_the_way_out() {
    let mut play = Play::new(&HALL, &[], &counter("when = 'leave'\ncell = [2, 1]\nrepeats = true"));
    assert_eq!(play.run("25 forward").variable("n"), 0);
    assert_eq!(play.run("15 forward").variable("n"), 1);
    assert_eq!(play.run("40 back").variable("n"), 2);
}

#[test]
fn any_named_thing_can_be_used_or_taken() {
    let things = [((2, 1), "kind = 'gold', name = 'it'"), ((4, 1), "kind = 'post', name = 'post'")];
    let triggers = counter("when = 'pickup'\nthing = 'it'")
        + &counter("when = 'use'\nthing = 'post'\nrepeats = true");
    let mut play = Play::new(&HALL, &things, &triggers);
    assert_eq!(play.run("1 use, 1").variable("n"), 0);
    assert_eq!(play.run("50 forward").variable("n"), 1);
    assert_eq!(play.run("1 use, 1, 1 use, 1").variable("n"), 3);
}

#[test]
fn death_waits_for_the_whole_group() {
    let things = [2, 3].map(|x| ((x, 1), "kind = 'dummy', name = 'pair'"));
    let mut play = Play::new(&HALL, &things, &counter("when = 'death'\nthing = 'pair'"));
    play.until("fire", |play| !play.actor(0).is_active());
    assert_eq!(play.run("1").variable("n"), 0);
    play.until("fire", |play| !play.actor(1).is_active());
    assert_eq!(play.run("1").variable("n"), 1);
}

#[test]
fn a_timer_counts_ticks_of_play_through_a_save() {
    let mut play = Play::new(&HALL, &[], &counter("when = 'timer'\nperiod = 50\nrepeats = true"));
    assert_eq!(play.run("49").save_and_load().variable("n"), 0);
    assert_eq!(play.run("1").variable("n"), 1);
    assert_eq!(play.run("149").variable("n"), 3);
}

#[test]
fn a_trigger_whose_condition_fails_can_go_off_later() {
    let trigger = counter("when = 'enter'\ncell = [2, 1]\nif = [{ score = { at_least = 100 } }]");
    let mut play = Play::new(&HALL, &[((4, 1), "kind = 'gold'")], &trigger);
    assert_eq!(play.run("60 forward").variable("n"), 0);
    assert_eq!(play.run("60 back, 60 forward").variable("n"), 1);
}

#[test]
fn each_condition_holds_when_it_should() {
    let things = [
        ((2, 1), "kind = 'switch', name = 'lever'"),
        ((4, 1), "kind = 'dummy', name = 'one'"),
        ((5, 1), "kind = 'dummy', name = 'ghost', hidden = true"),
    ];
    let setup = "[[triggers]]\nwhen = 'start'\nactions = [{ do = 'set', variable = 'a', value = 3 }, { do = 'set', variable = 'b', value = 'a' }, { do = 'give', kind = 'red_key' }]\n";
    let holding = "variable = 'a' | variable = 'a', equals = 'b' | variable = 'a', at_least = 3, at_most = 3 \
        | variable = 'a', above = 2, below = 4 | has_key = 'red' | has_weapon = 'gun' | has_ammo = 'shot', equals = 10 \
        | health = { at_least = 100 } | score = { below = 1 } | difficulty = 'hard' | is_alive = 'one' | chance = 100 \
        | all = [] | any = [{ chance = 0 }, { variable = 'a' }] | not = { is_on = 'lever' }";
    let failing = "variable = 'n' | variable = 'a', above = 'b' | variable = 'a', below = 3 | has_key = 'blue' \
        | has_weapon = 'spare' | health = { at_most = 99 } | difficulty = 'easy' | is_alive = 'ghost' | chance = 0 \
        | is_on = 'lever' | is_open = [6, 1] | any = [] | all = [{ chance = 0 }, { variable = 'a' }] | variable = ''";
    for (conditions, expected) in [(holding, 1), (failing, 0)] {
        for condition in conditions.split('|') {
            let trigger = counter(&format!("when = 'condition'\nif = [{{ {condition} }}]"));
            let mut play =
                Play::of(&level(&HALL, &things, &format!("{setup}{trigger}")), Difficulty::Hard);
            assert_eq!(play.run("3").variable("n"), expected, "{condition}");
        }
    }
}

#[test]
fn chance_is_seeded_and_near_its_share() {
    let trigger = counter("when = 'timer'\nperiod = 1\nrepeats = true\nif = [{ chance = 30 }]");
    let [one, other] = [(); 2].map(|()| Play::new(&HALL, &[], &trigger).run("2000").variable("n"));
    assert!(one == other && (540..660).contains(&one), "{one} and {other}");
}

#[test]
fn every_thing_of_a_kind_behaves_alike_and_the_games_triggers_run_in_each_level() {
    let rules = "crate = { sprite = 'spark', health = 5, on_death = [{ do = 'add', variable = 'broken', value = 1 }] }\n\
        [pickups.card]\nsprite = 'spark'\ncarried = true\non_pickup = [{ do = 'add', variable = 'cards', value = 1 }]\n";
    let things = [
        ((2, 1), "kind = 'card'"),
        ((3, 1), "kind = 'card'"),
        ((4, 1), "kind = 'crate'"),
        ((5, 1), "kind = 'crate'"),
    ];
    let exit = "[[triggers]]\nwhen = 'enter'\ncell = [5, 1]\nactions = [{ do = 'go_to_level', level = 'b.toml' }]";
    let mut play = Play::with_rules(
        &(rules.to_owned() + &counter("when = 'start'")),
        &level(&HALL, &things, exit),
    );
    play.write("b.toml", &level(&HALL, &[], ""));
    play.run("40 fire").until("forward", |play| play.file() == "b.toml");
    assert_eq!(["broken", "cards", "n"].map(|name| play.variable(name)), [2; 3]);
    assert_eq!(play.player().items["card"], 2);
}

#[test]
fn triggers_that_run_each_other_are_stopped_and_named() {
    let trigger = |name: &str, when: &str, other: &str| {
        format!(
            "[[triggers]]\nname = '{name}'\n{when}\nrepeats = true\nactions = [{{ do = 'run', name = '{other}' }}, {{ do = 'run', name = '{other}' }}]\n"
        )
    };
    let mut play = Play::new(
        &HALL,
        &[],
        &(trigger("ping", "when = 'timer'\nperiod = 1", "pong")
            + &trigger("pong", "when = 'run'", "ping")),
    );
    play.run("20 forward");
    let message =
        "Stopped a loop of triggers that ran over 16384 actions in one tick: \"ping\", \"pong\"";
    assert_eq!((play.toast(), play.place().x), (message, 156));
    assert!(play.events.contains(&Event::LogicError(message.into())));
    assert_eq!(play.session.take_notices(), [format!("error: {message}")]);
}

#[test]
fn check_finds_a_variable_that_no_level_sets_and_a_name_that_none_has() {
    let reader = counter("when = 'condition'\nif = [{ variable = 'plates' }]");
    let rules = "bell = { sprite = 'spark', on_use = [{ do = 'spawn', name = 'guards' }] }";
    let play = Play::with_rules(rules, &level(&HALL, &[], &reader));
    let warnings = play.warnings().join("\n");
    assert!(
        warnings.contains("a.toml:")
            && warnings.contains("the variable \"plates\" is read, but no action sets it"),
        "{warnings}"
    );
    assert!(warnings.contains("there is no thing called \"guards\" in any level"), "{warnings}");
    let setter =
        "[[triggers]]\nwhen = 'start'\nactions = [{ do = 'set', variable = 'plates', value = 1 }]";
    play.write("b.toml", &level(&HALL, &[((2, 1), "kind = 'dummy', name = 'guards'")], setter));
    assert_eq!(play.warnings(), [""; 0]);

    play.write(
        "a.toml",
        &level(
            &HALL,
            &[((2, 1), "kind = 'dummy', name = 'boss'")],
            &counter("when = 'death'\nthing = 'bos'"),
        ),
    );
    let error = play.session.game_files().unwrap().load("a.toml").unwrap_err().to_string();
    assert!(error.contains("a.toml:13:9") && error.contains("did you mean \"boss\""), "{error}");
}

#[test]
fn a_loop_at_the_start_is_reported_and_only_delays_another_run() {
    let looping = |when: &str| {
        format!(
            "[[triggers]]\nname = 'loop'\n{when}\nrepeats = true\nactions = [{{ do = 'run', name = 'loop' }}]\n"
        )
    };
    assert_eq!(
        Play::new(&HALL, &[], &looping("when = 'start'")).run("1").session.take_notices().len(),
        1
    );
    let innocent =
        "[[triggers]]\nwhen = 'timer'\nperiod = 2\nactions = [{ do = 'run', name = 'count' }]\n";
    let triggers =
        looping("when = 'timer'\nperiod = 1") + innocent + &counter("name = 'count'\nwhen = 'run'");
    assert_eq!(Play::new(&HALL, &[], &triggers).run("3").variable("n"), 1);
}

#[test]
fn a_kinds_actions_run_before_a_pickups_trigger_is_tested() {
    let rules = "[pickups.card]\nsprite = 'spark'\non_pickup = [{ do = 'add', variable = 'cards', value = 1 }]";
    let trigger = counter("when = 'pickup'\nthing = 'it'\nif = [{ variable = 'cards' }]");
    let mut play =
        Play::with_rules(rules, &level(&HALL, &[((2, 1), "kind = 'card', name = 'it'")], &trigger));
    assert_eq!(play.run("30 forward").variable("n"), 1);
}

#[test]
fn one_death_is_one_event_whatever_the_chance_and_a_missing_boss_counts_as_dead() {
    let group = |keys: &str| {
        counter(&format!("when = 'death'\nthing = 'it'\nrepeats = true\n{keys}")).repeat(200)
    };
    let mut play = Play::new(
        &HALL,
        &[((2, 1), "kind = 'dummy', name = 'it'")],
        &group("if = [{ chance = 50 }]"),
    );
    assert!((80..120).contains(&play.run("40 fire, 100").variable("n")));
    let only_hard = [((2, 1), "kind = 'dummy', name = 'it', from_difficulty = 'hard'")];
    assert_eq!(Play::new(&HALL, &only_hard, &group("")).run("9").variable("n"), 200);
}

#[test]
fn an_exit_by_way_of_a_dialog_or_another_trigger_works_again_on_coming_back() {
    let leave = |to: &str| {
        format!(
            "actions = [{{ do = 'go_to_level', level = '{to}' }}, {{ do = 'add', variable = 'n', value = 1 }}]"
        )
    };
    for action in ["run", "dialog"] {
        let enter = format!(
            "[[triggers]]\nwhen = 'enter'\ncell = [2, 1]\nactions = [{{ do = '{action}', name = 'exit' }}]"
        );
        let exits = format!(
            "[[triggers]]\nname = 'exit'\nwhen = 'run'\n{0}\n[dialogs.exit]\npages = ['Bye']\n{0}",
            leave("b.toml")
        );
        let mut play = Play::new(&HALL, &[], &format!("{enter}\n{exits}"));
        play.write(
            "b.toml",
            &level(
                &HALL,
                &[],
                &format!("[[triggers]]\nwhen = 'enter'\ncell = [2, 1]\n{}", leave("a.toml")),
            ),
        );
        for (count, file) in (1..).zip(["b.toml", "a.toml", "b.toml"]) {
            play.until("forward use", |play| play.file() == file);
            assert_eq!(play.variable("n"), count, "the action after `go_to_level` has run");
        }
    }
}

#[test]
fn the_exit_of_a_kind_works_again_on_coming_back_unless_there_is_another() {
    let go = |to: &str| format!("[{{ do = 'go_to_level', level = '{to}' }}]");
    let door = |x: i32, to: &str| {
        format!("[[triggers]]\nwhen = 'enter'\ncell = [{x}, 1]\nactions = {}\n", go(to))
    };
    let kinds = [
        ("exit = { sprite = 'spark', health = 1, on_death = @ }", "fire"),
        ("[pickups.exit]\nsprite = 'spark'\ncarried = true\non_pickup = @", "forward"),
    ];
    for (kind, held) in kinds {
        for (more, last) in [(String::new(), "b.toml"), (door(5, "b.toml"), "a.toml")] {
            let first = level(&HALL, &[((2, 1), "kind = 'exit'")], &more);
            let mut play = Play::with_rules(&kind.replace('@', &go("b.toml")), &first);
            play.write("b.toml", &level(&HALL, &[], &door(2, "a.toml")));
            play.until(held, |play| play.file() == "b.toml");
            play.until("forward", |play| play.file() == "a.toml");
            assert_eq!(play.run("100").file(), last, "{kind}");
        }
    }
}
