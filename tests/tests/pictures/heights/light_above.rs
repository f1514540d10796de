//! The light of lamps above walls and roofs, in levels that have no other light.

use proptest::prelude::*;
use twinray_grid::Lamp;
use twinray_level::LightKind;

use super::tops::outdoors;
use super::*;

/// A dark level of `tops.rs`, with a white floor.
fn at_night(rows: &[impl AsRef<str>]) -> TestSetup {
    let mut setup = outdoors(&Vec::from_iter(rows.iter().map(AsRef::as_ref)));
    setup.level.lighting = TestSetup::dark(&["@"]).level.lighting;
    setup.level.floor_colour = Rgb::WHITE;
    setup
}

/// How bright `row` of the middle column is, with one lamp `lift` above the floor of cell `x`.
fn level_with_lamp(setup: &TestSetup, x: i32, lift: i32, row: i32) -> u32 {
    let mut setup = setup.clone();
    let light = setup.add_light(centre(x, 0), 1500);
    (light.lift, light.kind) = (lift, LightKind::Point);
    setup.render().at(160, row).channels().into_iter().max().unwrap()
}

fn lamp_at(position: IVec2, height: i32) -> Lamp {
    Lamp::new(position * POINTS_PER_UNIT, 2048, Rgb::WHITE, 4096)
        .at_height(height * POINTS_PER_UNIT)
}

/// The picture with `lamps` exactly where they are, as the library would have them. A level moves its
/// lights out of walls, and down to the ceiling.
fn with_lamps(setup: &TestSetup, lamps: impl IntoIterator<Item = Lamp>) -> Screenshot {
    let mut builder = setup.builder();
    let scene = builder.scene(&setup.snapshot, setup.size);
    scene.lamps.extend(lamps);
    Screenshot::of(scene)
}

#[test]
fn a_tower_is_lit_above_a_wall_except_in_the_walls_shadow() {
    // Row 20 shows the tower 99 units up. The wall is 64 high.
    let setup = at_night(&["@.#T"]);
    assert!(level_with_lamp(&setup, 1, 150, 20) > 200);
    assert!(level_with_lamp(&setup, 0, 40, 20) > 200, "a low lamp that is far from the wall");
    assert_eq!(level_with_lamp(&setup, 1, 20, 20), 0);
}

#[test]
fn a_wall_that_stands_behind_a_roof_is_lit_above_it() {
    let mut setup = at_night(&["@.rwa"]);
    setup.set_heights('a', 0, 256);
    setup.tile('w').kind = twinray_tests::wall("red");
    assert!(level_with_lamp(&setup, 1, 150, 20) > 200);
    assert_eq!(level_with_lamp(&setup, 2, 32, 20), 0, "a lamp under the roof");
}

#[test]
fn the_flashlight_lights_a_tower_above_a_wall() {
    let mut setup = at_night(&["@.#T"]);
    setup.level.lighting.flashlight.radius = 2000;
    (setup.snapshot.flashlight, setup.snapshot.pitch) = (true, Fixed::HALF);
    assert!(matches!(setup.render().at(160, 120).channels(), [150..=255, 0, 0]));
}

#[test]
fn classic_lights_a_tower_above_a_wall_as_the_eye_is_lit() {
    let setup = TestSetup { look: Look::Classic, ..at_night(&["@.#T"]) };
    assert!(level_with_lamp(&setup, 1, 32, 20) > 150);
}

#[test]
fn a_top_is_lit_by_a_lamp_above_it_and_not_by_one_below() {
    // Row 200 shows the middle of the top.
    for row in ["@..#......", "@..r......"] {
        let mut setup = at_night(&[row]);
        setup.snapshot.eye_height = 2 * CELL;
        for x in [1, 5] {
            assert!(level_with_lamp(&setup, x, 100, 200) > 200, "{row} {x}");
            assert_eq!(level_with_lamp(&setup, x, 32, 200), 0, "{row} {x}");
        }
    }
}

#[test]
fn a_high_lamp_shines_over_a_wall_and_a_roof_and_a_low_one_does_not() {
    for row in ["@...#..T", "@..#r#.T"] {
        let setup = at_night(&[row]);
        assert!(level_with_lamp(&setup, 6, 400, 235) > 150, "{row}");
        assert_eq!(level_with_lamp(&setup, 6, 70, 235), 0, "{row}: in the wall's shadow");
        assert_eq!(level_with_lamp(&setup, 6, 32, 235), 0, "{row}");
    }
}

