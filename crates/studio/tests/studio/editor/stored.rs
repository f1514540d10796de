//! Tests of autosave and crash recovery.
//!
//! `tests/samples/N` is what format N wrote. It must be read for ever, so it is never edited.

use std::fs;
use std::path::Path;

use imgui::Key;

use super::{HALL, PROGRAM, TestFolder, TestStudio};

pub(super) fn sample(file: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(file))
        .unwrap()
}

/// Leaves an unsaved wall in `home/recovery/left`, and returns the map with that wall.
fn crash(temp: &TestFolder) -> Vec<String> {
    let mut studio = TestStudio::open(temp);
    studio.paint_wall();
    kill(studio, temp)
}

/// Simulates a kill of `studio` with its unsaved work, and returns its map.
pub(super) fn kill(mut studio: TestStudio, temp: &TestFolder) -> Vec<String> {
    studio.wait_idle();
    // A kill leaves the folder as it is now, with nothing holding its lock.
    let kept = temp.path("home/recovery").read_dir().unwrap().next().unwrap().unwrap().path();
    fs::rename(kept, temp.path("home/recovery/left")).unwrap();
    studio.ascii_map()
}

pub(super) fn recover(temp: &TestFolder) -> TestStudio {
    let mut studio = TestStudio::start(temp, PROGRAM.as_ref());
    studio.click_on("Recover");
    studio.wait_idle();
    studio
}

#[test]
fn work_is_recovered_after_a_kill_whatever_else_was_left_behind() {
    let temp = TestFolder::new(HALL);
    let ascii_map = crash(&temp);
    fs::create_dir(temp.path("home/recovery/damaged")).unwrap();
    temp.write("home/recovery/damaged/origin.toml", [0xff, 0, 1]);
    temp.write("home/recovery/stray", "");

    let mut studio = recover(&temp);
    assert_eq!((studio.ascii_map(), temp.level()), (ascii_map, HALL.into()));
    studio.command(Key::S);
    assert!(temp.level() != HALL && temp.level().contains("# It guards the far room."));
    let left = temp.path("home/recovery").read_dir().unwrap().count();
    assert_eq!(left, 2, "only the damaged ones stay");
}

#[test]
fn recovered_work_does_not_replace_a_newer_file_without_asking() {
    let temp = TestFolder::new(HALL);
    crash(&temp);
    let newer = format!("{HALL}# Newer.\n");
    temp.write("game/levels/hall.toml", &newer);

    let mut studio = recover(&temp);
    studio.command(Key::S);
    assert_eq!(temp.level(), newer);
    studio.click_on("Overwrite");
    assert_ne!(temp.level(), newer);
}

#[test]
fn work_whose_files_are_damaged_is_recovered_as_a_new_game_with_the_rest_of_the_old() {
    let temp = TestFolder::new(&HALL.replace("\"stone\"", "\"own\""));
    twinray_formats::write_png(&temp.path("game/textures/own.png"), 1, 1, &[0]).unwrap();
    temp.write("game/levels/annex.toml", HALL);
    let ascii_map = crash(&temp);
    temp.write("game/levels/hall.toml", [0; 64]);
    fs::remove_file(temp.path("game/game.toml")).unwrap();

    let mut studio = recover(&temp);
    assert!(studio.shows("That level cannot be opened"));
    studio.click_on("OK");
    studio.click_on("Create");
    assert_eq!((studio.ascii_map(), temp.level()), (ascii_map, "\0".repeat(64)));
    let recovered = twinray_formats::GameFiles::open(Some(&temp.path("game recovered"))).unwrap();
    assert_eq!(recovered.levels().iter().filter(|file| recovered.load(file).is_ok()).count(), 2);
    assert!(!temp.path("home/recovery/left").exists());
}

#[test]
fn work_is_kept_while_a_texture_that_it_needs_has_gone_with_its_game() {
    let temp = TestFolder::new(&HALL.replace("\"stone\"", "\"own\""));
    twinray_formats::write_png(&temp.path("game/textures/own.png"), 1, 1, &[0]).unwrap();
    crash(&temp);
    fs::remove_dir_all(temp.path("game")).unwrap();

    let mut studio = recover(&temp);
    studio.click_on("OK");
    studio.click_on("Create");
    assert!(studio.shows("The work was not recovered") && studio.shows("\"own\""));
    let kept = temp.read("home/recovery/left/levels/hall.toml");
    assert!(kept.contains("\"brick\"") && temp.read("game recovered/levels/hall.toml") == kept);
}

