//! Limbs in plate, and a cape.

use glam::{Vec3, vec3};

use super::pose::{BipedPose, CHEST};
use crate::curve::sin;
use crate::figure::{SIDES, joint};
use crate::material::Material;
use crate::model::Model;
use crate::solid::Solid;

/// The materials and the proportions of a suit of armour.
#[derive(Clone, Copy)]
pub(super) struct Armour {
    pub plate: Material,
    pub mail: Material,
    pub trim: Material,
    /// How thick the limbs are. A man's are 1.
    pub bulk: f32,
    /// How far each shoulder is from the spine.
    pub shoulders: f32,
}

impl Armour {
    pub(super) fn legs(self, model: &mut Model, pose: &BipedPose) {
        let Self { plate, mail, bulk, .. } = self;
        for (side, ankle) in SIDES.into_iter().zip(pose.ankles) {
            let hip = pose.hips + Vec3::X * 6.5 * bulk * side;
            let knee = joint(hip, ankle, 24.0, vec3(0.2 * side, 0.6, 1.0));
            model.add(mail, Solid::capsule(hip, knee, [7.0 * bulk, 5.0 * bulk]));
            model.add(plate, Solid::ellipsoid(knee + Vec3::Z * 1.8, vec3(5.4, 5.0, 5.2) * bulk));
            model.add(
                plate,
                Solid::capsule(knee.lerp(ankle, 0.28), ankle, [5.4 * bulk, 3.6 * bulk]),
            );
            let toe =
                vec3(2.0 * side, -3.0, 10.0 * bulk).lerp(vec3(5.0 * side, 9.0, 4.0), pose.fallen);
            let foot = Solid::capsule(ankle - Vec3::Y, ankle + toe, [4.2 * bulk, 2.2 * bulk]);
            model.add(plate, foot.modified(|p, d| d + 0.15 * sin(p.z / 3.0)));
        }
    }

    /// Adds the arms to a torso, and gives the hands' places.
    pub(super) fn arms(self, torso: &mut Model, pose: &BipedPose) -> [Vec3; 2] {
        let Self { plate, mail, trim, bulk, shoulders } = self;
        let hands = pose.hands.map(|hand| CHEST + hand);
        for (side, hand) in SIDES.into_iter().zip(hands) {
            let shoulder = CHEST + vec3(shoulders * side, 9.0, 0.0);
            let elbow = joint(shoulder, hand, 15.0 + 2.0 * bulk, vec3(0.6 * side, -0.6, -0.7));
            torso.add(mail, Solid::capsule(shoulder, elbow, [4.8 * bulk, 4.0 * bulk]));
            torso.add(plate, Solid::sphere(elbow, 4.7 * bulk));
            let [cuff, wrist] = [0.25, 0.72].map(|along| elbow.lerp(hand, along));
            torso.add(plate, Solid::capsule(cuff, wrist, [3.6 * bulk, 4.2 * bulk]));
            torso.add(mail, Solid::sphere(hand, 3.8 * bulk));
            for (lame, radius) in [(0.0, 8.4), (1.0, 7.2), (2.0, 6.0)] {
                let centre = shoulder + vec3(1.7 * side, -3.4, 0.0) * lame * bulk - Vec3::Y;
                let shell = Solid::sphere(centre, radius * bulk).modified(|p, d| d.max(-1.2 - p.y));
                torso.add_painted(
                    shell,
                    move |p| if lame == 0.0 && p.y < 0.2 { trim } else { plate },
                );
            }
        }
        hands
    }
}

/// A cape that hangs `behind` the spine, `half` wide at the top. Its hem is 32 below its centre.
pub(super) fn cape(pose: &BipedPose, half: f32, behind: f32) -> Solid {
    let BipedPose { phase, stride, fallen, .. } = *pose;
    Solid::new(CHEST + vec3(0.0, -20.0, -behind), 34.0 + half, move |p| {
        let fall = (32.0 - p.y) / 64.0;
        let folds = 1.6 * fall * sin(p.x / 9.0 + phase * stride);
        let billow = (9.0 + 7.0 * stride) * fall * (1.0 - fallen);
        let hang = 3.0 - billow + 2.4 * (1.0 - fallen) * p.x * p.x / (half * half) + folds;
        let edge = p.x.abs() - half - (6.0 + 6.0 * fallen) * fall;
        ((p.z - hang).abs() * 0.6 - 0.6).max(edge).max(p.y.abs() - 32.0)
    })
}
