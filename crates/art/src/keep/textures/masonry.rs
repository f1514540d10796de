//! Stone and brick. A bond cuts the tile into pieces, and a [`BlockStyle`] makes each a worn block.

use glam::{Vec2, Vec3, ivec2, vec2};

use super::MIDDLE;
use super::ironwork::{iron, rivet};
use crate::curve::{bearing, bevel, ramp, repeat, smoothstep};
use crate::keep::palette::{CLAY, GRANITE, GREENS, LIMESTONE, MORTAR, SLATE, SOOT};
use crate::noise::{PatternPiece, TILE, fractal, perlin, random, scatter, seed_at, voronoi, warp};
use crate::outline::{arch, rectangle, ring};
use crate::relief::Surface;

/// The colours, the cut and the wear of a wall's blocks.
pub(super) struct BlockStyle {
    tones: &'static [Vec3],
    /// Half the width of the mortar.
    joint: f32,
    /// The width of a block's rounded edge.
    bevel: f32,
    /// How far a block stands out of the mortar.
    depth: f32,
    /// How chipped and uneven it is, where 1 is rough-hewn.
    wear: f32,
}

const HEWN: BlockStyle =
    BlockStyle { tones: &GRANITE, joint: 0.8, bevel: 3.0, depth: 2.4, wear: 1.0 };
const FIRED: BlockStyle =
    BlockStyle { tones: &CLAY, joint: 0.8, bevel: 1.6, depth: 1.4, wear: 0.6 };
const TRODDEN: BlockStyle = BlockStyle { joint: 0.7, bevel: 2.4, depth: 1.5, wear: 0.75, ..HEWN };
pub(super) const DRESSED: BlockStyle =
    BlockStyle { tones: &LIMESTONE, joint: 0.5, bevel: 1.8, depth: 1.4, wear: 0.45 };
pub(super) const DARK: BlockStyle = BlockStyle { tones: &SLATE, ..DRESSED };

/// The height of each course of the keep's own walls, and its number of blocks.
const ASHLAR: [(f32, i32); 6] = [(20.0, 3), (23.0, 4), (18.0, 3), (24.0, 3), (19.0, 4), (24.0, 3)];

impl BlockStyle {
    pub(super) fn block(&self, p: Vec2, piece: PatternPiece) -> Surface {
        let grit = perlin(p, [96, 96], 1);
        let chips =
            (fractal(p, [12, 12], 2, 2) - 0.2).max(0.0) * 3.0 + fractal(p, [20, 20], 2, 3) * 0.6;
        let inside = piece.inside - self.joint - chips * self.wear;
        if inside < 0.0 {
            return Surface::new(MORTAR * (1.0 + 0.2 * grit), 0.25 * grit);
        }
        let own = p + scatter(piece.seed) * TILE;
        let flakes = fractal(own, [5, 7], 4, 4);
        let strata = smoothstep(0.0, 0.1, flakes)
            + smoothstep(0.4, 0.5, flakes)
            + smoothstep(-0.45, -0.35, flakes);
        let pits = smoothstep(0.55, 0.85, perlin(own, [44, 44], 5));
        let cracked = smoothstep(0.75, 0.8, random(piece.seed, 3));
        let crack =
            cracked * smoothstep(0.9, 0.0, voronoi(warp(own, 12, 2.5, 6), [3, 3], 7).inside);
        let face = 0.45 * strata + 0.7 * fractal(own, [9, 9], 4, 8) - 0.5 * pits
            + scatter(piece.seed).dot(piece.local) * 0.04;
        let height =
            (self.depth + face * self.wear) * bevel(inside, self.bevel) - crack + 0.07 * grit;

        let tone = ramp(self.tones, random(piece.seed, 1) + 0.25 * fractal(own, [4, 4], 3, 9));
        let shade =
            0.9 + 0.18 * random(piece.seed, 2) + 0.08 * fractal(own, [8, 8], 4, 10) + 0.06 * grit
                - 0.08 * pits
                - 0.3 * crack;
        Surface::new(tone * shade, height).glossy(0.1)
    }
}

