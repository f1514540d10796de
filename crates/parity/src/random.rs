//! Seeded scenes. They are made directly, not from levels, so that they reach whatever a scene is
//! allowed to hold, and lean toward the values where arithmetic goes wrong: edges, ties and limits.

use std::ops::Range;

use glam::IVec2;
use twinray_fixed::{Angle, FULL, Fixed, Random, Rgb, to_local};
use twinray_grid::{CELL, CELL_BITS, Grid, Heights, Lamp, POINTS_PER_UNIT, Shape};
use twinray_scene::limits::{CELL_RUNS, Caps};
use twinray_scene::{
    Atlas, Camera, Fog, Look, MapCell, Projection, RenderTile, Scene, Sprite, TextureId, TileMap,
    Tracked, UnpackedTexel,
};

/// The driver check has the first seeds, and these for the features that those lack. A test of its
/// coverage says which to add.
const DRIVER_CHECK_SEEDS: (Range<u64>, [u64; 5]) = (0..22, [74, 75, 167, 414, 543]);
/// More than one screen tile each way, and a multiple of no workgroup's size.
const DRIVER_CHECK_SIZE: IVec2 = IVec2::new(101, 75);

/// The scene that belongs to `seed`.
pub fn random_scene(seed: u64) -> Scene {
    random_scene_in(seed, None, None)
}

/// The same, in `look` and at `size` where those are given.
pub fn random_scene_in(seed: u64, look: Option<Look>, size: Option<IVec2>) -> Scene {
    let mut generator = SceneGenerator::new(seed);
    let any_look = if generator.random.one_in(4) { Look::Classic } else { Look::Modern };
    let any_size = generator.frame_size();
    let projection = Projection::new(look.unwrap_or(any_look), size.unwrap_or(any_size));
    let map = generator.map();
    let mut scene = generator.scene(projection, map);
    scene.camera = generator.camera(&scene);
    let sprites = generator.random.pick(&[0, 3, 12, 12, 40, 40, 40, 1100]);
    scene.sprites = (0..sprites).map(|_| generator.sprite(&scene)).collect();
    for _ in 0..sprites / 8 {
        let [from, to] = [(); 2].map(|()| generator.random.below(sprites) as usize);
        scene.sprites[to].position = scene.sprites[from].position;
    }
    if !generator.random.one_in(4) {
        let Camera { eye, angle, .. } = scene.camera;
        scene.sprites.sort_by_key(|sprite| -to_local(sprite.position - eye, angle.direction()).x);
    }
    let lamps = generator.random.pick(&[0, 1, 2, 4, 4, 9, 9, 70]);
    scene.lamps = (0..lamps).map(|_| generator.lamp(&scene)).collect();
    // A crowd of lamps is made wide, so that cells have many, and dim, so that each one shows.
    for lamp in scene.lamps.iter_mut().filter(|_| lamps > 32) {
        (lamp.radius, lamp.intensity) = (lamp.radius.max(1 << 13), generator.random.within(2..=16));
    }
    (scene.caps, scene.has_picks) = (generator.caps(), seed % 3 == 1);
    if generator.random.one_in(3) {
        let commands = generator.random.pick(&[0, 1, 6, 6, 30, 30, 30, 200, 2500]);
        scene.has_world = commands < 30 || generator.random.one_in(2);
        generator.draw(&mut scene, commands);
    }
    scene
}

/// The few small scenes that a GPU must draw exactly before `auto` uses it. Together they show
/// every feature.
pub fn driver_check_scenes() -> impl Iterator<Item = Scene> {
    let (first, others) = DRIVER_CHECK_SEEDS;
    first.chain(others).map(driver_check_scene)
}

/// The scene of `seed`, as the driver check would have it.
pub fn driver_check_scene(seed: u64) -> Scene {
    // A player has no use for picks, so their shader is never compiled.
    Scene { has_picks: false, ..random_scene_in(seed, None, Some(DRIVER_CHECK_SIZE)) }
}

/// A seeded generator of the parts of a scene, which share one atlas.
pub(crate) struct SceneGenerator {
    pub(crate) random: Random,
    atlas: Atlas,
    textures: Vec<TextureId>,
    /// How far the floors and ceilings of the next tiles may be from their usual heights.
    pub(crate) relief: i32,
    /// How many in four of them are open to the sky.
    outdoors: u32,
}

