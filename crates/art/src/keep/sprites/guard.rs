//! A knight in plate, with a sword in his right hand and a pistol in his left.

use glam::{Vec3, uvec2, vec2, vec3};

use super::armour::{self, Armour};
use super::fire::blaze;
use super::pose::{BipedPose, CHEST};
use super::weapons;
use crate::asset::{Asset, SpriteState, cycle};
use crate::colour::FIRE;
use crate::curve::{repeat, sin};
use crate::figure::Turntable;
use crate::keep::badge::crescent;
use crate::keep::materials::{CLOTH, GOLD, IRON, LEATHER, STEEL};
use crate::keep::palette::SOOT;
use crate::material::Material;
use crate::model::Model;
use crate::solid::{Solid, off_axis};
use crate::transform::Transform;

const SUIT: Armour = Armour { plate: STEEL, mail: IRON, trim: GOLD, bulk: 1.0, shoulders: 16.5 };

const READY: BipedPose = BipedPose {
    hands: [vec3(-22.0, -14.0, 13.0), vec3(21.0, -16.0, 10.0)],
    aims: [vec3(-0.2, 1.0, 0.35), vec3(0.25, -0.7, 0.7)],
    ..BipedPose::STANDING
};

pub(super) fn sheet() -> Asset {
    let turntable = Turntable { cell: uvec2(152, 128), zoom: 0.98, shadow: 30.0, mirrored: false };
    let draw = |pose: BipedPose| turntable.sides(knight(&pose, None), pose.fallen);
    let [lifted, high, strike, low] = blow();
    let overhead = sword_grip(CHEST + vec3(-20.0, 10.0, 24.0), vec3(-0.1, 0.75, 0.6));
    let strike = turntable.sides(knight(&strike, Some(overhead)), 0.0);
    let blow = [draw(lifted), draw(high), strike, draw(low)];
    Asset::sheet(vec![
        SpriteState::looping("idle", 40, cycle(2, |phase| draw(READY.breathing(phase)))),
        SpriteState::looping("walk", 8, cycle(6, |phase| draw(READY.walking(phase)))),
        SpriteState::once("attack", 5, blow).in_order(&[0, 1, 1, 1, 2, 3]),
        SpriteState::once("attack2", 5, shot().map(draw)).in_order(&[2, 0, 0, 0, 0, 0, 1, 2]),
        SpriteState::once("pain", 8, [draw(READY.flinching())]),
        SpriteState::once("die", 7, READY.dying().map(draw)),
    ])
}

/// The sword goes up over his shoulder, and comes down across his body.
fn blow() -> [BipedPose; 4] {
    let pose = |from: BipedPose, twist, hand, aim| BipedPose {
        twist,
        hands: [hand, vec3(25.0, -13.0, 2.0)],
        aims: [aim, READY.aims[1]],
        ..from
    };
    [
        pose(READY, -0.03, vec3(-30.0, 2.0, 12.0), vec3(-0.8, 0.7, -0.2)),
        pose(READY.braced(-0.5), -0.06, vec3(-29.0, 25.0, 6.0), vec3(-0.45, 0.32, -0.8)),
        pose(READY.braced(1.0), 0.04, vec3(-2.0, -3.0, 25.0), vec3(0.8, -0.1, 0.45)),
        pose(READY.braced(0.8), 0.06, vec3(-4.0, -13.0, 20.0), vec3(0.55, -0.65, 0.55)),
    ]
}

/// Aiming, firing, and the pistol held high.
fn shot() -> [BipedPose; 3] {
    let pose = |hand, aim, fire| BipedPose {
        twist: -0.06,
        hands: [vec3(-24.0, -16.0, 8.0), hand],
        aims: [vec3(-0.4, 0.9, 0.5), aim],
        fire,
        ..READY.braced(-0.2)
    };
    [
        pose(vec3(21.0, 10.0, 29.0), vec3(0.3, 0.0, 1.0), 0.0),
        pose(vec3(21.0, 11.0, 23.0), vec3(0.3, 0.08, 1.0), 1.0),
        pose(vec3(24.0, 10.0, 19.0), vec3(0.3, 1.0, 0.6), 0.0),
    ]
}

fn sword_grip(hand: Vec3, aim: Vec3) -> Transform {
    Transform::raised(hand, aim, vec3(1.0, 0.0, 0.1)).scaled(0.85)
}

