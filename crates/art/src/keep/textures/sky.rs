//! The skies: once round the compass, and from the horizon up to 45°.

use glam::{UVec2, Vec2, Vec3, uvec2, vec2};

use crate::asset::Asset;
use crate::colour::rgb;
use crate::curve::{bell, mix, ramp, repeat, sharpen, sin, smoothstep};
use crate::float_image::{FloatImage, Pixel};
use crate::noise::{TILE, fractal, random, scatter, seed_at, voronoi};

const SIZE: UVec2 = uvec2(2048, 384);
const WIDTH: f32 = SIZE.x as f32;
const HEIGHT: f32 = SIZE.y as f32;
/// A column spans more of the view than a row does, so round things are drawn this much narrower.
const SQUEEZE: f32 = std::f32::consts::TAU * HEIGHT / WIDTH;
const MOONLIGHT: Vec3 = rgb(0xc4d6f8);
/// The radius of the moon, and of the sun.
const DISC: f32 = 18.0;

/// The sky at one time of night.
pub(super) struct SkyPreset {
    /// From the top of the picture to the horizon.
    air: [Vec3; 5],
    /// Where the moon or the sun is.
    lamp: Vec2,
    /// Its colour at a point that is measured from its middle.
    face: fn(Vec2) -> Vec3,
    /// The light that it casts, and how far that spreads through the air.
    light: (Vec3, f32),
    /// How bright the stars are.
    stars: f32,
    /// A cloud where no light falls on it.
    cloud: Vec3,
    mist: Vec3,
}

pub(super) const NIGHT: SkyPreset = SkyPreset {
    air: [rgb(0x050716), rgb(0x090e26), rgb(0x111c40), rgb(0x24386a), rgb(0x506494)],
    // A level gaze sees only the lower half of the picture, and walls hide the lowest part of that.
    lamp: vec2(160.0, HEIGHT - 104.0),
    face: moon,
    light: (MOONLIGHT, 0.14),
    stars: 1.0,
    cloud: rgb(0x18203c),
    mist: rgb(0x3c4c78),
};

pub(super) const DAWN: SkyPreset = SkyPreset {
    air: [rgb(0x1c2456), rgb(0x3c3c7c), rgb(0x7c5088), rgb(0xc8707c), rgb(0xf4a070)],
    lamp: vec2(0.0, HEIGHT - 80.0),
    face: |_| rgb(0xfff8d8),
    light: (rgb(0xffb468), 0.42),
    stars: 0.0,
    cloud: rgb(0x54386c),
    mist: rgb(0x9c6488),
};

impl SkyPreset {
    pub(super) fn panorama(&self) -> Asset {
        FloatImage::paint(SIZE, 1, |p| Pixel { colour: self.colour(p), alpha: 1.0, glow: 0.0 })
            .into()
    }

    fn colour(&self, p: Vec2) -> Vec3 {
        let (light, spread) = self.light;
        let from = vec2(repeat(p.x - self.lamp.x, WIDTH) * SQUEEZE, p.y - self.lamp.y);
        let halo = 0.36 * bell(from.length(), 34.0) + spread * bell(from.length(), 170.0);
        let starry = ramp(&self.air, sharpen(p.y / HEIGHT, 1))
            + light * halo
            + stars(p)
                * self.stars
                * smoothstep(0.3, 0.05, halo)
                * smoothstep(HEIGHT, HEIGHT - 130.0, p.y);
        let sky = mix(starry, (self.face)(from), smoothstep(0.8, -0.8, from.length() - DISC));
        mountains(self, p, clouds(self, p, sky, from), halo)
    }
}

/// The point in a space where noise wraps once round the sky.
fn wrapped(p: Vec2) -> Vec2 {
    p / SIZE.as_vec2() * TILE
}