/// Blocks in courses, each given as its height and its number of blocks, whose joints stray by up
/// to `stray` of a block.
pub(super) fn coursed(p: Vec2, courses: &[(f32, i32)], stray: f32, seed: u32) -> PatternPiece {
    let (mut row, mut y) = (0, p.y.rem_euclid(TILE));
    while row + 1 < courses.len() && y >= courses[row].0 {
        y -= courses[row].0;
        row += 1;
    }
    let (height, count) = courses[row];
    let seed_of = |n: i32| seed_at(ivec2(n.rem_euclid(count), row as i32), seed);
    let joint = |n: i32| {
        let along = n as f32 + 0.5 * (row % 2) as f32 + 0.25 + stray * scatter(!seed_of(n)).x;
        along * TILE / count as f32
    };
    let n = (-2..=count).rfind(|&n| joint(n) <= p.x).unwrap_or(-3);
    let half = vec2(joint(n + 1) - joint(n), height) / 2.0;
    let local = vec2(p.x - joint(n), y) - half;
    PatternPiece { seed: seed_of(n), inside: rectangle(local, half, 2.5), local }
}

/// Streaks a wall with damp, and darkens it where it meets the floor and the ceiling.
pub(super) fn weathered(p: Vec2, wall: Surface) -> Surface {
    let streaks = smoothstep(0.0, 0.9, fractal(p, [14, 1], 3, 11)) * smoothstep(110.0, 0.0, p.y);
    let foot = smoothstep(96.0, 132.0, p.y + 10.0 * fractal(p, [6, 3], 3, 12));
    wall.shaded(1.03 - 0.16 * streaks - 0.25 * foot - 0.2 * smoothstep(18.0, -4.0, p.y))
}

pub(super) fn brick(p: Vec2) -> Surface {
    weathered(p, FIRED.block(p, coursed(warp(p, 4, 0.5, 13), &[(12.8, 4); 10], 0.06, 14)))
}

pub(super) fn stone(p: Vec2) -> Surface {
    weathered(p, HEWN.block(p, coursed(warp(p, 4, 1.0, 15), &ASHLAR, 0.17, 16)))
}

pub(super) fn moss(p: Vec2) -> Surface {
    let piece = voronoi(warp(p, 5, 2.0, 17), [4, 6], 18);
    let rubble = BlockStyle { bevel: 5.0, depth: 3.6, ..HEWN }.block(p, piece);
    let tufts = fractal(p, [40, 40], 2, 19);
    let damp = fractal(p, [3, 3], 4, 20)
        + 0.45 * smoothstep(4.0, 0.0, piece.inside)
        + 0.5 * smoothstep(70.0, 128.0, p.y)
        + 0.3 * tufts;
    let growth = smoothstep(0.3, 0.6, damp);
    let green = ramp(&GREENS, 0.5 + 0.45 * tufts + 0.3 * perlin(p, [7, 7], 21));
    weathered(p, rubble.stained(green, 0.9 * growth).raised(growth * (0.9 + 0.5 * tufts)))
}

pub(super) fn flagstone(p: Vec2) -> Surface {
    let courses = [(36.0, 3), (28.0, 3), (38.0, 2), (26.0, 3)];
    let piece = coursed(warp(p, 3, 1.6, 22) + vec2(0.0, 11.0), &courses, 0.2, 23);
    TRODDEN.block(p, piece).shaded(0.86 + 0.1 * smoothstep(0.0, 9.0, piece.inside))
}

pub(super) fn cobbles(p: Vec2) -> Surface {
    let piece = voronoi(warp(p, 6, 1.0, 150), [7, 7], 151);
    BlockStyle { bevel: 5.0, depth: 2.6, wear: 0.5, ..HEWN }.block(p, piece).shaded(0.92)
}

