//! Tests of the previews in the game data and the inspector.

use super::{HALL, TestFolder, TestStudio};

#[test]
fn a_kind_s_and_a_thing_s_preview_have_its_tint() {
    const TINT: [f32; 4] = [0.2, 1.0, 0.4, 1.0];
    let temp = TestFolder::new(&HALL.replace("\"enemy\"", "\"altar\""));
    let altar = "[props.altar]\nsprite = \"barrel\"\ntint = \"#33ff66\"\n";
    temp.write("game/game.toml", temp.read("game/game.toml") + altar);
    let mut studio = TestStudio::open_scaled(&temp, [1440.0, 1600.0], 1.0);
    let previews = |studio: &TestStudio| {
        studio.shapes(TINT).into_iter().filter(|it| it.size().min_element() > 100.0).count()
    };
    studio.click_cell(6, 3);
    assert_eq!(previews(&studio), 0);
    studio.click_on("Sheet");
    assert_eq!(previews(&studio), 1);
    for label in ["Sheet", "Game data", "Props"] {
        studio.click_on(label);
        studio.frames(3);
    }
    assert_eq!(previews(&studio), 1);
}

#[test]
fn the_effects_page_takes_the_game_view_s_room_and_gives_it_back() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    let game_view = studio.find("Game view");
    studio.click_on("Things");
    studio.click_on("Game data");
    studio.frames(3);
    let page = studio.find_all("Effects").into_iter().min_by(|a, b| a.min.y.total_cmp(&b.min.y));
    studio.click(page.unwrap());
    studio.frames(4);
    assert!(studio.find_all("Game view").is_empty());
    assert!(studio.find("Add emitter").min.x > 500.0, "the fields are beside the preview");
    studio.click_on("Props");
    studio.frames(4);
    assert_eq!(studio.find("Game view").min, game_view.min);
}
