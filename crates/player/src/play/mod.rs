//! `twinray play`.
//!
//! [`World`] is the game and its view, with no window. [`App`](app::App) joins it to the shell's parts.

mod app;
mod launcher;
mod screenshot;
mod title;
mod world;

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_shell::Preference;
use twinray_view::{View, isometric};
use winit::event_loop::EventLoop;

use self::launcher::launch;
use self::world::World;
use crate::drawing::Overlay;
use crate::options::{DEFAULT_SIZE, PictureOptions, load};
use crate::still;

#[derive(Args)]
pub(crate) struct Play {
    /// A game's folder or a level's file [default: the built-in demo]
    #[arg(value_name = "GAME|LEVEL")]
    path: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureOptions,
}

impl Play {
    pub(crate) fn run(self, overlay: Overlay) -> anyhow::Result<()> {
        let mut world =
            World::new(&load(self.path.as_deref())?, self.picture.look().unwrap_or_default());
        world.overlay = Some(overlay);
        world.view = self.picture.view().unwrap_or_default();
        let size = self.picture.size.unwrap_or(match world.view {
            View::FirstPerson => DEFAULT_SIZE,
            View::Isometric => 3 * isometric::SIZE,
        });
        let preference = self.picture.preference();
        match EventLoop::new() {
            Ok(event_loop) => launch(event_loop, world, preference, size),
            Err(error) => {
                log::warn!("no display: {error}");
                save_first_frame(world, &preference, size)
            }
        }
    }
}

fn save_first_frame(mut world: World, preference: &Preference, size: IVec2) -> anyhow::Result<()> {
    let pixels = still::draw(preference, world.scene(Fixed::ONE, size), size)?;
    let path = screenshot::save(&pixels, size)
        .context("there is no display to play on, and the first frame was not saved")?;
    eprintln!("There is no display to play on, so the first frame is in {}", path.display());
    Ok(())
}