/// Battlements. Their gaps come down to the height of the eye, so only sky shows through them.
pub(super) fn parapet(p: Vec2) -> Surface {
    let across = repeat(p.x, 64.0).abs();
    let top = if across < 17.0 { 36.0 } else { 63.0 };
    let courses = [(21.0, 4), (22.0, 4), (21.0, 4), (22.0, 3), (21.0, 4), (21.0, 3)];
    let wall = HEWN.block(p, coursed(warp(p, 4, 0.6, 152), &courses, 0.1, 153));
    let (merlon, gap) = (vec2(across, p.y - 40.0), vec2(32.0 - across, p.y - 67.0));
    let coping = |local: Vec2, seed| {
        move |inside: f32| {
            DRESSED.block(p, PatternPiece { seed, inside: inside + 0.8, local }).raised(2.0)
        }
    };
    // A gap above the wall catches no shadow, which would hang in the air.
    Surface { height: 9.0, ..Surface::default() }
        .inlay(p.y - top, |_| weathered(p, wall))
        .inlay(rectangle(merlon, vec2(19.0, 4.5), 1.0), coping(merlon, 154))
        .inlay(rectangle(gap, vec2(15.0, 4.0), 0.5), coping(gap, 155))
}

/// Dressed quoins, with the iron track that the door runs in.
pub(super) fn jamb(p: Vec2) -> Surface {
    let across = (p.x - MIDDLE.x).abs();
    let local = vec2(across - 38.0, repeat(p.y - 12.8, 25.6));
    let seed = seed_at((p / vec2(64.0, 25.6)).as_ivec2(), 24);
    let piece = PatternPiece { seed, inside: rectangle(local, vec2(26.0, 12.8), 2.0), local };
    let wall = DRESSED.block(p, piece).inlay(13.0 - across, |inside| {
        let track = iron(p).raised(2.0 + bevel(inside, 1.5));
        rivet(track, vec2(across - 8.5, repeat(p.y - 8.0, 16.0)), 2.0)
    });
    weathered(p, wall.inlay(4.0 - across, |_| Surface::new(SOOT * 1.6, -1.0)))
}

/// One bay of a ribbed vault, from below.
pub(super) fn vault(p: Vec2) -> Surface {
    let from = (p - MIDDLE).abs();
    let (outward, sideways) = (from.max_element(), from.min_element());
    let web = if from.x > from.y { vec2(p.y, p.x) } else { p };
    let infill = BlockStyle { tones: &GRANITE, ..DRESSED }
        .block(p, coursed(web, &[(TILE / 12.0, 6); 12], 0.1, 25));
    let rib = |inside: f32, along: f32| {
        let seed = seed_at(ivec2((along / 16.0).round() as i32, 0), 26);
        let piece = PatternPiece {
            seed,
            inside: (inside + 1.0).min(8.0 - repeat(along, 16.0).abs()),
            local: Vec2::ZERO,
        };
        DRESSED.block(p, piece).raised(1.5 + 3.0 * bevel(inside, 4.5))
    };
    let petals = repeat(bearing(p - MIDDLE), 0.125).abs() * 16.0;
    infill
        .shaded(0.8 + 0.18 * smoothstep(0.0, 26.0, (outward - sideways).min(64.0 - outward)))
        .inlay(4.5 - (outward - sideways) * 0.707, |inside| rib(inside, outward))
        .inlay(outward - 58.0, |inside| rib(inside, sideways))
        .inlay(12.0 - from.length(), |inside| {
            let carving =
                bevel(inside - 2.5 * petals * petals, 3.0) - bevel(ring(from, 4.0, 1.0), 1.0);
            Surface::new(LIMESTONE[1] * (1.0 + 0.06 * perlin(p, [64, 64], 27)), 6.0 + 2.0 * carving)
        })
}

/// `wall` pierced by a pointed arch that springs from `spring`, and how far `p` is inside the hole.
pub(super) fn archway(
    p: Vec2,
    wall: Surface,
    spring: Vec2,
    half: f32,
    point: f32,
) -> (Surface, f32) {
    const RING: f32 = 11.0;
    let from = p - spring;
    let hole = arch(from, half, point);
    let along = if from.y > 0.0 {
        -from.y
    } else {
        bearing(vec2(from.x.abs() + point, -from.y)) * std::f32::consts::TAU * (half + point)
    };
    let local = vec2(hole + RING / 2.0, repeat(along, 15.0));
    let seed = seed_at(ivec2((along / 15.0).round() as i32, i32::from(from.x > 0.0)), 28);
    let inside = rectangle(local, vec2(RING / 2.0 + 0.6, 7.5), 1.0);
    let voussoir =
        |_| weathered(p, DRESSED.block(p, PatternPiece { seed, inside, local })).raised(2.5);
    (wall.inlay(hole + RING, voussoir), hole)
}