pub(super) fn knight(pose: &BipedPose, swung_from: Option<Transform>) -> Model {
    let mut upper = Model::default();
    body(&mut upper, pose);
    upper.place(helm(pose), pose.head(25.5));
    let [right, left] = SUIT.arms(&mut upper, pose);
    let sword = sword_grip(right, pose.aims[0]);
    upper.place(weapons::sword(), sword);
    if let Some(from) = swung_from {
        weapons::streaks(&mut upper, from, sword);
    }
    let pistol = Transform::aimed(left, pose.aims[1]).scaled(0.62);
    upper.place(weapons::pistol(pose.fire == 0.0), pistol);
    if pose.fire > 0.0 {
        upper.place(blaze(9.0, Vec3::ZERO, 3), Transform::at(pistol.point(weapons::MUZZLE)));
    }
    let mut model = upper.placed(pose.torso());
    SUIT.legs(&mut model, pose);
    model
}

fn body(model: &mut Model, pose: &BipedPose) {
    let breastplate = Solid::ellipsoid(CHEST, vec3(15.0, 16.5, 11.0));
    model.add_painted(breastplate, |p| match p {
        _ if p.z > 0.0 && crescent(vec2(p.x, 1.0 - p.y), 5.5) > 0.0 => GOLD,
        _ if p.x.abs() < 7.5 => CLOTH,
        _ if p.x.abs() < 8.8 => GOLD,
        _ => STEEL,
    });
    let oval = |p: Vec3| off_axis(p * vec3(1.0, 1.0, 1.25));
    let skirt = Solid::new(Vec3::ZERO, 24.0, move |p| {
        let lames = 0.2 * sin(p.y / 4.5);
        ((oval(p) - 14.5 + 0.26 * p.y + lames) * 0.75).max(p.y.abs() - 11.0)
    });
    model.add(STEEL, skirt);
    let tabard = Solid::new(Vec3::Y * -5.0, 27.0, move |p| {
        let hang = 13.6 - 0.17 * p.y + 0.5 * sin(p.x / 6.0) - 0.02 * p.x * p.x;
        ((p.z - hang).abs() * 0.8 - 0.8).max(p.x.abs() - 7.5).max(p.y.abs() - 15.0)
    });
    model.add_painted(tabard, |p| if p.x.abs() > 6.2 || p.y < -13.4 { GOLD } else { CLOTH });
    model.add(
        LEATHER,
        Solid::new(Vec3::Y * 10.5, 14.0, move |p| ((oval(p) - 13.0) * 0.8).max(p.y.abs() - 2.0)),
    );
    model.add(GOLD, Solid::block(vec3(0.0, 10.5, 11.5), vec3(2.8, 2.6, 1.5), 0.8));

    let cape = armour::cape(pose, 13.0, 12.0);
    model.add_painted(cape, |p| if p.y < -29.5 { GOLD } else { CLOTH.shaded(0.9) });
    model.add(IRON, Solid::torus(CHEST + Vec3::Y * 14.5, 6.5, 3.0));
}

/// A great helm with a plume, and two embers where eyes should be.
fn helm(pose: &BipedPose) -> Model {
    let mut model = Model::default();
    let slit = |p: Vec3| ((p.y - 1.0).abs() - 1.4).max(3.0 - p.z);
    let shell = Solid::cylinder(Vec3::ZERO, 8.4, 10.0, 5.0).modified(move |p, d| {
        let prow = 1.6 * (1.0 - p.x.abs() / 6.0).max(0.0) * (p.z / 8.0).max(0.0);
        (d - prow).max(-slit(p).max(6.2 - off_axis(p))) * 0.85
    });
    model.add_painted(shell, move |p| {
        let breath = vec2(repeat(p.x, 2.4), p.y + 4.0).abs();
        match p {
            _ if slit(p) < 0.2 && off_axis(p) < 7.6 => Material::dull(SOOT * 0.5, 0.0),
            _ if (p.y - 3.6).abs() < 1.1 || (p.x.abs() < 1.0 && p.z > 0.0) => GOLD,
            _ if p.z > 5.5 && breath.x < 0.5 && breath.y < 1.6 => Material::dull(SOOT, 0.0),
            _ => STEEL,
        }
    });
    for side in [-1.0, 1.0] {
        model.add(
            pose.eyes(FIRE[2] * 1.2),
            Solid::ellipsoid(vec3(3.3 * side, 1.0, 6.3), vec3(1.9, 1.2, 1.4)),
        );
    }
    let plume = [
        (9.5, 1.0, 1.8),
        (13.0, -2.0, 3.0),
        (13.0, -8.0, 3.4),
        (10.0, -13.5, 3.0),
        (2.0, -16.0, 1.0),
    ];
    for pair in plume.windows(2) {
        let [from, to] = [pair[0], pair[1]].map(|(y, z, _)| vec3(0.0, y, z));
        let feathers = Solid::capsule(from, to, [pair[0].2, pair[1].2]);
        model.add(CLOTH.shaded(1.15), feathers.modified(|p, d| d + 0.2 * sin(p.x / 1.8)));
    }
    model
}
