//! What is drawn, with its depths and picks.

use std::f32::consts::{FRAC_PI_2, PI};

use twinray_render::{Axis, Camera, Cell, CpuRenderer, Light, Pick, Sprite, World};

use crate::{HEIGHT, Picture, WIDTH, camera, furnished, plain};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// A corridor to the east with red walls, a green floor and a blue ceiling, and one of its cells.
fn corridor() -> (World, Cell, Camera) {
    let mut world = World::new(8, 3).unwrap();
    let [red, green, blue] = [RED, GREEN, BLUE].map(|it| plain(&mut world, it));
    world.fill([0, 0], [8, 3], Cell::wall(red)).unwrap();
    world.fill([1, 1], [6, 1], Cell::open(green, blue)).unwrap();
    (world, Cell::open(green, blue), Camera::new([1.5, 1.5, 0.5], 0.0))
}

#[test]
fn each_surface_has_its_colour_its_depth_and_its_cell() {
    let (mut world, open, camera) = corridor();
    let picture = Picture::of(&world, camera);
    assert_eq!(picture.at(32, 24), (RED, 5.5, Pick::Wall([7, 1])));
    let [(floor, depth, below), (ceiling, _, above)] = [47, 0].map(|y| picture.at(32, y));
    assert_eq!(
        (floor, below, ceiling, above),
        (GREEN, Pick::Floor([2, 1]), BLUE, Pick::Ceiling([2, 1]))
    );
    // The focal length is 48, and the last row's centre is 23.5 below the horizon.
    assert!((depth - 0.5 * 48.0 / 23.5).abs() < 0.001, "{depth}");
    assert_eq!(
        Picture::of(&world, Camera::new([1.5, 1.5, 0.5], FRAC_PI_2)).at(32, 24).2,
        Pick::Wall([1, 2])
    );

    world.set_cell([4, 1], open.with_travel(0.6, 0.0)).unwrap();
    assert_eq!(Picture::of(&world, camera).at(32, 24), (GREEN, 2.5, Pick::Wall([4, 1])));
    let door = plain(&mut world, BLUE);
    world.set_cell([3, 1], open.with_door(Axis::X, door, 0.5)).unwrap();
    let picture = Picture::of(&world, camera);
    assert_eq!(
        [picture.at(30, 24).2, picture.at(34, 24).2],
        [Pick::Wall([4, 1]), Pick::Wall([3, 1])]
    );
    assert_eq!(picture.at(34, 24).1, 2.0);
}

#[test]
fn the_top_of_a_wall_is_picked_and_has_the_skys_light() {
    let mut world = World::new(8, 3).unwrap();
    let red = plain(&mut world, RED);
    world.fill([3, 0], [2, 3], Cell::wall(red)).unwrap();
    let top = |world: &World| {
        let (colour, _, pick) = Picture::of(world, Camera::new([0.5, 1.5, 2.0], 0.0)).at(32, 40);
        (colour, pick)
    };
    assert_eq!(top(&world), (RED, Pick::Top([3, 1])));
    world.set_sky_light([0; 3]);
    assert_eq!(top(&world), ([0, 0, 0, 255], Pick::Top([3, 1])));
}

#[test]
fn a_pick_is_the_nearest_thing_that_is_at_least_half_opaque() {
    let (mut world, open, camera) = corridor();
    let [solid, faint] = [BLUE, [0, 0, 255, 100]].map(|it| plain(&mut world, it));
    let at = |x: f32| Sprite::new(solid, [x, 1.5, 0.0], [0.5, 1.0]);
    let far = world.add_sprite(at(5.5)).unwrap();
    world.add_sprite(at(3.0).additive()).unwrap();
    let near = world.add_sprite(at(2.5).with_opacity(0.45)).unwrap();
    world.set_cell([4, 1], open.with_grating(Axis::X, faint)).unwrap();
    let middle = |world: &World| {
        let (_, depth, pick) = Picture::of(world, camera).at(32, 24);
        (depth, pick)
    };
    assert_eq!(middle(&world), (4.0, Pick::Sprite(far)));
    world.set_cell([4, 1], open.with_grating(Axis::X, solid)).unwrap();
    assert_eq!(middle(&world), (3.0, Pick::Wall([4, 1])));
    world.set_sprite(near, at(2.5).with_opacity(0.5)).unwrap();
    assert_eq!(middle(&world), (1.0, Pick::Sprite(near)));
    let later = world.add_sprite(at(2.5)).unwrap();
    assert_eq!(middle(&world), (1.0, Pick::Sprite(later)));
}

#[test]
fn beyond_the_edge_there_is_the_sky_and_then_black() {
    let mut world = World::new(1, 1).unwrap();
    let sky = plain(&mut world, BLUE);
    world.set_sky(sky).unwrap();
    let picture = Picture::of(&world, Camera::new([0.5, 0.5, 0.5], 1.0));
    assert_eq!(picture.at(32, 10), (BLUE, f32::INFINITY, Pick::Nothing));
    assert_eq!(picture.at(32, 30), ([0, 0, 0, 255], f32::INFINITY, Pick::Nothing));
}

