//! The keep's master: a horned giant in black plate, with two axes and a furnace for a heart.

use glam::{Vec3, uvec2, vec2, vec3};

use super::armour::{self, Armour};
use super::fire::blaze;
use super::pose::{BipedPose, CHEST};
use super::weapons;
use crate::asset::{Asset, SpriteState, cycle};
use crate::colour::{FIRE, rgb};
use crate::curve::{bell, ramp, repeat, sin};
use crate::figure::{SIDES, Turntable, on_side};
use crate::keep::materials::{BONE, CLOTH, GOLD, IRON, LEATHER, SHADOW};
use crate::material::Material;
use crate::model::Model;
use crate::noise::value_noise;
use crate::solid::{Solid, off_axis};
use crate::transform::Transform;

const PLATE: Material = Material::metal(rgb(0x7a788c), 0.85);
const SUIT: Armour = Armour {
    plate: PLATE,
    mail: Material::metal(rgb(0x5c4640), 0.4),
    trim: GOLD,
    bulk: 1.55,
    shoulders: 25.0,
};

pub(super) fn sheet() -> Asset {
    let turntable = Turntable { cell: uvec2(200, 144), zoom: 1.1, shadow: 44.0, mirrored: true };
    let draw = |pose: BipedPose| turntable.sides(giant(&pose), pose.fallen);
    let ankles = SIDES.map(|side| vec3(15.0 * side, 6.5, 0.0));
    let ready = BipedPose { ankles, ..BipedPose::STANDING }
        .holding(vec3(35.0, -17.0, 13.0), vec3(0.35, 0.9, 0.55));
    let blow = [
        ready.holding(vec3(44.0, -2.0, 12.0), vec3(0.5, 0.85, 0.1)),
        ready.braced(-0.6).holding(vec3(45.0, 19.0, 4.0), vec3(0.4, 0.5, -0.7)),
        ready.braced(0.5).holding(vec3(33.0, 6.0, 24.0), vec3(0.1, 0.9, 0.45)),
        ready.braced(1.3).holding(vec3(22.0, -12.0, 25.0), vec3(-0.25, -0.6, 0.7)),
    ];
    let open = ready.braced(-0.6).holding(vec3(46.0, -6.0, -4.0), vec3(0.5, 0.8, -0.2));
    let roar = [
        BipedPose { fire: 0.3, ..ready.holding(vec3(42.0, -12.0, 6.0), vec3(0.5, 0.8, 0.2)) },
        BipedPose { fire: 0.6, nod: -0.05, ..open },
        BipedPose { fire: 1.0, lean: 0.015, ..open },
    ];
    // His back is deeper than a man's, so he lies higher.
    let dying = ready
        .dying()
        .map(|pose| BipedPose { hips: pose.hips + Vec3::Y * 5.0 * pose.fallen, ..pose });
    Asset::sheet(vec![
        SpriteState::looping("idle", 45, cycle(2, |phase| draw(ready.breathing(phase)))),
        SpriteState::looping("walk", 10, cycle(6, |phase| draw(ready.walking(phase)))),
        SpriteState::once("attack", 7, blow.map(draw)).in_order(&[0, 1, 1, 2, 3]),
        SpriteState::once("attack2", 6, roar.map(draw)).in_order(&[0, 0, 0, 1, 1, 1, 2, 2, 0]),
        SpriteState::once("pain", 8, [draw(ready.flinching())]),
        SpriteState::once("die", 12, dying.map(draw)),
    ])
}

fn giant(pose: &BipedPose) -> Model {
    let mut upper = Model::default();
    body(&mut upper, pose);
    furnace(&mut upper, pose);
    upper.place(helm(pose), pose.head(25.0));
    let hands = SUIT.arms(&mut upper, pose);
    for (nth, side) in SIDES.into_iter().enumerate() {
        let edge = vec3(side, -0.3, 0.5 * (1.0 - pose.fallen));
        upper.place(
            weapons::axe(),
            Transform::raised(hands[nth], pose.aims[nth], edge).scaled(1.08),
        );
        for (root, tip) in [
            (vec3(25.0, 19.0, 0.0), vec3(28.0, 31.0, 0.0)),
            (vec3(33.0, 15.0, 0.0), vec3(43.0, 23.0, 0.0)),
        ] {
            let [root, tip] = [root, tip].map(|end| CHEST + on_side(side, end));
            upper.add(BONE, Solid::capsule(root, tip, [3.0, 0.4]));
        }
    }
    let mut model = upper.placed(pose.torso());
    SUIT.legs(&mut model, pose);
    model
}

