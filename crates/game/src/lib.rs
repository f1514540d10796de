//! The simulation. Internal to Twinray: its API may change in any release.
//!
//! A [`Game`] takes one [`Input`] a tick and sees nothing else: no clock, no renderer, no device.
//! It is all integers, so the same inputs give the same [`State`] on every machine. What a frame
//! shows between two ticks is a [`Viewpoint`], which is derived from states and never fed back.

mod game;
mod input;
mod obstacles;
mod player;
mod position;
mod viewpoint;

pub use game::{Game, State, TICKS_PER_SECOND};
pub use input::{Buttons, Input};
pub use obstacles::BODY_RADIUS;
pub use player::Player;
pub use position::Position;
pub use viewpoint::Viewpoint;
