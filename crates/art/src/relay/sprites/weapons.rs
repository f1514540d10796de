//! The two guns, alone and in the player's hand. Each points along z, with its grip at the origin.

use glam::{Vec3, uvec2, vec3};

use super::parts::*;
use crate::asset::Asset;
use crate::camera::{Camera, Quality};
use crate::figure::SIDES;
use crate::float_image::FloatImage;
use crate::material::Material;
use crate::model::Model;
use crate::relay::palette::{AMBER, CYAN, NAVY, ORANGE};
use crate::solid::Solid;
use crate::transform::Transform;

const GLOVE: Material = Material { polish: 0.25, ..Material::dull(vec3(0.24, 0.27, 0.33), 0.03) };

fn add_grip(model: &mut Model) {
    let grip = beam(vec3(0.0, -7.0, -1.5), vec3(0.0, 5.0, 1.0), [[2.1, 3.2], [2.0, 3.0]], 1.0);
    model.add_painted(grip, |p| grooved(CHASSIS, p.y, 2.0));
    model.add_chain(
        METAL,
        &[(vec3(0.0, 0.0, 3.0), 0.6), (vec3(0.0, 0.5, 8.0), 0.6), (vec3(0.0, 5.0, 9.5), 0.6)],
    );
}

pub(super) fn pistol() -> Model {
    let mut model = Model::default();
    let lamp = Material::glowing(CYAN);
    add_grip(&mut model);
    model.add(CHASSIS, slab(vec3(0.0, 6.6, 8.0), vec3(2.7, 2.4, 13.0), 1.0));
    model.add_painted(slab(vec3(0.0, 10.2, 1.0), vec3(3.6, 3.2, 8.0), 1.5), move |p| match p.z {
        ..-7.9 if p.x.abs() < 1.4 && p.y.abs() < 1.1 => grooved(lamp, p.y + 0.4, 0.8),
        ..-7.9 => RUBBER,
        -6.0..-1.5 if p.y.abs() < 1.3 => grooved(PLATING, p.z, 1.5),
        0.5..6.0 if p.y.abs() < 0.45 => lamp,
        0.0..6.5 if p.y.abs() < 0.9 => RUBBER,
        _ if p.x.abs() < 0.9 => painted(ORANGE),
        _ => PLATING,
    });
    model.add(lamp, tube(vec3(0.0, 10.2, 8.0), vec3(0.0, 10.2, 20.0), 1.9));
    for z in [11.0, 13.6, 16.2] {
        model.add(METAL, collar(vec3(0.0, 10.2, z), 2.3, 0.6));
    }
    model.add(PLATING, slab(vec3(0.0, 9.2, 21.5), vec3(3.2, 4.0, 3.4), 1.4));
    model.add(METAL, tube(vec3(0.0, 10.2, 24.0), vec3(0.0, 10.2, 27.0), 1.9));
    model.add(lamp, slab(vec3(0.0, 13.7, 22.0), vec3(0.4, 0.8, 1.0), 0.2));
    for side in SIDES {
        model.add(CHASSIS, slab(vec3(side * 1.4, 13.8, -4.0), vec3(0.6, 0.9, 1.3), 0.3));
    }
    model
}

/// Its slide is drawn back by `pump`.
pub(super) fn scatter(pump: f32) -> Model {
    let mut model = Model::default();
    let lamp = Material::glowing(AMBER);
    add_grip(&mut model);
    model.add_painted(slab(vec3(0.0, 9.0, 2.0), vec3(5.0, 5.0, 12.0), 2.4), move |p| match p.z {
        ..-11.9 if (p.x.abs() - 1.2).abs() < 0.7 && p.y.abs() < 1.5 => lamp,
        ..-11.9 => RUBBER,
        -9.0..1.0 if p.y.abs() < 1.6 => grooved(lamp, p.z, 2.5),
        -9.6..1.6 if p.y.abs() < 2.2 => RUBBER,
        5.0..9.0 => striped(vec3(p.x + p.z, p.y, 0.0), 4.0),
        _ => painted(NAVY * 1.1),
    });
    model.add_painted(slab(vec3(0.0, 14.2, 1.0), vec3(1.6, 1.0, 8.0), 0.5), |p| {
        grooved(METAL, p.z, 2.0)
    });
    for (x, y) in [(-2.9, 11.5), (2.9, 11.5), (0.0, 7.0)] {
        model.add(METAL, tube(vec3(x, y, 13.0), vec3(x, y, 40.0), 2.5));
        model.add(CHASSIS, tube(vec3(x, y, 35.0), vec3(x, y, 41.0), 3.1));
        for z in [17.0, 20.0, 23.0] {
            model.add(lamp, collar(vec3(x, y, z), 2.5, 0.55));
        }
    }
    model.add(painted(ORANGE), slab(vec3(0.0, 9.8, 29.0), vec3(6.4, 5.6, 2.6), 2.0));
    model.add(lamp, slab(vec3(0.0, 16.0, 29.5), vec3(0.5, 1.0, 1.0), 0.2));
    let slide = slab(vec3(0.0, 4.0, 23.0 - pump), vec3(4.6, 2.8, 7.0), 1.6);
    model.add_painted(slide, |p| grooved(PLATING, p.z, 2.8));
    model
}

