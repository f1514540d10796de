//! Lamps, flames and particles. A lamp's flame is painted flat, behind the picture of its ironwork.

use glam::{UVec2, Vec2, Vec3, uvec2, vec2, vec3};

use crate::asset::{Asset, cycle};
use crate::colour::{FIRE, rgb};
use crate::curve::{bearing, bell, heading, mix, ramp, sharpen, sin, smoothstep};
use crate::float_image::{FloatImage, Pixel};
use crate::keep::materials::{GOLD, IRON, oak};
use crate::keep::palette::SOOT;
use crate::material::Material;
use crate::model::{Firelight, Model};
use crate::noise::{TILE, fractal, perlin, random, value_noise};
use crate::solid::{Solid, around};

const NARROW: UVec2 = uvec2(64, 128);

/// A flame that rises from `root`, `extent` in half-width and height.
struct Flame {
    root: Vec2,
    extent: Vec2,
    /// How many tongues fit across a noise tile.
    tongues: i32,
}

impl Flame {
    /// The noise scrolls by one tile in a cycle, so that the loop closes.
    fn at(&self, p: Vec2, phase: f32) -> Pixel {
        let own = (p - self.root) / self.extent * vec2(1.0, -1.0);
        let drift = vec2(own.x * 24.0, (own.y * 0.8 - phase) * TILE);
        let lick = own.x + 0.55 * own.y * perlin(drift, [2, 3], 140);
        let width = smoothstep(-0.35, 0.18, own.y) * (1.0 - 0.62 * own.y).max(0.0) + 0.01;
        let body = 1.0 - sharpen(lick.abs() / width, 1) - 0.85 * own.y.max(0.0);
        let turbulence = fractal(drift, [self.tongues, 3], 3, 141) * (0.2 + 0.7 * own.y.max(0.0));
        let heat =
            (body + turbulence) * smoothstep(1.15, 0.8, own.y) * smoothstep(-0.2, 0.0, own.y);
        let halo = 0.3
            * sharpen(
                smoothstep(1.0, 0.0, (vec2(own.x / 2.0, own.y - 0.3) * vec2(1.0, 1.5)).length()),
                1,
            );
        Pixel::glowing(ramp(&FIRE, 0.15 + 0.95 * heat), smoothstep(0.0, 0.25, heat))
            .over(Pixel::glowing(FIRE[2], halo))
    }

    /// Eight frames of it, burning behind `holder`.
    fn burning_in(&self, holder: &FloatImage) -> Asset {
        Asset::flipbook(
            5,
            cycle(8, |phase| {
                holder.over(&FloatImage::paint(holder.size, 2, |p| self.at(p, phase)))
            }),
        )
    }
}

pub(super) fn embers(p: Vec3) -> Material {
    let heat = smoothstep(-0.6, 0.7, value_noise(p * 0.45) + 0.08 * p.y);
    Material::glowing(mix(SOOT, ramp(&FIRE, 0.75 * heat), smoothstep(0.0, 0.4, heat)))
}

/// Iron that its own fire shines on, more so toward the top.
fn firelit(p: Vec3) -> Material {
    let near = smoothstep(-14.0, 14.0, p.y);
    Material { colour: mix(IRON.colour, FIRE[1] * 0.5, 0.5 * near), glow: 0.3 * near, ..IRON }
}

/// A brand in an iron cresset, to be hung against a wall.
pub(super) fn torch() -> Asset {
    let mut model = Model::default();
    model.add_painted(Solid::capsule(Vec3::Y * 10.0, Vec3::Y * 56.0, [2.6, 4.6]), |p| oak(p, 0.2));
    model.add_painted(Solid::ellipsoid(Vec3::Y * 60.0, vec3(8.0, 9.0, 8.0)), embers);
    model.add(IRON, Solid::block(vec3(0.0, 28.0, -7.0), vec3(7.0, 15.0, 1.5), 1.4));
    model.add(IRON, Solid::capsule(Vec3::Y * 3.0, Vec3::Y * 12.0, [0.8, 3.2]));
    for (y, radius) in [(22.0, 4.0), (34.0, 4.6), (49.0, 5.4), (62.0, 9.6)] {
        model.add_painted(Solid::torus(Vec3::Y * y, radius, 1.4), move |p| {
            firelit(p + Vec3::Y * (y - 50.0))
        });
    }
    for turn in cycle(7, |turn| turn + 0.04) {
        model.add_painted(
            Solid::capsule(around(turn, 5.2, 48.0), around(turn, 11.5, 69.0), [1.3, 0.8]),
            firelit,
        );
    }
    Flame { root: vec2(32.0, 64.0), extent: vec2(14.0, 56.0), tongues: 6 }
        .burning_in(&model.render(NARROW, 0.0, 0.0))
}

