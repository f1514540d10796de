//! Things made of oak boards.

use glam::{Vec2, ivec2, vec2};

use super::MIDDLE;
use super::ironwork::{iron, rivet};
use super::masonry::{coursed, weathered};
use crate::curve::{bell, bevel, ramp, repeat, sin, smoothstep};
use crate::keep::badge::crescent;
use crate::keep::palette::{GOLD, OAK, SOOT};
use crate::noise::{PatternPiece, TILE, fractal, perlin, random, scatter, seed_at};
use crate::outline::{diamond, rectangle, ring, stroke};
use crate::relief::Surface;

/// Timber whose grain runs along x, with one knot in a tile.
pub(super) fn oak(p: Vec2, seed: u32) -> Surface {
    let own = p + scatter(seed) * TILE;
    let knot = bell(vec2(repeat(own.x, TILE) * 0.5, repeat(own.y, TILE / 2.0)).length(), 3.0);
    let rings = sin(own.y / 4.0 + 2.2 * fractal(own, [2, 6], 2, 40) + 3.0 * knot);
    let fibres = fractal(own, [5, 70], 2, 41);
    let split = smoothstep(0.62, 0.85, perlin(own, [3, 50], 42));
    let tone = 0.42
        + 0.3 * random(seed, 1)
        + 0.1 * rings
        + 0.2 * fibres
        + 0.2 * fractal(own, [2, 5], 3, 43)
        - 0.5 * knot
        - 0.35 * split;
    Surface::new(ramp(&OAK, tone), 0.08 * rings + 0.15 * fibres - 0.5 * split).glossy(0.12)
}

/// Timber whose grain runs along y.
pub(super) fn upright_oak(p: Vec2, seed: u32) -> Surface {
    oak(vec2(p.y, p.x), seed)
}

fn board(timber: Surface, inside: f32) -> Surface {
    timber.raised(1.5 * bevel(inside - 0.4, 1.6)).shaded(0.5 + 0.5 * smoothstep(0.1, 0.9, inside))
}

/// Upright boards of one `width`.
fn boarding(p: Vec2, width: f32, seed: u32) -> Surface {
    let timber = upright_oak(p, seed_at(ivec2((p.x / width) as i32, 0), seed));
    board(timber, repeat(p.x, width).abs() + 0.25 * perlin(p, [16, 8], seed))
}

pub(super) fn planks(p: Vec2) -> Surface {
    let PatternPiece { seed, inside, local } =
        coursed(p + vec2(0.0, 5.0), &[(16.0, 1); 8], 0.24, 44);
    let nail = vec2(local.x.abs() - 59.5, local.y.abs() - 3.5);
    rivet(board(oak(p, seed), inside), nail, 1.1)
}

pub(super) fn panelling(p: Vec2) -> Surface {
    let rail = |middle: f32, half: f32| half - (p.y - middle).abs();
    let across = repeat(p.x - 32.0, 64.0);
    let field = rectangle(vec2(across, p.y - 101.0), vec2(23.0, 12.0), 0.5);
    let beam = |seed| move |inside| oak(p, seed).shaded(0.9).raised(3.0 + 2.0 * bevel(inside, 2.0));
    let wall = boarding(p, 16.0, 45)
        .inlay(p.y - 82.0, |_| {
            let moulding = 1.6 * smoothstep(2.0, 6.0, field) - 2.2 * smoothstep(-1.5, 0.5, field);
            oak(p, 46 + u32::from(field > 0.0)).raised(2.5 + moulding)
        })
        .inlay(5.0 - repeat(p.x, TILE).abs(), |inside| {
            upright_oak(p, 48).shaded(0.9).raised(2.5 + 1.5 * bevel(inside, 2.0))
        })
        .inlay(rail(3.0, 8.0), beam(49))
        .inlay(rail(80.0, 4.0), beam(50))
        .inlay(rail(126.0, 7.0), beam(51));
    weathered(p, rivet(wall, vec2(repeat(p.x - 16.0, 32.0), p.y - 5.0), 1.8))
}

