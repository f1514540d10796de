//! Tests of the Help menu.

use imgui::Key;

use super::{HALL, PROGRAM, TestFolder, TestStudio};

#[test]
fn each_page_of_help_opens_with_or_without_a_level() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::start(&temp, PROGRAM.as_ref());
    for _ in 0..2 {
        for (page, text) in [
            ("A first game", "Build a level"),
            ("Keys and mouse", "Hollow rectangle"),
            ("About Twinray Studio", env!("CARGO_PKG_VERSION")),
        ] {
            studio.click_on("Help");
            studio.click_on(page);
            studio.frames(2);
            assert!(studio.shows(text), "{:?}", studio.texts());
            studio.keys(&[Key::Escape]);
            assert!(!studio.shows(text));
        }
        studio.state.open(&temp.path("game")).unwrap();
        studio.wait_idle();
    }
}
