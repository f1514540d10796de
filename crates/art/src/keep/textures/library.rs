//! A bookcase.

use glam::{Vec2, Vec3, ivec2, vec2};

use super::joinery::{oak, upright_oak};
use crate::colour::rgb;
use crate::curve::{bevel, repeat, smoothstep};
use crate::keep::palette::{GOLD, IVORY};
use crate::noise::{TILE, fractal, random, seed_at};
use crate::outline::rectangle;
use crate::relief::Surface;

const LEATHERS: [Vec3; 7] = [
    rgb(0xc0524a),
    rgb(0x5c7cb4),
    rgb(0x62966c),
    rgb(0xc09460),
    rgb(0xe0d0ac),
    rgb(0xa8684c),
    rgb(0x9c6088),
];
const SHELF: f32 = 30.0;

pub(super) fn books(p: Vec2) -> Surface {
    let shelf = ((p.y - 6.0) / SHELF).floor();
    let above = (shelf + 1.0) * SHELF + 2.0 - p.y;
    let back = upright_oak(p, 60).shaded(0.5).raised(-3.0);
    let edge = |timber: Surface, inside| timber.raised(4.0 + 1.5 * bevel(inside, 1.5));
    row(p, above, shelf as i32)
        .unwrap_or(back)
        .inlay(2.0 - (above + 2.0).abs(), |inside| edge(oak(p, 61), inside))
        .inlay(6.0 - repeat(p.y, TILE).abs(), |inside| edge(oak(p, 62), inside))
        .inlay(5.0 - repeat(p.x, TILE).abs(), |inside| edge(upright_oak(p, 63), inside).raised(0.5))
}

/// The book that is `above` a shelf at `p`, if there is one.
fn row(p: Vec2, above: f32, shelf: i32) -> Option<Surface> {
    let mut left = 5.0;
    for nth in 0.. {
        // Neighbours often share a binding, as the volumes of one work do.
        let own = seed_at(ivec2(nth, shelf), 64);
        let seed = if random(own, 0) < 0.5 { seed_at(ivec2(nth / 3, shelf), 65) } else { own };
        let size = vec2(4.5 + 4.0 * random(seed, 1), 17.0 + 8.0 * random(seed, 2));
        if p.x < left + size.x {
            let local = vec2(p.x - left, above) - size / 2.0;
            let there = random(own, 3) > 0.06 && rectangle(local, size / 2.0 - 0.15, 1.0) > 0.0;
            return there.then(|| spine(p, local, size / 2.0, seed).raised(1.5 * random(own, 4)));
        }
        left += size.x;
    }
    None
}

fn spine(p: Vec2, local: Vec2, half: Vec2, seed: u32) -> Surface {
    let leather = LEATHERS[(random(seed, 5) * LEATHERS.len() as f32) as usize];
    let band = smoothstep(1.0, 0.4, (local.y.abs() - half.y + 3.0).abs());
    let label = rectangle(local - vec2(0.0, 2.0), vec2(half.x - 1.3, 2.2), 0.3);
    let labelled = if random(seed, 6) < 0.45 { smoothstep(0.0, 0.3, label) } else { 0.0 };
    Surface::new(leather, 1.5 * bevel(half.x - local.x.abs(), half.x) + 0.3 * band)
        .stained(GOLD, 0.8 * band)
        .stained(IVORY, 0.75 * labelled)
        .shaded(0.98 + 0.12 * fractal(p, [24, 16], 3, 66))
        .glossy(0.25)
}
