//! Saves and replays, as files.

use std::path::{Path, PathBuf};

use twinray_formats::{Replay, Save, Session};
use twinray_game::Mode;
use twinray_level::Difficulty;

use crate::play::{Play, level, middle};
use crate::restless::inputs;

const BUSY: &str = include_str!("busy.toml");

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

fn replayed(path: &Path, session: &mut Session) -> Result<(), String> {
    let mut playback = Replay::read(path)
        .and_then(|replay| replay.begin(session))
        .map_err(|error| error.to_string())?;
    while playback.tick(session, &mut ()).map_err(|error| error.to_string())? {}
    Ok(())
}

/// Plays at random with a new game, a save and a restore on the way, and leaves a replay and a save.
fn recorded() -> (Play, PathBuf, PathBuf) {
    let mut play = Play::of(BUSY, Difficulty::Hard);
    let (replay, save) = (play.folder.path().join("replay"), play.folder.path().join("saves/one"));
    let (session, mut inputs) = (&mut play.session, inputs(5));
    let mut go_on = |session: &mut Session| {
        inputs.by_ref().take(500).for_each(|input| session.tick(&input, &mut ()));
    };
    session.record(&replay).unwrap();
    go_on(session);
    session.new_game(Difficulty::Easy, true).unwrap();
    go_on(session);
    session.save().write(&save).unwrap();
    go_on(session);
    session.restore(Save::read(&save).unwrap()).unwrap();
    go_on(session);
    session.stop_recording().unwrap();
    (play, replay, save)
}

#[test]
fn a_replay_leads_to_the_state_that_was_recorded() {
    let (play, replay, _) = recorded();
    let mut twin = play.twin();
    assert_eq!(replayed(&replay, &mut twin), Ok(()));
    assert_eq!(twin.game().state(), play.state());
}

/// The samples are never remade: a change that breaks this test breaks what users have stored.
#[test]
fn a_replay_and_a_save_of_format_1_still_play() {
    let mut play = Play::of(BUSY, Difficulty::Normal);
    assert_eq!(replayed(&sample("replay-v1.bin"), &mut play.session), Ok(()));
    assert_eq!(play.state().tick, 1000);
    play.session.restore(Save::read(&sample("save-v1.json")).unwrap()).unwrap();
    assert_eq!((play.state().tick, play.state().digest()), (500, 18_187_303_224_356_551_439));
}

#[test]
fn a_replay_that_no_longer_fits_says_at_which_tick() {
    let mut play = Play::new(&["@...."], &[], "");
    let replay = play.folder.path().join("replay");
    play.session.record(&replay).unwrap();
    play.run("60 forward").session.stop_recording().unwrap();
    play.write("a.toml", &level(&["@.#.."], &[], ""));
    let error = replayed(&replay, &mut play.twin()).unwrap_err();
    assert!(error.contains("no longer fits at tick 27, in a.toml"), "{error}");
}

#[test]
fn a_replay_that_is_cut_short_plays_as_far_as_it_goes() {
    let mut play = Play::new(&["@...."], &[], "");
    let replay = play.folder.path().join("replay");
    play.session.record(&replay).unwrap();
    play.run("3 forward").session.stop_recording().unwrap();
    let whole = std::fs::read(&replay).unwrap();
    for length in 0..whole.len() {
        std::fs::write(&replay, &whole[..length]).unwrap();
        let ticks = replayed(&replay, &mut play.session).map(|()| play.state().tick as usize);
        assert_eq!(ticks.ok(), length.checked_sub(13).map(|rest| rest / 22), "{length}");
    }
    assert!(Replay::read(&replay).unwrap().warning.unwrap().contains("cut short"));
}

#[test]
fn a_recording_replaces_only_another() {
    let (mut play, replay, save) = recorded();
    let before = std::fs::read(&save).unwrap();
    assert!(play.session.record(&save).unwrap_err().to_string().contains("is not a replay"));
    assert_eq!(std::fs::read(&save).unwrap(), before);
    assert_eq!(play.session.record(&replay), Ok(()));
}

