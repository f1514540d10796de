//! Polished stone: the face of a pier, and a chequered floor.

use glam::{Vec2, Vec3, ivec2, vec2};

use super::MIDDLE;
use super::masonry::weathered;
use crate::colour::rgb;
use crate::curve::{bell, bevel, mix, repeat, smoothstep};
use crate::keep::palette::{CRIMSON, GOLD};
use crate::noise::{TILE, fractal, perlin, random, scatter, seed_at, warp};
use crate::outline::{diamond, rectangle};
use crate::relief::Surface;

const WHITE: [Vec3; 2] = [rgb(0xd2cec6), rgb(0x858a98)];
const GREY: [Vec3; 2] = [rgb(0x6e7888), rgb(0xb4bcc6)];

/// A slab of a ground colour and a vein colour.
fn veined(p: Vec2, [ground, vein]: [Vec3; 2], seed: u32) -> Surface {
    let p = warp(p + scatter(seed) * TILE, 4, 7.0, 30);
    let slanted = vec2(p.x + p.y, p.y);
    let bold =
        bell(fractal(slanted, [2, 1], 4, 31), 0.05) * smoothstep(-0.6, 0.5, perlin(p, [3, 3], 32));
    let fine = bell(fractal(slanted, [5, 3], 3, 33), 0.04);
    let cloud = 0.15 + 0.2 * fractal(p, [4, 4], 5, 34);
    Surface::new(mix(ground, vein, 0.55 * bold + 0.2 * fine + cloud), 0.0).glossy(0.25)
}

/// A fluted shaft between a capital with dentils and a moulded base.
pub(super) fn pilaster(p: Vec2) -> Surface {
    let band = |top: f32, bottom: f32| (p.y - top).min(bottom - p.y);
    let white = veined(p, WHITE, 1);
    let flute = rectangle(vec2(repeat(p.x - 64.0, 16.0), p.y - 64.0), vec2(5.0, 35.0), 5.0)
        .min(56.0 - (p.x - 64.0).abs());
    let hollow = bevel(flute, 5.0);
    let dentil = rectangle(vec2(repeat(p.x - 4.0, 8.0), p.y - 11.0), vec2(2.6, 4.0), 0.5);
    let panel = rectangle(vec2(repeat(p.x - 32.0, 64.0), p.y - 120.0), vec2(26.0, 3.5), 0.5);
    let face = white
        .raised(-3.0 * hollow)
        .shaded(1.0 - 0.08 * hollow)
        .inlay(band(6.0, 17.0), |_| white.shaded(0.75).raised(1.5))
        .inlay(dentil, |inside| white.raised(2.5 + 1.5 * bevel(inside, 1.0)))
        .inlay(band(-2.0, 7.0), |inside| white.raised(4.0 + 2.0 * bevel(inside, 1.5)))
        .inlay(band(17.0, 22.0), |inside| {
            white.stained(GOLD, 0.45).glossy(0.6).raised(1.0 + 2.5 * bevel(inside, 2.5))
        })
        .inlay(band(105.0, 112.0), |inside| white.raised(1.0 + 3.5 * bevel(inside, 3.5)))
        .inlay(band(112.0, 130.0), |inside| {
            veined(p, GREY, 2)
                .shaded(1.2)
                .raised(3.0 + 2.0 * bevel(inside, 1.5) - bevel(panel, 1.2))
        });
    weathered(p, face.raised(-0.6 * smoothstep(2.0, 0.0, 64.0 - (p.x - MIDDLE.x).abs())))
}

pub(super) fn tiles(p: Vec2) -> Surface {
    let turned = vec2(p.x + p.y, p.x - p.y + TILE) / 64.0;
    let square = turned.floor().as_ivec2();
    let middle = ivec2(square.x + square.y, square.x - square.y);
    let seed = seed_at(middle & 3, 35);
    let inside = (0.5 - (turned - turned.floor() - 0.5).abs().max_element()) * 45.0;
    let chipped = inside - 0.3 - 2.0 * (fractal(p, [14, 14], 2, 36) - 0.35).max(0.0);
    let stone = if middle.x & 1 == 0 { WHITE } else { GREY };
    let corner = vec2(repeat(p.x, 64.0), repeat(p.y, 64.0));
    veined(p, stone, seed)
        .shaded((0.94 + 0.1 * random(seed, 1)) * (0.6 + 0.4 * smoothstep(0.0, 0.7, chipped)))
        .raised(0.8 * bevel(chipped, 1.4))
        .inlay(diamond(corner, 8.0), |inside| {
            veined(p, WHITE, 3).stained(CRIMSON, 0.55).shaded(0.85).raised(0.8 * bevel(inside, 1.4))
        })
}
