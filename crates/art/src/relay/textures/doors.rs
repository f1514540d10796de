//! Doors, their jamb, and the field that leads to another level.

use glam::{Vec2, Vec3, vec2};

use super::MIDDLE;
use super::fittings::*;
use crate::curve::{bearing, mix, repeat, sharpen, sin, smoothstep};
use crate::outline::{chamfered, ring, stroke};
use crate::relay::font::lettering;
use crate::relay::palette::*;
use crate::relief::Surface;

/// A leaf of one `colour` in a dark surround, with stripes at its foot.
fn leaf(p: Vec2, colour: Vec3) -> Surface {
    let from = p - MIDDLE;
    let outline = chamfered(from, vec2(56.0, 59.0), 16.0);
    let paint = if p.y > 108.0 { stripes(p, 16.0) } else { colour };
    let leaf = plate(GRAPHITE * 1.25, 3.0)(chamfered(from, MIDDLE, 0.0))
        .inlay(outline + 2.0, |_| recess(-1.0))
        .inlay(outline, plate(paint, 1.5))
        .inlay((0.8 - (p.y - 108.0).abs()).min(outline), |_| recess(0.5));
    with_bolt(leaf, from.abs() - 57.0)
}

pub(super) fn door(p: Vec2) -> Surface {
    let folded = vec2((p.x - 64.0).abs(), p.y);
    let port = between(p, [38.0, 20.0], [90.0, 42.0], 6.0);
    let sheen = smoothstep(5.0, 3.0, repeat(p.x + p.y, 34.0).abs());
    let chevron = stroke(
        vec2(repeat(p.x - 64.0, 14.0), p.y - 66.0),
        &[[-3.0, -5.0], [2.0, 0.0], [-3.0, 5.0]],
        1.7,
    );
    let door = leaf(p, ORANGE)
        .inlay(between(p, [8.0, 54.0], [120.0, 78.0], 0.0), plate(WHITE, 3.0))
        .inlay(port + 4.0, plate(WHITE, 3.0))
        .inlay(port, |_| Surface::new(mix(BLACK, NAVY, 0.45 + 0.4 * sheen), 0.0))
        .inlay(between(p, [38.0, 57.0], [90.0, 75.0], 3.0), |_| recess(2.0))
        .inlay(chevron.min(21.0 - folded.x), lamp(CYAN, 2.0))
        .inlay(between(folded, [8.0, 86.0], [44.0, 101.0], 2.0), |_| slats(p.y, 5.0, 1.5))
        .inlay(between(folded, [42.0, 59.0], [48.0, 73.0], 1.0), |_| recess(1.0));
    streaked(p, door)
}

/// One in its keycard's `colour`. It has that colour's `initial` too, for the colour-blind.
pub(super) fn locked(p: Vec2, colour: Vec3, initial: &str) -> Surface {
    let from = p - vec2(64.0, 56.0);
    let badge = chamfered(from, Vec2::splat(22.0), 11.0);
    let door = leaf(p, WHITE * 0.95)
        .inlay(between(p, [8.0, 40.0], [120.0, 72.0], 0.0), plate(colour * 0.8, 2.5))
        .inlay(badge + 5.0, plate(GRAPHITE, 4.0))
        .inlay(badge, |inside| glowing(colour * if inside < 2.5 { 1.0 } else { 0.35 }, 3.0))
        .inlay(lettering(from, initial, 3.0), |_| glowing(mix(colour, Vec3::ONE, 0.7), 3.0));
    let bars = vec2(from.x.abs(), (p.y - 56.0).abs());
    streaked(p, with_lamp(door, between(bars, [-30.0, 37.0], [30.0, 41.0], 1.0), colour))
}

