//! The sprites. Each is modelled in its picture's pixels, standing at the origin and facing +z.

mod fire;
mod guard;
mod pickups;
mod scenery;

use glam::UVec2;

use super::Recipe;

const SQUARE: UVec2 = UVec2::splat(128);

pub(super) const ALL: &[Recipe] = &[
    ("barrel", scenery::barrel),
    ("brazier", fire::brazier),
    ("guard", guard::sheet),
    ("key", pickups::key),
    ("lantern", fire::lantern),
    ("medkit", pickups::medkit),
    ("pillar", scenery::pillar),
    ("smoke", fire::smoke),
    ("spark", fire::spark),
    ("switch", scenery::switch),
    ("torch", fire::torch),
    ("treasure", pickups::treasure),
    ("tree", scenery::tree),
];
