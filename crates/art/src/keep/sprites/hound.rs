//! A lean, ash-coloured hound with a spiked collar and a bristling back.

use glam::{Vec3, uvec2, vec3};

use crate::asset::{Asset, SpriteState, cycle};
use crate::colour::{FIRE, rgb};
use crate::curve::{cos, mix, sin, smoothstep};
use crate::figure::{SIDES, Turntable, joint, on_side};
use crate::keep::materials::{BONE, CLOTH, SHADOW, STEEL};
use crate::material::Material;
use crate::model::Model;
use crate::noise::value_noise;
use crate::solid::{Solid, around};
use crate::transform::Transform;

const BACK: Vec3 = rgb(0x787078);
const BELLY: Vec3 = rgb(0xcc9c68);

/// The hound's pose in one frame.
#[derive(Clone, Copy)]
struct HoundPose {
    /// The middle of the body.
    middle: Vec3,
    /// How far its front is raised.
    rear: f32,
    /// The right and left forepaws, then the hind ones, from where they stand.
    paws: [Vec3; 4],
    /// How far the muzzle is lowered.
    nod: f32,
    /// How far the jaw is open.
    gape: f32,
    /// How far the tail is to one side.
    wag: f32,
    /// 0 is on its feet and 1 is on its side.
    fallen: f32,
}

const STANDING: HoundPose = HoundPose {
    middle: vec3(0.0, 43.0, -6.0),
    rear: 0.0,
    paws: [Vec3::ZERO; 4],
    nod: 0.02,
    gape: 0.04,
    wag: 0.0,
    fallen: 0.0,
};

pub(super) fn sheet() -> Asset {
    let turntable = Turntable { cell: uvec2(144, 96), zoom: 0.98, shadow: 30.0, mirrored: true };
    let draw = |gait: HoundPose| turntable.sides(hound(&gait), gait.fallen);
    let pant =
        |phase| HoundPose { gape: 0.05 + 0.015 * cos(phase), wag: 4.0 * cos(phase), ..STANDING };
    let posed = |y, z, rear, nod, gape, fore: Vec3| HoundPose {
        middle: vec3(0.0, y, z),
        paws: [fore, fore, Vec3::ZERO, Vec3::ZERO],
        rear,
        nod,
        gape,
        ..STANDING
    };
    let bite = [
        posed(33.0, -10.0, -0.025, -0.02, 0.07, Vec3::Z * 4.0),
        posed(43.0, -2.0, 0.04, 0.02, 0.14, vec3(0.0, 28.0, 18.0)),
        posed(45.0, 4.0, 0.02, 0.04, 0.02, vec3(0.0, 14.0, 20.0)),
        posed(39.0, -2.0, -0.01, 0.02, 0.06, Vec3::Z * 8.0),
    ];
    let yelp = posed(40.0, -10.0, 0.04, -0.06, 0.11, vec3(0.0, 10.0, -2.0));
    let dying = [
        HoundPose { fallen: 0.1, ..posed(41.0, -8.0, 0.04, -0.07, 0.13, vec3(0.0, 20.0, 4.0)) },
        HoundPose { fallen: 0.45, ..posed(30.0, -6.0, 0.0, -0.02, 0.1, Vec3::Z * 6.0) },
        HoundPose { fallen: 0.8, ..posed(16.0, -6.0, -0.02, 0.03, 0.08, Vec3::Z * 4.0) },
        HoundPose { fallen: 1.0, ..posed(11.0, -6.0, -0.03, 0.05, 0.07, Vec3::Z * 8.0) },
    ];
    Asset::sheet(vec![
        SpriteState::looping("idle", 16, cycle(2, |phase| draw(pant(phase)))),
        SpriteState::looping("walk", 4, cycle(6, |phase| draw(galloping(phase)))),
        SpriteState::once("attack", 7, bite.map(draw)),
        SpriteState::once("pain", 8, [draw(yelp)]),
        SpriteState::once("die", 6, dying.map(draw)),
    ])
}

