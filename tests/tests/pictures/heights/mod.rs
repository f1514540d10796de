//! Floors and ceilings at many heights. At 320×240, a cell of height one cell away is 239 pixels.

mod exactness;
mod from_above;
mod light;
mod light_above;
mod tops;

use glam::IVec2;
use twinray_fixed::{Fixed, Rgb};
use twinray_game::Input;
use twinray_grid::{CELL, POINTS_PER_UNIT};
use twinray_level::{Action, HeightMove, Plane, TileKind, Trigger, TriggerEvent};
use twinray_scene::Look;
use twinray_tests::{BLUE, GREEN, RED, Screenshot, TestGame, TestSetup, centre, make_image, rules};
use twinray_view::Picked;

/// A corridor whose cell `a` begins 1.5 cells from the eye, and has a red side and a green floor.
fn corridor(floor: i32, ceiling: i32) -> TestSetup {
    let mut setup = TestSetup::new(&["######", "@.a..#", "######"]);
    let tile = setup.set_heights('a', floor, ceiling);
    (tile.side, tile.floor) = (Some("red".into()), Some("green".into()));
    setup
}

/// The colours down the middle of the frame, each with its first row.
fn down_the_middle(shot: &Screenshot) -> Vec<(i32, Rgb)> {
    let mut rows = Vec::from_iter((0..shot.size.y).map(|y| (y, shot.at(shot.size.x / 2, y))));
    rows.dedup_by_key(|(_, colour)| *colour);
    rows
}

/// A game of `setup` in which the `plane` of cell (2, 1) goes `to` a height in 16 ticks.
fn moving(mut setup: TestSetup, plane: Plane, to: i32) -> TestGame {
    let motion =
        HeightMove { cell: Some(IVec2::new(2, 1)), size: IVec2::ONE, to, duration: 16, damage: 0 };
    let actions = vec![Action::MoveHeight(plane, motion)];
    setup.level.triggers.push(Trigger {
        cause: TriggerEvent::Start,
        actions,
        ..Trigger::default()
    });
    let mut play = setup.play(rules());
    play.options.hud = false;
    play
}

#[test]
fn a_window_is_a_step_under_a_drop() {
    let rows = down_the_middle(&corridor(16, 48).render());
    // The sill and the lintel are 39.8 rows from the horizon in front, and 23.9 behind.
    let expected = [
        (0, Rgb::BLACK),
        (40, RED),
        (80, Rgb::BLACK),
        (96, Rgb::WHITE),
        (144, GREEN),
        (160, RED),
        (200, Rgb::BLACK),
    ];
    assert_eq!(rows, expected);
}

#[test]
fn a_pit_hides_its_near_side_and_shows_its_far_one() {
    let mut setup = corridor(-64, 64);
    setup.tile('.').side = Some("blue".into());
    assert_eq!(
        down_the_middle(&setup.render())[2..],
        [(147, Rgb::BLACK), (168, BLUE), (200, Rgb::BLACK)]
    );
}

#[test]
fn a_step_has_its_floors_texture_and_a_drop_its_ceilings_unless_a_side_is_given() {
    let mut setup = corridor(16, 48);
    (setup.tile('a').side, setup.tile('a').ceiling) = (None, Some("blue".into()));
    let shot = setup.render();
    assert_eq!([shot.at(160, 60), shot.at(160, 180)], [BLUE, GREEN]);
}

#[test]
fn under_the_sky_a_ceiling_only_says_how_tall_the_walls_are() {
    let mut setup = corridor(0, 200);
    setup.level.sky = Some("blue".into());
    "@.a".chars().for_each(|symbol| setup.tile(symbol).open_to_sky = true);
    assert_eq!(down_the_middle(&setup.render())[..2], [(0, BLUE), (93, Rgb::WHITE)]);
    setup.tile('.').ceiling_height = 128;
    assert_eq!(down_the_middle(&setup.render())[..2], [(0, BLUE), (40, Rgb::WHITE)]);
    // A tower is a floor that is higher than the walls.
    setup.set_heights('a', 72, 72);
    assert_eq!(down_the_middle(&setup.render()), [(0, BLUE), (20, RED), (200, Rgb::BLACK)]);
}

#[test]
fn a_tall_room_opens_onto_a_low_yard_with_no_face_between_them() {
    let mut setup = corridor(0, 40);
    setup.level.sky = Some("blue".into());
    "a.".chars().for_each(|symbol| setup.tile(symbol).open_to_sky = true);
    setup.tile('@').ceiling_height = 400;
    setup.level.cells[IVec2::new(1, 1)] = b'@'.into();
    assert_eq!(down_the_middle(&setup.render())[..2], [(0, BLUE), (93, Rgb::WHITE)]);
}