fn body(model: &mut Model, pose: &BipedPose) {
    model.add(PLATE, Solid::ellipsoid(CHEST + Vec3::Y, vec3(23.0, 19.0, 16.0)));
    model.add(PLATE, Solid::torus(CHEST + Vec3::Y * 16.0, 10.0, 3.6));
    let oval = |p: Vec3| off_axis(p * vec3(1.0, 1.0, 1.3));
    let skirt = Solid::new(Vec3::Y * -2.0, 29.0, move |p| {
        ((oval(p) - 20.5 + 0.28 * p.y + 0.3 * sin(p.y / 6.0)) * 0.7).max(p.y.abs() - 12.0)
    });
    model.add_painted(skirt, |p| if p.y < -10.0 { GOLD } else { PLATE });
    let belt =
        Solid::new(Vec3::Y * 8.0, 21.0, move |p| ((oval(p) - 19.5) * 0.75).max(p.y.abs() - 3.0));
    model.add(LEATHER.shaded(0.8), belt);
    model.add_painted(Solid::ellipsoid(vec3(0.0, 7.0, 16.0), vec3(4.6, 5.4, 3.4)), |p| {
        let socket = vec2(p.x.abs() - 1.9, p.y - 0.6).length() < 1.3;
        if socket || (p.y < -2.6 && repeat(p.x, 1.8).abs() < 0.4) { SHADOW } else { BONE }
    });
    let apron = Solid::new(Vec3::Y * -13.0, 30.0, |p| {
        let hang = 18.5 - 0.12 * p.y + 0.6 * sin(p.x / 6.0) - 0.02 * p.x * p.x;
        let hem = -p.y - 17.0 + 1.2 * repeat(p.x, 5.0).abs();
        ((p.z - hang).abs() * 0.8 - 0.8).max(p.x.abs() - 8.0).max(p.y - 16.0).max(hem * 0.6)
    });
    model.add(CLOTH.shaded(0.8), apron);
    let cape = armour::cape(pose, 21.0, 17.0);
    model.add_painted(cape, |p| if p.y < -29.0 { GOLD } else { CLOTH.shaded(0.65) });
}

/// A round grate, which spits when he attacks and goes dull when he dies.
fn furnace(model: &mut Model, pose: &BipedPose) {
    let mouth = CHEST + vec3(0.0, 1.0, 14.0);
    let heat = 0.95 + 0.3 * pose.fire - 0.8 * pose.fallen;
    model.add_painted(Solid::ellipsoid(mouth, vec3(9.0, 9.0, 3.0)), move |p| {
        Material::glowing(ramp(&FIRE, heat * bell(p.length(), 8.0) + 0.15 * value_noise(p * 0.5)))
    });
    model.add(GOLD, Solid::torus(mouth + Vec3::Z, 9.6, 1.8).tilted(Vec3::Y, Vec3::Z, 0.25));
    for (x, half) in [(-4.5, 7.5), (0.0, 9.0), (4.5, 7.5)] {
        let [top, bottom] = [half, -half].map(|y| mouth + vec3(x, y, 3.0));
        model.add(IRON.shaded(0.5), Solid::capsule(top, bottom, [0.9; 2]));
    }
    if pose.fire > 0.5 {
        let fire = blaze(13.0 * pose.fire, Vec3::Z * 0.7 * pose.fire, 5);
        model.place(fire, Transform::at(mouth + Vec3::Z * 12.0 * pose.fire));
    }
}

fn helm(pose: &BipedPose) -> Model {
    let mut model = Model::default();
    let visor = |p: Vec3| {
        let brows = (p.y - 0.5 - 0.3 * p.x.abs()).abs() - 1.7;
        brows.min((p.x.abs() - 1.5).max(p.y)).max(4.0 - p.z)
    };
    let shell = Solid::cylinder(Vec3::ZERO, 9.8, 10.5, 6.0)
        .modified(move |p, d| d.max(-visor(p).max(7.4 - off_axis(p))) * 0.85);
    model.add_painted(shell, move |p| match p {
        _ if visor(p) < 0.2 && off_axis(p) < 8.8 => SHADOW,
        _ if visor(p) < 1.1 || (p.x.abs() < 1.2 && p.y > 0.0) => GOLD,
        _ => PLATE,
    });
    for side in SIDES {
        let eye = Solid::ellipsoid(vec3(4.0 * side, 1.7, 7.3), vec3(2.4, 1.4, 1.6));
        model.add(pose.eyes(rgb(0xff5a28)), eye);
        let horn = [
            (8.0, 4.0, 0.0, 3.8),
            (15.0, 5.5, 1.0, 3.2),
            (19.0, 10.0, 2.0, 2.3),
            (17.5, 17.0, 4.0, 0.4),
        ];
        model.add_chain(BONE, &horn.map(|(x, y, z, radius)| (vec3(x * side, y, z), radius)));
        model.add(GOLD, Solid::sphere(vec3(8.0 * side, 4.0, 0.0), 4.4));
    }
    model
}
