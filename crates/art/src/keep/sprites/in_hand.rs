//! Weapons as the player holds them, in perspective, with an arm that leaves by the bottom edge.
//!
//! The picture is 55% of the screen's height, so the eye is level with a point just below its top.

use glam::{Vec3, uvec2, vec3};

use super::fire::blaze;
use super::weapons::{self, MUZZLE, PAN, STAFF_FIRE};
use crate::asset::{Asset, SpriteState, cycle};
use crate::camera::{Camera, Quality};
use crate::colour::rgb;
use crate::curve::{repeat, sin};
use crate::float_image::FloatImage;
use crate::keep::materials::{GOLD, LEATHER, STEEL};
use crate::keep::palette::AZURE;
use crate::material::Material;
use crate::model::Model;
use crate::noise::value_noise;
use crate::solid::{Solid, around};
use crate::transform::Transform;

const GLOVE: Material = Material { polish: 0.3, ..Material::dull(rgb(0x6c4c38), 0.14) };

/// One frame, in a cell `width` pixels wide.
fn frame(model: &Model, width: u32) -> Vec<FloatImage> {
    let eye = Some(vec3(0.0, 58.0, 100.0));
    let camera = Camera {
        foot: 0.0,
        tilt: 0.0,
        zoom: 4.0,
        quality: Quality::Fast,
        eye,
        ..Camera::new(uvec2(width, 256))
    };
    vec![camera.render(model).hard_edged().quantised(64.0)]
}

pub(super) fn sword() -> Asset {
    let grip = |hand, blade| Transform::raised(hand, blade, vec3(-1.0, 0.0, -0.75));
    let draw = |grip, from: Option<Transform>| {
        let mut model = held(weapons::sword(), grip);
        if let Some(from) = from {
            weapons::streaks(&mut model, from, grip);
        }
        frame(&model, 448)
    };
    let ready = grip(vec3(29.0, 9.0, 0.0), vec3(-0.3, 0.85, -0.55));
    let drawn = grip(vec3(33.0, 12.0, 0.0), vec3(0.15, 0.8, -0.6));
    let high = grip(vec3(34.0, 16.0, -2.0), vec3(0.45, 0.68, -0.6));
    let strike = grip(vec3(12.0, 15.0, -10.0), vec3(-0.55, 0.6, -0.6));
    let through = grip(vec3(-6.0, 6.0, -8.0), vec3(-0.8, 0.12, -0.6));
    let low = grip(vec3(8.0, 0.0, -2.0), vec3(-0.7, 0.4, -0.6));
    let back = grip(vec3(24.0, 5.0, 0.0), vec3(-0.42, 0.75, -0.55));
    let swing = [
        (drawn, None),
        (high, None),
        (strike, Some(high)),
        (through, Some(strike)),
        (low, None),
        (back, None),
    ];
    Asset::sheet(vec![
        SpriteState::looping("idle", 8, [draw(ready, None)]),
        SpriteState::once("fire", 4, swing.map(|(grip, from)| draw(grip, from))),
    ])
}

pub(super) fn pistol() -> Asset {
    let draw = |kick: f32, flash: f32, cocked| {
        let hand = vec3(25.0 + 1.0 * kick, 13.0 + kick, 2.0 + 6.0 * kick);
        let grip = Transform::aimed(hand, vec3(-0.46, 0.16 + 0.36 * kick, -1.0)).scaled(1.25);
        let mut gun = weapons::pistol(cocked);
        if flash > 0.0 {
            gun.place(blaze(10.0 * flash, Vec3::Z * 0.4, 7), Transform::at(MUZZLE + Vec3::Z * 4.0));
            gun.place(blaze(2.0 * flash, Vec3::Y * 0.8, 2), Transform::at(PAN));
        }
        frame(&held(gun, grip), 384)
    };
    let shot = [
        draw(0.1, 1.0, false),
        draw(0.7, 0.5, false),
        draw(1.0, 0.0, false),
        draw(0.55, 0.0, false),
        draw(0.2, 0.0, true),
    ];
    Asset::sheet(vec![
        SpriteState::looping("idle", 8, [draw(0.0, 0.0, true)]),
        SpriteState::once("fire", 3, shot).in_order(&[0, 1, 2, 2, 3, 3, 4]),
    ])
}

