//! Floors and ceilings.

use glam::{UVec2, Vec2, Vec3, vec2};

use super::MIDDLE;
use super::fittings::*;
use crate::asset::{Asset, cycle};
use crate::colour::rgb;
use crate::curve::{heading, mix, ramp, repeat, smoothstep};
use crate::float_image::{FloatImage, Pixel};
use crate::noise::{fractal, random, seed_at, voronoi, warp};
use crate::outline::{chamfered, diamond, ring};
use crate::relay::palette::*;
use crate::relief::Surface;

/// Four plates, two of which have a tread.
pub(super) fn deck(p: Vec2) -> Surface {
    let from = lattice(p - 32.0, 64.0);
    let outline = chamfered(from, Vec2::splat(31.0), 6.0);
    let treaded = (p.x < 64.0) == (p.y < 64.0);
    let tread =
        chamfered(vec2(repeat(from.x - 11.0, 22.0), repeat(from.y, 8.0)), vec2(8.5, 1.6), 1.0);
    let floor = Surface::new(GRAPHITE, -0.5)
        .inlay(outline, plate(STEEL * if treaded { 0.76 } else { 0.86 }, 1.0));
    let floor = if treaded {
        floor.inlay(tread.min(outline - 9.0), |_| floor.shaded(1.06).raised(0.35))
    } else {
        floor.inlay(0.7 - (outline - 11.0).abs(), |_| floor.shaded(0.9).raised(-0.3))
    };
    scuffed(p, with_bolt(floor, from.abs() - 24.0))
}

/// A mesh over pipes.
pub(super) fn grate(p: Vec2) -> Surface {
    let frame = lattice(p, 64.0).abs().min_element();
    let below = recess(-3.0)
        .inlay(10.0 - (p.x - 32.0).abs(), |_| pipe(ORANGE * 0.8, p.x - 32.0, 10.0).raised(-8.0))
        .inlay(13.0 - (p.x - 96.0).abs(), |_| pipe(NAVY, p.x - 96.0, 13.0).raised(-10.0));
    let floor = below
        .inlay(1.2 - lattice(p, 8.0).abs().min_element(), |_| Surface::new(STEEL * 0.72, 0.0))
        .inlay(5.0 - frame, plate(STEEL * 0.85, 1.5));
    scuffed(p, with_bolt(floor, lattice(p, 64.0)))
}

pub(super) fn tiles(p: Vec2) -> Surface {
    let tone = 0.8 + 0.06 * random(seed_at((p / 64.0).as_ivec2(), 350), 0);
    let floor = Surface::new(STEEL * 0.7, 0.0)
        .inlay(
            chamfered(lattice(p - 32.0, 64.0), Vec2::splat(31.4), 11.0),
            plate(WHITE * tone, 1.0),
        )
        .inlay(diamond(lattice(p, 64.0), 10.0), plate(NAVY * 1.1, 1.0));
    scuffed(p, floor.inlay(diamond(lattice(p, 128.0), 4.0), lamp(CYAN, 1.0)))
}

pub(super) fn lift(p: Vec2) -> Surface {
    let from = p - MIDDLE;
    let inner = chamfered(from, Vec2::splat(51.0), 12.0);
    let arrows = (diamond(from, 22.0)).min(from.y.abs() - 4.0);
    let floor = plate(stripes(p, 32.0), 1.5)(chamfered(from, MIDDLE, 0.0))
        .inlay(inner + 2.0, |_| recess(0.0))
        .inlay(inner, plate(STEEL * 0.95, 1.5))
        .inlay(33.0 - from.length(), |_| Surface::new(GRAPHITE, 0.6))
        .inlay(arrows, plate(WHITE, 1.5));
    scuffed(p, with_lamp(with_bolt(floor, from.abs() - 38.0), ring(from, 32.0, 1.6), AMBER))
}

/// Coolant, with bright veins that drift, and bubbles that swell and burst.
pub(super) fn acid() -> Asset {
    const DEPTHS: [Vec3; 5] =
        [rgb(0x0c4418), rgb(0x208420), rgb(0x54c424), rgb(0x9cf438), rgb(0xe8ffa0)];
    let colour = |p: Vec2, phase: f32| {
        let sway = heading(phase + 0.7 * fractal(p, [2, 2], 1, 351)) * 2.5;
        let veins =
            smoothstep(7.0, -1.0, voronoi(warp(p + sway + 16.0, 4, 7.0, 352), [4, 4], 353).inside);
        let bubble = voronoi(p, [5, 5], 354);
        let age = (phase + random(bubble.seed, 0)).fract();
        let skin = smoothstep(-1.0, 0.6, ring(bubble.local, 1.0 + 5.0 * age, 0.6))
            * smoothstep(1.0, 0.6, age);
        let popping = skin * f32::from(random(bubble.seed, 1) < 0.5);
        ramp(
            &DEPTHS,
            0.36 + 0.22 * fractal(p - sway, [3, 3], 2, 355) + 0.36 * veins + 0.4 * popping,
        )
    };
    let frame =
        |phase| FloatImage::paint(UVec2::splat(128), 1, |p| Pixel::glowing(colour(p, phase), 1.0));
    Asset::grid(vec![cycle(8, |phase| frame(phase).quantised(32.0))])
}

/// Panels between beams. It is darker than a floor, which gets the same light.
fn coffer(p: Vec2) -> Surface {
    let from = p - MIDDLE;
    let opening = chamfered(from, Vec2::splat(56.0), 14.0);
    let panel = GRAPHITE * 0.95;
    let beams = Surface::new(panel, -1.0).inlay(-opening, plate(GRAPHITE * 1.25, 2.0));
    with_bolt(beams, from.abs() - 57.0)
}

pub(super) fn ceiling(p: Vec2) -> Surface {
    let from = p - MIDDLE;
    let panel = chamfered(vec2(from.x.abs() - 24.0, from.y), vec2(21.0, 42.0), 5.0);
    let ceiling = coffer(p)
        .inlay(panel, plate(mix(GRAPHITE, NAVY, 0.6) * 1.1, 0.5))
        .inlay((panel - 8.0).min(14.0 - from.y.abs()), |_| {
            slats(p.y + 2.0, 8.0, 0.5).stained(GRAPHITE, 0.5)
        });
    scuffed(p, ceiling)
}

pub(super) fn ceiling_lamp(p: Vec2) -> Surface {
    let from = p - MIDDLE;
    let housing = coffer(p).inlay(chamfered(from, Vec2::splat(42.0), 10.0), plate(STEEL, 2.0));
    let tubes = chamfered(vec2(from.x.abs() - 17.0, from.y), vec2(11.0, 32.0), 4.0);
    scuffed(p, with_lamp(housing, tubes, mix(CYAN, Vec3::ONE, 0.6)))
}
