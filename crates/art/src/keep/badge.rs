//! The keep's badge, which its walls, cloth and armour share.

use glam::{Vec2, vec2};

/// The [outline](crate::outline) of a crescent moon with its horns up.
pub(super) fn crescent(p: Vec2, radius: f32) -> f32 {
    (radius - p.length()).min(p.distance(vec2(0.0, -0.42 * radius)) - 0.78 * radius)
}
