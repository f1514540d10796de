//! Weapons, for whoever holds them. Each has its grip upright through the origin.

use glam::{Vec3, vec2, vec3};

use crate::asset::cycle;
use crate::colour::{FIRE, rgb};
use crate::curve::{bearing, heading, repeat, sin, smoothstep, wound};
use crate::keep::materials::{CLOTH, GOLD, IRON, LEATHER, SHADOW, STEEL, oak};
use crate::keep::palette::CRIMSON;
use crate::material::Material;
use crate::model::Model;
use crate::noise::value_noise;
use crate::solid::{Solid, around};
use crate::transform::Transform;

/// Just in front of the pistol's barrel.
pub(super) const MUZZLE: Vec3 = vec3(0.0, 10.5, 48.0);
/// The pan, where the priming flashes.
pub(super) const PAN: Vec3 = vec3(2.5, 14.0, 10.0);
/// Between the staff's claws.
pub(super) const STAFF_FIRE: Vec3 = vec3(0.0, 38.0, 0.0);
const SWORD_POINT: Vec3 = vec3(0.0, 60.0, 0.0);

/// Wrapped in a spiral of leather.
fn bound(from: f32, to: f32, radius: f32) -> Solid {
    Solid::cylinder(Vec3::Y * (from + to) / 2.0, radius, (to - from) / 2.0, 0.6)
        .modified(|p, d| d + 0.14 * sin((p.y + 0.3 * p.x) / 1.8))
}

/// Its edges are toward z and away from it.
pub(super) fn sword() -> Model {
    let mut model = Model::default();
    let blade = Solid::new(Vec3::Y * 34.0, 27.0, |p| {
        let width = (3.0 - 0.02 * p.y).min((26.0 - p.y) * 0.36);
        let fuller = 0.7 * smoothstep(1.0, 0.3, p.z.abs()) * smoothstep(10.0, 4.0, p.y);
        ((p.z.abs() + 2.4 * p.x.abs() + 2.0 * fuller - width) * 0.38).max(-26.0 - p.y)
    });
    model.add_painted(blade, |p| {
        // Each facet has its own tone, or the whole blade would mirror the one light.
        let facet = if p.z.abs() < 0.7 && p.y < 7.0 {
            0.62
        } else if p.z > 0.0 {
            1.1
        } else {
            0.9
        };
        let sheen =
            0.09 * sin((p.y + 2.0 * p.z) / 23.0) + 0.04 * value_noise(p * vec3(1.0, 0.4, 3.0));
        STEEL.shaded(facet + sheen)
    });
    model.add(LEATHER.shaded(0.7), bound(-7.0, 7.0, 1.7));
    for z in [-1.0, 1.0] {
        let quillon = [(0.0, 7.6, 1.7), (5.5, 7.8, 1.1), (9.5, 9.6, 1.0)];
        model.add_chain(GOLD, &quillon.map(|(out, y, radius)| (vec3(0.0, y, out * z), radius)));
        model.add(GOLD, Solid::sphere(vec3(0.0, 9.9, 9.9 * z), 1.6));
    }
    model.add(GOLD, Solid::ellipsoid(Vec3::Y * 8.4, vec3(1.9, 3.0, 3.0)));
    model.add(
        Material::metal(CRIMSON * 1.3, 0.6),
        Solid::ellipsoid(Vec3::Y * 8.4, vec3(2.5, 1.5, 1.5)),
    );
    model.add(GOLD, Solid::ellipsoid(Vec3::Y * -8.6, vec3(2.0, 2.7, 2.7)));
    model
}

/// A flintlock that points along z.
pub(super) fn pistol(cocked: bool) -> Model {
    let mut model = Model::default();
    let stock = [
        Solid::capsule(vec3(0.0, -7.0, -2.5), vec3(0.0, 2.0, 0.0), [3.0, 2.3]),
        Solid::capsule(vec3(0.0, 2.0, 0.0), vec3(0.0, 7.5, 6.0), [2.3, 2.9]),
        Solid::capsule(vec3(0.0, 7.5, 6.0), vec3(0.0, 8.3, 32.0), [2.9, 1.9]),
    ];
    model.add_painted(Solid::blend(stock, 1.0), |p| {
        let walnut = oak(vec3(p.x, p.z, p.y) * 2.5, 0.15);
        Material { polish: 0.3, colour: walnut.colour * vec3(1.0, 0.8, 0.7), ..walnut }
    });
    model.add(GOLD, Solid::ellipsoid(vec3(0.0, -8.6, -3.0), vec3(3.5, 2.8, 3.9)));
    let along = |z: f32, radius, half| {
        Solid::cylinder(MUZZLE.with_z(z), radius, half, 0.4).tilted(Vec3::Y, Vec3::Z, 0.25)
    };
    model.add(IRON, along(25.0, 1.9, 18.0));
    model.add(IRON.shaded(0.8), along(12.0, 2.3, 6.5));
    for (z, radius) in [(6.0, 2.5), (19.0, 2.5), (31.0, 2.3), (42.5, 2.6)] {
        model.add(GOLD, along(z, radius, 0.8));
    }
    model.add(SHADOW, along(43.0, 1.5, 0.5));
    model.add(GOLD, Solid::sphere(vec3(0.0, 13.0, 40.5), 0.7));
    model.add(GOLD, Solid::capsule(vec3(0.0, 8.0, 31.0), vec3(0.0, 8.0, 32.5), [2.2; 2]));
    model.add(IRON, Solid::capsule(vec3(0.0, 7.4, 32.0), vec3(0.0, 7.6, 41.0), [0.7; 2]));
    model.add(GOLD, Solid::torus(vec3(0.0, 2.6, 7.0), 3.6, 0.55).tilted(Vec3::Y, Vec3::X, 0.25));
    model.add(IRON, Solid::capsule(vec3(0.0, 5.0, 6.5), vec3(0.0, 1.4, 6.8), [0.7, 0.4]));
    lock(&mut model, cocked);
    model
}

