//! A raycasting engine whose pixels are the same on every GPU and on the CPU.
//!
//! Levels and art are files, and the `twinray` command plays them with no code at all. This library
//! is that same command with a [`Game`] of your own in it, which can change the [`World`] in each
//! tick, answer switches, and draw on a [`Canvas`] over every frame.
//!
//! ```
//! use twinray::{Canvas, Colour, Game};
//!
//! struct Greeter;
//!
//! impl Game for Greeter {
//!     fn draw(&mut self, canvas: &mut Canvas<'_>) {
//!         canvas.plate([8, 8], [140, 28], Colour::BLACK, 160);
//!         canvas.text([14, 12], 2, Colour::rgb(255, 220, 120), "Привет, you");
//!     }
//! }
//!
//! // `twinray::run(Greeter)` takes the program's own arguments, and by default opens a window.
//! let folder = tempfile::tempdir()?;
//! let picture = folder.path().join("greeting.png");
//! twinray::run_with_args(Greeter, ["render", "--hud", "-o", picture.to_str().unwrap()]);
//! assert!(picture.exists());
//! # Ok::<(), std::io::Error>(())
//! ```

mod adapters;
mod bench;
mod bundle;
mod check;
mod command;
mod convert;
mod curves;
mod drawing;
mod options;
mod parity;
mod play;
mod render;
mod simulate;
mod still;
mod world;

use std::ffi::OsString;
use std::process::ExitCode;

pub use curves::{Curve, Gradient, KeysError};
pub use drawing::{Blit, Canvas, Colour, Image, ImageError};
pub use world::{Thing, World};

/// A game's own code. Every method has a default that does nothing.
pub trait Game {
    /// Runs in each tick of play, after the player, the things and combat. It does not run while the
    /// game is paused, nor in a dialog, a fade or a cutscene.
    fn tick(&mut self, world: &mut World<'_>) {
        let _ = world;
    }

    /// Runs when the player has used a `switch` that works no door, after it has toggled.
    fn on_use(&mut self, world: &mut World<'_>, switch: &Thing) {
        let _ = (world, switch);
    }

    /// Draws over a frame. It is called for each frame in a window, and for `render --hud`.
    ///
    /// There may be any number of frames to a tick, so animate by [`Canvas::tick`].
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let _ = canvas;
    }
}

/// Runs the `twinray` command line with `game` in it, and returns the exit code for `main`.
///
/// With no arguments it plays in a window. A program can do that once, from its main thread.
pub fn run(game: impl Game + 'static) -> ExitCode {
    run_with_args(game, std::env::args_os().skip(1))
}

/// Does the same with `args`, such as `["play", "my-game"]`, in place of the program's own.
pub fn run_with_args(
    game: impl Game + 'static,
    args: impl IntoIterator<Item = impl Into<OsString>>,
) -> ExitCode {
    command::run(drawing::Overlay::new(game), args.into_iter().map(Into::into))
}
