//! Fixtures for tests of what is drawn: a level from a few rows of text, plain art, and screenshots
//! to query.

mod hashes;
mod play;
mod text;

use std::cell::RefCell;

use glam::IVec2;
use twinray_cpu::CpuRenderer;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_grid::{CELL, CELL_UNITS, Grid, POINTS_PER_UNIT};
use twinray_level::{Art, DecodedImage, Level, Light, LightMode, Pose, Thing, Tile, TileKind};
use twinray_scene::{Look, Renderer, Scene};
use twinray_view::{RenderSnapshot, SceneBuilder};

pub use self::hashes::{frame_hashes, pixel_hash};
pub use self::play::{TestGame, rules};

/// The texture and the sprite called `red`.
pub const RED: Rgb = Rgb(0xff_0000);
/// The texture and the sprite called `green`.
pub const GREEN: Rgb = Rgb(0x00_ff00);
/// The texture and the sprite called `blue`.
pub const BLUE: Rgb = Rgb(0x00_00ff);

/// An image whose pixels are what `paint` returns, where `None` is transparent.
pub fn make_image(
    width: u32,
    height: u32,
    paint: impl Fn(u32, u32) -> Option<Rgb>,
) -> DecodedImage {
    let pixel = |index: u32| match paint(index % width, index / width) {
        Some(colour) => (colour.0 << 8 | 255).to_be_bytes(),
        None => [255, 0, 255, 0],
    };
    DecodedImage {
        width,
        height,
        pixels: (0..width * height).map(pixel).collect(),
        glow: [].into(),
    }
}

/// A square of one colour.
pub fn plain(colour: Rgb) -> DecodedImage {
    make_image(4, 4, |_, _| Some(colour))
}

/// A wall with one texture.
pub fn wall(texture: &str) -> TileKind {
    TileKind::Wall { faces: [texture; 4].map(String::from), push: None }
}

/// The middle of a cell, in world units.
pub fn centre(x: i32, y: i32) -> IVec2 {
    IVec2::new(x, y) * CELL_UNITS + CELL_UNITS / 2
}

/// A level, its art, and the options to render it with.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each field is what its name says")]
pub struct TestSetup {
    pub level: Level,
    pub art: Art,
    pub snapshot: RenderSnapshot,
    pub look: Look,
    pub size: IVec2,
}

impl TestSetup {
    /// An unlit level with a black floor and ceiling, seen from `@` facing east. `#` is a white
    /// wall, `D` a closed red door with green jambs, `|` a blue grating with a clear upper half and
    /// `P` a blue portal. Any other symbol is open until [`tile`](Self::tile) says otherwise.
    pub fn new(rows: &[impl AsRef<str>]) -> Self {
        let size = IVec2::new(rows[0].as_ref().len() as i32, rows.len() as i32);
        let cells = Grid::from_fn(size, |cell| {
            rows[cell.y as usize].as_ref().as_bytes()[cell.x as usize].into()
        });
        let start = cells
            .iter()
            .find(|(_, symbol)| **symbol == u16::from(b'@'))
            .map_or(IVec2::ZERO, |(cell, _)| cell);
        let start = Pose { position: centre(start.x, start.y), angle: Angle(0) };
        let mut level = Level::new(cells, vec![Tile::default(); 128], start);
        (level.floor_colour, level.ceiling_colour) = (Rgb::BLACK, Rgb::BLACK);
        let (snapshot, size) = (RenderSnapshot::start(&level), IVec2::new(320, 240));
        let mut setup = Self { level, art: Art::default(), snapshot, look: Look::Modern, size };
        for (name, colour) in
            [("white", Rgb::WHITE), ("red", RED), ("green", GREEN), ("blue", BLUE)]
        {
            setup.add_image(name, plain(colour));
        }
        setup.add_image("railing", make_image(4, 4, |_, y| (y >= 2).then_some(BLUE)));
        setup.tile('#').kind = wall("white");
        setup.tile('D').kind = TileKind::Door {
            texture: "red".into(),
            jamb: Some("green".into()),
            open: Fixed::ZERO,
            latch: Default::default(),
        };
        setup.tile('|').kind = TileKind::Grating { texture: "railing".into() };
        setup.tile('P').kind = TileKind::Portal { texture: "blue".into() };
        setup
    }

    /// The same with dynamic lighting, no ambient light, and a white floor and ceiling.
    pub fn dark(rows: &[impl AsRef<str>]) -> Self {
        let mut setup = Self::new(rows);
        (setup.level.floor_colour, setup.level.ceiling_colour) = (Rgb::WHITE, Rgb::WHITE);
        setup.level.lighting.mode = LightMode::Dynamic;
        setup
    }

