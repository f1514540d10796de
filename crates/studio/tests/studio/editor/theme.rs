//! Tests of the theme's page.

use imgui::Key;
use twinray_level::HudPlace;

use super::{HALL, TestFolder, TestStudio};

const PINK: u32 = 0xff_00fe;

impl TestStudio {
    pub(super) fn open_game_data(&mut self, page: &str) {
        for label in ["Game data", page] {
            self.click_on(label);
            self.frames(3);
        }
    }

    /// How many pixels of the window are `colour`.
    fn count(&mut self, colour: u32) -> usize {
        self.window().0.into_iter().filter(|pixel| pixel & 0xff_ffff == colour).count()
    }
}

#[test]
fn the_game_view_shows_each_screen_in_the_theme_while_that_is_edited() {
    let temp = TestFolder::new(HALL);
    let manifest = temp.read("game/game.toml").replace("= 1", "= 2");
    temp.write(
        "game/game.toml",
        manifest + "theme.colours = { accent = '#ff00fe', danger = '#ff00fe' }",
    );
    let mut studio = TestStudio::open(&temp);
    assert_eq!(studio.count(PINK), 0);
    studio.open_game_data("Theme");
    let mut counts = Vec::new();
    for screen in ["Title screen", "Menus", "Dialogs", "Death screen", "Tally screen"] {
        studio.click_on(screen);
        let view = studio.find("Game view").min.x as usize;
        let window = studio.window().0;
        let in_view = window.chunks(1440).flat_map(|row| &row[view..]);
        counts.push(in_view.filter(|&pixel| pixel & 0xff_ffff == PINK).count());
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
    counts.sort_unstable();
    assert!(counts.windows(2).all(|pair| pair[0] != pair[1]), "{counts:?}");
    studio.click_on("Props");
    assert_eq!(studio.count(PINK), 0);
}

#[test]
fn a_theme_is_edited_saved_and_undone() {
    let temp = TestFolder::new(HALL);
    image::RgbImage::from_pixel(4, 4, image::Rgb([255, 0, 254]))
        .save(temp.path("game/sprites/aa.png"))
        .unwrap();
    let mut studio = TestStudio::open(&temp);
    studio.open_game_data("Theme");
    studio.choose("Picture", "aa");
    assert!(studio.count(PINK) > 100_000);
    studio.click_on("HUD");
    let first = studio.find_all("Bottom left")[0];
    studio.click(first);
    studio.click_on("Top right");
    let offset = studio.find_all("0 pixels")[0];
    studio.enter(offset, "-7");
    studio.command(Key::S);
    let rules = twinray_formats::load(Some(&temp.path("game"))).unwrap().rules;
    assert_eq!(rules.theme.title.picture.as_deref(), Some("aa"));
    assert_eq!(rules.theme.hud.health.element.place, HudPlace::TopRight);
    assert_eq!(rules.theme.hud.health.element.offset.x, -7);
    let text = temp.read("game/game.toml");
    assert!(text.contains("# where it begins") && !text.contains("colour"), "{text}");
    (0..3).for_each(|_| studio.command(Key::Z));
    assert_eq!(studio.state.document().unwrap().content().rules.theme, Default::default());
}
