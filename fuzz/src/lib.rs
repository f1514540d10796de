//! What the fuzz targets share. `docs/testing.md` says how to run them.
//!
//! A reader may refuse anything, but what it accepts is then used: a level is written and read
//! again, and a game is played and saved. Each target puts its seeds, which are the tests' samples,
//! in its corpus as it starts.

mod files;
mod mutation;
#[path = "../../crates/game/tests/rules/restless.rs"]
mod restless;
mod using;

pub use files::{Busy, sample, scratch, sow};
pub use mutation::{mutate_in_place, mutate_json};
pub use using::{assert_resumes, look_at, play, play_level, through_toml};
