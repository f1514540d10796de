//! Light in three dimensions.

use proptest::prelude::*;
use twinray_cpu::CpuRenderer;
use twinray_fixed::Angle;
use twinray_grid::{Lamp, Rect, Shape};
use twinray_level::LightKind;
use twinray_reference::lamp::contribution;
use twinray_reference::light::{lamps_of, sample_place};
use twinray_reference::shadow::{PENUMBRA, trace_shadow};
use twinray_scene::{LampBins, Patch, SAMPLES, Space};

use super::*;

fn level_at(shot: &Screenshot, x: i32, y: i32) -> u32 {
    shot.at(x, y).channels()[1]
}

/// A room four cells high, whose far wall is 6.5 cells from an eye at half its height.
fn tall_room() -> TestSetup {
    let mut setup = TestSetup::dark(&[".......#"; 9]);
    setup.set_heights('.', 0, 256);
    setup.stand(centre(0, 4), 0);
    setup.snapshot.eye_height = 2 * CELL;
    setup
}

#[test]
fn a_torch_on_a_tall_wall_makes_a_pool_around_itself_and_leaves_the_top_dark() {
    let mut setup = tall_room();
    setup.add_light(IVec2::new(440, 288), 120).lift = 96;
    let shot = setup.render();
    // The torch is in row 138, and a cell is 37 pixels.
    let [above, below, left, right] =
        [(160, 101), (160, 175), (123, 138), (196, 138)].map(|(x, y)| level_at(&shot, x, y));
    assert!(level_at(&shot, 160, 138) > 220 && (105..130).contains(&above), "{above}");
    assert!([below, left, right].iter().all(|level| level.abs_diff(above) < 6));
    assert!((47..65).all(|y| level_at(&shot, 160, y) == 0));
}

#[test]
fn the_flashlight_makes_a_round_spot_that_follows_the_pitch() {
    let mut setup = tall_room();
    setup.level.lighting.flashlight.half_angle = Angle::from_512ths(16);
    setup.level.lighting.flashlight.radius = 2000;
    setup.snapshot.flashlight = true;
    for pitch in [0, 4000, -4000] {
        setup.snapshot.pitch = Fixed(pitch);
        let mut shot = setup.render();
        shot.pixels
            .iter_mut()
            .for_each(|pixel| *pixel = if pixel.channels()[1] > 60 { RED } else { BLUE });
        let [left, top, right, bottom] = shot.bounds(RED).unwrap();
        assert!(
            (left + right - 320).abs() <= 3 && (top + bottom - 240).abs() <= 3,
            "{pitch}: {top} {bottom}"
        );
        assert!(right - left > 50 && (right - left - (bottom - top)).abs() <= 4);
        assert_eq!(shot.at(left + 4, top + 4), BLUE, "its corners are dark");
    }
}

/// A lamp `lift` above the floor at the far end of a corridor whose middle cell is `a`.
fn behind_a(floor: i32, ceiling: i32, lift: i32) -> TestSetup {
    let mut setup = TestSetup::dark(&["########", "#@,,a..#", "########"]);
    for symbol in "@,.".chars() {
        setup.set_heights(symbol, 0, 128);
    }
    setup.set_heights('a', floor, ceiling);
    let light = setup.add_light(centre(6, 1), 1500);
    (light.lift, light.kind) = (lift, LightKind::Point);
    setup
}

#[test]
fn a_low_wall_shades_the_floor_behind_it_and_lets_light_pass_over() {
    let mut setup = behind_a(40, 128, 64);
    setup.stand(centre(3, 1), 256);
    let shot = setup.render();
    // The shadow's edge climbs the end wall no higher than the wall is, and the floor is all in it.
    assert!(level_at(&shot, 160, 60) > 150 && level_at(&shot, 160, 200) == 0);
    setup.level.lights[0].lift = 127;
    assert!(level_at(&setup.render(), 160, 200) > 150);
}

#[test]
fn a_ledge_shades_the_pit_behind_it() {
    let mut setup = behind_a(0, 128, 32);
    setup.set_heights(',', -128, 128);
    setup.stand(centre(1, 1), 0);
    setup.snapshot.eye_height = 0x1_c000;
    setup.snapshot.pitch = Fixed(-Fixed::HALF.0);
    let shot = setup.render();
    // The pit's far side faces away from the lamp, and its top is in row 168.
    assert!(level_at(&shot, 160, 150) > 150 && level_at(&shot, 160, 230) == 0);
    // Its other side faces the lamp, so only the ledge keeps that dark.
    setup.stand(centre(3, 1), 256);
    setup.snapshot.pitch = Fixed::ZERO;
    assert_eq!(level_at(&setup.render(), 160, 120), 0);
    setup.level.lights[0].shadows = false;
    assert!(level_at(&setup.render(), 160, 120) > 100);
}

