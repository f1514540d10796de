//! The textures. A point `p` is in pixels from a tile's top left corner.

mod doors;
mod electronics;
mod fittings;
mod floors;
mod outdoors;
mod overlays;
mod walls;

use glam::{Vec2, Vec3, vec2};

use super::palette::{ACID, AMBER, BLUE, CYAN, RED};
use crate::Generator;
use crate::asset::{Asset, cycle};
use crate::float_image::{FloatImage, Pixel};
use crate::relief::{Surface, bake};

const MIDDLE: Vec2 = vec2(64.0, 64.0);

pub(super) const ALL: &[Generator] = &[
    ("acid", floors::acid),
    ("airlock", || still(doors::airlock)),
    ("bulkhead", || still(doors::bulkhead)),
    ("ceiling", || still(floors::ceiling)),
    ("ceiling_lamp", || still(floors::ceiling_lamp)),
    ("console", || animated(electronics::console)),
    ("deck", || still(floors::deck)),
    ("door", || still(doors::door)),
    ("door_blue", || still(|p| doors::locked(p, BLUE, "B"))),
    ("door_red", || still(|p| doors::locked(p, RED, "R"))),
    ("grate", || still(floors::grate)),
    ("hazard", || still(walls::hazard)),
    ("hull", || still(walls::hull)),
    ("hull_light", || still(walls::hull_light)),
    ("hull_vent", || still(walls::hull_vent)),
    ("ice", || still(outdoors::ice)),
    ("jamb", || still(doors::jamb)),
    ("lever", || still(|p| overlays::lever(p, false))),
    ("lever_on", || still(|p| overlays::lever(p, true))),
    ("lift", || still(floors::lift)),
    ("pipes", || still(walls::pipes)),
    ("portal", || animated(doors::portal)),
    ("railing", || still(overlays::railing)),
    ("reactor", || animated(electronics::reactor)),
    ("ribs", || still(walls::ribs)),
    ("ribs_light", || still(walls::ribs_light)),
    ("servers", || animated(electronics::servers)),
    ("sign_archive", || still(|p| overlays::sign(p, "ARCHIVE", CYAN))),
    ("sign_coolant", || still(|p| overlays::sign(p, "COOLANT", ACID))),
    ("sign_core", || still(|p| overlays::sign(p, "CORE", RED))),
    ("sign_hangar", || still(|p| overlays::sign(p, "HANGAR", AMBER))),
    ("sky", outdoors::sky),
    ("snow", || still(outdoors::snow)),
    ("tiles", || still(floors::tiles)),
    ("trim", || still(walls::trim)),
    ("window", || still(overlays::window)),
];

/// A tile whose lamps light what is round them.
fn lamplit(surface: impl Fn(Vec2) -> Surface) -> FloatImage {
    let tile = bake(surface);
    let bloom = tile.bloom(9, true);
    let lit = tile.map(|place, pixel| {
        let light = bloom.at(place);
        let share = (1.3 * light.alpha).min(0.6) * (1.0 - pixel.glow);
        let colour = pixel.colour.lerp(light.colour * light.colour, 0.8 * share);
        Pixel { colour: colour.min(Vec3::ONE), glow: pixel.glow + share, ..pixel }
    });
    lit.quantised(85.0)
}

fn still(surface: impl Fn(Vec2) -> Surface) -> Asset {
    lamplit(surface).into()
}

/// Four frames of a surface that is given how far through its loop it is, from 0 to 1.
fn animated(surface: fn(Vec2, f32) -> Surface) -> Asset {
    Asset::grid(vec![cycle(4, |phase| lamplit(|p| surface(p, phase)))])
}
