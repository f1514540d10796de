//! Shadows and ambient occlusion on a model.

use glam::{Vec3, vec3};

use super::camera::Quality;
use super::colour::FIRE;
use super::curve::smoothstep;
use super::float_image::Pixel;
use super::material::KEY;
use super::model::{Model, ModelPart, near};

/// How far one part shades another.
const REACH: f32 = 9.0;

/// The light that reaches one point of a model.
#[derive(Clone, Copy)]
pub(super) struct PointLighting<'a> {
    pub part: &'a ModelPart,
    /// As the viewer sees it.
    normal: Vec3,
    /// How much of the main light arrives.
    direct: f32,
    /// How much of the rest does.
    ambient: f32,
    /// How much comes from the model's own fires.
    warmth: f32,
}

impl<'a> PointLighting<'a> {
    pub(super) fn at(
        hit: Vec3,
        part: &'a ModelPart,
        model: &Model,
        [right, up, back]: [Vec3; 3],
        quality: Quality,
    ) -> Self {
        let slope = |axis: Vec3| {
            part.solid.distance(hit + axis * 0.2) - part.solid.distance(hit - axis * 0.2)
        };
        let normal = Vec3::from(Vec3::AXES.map(slope)).normalize_or(back);
        let nearby = near(&model.parts, |centre| centre.distance(hit) - REACH);
        // The least distance to any part, as a share of `step`. Only shares below `enough` matter,
        // so there is little to lose by passing over parts whose spheres are further off than that.
        let clearance = |way: Vec3, step: f32, enough: f32| {
            let p = hit + normal * 0.4 + way * step;
            let close = nearby.iter().map(|part| &part.solid).filter(|solid| {
                let within = solid.reach + enough * step;
                quality == Quality::High || solid.centre.distance_squared(p) < within * within
            });
            (close.map(|solid| solid.distance(p)).fold(f32::MAX, f32::min) / step).max(0.0)
        };
        let ambient = [1.5, 3.5, 7.0].map(|step| (1.2 * clearance(normal, step, 0.84)).min(1.0));
        let key = right * KEY.x + up * KEY.y + back * KEY.z;
        let direct = [2.0, 4.0, 6.0, REACH].map(|step| 4.0 * clearance(key, step, 0.25));
        let warmth = model.lights.iter().fold(0.0, |warmth, light| {
            let (way, distance) = (light.centre - hit).normalize_and_length();
            warmth + smoothstep(light.reach, 0.0, distance) * smoothstep(-0.4, 0.9, normal.dot(way))
        });
        Self {
            part,
            normal: vec3(normal.dot(right), normal.dot(up), normal.dot(back)),
            direct: direct.into_iter().fold(1.0, f32::min),
            ambient: 0.3 + 0.7 * (ambient.iter().sum::<f32>() / 3.0),
            warmth: warmth.min(1.0),
        }
    }

    /// The part's colour at `hit`.
    pub(super) fn pixel(&self, hit: Vec3) -> Pixel {
        let material = (self.part.paint)(hit - self.part.solid.centre);
        let warmth = self.warmth * (1.0 - material.glow);
        Pixel {
            colour: material.lit(hit, self.normal, self.direct, self.ambient)
                + (material.colour + 0.25) * FIRE[2] * (0.6 * warmth),
            alpha: 1.0,
            glow: material.glow + 0.7 * warmth,
        }
    }
}
