//! What `twinray bench` and `cargo bench` draw. Internal to Twinray: its API may change in any
//! release.

mod levels;
mod tour;

pub use levels::{huge, lit, small};
pub use tour::Tour;
