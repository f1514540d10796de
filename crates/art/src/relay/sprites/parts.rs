//! The materials and the machined shapes that the station's sprites are put together from.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};

use crate::curve::{mix, repeat, smoothstep};
use crate::material::Material;
use crate::model::Model;
use crate::noise::random;
use crate::relay::palette::*;
use crate::solid::{Solid, around};
use crate::transform::Transform;

pub(super) const PLATING: Material = painted(WHITE);
pub(super) const METAL: Material = Material { mottle: 0.03, ..Material::metal(STEEL, 0.6) };
pub(super) const CHROME: Material = Material { mottle: 0.0, ..Material::metal(WHITE, 0.9) };
pub(super) const CHASSIS: Material = painted(GRAPHITE);
pub(super) const RUBBER: Material = Material::dull(vec3(0.13, 0.15, 0.19), 0.0);

pub(super) const fn painted(colour: Vec3) -> Material {
    Material { mottle: 0.025, ..Material::metal(colour, 0.3) }
}

/// A lamp, which is dark glass when it is not `on`.
pub(super) fn indicator(colour: Vec3, on: bool) -> Material {
    if on { Material::glowing(colour) } else { painted(colour * 0.2) }
}

/// Yellow and black diagonals.
pub(super) fn striped(p: Vec3, period: f32) -> Material {
    if repeat(p.x + p.y, period) > 0.0 { painted(YELLOW) } else { RUBBER }
}

/// `material`, with a dark groove every `period` units `along` it.
pub(super) fn grooved(material: Material, along: f32, period: f32) -> Material {
    if repeat(along, period).abs() < 0.2 * period { RUBBER } else { material }
}

/// How far `p` is outside a box about the origin, with `cut` taken off each edge at 45°.
fn outside_slab(p: Vec3, half: Vec3, cut: f32) -> f32 {
    let beyond = p.abs() - half;
    beyond.max_element().max(((beyond + beyond.yzx()).max_element() + cut) * FRAC_1_SQRT_2)
}

/// A box with chamfered edges.
pub(super) fn slab(centre: Vec3, half: Vec3, cut: f32) -> Solid {
    Solid::new(centre, half.length(), move |p| outside_slab(p, half, cut))
}

/// A [`slab`] whose half width and half depth go from those at its `foot` to those at its `top`.
pub(super) fn tapered(
    centre: Vec3,
    half_height: f32,
    [foot, top]: [[f32; 2]; 2],
    cut: f32,
) -> Solid {
    let (foot, top) = (Vec2::from(foot), Vec2::from(top));
    let slope = (top - foot) / (2.0 * half_height);
    let shorten = slope.extend(1.0).length_recip();
    Solid::new(centre, foot.max(top).extend(half_height).length(), move |p| {
        let half = foot + slope * (p.y + half_height).clamp(0.0, 2.0 * half_height);
        outside_slab(p, vec3(half.x, half_height, half.y), cut) * shorten
    })
}

/// An upright `solid` at the origin, laid from one point to another. Its x stays level.
fn laid(solid: Solid, from: Vec3, to: Vec3) -> Solid {
    let along = to - from;
    let front = Vec3::X.cross(along).try_normalize().unwrap_or(Vec3::Z);
    solid.placed(Transform::raised((from + to) / 2.0, along, front))
}

/// A [`tapered`] slab from one point to another.
pub(super) fn beam(from: Vec3, to: Vec3, ends: [[f32; 2]; 2], cut: f32) -> Solid {
    laid(tapered(Vec3::ZERO, from.distance(to) / 2.0, ends, cut), from, to)
}

/// A cylinder with flat ends.
pub(super) fn tube(from: Vec3, to: Vec3, radius: f32) -> Solid {
    let half = from.distance(to) / 2.0;
    laid(Solid::cylinder(Vec3::ZERO, radius, half, 0.25 * radius.min(half)), from, to)
}

/// A ring round the z axis.
pub(super) fn collar(centre: Vec3, radius: f32, half: f32) -> Solid {
    laid(Solid::torus(Vec3::ZERO, radius, half), centre - Vec3::Z, centre + Vec3::Z)
}

/// Adds a star of light, for a shot or a short circuit. It is white in the middle.
pub(super) fn add_flash(model: &mut Model, centre: Vec3, radius: f32, colour: Vec3) {
    const RAYS: u32 = 26;
    for nth in 0..RAYS {
        // A spiral spreads them evenly over a sphere.
        let height = (2 * nth + 1) as f32 / RAYS as f32 - 1.0;
        let way = around(0.618 * nth as f32, (1.0 - height * height).sqrt(), height);
        let ray = way * radius * (0.7 + 0.55 * random(radius as u32, nth));
        model.add_painted(Solid::capsule(centre, centre + ray, [0.3 * radius, 0.1]), move |p| {
            let heat = smoothstep(0.95, 0.3, (p + ray / 2.0).length() / radius);
            Material::glowing(mix(colour, Vec3::ONE, heat))
        });
    }
}
