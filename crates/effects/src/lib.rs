//! Curves, gradients and particles. Internal to Twinray: its API may change in any release.

mod curve;
mod emitter;
mod gradient;
pub mod limits;
mod validate;

pub use curve::{Curve, Key};
pub use emitter::{Area, Burst, Effect, Emitter, Influence, Space, Span, Spot};
pub use gradient::{Gradient, Stop};
pub use validate::Flaw;
