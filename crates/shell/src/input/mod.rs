//! From devices to the game's [`Input`](twinray_game::Input).
//!
//! A [`Control`] is anything that can be pressed, on any device. [`Bindings`] say which [`Action`]
//! each one is, and [`Controls`] gathers them between ticks.

mod action;
mod bindings;
mod control;
mod controls;
mod pads;
#[cfg(test)]
mod tests;
mod wheel;

pub use action::Action;
pub use bindings::Bindings;
pub use control::{Control, PadButton};
pub use controls::{Controls, Handling, Stroke};
pub use pads::{PadEvent, watch_pads};
pub use wheel::Wheel;
