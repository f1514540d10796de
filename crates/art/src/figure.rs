//! Renders a figure from every direction, and helps to pose its limbs.

use glam::{UVec2, Vec3};

use crate::asset::DIRECTIONS;
use crate::camera::{Camera, Quality};
use crate::curve::{cos, mix};
use crate::float_image::FloatImage;
use crate::model::Model;

/// How far a body turns as it falls, so that whoever faced it sees its length and not its soles.
const SPRAWL: f32 = 0.19;

/// Figures are most of the art's bytes, and are too small and mottled to show bands.
const STEPS: f32 = 32.0;

/// The settings for rendering a model from every direction.
pub(super) struct Turntable {
    pub cell: UVec2,
    pub zoom: f32,
    /// How far its shadow spreads to each side when it stands, in pixels.
    pub shadow: f32,
    /// Whether its left and right are alike, so that half of the sides will do.
    pub mirrored: bool,
}

impl Turntable {
    /// One row of its sheet. `fallen` runs from 0 on its feet to 1 on the floor.
    pub(super) fn sides(&self, model: Model, fallen: f32) -> Vec<FloatImage> {
        let model = if fallen > 0.0 { model.above_the_floor() } else { model };
        let upright = Camera::new(self.cell);
        let side = |nth: u32| {
            let turned = nth as f32 / DIRECTIONS as f32 + SPRAWL * fallen;
            let end_on = cos(turned).abs();
            // What lies down is seen from higher up, and its near end must stay in the picture.
            let camera = Camera {
                turned,
                tilt: mix(upright.tilt, 0.04, fallen),
                foot: upright.foot + fallen * (6.0 + 5.0 * end_on),
                zoom: self.zoom,
                quality: Quality::Fast,
                ..upright
            };
            let shadow = self.shadow * (1.0 + fallen * (1.1 - 0.7 * end_on));
            camera.on_shadow(&model, shadow).quantised(STEPS)
        };
        (0..if self.mirrored { DIRECTIONS / 2 + 1 } else { DIRECTIONS }).map(side).collect()
    }
}

/// Where the knee or elbow between two bones of length `bone` is, if it bends toward `bend`.
pub(super) fn joint(from: Vec3, to: Vec3, bone: f32, bend: Vec3) -> Vec3 {
    let half = (to - from) / 2.0;
    let out = (bone * bone - half.length_squared()).max(0.0).sqrt();
    from + half + bend.reject_from(half).normalize() * out
}

/// `p`, which is on the left of a body, on the side whose x has the sign of `side`.
pub(super) fn on_side(side: f32, p: Vec3) -> Vec3 {
    p.with_x(p.x * side)
}

/// The sign of x on a body's right, and on its left.
pub(super) const SIDES: [f32; 2] = [-1.0, 1.0];
