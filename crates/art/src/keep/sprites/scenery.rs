//! The barrel, the pillar, the standing switch and the tree.

use glam::{UVec2, Vec3, vec2, vec3};

use super::SQUARE;
use super::fire::embers;
use crate::asset::{Asset, SpriteState};
use crate::camera::Camera;
use crate::colour::FIRE;
use crate::curve::{bearing, mix, ramp, repeat, sin, smoothstep};
use crate::keep::materials::{CLOTH, GOLD, IRON, STEEL, STONE, oak};
use crate::keep::palette::{EMERALD, GREENS, OAK, SOOT};
use crate::material::Material;
use crate::model::Model;
use crate::noise::{random, scatter, value_noise};
use crate::solid::{Solid, around, off_axis};
use crate::transform::Transform;

pub(super) fn barrel() -> Asset {
    let wreck = Camera { foot: 9.0, tilt: 0.04, ..Camera::new(SQUARE) }.on_shadow(&wreck(), 52.0);
    Asset::sheet(vec![
        SpriteState::looping("idle", 8, [vec![cask().standing(SQUARE, 33.0, 0.0)]]),
        SpriteState::once("die", 8, [vec![wreck]]),
    ])
}

fn cask() -> Model {
    let girth = |y: f32| 25.0 - 0.0055 * y * y;
    let middle = Vec3::Y * 31.0;
    let mut model = Model::default();
    let cask = Solid::new(middle, 40.0, move |p| {
        let well = (off_axis(p) - 17.5).max(28.0 - p.y);
        ((off_axis(p) - girth(p.y)) * 0.9).max(p.y.abs() - 31.0).max(-well)
    });
    model.add_painted(cask, |p| {
        let stave = bearing(vec2(p.x, p.z)) * 18.0 + 0.3;
        let joint = smoothstep(0.0, 0.12, repeat(stave, 1.0).abs());
        // A red band with a flame on it says that it is full of powder.
        let flame = 4.2 - vec2(p.x * (1.0 + 0.13 * (p.y + 2.5).max(0.0)), 0.6 * p.y).length();
        let surface = match p {
            _ if flame > 0.0 => Material { glow: 0.4, ..Material::dull(FIRE[3], 0.05) },
            _ if p.y.abs() < 10.0 => CLOTH.shaded(1.1),
            _ => oak(p, 0.35 + 0.35 * random(stave as u32, 0)),
        };
        surface.shaded(0.45 + 0.55 * joint)
    });
    for y in [-26.0, -11.0, 11.0, 26.0] {
        model.add(IRON, Solid::cylinder(middle + Vec3::Y * y, girth(y) + 1.0, 2.2, 0.7));
        for nth in 0..5 {
            let stud = around(0.05 + 0.1 * nth as f32, girth(y) + 0.8, middle.y + y);
            model.add(STEEL, Solid::sphere(stud, 1.1));
        }
    }
    model
}

/// The stumps of a barrel's staves round its smouldering bottom, and others that were thrown clear.
fn wreck() -> Model {
    let stave = |length: f32, seed: u32| {
        let mut model = Model::default();
        let plank = Solid::block(Vec3::Y * length / 2.0, vec3(3.4, length / 2.0, 1.1), 0.5);
        let splinters = move |p: Vec3| 3.0 * value_noise(vec3(p.x * 0.8, seed as f32, 0.0)).abs();
        let broken = plank.modified(move |p, d| d.max((p.y - length / 2.0 + splinters(p)) * 0.5));
        model.add_painted(broken, move |p| {
            let burnt =
                smoothstep(-0.5, 0.4, p.y / length + 0.3 * value_noise(p * 0.4 + seed as f32));
            oak(p, 0.35).shaded(0.95 - 0.68 * burnt)
        });
        model
    };
    let mut model = Model::default();
    let ashes = Solid::ellipsoid(Vec3::Y * 3.0, vec3(18.0, 7.0, 18.0));
    model.add_painted(ashes.modified(|p, d| (d + value_noise(p * 0.4)) * 0.7), |p| embers(p - 5.0));
    model.add(IRON.shaded(0.7), Solid::torus(Vec3::Y * 4.0, 21.5, 1.5));
    model.add(IRON, Solid::torus(vec3(22.0, 9.0, -4.0), 22.0, 1.3).tilted(Vec3::Y, Vec3::X, 0.05));
    for nth in 0..14 {
        let (turn, spread) = (nth as f32 / 14.0, 0.2 + 0.5 * random(nth, 1));
        let out = around(turn, 1.0, 0.0);
        let stump = stave(9.0 + 16.0 * random(nth, 0) - 5.0 * out.z, nth);
        model.place(stump, Transform::raised(out * 19.0, Vec3::Y + out * spread, out));
    }
    for nth in 0..7 {
        let from = around(nth as f32 * 0.382, 26.0, 2.5) * vec3(1.0, 1.0, 0.7);
        let along = vec3(from.x.signum(), 0.3 * random(nth, 3), 0.6 * scatter(nth).y);
        model.place(stave(28.0, nth), Transform::raised(from, along, vec3(0.0, 1.0, 0.5)));
    }
    model
}