/// A bowl of coals on three legs.
pub(super) fn brazier() -> Asset {
    const BOWL: &[[f32; 2]] = &[[0.0, 0.0], [10.0, 1.0], [19.0, 6.0], [24.0, 15.0]];
    let mut model = Model::default();
    model.add_painted(Solid::revolved(Vec3::Y * 38.0, BOWL, 1.5), |p| firelit(p - Vec3::Y * 12.0));
    model.add(Material { glow: 0.3, ..GOLD.shaded(0.8) }, Solid::torus(Vec3::Y * 53.0, 24.5, 1.9));
    let coals = Solid::ellipsoid(Vec3::Y * 53.0, vec3(21.0, 7.0, 21.0));
    model.add_painted(coals.modified(|p, d| (d + value_noise(p * 0.4)) * 0.7), embers);
    model.add(IRON, Solid::torus(Vec3::Y * 22.0, 9.0, 1.5));
    for turn in cycle(3, |turn| turn + 0.25) {
        let leg = [(19.0, 44.0), (11.0, 32.0), (9.5, 21.0), (14.0, 10.0), (22.0, 2.5)];
        for pair in leg.map(|(radius, height)| around(turn, radius, height)).windows(2) {
            model.add(IRON, Solid::capsule(pair[0], pair[1], [2.1; 2]));
        }
        model.add(GOLD.shaded(0.8), Solid::sphere(around(turn, 22.5, 3.0), 3.3));
    }
    for turn in cycle(10, |turn| turn) {
        model.add_painted(
            Solid::capsule(around(turn, 24.5, 54.0), around(turn, 27.0, 62.0), [1.5, 0.5]),
            firelit,
        );
    }
    Flame { root: vec2(48.0, 66.0), extent: vec2(23.0, 57.0), tongues: 9 }
        .burning_in(&model.standing(uvec2(96, 128), 32.0, 0.0))
}

/// A lantern on a chain that reaches the top of its picture.
pub(super) fn lantern() -> Asset {
    const ROOF: &[[f32; 2]] = &[[19.0, 0.0], [10.0, 7.0], [4.5, 16.0], [0.0, 17.0]];
    let mut model = Model::default();
    model.add_painted(Solid::cylinder(Vec3::Y * 34.0, 14.0, 19.0, 1.0), |p| {
        let heat = bell(vec2(p.x, (p.y + 4.0) * 0.6).length(), 8.0);
        Material::glowing(ramp(&FIRE, 0.45 + 0.6 * heat + 0.05 * value_noise(p * 0.4)))
    });
    model.add_painted(Solid::revolved(Vec3::Y * 54.0, ROOF, 1.6), |p| firelit(-p));
    model.add_painted(Solid::cylinder(Vec3::Y * 14.0, 17.5, 2.2, 1.2), firelit);
    model.add(IRON, Solid::capsule(Vec3::Y * 4.0, Vec3::Y * 10.0, [1.2, 5.0]));
    model.add(IRON, Solid::torus(Vec3::Y * 45.0, 14.4, 0.9));
    for turn in cycle(6, |turn| turn) {
        model.add(
            IRON,
            Solid::capsule(around(turn, 15.0, 15.0), around(turn, 15.0, 54.0), [1.5; 2]),
        );
    }
    for nth in 0..7 {
        let link = Solid::torus(Vec3::Y * (76.0 + 7.6 * nth as f32), 3.9, 1.2);
        model.add(IRON, link.tilted(Vec3::Y, if nth % 2 == 0 { Vec3::Z } else { Vec3::X }, 0.25));
    }
    let halo = FloatImage::paint(NARROW, 1, |p| {
        Pixel::glowing(
            FIRE[2],
            0.5 * sharpen(smoothstep(32.0, 6.0, p.distance(vec2(32.0, 94.0))), 1),
        )
    });
    model.render(NARROW, 0.0, 0.0).over(&halo).into()
}

