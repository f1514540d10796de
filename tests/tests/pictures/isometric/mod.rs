//! The view from above.

mod light;

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_grid::{CELL, POINTS_PER_UNIT, Side};
use twinray_level::{Kind, LightKind, Push, Texture, TileKind};
use twinray_parity::random_snapshot;
use twinray_scene::{DrawCommand, Look};
use twinray_tests::{BLUE, GREEN, RED, Screenshot, TestSetup, centre, make_image, plain, wall};
use twinray_view::isometric::{DARK, SIZE, frame_size, project, unproject};
use twinray_view::{Flash, FlashKind, RenderSnapshot, View};

/// The player is far from the middle cell, `x`, which is (4, 4).
const YARD: [&str; 9] = [
    "........@",
    ".........",
    ".........",
    ".........",
    "....x....",
    ".........",
    ".........",
    ".........",
    ".........",
];

fn from_above(mut setup: TestSetup) -> TestSetup {
    (setup.snapshot.view, setup.size) = (View::Isometric, SIZE);
    setup
}

fn demo() -> TestSetup {
    let loaded = twinray_formats::load(None).unwrap();
    from_above(TestSetup { level: loaded.level, art: loaded.art, ..TestSetup::new(&["@"]) })
}

fn snapshots(setup: &TestSetup, count: u64) -> impl Iterator<Item = RenderSnapshot> {
    (0..count)
        .map(|seed| RenderSnapshot { view: View::Isometric, ..random_snapshot(&setup.level, seed) })
}

/// Where the frame has `place`, which is in world units.
fn pixel_of(setup: &TestSetup, place: IVec2) -> IVec2 {
    setup.snapshot.viewport(setup.size).pixel_of(place * POINTS_PER_UNIT)
}

/// The pixel that is `offset` from the middle of the floor of (4, 4).
fn near_middle(setup: &TestSetup, offset: (i32, i32)) -> Rgb {
    let at = pixel_of(setup, centre(4, 4)) + IVec2::from(offset);
    setup.render().at(at.x, at.y)
}

/// The first pixel and the size of what differs from the bare yard, from the middle of (4, 4).
fn extent(setup: &TestSetup) -> [(i32, i32); 2] {
    let (shot, bare) = (setup.render(), from_above(TestSetup::new(&YARD)).render());
    let [left, top, right, bottom] = shot.changes(&bare).unwrap();
    let corner = IVec2::new(left, top) - pixel_of(setup, centre(4, 4));
    [corner.into(), (right - left, bottom - top)]
}

/// The strongest channel of `colour`, at full strength.
fn hue(colour: Rgb) -> Rgb {
    let most = colour.channels().into_iter().max().unwrap().max(1);
    Rgb::from_channels(colour.channels().map(|channel| channel / most * 255))
}

#[test]
fn the_projection_has_32_by_16_tiles_and_an_exact_inverse() {
    for (x, y) in [(0, 0), (1, 0), (0, 1), (7, 3), (1024, 0), (5, 1024)] {
        let pixel = IVec2::new((x - y) * 16, (x + y) * 8);
        assert_eq!(project(IVec2::new(x, y) * CELL), pixel);
        assert_eq!(unproject(pixel), IVec2::new(x, y) * CELL);
    }
    for pixel in (0..2500).map(|index| IVec2::new(index % 50, index / 50) - 25) {
        assert_eq!(project(unproject(pixel)), pixel);
    }
}

#[test]
fn a_larger_window_shows_the_same_or_a_little_more() {
    let windows = [(480, 270), (1920, 1080), (1280, 720), (3440, 1440), (200, 120), (7680, 300)];
    let pictures = [(480, 270), (480, 270), (640, 360), (688, 288), (200, 120), (960, 300)];
    assert_eq!(windows.map(|window| frame_size(window.into())), pictures.map(IVec2::from));
}

#[test]
fn every_pixel_is_written_and_opaque() {
    let setup = demo();
    let mut builder = setup.builder();
    for snapshot in snapshots(&setup, 8) {
        let scene = builder.scene(&snapshot, SIZE);
        let clear = scene.draw_list.commands()[0];
        assert_eq!(
            (clear.primitive, clear.min, clear.max),
            (DrawCommand::RECTANGLE, IVec2::ZERO, SIZE)
        );
        let shot = Screenshot::of(scene);
        assert!(shot.pixels.iter().all(|pixel| pixel.0 >> 24 == 0));
        Screenshot::of(
            builder.scene(&RenderSnapshot { view: View::FirstPerson, ..snapshot.clone() }, SIZE),
        );
        assert_eq!(
            Screenshot::of(builder.scene(&snapshot, SIZE)),
            shot,
            "the frame before shows through"
        );
    }
}

#[test]
fn a_small_frame_is_the_middle_of_a_large_one() {
    for look in [Look::Modern, Look::Classic] {
        let mut setup = TestSetup { look, ..demo() };
        setup.add_thing("tree", centre(20, 20)).scale = Fixed(5 * CELL);
        let mut builder = setup.builder();
        for snapshot in snapshots(&setup, 16) {
            let large = Screenshot::of(builder.scene(&snapshot, IVec2::new(900, 500)));
            let small = Screenshot::of(builder.scene(&snapshot, IVec2::new(300, 100)));
            assert!((0..100).all(|y| small.row(y) == &large.row(200 + y)[300..600]));
        }
    }
}

