//! The boss: the station's mind, in an eye that flies. It loses its armour as the fight goes on.

use glam::{UVec2, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, uvec2, vec3};

use super::effects::{Blast, with_blast};
use super::parts::*;
use super::{grid, strip};
use crate::asset::{Asset, cycle};
use crate::camera::{Camera, Quality};
use crate::colour::FIRE;
use crate::curve::{heading, mix, ramp, sin, smoothstep, wound};
use crate::figure::SIDES;
use crate::material::Material;
use crate::model::{Firelight, Model};
use crate::noise::value_noise;
use crate::relay::palette::{AMBER, CYAN, RED};
use crate::solid::Solid;
use crate::transform::Transform;

#[derive(Clone, Copy)]
struct Pose {
    /// The height of its eye.
    height: f32,
    roll: f32,
    /// How far through its hovering it is.
    phase: f32,
    /// How far its plates have moved out from the eye.
    spread: f32,
    flash: f32,
    blast: Option<Blast>,
    alive: bool,
}

const HOVERING: Pose = Pose {
    height: 112.0,
    roll: 0.0,
    phase: 0.0,
    spread: 0.0,
    flash: 0.0,
    blast: None,
    alive: true,
};

pub(super) fn sheet(armoured: bool) -> Asset {
    let hovering = cycle(4, |phase| Pose { height: 112.0 + 2.0 * sin(phase), phase, ..HOVERING });
    let fighting = vec![
        Pose { spread: 4.0, flash: 7.0, ..HOVERING },
        Pose { spread: 9.0, flash: 20.0, phase: 0.25, ..HOVERING },
        Pose { spread: 5.0, flash: 11.0, phase: 0.5, ..HOVERING },
        Pose { spread: -3.0, roll: 0.02, blast: Blast::new(17.0, 0.1), ..HOVERING },
    ];
    let dying = vec![
        Pose { spread: 6.0, roll: -0.025, blast: Blast::new(42.0, 0.0), ..HOVERING },
        Pose { height: 100.0, spread: 13.0, roll: 0.03, blast: Blast::new(86.0, 0.2), ..HOVERING },
        Pose {
            height: 66.0,
            spread: 10.0,
            roll: 0.05,
            blast: Blast::new(74.0, 0.62),
            alive: false,
            ..HOVERING
        },
        Pose { height: 22.0, spread: 6.0, roll: 0.04, alive: false, ..HOVERING },
    ];
    let camera =
        Camera { tilt: 0.0, foot: 1.0, quality: Quality::Fast, ..Camera::new(uvec2(224, 208)) };
    let draw = |pose| {
        with_blast(
            camera.render(&model(pose, armoured).above_the_floor()),
            pose.blast,
            pose.height + 4.0,
        )
    };
    grid([hovering, fighting, dying].map(|row| row.into_iter().map(draw).collect()))
}

pub(super) fn portrait() -> Asset {
    let camera = Camera { tilt: 0.0, foot: 48.0, zoom: 0.95, ..Camera::new(UVec2::splat(96)) };
    let mut face = eye(HOVERING, true);
    add_armour(&mut face, HOVERING);
    strip([camera.render(&face)])
}

fn model(pose: Pose, armoured: bool) -> Model {
    let mut model = eye(pose, armoured);
    if armoured {
        add_armour(&mut model, pose);
    } else {
        add_spines(&mut model, pose);
    }
    for side in SIDES {
        add_cannon(&mut model, side, pose, armoured);
        for (x, length) in [(9.0, 1.0), (25.0, 0.8)] {
            let joints = [0.0, 1.0, 2.0, 3.0, 4.0].map(|nth| {
                let sway = 1.6 * nth * sin(pose.phase + 0.2 * nth + x / 40.0);
                (vec3(side * (x + sway), -36.0 - 16.0 * nth * length, -12.0), 4.6 - 0.6 * nth)
            });
            for pair in joints.windows(2) {
                let cable = Solid::capsule(pair[0].0, pair[1].0, [pair[0].1, pair[1].1]);
                model.add_painted(cable, |p| grooved(METAL, p.y, 5.0));
            }
            let tip = indicator(if armoured { CYAN } else { AMBER }, pose.alive);
            model.add(tip, Solid::sphere(joints[4].0, 3.4));
        }
    }
    model.placed(Transform::at(Vec3::Y * pose.height).turned(Vec3::Y, Vec3::X, pose.roll))
}

