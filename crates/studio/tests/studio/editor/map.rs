//! Tests of the map's tools.

use glam::IVec2;
use imgui::{Key, MouseButton};
use twinray_fixed::Angle;
use twinray_level::TriggerEvent;
use twinray_studio::document::{cell_of, centre_of};

use super::{HALL, TestFolder, TestStudio};

#[test]
fn each_painting_tool_is_one_step_that_undo_reverts() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    let first = studio.ascii_map();
    let tools = [
        (Key::B, (5, 2), (8, 2), ["#...D....#", "#...######", "#...#....#", "#...#...O#"]),
        (Key::L, (5, 1), (7, 3), ["#...D#...#", "#...###..#", "#...#.##.#", "#...#...O#"]),
        (Key::R, (7, 3), (6, 2), ["#...D....#", "#...#.##.#", "#...#.##.#", "#...#...O#"]),
        (Key::O, (3, 2), (6, 4), ["#...D....#", "#..####..#", "#..#..#..#", "#..####.O#"]),
        (Key::G, (6, 2), (6, 2), ["#...D#####", "#...######", "#...######", "#...####O#"]),
        (Key::E, (4, 1), (4, 3), ["#........#", "#........#", "#........#", "#...#...O#"]),
    ];
    for (key, from, to, rows) in tools {
        studio.keys(&[key]);
        studio.drag_cells(from, to);
        assert_eq!(
            (&studio.ascii_map()[1..5], studio.steps()),
            (&rows.map(String::from)[..], 1),
            "{key:?}"
        );
        studio.command(Key::Z);
        assert_eq!((studio.ascii_map(), studio.steps()), (first.clone(), 0), "{key:?}");
    }
    studio.command(Key::Y);
    assert_eq!(studio.ascii_map()[2], "#........#");
}

#[test]
fn floors_and_ceilings_are_painted_and_picked_apart_from_walls() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    let layer = |studio: &mut TestStudio, name| {
        let button = studio.find_all(name).into_iter().min_by(|a, b| a.min.x.total_cmp(&b.min.x));
        studio.click(button.unwrap());
    };
    layer(&mut studio, "Floor");
    studio.click_card("Textures", "carpet");
    studio.click_cell(2, 2);
    studio.click_cell(2, 2);
    assert_eq!(studio.steps(), 1, "painting what is there already is no step");
    studio.click_card("Textures", "books");
    studio.keys(&[Key::I]);
    studio.click_cell(2, 2);
    studio.click_cell(4, 2);
    layer(&mut studio, "Ceiling");
    studio.click_on("Open sky");
    studio.click_cell(2, 2);
    let tiles = [2, 4].map(|x| studio.level().tile(IVec2::new(x, 2)).unwrap());
    assert_eq!(
        tiles.map(|tile| (tile.floor.as_deref(), tile.open_to_sky)),
        [(Some("carpet"), true), (Some("carpet"), false)]
    );
    assert_eq!(studio.ascii_map()[2], "#...#....#");
}

#[test]
fn a_drag_ends_where_the_button_is_released_even_in_the_same_frame() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    let (from, to) = (studio.cell(5, 2), studio.cell(7, 2));
    studio.keys(&[Key::R]);
    studio.press(from);
    studio.context().io_mut().add_mouse_pos_event(to.to_array());
    studio.release();
    assert_eq!((&*studio.ascii_map()[2], studio.steps()), ("#...####.#", 1));
}

#[test]
fn the_start_tool_moves_the_start_and_its_drag_turns_it() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.keys(&[Key::P]);
    studio.drag_cells((3, 2), (3, 4));
    let start = studio.level().start;
    assert_eq!((cell_of(start.position), start.angle), (IVec2::new(3, 2), Angle::QUARTER));
}

#[test]
fn escape_cancels_a_drag() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    let (first, from, to) = (studio.ascii_map(), studio.cell(5, 1), studio.cell(7, 3));
    studio.keys(&[Key::R]);
    studio.press(from);
    studio.glide_to(to);
    assert_ne!(studio.ascii_map(), first);
    studio.keys(&[Key::Escape]);
    studio.release();
    assert_eq!((studio.ascii_map(), studio.steps()), (first, 0));
}

#[test]
fn objects_are_placed_turned_sized_and_dragged_in_one_step_each() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_card("Things", "hound");
    studio.drag_cells((2, 2), (2, 4));
    studio.keys(&[Key::K]);
    studio.drag_cells((5, 2), (8, 2));
    studio.keys(&[Key::T]);
    studio.drag_cells((6, 4), (5, 3));
    studio.keys(&[Key::V]);
    studio.drag_cells((1, 1), (1, 3));
    let level = studio.level();
    let hound = &level.things[1];
    assert_eq!(
        (&*hound.kind, hound.position, hound.angle),
        ("hound", IVec2::splat(160), Angle::QUARTER)
    );
    assert_eq!(level.lights[0].radius, 192);
    assert_eq!(
        level.triggers[0].cause,
        TriggerEvent::Enter { cell: IVec2::new(5, 3), size: IVec2::splat(2) }
    );
    assert_eq!((level.start.position, studio.steps()), (centre_of(IVec2::new(1, 3)), 4));

    studio.drag_cells((1, 3), (4, 3));
    assert_eq!(
        cell_of(studio.level().start.position),
        IVec2::new(3, 3),
        "it stops short of the wall"
    );
    studio.click_cell(2, 2);
    studio.keys(&[Key::Delete]);
    assert_eq!(studio.level().things.len(), 1);
}

