//! The plates, bolts, lamps and vents that the station's textures are put together from.

use glam::{Vec2, Vec3, vec2};

use crate::curve::{bevel, mix, repeat, smoothstep};
use crate::noise::{fractal, perlin};
use crate::outline::chamfered;
use crate::relay::palette::{BLACK, GRAPHITE, STEEL, YELLOW};
use crate::relief::Surface;

/// How far `p` is from the nearest point of a square lattice.
pub(super) fn lattice(p: Vec2, period: f32) -> Vec2 {
    vec2(repeat(p.x, period), repeat(p.y, period))
}

/// An outline of the box from one corner to the other, with `cut` taken off its corners.
pub(super) fn between(p: Vec2, from: [f32; 2], to: [f32; 2], cut: f32) -> f32 {
    let (from, to) = (Vec2::from(from), Vec2::from(to));
    chamfered(p - (from + to) / 2.0, (to - from) / 2.0, cut)
}

/// Bare colour, for what lies deep in a recess.
pub(super) fn recess(height: f32) -> Surface {
    Surface::new(mix(BLACK, GRAPHITE, 0.4), height)
}

/// A painted plate with a bevelled edge, which the point is `inside`.
pub(super) fn plate(colour: Vec3, height: f32) -> impl Fn(f32) -> Surface {
    move |inside| {
        let worn = 1.0 + 0.1 * smoothstep(1.6, 0.6, inside);
        Surface::new(colour * worn, height - 1.4 + 1.4 * bevel(inside, 1.8)).glossy(0.25)
    }
}

/// A lamp that is whitest in the middle.
pub(super) fn lamp(colour: Vec3, height: f32) -> impl Fn(f32) -> Surface {
    move |inside| glowing(mix(colour, Vec3::ONE, 0.7 * smoothstep(0.8, 3.2, inside)), height)
}

pub(super) fn glowing(colour: Vec3, height: f32) -> Surface {
    Surface { glow: 1.0, ..Surface::new(colour, height) }
}

/// `surface` with a lamp in a dark housing, where the point is `inside` the lamp.
pub(super) fn with_lamp(surface: Surface, inside: f32, colour: Vec3) -> Surface {
    let height = surface.height;
    surface.inlay(inside + 2.0, |_| recess(height - 0.8)).inlay(inside, lamp(colour, height - 0.8))
}

/// `surface` with a bolt, where `p` is from the bolt's middle.
pub(super) fn with_bolt(surface: Surface, p: Vec2) -> Surface {
    surface
        .inlay(2.6 - p.length(), |_| surface.shaded(0.6).raised(-0.4))
        .inlay(1.7 - p.length(), |inside| {
            Surface::new(STEEL * 1.15, surface.height + bevel(inside, 1.5)).glossy(0.6)
        })
}

/// Slats that repeat every `period` pixels `along` a vent.
pub(super) fn slats(along: f32, period: f32, height: f32) -> Surface {
    let across = (along / period).rem_euclid(1.0);
    if across < 0.4 {
        recess(height - 2.5)
    } else {
        Surface::new(STEEL * 0.85, height - 2.0 + 1.5 * across)
    }
}

/// Yellow and black diagonals.
pub(super) fn stripes(p: Vec2, period: f32) -> Vec3 {
    if repeat(p.x + p.y, period) > 0.0 { YELLOW } else { GRAPHITE * 0.65 }
}

/// An upright pipe, where `x` is from its axis.
pub(super) fn pipe(colour: Vec3, x: f32, radius: f32) -> Surface {
    let across = x / radius;
    let round = (1.0 - across * across).max(0.0).sqrt();
    let sheen = 0.62 + 0.3 * round + 0.3 * smoothstep(0.3, 0.0, (across + 0.35).abs());
    Surface::new(colour * sheen, 0.6 * radius * round).glossy(0.3)
}

/// `surface` with blotches, and the streaks that run down a wall.
pub(super) fn streaked(p: Vec2, surface: Surface) -> Surface {
    let streaks = smoothstep(0.1, 0.9, perlin(p, [26, 2], 310))
        * smoothstep(-0.3, 0.6, perlin(p, [3, 2], 311));
    scuffed(p, surface).shaded(1.0 - 0.11 * streaks * (1.0 - surface.glow))
}

/// `surface` with blotches.
pub(super) fn scuffed(p: Vec2, surface: Surface) -> Surface {
    surface.shaded(1.0 + (0.05 * fractal(p, [4, 4], 4, 312) - 0.04) * (1.0 - surface.glow))
}