/// Green above blue.
fn halves() -> twinray_level::DecodedImage {
    make_image(2, 2, |_, y| Some([GREEN, BLUE][y as usize]))
}

#[test]
fn textures_are_tiled_by_world_height_on_walls_and_steps_alike() {
    let mut setup = corridor(64, 64);
    setup.add_image("red", halves());
    setup.set_heights('.', -20, 100);
    let step = down_the_middle(&setup.render());
    setup.tile('a').kind = twinray_tests::wall("red");
    assert_eq!(step[1..], [(40, GREEN), (120, BLUE), (200, GREEN)]);
    assert_eq!(down_the_middle(&setup.render())[1..], step[1..]);
}

#[test]
fn the_texture_of_a_lift_and_of_a_rising_door_travels_with_it() {
    let mut setup = corridor(64, 64);
    setup.add_image("red", halves());
    let mut play = moving(setup.clone(), Plane::Floor, 48);
    play.wait(20);
    assert_eq!(down_the_middle(&play.render())[1..], [(80, GREEN), (160, BLUE), (200, Rgb::BLACK)]);
    setup.set_heights('a', 0, 0);
    let mut play = moving(setup, Plane::Ceiling, 16);
    play.wait(20);
    assert_eq!(down_the_middle(&play.render())[1..3], [(40, GREEN), (80, BLUE)]);
}

#[test]
fn a_lift_moves_between_ticks_and_carries_the_sprite_on_it() {
    let mut setup = corridor(0, 200);
    setup.add_thing("blue", centre(2, 1)).scale = Fixed(CELL / 4);
    let mut play = moving(setup, Plane::Floor, 32);
    play.wait(8);
    let floors = [Fixed::ZERO, Fixed::HALF, Fixed::ONE].map(|fraction| {
        play.options.fraction = fraction;
        let scene = play.scene();
        assert_eq!(scene.sprites[0].floor, scene.map.tile_at(IVec2::new(2, 1)).heights.floor);
        scene.sprites[0].floor
    });
    assert_eq!([floors[1] - floors[0], floors[2] - floors[1]], [POINTS_PER_UNIT; 2]);
}

#[test]
fn a_ledge_hides_a_sprite_row_by_row_and_its_own_floor_does_not() {
    let mut setup = corridor(24, 64);
    setup.add_thing("blue", centre(4, 1));
    assert_eq!(setup.render().bounds(BLUE), Some([130, 90, 190, 132]));
    // Anchored at its middle, half of it is below the floor that it stands on.
    let mut setup = corridor(16, 64);
    setup.art.sprites.get_mut("blue").unwrap().anchor = Some(IVec2::splat(2));
    setup.add_thing("blue", centre(2, 1)).scale = Fixed(CELL / 8);
    assert_eq!(setup.render().bounds(BLUE), Some([153, 142, 167, 157]));
}

#[test]
fn a_door_stands_on_its_floor_fills_a_tall_doorway_and_can_read_both_ways() {
    let mut setup = TestSetup::new(&["#####", "@.D..", "#####"]);
    setup.add_image(
        "red",
        make_image(2, 2, |x, y| Some([RED, BLUE, GREEN, GREEN][(y * 2 + x) as usize])),
    );
    for symbol in "@.D".chars() {
        setup.set_heights(symbol, 10, 106);
    }
    let mut seen_from = |x: i32, both_ways: bool| {
        setup.tile('D').reads_both_ways = both_ways;
        setup.stand(centre(x, 1), x * 64);
        let shot = setup.render();
        assert_eq!([shot.at(150, 89), shot.at(150, 91)].map(|it| it == GREEN), [false, true]);
        shot.at(150, 60)
    };
    assert_eq!(
        [seen_from(0, false), seen_from(4, false), seen_from(0, true), seen_from(4, true)],
        [RED, BLUE, RED, RED]
    );
}

#[test]
fn a_grating_a_portal_and_an_overlay_rise_with_their_floor() {
    for (symbol, flat_rows) in [('|', [120, 180]), ('P', [40, 200]), ('O', [120, 200])] {
        let mut setup = TestSetup::new(&["####".into(), format!("@.{symbol}#"), "####".into()]);
        setup.tile('O').kind = twinray_tests::wall("white");
        setup.tile('O').overlays[2] = Some("railing".into());
        for floor in [0, -700, 1234] {
            for symbol in ['@', '.', symbol] {
                setup.set_heights(symbol, floor, floor + 64);
            }
            setup.stand(centre(0, 1), 0);
            let [_, top, _, bottom] = setup.render().bounds(BLUE).unwrap();
            assert_eq!([top, bottom], flat_rows, "{symbol} at {floor}");
        }
    }
}

