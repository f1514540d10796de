//! What each kind of light does.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_grid::{POINTS_PER_UNIT, Side};
use twinray_level::{Fog, LightKind, LightMode, Push, TileKind};
use twinray_reference::ReferenceRenderer;
use twinray_reference::light::patch_index;
use twinray_scene::{Look, Patch, Space};
use twinray_tests::{BLUE, RED, Screenshot, TestSetup, centre, plain};
use twinray_view::{Flash, FlashKind, View};

/// The middle of the frame is a white wall at 256, 160.
fn hall() -> TestSetup {
    TestSetup::dark(&["#####", "#...#", "#@..#", "#...#", "#####"])
}

/// The brightness of `setup` at each of `ticks`.
fn over_time(setup: &mut TestSetup, ticks: std::ops::Range<u64>) -> Vec<u64> {
    let mut builder = setup.builder();
    let at = |tick| {
        setup.snapshot.tick = tick;
        Screenshot::of(builder.scene(&setup.snapshot, IVec2::new(64, 48))).brightness()
    };
    ticks.map(at).collect()
}

fn flash(kind: FlashKind, position: IVec2, tick: u64) -> Flash {
    Flash { kind, position: position * POINTS_PER_UNIT, height: 32 * POINTS_PER_UNIT, tick }
}

#[test]
fn the_mode_says_which_lights_shine() {
    for look in [Look::Modern, Look::Classic] {
        let mut setup = TestSetup { look, ..hall() };
        setup.add_light(centre(3, 2), 300).colour = RED;
        let point = setup.add_light(centre(3, 2), 300);
        (point.kind, point.colour) = (LightKind::Point, BLUE);
        let lit = [LightMode::Off, LightMode::Baked, LightMode::Dynamic].map(|mode| {
            setup.level.lighting.mode = mode;
            setup.render().middle().channels().map(|channel| channel > 0)
        });
        assert_eq!(lit, [[true; 3], [true, false, false], [true, false, true]]);
    }
}

#[test]
fn ambient_light_is_everywhere_and_a_black_light_adds_nothing() {
    let mut setup = hall();
    setup.level.lighting.ambient = Rgb(0x10_2030);
    let before = setup.render();
    assert_eq!([before.middle(), before.at(0, 239), before.at(319, 0)], [Rgb(0x10_2030); 3]);
    for kind in [LightKind::Static, LightKind::Point] {
        let light = setup.add_light(centre(2, 2), 500);
        (light.kind, light.colour) = (kind, Rgb::BLACK);
    }
    assert_eq!(setup.render(), before);
}

#[test]
fn light_falls_off_in_a_straight_line_and_in_a_circle() {
    // Both are 80 units from the middle of the wall.
    for position in [IVec2::new(176, 160), IVec2::new(192, 112)] {
        let mut setup = TestSetup { size: IVec2::new(321, 240), ..hall() };
        setup.add_light(position, 320).colour = Rgb(0xff_8000);
        assert!(matches!(setup.render().middle().channels(), [0xbe..=0xbf, 0x5f, 0]));
    }
}

#[test]
fn a_static_light_gives_the_same_light_as_a_point_light_in_either_mode() {
    let shot = |kind, mode| {
        let mut setup = TestSetup::dark(&["#######", "D@....#", "#...#.#", "#######"]);
        setup.level.lighting.mode = mode;
        let light = setup.add_light(centre(3, 1) + 7, 400);
        (light.kind, light.intensity) = (kind, 120);
        setup.render()
    };
    let baked = shot(LightKind::Static, LightMode::Baked);
    assert!(baked.brightness() > 0);
    assert_eq!(shot(LightKind::Static, LightMode::Dynamic), baked);
    assert_eq!(shot(LightKind::Point, LightMode::Dynamic), baked);
}

#[test]
fn light_has_no_seams_between_cells() {
    let mut setup = TestSetup::dark(&["........", "..#.....", "@....#..", "...#..a.", "........"]);
    setup.set_heights('a', 20, 64);
    setup.add_light(centre(4, 2), 600);
    setup.add_light(IVec2::new(128, 192), 400).colour = RED;
    let drawn = ReferenceRenderer::of(setup.builder().scene(&setup.snapshot, setup.size));
    let (frame, cache) = (&drawn.stage_buffers().frame, &drawn.stage_buffers().light);
    let samples = |cell: IVec2| {
        let is_seen =
            cache.visible.get(frame.cache_slot(Space::inside(cell))?).0 & 1 << Patch::FLOOR != 0;
        let index = patch_index(
            frame,
            cache,
            Patch { space: Space::inside(cell), face: Patch::FLOOR, tier: 0 },
        );
        Some(
            cache.patches[index.filter(|_| is_seen && setup.level.heights(cell).floor == 0)?]
                .samples,
        )
    };
    let mut edges = 0;
    for (cell, step) in
        setup.level.cells.iter().flat_map(|(cell, _)| IVec2::AXES.map(|step| (cell, step)))
    {
        let Some((own, next)) = samples(cell).zip(samples(cell + step)) else { continue };
        let index = |at: IVec2| (at.y * 5 + at.x) as usize;
        for along in (0..5).map(|along| (1 - step) * along) {
            assert_eq!(own[index(step * 4 + along)], next[index(along)], "{cell} {step}");
        }
        edges += 1;
    }
    assert!(edges > 10, "{edges}");
}

