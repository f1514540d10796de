//! What the fuzz targets share. `docs/testing.md` says how to run them.
//!
//! A reader may refuse anything, but what it accepts is then used: a level is written and read
//! again, and a game is played and saved. Each target puts its seeds, which are the tests' samples
//! and the files in `seeds`, in its corpus as it starts.

mod checks;
mod files;
mod game;
mod mutation;
#[path = "../../crates/game/tests/rules/restless.rs"]
mod restless;

pub use checks::{
    assert_resumes, check_map, play, play_level, query_render_state, toml_round_trip,
};
pub use files::{files_in, map_folder, sample, seed, seed_corpus};
pub use game::FuzzGame;
pub use mutation::{mutate_in_place, mutate_json, mutate_text, mutate_toml, store_mutation};
