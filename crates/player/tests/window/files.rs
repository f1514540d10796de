//! Edits to the game's files, and replays.

use std::fs;

use crate::CPU;
use crate::player::Player;
use crate::room::{EAST, LEVEL, LEVEL_FILE, Room, START, UNARMED};

/// As many editors save.
fn rename_over(room: &Room, name: &str, text: &str) {
    let draft = room.path(&format!("{name}~"));
    fs::write(&draft, text).unwrap();
    fs::rename(draft, room.path(name)).unwrap();
}

#[test]
fn edits_show_even_without_focus_and_a_broken_one_keeps_the_room() {
    let player = Player::start(CPU, &[]);
    player.walk("w", (EAST, START.1));
    player.blur();
    let before = player.wait_for("the pause", |frame| !frame.playing);
    let mut pictures = vec![player.reference_picture(&before)];
    let mut expect_a_new_picture = || {
        let picture = player.reference_picture(&before);
        assert!(!pictures.contains(&picture));
        pictures.push(picture);
        player.assert_shows(&before);
    };

    rename_over(&player.room, LEVEL_FILE, &LEVEL.replace("grid", "grit"));
    let broken = player.wait_for("the reason", |frame| frame.banner.contains("room.toml:"));
    assert_eq!(broken.eye, before.eye);
    rename_over(&player.room, LEVEL_FILE, &LEVEL.replace("#b0a090", "#5080f0"));
    expect_a_new_picture();

    fs::create_dir(player.room.path("game/textures")).unwrap();
    let plaid = |x: u32, y: u32| image::Rgb([4 * x as u8, 4 * y as u8, 99]);
    image::RgbImage::from_fn(64, 64, plaid)
        .save(player.room.path("game/textures/stone.png"))
        .unwrap();
    expect_a_new_picture();

    let rules = UNARMED.replace("[] }", "[], max_health = 400 }");
    fs::write(player.room.path("game/game.toml"), rules).unwrap();
    expect_a_new_picture();
}

#[test]
fn a_recording_replays_with_no_focus_and_fails_once_the_level_has_changed() {
    let level = format!("../{LEVEL_FILE} {CPU}");
    let mut player = Player::start_in(Room::new(), &format!("{level} --record run"));
    player.walk("shift+w", (EAST, START.1));
    player.go("Escape Up Return Up", "Quit: Quit");
    player.xdotool("keydown Return");
    assert!(player.wait_for_exit().success());

    let replay = || {
        let mut command = player.desktop.command(env!("CARGO_BIN_EXE_twinray"));
        player.room.confine(&mut command).env("TWINRAY_LOG", "twinray::play=debug");
        let output = command.args(level.split(' ')).args(["--size", "64x48", "--replay", "run"]);
        let output = output.output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    let (code, log) = replay();
    assert!(code == Some(0) && log.contains(&format!(" x={} ", EAST * 1024)), "{log}");
    rename_over(&player.room, LEVEL_FILE, &LEVEL.replace("#.....S", "#...#.S"));
    let (code, log) = replay();
    assert!(code == Some(1) && log.contains("error: run: no longer fits at tick "), "{log}");
}
