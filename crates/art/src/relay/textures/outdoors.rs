//! The moon's ice, and its sky.

use glam::{UVec2, Vec2, uvec2, vec2};

use crate::asset::Asset;
use crate::curve::{bevel, ramp, smoothstep};
use crate::float_image::{FloatImage, Pixel};
use crate::noise::{fractal, perlin, random, scatter, voronoi, warp};
use crate::relay::palette::ICE;
use crate::relay::space::Landscape;
use crate::relief::Surface;

/// Tall slabs, each broken into flat facets.
pub(super) fn ice(p: Vec2) -> Surface {
    let slab = voronoi(warp(p, 5, 2.0, 360), [4, 2], 361);
    let facet = voronoi(p, [7, 4], 362);
    let tilt = scatter(facet.seed ^ slab.seed);
    let height = 3.0 * bevel(slab.inside, 7.0) + 0.1 * slab.local.dot(scatter(slab.seed));
    let tone = 0.5 + 0.14 * random(slab.seed, 0) - 0.005 * slab.local.y
        + 0.1 * tilt.x
        + 0.006 * facet.local.dot(tilt)
        + 0.06 * fractal(p, [12, 3], 3, 363)
        + 0.14 * smoothstep(1.2, 0.0, facet.inside) * smoothstep(-0.2, 0.5, perlin(p, [4, 4], 364))
        - 0.25 * smoothstep(4.0, 0.0, slab.inside);
    Surface::new(ramp(&ICE, tone), height).glossy(0.35)
}

/// Drifts, with ridges that the wind has cut.
pub(super) fn snow(p: Vec2) -> Surface {
    let drift = fractal(p, [3, 3], 3, 365);
    let ridges = 1.0 - perlin(warp(p, 3, 7.0, 366), [2, 6], 367).abs();
    let tone = 0.8 + 0.07 * drift + 0.025 * perlin(p, [40, 40], 368);
    Surface::new(ramp(&ICE, tone) * 0.9, 1.4 * drift + 1.3 * ridges)
}

pub(super) fn sky() -> Asset {
    const SIZE: UVec2 = uvec2(2048, 326);
    // A level gaze sees only the lower half of the picture, and walls hide the lowest part of that.
    let landscape = Landscape {
        width: SIZE.x as f32,
        planet: vec2(1536.0, 108.0),
        radius: 66.0,
        dish: vec2(40.0, 14.0),
        pixel: 1.0,
    };
    let colour = |p: Vec2| landscape.colour(vec2(p.x, SIZE.y as f32 - p.y));
    FloatImage::paint(SIZE, 1, |p| Pixel { colour: colour(p), alpha: 1.0, glow: 0.0 })
        .quantised(128.0)
        .into()
}