#[test]
fn each_version_of_unsaved_work_is_recovered_and_knows_the_files_that_it_began_from() {
    for version in [1, 2] {
        let temp = TestFolder::new(&sample("1/hall.toml"));
        temp.write("game/game.toml", sample("1/game.toml"));
        let level = toml::Value::from(temp.path("game/levels/hall.toml").to_str().unwrap());
        fs::create_dir_all(temp.path("home/recovery/work/levels")).unwrap();
        for file in ["origin.toml", "game.toml", "levels/hall.toml"] {
            let text = sample(&format!("{version}/recovery/work/{file}"));
            let text = text.replace("\"/games/keep/levels/hall.toml\"", &level.to_string());
            temp.write(&format!("home/recovery/work/{file}"), text);
        }
        recover(&temp).command(Key::S);
        assert_eq!(temp.level(), sample(&format!("{version}/recovery/work/levels/hall.toml")));
        assert!(temp.read("game/game.toml").contains("health = 40"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn work_is_recovered_in_a_folder_whose_name_is_not_unicode() {
    use std::os::unix::ffi::OsStrExt;

    let temp = TestFolder::new(HALL);
    let game = temp.path("").join(std::ffi::OsStr::from_bytes(b"caf\xe9"));
    fs::rename(temp.path("game"), &game).unwrap();
    let mut studio = TestStudio::start(&temp, PROGRAM.as_ref());
    studio.state.open(&game).unwrap();
    studio.wait_idle();
    studio.paint_wall();
    let ascii_map = kill(studio, &temp);

    let mut studio = recover(&temp);
    assert_eq!(studio.ascii_map(), ascii_map);
    studio.command(Key::S);
    assert_ne!(fs::read_to_string(game.join("levels/hall.toml")).unwrap(), HALL);
    drop(studio);

    fs::create_dir_all(temp.path("home/recovery/work/levels")).unwrap();
    temp.write("home/recovery/work/origin.toml", sample("2/recovery/not-unicode/origin.toml"));
    let studio = TestStudio::start(&temp, PROGRAM.as_ref());
    assert!(studio.shows("/games/caf") && studio.shows("/levels/hall.toml"));
}

#[test]
fn work_with_no_origin_is_recovered_as_a_new_game_and_half_a_copy_is_cleared() {
    let temp = TestFolder::new(HALL);
    let ascii_map = crash(&temp);
    fs::remove_file(temp.path("home/recovery/left/origin.toml")).unwrap();
    fs::create_dir_all(temp.path("home/recovery/work-half/levels")).unwrap();

    let mut studio = recover(&temp);
    studio.click_on("OK");
    studio.name_file(&temp.path("found"));
    assert_eq!(studio.ascii_map(), ascii_map);
    assert_eq!(temp.path("home/recovery").read_dir().unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_folder_with_no_work_is_cleared_unless_an_editor_may_be_making_it() {
    let temp = TestFolder::new(HALL);
    for folder in ["work-new", "work-old", "work-emptied/levels"] {
        fs::create_dir_all(temp.path("home/recovery").join(folder)).unwrap();
    }
    temp.write("home/recovery/work-emptied/origin.toml", sample("1/recovery/work/origin.toml"));
    let old = fs::File::open(temp.path("home/recovery/work-old")).unwrap();
    old.set_modified(std::time::UNIX_EPOCH).unwrap();
    // Starting may wait for other tests, and the folder must still be new by then.
    let new = fs::File::open(temp.path("home/recovery/work-new")).unwrap();
    new.set_modified(std::time::SystemTime::now() + super::TIMEOUT).unwrap();

    assert!(!TestStudio::start(&temp, PROGRAM.as_ref()).shows("Recover"));
    let left = temp.path("home/recovery").read_dir().unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(Vec::from_iter(left), ["work-new"]);
}

#[test]
fn text_that_is_still_being_typed_is_recovered() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    let name = studio.beside("Name").1;
    studio.click(name);
    studio.keys(&[Key::End]);
    studio.type_text("way");
    studio.wait_until(|_| {
        let mut copies = temp.path("home/recovery").read_dir().into_iter().flatten().flatten();
        let level = copies
            .next()
            .and_then(|it| fs::read_to_string(it.path().join("levels/hall.toml")).ok());
        level.is_some_and(|level| level.contains("Hallway"))
    });
    assert!(studio.is_active);
    kill(studio, &temp);
    assert_eq!(recover(&temp).level().name, "Hallway");
}
