//! The player among steps, drops and low ceilings.

use twinray_formats::Save;
use twinray_game::{Activity, Mode};
use twinray_level::Difficulty;

use crate::play::{Play, level};
use crate::stored::sample;
use crate::terrain::{JUMPS, at_start, terrain};

fn jumping(row: &str, more: &str) -> Play {
    Play::moving(JUMPS, &terrain(&[row], &[], more))
}

#[test]
fn a_step_of_24_units_is_climbed_and_one_of_25_is_not() {
    assert_eq!(Play::on("@1234", &[], "").run("60 forward run").stance(), [304, 96]);
    assert_eq!(Play::on("@h", &[], "").run("60 forward run").stance(), [48, 0]);
}

#[test]
fn the_eye_follows_a_step_smoothly() {
    let mut play = Play::on("@1", &[], "");
    let eyes = Vec::from_iter((0..60).map(|_| play.run("1 forward").eye()));
    assert_eq!((eyes[0], eyes[59]), (32, 56));
    assert!(eyes.windows(2).all(|pair| (0..=5).contains(&(pair[1] - pair[0]))), "{eyes:?}");
}

#[test]
fn a_body_falls_once_all_of_it_is_past_the_edge_and_is_not_hurt() {
    let mut play = Play::on("@_", &[], "");
    assert_eq!(play.run("15 forward, 30").stance(), [77, 0]);
    let [first, second] = [play.run("1 forward, 9").feet(), play.run("10").feet()];
    assert_eq!([first, second], [-13, -50], "it speeds up");
    assert_eq!((play.run("30 back").stance(), play.player().health), ([80, -100], 100));
}

#[test]
fn a_body_needs_40_units_of_headroom_and_the_sky_gives_any() {
    for (row, x) in [("@m.", 176), ("@l.", 48), ("@G.", 48), ("@S.", 176), ("@1m", 112)] {
        assert_eq!(Play::on(row, &[], "").run("90 forward").place().x, x, "{row}");
    }
    assert_eq!(Play::on("@m1", &[], "").run("90 forward").stance(), [112, 0]);
}

#[test]
fn jumping_and_crouching_are_off_by_default() {
    let mut play = Play::on("@c", &[], "");
    assert_eq!(play.run("5 jump").feet(), 0);
    assert_eq!((play.run("30 forward crouch").place().x, play.eye()), (48, 32));
}

#[test]
fn a_jump_goes_as_high_as_the_game_says_and_only_from_the_floor() {
    for height in [1, 33, 300] {
        let mut play = Play::moving(&format!("jump = {height}"), &terrain(&["@"], &[], ""));
        assert!(
            (0..200).all(|_| play.run("1 jump, 1").feet() <= height),
            "a second press adds nothing"
        );
        play.run("200");
        let feet = (0..200).map(|tick| play.run(if tick == 0 { "1 jump" } else { "1" }).feet());
        assert_eq!((feet.max(), play.feet()), (Some(height), 0));
    }
}

#[test]
fn a_jump_gets_onto_a_ledge_8_units_above_its_top_and_stops_at_a_ceiling() {
    assert_eq!(jumping("@2", "").run("9 forward, 60 forward jump").stance(), [112, 48]);
    assert_eq!(jumping("@3", "").run("9 forward, 60 forward jump").stance(), [48, 0]);
    let mut play = Play::moving(JUMPS, &level(&["@"], &[], ""));
    play.run("1 jump");
    assert_eq!((0..60).map(|_| play.run("1").feet()).max(), Some(24));
}

#[test]
fn a_crouching_player_is_slower_and_lower_and_stands_up_only_where_there_is_room() {
    let mut play = jumping("@c.", "");
    assert_eq!((play.run("40 forward crouch").place().x, play.eye()), (92, 16));
    assert!(play.run("30").player().is_crouching && play.eye() == 16);
    assert!(!play.run("90 forward").player().is_crouching && play.eye() == 32);
}

