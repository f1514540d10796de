use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_game::Activity;
use twinray_level::Difficulty;

use crate::play::{Play, level, middle, spy};

const BOUND: &str = r#"kind = "switch", door = [3, 0]"#;
const BOUND_WITH_KEY: &str = r#"kind = "switch", door = [3, 0], key_opens = true"#;

#[test]
fn a_door_toggles_on_use_and_opens_within_a_second() {
    let mut play = Play::new(&["@D.."], &[], "");
    assert_eq!(play.run("60 forward").place().x, 48);
    assert_eq!(play.run("1 use, 30").door(1, 0), 31);
    assert_eq!(play.heard("door_open"), 1);
    assert_eq!(play.run("600").door(1, 0), 32);
    assert_eq!(play.run("1 use, 9, 1 use, 4").door(1, 0), 26);
    assert_eq!(play.run("60 forward").place().x, 210);
}

#[test]
fn a_held_key_uses_a_door_once() {
    assert_eq!(Play::new(&["@D."], &[], "").run("20 use, 20 use").door(1, 0), 32);
}

#[test]
fn a_door_out_of_reach_behind_or_past_a_wall_is_not_used() {
    assert_eq!(Play::new(&["@.D"], &[], "").run("1 use, 40").door(2, 0), 0);
    assert_eq!(Play::new(&["D@."], &[], "").run("1 use, 40").door(0, 0), 0);
    assert_eq!(Play::new(&["@#D"], &[], "").run("20 forward, 1 use, 40").door(2, 0), 0);
}

/// A game in one `row` of cells, with a switch at each of `places`.
fn with_switches(row: &str, places: &[[i32; 2]]) -> Play {
    let switches = places.iter().map(|[x, y]| format!("{{ kind = 'switch', x = {x}, y = {y} }},"));
    let things = format!("things = [{}", String::from_iter(switches));
    Play::of(&level(&[row], &[], "").replace("things = [", &things), Difficulty::Normal)
}

#[test]
fn a_switch_before_a_door_is_used_only_if_it_is_aimed_at() {
    for (x, y, is_aimed_at) in [(60, 32, true), (60, 48, true), (60, 49, false), (104, 32, false)] {
        let mut play = with_switches("@O.", &[[x, y]]);
        play.run("1 use, 40");
        let is_on = play.actor(0).activity == Activity::On;
        assert_eq!((is_on, play.door(1, 0) == 32), (is_aimed_at, is_aimed_at), "{x}, {y}");
    }
}

#[test]
fn a_thing_before_a_door_takes_the_use_key_only_until_its_trigger_has_fired() {
    let trigger = "[[triggers]]\nwhen = 'use'\nthing = 'note'\ntoast = 'Keep out'";
    let text = level(&["@D."], &[], trigger)
        .replace("format = 1", "format = 2")
        .replace("things = [", "things = [{ kind = 'post', name = 'note', x = 60, y = 32 },");
    let mut play = Play::of(&text, Difficulty::Normal);
    assert_eq!([(); 2].map(|()| play.run("1 use, 40").door(1, 0)), [0, 32]);
}

#[test]
fn of_two_switches_the_one_that_is_aimed_at_is_used() {
    let mut play = with_switches("@..", &[[50, 56], [100, 32]]);
    play.run("1 use");
    assert_eq!([0, 1].map(|index| play.actor(index).activity == Activity::On), [false, true]);
}

#[test]
fn a_door_may_close_by_itself_and_waits_for_a_body_to_leave() {
    let mut play = Play::new(&["@A.."], &[], "");
    assert_eq!(play.run("1 use, 90").door(1, 0), 32);
    assert_eq!(play.run("33").door(1, 0), 0);
    assert_eq!(play.run("1 use, 31, 20 forward, 600").door(1, 0), 32);
    assert_eq!(play.run("40 forward, 40").door(1, 0), 0);
}

