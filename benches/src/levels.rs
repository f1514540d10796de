//! Generated levels, which use the built-in art. All are made of one pillared hall, 32 cells square.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Random, Rgb};
use twinray_grid::{CELL_UNITS, Grid, MAX_SIDE};
use twinray_level::{Body, Fog, Level, Light, LightKind, LightMode, Pose, Thing, Tile};

const HALL: i32 = 32;
const SPRITES: [&str; 6] = ["guard", "barrel", "brazier", "pillar", "medkit", "treasure"];

/// One hall, with 64 dynamic lights that cast shadows and 256 sprites.
pub fn lit() -> Level {
    let mut level = halls(1, 256);
    let random = &mut Random::new(64);
    let kinds = [LightKind::Point, LightKind::Flicker, LightKind::Pulse, LightKind::Spot];
    level.lights = (0..64)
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

/// The largest level: 1024×1024 cells, with a light and 16 sprites in each of its 1,024 halls.
pub fn huge() -> Level {
    halls(MAX_SIDE / HALL, 16)
}

/// The hall of [`huge`] where the tour is, alone. It gives the same pictures.
pub fn small() -> Level {
    halls(1, 16)
}

/// `across` × `across` halls with closed doors between them. The start is in the middle one, whose
/// light pulses, as does one in four of the others'. The rest are baked.
pub(crate) fn halls(across: i32, sprites_each: usize) -> Level {
    let open =
        Tile { floor: Some("flagstone".into()), ceiling: Some("vault".into()), ..Tile::default() };
    let wall = |name: &str| Tile {
        body: Body::Wall { faces: [name; 4].map(String::from), push: None },
        ..open.clone()
    };
    let door = Body::Door {
        texture: "door".into(),
        jamb: Some("jamb".into()),
        open: Fixed::ZERO,
        latch: Default::default(),
    };
    let tiles =
        vec![open.clone(), wall("brick"), wall("marble"), Tile { body: door, ..open.clone() }];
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
