//! The colours that the pictures share, so that they look like one place.

use glam::Vec3;

use crate::colour::rgb;

pub(super) const GRANITE: [Vec3; 4] = [rgb(0x999ea8), rgb(0xb4b3b0), rgb(0xc9c1b2), rgb(0xb3a696)];
pub(super) const LIMESTONE: [Vec3; 3] = [rgb(0xb5b0a6), rgb(0xcdc6b6), rgb(0xc4b7a2)];
pub(super) const SLATE: [Vec3; 3] = [rgb(0x8f96a4), rgb(0xa3a7b0), rgb(0x9d9aa6)];
pub(super) const CLAY: [Vec3; 4] = [rgb(0x9f7c72), rgb(0xc08c74), rgb(0xcb9e80), rgb(0xcdb59a)];
pub(super) const MORTAR: Vec3 = rgb(0x8d877c);
pub(super) const OAK: [Vec3; 3] = [rgb(0x7d5a3e), rgb(0xb48c62), rgb(0xd0ab7e)];
pub(super) const GREENS: [Vec3; 3] = [rgb(0x4f7044), rgb(0x7fa058), rgb(0xb4c47c)];
pub(super) const IRON: Vec3 = rgb(0x747a86);
pub(super) const STEEL: Vec3 = rgb(0xb8c0cc);
pub(super) const RUST: Vec3 = rgb(0xa8703f);
pub(super) const GOLD: Vec3 = rgb(0xf0c05a);
pub(super) const CRIMSON: Vec3 = rgb(0xb83238);
pub(super) const AZURE: Vec3 = rgb(0x3f68c0);
pub(super) const EMERALD: Vec3 = rgb(0x4ce68a);
pub(super) const IVORY: Vec3 = rgb(0xeee6d4);
pub(super) const SOOT: Vec3 = rgb(0x26242a);
/// From faint to blinding.
pub(super) const MAGIC: [Vec3; 5] =
    [rgb(0x2a1468), rgb(0x5a34d0), rgb(0x4a90f8), rgb(0x70e4ff), rgb(0xf0ffff)];