#[test]
fn a_push_wall_fills_its_cell_from_floor_to_ceiling() {
    let mut setup = corridor(0, 64);
    let push = Some(twinray_level::Push {
        toward: twinray_grid::Side::East,
        cells: 1,
        offset: Fixed::HALF,
    });
    setup.tile('a').kind = TileKind::Wall { faces: ["blue"; 4].map(String::from), push };
    for symbol in "@.a".chars() {
        setup.set_heights(symbol, -16, 80);
    }
    let [_, top, _, bottom] = setup.render().bounds(BLUE).unwrap();
    assert_eq!([top, bottom], [30, 210]);
}

#[test]
fn classic_shows_steps_and_gives_each_height_of_floor_its_own_shade() {
    let mut setup = TestSetup { look: Look::Classic, ..corridor(16, 64) };
    setup.level.floor_colour = BLUE;
    let shot = setup.render();
    let [top, side, below] = [150, 180, 220].map(|y| shot.at(160, y).channels());
    assert!(matches!((top, side, below), ([0, 0, 1..=254], [1..=255, 0, 0], [0, 0, 255])));
}

#[test]
fn steps_and_drops_are_picked_and_points_are_projected_at_their_floor() {
    let mut play = corridor(16, 48).play(rules());
    play.options.hud = false;
    play.hold(1, Input::default());
    play.scene();
    let cell = IVec2::new(2, 1);
    let picked =
        [60, 90, 150, 180].map(|y| play.presenter.pick(&play.simulation, IVec2::new(160, y)));
    assert_eq!(
        picked,
        [Picked::Drop(cell), Picked::Ceiling(cell), Picked::Floor(cell), Picked::Step(cell)]
            .map(Some)
    );
    let point = centre(2, 1) * POINTS_PER_UNIT;
    assert_eq!(play.presenter.projector().project(point, CELL / 4, 0), Some(IVec2::new(160, 149)));
}

/// A corridor whose cell `a` has a green door, which is 64 high.
fn corridor_with_door(ceiling: i32) -> TestSetup {
    let mut setup = corridor(0, 64);
    let door = setup.tile('D').kind.clone();
    setup.tile('a').kind = door;
    if let TileKind::Door { texture, .. } = &mut setup.tile('a').kind {
        *texture = "green".into();
    }
    "@.".chars().for_each(|symbol| setup.tile(symbol).ceiling_height = ceiling);
    setup
}

#[test]
fn a_door_that_fills_its_cell_has_a_lintel_in_a_tall_room() {
    let shot = TestSetup { look: Look::Classic, ..corridor_with_door(256) }.render();
    assert!(matches!(
        [20, 60].map(|y| shot.at(160, y).channels()),
        [[1..=255, 0, 0], [0, 1..=255, 0]]
    ));
}

#[test]
fn a_tower_is_seen_and_lit_over_a_shut_door_under_the_sky() {
    let mut setup = corridor_with_door(64);
    setup.level.cells[IVec2::new(4, 1)] = b'b'.into();
    setup.set_heights('b', 256, 256).side = Some("blue".into());
    "@.ab".chars().for_each(|symbol| setup.tile(symbol).open_to_sky = true);
    assert_eq!(down_the_middle(&setup.render())[..2], [(0, BLUE), (60, GREEN)]);

    setup.level.lighting = TestSetup::dark(&["@"]).level.lighting;
    setup.level.floor_colour = Rgb::WHITE;
    setup.add_light(centre(3, 1), 1000);
    for (lift, is_lit) in [(0, false), (600, true)] {
        setup.level.lights[0].lift = lift;
        assert_eq!(setup.render().at(160, 235) != Rgb::BLACK, is_lit, "{lift}");
    }
}

#[test]
fn below_the_horizon_the_sky_is_one_colour() {
    let mut setup = TestSetup::new(&["..#"; 9]);
    setup.add_image("stripes", make_image(64, 1, |x, _| Some([GREEN, BLUE][x as usize % 2])));
    (setup.level.sky, setup.tile('.').open_to_sky) = (Some("stripes".into()), true);
    setup.stand(centre(0, 4), 0);
    setup.snapshot.eye_height = 3 * CELL;
    let shot = setup.render();
    assert!(shot.row(119).contains(&BLUE) && (120..240).all(|y| shot.row(y) == [GREEN; 320]));
}
