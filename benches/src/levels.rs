//! Generated levels, which use the built-in art. Most are made of one pillared hall, 32 cells
//! square.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Random, Rgb};
use twinray_grid::{CELL_UNITS, Grid, MAX_SIDE};
use twinray_level::{
    Art, DecodedImage, Fog, Level, Light, LightKind, LightMode, Pose, Thing, Tile, TileKind,
};

const HALL: i32 = 32;
const SPRITES: [&str; 6] = ["guard", "barrel", "brazier", "pillar", "medkit", "treasure"];

/// One hall, with 64 dynamic lights that cast shadows and 256 sprites.
pub fn lit() -> Level {
    lit_hall(64, 256)
}

/// One hall, with 16 dynamic lights that cast shadows and 60 sprites.
pub fn hall() -> Level {
    lit_hall(16, 60)
}

fn lit_hall(lights: usize, sprites: usize) -> Level {
    let mut level = halls(1, sprites);
    let random = &mut Random::new(64);
    let kinds = [LightKind::Point, LightKind::Flicker, LightKind::Pulse, LightKind::Spot];
    level.lights = (0..lights)
        .map(|index| Light {
            kind: kinds[index % kinds.len()],
            intensity: 200,
            colour: random.pick(&[Rgb(0xff_a050), Rgb(0x50_90ff), Rgb(0x60_ff90), Rgb(0xff_5080)]),
            direction: Angle(random.bits() as u16),
            half_angle: Angle::from_512ths(48),
            ..Light::new(open_place(random), random.within(192..=384))
        })
        .collect();
    level
}

/// [`lit`] with ten times the sprites. The others are in halls beside it, out of sight.
pub fn more_sprites() -> Level {
    let mut level = lit_with_neighbours();
    let copies = neighbours().flat_map(|corner| {
        let moved =
            move |thing: &Thing| Thing { position: thing.position + corner, ..thing.clone() };
        level.things.iter().map(moved)
    });
    level.things.extend(copies.collect::<Vec<_>>());
    level
}

/// [`lit`] with ten times the lights. The others are in halls beside it, out of sight.
pub fn more_lights() -> Level {
    let mut level = lit_with_neighbours();
    let copies = neighbours().flat_map(|corner| {
        let moved =
            move |light: &Light| Light { position: light.position + corner, ..light.clone() };
        level.lights.iter().map(moved)
    });
    level.lights.extend(copies.collect::<Vec<_>>());
    level
}

fn lit_with_neighbours() -> Level {
    Level { cells: Grid::from_fn(IVec2::new(5, 2) * HALL, |cell| tile_of(cell % HALL)), ..lit() }
}

/// The corners of the nine halls that [`lit_with_neighbours`] adds, in world units.
fn neighbours() -> impl Iterator<Item = IVec2> {
    (1..10).map(|hall| IVec2::new(hall % 5, hall / 5) * HALL * CELL_UNITS)
}

/// What a tutorial's raycaster draws: 24×24 cells of rooms, a textured floor and ceiling, 19
/// sprites and no lights. Its art goes through [`plain_art`].
pub fn plain() -> Level {
    const ROOM: i32 = 8;
    let open = |floor: &str| Tile {
        floor: Some(floor.into()),
        ceiling: Some("planks".into()),
        ..Tile::default()
    };
    let wall = |name: &str| Tile {
        kind: TileKind::Wall { faces: [name; 4].map(String::from), push: None },
        ..open("flagstone")
    };
    let tiles = vec![open("flagstone"), open("tiles"), wall("brick"), wall("stone"), wall("wood")];
    let cells = Grid::from_fn(IVec2::splat(3 * ROOM), |cell| {
        let (room, within) = (cell / ROOM, cell % ROOM);
        let on_border = cell.min(3 * ROOM - 1 - cell).min_element() == 0;
        let is_wall = on_border || (within.min_element() == 0 && within.max_element() != ROOM / 2);
        (if is_wall { 2 + room.element_sum() % 3 } else { cell.element_sum() % 2 }) as u16
    });
    let start = Pose { position: IVec2::splat(96), angle: Angle::from_512ths(64) };
    let mut level = Level::new(cells, tiles, start);
    let random = &mut Random::new(19);
    level.things.extend((0..19).map(|index| {
        let room = IVec2::new(index % 3, index / 3 % 3) * ROOM * CELL_UNITS;
        let within = IVec2::new(random.within(96..=416), random.within(96..=416));
        Thing::new(["barrel", "pillar", "lantern"][index as usize / 7], room + within)
    }));
    level
}

