//! What lies about the station: crates, tanks, and one of the crew.

use glam::{UVec2, Vec3, Vec3Swizzles, uvec2, vec2, vec3};

use super::parts::*;
use super::strip;
use crate::asset::Asset;
use crate::camera::Camera;
use crate::curve::{repeat, smoothstep};
use crate::figure::SIDES;
use crate::material::Material;
use crate::model::Model;
use crate::noise::value_noise;
use crate::outline::stroke;
use crate::relay::font::lettering;
use crate::relay::palette::{ACID, AMBER, CYAN, NAVY, ORANGE, RED, YELLOW};
use crate::solid::Solid;
use crate::transform::Transform;

/// A crate that stands at the origin, with sides of 60.
fn cargo(colour: Vec3, label: &'static str) -> Model {
    let mut model = Model::default();
    model.add_painted(slab(Vec3::Y * 30.0, Vec3::splat(28.0), 3.0), move |p| {
        let face = if p.z.abs() > p.x.abs() { p.xy() } else { p.zy() };
        match face.y {
            _ if p.z > 27.0 && lettering(vec2(p.x, 5.0 - p.y), label, 2.0) > 0.0 => PLATING,
            -17.0..-9.0 => striped(face.extend(0.0), 10.0),
            -4.0..14.0 if p.z < 27.0 && face.x.abs() < 14.0 => {
                grooved(painted(colour), face.x, 7.0)
            }
            _ => painted(colour),
        }
    });
    for (x, z) in SIDES.into_iter().flat_map(|x| SIDES.map(|z| (x, z))) {
        model.add(METAL, slab(vec3(x * 25.5, 30.0, z * 25.5), vec3(4.5, 30.0, 4.5), 2.0));
    }
    for y in [4.0, 56.0] {
        model.add(CHASSIS, slab(Vec3::Y * y, vec3(29.2, 3.6, 29.2), 1.5));
    }
    model.add(Material::glowing(CYAN), slab(vec3(0.0, 56.0, 29.0), vec3(5.0, 1.0, 0.8), 0.2));
    model
}

pub(super) fn single_crate() -> Asset {
    let camera = Camera { foot: 6.0, turned: 0.06, zoom: 1.05, ..Camera::new(uvec2(96, 80)) };
    strip([camera.on_shadow(&cargo(NAVY * 1.15, "R7"), 47.0)])
}

pub(super) fn stacked_crates() -> Asset {
    let mut model = Model::default();
    let crates = [
        (-29.0, 0.0, 0.02, NAVY * 1.15, "O2"),
        (29.0, 0.0, -0.02, ORANGE, "R7"),
        (-6.0, 52.0, 0.06, PLATING.colour * 0.7, "H2O"),
    ];
    for (x, y, turns, colour, label) in crates {
        let place = Transform::at(vec3(x, y, 0.0)).turned(Vec3::X, Vec3::Z, turns).scaled(0.87);
        model.place(cargo(colour, label), place);
    }
    strip([model.standing(UVec2::splat(128), 63.0, 0.0)])
}

/// A bottle of fuel, in the red that warns of a blast.
pub(super) fn canister() -> Asset {
    let mut model = Model::default();
    model.add_painted(Solid::cylinder(Vec3::Y * 34.0, 19.0, 32.0, 9.0), |p| {
        let sign = (12.0 - p.y - 1.7 * p.x.abs()).min(2.0 * (p.y + 7.0));
        let mark = stroke(p.xy(), &[[0.0, 5.0], [0.0, 0.0]], 1.2)
            .max(1.3 - p.xy().distance(vec2(0.0, -4.0)));
        match p.y {
            _ if sign > 0.0 && mark > 0.0 => RUBBER,
            _ if sign > 0.0 => Material { glow: 0.6, ..painted(YELLOW) },
            -21.0..-13.0 => striped(p, 10.0),
            _ => painted(RED * 0.85),
        }
    });
    model.add(CHASSIS, Solid::cylinder(Vec3::Y * 5.0, 20.5, 5.0, 1.5));
    model.add(CHASSIS, Solid::cylinder(Vec3::Y * 53.0, 20.0, 3.4, 1.0));
    model.add(Material::glowing(AMBER), Solid::torus(Vec3::Y * 53.0, 19.6, 1.0));
    model.add(CHROME, tube(Vec3::Y * 64.0, Vec3::Y * 74.0, 4.0));
    model.add(METAL, Solid::torus(Vec3::Y * 74.0, 9.0, 1.8));
    strip([model.standing(uvec2(56, 88), 27.0, 0.0)])
}

