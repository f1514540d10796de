//! Turns a game into a scene. Internal to Twinray: its API may change in any release.
//!
//! ```text
//! Game + Backstage + Shot ─Stage→ Moment ─Viewer→ Scene, and then the HUD on its canvas
//! ```
//!
//! What is slow happens once, when a [`Viewer`] is made: the atlas, the map and the light bake. A
//! frame then only moves doors, picks animation frames, and lists sprites and lamps. It depends on
//! the [`Moment`], the game and its [`Backstage`], never on the frames before it, so any tick can be
//! shown at any time.

mod backstage;
mod bake;
mod follower;
mod font;
mod gallery;
mod hud;
pub mod isometric;
mod lamps;
mod layout;
mod lineup;
mod moment;
mod movers;
mod pick;
mod projector;
mod region;
mod shot;
mod stage;
mod stock;
mod troupe;
mod viewer;
mod wardrobe;

pub use backstage::Backstage;
pub use font::Font;
pub use hud::wrap::wrap;
pub use moment::{Moment, View};
pub use pick::Picked;
pub use projector::Projector;
pub use shot::{Prompts, Shot};
pub use stage::Stage;
pub use twinray_game::{Flash, FlashKind};
pub use viewer::Viewer;
