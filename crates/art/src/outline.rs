//! Flat shapes, as how far a point is inside them (negative outside), in pixels with y down.

use glam::{Vec2, vec2};

/// A rectangle about the origin, with corners of radius `round`.
pub(super) fn rectangle(p: Vec2, half: Vec2, round: f32) -> f32 {
    let beyond = p.abs() - half + round;
    round - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0)
}

/// A rectangle about the origin, with `cut` taken off each corner at 45°.
pub(super) fn chamfered(p: Vec2, half: Vec2, cut: f32) -> f32 {
    (half - p.abs()).min_element().min(diamond(p, half.element_sum() - cut))
}

/// A ring about the origin, `half` thick on each side of `radius`.
pub(super) fn ring(p: Vec2, radius: f32, half: f32) -> f32 {
    half - (p.length() - radius).abs()
}

/// A square on its corner.
pub(super) fn diamond(p: Vec2, reach: f32) -> f32 {
    (reach - p.abs().element_sum()) * std::f32::consts::FRAC_1_SQRT_2
}

/// A pointed arch that springs from y = 0, with straight sides below. A `point` of 0 is round.
pub(super) fn arch(p: Vec2, half: f32, point: f32) -> f32 {
    half + point - vec2(p.x.abs() + point, p.y.min(0.0)).length()
}

/// A line through `points`, `half` thick on each side.
pub(super) fn stroke(p: Vec2, points: &[[f32; 2]], half: f32) -> f32 {
    let to_segment = |ends: &[[f32; 2]]| {
        let (from, along) = (p - Vec2::from(ends[0]), Vec2::from(ends[1]) - Vec2::from(ends[0]));
        from.distance(along * (from.dot(along) / along.length_squared()).clamp(0.0, 1.0))
    };
    half - points.windows(2).map(to_segment).fold(f32::MAX, f32::min)
}
