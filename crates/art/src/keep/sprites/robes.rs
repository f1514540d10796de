//! Clothes that hang in folds, and the hands that come out of them.

use glam::{Vec3, vec2, vec3};

use super::pose::{BipedPose, CHEST};
use crate::curve::{heading, mix, sin, smoothstep, wound};
use crate::figure::{SIDES, joint};
use crate::keep::materials::SHADOW;
use crate::material::Material;
use crate::model::Model;
use crate::noise::value_noise;
use crate::solid::{Solid, off_axis};
use crate::transform::Transform;

/// The materials of a robe and of its wearer.
#[derive(Clone, Copy)]
pub(super) struct Robe {
    pub cloth: Material,
    pub trim: Material,
    pub skin: Material,
}

impl Robe {
    /// From the waist to the floor. It spreads and crumples as the hips sink.
    pub(super) fn skirt(self, model: &mut Model, pose: &BipedPose) {
        let BipedPose { hips, phase, stride, fallen, .. } = *pose;
        let half = (hips.y + 10.0).max(16.0) / 2.0;
        let hem = 20.0 + 14.0 * fallen;
        let skirt = Solid::new(Vec3::Y * (half + 1.0), vec2(half, hem + 7.0).length(), move |p| {
            let fall = (0.5 - 0.5 * p.y / half).clamp(0.0, 1.0);
            let sway = vec3(2.0 * sin(phase), 0.0, -3.0) * stride * fall * fall;
            let q = (p - sway - hips.with_y(0.0) * (1.0 - fall)) * vec3(1.0, 1.0, 1.15);
            let mut out = off_axis(q) - mix(10.5, hem, fall);
            if out < 4.0 {
                let pleats = wound(vec2(q.x, q.z), 11).dot(heading(phase * stride + 0.4 * fall));
                out += (0.3 + 1.3 * fall) * pleats;
                if fallen > 0.0 {
                    out += 3.0 * fallen * value_noise(p * vec3(0.15, 0.4, 0.15));
                }
            }
            (out * mix(0.7, 0.4, fallen)).max(p.y.abs() - half)
        });
        model.add_painted(skirt, move |p| match (p.y + half, p.x.abs() + 0.05 * p.y) {
            (up, _) if (1.5..4.5).contains(&up) => self.trim,
            (_, across) if p.z > 0.0 && across < 3.0 => self.cloth.shaded(0.5),
            (_, across) if p.z > 0.0 && across < 5.0 => self.trim,
            _ => self.cloth,
        });
    }

    /// The chest, a short cape, and wide sleeves.
    pub(super) fn torso(self, pose: &BipedPose) -> Model {
        let mut model = Model::default();
        let folds = |p: Vec3| 0.45 * value_noise(p * vec3(0.5, 0.1, 0.5));
        model.add(
            self.cloth,
            Solid::ellipsoid(CHEST - Vec3::Y * 3.0, vec3(13.0, 19.0, 10.0)).roughened(folds),
        );
        model.add(self.trim, Solid::torus(Vec3::Y * 9.0, 10.0, 1.7));
        let edge = |p: Vec3| -1.0 - p.y - 7.0 * smoothstep(14.0, 0.0, p.x.abs());
        let cape = Solid::ellipsoid(CHEST + Vec3::Y * 4.0, vec3(20.0, 12.5, 12.5));
        model.add_painted(
            cape.roughened(folds).modified(move |p, d| d.max(edge(p) * 0.7)),
            move |p| {
                if edge(p) > -2.0 { self.trim } else { self.cloth.shaded(0.8) }
            },
        );
        for (side, hand) in SIDES.into_iter().zip(pose.hands) {
            let (shoulder, hand) = (CHEST + vec3(13.5 * side, 6.0, 0.0), CHEST + hand);
            let elbow = joint(shoulder, hand, 17.0, vec3(0.6 * side, -0.8, -0.4));
            model.add(self.cloth, Solid::capsule(shoulder, elbow, [4.6, 4.8]).roughened(folds));
            let forearm = Transform::raised(hand, hand - elbow, vec3(-side, 0.1, 0.1));
            model.place(self.forearm(hand.distance(elbow)), forearm);
        }
        model
    }

    /// It rises to a hand at the origin, whose fingers curl toward z.
    fn forearm(self, length: f32) -> Model {
        let mut model = Model::default();
        let sleeve = Solid::capsule(Vec3::Y * -length, Vec3::Y * -4.0, [4.6, 6.8]);
        let end = length / 2.0 - 2.0;
        model.add_painted(sleeve.modified(move |p, d| d.max(p.y - end)), move |p| match p {
            _ if p.y > end - 0.5 && off_axis(p) < 5.4 => SHADOW,
            _ if p.y > end - 2.2 => self.trim,
            _ => self.cloth,
        });
        model.add(self.skin, Solid::ellipsoid(Vec3::Y * -1.0, vec3(3.0, 4.0, 2.0)));
        for x in [-2.2, 0.0, 2.2] {
            let finger = [vec3(x, 1.0, 0.0), vec3(1.5 * x, 5.0, 0.8), vec3(1.5 * x, 7.0, 3.4)];
            model.add_chain(self.skin, &finger.map(|joint| (joint, 0.95)));
        }
        model
    }

    /// A hood that is open toward z, and drawn out to `peak`.
    pub(super) fn hood(self, peak: Vec3) -> Model {
        let mut model = Model::default();
        let hollow =
            |p: Vec3| ((p - vec3(0.0, -1.5, 7.0)) / vec3(6.8, 9.0, 10.0)).length() * 6.8 - 6.8;
        let crown = Solid::capsule(vec3(0.0, 2.0, -1.0), peak, [7.5, 0.8]);
        let cowl = Solid::blend([Solid::ellipsoid(-Vec3::Y, vec3(9.8, 11.5, 10.5)), crown], 3.0);
        let centre = cowl.centre;
        model.add_painted(cowl.modified(move |p, d| d.max(-hollow(p + centre))), move |p| {
            match hollow(p + centre) {
                inside if inside < 0.15 => SHADOW,
                inside if inside < 1.2 => self.trim,
                _ => self.cloth,
            }
        });
        model
    }
}
