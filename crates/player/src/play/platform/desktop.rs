//! The parts of `play` that are particular to the desktop. `browser.rs` has the same items.

use anyhow::Context;
use twinray_shell::{RendererPreference, UserDirs, report, room_for_window};
use web_time::Instant;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowAttributes;

use super::PlayArgs;
use super::launcher::{Launcher, UserEvent};
use super::player_core::PlayerCore;
pub(super) use super::screenshot::save as save_screenshot;
use super::window::icon::attributes_with_icon;
use super::window::size::SizeInPixels;
use super::window::title::exported_title;
use crate::hooks::GameHooks;
use crate::offscreen;

/// Whether the menus offer to quit.
pub(super) const CAN_QUIT: bool = true;

impl PlayArgs {
    pub(crate) fn run(self, hooks: GameHooks) -> anyhow::Result<()> {
        let (start_time, home) = (Instant::now(), UserDirs::find());
        let event_loop = EventLoop::with_user_event().build();
        let core = self.new_core(hooks, &home)?;
        match event_loop {
            Ok(event_loop) => self.play_in_window(event_loop, core, start_time),
            Err(error) => {
                log::warn!("no display: {error}");
                run_without_display(core, &self.render.preference())
            }
        }
    }
}

/// Whether the program is an exported game.
pub(super) fn is_exported() -> bool {
    twinray_bundle::exported_game().is_some()
}

/// The attributes of the window for `core`.
pub(super) fn window_attributes(
    event_loop: &ActiveEventLoop,
    core: &PlayerCore,
    size: &SizeInPixels,
) -> WindowAttributes {
    attributes_with_icon(core)
        .with_title(exported_title(core).unwrap_or_else(|| "Twinray".into()))
        .with_inner_size(size.or_points(core.size, room_for_window(event_loop)))
}

/// Runs the event loop until the window is closed.
pub(super) fn run_event_loop(
    event_loop: EventLoop<UserEvent>,
    mut launcher: Launcher,
) -> anyhow::Result<()> {
    event_loop.run_app(&mut launcher)?;
    launcher.failure.map_or(Ok(()), Err)
}

/// Does nothing, since [`run_event_loop`] returns the error.
pub(super) fn show_failure(_error: &anyhow::Error) {}

/// Saves one frame as a PNG. A replay is first run to its end, so that a desync gives an error.
fn run_without_display(
    mut core: PlayerCore,
    preference: &RendererPreference,
) -> anyhow::Result<()> {
    while core.is_replay() && core.requests.is_empty() {
        core.step()?;
    }
    core.restart_clock();
    let (size, which) = (core.size, if core.is_replay() { "replay's last" } else { "first" });
    let pixels = offscreen::render(preference, core.scene(), size)?;
    let path = save_screenshot(&pixels, size).with_context(|| {
        format!("there is no display to play on, and the {which} frame was not saved")
    })?;
    report(format_args!(
        "There is no display to play on, so the {which} frame is in {}",
        path.display()
    ));
    Ok(())
}
