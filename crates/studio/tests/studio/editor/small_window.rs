//! Tests that what a maker needs is in sight in the window that Studio opens on a small laptop.

use glam::Vec2;
use imgui::Key;

use super::{HALL, TestFolder, TestStudio};

const SIZE: [f32; 2] = [1264.0, 704.0];
/// Where the status bar begins.
const BOTTOM: f32 = 676.0;

fn open(temp: &TestFolder) -> TestStudio {
    TestStudio::open_scaled(temp, SIZE, 1.0)
}

#[test]
fn the_content_panel_lists_every_category() {
    let temp = TestFolder::new(HALL);
    assert!(open(&temp).find("Levels").max.y < BOTTOM);
}

#[test]
fn a_label_that_does_not_fit_ends_in_an_ellipsis() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open_scaled(&temp, [SIZE[0], 1600.0], 1.0);
    studio.click_cell(4, 1);
    let is_cut = |text: &&str| text.starts_with("Reads both") && text.ends_with('…');
    assert!(studio.texts().iter().any(is_cut), "{:?}", studio.texts());
}

#[test]
fn a_portal_s_target_and_a_trigger_s_actions_come_before_their_other_settings() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open_scaled(&temp, [SIZE[0], 1600.0], 1.0);
    studio.click_cell(8, 4);
    assert!(studio.find("Target").min.y < studio.find("Floor and ceiling").min.y);
    studio.keys(&[Key::T]);
    studio.click_cell(2, 2);
    assert!(studio.find("Add action").min.y < studio.find("Shorthand").min.y);
}

#[test]
fn the_wheel_scrolls_the_timeline_s_tracks_under_its_ruler() {
    let temp = TestFolder::new(HALL);
    let mut studio = open(&temp);
    studio.click_on("Timeline");
    studio.frames(3);
    studio.click_on("New cutscene");
    studio.frames(3);
    let (ruler, camera) = (studio.find("1 s"), studio.find("Camera"));
    studio.move_to(camera.centre() + Vec2::X * 20.0);
    studio.scroll(-10.0);
    studio.frames(3);
    assert!(studio.find("Actions").max.y < BOTTOM);
    assert_eq!(studio.find("1 s").min, ruler.min);
}

#[test]
fn the_fields_of_effects_and_enemies_are_not_hidden_by_their_previews() {
    let temp = TestFolder::new(HALL);
    let mut studio = open(&temp);
    studio.open_game_data("Enemies");
    assert!(studio.find("Scale").max.y < studio.find("Content").min.y);
    let page = studio.find_all("Effects").into_iter().min_by(|a, b| a.min.y.total_cmp(&b.min.y));
    studio.click(page.unwrap());
    studio.frames(4);
    assert!(studio.find("Add emitter").min.x > 450.0, "the fields are beside the preview");
}
