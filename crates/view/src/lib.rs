//! Turns a level and a moment of play into a scene. Internal to Twinray: its API may change in any
//! release.
//!
//! What is slow happens once, when a [`Viewer`] is made: the atlas, the map and the light bake. A
//! frame then only moves doors, picks animation frames, and lists sprites and lamps. It depends on
//! the [`Moment`] alone, never on the frames before it, so any tick can be shown at any time.

mod bake;
mod figures;
mod font;
mod gallery;
pub mod isometric;
mod lamps;
mod layout;
mod moment;
mod movers;
mod region;
mod viewer;

pub use font::Font;
pub use moment::{Moment, View};
pub use twinray_game::{Flash, FlashKind};
pub use viewer::Viewer;
