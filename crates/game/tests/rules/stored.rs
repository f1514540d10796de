//! Saves and replays, as files.

use std::path::{Path, PathBuf};

use twinray_formats::{GameFiles, Save};
use twinray_game::Mode;
use twinray_level::Difficulty;
use twinray_session::{Playback, Session};

use crate::play::{Play, level, middle};
use crate::restless::inputs;

const BUSY: &str = include_str!("busy.toml");

pub(crate) fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

pub(crate) fn replayed(path: &Path, session: &mut Session) -> Result<(), String> {
    let mut playback = Playback::begin(path, session).map_err(|error| error.to_string())?;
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
    assert_eq!(twin.simulation().state(), play.state());
}

/// The samples are never remade: a change that breaks this test breaks what users have stored.
#[test]
fn a_replay_and_a_save_of_format_1_still_play() {
    let mut play = Play::of(BUSY, Difficulty::Normal);
    assert_eq!(replayed(&sample("replay-v1.bin"), &mut play.session), Ok(()));
    assert_eq!(play.state().tick, 1000);
    play.session.restore(Save::read(&sample("save-v1.json")).unwrap()).unwrap();
    assert_eq!((play.state().tick, play.state().state_hash()), (500, 18_187_303_224_356_551_439));
}

#[test]
fn a_replay_and_a_save_of_format_2_still_play() {
    let mut play = tour();
    assert_eq!(replayed(&sample("tour/replay-v2.bin"), &mut play.session), Ok(()));
    assert_eq!(summary(&play), ("b.toml", 100, 1));
    play.session.restore(Save::read(&sample("tour/save-v2.json")).unwrap()).unwrap();
    assert_eq!(summary(&play), ("b.toml", 100, 1));
    assert_eq!(
        play.run("20, 85 turn-left").walk_to("a.toml").run("100 forward").player().score,
        100
    );
}

/// It was recorded from `tour/inputs.txt`, which meets every rule that has changed since.
#[test]
fn a_replay_of_format_1_plays_by_the_rules_that_it_was_recorded_under() {
    let mut play = tour();
    assert_eq!(replayed(&sample("tour/replay-v1.bin"), &mut play.session), Ok(()));
    assert_eq!(summary(&play), ("b.toml", 0, 0));
}

/// A new game of the sample that has two levels.
fn tour() -> Play {
    let mut play = Play::new(&["@"], &[], "");
    let game_files = GameFiles::open(Some(&sample("tour"))).unwrap();
    play.session = Session::start(game_files, Difficulty::Normal).unwrap();
    play
}

/// The level, the score and the number of keys.
fn summary(play: &Play) -> (&str, i32, usize) {
    (play.file(), play.player().score, play.player().keys.len())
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
        assert_eq!(ticks.ok(), length.checked_sub(15).map(|rest| rest / 22), "{length}");
    }
    assert!(
        play.session.take_notices().pop().unwrap().contains("byte 59: the replay is cut short")
    );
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
fn an_older_replay_stays_whole_until_the_new_one_is_finished() {
    let (mut play, replay, _) = recorded();
    let before = std::fs::read(&replay).unwrap();
    play.session.new_game(Difficulty::Normal, false).unwrap();
    play.session.record(&replay).unwrap();
    play.run("70");
    assert_eq!(std::fs::read(&replay).unwrap(), before);
    let (part, mut twin) = (replay.with_extension("part"), play.twin());
    assert_eq!((replayed(&part, &mut twin), twin.simulation().state().tick), (Ok(()), 60));
    play.session.stop_recording().unwrap();
    assert_eq!((replayed(&replay, &mut twin), twin.simulation().state().tick), (Ok(()), 70));
    assert!(!part.exists());
}

#[test]
fn a_recording_that_a_crash_has_left_is_kept() {
    let (mut play, replay, _) = recorded();
    let part = replay.with_extension("part");
    std::fs::copy(&replay, &part).unwrap();
    let before = std::fs::read(&part).unwrap();
    play.session.record(&replay).unwrap();
    play.session.stop_recording().unwrap();
    assert!(std::fs::read(&part).unwrap() == before && std::fs::read(&replay).unwrap() != before);
}

