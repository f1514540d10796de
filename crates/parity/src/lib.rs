//! The comparison of renderers with the reference. Internal to Twinray: its API may change in any
//! release.
//!
//! Seeded scenes go to the reference and to another renderer, and what every stage wrote is
//! compared with `==`. The first difference is reported, since the later ones follow from it.

mod compare;
mod draw_lists;
#[cfg(feature = "levels")]
mod fixture;
mod hard;
#[cfg(feature = "levels")]
mod images;
mod oracle;
mod random;
#[cfg(feature = "levels")]
mod snapshots;

pub use compare::Mismatch;
#[cfg(feature = "levels")]
pub use fixture::{GameFixture, GameSample};
pub use hard::{HARD_CASES, HardCase};
pub use oracle::Oracle;
pub use random::{driver_check_scene, driver_check_scenes, random_scene, random_scene_in};
#[cfg(feature = "levels")]
pub use snapshots::random_snapshot;
