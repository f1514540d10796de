//! What shows above walls and roofs under the sky. The sky is blue here, and a `#` is white.

use twinray_level::Push;
use twinray_scene::limits::MAX_SPLITS;

use super::*;

const YELLOW: Rgb = Rgb(0xff_ff00);

/// A level whose `@` and `.` are outdoors. `T` is a red tower, 4 cells high. The outside of `r`,
/// which has a roof, is green.
pub(super) fn outdoors(rows: &[&str]) -> TestSetup {
    let mut setup = TestSetup::new(rows);
    setup.add_image("yellow", twinray_tests::plain(YELLOW));
    setup.level.sky = Some("blue".into());
    setup.set_heights('T', 256, 256).side = Some("red".into());
    setup.tile('r').side = Some("green".into());
    "@.T".chars().for_each(|symbol| setup.tile(symbol).open_to_sky = true);
    setup
}

fn rows(setup: &TestSetup) -> Vec<(i32, Rgb)> {
    down_the_middle(&setup.render())
}

#[test]
fn a_tower_shows_above_a_wall() {
    // The wall is 1.5 cells away, and the tower 7.5.
    let mut setup = outdoors(&["@.#.....T"]);
    assert_eq!(rows(&setup), [(0, BLUE), (8, RED), (40, Rgb::WHITE), (200, Rgb::BLACK)]);
    setup.look = Look::Classic;
    assert!(matches!(setup.render().at(160, 30).channels(), [1..=255, 0, 0]));
}

#[test]
fn a_tall_wall_shows_above_a_low_one() {
    let mut setup = outdoors(&["@.#....aw"]);
    setup.set_heights('a', 0, 256).open_to_sky = true;
    setup.tile('w').kind = twinray_tests::wall("red");
    assert_eq!(rows(&setup), [(0, BLUE), (8, RED), (40, Rgb::WHITE), (200, Rgb::BLACK)]);
}

#[test]
fn a_wall_is_as_tall_as_the_highest_ceiling_beside_it() {
    let mut setup = outdoors(&["@....#a"]);
    for (is_outdoors, ceiling, top) in [(true, 32, 93), (true, 128, 40), (false, 128, 40)] {
        setup.set_heights('a', 0, ceiling).open_to_sky = is_outdoors;
        assert_eq!(rows(&setup)[..2], [(0, BLUE), (top, Rgb::WHITE)]);
    }
}

#[test]
fn a_wall_is_level_with_a_bank_unless_it_also_touches_an_open_cell() {
    let mut setup = outdoors(&["@....a#"]);
    setup.set_heights('a', 40, 40).open_to_sky = true;
    assert_eq!(setup.render().count(Rgb::WHITE), 0);
    assert_eq!(rows(&outdoors(&["@....#T"]))[..2], [(0, RED), (93, Rgb::WHITE)]);
}

#[test]
fn a_rooms_corner_is_as_tall_as_its_walls_but_a_yard_sets_only_the_wall_beside_it() {
    let top_ahead = |rows_of_level: &[&str]| {
        let mut setup = outdoors(rows_of_level);
        setup.set_heights('a', 0, 128).open_to_sky = true;
        setup.set_heights('r', 0, 128);
        rows(&setup)[1].0
    };
    assert_eq!(top_ahead(&["@....##", ".....#r"]), 40);
    assert_eq!(top_ahead(&["@....##", "....a##"]), 93);
}

#[test]
fn a_tower_shows_above_a_roof_and_through_the_doorways_under_it() {
    let mut setup = outdoors(&["@.r.....T"]);
    setup.set_heights('r', 0, 48).ceiling = Some("yellow".into());
    assert_eq!(
        rows(&setup),
        [(0, BLUE), (8, RED), (40, GREEN), (80, YELLOW), (96, RED), (136, Rgb::BLACK)]
    );
}

#[test]
fn a_window_shows_above_a_wall_with_the_room_behind_it() {
    let mut setup = outdoors(&["@.#.....rw"]);
    setup.set_heights('r', 200, 240).ceiling = Some("yellow".into());
    setup.tile('w').kind = twinray_tests::wall("red");
    assert_eq!(
        rows(&setup)[..5],
        [(0, BLUE), (16, YELLOW), (29, RED), (36, GREEN), (40, Rgb::WHITE)]
    );
}

#[test]
fn the_sky_shows_between_any_number_of_beams() {
    let level = format!("@...{}#", "r.".repeat(MAX_SPLITS + 2));
    let mut setup = TestSetup { size: IVec2::new(16, 2160), ..outdoors(&[&level]) };
    setup.tile('r').ceiling = Some("yellow".into());
    setup.set_heights('#', 0, 2000);
    let colours = Vec::from_iter(rows(&setup).into_iter().map(|(_, colour)| colour));
    assert_eq!(colours[..2 * (MAX_SPLITS + 2)], [BLUE, YELLOW].repeat(MAX_SPLITS + 2));
}

#[test]
fn from_above_walls_roofs_and_push_walls_have_tops() {
    // The eye is a cell above the tops, which are from 2.5 to 3.5 cells away.
    let mut setup = outdoors(&["@..r......"]);
    setup.snapshot.eye_height = 2 * CELL;
    let top = |setup: &TestSetup| {
        assert_eq!(setup.render().at(160, 187), Rgb::BLACK, "the floor behind it");
        [188, 215].map(|y| setup.render().at(160, y))
    };
    assert_eq!(top(&setup), [GREEN; 2]);
    setup.tile('r').kind = twinray_tests::wall("red");
    assert_eq!(top(&setup), [GREEN; 2]);
    setup.tile('r').side = None;
    assert_eq!(top(&setup), [RED; 2]);

    // Half way to the next cell, it is from 3 to 4 cells away.
    let push = Push { offset: Fixed::HALF, ..Push::default() };
    let tile = setup.tile('r');
    (tile.kind, tile.open_to_sky) =
        (TileKind::Wall { faces: ["red"; 4].map(String::from), push: Some(push) }, true);
    assert_eq!(rows(&setup), [(0, BLUE), (120, Rgb::BLACK), (180, RED)]);
}

