//! Blends, ramps and trigonometry. Angles are in turns.

use std::ops::{Add, Mul};
use std::sync::LazyLock;

use glam::{Vec2, vec2};
use twinray_fixed::{Angle, UNIT};

/// `from` at 0 and `to` at 1.
pub(super) fn mix<T: Add<Output = T> + Mul<f32, Output = T>>(from: T, to: T, share: f32) -> T {
    from * (1.0 - share) + to * share
}

/// Eases from 0 where `x` is `from` to 1 where it is `to`, which may be the smaller.
pub(super) fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The height of a rounded edge: 0 at the rim, and 1 from `width` inside it.
pub(super) fn bevel(inside: f32, width: f32) -> f32 {
    let left = 1.0 - (inside / width).clamp(0.0, 1.0);
    1.0 - left * left
}

/// A peak of 1 at 0 that is half as high at `width`, with long skirts.
pub(super) fn bell(x: f32, width: f32) -> f32 {
    1.0 / (1.0 + x * x / (width * width))
}

/// `x` squared `times` times over.
pub(super) fn sharpen(x: f32, times: u32) -> f32 {
    (0..times).fold(x.max(0.0), |x, _| x * x)
}

/// The blend of evenly spaced `stops` at `t`, from 0 to 1.
pub(super) fn ramp<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(stops: &[T], t: f32) -> T {
    let along = t.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let stop = (along as usize).min(stops.len() - 2);
    mix(stops[stop], stops[stop + 1], along - stop as f32)
}

/// How far `x` is past the nearest multiple of `period`.
pub(super) fn repeat(x: f32, period: f32) -> f32 {
    x - (x / period).round() * period
}

/// The sine of an angle.
pub(super) fn sin(turns: f32) -> f32 {
    static TABLE: LazyLock<Vec<f32>> = LazyLock::new(|| {
        (0..=u16::MAX).map(|angle| Angle(angle).sin() as f32 / UNIT as f32).collect()
    });
    TABLE[usize::from((turns * 65536.0) as i64 as u16)]
}

/// The cosine of an angle.
pub(super) fn cos(turns: f32) -> f32 {
    sin(turns + 0.25)
}

/// The unit vector at an angle.
pub(super) fn heading(turns: f32) -> Vec2 {
    vec2(cos(turns), sin(turns))
}

/// The unit vector at `times` the angle of `vector`. It is far quicker than going by [`bearing`].
pub(super) fn wound(vector: Vec2, times: u32) -> Vec2 {
    let unit = vector.normalize_or(Vec2::X);
    (0..times).fold(Vec2::X, |turned, _| turned.rotate(unit))
}

/// The angle of a vector shorter than 2¹⁵, from 0 to 1.
pub(super) fn bearing(vector: Vec2) -> f32 {
    f32::from(Angle::of((vector * 65536.0).as_ivec2()).0) / 65536.0
}
