//! Light and darkness, from above.

use super::*;

/// Adds a lamp that reaches every cell and lights none, so that nothing is left out for being dark.
fn with_nothing_culled(setup: &TestSetup) -> TestSetup {
    let mut setup = setup.clone();
    let middle = setup.level.cells.size() * 32;
    let lamp = setup.add_light(middle, 2048);
    (lamp.kind, lamp.colour, lamp.intensity) = (LightKind::Point, Rgb(1), 200);
    setup
}

#[test]
fn step_0_of_the_ramp_is_the_clear_colour() {
    let mut setup = from_above(TestSetup::dark(&YARD));
    setup.level.lighting.ambient = Rgb(0x07_0707);
    setup.tile('x').kind = wall("white");
    setup.add_thing("red", centre(2, 6));
    let listed =
        |setup: &TestSetup| setup.builder().scene(&setup.snapshot, SIZE).draw_list.commands().len();
    let whole = with_nothing_culled(&setup);
    assert!(listed(&whole) > 81 && listed(&setup) < 12);
    let shot = whole.render();
    assert_eq!(shot.at(0, 0), DARK);
    assert!(shot.pixels.len() - shot.count(DARK) <= 10 * 14 + 8, "more than the player shows");
}

#[test]
fn a_wall_has_the_light_of_its_brightest_neighbouring_floor_on_any_side() {
    let mut setup = from_above(TestSetup::dark(&YARD));
    setup.tile('x').kind = wall("white");
    let mut daylit = setup.clone();
    daylit.level.lighting.ambient = Rgb::WHITE;
    for (x, y) in (0..9).map(|index| (3 + index % 3, 3 + index / 3)).filter(|&cell| cell != (4, 4))
    {
        for kind in [LightKind::Static, LightKind::Point] {
            setup.level.lights.clear();
            let light = setup.add_light(centre(x, y), 24);
            (light.kind, light.intensity) = (kind, 400);
            for face in [(-8, -4), (8, -4), (0, -16)] {
                assert_eq!(near_middle(&setup, face), near_middle(&daylit, face), "{x}, {y}");
            }
        }
    }
}

#[test]
fn leaving_out_what_is_dark_changes_no_pixel() {
    let mut setup = demo();
    setup.level.lighting.ambient = Rgb::BLACK;
    setup.level.lights = setup.level.lights.into_iter().step_by(20).collect();
    let (mut culled, mut whole) = (setup.builder(), with_nothing_culled(&setup).builder());
    let mut saved = 0;
    for snapshot in snapshots(&setup, 24) {
        let (culled, whole) = (culled.scene(&snapshot, SIZE), whole.scene(&snapshot, SIZE));
        assert_eq!(Screenshot::of(culled), Screenshot::of(whole));
        saved += whole.draw_list.commands().len() - culled.draw_list.commands().len();
    }
    assert!(saved > 24 * 50, "{saved}");
}

#[test]
fn in_the_dark_an_enemy_shows_only_its_eyes() {
    let mut setup = from_above(TestSetup::dark(&YARD));
    setup.art.sprites.insert("guard".into(), demo().art.sprites["guard"].clone());
    let empty = setup.render();
    setup.add_thing("green", centre(4, 4)).angle = Angle::from_512ths(64);
    assert_eq!(setup.render(), empty);
    setup.level.things[0].kind = Kind::ENEMY.into();
    for (sprite, head) in [("green", -14..-6), ("guard", -24..-16)] {
        setup.level.things[0].sprite = sprite.into();
        let (shot, feet) = (setup.render(), pixel_of(&setup, centre(4, 4)));
        let is_ember = |x: i32, y: i32| shot.at(feet.x + x, feet.y + y).channels()[0] == 255;
        let embers = head.flat_map(|y| (-4..4).filter(move |&x| is_ember(x, y)));
        assert_eq!(embers.count(), 2, "{sprite}");
        assert_eq!(near_middle(&setup, (0, -3)), DARK);
    }
}

#[test]
fn a_flash_is_added_to_the_frame_until_it_dies() {
    let mut setup = from_above(TestSetup::new(&YARD));
    setup.level.floor_colour = BLUE;
    let before = setup.render();
    let position = centre(4, 4) * POINTS_PER_UNIT;
    setup.snapshot.flashes.push(Flash {
        kind: FlashKind::Explosion,
        position,
        height: 26 * POINTS_PER_UNIT,
        tick: 0,
    });
    let during = setup.render();
    let is_added =
        |(a, b): (&Rgb, &Rgb)| a.channels().iter().zip(b.channels()).all(|(&a, b)| a <= b);
    assert!(before.pixels.iter().zip(&during.pixels).all(is_added));
    assert_eq!(near_middle(&setup, (0, -8)), Rgb::WHITE);
    setup.snapshot.tick = 30;
    assert_eq!(setup.render(), before);
}

#[test]
fn the_floor_of_the_players_corridor_shows_for_eight_cells() {
    let mut setup = from_above(TestSetup::new(&["############", "#@.........#", "############"]));
    setup.add_image("stripes", twinray_tests::make_image(2, 1, |x, _| Some(Rgb(0xc0 + x))));
    setup.tile('.').floor = Some("stripes".into());
    let shot = setup.render();
    let shows = |x: i32| {
        let at = pixel_of(&setup, centre(x, 1)) - IVec2::Y * 2;
        matches!(shot.at(at.x, at.y).channels(), [0, 0, 0xc0..=255])
    };
    assert_eq!([4, 8, 10].map(shows), [true, true, false]);
}
