//! What sprites are made of, and the studio light that they are all shown in.

use glam::{Vec3, vec3};

use super::colour::FIRE;
use super::curve::{mix, ramp, sharpen, smoothstep};
use super::noise::value_noise;

/// Toward the main light, as the viewer sees it.
pub(super) const KEY: Vec3 = vec3(-0.48, 0.64, 0.6);

/// A surface's colour, and how it takes light.
#[derive(Clone, Copy)]
pub(super) struct Material {
    pub colour: Vec3,
    /// How much it mirrors its surroundings.
    pub polish: f32,
    /// How blotchy it is.
    pub mottle: f32,
    pub glow: f32,
    /// Above 0 it is a flame, which is hottest where the eye looks deepest into it.
    pub heat: f32,
}

impl Material {
    pub(super) const fn dull(colour: Vec3, mottle: f32) -> Self {
        Self { colour, polish: 0.0, mottle, glow: 0.0, heat: 0.0 }
    }

    pub(super) const fn metal(colour: Vec3, polish: f32) -> Self {
        Self { colour, polish, mottle: 0.08, glow: 0.0, heat: 0.0 }
    }

    pub(super) const fn glowing(colour: Vec3) -> Self {
        Self { colour, polish: 0.0, mottle: 0.0, glow: 1.0, heat: 0.0 }
    }

    pub(super) const fn flame(heat: f32) -> Self {
        Self { heat, ..Self::glowing(Vec3::ONE) }
    }

    pub(super) fn shaded(self, by: f32) -> Self {
        Self { colour: self.colour * by, ..self }
    }

    /// Its colour at `p`, with `normal` as the viewer sees it. `direct` is how much of the main light
    /// arrives, and `ambient` how much of the rest.
    pub(super) fn lit(self, p: Vec3, normal: Vec3, direct: f32, ambient: f32) -> Vec3 {
        if self.heat > 0.0 {
            return ramp(&FIRE, self.heat * (0.25 + 0.75 * sharpen(normal.z, 1)));
        }
        let colour = self.colour
            * (1.0 + self.mottle * (value_noise(p * 0.22) + 0.7 * value_noise(p * 0.8)));
        let fill = (0.5 + 0.14 * normal.y + 0.08 * normal.z) * ambient;
        let rim = 0.3 * smoothstep(0.45, 1.0, normal.dot(vec3(0.9, 0.3, -0.1))) * ambient;
        let diffuse = colour * (fill + 0.68 * normal.dot(KEY).max(0.0) * direct)
            + colour * vec3(0.7, 0.85, 1.1) * rim;

        let mirrored = normal * (2.0 * normal.z) - Vec3::Z;
        let environment =
            ramp(&[0.42, 0.3, 0.45, 1.0, 0.85], 0.5 + 0.5 * mirrored.y - 0.2 * mirrored.x);
        let glint = sharpen(mirrored.dot(KEY), 3) * direct;
        let shine = colour * ((environment + rim) * ambient + 0.25 * normal.z)
            + (colour + 0.4) * (0.55 * glint);
        mix(mix(diffuse, shine, self.polish), colour, self.glow)
    }
}