#[test]
fn cells_are_moved_copied_and_pasted_with_what_is_in_them() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.drag_cells((8, 4), (6, 3));
    studio.command(Key::C);
    studio.drag_cells((7, 4), (7, 2));
    studio.command(Key::V);
    studio.click_cell(2, 3);
    assert_eq!(studio.ascii_map()[2..5], ["#...#...O#", "#...#....#", "#..O#....#"]);
    let cells = Vec::from_iter(studio.level().things.iter().map(|thing| cell_of(thing.position)));
    assert_eq!((cells, studio.steps()), (vec![IVec2::new(6, 1), IVec2::new(1, 3)], 2));
}

#[test]
fn a_switch_is_bound_to_a_door_by_clicking_it() {
    let temp =
        TestFolder::new(&format!("{HALL}\n[[things]]\nkind = \"switch\"\nx = 160\ny = 224\n"));
    let mut studio = TestStudio::open(&temp);
    studio.click_cell(2, 3);
    studio.click_on("Pick on map");
    studio.click_cell(4, 2);
    assert!(studio.shows("That is not a door") && studio.steps() == 0);
    studio.click_cell(4, 1);
    assert_eq!(studio.level().things[1].binding.unwrap().door, IVec2::new(4, 1));
}

#[test]
fn a_portal_is_bound_to_a_new_level_and_a_pose_by_clicking_there() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_cell(8, 4);
    studio.choose("Target", "A new level…");
    studio.click_on("Create");
    assert!(studio.shows("This is level_2.toml"));
    studio.drag_cells((12, 9), (12, 5));
    let exit = &studio.level().transitions[0];
    assert_eq!((exit.cell, &*exit.target), (IVec2::new(8, 4), "level_2.toml"));
    assert_eq!(
        (exit.arrival.position, exit.arrival.angle.to_512ths()),
        (centre_of(IVec2::new(12, 9)), 384)
    );
    assert!(
        temp.path("game/levels/level_2.toml").is_file() && !studio.shows("This is level_2.toml")
    );
}

#[test]
fn the_wheel_zooms_on_the_mouse_and_the_right_button_pans() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    let (before, side) = (studio.cell(3, 2), studio.cell(4, 2).x - studio.cell(3, 2).x);
    studio.move_to(before);
    studio.scroll(2.0);
    assert!(
        studio.cell(3, 2).distance(before) < 2.0 && studio.cell(4, 2).x - before.x > 1.5 * side
    );
    studio.button(MouseButton::Right, true);
    studio.glide_to(before + 40.0);
    studio.button(MouseButton::Right, false);
    assert!(studio.cell(3, 2).distance(before + 40.0) < 3.0 && studio.steps() == 0);
}

#[test]
fn the_line_tool_switches_from_doors_back_to_walls() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_on("Door");
    assert!(studio.shows("to paint doors"));
    studio.click_cell(4, 3);
    studio.keys(&[Key::L]);
    studio.drag_cells((1, 2), (3, 2));
    assert_eq!(studio.ascii_map()[2..4], ["#####....#", "#...D....#"]);
}

#[test]
fn a_light_that_has_just_been_placed_is_sized_by_its_handle_and_erased_by_a_click() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.keys(&[Key::K]);
    studio.click_cell(2, 2);
    studio.drag_cells((7, 2), (5, 2));
    assert_eq!(Vec::from_iter(studio.level().lights.iter().map(|light| light.radius)), [192]);
    studio.keys(&[Key::E]);
    studio.click_cell(2, 2);
    assert_eq!((studio.level().lights.len(), studio.steps()), (0, 3));
}

#[test]
fn damage_is_painted_picked_and_erased_and_spares_walls() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    let damage = |studio: &TestStudio| {
        [0, 1, 2, 3].map(|x| studio.level().tile([x, 3].into()).unwrap().damage)
    };
    studio.click_on("Damage");
    studio.drag_cells((0, 3), (2, 3));
    let field = studio.find("20 a second");
    studio.enter(field, "5");
    studio.click_cell(3, 3);
    assert_eq!(damage(&studio), [0, 20, 20, 5]);
    assert!(studio.shows("damage 5"), "{:?}", studio.texts());
    studio.keys(&[Key::I]);
    studio.click_cell(1, 3);
    studio.click_cell(3, 3);
    studio.keys(&[Key::E]);
    studio.click_cell(2, 3);
    assert_eq!(damage(&studio), [0, 20, 0, 20]);
}
