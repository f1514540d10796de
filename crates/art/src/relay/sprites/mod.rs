//! The sprites. Each is modelled in about its picture's pixels, standing at the origin and facing +z.

mod crawler;
mod drone;
mod effects;
mod equipment;
mod hologram;
mod overseer;
mod parts;
mod pickups;
mod sentry;
mod shuttle;
mod stores;
mod weapons;

use glam::Vec3;

use super::palette::{AMBER, BLUE, CYAN, RED};
use crate::Generator;
use crate::asset::Asset;
use crate::curve::{mix, smoothstep};
use crate::float_image::{FloatImage, Pixel};

pub(super) const ALL: &[Generator] = &[
    ("alarm_lamp", equipment::alarm_lamp),
    ("beacon", equipment::beacon),
    ("bolt_amber", || effects::bolt(AMBER)),
    ("bolt_cyan", || effects::bolt(CYAN)),
    ("bolt_red", || effects::bolt(RED)),
    ("canister", stores::canister),
    ("card_blue", || pickups::keycard(BLUE, "B")),
    ("card_red", || pickups::keycard(RED, "R")),
    ("cells", pickups::cells),
    ("crate", stores::single_crate),
    ("crates", stores::stacked_crates),
    ("crawler", crawler::sheet),
    ("data_core", pickups::data_core),
    ("dish", equipment::dish),
    ("drone", drone::sheet),
    ("explosion", effects::explosion),
    ("hologram", hologram::sheet),
    ("lamp", equipment::lamp),
    ("medkit", pickups::medkit),
    ("overseer", || overseer::sheet(true)),
    ("overseer_bare", || overseer::sheet(false)),
    ("overseer_portrait", overseer::portrait),
    ("pistol", || pickups::weapon(weapons::pistol(), 2.2)),
    ("pistol_in_hand", weapons::pistol_in_hand),
    ("portrait", hologram::portrait),
    ("scatter", || pickups::weapon(weapons::scatter(0.0), 1.6)),
    ("scatter_in_hand", weapons::scatter_in_hand),
    ("sentry", sentry::sheet),
    ("shells", pickups::shells),
    ("shuttle", shuttle::sheet),
    ("smoke", effects::smoke),
    ("spacesuit", stores::spacesuit),
    ("spark", effects::spark),
    ("switch", equipment::switch),
    ("tank", stores::tank),
    ("terminal", equipment::terminal),
];

/// A frame in which whatever glows has a halo, and is whiter where it is broad and bright.
fn haloed(frame: &FloatImage) -> FloatImage {
    let bloom = frame.bloom(4, false);
    let lit = frame.map(|place, pixel| {
        let light = bloom.at(place);
        let from_rim = place.min(frame.size - 1 - place).min_element() as f32;
        let halo = light.alpha.min(0.6) * (1.0 - pixel.glow) * smoothstep(0.0, 3.0, from_rim);
        let core = mix(
            pixel.colour,
            Vec3::ONE,
            0.35 * pixel.glow * pixel.colour.y.min(1.0) * smoothstep(0.55, 1.0, light.alpha),
        );
        let Pixel { colour, alpha, glow } =
            Pixel { alpha: halo, ..light }.over(Pixel { colour: core, ..pixel });
        // The engine has no more steps than these, and the files are smaller for it.
        Pixel { colour, alpha: (alpha * 16.0).round() / 16.0, glow: (glow * 7.0).round() / 7.0 }
    });
    lit.quantised(32.0)
}

fn grid(rows: impl IntoIterator<Item = Vec<FloatImage>>) -> Asset {
    Asset::grid(rows.into_iter().map(|row| row.iter().map(haloed).collect()).collect())
}

fn strip(frames: impl IntoIterator<Item = FloatImage>) -> Asset {
    grid([Vec::from_iter(frames)])
}