#[test]
fn a_light_is_stopped_by_a_shut_door_and_follows_its_cone() {
    let (mut world, open, camera) = corridor();
    let (dark, door) = (open.with_light([0; 3]), plain(&mut world, BLUE));
    world.fill([1, 1], [6, 1], dark).unwrap();
    let light = Light::new([4.5, 1.5, 0.5], 8.0);
    let (id, floor) = (world.add_light(light).unwrap(), |world: &World| {
        Picture::of(world, camera).at(32, 47).0[1]
    });
    // That floor is 2.04 cells from the light.
    assert!(floor(&world).abs_diff(190) <= 2, "{}", floor(&world));
    for (yaw, pitch, is_lit) in [(PI, -0.25, true), (0.0, -0.25, false), (PI, 0.5, false)] {
        world.set_light(id, light.with_cone(yaw, pitch, 0.4)).unwrap();
        assert_eq!(floor(&world) > 100, is_lit, "{yaw} {pitch}");
    }
    world.set_cell([3, 1], dark.with_door(Axis::X, door, 0.0)).unwrap();
    for (light, is_lit) in [(light, false), (light.without_shadows(), true)] {
        world.set_light(id, light).unwrap();
        assert_eq!(floor(&world) > 0, is_lit);
    }
}

#[test]
fn the_matrix_puts_each_floor_pixel_where_it_is_drawn() {
    let (world, mut checked) = (furnished().0, 0);
    for camera in (0..20).map(camera) {
        let (picture, matrix) =
            (Picture::of(&world, camera), camera.view_projection(&world, WIDTH, HEIGHT).unwrap());
        for (x, y) in (0..144).map(|cell| (cell % 12, cell / 12)).filter(|&(x, _)| x < 7) {
            let point = [f32::from(x) + 0.5, f32::from(y) + 0.5, 0.0, 1.0];
            let [right, up, _, depth] =
                [0, 1, 2, 3].map(|row| (0..4).map(|it| matrix[it][row] * point[it]).sum::<f32>());
            if (0.5..3.0).contains(&depth) && right.abs() < depth && up.abs() < depth {
                let (_, drawn, pick) = picture
                    .at(((1.0 + right / depth) * 32.0) as u32, ((1.0 - up / depth) * 24.0) as u32);
                if let Pick::Floor(cell @ [..7, _]) = pick {
                    assert!(
                        cell == [x, y] && (drawn - depth).abs() < 0.3,
                        "{camera:?}: {cell:?} at {drawn}, not {point:?} at {depth}"
                    );
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 20, "{checked}");
}

#[test]
fn the_field_of_view_is_vertical() {
    let (world, _, camera) = corridor();
    for degrees in [35.0_f32, 60.0, 96.0] {
        let matrix =
            camera.with_fov(degrees.to_radians()).view_projection(&world, 4000, 3000).unwrap();
        assert!(
            (2.0 * matrix[2][1].recip().atan().to_degrees() - degrees).abs() < 0.05,
            "{degrees}"
        );
    }
}

#[test]
fn many_cameras_give_what_each_would_on_any_number_of_threads() {
    let (world, cameras) = (furnished().0, Vec::from_iter((0..40).map(camera)));
    let wanted = Vec::from_iter(cameras.iter().map(|&it| Picture::of(&world, it)));
    for (threads, count) in [(1, 40), (3, 40), (3, 2), (3, 0)] {
        let mut pictures = vec![Picture::blank(); count];
        let mut frames = Vec::from_iter(pictures.iter_mut().map(Picture::frame));
        CpuRenderer::with_threads(threads)
            .unwrap()
            .draw_many(&world, &cameras[..count], &mut frames)
            .unwrap();
        assert!(pictures == wanted[..count], "{threads} threads");
    }
}

#[test]
fn a_large_world_leaves_out_only_the_sprites_that_cannot_show() {
    let [small, large] = [30, 200].map(|side| {
        let mut world = World::new(side, side).unwrap();
        let [red, blue] = [RED, BLUE].map(|it| plain(&mut world, it));
        world.fill([0, 0], [6, 6], Cell::wall(red)).unwrap();
        world.fill([1, 1], [4, 4], Cell::outdoor(red)).unwrap();
        for (x, height) in [(4.5, 0.5), (20.0, 0.5), (28.0, 12.0)] {
            world.add_sprite(Sprite::new(blue, [x, 2.5, 0.0], [2.0, height])).unwrap();
        }
        Picture::of(&world, Camera::new([1.5, 2.5, 0.5], 0.0))
    });
    assert!(large.rgba == small.rgba && [10, 28].map(|y| large.at(32, y).0) == [BLUE; 2]);
}