fn galloping(phase: f32) -> HoundPose {
    let paw = |lag: f32| vec3(0.0, 11.0 * cos(phase + lag).max(0.0), 16.0 * sin(phase + lag));
    HoundPose {
        middle: STANDING.middle + Vec3::Y * (2.0 * sin(phase) - 3.0),
        rear: 0.018 * cos(phase - 0.05),
        paws: [0.0, 0.12, 0.5, 0.62].map(paw),
        gape: 0.07,
        wag: 3.0 * sin(phase),
        ..STANDING
    }
}

/// Dark where `paleness` is 0, and tan where it is 1.
fn fur(p: Vec3, paleness: f32) -> Material {
    let hair = value_noise(p * vec3(0.9, 0.7, 0.25));
    Material::dull(
        mix(BACK, BELLY, smoothstep(0.2, 0.8, paleness + 0.2 * hair)) * (1.0 + 0.14 * hair),
        0.08,
    )
}

fn hound(gait: &HoundPose) -> Model {
    let mut body = trunk(gait);
    let face = Transform::at(vec3(0.0, 21.0 - 9.0 * gait.fallen, 36.0));
    body.place(head(gait), face.turned(Vec3::Y, Vec3::Z, gait.nod).scaled(1.15));
    let transform = Transform::at(gait.middle)
        .turned(Vec3::Y, Vec3::X, -0.235 * gait.fallen)
        .turned(Vec3::Z, Vec3::Y, gait.rear);
    for (nth, offset) in gait.paws.into_iter().enumerate() {
        let (side, hind) = (SIDES[nth % 2], nth >= 2);
        let home = vec3(9.5 * side, 3.0, if hind { -31.0 } else { 11.0 }) + offset;
        let limp = vec3(2.0 * side - 4.0, -33.0, home.z + 6.0 * side + 6.0);
        leg(&mut body, side, hind, transform.inward(home - gait.middle).lerp(limp, gait.fallen));
    }
    body.placed(transform)
}

fn trunk(gait: &HoundPose) -> Model {
    let mut model = Model::default();
    let neck = [vec3(0.0, 4.0, 18.0), vec3(0.0, 18.0 - 8.0 * gait.fallen, 32.0)];
    let flesh = [
        Solid::ellipsoid(vec3(0.0, -1.0, 11.0), vec3(12.5, 15.5, 18.0)),
        Solid::capsule(vec3(0.0, 2.0, 2.0), vec3(0.0, 3.0, -21.0), [9.0, 7.5]),
        Solid::capsule(neck[0], neck[1], [10.0, 7.0]),
    ];
    let ribs =
        |p: Vec3| 0.35 * sin(p.z / 5.0 + p.y / 30.0) * smoothstep(12.0, 6.0, (p.z + 6.0).abs());
    model.add_painted(Solid::blend(flesh, 5.0).modified(move |p, d| (d + ribs(p)) * 0.9), |p| {
        fur(p, 0.02 * p.z - 0.06 * p.y - 0.04 * p.x.abs())
    });
    for nth in 0..8 {
        let along = nth as f32 / 7.0;
        let root = vec3(0.0, mix(14.0, 8.5, along), mix(17.0, -20.0, along));
        let tip = root + vec3(0.0, 9.0, -6.0) * (1.0 - 0.4 * along);
        model.add(Material::dull(BACK * 0.7, 0.1), Solid::capsule(root, tip, [3.0, 0.4]));
    }
    let tail = [
        (0.0, 6.0, -27.0, 3.0),
        (0.4, 7.0, -37.0, 2.6),
        (1.0, 13.0, -45.0, 2.0),
        (1.6, 22.0, -47.0, 0.5),
    ];
    let droop = 1.0 - 1.4 * gait.fallen;
    let tail = tail.map(|(x, y, z, radius)| (vec3(x * gait.wag, y * droop, z), radius));
    model.add_chain(Material::dull(BACK, 0.2), &tail);

    let mut collar = Model::default();
    collar.add(CLOTH, Solid::cylinder(Vec3::ZERO, 10.4, 2.4, 1.0));
    for turn in cycle(10, |turn| turn + 0.05) {
        collar.add(
            STEEL,
            Solid::capsule(around(turn, 10.0, 0.0), around(turn, 15.5, 0.0), [1.7, 0.3]),
        );
    }
    model.place(collar, Transform::raised(neck[0].lerp(neck[1], 0.6), neck[1] - neck[0], Vec3::Z));
    model
}

