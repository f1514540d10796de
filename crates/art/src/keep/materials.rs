//! What the keep's sprites are made of.

use glam::{Vec3, vec3};

use super::palette;
use crate::colour::rgb;
use crate::curve::ramp;
use crate::material::Material;
use crate::noise::value_noise;

pub(super) const STEEL: Material = Material::metal(palette::STEEL, 0.85);
pub(super) const IRON: Material = Material::metal(palette::IRON, 0.5);
pub(super) const GOLD: Material = Material::metal(palette::GOLD, 0.8);
pub(super) const CLOTH: Material = Material::dull(palette::CRIMSON, 0.08);
pub(super) const LEATHER: Material = Material::dull(rgb(0x80563a), 0.15);
pub(super) const BONE: Material = Material::dull(palette::IVORY, 0.1);
pub(super) const SHADOW: Material = Material::dull(rgb(0x141216), 0.0);
pub(super) const STONE: Material = Material::dull(palette::LIMESTONE[1], 0.14);

/// Oak at `p`, with the grain upright.
pub(super) fn oak(p: Vec3, tone: f32) -> Material {
    let grain =
        0.22 * value_noise(p * vec3(0.8, 0.05, 0.8)) + 0.12 * value_noise(p * vec3(0.2, 0.08, 0.2));
    Material::dull(ramp(&palette::OAK, tone + grain), 0.06)
}
