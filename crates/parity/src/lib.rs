//! The proof that the renderers agree. Internal to Twinray: its API may change in any release.
//!
//! Seeded scenes go to the reference and to another renderer, and what every stage wrote is
//! compared with `==`. The first difference is reported, since the later ones follow from it.

mod compare;
mod drawings;
mod hard;
mod judge;
mod moments;
mod random;
mod rehearsal;

pub use compare::Mismatch;
pub use hard::{HARD_CASES, HardCase};
pub use judge::Judge;
pub use moments::random_moment;
pub use random::{random_scene, random_scene_in};
pub use rehearsal::{Rehearsal, Take};
