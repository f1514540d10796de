//! Natural ground: grass, water and lava.

use glam::{Vec2, ivec2, vec2};

use crate::asset::{Asset, cycle};
use crate::colour::{FIRE, rgb};
use crate::curve::{bell, bevel, heading, mix, ramp, sin, smoothstep};
use crate::keep::palette::{GREENS, IVORY, OAK};
use crate::noise::{fractal, perlin, random, scatter, seed_at, voronoi, warp};
use crate::outline::stroke;
use crate::relief::{Surface, bake};

/// Blades that lie over one another on bare earth, and a few daisies.
pub(super) fn grass(p: Vec2) -> Surface {
    let lush = fractal(p, [3, 3], 3, 100);
    let mut top =
        Surface::new(mix(OAK[0], GREENS[0], 0.6) * (1.15 + 0.2 * perlin(p, [64, 64], 101)), 0.0);
    let home = (p / 4.0).as_ivec2();
    for (nth, layer) in (0..25).flat_map(|nth| [(nth, 102), (nth, 103)]) {
        let cell = home + ivec2(nth % 5, nth / 5) - 2;
        let seed = seed_at(cell & 31, layer);
        let from = p - (cell.as_vec2() + 0.5) * 4.0 - scatter(seed) * 2.0;
        let tip = scatter(!seed) * 4.5 + vec2(0.8, -1.5);
        let along = (from.dot(tip) / tip.length_squared()).clamp(0.0, 1.0);
        let height = 0.3 + along + 0.6 * random(seed, 1);
        if height > top.height && stroke(from, &[[0.0; 2], tip.into()], 0.95 - 0.55 * along) > 0.0 {
            let tone = 0.25 + 0.35 * along + 0.3 * random(seed, 2) + 0.3 * lush;
            top = Surface::new(ramp(&GREENS, tone) * 1.1, height);
        }
    }
    let daisy = voronoi(p, [6, 6], 104);
    let bloom = if random(daisy.seed, 0) < 0.25 { 1.3 - daisy.local.length() } else { 0.0 };
    top.inlay(bloom, |_| Surface::new(IVORY, 2.2))
}

/// A point that sways in a small circle, out of step with its neighbours, so that a loop closes.
fn sway(p: Vec2, phase: f32, reach: f32) -> Vec2 {
    p + heading(phase + perlin(p, [3, 3], 105)) * reach
}

/// A shallow pool, with a net of light on its bed.
pub(super) fn water() -> Asset {
    let surface = |p: Vec2, phase: f32| {
        let bent = warp(sway(p, phase, 2.2), 4, 4.0, 106);
        let net = bell(voronoi(bent, [5, 5], 107).inside, 1.3)
            * (0.65 + 0.5 * perlin(bent, [4, 4], 108))
            + 0.3 * bell(voronoi(sway(bent, -phase, 1.5), [9, 9], 109).inside, 1.0);
        let depth = 0.3 + 0.2 * fractal(bent, [3, 3], 2, 110) + 0.55 * net;
        let colour = ramp(&[rgb(0x2c5c88), rgb(0x4c94b8), rgb(0x8cccdc), rgb(0xe4f8fc)], depth);
        Surface::new(colour, 1.2 * perlin(bent, [5, 7], 111)).glossy(0.4)
    };
    Asset::strip(8, cycle(8, |phase| bake(|p| surface(p, phase))))
}

/// Plates of crust on rock that still runs.
pub(super) fn lava() -> Asset {
    let surface = |p: Vec2, phase: f32| {
        // Shifted by half a plate, so that no channel runs along the edge of the tile.
        let plate = voronoi(warp(p + 16.0, 5, 4.0, 112), [4, 4], 113);
        let shore = plate.inside - 3.2 - 3.5 * fractal(p, [3, 3], 3, 114);
        let throb = sin(phase + perlin(p, [2, 2], 115));
        if shore < 0.0 {
            let eddies = fractal(sway(p, phase, 2.5), [12, 12], 2, 116);
            let heat = 0.3 + 0.4 * smoothstep(0.0, -4.0, shore) + 0.2 * eddies + 0.08 * throb;
            return Surface { glow: 1.0, ..Surface::new(ramp(&FIRE, heat), 0.0) };
        }
        let fissure = smoothstep(0.9, 0.0, voronoi(warp(p, 12, 1.5, 117), [11, 11], 118).inside);
        let heat = smoothstep(3.5, 0.0, shore).max(0.8 * fissure * smoothstep(11.0, 1.0, shore));
        let rough = fractal(p, [14, 14], 3, 119);
        let crust = Surface::new(
            rgb(0x54464a) * (1.0 + 0.25 * rough),
            2.5 * bevel(shore, 4.0) + rough - fissure,
        );
        Surface { glow: heat, ..crust.stained(ramp(&FIRE, 0.25 * heat), heat) }
    };
    Asset::strip(10, cycle(8, |phase| bake(|p| surface(p, phase))))
}
