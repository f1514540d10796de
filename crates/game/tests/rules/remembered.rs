//! Coming back to a level, and restarting one.

use glam::IVec2;
use twinray_game::{Activity, Event, Modal, Mode};

use crate::play::{Play, level, middle, spy};

/// A transition from `cell` of the top row, with no fade, to the middle of `arrival`, facing west.
fn exit(cell: i32, target: &str, arrival: i32) -> String {
    format!(
        "transitions = [{{ cell = [{cell}, 0], target = '{target}', fade = false, \
         arrival = {{ x = {}, y = 32, angle = 256 }} }}]\n",
        middle(arrival, 0).x
    )
}

/// `a.toml` is `row`, whose last cell leads to `b.toml`. Walking on there leads back to `arrival`.
fn hub(row: &str, things: &[((i32, i32), &str)], more: &str, arrival: i32) -> Play {
    let play = Play::new(&[row], things, &(exit(row.len() as i32 - 1, "b.toml", 2) + more));
    play.write("b.toml", &level(&["P.@"], &[], &exit(0, "a.toml", arrival)));
    play
}

impl Play {
    /// Walks on until the level is `file`.
    pub(crate) fn walk_to(&mut self, file: &str) -> &mut Self {
        self.until("forward", |play| play.file() == file);
        self
    }

    fn there_and_back(&mut self) -> &mut Self {
        self.walk_to("b.toml").walk_to("a.toml")
    }

    fn die_and_restart(&mut self) -> &mut Self {
        self.run_with("1", &mut spy(|simulation| simulation.hurt_player(1000))).run("1 restart")
    }
}