impl SceneGenerator {
    pub(crate) fn new(seed: u64) -> Self {
        let mut generator = Self {
            random: Random::new(seed),
            atlas: Atlas::default(),
            textures: Vec::new(),
            relief: 0,
            outdoors: 1,
        };
        for _ in 0..8 {
            let [width, height] =
                [(); 2].map(|()| generator.random.pick(&[1, 2, 7, 16, 33, 64, 64, 100, 128, 300]));
            let (salt, alphas, glows) =
                (generator.random.bits(), generator.random.below(3), generator.random.one_in(3));
            generator.textures.push(generator.atlas.add(width, height, |x, y| {
                let mut texel = Random::new(u64::from(salt) << 32 | u64::from(x << 16 | y));
                let [red, green, blue, noise] = texel.bits().to_le_bytes();
                let cut_out =
                    if (x * 4 / width + y * 4 / height).is_multiple_of(2) { 255 } else { 0 };
                let alpha = [255, cut_out, noise][alphas as usize];
                let glow = if glows && y * 2 < height { texel.bits() as u8 } else { 0 };
                UnpackedTexel { rgba: [red, green, blue, alpha], glow }
            }));
        }
        generator
    }

    /// A scene of `map` with any fog and sky, and nothing else.
    pub(crate) fn scene(&mut self, projection: Projection, map: TileMap) -> Scene {
        let mut scene = Scene::new(projection, map, self.atlas.clone());
        let fog = Fog {
            colour: self.colour(),
            start: self.random.within(0..=4 * CELL),
            range: self.magnitude(0, 27).max(self.random.below(20 * CELL as u32) as i32),
            max_weight: FULL,
        };
        scene.fog = self.random.pick(&[Fog::NONE, Fog::CLASSIC, fog, fog]);
        scene.sky = self.texture();
        scene
    }

    pub(crate) fn texture(&mut self) -> TextureId {
        self.random.pick(&self.textures)
    }

    /// A texture once in `count` times.
    fn texture_one_in(&mut self, count: u32) -> TextureId {
        if self.random.one_in(count) { self.texture() } else { TextureId::NONE }
    }

    pub(crate) fn colour(&mut self) -> Rgb {
        let any = Rgb(self.random.bits() >> 8);
        self.random.pick(&[Rgb::BLACK, Rgb::WHITE, any, any, any, any, any, any])
    }

    /// A number from 2^`least` to 2^`most`, as likely to be in one octave as in another.
    pub(crate) fn magnitude(&mut self, least: i32, most: i32) -> i32 {
        let octave = 1 << self.random.within(least..=most - 1);
        self.random.within(octave..=2 * octave)
    }

    /// A place along a cell's side, often on an edge or a line of samples.
    fn fraction(&mut self) -> i32 {
        let any = self.random.within(0..=CELL - 1);
        self.random.pick(&[
            0,
            1,
            CELL / 4,
            CELL / 2,
            CELL / 2,
            CELL - 1,
            any,
            any,
            any,
            any,
            any,
            any,
        ])
    }

    pub(crate) fn angle(&mut self) -> Angle {
        let any = self.random.bits() as u16;
        Angle(self.random.pick(&[any, any, any & 0xe000]))
    }

    fn frame_size(&mut self) -> IVec2 {
        match self.random.below(40) {
            0 => IVec2::new(333, 217),
            1 => Projection::CLASSIC_SIZE,
            2 => IVec2::new(self.magnitude(9, 12), self.random.within(1..=6)),
            3 => IVec2::new(self.random.within(1..=6), self.magnitude(9, 12)),
            _ => IVec2::new(self.random.within(1..=200), self.random.within(1..=140)),
        }
    }

    /// A height within the relief of 0, often on a line of samples.
    fn height_offset(&mut self) -> i32 {
        let any = self.random.within(-self.relief..=self.relief);
        self.random.pick(&[0, any & -CELL, any & -(CELL / 4), any & -POINTS_PER_UNIT, any, any])
    }

    fn heights(&mut self) -> Heights {
        let floor = (self.height_offset() / 2).clamp(-Heights::MAX, Heights::MAX);
        let ceiling = CELL + self.relief / 2 + self.height_offset();
        let is_closed = self.relief != 0 && self.random.one_in(16);
        let ceiling = if is_closed { floor } else { ceiling.clamp(floor, Heights::MAX) };
        Heights { floor, ceiling, sky: (self.random.below(4) < self.outdoors).into() }
    }

