//! The light that one lamp adds at one place: its falloff and its cone, less its shadow.

use glam::{IVec2, IVec3};
use twinray_fixed::{FULL, Rgb, UNIT_BITS, to_local};
use twinray_grid::{COSINE_ONE, DISTANCE_SHIFT, Lamp};
use twinray_scene::StageInputs;

use crate::shadow::{Shadow, visibility_at};

/// The fraction bits of the share of a lamp's light that reaches a place.
pub const SHARE_BITS: u32 = 15;

/// The share of the light of `lamp` that would reach `place` if nothing were in the way.
#[inline]
fn open_share(lamp: &Lamp, place: IVec3) -> u32 {
    let offset = place - lamp.position.extend(lamp.height);
    let apart = (offset.abs() >> DISTANCE_SHIFT).min(IVec3::splat(lamp.radius));
    let squares = apart.to_array().map(|part| (part * part) as u32);
    let distance = ((squares[0] + squares[1] + squares[2]).isqrt() as i32).min(lamp.radius);
    let falloff =
        (((lamp.radius - distance) * ((1 << 30) / lamp.radius)) >> (30 - SHARE_BITS)) as u32;
    if lamp.cos_outer < -COSINE_ONE || falloff == 0 {
        return falloff;
    }
    let direction = lamp.direction.extend(lamp.rise) >> (UNIT_BITS - COSINE_ONE.ilog2());
    let ahead = (apart * offset.signum() * direction).element_sum();
    let fading = (((lamp.cos_inner - lamp.cos_outer) * distance) >> 8).max(1);
    let within = (ahead - lamp.cos_outer * distance).max(0) / fading;
    let near = (2 * lamp.spill - distance).clamp(0, lamp.spill);
    let spill = (near * ((1 << 24) / lamp.spill.max(1) + 1)) >> 16;
    falloff * (within.max(spill) as u32).min(FULL) / FULL
}

/// The colour of `lamp` times its intensity, before falloff and shadows.
#[inline]
pub fn lamp_power(lamp: &Lamp) -> [u32; 3] {
    lamp.colour.channels().map(|channel| channel * lamp.intensity as u32 / 255)
}

/// How bright `lamp` would be at `point` in `classic`, which ignores height and uses an octagonal
/// distance.
#[inline]
fn classic_level(lamp: &Lamp, point: IVec2) -> u32 {
    let apart = (point - lamp.position).abs() >> DISTANCE_SHIFT;
    let distance = (apart.max_element() + 3 * apart.min_element() / 8).min(lamp.radius);
    let falloff = ((lamp.radius - distance) * lamp.intensity / lamp.radius) as u32;
    if lamp.cos_outer < -COSINE_ONE || distance == 0 || distance == lamp.radius {
        return falloff;
    }
    // Within the radius, `ahead` is below 2^22.
    let ahead = to_local(point - lamp.position, lamp.direction).x;
    let cosine = ahead * (COSINE_ONE >> DISTANCE_SHIFT) / distance;
    let within = (cosine - lamp.cos_outer).max(0) * FULL as i32 / (lamp.cos_inner - lamp.cos_outer);
    let spill = (2 * lamp.spill - distance).max(0) * FULL as i32 / lamp.spill.max(1);
    falloff * (within.max(spill) as u32).min(FULL) / FULL
}

/// What `lamp` adds to each channel at `place`, in 256ths. `shadow_at` gives the shadow there, if
/// it is needed.
#[inline]
pub fn contribution(
    inputs: &StageInputs<'_>,
    lamp: &Lamp,
    place: IVec3,
    shadow_at: impl FnOnce() -> Shadow,
) -> [u32; 3] {
    let is_classic = inputs.frame.is_classic();
    let open =
        if is_classic { classic_level(lamp, place.truncate()) } else { open_share(lamp, place) };
    let shadow = if open != 0 && lamp.shadows != 0 { shadow_at() } else { Shadow::NONE };
    let visibility = visibility_at(shadow, place.z);
    if is_classic {
        let level = open * visibility.min(1);
        return lamp.colour.channels().map(|channel| (channel * level / 255).min(255) << 8);
    }
    let share = open * visibility / FULL;
    lamp_power(lamp).map(|power| (share * power) >> (SHARE_BITS - 8))
}

/// `base` plus the `sum` of some contributions.
#[inline]
pub fn add_contributions(base: Rgb, sum: [u32; 3]) -> Rgb {
    base.saturating_add(Rgb::from_channels(sum.map(|channel| (channel >> 8).min(255))))
}
