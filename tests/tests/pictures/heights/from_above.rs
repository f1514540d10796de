//! Heights in the isometric view and on the automap.

use twinray_view::View;

use super::*;

/// A yard with a blue floor, whose cell `a` is at (4, 4) and has a red side and a green floor.
fn yard(floor: i32) -> TestSetup {
    let mut rows = ["........."; 9];
    (rows[1], rows[4]) = (".......@.", "....a....");
    let mut setup = TestSetup::new(&rows);
    setup.add_image("green", make_image(2, 1, |x, _| Some(Rgb(0xc000 + 0x100 * x))));
    let tile = setup.set_heights('a', floor, 400);
    (tile.side, tile.floor) = (Some("red".into()), Some("green".into()));
    (setup.level.floor_colour, setup.snapshot.view, setup.size) =
        (BLUE, View::Isometric, IVec2::new(480, 270));
    setup
}

/// The bounds of the pixels that have only this `channel`.
fn bounds_of(mut shot: Screenshot, channel: u32) -> Option<[i32; 4]> {
    shot.pixels.iter_mut().for_each(|it| *it = Rgb(u32::from(it.0 != 0 && it.0 & !channel == 0)));
    shot.bounds(Rgb(1))
}

#[test]
fn a_floor_is_drawn_16_pixels_higher_for_each_cell_and_its_sides_fill_the_gap() {
    let [left, top, right, bottom] = bounds_of(yard(0).render(), GREEN.0).unwrap();
    for (height, pixels) in [(20, 5), (64, 16), (200, 50)] {
        let shot = yard(height).render();
        assert_eq!(
            bounds_of(shot.clone(), GREEN.0),
            Some([left, top - pixels, right, bottom - pixels])
        );
        let middle = (left + right) / 2;
        assert!(
            (bottom - pixels..bottom)
                .all(|y| matches!(shot.at(middle, y).channels(), [1..=255, 0, 0]))
        );
        assert!(matches!(shot.at(middle, bottom).channels(), [0, 0, 1..=255]));
    }
}

#[test]
fn a_raised_floor_hides_what_is_behind_it_and_a_thing_stands_on_it() {
    let white_with = |height: i32, cell: [i32; 2]| {
        let mut setup = yard(height);
        setup.add_image("white", make_image(2, 1, |x, _| Some(Rgb(0xff_00ff - x))));
        setup.add_thing("white", centre(cell[0], cell[1])).scale = Fixed::HALF;
        let mut shot = setup.render();
        shot.pixels.iter_mut().for_each(|it| {
            *it = Rgb(u32::from(matches!(it.channels(), [240..=255, 0, 240..=255])));
        });
        shot.bounds(Rgb(1))
    };
    assert!(white_with(0, [3, 3]).is_some() && white_with(128, [3, 3]).is_none());
    let [left, top, right, bottom] = white_with(0, [4, 4]).unwrap();
    assert_eq!(white_with(128, [4, 4]), Some([left, top - 32, right, bottom - 32]));
}

#[test]
fn the_ground_in_front_of_a_pit_hides_its_floor() {
    let green = |floor: i32| {
        yard(floor)
            .render()
            .pixels
            .iter()
            .filter(|it| matches!(it.channels(), [0, 1..=255, 0]))
            .count()
    };
    assert!(green(0) == 256 && (1..200).contains(&green(-16)) && green(-64) == 0);
}

#[test]
fn a_level_looks_the_same_at_any_height() {
    let shot = |base: i32| {
        let mut setup = yard(base + 40);
        setup.level.cells[IVec2::new(2, 2)] = b'#'.into();
        for symbol in (' '..='`').chain('b'..='~') {
            setup.set_heights(symbol, base, base + 64);
        }
        let mut play = setup.play(rules());
        play.options.hud = false;
        play.render()
    };
    assert_eq!([shot(-1920), shot(256)], [shot(0), shot(0)]);
}

#[test]
fn the_automap_shows_higher_floors_brighter_and_a_closed_cell_as_a_wall() {
    let colour = |floor: i32, ceiling: i32, is_wall: bool| {
        let mut setup = corridor(floor, ceiling);
        if is_wall {
            setup.tile('a').kind = twinray_tests::wall("white");
        }
        let mut play = setup.play(rules());
        play.wait(30);
        play.options.automap = true;
        play.render().at(180, 120)
    };
    let [pit, flat, step] = [-64, 0, 24].map(|floor| colour(floor, 64, false).channels()[2]);
    assert!(pit < flat && flat < step, "{pit} {flat} {step}");
    assert_eq!(colour(64, 64, false), colour(0, 64, true));
}

#[test]
fn the_roughest_ground_has_no_holes() {
    let mut random = twinray_fixed::Random::new(1);
    let mut rows = Vec::from_iter((0..140).map(|_| {
        String::from_iter((0..140).map(|_| random.pick(&['a', 'b', 'c', 'd', 'e', 'f'])))
    }));
    rows[70].replace_range(70..71, "@");
    let mut setup = TestSetup::new(&rows);
    for (symbol, floor) in ('a'..='f').zip([-900, -500, -150, 130, 570, 900]) {
        setup.set_heights(symbol, floor, 1000).side = Some("red".into());
    }
    (setup.level.floor_colour, setup.snapshot.view, setup.size) =
        (BLUE, View::Isometric, IVec2::new(940, 530));
    assert_eq!(setup.render().count(Rgb(0x05_060b)), 0);
}

#[test]
fn stairs_that_fill_the_largest_frame_have_every_step() {
    let row = |y: u8| String::from_iter((0..120).map(|x| char::from(b'a' + (x + y) % 8)));
    let mut rows = Vec::from_iter((0..120).map(row));
    rows[60].replace_range(60..61, "@");
    let mut setup = TestSetup::new(&rows);
    for (symbol, step) in ('a'..='h').zip(0..) {
        setup.set_heights(symbol, -12 * step, 64).side = Some("red".into());
    }
    (setup.level.floor_colour, setup.snapshot.view, setup.size) =
        (BLUE, View::Isometric, IVec2::new(960, 540));
    assert_eq!(setup.render().count(Rgb(0x05_060b)), 0);
}

#[test]
fn a_lamp_at_the_foot_of_a_tower_leaves_its_top_dark() {
    let mut setup = yard(256);
    setup.level.lighting = TestSetup::dark(&["@"]).level.lighting;
    setup.set_heights('.', 0, 400);
    setup.add_light(centre(5, 4), 130);
    let [left, _, right, bottom] = bounds_of(yard(0).render(), GREEN.0).unwrap();
    let (shot, x) = (setup.render(), (left + 3 * right) / 4);
    let [foot, top] = [12, 60].map(|up| shot.at(x, bottom - up).channels()[0]);
    assert!(foot > 100 && top < 10, "{foot} {top}");
}
