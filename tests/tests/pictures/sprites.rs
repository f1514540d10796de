//! Sprites. Most stand two cells away, where a wall would be 119.5 pixels tall.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_level::{Clip, Fog, Sheet};
use twinray_tests::{BLUE, GREEN, RED, TestSetup, centre, make_image, plain};

fn field() -> TestSetup {
    let mut setup = TestSetup::new(&["......", "......", "@.....", "......", "......"]);
    "@.".chars().for_each(|symbol| setup.tile(symbol).ceiling_height = 2048);
    setup
}

fn clip(name: &str, frames: &[usize], looping: bool) -> Clip {
    Clip { name: name.into(), frames: frames.into(), ticks_per_frame: 10, looping }
}

#[test]
fn a_sprite_stands_on_the_floor_at_any_scale() {
    for (scale, bounds) in [
        (0x1_0000, Some([100, 60, 220, 180])),
        (0x8000, Some([130, 120, 190, 180])),
        (0x800, Some([158, 176, 162, 180])),
        (0x2_0000, Some([41, 0, 280, 180])),
        (i32::MAX, Some([0, 0, 320, 180])),
        (1, None),
    ] {
        let mut setup = field();
        setup.add_thing("red", centre(2, 2)).scale = Fixed(scale);
        assert_eq!(setup.render().bounds(RED), bounds, "{scale:#x}");
    }
}

#[test]
fn a_ceiling_cuts_off_a_sprite_that_is_taller_than_its_room() {
    let mut setup = TestSetup::new(&["@....."]);
    setup.add_thing("red", centre(2, 0)).scale = Fixed(0x2_0000);
    assert_eq!(setup.render().bounds(RED), Some([41, 60, 280, 180]));
}

#[test]
fn a_sprite_keeps_its_textures_proportions() {
    let mut setup = field();
    setup.add_image("red", make_image(5, 20, |_, _| Some(RED)));
    setup.add_thing("red", centre(2, 2));
    assert_eq!(setup.render().bounds(RED), Some([145, 60, 175, 180]));
}

#[test]
fn a_sprite_at_a_depth_of_eight_or_less_is_skipped() {
    for (depth, shown) in [(-20, false), (0, false), (8, false), (9, true)] {
        let mut setup = field();
        setup.add_thing("red", centre(0, 2) + IVec2::new(depth, 0));
        assert_eq!(setup.render().middle() == RED, shown, "{depth}");
    }
}

#[test]
fn a_wall_hides_a_sprite_column_by_column() {
    let mut setup = TestSetup::new(&["..#...", "......"]);
    setup.stand(IVec2::new(0, 64), 0);
    setup.add_thing("red", IVec2::new(256, 64));
    assert_eq!(setup.render().bounds(RED), Some([160, 90, 190, 150]));
}

#[test]
fn a_sprite_whose_centre_is_off_the_screen_still_shows() {
    let mut setup = field();
    setup.add_thing("red", centre(2, 2) + IVec2::new(0, 110));
    assert_eq!(setup.render().bounds(RED), Some([306, 60, 320, 180]));
}

#[test]
fn the_nearer_sprite_is_in_front_and_of_equals_the_later() {
    let mut setup = field();
    for (sprite, x) in [("red", 2), ("green", 2), ("blue", 3)] {
        setup.add_thing(sprite, centre(x, 2));
    }
    assert_eq!(setup.render().middle(), GREEN);
}

#[test]
fn sprites_are_sorted_before_and_behind_a_grating() {
    let mut setup = TestSetup::new(&["######", "@..|..", "######"]);
    setup.add_thing("red", centre(4, 1));
    setup.add_thing("green", centre(2, 1) + IVec2::new(0, 32));
    let shot = setup.render();
    assert_eq!([shot.at(150, 110), shot.at(150, 130)], [RED, BLUE]);
    assert_eq!([shot.at(170, 110), shot.at(170, 130)], [GREEN, GREEN]);
}

#[test]
fn a_sprite_has_no_stray_line_at_any_edge_or_distance() {
    let mut setup = TestSetup::new(&["@......................"]);
    // Wrapping round, or a transparent texel's magenta, would show as blue.
    setup.add_image("corner", make_image(16, 16, |x, y| (x >= 5 && y >= 5).then_some(RED)));
    setup.add_thing("corner", centre(22, 0));
    for step in 0..140 {
        setup.snapshot.eye.x = 32_768 + step * 10_007;
        let shot = setup.render();
        let [left, top, right, bottom] = shot.bounds(RED).unwrap();
        let near = (right - left) / 8 + 2;
        for (index, pixel) in (0..).zip(&shot.pixels).filter(|(_, pixel)| **pixel != Rgb::BLACK) {
            assert_eq!(pixel.0 & 0xffff, 0, "step {step}");
            assert!(
                (left - near..right).contains(&(index % 320))
                    && (top - near..bottom).contains(&(index / 320))
            );
        }
    }
}

#[test]
fn a_sprite_can_be_raised_and_anchored() {
    let mut setup = field();
    setup.add_thing("red", centre(2, 2)).lift = 16;
    assert_eq!(setup.render().bounds(RED), Some([100, 30, 220, 150]));
    setup.art.sprites.get_mut("red").unwrap().anchor = Some(IVec2::new(0, 2));
    assert_eq!(setup.render().bounds(RED), Some([160, 90, 280, 210]));
}