#[test]
fn a_floor_hurts_only_a_player_who_stands_on_it() {
    let mut play = Play::moving("jump = 300", &terrain(&["@~"], &[], ""));
    assert_eq!(play.run("80 forward jump").player().health, 100);
    assert!(play.run("60").player().health < 100);
}

#[test]
fn a_pickup_is_taken_only_at_about_the_players_height() {
    let score = |row: &str, thing: &str, script: &str| {
        let level = terrain(&[row], &[], "").replace("things = [", &format!("things = [{thing},"));
        Play::moving(JUMPS, &level).run(script).player().score
    };
    let near_the_edge = "{ kind = 'gold', x = 70, y = 32 }";
    let scores = ["@1", "@4", "@_"].map(|row| score(row, near_the_edge, "6 forward"));
    assert_eq!(scores, [100, 0, 0]);
    let floating = "{ kind = 'gold', x = 32, y = 32, lift = 80 }";
    assert_eq!(["30", "30 jump"].map(|script| score("@", floating, script)), [0, 100]);
}

#[test]
fn a_player_walks_under_a_prop_that_hangs_above_them() {
    for (lift, x) in [(39, 68), (40, 176)] {
        let post = format!("kind = 'post', lift = {lift}");
        assert_eq!(Play::on("@..", &[((1, 0), &post)], "").run("60 forward").place().x, x);
    }
}

#[test]
fn use_does_not_reach_a_switch_or_a_door_far_above_or_below_or_through_a_closed_cell() {
    for (row, is_on) in [("@1", true), ("@4", false), ("@_", false), ("@G", false)] {
        let mut play = Play::on(row, &[((1, 0), "kind = 'switch'")], "");
        assert_eq!(play.run("1 use").actor(0).activity == Activity::On, is_on, "{row}");
    }
    assert_eq!(Play::on("@U", &[], "").run("9 forward, 1 use, 40").door(1, 0), 0);
    let mut play = Play::on("@1234U4", &[], "");
    assert_eq!(play.run("99 forward, 1 use, 99 forward").stance(), [432, 96]);
}

#[test]
fn a_teleport_lands_on_the_floor_and_clear_of_ledges_and_low_ceilings() {
    for (row, x, stance) in [
        ("@.4", 160, [160, 96]),
        ("@.1", 120, [120, 24]),
        ("@.4", 120, [112, 0]),
        ("@.G", 120, [112, 0]),
        ("@m1", 120, [112, 0]),
        ("@.l", 160, [32, 0]),
    ] {
        let play =
            Play::on(row, &[], &at_start(&format!("{{ do = 'teleport', x = {x}, y = 32 }}")));
        assert_eq!((play.stance(), play.eye()), (stance, stance[1] + 32), "{row}");
    }
}

#[test]
fn a_portal_leads_onto_the_floor_of_the_arrival_even_from_a_jump() {
    let way = "transitions = [{ cell = [1, 0], target = 'b.toml', fade = false, \
               arrival = { x = 70, y = 32 } }]";
    let mut play = jumping("@P", way);
    play.write("b.toml", &terrain(&["@_"], &[], ""));
    assert_eq!(play.run("1 jump").walk_to("b.toml").stance(), [80, -100]);
}

#[test]
fn a_save_and_a_checkpoint_hold_a_jump_and_a_crouch() {
    let [mut saved, mut unbroken] = [(); 2].map(|()| jumping("@.", ""));
    saved.run("7 jump").save_and_load().run("7");
    assert_eq!((saved.state(), saved.feet() > 30), (unbroken.run("14 jump").state(), true));

    let checkpoint =
        "triggers = [{ when = 'enter', cell = [1, 0], actions = [{ do = 'checkpoint' }] }]";
    for (row, held) in [("@.", "forward jump"), ("@c", "forward crouch")] {
        let mut play = jumping(row, checkpoint);
        play.run(&format!("9 {held}")).until(held, |play| play.simulation().has_checkpoint());
        let before = (play.stance(), play.eye(), play.player().is_crouching);
        play.run("60 back, 1 pause, 1 restart");
        assert_eq!((play.stance(), play.eye(), play.player().is_crouching), before);
    }
}

