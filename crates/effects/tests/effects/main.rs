//! The rules of curves, gradients and particles, through the crate's API.

mod curves;
mod emitting;
mod fixture;
mod heights;
mod looks;
mod motion;
mod rewind;
mod validation;
mod world;