/// It is on the left, against custom, because that is the side that the player sees.
fn lock(model: &mut Model, cocked: bool) {
    let at = |y, z| vec3(2.7, y, z);
    model.add_painted(Solid::ellipsoid(vec3(0.0, 7.6, 9.0), vec3(3.4, 2.0, 6.5)), |p| {
        GOLD.shaded(0.75 + 0.12 * sin(1.5 * value_noise(p * 0.9)))
    });
    let (neck, jaws, steel) = if cocked {
        (at(12.0, 2.4), at(15.5, 3.6), at(17.0, 10.0))
    } else {
        (at(12.5, 5.0), at(14.2, 8.0), at(15.5, 14.5))
    };
    model.add_chain(STEEL, &[(at(8.4, 4.6), 1.4), (neck, 0.8), (jaws, 1.1)]);
    model.add(STEEL, Solid::capsule(jaws, jaws + vec3(0.0, 2.4, -0.8), [0.5, 0.7]));
    model.add(IRON.shaded(0.6), Solid::block(jaws + Vec3::Z * 1.8, vec3(0.9, 0.5, 1.5), 0.3));
    model.add(GOLD, Solid::ellipsoid(at(11.2, 10.0), vec3(1.7, 0.9, 1.9)));
    model.add_chain(STEEL, &[(at(11.6, 11.6), 0.9), (steel, 0.7)]);
}

/// A gnarled shaft, with iron claws round a hot stone.
pub(super) fn staff() -> Model {
    let mut model = Model::default();
    let twist = |p: Vec3| wound(vec2(p.x, p.z), 2).dot(heading(p.y / 11.0));
    let shaft = Solid::capsule(Vec3::Y * -50.0, Vec3::Y * 27.0, [1.7, 2.4])
        .roughened(move |p| 0.3 * twist(p));
    model.add_painted(shaft, move |p| oak(p * 2.0, 0.1).shaded(0.85 - 0.2 * twist(p)));
    model.add(CLOTH.shaded(0.8), bound(-9.0, 12.0, 2.6));
    for y in [-47.0, -9.5, 12.5, 22.0] {
        model.add(GOLD, Solid::torus(Vec3::Y * y, 2.4, 0.9));
    }
    model.add_painted(Solid::cylinder(Vec3::Y * 26.5, 3.4, 3.2, 1.0), |p| {
        let rune = repeat(bearing(vec2(p.x, p.z)) * 8.0 + 0.2 * p.y.abs(), 1.0).abs();
        if rune < 0.15 && p.y.abs() < 1.8 { Material::glowing(FIRE[2]) } else { IRON }
    });
    for turn in cycle(4, |turn| turn + 0.125) {
        let claw = [(2.5, 29.0, 1.4), (7.0, 33.0, 1.2), (8.2, 39.0, 0.9), (5.5, 46.0, 0.25)];
        model.add_chain(
            IRON.shaded(0.55),
            &claw.map(|(out, y, radius)| (around(turn, out, y), radius)),
        );
    }
    model.add(Material::flame(1.1), Solid::sphere(STAFF_FIRE - Vec3::Y, 4.4));
    model
}

/// A bearded axe, with its edge toward z.
pub(super) fn axe() -> Model {
    let mut model = Model::default();
    model.add(LEATHER.shaded(0.8), Solid::capsule(Vec3::Y * -9.0, Vec3::Y * 36.0, [1.9; 2]));
    let edge = |p: Vec3| 15.0 - vec2(p.y, p.z + 5.0).length();
    let head = Solid::new(vec3(0.0, 28.0, 7.0), 17.0, move |p| {
        let cheeks = p.y.abs() - 3.5 - 0.07 * (p.z + 7.0) * (p.z + 7.0);
        (p.x.abs() - (0.4 + 0.2 * edge(p)).min(1.8))
            .max(-edge(p))
            .max(cheeks * 0.5)
            .max(-10.0 - p.z)
    });
    model.add_painted(head, move |p| if edge(p) < 3.5 { STEEL.shaded(1.25) } else { IRON });
    model.add(IRON, Solid::capsule(Vec3::Y * 28.0, vec3(0.0, 27.0, -11.0), [3.0, 0.4]));
    model.add(GOLD, Solid::capsule(Vec3::Y * 34.0, Vec3::Y * 42.0, [2.5, 0.4]));
    model.add(GOLD, Solid::sphere(Vec3::Y * -9.0, 2.8));
    model
}

/// The bright arcs that a sword leaves on its way from one grip to another.
pub(super) fn streaks(model: &mut Model, from: Transform, to: Transform) {
    for (height, tail, width) in [(0.97, 0.25, 1.0), (0.84, 0.42, 0.6), (0.7, 0.58, 0.45)] {
        let arc = cycle(12, |step| {
            let share = tail + (1.07 - tail) * step;
            let [hand, point] =
                [Vec3::ZERO, SWORD_POINT].map(|p| from.point(p).lerp(to.point(p), share));
            (
                hand + (point - hand).normalize() * SWORD_POINT.y * to.scale * height,
                0.08 + width * step,
            )
        });
        model.add_chain(Material::glowing(rgb(0xdce8ff)), &arc);
    }
}
