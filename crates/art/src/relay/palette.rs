//! The station's colours. Cyan is the crew's, amber is power, green is coolant and red is hostile.

use glam::Vec3;

use crate::colour::rgb;

pub(super) const WHITE: Vec3 = rgb(0xd6dde2);
pub(super) const STEEL: Vec3 = rgb(0x8c9bab);
pub(super) const NAVY: Vec3 = rgb(0x56708f);
pub(super) const GRAPHITE: Vec3 = rgb(0x46505e);
pub(super) const BLACK: Vec3 = rgb(0x141a22);
pub(super) const ORANGE: Vec3 = rgb(0xe8782c);
pub(super) const YELLOW: Vec3 = rgb(0xe8b830);

pub(super) const CYAN: Vec3 = rgb(0x40e0ff);
pub(super) const BLUE: Vec3 = rgb(0x3c84ff);
pub(super) const AMBER: Vec3 = rgb(0xffb030);
pub(super) const ACID: Vec3 = rgb(0x8cff30);
pub(super) const RED: Vec3 = rgb(0xff3830);

/// From a crevasse to frost.
pub(super) const ICE: [Vec3; 5] =
    [rgb(0x1c3c68), rgb(0x3c78a8), rgb(0x78b4d8), rgb(0xb8dcf0), rgb(0xecf8ff)];