#[test]
fn a_file_that_is_damaged_newer_or_something_else_is_refused_by_name() {
    let (_play, replay, save) = recorded();
    let why = |bytes: &[u8]| {
        std::fs::write(&save, bytes).unwrap();
        [Save::read(&save).err(), Replay::read(&save).err()]
            .map(|error| error.map_or(String::new(), |error| error.to_string()))
    };
    let (json, binary) = (std::fs::read_to_string(&save).unwrap(), std::fs::read(&replay).unwrap());
    assert!(
        why(&json.as_bytes()[..json.len() - 1])[0].contains("one: is not a whole Twinray save")
    );
    assert!(why(br#"{"format":2,"else":1}"#)[0].contains("newer than this Twinray"));
    assert!(why(json.replacen(":1,", ":0,", 1).as_bytes())[0].contains("no Twinray writes"));
    assert!(why(&[b"TWREPLAY\0\0", &binary[10..]].concat())[1].contains("no Twinray writes"));
    assert!(why(json.as_bytes())[1].contains("is not a replay"));
    assert!(why(b"TWREPLAY\x02\0")[1].contains("newer than this Twinray"));
    assert!(why(&[&binary[..35], &[9]].concat())[1].contains("byte 35: the replay is damaged"));
}

#[test]
fn a_save_from_the_pause_menu_goes_straight_on() {
    let mut play = Play::new(&["@."], &[], "");
    let save = play.run("1 pause").session.save();
    play.session.restore(save).unwrap();
    assert_eq!(play.mode(), Mode::Playing);
}

#[test]
fn a_save_outlives_new_looks_and_starts_a_rebuilt_level_again_with_what_was_carried() {
    let gold = [((0, 0), r#"kind = "gold""#)];
    let mut play = Play::new(&["@.."], &gold, "");
    let save = play.run("20 forward").session.save();
    play.write("a.toml", &level(&["@.."], &gold, "name = 'New'\nfloor = 'grass'"));
    play.session.restore(save.clone()).unwrap();
    assert_eq!(play.state(), &save.state);

    play.write("a.toml", &level(&["#.@"], &[], ""));
    play.session.restore(save.clone()).unwrap();
    assert_eq!((play.place(), play.player().score), (middle(2, 0), 100));
    assert!(play.toast().contains("changed since the save"));

    let before = play.state().clone();
    play.write("a.toml", "");
    assert!(play.session.restore(save).is_err() && play.state() == &before);
}

#[test]
fn a_save_goes_on_by_new_numbers_and_without_a_weapon_that_is_gone() {
    let things = [((1, 0), r#"kind = "spare""#), ((4, 0), r#"kind = "dummy""#)];
    let mut play = Play::new(&["@...."], &things, "");
    let save = play.run("20 forward").session.save();
    assert_eq!(save.state.player.weapon.as_deref(), Some("spare"));

    let rules = include_str!("rules.toml")
        .replace("weapons.spare", "weapons.other")
        .replace(r#"weapon = "spare""#, r#"weapon = "other""#)
        .replace("health = 30", "health = 90")
        .replace("damage = [10, 10]", "damage = [7, 7]");
    std::fs::write(play.folder.path().join("game.toml"), rules).unwrap();
    play.session.restore(save.clone()).unwrap();
    assert_eq!(play.state(), &save.state);
    assert_eq!(play.run("30 fire").actor(1).health, 30);
    assert_eq!(play.run("1 weapon-2 fire").actor(1).health, 23);
}

#[test]
fn a_save_of_a_level_that_is_gone_is_refused_by_its_name() {
    let mut play = Play::new(&["@."], &[], "");
    let mut save = play.session.save();
    save.level = "../game.toml".into();
    let error = play.session.restore(save).unwrap_err().to_string();
    assert!(error.contains(r#"there is no level "../game.toml""#), "{error}");
}