#[test]
fn a_sprite_can_be_tinted_and_translucent() {
    let mut setup = field();
    setup.level.floor_colour = BLUE;
    setup.add_thing("white", centre(2, 2)).tint = Rgb(0xff_8000);
    assert_eq!(setup.render().middle(), Rgb(0xff_8000));
    setup.level.things[0].opacity = 128;
    assert_eq!(setup.render().middle(), Rgb(0x7f_407f));
}

#[test]
fn an_additive_sprite_saturates_takes_no_light_and_adds_no_fog() {
    let mut setup = TestSetup::dark(&["@....."]);
    setup.level.lighting.ambient = Rgb(0x80_0040);
    setup.add_thing("white", centre(2, 0)).tint = Rgb(0xc0_4040);
    setup.level.things[0].additive = true;
    assert_eq!(setup.render().middle(), Rgb(0xff_4080));
    setup.level.fog = Some(Fog { colour: Rgb(0x20_2020), start: 0, end: 100 });
    assert_eq!(setup.render().middle(), Rgb(0x20_2020));
}

#[test]
fn a_sprite_turns_clockwise_about_its_centre() {
    let mut setup = field();
    setup.add_image("needle", make_image(2, 8, |_, y| Some(if y < 4 { RED } else { BLUE })));
    setup.add_thing("needle", centre(2, 2)).rotation = Angle::QUARTER;
    let shot = setup.render();
    assert_eq!(
        [shot.bounds(RED), shot.bounds(BLUE)],
        [Some([160, 105, 220, 135]), Some([100, 105, 160, 135])]
    );
    setup.level.things[0].rotation = Angle::from_512ths(64);
    let shot = setup.render();
    assert_eq!([shot.at(190, 90), shot.at(130, 150), shot.at(130, 90)], [RED, BLUE, Rgb::BLACK]);
    assert!(shot.count(RED).abs_diff(60 * 30) < 40);
}

#[test]
fn a_figure_shows_the_side_that_faces_the_camera() {
    for mirrored in [false, true] {
        let mut setup = field();
        let side = |side: u32| make_image(2, 2, move |x, _| (x == 0).then_some(Rgb(side + 1)));
        let frames = vec![(0..if mirrored { 5 } else { 8 }).map(side).collect()];
        setup.art.sprites.insert(
            "figure".into(),
            Sheet { frames, directions: 8, mirrored, ..plain(RED).into() },
        );
        setup.add_thing("figure", centre(2, 2));
        for (side, off_by) in (0..8).flat_map(|side| [-31, 0, 31].map(|off_by| (side, off_by))) {
            // Facing west it faces the camera, and facing north it faces the frame's left.
            setup.level.things[0].angle = Angle::from_512ths(256 + 64 * side + off_by);
            let shot = setup.render();
            let expected = if mirrored && side > 4 { [0, 9 - side] } else { [side + 1, 0] };
            assert_eq!(
                [shot.at(150, 120), shot.at(170, 120)],
                expected.map(|colour| Rgb(colour as u32))
            );
        }
    }
}

#[test]
fn a_state_loops_or_stays_on_its_last_frame() {
    let mut setup = field();
    let frames = [RED, GREEN, BLUE].map(|colour| vec![plain(colour)]).into();
    let clips = vec![clip("walk", &[0, 1], true), clip("fall", &[1, 2], false)];
    setup.art.sprites.insert("figure".into(), Sheet { frames, clips, ..plain(RED).into() });
    setup.add_thing("figure", centre(2, 2));
    for (state, colours) in [(None, [RED, GREEN, RED]), (Some("fall"), [GREEN, BLUE, BLUE])] {
        setup.level.things[0].state = state.map(String::from);
        let shown = [9, 10, 20].map(|tick| {
            setup.snapshot.tick = tick;
            setup.render().middle()
        });
        assert_eq!(shown, colours);
    }
}

#[test]
fn no_number_of_nearer_sprites_makes_one_vanish() {
    let mut setup = field();
    setup.add_thing("red", centre(3, 2));
    for _ in 1..twinray_level::limits::MAX_THINGS {
        setup.add_thing("green", centre(2, 2)).opacity = 0;
    }
    setup.size = IVec2::splat(16);
    assert_eq!(setup.render().middle(), RED);
}

#[test]
fn a_wall_that_a_sprite_touches_does_not_cut_it() {
    let count = |rows: [&str; 3]| {
        let mut setup = TestSetup::new(&rows);
        setup.stand(IVec2::new(32, 110), 490);
        setup.add_thing("red", IVec2::new(200, 72));
        setup.render().count(RED)
    };
    let whole = count([".....", ".....", "....."]);
    assert_eq!(count(["#####", ".....", "....."]), whole);
    // A pillar in front of it, against the same wall, still hides it.
    assert!(count(["#####", "..#..", "....."]) < whole / 2);
}

#[test]
fn a_tall_sprite_outdoors_shows_over_walls_and_not_through_roofs() {
    let mut setup = TestSetup::new(&["#######", "#@,,#,#", "#######"]);
    setup.level.sky = Some("blue".into());
    setup.tile(',').open_to_sky = true;
    setup.add_thing("red", centre(5, 1)).scale = Fixed(0x8_0000);
    setup.snapshot.pitch = Fixed::HALF;
    // The horizon is at row 239. The wall's top is 48 rows above it, and the roof's edge 239.
    let shot = setup.render();
    assert_eq!([shot.at(160, 200), shot.at(160, 185), shot.at(160, 10)], [Rgb::WHITE, RED, RED]);
    setup.snapshot.eye.x -= 20_000;
    assert_eq!(setup.render().at(160, 10), Rgb::BLACK);
}
