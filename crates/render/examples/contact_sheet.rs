//! Draws 256 cameras in one call, and writes them as one picture, `sheet.png`.
#![expect(clippy::float_arithmetic, reason = "the library takes floats")]

use std::f32::consts::{PI, TAU};
use std::time::Instant;

use image::{GenericImage, RgbaImage};
use twinray_render::{Camera, Cell, CpuRenderer, Error, Frame, Light, Sprite, Texture, World};

/// The side of one view, in pixels.
const SIDE: u32 = 128;
/// The views along a side of the sheet.
const ACROSS: u32 = 16;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (world, count) = (courtyard()?, ACROSS * ACROSS);
    // They rise as they circle the tower.
    let cameras = Vec::from_iter((0..count).map(|nth| {
        let share = nth as f32 / count as f32;
        let (sin, cos) = (2.0 * TAU * share).sin_cos();
        Camera::new([8.0 + 5.5 * cos, 8.0 + 5.5 * sin, 0.5 + 2.5 * share], 2.0 * TAU * share + PI)
            .with_pitch(0.2 - 0.5 * share)
    }));
    let mut views = vec![RgbaImage::new(SIDE, SIDE); cameras.len()];
    let mut frames = Vec::from_iter(views.iter_mut().map(|view| Frame::new(SIDE, SIDE, view)));

    let start = Instant::now();
    CpuRenderer::new()?.draw_many(&world, &cameras, &mut frames)?;
    println!("{count} views in {:.1?}", start.elapsed());

    let mut sheet = RgbaImage::new(ACROSS * SIDE, ACROSS * SIDE);
    for (nth, view) in (0..).zip(&views) {
        sheet.copy_from(view, nth % ACROSS * SIDE, nth / ACROSS * SIDE)?;
    }
    Ok(sheet.save("sheet.png")?)
}

/// A tower in a walled yard at dusk, with a lantern at each corner.
fn courtyard() -> Result<World, Error> {
    let mut world = World::new(16, 16)?;
    let stone = world.add_texture(&Texture::from_fn(32, 32, |x, y| {
        let is_joint = y % 8 == 0 || (x + y / 8 * 8) % 16 == 0;
        if is_joint { [110, 105, 100, 255] } else { [200, 195, 185, 255] }
    })?)?;
    let grass = world
        .add_texture(&Texture::from_fn(8, 8, |x, y| [90, 150 + (x * y % 5) as u8 * 8, 80, 255])?)?;
    let dusk = world.add_texture(&Texture::from_fn(1, 64, |_, y| {
        [30 + 3 * y as u8, 40 + y as u8, 110, 255]
    })?)?;
    let ball = world.add_texture(&Texture::from_fn(32, 32, |x, y| {
        [255, 255, 255, if x.abs_diff(16).pow(2) + y.abs_diff(16).pow(2) < 230 { 255 } else { 0 }]
    })?)?;
    world.set_sky(dusk)?;
    let yard = Cell::outdoor(grass).with_sides(stone, stone).with_light([70, 70, 100]);
    world.fill([0, 0], [16, 16], Cell::wall(stone))?;
    world.fill([1, 1], [14, 14], yard.with_heights(0.0, 1.5))?;
    world.fill([6, 6], [4, 4], yard.with_heights(0.3, 1.5))?;
    world.fill([7, 7], [2, 2], yard.with_heights(3.5, 3.5))?;
    for (x, y, rgb) in [
        (5.5, 5.5, [255, 90, 60]),
        (10.5, 5.5, [255, 220, 90]),
        (10.5, 10.5, [90, 255, 140]),
        (5.5, 10.5, [110, 160, 255]),
    ] {
        world.add_light(Light::new([x, y, 1.0], 6.0).with_colour(rgb))?;
        world.add_sprite(Sprite::new(ball, [x, y, 0.8], [0.4, 0.4]).with_tint(rgb).additive())?;
    }
    Ok(world)
}
