//! Tests of the dock layout and of which panel comes to the front.

use imgui::Key;

use super::{HALL, TestFolder, TestStudio};

impl TestStudio {
    fn game_view_width(&mut self) -> i32 {
        self.frames(3);
        self.state.frame_output().viewport_size.x
    }
}

#[test]
fn the_game_view_alone_takes_the_map_s_space_and_gives_it_back() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    let (beside, cell) = (studio.game_view_width(), studio.cell(3, 3));
    studio.click_on("Game");
    assert!(studio.game_view_width() > 2 * beside);
    studio.click_on("Side by side");
    assert_eq!((studio.game_view_width(), studio.cell(3, 3)), (beside, cell));
}

#[test]
fn the_panels_keep_their_shares_of_a_window_that_shrinks() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    let before = studio.game_view_width();
    studio.context().io_mut().display_size = [960.0, 600.0];
    assert!(studio.game_view_width().abs_diff(before * 2 / 3) < 8);
    assert!(studio.cell(9, 0).x - studio.cell(0, 0).x > 230.0);
}

#[test]
fn choosing_a_thing_to_place_brings_the_map_to_the_front() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_on("Game data");
    studio.click_card("Things", "barrel");
    studio.click_cell(2, 2);
    assert_eq!(studio.level().things[1].kind, "barrel");
}

#[test]
fn escape_closes_a_menu_a_picker_or_a_list_and_leaves_the_dialog_under_it() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    let closes = |studio: &mut TestStudio, opener, inside| {
        studio.click(opener);
        assert!(studio.shows(inside));
        studio.keys(&[Key::Escape]);
        assert!(!studio.shows(inside), "{inside}");
    };
    let (menu, swatch) = (studio.find("File"), studio.beside("Floor colour").1);
    closes(&mut studio, menu, "Open recent");
    closes(&mut studio, swatch, "Eyedropper");
    studio.command(Key::N);
    let list = studio.beside("Start from").1;
    closes(&mut studio, list, "The demo");
    assert!(studio.shows("Start from"));
}
