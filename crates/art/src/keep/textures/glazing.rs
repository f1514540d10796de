//! A stained-glass window.

use glam::{Vec2, Vec3, ivec2, vec2};

use super::masonry::{DARK, archway, stone};
use crate::colour::rgb;
use crate::curve::{bearing, bevel, mix, repeat};
use crate::keep::badge::crescent;
use crate::keep::palette::{AZURE, CRIMSON, EMERALD, GOLD, IRON, IVORY};
use crate::noise::{PatternPiece, fractal, random, seed_at};
use crate::outline::rectangle;
use crate::relief::Surface;

const PALE: Vec3 = rgb(0xa8d0f0);
const SILL: f32 = 108.0;

/// One piece of glass, and how far the point is from its lead.
struct Pane {
    colour: Vec3,
    inside: f32,
}

pub(super) fn window(p: Vec2) -> Surface {
    let (wall, hole) = archway(p, stone(p), vec2(64.0, 60.0), 37.0, 15.0);
    let hole = hole.min(SILL - p.y);
    let sill = p - vec2(64.0, SILL + 4.0);
    wall.inlay(hole, |_| {
        let Pane { colour, inside } = pane(p, hole);
        let lead = Surface::new(IRON * 0.55, 0.5 * bevel(0.8 - inside, 0.8));
        lead.inlay(inside - 0.7, |inside| {
            let ripple = 0.8 + 0.2 * bevel(inside, 3.0) + 0.15 * fractal(p, [20, 12], 2, 80);
            Surface { alpha: 0.68, glow: 0.85, ..Surface::new(colour * ripple, 0.0) }
        })
    })
    .inlay(rectangle(sill, vec2(52.0, 4.5), 1.0), |inside| {
        DARK.block(p, PatternPiece { seed: 81, inside: inside + 0.5, local: sill })
            .shaded(1.1)
            .raised(4.0)
    })
}

/// A rose that holds the keep's badge, in a field of diamond quarries with a coloured border.
fn pane(p: Vec2, hole: f32) -> Pane {
    let from = p - vec2(64.0, 54.0);
    let (radius, turn) = (from.length(), bearing(from));
    if hole < 6.0 {
        let colour = if ((p.y / 9.0) as u32).is_multiple_of(2) { CRIMSON * 1.3 } else { GOLD };
        return Pane { colour, inside: hole.min(6.0 - hole).min(repeat(p.y, 9.0).abs()) };
    }
    if radius < 14.0 {
        let moon = crescent(from, 10.5);
        let colour = if moon > 0.0 { mix(IVORY, GOLD, 0.4) * 1.1 } else { AZURE };
        return Pane { colour, inside: (moon.abs() + 0.3).min(14.0 - radius) };
    }
    if radius < 25.0 {
        let colour =
            [GOLD, CRIMSON * 1.3, EMERALD * 0.8, CRIMSON * 1.3][(turn * 16.0) as usize % 4];
        let spoke = repeat(turn, 1.0 / 16.0).abs() * std::f32::consts::TAU * radius;
        return Pane { colour, inside: spoke.min(radius - 14.0).min(25.0 - radius) };
    }
    let lattice = vec2(from.x + 0.65 * from.y, from.x - 0.65 * from.y) / 13.0;
    let seed = seed_at(ivec2(lattice.x.floor() as i32, lattice.y.floor() as i32), 82);
    let lead = repeat(lattice.x, 1.0).abs().min(repeat(lattice.y, 1.0).abs()) * 11.0;
    Pane {
        colour: mix(AZURE * 1.2, PALE, random(seed, 0)),
        inside: lead.min(radius - 25.0).min(hole - 6.0),
    }
}
