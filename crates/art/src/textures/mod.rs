//! The textures, grouped by the trade that would have made them. A point `p` is in pixels from a
//! tile's top left corner.

mod arcane;
mod cloth;
mod glazing;
mod ground;
mod ironwork;
mod joinery;
mod library;
mod marble;
mod masonry;
mod sky;

use glam::{Vec2, vec2};

use super::Recipe;
use super::relief::bake;

const MIDDLE: Vec2 = vec2(64.0, 64.0);
/// A ceiling gets the same light as the floor below it, and would draw the eye if it were as pale.
const OVERHEAD: f32 = 0.7;

pub(super) const ALL: &[Recipe] = &[
    ("banner", || bake(cloth::banner).into()),
    ("bars", || bake(ironwork::bars).into()),
    ("beams", || bake(|p| joinery::beams(p).shaded(OVERHEAD)).into()),
    ("books", || bake(library::books).into()),
    ("brick", || bake(masonry::brick).into()),
    ("carpet", || bake(cloth::carpet).into()),
    ("door", || bake(joinery::door).into()),
    ("flagstone", || bake(masonry::flagstone).into()),
    ("grass", || bake(ground::grass).into()),
    ("jamb", || bake(masonry::jamb).into()),
    ("lava", ground::lava),
    ("lever", || bake(ironwork::lever).into()),
    ("marble", || bake(marble::pilaster).into()),
    ("metal", || bake(ironwork::plates).into()),
    ("moss", || bake(masonry::moss).into()),
    ("night", sky::night),
    ("planks", || bake(joinery::planks).into()),
    ("portal", arcane::portal),
    ("runes", arcane::runes),
    ("sign", || bake(joinery::sign).into()),
    ("stone", || bake(masonry::stone).into()),
    ("tiles", || bake(marble::tiles).into()),
    ("vault", || bake(|p| masonry::vault(p).shaded(OVERHEAD)).into()),
    ("water", ground::water),
    ("window", || bake(glazing::window).into()),
    ("wood", || bake(joinery::panelling).into()),
];
