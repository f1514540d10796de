//! Scenes at the edges of what is allowed, which chance would seldom or never make.

use glam::IVec2;
use twinray_fixed::{Angle, Rgb};
use twinray_grid::{CELL, Heights, Lamp, MAX_SIDE, POINTS_PER_UNIT, Shape, row_major};
use twinray_scene::limits::{MAX_COMMANDS, MAX_LAMPS, MAX_SPRITES};
use twinray_scene::{
    BlendMode, Camera, Fog, Look, Projection, RenderTile, Scene, Sprite, UnpackedTexel,
};

use crate::random::SceneGenerator;

/// The name of a hard case, and the function that makes its scenes.
pub type HardCase = (&'static str, fn() -> Vec<Scene>);

/// Every hard case.
pub const HARD_CASES: [HardCase; 13] = [
    ("axes-and-corners", axes_and_corners),
    ("nose-against-a-wall", nose_against_a_wall),
    ("longest-sight-line", longest_sight_line),
    ("no-outer-wall", no_outer_wall),
    ("awkward-sprites", awkward_sprites),
    ("extreme-sizes", extreme_sizes),
    ("longest-loops", longest_loops),
    ("largest-tables", largest_tables),
    ("extreme-heights", extreme_heights),
    ("most-runs", most_runs),
    ("most-splits", most_splits),
    ("most-patches", most_patches),
    ("full-canvas", full_draw_list),
];

/// With an odd width, the middle column looks exactly along the line of sight.
const ODD_SIZE: IVec2 = IVec2::new(333, 217);
const OPEN: u32 = 0;
const WALL: u32 = 1;
const MASKED: u32 = 2;
const DOOR: u32 = 3;

/// A square map, with a few sprites and lamps, seen from `eye`.
fn square_scene(side: i32, eye: IVec2, tile_of: impl Fn(IVec2) -> u32) -> (Scene, SceneGenerator) {
    let mut generator = SceneGenerator::new(side as u64);
    let masked = Shape::block().without_shadow();
    let shapes = [Shape::default(), Shape::block(), masked, Shape::panel(0, CELL - 1)];
    let tiles = shapes.map(|shape| generator.tile(shape)).to_vec();
    let map = generator.map_of(IVec2::splat(side), tiles, |_, cell| tile_of(cell));
    let mut scene = generator.scene(Projection::new(Look::Modern, ODD_SIZE), map);
    scene.fog = Fog::NONE;
    scene.camera.eye = eye;
    scene.sprites = (0..6).map(|_| generator.sprite(&scene)).collect();
    scene.lamps = (0..6).map(|_| generator.lamp(&scene)).collect();
    (scene, generator)
}

fn walled(side: i32) -> impl Fn(IVec2) -> u32 {
    move |cell| if cell.min(side - 1 - cell).min_element() == 0 { WALL } else { OPEN }
}

/// `scene` from each of `eyes`, along both axes and both diagonals, in both looks.
fn all_round(scene: &Scene, eyes: &[IVec2]) -> Vec<Scene> {
    let mut scenes = Vec::new();
    for look in [Look::Modern, Look::Classic] {
        let projection = Projection::new(
            look,
            if look == Look::Modern { IVec2::new(81, 61) } else { IVec2::new(80, 60) },
        );
        for &eye in eyes {
            scenes.extend((0..8).map(|eighth| {
                let camera = Camera { eye, angle: Angle::from_512ths(64 * eighth), ..scene.camera };
                Scene { projection: projection.clone(), camera, ..scene.clone() }
            }));
        }
    }
    scenes
}

fn axes_and_corners() -> Vec<Scene> {
    let centre = IVec2::splat(4 * CELL + CELL / 2);
    // A diamond of walls that touch only at their corners.
    let (scene, _) = square_scene(9, centre, |cell| u32::from((cell - 4).abs().element_sum() == 3));
    all_round(&scene, &[centre, IVec2::splat(4 * CELL), IVec2::new(4 * CELL, centre.y)])
}

fn nose_against_a_wall() -> Vec<Scene> {
    let (scene, _) = square_scene(3, IVec2::splat(CELL), walled(3));
    let eyes = [CELL, CELL + 1, 2 * CELL - 1, 2 * CELL].map(IVec2::splat);
    let mut scenes = all_round(&scene, &eyes);
    scenes.push(Scene {
        projection: Projection::new(Look::Modern, IVec2::new(9, Projection::MAX_SIZE.y)),
        ..scene
    });
    scenes
}

fn longest_sight_line() -> Vec<Scene> {
    let (near, far) = (IVec2::splat(CELL + 1), IVec2::splat((MAX_SIDE - 1) * CELL - 1));
    let (mut scene, _) = square_scene(MAX_SIDE, near, walled(MAX_SIDE));
    scene.projection = Projection::new(Look::Modern, IVec2::new(65, Projection::MAX_SIZE.y));
    (scene.sprites[0].position, scene.sprites[1].position) = (near, far);
    let from = |eye: IVec2, angle: i32| Scene {
        camera: Camera { eye, angle: Angle::from_512ths(angle), ..Camera::default() },
        ..scene.clone()
    };
    vec![from(near, 64), from(far, 320)]
}

fn no_outer_wall() -> Vec<Scene> {
    let (scene, _) = square_scene(4, IVec2::ZERO, |cell| u32::from(cell == IVec2::new(2, 1)));
    all_round(&scene, &[IVec2::ZERO, IVec2::splat(4 * CELL - 1)])
}

fn awkward_sprites() -> Vec<Scene> {
    let eye = IVec2::new(CELL + CELL / 2, 4 * CELL);
    let (mut scene, _) = square_scene(8, eye, walled(8));
    let texture = scene.sky;
    let at = |depth: i32, aside: i32, size: i32| {
        Sprite::standing(texture, eye + IVec2::new(depth, aside), IVec2::splat(size))
    };
    let near = 8 * POINTS_PER_UNIT;
    let lists = [
        // At equal depth, at the wall's very depth, and half off either side.
        vec![
            at(2 * CELL, 0, CELL),
            at(2 * CELL, CELL / 4, CELL),
            at(5 * CELL + CELL / 2, 2 * CELL, CELL),
        ],
        vec![at(2 * CELL, -3 * CELL / 2, CELL), at(2 * CELL, 3 * CELL / 2, 2 * CELL)],
        vec![at(near + 1, 0, Sprite::MAX_SIZE), at(near, 0, CELL), at(near + 1, 0, 1)],
        vec![Sprite {
            rotation: Angle::from_512ths(64).direction(),
            ..at(near + 1, 0, Sprite::MAX_SIZE)
        }],
    ];
    scene.lamps.clear();
    lists.map(|sprites| Scene { sprites, ..scene.clone() }).into()
}

fn extreme_sizes() -> Vec<Scene> {
    let (mut scene, _) = square_scene(12, IVec2::splat(3 * CELL + 77), walled(12));
    scene.camera.angle = Angle::from_512ths(20);
    let largest = Projection::MAX_SIZE;
    [IVec2::ONE, ODD_SIZE, IVec2::new(largest.x, 1), IVec2::new(1, largest.y), largest]
        .map(|size| Scene { projection: Projection::new(Look::Modern, size), ..scene.clone() })
        .into()
}

/// llvmpipe ends an invocation's loops after 65,535 iterations in all, and says nothing.
fn longest_loops() -> Vec<Scene> {
    let eye = IVec2::splat(CELL / 2);
    // Every shadow ray tests a door in nearly every cell, and every column is full of masked runs.
    let (mut scene, mut generator) =
        square_scene(40, eye, |cell| if cell.y == 0 { MASKED } else { DOOR });
    scene.projection = Projection::new(Look::Modern, IVec2::new(3, 256));
    scene.camera.angle = Angle::from_512ths(1);
    // Every lamp is as many steps from the eye's cell as a lamp can be.
    let lamp = |index: i32| {
        let position = IVec2::splat(23 * CELL) + IVec2::new(index * 16, -index * 16);
        Lamp::new(position, Lamp::MAX_RADIUS, Rgb(0x08_0402), 3 * index + 100)
    };
    scene.lamps = (0..MAX_LAMPS as i32).map(lamp).collect();
    scene.caps.patches = 16;
    // Every sprite is on the same screen tiles.
    scene.sprites = (0..MAX_SPRITES as i32)
        .map(|index| {
            let size = IVec2::splat(if index == 0 { 8 * CELL } else { CELL });
            let position = eye + IVec2::new(5 * CELL - index * 8, 0);
            let texture = generator.sprite(&scene).texture;
            Sprite { opacity: 8, ..Sprite::standing(texture, position, size) }
        })
        .collect();
    vec![scene]
}

/// The last cells of the largest grid, and a texture that lies after a 4096×4096 one.
fn largest_tables() -> Vec<Scene> {
    let (mut scene, _) =
        square_scene(MAX_SIDE, IVec2::splat((MAX_SIDE - 4) * CELL), walled(MAX_SIDE));
    scene.camera.angle = Angle::from_512ths(60);
    let pattern = |x: u32, y: u32| {
        UnpackedTexel::solid(Rgb(((x * 0x01_0305) ^ (y * 0x07_0b01)) & 0xff_ffff), 0)
    };
    let [large, last] = [4096, 64].map(|side| scene.atlas.add(side, side, pattern));
    scene.map.tiles.edit()[WALL as usize].faces = [large; 4];
    scene.map.tiles.edit()[OPEN as usize].floor = last;
    vec![scene]
}

/// The highest and the lowest floors side by side, seen from the bottom, the middle and the top.
fn extreme_heights() -> Vec<Scene> {
    let eye = IVec2::splat(3 * CELL + CELL / 2);
    let (mut scene, _) = square_scene(8, eye, |cell| {
        [OPEN, OPEN, WALL, MASKED, DOOR][(cell - 3).length_squared() as usize % 5]
    });
    let (lowest, highest) = (-Heights::MAX, Heights::MAX);
    let mut scenes = Vec::new();
    for (sky, height) in [(0, lowest), (1, 0), (0, highest), (1, 2 * highest)] {
        let floors = [lowest, highest, highest - 1, lowest + 1];
        for (tile, floor) in scene.map.tiles.edit().iter_mut().zip(floors) {
            (tile.heights, tile.floor_travel) =
                (Heights { floor, ceiling: highest, sky }, 2 * floor);
        }
        scene.camera.height = height;
        for (lamp, sprite) in scene.lamps.iter_mut().zip(&mut scene.sprites) {
            (*lamp, sprite.floor) = (lamp.at_height(height), height.min(highest) - CELL / 2);
        }
        scenes.extend(all_round(&scene, &[eye]).into_iter().step_by(3));
    }
    scenes
}

/// A tall frame with more steps ahead than a column has runs for.
fn most_runs() -> Vec<Scene> {
    let (mut scene, mut generator) =
        square_scene(MAX_SIDE / 2, IVec2::new(CELL / 2, 8 * CELL), |_| OPEN);
    let stair = |index: i32| {
        let (floor, ceiling) =
            (-Heights::MAX + index * CELL / 16, Heights::MAX - index * CELL / 17);
        RenderTile {
            heights: Heights { floor, ceiling, sky: 0 },
            ..generator.tile(Shape::default())
        }
    };
    *scene.map.tiles.edit() = (0..MAX_SIDE / 2).map(stair).collect();
    let cells = scene.map.cells.edit();
    row_major(IVec2::ZERO, cells.size()).for_each(|cell| cells[cell].tile = cell.x as u32);
    scene.projection = Projection::new(Look::Modern, IVec2::new(33, Projection::MAX_SIZE.y));
    vec![scene]
}

/// More beams overhead than a window can split at, in the corner of the largest grid. The ray above
/// each beam goes on to the far corner, over walls.
fn most_splits() -> Vec<Scene> {
    const BEAM: u32 = DOOR;
    let (mut scene, _) =
        square_scene(MAX_SIDE, IVec2::splat(CELL / 2), |cell| match cell.element_sum() {
            sum @ 18..=34 if sum % 2 == 0 => BEAM,
            37 => MASKED,
            sum => u32::from(sum > 50 && sum % 3 == 0),
        });
    scene.map.tiles.edit()[BEAM as usize].shape = Shape::default();
    for (index, tile) in (0..).zip(scene.map.tiles.edit()) {
        // The skyline is so far above this that no ray ends early.
        let (floor, sky) = (-Heights::MAX, u32::from(index != BEAM));
        (tile.heights, tile.flags) = (Heights { floor, ceiling: floor + CELL, sky }, 0);
    }
    scene.camera.height = -Heights::MAX + CELL / 2;
    scene.projection = Projection::new(Look::Modern, IVec2::new(33, Projection::MAX_SIZE.y));
    scene.camera.angle = Angle::from_512ths(64);
    vec![scene]
}

/// More lit walls in view than a frame has patches for: pillars as tall as can be, by dim lamps.
fn most_patches() -> Vec<Scene> {
    let is_pillar = |cell: IVec2| cell.x > 4 && (cell.x * 7 + cell.y * 13) % 5 == 0;
    let (mut scene, _) =
        square_scene(256, IVec2::splat(CELL / 2), |cell| u32::from(is_pillar(cell)));
    let tiles = scene.map.tiles.edit();
    tiles[OPEN as usize].heights = Heights { floor: -Heights::MAX, ceiling: Heights::MAX, sky: 1 };
    tiles[WALL as usize] = RenderTile {
        heights: Heights { floor: Heights::MAX, ceiling: Heights::MAX, sky: 1 },
        ..tiles[OPEN as usize]
    };
    scene.camera = Camera {
        height: 2 * Heights::MAX,
        angle: Angle::from_512ths(64),
        shear: -150,
        ..scene.camera
    };
    scene.projection = Projection::new(Look::Modern, IVec2::new(640, 400));
    let lamp = |at: IVec2| {
        Lamp::new((at * 40 + 20) * CELL, Lamp::MAX_RADIUS, Rgb::WHITE, 200)
            .at_height(Heights::MAX)
            .ignoring_walls()
    };
    scene.lamps = row_major(IVec2::ZERO, IVec2::splat(6)).map(lamp).collect();
    vec![scene]
}

/// Three draw lists: a full one on a single screen tile, in which every command changes a pixel; an
/// empty one; and long commands on the widest frame.
fn full_draw_list() -> Vec<Scene> {
    let (mut piled, mut generator) = square_scene(4, IVec2::splat(CELL), walled(4));
    let mut wide = Scene {
        projection: Projection::new(Look::Modern, IVec2::new(Projection::MAX_SIZE.x, 70)),
        ..piled.clone()
    };
    generator.draw(&mut wide, 60);
    piled.has_world = false;
    let empty = piled.clone();
    piled.draw_list.begin(piled.projection.size());
    for index in 0..MAX_COMMANDS as i32 {
        let pixel = IVec2::new(index % 32, index / 32 % 32);
        piled.draw_list.rectangle(pixel, IVec2::ONE, BlendMode::Add(Rgb(0x01_0307)));
    }
    vec![piled, empty, wide]
}
