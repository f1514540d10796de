//! A stooped old man with a long beard, a crook and a lantern.

use glam::{Vec3, uvec2, vec3};

use super::pose::{BipedPose, CHEST};
use super::robes::Robe;
use crate::asset::{Asset, SpriteState, cycle};
use crate::colour::rgb;
use crate::curve::cos;
use crate::figure::{SIDES, Turntable};
use crate::keep::materials::{IRON, LEATHER, SHADOW};
use crate::keep::palette::IVORY;
use crate::material::Material;
use crate::model::{Firelight, Model};
use crate::noise::value_noise;
use crate::solid::{Solid, around};
use crate::transform::Transform;

const SKIN: Material = Material::dull(rgb(0xf0b894), 0.06);
const HAIR: Material = Material::dull(IVORY, 0.05);
const ROBE: Robe = Robe {
    cloth: Material::dull(rgb(0x7f8c58), 0.16),
    trim: Material::dull(rgb(0xc4a878), 0.2),
    skin: SKIN,
};

pub(super) fn sheet() -> Asset {
    let turntable = Turntable { cell: uvec2(112, 128), zoom: 1.0, shadow: 29.0, mirrored: false };
    let stooped = BipedPose {
        hips: vec3(0.0, 46.0, -4.0),
        lean: 0.035,
        hands: [vec3(-29.0, 9.0, 11.0), vec3(21.0, -4.0, 18.0)],
        ..BipedPose::STANDING
    };
    let frames = cycle(2, |phase| turntable.sides(hermit(&stooped.breathing(phase)), 0.0));
    Asset::sheet(vec![SpriteState::looping("idle", 45, frames)])
}

fn hermit(pose: &BipedPose) -> Model {
    let mut upper = ROBE.torso(pose);
    upper.place(head(), pose.head(23.0).turned(Vec3::Z, Vec3::Y, 0.04).scaled(1.1));
    upper.add(
        ROBE.cloth.shaded(0.8),
        Solid::ellipsoid(CHEST + vec3(0.0, 13.0, -8.0), vec3(11.0, 7.0, 7.0)),
    );
    upper.add(LEATHER, Solid::block(vec3(-12.0, 0.0, 7.0), vec3(4.5, 5.5, 3.0), 2.5));
    let mut model = upper.placed(pose.torso());
    ROBE.skirt(&mut model, pose);
    let [right, left] = pose.hands.map(|hand| pose.torso().point(CHEST + hand));
    let crook = [
        (0.0, 1.0),
        (1.0, 40.0),
        (0.0, 70.0),
        (1.5, 102.0),
        (-2.0, 111.0),
        (-8.0, 112.0),
        (-11.0, 106.0),
        (-8.0, 101.0),
    ];
    let crook = crook.map(|(x, y)| (vec3(right.x + x, y, right.z + 2.0), 1.8));
    model.add_chain(LEATHER.shaded(1.25), &crook);
    let swing =
        Transform::at(left + Vec3::Z * 3.0).turned(Vec3::Y, Vec3::X, 0.006 * cos(pose.phase));
    model.place(lantern(), swing);
    model
}

fn head() -> Model {
    let mut model = Model::default();
    let strands = |p: Vec3| 0.45 * value_noise(p * vec3(1.1, 0.12, 1.1));
    model.add(SKIN, Solid::ellipsoid(Vec3::Z * 2.0, vec3(6.8, 8.2, 7.2)));
    model.add(
        SKIN.shaded(1.05),
        Solid::capsule(vec3(0.0, 1.0, 8.6), vec3(0.0, -1.8, 10.0), [0.9, 1.6]),
    );
    model.add(
        HAIR,
        Solid::capsule(vec3(0.0, -7.0, 6.0), vec3(0.0, -24.0, 13.0), [5.4, 1.2]).roughened(strands),
    );
    model
        .add(HAIR, Solid::ellipsoid(vec3(0.0, -2.5, -1.0), vec3(8.0, 6.5, 6.5)).roughened(strands));
    for side in SIDES {
        let at = |x: f32, y, z| vec3(x * side, y, z);
        model.add(SHADOW, Solid::sphere(at(2.9, 1.0, 7.9), 0.95));
        model.add(HAIR, Solid::capsule(at(1.6, 3.4, 8.4), at(5.4, 2.6, 7.0), [0.8, 1.0]));
        model.add(
            HAIR.shaded(1.1),
            Solid::capsule(at(0.8, -3.6, 10.0), at(5.2, -6.5, 9.4), [1.4, 0.9]),
        );
    }
    model
}

/// It hangs from the origin.
fn lantern() -> Model {
    let mut model = Model::default();
    let flame = Vec3::Y * -16.0;
    model.add(IRON, Solid::torus(Vec3::Y * -3.5, 3.2, 0.7).tilted(Vec3::Y, Vec3::Z, 0.25));
    model.add(IRON, Solid::ellipsoid(Vec3::Y * -9.5, vec3(5.6, 3.0, 5.6)));
    model.add(Material::flame(1.0), Solid::cylinder(flame, 4.2, 5.5, 1.5));
    model.add(IRON, Solid::cylinder(Vec3::Y * -22.0, 5.4, 1.0, 0.6));
    for turn in cycle(4, |turn| turn + 0.125) {
        model.add(
            IRON,
            Solid::capsule(around(turn, 4.7, -10.0), around(turn, 4.7, -22.0), [0.7; 2]),
        );
    }
    model.lights.push(Firelight { centre: flame, reach: 38.0 });
    model
}