const GOLD: ((i32, i32), &str) = ((1, 0), r#"kind = "gold""#);
const KEY: ((i32, i32), &str) = ((0, 0), r#"kind = "key""#);

#[test]
fn a_door_that_a_key_was_spent_on_is_still_unlocked() {
    let mut play = hub("@K.P", &[KEY], "", 2);
    play.run("1, 1 use, 40").there_and_back();
    assert_eq!((play.door(1, 0), play.player().keys.len()), (32, 0));
    assert_eq!(play.run("1 use, 40").door(1, 0), 0);
    assert_eq!(play.run("1 use, 40").door(1, 0), 32, "it needs no second key");
}

#[test]
fn things_triggers_the_automap_and_the_tally_are_as_they_were_left() {
    let things = [GOLD, ((2, 0), r#"kind = "dummy""#), ((0, 0), r#"kind = "switch""#)];
    let trigger = r#"triggers = [{ when = "enter", cell = [3, 0], dialog = "a" }]
        dialogs.a.pages = ["Once"]"#;
    let mut play = hub("@....P", &things, trigger, 4);
    play.run("1 use, 1 weapon-2, 40 fire, 60 forward, 1 use");
    play.until("forward", |play| play.mode() == Mode::Transition || play.place().x >= 315);
    let left = play.state().level.clone();
    play.there_and_back();
    let activities = [0, 1, 2].map(|index| play.actor(index).activity);
    assert_eq!(activities, [Activity::Absent, Activity::Dead, Activity::On]);
    assert_eq!(play.state().level.seen, left.seen);
    assert_eq!(
        (play.simulation().tally().treasure, play.state().level.played),
        ([1, 1], left.played + 1)
    );
    assert_eq!((play.run("80 forward").mode(), play.player().score), (Mode::Playing, 107));
}

#[test]
fn a_save_holds_the_levels_that_were_left() {
    let mut play = hub("@.P", &[GOLD], "", 1);
    let path = play.folder.path().join("save");
    play.walk_to("b.toml").session.save().write(&path).unwrap();
    play.session = play.twin();
    play.session.restore(twinray_formats::Save::read(&path).unwrap()).unwrap();
    assert_eq!(play.walk_to("a.toml").run("5").player().score, 100);
}

#[test]
fn a_level_that_opts_out_starts_afresh() {
    let mut play = hub("@.P", &[GOLD], "remembered = false", 1);
    assert_eq!(play.there_and_back().run("1").player().score, 200);
}

#[test]
fn a_new_game_remembers_nothing() {
    let mut play = hub("@.P", &[GOLD], "", 1);
    play.walk_to("b.toml").session.new_game(Default::default(), false).unwrap();
    assert_eq!(play.run("20 forward").player().score, 100);
}

#[test]
fn a_portal_within_one_level_resets_nothing() {
    for more in ["", "remembered = false"] {
        let way = exit(2, "a.toml", 0).replace("256", "0");
        let mut play = Play::new(&["@.P"], &[GOLD], &(way + more));
        assert_eq!((play.run("400 forward").player().score, play.state().level.played), (100, 400));
        assert!(!play.events.contains(&Event::LevelEntered));
        assert_eq!(play.die_and_restart().player().score, 0);
    }
}

#[test]
fn a_trigger_that_ends_the_level_can_do_so_again_unless_that_would_shut_the_player_out() {
    let portal = exit(2, "b.toml", 0);
    for (row, when, way, ends_again) in [
        ("@.P", "when = 'enter', cell = [1, 0]", portal.as_str(), true),
        ("@..", "when = 'kill_all'", "", true),
        ("@.P", "when = 'kill_all'", &portal, false),
    ] {
        let more =
            format!("{way}next_level = 'b.toml'\ntriggers = [{{ {when}, ends_level = true }}]");
        let mut play = Play::new(&[row], &[], &more);
        play.write("b.toml", &level(&["@P"], &[], &exit(1, "a.toml", 0)));
        play.run("20 forward, 1 use").there_and_back().run("20 back");
        assert_eq!(play.state().level.modal == Some(Modal::Tally), ends_again, "{when} {way}");
    }
}

#[test]
fn a_cutscene_runs_again_only_if_it_carries_the_player_where_they_cannot_walk() {
    let ride = "commands = [{ tick = 0, do = 'move', x = 224, y = 32, duration = 9 }]";
    let scripts = [
        format!("cutscenes = [{{ autoplay = true, {ride} }}]"),
        format!(
            "cutscenes = [{{ {ride} }}]\ntriggers = [{{ when = 'enter', cell = [1, 0], cutscene = 0 }}]"
        ),
    ];
    for script in &scripts {
        for (row, is_carried) in [("@.#.P", true), ("@.R.P", true), ("@.D.P", false)] {
            let mut play = hub(row, &[], script, 0);
            play.there_and_back();
            assert_eq!(play.run("12 back, 12").place().x > 192, is_carried, "{row} {script}");
            play.die_and_restart();
            assert_eq!(play.run("12 back, 12").place().x > 192, is_carried, "{row} {script}");
        }
    }
}

#[test]
fn a_cutscene_that_plays_by_itself_does_so_again_only_if_it_leaves_the_level() {
    let track = |last: &str| {
        format!("cutscenes = [{{ autoplay = true, commands = [{{ tick = 9, {last} }}] }}]")
    };
    let mode_on_return = |last| hub("@.P", &[], &track(last), 1).there_and_back().run("1").mode();
    assert_eq!(mode_on_return("do = 'end'"), Mode::Playing);
    assert_eq!(mode_on_return("do = 'change_room', transition = 0"), Mode::Cutscene);
}

#[test]
fn an_arrival_opens_a_door_that_has_closed_there() {
    let mut play = hub("@O.P", &[], "", 1);
    play.run("45 forward, 85 turn-left, 1 use, 40");
    assert_eq!(play.door(1, 0), 0);
    play.run("85 turn-right").there_and_back();
    assert_eq!((play.place(), play.door(1, 0)), (middle(1, 0), 32));
}

#[test]
fn an_arrival_sends_back_a_wall_that_was_pushed_there() {
    let way = exit(0, "b.toml", 2);
    let mut play = Play::new(&["P@>.."], &[], &way);
    play.write("b.toml", &level(&["P.@"], &[], &exit(0, "a.toml", 4)));
    play.run("1 use, 200, 85 turn-left").there_and_back();
    assert_eq!(play.run("100 forward").place(), IVec2::new(3 * 64 + 16, 32));
}

#[test]
fn a_restart_goes_back_to_the_moment_of_entering() {
    let mut play = hub("@.P", &[GOLD, KEY], "", 1);
    let things = [GOLD, ((1, 0), r#"kind = "spare""#), ((1, 0), r#"kind = "red_key""#)];
    play.write("b.toml", &level(&["..@"], &things, ""));
    play.run_with("1", &mut spy(|simulation| simulation.set_variable("carried", 3)))
        .walk_to("b.toml");
    assert!(play.events.contains(&Event::LevelEntered));
    let entered = play.state().clone();
    play.run_with("30 forward", &mut spy(|simulation| simulation.set_variable("found", 1)));
    assert_eq!((play.player().score, play.player().keys.len()), (200, 2));
    assert_eq!(play.run("1 restart").player().score, 200, "the living cannot restart");

    play.die_and_restart();
    assert_eq!((play.player().score, &play.player().keys[..]), (100, &["key".to_owned()][..]));
    assert_eq!((play.player(), &play.state().variables), (&entered.player, &entered.variables));
    assert_eq!((&play.state().level.actors, play.state().level.clock), (&entered.level.actors, 0));
}

#[test]
fn a_restart_gives_at_least_a_new_games_health_and_ammunition() {
    let restarted = |things: &[((i32, i32), &str)], script: &str| {
        let mut play = hub("@.P", things, "", 1);
        play.run_with("1", &mut spy(|simulation| simulation.hurt_player(95)))
            .run(script)
            .walk_to("b.toml");
        let player = play.die_and_restart().player();
        (player.health, player.ammo["shot"])
    };
    assert_eq!(restarted(&[], "1 weapon-2, 200 fire"), (100, 10));
    assert_eq!(restarted(&[((1, 0), r#"kind = "rounds""#)], "1"), (100, 14));
}

#[test]
fn a_restart_in_a_remembered_level_goes_back_to_the_return() {
    let mut play = hub("@K.P", &[KEY, ((2, 0), r#"kind = "gold""#)], "", 2);
    play.run("1, 1 use, 40").there_and_back().run("1 use, 40");
    play.session.restore(play.session.save()).unwrap();
    for _ in 0..2 {
        assert_eq!((play.die_and_restart().door(1, 0), play.place()), (32, middle(2, 0)));
        assert_eq!(play.run("5").player().score, 100);
    }
}

#[test]
fn a_trigger_on_a_portal_runs_before_the_player_leaves() {
    let more = r#"triggers = [
          { when = "enter", cell = [2, 0], dialog = "a" },
          { when = "enter", cell = [2, 0], opens = [[0, 0]], toast = "Later" },
        ]
        dialogs.a.pages = ["Bye"]"#;
    let mut play = hub("D@P", &[], more, 1);
    assert_eq!((play.run("60 forward").mode(), play.file()), (Mode::Dialog, "a.toml"));
    play.session.restore(play.session.save()).unwrap();
    play.run("1 use, 1");
    assert_eq!((play.file(), play.toast()), ("b.toml", "Later"));
    assert_eq!(play.walk_to("a.toml").run("40").door(0, 0), 32);
}

#[test]
fn a_tally_on_a_portal_leads_through_the_portal() {
    let more = "triggers = [{ when = 'enter', cell = [1, 0], ends_level = true }]";
    let mut play = hub("@P", &[], more, 0);
    assert_eq!(play.run("60 forward").state().level.modal, Some(Modal::Tally));
    assert!(play.simulation().has_next_level());
    assert_eq!(play.run("1 use, 2").file(), "b.toml");
    assert!(!play.events.contains(&Event::Finished));
}

#[test]
fn a_phase_that_ends_the_level_does_so_again_only_if_nothing_else_can() {
    let ending = "[{ do = 'end_level' }]";
    for (on_death, ends_again) in [("[]", true), (ending, false)] {
        let boss = format!(
            "[enemies.boss]\nsprite = 'spark'\nhealth = 20\nspeed = 0\non_death = {on_death}\n\
             phases = [{{ health = 50, actions = {ending} }}]"
        );
        let first = level(&["@..."], &[((3, 0), "kind = 'boss'")], "next_level = 'b.toml'");
        let mut play = Play::with_rules(&boss, &first);
        play.write("b.toml", &level(&["@P"], &[], &exit(1, "a.toml", 0)));
        assert_eq!(play.run("1 fire, 5").state().level.modal, Some(Modal::Tally));
        play.run("1 use").there_and_back().run("20");
        assert_eq!(play.actor(0).health, 10);
        assert_eq!(play.state().level.modal == Some(Modal::Tally), ends_again, "{on_death}");
    }
}