/// A four-pointed twinkle. It is nearly white, to take any tint.
pub(super) fn spark() -> Asset {
    let pixel = |p: Vec2, phase: f32| {
        let from = (p - 32.0).abs() / (26.0 + 5.0 * sin(phase));
        let fade = smoothstep(1.0, 0.0, from.length());
        let rays = bell(from.min_element(), 0.04);
        let power = (1.2 * bell(from.length(), 0.18) + 0.7 * rays + 0.15) * fade;
        Pixel::glowing(mix(rgb(0xffd8a0), Vec3::ONE, smoothstep(0.2, 0.9, power)), power.min(1.0))
    };
    Asset::flipbook(
        6,
        cycle(6, |phase| FloatImage::paint(UVec2::splat(64), 2, |p| pixel(p, phase))),
    )
}

/// A ball of fire, whose tongues stream outward. It is to be added to what is behind it.
pub(super) fn fireball() -> Asset {
    let pixel = |p: Vec2, phase: f32| {
        let out = (p - 32.0).length() / 31.0;
        let drift = vec2(bearing(p - 32.0) + 0.12 * out, 0.5 * out - phase) * TILE;
        let heat = 1.35 - 1.55 * out + 0.6 * out * fractal(drift, [7, 3], 3, 145);
        let alpha = (smoothstep(0.0, 0.4, heat) + 0.25).min(1.0) * smoothstep(1.0, 0.7, out);
        Pixel::glowing(ramp(&FIRE, 0.1 + 0.9 * heat), alpha)
    };
    Asset::flipbook(
        4,
        cycle(8, |phase| FloatImage::paint(UVec2::splat(64), 2, |p| pixel(p, phase))),
    )
}

/// A soft tongue of fire. It is nearly white, to take any tint.
pub(super) fn flame() -> Asset {
    let pixel = |p: Vec2, phase: f32| {
        let own = (p - vec2(32.0, 42.0)) / vec2(22.0, -38.0);
        let drift = vec2(own.x * 22.0, (own.y * 0.45 - phase) * TILE);
        let rise = own.y.max(0.0);
        let across = (own.x + 0.6 * rise * perlin(drift, [2, 3], 146)) * (1.0 + 1.2 * rise);
        let body = 1.0 - vec2(across, rise.max(-2.0 * own.y)).length();
        let power = smoothstep(0.0, 0.85, body * (1.0 + 0.6 * fractal(drift, [6, 4], 3, 147)));
        Pixel::glowing(mix(rgb(0xffe4c4), Vec3::ONE, power), power)
    };
    Asset::flipbook(
        5,
        cycle(6, |phase| FloatImage::paint(UVec2::splat(64), 2, |p| pixel(p, phase))),
    )
}

/// Fire as a solid, for a figure to hold: a ball of `radius` with tongues that reach toward
/// `draught`.
pub(super) fn blaze(radius: f32, draught: Vec3, seed: u32) -> Model {
    let mut model = Model::default();
    let tongues: [Solid; 14] = std::array::from_fn(|nth| {
        let [rise, length] = [0, 1].map(|which| random(seed + 16 * which, nth as u32));
        let out = around(nth as f32 * 0.382 + random(seed, 99), 1.0, 2.0 * rise - 1.0).normalize();
        let tip = (out + draught) * (1.1 + 0.7 * length);
        Solid::capsule(out * 0.3 * radius, tip * radius, [0.45 * radius, 0.03 * radius])
    });
    let ripple = move |p: Vec3| value_noise(p * (2.5 / radius) + seed as f32);
    let fire = Solid::blend(tongues, 0.18 * radius);
    let centre = fire.centre;
    model.add_painted(fire.roughened(move |p| 0.1 * radius * ripple(p)), move |p| {
        Material::flame(1.65 - 0.45 * (p + centre).length().min(2.3 * radius) / radius)
    });
    model.lights.push(Firelight { centre: Vec3::ZERO, reach: 6.0 * radius });
    model
}

/// A puff that rolls over on itself.
pub(super) fn smoke() -> Asset {
    let pixel = |p: Vec2, phase: f32| {
        let density = |p: Vec2| {
            let roll = heading(phase + perlin(p, [3, 3], 142)) * 2.0;
            fractal(p + roll, [7, 7], 4, 144)
        };
        let body = smoothstep(31.0, 2.0, p.distance(Vec2::splat(32.0)));
        let light = 0.78 + 0.35 * (density(p) - density(p - 2.0)) - 0.004 * (p.y - 32.0);
        Pixel {
            colour: rgb(0xe4e6ec) * light,
            alpha: (body * (0.62 + 0.5 * density(p))).clamp(0.0, 1.0),
            glow: 0.0,
        }
    };
    Asset::flipbook(
        10,
        cycle(8, |phase| FloatImage::paint(UVec2::splat(64), 1, |p| pixel(p, phase))),
    )
}
