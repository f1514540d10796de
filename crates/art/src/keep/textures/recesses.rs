//! Walls with something set into them.

use glam::{Vec2, ivec2, vec2};

use super::ironwork::iron;
use super::masonry::{DARK, archway, brick, coursed, weathered};
use crate::colour::FIRE;
use crate::curve::{bevel, ramp, repeat, smoothstep};
use crate::keep::palette::{IVORY, OAK, SOOT};
use crate::noise::{TILE, fractal, random, scatter, seed_at, voronoi};
use crate::outline::{diamond, rectangle};
use crate::relief::Surface;

fn slate(p: Vec2) -> Surface {
    weathered(p, DARK.block(p, coursed(p, &[(TILE / 6.0, 3); 6], 0.1, 170)))
}

/// Slate, with an arch that has been walled up in smaller stones.
pub(super) fn blind_arch(p: Vec2) -> Surface {
    let (wall, hole) = archway(p, slate(p), vec2(64.0, 66.0), 36.0, 12.0);
    wall.inlay(hole, |inside| {
        let infill = DARK.block(p, coursed(p, &[(TILE / 12.0, 6); 12], 0.15, 171));
        weathered(p, infill).raised(-3.0).shaded(0.62 + 0.26 * smoothstep(0.0, 14.0, inside))
    })
}

/// Slate, with two shelves of skulls on the ends of long bones.
pub(super) fn ossuary(p: Vec2) -> Surface {
    let shelf = i32::from(p.y > 62.0);
    let from = p - vec2(64.0, [36.0, 86.0][shelf as usize]);
    let hole = rectangle(from, vec2(52.0, 18.0), 3.0);
    let end = voronoi(p, [18, 18], 172);
    let stacked = Surface::new(SOOT, -5.0)
        .inlay((3.1 - end.local.length()).min(from.y), |inside| {
            bone(p, end.seed).shaded(0.6).raised(-4.0 + 1.5 * bevel(inside, 2.0))
        });
    let seed = seed_at(ivec2(((from.x + 50.0) / 25.0) as i32, shelf), 173);
    let local = vec2(repeat(from.x + 12.5, 25.0), from.y - 1.0) + scatter(seed) * 1.2;
    let local = local + vec2(0.2 * local.y * scatter(!seed).x, 0.0);
    let recess =
        skull(stacked, local, bone(p, seed)).shaded(0.55 + 0.45 * smoothstep(0.0, 6.0, hole));
    slate(p)
        .inlay(hole + 3.5, |inside| slate(p).shaded(1.15).raised(1.5 * bevel(inside, 2.0)))
        .inlay(hole, |_| recess)
}

fn bone(p: Vec2, seed: u32) -> Surface {
    let age = 0.1 + 0.3 * random(seed, 0) + 0.2 * fractal(p, [20, 20], 2, 174);
    Surface::new(IVORY, 0.0).stained(OAK[1], age).glossy(0.15)
}

/// Puts a skull on `behind`; `from` is the point, measured from between its eyes.
fn skull(behind: Surface, from: Vec2, bone: Surface) -> Surface {
    let cranium = 10.8 - from.distance(vec2(0.0, -2.5));
    let jaw = rectangle(from - vec2(0.0, 8.0), vec2(6.2, 7.0), 3.5);
    let eyes = 3.2 - vec2(from.x.abs() - 4.5, from.y - 0.5).length();
    let nose = diamond((from - vec2(0.0, 5.6)) * vec2(1.3, 1.0), 2.4);
    let teeth = (0.45 - repeat(from.x, 2.4).abs()).min(2.2 - (from.y - 11.0).abs());
    behind.inlay(cranium.max(jaw), |inside| {
        let hollow = eyes.max(nose).max(teeth);
        bone.raised(-3.0 + 4.5 * bevel(inside, 7.0)).inlay(hollow, |_| Surface::new(SOOT, -0.5))
    })
}

/// A brick fireplace, with a bank of coals behind a grate.
pub(super) fn hearth(p: Vec2) -> Surface {
    let (wall, hole) = archway(p, brick(p), vec2(64.0, 88.0), 42.0, 0.0);
    let heap = p.y - 100.0 - 0.012 * (p.x - 64.0) * (p.x - 64.0);
    let warmth = smoothstep(-48.0, 6.0, heap + 5.0 * fractal(p, [8, 3], 3, 175));
    let back = brick(p).raised(-4.0).shaded(0.3).stained(ramp(&FIRE, 0.4 * warmth), 0.8 * warmth);
    let coal = voronoi(p, [14, 16], 176);
    let heat = 0.15 + 0.25 * random(coal.seed, 0) + 0.55 * smoothstep(2.2, 0.0, coal.inside);
    let grate =
        (1.4 - repeat(p.x - 64.0, 11.0).abs()).min(p.y - 106.0).max(1.4 - (p.y - 120.0).abs());
    wall.inlay(hole, |_| {
        Surface { glow: 0.9 * warmth, ..back }
            .inlay(heap + 2.0 * random(coal.seed, 1), |_| Surface {
                glow: 1.0,
                ..Surface::new(ramp(&FIRE, heat), -2.0)
            })
            .inlay(grate, |inside| iron(p).shaded(0.45).raised(bevel(inside, 1.4)))
    })
}
