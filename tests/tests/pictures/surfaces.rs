//! Walls, doors, floors and the sky in `modern`. At 320×240, a wall one cell away is 239 pixels
//! tall.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_grid::Side;
use twinray_level::{Fog, Push, Texture, TileKind};
use twinray_tests::{BLUE, GREEN, RED, Screenshot, TestSetup, centre, make_image, plain, wall};

/// What a north or south face does to a colour.
fn sideways(colour: Rgb) -> Rgb {
    colour.modulate(Rgb(0xdf_dfdf))
}

/// Red on the left and blue on the right.
fn flag() -> twinray_level::DecodedImage {
    make_image(4, 4, |x, _| Some(if x < 2 { RED } else { BLUE }))
}

/// A wall from the east, south, west and north.
fn from_each_side(mut setup: TestSetup) -> [Screenshot; 4] {
    Side::ALL.map(|side| {
        setup.stand(centre(2, 2) + side.step() * 128, side as i32 * 128 + 256);
        setup.render()
    })
}

fn lone_wall() -> TestSetup {
    TestSetup::new(&[".....", ".....", "..#..", ".....", "....."])
}

#[test]
fn each_face_has_its_own_texture() {
    let mut setup = lone_wall();
    setup.tile('#').kind =
        TileKind::Wall { faces: ["red", "green", "blue", "white"].map(String::from), push: None };
    assert_eq!(
        from_each_side(setup).map(|shot| shot.middle()),
        [RED, sideways(GREEN), BLUE, sideways(Rgb::WHITE)]
    );
}

#[test]
fn no_face_is_mirrored() {
    let mut setup = lone_wall();
    setup.add_image("flag", flag());
    setup.tile('#').kind = wall("flag");
    for shot in from_each_side(setup) {
        assert!(matches!(
            (shot.at(150, 120).channels(), shot.at(170, 120).channels()),
            ([1..=255, 0, 0], [0, 0, 1..=255])
        ));
    }
}

#[test]
fn an_overlay_covers_only_its_face_and_only_where_it_is_solid() {
    let mut setup = lone_wall();
    setup.tile('#').overlays[Side::West as usize] = Some("railing".into());
    let [east, _, west, _] = from_each_side(setup);
    assert_eq!(
        [west.at(160, 100), west.at(160, 140), east.at(160, 140)],
        [Rgb::WHITE, BLUE, Rgb::WHITE]
    );
}

#[test]
fn each_cell_has_its_own_floor_and_ceiling() {
    let mut setup = TestSetup::new(&["@ab#"]);
    (setup.tile('a').floor, setup.tile('a').ceiling) = (Some("red".into()), Some("green".into()));
    setup.tile('b').floor = Some("blue".into());
    let shot = setup.render();
    // The cells meet at a depth of 1.5, which is 79.7 rows from the horizon.
    assert_eq!([shot.at(160, 200), shot.at(160, 199)], [RED, BLUE]);
    assert_eq!([shot.at(160, 39), shot.at(160, 40)], [GREEN, Rgb::BLACK]);
}

#[test]
fn the_sky_goes_once_round_and_takes_no_fog() {
    let mut setup = TestSetup::new(&["@"]);
    setup.add_image("sky", make_image(512, 2, |x, y| Some(Rgb(y << 16 | x))));
    setup.level.sky = Some("sky".into());
    setup.level.fog = Some(Fog { colour: GREEN, start: 0, end: 1 });
    setup.tile('@').open_to_sky = true;
    for angle in [0, 100, 511] {
        setup.stand(centre(0, 0), angle);
        let shot = setup.render();
        assert_eq!(shot.at(160, 110), Rgb(1 << 16 | angle as u32));
        assert_eq!(shot.at(319, 110), Rgb(1 << 16 | ((angle as u32 + 47) % 512)));
    }
    setup.snapshot.pitch = Fixed::HALF;
    assert_eq!(setup.render().at(160, 0), Rgb(511));
}

