//! Iron doors, which show from afar that a hand alone will not open them.

use glam::{Vec2, Vec3, vec2};

use super::MIDDLE;
use super::ironwork::{iron, rivet};
use super::masonry::weathered;
use crate::curve::{bearing, bevel, mix, repeat, sin, smoothstep};
use crate::keep::palette::{GOLD, IVORY, SOOT};
use crate::noise::fractal;
use crate::outline::{rectangle, ring, stroke};
use crate::relief::Surface;

/// Panels of one `colour` under a riveted lattice.
fn leaf(p: Vec2, colour: Vec3) -> Surface {
    let from = p - MIDDLE;
    let lattice = vec2(repeat(from.x + from.y, 38.0), repeat(from.x - from.y, 38.0));
    let strap = |inside| iron(p).shaded(1.15).raised(1.5 + 1.2 * bevel(inside, 1.4));
    let panel = Surface::new(colour * (0.8 + 0.14 * fractal(p, [9, 9], 4, 160)), 0.0).glossy(0.2);
    let laced = rivet(panel.inlay(4.0 - lattice.abs().min_element(), strap), lattice * 0.7, 2.2);
    let edge = vec2(from.abs().max_element() - 58.5, repeat(from.abs().min_element(), 14.6));
    rivet(laced.inlay(11.0 - rectangle(from, MIDDLE, 0.0), |it| strap(it).raised(1.5)), edge, 2.3)
}

fn brass(height: f32) -> Surface {
    Surface::new(GOLD * 0.9, height).glossy(0.9)
}

/// One that machinery opens. It has a cog where a lock would be.
pub(super) fn barred(p: Vec2) -> Surface {
    let from = p - MIDDLE;
    let teeth = 21.0 + 2.5 * smoothstep(-0.4, 0.4, sin(12.0 * bearing(from))) - from.length();
    let spokes = (2.5 - from.abs().min_element()).max(6.0 - from.length());
    let cog = teeth.min((from.length() - 14.5).max(spokes));
    let gate = leaf(p, Vec3::new(0.5, 0.48, 0.5))
        .inlay(27.0 - from.length(), |inside| iron(p).shaded(0.6).raised(3.0 + bevel(inside, 1.5)))
        .inlay(cog, |inside| brass(4.5 + 1.5 * bevel(inside, 1.5)));
    weathered(p, rivet(gate, from, 3.0))
}

/// One that is painted in its key's `colour`, with a keyhole in a stone that shines in the dark.
pub(super) fn locked(p: Vec2, colour: Vec3) -> Surface {
    let from = p - MIDDLE;
    let keyhole = (5.0 - from.distance(vec2(0.0, -4.5))).max(stroke(
        from,
        &[[0.0, -4.0], [0.0, 8.0]],
        2.2 + 0.12 * from.y,
    ));
    let stone = mix(colour, IVORY, 0.5 * smoothstep(14.0, 0.0, from.distance(vec2(-5.0, -6.0))));
    weathered(p, leaf(p, colour * 0.85))
        .inlay(17.0 - from.length(), |_| Surface { glow: 0.9, ..Surface::new(stone, 3.0) })
        .inlay(ring(from, 19.0, 3.0), |inside| brass(3.5 + 2.5 * bevel(inside, 3.0)))
        .inlay(keyhole, |_| Surface::new(SOOT, 2.0))
}