#[test]
fn above_a_wall_the_pick_is_the_tower_behind_it_or_the_sky_of_the_yard_before_it() {
    let mut play = outdoors(&["@.#.....T"]).play(rules());
    play.hold(1, Input::default());
    play.scene();
    let picked = [2, 20].map(|y| play.presenter.pick(&play.simulation, IVec2::new(160, y)));
    assert_eq!(
        picked,
        [Picked::Ceiling(IVec2::new(1, 0)), Picked::Step(IVec2::new(8, 0))].map(Some)
    );
}

#[test]
fn a_camera_that_flies_over_a_wall_sees_its_top() {
    let mut setup = outdoors(&["@#####...T"]);
    setup.stand(centre(1, 0), 0);
    setup.snapshot.eye_height = 2 * CELL;
    assert_eq!(rows(&setup)[..3], [(0, BLUE), (56, RED), (173, Rgb::WHITE)]);
}

#[test]
fn the_light_in_a_room_does_not_reach_its_roof() {
    let mut setup = outdoors(&["@..r......"]);
    setup.level.lighting = TestSetup::dark(&["@"]).level.lighting;
    setup.add_light(centre(3, 0), 300);
    setup.snapshot.eye_height = 2 * CELL;
    assert_eq!(setup.render().at(160, 200), Rgb::BLACK);
    setup.level.lighting.ambient = Rgb::WHITE;
    assert_eq!(setup.render().at(160, 200), GREEN);
}

#[test]
fn a_thing_on_a_tower_shows_above_a_wall() {
    let mut setup = outdoors(&["@...#.........T"]);
    setup.add_thing("yellow", centre(14, 0));
    assert_eq!(rows(&setup)[..4], [(0, BLUE), (43, YELLOW), (58, RED), (86, Rgb::WHITE)]);
}

#[test]
fn a_thing_that_is_taller_than_its_room_does_not_show_above_the_roof() {
    let mut setup =
        outdoors(&["....###....", "....###....", "@...#r#...T", "....###....", "....###...."]);
    setup.add_thing("yellow", centre(5, 2)).scale = Fixed(3 * CELL);
    let is_yellow = |colour: &Rgb| matches!(colour.channels(), [1..=255, 1..=255, 0]);
    for look in [Look::Modern, Look::Classic] {
        for is_outdoors in [false, true] {
            (setup.look, setup.tile('r').open_to_sky) = (look, is_outdoors);
            let shot = setup.render();
            assert_eq!(
                (0..240).any(|y| shot.row(y).iter().any(is_yellow)),
                is_outdoors,
                "{look:?}"
            );
        }
    }
}

#[test]
fn with_no_sky_classic_draws_a_thing_over_its_ceiling_however_tall_another_room_is() {
    let mut setup = TestSetup { look: Look::Classic, ..TestSetup::new(&["@...#a"]) };
    setup.add_thing("red", centre(2, 0)).scale = Fixed(3 * CELL);
    setup.set_heights('a', 0, 256);
    assert!(matches!(setup.render().at(160, 10).channels(), [1..=255, 0, 0]));
}

#[test]
fn a_thing_shows_on_a_wall_that_is_open_to_the_sky() {
    let mut setup = outdoors(&["@...#"]);
    setup.add_thing("yellow", centre(4, 0)).lift = 64;
    assert_eq!(setup.render().count(YELLOW), 0);
    setup.tile('#').open_to_sky = true;
    assert_eq!(rows(&setup)[..3], [(0, BLUE), (30, YELLOW), (86, Rgb::WHITE)]);
}

#[test]
fn a_closed_cell_looks_the_same_above_a_wall_as_in_the_open() {
    let above_the_wall = |row: &str| {
        let mut setup = outdoors(&[row]);
        setup.add_image("green", halves());
        setup.set_heights('r', 200, 200);
        Vec::from_iter(rows(&setup).into_iter().take_while(|&(y, _)| y < 86))
    };
    assert_eq!(above_the_wall("@...#r"), above_the_wall("@....r"));
    assert!(above_the_wall("@...#r").len() > 3);
}

#[test]
fn a_sprite_behind_a_wall_does_not_show_on_the_floor_before_it() {
    let mut setup = outdoors(&["@...#.....T"]);
    setup.add_thing("yellow", centre(5, 0));
    let mut builder = setup.builder();
    let scene = builder.scene(&setup.snapshot, setup.size);
    // Most of it is below its floor, as a large particle can be.
    scene.sprites[0].centre.y = -CELL / 4;
    assert_eq!(Screenshot::of(scene).count(YELLOW), 0);
}

#[test]
fn a_lamp_in_a_tall_room_shines_out_above_the_height_of_a_yards_walls() {
    let mut setup = outdoors(&["@..r"]);
    setup.level.lighting = TestSetup::dark(&["@"]).level.lighting;
    setup.level.floor_colour = Rgb::WHITE;
    setup.set_heights('r', 0, 400);
    setup.add_light(centre(3, 0), 1000);
    setup.level.lights[0].lift = 300;
    assert_ne!(setup.render().at(160, 235), Rgb::BLACK);
}