#[test]
fn the_largest_level_lists_only_what_is_near_the_screen() {
    let level = twinray_benches::huge();
    let art = twinray_formats::builtin_art(&level).unwrap();
    let setup = from_above(TestSetup {
        snapshot: RenderSnapshot::start(&level),
        level,
        art,
        ..TestSetup::new(&["@"])
    });
    let listed = setup.builder().scene(&setup.snapshot, SIZE).draw_list.commands().len();
    assert!((500..800).contains(&listed), "{listed}");
}

#[test]
fn an_untextured_floor_is_a_chequer_of_diamonds_with_no_gaps() {
    let mut setup = from_above(TestSetup::new(&YARD));
    setup.stand(centre(2, 2), 0);
    setup.level.floor_colour = Rgb(0x80_8080);
    let [here, east, south, south_east] =
        [(0, 0), (16, 8), (-16, 8), (0, 16)].map(|offset| near_middle(&setup, offset));
    assert!(here == south_east && east == south && here != east);
    let shot = setup.render();
    setup.level.floor_colour = Rgb::WHITE;
    let changed = shot.pixels.iter().zip(setup.render().pixels).filter(|(a, b)| *a != b).count();
    assert!((81 * 256 - 140..81 * 256).contains(&changed), "{changed}");
}

#[test]
fn blocks_and_capsules_have_their_sizes_and_anchors() {
    let mut setup = from_above(TestSetup::new(&YARD));
    setup.add_thing("red", centre(4, 4));
    assert_eq!(extent(&setup), [(-5, -12), (10, 14)]);
    setup.level.things[0].kind = Kind::ENEMY.into();
    assert_eq!(extent(&setup), [(-6, -14), (12, 16)]);
    setup.level.things[0].lift = 64;
    assert_eq!(extent(&setup), [(-6, -38), (12, 16)]);
    setup.level.things.clear();
    setup.tile('x').kind = wall("white");
    assert_eq!(extent(&setup), [(-16, -24), (32, 32)]);
    let [left, right, edge] = [(-8, -4), (8, -4), (15, -4)].map(|at| near_middle(&setup, at).0);
    assert!(left < right && edge < right);
}

#[test]
fn a_block_shows_its_south_and_east_textures_the_right_way_round_with_overlays() {
    let mut setup = from_above(TestSetup::new(&YARD));
    setup.add_image("halves", make_image(8, 8, |x, _| Some(if x < 4 { RED } else { GREEN })));
    let faces = ["halves", "halves", "blue", "blue"].map(String::from);
    setup.tile('x').kind = TileKind::Wall { faces, push: None };
    let across = [(-12, -10), (-4, -6), (4, -6), (12, -10)];
    assert_eq!(across.map(|at| hue(near_middle(&setup, at))), [RED, GREEN, RED, GREEN]);
    setup.tile('x').overlays[Side::East as usize] = Some("railing".into());
    assert_eq!(
        [(4, -6), (4, 2), (-4, 2)].map(|at| hue(near_middle(&setup, at))),
        [RED, BLUE, GREEN]
    );
}

#[test]
fn nearer_things_cover_further_ones_and_of_equals_the_later_is_in_front() {
    for (step, front) in [((1, 1), RED), ((-1, -1), GREEN), ((1, -1), GREEN), ((-1, 1), GREEN)] {
        let mut setup = from_above(TestSetup::new(&YARD));
        setup.add_thing("red", centre(4, 4) + IVec2::from(step));
        setup.add_thing("green", centre(4, 4));
        assert_eq!(hue(near_middle(&setup, (0, -4))), front);
    }
    let mut setup = from_above(TestSetup::new(&YARD));
    setup.tile('x').kind = wall("blue");
    setup.add_thing("red", centre(4, 4) - 40);
    setup.add_thing("green", centre(4, 4) + 40);
    assert_eq!([(0, -14), (0, 4)].map(|at| hue(near_middle(&setup, at))), [BLUE, GREEN]);
}

#[test]
fn no_wall_hides_the_player_above_the_ankles_and_walls_behind_stay_whole() {
    let open = from_above(TestSetup::new(&YARD));
    let mut walled = open.clone();
    walled.tile('x').kind = wall("red");
    let mut viewers = [open.builder(), walled.builder()];
    let offsets = (0..33 * 33).map(|index| IVec2::new(index % 33, index / 33) * 8 - 128);
    for offset in offsets.filter(|offset| offset.abs().max_element() >= 48) {
        let snapshot = RenderSnapshot {
            eye: (centre(4, 4) + offset) * POINTS_PER_UNIT,
            ..open.snapshot.clone()
        };
        let [open, walled] = viewers
            .each_mut()
            .map(|builder| Screenshot::of(builder.scene(&snapshot, IVec2::splat(32))));
        assert!((7..15).all(|y| open.row(y)[12..20] == walled.row(y)[12..20]), "{offset}");
    }
    for (player, height) in [((3, 3), 19), ((3, 4), 19), ((5, 5), 32), ((4, 5), 32), ((1, 1), 32)] {
        walled.stand(centre(player.0, player.1), 0);
        let mut shot = walled.render();
        let is_wall = |pixel: &Rgb| pixel.0 != 0 && pixel.0 & 0xffff == 0;
        shot.pixels.iter_mut().filter(|pixel| is_wall(pixel)).for_each(|pixel| *pixel = RED);
        let top = shot.bounds(RED).unwrap()[1];
        assert_eq!(pixel_of(&walled, centre(4, 4)).y + 8 - top, height, "{player:?}");
    }
}

