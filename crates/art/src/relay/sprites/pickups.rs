//! What the player can pick up.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, uvec2, vec2, vec3};

use super::parts::*;
use super::strip;
use crate::asset::{Asset, cycle};
use crate::camera::Camera;
use crate::colour::rgb;
use crate::figure::SIDES;
use crate::material::Material;
use crate::model::Model;
use crate::relay::font::lettering;
use crate::relay::palette::{ACID, AMBER, CYAN, NAVY, ORANGE};
use crate::solid::Solid;
use crate::transform::Transform;

/// A gun from its side, enlarged by `scale`.
pub(super) fn weapon(gun: Model, scale: f32) -> Asset {
    let grip = vec3(-25.0, 8.0 * scale, 0.0);
    let place = Transform::aimed(grip, vec3(1.0, 0.04, 0.12)).scaled(scale);
    strip([Camera { foot: 3.0, ..Camera::new(uvec2(96, 56)) }.on_shadow(&gun.placed(place), 40.0)])
}

pub(super) fn cells() -> Asset {
    let mut model = Model::default();
    for (x, z) in [(-14.0, 0.0), (0.0, 4.0), (14.0, 0.0)] {
        let at = |y| vec3(x, y, z);
        model.add(Material::glowing(CYAN), tube(at(8.0), at(32.0), 4.6));
        model.add(CHASSIS, tube(at(0.0), at(10.0), 6.6));
        model.add(PLATING, tube(at(28.0), at(37.0), 6.6));
        model.add(CHROME, tube(at(36.0), at(41.0), 2.8));
        model.add(METAL, Solid::torus(at(19.0), 4.8, 1.0));
    }
    strip([model.standing(UVec2::splat(56), 26.0, 0.0)])
}

pub(super) fn shells() -> Asset {
    let mut model = Model::default();
    model.add_painted(slab(Vec3::Y * 10.0, vec3(21.0, 10.0, 9.0), 2.5), |p| {
        if p.y.abs() < 3.5 { striped(p, 9.0) } else { painted(NAVY) }
    });
    for x in [-14.4, -4.8, 4.8, 14.4] {
        model.add(painted(ORANGE), tube(vec3(x, 18.0, 0.0), vec3(x, 30.0, 0.0), 4.2));
        model.add(
            Material::glowing(AMBER),
            Solid::capsule(vec3(x, 30.0, 0.0), vec3(x, 37.0, 0.0), [3.0, 2.4]),
        );
    }
    strip([model.standing(UVec2::splat(56), 27.0, 0.04)])
}

pub(super) fn medkit() -> Asset {
    let mut model = Model::default();
    model.add_painted(slab(Vec3::Y * 17.0, vec3(22.0, 17.0, 8.0), 4.0), |p| {
        let from = p.xy().abs();
        match from.max_element() {
            ..9.0 if from.min_element() < 3.0 => Material::glowing(ACID),
            ..11.5 => painted(rgb(0x184830)),
            _ => PLATING,
        }
    });
    for side in SIDES {
        model.add(CHASSIS, slab(vec3(side * 17.0, 17.0, 0.0), vec3(2.2, 17.8, 8.8), 2.0));
    }
    let handle = [(-8.0, 33.0), (-6.0, 40.0), (6.0, 40.0), (8.0, 33.0)];
    model.add_chain(METAL, &handle.map(|(x, y)| (vec3(x, y, 0.0), 1.8)));
    strip([model.standing(uvec2(64, 56), 30.0, 0.05)])
}

/// One of a `colour`, with the `initial` that its door has.
pub(super) fn keycard(colour: Vec3, initial: &'static str) -> Asset {
    let mut model = Model::default();
    model.add_painted(slab(Vec3::ZERO, vec3(15.0, 21.0, 2.4), 2.0), move |p| {
        let badge = p.xy() * vec2(1.0, -1.0) + vec2(0.0, 5.0);
        if lettering(badge, initial, 2.4) > 0.0 {
            Material::glowing(Vec3::ONE)
        } else if badge.abs().cmplt(Vec2::splat(12.0)).all() {
            Material { glow: 0.7, ..Material::glowing(colour * 0.9) }
        } else if (p.y + 13.5).abs() < 3.0 && p.x.abs() < 11.0 {
            grooved(painted(AMBER), p.x, 4.4)
        } else {
            Material { glow: 0.3, ..PLATING }
        }
    });
    let place = Transform::at(Vec3::Y * 25.0).turned(Vec3::Y, Vec3::X, 0.025);
    strip([model.placed(place).render(uvec2(48, 56), 3.0, 0.04)])
}

/// A crystal that turns between two caps.
pub(super) fn data_core() -> Asset {
    strip(cycle(4, |phase| {
        let mut model = Model::default();
        let crystal =
            Solid::new(Vec3::ZERO, 17.0, |p| (p.abs().dot(vec3(1.0, 0.8, 1.0)) - 13.0) * 0.6);
        let mut turning = Model::default();
        turning.add_painted(crystal, |p| {
            let facet = if p.x * p.y * p.z > 0.0 { rgb(0xe070ff) } else { rgb(0x8038e0) };
            Material::glowing(if p.abs().min_element() < 0.5 { facet + 0.5 } else { facet })
        });
        model.place(
            turning,
            Transform::at(Vec3::Y * 27.0).turned(Vec3::X, Vec3::Z, phase / 2.0 + 0.04),
        );
        for (y, way) in [(4.0, 1.0), (50.0, -1.0)] {
            model.add(PLATING, Solid::cylinder(Vec3::Y * y, 18.0, 3.5, 2.0));
            model.add(CHASSIS, Solid::cylinder(Vec3::Y * (y + 4.0 * way), 12.0, 1.6, 1.0));
        }
        for side in SIDES {
            model.add(
                CHROME,
                tube(vec3(side * 16.0, 5.0, -3.0), vec3(side * 16.0, 49.0, -3.0), 1.5),
            );
        }
        model.standing(uvec2(56, 64), 24.0, 0.0)
    }))
}