fn leg(model: &mut Model, side: f32, hind: bool, paw: Vec3) {
    let (top, ankle, bend, thick) = if hind {
        (vec3(7.0, 1.0, -21.0), vec3(0.0, 12.0, -3.5), Vec3::Z, 8.0)
    } else {
        (vec3(9.0, -2.0, 16.0), vec3(0.0, 7.0, -1.0), -Vec3::Z, 6.6)
    };
    let (top, ankle) = (on_side(side, top), paw + ankle);
    let knee = joint(top, ankle, 16.5, bend);
    model.add_painted(Solid::capsule(top, knee, [thick, 4.0]), |p| fur(p, 0.1));
    model.add_painted(Solid::capsule(knee, ankle, [3.9, 2.5]), |p| fur(p, 0.5 - 0.06 * p.y));
    model.add_painted(Solid::capsule(ankle, paw, [2.5, 2.7]), |p| fur(p, 1.0));
    model.add_painted(Solid::ellipsoid(paw + Vec3::Z * 2.0, vec3(3.9, 2.8, 5.0)), |p| fur(p, 1.0));
    for x in [-2.2, 0.0, 2.2] {
        model.add(
            BONE,
            Solid::capsule(paw + vec3(x, 0.0, 5.5), paw + vec3(x, -2.0, 8.5), [0.9, 0.3]),
        );
    }
}

fn head(gait: &HoundPose) -> Model {
    let mut model = Model::default();
    let skull = [
        Solid::ellipsoid(Vec3::ZERO, vec3(8.2, 7.2, 8.5)),
        Solid::capsule(vec3(0.0, -0.5, 6.0), vec3(0.0, -1.0, 16.0), [4.4, 3.1]),
    ];
    model.add_painted(Solid::blend(skull, 2.5), |p| fur(p, 0.25 - 0.16 * p.y + 0.03 * p.z));
    model.add(SHADOW, Solid::ellipsoid(vec3(0.0, 0.4, 18.4), vec3(2.3, 1.7, 1.6)));
    let mut jaw = Model::default();
    jaw.add_painted(Solid::capsule(Vec3::ZERO, Vec3::Z * 14.0, [3.9, 2.2]), |p| fur(p, 1.0));
    let voice = Material { glow: 0.5 * (1.0 - gait.fallen), ..CLOTH.shaded(1.2) };
    jaw.add(voice, Solid::ellipsoid(vec3(0.0, 2.2, 7.0), vec3(2.8, 1.6, 7.5)));
    let eye = if gait.fallen < 1.0 { Material::glowing(FIRE[3]) } else { SHADOW };
    for side in SIDES {
        let at = |x: f32, y, z| vec3(x * side, y, z);
        model.add(eye, Solid::capsule(at(3.4, 2.8, 6.9), at(5.4, 3.6, 5.0), [1.2, 1.3]));
        let dark = Material::dull(BACK * 0.7, 0.1);
        model.add(dark, Solid::capsule(at(2.0, 4.2, 7.0), at(6.0, 5.8, 3.8), [1.1, 1.3]));
        model.add(dark, Solid::capsule(at(5.2, 4.5, -2.0), at(8.0, 14.5, -5.0), [3.2, 0.4]));
        for (z, length) in [(16.0, 4.6), (12.5, 2.8), (9.5, 2.8)] {
            let root = at(3.7 - 0.09 * z, -3.0, z);
            model.add(BONE.shaded(1.3), Solid::capsule(root, root - Vec3::Y * length, [1.0, 0.25]));
        }
        jaw.add(
            BONE.shaded(1.3),
            Solid::capsule(at(1.6, 1.0, 13.5), at(1.8, 4.8, 14.0), [0.9, 0.25]),
        );
    }
    model.place(jaw, Transform::at(vec3(0.0, -4.5, 2.0)).turned(Vec3::Y, Vec3::Z, gait.gape));
    model
}
