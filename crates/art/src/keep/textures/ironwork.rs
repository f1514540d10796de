//! Forged and riveted iron.

use glam::{Vec2, vec2};

use super::masonry::{archway, stone, weathered};
use crate::curve::{bevel, mix, repeat, smoothstep};
use crate::keep::palette::{CRIMSON, EMERALD, GOLD, IRON, IVORY, RUST, SOOT, STEEL};
use crate::noise::{fractal, perlin, random, scatter, seed_at};
use crate::outline::{diamond, rectangle, ring, stroke};
use crate::relief::Surface;

/// Hammered iron, with a little rust.
pub(super) fn iron(p: Vec2) -> Surface {
    Surface::new(IRON * (1.0 + 0.14 * fractal(p, [16, 16], 3, 70)), 0.3 * perlin(p, [28, 28], 71))
        .stained(RUST, 0.5 * smoothstep(0.2, 0.8, fractal(p, [8, 8], 4, 72)))
        .glossy(0.6)
}

/// Drives a rivet into `surface`; `from` is the point, measured from the rivet's middle.
pub(super) fn rivet(surface: Surface, from: Vec2, radius: f32) -> Surface {
    surface.inlay(radius - from.length(), |inside| {
        let dome = 0.9 * radius * bevel(inside, radius);
        Surface::new(mix(IRON, STEEL, 0.4), surface.height + dome).glossy(0.9)
    })
}

pub(super) fn plates(p: Vec2) -> Surface {
    let seed = seed_at((p / 64.0).as_ivec2(), 73);
    let local = vec2(repeat(p.x - 32.0, 64.0), repeat(p.y - 32.0, 64.0));
    let inside = rectangle(local, Vec2::splat(31.5), 1.5);
    let own = p + scatter(seed) * 64.0;
    let scratches = smoothstep(0.7, 0.9, perlin(vec2(own.x + own.y, own.x - own.y), [3, 56], 74));
    let runs = smoothstep(0.0, 0.8, fractal(p, [20, 2], 3, 75)) * smoothstep(25.0, -28.0, local.y);
    let rot = smoothstep(0.45, 0.8, fractal(p, [6, 6], 5, 76) + 0.5 * smoothstep(9.0, 0.0, inside));
    let brace = 4.0 - (local.x.abs() - local.y.abs()).abs() * 0.707;
    let frame = bevel((8.5 - inside).max(brace), 1.2);
    let tone = 0.8 + 0.1 * random(seed, 1) + 0.07 * fractal(own, [3, 40], 3, 77) + 0.1 * scratches;
    let height = 1.8 * bevel(inside, 1.5) + 1.3 * frame + 0.5 * fractal(own, [8, 8], 2, 78);
    let plate =
        Surface::new(STEEL * (tone + 0.06 * frame), height + 0.3 * rot * perlin(p, [64, 64], 79))
            .stained(RUST, (0.4 * runs).max(0.7 * rot))
            .glossy(0.5 * (1.0 - rot));
    let along_edge =
        vec2(local.abs().max_element() - 27.0, repeat(local.abs().min_element(), 13.5));
    weathered(p, rivet(rivet(plate, along_edge, 2.1), local, 3.2))
}

/// A grille in a stone arch.
pub(super) fn bars(p: Vec2) -> Surface {
    let (wall, hole) = archway(p, stone(p), vec2(64.0, 62.0), 54.0, 2.0);
    let lattice = vec2(repeat(p.x - 64.0, 15.0), repeat(p.y - 42.0, 66.0));
    let hoops = ring(vec2(repeat(p.x - 56.5, 15.0), p.y - 51.0), 5.0, 1.1);
    let grille = Surface::default()
        .inlay(hoops.max(1.2 - (p.y - 57.5).abs()), |inside| iron(p).raised(bevel(inside, 1.1)))
        .inlay(2.1 - lattice.x.abs(), |inside| iron(p).shaded(1.2).raised(2.0 * bevel(inside, 2.1)))
        .inlay(diamond(vec2(lattice.x, (p.y - 82.0) * 0.7), 4.2), |inside| {
            iron(p).shaded(1.2).raised(1.5 + 0.7 * inside)
        })
        .inlay(2.8 - lattice.y.abs(), |inside| {
            rivet(iron(p).raised(2.0 + bevel(inside, 1.0)), lattice, 1.7)
        });
    // A gap level with the wall catches no shadow, which would hang in the air.
    wall.inlay(
        hole,
        |_| {
            if grille.alpha > 0.0 { grille } else { Surface { height: 9.0, ..grille } }
        },
    )
}

/// A lever on a plate, under its lamp. Once thrown, it points down and its lamp is amber.
pub(super) fn lever(p: Vec2, is_thrown: bool) -> Surface {
    let (pivot, tip, light) = if is_thrown { (7.0, 24.0, GOLD) } else { (13.0, -4.0, EMERALD) };
    let slope: f32 = if is_thrown { -0.2 } else { 0.2 };
    let from = p - vec2(64.0, 66.0);
    let (lamp, knob) =
        (from.distance(vec2(0.0, -21.0)), from.distance(vec2(0.0, tip - 5.0 * slope)));
    let plate = Surface::default().inlay(rectangle(from, vec2(16.0, 32.0), 4.0), |inside| {
        let plate = iron(p)
            .shaded(1.15)
            .raised(1.5 + 2.0 * bevel(inside, 2.0) - 0.7 * smoothstep(3.0, 4.0, inside));
        rivet(plate, from.abs() - vec2(11.0, 27.0), 1.9)
    });
    let brass = |height| Surface::new(GOLD * 0.85, height).glossy(0.9);
    plate
        .inlay(rectangle(from - vec2(0.0, 10.0), vec2(6.5, 16.0), 3.0), |inside| {
            brass(3.0 + bevel(inside, 1.5))
        })
        .inlay(rectangle(from - vec2(0.0, 10.0), vec2(3.5, 13.0), 2.0), |_| Surface::new(SOOT, 1.0))
        .inlay(stroke(from, &[[0.0, pivot], [0.0, tip]], 2.0), |inside| {
            Surface::new(STEEL, 5.5 - slope * from.y + 2.0 * bevel(inside, 2.0)).glossy(1.0)
        })
        .inlay(5.5 - knob, |inside| {
            Surface::new(CRIMSON, 6.0 + 4.0 * bevel(inside, 5.5)).glossy(1.0)
        })
        .inlay(7.0 - lamp, |inside| brass(3.0 + 1.5 * bevel(inside, 1.5)))
        .inlay(4.8 - lamp, |inside| Surface {
            glow: 1.0,
            ..Surface::new(mix(light * 0.7, IVORY, smoothstep(0.5, 6.0, inside)), 4.5)
        })
}
