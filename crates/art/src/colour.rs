//! Colours, and the ramp that every flame is painted with.

use glam::{Vec3, vec3};

/// Red, green and blue from 0 to 1, as the file stores them.
pub(super) const fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    vec3(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

/// From embers to white heat.
pub(super) const FIRE: [Vec3; 5] =
    [rgb(0x8c1c08), rgb(0xe8500e), rgb(0xff9a20), rgb(0xffd860), rgb(0xfffbe0)];
