//! The survey drone: one eye between two thrusters, with a gun under it.

use glam::{Vec3, uvec2, vec3};

use super::effects::{Blast, with_blast};
use super::grid;
use super::parts::*;
use crate::asset::{Asset, DIRECTIONS};
use crate::camera::{Camera, Quality};
use crate::figure::SIDES;
use crate::material::Material;
use crate::model::Model;
use crate::relay::palette::{AMBER, CYAN, ORANGE, RED};
use crate::solid::Solid;
use crate::transform::Transform;

#[derive(Clone, Copy)]
struct Pose {
    height: f32,
    roll: f32,
    /// The length of its jets. With none it is dead.
    thrust: f32,
    flash: f32,
    blast: Option<Blast>,
}

const HOVERING: Pose = Pose { height: 34.0, roll: 0.0, thrust: 15.0, flash: 0.0, blast: None };

pub(super) fn sheet() -> Asset {
    let poses = [
        HOVERING,
        Pose { height: 35.0, thrust: 20.0, ..HOVERING },
        Pose { flash: 5.0, ..HOVERING },
        Pose { height: 36.0, flash: 13.0, thrust: 20.0, ..HOVERING },
        Pose { roll: 0.05, thrust: 8.0, blast: Blast::new(9.0, 0.0), ..HOVERING },
        Pose { roll: -0.06, thrust: 6.0, blast: Blast::new(27.0, 0.1), ..HOVERING },
        Pose { height: 24.0, roll: 0.08, thrust: 0.0, blast: Blast::new(27.0, 0.6), ..HOVERING },
        Pose { height: 13.0, roll: 0.04, thrust: 0.0, ..HOVERING },
    ];
    let camera = Camera { foot: 3.0, quality: Quality::Fast, ..Camera::new(uvec2(96, 72)) };
    grid(poses.map(|pose| {
        let model = model(pose).above_the_floor();
        let side = |nth| {
            let turned = nth as f32 / DIRECTIONS as f32;
            with_blast(Camera { turned, ..camera }.render(&model), pose.blast, pose.height + 4.0)
        };
        (0..=DIRECTIONS / 2).map(side).collect()
    }))
}

fn model(pose: Pose) -> Model {
    let mut model = Model::default();
    let lamp = indicator(RED, pose.thrust > 0.0);
    model.add_painted(Solid::sphere(Vec3::ZERO, 16.0), |p| match p.y {
        8.0.. if p.x.abs() < 3.0 => PLATING,
        -1.0.. => painted(ORANGE),
        -3.0.. => RUBBER,
        _ => CHASSIS,
    });
    model.add(RUBBER, tube(Vec3::Z * 8.0, Vec3::Z * 17.0, 9.5));
    model.add(CHROME, collar(Vec3::Z * 16.5, 9.0, 1.4));
    model.add(lamp, Solid::ellipsoid(Vec3::Z * 16.5, vec3(5.5, 5.5, 3.5)));
    model.add(CHASSIS, slab(vec3(0.0, -17.0, 3.0), vec3(4.5, 4.0, 9.0), 1.8));
    model.add(METAL, tube(vec3(0.0, -18.0, 10.0), vec3(0.0, -18.0, 24.0), 2.4));
    model.add(
        PLATING,
        beam(vec3(0.0, 6.0, -11.0), vec3(0.0, 17.0, -27.0), [[2.0, 7.0], [1.2, 3.0]], 0.8),
    );
    for side in SIDES {
        let at = |x: f32, y| vec3(side * x, y, 0.0);
        model.add(METAL, beam(at(13.0, 2.0), at(29.0, 7.0), [[3.0, 5.0], [2.0, 4.0]], 1.0));
        model.add(METAL, Solid::capsule(at(7.0, 13.0), at(12.0, 26.0), [1.0, 0.5]));
        model.add_painted(Solid::cylinder(at(32.0, 6.0), 8.0, 8.0, 3.5), |p| {
            if (p.y - 1.0).abs() < 2.2 { painted(ORANGE) } else { PLATING }
        });
        model.add(RUBBER, tube(at(32.0, -5.0), at(32.0, 15.0), 5.5));
        if pose.thrust > 0.0 {
            let jet = Solid::capsule(at(32.0, -4.0), at(33.0, -5.0 - pose.thrust), [4.2, 0.4]);
            model.add(Material::glowing(CYAN), jet);
        }
    }
    if pose.flash > 0.0 {
        add_flash(&mut model, vec3(0.0, -17.0, 27.0), pose.flash, AMBER);
    }
    model.placed(Transform::at(Vec3::Y * pose.height).turned(Vec3::Y, Vec3::X, pose.roll))
}
