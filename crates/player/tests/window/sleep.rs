//! While nothing moves, the program does not run.

use std::time::{Duration, Instant};

use crate::desktop::Desktop;
use crate::player::Player;
use crate::room::Room;
use crate::{CPU, GPU, side_by_side};

/// How many nanoseconds the thread of the event loop has run for.
fn time_run(player: &Player) -> String {
    player.vitals("schedstat").split(' ').next().unwrap().into()
}

/// Waits for a second in which the event loop does not wake once. A loop that polls never has one.
fn assert_sleeps(player: &Player, when: &str) {
    let mut last = (time_run(player), Instant::now());
    assert_ne!(last.0, "0", "this kernel does not count");
    player.expect(&format!("sleep when {when}"), || {
        if time_run(player) != last.0 {
            last = (time_run(player), Instant::now());
        }
        (last.1.elapsed() > Duration::from_secs(1)).then_some(())
    });
}

#[test]
fn the_event_loop_sleeps_when_paused_out_of_focus_or_minimised() {
    let pause: fn(&Player) = |player| drop(player.go("F3 Escape", "Pause: Resume"));
    let minimise: fn(&Player) = |player| drop(player.xdotool("windowminimize --sync WINDOW"));
    side_by_side([("paused", GPU, pause), ("minimised", CPU, minimise)], |(when, path, stop)| {
        let player = Player::start_on(Desktop::with_window_manager(), path, &[]);
        player.focus();
        stop(&player);
        assert_sleeps(&player, when);
    });
    let title = Player::start_in(Room::new(), &format!("../game {CPU}"));
    title.blur();
    assert_sleeps(&title, "out of focus");
}