#[test]
fn a_closed_lift_and_a_closed_rising_door_let_no_light_through_until_they_open() {
    for look in [Look::Modern, Look::Classic] {
        for (height, plane, to) in [(128, Plane::Floor, 0), (0, Plane::Ceiling, 128)] {
            let mut setup = TestSetup { look, ..TestSetup::dark(&["#####", "@.a.#", "#####"]) };
            for symbol in "@.".chars() {
                setup.set_heights(symbol, 0, 128);
            }
            setup.set_heights('a', height, height);
            setup.add_light(centre(3, 1), 1500).kind = LightKind::Point;
            assert_eq!(setup.render().brightness(), 0, "{look:?} {plane:?}");
            let mut play = moving(setup, plane, to);
            play.wait(20);
            assert!(level_at(&play.render(), 160, 230) > 150, "{look:?} {plane:?}");
        }
    }
}

#[test]
fn a_light_travels_with_the_lift_that_it_is_on() {
    let mut setup = TestSetup::dark(&["#####", "@.a.#", "#####"]);
    setup.set_heights('a', 0, 200);
    setup.add_light(centre(2, 1), 200).lift = 10;
    let mut play = moving(setup, Plane::Floor, 100);
    play.wait(20);
    assert_eq!(play.scene().lamps[0].height, 110 * POINTS_PER_UNIT);
}

#[test]
fn a_sprite_is_lit_at_its_own_height() {
    let mut setup = tall_room();
    setup.add_light(centre(4, 4), 100).lift = 224;
    for lift in [0, 192] {
        setup.add_thing("green", centre(4, 4)).lift = lift;
    }
    let shot = setup.render();
    assert!(level_at(&shot, 160, 30) > 240 && level_at(&shot, 160, 210) == 0);
}

#[test]
fn binning_leaves_out_no_lamp_that_would_light_a_space() {
    let mut left_out = [0; 2];
    for scene in (0..400).map(twinray_parity::random_scene).filter(|it| it.lamps.len() < 10) {
        let mut bins = LampBins::default();
        let inputs = bins.inputs(&scene).0;
        let exists = |space: &Space| match inputs.tile_at(space.cell) {
            tile if space.is_above => tile.has_top(),
            tile => tile.shape != Shape::block(),
        };
        let spaces = (0..inputs.frame.cache_slots()).map(|slot| inputs.frame.cached_space(slot));
        for space in
            spaces.filter(|space| inputs.cells.contains(space.cell)).filter(exists).take(900)
        {
            let listed = Vec::from_iter(lamps_of(&inputs, space));
            let unlisted =
                inputs.lamps.iter().enumerate().filter(|(index, _)| !listed.contains(index));
            for (_, lamp) in unlisted.filter(|(_, lamp)| !space.is_above || lamp.passes_over != 0) {
                left_out[lamp.passes_over as usize] += usize::from(lamp.is_near(space.cell));
                for sample in 0..SAMPLES {
                    let patch = Patch { space, face: Patch::AIR, tier: sample as u32 % 3 };
                    let place = sample_place(&inputs, patch, sample);
                    let shadow = || {
                        trace_shadow(&inputs, lamp, space, place.truncate(), |height| {
                            place.z > height
                        })
                    };
                    assert_eq!(
                        contribution(&inputs, lamp, place, shadow),
                        [0; 3],
                        "{space} {lamp:?}"
                    );
                }
            }
        }
    }
    assert!(left_out.iter().all(|&count| count > 1000), "{left_out:?}");
}

