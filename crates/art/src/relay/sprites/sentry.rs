//! The security robot, which walks on two bird's legs and has a cannon for each arm.

use glam::{Vec3, uvec2, vec3};

use super::effects::{Blast, with_blast};
use super::grid;
use super::parts::*;
use crate::asset::{Asset, cycle};
use crate::colour::rgb;
use crate::curve::{cos, sin};
use crate::figure::{SIDES, Turntable, joint};
use crate::material::Material;
use crate::model::Model;
use crate::relay::palette::{AMBER, CYAN, RED};
use crate::solid::Solid;
use crate::transform::Transform;

const ARMOUR: Material = painted(rgb(0xc8402c));

#[derive(Clone, Copy)]
struct Pose {
    hips: Vec3,
    feet: [Vec3; 2],
    /// How far the body is bent forward, and to its side.
    lean: f32,
    roll: f32,
    /// How far the cannons are lowered.
    droop: f32,
    /// The radius of the flash at each muzzle.
    flash: f32,
    blast: Option<Blast>,
    fallen: f32,
}

const STANDING: Pose = Pose {
    hips: vec3(0.0, 56.0, 0.0),
    feet: [vec3(-17.0, 0.0, 0.0), vec3(17.0, 0.0, 0.0)],
    lean: 0.01,
    roll: 0.0,
    droop: 0.09,
    flash: 0.0,
    blast: None,
    fallen: 0.0,
};

pub(super) fn sheet() -> Asset {
    let braced = Pose {
        hips: vec3(0.0, 50.0, 0.0),
        feet: [vec3(-22.0, 0.0, -6.0), vec3(22.0, 0.0, 6.0)],
        droop: -0.01,
        ..STANDING
    };
    let sunk =
        |height, lean, roll, droop| Pose { hips: Vec3::Y * height, lean, roll, droop, ..braced };
    let rest = [
        Pose { flash: 4.0, ..braced },
        Pose { flash: 13.0, lean: -0.012, droop: 0.0, ..braced },
        sunk(53.0, -0.045, 0.02, -0.03),
        Pose { blast: Blast::new(17.0, 0.0), ..sunk(52.0, -0.06, -0.02, -0.06) },
        Pose { blast: Blast::new(40.0, 0.2), fallen: 0.1, ..sunk(42.0, -0.03, 0.03, 0.1) },
        Pose { blast: Blast::new(38.0, 0.65), fallen: 0.3, ..sunk(24.0, 0.06, 0.04, 0.05) },
        Pose { fallen: 0.5, ..sunk(6.0, 0.14, 0.05, -0.12) },
    ];
    let turntable = Turntable { cell: uvec2(144, 128), zoom: 1.0, shadow: 38.0, mirrored: true };
    let poses = [STANDING].into_iter().chain(cycle(6, walking)).chain(rest);
    grid(poses.map(|pose| {
        let sides = turntable.sides(model(pose), pose.fallen).into_iter();
        sides.map(|side| with_blast(side, pose.blast, pose.hips.y + 32.0)).collect()
    }))
}

fn walking(phase: f32) -> Pose {
    let foot = |side: f32| {
        vec3(side * 16.0, 11.0 * (side * cos(phase)).max(0.0), side * 16.0 * sin(phase))
    };
    Pose {
        hips: vec3(0.0, 56.0 - 3.0 * sin(phase).abs(), 0.0),
        feet: SIDES.map(foot),
        lean: 0.02,
        roll: 0.008 * cos(phase),
        droop: 0.05,
        ..STANDING
    }
}

fn model(pose: Pose) -> Model {
    let mut model = Model::default();
    model.add(CHASSIS, tapered(pose.hips, 7.0, [[6.0, 6.0], [11.0, 9.0]], 2.0));
    for (side, foot) in SIDES.into_iter().zip(pose.feet) {
        add_leg(&mut model, pose.hips + Vec3::X * side * 14.0, foot);
    }
    let torso = Transform::at(pose.hips).turned(Vec3::Y, Vec3::Z, pose.lean).turned(
        Vec3::Y,
        Vec3::X,
        pose.roll,
    );
    model.place(body(pose), torso);
    model
}

