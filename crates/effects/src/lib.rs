//! Curves, gradients and particles. Internal to Twinray: its API may change in any release.
//!
//! An author's [`Effect`] is checked against [`limits`] and compiled once, with its curves baked to
//! tables. A [`ParticleWorld`] then runs any number of copies of it. Everything is integers and
//! seeded randomness, so a particle world is a plain value: [`SeekCache`] seeks by cloning one and
//! stepping on.
//!
//! ```text
//! ParticleWorld → EffectInstance → EmitterInstance → ParticleBlock (eight) → ParticleState
//! ```

mod block;
mod compiled;
mod curve;
mod effect_instance;
mod emitter;
mod emitter_instance;
mod gradient;
mod lanes;
pub mod limits;
mod motion;
mod particle;
mod pool;
mod pose;
mod seek_cache;
mod spawn;
mod table;
mod validate;
mod world;

pub use curve::{Curve, CurveKey};
pub use emitter::{
    Burst, Effect, EmitFrom, Emitter, EmitterShape, EmitterSpace, ParticleModifier, RandomRange,
};
pub use gradient::{Gradient, GradientStop};
pub use motion::ParticleCell;
pub use particle::Particle;
pub use pose::EffectPose;
pub use seek_cache::{MemorySize, SeekCache};
pub use validate::EffectError;
pub use world::{ActiveEffect, ParticleWorld};
