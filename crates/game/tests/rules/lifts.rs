//! Floors and ceilings that move: lifts, crushers and rising doors.

use twinray_fixed::Fixed;
use twinray_game::Activity;

use crate::play::Play;
use crate::terrain::{JUMPS, at_start, terrain, units};

fn floor(x: i32, keys: &str) -> String {
    format!("{{ do = 'move_floor', cell = [{x}, 0], {keys} }}")
}

fn ceiling(x: i32, keys: &str) -> String {
    format!("{{ do = 'move_ceiling', cell = [{x}, 0], {keys} }}")
}

#[test]
fn a_lift_moves_evenly_and_carries_the_player_and_every_thing_both_ways() {
    let things = ["kind = 'dummy'", "kind = 'gold'", "kind = 'keg'"];
    let things = [0, 1, 2].map(|at| ((at as i32 + 1, 0), things[at]));
    for to in [120, -600] {
        let lift = floor(0, &format!("size = [4, 1], to = {to}, duration = 20"));
        let mut play = Play::on("@...", &things, &at_start(&lift));
        for height in [to / 2, to, to] {
            play.run("10");
            let feet = [play.feet(), play.feet_of(0), play.feet_of(1), play.feet_of(2)];
            assert_eq!(
                (feet, play.eye(), play.heights(3)),
                ([height; 4], height + 32, [height, 400])
            );
        }
    }
}

#[test]
fn a_lift_is_drawn_between_ticks() {
    let mut play = Play::on("@", &[], &at_start(&floor(0, "to = 80, duration = 10")));
    let simulation = play.run("1").simulation();
    let floors = Vec::from_iter(simulation.changed_heights(Fixed::HALF).map(|it| units(it.1[0])));
    assert_eq!((floors, units(simulation.viewpoint(Fixed::HALF).height)), (vec![4], 36));
}

#[test]
fn a_body_that_overlaps_a_lift_is_lifted_but_is_left_on_the_edge_when_it_sinks() {
    for (to, feet) in [(100, 100), (-100, 0)] {
        let actions =
            format!("{{ do = 'wait', duration = 20 }}, {}", floor(1, &format!("to = {to}")));
        assert_eq!(
            Play::on("@.", &[], &at_start(&actions)).run("8 forward, 99").stance(),
            [56, feet]
        );
    }
}

#[test]
fn a_move_with_no_duration_is_done_before_the_next_action() {
    let actions = ceiling(1, "to = 64, duration = 0") + ", { do = 'teleport', x = 96, y = 32 }";
    assert_eq!(Play::on("@G", &[], &at_start(&actions)).place().x, 96);
}

#[test]
fn a_later_move_takes_over_from_where_an_earlier_one_has_got_to() {
    let (up, down) = (floor(0, "size = [2, 1], to = 120"), floor(1, "to = 0, duration = 10"));
    let actions = format!("{up}, {{ do = 'wait', duration = 31 }}, {down}");
    let mut play = Play::on("@.", &[], &at_start(&actions));
    assert_eq!([play.run("35").heights(0)[0], play.heights(1)[0]], [70, 30]);
    assert_eq!([play.run("60").heights(0)[0], play.heights(1)[0]], [120, 0]);
}

#[test]
fn a_floor_stops_at_its_ceiling_and_a_ceiling_at_its_floor_but_the_sky_stops_nothing() {
    let actions = [floor(1, "to = 2048"), ceiling(2, "to = -2048"), floor(3, "to = 2048")];
    let mut play = Play::on("@m1S", &[], &at_start(&actions.join(",")));
    let drawn = play.run("60").simulation().changed_heights(Fixed::ONE).map(|it| it.1.map(units));
    assert_eq!(Vec::from_iter(drawn), [[40, 40], [24, 24], [2048, 2048]]);
}

#[test]
fn a_ceiling_and_a_lift_wait_for_a_body_that_is_in_their_way() {
    let mut play = Play::on("@.", &[], &at_start(&ceiling(0, "to = 0, duration = 400")));
    assert_eq!((play.run("500").heights(0), play.player().health), ([0, 40], 100));
    assert_eq!(play.run("20 forward, 40").heights(0), [0, 0]);

    let actions = format!("{{ do = 'wait', duration = 40 }}, {}", floor(1, "to = 60"));
    let mut play = Play::on("@.m", &[], &at_start(&actions));
    assert_eq!(play.run("30 forward, 99").heights(1)[0], 0, "their head is under the next cell");
    assert_eq!(play.run("9 back, 60").feet(), 60);
}

#[test]
fn the_eye_is_never_in_a_ceiling_that_comes_down_as_the_player_crouches() {
    let actions =
        format!("{{ do = 'wait', duration = 1 }}, {}", ceiling(0, "to = 24, duration = 0"));
    let mut play = Play::moving(JUMPS, &terrain(&["@"], &[], &at_start(&actions)));
    assert_eq!((play.run("1 crouch").heights(0), play.eye()), ([0, 24], 22));
}

