//! Seeded noise. The flat kinds repeat every [`TILE`] pixels both ways, so textures have no seams.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2};

use super::curve::{mix, smoothstep};

/// The side of a texture, in pixels.
pub(super) const TILE: f32 = 128.0;

fn hash(a: u32, b: u32) -> u32 {
    let mixed = (a ^ b.wrapping_mul(0x9e37_79b9)).wrapping_add(0x7f4a_7c15);
    let mixed = (mixed ^ mixed >> 16).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xc2b2_ae35);
    mixed ^ mixed >> 16
}

/// A seed for one place on a lattice.
pub(super) fn seed_at(place: IVec2, seed: u32) -> u32 {
    hash(hash(seed, place.x as u32), place.y as u32)
}

/// The `nth` random number of `seed`, from 0 to 1.
pub(super) fn random(seed: u32, nth: u32) -> f32 {
    (hash(seed, nth) >> 8) as f32 / 16_777_216.0
}

/// A point of `seed`, from -1 to 1 both ways.
pub(super) fn scatter(seed: u32) -> Vec2 {
    vec2(random(seed, 101), random(seed, 102)) * 2.0 - 1.0
}

/// Gradient noise, roughly from -1 to 1, with `counts` cells across and down a tile.
pub(super) fn perlin(p: Vec2, counts: [i32; 2], seed: u32) -> f32 {
    let counts = IVec2::from(counts);
    let at = p / TILE * counts.as_vec2();
    let ([left, right], across) = between(at.x, |x| hash(seed, x.rem_euclid(counts.x) as u32));
    let (rows, down) = between(at.y, |y| y.rem_euclid(counts.y) as u32);
    let share = smoothstep(0.0, 1.0, across);
    let mut levels = [0.0; 2];
    for (level, (row, y)) in levels.iter_mut().zip([(rows[0], down), (rows[1], down - 1.0)]) {
        let from_left = scatter(hash(left, row)).dot(vec2(across, y));
        *level = mix(from_left, scatter(hash(right, row)).dot(vec2(across - 1.0, y)), share);
    }
    mix(levels[0], levels[1], smoothstep(0.0, 1.0, down)) * 1.8
}

/// What `label` makes of the whole numbers on each side of `x`, and how far `x` is past the lower.
#[inline(always)]
fn between(x: f32, label: impl Fn(i32) -> u32) -> ([u32; 2], f32) {
    // `floor` would be a call into the system's library.
    let whole = x as i32 - i32::from(x < x as i32 as f32);
    ([label(whole), label(whole + 1)], x - whole as f32)
}

/// Layers of [`perlin`], each twice as fine as the last and a little over half as strong.
pub(super) fn fractal(p: Vec2, counts: [i32; 2], layers: u32, seed: u32) -> f32 {
    (0..layers).rev().fold(0.0, |finer, layer| {
        let shift = scatter(seed.wrapping_add(layer)) * TILE;
        finer * 0.55
            + 0.8 * perlin(p + shift, counts.map(|count| count << layer), hash(seed, layer))
    })
}

/// `p`, pushed about by a pixel or so for each unit of `strength`.
pub(super) fn warp(p: Vec2, count: i32, strength: f32, seed: u32) -> Vec2 {
    p + vec2(fractal(p, [count; 2], 2, seed), fractal(p, [count; 2], 2, !seed)) * strength
}

/// Value noise in space, from -1 to 1, on a lattice of unit cells.
pub(super) fn value_noise(p: Vec3) -> f32 {
    let [(columns, x), (rows, y), (sheets, z)] = [
        between(p.x, i32::cast_unsigned),
        between(p.y, i32::cast_unsigned),
        between(p.z, i32::cast_unsigned),
    ];
    let share =
        Vec3::new(smoothstep(0.0, 1.0, x), smoothstep(0.0, 1.0, y), smoothstep(0.0, 1.0, z));
    let mut levels = [0.0; 2];
    for (level, sheet) in levels.iter_mut().zip(sheets) {
        let [left, right] = [hash(sheet, columns[0]), hash(sheet, columns[1])];
        let near = mix(random(hash(left, rows[0]), 0), random(hash(right, rows[0]), 0), share.x);
        let far = mix(random(hash(left, rows[1]), 0), random(hash(right, rows[1]), 0), share.x);
        *level = mix(near, far, share.y);
    }
    mix(levels[0], levels[1], share.z) * 2.0 - 1.0
}

/// The piece of a pattern that a point lies in.
#[derive(Clone, Copy)]
pub(super) struct PatternPiece {
    /// The same all over the piece.
    pub seed: u32,
    /// How far the point is from the piece's edge, in pixels.
    pub inside: f32,
    /// The point, from the piece's middle.
    pub local: Vec2,
}

/// A Voronoi pattern of `counts` pieces across and down a tile, with softened corners.
pub(super) fn voronoi(p: Vec2, counts: [i32; 2], seed: u32) -> PatternPiece {
    let counts = IVec2::from(counts);
    let size = TILE / counts.as_vec2();
    let home = (p / size).floor().as_ivec2();
    let mut sites: [(u32, Vec2); 9] = std::array::from_fn(|n| {
        let cell = home + ivec2(n as i32 % 3, n as i32 / 3) - 1;
        let seed = seed_at(cell.rem_euclid(counts), seed);
        (seed, p / size - (cell.as_vec2() + 0.5 + scatter(seed) * 0.36))
    });
    sites.sort_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()));
    let (seed, near) = sites[0];
    let inside = sites[1..].iter().fold(TILE, |least, &(_, far)| {
        let across = far - near;
        let to_edge = ((far + near) * 0.5).dot(across) / (across / size).length();
        let overlap = (3.0 - (least - to_edge).abs()).max(0.0);
        least.min(to_edge) - overlap * overlap / 12.0
    });
    PatternPiece { seed, inside, local: near * size }
}
