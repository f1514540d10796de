//! What stops light, and what does not.

use glam::IVec2;
use proptest::prelude::*;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_grid::{Grid, Side};
use twinray_level::{LightKind, Push, TileKind};
use twinray_scene::Look;
use twinray_tests::{Screenshot, TestSetup, centre};

const KINDS: [LightKind; 2] = [LightKind::Static, LightKind::Point];

/// Two rooms with `between` in the wall that parts them, and a strong lamp in the far one.
fn two_rooms(between: char, kind: LightKind, look: Look) -> TestSetup {
    let mut setup = TestSetup {
        look,
        ..TestSetup::dark(&[
            "#######",
            "#...#.#",
            &format!("#@..{between}.#"),
            "#...#.#",
            "#######",
        ])
    };
    let light = setup.add_light(centre(5, 2) - IVec2::new(31, 0), 1000);
    (light.kind, light.intensity) = (kind, 2000);
    setup
}

fn each_way(test: impl Fn(LightKind, Look)) {
    for kind in KINDS {
        test(kind, Look::Modern);
        test(kind, Look::Classic);
    }
}

/// Whether the floor at the bottom of the frame has any light.
fn floor_is_lit(setup: &TestSetup) -> bool {
    setup.render().at(160, 239).0 != 0
}

#[test]
fn walls_and_closed_doors_block_light() {
    each_way(|kind, look| {
        assert_eq!(two_rooms('#', kind, look).render().brightness(), 0);
        assert_eq!(two_rooms('D', kind, look).render().brightness(), 0);
    });
}

#[test]
fn open_doors_portals_and_gratings_pass_light() {
    each_way(|kind, look| {
        for between in ['D', 'P', '|'] {
            let mut setup = two_rooms(between, kind, look);
            setup.tile('D').kind = TileKind::Door {
                texture: "red".into(),
                jamb: None,
                open: Fixed::ONE,
                latch: Default::default(),
            };
            assert!(floor_is_lit(&setup), "{between} {kind:?} {look:?}");
        }
    });
}

#[test]
fn a_light_can_ignore_walls() {
    each_way(|kind, look| {
        let mut setup = two_rooms('#', kind, look);
        setup.level.lights[0].shadows = false;
        assert!(floor_is_lit(&setup));
    });
}

#[test]
fn a_light_exactly_on_a_walls_face_lights_that_side_only() {
    each_way(|kind, look| {
        for (x, lit) in [(64, true), (256, true), (320, false)] {
            let mut setup = two_rooms('#', kind, look);
            setup.level.lights[0].position.x = x;
            assert_eq!(floor_is_lit(&setup), lit, "{x} {kind:?} {look:?}");
        }
    });
}

#[test]
fn opening_a_door_lets_in_more_and_more_of_a_static_light() {
    let mut setup = two_rooms('D', LightKind::Static, Look::Modern);
    setup.level.lighting.mode = twinray_level::LightMode::Baked;
    let mut builder = setup.builder();
    let seen = [0, 1, 2, 3, 4].map(|quarters| {
        setup.snapshot.moved = vec![(IVec2::new(4, 2), Fixed(quarters << 14))];
        let shot = Screenshot::of(builder.scene(&setup.snapshot, setup.size));
        shot.pixels[320 * 200..].iter().filter(|pixel| pixel.0 != 0).count()
    });
    assert!(seen[0] == 0 && seen.is_sorted() && seen[2] > 0 && seen[2] < seen[4], "{seen:?}");
}

#[test]
fn a_push_wall_blocks_light_all_along_its_way() {
    let mut setup = TestSetup::dark(&["########", "#@.?...#", "########"]);
    let push = Some(Push { toward: Side::East, cells: 2, offset: Fixed::ZERO });
    setup.tile('?').kind = TileKind::Wall { faces: ["white"; 4].map(String::from), push };
    setup.add_light(centre(6, 1), 1000).intensity = 2000;
    for offset in (0..=0x2_0000).step_by(0x1000) {
        setup.snapshot.moved = vec![(IVec2::new(3, 1), Fixed(offset))];
        assert_eq!(setup.render().brightness(), 0, "{offset:#x}");
    }
    setup.level.lights[0].position = centre(1, 1);
    assert!(setup.render().middle().0 != 0, "its own side is lit");
}