/// `art` with every texture at 64×64.
pub fn plain_art(mut art: Art) -> Art {
    const SIDE: u32 = 64;
    for image in art.textures.values_mut().flat_map(|texture| &mut texture.frames) {
        let DecodedImage { width, height, .. } = *image;
        let source = |at: u32| at / SIDE * height / SIDE * width + at % SIDE * width / SIDE;
        let pixels = (0..SIDE * SIDE).map(|at| image.pixels[source(at) as usize]).collect();
        *image = DecodedImage { width: SIDE, height: SIDE, pixels, glow: [].into() };
    }
    art
}

/// An open room of 72×72 cells with 81 closed doors standing in it, and 100 dim static lights of
/// `radius`.
pub fn lights_among_doors(radius: i32) -> Level {
    const SIDE: i32 = 72;
    let mut level = halls(1, 0);
    level.cells =
        Grid::from_fn(IVec2::splat(SIDE), |cell| match cell.min(SIDE - 1 - cell).min_element() {
            0 => 1,
            _ if cell % 8 == IVec2::splat(5) => 3,
            _ => 0,
        });
    let random = &mut Random::new(100);
    let mut place = || random.within(CELL_UNITS + 1..=(SIDE - 1) * CELL_UNITS - 1);
    level.lights = (0..100)
        .map(|_| Light { intensity: 14, ..Light::new(IVec2::new(place(), place()), radius) })
        .collect();
    level.fog = None;
    level
}

/// The largest level: 1024×1024 cells, with a light and 16 sprites in each of its 1,024 halls.
pub fn huge() -> Level {
    halls(MAX_SIDE / HALL, 16)
}

/// The hall of [`huge`] where the tour is, alone. It gives the same frames.
pub fn small() -> Level {
    halls(1, 16)
}

/// `across` × `across` halls with closed doors between them. The start is in the middle one, whose
/// light pulses, as does one in four of the others'. The rest are static.
pub(crate) fn halls(across: i32, sprites_each: usize) -> Level {
    let open =
        Tile { floor: Some("flagstone".into()), ceiling: Some("vault".into()), ..Tile::default() };
    let wall = |name: &str| Tile {
        kind: TileKind::Wall { faces: [name; 4].map(String::from), push: None },
        ..open.clone()
    };
    let door = TileKind::Door {
        texture: "door".into(),
        jamb: Some("jamb".into()),
        open: Fixed::ZERO,
        latch: Default::default(),
    };
    let tiles =
        vec![open.clone(), wall("brick"), wall("marble"), Tile { kind: door, ..open.clone() }];
    let cells = Grid::from_fn(IVec2::splat(across * HALL), |cell| tile_of(cell % HALL));
    let corner = |hall: IVec2| hall * HALL * CELL_UNITS;
    let middle = IVec2::splat(across / 2);
    let start = Pose { position: corner(middle) + 96, angle: Angle::from_512ths(64) };

    let mut level = Level::new(cells, tiles, start);
    level.fog = Some(Fog { colour: Rgb(0x0a_0c14), start: 256, end: 2400 });
    level.lighting.mode = LightMode::Dynamic;
    level.lighting.ambient = Rgb(0x30_3440);
    for hall in (0..across * across).map(|index| IVec2::new(index % across, index / across)) {
        let kind =
            if (hall - middle) & 1 == IVec2::ZERO { LightKind::Pulse } else { LightKind::Static };
        level.lights.push(Light { kind, ..Light::new(corner(hall) + 1056, 768) });
        let random = &mut Random::new(0);
        level.things.extend((0..sprites_each).map(|index| Thing {
            angle: Angle(random.bits() as u16),
            scale: Fixed(random.within(1 << 15..=1 << 16)),
            ..Thing::new(SPRITES[index % SPRITES.len()], corner(hall) + open_place(random))
        }));
    }
    level
}

/// The tile of a cell of one hall.
fn tile_of(cell: IVec2) -> u16 {
    let on_border = cell.min(HALL - 1 - cell).min_element() == 0;
    match (on_border, cell.x == HALL / 2 || cell.y == HALL / 2) {
        (true, true) => 3,
        (true, false) => 1,
        (false, _) if cell % 4 == IVec2::splat(2) => 2,
        (false, _) => 0,
    }
}

/// A place in one hall that is clear of its walls and pillars, in world units.
fn open_place(random: &mut Random) -> IVec2 {
    loop {
        let cell = IVec2::new(random.within(0..=HALL - 1), random.within(0..=HALL - 1));
        if tile_of(cell) == 0 {
            return cell * CELL_UNITS + IVec2::new(random.within(12..=52), random.within(12..=52));
        }
    }
}