#[test]
fn no_lamp_lights_the_far_face_of_a_wall_however_high_it_is() {
    // The face is from row 86 to row 154.
    let mut setup = at_night(&["@...#........T"]);
    setup.add_light(centre(12, 0), 2000);
    for lift in [0, 32, 56, 64, 100, 400] {
        setup.level.lights[0].lift = lift;
        let shot = setup.render();
        // A lamp below the wall's top leaves the floor before the face dark too.
        let end = if lift < 64 { 240 } else { 154 };
        assert!((86..end).all(|y| shot.at(160, y) == Rgb::BLACK), "{lift}");
    }
}

#[test]
fn a_high_lamp_lights_only_the_side_of_a_gate_that_faces_it() {
    let mut setup = at_night(&["@..D...."]);
    setup.tile('D').open_to_sky = true;
    // Row 85 is just below the gate's top.
    assert_eq!(level_with_lamp(&setup, 5, 200, 85), 0);
    assert!(level_with_lamp(&setup, 1, 200, 85) > 150);
}

#[test]
fn a_lamp_above_a_roof_lights_the_roof_and_not_the_room() {
    let mut setup = at_night(&["rrr#."]);
    setup.stand(centre(0, 0), 0);
    assert!(
        level_with_lamp(&setup, 1, 70, 235) > 200,
        "a level keeps its lights under the ceiling"
    );
    let lamps = [lamp_at(centre(1, 0), 70)];
    assert_eq!(with_lamps(&setup, lamps).at(160, 235), Rgb::BLACK);
    setup.stand(centre(4, 0), 256);
    setup.snapshot.eye_height = 2 * CELL;
    assert!(with_lamps(&setup, lamps).at(160, 200).channels()[1] > 200);
}

#[test]
fn a_thing_on_a_wall_is_lit_from_the_yard() {
    let mut setup = at_night(&["@...#.T"]);
    setup.tile('#').open_to_sky = true;
    setup.tile('T').side = Some("black".into());
    setup.add_image("black", twinray_tests::plain(Rgb::BLACK));
    setup.add_thing("green", centre(4, 0)).lift = 64;
    assert!(level_with_lamp(&setup, 1, 32, 60) > 180);
    setup.set_heights('T', 0, 64);
    assert!(level_with_lamp(&setup, 1, 32, 60) > 180, "in a flat level");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, failure_persistence: None, ..ProptestConfig::default() })]

    /// The room's walls touch only at their corners, and anything may stand around them. Its top is
    /// at most as high as `a`, or as its own ceiling.
    #[test]
    fn no_lamp_outside_a_closed_room_lights_it(
        around in prop::collection::vec(prop::sample::select(vec!['.', '.', '#', 'T', 'a']), 64),
        ceiling in prop_oneof![Just(64), 40..200],
        within in prop::array::uniform2(prop_oneof![Just(0), Just(32), Just(63), 0..64]),
        lift in prop_oneof![Just(64), 0..400],
        angle in 0..512,
    ) {
        let symbol = |x: usize, y: usize| match [x, y].map(|part| part.abs_diff(3).max(part.abs_diff(4))) {
            [1, 1] => 'r',
            [1, 2] | [2, 1] => '#',
            _ => around[y * 8 + x],
        };
        let mut setup = at_night(&Vec::from_iter((0..8).map(|y| String::from_iter((0..8).map(|x| symbol(x, y))))));
        setup.set_heights('r', 0, ceiling);
        setup.set_heights('a', 0, 100);
        setup.stand(centre(3, 3) + IVec2::new(25, 19), angle);
        let cells = setup.level.cells.iter().map(|(cell, _)| cell);
        let outside = cells.filter(|cell| symbol(cell.x as usize, cell.y as usize) != 'r' || lift > ceiling.max(100));
        let lamps = outside.map(|cell| lamp_at(cell * 64 + IVec2::from(within), lift));
        prop_assert_eq!(with_lamps(&setup, lamps).brightness(), 0);
    }
}
