//! Crimson cloth worked with gold.

use glam::{Vec2, vec2};

use super::ironwork::iron;
use super::masonry::flagstone;
use crate::curve::{bevel, mix, repeat, sin, smoothstep};
use crate::keep::badge::crescent;
use crate::keep::palette::{AZURE, CRIMSON, GOLD, IVORY, SOOT};
use crate::noise::{fractal, perlin};
use crate::outline::{diamond, rectangle, ring, stroke};
use crate::relief::Surface;

/// A swallow-tailed banner on a rod.
pub(super) fn banner(p: Vec2) -> Surface {
    let slack = smoothstep(0.0, 110.0, p.y);
    let folds = sin(p.x / 17.0 + 0.35 * perlin(p, [3, 2], 90)) * (0.6 + 1.3 * slack);
    let from = vec2(p.x - 64.0 + 0.7 * sin(p.y / 60.0) * slack, p.y + 0.5 * folds);
    let cut = (26.0 - from.x.abs()).min((94.0 + 0.7 * from.x.abs() - from.y) * 0.82);
    let badge = from - vec2(0.0, 54.0);
    let star = diamond((badge + vec2(0.0, 8.0)) * vec2(1.0, 0.65), 4.5);
    let chevron = stroke(from, &[[-13.0, 85.0], [0.0, 76.0], [13.0, 85.0]], 1.6);
    let trim = (1.1 - (cut - 4.0).abs()).max(1.1 - (from.y - 25.0).abs()).min(cut - 2.9);
    let thread = smoothstep(-0.3, 0.3, trim.max(crescent(badge, 15.0)).max(star).max(chevron));
    let weave = 1.0 + 0.07 * perlin(p, [96, 96], 91) + 0.1 * fractal(p, [8, 4], 3, 92);
    let cloth = Surface::new(mix(CRIMSON, GOLD, thread) * weave, 3.5 + folds + 0.3 * thread);
    let finial = 3.6 - vec2((p.x - 64.0).abs() - 34.0, p.y - 13.0).length();
    Surface::default()
        .inlay(stroke(p, &[[30.0, 13.0], [98.0, 13.0]], 1.8), |inside| {
            iron(p).raised(1.5 + 1.8 * bevel(inside, 1.8))
        })
        .inlay(finial, |inside| Surface::new(GOLD, 2.0 + 3.0 * bevel(inside, 3.6)).glossy(0.8))
        .inlay(cut.min(p.y - 17.0), |_| cloth)
        .inlay(
            rectangle(vec2(repeat(from.x, 14.5), p.y - 14.0), vec2(4.0, 4.0), 1.0).min(cut),
            |_| cloth,
        )
}

/// A runner that goes from west to east, on flagstones.
pub(super) fn carpet(p: Vec2) -> Surface {
    let across = (p.y - 64.0).abs();
    let medallion = vec2(p.x - 64.0, across);
    let link = vec2(repeat(p.x, 128.0), across);
    let border = vec2(repeat(p.x, 16.0), across - 42.0);
    let line = |inside: f32, half: f32| half - inside.abs();
    let gold = [
        line(across - 49.0, 1.0),
        line(across - 35.0, 1.0),
        diamond(border, 4.0),
        line(diamond(medallion * vec2(0.7, 1.0), 27.0), 0.9),
        ring(medallion, 9.0, 1.0),
        diamond(medallion, 5.0),
        line(diamond(link, 9.0), 0.9),
    ];
    let dark = line(across - 42.0, 7.0).max(diamond(medallion * vec2(0.7, 1.0), 20.0));
    let pile = perlin(p, [96, 96], 93);
    let wool = Surface::new(mix(CRIMSON, SOOT, 0.2), 2.6 + 0.12 * pile)
        .stained(mix(AZURE, SOOT, 0.55), 0.8 * smoothstep(-0.3, 0.3, dark))
        .stained(
            GOLD * 0.9,
            0.85 * smoothstep(-0.3, 0.3, gold.into_iter().fold(f32::MIN, f32::max)),
        )
        .stained(IVORY * 0.6, 0.25 * smoothstep(0.0, 0.9, fractal(p, [3, 5], 5, 94)))
        .shaded(1.0 + 0.1 * pile);
    flagstone(p).inlay(53.0 - across + 0.4 * perlin(p, [12, 2], 95), |inside| {
        wool.raised(bevel(inside, 1.5))
    })
}