pub(super) fn staff() -> Asset {
    let draw = |thrust: f32, fire: f32, seed| {
        let hand = vec3(27.0 - 7.0 * thrust, 9.0 + 1.0 * thrust, -8.0 * thrust);
        let shaft = vec3(-0.33 - 0.15 * thrust, 0.8 - 0.25 * thrust, -0.55 - 0.3 * thrust);
        let mut staff = weapons::staff();
        staff.place(blaze(fire, Vec3::Y * 3.5 / fire, seed), Transform::at(STAFF_FIRE));
        frame(&held(staff, Transform::raised(hand, shaft, vec3(-0.7, 0.0, -1.0)).scaled(1.12)), 384)
    };
    let cast = [draw(-0.3, 6.5, 4), draw(1.0, 11.0, 5), draw(0.8, 7.0, 6), draw(0.35, 3.0, 7)];
    Asset::sheet(vec![
        SpriteState::looping("idle", 7, (0..4).map(|seed| draw(0.0, 4.6, seed))),
        SpriteState::once("fire", 6, cast).in_order(&[0, 1, 2, 3, 3]),
    ])
}

/// `weapon` in a right hand.
fn held(mut weapon: Model, grip: Transform) -> Model {
    fist(&mut weapon);
    let mut model = weapon.placed(grip);
    let wrist = grip.point(vec3(-2.2, -1.5, -6.0));
    let elbow = vec3(0.5 * wrist.x + 19.0, -16.0, 24.0);
    model.place(forearm(), Transform::raised(wrist, elbow - wrist, Vec3::Y).scaled(grip.scale));
    model
}

/// Closed round the upright axis, with its knuckles toward z.
fn fist(model: &mut Model) {
    let creased = |p: Vec3| 0.1 * value_noise(p * vec3(0.5, 1.0, 0.7));
    let palm = [
        Solid::ellipsoid(vec3(-3.4, -0.6, -1.2), vec3(2.7, 5.6, 5.2)),
        Solid::capsule(vec3(-2.2, -1.5, -6.0), vec3(-2.6, -0.5, -3.0), [3.6, 3.8]),
        Solid::capsule(vec3(-0.8, 0.0, -4.6), vec3(2.6, 3.0, -2.4), [2.9, 1.9]),
    ];
    model.add(GLOVE, Solid::blend(palm, 1.5).roughened(creased));
    let thumb =
        [(vec3(2.6, 3.0, -2.4), 1.9), (vec3(3.9, 3.8, 0.6), 1.65), (vec3(3.2, 3.4, 3.4), 1.35)];
    model.add_chain(GLOVE, &thumb);
    for (y, size) in [(3.4, 1.0), (0.7, 1.04), (-2.0, 1.0), (-4.5, 0.88)] {
        let joints = [(-4.2, 2.2, 1.7), (-1.2, 4.6, 1.5), (2.6, 3.6, 1.4), (3.7, 0.6, 1.25)];
        let sag = |x: f32| y - 0.18 * (x + 4.2);
        model.add_chain(GLOVE, &joints.map(|(x, z, radius)| (vec3(x, sag(x), z), radius * size)));
        model.add(STEEL, Solid::sphere(vec3(-5.0, y, 2.4), 1.2));
    }
}

/// It runs up from a wrist at the origin: a studded cuff, and then a quilted sleeve.
fn forearm() -> Model {
    let mut model = Model::default();
    let cuff =
        Solid::capsule(Vec3::Y, Vec3::Y * 12.0, [3.9, 5.9]).modified(|p, d| d.max(p.y - 5.5));
    model.add_painted(cuff, |p| {
        let stitch = (p.y - 3.4).abs() < 0.18 && repeat(p.x, 1.1).abs() < 0.35;
        if stitch { GLOVE.shaded(2.0) } else { Material { polish: 0.2, ..LEATHER } }
    });
    model.add(LEATHER.shaded(0.6), Solid::torus(Vec3::Y * 1.5, 3.7, 0.8));
    model.add(GOLD, Solid::torus(Vec3::Y * 12.0, 5.7, 0.6));
    for turn in cycle(10, |turn| turn) {
        model.add(STEEL, Solid::sphere(around(turn, 4.9, 6.5), 0.7));
    }
    let sleeve = Solid::capsule(Vec3::Y * 13.0, Vec3::Y * 48.0, [5.0, 7.0])
        .roughened(|p| 0.3 * sin(p.y / 4.0 + 0.3 * value_noise(p * 0.3)));
    model.add(Material::dull(AZURE * 0.85, 0.12), sleeve);
    model
}