#[test]
fn a_low_lamp_whose_light_is_not_traced_over_tops_would_light_no_more_if_it_were() {
    let mut compared = 0;
    for scene in (0..400).map(twinray_parity::random_scene).filter(|it| it.lamps.len() < 10) {
        let mut bins = LampBins::default();
        let (inputs, highest) = (bins.inputs(&scene).0, scene.map.highest);
        let is_low = |lamp: &&Lamp| lamp.height <= highest - PENUMBRA && lamp.shadows != 0;
        // A lamp that is not binned has not been judged.
        let lamps = inputs
            .lamps
            .iter()
            .filter(is_low)
            .filter(|it| it.passes_over == 0 && it.intensity != 0);
        for lamp in
            lamps.filter(|it| inputs.frame.cache_slot(Space::inside(it.position / CELL)).is_some())
        {
            let cells = Rect::around(lamp.position / CELL, 5)
                .iter()
                .filter(|&cell| inputs.cells.contains(cell));
            for (cell, sample) in
                cells.flat_map(|cell| (0..SAMPLES).map(move |sample| (cell, sample)))
            {
                let space = Space::inside(cell);
                let place =
                    sample_place(&inputs, Patch { space, face: Patch::AIR, tier: 0 }, sample);
                let light = |lamp: &Lamp| {
                    let shadow = || {
                        trace_shadow(&inputs, lamp, space, place.truncate(), |height| {
                            place.z > height
                        })
                    };
                    contribution(&inputs, lamp, place, shadow)
                };
                if place.z <= highest && inputs.shape_in(space).kind == Shape::EMPTY {
                    assert_eq!(
                        light(lamp),
                        light(&Lamp { passes_over: 1, ..*lamp }),
                        "{space} {lamp:?}"
                    );
                    compared += usize::from(inputs.heights_in(space).sky != 0);
                }
            }
        }
    }
    assert!(compared > 10_000, "{compared}");
}

#[test]
fn what_a_renderer_keeps_between_frames_never_changes_a_pixel() {
    let (mut kept, mut changed) = (CpuRenderer::new(Some(1)).unwrap(), 0);
    for seed in 0..300 {
        let (mut scene, mut random) =
            (twinray_parity::random_scene(seed), twinray_fixed::Random::new(seed));
        let mut last = Screenshot::by(&mut kept, &scene);
        for step in 0..12 {
            let index = random.below(16) as usize;
            match step % 6 {
                0 => scene.lamps.iter_mut().for_each(|lamp| *lamp = lamp.dimmed(200)),
                1 => scene.map.tiles.edit()[index].heights = random.pick(&scene.map.tiles).heights,
                2 => {
                    scene.map.tiles.edit()[index.max(1)].shape =
                        random.pick(&scene.map.tiles).shape;
                }
                3 => scene.map.highest = random.pick(&scene.map.tiles).heights.ceiling,
                4 => {
                    let size = scene.map.cells.size();
                    let near = (scene.camera.eye / CELL
                        + IVec2::from([(); 2].map(|()| random.within(-3..=3))))
                    .clamp(IVec2::ZERO, size - 1);
                    let item = (near.y * size.x + near.x) as usize;
                    scene.map.cells.edit_items(item..item + 1)[near].tile = index as u32;
                }
                _ => {
                    scene.camera.eye =
                        scene.lamps.first().map_or(scene.camera.eye, |lamp| lamp.position);
                }
            }
            let shot = Screenshot::by(&mut kept, &scene);
            assert_eq!(
                shot,
                Screenshot::by(&mut CpuRenderer::new(Some(1)).unwrap(), &scene),
                "seed {seed}, step {step}"
            );
            changed += usize::from(std::mem::replace(&mut last, shot) != last);
        }
    }
    assert!(changed > 500, "{changed}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, failure_persistence: None, ..ProptestConfig::default() })]

    /// The two halves of the level are open to each other only at heights that neither has.
    #[test]
    fn no_light_leaks_between_a_room_and_one_that_is_wholly_above_it(
        is_upper in prop::collection::vec(any::<bool>(), 36),
        between in -200..200,
        gap in prop_oneof![Just(0), 0..40],
        within in prop::array::uniform2(prop_oneof![Just(0), Just(32), Just(63), 0..64]),
        lift in prop_oneof![Just(0), 0..100],
        angle in 0..512,
    ) {
        let row = |y: usize| String::from_iter(is_upper[y * 6..][..6].iter().map(|&it| if it { 'u' } else { 'l' }));
        let mut setup = TestSetup::dark(&Vec::from_iter((0..6).map(row)));
        setup.set_heights('l', between - 80, between);
        setup.set_heights('u', between + gap, between + gap + 80);
        setup.stand(centre(2, 3) + IVec2::new(5, -9), angle);
        let cells = setup.level.cells.clone();
        for (cell, _) in cells.iter().filter(|(_, symbol)| **symbol != cells[IVec2::new(2, 3)]) {
            let light = setup.add_light(cell * 64 + IVec2::from(within), 2048);
            (light.lift, light.intensity) = (lift, 4096);
        }
        prop_assert_eq!(setup.render().brightness(), 0);
    }
}
