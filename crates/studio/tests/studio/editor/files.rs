//! Tests of opening, saving and importing.

use imgui::Key;
use twinray_formats::GameId;
use twinray_shell::UserDirs;

use super::{HALL, PROGRAM, TestFolder, TestStudio};

#[test]
fn saving_keeps_comments_and_changes_no_byte_that_it_need_not() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.command(Key::S);
    assert_eq!(temp.level(), HALL);
    studio.paint_wall();
    studio.command(Key::S);
    let saved = temp.level();
    for comment in ["# The hall, typed by hand.", "# facing the door", "# It guards the far room."]
    {
        assert!(saved.contains(comment), "{saved}");
    }
    studio.command(Key::S);
    assert!(temp.level() == saved && !studio.shows("Changed on disk"));
    let ascii_map = studio.ascii_map();
    studio.state.open(&temp.path("game")).unwrap();
    assert_eq!((studio.ascii_map(), studio.steps()), (ascii_map, 0), "loading clears the history");
}

#[test]
fn saving_gives_a_game_the_id_that_its_saves_are_filed_under() {
    let temp = TestFolder::new(HALL);
    let (mut studio, game) = (TestStudio::open(&temp), temp.path("game"));
    assert_eq!(GameId::read(&game), Ok(None));
    studio.paint_wall();
    studio.command(Key::S);
    assert_eq!(GameId::read(&game), Ok(Some(GameId::of_path(&game))));
}

#[test]
fn leaving_with_unsaved_work_asks_first() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.paint_wall();
    for (answer, has_quit) in [("Cancel", false), ("Save", true)] {
        assert_eq!(temp.level(), HALL);
        studio.state.ask_to_quit();
        studio.frames(4);
        assert!(studio.shows("Save your changes?") && !studio.state.has_quit());
        studio.click_on(answer);
        assert_eq!(studio.state.has_quit(), has_quit);
    }
    assert_ne!(temp.level(), HALL);
}

#[test]
fn a_failed_open_or_save_says_so_and_leaves_the_document_as_it_was() {
    let temp = TestFolder::new(HALL);
    temp.write("broken.toml", "format = 1\ngrid = [");
    let mut studio = TestStudio::open(&temp);
    studio.paint_wall();
    let ascii_map = studio.ascii_map();
    studio.state.drop_file(temp.path("broken.toml"));
    studio.frames(4);
    studio.click_on("Don't save");
    assert!(
        studio.shows("That cannot be opened") && studio.shows("broken.toml:2"),
        "{:?}",
        studio.texts()
    );
    studio.click_on("OK");

    let file = temp.path("game/levels/hall.toml");
    let writable = file.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    std::fs::set_permissions(&file, read_only).unwrap();
    studio.command(Key::S);
    assert!(studio.shows("The level was not saved") && studio.shows("read-only"));
    assert!(
        studio.ascii_map() == ascii_map
            && studio.steps() == 1
            && studio.state.title().contains('*')
    );
    assert_eq!(temp.level(), HALL);
    std::fs::set_permissions(&file, writable).unwrap();
}

#[test]
fn a_file_that_changes_on_disk_is_reloaded_unless_there_are_edits_and_then_saving_warns() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    temp.write("game/levels/hall.toml", HALL.replace("\"Hall\"", "\"Theirs\""));
    studio.wait_until(|studio| studio.level().name == "Theirs");
    studio.paint_wall();
    let theirs = HALL.replace("\"Hall\"", "\"Theirs again\"");
    temp.write("game/levels/hall.toml", &theirs);
    studio.wait_until(|studio| studio.shows("saving will ask first"));
    assert_eq!(studio.level().name, "Theirs");
    studio.command(Key::S);
    assert!(studio.shows("Changed on disk") && temp.level() == theirs);
    studio.click_on("Overwrite");
    assert!(temp.level().contains("\"Theirs\"") && !studio.state.title().contains('*'));
}

#[test]
fn a_new_game_is_made_from_the_first_screen_and_remembered() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::start(&temp, PROGRAM.as_ref());
    studio.click_on("New game…");
    studio.name_file(&temp.path("Моя игра"));
    assert_eq!(studio.state.title(), "start.toml – Моя игра – Twinray Studio");
    assert_eq!(twinray_formats::load(Some(&temp.path("Моя игра"))).unwrap().level, *studio.level());
    studio.click_on("Game");
    studio.state.preferences.save(&UserDirs::at(temp.path("home"))).unwrap();
    drop(studio);
    temp.simplify_art("Моя игра");

    let mut studio = TestStudio::start(&temp, PROGRAM.as_ref());
    assert_eq!(studio.state.preferences.views, twinray_studio::ViewLayout::Game);
    let recent = std::path::Path::new("Моя игра").join("levels").join("start.toml");
    studio.click_on(recent.to_str().unwrap());
    assert_eq!(studio.level().name, "Start");
}

#[test]
fn save_as_leaves_the_first_file_alone_and_goes_on_in_the_second() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.paint_wall();
    studio.keys(&[Key::ModCtrl, Key::ModShift, Key::S]);
    studio.name_file("annex".as_ref());
    assert!(
        temp.level() == HALL && temp.read("game/levels/annex.toml").contains("# facing the door")
    );
    assert!(studio.state.title().starts_with("annex.toml –") && studio.steps() == 1);
}

