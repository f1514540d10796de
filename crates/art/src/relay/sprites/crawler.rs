//! The repair robot, which runs on six legs and has cutters for jaws.

use glam::{Vec3, uvec2, vec3};

use super::effects::{Blast, with_blast};
use super::grid;
use super::parts::*;
use crate::asset::{Asset, cycle};
use crate::curve::{cos, sin};
use crate::figure::{SIDES, Turntable, joint};
use crate::model::Model;
use crate::relay::palette::{CYAN, RED, YELLOW};
use crate::solid::Solid;
use crate::transform::Transform;

#[derive(Clone, Copy)]
struct Pose {
    height: f32,
    /// How far its head is raised, and how far it has rolled over.
    rear: f32,
    roll: f32,
    /// How far through its stride it is, if it runs.
    stride: Option<f32>,
    /// How far each cutter's tip is from the middle.
    gape: f32,
    flash: f32,
    blast: Option<Blast>,
}

const STANDING: Pose =
    Pose { height: 22.0, rear: 0.0, roll: 0.0, stride: None, gape: 5.0, flash: 0.0, blast: None };

pub(super) fn sheet() -> Asset {
    let running =
        cycle(4, |phase| Pose { stride: Some(phase), gape: 6.0 + 2.0 * sin(phase), ..STANDING });
    let rest = [
        Pose { height: 28.0, rear: 0.08, gape: 15.0, ..STANDING },
        Pose { height: 25.0, rear: 0.03, gape: 1.0, flash: 10.0, ..STANDING },
        Pose {
            height: 18.0,
            rear: 0.05,
            roll: 0.04,
            gape: 12.0,
            blast: Blast::new(8.0, 0.0),
            ..STANDING
        },
        Pose { height: 28.0, rear: 0.04, roll: 0.06, blast: Blast::new(26.0, 0.1), ..STANDING },
        Pose { height: 24.0, roll: 0.4, blast: Blast::new(28.0, 0.6), ..STANDING },
        Pose { height: 16.0, roll: 0.47, gape: 13.0, ..STANDING },
    ];
    let turntable = Turntable { cell: uvec2(112, 72), zoom: 1.08, shadow: 42.0, mirrored: true };
    let poses = [STANDING].into_iter().chain(running).chain(rest);
    grid(poses.map(|pose| {
        let sides = turntable.sides(model(pose), 0.0).into_iter();
        sides.map(|side| with_blast(side, pose.blast, pose.height + 9.0)).collect()
    }))
}

fn model(pose: Pose) -> Model {
    let alive = pose.roll < 0.25;
    let place = Transform::at(Vec3::Y * pose.height).turned(Vec3::Z, Vec3::Y, pose.rear).turned(
        Vec3::Y,
        Vec3::X,
        pose.roll,
    );
    let mut model = body(pose, alive).placed(place);
    for (side, pair) in
        SIDES.into_iter().flat_map(|side| [-1.0_f32, 0.0, 1.0].map(|pair| (side, pair)))
    {
        let hip = place.point(vec3(side * 11.0, -2.0, pair * 8.0));
        // Three feet are on the ground while the other three swing.
        let tripod = side * (1.0 - 2.0 * pair.abs());
        let swing = pose.stride.map_or(Vec3::ZERO, |phase| {
            vec3(0.0, 8.0 * (tripod * cos(phase)).max(0.0), 8.0 * tripod * sin(phase))
        });
        let (foot, bend) = if alive {
            (vec3(side * (43.0 - 11.0 * pair.abs()), 2.5, pair * 24.0) + swing, Vec3::Y)
        } else {
            (place.point(vec3(side * 12.0, -24.0 - 3.0 * pair, pair * 13.0)), Vec3::X * -side)
        };
        let knee = joint(hip, foot, if alive { 26.0 } else { 18.0 }, bend);
        model.add(METAL, Solid::capsule(hip, knee, [2.8, 2.2]));
        model.add(CHASSIS, Solid::sphere(knee, 3.8));
        model.add(painted(YELLOW), Solid::capsule(knee, knee.lerp(foot, 0.5), [3.2, 3.0]));
        model.add(CHASSIS, Solid::capsule(knee.lerp(foot, 0.5), foot, [2.4, 0.8]));
    }
    model
}

fn body(pose: Pose, alive: bool) -> Model {
    let mut model = Model::default();
    let lamp = indicator(RED, alive);
    model.add(CHASSIS, slab(Vec3::ZERO, vec3(12.0, 6.0, 16.0), 4.0));
    model
        .add(painted(YELLOW), tapered(vec3(0.0, 8.0, 3.0), 4.5, [[16.0, 15.0], [10.0, 10.0]], 2.0));
    let tail = beam(vec3(0.0, 6.0, -8.0), vec3(0.0, 17.0, -27.0), [[13.0, 8.0], [8.0, 5.0]], 3.5);
    model.add_painted(tail, |p| striped(vec3(p.x.abs(), p.y - p.z, 0.0), 12.0));
    model.add(lamp, Solid::sphere(vec3(0.0, 22.0, -24.0), 3.0));
    model.add(RUBBER, slab(vec3(0.0, 0.0, 18.0), vec3(10.0, 6.0, 5.0), 3.0));
    for side in SIDES {
        model.add(lamp, Solid::sphere(vec3(side * 3.6, 1.0, 22.0), 2.6));
        model.add(lamp, Solid::sphere(vec3(side * 8.4, 2.5, 20.5), 1.6));
        let elbow = vec3(side * (9.0 + 0.6 * pose.gape), -7.0, 28.0);
        let tip = vec3(side * pose.gape, -11.0, 38.0);
        model.add_chain(CHROME, &[(vec3(side * 7.0, -5.0, 18.0), 2.2), (elbow, 2.8), (tip, 0.5)]);
    }
    if pose.flash > 0.0 {
        add_flash(&mut model, vec3(0.0, -10.0, 38.0), pose.flash, CYAN);
    }
    model
}
