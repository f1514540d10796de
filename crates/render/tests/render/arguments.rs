//! Any argument gives a picture or an error. The tests have overflow checks on.

use std::cell::Cell as Counter;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use twinray_render::{
    Axis, Camera, Cell, CpuRenderer, Error, Frame, Id, Light, Pick, Sprite, Texture, World,
};

use crate::{Picture, camera, furnished, pattern};

/// Mostly fit for any argument, and otherwise at or past the end of some range.
fn number() -> impl Strategy<Value = f32> {
    use std::f32::consts::{FRAC_PI_2, PI};
    let ends = [
        0.0,
        -0.0,
        1e-30,
        1e-5,
        1e-4,
        1.0,
        FRAC_PI_2,
        -FRAC_PI_2,
        PI,
        12.0,
        16.0,
        32.0,
        -32.0,
        64.0,
        -64.0,
        2048.0,
        1e6,
        f32::MAX,
        f32::NAN,
    ];
    prop_oneof![20 => 0.0..1.0_f32, 4 => 0.0..12.0_f32, 8 => prop::sample::select(ends.to_vec()), 1 => prop::num::f32::ANY]
}

fn whole() -> impl Strategy<Value = u32> {
    prop_oneof![20 => 0..12_u32, 2 => prop::sample::select(vec![12, 70, 4097, 7681, u32::MAX]), 1 => 1 << 14..u32::MAX]
}

fn change(
    world: &mut World,
    texture: Id<Texture>,
    kind: u8,
    [a, b, c, d, e, f, g, h]: [f32; 8],
    [w, x, y, z]: [u32; 4],
) -> Result<(), Error> {
    let (open, sprite) = (Cell::open(texture, texture), Sprite::new(texture, [a, b, c], [d, e]));
    match kind {
        0 => world.fill([w, x], [y, z], open.with_heights(a, b).with_travel(c, d)),
        1 => world.set_cell(
            [w, x],
            Cell::outdoor(texture).with_heights(a, b).with_door(Axis::X, texture, c),
        ),
        2 => world.set_cell([w, x], open.with_heights(a, b).with_grating(Axis::Y, texture)),
        3 => world.set_cell([w, x], Cell::wall(texture).with_heights(a, b)),
        4 => world.add_light(Light::new([a, b, c], d).with_intensity(e)).map(drop),
        5 => {
            world.add_light(Light::new([a, b, c], d).with_intensity(e).with_cone(f, g, h)).map(drop)
        }
        6 => world.add_sprite(sprite).map(drop),
        7 => world.add_sprite(sprite.with_rotation(f).with_opacity(g)).map(drop),
        8 => world.set_fog([9, 9, 9], a, b),
        9 => world.set_texture(
            texture,
            &Texture::new(w, x, vec![7; 4 * (y % 12) as usize * (x % 12) as usize])?,
        ),
        10 => world
            .add_texture(&Texture::from_fn(w, x, |_, _| [9; 4])?.with_glow(vec![
                1;
                (y % 150)
                    as usize
            ])?)
            .map(drop),
        _ => World::new(w, x).map(drop),
    }
}

#[test]
fn no_argument_makes_a_panic_or_a_difference_from_the_reference() {
    let call = (
        0..12_u8,
        prop::array::uniform8(number()),
        prop::array::uniform4(whole()),
        prop::bool::weighted(0.05),
    );
    let view = (prop::array::uniform8(number()), prop::array::uniform2(whole()));
    let (drawn, refused) = (Counter::new(0), Counter::new(0));
    let config = ProptestConfig { cases: 400, failure_persistence: None, ..Default::default() };
    let outcome = TestRunner::new(config).run(
        &(prop::collection::vec(call, 0..40), prop::collection::vec(view, 12)),
        |(calls, views)| {
            let ((mut world, [own, _]), foreign) = (furnished(), furnished().1[0]);
            for (kind, numbers, wholes, is_foreign) in calls {
                _ = change(
                    &mut world,
                    if is_foreign { foreign } else { own },
                    kind,
                    numbers,
                    wholes,
                );
            }
            let mut renderers = [CpuRenderer::reference(), CpuRenderer::with_threads(1).unwrap()];
            for ([x, y, z, yaw, pitch, fov, at_0, at_1], [width, height]) in views {
                let camera = Camera::new([x, y, z], yaw)
                    .with_pitch(pitch)
                    .with_fov(fov + 0.62)
                    .with_depth_range(at_0, at_1);
                let [reference, fast] = renderers.each_mut().map(|renderer| {
                    let area = (width % 100 * (height % 100)) as usize;
                    let (mut rgba, mut depths) = (vec![0; 4 * area], vec![0.0; area]);
                    let outcome = renderer.draw(
                        &world,
                        &camera,
                        &mut Frame::new(width, height, &mut rgba).with_depths(&mut depths),
                    );
                    outcome.ok().map(|()| (rgba, depths))
                });
                prop_assert_eq!(&reference, &fast);
                let matrix = camera.view_projection(&world, width, height);
                let is_sound = matrix
                    .map_or(fast.is_none(), |it| it.as_flattened().iter().all(|it| it.is_finite()));
                prop_assert!(is_sound);
                if fast.is_some() { &drawn } else { &refused }.update(|it| it + 1);
            }
            Ok(())
        },
    );
    outcome.unwrap();
    assert!(drawn.get() > 500 && refused.get() > 500, "{drawn:?} {refused:?}");
}