/// The sphere and its lens. With no armour, the sphere has cracked and the fire inside it shows.
fn eye(pose: Pose, armoured: bool) -> Model {
    let mut model = Model::default();
    model.add_painted(Solid::sphere(Vec3::ZERO, 42.0), move |p| {
        let crack = value_noise(p * 0.09 + 3.0).abs() - 0.03 * sin(pose.phase);
        if !armoured && pose.alive && crack < 0.17 {
            return Material::glowing(ramp(&FIRE, 0.75 - 4.0 * crack));
        }
        if wound(p.xy(), 18).x > 0.8 { RUBBER } else { CHASSIS }
    });
    model.add(RUBBER, tube(Vec3::Z * 26.0, Vec3::Z * 42.0, 24.0));
    model.add(CHROME, collar(Vec3::Z * 40.0, 24.0, 2.6));
    model.add_painted(Solid::ellipsoid(Vec3::Z * 42.0, vec3(19.0, 19.0, 6.0)), move |p| {
        let out = p.xy().length();
        let iris = smoothstep(20.0, 2.0 + 0.4 * pose.flash, out) + 0.06 * wound(p.xy(), 20).x;
        let colour = if armoured {
            mix(RED * 0.6, RED + AMBER * smoothstep(0.6, 1.1, iris), iris)
        } else {
            ramp(&FIRE, iris)
        };
        let pupil = (p.xy() / Vec2::new(3.0, 11.0)).length() < 1.0 || (out - 14.5).abs() < 0.6;
        if pupil { RUBBER } else { indicator(colour, pose.alive) }
    });
    if !armoured && pose.alive {
        model.lights.push(Firelight { centre: Vec3::Z * 30.0, reach: 85.0 });
    }
    model
}

/// Where something goes that points away from the eye, `turns` round from the top.
fn radial(turns: f32, out: f32, z: f32) -> Transform {
    let way = heading(turns).yx().extend(0.0);
    Transform::raised(way * out + Vec3::Z * z, way, Vec3::Z)
}

/// Six plates round the eye, with fins between them.
fn add_armour(model: &mut Model, pose: Pose) {
    let lamp = indicator(RED, pose.alive);
    for turns in cycle(6, |turns| turns) {
        let mut plate = Model::default();
        plate.add_painted(tapered(Vec3::ZERO, 16.0, [[14.0, 6.0], [28.0, 8.0]], 4.5), move |p| {
            match (p.x.abs(), p.y) {
                (..1.6, -9.0..5.0) => lamp,
                (..3.6, -11.0..7.0) => RUBBER,
                (_, 9.0..12.0) => painted(RED * 0.75),
                _ => PLATING,
            }
        });
        model.place(plate, radial(turns, 44.0 + pose.spread, 27.0).turned(Vec3::Z, Vec3::Y, 0.07));
        let fin = tapered(Vec3::ZERO, 20.0, [[8.0, 6.0], [1.8, 2.0]], 1.5);
        model.add(METAL, fin.placed(radial(turns + 1.0 / 12.0, 60.0 + pose.spread, 0.0)));
    }
}

/// A ring of bare spars, which turns.
fn add_spines(model: &mut Model, pose: Pose) {
    let out = 54.0 + pose.spread;
    model.add(METAL, collar(Vec3::ZERO, out, 2.4));
    for turns in cycle(10, |turns| turns + pose.phase / 10.0) {
        let spar = tapered(Vec3::ZERO, 13.0, [[3.0, 3.0], [6.0, 5.0]], 1.8);
        model.add(METAL, spar.placed(radial(turns, out - 5.0, 4.0)));
        if pose.alive {
            let flame = Solid::capsule(Vec3::ZERO, Vec3::Y * 18.0, [4.0, 0.4]);
            model.add(Material::flame(0.85), flame.placed(radial(turns, out + 9.0, 4.0)));
        }
    }
}

fn add_cannon(model: &mut Model, side: f32, pose: Pose, armoured: bool) {
    let at = |x: f32, y, z| vec3(side * x, y, z);
    model.add_chain(
        METAL,
        &[(at(36.0, 0.0, -12.0), 6.0), (at(78.0, 10.0, -8.0), 5.0), (at(82.0, -24.0, 0.0), 4.0)],
    );
    model.add(CHASSIS, Solid::sphere(at(78.0, 10.0, -8.0), 9.0));
    model.add(CHASSIS, slab(at(82.0, -30.0, 10.0), vec3(13.0, 16.0, 22.0), 6.0));
    if armoured {
        let guard = tapered(at(85.0, -1.0, 14.0), 21.0, [[14.0, 14.0], [5.0, 6.0]], 3.5);
        model.add_painted(guard, |p| {
            if (p.y + 11.0).abs() < 2.5 { painted(RED * 0.75) } else { PLATING }
        });
    }
    for muzzle in [at(82.0, -25.0, 38.0), at(77.0, -36.0, 38.0), at(87.0, -36.0, 38.0)] {
        model.add(CHROME, collar(muzzle, 4.2, 1.5));
        model.add(indicator(RED, pose.alive), Solid::sphere(muzzle - Vec3::Z * 2.0, 3.0));
    }
    if pose.flash > 0.0 {
        add_flash(model, at(82.0, -32.0, 48.0), pose.flash, if armoured { RED } else { AMBER });
    }
}