/// Boards on joists on a strapped beam, from below.
pub(super) fn beams(p: Vec2) -> Surface {
    let (beam, joist) = (p.x - MIDDLE.x, repeat(p.y - 16.0, 32.0));
    let clear = (beam.abs() - 13.0).min(joist.abs() - 5.0);
    boarding(p, 16.0, 52)
        .shaded(0.74 + 0.2 * smoothstep(0.0, 9.0, clear))
        .inlay(5.0 - joist.abs(), |inside| {
            let seed = 53 + (p.y / 32.0) as u32;
            oak(p, seed)
                .shaded(0.7 + 0.28 * smoothstep(12.0, 26.0, beam.abs()))
                .raised(2.5 + 2.0 * bevel(inside, 1.8))
        })
        .inlay(13.0 - beam.abs(), |inside| {
            let timber = upright_oak(p, 57).raised(5.5 + 3.0 * bevel(inside, 3.0));
            let strap = repeat(p.y - 32.0, 64.0);
            timber.inlay(3.5 - strap.abs(), |edge| {
                rivet(
                    iron(p).raised(timber.height + bevel(edge, 1.0)),
                    vec2(beam.abs() - 6.5, strap),
                    1.8,
                )
            })
        })
}

/// The door slides to the right, so its ring is on the left.
pub(super) fn door(p: Vec2) -> Surface {
    let strap = vec2(p.x, (p.y - 64.0).abs() - 38.0);
    let spearhead = diamond((strap - vec2(22.0, 0.0)) * vec2(0.7, 1.0), 9.0);
    let scroll = ring(vec2(strap.x - 98.0, strap.y.abs() - 10.0), 7.0, 1.6)
        .min(strap.x + strap.y.abs() - 103.0);
    let hinge = (4.5 - strap.y.abs()).min(p.x - 22.0).max(spearhead).max(scroll);
    let frame = 4.5 - rectangle(p - MIDDLE, MIDDLE, 0.0);
    let forged = |inside| iron(p).raised(2.0 + 1.2 * bevel(inside, 1.4));
    let lock = p - vec2(22.0, 62.0);

    let mut door = boarding(p, TILE / 7.0, 58).shaded(0.97).inlay(hinge.max(frame), forged);
    if p.x > 16.0 {
        door = rivet(door, vec2(repeat(p.x - 22.0, 16.0), strap.y), 2.2);
    }
    if p.x > 40.0 {
        door = rivet(door, vec2(repeat(p.x - 64.0, TILE / 7.0), (p.y - 64.0).abs() - 9.0), 2.0);
    }
    let brass = |height| Surface::new(GOLD * 0.85, height).glossy(1.0);
    let door = door
        .inlay(rectangle(lock - vec2(0.0, 3.0), vec2(9.0, 17.0), 4.0), forged)
        .inlay(stroke(lock, &[[0.0, 12.0], [0.0, 16.0]], 1.3), |_| Surface::new(SOOT, 2.0))
        .inlay(ring(lock, 8.0, 1.9), |inside| brass(4.5 + 2.0 * bevel(inside, 1.9)))
        .inlay(3.4 - lock.distance(vec2(0.0, -8.0)), |inside| {
            brass(5.5 + 2.5 * bevel(inside, 3.4))
        });
    weathered(p, door)
}

/// A board that reads KEEP, hung from a nail.
pub(super) fn sign(p: Vec2) -> Surface {
    const K: &[[f32; 2]] = &[[0., 0.], [0., 14.], [0., 8.], [8., 0.], [2.5, 5.5], [8., 14.]];
    const E: &[[f32; 2]] =
        &[[8., 0.], [0., 0.], [0., 7.], [6., 7.], [0., 7.], [0., 14.], [8., 14.]];
    const P: &[[f32; 2]] = &[[0., 14.], [0., 0.], [6., 0.], [8., 2.], [8., 6.], [6., 8.], [0., 8.]];
    let from = p - vec2(64.0, 56.0);
    let letters = [(K, -25.0), (E, -11.0), (E, 3.0), (P, 17.0)]
        .map(|(letter, x)| stroke(from - vec2(x, -3.0), letter, 1.4));
    let gilding = letters.into_iter().fold(crescent(from + vec2(0.0, 12.0), 5.5), f32::max);
    let notch = (from.abs() - vec2(37.0, 21.0)).length() - 5.0;
    let plaque = rectangle(from, vec2(37.0, 21.0), 1.0).min(notch);
    let chain =
        stroke(from, &[[-26.0, -20.0], [0.0, -38.0], [26.0, -20.0]], 1.1 + 0.4 * sin(p.x / 3.5));
    let sign = Surface::default()
        .inlay(chain, |inside| iron(p).raised(1.0 + bevel(inside, 1.2)))
        .inlay(plaque, |inside| {
            let sunk = smoothstep(3.0, 4.5, inside);
            oak(p, 59).shaded(1.0 - 0.4 * sunk).raised(2.5 + 2.0 * bevel(inside, 1.5) - 1.5 * sunk)
        })
        .inlay(gilding, |inside| Surface::new(GOLD, 3.2 + 0.8 * bevel(inside, 1.4)).glossy(0.7));
    rivet(sign, from + vec2(0.0, 38.0), 2.8)
}