/// A fluted column, nearly as tall as its picture.
pub(super) fn pillar() -> Asset {
    let mut model = Model::default();
    let shaft = Solid::cylinder(Vec3::Y * 60.0, 13.0, 52.0, 1.0).modified(|p, d| {
        // Only near the surface, since a bearing is slow to find.
        let flutes = if d < 2.0 { sin(bearing(vec2(p.x, p.z)) * 7.0).abs() } else { 0.0 };
        (d + 1.1 * flutes * smoothstep(44.0, 40.0, p.y.abs()) + 0.014 * p.y) * 0.8
    });
    model.add_painted(shaft, |p| {
        let damp = smoothstep(0.2, 0.9, value_noise(p * 0.2) * 0.6 - p.y / 60.0);
        Material { colour: mix(STONE.colour, GREENS[1], 0.5 * damp), ..STONE }
    });
    for (end, inward) in [(0.0, 1.0), (121.0, -1.0)] {
        let at = |from_end: f32| Vec3::Y * (end + inward * from_end);
        let slab = Solid::block(at(3.5), vec3(20.0, 3.5, 20.0), 1.0);
        model.add(STONE, slab.modified(|p, d| d + 0.3 * value_noise(p * 0.3)));
        model.add(STONE, Solid::torus(at(10.0), 15.0, 3.4));
        model.add(STONE, Solid::torus(at(15.0), 13.2, 1.8));
    }
    model.render(SQUARE, 3.0, 0.0).into()
}

/// A lever on a pedestal, with a lamp that turns from green to amber when it is thrown.
pub(super) fn switch() -> Asset {
    let picture = |reach, lamp| vec![lever(reach, lamp).standing(SQUARE, 32.0, 0.04)];
    let thrown =
        [picture(vec3(4.0, 34.0, 0.0), SOOT), picture(vec3(27.0, 21.0, 0.0), FIRE[2] * 1.4)];
    Asset::sheet(vec![
        SpriteState::looping("idle", 8, [picture(vec3(-15.0, 31.0, 0.0), EMERALD)]),
        SpriteState::once("on", 5, thrown),
    ])
}

fn lever(reach: Vec3, light: Vec3) -> Model {
    let mut model = Model::default();
    for (y, half) in [
        (3.5, vec3(19.0, 3.5, 14.0)),
        (22.0, vec3(14.0, 17.0, 10.0)),
        (41.0, vec3(18.0, 3.0, 13.0)),
    ] {
        model.add(
            STONE,
            Solid::block(Vec3::Y * y, half, 1.5).modified(|p, d| d + 0.35 * value_noise(p * 0.3)),
        );
    }
    let pivot = Vec3::Y * 45.0;
    for z in [-4.0, 4.0] {
        let cog = Solid::cylinder(pivot + Vec3::Z * z, 11.0, 1.4, 0.5).modified(|p, d| {
            d.max(off_axis(p) - 10.0 - 0.9 * sin(bearing(vec2(p.x, p.z)) * 16.0)) * 0.7
        });
        model.add(IRON, cog.tilted(Vec3::Y, Vec3::Z, 0.25));
    }
    let knob = pivot + reach;
    model.add(GOLD, Solid::sphere(pivot + vec3(0.0, 2.0, 5.0), 3.0));
    model.add(STEEL, Solid::capsule(pivot, knob, [2.4, 1.7]));
    model.add(Material { polish: 0.5, ..CLOTH }, Solid::sphere(knob, 5.5));
    let lamp = vec3(0.0, 24.0, 10.0);
    model.add(GOLD, Solid::torus(lamp, 6.2, 1.6).tilted(Vec3::Y, Vec3::Z, 0.25));
    model.add_painted(Solid::ellipsoid(lamp, vec3(5.2, 5.2, 3.0)), move |p| {
        Material::glowing(mix(light * 0.7, Vec3::ONE, smoothstep(1.5, 3.4, p.z)))
    });
    model
}

/// An old oak. It stands taller than a wall, so its picture is larger.
pub(super) fn tree() -> Asset {
    let mut model = Model::default();
    let mut limb = |from, to, radii| {
        let bark = |p: Vec3| value_noise(p * vec3(0.45, 0.07, 0.45));
        let wood = Solid::capsule(from, to, radii).modified(move |p, d| (d + 0.9 * bark(p)) * 0.8);
        model.add_painted(wood, move |p| {
            Material::dull(mix(OAK[0], SOOT, 0.1) * (1.15 - 0.3 * bark(p)), 0.15)
        });
    };
    let (bend, fork) = (vec3(3.0, 36.0, 0.0), vec3(-2.0, 68.0, 0.0));
    limb(Vec3::ZERO, bend, [10.5, 8.0]);
    limb(bend, fork, [8.0, 7.5]);
    for nth in 0..6 {
        let turn = nth as f32 / 6.0 + 0.03;
        limb(Vec3::Y * 12.0, around(turn, 19.0, -1.0), [6.0, 2.0]);
        let elbow = around(turn, 25.0, 86.0 + 14.0 * random(nth, 0));
        limb(fork, elbow, [5.5, 3.5]);
        limb(elbow, around(turn + 0.04, 48.0, 116.0), [3.5, 1.5]);
    }
    for nth in 0..46 {
        let rise = nth as f32 / 45.0;
        let spread = 62.0 * (1.0 - rise * rise).sqrt() * (0.75 + 0.25 * random(nth, 1));
        let centre = around(nth as f32 * 0.382, spread, 102.0 + 58.0 * rise + 6.0 * scatter(nth).y);
        let leaves = move |p: Vec3| {
            2.6 * value_noise((p + centre) * 0.42) + 2.5 * value_noise((p + centre) * 0.15)
        };
        let clump = Solid::ellipsoid(centre, vec3(19.0, 13.0, 19.0) * (0.8 + 0.3 * random(nth, 2)));
        model.add_painted(
            clump.modified(move |p, d| if d > 6.0 { d - 3.0 } else { (d + leaves(p) + 1.0) * 0.6 }),
            move |p| {
                Material::dull(ramp(&GREENS, 0.35 + 0.025 * p.y - 0.1 * leaves(p)) * 1.25, 0.1)
            },
        );
    }
    model.standing(UVec2::splat(192), 48.0, 0.0).into()
}