#[test]
fn light_does_not_spread_round_a_corner_onto_a_face_that_is_turned_away() {
    for (toward, angle) in Side::ALL.into_iter().zip([0, 128, 256, 384]) {
        let (ahead, pillar) = (toward.step(), IVec2::splat(2));
        let mut setup = TestSetup::dark(&[".....", ".....", "..?..", ".....", "....."]);
        (setup.level.floor_colour, setup.level.ceiling_colour) = (Rgb::BLACK, Rgb::BLACK);
        let push = Some(Push { toward, cells: 1, offset: Fixed::ZERO });
        setup.tile('?').kind = TileKind::Wall { faces: ["red"; 4].map(String::from), push };
        setup.stand(centre(2, 2) - ahead * 128, angle);
        setup.add_light(centre(2, 2) + (ahead + ahead.perp() * 2) * 40, 1000);
        // The face is on the edge of its cell, and then inside it.
        for offset in [0, 0x1000] {
            setup.snapshot.moved = vec![(pillar, Fixed(offset))];
            let is_lit = [true, false].map(|shadows| {
                setup.level.lights[0].shadows = shadows;
                setup.render().row(120).iter().any(|it| matches!(it.channels(), [1..=255, 0, 0]))
            });
            assert_eq!(is_lit, [false, true], "{toward:?} {offset}");
        }
    }
}

#[test]
fn a_portal_and_a_grating_are_lit_from_behind() {
    each_way(|kind, look| {
        for between in ['P', '|'] {
            let pixel = two_rooms(between, kind, look).render().at(160, 140);
            assert!(matches!(pixel.channels(), [0, 0, 128..=255]), "{between} {kind:?} {look:?}");
        }
    });
}

#[test]
fn walls_that_touch_only_at_corners_block_light() {
    each_way(|kind, look| {
        for lamp in [centre(3, 3), IVec2::new(193, 193), IVec2::new(200, 260), centre(4, 4)] {
            let mut setup = TestSetup {
                look,
                ..TestSetup::dark(&[
                    "#######", "#...#.#", "#..#..#", "#.#...#", "##....#", "#######",
                ])
            };
            setup.stand(centre(1, 1), 64);
            let light = setup.add_light(lamp, 1000);
            (light.kind, light.intensity) = (kind, 2000);
            assert_eq!(setup.render().brightness(), 0, "{lamp} {kind:?} {look:?}");
        }
    });
}

/// The cells that can be walked to from `start` without passing a wall or a door.
fn region(cells: &Grid<u16>, start: IVec2) -> Vec<IVec2> {
    let mut found = vec![start];
    let mut next = 0;
    while let Some(&cell) = found.get(next) {
        let neighbours = Side::ALL.map(|side| cell + side.step());
        let new: Vec<IVec2> = (neighbours.into_iter())
            .filter(|cell| cells.get(*cell) == Some(&u16::from(b'.')) && !found.contains(cell))
            .collect();
        found.extend(new);
        next += 1;
    }
    found
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_lamp_outside_a_sealed_room_changes_a_pixel_in_it(
        walls in prop::collection::vec(prop::bool::weighted(0.45), 81),
        eye in [1..65_536, 1..65_536],
        angle: u16,
        within in prop::array::uniform2(prop_oneof![Just(0), Just(32), Just(63), 0..64]),
        baked: bool,
        classic: bool,
    ) {
        let symbol = |x: usize, y: usize| match (x, y) {
            (4, 4) => '.',
            (0 | 8, _) | (_, 0 | 8) => '#',
            _ if walls[y * 9 + x] => '#',
            _ => '.',
        };
        let mut rows: Vec<Vec<char>> = (0..9).map(|y| (0..9).map(|x| symbol(x, y)).collect()).collect();
        // A door wherever two walls can hold one, and it has no other wall or door beside it.
        for (x, y) in (1..8).flat_map(|x| (1..8).map(move |y| (x, y))).filter(|&cell| cell != (4, 4)) {
            let around = [rows[y][x - 1], rows[y][x + 1], rows[y - 1][x], rows[y + 1][x]];
            if around == ['#', '#', '.', '.'] || around == ['.', '.', '#', '#'] {
                rows[y][x] = 'D';
            }
        }
        let mut setup = TestSetup::dark(&Vec::from_iter(rows.iter().map(String::from_iter)));
        setup.look = if classic { Look::Classic } else { Look::Modern };
        (setup.snapshot.eye, setup.snapshot.angle) = (IVec2::from(eye) + (4 << 16), Angle(angle));
        let cells = setup.level.cells.clone();
        let room = region(&cells, IVec2::splat(4));
        for (cell, _) in cells.iter().filter(|(cell, symbol)| **symbol == u16::from(b'.') && !room.contains(cell)) {
            let light = setup.add_light(cell * 64 + IVec2::from(within), 2048);
            (light.kind, light.intensity) = (KINDS[usize::from(!baked)], 4096);
        }
        prop_assert_eq!(setup.render().brightness(), 0);
    }
}

#[test]
fn any_number_of_lamps_behind_a_wall_or_door_leave_a_weak_one_alight() {
    for between in ['#', 'D'] {
        let mut setup = two_rooms(between, LightKind::Point, Look::Modern);
        let strong = setup.level.lights.pop().unwrap();
        setup.add_light(centre(2, 2), 200).kind = LightKind::Point;
        let alone = setup.render();
        setup.level.lights.extend(vec![strong; 100]);
        assert!(alone.brightness() > 0);
        assert_eq!(setup.render(), alone);
    }
}
