//! The shuttle that is parked in the hangar. It is modelled at half of its picture's size.

use glam::{Vec3, uvec2, vec2, vec3};

use super::grid;
use super::parts::*;
use crate::asset::{Asset, DIRECTIONS};
use crate::camera::{Camera, Quality};
use crate::curve::repeat;
use crate::figure::SIDES;
use crate::material::Material;
use crate::model::Model;
use crate::relay::palette::{ACID, AMBER, CYAN, NAVY, ORANGE, RED};
use crate::solid::Solid;

pub(super) fn sheet() -> Asset {
    let model = model();
    let side = |nth| {
        let turned = nth as f32 / DIRECTIONS as f32;
        let camera = Camera { foot: 7.0, tilt: 0.008, zoom: 2.0, ..Camera::new(uvec2(320, 160)) };
        Camera { turned, quality: Quality::Fast, ..camera }.on_shadow(&model, 130.0)
    };
    grid([(0..=DIRECTIONS / 2).map(side).collect()])
}

/// The paint of the hull, at a point that is measured from the ground under its middle.
fn livery(p: Vec3) -> Material {
    let glass =
        Material { glow: 0.5, ..Material::metal(CYAN * (0.12 + 0.035 * (p.y - 33.0)), 0.6) };
    let porthole = vec2(repeat(p.z + 2.0, 11.0), p.y - 37.0).abs() - vec2(3.0, 2.0);
    let hatch = (vec2(p.z - 17.0, p.y - 30.0).abs() - vec2(6.0, 10.0)).max_element();
    match (p.y, p.z) {
        (33.5.., 35.0..56.0) if p.x.abs() > 0.8 && (p.z - 44.0).abs() > 0.6 => glass,
        (32.5.., 34.0..57.0) | (_, 68.0..) => CHASSIS,
        (_, -30.0..4.0) if porthole.max_element() < 0.0 => Material::glowing(AMBER),
        (_, -30.0..4.0) if porthole.max_element() < 0.8 => RUBBER,
        _ if hatch.abs() < 0.4 => RUBBER,
        (..21.0, _) => CHASSIS,
        (25.0..29.0, _) => painted(ORANGE),
        (22.5..24.0, _) => painted(NAVY),
        _ if repeat(p.z + 8.0, 20.0).abs() < 0.25 => METAL,
        _ => PLATING,
    }
}

fn model() -> Model {
    let mut model = Model::default();
    let hull = [
        beam(vec3(0.0, 31.0, -44.0), vec3(0.0, 31.0, 32.0), [[19.0, 15.0], [18.0, 15.0]], 7.0),
        beam(vec3(0.0, 31.5, 23.0), vec3(0.0, 24.0, 73.0), [[18.5, 15.5], [8.0, 5.5]], 4.5),
    ];
    for solid in hull {
        let centre = solid.centre;
        model.add_painted(solid, move |p| livery(p + centre));
    }
    model.add_painted(slab(vec3(0.0, 47.0, -8.0), vec3(8.0, 3.0, 24.0), 2.5), |p| {
        grooved(METAL, p.z, 5.0)
    });
    add_leg(&mut model, vec3(0.0, 20.0, 44.0));
    for side in SIDES {
        let at = |x: f32, y, z| vec3(side * x, y, z);
        add_leg(&mut model, at(24.0, 24.0, -24.0));
        let wing = Solid::new(at(38.0, 24.0, -20.0), 40.0, move |p| {
            let out = side * p.x;
            let plan = (out.abs() - 24.0).max(-22.0 - p.z).max((p.z + 0.7 * out - 10.0) * 0.8);
            plan.max(((p.y + 0.16 * out).abs() - 2.2 + 0.03 * out) * 0.97)
        });
        model.add_painted(wing, move |p| if side * p.x > 14.0 { painted(ORANGE) } else { PLATING });
        model.add(
            painted(NAVY),
            beam(at(62.0, 17.0, -32.0), at(65.0, 33.0, -39.0), [[1.4, 10.0], [1.0, 5.0]], 0.6),
        );
        model.add(
            Material::glowing(if side > 0.0 { RED } else { ACID }),
            Solid::sphere(at(63.0, 20.0, -22.0), 1.4),
        );
        model.add(Material::glowing(CYAN + 0.5), Solid::sphere(at(6.0, 23.0, 69.0), 1.8));
        model.add_painted(
            beam(at(11.0, 42.0, -30.0), at(20.0, 69.0, -47.0), [[1.8, 13.0], [1.0, 5.0]], 0.7),
            |p| {
                if p.y > 5.0 { painted(ORANGE) } else { PLATING }
            },
        );
        model.add_painted(tube(at(26.0, 35.0, -52.0), at(26.0, 35.0, -12.0), 9.5), |p| match p.z {
            19.5.. if p.truncate().length() < 7.0 => grooved(CHASSIS, p.y, 3.0),
            11.0..15.0 => PLATING,
            ..-10.0 => grooved(METAL, p.z, 3.0),
            _ => painted(NAVY * 1.1),
        });
        model.add(CHASSIS, collar(at(26.0, 35.0, -54.0), 7.5, 2.4));
        model.add(
            Material::glowing(CYAN),
            Solid::ellipsoid(at(26.0, 35.0, -53.0), vec3(5.0, 5.0, 2.5)),
        );
    }
    model
}

/// A strut and a skid, down to the ground from `top`.
fn add_leg(model: &mut Model, top: Vec3) {
    model.add(CHROME, tube(top, top.with_y(2.0), 1.5));
    model.add(CHASSIS, tube(top, top.with_y(10.0), 2.6));
    model.add(METAL, Solid::capsule(top.with_y(5.0), top - Vec3::Z * 12.0, [1.0, 1.0]));
    model.add_painted(slab(top.with_y(1.8), vec3(4.5, 1.8, 9.0), 1.0), |p| {
        striped(p.with_x(p.x + p.z), 5.0)
    });
}