#[test]
fn an_animated_texture_follows_the_tick_in_any_order() {
    let mut setup = TestSetup::new(&["@#"]);
    setup.art.textures.insert(
        "white".into(),
        Texture { frames: [RED, GREEN, BLUE].map(plain).into(), ticks_per_frame: 5 },
    );
    let mut builder = setup.builder();
    for (tick, colour) in
        [(0, RED), (4, RED), (5, GREEN), (14, BLUE), (15, RED), (9, GREEN), (u64::MAX, RED)]
    {
        setup.snapshot.tick = tick;
        assert_eq!(
            Screenshot::of(builder.scene(&setup.snapshot, setup.size)).middle(),
            colour,
            "{tick}"
        );
    }
}

#[test]
fn a_door_is_thin_and_slides_between_its_jambs() {
    let mut setup = TestSetup::new(&["###.", "@.D.", "###."]);
    let mut builder = setup.builder();
    for (open, left) in [(0, 100), (0x4000, 130), (0xc000, 190), (0, 100)] {
        setup.snapshot.moved =
            if open == 0 { Vec::new() } else { vec![(IVec2::new(2, 1), Fixed(open))] };
        let shot = Screenshot::of(builder.scene(&setup.snapshot, setup.size));
        assert_eq!(shot.bounds(RED), Some([left, 60, 220, 180]), "{open}");
        assert_eq!([shot.at(70, 120), shot.at(90, 120)], [sideways(Rgb::WHITE), sideways(GREEN)]);
    }
    setup.snapshot.moved = vec![(IVec2::new(2, 1), Fixed::ONE)];
    assert_eq!(setup.render().bounds(RED), None);
}

#[test]
fn a_doors_texture_travels_with_it() {
    let mut setup = TestSetup::new(&["###.", "@.D.", "###."]);
    setup.add_image("red", flag());
    setup.snapshot.moved = vec![(IVec2::new(2, 1), Fixed(0x4000))];
    let shot = setup.render();
    assert_eq!(
        [shot.bounds(RED), shot.bounds(BLUE)],
        [Some([130, 60, 190, 180]), Some([190, 60, 220, 180])]
    );
}

#[test]
fn there_is_no_gap_beside_a_distant_door() {
    let row = |end: &str| format!("{}{end}", ".".repeat(600));
    let mut setup =
        TestSetup::new(&[row("#B"), row("#B"), row("DB"), row("DB"), row("#B"), row("#B")]);
    setup.tile('B').kind = wall("blue");
    setup.size = IVec2::new(9, 2160);
    let mut builder = setup.builder();
    let mut doors = 0;
    for (x, step) in
        [1, 300, 500, 580].into_iter().flat_map(|x| (0..150).map(move |step| (x, step)))
    {
        setup.snapshot.eye = IVec2::new(x << 16, (1 << 16) + step * 1747);
        setup.snapshot.angle =
            Angle::of(IVec2::new(600 << 16 | 0x8000, (2 + step % 3) << 16) - setup.snapshot.eye);
        let shot = Screenshot::of(builder.scene(&setup.snapshot, setup.size));
        assert_eq!(shot.count(BLUE), 0, "{x} {step}");
        doors += usize::from(shot.count(RED) > 0);
    }
    assert_eq!(doors, 600);
}

#[test]
fn a_push_wall_stands_at_any_offset_whichever_way_it_goes() {
    for toward in Side::ALL {
        let mut setup = lone_wall();
        let push = Some(Push { toward, cells: 2, offset: Fixed(0x4000) });
        setup.tile('#').kind = TileKind::Wall { faces: ["red"; 4].map(String::from), push };
        setup.stand(centre(2, 2) - toward.step() * 96, toward as i32 * 128);
        for (moved, half) in
            [(None, 96), (Some(0x1_0000), 60), (Some(0x1_8000), 48), (Some(0x2_0000), 40)]
        {
            setup.snapshot.moved =
                Vec::from_iter(moved.map(|offset| (IVec2::splat(2), Fixed(offset))));
            let shot = setup.render();
            assert_eq!(
                shot.bounds(shot.middle()),
                Some([160 - half, 120 - half, 160 + half, 120 + half])
            );
        }
    }
}

#[test]
fn the_flank_of_a_push_wall_carries_its_texture_across_cells() {
    let mut setup = lone_wall();
    setup.add_image("flag", flag());
    let push = Some(Push { toward: Side::South, cells: 1, offset: Fixed(0x4000) });
    setup.tile('#').kind = TileKind::Wall { faces: ["flag"; 4].map(String::from), push };
    setup.stand(IVec2::new(0, 176), 0);
    let shot = setup.render();
    assert_eq!(
        [shot.bounds(RED), shot.bounds(BLUE)],
        [Some([100, 60, 160, 180]), Some([160, 60, 220, 180])]
    );
}

