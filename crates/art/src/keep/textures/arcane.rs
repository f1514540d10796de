//! The wall of runes and the portal, which glow.

use glam::{UVec2, Vec2, vec2};

use super::MIDDLE;
use super::masonry::{DARK, coursed, weathered};
use crate::asset::{Asset, cycle};
use crate::curve::{bearing, bell, bevel, heading, ramp, sin, smoothstep};
use crate::float_image::{FloatImage, Pixel};
use crate::keep::badge::crescent;
use crate::keep::palette::MAGIC;
use crate::noise::{PatternPiece, TILE, fractal};
use crate::outline::{diamond, rectangle, ring, stroke};
use crate::relief::{Surface, bake};

/// An invented script. Each letter is one line, which may double back on itself.
const GLYPHS: [&[[f32; 2]]; 6] = [
    &[[-4., 5.], [-4., -4.], [4., -4.], [4., 2.], [0., 2.], [0., -1.]],
    &[[-4., -5.], [4., -5.], [0., -5.], [0., -1.], [-4., 4.], [4., 4.], [0., -1.]],
    &[[-4., -4.], [-4., 1.], [0., 5.], [0., -2.], [0., 5.], [4., 1.], [4., -4.]],
    &[[0., -5.], [4., 0.], [0., 5.], [-4., 0.], [0., -5.], [0., 0.]],
    &[[3., -5.], [-3., -3.], [-4., 0.], [2., 0.], [-4., 0.], [-3., 3.], [3., 5.]],
    &[[-4., 5.], [-4., 0.], [0., -5.], [4., 0.], [4., 5.], [0., 2.]],
];

/// A carved wheel of glyphs, round which a brighter light travels.
pub(super) fn runes() -> Asset {
    let surface = |p: Vec2, phase: f32| {
        let from = p - MIDDLE;
        let wall = DARK.block(p, coursed(p, &[(TILE / 4.0, 2); 4], 0.05, 120)).inlay(
            50.0 - from.length(),
            |inside| {
                DARK.block(p, PatternPiece { seed: 122, inside, local: from })
                    .raised(2.0 * bevel(inside, 2.0))
            },
        );
        let cut = carving(from);
        let power = 0.75
            + 0.25 * sin(bearing(from) * smoothstep(14.0, 15.0, from.length()).round() - phase);
        let halo = if cut > 0.0 { 1.0 } else { 0.6 * smoothstep(-4.0, 0.5, cut) * power };
        let light = ramp(&MAGIC, power * (0.62 + 0.36 * smoothstep(-0.5, 1.0, cut)));
        Surface { glow: halo, ..weathered(p, wall).raised(-bevel(cut, 1.0)).stained(light, halo) }
    };
    Asset::strip(10, cycle(8, |phase| bake(|p| surface(p, phase))))
}

fn carving(from: Vec2) -> f32 {
    let nth = (bearing(from) * 12.0).round();
    let outward = heading(nth / 12.0);
    let upright = vec2(from.dot(outward.perp()), 35.0 - from.dot(outward));
    let glyph = stroke(upright, GLYPHS[nth as usize % GLYPHS.len()], 0.95);
    let star = diamond((from + vec2(0.0, 7.0)) * vec2(1.0, 0.6), 4.0);
    [ring(from, 44.5, 0.8), ring(from, 25.5, 0.8), 0.95 - crescent(from, 17.0).abs(), star]
        .into_iter()
        .fold(glyph, f32::max)
}

/// A whirlpool of light that thins toward its rim.
pub(super) fn portal() -> Asset {
    let pixel = |p: Vec2, phase: f32| {
        let from = p - MIDDLE;
        let radius = from.length() / 64.0;
        let twist = bearing(from) + 1.1 * radius.sqrt();
        // The pattern repeats three times round, so a third of a turn closes the loop.
        let wisps = fractal(vec2(3.0 * twist + phase, radius) * TILE, [2, 3], 4, 123);
        let arms = 0.5 + 0.5 * sin(3.0 * twist + phase + 0.2 * wisps);
        let rim = bell(rectangle(from, MIDDLE, 0.0), 2.5);
        let swirl = (0.2 + 0.45 * arms + 0.35 * wisps) * smoothstep(1.6, 0.3, radius);
        let power = swirl + 0.9 * bell(radius, 0.17) + 0.6 * rim;
        Pixel::glowing(ramp(&MAGIC, power), (0.3 + 0.8 * power).clamp(0.0, 0.94))
    };
    Asset::strip(4, cycle(12, |phase| FloatImage::paint(UVec2::splat(128), 1, |p| pixel(p, phase))))
}
