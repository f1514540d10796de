//! Sight, shots, blasts and enemies among heights.

use twinray_fixed::Fixed;
use twinray_game::{Activity, Event, Input};

use crate::play::{Play, level};
use crate::restless::inputs;
use crate::terrain::{JUMPS, Things, at_start, terrain, units};

const DUMMY: &str = "kind = 'dummy'";
const WAKE: &str = "{ do = 'wake', name = 'it' }";

#[test]
fn auto_aim_finds_a_target_that_is_a_little_above_or_below() {
    for row in ["@...4", "@____"] {
        let mut play = Play::on(row, &[((4, 0), DUMMY)], "");
        assert_eq!(play.run("1 fire").actor(0).health, 20, "{row}");
    }
}

#[test]
fn a_target_that_is_far_above_is_hit_only_with_the_pitch() {
    let mut play = Play::on("@...W", &[((4, 0), DUMMY)], "");
    assert_eq!(play.run("1 fire, 20").actor(0).health, 30);
    assert_eq!(play.look_up(50).run("1 fire").actor(0).health, 20);
}

#[test]
fn a_shot_that_follows_the_pitch_stops_at_the_floor_and_at_a_step() {
    let end = |row: &str, pitch: i32| {
        let trace = Play::on(row, &[], "").look_up(pitch).run("1 fire").state().level.traces[0];
        [trace.to.x, trace.to_height].map(units)
    };
    assert_eq!(
        [end("@....", -25), end("@.2..", 0), end("@.1..", 0)],
        [[133, 0], [125, 26], [317, 26]]
    );
}

#[test]
fn a_high_ledge_hides_the_player_and_a_low_wall_does_not() {
    for (row, is_hurt) in [("@.1..", true), ("@.4..", false), ("@.G..", false)] {
        let mut play = Play::on(row, &[((4, 0), "kind = 'sniper', angle = 256")], "");
        let is_seen = play.run("70").actor(0).activity != Activity::Resting;
        assert_eq!([is_seen, play.player().health < 100], [is_hurt; 2], "{row}");
    }
}

#[test]
fn an_enemy_whose_sprite_reaches_into_the_ceiling_still_sees() {
    let mut play = Play::on("@..m", &[((3, 0), "kind = 'sniper', angle = 256")], "");
    assert_eq!(play.run("70").player().health, 50);
}

#[test]
fn projectiles_fly_up_and_down_to_their_targets() {
    let mut play = Play::on("@...4", &[((4, 0), "kind = 'thrower', angle = 256")], "");
    assert_eq!(play.run("150").player().health, 90);
    let mut play = Play::on("@...4", &[((4, 0), DUMMY)], "");
    play.run("1 weapon-3, 1 fire, 15");
    let (_, place) = play.simulation().projectiles(Fixed::ONE).next().unwrap();
    assert!((50..96).contains(&units(place.z)), "{place}");
    assert_eq!(play.run("30").actor(0).activity, Activity::Dead);
}

#[test]
fn a_blast_and_a_blow_do_not_reach_far_above() {
    let burst = at_start("{ do = 'hurt_thing', name = 'it', amount = 10 }");
    for (row, is_hurt) in [("@.", true), ("@W", false)] {
        let mut play = Play::on(row, &[((1, 0), "kind = 'keg', name = 'it'")], &burst);
        assert_eq!(play.run("20").player().health < 100, is_hurt, "{row}");
        let mut play = Play::on(row, &[((1, 0), "kind = 'beast', angle = 256")], "");
        play.run("1 weapon-1, 99 forward fire");
        assert_eq!(play.actor(0).health < 30, is_hurt, "{row}");
    }
}

#[test]
fn sounds_and_impacts_have_the_height_where_they_happen() {
    let mut play = Play::on("@1234U", &[], "");
    play.run("99 forward, 1 use fire");
    let heights = play.events.iter().filter_map(|event| match event {
        Event::Sound { at: Some(at), .. } => Some(units(at.z)),
        Event::Effect { place, .. } => Some(units(place.height)),
        _ => None,
    });
    assert_eq!(Vec::from_iter(heights), [122, 122]);
}