#[test]
fn a_pillar_casts_a_shadow_with_a_shape_on_the_floor() {
    let mut setup =
        TestSetup::dark(&[".........", ".........", "@...#....", ".........", "........."]);
    setup.add_light(centre(8, 2), 900);
    let shot = setup.render();
    let dark = |y| shot.row(y).iter().filter(|&&pixel| pixel == Rgb::BLACK).count();
    assert!(shot.at(160, 160) == Rgb::BLACK && shot.at(40, 160) != Rgb::BLACK);
    assert!(dark(160) < dark(175) && dark(175) < 320);
}

#[test]
fn a_sprite_takes_the_light_at_its_position() {
    let mut setup = hall();
    setup.add_thing("white", centre(2, 2));
    setup.add_light(centre(2, 1), 128).kind = LightKind::Point;
    let shot = setup.render();
    assert_eq!([shot.at(45, 5), shot.middle(), shot.at(275, 235)], [Rgb(0x7f_7f7f); 3]);
}

#[test]
fn glowing_texels_ignore_light_and_fog() {
    let mut setup = hall();
    setup.level.fog = Some(Fog { colour: BLUE, start: 0, end: 10 });
    let half_glowing =
        twinray_level::DecodedImage { glow: [255, 255, 0, 0].repeat(4).into(), ..plain(RED) };
    setup.add_image("white", half_glowing);
    let shot = setup.render();
    assert_eq!([shot.at(150, 120), shot.at(170, 120)], [RED, BLUE]);
    setup.tile('#').kind = twinray_tests::wall("green");
    setup.add_thing("white", centre(3, 2));
    assert_eq!(setup.render().bounds(RED), Some([100, 60, 160, 180]));
}

#[test]
fn a_pulse_swells_and_fades_once_a_period() {
    let mut setup = hall();
    let light = setup.add_light(centre(2, 2), 300);
    (light.kind, light.period) = (LightKind::Pulse, 20);
    let seen = over_time(&mut setup, 0..40);
    assert_eq!(seen[..20], seen[20..]);
    assert!(seen[..=10].is_sorted_by(|a, b| a > b) && seen[10..=20].is_sorted_by(|a, b| a < b));
    assert!(seen[10] > 0 && seen[10] * 3 < seen[0]);
}

#[test]
fn a_flicker_wavers_never_goes_out_and_depends_on_the_tick_alone() {
    let mut setup = hall();
    setup.add_light(centre(2, 2), 300).kind = LightKind::Flicker;
    let seen = over_time(&mut setup, 0..120);
    let (least, most) = (*seen.iter().min().unwrap(), *seen.iter().max().unwrap());
    assert!(least * 2 > most && least * 10 < most * 9, "{least} {most}");
    assert_eq!(over_time(&mut setup, 77..80), seen[77..80]);
}

#[test]
fn an_authored_flash_bursts_once_a_period() {
    let mut setup = hall();
    let light = setup.add_light(centre(2, 2), 300);
    (light.kind, light.period) = (LightKind::Flash, 30);
    let seen = over_time(&mut setup, 0..31);
    assert!(
        seen[..30].is_sorted_by(|a, b| a >= b)
            && seen[0] > 0
            && seen[14] == 0
            && seen[30] == seen[0]
    );
}

#[test]
fn a_spot_shines_only_within_its_cone() {
    let mut setup = hall();
    setup.add_light(centre(2, 2), 300).kind = LightKind::Spot;
    let shot = setup.render();
    assert!(
        shot.middle() != Rgb::BLACK
            && shot.at(50, 120) == Rgb::BLACK
            && shot.at(270, 120) == Rgb::BLACK
    );
    setup.level.lights[0].direction = Angle::HALF;
    assert_eq!(setup.render().middle(), Rgb::BLACK);
}

