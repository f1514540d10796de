//! Tests of what Studio's dialogs, status bar and problems list say.

use imgui::Key;

use super::{HALL, TestFolder, TestStudio};

#[test]
fn a_dialog_s_disabled_button_keeps_its_label() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_on("File");
    studio.click_on("Export the game…");
    studio.frames(2);
    studio.command(Key::A);
    studio.type_text("what?");
    studio.frames(2);
    assert!(studio.find_all("OK").is_empty() && studio.find_all("Export").len() == 1);
}

#[test]
fn the_browser_for_a_replacement_asks_for_one_file() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.card_menu("Textures", "brick", "Replace with a file…");
    assert!(studio.shows("Choose the file of the new texture") && !studio.shows("Select all"));
    studio.answer("Cancel");
    assert!(!studio.shows("Choose the file"));
}

#[test]
fn the_status_bar_stops_saying_that_it_is_exporting_when_the_export_ends() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_on("File");
    studio.click_on("Export the game…");
    studio.name_file(&temp.path("game/levels/out"));
    assert!(studio.shows("The game was not exported") && !studio.shows("Exporting…"));
}

#[test]
fn a_level_that_cannot_be_converted_is_named_without_the_temporary_folder() {
    let temp = TestFolder::new(&HALL.replace("\".\" = {}", "\".\" = { floor_height = 8 }"));
    let mut studio = TestStudio::open(&temp);
    studio.click_on("File");
    studio.click_on("Save level as…");
    studio.name_file("room.dat".as_ref());
    assert!(studio.shows_wrapped("hall.toml: an EBLN room cannot hold"), "{:?}", studio.texts());
    assert!(!studio.shows_wrapped("twinray-scratch"));
}

#[test]
fn a_problem_names_its_trigger_and_the_action_that_has_no_target() {
    let trigger = "[[triggers]]\nwhen = 'start'\nactions = [{ do = 'checkpoint' }, { do = 'open', cell = [4, 1] }]";
    let temp = TestFolder::new(&format!("{HALL}{trigger}"));
    let mut studio = TestStudio::open(&temp);
    studio.keys(&[Key::B]);
    studio.click_cell(4, 1);
    studio.wait_idle();
    let tab =
        studio.texts().into_iter().find(|it| it.starts_with("Problems (")).unwrap().to_owned();
    studio.click_on(&tab);
    let line = "Trigger at the start: its action 2, `open`, has no `cell`";
    assert!(studio.shows(line), "{:?}", studio.texts());
}
