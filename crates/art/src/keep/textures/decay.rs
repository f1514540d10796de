//! Overlays of cracks and ivy.

use glam::{Vec2, ivec2, vec2};

use crate::curve::{bevel, heading, ramp, sin, smoothstep};
use crate::keep::palette::{GREENS, OAK, SOOT};
use crate::noise::{perlin, random, scatter, seed_at, warp};
use crate::outline::stroke;
use crate::relief::Surface;

/// The lines of the cracks, and how wide each is at its widest.
const CRACKS: [(&[[f32; 2]], f32); 5] = [
    (&[[52., 4.], [60., 24.], [54., 42.], [68., 62.], [61., 84.], [73., 104.], [69., 124.]], 2.3),
    (&[[68., 62.], [86., 55.], [93., 38.], [110., 30.]], 1.6),
    (&[[61., 84.], [42., 88.], [33., 104.], [18., 110.]], 1.6),
    (&[[54., 42.], [37., 46.], [22., 36.]], 1.3),
    (&[[64., 74.], [88., 82.], [102., 98.]], 1.3),
];

/// A split from ceiling to floor, with a faint light behind it: the mark of a wall that moves.
pub(super) fn cracks(p: Vec2) -> Surface {
    let ragged = warp(p, 18, 2.2, 165);
    let taper = smoothstep(82.0, 25.0, p.distance(vec2(64.0, 64.0)));
    let lines = CRACKS.map(|(line, half)| stroke(ragged, line, half * taper));
    Surface::default().inlay(lines.into_iter().fold(f32::MIN, f32::max), |inside| {
        let glow = 0.8 * smoothstep(1.1, 1.9, inside);
        Surface { glow, ..Surface::new(SOOT * 0.7, 0.0).stained(OAK[2] * 1.2, glow) }
    })
}

/// Ivy that spills from the top of a wall, and thins toward either side.
pub(super) fn ivy(p: Vec2) -> Surface {
    let length = |x: f32| {
        (78.0 + 40.0 * perlin(vec2(x, 9.0), [9, 1], 166)) * smoothstep(62.0, 30.0, (x - 64.0).abs())
    };
    let home = (p / 6.0).as_ivec2();
    // A tile wraps round, and the leaves at its top must cast no shadow on its foot.
    let wall = Surface { height: 9.0 * smoothstep(108.0, 120.0, p.y), ..Surface::default() };
    (0..18).fold(wall, |top, nth| {
        let cell = home + ivec2(nth % 3, nth / 3 % 3) - 1;
        let seed = seed_at(cell, 167 + nth as u32 / 9);
        let middle = (cell.as_vec2() + 0.5) * 6.0 + scatter(seed) * 3.0;
        let from = heading(0.3 * random(seed, 0) - 0.15).rotate(p - middle);
        let leaf = 4.2 - from.length() - 0.5 * from.x.abs() * smoothstep(-2.0, 3.0, from.y);
        let height = 1.0 + 2.5 * random(seed, 1);
        let grows = middle.y + 35.0 * random(seed, 3) < 1.25 * length(middle.x);
        top.inlay(if grows && height > top.height { leaf } else { 0.0 }, |inside| {
            let vein = 0.05 * sin((from.y - from.x.abs()) / 2.5);
            let tone = 0.05 + 0.6 * random(seed, 2) + vein;
            Surface::new(ramp(&GREENS, tone), height + 0.6 * bevel(inside, 2.0)).glossy(0.25)
        })
    })
}
