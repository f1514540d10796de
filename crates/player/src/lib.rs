//! A raycasting engine whose pixels are the same on every GPU and on the CPU.
//!
//! Levels and art are files, and the `twinray` command plays them with no code at all. This library
//! is that same command with a [`Game`] of your own in it, which can change the [`World`] in each
//! tick, answer switches, and draw on a [`Canvas`] over every frame.
//!
//! ```
//! use std::process::ExitCode;
//!
//! use twinray::{Canvas, Colour, Game, World};
//!
//! /// Gives a point for each second that the player lives.
//! struct Survival;
//!
//! impl Game for Survival {
//!     fn tick(&mut self, world: &mut World<'_>) {
//!         if world.ticks() % 60 == 0 {
//!             world.add_score(1);
//!             world.set_variable("seconds", world.variable("seconds") + 1);
//!         }
//!     }
//!
//!     fn draw(&mut self, canvas: &mut Canvas<'_>) {
//!         let text = format!("Alive for {} s", canvas.variable("seconds"));
//!         canvas.plate([8, 40], [180, 28], Colour::BLACK, 160);
//!         canvas.text([14, 44], 2, Colour::rgb(255, 220, 120), &text);
//!     }
//! }
//!
//! // A game's `main` is `twinray::run(Survival)`, which opens a window. This draws one frame.
//! let folder = tempfile::tempdir()?;
//! let picture = folder.path().join("frame.png");
//! let args = ["render", "--hud", "--tick", "120", "-o", picture.to_str().unwrap()];
//! assert_eq!(twinray::run_with_args(Survival, args), ExitCode::SUCCESS);
//! assert!(picture.exists());
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! # Making a game
//!
//! The program has every command of `twinray`, so it makes, plays and ships its own game:
//!
//! ```sh
//! cargo run --release -- new game                 # a small game to start from
//! cargo run --release -- game                     # play it, with your code
//! cargo run --release -- export game -o export    # a folder that runs on its own
//! ```
//!
//! # Units
//!
//! Everything is a whole number, which is what makes it the same on every machine. A cell of a level
//! is 64 units wide, a turn is 512, and a second is 60 ticks.
//!
//! # Stability
//!
//! A program that follows this crate's documentation keeps working with later versions. It is broken
//! only where users gain, and the changelog then gives the upgrade step. The crates
//! called `twinray-*` are internal, and none of their types appears here.

// These panic on a closed pipe and escape nothing. `report` is the way to print a message.
#![warn(clippy::print_stderr, clippy::print_stdout)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "the web runtime has only `play`"))]

#[cfg(not(target_family = "wasm"))]
mod adapters;
#[cfg(all(feature = "bench", not(target_family = "wasm")))]
mod bench;
#[cfg(not(target_family = "wasm"))]
mod bundle;
#[cfg(not(target_family = "wasm"))]
mod check;
#[cfg_attr(target_family = "wasm", path = "web_start.rs")]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod convert;
mod curves;
mod drawing;
#[cfg(not(target_family = "wasm"))]
mod exported;
mod hooks;
mod map_options;
#[cfg(not(target_family = "wasm"))]
mod offscreen;
mod options;
#[cfg(all(feature = "parity", not(target_family = "wasm")))]
mod parity;
mod play;
#[cfg(not(target_family = "wasm"))]
mod render;
#[cfg(not(target_family = "wasm"))]
mod simulate;
mod world;

use std::ffi::OsString;
use std::process::ExitCode;

pub use curves::{Curve, Gradient, KeysError};
pub use drawing::{Blit, Canvas, Colour, Image, ImageError};
pub use hooks::Game;
#[doc(hidden)]
pub use play::menu_preview::paint_menu_preview;
pub use world::{Thing, World};

/// Runs the `twinray` command line with `game` in it, and returns the exit code for `main`.
///
/// With no arguments it plays in a window: the game whose `game.toml` lies beside the program, as
/// in an export, or else the demo. A program can open a window once, from its main thread.
///
/// In a browser it starts the page's game and returns at once.
pub fn run(game: impl Game + 'static) -> ExitCode {
    run_with_args(game, std::env::args_os().skip(1))
}

/// Does the same with `args`, such as `["play", "my-game"]`, in place of the program's own.
///
/// An exported program gets the same `args`, so one that is to be exported should not name its game.
pub fn run_with_args(
    game: impl Game + 'static,
    args: impl IntoIterator<Item = impl Into<OsString>>,
) -> ExitCode {
    cli::run(hooks::GameHooks::new(game), args.into_iter().map(Into::into))
}
