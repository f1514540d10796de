//! The moon's ice, and its sky.

use glam::{UVec2, Vec2, uvec2, vec2};

use crate::asset::Asset;
use crate::curve::{bevel, ramp, smoothstep};
use crate::float_image::{FloatImage, Pixel};
use crate::noise::{fractal, perlin, random, scatter, voronoi, warp};
use crate::relay::palette::ICE;
use crate::relay::space::Landscape;
use crate::relief::Surface;

/// Tall, flat facets with frost on their edges. Dark joints would make it look like masonry.
pub(super) fn ice(p: Vec2) -> Surface {
    let shard = voronoi(p, [5, 1], 361);
    let facet = voronoi(warp(p, 6, 0.8, 360), [7, 2], 362);
    let tilt = scatter(facet.seed ^ shard.seed);
    let edge = smoothstep(1.6, 0.0, facet.inside.min(shard.inside));
    let tone = 0.46 + 0.1 * random(shard.seed, 0) + 0.009 * shard.local.x + 0.09 * tilt.x
        - 0.003 * facet.local.y
        + 0.07 * fractal(p, [16, 2], 3, 363)
        + 0.2 * edge * smoothstep(-0.4, 0.5, perlin(p, [4, 3], 364));
    Surface::new(ramp(&ICE, tone), 1.5 * bevel(shard.inside, 9.0)).glossy(0.3)
}

/// Drifts, with ridges that the wind has cut.
pub(super) fn snow(p: Vec2) -> Surface {
    let drift = fractal(p, [3, 3], 3, 365);
    let ridges = 1.0 - perlin(warp(p, 3, 7.0, 366), [2, 6], 367).abs();
    let tone = 0.8 + 0.07 * drift + 0.025 * perlin(p, [40, 40], 368);
    Surface::new(ramp(&ICE, tone) * 0.9, 1.4 * drift + 1.3 * ridges)
}

pub(super) fn sky() -> Asset {
    const SIZE: UVec2 = uvec2(3072, 489);
    // A level gaze sees only the lower half of the picture, and walls hide the lowest part of that.
    let landscape = Landscape {
        width: 2048.0,
        planet: vec2(1536.0, 98.0),
        radius: 62.0,
        dish: vec2(40.0, 14.0),
        pixel: 2048.0 / SIZE.x as f32,
    };
    let colour = |p: Vec2| landscape.colour(vec2(p.x, SIZE.y as f32 - p.y) * landscape.pixel);
    FloatImage::paint(SIZE, 1, |p| Pixel { colour: colour(p), alpha: 1.0, glow: 0.0 })
        .quantised(85.0)
        .into()
}
