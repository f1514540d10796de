//! Walls of plates and pipes, and the sides of steps. All of them repeat upward.

use glam::{Vec2, vec2};

use super::fittings::*;
use crate::curve::{mix, repeat, smoothstep};
use crate::noise::fractal;
use crate::outline::{chamfered, ring};
use crate::relay::font::lettering;
use crate::relay::palette::*;
use crate::relief::Surface;

/// A white panel with an orange line, over blue kick plates, between dark rails.
fn panelled(p: Vec2) -> Surface {
    let folded = vec2((p.x - 64.0).abs(), p.y);
    let line = (p.y - 74.0 + 6.0 * smoothstep(36.0, 44.0, folded.x)).abs() < 2.0;
    let wall = Surface::new(GRAPHITE, -1.0)
        .inlay(6.0 - repeat(p.y, 128.0).abs(), plate(STEEL * 0.75, 2.0))
        .inlay(
            between(p, [2.0, 8.0], [126.0, 86.0], 7.0),
            plate(if line { ORANGE } else { WHITE }, 2.0),
        )
        .inlay(between(folded, [1.0, 89.0], [62.0, 120.0], 4.0), plate(NAVY * 1.1, 1.5))
        .inlay(between(folded, [14.0, 99.0], [50.0, 111.0], 2.0), |_| {
            slats(p.x, 4.0, 1.5).shaded(0.8)
        });
    let wall = with_bolt(wall, vec2(repeat(p.x - 16.0, 32.0), repeat(p.y, 128.0)));
    with_bolt(wall, folded - vec2(54.0, 17.0))
}

pub(super) fn hull(p: Vec2) -> Surface {
    let hatch = between(p, [20.0, 20.0], [108.0, 60.0], 5.0);
    let wall = panelled(p)
        .inlay(hatch, |inside| Surface::new(WHITE * 0.94, 2.0 - 0.9 * smoothstep(0.0, 1.5, inside)))
        .inlay((0.6 - (p.x - 64.0).abs()).min(hatch), |_| Surface::new(STEEL, 0.6));
    streaked(p, wall)
}

pub(super) fn hull_light(p: Vec2) -> Surface {
    let wall = panelled(p).inlay(9.0 - (p.y - 36.0).abs(), plate(GRAPHITE * 1.2, 3.5));
    streaked(p, with_lamp(wall, between(p, [6.0, 33.0], [122.0, 39.0], 2.0), CYAN))
}

pub(super) fn hull_vent(p: Vec2) -> Surface {
    let vent = between(p, [18.0, 19.0], [76.0, 61.0], 5.0);
    let wall = panelled(p)
        .inlay(vent, plate(GRAPHITE * 1.3, 3.5))
        .inlay(vent - 4.0, |_| slats(p.y, 6.0, 3.0))
        .inlay(lettering(p - vec2(97.0, 51.0), "R7", 2.0), |_| Surface::new(NAVY * 0.8, 2.0));
    streaked(p, with_lamp(wall, between(p, [87.0, 26.0], [107.0, 33.0], 2.0), AMBER))
}

/// Corrugated sheet between posts, with a girder at each storey.
fn corrugated(p: Vec2) -> Surface {
    let rib = smoothstep(7.5, 3.5, repeat(p.x - 64.0, 21.0).abs());
    let edge = lattice(p, 128.0).abs();
    let post = 11.0 - edge.x;
    let wall = Surface::new(mix(NAVY, WHITE, 0.25) * (1.0 + 0.3 * rib), 3.0 * rib - 3.0)
        .glossy(0.2)
        .inlay((7.0 - edge.y).max((30.0 - edge.x - edge.y) * 0.7), plate(STEEL * 0.95, 2.5))
        .inlay(post, plate(STEEL * 1.1, 5.0))
        .inlay((post - 6.0).min(edge.y - 16.0), |_| Surface::new(GRAPHITE * 1.3, 3.0));
    with_bolt(with_bolt(wall, edge - vec2(5.0, 7.0)), vec2(repeat(p.x - 64.0, 21.0), edge.y))
}

pub(super) fn ribs(p: Vec2) -> Surface {
    streaked(p, corrugated(p))
}

pub(super) fn ribs_light(p: Vec2) -> Surface {
    let wall = corrugated(p).inlay(12.0 - (p.x - 64.0).abs(), plate(GRAPHITE * 1.1, 4.0));
    let strip = chamfered(vec2(p.x - 64.0, repeat(p.y - 32.0, 64.0)), vec2(3.5, 27.0), 2.0);
    streaked(p, with_lamp(wall, strip, AMBER))
}

pub(super) fn pipes(p: Vec2) -> Surface {
    // Each pipe's axis, radius and colour, and the height of its flange.
    let runs = [
        (15.0, 11.0, STEEL * 1.2, 84.0),
        (36.0, 6.0, ORANGE, 40.0),
        (68.0, 19.0, WHITE, 0.0),
        (100.0, 8.0, NAVY * 1.4, 60.0),
        (118.0, 5.0, STEEL, 96.0),
    ];
    let back = Surface::new(GRAPHITE, -3.0)
        .inlay(6.0 - repeat(p.y - 20.0, 64.0).abs(), plate(STEEL * 0.7, -1.0));
    let wall = runs.into_iter().fold(back, |wall, (axis, radius, colour, flange)| {
        let (x, y) = (p.x - axis, repeat(p.y - flange, 128.0).abs());
        let collar = (radius + 2.0 - x.abs()).min(6.0 - y);
        wall.inlay(radius - x.abs(), |_| pipe(colour, x, radius))
            .inlay(collar, |_| pipe(STEEL * if y < 1.0 { 0.4 } else { 0.9 }, x, radius + 2.5))
    });
    let glass = between(p, [62.0, 34.0], [74.0, 88.0], 3.0);
    let bubble = smoothstep(1.8, 0.8, lattice(p + vec2(0.37 * p.y, 0.0), 11.0).length());
    let coolant = ACID * (0.45 + 0.09 * glass.min(6.0)) + 0.35 * bubble;
    let gauge = p - vec2(15.0, 48.0);
    let wall = wall
        .inlay(glass + 3.0, plate(GRAPHITE, 13.0))
        .inlay(glass, |_| glowing(coolant, 12.0))
        .inlay((4.0 - (p.y - 106.0).abs()).min(19.0 - (p.x - 68.0).abs()), |_| {
            pipe(stripes(p, 16.0), p.x - 68.0, 19.0)
        })
        .inlay(
            ring(gauge, 9.0, 1.8).max((1.2 - gauge.abs().min_element()).min(9.0 - gauge.length())),
            plate(RED * 0.8, 11.0),
        );
    streaked(p, wall)
}

pub(super) fn hazard(p: Vec2) -> Surface {
    let chipped = smoothstep(0.62, 0.75, fractal(p, [9, 9], 3, 320));
    let band = plate(stripes(p, 32.0), 1.0)(15.5 - repeat(p.y - 16.0, 32.0).abs());
    streaked(p, band.stained(STEEL * 0.7, 0.7 * chipped))
}

pub(super) fn trim(p: Vec2) -> Surface {
    let from = vec2(repeat(p.x - 32.0, 64.0), repeat(p.y - 16.0, 32.0));
    let beam =
        Surface::new(GRAPHITE * 1.25, 0.0).inlay(from.y.abs() - 9.0, plate(STEEL * 1.1, 2.0));
    let beam = with_bolt(beam, vec2(repeat(p.x, 64.0), from.y));
    scuffed(p, with_lamp(beam, chamfered(from, vec2(12.0, 1.5), 0.0), CYAN))
}
