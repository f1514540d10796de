//! Renderers that keep what they can draw a changed world as a new one would.

use proptest::prelude::*;
use twinray_render::{Axis, Camera, Cell, CpuRenderer, Error, Light, Sprite, Texture, World};

use crate::device::gpu;
use crate::{Picture, camera, furnished, pattern, plain};

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_change_shows_in_the_next_frame(changes in prop::collection::vec((0..11_u32, 1..11_u32, 1..11_u32, 0.0..1.0_f32), 40)) {
        let (mut world, [mut a, b]) = furnished();
        let (mut cpu, gpu) = (CpuRenderer::with_threads(2).unwrap(), &mut gpu().renderer);
        let light = world.add_light(Light::new([2.0, 2.0, 0.5], 6.0)).unwrap();
        let (mut earlier, mut door) = (world.clone(), [3, 6]);
        for (kind, x, y, share) in changes {
            let (room, place) = (Cell::open(a, b).with_light([20; 3]), [x as f32, y as f32 + share, share]);
            match kind {
                0 => world.set_cell([x, y], Cell::wall(b)).unwrap(),
                1 => world.set_cell([x, y], room.with_travel(share, 1.0)).unwrap(),
                2 => world.fill([0, y], [x, 2], room.with_light([(share * 99.0) as u8; 3])).unwrap(),
                3 => world.set_cell(door, room.with_door(Axis::Y, b, share)).unwrap(),
                4 => door = [x, y],
                5 => world.set_light(light, Light::new(place, 6.0)).unwrap(),
                6 => world.set_light(light, Light::new([2.0, 2.0, 0.5], 6.0).with_intensity(share)).unwrap(),
                7 => world.set_texture(b, &pattern(40, x)).unwrap(),
                8 => a = world.add_texture(&pattern(x * 50, y)).unwrap(),
                9 => _ = world.add_sprite(Sprite::new(a, place, [1.0, 1.0])).unwrap(),
                _ => {
                    prop_assert!(Picture::by_gpu(gpu, &earlier, camera(x)) == Picture::by(&mut cpu, &earlier, camera(x)));
                    earlier = world.clone();
                }
            }
            for camera in [camera(x), camera(1)] {
                let wanted = Picture::of(&world, camera);
                prop_assert!(Picture::by(&mut cpu, &world, camera) == wanted, "the CPU");
                prop_assert!(Picture::by_gpu(gpu, &world, camera) == wanted, "the GPU");
            }
        }
    }
}

#[test]
fn more_changes_than_are_remembered_and_a_texture_of_several_pages_arrive_whole() {
    let ((mut world, [a, _]), gpu) = (furnished(), &mut gpu().renderer);
    Picture::by_gpu(gpu, &world, camera(1));
    let large = world.add_texture(&pattern(1300, 5)).unwrap();
    for nth in 0..5000 {
        world
            .set_cell(
                [1 + nth % 10, 1 + nth / 10 % 5],
                Cell::open(large, a).with_heights(nth as f32 * 1e-4 - 0.5, 2.0),
            )
            .unwrap();
    }
    assert!(Picture::by_gpu(gpu, &world, camera(1)) == Picture::of(&world, camera(1)));
    world
        .set_texture(
            large,
            &Texture::from_fn(1300, 1300, |x, y| [x as u8, y as u8, 9, 255]).unwrap(),
        )
        .unwrap();
    assert!(Picture::by_gpu(gpu, &world, camera(1)) == Picture::of(&world, camera(1)));
}

#[test]
fn removing_a_sprite_or_the_fog_gives_the_picture_without_it() {
    let mut world = World::new(8, 8).unwrap();
    let [grey, red] = [[128, 128, 128, 255], [255, 0, 0, 255]].map(|it| plain(&mut world, it));
    world.fill([0, 0], [8, 8], Cell::open(grey, grey)).unwrap();
    let (mut cpu, camera) = (CpuRenderer::new().unwrap(), Camera::new([1.0, 4.0, 0.5], 0.0));
    let before = Picture::by(&mut cpu, &world, camera);

    let sprite = world.add_sprite(Sprite::new(red, [3.0, 4.0, 0.0], [1.0; 2])).unwrap();
    assert!(Picture::by(&mut cpu, &world, camera) != before);
    world.remove_sprite(sprite).unwrap();
    assert!(Picture::by(&mut cpu, &world, camera) == before);
    assert_eq!(world.remove_sprite(sprite), Err(Error::UnknownId("sprite")));

    world.set_fog([0, 0, 255], 0.0, 4.0).unwrap();
    assert!(Picture::by(&mut cpu, &world, camera) != before);
    world.remove_fog();
    assert!(Picture::by(&mut cpu, &world, camera) == before);
}
