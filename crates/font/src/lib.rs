//! Fonts: measuring, wrapping and rasterising text. Internal to Twinray: its API may change in any
//! release. `docs/text.md` has the rules.
//!
//! ```text
//! a game's own Typeface, the built-in faces, Unifont ─Fonts→ GlyphSet ─→ FittedGlyph ─→ Bitmap
//! ```
//!
//! A character comes from the first of those three that has it. Lengths are in *units*, the HUD's
//! pixels, so text wraps alike at every scale. A glyph is rasterised for each scale, with integers
//! only, so its pixels are the same on every platform.

mod builtin;
mod clusters;
mod fitted;
mod fonts;
mod glyph;
mod glyph_set;
#[cfg(not(target_family = "wasm"))]
mod grid;
#[cfg(not(target_family = "wasm"))]
mod opentype;
mod raster;
mod subset;
#[cfg(not(target_family = "wasm"))]
mod system;
#[cfg(not(target_family = "wasm"))]
mod unifont;
mod wrap;

pub use builtin::FontFace;
pub use fitted::{FittedGlyph, SUBUNITS};
pub use fonts::{Fonts, OwnFont};
pub use glyph::{Bitmap, Glyph, Shape, Typeface};
pub use glyph_set::GlyphSet;
#[cfg(not(target_family = "wasm"))]
pub use grid::GridFont;
#[cfg(not(target_family = "wasm"))]
pub use opentype::OpenTypeFont;
pub use subset::FontSubset;