#[test]
fn a_save_that_is_loaded_again_adds_one_byte_to_a_recording() {
    let size_after = |loads: usize| {
        let mut play = Play::of(BUSY, Difficulty::Normal);
        let (replay, save) = (play.folder.path().join("replay"), play.run("9").session.save());
        play.session.record(&replay).unwrap();
        (0..loads).for_each(|_| play.run("1").session.restore(save.clone()).unwrap());
        play.session.stop_recording().unwrap();
        assert_eq!(replayed(&replay, &mut play.twin()), Ok(()));
        replay.metadata().unwrap().len()
    };
    assert_eq!(size_after(10) - size_after(0), 10 * (22 + 1));
}

#[test]
fn a_level_full_of_doors_that_close_by_themselves_can_be_saved_and_loaded() {
    let (row, first) = ("A".repeat(1024), format!("@{}", "A".repeat(1023)));
    let mut rows = vec![row.as_str(); 500];
    rows[0] = &first;
    let text = level(&rows, &[], "").replace("closes_after = 60", "closes_after = 60, open = 1");
    let mut play = Play::of(&text, Difficulty::Normal);
    let (path, save) = (play.folder.path().join("save"), play.run("1").session.save());
    save.write(&path).unwrap();
    assert!(Save::read(&path).unwrap() == save);
    play.session.restore(save).unwrap();
}

#[test]
fn no_save_is_written_over_by_an_older_format_or_by_the_fallback_level() {
    let play = Play::new(&["@"], &[], "");
    let path = play.folder.path().join("save");
    let refusal = |save: Save, old: &str| {
        std::fs::write(&path, old).unwrap();
        let refusal = save.write(&path).err().map(|it| it.to_string());
        assert_eq!(std::fs::read_to_string(&path).unwrap() == old, refusal.is_some());
        refusal.unwrap_or_default()
    };
    assert!(refusal(play.session.save(), r#"{"format":3}"#).contains("from a newer Twinray"));
    assert_eq!(refusal(play.session.save(), r#"{"format":1}"#), "");
    assert_eq!(refusal(play.session.save(), "damaged"), "");
    let generated = Session::fallback(None, Difficulty::Normal).unwrap();
    assert!(refusal(generated.save(), r#"{"format":2}"#).contains("only a fallback"));
}

#[test]
fn a_file_that_is_damaged_newer_or_something_else_is_refused_by_name() {
    let (play, replay, save) = recorded();
    let why = |bytes: &[u8]| {
        std::fs::write(&save, bytes).unwrap();
        [Save::read(&save).err().map(|it| it.to_string()), replayed(&save, &mut play.twin()).err()]
            .map(Option::unwrap_or_default)
    };
    let (json, binary) = (std::fs::read_to_string(&save).unwrap(), std::fs::read(&replay).unwrap());
    assert!(
        why(&json.as_bytes()[..json.len() - 1])[0].contains("one: is not a whole Twinray save")
    );
    assert!(why(br#"{"format":3,"else":1}"#)[0].contains("newer than this Twinray"));
    assert!(why(json.replacen(":2,", ":0,", 1).as_bytes())[0].contains("no Twinray writes"));
    assert!(why(&[b"TWREPLAY\0\0", &binary[10..]].concat())[1].contains("no Twinray writes"));
    assert!(why(json.as_bytes())[1].contains("is not a replay"));
    assert!(why(b"TWREPLAY\x03\0")[1].contains("newer than this Twinray"));
    assert!(why(b"TWREPLAY\x02\0\x03\0")[1].contains("needs version 3 of the rules"));
    assert!(why(&[&binary[..12], &[4]].concat())[1].contains("the replay is damaged"));
    assert!(why(&[&binary[..12], &[3, 1, 0, 0, 0, 7]].concat())[1].contains("is damaged"));
    assert!(why(&[&binary[..37], &[9]].concat())[1].contains("byte 37: the replay is damaged"));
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
    assert!(play.toast().contains("has changed since"));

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
fn a_save_cannot_name_a_file_outside_the_levels_folder() {
    let mut play = Play::new(&["@."], &[], "");
    let mut save = play.session.save();
    save.level = "../game.toml".into();
    play.session.restore(save).unwrap();
    assert!(play.file() == "a.toml" && play.toast().contains("no longer in the game"));
}