#[test]
fn an_enemy_goes_round_by_the_stairs_up_and_down() {
    let beast = "kind = 'beast', name = 'it'";
    let down = terrain(&["@444", "1234"], &[((1, 0), beast)], &at_start(WAKE));
    let up = terrain(&["@444", "1234"], &[((0, 0), beast)], &at_start(WAKE))
        .replacen("x = 32,", "x = 96,", 1);
    for level in [down, up] {
        let mut play = Play::moving("", &level);
        play.until("", |play| play.actor(0).position.cell().y == 1);
        play.until("", |play| play.player().health < 100);
        assert!((play.feet() - play.feet_of(0)).abs() <= 48);
    }
}

#[test]
fn an_enemy_keeps_off_a_drop_and_out_of_a_cell_that_is_too_low_for_it() {
    for row in ["@__.", "@ll."] {
        let mut play = Play::on(row, &[((3, 0), "kind = 'beast', name = 'it'")], &at_start(WAKE));
        let nearest = (0..300).map(|_| play.run("1").actor(0).position.whole.x).min();
        assert!(nearest >= Some(208) && play.feet_of(0) == 0, "{row}: {nearest:?}");
    }
}

#[test]
fn an_enemy_with_no_headroom_waits_for_its_ceiling_to_rise() {
    let rise = "{ do = 'wait', duration = 99 }, { do = 'move_ceiling', cell = [2, 0], to = 64 }";
    let beast = [((2, 0), "kind = 'beast', name = 'it'")];
    let mut play = Play::on("@.l", &beast, &at_start(&format!("{WAKE}, {rise}")));
    assert_eq!(play.run("99").actor(0).position.whole.x, 160);
    let ticks = play.until("", |play| play.player().health < 100);
    assert!(ticks < 100, "{ticks}");
}

#[test]
fn a_push_wall_shoves_an_enemy_over_an_edge() {
    let mut play = Play::on("@>.__", &[((2, 0), DUMMY)], "");
    assert_eq!((play.run("1 use, 200").actor(0).health, play.feet_of(0)), (30, -100));
}

#[test]
fn a_flying_enemy_crosses_pits_ledges_windows_and_tunnels() {
    for row in ["@.__.", "@.44.", "@.W..", "@.cc.", "W@..."] {
        let mut play = Play::on(row, &[((4, 0), "kind = 'bat', name = 'it'")], &at_start(WAKE));
        assert_eq!(play.feet_of(0), 60);
        assert!(play.run("500").player().health < 100, "{row}");
    }
}

#[test]
fn a_flying_enemy_falls_when_it_dies_and_so_does_its_drop() {
    let mut play = Play::on("@....", &[((4, 0), "kind = 'bat'")], "");
    play.until("fire", |play| play.actor(0).activity == Activity::Dead);
    assert!(play.feet_of(0) > 0);
    assert_eq!([play.run("40").feet_of(0), play.feet_of(1)], [0, 0]);
}

#[test]
fn a_flying_enemy_that_a_push_wall_crushes_falls_too() {
    let things = [((2, 0), "kind = 'bat', lift = 10")];
    let mut play = Play::on("@>..#", &things, "");
    play.run("1 use").until("", |play| play.actor(0).activity == Activity::Dead);
    assert!(play.actor(0).health > 0 && play.feet_of(0) > 0);
    assert_eq!(play.run("40").feet_of(0), 0);
}

#[test]
fn the_pitch_changes_nothing_in_a_flat_level_of_a_game_without_jumping() {
    let things =
        [((4, 0), "kind = 'brawler'"), ((3, 1), "kind = 'keg'"), ((0, 1), "kind = 'thrower'")];
    let text = level(&["@....", "....."], &things, "");
    let [mut pitched, mut even] = [(); 2].map(|()| Play::moving("", &text));
    let mut has_hit = false;
    for input in inputs(3).take(3000) {
        pitched.session.tick(&Input { pitch: Fixed(input.pitch.0 * 9), ..input }, &mut ());
        even.session.tick(&Input { pitch: Fixed::ZERO, ..input }, &mut ());
        assert_eq!(pitched.state().level, even.state().level);
        assert_eq!(pitched.player().health, even.player().health);
        has_hit |= even.actor(0).health < 30;
    }
    assert!(has_hit);
}

#[test]
fn a_level_that_plays_flat_goes_as_it_would_without_its_heights() {
    let things = [((2, 0), "kind = 'brawler'"), ((0, 1), "kind = 'thrower'")];
    let hashes = |text: &str| {
        let mut play = Play::moving("", text);
        Vec::from_iter(inputs(3).take(3000).map(|input| {
            play.session.tick(&Input { pitch: Fixed(input.pitch.0 * 9), ..input }, &mut ());
            play.state().state_hash()
        }))
    };
    let flat = hashes(&level(&["@..|..", "...|.."], &things, ""));
    let tall = |more| hashes(&terrain(&["@..|4_", "...|_4"], &things, more));
    assert!(tall("plays_flat = true") == flat);
    assert!(tall("") != flat);
}