fn stars(p: Vec2) -> Vec3 {
    let galaxy = bell(p.y - 170.0 - 110.0 * sin(p.x / WIDTH + 0.6), 45.0);
    let dust = galaxy * smoothstep(-0.5, 0.9, fractal(wrapped(p), [24, 5], 5, 130));
    let layer = |spacing: f32, radius: f32, share: f32| {
        let cell = (p / spacing).floor();
        let seed = seed_at(cell.as_ivec2(), spacing as u32);
        let from = p - (cell + 0.5) * spacing - scatter(seed) * (spacing / 2.0 - radius);
        let bright = 0.25 + 0.9 * sharpen(random(seed, 1), 1);
        let there = f32::from(random(seed, 0) < share);
        mix(MOONLIGHT, rgb(0xffe8cc), random(seed, 2))
            * (there * bright * smoothstep(radius, 0.0, from.length()))
    };
    rgb(0x1c1c34) * dust + layer(8.0, 1.0, 0.2 + 0.8 * dust) * 0.7 + layer(32.0, 1.5, 0.6) * 1.2
}

fn moon(from: Vec2) -> Vec3 {
    let seas = smoothstep(-0.1, 0.45, fractal(from, [7, 7], 4, 131));
    let crater = voronoi(from, [14, 14], 132);
    let pocks = smoothstep(1.2 + 1.6 * random(crater.seed, 0), 0.8, crater.local.length());
    let limb = sharpen(from.distance(vec2(3.0, -3.0)) / (DISC + 4.0), 2);
    mix(rgb(0xfcfcf4), rgb(0xa4b2cc), (0.5 * seas + 0.18 * pocks + 0.35 * limb).min(1.0))
}

/// Banks of cloud, bright on the side that faces the moon or the sun.
fn clouds(hour: &SkyPreset, p: Vec2, sky: Vec3, from_lamp: Vec2) -> Vec3 {
    let density = |p: Vec2| {
        // Clouds flatten toward the horizon.
        let far = vec2(wrapped(p).x, 60_000.0 / (HEIGHT + 260.0 - p.y));
        0.08 + fractal(far, [11, 9], 6, 137) - 0.35 * smoothstep(220.0, 0.0, p.y)
    };
    let here = density(p);
    let lining = smoothstep(-0.08, 0.3, here - density(p - from_lamp.normalize() * 4.0));
    let near = 0.22 + 0.75 * bell(from_lamp.length(), 110.0);
    let cloud = hour.cloud
        + hour.light.0 * near * (0.15 + 0.55 * lining + 0.3 * smoothstep(0.45, 0.1, here));
    let clearing = 1.0 - 0.85 * smoothstep(48.0, 16.0, from_lamp.length());
    mix(sky, cloud, 0.92 * smoothstep(0.02, 0.45, here) * clearing)
}

/// Three ranges, each nearer, lower and darker than the last, with mist between them.
fn mountains(hour: &SkyPreset, p: Vec2, sky: Vec3, halo: f32) -> Vec3 {
    let up = HEIGHT - p.y;
    let ranges = [
        (78.0, 14, rgb(0x2c3a62), 1.0),
        (56.0, 19, rgb(0x1a2444), 0.35),
        (34.0, 27, rgb(0x0d1428), 0.1),
    ];
    ranges.into_iter().fold(sky, |behind, (top, peaks, rock, snow)| {
        let ridge = |scale: i32| {
            fractal(vec2(wrapped(p).x, 9.0), [peaks * scale, 1], 1, peaks as u32).abs()
        };
        let crest =
            top * (1.0 - 0.7 * ridge(1) - 0.3 * ridge(2) - 0.14 * ridge(5) - 0.06 * ridge(13));
        let crags = fractal(wrapped(p + vec2(0.6 * (crest - up), 0.0)), [150, 14], 3, 134);
        let cap =
            snow * smoothstep(20.0, 4.0, crest - up + 12.0 * crags) * smoothstep(-0.4, 0.4, crags);
        let face = rock * (1.0 + 0.14 * crags) + hour.light.0 * (cap * (0.16 + halo));
        let misty =
            mix(face, hour.mist, 0.55 * smoothstep(0.7 * top, 0.1 * top, up) * (0.3 + 0.7 * snow));
        mix(behind, misty, smoothstep(0.7, -0.7, up - crest))
    })
}
