//! The demo and Relay can be finished, and the small example plays. `docs/demo.md` and
//! `docs/relay.md` say how to record their replays again.

mod bot;
mod paths;
mod relay;
mod route;

use std::path::{Path, PathBuf};

use serde_json::Value;
use twinray_formats::GameFiles;
use twinray_game::{Activity, Event, Input, Mode, TICKS_PER_SECOND, Tally};
use twinray_level::Difficulty;
use twinray_session::{Playback, Session};

use super::twinray;
use bot::Bot;
use route::{Route, Visit};

const LEVELS: [&str; 3] = ["keep.toml", "crypt.toml", "belfry.toml"];
/// Enough for several tries at any level.
const TICKS: u32 = 10 * 60 * TICKS_PER_SECOND;

fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn beside_this(file: &str) -> PathBuf {
    checkout("crates/player/tests/campaign").join(file)
}

/// A new game, from its start or from one of its levels. It is read from its folder, so a level can be
/// tried again without a build.
fn start(path: &str, difficulty: Difficulty) -> Session {
    Session::start(GameFiles::open(Some(&checkout(path))).unwrap(), difficulty).unwrap()
}

fn read_route(file: &str) -> Route {
    toml::from_str(&std::fs::read_to_string(beside_this(file)).unwrap()).unwrap()
}

/// Lets the bot play one of the route's visits, and gives the last tally that it saw there.
fn play_visit(session: &mut Session, route: &Route, visit: usize, is_thorough: bool) -> Tally {
    let Visit { level, waypoints } = &route.visits[visit];
    assert_eq!(&session.loaded().file, level);
    let difficulty = session.simulation().state().difficulty;
    let waypoints = waypoints.iter().copied().filter(|waypoint| is_thorough || !waypoint.optional);
    let (mut bot, mut tally) =
        (Bot::new(waypoints.collect(), route.tactics.clone()), Tally::default());
    let (mut lowest, mut deaths) = (i32::MAX, 0);
    for tick in 0..TICKS {
        session.tick(&bot.input(session.simulation()), &mut ());
        let (simulation, player) = (session.simulation(), &session.simulation().state().player);
        if session.loaded().file != *level || simulation.events().contains(&Event::Finished) {
            let (seconds, health, ammo) = (tick / TICKS_PER_SECOND, player.health, &player.ammo);
            println!(
                "{level} {difficulty:?}: {seconds} s, {deaths} deaths, health {health} \
                 (lowest {lowest}), {ammo:?}"
            );
            return tally;
        }
        lowest = lowest.min(player.health);
        match simulation.state().mode() {
            Mode::Playing => {}
            Mode::Dead => deaths += 1,
            _ => tally = simulation.tally(),
        }
    }
    let (cell, waypoint) =
        (session.simulation().state().player.position.cell(), bot.next_waypoint());
    panic!("{level} {difficulty:?}: after {deaths} deaths, at {cell} on the way to {waypoint:?}");
}

/// Plays a stored replay through the binary and then here. Gives the session at its end, which is
/// the game's, and the levels that it passed through.
fn play_to_the_end(game: Option<&str>, replay: &str) -> (Session, Vec<String>) {
    let simulate = game.map_or("simulate".into(), |game| format!("simulate {game}"));
    let command = format!("{simulate} --replay crates/player/tests/campaign/{replay} --json");
    let (code, report, why) = twinray(&checkout(""), &command);
    assert_eq!((code, why.as_str()), (Some(0), ""), "the game's page in docs/ says how to record");
    let report: Value = serde_json::from_str(&report).unwrap();

    // The same hash shows that the binary's game is the one that is looked into here.
    let files = GameFiles::open(game.map(checkout).as_deref()).unwrap();
    let mut session = Session::start(files, Difficulty::Normal).unwrap();
    let mut playback = Playback::begin(&beside_this(replay), &mut session).unwrap();
    let mut levels = vec![session.loaded().file.clone()];
    while playback.tick(&mut session, &mut ()).unwrap() {
        if levels.last() != Some(&session.loaded().file) {
            levels.push(session.loaded().file.clone());
        }
    }
    let simulation = session.simulation();
    assert_eq!([&report["level"], &report["state"]], [&session.loaded().file, "dialog"]);
    assert_eq!(report["state_hash"], format!("{:016x}", simulation.state().state_hash()));
    assert!(simulation.events().contains(&Event::Finished));
    (session, levels)
}

