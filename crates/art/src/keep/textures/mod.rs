//! The textures, grouped by material. A point `p` is in pixels from a
//! tile's top left corner.

mod arcane;
mod cloth;
mod decay;
mod gates;
mod glazing;
mod ground;
mod ironwork;
mod joinery;
mod library;
mod marble;
mod masonry;
mod recesses;
mod sky;

use glam::{Vec2, vec2};

use crate::Generator;
use crate::keep::palette::{AZURE, CRIMSON, EMERALD};
use crate::relief::bake;

const MIDDLE: Vec2 = vec2(64.0, 64.0);
/// A ceiling gets the same light as the floor below it, and would draw the eye if it were as pale.
const OVERHEAD: f32 = 0.7;

pub(super) const ALL: &[Generator] = &[
    ("banner", || bake(cloth::banner).into()),
    ("bars", || bake(ironwork::bars).into()),
    ("beams", || bake(|p| joinery::beams(p).shaded(OVERHEAD)).into()),
    ("blue_gate", || bake(|p| gates::locked(p, AZURE * 1.3)).into()),
    ("books", || bake(library::books).into()),
    ("brick", || bake(masonry::brick).into()),
    ("carpet", || bake(cloth::carpet).into()),
    ("cobbles", || bake(masonry::cobbles).into()),
    ("cracks", || bake(decay::cracks).into()),
    ("dawn", || sky::DAWN.panorama()),
    ("door", || bake(joinery::door).into()),
    ("flagstone", || bake(masonry::flagstone).into()),
    ("gate", || bake(gates::barred).into()),
    ("grass", || bake(ground::grass).into()),
    ("green_gate", || bake(|p| gates::locked(p, EMERALD * 0.85)).into()),
    ("hearth", || bake(recesses::hearth).into()),
    ("ivy", || bake(decay::ivy).into()),
    ("jamb", || bake(masonry::jamb).into()),
    ("lava", ground::lava),
    ("lever", || bake(|p| ironwork::lever(p, false)).into()),
    ("lever_on", || bake(|p| ironwork::lever(p, true)).into()),
    ("marble", || bake(marble::pilaster).into()),
    ("metal", || bake(ironwork::plates).into()),
    ("moss", || bake(masonry::moss).into()),
    ("night", || sky::NIGHT.panorama()),
    ("ossuary", || bake(recesses::ossuary).into()),
    ("parapet", || bake(masonry::parapet).into()),
    ("planks", || bake(joinery::planks).into()),
    ("portal", arcane::portal),
    ("red_gate", || bake(|p| gates::locked(p, CRIMSON * 1.35)).into()),
    ("runes", arcane::runes),
    ("sign", || bake(joinery::sign).into()),
    ("slate", || bake(recesses::blind_arch).into()),
    ("stone", || bake(masonry::stone).into()),
    ("tiles", || bake(marble::tiles).into()),
    ("vault", || bake(|p| masonry::vault(p).shaded(OVERHEAD)).into()),
    ("water", ground::water),
    ("window", || bake(glazing::window).into()),
    ("wood", || bake(joinery::panelling).into()),
];
