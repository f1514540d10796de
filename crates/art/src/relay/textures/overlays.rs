//! Textures that are partly clear: gratings, switches and signs.

use glam::{Vec2, Vec3, vec2};

use super::MIDDLE;
use super::fittings::*;
use crate::curve::{mix, repeat, smoothstep};
use crate::noise::fractal;
use crate::outline::{chamfered, stroke};
use crate::relay::font::lettering;
use crate::relay::palette::*;
use crate::relief::Surface;

/// Glass with frost round its edges.
pub(super) fn window(p: Vec2) -> Surface {
    let from = p - MIDDLE;
    let pane = chamfered(from, Vec2::splat(58.0), 12.0);
    let frost = smoothstep(13.0, -3.0, pane + 7.0 * fractal(p, [9, 9], 3, 340));
    let glint = f32::from(matches!(from.x + from.y, -52.0..-38.0 | -33.0..-29.0));
    let alpha = 0.09 + 0.45 * frost + 0.06 * glint;
    let frame = with_bolt(plate(STEEL, 1.0)(chamfered(from, MIDDLE, 0.0)), from.abs() - 58.0);
    scuffed(p, frame)
        .inlay(pane + 1.5, |_| recess(0.0))
        .inlay(pane, |_| Surface { alpha, ..Surface::new(mix(ICE[2], ICE[4], frost), 0.0) })
}

pub(super) fn railing(p: Vec2) -> Surface {
    let post = repeat(p.x - 32.0, 64.0);
    let level = |colour, y: f32, radius| Surface { height: 0.0, ..pipe(colour, p.y - y, radius) };
    let rails = Surface::default()
        .inlay(1.6 - (p.y - 95.0).abs(), |_| level(STEEL * 1.2, 95.0, 1.6))
        .inlay(1.6 - (p.y - 108.0).abs(), |_| level(STEEL * 1.2, 108.0, 1.6))
        .inlay(p.y - 120.0, |_| Surface::new(stripes(p, 16.0), 0.0))
        .inlay((3.0 - post.abs()).min(p.y - 79.0), |_| Surface {
            height: 0.0,
            ..pipe(STEEL, post, 3.0)
        })
        .inlay(3.0 - (p.y - 79.0).abs(), |_| level(YELLOW * 1.1, 79.0, 3.0));
    scuffed(p, rails)
}

/// A breaker, whose handle is up when it is `on`.
pub(super) fn lever(p: Vec2, on: bool) -> Surface {
    let from = p - MIDDLE;
    let (colour, handle, word) = if on { (ACID, 0.0, "ON") } else { (RED, 20.0, "OFF") };
    let case = chamfered(from, vec2(27.0, 37.0), 7.0);
    let folded = vec2(from.x.abs(), from.y);
    let switch = Surface::default()
        .inlay(case, plate(stripes(p, 12.0), 2.5))
        .inlay(case - 5.0, plate(STEEL, 4.0))
        .inlay(between(from, [-19.0, -28.0], [19.0, -9.0], 2.0), |_| glowing(colour * 0.4, 3.0))
        .inlay(lettering(from - vec2(0.0, -18.0), word, 2.0), |_| glowing(colour + 0.25, 3.0))
        .inlay(between(folded, [5.0, -4.0], [12.0, 26.0], 1.0), |_| recess(1.0))
        .inlay(stroke(folded, &[[8.5, 11.0], [8.5, handle]], 2.0), plate(WHITE, 6.0))
        .inlay(chamfered(from - vec2(0.0, handle), vec2(16.0, 4.0), 2.0), plate(ORANGE, 8.0));
    scuffed(p, switch)
}

pub(super) fn sign(p: Vec2, text: &str, colour: Vec3) -> Surface {
    let from = p - vec2(64.0, 38.0);
    let board = chamfered(from, vec2(56.0, 18.0), 6.0);
    Surface::default()
        .inlay(board, plate(GRAPHITE * 1.3, 3.0))
        .inlay(board - 3.0, |_| glowing(mix(BLACK * 0.6, colour, 0.1), 2.0))
        .inlay(chamfered(from.abs() - vec2(49.0, 0.0), vec2(1.0, 8.0), 0.0), lamp(colour, 2.0))
        .inlay(lettering(from, text, 2.0), |_| glowing(colour + 0.15, 2.0))
}