#[test]
fn an_imported_map_shows_its_own_images_and_is_saved_as_toml_with_them() {
    let temp = TestFolder::new(HALL);
    twinray_formats::write_png(&temp.path("red.png"), 2, 2, &[0xff_0000; 4]).unwrap();
    let walls = ["NO", "SO", "WE", "EA"].map(|side| format!("{side} ./red.png\n")).concat();
    let grid = "11111\n1E001\n10001\n10001\n11111\n";
    temp.write("maze.cub", format!("{walls}F 9,9,9\nC 9,9,9\n\n{grid}"));
    temp.simplify_art("");
    let textures = || temp.path("textures").read_dir().unwrap().count();
    let before = textures();
    let mut studio = TestStudio::open_with(&temp, "maze.cub", PROGRAM.as_ref());
    assert!(studio.state.frame_output().scene.is_some() && textures() == before);
    studio.keys(&[Key::B]);
    studio.click_cell(2, 3);
    studio.command(Key::S);
    studio.name_file("maze".as_ref());
    let saved = twinray_formats::load(Some(&temp.path("maze.toml"))).unwrap();
    assert!(saved.level.solid_cells()[glam::IVec2::new(2, 3)]);
    assert!(saved.art.textures.values().any(|it| it.frames[0].pixels[0] == [255, 0, 0, 255]));
    assert!(studio.state.title().starts_with("maze.toml –"));
}

#[test]
fn a_copy_of_an_imported_map_does_not_replace_a_level_of_the_same_name() {
    let temp = TestFolder::new(HALL);
    temp.write("game/levels/maze.toml", HALL);
    temp.write("game/levels/maze.txt", "11111\n1E001\n11111\n");
    let mut studio = TestStudio::open_with(&temp, "game/levels/maze.txt", PROGRAM.as_ref());
    studio.click_on("File");
    studio.click_on("Save game as…");
    studio.name_file(&temp.path("copy"));
    assert_eq!(temp.read("copy/levels/maze.toml"), HALL);
    assert!(studio.state.title().starts_with("maze-2.toml –"), "{}", studio.state.title());
}

#[test]
fn save_as_is_refused_while_the_level_left_behind_needs_what_was_deleted() {
    let level = HALL.replace("\"enemy\"", "\"altar\"");
    let temp = TestFolder::new(&level);
    let game = temp.read("game/game.toml") + "[props.altar]\nsprite = \"barrel\"\n";
    temp.write("game/game.toml", &game);
    let mut studio = TestStudio::open(&temp);
    for label in ["Game data", "Props", "Delete"] {
        studio.click_on(label);
        studio.frames(3);
    }
    assert_eq!(studio.level().things, []);
    studio.keys(&[Key::ModCtrl, Key::ModShift, Key::S]);
    studio.name_file("annex".as_ref());
    assert!(studio.shows("hall.toml needs something that has been renamed or deleted"));
    assert_eq!((temp.read("game/game.toml"), temp.level()), (game, level));
    assert!(!temp.path("game/levels/annex.toml").exists());
}

#[test]
fn an_ebln_room_rolls_back_an_edit_that_it_cannot_hold_until_it_is_saved_as_toml() {
    let temp = TestFolder::new(&HALL.replace("name = \"Hall\"\n", ""));
    let level = twinray_formats::load(Some(&temp.path("game"))).unwrap().level;
    let ebln = twinray_formats::level_to_ebln(&level).unwrap();
    temp.write("game/levels/cave.dat", ebln);
    let mut studio = TestStudio::open_with(&temp, "game/levels/cave.dat", PROGRAM.as_ref());
    let place_a_trigger = |studio: &mut TestStudio| {
        studio.keys(&[Key::T]);
        studio.click_cell(2, 2);
        studio.level().triggers.len()
    };
    assert_eq!(place_a_trigger(&mut studio), 0);
    assert!(studio.shows("That was undone: an EBLN room cannot hold"), "{:?}", studio.texts());
    studio.keys(&[Key::F6]);
    studio.frames(3);
    studio.click_on("New cutscene");
    assert_eq!(studio.steps(), 1);
    studio.keys(&[Key::ModCtrl, Key::ModShift, Key::S]);
    studio.name_file("cave".as_ref());
    assert_eq!(place_a_trigger(&mut studio), 1);
}

#[test]
fn a_game_whose_first_level_has_been_renamed_is_repaired_in_the_editor() {
    let temp = TestFolder::new(HALL);
    std::fs::rename(temp.path("game/levels/hall.toml"), temp.path("game/levels/foyer.toml"))
        .unwrap();
    let mut studio = TestStudio::open_with(&temp, "game/levels/foyer.toml", PROGRAM.as_ref());
    studio.click_on("Problems (2)");
    assert!(studio.shows("the first level, hall.toml, is missing"));
    studio.click_on("Game data");
    studio.frames(3);
    studio.choose("First level", "foyer.toml");
    studio.command(Key::S);
    assert!(
        twinray_formats::load(Some(&temp.path("game"))).is_ok() && studio.shows("Problems (1)")
    );
}
