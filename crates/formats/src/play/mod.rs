//! A game as it meets files: the rooms that it asks for, and saves, replays and scripts of input.

mod generated;
mod replay;
mod saved;
mod script;
mod session;

pub use replay::{Playback, Replay};
pub use saved::Save;
pub use script::Script;
pub use session::Session;
