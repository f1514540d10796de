//! How someone on two legs stands, and the movements that all such share.

use glam::{Vec3, vec3};

use crate::curve::{cos, sin};
use crate::figure::{SIDES, on_side};
use crate::keep::materials::SHADOW;
use crate::material::Material;
use crate::transform::Transform;

/// The middle of the chest, from the hips.
pub(super) const CHEST: Vec3 = vec3(0.0, 24.0, 0.0);

/// The pose of a two-legged figure in one frame. Pairs are the right and then the left.
#[derive(Clone, Copy)]
pub(super) struct BipedPose {
    pub hips: Vec3,
    pub ankles: [Vec3; 2],
    /// How far the torso is bent forward.
    pub lean: f32,
    /// How far it is turned to its left.
    pub twist: f32,
    /// How far the head is bent forward.
    pub nod: f32,
    /// From the chest, in the torso's axes.
    pub hands: [Vec3; 2],
    /// Where each hand's weapon points, in the torso's axes.
    pub aims: [Vec3; 2],
    /// How far through its cycle the movement is.
    pub phase: f32,
    /// 0 is standing and 1 is a full stride.
    pub stride: f32,
    /// 0 is on its feet and 1 is on the floor.
    pub fallen: f32,
    /// How much fire it is letting loose, from 0 to 1.
    pub fire: f32,
}

impl BipedPose {
    pub(super) const STANDING: Self = Self {
        hips: vec3(0.0, 53.0, 0.0),
        ankles: [vec3(-9.5, 5.5, 0.0), vec3(9.5, 5.5, 0.0)],
        lean: 0.0,
        twist: 0.0,
        nod: 0.0,
        hands: [vec3(-22.0, -20.0, 4.0), vec3(22.0, -20.0, 4.0)],
        aims: [Vec3::Y; 2],
        phase: 0.0,
        stride: 0.0,
        fallen: 0.0,
        fire: 0.0,
    };

    /// With both arms doing what the left one does.
    pub(super) fn holding(self, hand: Vec3, aim: Vec3) -> Self {
        let both = |left| SIDES.map(|side| on_side(side, left));
        Self { hands: both(hand), aims: both(aim), ..self }
    }

    pub(super) fn breathing(self, phase: f32) -> Self {
        let sink = Vec3::Y * (0.4 - 0.4 * cos(phase));
        Self { hips: self.hips - sink, hands: self.hands.map(|hand| hand - sink), phase, ..self }
    }

    pub(super) fn walking(mut self, phase: f32) -> Self {
        for (nth, side) in SIDES.into_iter().enumerate() {
            let (swing, lift) = (side * sin(phase), (side * cos(phase)).max(0.0));
            self.ankles[nth] += vec3(-side, 8.0 * lift, 17.0 * swing - 2.0 * lift);
            self.hands[nth] -= vec3(0.0, 1.0, 4.5) * swing;
        }
        self.hips.y -= 2.6 * sin(phase).abs();
        Self { lean: self.lean + 0.012, twist: 0.012 * sin(phase), phase, stride: 1.0, ..self }
    }

    /// With its feet apart, and its weight thrown forward (1) or back (-1).
    pub(super) fn braced(self, weight: f32) -> Self {
        Self {
            hips: self.hips + vec3(0.0, -2.0 - 5.0 * weight.abs(), 3.0 * weight),
            ankles: [
                self.ankles[0] + vec3(-4.0, 0.0, -13.0),
                self.ankles[1] + vec3(3.0, 0.0, 13.0),
            ],
            lean: self.lean + 0.03 * weight,
            stride: weight.abs(),
            ..self
        }
    }

    pub(super) fn flinching(self) -> Self {
        let flung =
            self.braced(-0.8).holding(vec3(self.hands[1].x + 9.0, -5.0, 11.0), vec3(0.6, 0.8, 0.1));
        Self { lean: -0.045, twist: 0.03, nod: -0.06, ..flung }
    }

    /// It reels, its knees give way, and it lands on its back with one of them up.
    pub(super) fn dying(self) -> [Self; 4] {
        let out = self.hands[1].x;
        let fall = |fallen, hips, lean, nod, [right, left]: [f32; 2]| Self {
            hips,
            ankles: [vec3(-13.0, 5.5, right), vec3(11.0, 5.5, left)],
            lean,
            nod,
            fallen,
            ..self
        };
        [
            fall(0.1, vec3(0.0, 45.0, 2.0), -0.055, -0.08, [-6.0, 12.0])
                .holding(vec3(out + 12.0, 12.0, 12.0), vec3(0.6, 0.3, 0.7)),
            fall(0.4, vec3(0.0, 29.0, 3.0), -0.09, -0.04, [12.0, 24.0])
                .holding(vec3(out + 14.0, 0.0, 14.0), vec3(0.5, -0.2, 0.8)),
            fall(0.8, vec3(0.0, 13.0, 6.0), -0.17, 0.05, [36.0, 42.0])
                .holding(vec3(out + 12.0, -4.0, 12.0), vec3(0.3, -0.8, 0.5)),
            fall(1.0, vec3(0.0, 10.0, 8.0), -0.24, -0.02, [36.0, 54.0])
                .holding(vec3(out + 9.0, -14.0, -7.0), vec3(0.1, -1.0, 0.02)),
        ]
    }

    /// Where what is above the hips goes.
    pub(super) fn torso(&self) -> Transform {
        Transform::at(self.hips).turned(Vec3::Y, Vec3::Z, self.lean).turned(
            Vec3::Z,
            Vec3::X,
            self.twist,
        )
    }

    /// Where a head goes on the torso, `height` above the chest. It keeps facing its foe, until it
    /// lolls in death.
    pub(super) fn head(&self, height: f32) -> Transform {
        Transform::at(CHEST + vec3(0.0, height, 0.5 + 40.0 * self.nod))
            .turned(Vec3::Z, Vec3::X, 0.1 * self.fallen - self.twist)
            .turned(Vec3::Y, Vec3::Z, self.nod)
    }

    /// Eyes that shine for as long as it lives.
    pub(super) fn eyes(&self, colour: Vec3) -> Material {
        if self.fallen < 1.0 { Material::glowing(colour) } else { SHADOW }
    }
}