#[test]
fn a_column_shows_64_gratings_and_the_wall_behind_any_number() {
    let behind = |clear_ones: usize, rest: &str| {
        let mut setup = TestSetup::new(&[format!("@{}{rest}", "|.".repeat(clear_ones))]);
        setup.add_image("railing", make_image(1, 1, |_, _| None));
        setup.size = IVec2::new(1, 2160);
        setup.render().middle()
    };
    assert_eq!(
        [behind(63, "P#"), behind(64, "P#"), behind(300, "#")],
        [BLUE, Rgb::WHITE, Rgb::WHITE]
    );
}

#[test]
fn a_portal_and_tinted_glass_blend_with_what_is_behind() {
    let mut setup = TestSetup::new(&["@P#"]);
    assert_eq!(setup.render().middle(), BLUE);
    let blue = &mut setup.art.textures.get_mut("blue").unwrap().frames[0];
    std::sync::Arc::make_mut(&mut blue.pixels).fill([0, 0, 255, 132]);
    assert_eq!(setup.render().middle(), Rgb(0x7b_7bff));
}

#[test]
fn fog_runs_from_its_start_to_its_end() {
    let mut setup = TestSetup::new(&["@.........#"]);
    setup.level.fog = Some(Fog { colour: BLUE, start: 100, end: 300 });
    for (distance, colour) in [(100, Rgb::WHITE), (200, Rgb(0x7f_7fff)), (300, BLUE), (600, BLUE)] {
        setup.stand(IVec2::new(640 - distance, 32), 0);
        assert_eq!(setup.render().middle(), colour);
    }
}

#[test]
fn looking_up_moves_the_whole_frame_down() {
    let mut setup = TestSetup::new(&["#####", "@.D.#", "#####"]);
    setup.add_thing("blue", centre(1, 1) + 10).scale = Fixed(0x9000);
    let level = setup.render();
    setup.snapshot.pitch = Fixed(0x4000);
    let raised = setup.render();
    assert!((0..240 - 59).all(|y| raised.row(y + 59) == level.row(y)));
}

#[test]
fn a_wider_frame_shows_more_and_stretches_nothing() {
    let demo = twinray_formats::load(None).unwrap();
    let snapshot = twinray_view::RenderSnapshot::start(&demo.level);
    let mut setup = TestSetup {
        level: demo.level,
        art: demo.art,
        snapshot,
        size: IVec2::new(640, 360),
        ..lone_wall()
    };
    setup.level.things.clear();
    let narrow = setup.render();
    for width in [840, 1280] {
        let wide = TestSetup { size: IVec2::new(width, 360), ..setup.clone() }.render();
        let margin = (width as usize - 640) / 2;
        assert!((0..360).all(|y| wide.row(y)[margin..][..640] == *narrow.row(y)), "{width}");
    }
}

#[test]
fn distant_walls_and_floors_do_not_shimmer() {
    let mut setup = TestSetup::new(&vec![format!("{}#", ".".repeat(20)); 40]);
    setup.add_image("white", make_image(128, 128, |x, y| Some(Rgb(0xff_ffff * ((x ^ y) & 1)))));
    setup.tile('.').floor = Some("white".into());
    for step in 0..20 {
        setup.snapshot.eye = IVec2::new(10 << 16, 20 << 16) + step * 999;
        let shot = setup.render();
        // The wall, and the floor from a depth of 2.
        assert!((112..180).all(|y| shot.row(y).iter().all(|&pixel| pixel == Rgb(0x80_8080))));
    }
    setup.stand(IVec2::new(20 * 64 - 40, 1280), 0);
    assert_eq!(setup.render().count(Rgb(0x80_8080)), 0, "a near wall keeps its detail");
}

#[test]
fn three_doors_in_a_corridor_all_stand_across_it() {
    let setup = TestSetup::new(&["#####", "@DDD.", "#####"]);
    assert_eq!([1, 2, 3].map(|x| setup.level.panel_axis(IVec2::new(x, 1))), [0; 3]);
}
