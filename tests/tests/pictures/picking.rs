//! Going between points and pixels.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_game::Input;
use twinray_grid::{CELL, POINTS_PER_UNIT, Side, row_major};
use twinray_tests::{BLUE, RED, TestSetup, centre, make_image, rules};
use twinray_view::{Picked, View};

use crate::presenter::{HALL, VIEWS, bare};

#[test]
fn a_point_is_projected_where_it_is_drawn() {
    for view in VIEWS {
        let mut setup = TestSetup::new(&HALL);
        setup.snapshot.view = view;
        setup.add_image("mark", make_image(4, 4, |x, _| Some(if x == 0 { BLUE } else { RED })));
        let thing = setup.add_thing("mark", IVec2::new(250, 120));
        (thing.lift, thing.scale) = (24, Fixed(CELL / 4));
        let mut play = bare(&setup, rules());
        play.hold(1, Input { turn: Angle(900), pitch: Fixed(5000), ..Input::default() });
        let [_, top, right, bottom] = play.render().bounds(RED).unwrap();
        let point = IVec2::new(250, 120) * POINTS_PER_UNIT;
        let middle = IVec2::new(right - (bottom - top) / 2, (top + bottom) / 2);
        let pixel = play.presenter.projector().project(point, 0, CELL / 2).unwrap();
        assert!((pixel - middle).abs().max_element() <= 1, "{view:?}: {pixel} {middle}");
        assert_eq!(
            play.presenter.projector().project(IVec2::ZERO, 0, 0).is_some(),
            view == View::Isometric
        );
        assert_eq!(play.presenter.projector().project(IVec2::MAX, 0, i32::MIN), None);
    }
}

#[test]
fn what_is_picked_is_what_is_seen() {
    let mut setup = TestSetup::new(&["#######", "#.....#", "#@..D.#", "#...#.#", "#######"]);
    (setup.level.floor_colour, setup.level.ceiling_colour) = (Rgb(1), Rgb(2));
    setup.add_thing("railing", centre(3, 1));
    setup.add_thing("blue", centre(5, 2));
    let mut play = bare(&setup, rules());
    play.hold(1, Input { turn: Angle(700), pitch: Fixed(-4000), ..Input::default() });
    let shot = play.render();
    let wrong = row_major(IVec2::ZERO, shot.size).filter(|&pixel| {
        let expected = match play.presenter.pick(&play.simulation, pixel).unwrap() {
            Picked::Thing(index) => [BLUE, Rgb::BLACK][index],
            Picked::Wall(IVec2 { x: 4, y: 2 }, Side::West) => RED,
            Picked::Wall(..) => return shot.at(pixel.x, pixel.y).channels()[1] < 200,
            Picked::Floor(_) => Rgb(1),
            Picked::Ceiling(_) => Rgb(2),
            Picked::Step(_) | Picked::Drop(_) => return true,
        };
        shot.at(pixel.x, pixel.y) != expected
    });
    assert!(shot.count(BLUE) > 2000 && shot.count(RED) > 2000);
    // An edge may round the other way.
    assert!(wrong.count() < 150);
    let floor = play.presenter.projector().project(centre(3, 2) * POINTS_PER_UNIT, 0, 0).unwrap();
    assert_eq!(play.presenter.pick(&play.simulation, floor), Some(Picked::Floor(IVec2::new(3, 2))));
    assert_eq!(play.presenter.pick(&play.simulation, shot.size), None);
}

#[test]
fn things_faces_and_floors_are_picked_from_above() {
    let mut setup = TestSetup::new(&HALL);
    setup.snapshot.view = View::Isometric;
    setup.add_thing("railing", centre(5, 1));
    let mut play = bare(&setup, rules());
    play.scene();
    let pick = |position: IVec2, height: i32| {
        let pixel =
            play.presenter.projector().project(position * POINTS_PER_UNIT, 0, height).unwrap();
        play.presenter.pick(&play.simulation, pixel)
    };
    assert_eq!(pick(centre(5, 1), CELL / 4), Some(Picked::Thing(0)));
    assert_eq!(pick(centre(3, 2), 0), Some(Picked::Floor(IVec2::new(3, 2))));
    assert_eq!(
        pick(IVec2::new(160, 64), CELL / 4),
        Some(Picked::Wall(IVec2::new(2, 0), Side::South))
    );
    assert_eq!(
        pick(IVec2::new(64, 96), CELL / 4),
        Some(Picked::Wall(IVec2::new(0, 1), Side::East))
    );
    assert_eq!(pick(centre(-2, 2), 0), None);
}

#[test]
fn the_pointer_aims_at_the_floor_under_it_at_any_scale() {
    let play = TestSetup::new(&HALL).play(rules());
    let aim = |offset: IVec2| {
        play.presenter.aim(&play.simulation, IVec2::new(720, 405) + offset, IVec2::new(1440, 810))
    };
    let aims = [(96, 48), (-96, 48), (0, 0)].map(|offset| aim(offset.into()));
    assert_eq!(aims, [Some(Angle(0)), Some(Angle::QUARTER), None]);
}
