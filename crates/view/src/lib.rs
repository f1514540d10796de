//! The conversion of a simulation to a scene. Internal to Twinray: its API may change in any
//! release.
//!
//! ```text
//! simulation + VisualState + ViewOptions ─SimulationPresenter→ RenderSnapshot ─SceneBuilder→ Scene
//! ```
//!
//! The slow work happens once, when a [`SceneBuilder`] is made: the atlas and the map. A
//! frame then only moves doors and lifts, picks animation frames, and lists sprites and lamps. It
//! depends on the [`RenderSnapshot`], the simulation and its [`VisualState`], never on the frames
//! before it, so any tick can be shown at any time.

mod assets;
mod hud;
pub mod isometric;
mod lighting;
mod map;
mod options;
mod pick;
mod presenter;
mod projector;
mod scene_builder;
mod smooth_follow;
mod snapshot;
mod sprites;
mod sway;
mod visual_state;

pub use hud::font::Font;
pub use hud::theme::AtlasTheme;
pub use hud::viewmodel::WEAPON_HEIGHT_PERCENT;
pub use options::{Prompts, ViewOptions, required_look, required_view};
pub use pick::Picked;
pub use presenter::SimulationPresenter;
pub use projector::WorldToScreen;
pub use scene_builder::SceneBuilder;
pub use snapshot::{RenderSnapshot, View};
pub use twinray_game::{Flash, FlashKind};
pub use visual_state::VisualState;