pub(super) fn bulkhead(p: Vec2) -> Surface {
    let from = p - MIDDLE;
    let seam = from.y - 7.0 * (2.0 * smoothstep(5.0, 11.0, repeat(from.x, 32.0).abs()) - 1.0);
    let face = chamfered(from, vec2(56.0, 59.0), 16.0);
    let clamp = chamfered(vec2(from.x.abs() - 38.0, from.y), vec2(7.0, 42.0), 4.0);
    let door = leaf(p, STEEL * 0.85)
        .inlay((20.0 - from.y.abs()).min(face), plate(stripes(p, 24.0), 2.5))
        .inlay((1.5 - seam.abs()).min(face), |_| Surface::new(BLACK, -1.0))
        .inlay(clamp, plate(GRAPHITE * 1.4, 6.0))
        .inlay(clamp - 4.0, |_| pipe(WHITE, from.x.abs() - 38.0, 3.0).raised(4.0))
        .inlay(between(p, [40.0, 86.0], [88.0, 102.0], 2.0), |_| slats(p.x, 6.0, 1.5));
    let lamp = between(p, [46.0, 22.0], [82.0, 30.0], 3.0);
    streaked(p, with_lamp(door, lamp, AMBER))
}

pub(super) fn airlock(p: Vec2) -> Surface {
    let from = p - vec2(64.0, 60.0);
    let turn = bearing(from);
    let dogs = ring(from, 40.0, 6.0).min(40.0 * 6.3 * (0.022 - repeat(turn - 0.0625, 0.125).abs()));
    let glass = mix(
        BLACK,
        ICE[1],
        smoothstep(-10.0, 16.0, from.y) + 0.5 * smoothstep(3.0, 1.0, (from.x + from.y + 8.0).abs()),
    );
    let door = leaf(p, NAVY * 1.1)
        .inlay(44.0 - from.length(), |_| recess(0.0))
        .inlay(42.0 - from.length(), plate(WHITE, 3.5))
        .inlay(ring(from, 29.0, 3.5), |_| recess(2.5))
        .inlay(
            ring(from, 29.0, 2.0).min(180.0 * (0.105 - repeat(turn, 0.25).abs())),
            lamp(ACID, 2.5),
        )
        .inlay(dogs, plate(ORANGE, 5.5))
        .inlay(19.0 - from.length(), plate(STEEL, 5.0))
        .inlay(15.0 - from.length(), |_| Surface { glow: 0.5, ..Surface::new(glass, 2.0) });
    streaked(p, door)
}

pub(super) fn jamb(p: Vec2) -> Surface {
    let from = vec2((p.x - 64.0).abs(), repeat(p.y - 32.0, 64.0));
    let wall = recess(-3.0)
        .inlay(2.0 - from.x, |_| pipe(STEEL, p.x - 64.0, 2.0).raised(-3.0))
        .inlay((from.x - 7.0).min(20.0 - from.x), plate(stripes(vec2(from.x, p.y), 16.0), 1.0))
        .inlay(between(from, [21.0, -31.5], [64.0, 31.5], 3.0), plate(STEEL, 2.5));
    let wall = with_bolt(wall, from.abs() - vec2(56.0, 24.0));
    streaked(p, with_lamp(wall, between(from, [37.0, -20.0], [41.0, 20.0], 1.0), CYAN))
}

pub(super) fn portal(p: Vec2, phase: f32) -> Surface {
    let from = p - MIDDLE;
    let opening = chamfered(from, vec2(52.0, 56.0), 18.0);
    let depth = 60.0 / (66.0 - opening);
    let hoops = sharpen(0.5 + 0.5 * sin(1.6 * depth - phase), 2) * smoothstep(50.0, 25.0, opening);
    let bright = 0.6 * hoops
        + 0.8 * smoothstep(7.0, 0.0, opening)
        + sharpen(smoothstep(15.0, 56.0, opening), 1);
    let field = mix(BLUE * 0.3, CYAN, bright.min(1.0)) + 0.6 * smoothstep(38.0, 54.0, opening);
    let frame = plate(WHITE, 4.0)(chamfered(from, MIDDLE, 0.0))
        .inlay(opening + 4.0, |_| recess(2.0))
        .inlay(opening, |_| glowing(field, 2.0));
    scuffed(p, with_bolt(frame, from.abs() - 56.0))
}
