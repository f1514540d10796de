//! Tests of the inspector, the outliner, the problems list, the timeline and the game data.

use glam::{IVec2, Vec2};
use imgui::Key;
use twinray_level::{CommandKind, TileKind};
use twinray_studio::document::centre_of;

use super::{HALL, TestFolder, TestStudio};

#[test]
fn dragging_a_field_is_one_step_and_so_is_typing_in_one() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_on("enemy");
    let field = studio.beside("Lift").1.centre();
    studio.drag(field, field + Vec2::X * 60.0);
    assert!(studio.level().things[0].lift > 10 && studio.steps() == 1);
    studio.enter(field, "123");
    assert_eq!((studio.level().things[0].lift, studio.steps()), (123, 2));
    studio.enter(field, "123");
    assert_eq!(studio.steps(), 2);
    studio.command(Key::Z);
    studio.command(Key::Z);
    assert_eq!(studio.level().things[0].lift, 0);
}

#[test]
fn going_straight_from_one_field_to_another_makes_two_steps() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_on("enemy");
    let (name, lift) =
        (studio.find("Name").centre() + Vec2::X * 150.0, studio.beside("Lift").1.centre());
    studio.click(name);
    studio.type_text("Страж");
    studio.drag(lift, lift + Vec2::X * 60.0);
    assert_eq!((&*studio.level().things[0].name, studio.steps()), ("Страж", 2));
}

#[test]
fn a_door_is_locked_from_a_list_and_the_missing_key_is_a_problem_that_leads_back_to_it() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_cell(4, 1);
    studio.choose("Lock", "red");
    let door = &studio.level().tile(IVec2::new(4, 1)).unwrap().kind;
    assert!(matches!(door, TileKind::Door { latch, .. } if latch.lock.as_deref() == Some("red")));
    studio.click_on("Level settings");
    studio.wait_idle();
    studio.click_on("Problems (2)");
    let middle = studio.state.on_map(IVec2::new(5, 3) * 64).unwrap();
    studio.click_on("Cell 4, 1: the door needs the red key, which is nowhere in the game");
    assert!(studio.cell(4, 1).distance(middle) < 2.0 && studio.beside("Lock").0 == "red");
}

#[test]
fn a_portal_is_a_problem_unless_a_trigger_on_it_ends_the_level() {
    for (cell, ends, problem) in
        [("8, 4", true, false), ("7, 4", true, true), ("8, 4", false, true)]
    {
        let trigger =
            format!("when = 'enter'\ncell = [{cell}]\ntoast = 'Here'\nends_level = {ends}");
        let temp = TestFolder::new(&format!("{HALL}[[triggers]]\n{trigger}\n"));
        let mut studio = TestStudio::open(&temp);
        studio.wait_idle();
        assert_eq!(studio.shows("Problems (1)"), problem, "{trigger}");
    }
}

#[test]
fn a_colour_that_is_picked_is_one_step() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    let (old, swatch) = (studio.level().floor_colour, studio.beside("Floor colour").1);
    studio.click(swatch);
    let red = studio.find("R").centre() + Vec2::X * 60.0;
    studio.drag(red, red + Vec2::X * 50.0);
    assert!(studio.level().floor_colour != old && studio.steps() == 1);
}

#[test]
fn the_level_is_resized_from_a_dialog() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_on("10 × 6…");
    let width = studio.find("10 cells");
    studio.enter(width, "13");
    studio.keys(&[Key::Enter]);
    assert_eq!((studio.ascii_map()[1].as_str(), studio.steps()), ("#...D....#...", 1));
}

#[test]
fn f6_works_in_a_field_and_a_move_is_picked_on_the_map() {
    let cutscene = "[[cutscenes]]\nname = \"intro\"\ncommands = [\n{ tick = 30, do = \"move\", x = 160, y = 96, duration = 20 },\n{ tick = 90, do = \"end\" }]\n";
    let temp = TestFolder::new(&format!("{HALL}{cutscene}"));
    let mut studio = TestStudio::open(&temp);
    let name = studio.beside("Name").1;
    studio.click(name);
    assert!(studio.is_active);
    studio.keys(&[Key::F6]);
    studio.frames(3);
    assert!(studio.shows("Autoplay"));
    let diamond = studio.shapes([0.0, 0.0, 0.0, 0.7])[0].centre();
    studio.drag(diamond, diamond + Vec2::X * 80.0);
    assert!(studio.level().cutscenes[0].commands[0].tick > 35 && studio.steps() == 1);
    studio.click_on("Pick on map");
    studio.click_cell(2, 4);
    let action = studio.level().cutscenes[0].commands[0].kind.clone();
    assert_eq!(
        (action, studio.steps()),
        (CommandKind::Move { to: centre_of(IVec2::new(2, 4)), duration: 20 }, 2)
    );
}

#[test]
fn game_data_is_saved_into_game_toml_with_its_comments() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_on("Game data");
    studio.frames(3);
    let health = studio.beside("Health").1;
    studio.enter(health, "40");
    studio.command(Key::S);
    let text = temp.read("game/game.toml");
    assert!(
        text.contains("health = 40")
            && text.contains("# where it begins")
            && !text.contains("title"),
        "{text}"
    );
    assert_eq!(temp.level(), HALL);
}

#[test]
fn game_toml_is_put_back_if_the_level_cannot_be_written() {
    let temp = TestFolder::new(HALL);
    let (mut studio, before) = (TestStudio::open(&temp), temp.read("game/game.toml"));
    studio.paint_wall();
    studio.click_on("Game data");
    studio.frames(3);
    let health = studio.beside("Health").1;
    studio.enter(health, "40");
    let file = temp.path("game/levels/hall.toml");
    let writable = file.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    std::fs::set_permissions(&file, read_only).unwrap();
    studio.command(Key::S);
    assert!(studio.shows("The level was not saved") && temp.read("game/game.toml") == before);
    studio.click_on("OK");
    std::fs::set_permissions(&file, writable).unwrap();
    studio.command(Key::S);
    assert!(temp.read("game/game.toml").contains("health = 40") && temp.level() != HALL);
}

#[test]
fn a_new_move_asks_for_its_place_until_a_tool_is_selected_and_space_plays() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.keys(&[Key::F6]);
    studio.frames(3);
    for label in ["New cutscene", "Camera", "Move"] {
        studio.click_on(label);
    }
    studio.click_cell(2, 4);
    let action = studio.level().cutscenes[0].commands[0].kind.clone();
    assert_eq!(action, CommandKind::Move { to: centre_of(IVec2::new(2, 4)), duration: 60 });

    studio.click_on("Pick on map");
    studio.keys(&[Key::B]);
    assert!(!studio.shows("Click the place"));
    studio.click_on("Pick on map");
    assert!(studio.shows("Click the place"));

    studio.click_on("Mute");
    for is_playing in [true, false] {
        studio.keys(&[Key::Space]);
        assert_eq!(studio.state.redraw_needs().is_moving, is_playing);
    }
}
