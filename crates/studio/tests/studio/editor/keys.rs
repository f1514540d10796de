//! Tests of where key presses go: to a picker, a field, a modal or the map.

use imgui::Key;

use super::{HALL, PROGRAM, TestFolder, TestStudio};

/// The status bar's hint for the select tool.
const SELECTING: &str = "Click to select";

impl TestStudio {
    /// Opens the picker in the row called `label`.
    fn open_list(&mut self, label: &str) {
        let field = self.beside(label).1;
        self.click(field);
    }
}

#[test]
fn keys_do_not_reach_the_map_from_a_picker_a_menu_or_a_modal() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_cell(6, 3);
    let openers: [&dyn Fn(&mut TestStudio); 4] = [
        &|studio| studio.open_list("Sprite"),
        &|studio| studio.open_list("Kind"),
        &|studio| studio.click_on("Edit"),
        &|studio| studio.keys(&[Key::F1]),
    ];
    for (index, open) in openers.into_iter().enumerate() {
        open(&mut studio);
        studio.frames(3);
        // Enter leaves a picker's empty filter, so that no field has the keys.
        if index < 2 {
            studio.keys(&[Key::Enter]);
            assert!(studio.shows("Filter"));
        }
        studio.keys(&[Key::B]);
        studio.keys(&[Key::Delete]);
        studio.command(Key::X);
        studio.keys(&[Key::Escape]);
        assert!(studio.shows(SELECTING) && studio.steps() == 0, "{index}: {:?}", studio.texts());
    }
    studio.keys(&[Key::B]);
    assert!(!studio.shows(SELECTING));
}

#[test]
fn an_image_picker_is_filtered_by_typing_and_enter_takes_the_best_match() {
    let temp = TestFolder::new(HALL);
    for name in ["a_robot", "robot"] {
        let path = temp.path(&format!("game/sprites/{name}.png"));
        twinray_formats::write_png(&path, 1, 1, &[0]).unwrap();
    }
    let mut studio = TestStudio::open(&temp);
    studio.click_cell(6, 3);
    studio.open_list("Sprite");
    assert!(studio.shows("barrel"));
    studio.type_text("ROBOT");
    assert!(studio.shows("a_robot") && !studio.shows("barrel"));
    studio.keys(&[Key::Enter]);
    assert_eq!(studio.level().things[0].sprite, "robot");
    assert!(!studio.shows("a_robot"));
}

#[test]
fn enter_in_the_folder_field_goes_on_to_the_name_and_creates_nothing() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::start(&temp, PROGRAM.as_ref());
    studio.state.open(&temp.path("game")).unwrap();
    studio.wait_idle();
    studio.command(Key::N);
    // The field shows only the start of a long path.
    let own = temp.0.path().to_str().unwrap();
    let shown = studio.texts().into_iter().rfind(|text| text.len() > 4 && own.starts_with(*text));
    let folder = studio.find(shown.unwrap());
    studio.enter(folder, temp.path("game/nowhere").to_str().unwrap());
    studio.keys(&[Key::Enter]);
    assert!(studio.shows("The folder at the top does not exist."), "{:?}", studio.texts());

    studio.enter(folder, temp.path("home").to_str().unwrap());
    studio.frames(3);
    assert!(studio.shows("Start from") && !temp.path("home/My game").exists());
    studio.type_text("Station");
    studio.keys(&[Key::Enter]);
    assert!(temp.path("home/Station/game.toml").is_file(), "{:?}", studio.texts());
}

#[test]
fn escape_goes_back_to_the_select_tool_while_another_panel_has_the_focus() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_on("Start");
    studio.keys(&[Key::K]);
    assert!(!studio.shows(SELECTING));
    studio.keys(&[Key::Escape]);
    assert!(studio.shows(SELECTING));
}
