//! What an author makes. Internal to Twinray: its API may change in any release.
//!
//! A [`Level`] is plain data in world units, and names its art without holding it; an [`Art`] holds
//! the decoded pictures. Neither knows about files or renderers.

mod art;
mod level;
mod light;
mod script;
mod thing;
mod tile;

pub use art::{Art, Clip, Picture, Sheet, Texture};
pub use level::{Fog, Level, Pose};
pub use light::{Flashlight, Light, LightKind, LightMode, Lighting};
pub use script::{Action, Command, Cutscene, Transition};
pub use thing::{DoorBinding, Thing, ThingKind};
pub use tile::{Body, Faces, Push, Tile};