#[test]
fn an_error_names_the_argument_and_its_range() {
    let (mut world, [a, _]) = furnished();
    let errors = [
        World::new(0, 9).unwrap_err(),
        Texture::new(2, 2, [0; 12]).unwrap_err(),
        world.add_light(Light::new([1.0, 1.0, 0.5], f32::NAN)).unwrap_err(),
        world.add_sprite(Sprite::new(a, [12.5, 1.0, 0.0], [1.0; 2])).unwrap_err(),
        world.set_cell([1, 1], Cell::open(a, a).with_heights(2.0, 1.0)).unwrap_err(),
        world.fill([10, 0], [3, 1], Cell::wall(a)).unwrap_err(),
        world.set_texture(a, &pattern(8, 0)).unwrap_err(),
        world.set_sky(furnished().1[0]).unwrap_err(),
        Camera::new([1.0; 3], f32::INFINITY).view_projection(&world, 9, 9).unwrap_err(),
        Camera::new([1.0; 3], 0.0).with_fov(0.1).view_projection(&world, 9, 9).unwrap_err(),
    ];
    let messages = [
        "a world's width is 0; it must be from 1 to 1024",
        "there are 12 bytes of RGBA; there must be 16",
        "a light's radius is NaN; it must be from 0 to 32",
        "a sprite's x is 12.5; it must be from 0 to 12",
        "a ceiling's height is 1; it must be from 2 to 32",
        "a rectangle's width is 3; it must be from 0 to 2",
        "the new texture's width is 8; it must be 16",
        "this world has no such texture",
        "the camera's yaw is inf; it must be finite",
        "the field of view, in radians, is 0.1; it must be from 0.61086524 to 1.6755161",
    ];
    assert_eq!(errors.map(|it| it.to_string()), messages);
    assert!(Picture::of(&world, camera(1)).rgba == Picture::of(&furnished().0, camera(1)).rgba);
}

#[test]
fn a_removed_id_is_unknown_and_a_full_world_takes_another_once_one_is_removed() {
    let (mut world, light) = (World::new(4, 4).unwrap(), Light::new([1.0; 3], 2.0));
    let ids = Vec::from_iter(std::iter::from_fn(|| world.add_light(light).ok()));
    assert_eq!((ids.len(), world.add_light(light)), (1200, Err(Error::Full("light"))));
    world.remove_light(ids[7]).unwrap();
    assert_ne!(world.add_light(light).unwrap(), ids[7]);
    assert_eq!(world.set_light(ids[7], light), Err(Error::UnknownId("light")));
    assert_eq!(world.remove_light(ids[7]), Err(Error::UnknownId("light")));
}

#[test]
fn one_bad_frame_among_many_leaves_them_all_untouched() {
    let (mut good, mut rgba, mut picks) = (Picture::blank(), [0; 16], [Pick::Nothing; 3]);
    let mut frames = [good.frame(), Frame::new(2, 2, &mut rgba).with_picks(&mut picks)];
    let mut draw = |cameras: &[Camera]| {
        CpuRenderer::new().unwrap().draw_many(&furnished().0, cameras, &mut frames)
    };
    assert_eq!(
        draw(&[camera(0); 2]),
        Err(Error::WrongLength { what: "picks", expected: 4, actual: 3 })
    );
    assert_eq!(
        draw(&[camera(0)]),
        Err(Error::WrongLength { what: "cameras for these frames", expected: 2, actual: 1 })
    );
    assert!(good == Picture::blank());
}