pub(super) fn tank() -> Asset {
    let mut model = Model::default();
    model.add_painted(tube(Vec3::Y * 14.0, Vec3::Y * 104.0, 22.0), |p| {
        let bubbles = smoothstep(0.72, 0.8, value_noise(p * 0.3));
        let glint = smoothstep(2.0, 1.0, (p.x + 12.0).abs());
        let depth = 0.25 + 0.45 * smoothstep(4.0, 22.0, p.z) * (0.8 - p.y / 110.0);
        Material {
            glow: 0.8,
            ..Material::glowing(ACID * depth * vec3(0.6, 1.0, 1.0) + 0.35 * bubbles + 0.25 * glint)
        }
    });
    for y in [10.0, 106.0] {
        model.add_painted(Solid::cylinder(Vec3::Y * y, 27.0, 10.0, 3.0), |p| {
            if p.y.abs() < 3.5 { striped(p, 12.0) } else { METAL }
        });
    }
    for side in SIDES {
        model.add(CHASSIS, slab(vec3(side * 22.0, 58.0, 9.0), vec3(3.0, 40.0, 3.0), 1.0));
    }
    model.add(METAL, Solid::torus(Vec3::Y * 58.0, 22.5, 1.6));
    strip([model.standing(uvec2(72, 128), 35.0, 0.0)])
}

/// One of the crew, on their back with a knee up.
pub(super) fn spacesuit() -> Asset {
    let mut model = Model::default();
    let mut add_limb = |joints: [(Vec3, f32); 3], end: Vec3| {
        for pair in joints.windows(2) {
            model.add_painted(Solid::capsule(pair[0].0, pair[1].0, [pair[0].1, pair[1].1]), |p| {
                painted(ORANGE).shaded(if repeat(p.x, 6.0).abs() < 0.7 { 0.7 } else { 1.0 })
            });
        }
        model.add(PLATING, Solid::sphere(joints[1].0, joints[1].1 + 0.8));
        model
            .add(CHASSIS, Solid::capsule(joints[2].0, joints[2].0 + end, [joints[2].1 + 0.6, 4.0]));
    };
    add_limb(
        [(vec3(2.0, 9.0, 7.0), 7.5), (vec3(25.0, 7.0, 12.0), 6.0), (vec3(46.0, 6.0, 13.0), 5.0)],
        vec3(5.0, 9.0, 2.0),
    );
    add_limb(
        [(vec3(2.0, 9.0, -6.0), 7.5), (vec3(19.0, 26.0, -8.0), 6.0), (vec3(33.0, 7.0, -8.0), 5.0)],
        vec3(10.0, -2.0, 0.0),
    );
    add_limb(
        [
            (vec3(-27.0, 13.0, 13.0), 6.0),
            (vec3(-19.0, 5.0, 24.0), 4.6),
            (vec3(-4.0, 4.0, 27.0), 4.0),
        ],
        vec3(6.0, 0.0, 0.0),
    );
    model.add(painted(ORANGE), Solid::block(vec3(-15.0, 13.0, 0.0), vec3(19.0, 9.5, 13.0), 8.0));
    model.add(PLATING, slab(vec3(-19.0, 22.0, 2.0), vec3(8.0, 3.5, 8.0), 1.5));
    model.add(Material::glowing(RED), Solid::sphere(vec3(-19.0, 23.0, 10.0), 1.4));
    model.add(METAL, tube(vec3(-36.0, 15.0, 0.0), vec3(-32.0, 14.0, 0.0), 10.0));
    model.add_painted(Solid::sphere(vec3(-44.0, 15.0, 1.0), 12.5), |p| {
        match p.dot(vec3(0.2, 0.62, 0.76)) {
            8.6.. => Material { mottle: 0.0, ..Material::metal(NAVY * 0.5, 1.0) },
            7.6.. => METAL,
            _ => PLATING,
        }
    });
    let camera = Camera { foot: 9.0, tilt: 0.045, ..Camera::new(uvec2(128, 56)) };
    strip([camera.on_shadow(&model, 62.0)])
}