    /// What `symbol` stands for.
    pub fn tile(&mut self, symbol: char) -> &mut Tile {
        &mut self.level.tiles[symbol as usize]
    }

    /// Makes `image` both the texture and the sprite called `name`.
    pub fn add_image(&mut self, name: &str, image: DecodedImage) {
        self.art.textures.insert(name.into(), image.clone().into());
        self.art.sprites.insert(name.into(), image.into());
    }

    /// Adds a thing as tall as a wall.
    pub fn add_thing(&mut self, sprite: &str, position: IVec2) -> &mut Thing {
        self.level.things.push_mut(Thing::new(sprite, position))
    }

    /// Adds a white static light.
    pub fn add_light(&mut self, position: IVec2, radius: i32) -> &mut Light {
        self.level.lights.push_mut(Light::new(position, radius))
    }

    /// Gives `symbol` a floor and a ceiling at these heights, in world units.
    pub fn set_heights(&mut self, symbol: char, floor: i32, ceiling: i32) -> &mut Tile {
        let tile = self.tile(symbol);
        (tile.floor_height, tile.ceiling_height) = (floor, ceiling);
        tile
    }

    /// Stands the camera on the floor, in world units and 512ths of a turn.
    pub fn stand(&mut self, position: IVec2, angle: i32) {
        self.snapshot.eye = position * POINTS_PER_UNIT;
        self.snapshot.feet = self.level.floor_at(position);
        self.snapshot.eye_height = self.snapshot.feet + CELL / 2;
        self.snapshot.angle = Angle::from_512ths(angle);
    }

    /// Prepares the level.
    pub fn builder(&self) -> SceneBuilder {
        SceneBuilder::new(&self.level, &self.art, self.look)
    }

    /// Renders a frame.
    pub fn render(&self) -> Screenshot {
        Screenshot::of(self.builder().scene(&self.snapshot, self.size))
    }
}

/// The pixels of a rendered frame.
#[derive(Clone, PartialEq, Eq)]
pub struct Screenshot {
    /// Its width and height.
    pub size: IVec2,
    /// Row by row.
    pub pixels: Vec<Rgb>,
}

impl Screenshot {
    /// Draws `scene` with the CPU renderer, which parity shows to be the reference, only faster.
    pub fn of(scene: &Scene) -> Self {
        thread_local!(static CPU: RefCell<CpuRenderer> = CpuRenderer::new(Some(1)).expect("a thread starts").into());
        CPU.with_borrow_mut(|cpu| Self::by(cpu, scene))
    }

    /// Draws `scene` with `renderer`.
    pub fn by(renderer: &mut dyn Renderer, scene: &Scene) -> Self {
        renderer.render(scene).expect("the renderer works");
        let pixels = renderer.pixels().expect("the renderer works");
        Self { size: scene.projection.size(), pixels: pixels.iter().copied().map(Rgb).collect() }
    }

    /// One pixel.
    pub fn at(&self, x: i32, y: i32) -> Rgb {
        self.row(y)[x as usize]
    }

    /// The pixel just right of and below the middle.
    pub fn middle(&self) -> Rgb {
        self.at(self.size.x / 2, self.size.y / 2)
    }

    /// One row.
    pub fn row(&self, y: i32) -> &[Rgb] {
        &self.pixels[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    /// How many pixels are `colour`.
    pub fn count(&self, colour: Rgb) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == colour).count()
    }

    /// The left, top, right and bottom edges of the pixels that are `colour`, if any is.
    pub fn bounds(&self, colour: Rgb) -> Option<[i32; 4]> {
        let places = (0..).zip(&self.pixels).filter(|&(_, &pixel)| pixel == colour);
        let places =
            places.map(|(index, _): (i32, _)| IVec2::new(index % self.size.x, index / self.size.x));
        let (min, max) =
            places.map(|place| (place, place + 1)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some([min.x, min.y, max.x, max.y])
    }

    /// The left, top, right and bottom edges of the pixels that differ from `other`'s, if any does.
    pub fn changes(&self, other: &Self) -> Option<[i32; 4]> {
        let mark = |(one, other)| if one == other { Rgb::BLACK } else { Rgb::WHITE };
        let pixels = self.pixels.iter().zip(&other.pixels).map(mark).collect();
        Self { size: self.size, pixels }.bounds(Rgb::WHITE)
    }

    /// The sum of every channel of every pixel.
    pub fn brightness(&self) -> u64 {
        self.pixels.iter().flat_map(|pixel| pixel.channels()).map(u64::from).sum()
    }
}

impl std::fmt::Debug for Screenshot {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "a {} frame of brightness {}", self.size, self.brightness())
    }
}
