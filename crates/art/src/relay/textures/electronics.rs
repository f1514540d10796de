//! Walls of machinery that blinks. `phase` is how far through its loop each is, from 0 to 1.

use glam::{Vec2, ivec2, vec2};

use super::MIDDLE;
use super::fittings::*;
use crate::curve::{bearing, mix, repeat, sharpen, sin, smoothstep};
use crate::noise::{random, seed_at};
use crate::outline::{chamfered, ring};
use crate::relay::font::lettering;
use crate::relay::palette::*;
use crate::relief::Surface;

pub(super) fn servers(p: Vec2, phase: f32) -> Surface {
    let unit = (p / vec2(64.0, 16.0)).as_ivec2();
    let from = vec2(repeat(p.x - 32.0, 64.0), repeat(p.y - 8.0, 16.0));
    let seed = seed_at(unit, 331);
    let kind = (unit.y * 3 + unit.x * 2) % 4;
    let face = [GRAPHITE * 1.3, STEEL, GRAPHITE, NAVY][kind as usize];
    let rack = recess(-2.0)
        .inlay(from.x.abs() - 27.0, plate(STEEL * 1.1, 2.5))
        .inlay(chamfered(from, vec2(26.0, 7.0), 0.0), plate(face, 1.0));
    let led = (p.x / 6.0) as u32;
    let lit = random(seed, led + 32 * (4.0 * phase) as u32 * (led % 2)) < 0.6;
    let colour = [CYAN, CYAN, CYAN, ACID, AMBER][(5.0 * random(seed, 200)) as usize];
    let leds = (1.5 - repeat(p.x - 2.5, 6.0).abs()).min(2.0 - from.y.abs());
    let with_leds = |rack: Surface, inside: f32| {
        rack.inlay(inside, |_| recess(0.0)).inlay(leds.min(inside - 1.0), |_| {
            if lit { glowing(colour, 0.0) } else { Surface::new(colour * 0.25, 0.0) }
        })
    };
    let level = -14.0 + 34.0 * random(seed, (4.0 * phase) as u32);
    let rack = match kind {
        0 => with_leds(rack, between(from, [-22.0, -4.0], [22.0, 4.0], 0.0)),
        1 => {
            rack.inlay(between(from, [-22.0, -4.0], [22.0, 4.0], 0.0), |_| slats(from.x, 11.0, 1.5))
        }
        2 => rack
            .inlay(between(from, [-22.0, -3.0], [22.0, 3.0], 0.0), |_| recess(0.0))
            .inlay(between(from, [-21.0, -1.0], [level, 1.0], 0.0), lamp(CYAN, 0.0)),
        _ => with_leds(rack, between(from, [4.0, -4.0], [22.0, 4.0], 0.0))
            .inlay(between(from, [-22.0, -4.0], [0.0, 4.0], 0.0), |_| slats(p.y, 4.0, 1.0)),
    };
    scuffed(p, rack.inlay(0.8 - repeat(p.x, 64.0).abs(), |_| recess(0.0)))
}

