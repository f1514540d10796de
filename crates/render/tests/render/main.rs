//! The library, through its public names alone.
#![expect(clippy::float_arithmetic, reason = "the library takes floats")]

mod arguments;
mod changes;
mod device;
mod pictures;
mod targets;

use twinray_render::{
    Axis, Camera, Cell, CpuRenderer, Frame, GpuRenderer, Id, Light, Pick, Sprite, Texture, World,
};

const WIDTH: u32 = 64;
const HEIGHT: u32 = 48;
const AREA: usize = (WIDTH * HEIGHT) as usize;

/// All that can be asked of one view.
#[derive(Clone, Debug, PartialEq)]
struct Picture {
    rgba: Vec<u8>,
    depths: Vec<f32>,
    picks: Vec<Pick>,
}

impl Picture {
    fn blank() -> Self {
        Self { rgba: vec![0; AREA * 4], depths: vec![0.0; AREA], picks: vec![Pick::Nothing; AREA] }
    }

    fn frame(&mut self) -> Frame<'_> {
        Frame::new(WIDTH, HEIGHT, &mut self.rgba)
            .with_depths(&mut self.depths)
            .with_picks(&mut self.picks)
    }

    fn by(renderer: &mut CpuRenderer, world: &World, camera: Camera) -> Self {
        let mut picture = Self::blank();
        renderer.draw(world, &camera, &mut picture.frame()).unwrap();
        picture
    }

    fn by_gpu(renderer: &mut GpuRenderer, world: &World, camera: Camera) -> Self {
        let mut picture = Self::blank();
        pollster::block_on(renderer.read(world, &[camera], &mut [picture.frame()])).unwrap();
        picture
    }

    /// By a reference that has kept nothing.
    fn of(world: &World, camera: Camera) -> Self {
        Self::by(&mut CpuRenderer::reference(), world, camera)
    }

    fn at(&self, x: u32, y: u32) -> ([u8; 4], f32, Pick) {
        let index = (y * WIDTH + x) as usize;
        (self.rgba.as_chunks().0[index], self.depths[index], self.picks[index])
    }
}

fn plain(world: &mut World, rgba: [u8; 4]) -> Id<Texture> {
    world.add_texture(&Texture::new(1, 1, rgba).unwrap()).unwrap()
}

fn pattern(side: u32, seed: u32) -> Texture {
    let texel = |x: u32, y: u32| {
        let [red, green, blue, _] =
            ((x * 97 + y + seed).wrapping_mul(0x9e37_79b9) >> 4).to_le_bytes();
        [red, green, blue, if (x + y + seed).is_multiple_of(3) { 0 } else { 255 }]
    };
    Texture::from_fn(side, side, texel).unwrap()
}

/// 12×12 cells with one of everything, and its two textures.
fn furnished() -> (World, [Id<Texture>; 2]) {
    let mut world = World::new(12, 12).unwrap();
    let [a, b] = [
        pattern(16, 1),
        pattern(40, 2).with_glow(Vec::from_iter((0..1600).map(|it| it as u8 & 128))).unwrap(),
    ]
    .map(|it| world.add_texture(&it).unwrap());
    let room = Cell::open(a, b).with_light([30, 30, 40]);
    world.set_sky(b).unwrap();
    world.set_fog([20, 30, 40], 2.0, 20.0).unwrap();
    world.fill([0, 0], [12, 11], Cell::wall(a).with_overlay(b)).unwrap();
    world.fill([1, 1], [10, 5], room.with_heights(0.0, 2.5)).unwrap();
    world.fill([1, 7], [10, 5], Cell::outdoor(b).with_light([60; 3])).unwrap();
    world.fill([7, 2], [2, 2], room.with_heights(0.4, 1.5).with_sides(b, a)).unwrap();
    world.set_cell([3, 6], room.with_door(Axis::Y, b, 0.4).with_jambs(a)).unwrap();
    world.set_cell([6, 6], room.with_grating(Axis::Y, a)).unwrap();
    world.add_light(Light::new([4.0, 3.0, 1.5], 9.0).with_colour([255, 200, 100])).unwrap();
    world.add_light(Light::new([5.0, 9.0, 2.0], 7.0).with_cone(1.0, -1.0, 0.8)).unwrap();
    for nth in 0..12 {
        let sprite =
            Sprite::new(a, [1.5 + nth as f32 * 0.7, 1.5 + (nth * 5 % 9) as f32, 0.0], [0.8, 0.9]);
        let kinds =
            [sprite, sprite.additive(), sprite.with_rotation(0.5).mirrored().with_opacity(0.6)];
        world.add_sprite(kinds[nth % 3]).unwrap();
    }
    (world, [a, b])
}

/// The `nth` of many views of that world.
fn camera(nth: u32) -> Camera {
    let position = [1.3 + (nth * 7 % 9) as f32, [2.5, 4.7, 8.2][nth as usize % 3], 0.6];
    Camera::new(position, nth as f32 * 0.9)
        .with_pitch((nth % 5) as f32 * 0.1 - 0.2)
        .with_fov(0.8 + (nth % 4) as f32 * 0.2)
}
