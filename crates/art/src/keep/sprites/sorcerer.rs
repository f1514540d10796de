//! A skeleton in a violet robe, who gathers fire between his hands and throws it.

use glam::{Vec3, uvec2, vec3};

use super::crypt::skull;
use super::fire::blaze;
use super::pose::{BipedPose, CHEST};
use super::robes::Robe;
use crate::asset::{Asset, SpriteState, cycle};
use crate::colour::rgb;
use crate::figure::{SIDES, Turntable};
use crate::keep::materials::{BONE, GOLD};
use crate::keep::palette::MAGIC;
use crate::material::Material;
use crate::model::Model;
use crate::solid::Solid;
use crate::transform::Transform;

const ROBE: Robe = Robe { cloth: Material::dull(rgb(0x7c54ac), 0.1), trim: GOLD, skin: BONE };

pub(super) fn sheet() -> Asset {
    let turntable = Turntable { cell: uvec2(136, 128), zoom: 0.98, shadow: 29.0, mirrored: true };
    // He sinks where he stands, so he neither turns nor lies as far out as a body would.
    let draw = |pose: BipedPose| turntable.sides(sorcerer(&pose), 0.35 * pose.fallen);
    let hands = |pose: BipedPose, hand, fire| BipedPose { fire, ..pose.holding(hand, Vec3::Y) };
    let ready = hands(
        BipedPose { hips: Vec3::Y * 51.0, lean: 0.01, ..BipedPose::STANDING },
        vec3(22.0, -10.0, 17.0),
        0.0,
    );
    let cast = [
        hands(ready, vec3(11.0, -6.0, 20.0), 0.4),
        hands(ready.braced(-0.4), vec3(14.0, 0.0, 21.0), 0.7),
        hands(ready.braced(-0.9), vec3(17.0, 6.0, 20.0), 0.95),
        hands(ready.braced(1.0), vec3(9.0, 8.0, 28.0), 1.0),
        hands(ready.braced(0.6), vec3(20.0, 0.0, 26.0), 0.0),
    ];
    let sink = |fallen, y, lean, nod, hand| BipedPose {
        hips: Vec3::Y * y,
        lean,
        nod,
        fallen,
        ..hands(ready, hand, 0.0)
    };
    let dying = [
        sink(0.1, 48.0, -0.04, -0.08, vec3(30.0, 28.0, 8.0)),
        sink(0.4, 32.0, -0.02, -0.05, vec3(34.0, 14.0, 10.0)),
        sink(0.7, 12.0, 0.03, 0.03, vec3(32.0, -8.0, 14.0)),
        sink(1.0, -18.0, 0.02, -0.04, vec3(36.0, 1.0, 14.0)),
    ];
    Asset::sheet(vec![
        SpriteState::looping("idle", 30, cycle(2, |phase| draw(ready.breathing(phase)))),
        SpriteState::looping("walk", 11, cycle(4, |phase| draw(ready.walking(phase)))),
        SpriteState::once("attack", 8, cast.map(draw)).in_order(&[0, 1, 2, 2, 3, 4]),
        SpriteState::once("pain", 8, [draw(ready.flinching())]),
        SpriteState::once("die", 9, dying.map(draw)),
    ])
}

fn sorcerer(pose: &BipedPose) -> Model {
    let mut upper = ROBE.torso(pose);
    let head = pose.head(23.0 - 4.0 * pose.fallen);
    upper.place(ROBE.hood(vec3(0.0, 19.0 - 9.0 * pose.fallen, -7.0 - 9.0 * pose.fallen)), head);
    upper.place(skull(), head);
    for side in SIDES {
        let eye = Solid::sphere(vec3(2.6 * side, 0.7, 6.6), 1.35);
        upper.add(pose.eyes(MAGIC[3]), eye.placed(head));
    }
    let amulet = CHEST + vec3(0.0, 3.0, 12.5);
    upper.add(GOLD, Solid::torus(amulet, 3.2, 1.1).tilted(Vec3::Y, Vec3::Z, 0.25));
    upper.add(Material::metal(MAGIC[3], 0.7), Solid::sphere(amulet, 2.5));
    if pose.fire > 0.0 {
        let between = CHEST + pose.hands[0].with_x(0.0) + vec3(0.0, 1.0, 7.0);
        let fire = blaze(11.0 * pose.fire, Vec3::Y * 0.3, (20.0 * pose.fire) as u32);
        upper.place(fire, Transform::at(between));
    }
    let mut model = upper.placed(pose.torso());
    ROBE.skirt(&mut model, pose);
    model
}
