//! The winit application. winit makes windows only inside its event loop, and takes no errors from
//! there, so this opens the window once it can and returns the first error. It also starts the
//! threads that wake the loop.

use std::sync::Arc;

use anyhow::Context;
use glam::IVec2;
use twinray_shell::{
    FileWatcher, PadEvent, RenderWindow, RendererPreference, report, watch_gamepads,
};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::platform;
use super::player_core::PlayerCore;
use super::window::PlayerWindow;
use super::window::size::SizeInPixels;

/// An event from another thread.
#[derive(Debug)]
pub(super) enum UserEvent {
    Pad(PadEvent),
    FilesChanged,
    /// A GPU has been opened, or none could be.
    GpuLoaded,
    /// A browser has freed the mouse, or has refused to capture it.
    #[cfg(target_family = "wasm")]
    MouseFreed {
        was_captured: bool,
    },
}

/// Everything that is needed to open the window.
pub(super) struct LaunchOptions {
    pub(super) core: PlayerCore,
    pub(super) preference: RendererPreference,
    /// The `--size` flag.
    pub(super) size_flag: Option<IVec2>,
    /// When the program started.
    pub(super) start_time: Instant,
}

/// Plays in a window until it is closed.
pub(super) fn launch(
    event_loop: EventLoop<UserEvent>,
    mut options: LaunchOptions,
) -> anyhow::Result<()> {
    options.core.start_audio();
    let proxy = event_loop.create_proxy();
    watch_gamepads(move |event| proxy.send_event(UserEvent::Pad(event)).is_ok());
    let launcher = Launcher {
        proxy: event_loop.create_proxy(),
        watcher: None,
        options: Some(options),
        window: None,
        failure: None,
    };
    platform::run_event_loop(event_loop, launcher)
}

/// The event handler. It holds the options until the window is open.
pub(super) struct Launcher {
    proxy: EventLoopProxy<UserEvent>,
    watcher: Option<FileWatcher>,
    options: Option<LaunchOptions>,
    window: Option<PlayerWindow>,
    pub(super) failure: Option<anyhow::Error>,
}

impl Launcher {
    fn with_window(
        &mut self,
        event_loop: &ActiveEventLoop,
        work: impl FnOnce(&mut PlayerWindow) -> anyhow::Result<()>,
    ) {
        if let Some(window) = &mut self.window
            && !event_loop.exiting()
            && let Err(error) = work(window)
        {
            self.fail(event_loop, error);
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        platform::show_failure(&error);
        self.failure = Some(error);
        event_loop.exit();
    }

    /// Watches the game's folders. An edit may have made a new one, so it is called after each.
    fn watch(&mut self) {
        if let Err(error) = self.try_to_watch().context("edits may not be noticed") {
            report(format_args!("warning: {error:#}"));
        }
    }

    fn try_to_watch(&mut self) -> anyhow::Result<()> {
        let Some(PlayerWindow { core, .. }) = &self.window else { return Ok(()) };
        let (folders, source, proxy) =
            (core.watched_folders(), core.source.clone(), self.proxy.clone());
        if self.watcher.is_none() && !folders.is_empty() {
            let report = move |_| drop(proxy.send_event(UserEvent::FilesChanged));
            self.watcher = Some(FileWatcher::new(move |path| source.is_game_file(path), report)?);
        }
        Ok(self.watcher.iter_mut().try_for_each(|watcher| watcher.watch(&folders))?)
    }
}

impl ApplicationHandler<UserEvent> for Launcher {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(options) = self.options.take() else { return };
        let LaunchOptions { core, preference, size_flag, start_time } = options;
        let (size, proxy) = (SizeInPixels::new(size_flag), self.proxy.clone());
        let attributes = platform::window_attributes(event_loop, &core, &size);
        let wake = Arc::new(move || drop(proxy.send_event(UserEvent::GpuLoaded)));
        match RenderWindow::open(event_loop, attributes, preference, wake) {
            Ok(screen) => self.window = Some(PlayerWindow::new(core, screen, size, start_time)),
            Err(error) => self.fail(event_loop, error.into()),
        }
        self.watch();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.with_window(event_loop, |window| window.window_event(event_loop, id, event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(window), DeviceEvent::MouseMotion { delta }) = (&mut self.window, event) {
            window.mouse_moved(delta);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        match event {
            UserEvent::Pad(event) => {
                self.with_window(event_loop, |window| window.pad(event_loop, event));
            }
            UserEvent::GpuLoaded => self.window.iter_mut().for_each(PlayerWindow::invalidate),
            #[cfg(target_family = "wasm")]
            UserEvent::MouseFreed { was_captured } => {
                self.with_window(event_loop, |window| window.mouse_freed(event_loop, was_captured));
            }
            UserEvent::FilesChanged => {
                // New folders are watched before they are read, so no edit is missed. The
                // reload may show that there are more.
                self.watch();
                self.window.iter_mut().for_each(PlayerWindow::reload);
                self.watch();
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with_window(event_loop, |window| window.schedule(event_loop));
    }

    /// The surface must be dropped while the connection to the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(Err(error)) = self.window.take().map(|mut window| window.core.close()) {
            self.failure.get_or_insert(error.into());
        }
    }
}
