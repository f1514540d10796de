//! The sprites. Each is modelled in about its picture's pixels, standing at the origin and facing +z.

mod armour;
mod figure;
mod fire;
mod guard;
mod hermit;
mod hound;
mod in_hand;
mod pickups;
mod pose;
mod robes;
mod scenery;
mod sorcerer;
mod warden;
mod weapons;

use glam::UVec2;

use super::Recipe;

const SQUARE: UVec2 = UVec2::splat(128);

pub(super) const ALL: &[Recipe] = &[
    ("barrel", scenery::barrel),
    ("brazier", fire::brazier),
    ("embers", pickups::embers),
    ("fireball", fire::fireball),
    ("flame", fire::flame),
    ("guard", guard::sheet),
    ("hermit", hermit::sheet),
    ("hound", hound::sheet),
    ("key", pickups::key),
    ("lantern", fire::lantern),
    ("medkit", pickups::medkit),
    ("pillar", scenery::pillar),
    ("pistol", pickups::pistol),
    ("pistol_in_hand", in_hand::pistol),
    ("shot", pickups::shot),
    ("silver_key", pickups::silver_key),
    ("smoke", fire::smoke),
    ("sorcerer", sorcerer::sheet),
    ("spark", fire::spark),
    ("staff", pickups::staff),
    ("staff_in_hand", in_hand::staff),
    ("switch", scenery::switch),
    ("sword_in_hand", in_hand::sword),
    ("torch", fire::torch),
    ("treasure", pickups::treasure),
    ("tree", scenery::tree),
    ("warden", warden::sheet),
];