/// What the first thing of a kind in the present level is doing.
fn activity(session: &Session, kind: &str) -> Activity {
    let simulation = session.simulation();
    let index = simulation.prepared().things().iter().position(|thing| thing.kind == kind).unwrap();
    simulation.state().level.actors[index].activity
}

#[test]
fn the_stored_replay_passes_through_every_level_to_the_end_and_kills_the_warden() {
    let (session, levels) = play_to_the_end(None, "demo.replay");
    assert_eq!(levels, LEVELS);
    assert_eq!(activity(&session, "warden"), Activity::Dead);
}

/// This is also what records the replay.
#[test]
fn every_secret_and_treasure_can_be_found() {
    let mut session = start("assets", Difficulty::Normal);
    session.record(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("demo.replay")).unwrap();
    let route = read_route("route.toml");
    for (visit, level) in LEVELS.iter().enumerate() {
        let Tally { secrets, treasure, .. } = play_visit(&mut session, &route, visit, true);
        assert!(secrets[1] > 0, "{level} gave no tally");
        assert_eq!([secrets[0], treasure[0]], [secrets[1], treasure[1]], "{level}");
    }
    session.stop_recording().unwrap();
}

#[test]
fn the_demo_can_be_won_on_every_difficulty_with_no_secret() {
    for difficulty in Difficulty::ALL {
        let mut session = start("assets", difficulty);
        let route = read_route("route.toml");
        for (visit, level) in LEVELS.iter().enumerate() {
            let [found, all] = play_visit(&mut session, &route, visit, false).secrets;
            assert!(found == 0 && all > 0, "{level}: {found} of {all} secrets");
        }
    }
}

/// A restart after death leaves the player at least this much.
#[test]
fn a_later_level_can_be_won_with_what_a_new_game_begins_with() {
    for (visit, level) in LEVELS.iter().enumerate().skip(1) {
        let mut session = start(&format!("assets/levels/{level}"), Difficulty::Hard);
        let tally = play_visit(&mut session, &read_route("route.toml"), visit, false);
        assert!(tally.secrets[1] > 0, "{level} gave no tally");
    }
}

#[test]
fn the_examples_cutscene_crosses_two_levels_in_russian() {
    let (code, _, why) = twinray(&checkout("examples"), "check lighthouse");
    assert_eq!((code, why.as_str()), (Some(0), ""));
    let mut session = start("examples/lighthouse", Difficulty::Normal);
    let mut lines = Vec::new();
    for _ in 0..1800 {
        session.tick(&Input::default(), &mut ());
        let line = session.simulation().subtitle();
        lines.extend(line.map(|line| (session.loaded().file.clone(), line.into_owned())));
        if session.simulation().state().mode() == Mode::Playing && !lines.is_empty() {
            assert_eq!(session.loaded().file, "tower.toml", "play began before the second level");
        }
    }
    lines.dedup();
    let levels = Vec::from_iter(lines.iter().map(|(level, _)| level.as_str()));
    assert_eq!(levels, ["yard.toml", "yard.toml", "tower.toml", "tower.toml"]);
    for (_, line) in lines {
        let mut letters = line.chars().filter(|letter| letter.is_alphabetic());
        assert!(letters.all(|letter| ('Ё'..='ё').contains(&letter)), "{line}");
    }
    assert_eq!(session.simulation().state().mode(), Mode::Playing);
}