pub(super) fn console(p: Vec2, phase: f32) -> Surface {
    let screen = |wall: Surface, inside: f32, colour, trace: f32| {
        let picture = mix(
            BLACK * 0.5,
            colour,
            0.1 + 0.08 * smoothstep(0.0, 9.0, inside) + 0.85 * trace.clamp(0.0, 1.0),
        );
        wall.inlay(inside + 2.0, |_| recess(0.5)).inlay(inside, |_| glowing(picture, 0.5))
    };
    let wall = Surface::new(GRAPHITE, -1.0)
        .inlay(6.0 - repeat(p.y, 128.0).abs(), plate(STEEL * 0.75, 2.0))
        .inlay(between(p, [2.0, 8.0], [126.0, 82.0], 5.0), plate(STEEL, 2.0))
        .inlay(between(p, [2.0, 84.0], [126.0, 104.0], 3.0), plate(WHITE, 5.0))
        .inlay(between(p, [8.0, 107.0], [120.0, 120.0], 2.0), |_| slats(p.x, 4.0, 1.0).shaded(0.8));

    let swing = 13.0 * smoothstep(34.0, 4.0, (p.x - 43.0).abs()) * sin(p.x / 19.0 - phase);
    let graph = f32::from(lattice(p - 0.5, 10.0).abs().min_element() < 0.5) * 0.14;
    let wave = smoothstep(2.2, 0.6, (p.y - 34.0 - swing).abs()) + graph;
    let wall = screen(wall, between(p, [9.0, 15.0], [77.0, 53.0], 2.0), CYAN, wave);

    let words = lettering(p - vec2(43.0, 68.0), "NO SIGNAL", 1.0).max(0.0);
    let blink = if phase < 0.5 { 1.0 } else { 0.4 };
    let wall = screen(wall, between(p, [9.0, 60.0], [77.0, 75.0], 1.0), RED, words * blink);

    let radar = p - vec2(102.0, 32.0);
    let sweep = sharpen((bearing(radar) - phase).rem_euclid(1.0), 2) * 0.7;
    let scope = sweep + 0.4 * f32::from(ring(radar, 8.0, 0.5).max(ring(radar, 15.0, 0.5)) > 0.0);
    let wall = screen(wall, 17.0 - radar.length(), ACID, scope);

    let bar = 72.0 - 14.0 * random(((p.x - 1.0) / 5.0) as u32, (4.0 * phase) as u32);
    let bars = f32::from(p.y > bar && p.y < 73.0 && (p.x - 1.0) % 5.0 < 3.0);
    let wall = screen(wall, between(p, [85.0, 56.0], [119.0, 75.0], 1.0), AMBER, bars);

    let keys = between(p, [8.0, 88.0], [120.0, 100.0], 0.0);
    let key = chamfered(vec2(repeat(p.x - 4.0, 8.0), repeat(p.y - 91.0, 6.0)), vec2(3.0, 2.0), 0.0);
    let kind = random(seed_at(ivec2(p.x as i32 / 8, (p.y as i32 - 88) / 6), 332), 0);
    let wall = wall.inlay(keys + 1.0, |_| recess(4.0)).inlay(key.min(keys), |_| match kind {
        ..0.14 => glowing(AMBER, 4.5),
        0.82.. => glowing(CYAN, 4.5),
        _ => Surface::new(STEEL, 4.5),
    });
    scuffed(p, with_bolt(wall, vec2(repeat(p.x - 16.0, 32.0), repeat(p.y, 128.0))))
}

pub(super) fn reactor(p: Vec2, phase: f32) -> Surface {
    let from = (p - MIDDLE).abs();
    let heat = 0.75 + 0.25 * sin(p.y / 64.0 + phase);
    let hot = |inside: f32| {
        glowing(mix(RED * heat, AMBER, smoothstep(0.9, 1.6, heat * (0.7 + 0.25 * inside))), -2.0)
    };
    let armour = chamfered(vec2(from.x - 64.0, from.y), vec2(52.0, 61.0), 26.0);
    let node = vec2(from.x, from.y - 64.0);
    let wall = recess(-2.0)
        .inlay(3.0 - from.x, hot)
        .inlay((7.0 - from.x).min(2.0 - repeat(p.y, 16.0).abs()), plate(GRAPHITE * 1.3, 0.0))
        .inlay(1.2 - (armour + 3.0).abs(), |_| hot(0.0).shaded(0.7))
        .inlay(armour, plate(GRAPHITE * 1.55, 3.0))
        .inlay(armour - 12.0, plate(GRAPHITE * 1.2, 4.5))
        .inlay(armour - 24.0, |_| slats(p.y, 8.0, 4.0).shaded(0.8))
        .inlay(17.0 - node.length(), plate(STEEL * 0.9, 3.0))
        .inlay(12.0 - node.length(), |_| recess(0.0))
        .inlay(9.0 - node.length(), |inside| hot(0.6 * inside));
    streaked(
        p,
        with_bolt(
            wall,
            vec2(from.x - 18.0, repeat(from.y, 28.0) + smoothstep(32.0, 33.0, from.y) * 9.0),
        ),
    )
}
