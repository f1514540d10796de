//! Tests of importing files and folders.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, mpsc};

use imgui::Key;
use twinray_formats::GameFiles;
use twinray_shell::UserDirs;

use super::{HALL, TestFolder, TestStudio};

pub(super) const RED: u32 = 0xff_0000;
pub(super) const BLUE: u32 = 0x00_00ff;

impl TestFolder {
    /// Writes a picture of one colour, and any folders that it needs.
    pub(super) fn picture(&self, name: &str, [width, height]: [u32; 2], colour: u32) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        let pixels = vec![colour; (width * height) as usize];
        self.write(name, twinray_formats::encode_png(width, height, &pixels).unwrap());
    }

    pub(super) fn sound(&self, name: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        self.write(name, twinray_assets::file("sounds/locked.flac").unwrap());
    }

    pub(super) fn game(&self) -> GameFiles {
        GameFiles::open(Some(&self.path("game"))).unwrap()
    }

    /// The colour of the first pixel of a texture, as the game loads it.
    pub(super) fn colour(&self, texture: &str) -> u32 {
        let [red, green, blue, _] = self.game().texture(texture).unwrap().frames[0].pixels[0];
        u32::from_be_bytes([0, red, green, blue])
    }

    pub(super) fn has<const N: usize>(&self, files: [&str; N]) -> [bool; N] {
        files.map(|file| self.path("game").join(file).exists())
    }
}

impl TestStudio {
    pub(super) fn drop_files(&mut self, temp: &TestFolder, names: &[&str]) {
        names.iter().for_each(|name| self.state.drop_file(temp.path(name)));
        self.wait_idle();
    }

    /// Clicks a button, and waits for what that starts.
    #[track_caller]
    pub(super) fn answer(&mut self, label: &str) {
        self.click_on(label);
        self.wait_idle();
    }

    pub(super) fn undo(&mut self) {
        self.command(Key::Z);
        self.wait_idle();
    }

    pub(super) fn redo(&mut self) {
        self.command(Key::Y);
        self.wait_idle();
    }
}

#[test]
fn dropped_files_are_one_import_that_names_the_bad_ones_and_can_be_undone() {
    let temp = TestFolder::new(HALL);
    temp.picture("art/hull.png", [4, 2], RED);
    temp.write("art/hull.toml", "format = 1\nframes = 2\n");
    temp.sound("art/knock.wav");
    for bad in ["art/torn.png", "art/torn.wav", "art/notes.doc"] {
        temp.write(bad, "not what it seems");
    }
    let mut studio = TestStudio::open(&temp);
    let files = ["hull.toml", "hull.png", "knock.wav", "torn.png", "torn.wav", "notes.doc"];
    let files = files.map(|file| format!("art/{file}"));
    studio.drop_files(&temp, &files.each_ref().map(String::as_str));
    for part in ["Imported 2 assets", "torn.png:", "torn.wav:", "notes.doc: a picture is a PNG"] {
        assert!(studio.shows_wrapped(part), "{part}: {:?}", studio.texts());
    }
    studio.answer("OK");
    assert_eq!(temp.game().texture("hull").unwrap().frames.len(), 2);
    let imported = ["textures/hull.png", "sounds/knock.wav", "textures/torn.png"];
    assert_eq!((temp.has(imported), studio.steps()), ([true, true, false], 1));
    assert!(!studio.state.title().contains('*'));

    studio.undo();
    assert_eq!(temp.has(imported), [false; 3]);
    studio.redo();
    assert_eq!(temp.has(imported), [true, true, false]);
    studio.drop_files(&temp, &["art/torn.png"]);
    assert!(studio.shows("Nothing was imported"));
}