#[test]
fn a_save_follows_an_update_to_the_heights() {
    let mut play = Play::on("@...", &[((3, 0), "kind = 'dummy'")], "");
    let save = play.run("29 forward").session.save();
    for (row, stance) in [("@44.", [119, 96]), ("@.4.", [112, 0]), ("@G..", [32, 0])] {
        play.write("a.toml", &terrain(&[row], &[((3, 0), "kind = 'dummy'")], ""));
        play.session.restore(save.clone()).unwrap();
        assert_eq!(play.stance(), stance, "{row}");
    }
}

#[test]
fn an_enemy_that_an_update_buries_goes_back_to_its_place() {
    let beast = [((3, 0), "kind = 'beast', angle = 256")];
    let mut play = Play::on("@...", &beast, "");
    play.until("", |play| play.actor(0).position.cell().x == 2);
    let save = play.session.save();
    play.write("a.toml", &terrain(&["@.G."], &beast, ""));
    play.session.restore(save).unwrap();
    assert_eq!(play.actor(0).position.whole.x, 224);
}

#[test]
fn a_cutscenes_camera_moves_to_a_height_above_the_floor_and_leaves_the_player_standing() {
    let cutscene = "cutscenes = [{ autoplay = true, commands = [
        { tick = 0, do = 'move', x = 96, y = 32, lift = 136, duration = 20 },
        { tick = 0, do = 'pan', angle = 0, pitch = -0.5, duration = 20 },
        { tick = 30, do = 'end' }] }]";
    let mut play = Play::on("@4", &[], cutscene);
    let pitch = |play: &Play| play.state().level.playhead.as_ref().unwrap().pitch.of(100);
    assert_eq!((play.run("10").save_and_load().eye(), pitch(&play)), (132, -25));
    assert_eq!((play.run("10").eye(), pitch(&play)), (232, -50));
    assert_eq!((play.run("20").mode(), play.stance(), play.eye()), (Mode::Playing, [96, 96], 128));
}

#[test]
fn a_cutscene_that_does_not_move_leaves_a_crouching_player_crouching() {
    let more = "triggers = [{ when = 'enter', cell = [1, 0], cutscene = 0 }]
        cutscenes = [{ commands = [{ tick = 5, do = 'end' }] }]";
    let mut play = jumping("@c", more);
    play.until("forward crouch", |play| play.mode() == Mode::Cutscene);
    assert!(play.run("20").player().is_crouching && play.eye() < 24);
}

#[test]
fn the_greatest_heights_can_be_played_and_saved() {
    let level = terrain(&["@S_"], &[((2, 0), "kind = 'bat', lift = 4096, angle = 256")], "")
        .replace("sky = 'night'", "sky = 'night'\nfloor_height = 2048")
        .replace("\".\" = {}", "\".\" = { sky = true }")
        .replace("floor_height = -100", "floor_height = -2048, sky = true");
    let mut play = Play::moving("jump = 512", &level);
    assert_eq!((play.feet(), play.feet_of(0)), (2048, 2048));
    play.look_up(50).run("1 weapon-3, 64 jump fire").save_and_load();
    assert_eq!(play.feet(), 2560);
    assert_eq!(play.run("150 forward").save_and_load().run("200").feet(), -2048);
}

/// The sample is never remade. It was saved in a jump from a moving lift.
#[test]
fn the_sample_with_heights_and_its_save_still_play() {
    let read = |file: &str| std::fs::read_to_string(sample("heights").join(file)).unwrap();
    let start = || Play::in_game(&read("game.toml"), &read("levels/a.toml"), Difficulty::Normal);
    let (mut play, mut stored) = (start(), start());
    assert_eq!(play.warnings(), [""; 0]);
    play.run("22 forward, 40, 9 jump crouch");
    stored.session.restore(Save::read(&sample("heights/save.json")).unwrap()).unwrap();
    assert_eq!(stored.state().state_hash(), play.state().state_hash());
    assert_eq!(stored.run("99").stance(), [98, 128]);
    assert_eq!((stored.heights(0), stored.feet_of(0)), ([8, 8], 188));
}