fn add_leg(model: &mut Model, hip: Vec3, foot: Vec3) {
    let hock = foot + vec3(0.0, 20.0, -10.0);
    let knee = joint(hip, hock, 22.0, vec3(0.02 * hip.x, 0.1, 1.0));
    for (pivot, radius) in [(hip, 6.0), (knee, 4.5), (hock, 4.0)] {
        model.add(METAL, tube(pivot - Vec3::X * 6.0, pivot + Vec3::X * 6.0, radius));
    }
    model.add(ARMOUR, beam(hip, knee, [[7.0, 7.5], [5.0, 5.5]], 2.2));
    model.add(CHASSIS, beam(knee, hock, [[4.0, 4.0], [3.0, 3.0]], 1.2));
    model.add(PLATING, beam(hock, foot + Vec3::Y * 4.0, [[4.0, 3.5], [5.0, 5.0]], 1.6));
    for toe in [vec3(-5.0, 2.0, 13.0), vec3(5.0, 2.0, 13.0), vec3(0.0, 2.0, -12.0)] {
        model.add(CHASSIS, beam(foot + Vec3::Y * 4.0, foot + toe, [[4.0, 4.0], [3.0, 2.0]], 1.2));
    }
}

/// What is above the hips.
fn body(pose: Pose) -> Model {
    let mut model = Model::default();
    let lamp = indicator(RED, pose.fallen < 0.3);
    model.add_painted(Solid::cylinder(Vec3::Y * 10.0, 8.0, 7.0, 1.0), |p| grooved(METAL, p.y, 3.5));
    model.add(CHASSIS, tapered(Vec3::Y * 29.0, 14.0, [[11.0, 9.0], [22.0, 13.0]], 3.5));
    model.add(ARMOUR, tapered(vec3(0.0, 28.0, 9.0), 11.0, [[7.0, 4.0], [18.0, 8.0]], 3.0));
    model.add(RUBBER, tube(vec3(0.0, 29.0, 12.0), vec3(0.0, 29.0, 17.0), 5.5));
    model.add(lamp, Solid::sphere(vec3(0.0, 29.0, 15.5), 3.2));
    model.add_painted(slab(vec3(0.0, 31.0, -16.0), vec3(13.0, 12.0, 6.0), 3.0), move |p| {
        if p.x.abs() < 8.0 && p.y.abs() < 7.0 { grooved(lamp, p.y, 5.0) } else { METAL }
    });
    model.add_painted(
        tapered(vec3(0.0, 49.0, 5.0), 7.0, [[11.0, 12.0], [9.0, 9.0]], 3.0),
        move |p| {
            let slit = (p.y + 0.8 - 0.2 * p.x.abs()).abs();
            match slit {
                ..1.5 if p.z > 4.0 => lamp,
                ..3.2 if p.z > 1.0 => RUBBER,
                _ => PLATING,
            }
        },
    );
    for side in SIDES {
        let at = |x: f32, y, z| vec3(side * x, y, z);
        model.add(METAL, Solid::capsule(at(10.0, 42.0, -16.0), at(12.0, 61.0, -18.0), [1.2, 0.6]));
        let shoulder = slab(at(29.0, 39.0, 0.0), vec3(10.0, 7.0, 12.0), 4.0);
        model.add_painted(shoulder.tilted(Vec3::Y, Vec3::X, side * 0.045), |p| {
            if p.x.abs() < 2.0 { PLATING } else { ARMOUR }
        });
        model.add(METAL, tube(at(29.0, 36.0, 0.0), at(33.0, 18.0, -2.0), 4.0));
        let elbow = Transform::at(at(33.0, 18.0, 0.0)).turned(Vec3::Y, Vec3::Z, pose.droop);
        model.place(cannon(pose.flash, lamp), elbow);
    }
    if pose.lean < -0.04 {
        add_flash(&mut model, vec3(-8.0, 36.0, 19.0), 10.0, CYAN);
    }
    model
}

fn cannon(flash: f32, lamp: Material) -> Model {
    let mut model = Model::default();
    model.add(CHASSIS, slab(Vec3::Z * 4.0, vec3(6.5, 7.0, 13.0), 2.8));
    model.add(PLATING, slab(vec3(0.0, 4.0, 7.0), vec3(7.2, 4.0, 8.0), 2.5));
    model.add(METAL, tube(Vec3::Z * 16.0, Vec3::Z * 32.0, 3.6));
    model.add(RUBBER, tube(Vec3::Z * 27.0, Vec3::Z * 34.0, 4.8));
    model.add(lamp, Solid::sphere(Vec3::Z * 33.0, 2.0));
    if flash > 0.0 {
        add_flash(&mut model, Vec3::Z * (34.0 + 0.5 * flash), flash, AMBER);
    }
    model
}
