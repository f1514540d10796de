//! The rules of curves, gradients and particles, through the crate's API.

mod curves;
mod emitting;
mod field;
mod flight;
mod looks;
mod rewind;
mod stage;
mod validation;
