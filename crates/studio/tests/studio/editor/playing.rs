//! Tests of playtests and exports.

use imgui::Key;

use super::{HALL, TestFolder, TestStudio};

#[cfg(unix)]
#[test]
fn f5_in_a_field_plays_a_copy_with_the_unsaved_edits() {
    use std::os::unix::fs::PermissionsExt;

    let temp = TestFolder::new(HALL);
    // It stands in for the player, and keeps the level that it is given.
    temp.write("player", "#!/bin/sh\ncp \"$3\" \"$0.new\" && mv \"$0.new\" \"$0.toml\"\n");
    std::fs::set_permissions(temp.path("player"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut studio = TestStudio::open_with(&temp, "game", &temp.path("player"));
    let name = studio.beside("Name").1;
    studio.click(name);
    studio.keys(&[Key::End]);
    studio.type_text("way");
    studio.keys(&[Key::F5]);
    studio.wait_until(|_| temp.path("player.toml").exists());
    assert_eq!(temp.read("player.toml"), HALL.replace("\"Hall\"", "\"Hallway\""));
    assert_eq!(temp.level(), HALL);
}

#[test]
fn f5_first_says_what_is_missing_in_every_level_that_can_be_reached() {
    let temp = TestFolder::new(&HALL.replace("name =", "next_level = \"second.toml\"\nname ="));
    let second = HALL.replace("name =", "music = \"tune\"\nnext_level = \"third.toml\"\nname =");
    temp.write("game/levels/second.toml", second);
    let mut studio = TestStudio::open(&temp);
    studio.keys(&[Key::F5]);
    studio.wait_idle();
    assert!(studio.shows("The game cannot be played yet"));
    assert!(studio.shows("second.toml leads to third.toml"), "{:?}", studio.texts());
    assert!(studio.shows("second.toml needs the sound \"tune\""));
}

#[cfg(target_os = "linux")]
#[test]
fn an_exported_game_runs_on_its_own_with_the_unsaved_edits() {
    use std::path::Path;
    use std::process::Command;

    use super::PROGRAM;

    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.keys(&[Key::B]);
    studio.click_cell(3, 1);
    studio.click_on("File");
    studio.click_on("Export the game…");
    studio.name_file(&temp.path("out"));
    assert!(studio.shows("The game is exported") && temp.level() == HALL);
    let exported = twinray_formats::load(Some(&temp.path("out"))).unwrap();
    assert_eq!(exported.level.solid_cells(), studio.level().solid_cells());
    let id = |game| twinray_formats::GameId::read(&temp.path(game)).unwrap().unwrap();
    assert_eq!(id("out"), id("game"));
    drop(studio);
    let program = std::fs::read(temp.path("out/play")).unwrap();
    let mut kinds = Vec::from_iter(twinray_formats::Stamp::find_all(&program).map(|it| it.kind));
    kinds.sort_unstable();
    kinds.dedup();
    assert_eq!(
        kinds,
        ["export", "plain", "reads", "subsets"],
        "it holds the player, and not Studio"
    );

    // With no display, the player saves its first frame in the current folder.
    let first_frame = |program: &Path, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.args(arguments).args(["--renderer=cpu", "--size=160x120"]);
        command.current_dir(temp.path("")).env("TWINRAY_HOME", temp.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        assert!(command.output().unwrap().status.success());
        let frame = std::fs::read(temp.path("twinray-1.png")).unwrap();
        std::fs::remove_file(temp.path("twinray-1.png")).unwrap();
        frame
    };
    let alone = first_frame(&temp.path("out/play"), &[]);
    let played = |game| first_frame(PROGRAM.as_ref(), &["--as-player", "play", game]);
    assert!(alone == played("out") && alone != played("game"));
}

#[test]
fn the_export_dialog_updates_an_export_and_says_how_to_get_a_missing_runtime() {
    let temp = TestFolder::new(HALL);
    // A Mach-O file's first bytes, and a player's stamps.
    let player = concat!("<twinray-stamp player ", env!("CARGO_PKG_VERSION"), ">");
    let stamps = [player, twinray_formats::Stamp::READS].concat();
    std::fs::create_dir_all(temp.path("bin/runtimes/macos")).unwrap();
    temp.write("bin/runtimes/macos/twinray", [b"\xcf\xfa\xed\xfe", stamps.as_bytes()].concat());
    let mut studio = TestStudio::open_with(&temp, "game", &temp.path("bin/twinray-studio"));
    let mut export = |target: &str, zip: bool, runtime: &str, output: &str, outcome: &str| {
        studio.click_on("File");
        studio.click_on("Export the game…");
        let choice = studio.beside("For").1;
        studio.click(choice);
        studio.click_on(target);
        if zip {
            let label = studio.find("Zip archive");
            let flag = [choice.min.x, label.centre().y];
            studio.click(flag);
        }
        let label = studio.find("Runtime");
        studio.click([choice.min.x, label.centre().y]);
        studio.type_text(runtime);
        let name = studio.beside("Name").1;
        studio.click(name);
        studio.name_file(&temp.path(output));
        // A long message is wrapped.
        assert!(studio.texts().join(" ").contains(outcome), "{:?}", studio.texts());
        studio.click_on("OK");
    };
    export("The web", false, "", "out", "cargo xtask web");
    export("The web", false, "", "out", "Runtime field");
    export("macOS", false, "", "game/levels/out", "is among the game's levels");
    export("macOS", false, "game", "out", "there is no runtime for macOS");
    for _ in 0..2 {
        export("macOS", false, "", "out", "The game is exported");
    }
    export("macOS", true, "", "game.zip", "The game is exported");
    assert!(temp.path("game.zip").is_file() && temp.path("out").is_dir());
}

#[cfg(target_os = "linux")]
#[test]
fn with_an_imported_map_open_an_export_has_the_files_as_they_are_now() {
    let temp = TestFolder::new(HALL);
    temp.write("game/levels/maze.txt", "11111\n1E001\n11111\n");
    let mut studio = TestStudio::open_with(&temp, "game/levels/maze.txt", super::PROGRAM.as_ref());
    let export = |studio: &mut TestStudio, outcome: &str| {
        studio.click_on("File");
        studio.click_on("Export the game…");
        studio.name_file(&temp.path("out"));
        assert!(studio.shows(outcome), "{:?}", studio.texts());
        studio.click_on("OK");
    };
    temp.write("game/levels/later.toml", HALL);
    export(&mut studio, "The game is exported");
    assert_eq!(temp.read("out/levels/later.toml"), HALL);
    assert!(
        temp.path("out/levels/maze.txt").exists() && !temp.path("out/levels/maze.toml").exists()
    );

    studio.keys(&[Key::B]);
    studio.click_cell(3, 1);
    export(&mut studio, "First use Save level as");
}
