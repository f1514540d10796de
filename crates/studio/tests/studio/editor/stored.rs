//! What the editor keeps for itself: its settings, and unsaved work.
//!
//! `tests/samples/1` is what the first release wrote. It must be read for ever, so it is never edited.

use std::fs;
use std::path::Path;

use imgui::Key;
use twinray_shell::Home;
use twinray_studio::Views;

use super::{Disk, HALL, PROGRAM, Studio};

fn sample(file: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/1").join(file))
        .unwrap()
}

/// Leaves a wall unsaved in `home/recovery/left`, and gives the plan that has it.
fn crash(disk: &Disk) -> Vec<String> {
    let mut studio = Studio::open(disk);
    studio.scribble();
    studio.rest();
    // A kill leaves the folder as it is now, with nothing holding its lock.
    let kept = disk.path("home/recovery").read_dir().unwrap().next().unwrap().unwrap().path();
    fs::rename(kept, disk.path("home/recovery/left")).unwrap();
    studio.plan()
}

fn recover(disk: &Disk) -> Studio {
    let mut studio = Studio::start(disk, PROGRAM.as_ref());
    studio.click_on("Recover");
    studio.rest();
    studio
}

#[test]
fn work_is_recovered_after_a_kill_whatever_else_was_left_behind() {
    let disk = Disk::new(HALL);
    let plan = crash(&disk);
    fs::create_dir(disk.path("home/recovery/damaged")).unwrap();
    disk.write("home/recovery/damaged/origin.toml", [0xff, 0, 1]);
    disk.write("home/recovery/stray", "");

    let mut studio = recover(&disk);
    assert_eq!((studio.plan(), disk.level()), (plan, HALL.into()));
    studio.command(Key::S);
    assert!(disk.level() != HALL && disk.level().contains("# It guards the far room."));
    let left = disk.path("home/recovery").read_dir().unwrap().count();
    assert_eq!(left, 2, "only the damaged ones stay");
}

#[test]
fn recovered_work_does_not_replace_a_newer_file_without_asking() {
    let disk = Disk::new(HALL);
    crash(&disk);
    let newer = format!("{HALL}# Newer.\n");
    disk.write("game/levels/hall.toml", &newer);

    let mut studio = recover(&disk);
    studio.command(Key::S);
    assert_eq!(disk.level(), newer);
    studio.click_on("Overwrite");
    assert_ne!(disk.level(), newer);
}

#[test]
fn work_whose_files_are_damaged_is_recovered_as_a_new_game_with_the_rest_of_the_old() {
    let disk = Disk::new(&HALL.replace("\"stone\"", "\"own\""));
    twinray_formats::write_png(&disk.path("game/textures/own.png"), 1, 1, &[0]).unwrap();
    disk.write("game/levels/annex.toml", HALL);
    let plan = crash(&disk);
    disk.write("game/levels/hall.toml", [0; 64]);
    fs::remove_file(disk.path("game/game.toml")).unwrap();

    let mut studio = recover(&disk);
    assert!(studio.shows("That level cannot be opened"));
    studio.click_on("OK");
    studio.click_on("Create");
    assert_eq!((studio.plan(), disk.level()), (plan, "\0".repeat(64)));
    assert_eq!(twinray_formats::load_all(Some(&disk.path("game recovered"))).unwrap().len(), 2);
    assert!(!disk.path("home/recovery/left").exists());
}

#[test]
fn work_is_kept_while_a_picture_that_it_needs_has_gone_with_its_game() {
    let disk = Disk::new(&HALL.replace("\"stone\"", "\"own\""));
    twinray_formats::write_png(&disk.path("game/textures/own.png"), 1, 1, &[0]).unwrap();
    crash(&disk);
    fs::remove_dir_all(disk.path("game")).unwrap();

    let mut studio = recover(&disk);
    studio.click_on("OK");
    studio.click_on("Create");
    assert!(studio.shows("The work was not recovered") && studio.shows("\"own\""));
    let kept = disk.read("home/recovery/left/levels/hall.toml");
    assert!(kept.contains("\"brick\"") && disk.read("game recovered/levels/hall.toml") == kept);
}

#[test]
fn the_first_version_of_unsaved_work_is_recovered_and_knows_the_files_that_it_began_from() {
    let disk = Disk::new(&sample("hall.toml"));
    disk.write("game/game.toml", sample("game.toml"));
    let level = toml::Value::from(disk.path("game/levels/hall.toml").to_str().unwrap());
    fs::create_dir_all(disk.path("home/recovery/work/levels")).unwrap();
    for file in ["origin.toml", "game.toml", "levels/hall.toml"] {
        let text = sample(&format!("recovery/work/{file}"));
        let text = text.replace("\"/games/keep/levels/hall.toml\"", &level.to_string());
        disk.write(&format!("home/recovery/work/{file}"), text);
    }
    recover(&disk).command(Key::S);
    assert_eq!(disk.level(), sample("recovery/work/levels/hall.toml"));
    assert!(disk.read("game/game.toml").contains("health = 40"));
}

#[test]
fn the_first_version_of_the_settings_is_read_with_its_layout() {
    let disk = Disk::new(HALL);
    fs::create_dir(disk.path("home")).unwrap();
    let written = sample("studio.toml");
    for text in [format!("\u{feff}{}", written.replace('\n', "\r\n")), written] {
        disk.write("home/studio.toml", text);
        let mut studio = Studio::open(&disk);
        let memory = &studio.state.memory;
        assert_eq!((memory.window, memory.maximised), ([1280, 800], true));
        assert_eq!((memory.views, memory.animate), (Views::Map, false));
        assert_eq!(memory.recent[1], Path::new("/games/keep/levels/cellar.toml"));
        let is_on_the_left = |studio: &Studio| studio.find("Outliner").min.x < studio.cell(0, 0).x;
        assert!(is_on_the_left(&studio));
        studio.click_on("Window");
        studio.click_on("Reset the layout");
        studio.frames(3);
        assert!(!is_on_the_left(&studio));
    }
}

#[test]
fn settings_that_cannot_be_understood_are_explained_and_left_alone() {
    let disk = Disk::new(HALL);
    fs::create_dir(disk.path("home")).unwrap();
    for (text, cause) in [
        ("format = 1\nwindow = 'large'", "line 2"),
        ("format = 1\nanimat = false", "unknown field `animat`"),
        ("format = 2\nwindow = 'large'", "format 2"),
    ] {
        disk.write("home/studio.toml", text);
        let studio = Studio::start(&disk, PROGRAM.as_ref());
        assert!(studio.texts().join(" ").contains(cause), "{:?}", studio.texts());
        assert!(studio.state.memory.store(&Home::at(disk.path("home"))).is_err());
        assert_eq!(disk.read("home/studio.toml"), text);
    }
}
