//! The parts of `play` that are particular to a browser. `desktop.rs` has the same items.

use std::path::{Path, PathBuf};

use glam::IVec2;
use twinray_formats::{Pack, encode_png};
use twinray_shell::{UserDirs, page};
use web_time::Instant;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::EventLoopExtWebSys;
use winit::window::WindowAttributes;

use super::PlayArgs;
use super::game_source::GameSource;
use super::launcher::{Launcher, UserEvent};
use super::player_core::PlayerCore;
use super::window::size::SizeInPixels;
use crate::hooks::GameHooks;

/// Whether the menus offer to quit. A page cannot close itself.
pub(super) const CAN_QUIT: bool = false;

impl PlayArgs {
    pub(crate) fn run(mut self, hooks: GameHooks) -> anyhow::Result<()> {
        let (start_time, pack) = (Instant::now(), Pack::read(&page::take_pack())?);
        // Many games may share a site, and so its storage.
        let home = UserDirs::at(Path::new("twinray").join(pack.id()));
        self.saves = Some(home.data.join("saves"));
        let core = self.new_core_from(GameSource::Packed(pack), hooks, &home)?;
        self.play_in_window(EventLoop::with_user_event().build()?, core, start_time)
    }
}

/// Whether the program is an exported game.
pub(super) fn is_exported() -> bool {
    true
}

/// The attributes of the window. Its size, title and icon are the page's.
pub(super) fn window_attributes(
    _: &ActiveEventLoop,
    _: &PlayerCore,
    _: &SizeInPixels,
) -> WindowAttributes {
    page::window_attributes()
}

/// Hands the event loop to the page, and returns.
pub(super) fn run_event_loop(
    event_loop: EventLoop<UserEvent>,
    launcher: Launcher,
) -> anyhow::Result<()> {
    let proxy = event_loop.create_proxy();
    page::watch_mouse_capture(move |was_captured| {
        proxy.send_event(UserEvent::MouseFreed { was_captured }).ok();
    });
    event_loop.spawn_app(launcher);
    Ok(())
}

/// Shows the error that has ended the game.
pub(super) fn show_failure(error: &anyhow::Error) {
    page::stop(&format!("{error:#}"));
}

/// Downloads a PNG, and gives its name. The browser numbers it if that is taken.
pub(super) fn save_screenshot(pixels: &[u32], size: IVec2) -> anyhow::Result<PathBuf> {
    const NAME: &str = "screenshot.png";
    let png = encode_png(size.x as u32, size.y as u32, pixels).map_err(anyhow::Error::msg)?;
    page::offer_file(NAME, &png);
    Ok(NAME.into())
}