    /// The caps of a scene, which are now and then so low that a small scene reaches them.
    fn caps(&mut self) -> Caps {
        let usual = Caps::default();
        let mut cap = |usual: usize, one_in: u32, low: i32| {
            if self.random.one_in(one_in) { self.random.within(0..=low) as usize } else { usual }
        };
        Caps {
            runs: cap(usual.runs, 6, 20).max(CELL_RUNS as usize),
            masked_runs: cap(usual.masked_runs, 3, 1),
            patches: cap(usual.patches, 6, 120),
            splits: cap(usual.splits, 2, 2),
        }
    }

    pub(crate) fn tile(&mut self, shape: Shape) -> RenderTile {
        RenderTile {
            shape,
            heights: self.heights(),
            faces: [(); 4].map(|()| self.texture()),
            overlays: [(); 4].map(|()| self.texture_one_in(5)),
            jamb: if shape.is_thick() { TextureId::NONE } else { self.texture_one_in(3) },
            floor: self.texture(),
            ceiling: self.texture(),
            step: self.texture(),
            drop: self.texture(),
            floor_travel: self.height_offset() * i32::from(self.random.one_in(3)),
            ceiling_travel: self.height_offset() * i32::from(self.random.one_in(3)),
            flags: self.random.below(16),
            see_through: u32::from(shape.kind != Shape::EMPTY && shape.shadows == 0),
        }
    }

    fn shape(&mut self) -> Shape {
        let (axis, offset) = (self.random.below(2) as usize, self.fraction());
        self.random.pick(&[
            Shape::block(),
            Shape::block(),
            Shape::block().without_shadow(),
            Shape::panel(axis, offset),
            Shape::panel(axis, 0).without_shadow(),
            Shape::slab(axis, offset, CELL),
            Shape::slab(axis, 0, offset),
        ])
    }

    /// A map whose cells have the tiles that `choose` picks, and any light of their own.
    pub(crate) fn map_of(
        &mut self,
        size: IVec2,
        tiles: Vec<RenderTile>,
        mut choose: impl FnMut(&mut Random, IVec2) -> u32,
    ) -> TileMap {
        let darkness = self.random.pick(&[FULL, FULL / 3, FULL / 3]);
        let lights = [(); 4].map(|()| self.colour().dim(darkness));
        let cells = Grid::from_fn(size, |cell| MapCell {
            tile: choose(&mut self.random, cell),
            light: self.random.pick(&lights),
        });
        TileMap {
            cells: Tracked::new(cells),
            tiles: Tracked::new(tiles),
            outside_light: self.colour(),
            highest: Heights::MAX,
        }
    }

    fn map(&mut self) -> TileMap {
        let longest = self.random.pick(&[3, 12, 12, 24, 24, 24, 48, 300]);
        let size = IVec2::new(self.random.within(1..=longest), self.random.within(1..=longest));
        let (walled, sparsity) = (self.random.one_in(2), self.random.pick(&[3, 6, 6, 12, 12, 200]));
        let (all_masked, plateau) = (self.random.one_in(12), self.random.pick(&[1, 1, 2, 4]));
        self.relief =
            self.random.pick(&[0, 0, CELL / 2, CELL / 2, CELL, CELL, 3 * CELL, 2 * Heights::MAX]);
        self.outdoors = self.random.pick(&[0, 1, 1, 2, 3, 3]);
        let mut shapes = vec![Shape::default(); 4];
        shapes.extend([Shape::block(), Shape::block().without_shadow()]);
        shapes.extend((0..10).map(|_| self.shape()));
        let salt = u64::from(self.random.bits()) << 32;
        let mut tiles: Vec<RenderTile> = shapes.into_iter().map(|shape| self.tile(shape)).collect();
        // A tower.
        let top = (CELL + 2 * self.relief).min(Heights::MAX);
        if self.outdoors > 1 {
            tiles[6].shape = Shape::default();
            (tiles[6].heights, tiles[6].see_through) =
                (Heights { floor: top, ceiling: top, sky: 1 }, 0);
        }
        let highest = tiles.iter().fold(0, |highest, tile| tile.heights.ceiling.max(highest));
        let map = self.map_of(size, tiles, |random, cell| {
            let on_border = cell.min(size - 1 - cell).min_element() == 0;
            match () {
                () if walled && on_border && size.min_element() > 2 => 4,
                () if all_masked => 5,
                () if random.one_in(sparsity) => 4 + random.below(12),
                () => {
                    Random::new(salt | (cell.y / plateau * 1024 + cell.x / plateau) as u64).below(4)
                }
            }
        });
        TileMap { highest, ..map }
    }