#[test]
fn the_flashlight_is_a_cone_that_follows_the_camera() {
    let mut setup = hall();
    assert_eq!(setup.render().brightness(), 0);
    setup.snapshot.flashlight = true;
    for angle in [0, 128, 300] {
        setup.stand(centre(2, 2), angle);
        let shot = setup.render();
        assert!(shot.middle().channels()[0] > 100 && shot.at(0, 120) == Rgb::BLACK, "{angle}");
    }
    setup.level.lighting.mode = LightMode::Baked;
    assert_eq!(setup.render().brightness(), 0);
}

#[test]
fn the_flashlight_lights_what_the_eye_sees_and_from_above_does_not_reach_round_a_corner() {
    let mut setup = TestSetup::dark(&["..#...", "..#...", "......"]);
    setup.level.lighting.flashlight.half_angle = Angle::QUARTER;
    setup.snapshot.flashlight = true;
    setup.stand(IVec2::new(32, 132), 0);
    // It is wide enough to be seen past the wall that hides its middle.
    setup.add_thing("red", IVec2::new(260, 90)).scale = Fixed(0x2_0000);
    let is_lit = |setup: &TestSetup| {
        setup.render().pixels.iter().any(|it| matches!(it.channels(), [0x30..=255, 0..16, 0..16]))
    };
    assert!(is_lit(&setup));
    setup.snapshot.view = View::Isometric;
    assert!(!is_lit(&setup));
    setup.level.things[0].position.y = 170;
    assert!(is_lit(&setup));
}

#[test]
fn flashes_die_out() {
    for (kind, life) in [(FlashKind::Muzzle, 6), (FlashKind::Explosion, 30)] {
        let mut setup = hall();
        setup.snapshot.flashes.push(flash(kind, centre(2, 2), 3));
        let seen = over_time(&mut setup, 0..40);
        assert_eq!(seen[..3], [0; 3]);
        assert!(
            seen[3..].is_sorted_by(|a, b| a >= b) && seen[3 + life / 2] > 0 && seen[3 + life] == 0
        );
    }
}

#[test]
fn every_light_and_flash_that_reaches_a_wall_adds_to_it() {
    let mut setup = hall();
    // Each adds a little under a quarter of a step of blue to the middle of the wall.
    for _ in 0..1024 {
        let light = setup.add_light(IVec2::new(192, 160), 84);
        (light.kind, light.colour, light.intensity) = (LightKind::Point, BLUE, 1);
    }
    let authored = setup.render().middle();
    assert!(matches!(authored.channels(), [0, 0, 228..=244]), "{authored:?}");
    let mut red_of = |count: usize| {
        setup.snapshot.flashes = vec![flash(FlashKind::Explosion, centre(2, 2), 0); count];
        setup.snapshot.tick = 26;
        setup.render().middle().channels()[0]
    };
    let reds = Vec::from_iter((0..=16).map(&mut red_of));
    assert!(reds.is_sorted_by(|a, b| a < b), "{reds:?}");
}

#[test]
fn the_flashlight_is_steady_with_the_nose_to_a_wall_and_in_classic() {
    let mut setup = hall();
    setup.snapshot.flashlight = true;
    for along in 128..192 {
        setup.stand(IVec2::new(240, along), 0);
        assert!(setup.render().middle().channels()[0] > 180, "{along}");
        let mut classic = TestSetup { look: Look::Classic, ..setup.clone() };
        classic.stand(IVec2::splat(along), 0);
        assert!(classic.render().at(160, 239).channels()[0] > 170, "{along}");
    }
}

#[test]
fn the_floor_is_lit_right_up_to_a_door_or_a_push_wall() {
    for look in [Look::Modern, Look::Classic] {
        for offset in [None, Some(Fixed(0x5000)), Some(Fixed(0xb000))] {
            let mut setup = TestSetup { look, ..TestSetup::dark(&["######", "#@.D.#", "######"]) };
            if let Some(offset) = offset {
                let push = Some(Push { toward: Side::East, cells: 1, offset });
                setup.tile('D').kind = TileKind::Wall { faces: ["red"; 4].map(String::from), push };
            }
            setup.add_light(centre(2, 1), 2000);
            let shot = setup.render();
            let darkest = (0..240).map(|y| shot.at(160, y).channels()[0]).min().unwrap();
            assert!(darkest > 180, "{look:?} {offset:?}: {darkest}");
        }
    }
}

#[test]
fn a_sprite_exactly_on_a_walls_face_takes_the_open_cells_light() {
    let mut setup = hall();
    setup.add_light(centre(2, 2), 500);
    setup.add_thing("red", IVec2::new(160, 256));
    setup.stand(IVec2::new(160, 96), 128);
    assert!(matches!(setup.render().middle().channels(), [200..=255, 0, 0]));
}
