//! Tests that portal arrivals move with a resized level.

use glam::IVec2;
use imgui::Key;
use twinray_formats::{level_to_ebln, load};

use super::stored::{kill, recover};
use super::{HALL, TestFolder, TestStudio};

/// A level whose portal leads to `target`, at `x` in the second row.
fn leading_to(target: &str, x: i32) -> String {
    let portal = format!("cell = [8, 4]\ntarget = \"{target}\"\narrival = {{ x = {x}, y = 96 }}");
    format!("{HALL}\n[[transitions]]\n{portal}   # By the door.\n")
}

/// A game in which the hall and an annex each lead to the hall, and a cellar to the annex.
fn linked_game() -> TestFolder {
    let temp = TestFolder::new(&leading_to("hall.toml", 160));
    temp.write("game/levels/annex.toml", leading_to("Hall.toml", 224));
    temp.write("game/levels/cellar.toml", leading_to("annex.toml", 224));
    temp
}

/// Opens the hall, and adds three cells to its west.
fn widened(temp: &TestFolder) -> TestStudio {
    let mut studio = TestStudio::open(temp);
    studio.click_on("10 × 6…");
    let (label, width) = (studio.find("Keep in place"), studio.find("10 cells"));
    // The third of the nine buttons is the north-east corner.
    let mut buttons = studio.shapes([15.0 / 255.0, 15.0 / 255.0, 15.0 / 255.0, 1.0]);
    buttons.retain(|it| (it.centre().y - label.centre().y).abs() < 6.0 && it.size().x < 30.0);
    studio.click(buttons[2]);
    studio.enter(width, "13");
    assert_eq!(studio.steps(), 0, "that Enter only ends the number");
    studio.keys(&[Key::Enter]);
    assert_eq!(studio.ascii_map()[1], "...#...D....#");
    studio
}

fn arrival(temp: &TestFolder, file: &str) -> IVec2 {
    load(Some(&temp.path(file))).unwrap().level.transitions[0].arrival.position
}

#[test]
fn saving_moves_the_arrivals_with_the_level_and_undo_moves_them_back() {
    let temp = linked_game();
    let mut studio = widened(&temp);
    studio.wait_idle();
    assert_eq!(temp.read("game/levels/annex.toml"), leading_to("Hall.toml", 224));
    for _ in 0..2 {
        studio.command(Key::S);
        assert_eq!(arrival(&temp, "game/levels/hall.toml"), IVec2::new(352, 96));
        assert_eq!(temp.read("game/levels/annex.toml"), leading_to("Hall.toml", 416));
        assert_eq!(temp.read("game/levels/cellar.toml"), leading_to("annex.toml", 224));
    }
    studio.command(Key::Z);
    studio.command(Key::S);
    assert_eq!(arrival(&temp, "game/levels/hall.toml"), IVec2::new(160, 96));
    assert_eq!(temp.read("game/levels/annex.toml"), leading_to("Hall.toml", 224));
}

#[test]
fn an_ebln_room_follows_the_toml_level_that_its_target_was_converted_to() {
    let temp = TestFolder::new(&leading_to("hall.dat", 224).replace("name = \"Hall\"\n", ""));
    let ebln = level_to_ebln(&load(Some(&temp.path("game"))).unwrap().level).unwrap();
    temp.write("game/levels/cave.dat", ebln);
    widened(&temp).command(Key::S);
    assert_eq!(arrival(&temp, "game/levels/cave.dat"), IVec2::new(416, 96));
}

#[test]
fn a_copy_of_the_game_has_the_moved_arrivals_and_the_original_does_not() {
    let temp = linked_game();
    let mut studio = widened(&temp);
    studio.click_on("File");
    studio.click_on("Save game as…");
    studio.name_file(&temp.path("copy"));
    assert_eq!(temp.read("copy/levels/annex.toml"), leading_to("Hall.toml", 416));
    assert_eq!(temp.read("game/levels/annex.toml"), leading_to("Hall.toml", 224));
}

#[test]
fn recovered_work_still_moves_the_arrivals() {
    let temp = linked_game();
    kill(widened(&temp), &temp);
    recover(&temp).command(Key::S);
    assert_eq!(temp.read("game/levels/annex.toml"), leading_to("Hall.toml", 416));
}

#[test]
fn a_save_that_fails_puts_the_other_levels_back() {
    let temp = linked_game();
    let mut studio = widened(&temp);
    std::fs::remove_file(temp.path("game/levels/hall.toml")).unwrap();
    std::fs::create_dir_all(temp.path("game/levels/hall.toml/in the way")).unwrap();
    studio.command(Key::S);
    assert!(studio.shows("The level was not saved"));
    assert_eq!(temp.read("game/levels/annex.toml"), leading_to("Hall.toml", 224));
}

#[test]
fn the_game_view_s_camera_moves_with_the_cells() {
    let temp = TestFolder::new(HALL);
    let mut studio = widened(&temp);
    for door in ["Cell 7, 1", "Cell 4, 1"] {
        studio.window();
        let middle = studio.game_view();
        studio.click(middle);
        assert!(studio.shows(door), "the door is straight ahead: {:?}", studio.texts());
        studio.command(Key::Z);
    }
}