#[test]
fn the_player_shows_faintly_through_a_thing() {
    let mut setup = from_above(TestSetup::new(&YARD));
    setup.add_image("hedge", make_image(4, 4, |x, _| Some(Rgb(0xf0_0000 + (x << 16)))));
    setup.add_thing("hedge", centre(4, 4) + 8);
    let blue = |setup: &TestSetup| near_middle(setup, (0, -4)).channels()[2];
    assert_eq!(blue(&setup), 0);
    setup.stand(centre(4, 4), 320);
    assert!((32..128).contains(&blue(&setup)));
}

#[test]
fn a_door_slides_and_a_push_wall_travels() {
    let mut setup = from_above(TestSetup::new(&YARD));
    setup.tile('x').kind = setup.tile('D').kind.clone();
    for (open, width) in [(0, 16), (CELL / 4, 12), (CELL - 1, 1)] {
        setup.snapshot.moved = vec![(IVec2::splat(4), Fixed(open))];
        let [corner, size] = extent(&setup);
        assert_eq!((corner.0, size.0), (-8, width));
    }
    for toward in Side::ALL {
        let push = Some(Push { toward, cells: 2, offset: Fixed::ZERO });
        setup.tile('x').kind = TileKind::Wall { faces: ["red"; 4].map(String::from), push };
        for travel in [0, CELL / 4, CELL, CELL * 13 / 8, 2 * CELL] {
            setup.snapshot.moved = vec![(IVec2::splat(4), Fixed(travel))];
            let corner = project(toward.step() * travel) - IVec2::new(16, 24);
            assert_eq!(extent(&setup), [corner.into(), (32, 32)]);
        }
    }
}

#[test]
fn textures_are_animated() {
    let mut setup = from_above(TestSetup::new(&YARD));
    let frames = [RED, GREEN, BLUE].map(plain).into();
    setup.art.textures.insert("lights".into(), Texture { frames, ticks_per_frame: 5 });
    setup.tile('x').kind = wall("lights");
    setup.tile('.').floor = Some("lights".into());
    for (tick, colour) in [(4, RED), (5, GREEN), (14, BLUE), (15, RED)] {
        setup.snapshot.tick = tick;
        assert_eq!([(8, -4), (0, 16)].map(|at| hue(near_middle(&setup, at))), [colour; 2]);
    }
}

#[test]
fn a_crowd_at_the_limit_leaves_space_in_the_draw_list() {
    let mut setup = from_above(TestSetup::new(&YARD));
    for index in 0..16_384 {
        let thing = setup.add_thing("green", IVec2::new(index % 128, index / 128) * 4 + 40);
        (thing.kind, thing.angle) = (Kind::ENEMY.into(), Angle::from_512ths(64));
    }
    let commands = setup.builder().scene(&setup.snapshot, setup.size).draw_list.commands().len();
    assert!((8000..9000).contains(&commands), "{commands}");
}

#[test]
fn only_the_textures_that_are_shown_are_made() {
    let mut setup = from_above(TestSetup::new(&["###", "@D.", "###"]));
    let frames = (0..256).map(|frame| twinray_tests::plain(Rgb(frame))).collect();
    setup.art.textures.insert("red".into(), twinray_level::Texture { frames, ticks_per_frame: 1 });
    let mut builder = setup.builder();
    let mut pictures = |view| {
        builder
            .scene(&RenderSnapshot { view, ..setup.snapshot.clone() }, setup.size)
            .atlas
            .mips()
            .len()
    };
    let (before, after) = (pictures(View::FirstPerson), pictures(View::Isometric));
    assert!(after - before < 40 && pictures(View::Isometric) == after, "{before} {after}");
}

#[test]
fn a_fallen_enemys_eyes_turn_with_it_and_an_invisible_one_has_none() {
    let mut setup = from_above(TestSetup::dark(&YARD));
    let empty = setup.render();
    let thing = setup.add_thing("green", centre(4, 4));
    (thing.kind, thing.angle, thing.rotation) =
        (Kind::ENEMY.into(), Angle::from_512ths(64), Angle::QUARTER);
    let (shot, feet) = (setup.render(), pixel_of(&setup, centre(4, 4)));
    assert!((2..7).any(|x| (-8..-4).any(|y| shot.at(feet.x + x, feet.y + y).channels()[0] == 255)));
    setup.level.things[0].opacity = 0;
    assert_eq!(setup.render(), empty);
}
