//! The scenes that `twinray bench` and `cargo bench` draw. Internal to Twinray: its API may change
//! in any release.
//!
//! The scenes never change, so that the times of one version can be compared with another's. A test
//! holds a fingerprint of each.

mod heights;
mod levels;
mod particles;
mod tour;

pub use heights::{heights, steps};
pub use levels::{
    hall, huge, lights_among_doors, lit, more_lights, more_sprites, plain, plain_art, small,
};
pub use particles::ParticleBenchmark;
pub use tour::Tour;

/// The file of the `keep` scene.
pub const KEEP: &str = include_str!("keep.toml");