pub(super) fn pistol_in_hand() -> Asset {
    let draw = |(kick, flash): (f32, f32)| {
        let mut gun = pistol();
        if flash > 0.0 {
            add_flash(&mut gun, vec3(0.0, 10.2, 32.0), flash, CYAN);
        }
        let hand = vec3(20.5 + 0.5 * kick, 14.0 + kick, 4.0 + 6.0 * kick);
        held(gun, Transform::aimed(hand, vec3(-0.42, 0.12 + 0.22 * kick, -1.0)).scaled(1.2), 320)
    };
    Asset::grid(vec![[(0.0, 0.0), (0.3, 10.0), (1.0, 5.0), (0.4, 0.0)].map(draw).to_vec()])
}

pub(super) fn scatter_in_hand() -> Asset {
    let draw = |(kick, flash, pump): (f32, f32, f32)| {
        let mut gun = scatter(pump);
        let palm = vec3(1.0, 0.0, 23.0 - pump);
        gun.add(GLOVE, Solid::ellipsoid(palm, vec3(5.4, 3.2, 5.6)));
        for z in [-3.6, -1.0, 1.6, 4.0] {
            let finger = [vec3(3.6, 0.4, z), vec3(4.9, 3.4, z + 0.6), vec3(4.2, 6.0, z + 1.0)];
            gun.add_chain(GLOVE, &finger.map(|joint| (palm + joint, 1.35)));
        }
        gun.place(
            forearm(),
            Transform::raised(palm + vec3(2.0, -2.0, -3.0), vec3(0.75, -0.55, -0.6), Vec3::Y),
        );
        if flash > 0.0 {
            add_flash(&mut gun, vec3(0.0, 10.0, 48.0), flash, AMBER);
        }
        let hand = vec3(23.0 - kick, 6.0 - kick, 6.0 + 8.0 * kick);
        held(gun, Transform::aimed(hand, vec3(-0.4, 0.12 + 0.17 * kick, -1.0)).scaled(1.25), 384)
    };
    let frames =
        [(0.0, 0.0, 0.0), (0.4, 15.0, 0.0), (1.0, 0.0, 0.0), (0.6, 0.0, 8.0), (0.2, 0.0, 2.0)];
    Asset::grid(vec![frames.map(draw).to_vec()])
}

/// One frame of `gun` in a right hand, in a cell `width` pixels wide.
fn held(mut gun: Model, grip: Transform, width: u32) -> FloatImage {
    gun.add(GLOVE, Solid::ellipsoid(vec3(-2.0, -1.0, -2.0), vec3(3.4, 5.4, 5.0)));
    let thumb =
        [(vec3(-0.5, 0.0, -4.6), 3.0), (vec3(2.8, 2.4, -2.4), 1.9), (vec3(3.7, 3.2, 3.0), 1.4)];
    gun.add_chain(GLOVE, &thumb);
    gun.add(PLATING, Solid::ellipsoid(vec3(3.7, 3.1, -0.8), vec3(1.3, 1.5, 2.0)));
    for y in [-0.4, -3.0, -5.5] {
        let joints = [(-3.4, 2.2, 1.6), (-0.6, 4.2, 1.5), (2.6, 3.2, 1.4), (3.3, 0.4, 1.25)];
        gun.add_chain(GLOVE, &joints.map(|(x, z, radius)| (vec3(x, y, z + 0.2 * y), radius)));
    }
    let mut model = gun.placed(grip);
    let wrist = grip.point(vec3(-1.2, -2.5, -6.0));
    let elbow = vec3(0.5 * wrist.x + 16.0, -18.0, 28.0);
    model.place(forearm(), Transform::raised(wrist, elbow - wrist, Vec3::Y).scaled(grip.scale));
    let camera = Camera { foot: 0.0, tilt: 0.0, zoom: 4.0, ..Camera::new(uvec2(width, 256)) };
    // The picture is 55% of the screen's height, so the eye is level with a point just below its top.
    let eye = Some(vec3(0.0, 58.0, 100.0));
    Camera { eye, quality: Quality::Fast, ..camera }.render(&model).hard_edged().quantised(64.0)
}

/// The sleeve of a pressure suit, which runs up from a wrist at the origin.
fn forearm() -> Model {
    let mut model = Model::default();
    model.add(GLOVE, Solid::capsule(Vec3::ZERO, Vec3::Y * 4.0, [3.5, 3.7]));
    model.add(METAL, Solid::cylinder(Vec3::Y * 3.5, 4.5, 1.3, 0.5));
    model.add(Material::glowing(CYAN), Solid::torus(Vec3::Y * 5.0, 4.3, 0.4));
    model.add_painted(Solid::capsule(Vec3::Y * 8.0, Vec3::Y * 40.0, [4.8, 6.4]), |p| {
        if (p.y + 12.5).abs() < 1.2 { PLATING } else { painted(ORANGE) }
    });
    model
}