#[test]
fn a_folder_is_searched_to_any_depth_and_its_numbered_files_are_one_sprite() {
    let temp = TestFolder::new(HALL);
    for file in ["walls/hull", "more/hull", "Sprites/walk_0", "Sprites/walk_1", ".cache/old"] {
        temp.picture(&format!("pack/{file}.png"), [2, 2], RED);
    }
    temp.picture("pack/Sprites/tree_1.png", [2, 2], RED);
    temp.sound("pack/a/b/knock.wav");
    temp.write("pack/README.txt", "passed over");
    let mut studio = TestStudio::open(&temp);
    studio.drop_files(&temp, &["pack"]);
    assert!(studio.shows("Imported 5 assets"), "{:?}", studio.texts());
    let files = ["textures/hull.png", "textures/hull_new.png", "sprites/tree_1.png"];
    assert_eq!(temp.has(files), [true; 3]);
    assert_eq!(temp.has(["sounds/knock.wav", "textures/old.png"]), [true, false]);
    assert_eq!(temp.game().sprite("walk").unwrap().frames.len(), 2);
}

#[cfg(unix)]
#[test]
fn a_name_that_windows_cannot_have_is_changed() {
    let temp = TestFolder::new(HALL);
    temp.picture("art/aux.png", [2, 2], RED);
    temp.picture("art/why?.PNG", [2, 2], RED);
    let mut studio = TestStudio::open(&temp);
    studio.drop_files(&temp, &["art"]);
    assert_eq!(temp.has(["textures/_aux.png", "textures/why_.png"]), [true; 2]);
}

#[test]
fn each_name_that_is_taken_is_asked_about_and_enter_replaces_nothing() {
    let temp = TestFolder::new(HALL);
    let built_in = temp.colour("brick");
    for name in ["a", "b", "c"] {
        temp.picture(&format!("game/textures/{name}.png"), [2, 2], BLUE);
    }
    for name in ["A", "b", "brick", "c"] {
        temp.picture(&format!("art/{name}.png"), [2, 2], RED);
    }
    let mut studio = TestStudio::open(&temp);
    studio.drop_files(&temp, &["art"]);
    studio.answer("Replace");
    studio.answer("Cancel");
    assert_eq!((temp.colour("a"), studio.steps()), (BLUE, 0));

    studio.drop_files(&temp, &["art"]);
    assert!(studio.shows("The game has a texture called A already."), "{:?}", studio.texts());
    studio.answer("Replace");
    studio.keys(&[Key::Enter]);
    assert!(studio.shows("There is a built-in texture called brick."));
    studio.answer("Replace");
    studio.answer("Skip");
    let colours = || ["a", "b", "brick", "c"].map(|name| temp.colour(name));
    assert_eq!((colours(), temp.colour("b_new")), ([RED, BLUE, RED, BLUE], RED));
    studio.undo();
    assert_eq!(colours(), [BLUE, BLUE, built_in, BLUE]);

    studio.drop_files(&temp, &["art"]);
    studio.click_on("Do the same for 3 more");
    studio.answer("Replace");
    assert_eq!(colours(), [RED; 4]);
}

#[test]
fn the_editor_s_browser_selects_several_files_and_starts_where_the_last_import_was() {
    let temp = TestFolder::new(HALL);
    for name in ["a", "b", "c", "d", "e", "inner/f"] {
        temp.picture(&format!("art/{name}.png"), [2, 2], RED);
    }
    let mut studio = TestStudio::open(&temp);
    studio.answer("Import…");
    studio.name_file(&temp.path("art/a.png"));
    studio.state.preferences.save(&UserDirs::at(temp.path("home"))).unwrap();
    drop(studio);

    let mut studio = TestStudio::open(&temp);
    studio.answer("Import…");
    studio.click_on("b.png");
    for (modifier, entry) in
        [(Key::ModShift, "d.png"), (Key::ModCtrl, "c.png"), (Key::ModCtrl, "inner")]
    {
        studio.hold(modifier, true);
        studio.click_on(entry);
        studio.hold(modifier, false);
    }
    studio.answer("Import");
    let files = ["a", "b", "c", "d", "e", "f"].map(|name| format!("textures/{name}.png"));
    assert_eq!(
        temp.has(files.each_ref().map(String::as_str)),
        [true, true, false, true, false, true]
    );
}

