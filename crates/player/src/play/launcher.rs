//! The life of the window. winit lets one be made only from inside its loop, and takes no errors
//! from there, so this opens it when it may and carries the first error out.

use glam::IVec2;
use twinray_shell::{Preference, Screen, ScreenError};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use super::app::App;
use super::world::World;

/// Plays `world` in a window of `size` until it is closed.
pub(super) fn launch(
    event_loop: EventLoop<()>,
    world: World,
    preference: Preference,
    size: IVec2,
) -> anyhow::Result<()> {
    let mut launcher =
        Launcher { waiting: Some((world, preference, size)), app: None, failure: None };
    event_loop.run_app(&mut launcher)?;
    launcher.failure.map_or(Ok(()), |error| Err(error.into()))
}

struct Launcher {
    waiting: Option<(World, Preference, IVec2)>,
    app: Option<App>,
    failure: Option<ScreenError>,
}

impl Launcher {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: ScreenError) {
        self.failure = Some(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for Launcher {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((world, preference, size)) = self.waiting.take() else { return };
        let attributes = Window::default_attributes()
            .with_title("Twinray")
            .with_inner_size(PhysicalSize::new(size.x, size.y));
        match Screen::open(event_loop, attributes, preference) {
            Ok(screen) => self.app = Some(App::new(world, screen)),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        if let Some(app) = &mut self.app
            && !event_loop.exiting()
            && let Err(error) = app.window_event(event_loop, window, event)
        {
            self.fail(event_loop, error);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(app), DeviceEvent::MouseMotion { delta }) = (&mut self.app, event) {
            app.mouse_moved(delta);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(app) = &self.app {
            event_loop.set_control_flow(app.schedule());
        }
    }

    /// The surface has to go while the connection to the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app = None;
    }
}
