//! Relay, the game in `examples/relay`.

use std::path::Path;

use twinray_game::{Activity, Event};
use twinray_level::Difficulty;

use super::{activity, checkout, play_to_the_end, play_visit, read_route, start, twinray};

const GAME: &str = "examples/relay";

#[test]
fn check_has_no_warning() {
    let (code, _, why) = twinray(&checkout("examples"), "check relay");
    assert_eq!((code, why.as_str()), (Some(0), ""));
}

#[test]
fn the_stored_replay_passes_through_every_level_to_the_end_and_kills_the_overseer() {
    let (session, levels) = play_to_the_end(Some(GAME), "relay.replay");
    let expected = ["hangar", "coolant", "hangar", "archive", "hangar", "core"];
    assert_eq!(levels, expected.map(|level| format!("{level}.toml")));
    for boss in ["overseer", "overseer_bare"] {
        assert_eq!(activity(&session, boss), Activity::Dead, "{boss}");
    }
}

/// This is also what records the replay.
#[test]
fn it_can_be_won_on_every_difficulty() {
    let route = read_route("relay-route.toml");
    for difficulty in Difficulty::ALL {
        let (mut session, is_recorded) =
            (start(GAME, difficulty), difficulty == Difficulty::Normal);
        if is_recorded {
            session.record(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("relay.replay")).unwrap();
        }
        for visit in 0..route.visits.len() {
            play_visit(&mut session, &route, visit, is_recorded);
        }
        assert!(session.simulation().events().contains(&Event::Finished), "{difficulty:?}");
        session.stop_recording().unwrap();
    }
}