#[test]
fn a_door_does_not_close_on_a_body() {
    let mut play = Play::new(&["@O."], &[], "");
    assert_eq!(play.run("6 forward, 1 use, 40").door(1, 0), 32);
    let mut play = Play::new(&["@O."], &[((1, 0), r#"kind = "dummy""#)], "");
    assert_eq!(play.run("1 use, 40").door(1, 0), 32);
    assert_eq!(play.run("30 fire, 1 use, 40").door(1, 0), 0, "a corpse is not in the way");
}

#[test]
fn no_body_steps_into_a_door_in_the_tick_when_it_starts_to_close() {
    let mut play = Play::new(&["@O."], &[], "");
    play.run("5 forward")
        .run_with("1", &mut spy(|simulation| assert!(simulation.move_door(IVec2::X, false))));
    assert_eq!(play.run("1 forward").place().x, 48);
}

#[test]
fn a_switch_does_not_close_its_door_on_a_body() {
    let mut play = Play::new(&["@..O"], &[((0, 0), BOUND), ((3, 0), r#"kind = "dummy""#)], "");
    assert_eq!(play.run("1 use, 40").door(3, 0), 32);
    assert_eq!(play.actor(0).activity, Activity::Resting);
}

#[test]
fn a_bound_door_opens_only_by_its_switch() {
    let mut play = Play::new(&["@..D."], &[((0, 0), BOUND), ((1, 0), r#"kind = "key""#)], "");
    assert_eq!(play.run("60 forward, 1 use, 40").door(3, 0), 0);
    assert_eq!(play.toast(), "This door is worked by a switch");
    assert_eq!(play.player().keys, ["key"]);
    assert_eq!(play.run("60 back, 1 use, 40").door(3, 0), 32);
    assert_eq!(play.actor(0).activity, Activity::On);
    assert_eq!(play.run("1 use, 40").door(3, 0), 0);
}

#[test]
fn a_key_is_spent_once_and_leaves_a_bound_door_unlocked() {
    let key = r#"kind = "key""#;
    let mut play =
        Play::new(&["@..D."], &[((0, 0), BOUND_WITH_KEY), ((1, 0), key), ((1, 0), key)], "");
    assert_eq!(play.run("48 forward").player().keys, ["key", "key"]);
    for opening in [32, 0, 32] {
        assert_eq!(play.run("1 use, 40").door(3, 0), opening);
        assert_eq!(play.player().keys, ["key"]);
    }
    let mut keyless = Play::new(&["@..D."], &[((0, 0), BOUND_WITH_KEY)], "");
    assert_eq!(keyless.run("48 forward, 1 use, 40").door(3, 0), 0);
}

#[test]
fn a_door_in_reach_takes_the_use_before_a_switch() {
    let mut play = Play::new(&["@D."], &[((0, 0), r#"kind = "switch""#)], "");
    assert_eq!(play.run("1 use, 40").door(1, 0), 32);
    assert_eq!(play.actor(0).activity, Activity::Resting);
}

#[test]
fn an_unbound_switch_toggles_and_calls_the_hook_and_a_bound_one_does_not() {
    let things = [((2, 0), BOUND), ((0, 0), r#"kind = "switch""#)];
    let (mut play, mut hooks) = (Play::new(&["@..D"], &things, ""), spy(|_| ()));
    assert_eq!(play.run_with("1 use", &mut hooks).actor(1).activity, Activity::On);
    assert_eq!(play.run_with("1 use", &mut hooks).actor(1).activity, Activity::Resting);
    assert_eq!(play.run_with("22 forward, 1 use", &mut hooks).actor(0).activity, Activity::On);
    assert_eq!(hooks.1, [1, 1]);
}

#[test]
fn a_switch_is_not_used_through_a_wall() {
    let mut play = Play::new(&["@#."], &[((2, 0), r#"kind = "switch""#)], "");
    let text = std::fs::read_to_string(play.folder.path().join("levels/a.toml")).unwrap();
    play.write("a.toml", &text.replace("x = 160", "x = 128"));
    play.session.reload().unwrap();
    assert_eq!(play.run("20 forward, 1 use").actor(0).activity, Activity::Resting);
}

#[test]
fn a_coloured_door_needs_its_own_key_which_is_kept() {
    let mut play = Play::new(&["@R."], &[((0, 0), r#"kind = "blue_key""#)], "");
    assert_eq!(play.run("1 use, 40").door(1, 0), 0);
    assert_eq!((play.toast(), play.heard("locked")), ("This door needs the red key", 1));
    let mut play = Play::new(&["@R."], &[((0, 0), r#"kind = "red_key""#)], "");
    assert_eq!(play.run("1 use, 40").door(1, 0), 32);
    assert_eq!(play.player().keys, ["red"]);
    let mut play = Play::new(&["@K."], &[((0, 0), r#"kind = "key""#)], "");
    assert_eq!(play.run("1 use, 40").door(1, 0), 32);
    assert!(play.player().keys.is_empty());
}

fn pushed(play: &Play) -> i32 {
    play.simulation().moved(Fixed::ONE).next().map_or(0, |(_, offset)| offset.of(64))
}

#[test]
fn a_push_wall_slides_its_whole_track_and_counts_as_a_secret() {
    let mut play = Play::new(&["@>..."], &[], "");
    assert_eq!(play.simulation().tally().secrets, [0, 1]);
    assert_eq!(pushed(play.run("1 use, 63")), 64);
    assert_eq!(pushed(play.run("200 forward, 1 use, 100")), 128);
    assert_eq!((play.place().x, play.simulation().tally().secrets), (176, [1, 1]));
}

#[test]
fn a_push_wall_shoves_an_enemy_and_is_not_jammed_by_corpses_or_pickups() {
    let things = [((2, 1), r#"kind = "dummy""#), ((3, 1), r#"kind = "gold""#)];
    let mut play = Play::new(&["....", "@>..", "...."], &things, "");
    assert_eq!((pushed(play.run("1 use, 63")), play.actor(0).position.whole.x), (64, 208));
    play.run("100");
    assert_eq!((play.actor(0).activity, pushed(&play)), (Activity::Dead, 128));
    assert_eq!(play.actor(1).position.whole, middle(2, 1), "what it would bury is left in front");
}

#[test]
fn a_push_wall_waits_for_the_player() {
    let mut play = Play::new(&["....", ".>@.", "...."], &[], "");
    assert_eq!(pushed(play.run("85 turn-left, 1 use, 100")), 16);
    assert_eq!(pushed(play.run("22 left, 200")), 128);
}

#[test]
fn the_automap_never_sees_through_a_closed_door_or_a_corner() {
    let seen = |play: &Play, x, y| play.state().level.seen.contains(IVec2::new(x, y));
    let mut play = Play::new(&["#####", "@.D..", "#####"], &[], "");
    play.run("8");
    assert_eq!([0, 1, 2, 3, 4].map(|x| seen(&play, x, 1)), [true, true, true, false, false]);
    assert!(seen(&play, 1, 0) && !seen(&play, 3, 0));
    assert!(seen(play.run("20 forward, 1 use, 40"), 4, 1));

    let mut play = Play::new(&["@#.", "#..", "..."], &[], "");
    play.run("8, 171 turn-right, 171 turn-right, 171 turn-right");
    assert!(seen(&play, 1, 0) && seen(&play, 0, 1) && !seen(&play, 1, 1) && !seen(&play, 2, 2));
}
