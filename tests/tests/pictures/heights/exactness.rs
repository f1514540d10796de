//! Random heights at 3840×2160, against a raycaster in `f64` that shares no code with the renderers.
//! It follows each pixel's own ray through three dimensions.

use std::f64::consts::TAU;

use twinray_fixed::{Angle, Random};
use twinray_tests::plain;

use super::*;

const SIZE: IVec2 = IVec2::new(3840, 2160);
const SIDE: usize = 9;
const SKY: Rgb = Rgb(0x80_80ff);

/// A cell, with its heights in cells.
#[derive(Clone, Copy)]
struct Column {
    is_wall: bool,
    is_outdoors: bool,
    floor: f64,
    ceiling: f64,
    top: f64,
    /// Of its floor, its ceiling and its sides.
    colours: [Rgb; 3],
}

/// A square that faces the camera, standing on `foot`.
struct Billboard {
    foot: [f64; 3],
    side: f64,
    colour: Rgb,
}

struct World {
    columns: Vec<Column>,
    billboards: Vec<Billboard>,
    eye: [f64; 3],
    forward: [f64; 2],
    focal: f64,
    horizon: f64,
}

impl World {
    /// The colour at a point of the frame.
    fn colour_at(&self, x: f64, y: f64) -> Rgb {
        let ([cos, sin], aside) = (self.forward, (x - 1920.0) / self.focal);
        let ray = [cos - sin * aside, sin + cos * aside, (self.horizon - y) / self.focal];
        let mut nearest = self.surface(ray);
        for &Billboard { foot, side, colour } in &self.billboards {
            let [east, south] = [0, 1].map(|axis| foot[axis] - self.eye[axis]);
            let (depth, right) = (east * cos + south * sin, south * cos - east * sin);
            let is_inside = (aside * depth - right).abs() < side / 2.0
                && (0.0..side).contains(&(self.eye[2] + ray[2] * depth - foot[2]));
            if is_inside && (0.125..nearest.0).contains(&depth) {
                nearest = (depth, colour);
            }
        }
        nearest.1
    }

    /// The cell at `x` and `y`, unless that is outside the level.
    fn column(&self, x: i32, y: i32) -> Option<Column> {
        let inside = 0..SIDE as i32;
        (inside.contains(&x) && inside.contains(&y))
            .then(|| self.columns[y as usize * SIDE + x as usize])
    }

    /// The height at which the wall or the roof at `x` and `y` ends, as the manual defines it.
    fn top(&self, x: i32, y: i32) -> f64 {
        let open = |x: i32, y: i32| self.column(x, y).filter(|it| !it.is_wall);
        let is_outdoors = |x: i32, y: i32| open(x, y).is_some_and(|it| it.is_outdoors);
        let around = (y - 1..=y + 1).flat_map(|row| (x - 1..=x + 1).map(move |at| (at, row)));
        let counted = around.filter(|&(at, row)| {
            at == x || row == y || !(is_outdoors(at, y) || is_outdoors(x, row))
        });
        let ceilings = counted.filter_map(|(x, y)| Some(open(x, y)?.ceiling));
        ceilings.reduce(f64::max).unwrap_or(self.column(x, y).unwrap().ceiling)
    }

    /// The depth and the colour of the first surface on `ray`.
    fn surface(&self, ray: [f64; 3]) -> (f64, Rgb) {
        let (mut cell, mut is_above) = ([0, 1].map(|axis| self.eye[axis] as i32), false);
        let plane = |height: f64, colour: Rgb| ((height - self.eye[2]) / ray[2], colour);
        let mut front = self.column(cell[0], cell[1]).unwrap();
        loop {
            let exits = [0, 1].map(|axis| {
                (f64::from(cell[axis]) + f64::from(ray[axis] > 0.0) - self.eye[axis]) / ray[axis]
            });
            let axis = usize::from(exits[1].abs() < exits[0].abs());
            let (depth, height) = (exits[axis], self.eye[2] + ray[2] * exits[axis]);
            if is_above && height < front.top {
                return plane(front.top, front.colours[2]);
            }
            if height < front.floor && !is_above {
                return plane(front.floor, front.colours[0]);
            }
            if height > front.ceiling && !front.is_outdoors && !is_above {
                return plane(front.ceiling, front.colours[1]);
            }
            cell[axis] += if ray[axis] > 0.0 { 1 } else { -1 };
            let Some(next) = self.column(cell[0], cell[1]) else {
                return (f64::MAX, SKY);
            };
            let is_covered = next.is_wall || !next.is_outdoors;
            (front, is_above) = (next, is_covered && height > next.top);
            let is_solid =
                next.is_wall || height < next.floor || is_covered && height > next.ceiling;
            if is_solid && !is_above {
                return (depth, next.colours[2].modulate([Rgb::WHITE, Rgb(0xdf_dfdf)][axis]));
            }
        }
    }
}

