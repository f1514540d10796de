//! Curves, gradients and particles. Internal to Twinray: its API may change in any release.
//!
//! An author's [`Effect`] is checked against [`limits`] and prepared once, with its curves baked
//! to tables. A [`Field`] then runs any number of copies of it. Everything is integers and seeded
//! randomness, so a field is a plain value: [`Rewind`] seeks by cloning one and stepping on.
//!
//! ```text
//! Field → System (a running effect) → Swarm (a running emitter) → Block (eight particles) → Mote (one)
//! ```

mod birth;
mod block;
mod curve;
mod emitter;
mod field;
mod flight;
mod gradient;
mod lanes;
pub mod limits;
mod particle;
mod place;
mod pool;
mod recipe;
mod rewind;
mod swarm;
mod system;
mod table;
mod validate;

pub use curve::{Curve, Key};
pub use emitter::{Area, Burst, Effect, Emitter, Influence, Space, Span, Spot};
pub use field::{Field, Running};
pub use gradient::{Gradient, Stop};
pub use particle::Particle;
pub use place::{Bounds, Place};
pub use rewind::{Footprint, Rewind};
pub use validate::Flaw;