#[test]
fn a_level_that_plays_flat_warns_of_heights_that_can_be_walked_to() {
    for (row, is_warned) in [("@.|4", false), ("@.#_", false), ("@.D1", true), ("@>..m", true)] {
        let warnings = Play::on(row, &[], "plays_flat = true").warnings();
        assert_eq!(warnings.iter().any(|it| it.contains("`plays_flat`")), is_warned, "{row}");
    }
}

#[test]
fn a_level_that_plays_flat_warns_of_other_ways_onto_its_heights_and_of_what_undoes_it() {
    let warns = |player: &str, things: Things<'_>, more: &str, part: &str| {
        let level = terrain(&["@.|4"], things, &format!("plays_flat = true\n{more}"));
        let warnings = Play::moving(player, &level).warnings();
        assert_eq!(warnings.iter().filter(|it| it.contains("`plays_flat`")).count(), 1, "{part}");
        assert!(warnings.iter().any(|it| it.contains(part)), "{part}: {warnings:?}");
    };
    warns("", &[], &at_start("{ do = 'teleport', x = 224, y = 32 }"), "can be walked to");
    warns("", &[((3, 0), "kind = 'brawler'")], "", "can be walked to");
    warns(JUMPS, &[], "", "the player can jump or crouch");
    warns("", &[((1, 0), "kind = 'bat'")], "", "an enemy flies");
    let lift = at_start("{ do = 'move_floor', cell = [1, 0], to = 8 }");
    warns("", &[], &lift, "an action moves a floor or a ceiling");
}

#[test]
fn a_level_that_plays_flat_is_checked_with_the_games_actions_that_can_run_in_it() {
    const LIFT: &str = "{ do = 'move_floor', cell = [1, 0], to = 8 }";
    let lever = format!("[props.lever]\nsprite = 'spark'\non_use = [{LIFT}]");
    let trigger = |action: &str| format!("[[triggers]]\nwhen = 'start'\nactions = [{action}]");
    let fuse = format!("[pickups.fuse]\nsprite = 'spark'\non_pickup = [{LIFT}]");
    let cases: [(&str, Things<'_>, bool, &str); 6] = [
        (&fuse, &[((1, 0), "kind = 'brawler', drops = 'fuse'")], false, "an action moves a floor"),
        (&trigger(LIFT), &[], false, "an action moves a floor"),
        (&trigger(&LIFT.replace("[1, 0]", "[9, 0]")), &[], true, ""),
        (&lever, &[((1, 0), "kind = 'lever'")], false, "an action moves a floor"),
        (&lever, &[], true, ""),
        (&trigger("{ do = 'teleport', x = 224, y = 32 }"), &[], true, "can be walked to"),
    ];
    for (more_rules, things, is_flat, part) in cases {
        let play = Play::with_rules(more_rules, &terrain(&["@.|4"], things, "plays_flat = true"));
        let warnings = play.warnings().join("\n");
        assert_eq!(play.simulation().prepared().is_flat, is_flat, "{more_rules}");
        assert!(warnings.contains(part) && warnings.is_empty() == part.is_empty(), "{warnings}");
    }
}

#[test]
fn a_level_that_plays_flat_warns_of_heights_where_another_level_arrives() {
    let play = Play::on("@.|.4", &[], "plays_flat = true");
    let warnings = |x: i32| {
        let exit = format!("cell = [1, 0], target = 'A.toml', arrival = {{ x = {x}, y = 32 }}");
        play.write("b.toml", &level(&["@P"], &[], &format!("transitions = [{{ {exit} }}]")));
        play.warnings().join("\n")
    };
    assert_eq!(warnings(96), "");
    let warning = warnings(224);
    assert!(warning.contains("a.toml:") && warning.contains("can be walked to"), "{warning}");
}

#[test]
fn a_thing_is_drawn_on_a_floor_that_is_only_scenery() {
    let feet = |more: &str| {
        let play = Play::on("@.|4", &[((3, 0), "kind = 'post'")], more);
        play.simulation().thing_snapshots(Fixed::ONE).next().unwrap().feet
    };
    assert!(feet("plays_flat = true") == feet("") && feet("") > 0);
}