    /// A point of the grid within `reach` cells of `centre`.
    fn point_near(&mut self, scene: &Scene, centre: IVec2, reach: i32) -> IVec2 {
        let last = scene.map.cells.size() - 1;
        let (first, last) =
            ((centre - reach).clamp(IVec2::ZERO, last), (centre + reach).clamp(IVec2::ZERO, last));
        let cell =
            IVec2::new(self.random.within(first.x..=last.x), self.random.within(first.y..=last.y));
        (cell << CELL_BITS) + IVec2::new(self.fraction(), self.fraction())
    }

    /// A point that is likely to be in sight.
    pub(crate) fn point_ahead(&mut self, scene: &Scene) -> IVec2 {
        let ahead = (scene.camera.eye + (scene.camera.angle.direction() >> 8_u32) * 3) >> CELL_BITS;
        let reach = self.random.pick(&[1, 3, 3, 8, 300]);
        self.point_near(scene, ahead, reach)
    }

    fn camera(&mut self, scene: &Scene) -> Camera {
        let size = scene.map.cells.size();
        let reach = size.max_element() / self.random.pick(&[1, 4, 4]);
        let height = scene.projection.size().y;
        let shear =
            if self.random.one_in(2) { 0 } else { self.random.within(-height..=height) * 2 / 3 };
        let eye = self.point_near(scene, size / 2, reach);
        Camera { eye, height: self.height_at(scene, eye), angle: self.angle(), shear }
    }

    /// A height that is likely to be between the floor and the ceiling at `point`.
    fn height_at(&mut self, scene: &Scene, point: IVec2) -> i32 {
        let Heights { floor, ceiling, .. } = scene.map.tile_at(point >> CELL_BITS).heights;
        let (any, other) =
            (self.random.within(floor..=ceiling), self.random.pick(&scene.map.tiles).heights);
        self.random.pick(&[
            floor + CELL / 2,
            floor + CELL / 2,
            any,
            any,
            any,
            floor,
            ceiling + CELL,
            (ceiling + self.relief).min(Heights::MAX) + CELL / 4,
            other.floor,
            other.ceiling,
        ])
    }

    pub(crate) fn sprite(&mut self, scene: &Scene) -> Sprite {
        let (least, most) = if self.random.one_in(24) { (0, 29) } else { (13, 17) };
        let size = IVec2::new(self.magnitude(least, most), self.magnitude(least, most));
        let mut sprite = Sprite::standing(self.texture(), self.point_ahead(scene), size);
        let floor = scene.map.tile_at(sprite.position >> CELL_BITS).heights.floor;
        sprite.floor =
            if self.random.one_in(5) { self.height_at(scene, sprite.position) } else { floor };
        if self.random.one_in(3) {
            sprite.centre += IVec2::new(self.fraction(), self.fraction()) - CELL / 4;
            sprite.centre = sprite.centre.min(IVec2::splat(Sprite::MAX_SIZE));
        }
        if self.random.one_in(3) {
            sprite.rotation = self.angle().direction();
        }
        if self.random.one_in(3) {
            (sprite.tint, sprite.opacity) = (self.colour(), self.random.below(FULL + 1));
        }
        sprite.flags = self.random.pick(&[
            0,
            0,
            0,
            Sprite::MIRRORED,
            Sprite::ADDITIVE,
            Sprite::MIRRORED | Sprite::ADDITIVE,
        ]);
        sprite
    }

    pub(crate) fn lamp(&mut self, scene: &Scene) -> Lamp {
        let radius = self.random.pick(&[0, 1, 100, 200, 300, 400, 700, Lamp::MAX_RADIUS]);
        let intensity = self.random.pick(&[0, 10, 10, 40, 90, 255, 255, Lamp::MAX_INTENSITY]);
        let mut lamp = Lamp::new(self.point_ahead(scene), radius, self.colour(), intensity);
        lamp = lamp.at_height(self.height_at(scene, lamp.position));
        if self.random.one_in(3) {
            lamp = lamp.with_cone(self.angle(), Angle(self.magnitude(6, 15) as u16));
            lamp = lamp.with_spill(self.random.pick(&[0, 30, 90]));
            lamp = lamp.pitched(Fixed(self.random.pick(&[0, 1, -1]) * self.magnitude(12, 22)));
        }
        if self.random.one_in(6) { lamp.ignoring_walls() } else { lamp }
    }
}