#[test]
fn a_crusher_costs_its_damage_each_second_and_goes_on_once_an_enemy_is_dead() {
    let mut play = Play::on("@", &[], &at_start(&ceiling(0, "to = 0, duration = 40, damage = 10")));
    let before = play.run("60").player().health;
    assert_eq!(before - play.run("120").player().health, 20);

    let crusher = at_start(&ceiling(1, "to = 0, damage = 60"));
    let mut play = Play::on("@.", &[((1, 0), "kind = 'dummy'")], &crusher);
    assert_eq!((play.run("120").actor(0).activity, play.heights(1)), (Activity::Dead, [0, 0]));
}

#[test]
fn a_rising_door_stops_bodies_sight_noise_and_shots_until_it_has_risen() {
    let actions = format!("{{ do = 'wait', duration = 100 }}, {}", ceiling(1, "to = 64"));
    let mut play =
        Play::on("@G..", &[((3, 0), "kind = 'beast', angle = 256")], &at_start(&actions));
    play.run("90 forward fire");
    assert_eq!((play.place().x, play.actor(0).activity), (48, Activity::Resting));
    assert!(play.run("300").player().health < 100);
}

#[test]
fn an_enemy_finds_the_way_that_a_lift_has_just_made() {
    let actions = format!(
        "{{ do = 'wake', name = 'it' }}, {{ do = 'wait', duration = 60 }}, {}",
        floor(2, "to = 0")
    );
    let level = terrain(
        &["@._.", "###.", "...."],
        &[((0, 2), "kind = 'beast', name = 'it'")],
        &at_start(&actions),
    );
    assert!(Play::moving("", &level).run("400").player().health < 100);
}

#[test]
fn what_an_enemy_drops_on_a_lift_travels_with_it() {
    let lift = at_start(&floor(0, "size = [3, 1], to = 200, duration = 200"));
    let mut play = Play::on("@..", &[((2, 0), "kind = 'dummy', drops = 'gold'")], &lift);
    play.until("fire", |play| play.actor(1).is_active());
    assert_eq!([play.run("200").feet_of(0), play.feet_of(1)], [200, 200]);
}

#[test]
fn a_save_on_a_moving_lift_goes_on_and_follows_an_update_to_what_has_not_moved() {
    let level = terrain(&["@"], &[], &at_start(&floor(0, "to = 120")));
    let [mut saved, mut unbroken] = [(); 2].map(|()| Play::moving(JUMPS, &level));
    assert_eq!(saved.run("25").save_and_load().run("20").state(), unbroken.run("45").state());
    saved.write("a.toml", &level.replace("ceiling_height = 400", "ceiling_height = 500"));
    assert_eq!((saved.save_and_load().run("20").heights(0), saved.feet()), ([120, 500], 120));
}

#[test]
fn a_new_tile_waits_to_put_a_ceiling_where_a_body_is() {
    let roof = at_start("{ do = 'set_tile', cell = [1, 0], tile = { ceiling = 'brick' } }");
    let level = terrain(&["@S."], &[], &roof).replace("x = 32,", "x = 96,");
    let mut play = Play::moving("", &level);
    assert_eq!(play.run("30 forward, 30 back").place().x, 144);
}

/// `a.toml` is `row`, and its first cell leads to `b.toml`. Walking on there leads back to `arrival`.
fn hub(row: &str, more: &str, arrival: i32) -> Play {
    let way = |cell: i32, target: &str, x: i32| {
        format!(
            "transitions = [{{ cell = [{cell}, 0], target = '{target}', fade = false, \
             arrival = {{ x = {x}, y = 32 }} }}]\n"
        )
    };
    let play = Play::on(row, &[], &(way(0, "b.toml", 32) + more));
    play.write("b.toml", &terrain(&["@P"], &[], &way(1, "a.toml", arrival * 64 + 32)));
    play
}

fn leave_and_return(play: &mut Play) -> &mut Play {
    play.until("back", |play| play.file() == "b.toml");
    play.walk_to("a.toml")
}

#[test]
fn a_lift_is_where_it_was_left_and_a_ceiling_that_has_closed_on_the_arrival_opens() {
    let mut play = hub("P@.", &at_start(&floor(2, "to = 80")), 2);
    assert_eq!(leave_and_return(play.run("60")).stance(), [160, 80]);
    let mut play = hub("P@.", &at_start(&ceiling(2, "to = 0")), 2);
    assert_eq!(leave_and_return(play.run("60")).heights(2), [0, 400]);
    assert_eq!(play.stance(), [160, 0]);
}

#[test]
fn a_lift_that_has_run_once_runs_again_for_a_player_who_comes_back_and_has_no_other_way() {
    let ride = [
        floor(2, "to = 96, duration = 9"),
        "{ do = 'wait', duration = 40 }".into(),
        floor(2, "to = 0, duration = 9"),
    ];
    let trigger =
        format!("triggers = [{{ when = 'enter', cell = [2, 0], actions = [{}] }}]", ride.join(","));
    for (row, rides_again) in [("P@.4", true), ("P@.1", false)] {
        let mut play = hub(row, &trigger, 1);
        play.run("20 forward, 60");
        assert_eq!(
            leave_and_return(&mut play).run("20 forward, 9").feet() == 96,
            rides_again,
            "{row}"
        );
    }
}
