//! Draws a lit room on the CPU, and writes `room.png`.

use twinray_render::{Camera, Cell, CpuRenderer, Frame, Light, Texture, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(10, 10)?;
    let bricks = world.add_texture(&Texture::from_fn(64, 64, |x, y| {
        let is_mortar = y % 16 == 0 || (x + y / 16 * 16) % 32 == 0;
        if is_mortar { [90, 80, 70, 255] } else { [200, 120, 90, 255] }
    })?)?;
    let tiles = world.add_texture(&Texture::from_fn(2, 2, |x, y| {
        if x == y { [210, 210, 200, 255] } else { [130, 140, 150, 255] }
    })?)?;
    let room = Cell::open(tiles, tiles).with_sides(bricks, bricks).with_light([40, 40, 55]);
    world.fill([0, 0], [10, 10], Cell::wall(bricks))?;
    world.fill([1, 1], [8, 8], room.with_heights(0.0, 3.0))?;
    for (x, floor) in [(6, 0.25), (7, 0.5), (8, 0.75)] {
        world.fill([x, 3], [1, 4], room.with_heights(floor, 3.0))?;
    }
    world.set_cell([5, 7], Cell::wall(bricks))?;
    world.add_light(Light::new([4.5, 4.0, 1.5], 8.0).with_colour([255, 225, 180]))?;

    let mut rgba = vec![0; 960 * 540 * 4];
    let camera = Camera::new([1.5, 3.5, 1.0], 0.3);
    CpuRenderer::new()?.draw(&world, &camera, &mut Frame::new(960, 540, &mut rgba))?;
    Ok(image::save_buffer("room.png", &rgba, 960, 540, image::ColorType::Rgba8)?)
}