/// A level in which every surface has a colour of its own, and the same as a [`World`].
fn random_world(seed: u64) -> (TestSetup, World) {
    let random = &mut Random::new(seed);
    let symbol = |index: usize| char::from(40 + index as u8);
    let rows = Vec::from_iter(
        (0..SIDE).map(|y| String::from_iter((y * SIDE..(y + 1) * SIDE).map(symbol))),
    );
    let mut setup = TestSetup { size: SIZE, ..TestSetup::new(&rows) };
    let (relief, mut columns, mut billboards) =
        (random.pick(&[24, 48, 400]), Vec::new(), Vec::new());
    let paint = |setup: &mut TestSetup, colour: Rgb| {
        setup.add_image(&format!("{colour:?}"), plain(colour));
        Some(format!("{colour:?}"))
    };
    setup.level.sky = paint(&mut setup, SKY);
    for index in 0..SIDE * SIDE {
        let (x, y) = (index % SIDE, index / SIDE);
        let is_wall =
            x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0 || (random.one_in(12) && (x, y) != (2, 2));
        let (floor, is_outdoors) =
            (random.within(-relief..=relief) / 2, seed % 2 == 1 && !random.one_in(4));
        let ceiling = relief / 2 + 48 + random.within(0..=relief);
        let [colours @ .., sprite] =
            [1, 2, 3, 4].map(|part| Rgb((index as u32 * 3) << 16 | (part * 40) << 8));
        let [floor_name, ceiling_name, side] = colours.map(|colour| paint(&mut setup, colour));
        let tile = setup.set_heights(symbol(index), floor, ceiling);
        tile.kind =
            if is_wall { twinray_tests::wall(side.as_deref().unwrap()) } else { TileKind::Open };
        (tile.floor, tile.ceiling, tile.side, tile.open_to_sky) =
            (floor_name, ceiling_name, side, is_outdoors);
        let [floor, ceiling] = [floor, ceiling].map(|units| f64::from(units) / 64.0);
        columns.push(Column { is_wall, is_outdoors, floor, ceiling, top: 0.0, colours });
        if !is_wall && (x, y) != (2, 2) && random.one_in(3) {
            let name = paint(&mut setup, sprite).unwrap();
            setup.add_thing(&name, centre(x as i32, y as i32)).scale = Fixed(CELL * 5 / 8);
            billboards.push(Billboard {
                foot: [x as f64 + 0.5, y as f64 + 0.5, floor],
                side: 0.625,
                colour: sprite,
            });
        }
    }
    let (own, snapshot) = (setup.level.heights(IVec2::splat(2)), &mut setup.snapshot);
    snapshot.eye = IVec2::new(
        random.within(2 * CELL + 1..=3 * CELL - 1),
        random.within(2 * CELL + 1..=3 * CELL - 1),
    );
    snapshot.eye_height = random.within(relief / 2 * POINTS_PER_UNIT + 1..=own.ceiling - 1);
    (snapshot.angle, snapshot.pitch) =
        (Angle(random.within(2000..=14_000) as u16), Fixed(random.within(-20_000..=5000)));
    let (focal, (sin, cos)) = (
        (1440.0 / 33.75_f64.to_radians().tan()).round(),
        (f64::from(snapshot.angle.0) * TAU / 65536.0).sin_cos(),
    );
    let eye =
        snapshot.eye.extend(snapshot.eye_height).to_array().map(|part| f64::from(part) / 65536.0);
    // The horizon lies between two rows.
    let horizon = 1080.0 + (f64::from(snapshot.pitch.0) / 65536.0 * focal).floor();
    let mut world = World { columns, billboards, eye, forward: [cos, sin], focal, horizon };
    for index in 0..SIDE * SIDE {
        world.columns[index].top = world.top((index % SIDE) as i32, (index / SIDE) as i32);
    }
    (setup, world)
}

#[test]
fn surfaces_and_sprite_edges_are_within_a_pixel() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in (0..4).chain((5..24).step_by(2)) {
        let (setup, world) = random_world(seed);
        let (shot, mut off) = (setup.render(), 0);
        // Every row of some columns, and every column of some rows.
        let pixels = twinray_grid::row_major(IVec2::ZERO, SIZE)
            .filter(|at| at.x % 61 == 0 || at.y % 67 == 0);
        for IVec2 { x, y } in pixels {
            let is_at = |right: f64, down: f64| {
                world.colour_at(f64::from(x) + 0.5 + right, f64::from(y) + 0.5 + down)
                    == shot.at(x, y)
            };
            if !is_at(0.0, 0.0) {
                let near = || (-7..=7).map(|tenths| f64::from(tenths) / 10.0);
                assert!(
                    near().any(|right| near().any(|down| is_at(right, down))),
                    "seed {seed}, pixel {x}, {y}"
                );
                off += 1;
            }
            seen.insert(shot.at(x, y).channels()[1]);
        }
        assert!(off < 200, "seed {seed}: {off} pixels have a neighbour's colour");
    }
    // Floors, ceilings, sides in two shades, the sky and sprites.
    assert_eq!(Vec::from_iter(seen), [40, 80, 105, 120, 128, 160]);
}

#[test]
fn the_edges_of_steps_do_not_wobble_as_the_eye_rises_or_turns() {
    let mut setup = TestSetup { size: IVec2::new(16, 2160), ..corridor(17, 47) };
    let (mut builder, mut before) = (setup.builder(), vec![0; 7]);
    for step in 0..400 {
        setup.snapshot.eye_height = CELL / 2 - 3000 + step * 13;
        let shot = Screenshot::of(builder.scene(&setup.snapshot, setup.size));
        let edges = Vec::from_iter(down_the_middle(&shot).into_iter().map(|(y, _)| y));
        assert_eq!(edges.len(), 7, "a crack at step {step}");
        assert!(
            step == 0 || edges.iter().zip(&before).all(|(now, was)| (0..=1).contains(&(now - was))),
            "step {step}"
        );
        before = edges;
    }
    for angle in 1..400 {
        setup.snapshot.angle = Angle(angle * 3);
        let shot = Screenshot::of(builder.scene(&setup.snapshot, setup.size));
        let edges = Vec::from_iter(down_the_middle(&shot).into_iter().map(|(y, _)| y));
        // The depth along the line of sight only grows, so each edge only nears the horizon.
        assert!(
            edges[1..]
                .iter()
                .zip(&before[1..])
                .all(|(now, was)| (now - 1080).abs() <= (was - 1080).abs()),
            "angle {angle}"
        );
        before = edges;
    }
}
