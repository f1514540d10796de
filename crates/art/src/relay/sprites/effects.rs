//! Projectiles and particles, which are painted flat.

use glam::{UVec2, Vec2, Vec3};

use crate::asset::{Asset, cycle};
use crate::colour::FIRE;
use crate::curve::{bell, heading, mix, ramp, sharpen, smoothstep, wound};
use crate::float_image::{FloatImage, Pixel};
use crate::noise::{fractal, warp};
use crate::relay::palette::GRAPHITE;

/// A square frame, whose `brush` is given a point from -1 to 1. It is clear outside the unit circle.
fn round(side: u32, brush: impl Fn(Vec2) -> Pixel) -> FloatImage {
    let half = side as f32 / 2.0;
    let frame = FloatImage::paint(UVec2::splat(side), 1, |p| {
        let from = (p - half) / (half - 1.0);
        let pixel = brush(from);
        Pixel { alpha: pixel.alpha.min(1.0) * smoothstep(1.0, 0.85, from.length()), ..pixel }
    });
    frame
        .map(|_, pixel| Pixel { alpha: (pixel.alpha * 32.0).round() / 32.0, ..pixel })
        .quantised(32.0)
}

/// A white core in a ring of `colour`, with rays that turn.
pub(super) fn bolt(colour: Vec3) -> Asset {
    let frame = |phase: f32| {
        round(48, |p| {
            let out = p.length();
            let rays = sharpen(wound(heading(phase / 6.0 + 0.06 * out).rotate(p), 6).x, 1);
            let light =
                sharpen(smoothstep(0.85 + 0.5 * rays, 0.15, out), 1) + 0.4 * bell(out - 0.55, 0.05);
            Pixel::glowing(mix(colour, Vec3::ONE, smoothstep(0.36, 0.12, out)), light)
        })
    };
    Asset::grid(vec![cycle(4, frame)])
}

/// A fireball of radius 1, which cools to smoke and breaks up as its `age` goes from 0 to 1.
fn fireball(p: Vec2, age: f32) -> Pixel {
    if p.length() > 1.4 {
        return Pixel::default();
    }
    let billows = fractal(warp(p * 30.0 + 9.0 * age, 6, 4.0, 380), [7, 7], 3, 381);
    let depth = 1.0 - p.length() + 0.28 * billows;
    let heat = 0.6 - 1.0 * age + 0.9 * depth * (1.0 - age) + 0.35 * billows;
    let glow = smoothstep(-0.15, 0.15, heat);
    let alpha =
        smoothstep(0.0, 0.15, depth) * smoothstep(1.25, 0.7, age - 0.4 * billows + 0.2 * depth);
    Pixel { colour: mix(GRAPHITE, ramp(&FIRE, heat), glow), alpha, glow }
}

/// The fireball on a machine that is hit or destroyed.
#[derive(Clone, Copy)]
pub(super) struct Blast {
    radius: f32,
    age: f32,
}

impl Blast {
    pub(super) const fn new(radius: f32, age: f32) -> Option<Self> {
        Some(Self { radius, age })
    }
}

/// `frame` with its `blast`, if it has one, `height` pixels above the middle of its bottom edge.
pub(super) fn with_blast(frame: FloatImage, blast: Option<Blast>, height: f32) -> FloatImage {
    let Some(Blast { radius, age }) = blast else { return frame };
    let centre = frame.size.as_vec2() * Vec2::new(0.5, 1.0) - Vec2::Y * height;
    FloatImage::paint(frame.size, 1, |p| fireball((p - centre) / radius, age)).over(&frame)
}

/// A fireball that swells behind a shock wave.
pub(super) fn explosion() -> Asset {
    let frame = |age: f32| {
        let radius = 0.84 - 0.54 * sharpen(1.0 - age, 2);
        round(96, |p| {
            let wave = smoothstep(0.07, 0.0, (p.length() - 0.45 - 1.6 * age).abs());
            fireball(p / radius, age).over(Pixel::glowing(FIRE[3], 0.6 * wave))
        })
    };
    Asset::grid(vec![cycle(8, frame)])
}

pub(super) fn spark() -> Asset {
    round(32, |p| {
        let rays = bell(p.abs().min_element(), 0.05) * smoothstep(1.0, 0.1, p.length());
        Pixel::glowing(Vec3::ONE, sharpen(smoothstep(0.9, 0.1, p.length()), 2) + rays)
    })
    .into()
}

pub(super) fn smoke() -> Asset {
    round(48, |p| {
        let billows = fractal(p * 30.0, [5, 5], 3, 382);
        let alpha = 0.8 * smoothstep(1.0, 0.1, p.length() - 0.25 * billows);
        Pixel { colour: Vec3::splat(0.88 + 0.12 * billows), alpha, glow: 0.0 }
    })
    .into()
}
