//! Many small views of the scene `keep`, through `twinray-render`.
#![expect(clippy::float_arithmetic, reason = "the library takes floats")]

use std::collections::HashMap;
use std::f32::consts::TAU;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use glam::IVec2;
use twinray_benches::{KEEP, Tour};
use twinray_fixed::Rgb;
use twinray_grid::{CELL, DISTANCE_SHIFT, Shape};
use twinray_render::{
    Axis, Camera, Cell, CpuRenderer, Error, Frame, Id, Light, Sprite, Texture, World,
};
use twinray_scene::{Look, Mip, RenderTile, Scene, Texel, TextureId};
use twinray_view::SceneBuilder;

const VIEWS: u32 = 256;
const SIDE: u32 = 128;

fn cells(points: i32) -> f32 {
    points as f32 / CELL as f32
}

fn bytes(colour: Rgb) -> [u8; 3] {
    colour.channels().map(|channel| channel as u8)
}

fn texture(scene: &Scene, Mip { start, width, height }: Mip) -> Result<Texture, Error> {
    let texel =
        |x: u32, y: u32| -> Texel { scene.atlas.texels()[(start + x * height + y) as usize] };
    let glow = (0..width * height).map(|it| texel(it % width, it / width).glow().min(255) as u8);
    let rgba =
        |x: u32, y: u32| (texel(x, y).colour().0 << 8 | texel(x, y).alpha().min(255)).to_be_bytes();
    Texture::from_fn(width, height, rgba)?.with_glow(Vec::from_iter(glow))
}

fn cell(tile: &RenderTile, textures: &[Id<Texture>]) -> Cell {
    let (find, axis) =
        (|id: TextureId| textures[id.0 as usize], [Axis::X, Axis::Y][tile.shape.axis as usize]);
    let open = if tile.heights.sky != 0 {
        Cell::outdoor(find(tile.floor))
    } else {
        Cell::open(find(tile.floor), find(tile.ceiling))
    };
    let mut cell = match tile.shape.kind {
        Shape::EMPTY => open,
        Shape::PANEL if tile.see_through != 0 => open.with_grating(axis, find(tile.faces[0])),
        Shape::PANEL => open.with_door(axis, find(tile.faces[0]), cells(tile.shape.gap)),
        _ => Cell::wall_with_faces(tile.faces.map(find)),
    };
    if let Some(&overlay) = tile.overlays.iter().find(|&&it| it != TextureId::NONE) {
        cell = cell.with_overlay(find(overlay));
    }
    if tile.jamb == TextureId::NONE { cell } else { cell.with_jambs(find(tile.jamb)) }
}

/// The level at its first tick, with every sprite that its tour sees, and the tour's cameras.
fn keep() -> Result<(World, Vec<Camera>), Box<dyn std::error::Error>> {
    let level = twinray_formats::level_from_bytes("keep.toml".as_ref(), KEEP.as_bytes())?;
    let (art, tour) = (twinray_formats::builtin_art(&level)?, Tour::new(&level));
    let (mut builder, size) =
        (SceneBuilder::new(&level, &art, Look::Modern), IVec2::splat(SIDE as i32));
    let (mut cameras, mut sprites) = (Vec::new(), HashMap::new());
    for nth in 0..VIEWS {
        let Scene { camera, sprites: seen, .. } = &*builder.scene(&tour.snapshot(nth, VIEWS), size);
        cameras.push(Camera::new(
            camera.eye.extend(camera.height).to_array().map(cells),
            f32::from(camera.angle.0) / 65_536.0 * TAU,
        ));
        sprites.extend(seen.iter().map(|sprite| (sprite.position, *sprite)));
    }
    let scene = &*builder.scene(&twinray_view::RenderSnapshot::start(&level), size);
    let [width, height] = scene.map.cells.size().as_uvec2().into();
    let mut world = World::new(width, height)?;
    let textures =
        scene.atlas.mips().iter().map(|mips| world.add_texture(&texture(scene, mips[0])?));
    let textures = textures.collect::<Result<Vec<_>, Error>>()?;
    world.set_sky(textures[scene.sky.0 as usize])?;
    world.set_fog(
        bytes(scene.fog.colour),
        cells(scene.fog.start),
        cells(scene.fog.start + scene.fog.range),
    )?;
    for (place, it) in scene.map.cells.iter() {
        world.set_cell(
            place.as_uvec2().into(),
            cell(&scene.map.tiles[it.tile as usize], &textures).with_light(bytes(it.light)),
        )?;
    }
    for lamp in &scene.lamps {
        let light = Light::new(
            lamp.position.extend(lamp.height).to_array().map(cells),
            cells(lamp.radius << DISTANCE_SHIFT),
        );
        world.add_light(
            light.with_colour(bytes(lamp.colour)).with_intensity(lamp.intensity as f32 / 255.0),
        )?;
    }
    for it in sprites.values() {
        let foot = it.position.extend(it.floor + it.centre.y - it.size.y / 2);
        world.add_sprite(Sprite::new(
            textures[it.texture.0 as usize],
            foot.to_array().map(cells),
            it.size.to_array().map(cells),
        ))?;
    }
    Ok((world, cameras))
}

fn views(criterion: &mut Criterion) {
    let (world, cameras) = keep().expect("the scene is built in");
    let mut pixels = vec![[0; (4 * SIDE * SIDE) as usize]; cameras.len()];
    let mut frames = Vec::from_iter(pixels.iter_mut().map(|it| Frame::new(SIDE, SIDE, it)));
    let mut group = criterion.benchmark_group("views");
    group.throughput(Throughput::Elements(VIEWS.into()));
    for threads in [1, 2] {
        let mut renderer = CpuRenderer::with_threads(threads).expect("the threads start");
        group.bench_function(format!("threads/{threads}"), |bencher| {
            bencher.iter(|| {
                renderer
                    .draw_many(&world, &cameras, &mut frames)
                    .expect("the cameras are in the level");
            });
        });
    }
}

criterion_group!(benches, views);
criterion_main!(benches);
