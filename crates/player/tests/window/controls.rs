//! The keyboard and the mouse.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed};
use twinray_game::Input;

use crate::game_folder::{ARMED, EAST, GameFolder, LEVEL_FILE, NORTH, START, WEST, read_png};
use crate::player::PlayerProcess;
use crate::{CPU, GPU, in_parallel};

#[test]
fn shift_runs_and_the_arrows_walk_and_turn() {
    // `classic` shows whole ticks, so the pace can be read from the frames.
    let player = PlayerProcess::start("--renderer cpu --look classic", &[]);
    player.walk("Up", (EAST, START.1));
    player.walk("shift+Down", (WEST, START.1));
    let frames = player.frames();
    let clear_of_walls =
        frames.iter().filter(|frame| (START.0 + 1..EAST).contains(&(frame.eye.x / 1024)));
    let (mut ahead, mut back) = (Vec::new(), Vec::new());
    let turning_point = frames.iter().find(|frame| frame.is_at((EAST, START.1))).unwrap().tick;
    for frame in clear_of_walls {
        let (x, tick) = (i64::from(frame.eye.x), frame.tick as i64);
        if frame.tick < turning_point {
            ahead.push(x - 3 * 1024 * tick);
        } else {
            back.push(x + 6 * 1024 * tick);
        }
    }
    for origins in [ahead, back] {
        assert!(origins.len() > 2 && origins.iter().all(|&it| it == origins[0]), "{origins:?}");
    }

    player.xdotool("keydown Left");
    player.wait_for("a turn", |frame| frame.angle != Angle(0));
    let frames = player.frames();
    let first = frames.iter().find(|frame| frame.angle != Angle(0)).unwrap().angle.signed();
    assert!(first < 0 && first % Input::KEY_TURN.signed() == 0, "{first}");
}

#[test]
fn keys_are_places_on_the_keyboard_whatever_the_layout() {
    let player = PlayerProcess::start(CPU, &[]);
    player.desktop.run("setxkbmap", "fr").expect("the French layout is set");
    // Key 38 is A on an American keyboard and Q on a French one.
    player.walk("38", (START.0, NORTH));
}

#[test]
fn the_captured_mouse_turns_as_far_at_any_size_and_escape_frees_it() {
    in_parallel([(CPU, (640, 400)), (GPU, (200, 120))], |(flags, size)| {
        let player = PlayerProcess::start(flags, &[]);
        player.xdotool(&format!("windowsize WINDOW {} {}", size.0, size.1));
        player.wait_for("the size", |frame| frame.size == IVec2::from(size));
        player.xdotool("mousemove --window WINDOW 50 50 mousemove_relative 20 20");
        assert_eq!(player.catch_up().angle, Angle(0));

        player.xdotool("click 1");
        player.wait_for("capture", |frame| frame.mouse);
        // This goes well past the window's edge, in reports that are all alike.
        player.xdotool(&["mousemove_relative -- 256 -10"; 4].join(" "));
        let frame = player.assert_shows_the_reference();
        assert_eq!((frame.angle, frame.pitch), (Angle::QUARTER, Fixed(4000)));

        assert!(!player.navigate("Escape", "Pause: Resume").mouse);
        player.xdotool("mousemove_relative -- -30 0");
        assert!(player.navigate("Escape", "").mouse);
        assert_eq!(player.catch_up().angle, Angle::QUARTER);
    });
}

#[test]
fn a_click_fires_in_either_view_but_not_the_one_that_captures_the_mouse() {
    let game = GameFolder::new().with("game/game.toml", ARMED);
    let player = PlayerProcess::start_in(game, &format!("../{LEVEL_FILE} {CPU}"));
    let rounds = player.catch_up().rounds;
    player.xdotool("mousemove --window WINDOW 50 50 mousedown 1");
    player.wait_for("capture", |frame| frame.mouse);
    assert_eq!(player.catch_up().rounds, rounds);
    player.xdotool("mouseup 1 click 1");
    let shot = player.wait_for("a shot", |frame| frame.rounds == rounds - 1);
    player.wait_for("the pistol to be ready", |frame| frame.tick > shot.tick + 40);
    player.xdotool("key v click 1");
    player.wait_for("a shot from above", |frame| frame.rounds == rounds - 2 && !frame.mouse);
}

#[test]
fn losing_focus_freezes_the_game_and_lets_go_of_keys_and_mouse() {
    let player = PlayerProcess::start(CPU, &[]);
    player.xdotool("mousemove --window WINDOW 50 50 click 1 keydown Right");
    player.wait_for("a turn", |frame| frame.mouse && frame.angle != Angle(0));
    player.blur();
    let paused = player.wait_for("the pause", |frame| !frame.playing);
    assert!(!paused.mouse && player.xdotool("getwindowname WINDOW").contains("paused"));

    player.xdotool("keyup Right windowsize WINDOW 300 200");
    let resized = player.wait_for("a redraw", |frame| frame.size == IVec2::new(300, 200));
    player.assert_shows(&resized);
    assert_eq!(resized.tick, paused.tick);
    let idle =
        player.frames().iter().filter(|frame| !frame.playing && frame.tick == paused.tick).count();
    assert!(idle <= 6, "{idle} frames were drawn while paused");

    player.focus();
    assert_eq!(player.catch_up().angle, paused.angle);
    let resumed = player.frames().into_iter().rfind(|frame| frame.tick == paused.tick).unwrap();
    assert!(resumed.playing, "the time spent paused was made up for");
}

#[test]
fn a_key_held_as_focus_returns_moves_the_player_but_does_not_act() {
    let player = PlayerProcess::start(CPU, &[]);
    player.blur();
    player.wait_for("the pause", |frame| !frame.playing);
    player.xdotool("keydown w keydown f");
    player.focus();
    player.wait_for("the far wall", |frame| frame.is_at((EAST, START.1)));
    assert!(player.frames().iter().all(|frame| !frame.flashlight));
}

#[test]
fn f12_saves_what_the_window_shows_and_overwrites_nothing() {
    in_parallel([GPU, "--renderer cpu --look classic"], |flags| {
        let player = PlayerProcess::start(flags, &[]);
        let folder = player.game.current_folder();
        std::fs::write(folder.join("twinray-1.png"), "mine").unwrap();
        let frame = player.assert_shows_the_reference();
        player.xdotool("key F12");
        player.wait_for_message("Saved twinray-2.png");
        assert!(read_png(&folder.join("twinray-2.png")) == player.reference_pixels(&frame));
        assert_eq!(std::fs::read(folder.join("twinray-1.png")).unwrap(), b"mine");
    });
}

#[test]
fn a_screenshot_goes_in_the_users_folder_if_it_must_and_a_failure_does_not_end_the_game() {
    let player = PlayerProcess::start(CPU, &[]);
    std::fs::remove_dir(player.game.current_folder()).unwrap();
    let folder = player.game.path("home/screenshots");
    std::fs::write(&folder, "a file in the way").unwrap();
    player.xdotool("key F12");
    player.wait_for_message(&format!("No screenshot was saved: {}: cannot be ", folder.display()));

    std::fs::remove_file(&folder).unwrap();
    player.xdotool("key F12");
    let file = folder.join("twinray-1.png");
    player.wait_for_message(&format!("Saved {}", file.display()));
    assert_eq!(read_png(&file).len(), 200 * 120);
    player.walk("a", (START.0, NORTH));
}