#[test]
fn the_editor_keeps_drawing_under_the_system_s_dialog_and_browses_where_there_is_none() {
    let temp = TestFolder::new(HALL);
    temp.picture("art/hull.png", [2, 2], RED);
    let mut studio = TestStudio::open(&temp);
    let ((asks, asked), (answer, answers)) = (mpsc::channel(), mpsc::channel());
    let answers = Mutex::<mpsc::Receiver<Option<Vec<PathBuf>>>>::new(answers);
    studio.state.set_file_dialog(Arc::new(move |options| {
        asks.send(options).unwrap();
        answers.lock().unwrap().recv().unwrap()
    }));
    let choose = |studio: &mut TestStudio, button, chosen| {
        studio.click_on(button);
        studio.frames(3);
        assert!(studio.shows("Choose in the system's window"));
        answer.send(chosen).unwrap();
        studio.wait_until(|studio| !studio.shows("Choose in the system's window"));
        studio.wait_idle();
        asked.recv().unwrap()
    };
    let options = choose(&mut studio, "Import…", Some(vec![temp.path("art/hull.png")]));
    assert!(options.extensions.unwrap().contains(&"mp3") && temp.colour("hull") == RED);
    let options = choose(&mut studio, "Folder…", Some(Vec::new()));
    assert_eq!((options.extensions, options.folder), (None, temp.path("art")));
    assert!(!studio.shows("Select all"));
    choose(&mut studio, "Import…", None);
    assert!(studio.shows("Select all") && studio.shows("hull.png"));
}

#[test]
fn an_import_is_not_undone_while_a_saved_level_needs_it() {
    let temp = TestFolder::new(HALL);
    temp.picture("hull.png", [2, 2], RED);
    let mut studio = TestStudio::open(&temp);
    studio.drop_files(&temp, &["hull.png"]);
    studio.click_card("Textures", "hull");
    studio.click_cell(2, 3);
    studio.command(Key::S);
    studio.undo();
    studio.undo();
    assert!(studio.shows_wrapped("hall.toml would no longer open"), "{:?}", studio.texts());
    studio.answer("OK");
    assert_eq!((temp.colour("hull"), studio.steps()), (RED, 1));
    studio.command(Key::S);
    studio.undo();
    assert_eq!((temp.has(["textures/hull.png"]), studio.steps()), ([false], 0));
}

#[test]
fn stored_preferences_give_the_folder_of_the_last_import() {
    let temp = TestFolder::new(HALL);
    temp.picture("art/walls/mesh.png", [1, 1], RED);
    let folder = toml::Value::from(temp.path("art/walls").to_str().unwrap()).to_string();
    std::fs::create_dir(temp.path("home")).unwrap();
    let stored = super::stored::sample("2/studio.toml");
    temp.write("home/studio.toml", stored.replace("\"/art/walls\"", &folder));
    let mut studio = TestStudio::open(&temp);
    studio.answer("Import…");
    assert!(studio.shows("mesh.png"), "{:?}", studio.texts());
}

#[test]
fn the_editor_s_browser_imports_the_folder_that_it_shows_unless_enter_is_pressed() {
    let temp = TestFolder::new(HALL);
    for file in ["hull", "sprites/robot"] {
        temp.picture(&format!("art/{file}.png"), [2, 2], RED);
    }
    let mut studio = TestStudio::open(&temp);
    studio.drop_files(&temp, &["art/hull.png"]);
    for (button, selects_all) in [("Folder…", false), ("Import…", true)] {
        studio.undo();
        studio.answer(button);
        if !studio.shows("hull.png") {
            let folder = studio.find("art");
            studio.double_click(folder);
        }
        studio.keys(&[Key::Enter]);
        if selects_all {
            studio.click_on("Select all");
        }
        studio.answer("Import");
        assert_eq!(temp.has(["textures/hull.png", "sprites/robot.png"]), [true; 2], "{button}");
    }
}

#[test]
fn every_line_of_a_long_message_can_be_scrolled_to() {
    let temp = TestFolder::new(HALL);
    let names = Vec::from_iter((10..30).map(|number| format!("torn{number}x.png")));
    names.iter().for_each(|name| temp.write(name, "no picture"));
    let mut studio = TestStudio::open(&temp);
    studio.drop_files(&temp, &Vec::from_iter(names.iter().map(String::as_str)));
    let middle = studio.find("Nothing was imported").centre() + glam::Vec2::Y * 80.0;
    studio.move_to(middle);
    studio.scroll(-50.0);
    assert!(studio.shows("torn29x.png"), "{:?}", studio.texts());
}
