//! The sprites. Each is modelled in about its picture's pixels, standing at the origin and facing +z.

mod armour;
mod crypt;
mod fire;
mod furniture;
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

use crate::Generator;

const SQUARE: UVec2 = UVec2::splat(128);

pub(super) const ALL: &[Generator] = &[
    ("barrel", scenery::barrel),
    ("bones", crypt::bones),
    ("brazier", fire::brazier),
    ("candles", crypt::candles),
    ("embers", pickups::embers),
    ("fireball", fire::fireball),
    ("flame", fire::flame),
    ("fountain", furniture::fountain),
    ("great_bell", furniture::great_bell),
    ("guard", guard::sheet),
    ("hermit", hermit::sheet),
    ("hound", hound::sheet),
    ("key", pickups::key),
    ("lantern", fire::lantern),
    ("medkit", pickups::medkit),
    ("mushrooms", crypt::mushrooms),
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
    ("statue", crypt::statue),
    ("switch", scenery::switch),
    ("sword_in_hand", in_hand::sword),
    ("table", furniture::table),
    ("tomb", crypt::tomb),
    ("torch", fire::torch),
    ("treasure", pickups::treasure),
    ("tree", scenery::tree),
    ("warden", warden::sheet),
];
