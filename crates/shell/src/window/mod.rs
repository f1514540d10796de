//! A window with its renderers.
//!
//! The renderers draw the same pixels, so any of them can draw any frame. The CPU draws the first
//! ones, through a software surface that needs no graphics driver. A GPU is opened and checked in
//! the background, and takes over between two frames. If it fails, the CPU draws that frame again,
//! the next adapter is tried, and the caller sees no error.

mod compositor;
mod frame;
mod gpu_context;
mod gpu_loader;
mod placement;
mod refresh;
#[cfg_attr(target_family = "wasm", path = "canvas.rs")]
mod software;
mod speed_test;
mod swap_chain;
mod switching;

use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;
use twinray_scene::{RenderError, Renderer};
use web_time::Instant;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

pub use self::compositor::UiCompositor;
pub use self::frame::DrawTimes;
use self::gpu_context::GpuContext;
use self::gpu_loader::GpuLoader;
pub use self::placement::room_for_window;
use self::refresh::RefreshPeriod;
use self::software::SoftwareSurface;
use self::speed_test::SpeedTest;
use self::swap_chain::{SwapChain, SwapChainConfig};
use crate::{RendererPreference, Waker};

/// An error that leaves no way to show a frame.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// The window could not be created.
    #[error("cannot open a window: {0}")]
    Window(#[from] winit::error::OsError),
    /// The window system refused the pixels.
    #[error("cannot draw in the window: {0}")]
    Present(String),
    /// The renderer that was asked for does not exist, or the CPU's would not start.
    #[error(transparent)]
    Render(#[from] RenderError),
}

/// A GPU that presents the window's frames.
struct ActiveGpu {
    swap_chain: SwapChain,
    context: GpuContext,
    /// There is one while `auto` may hand the drawing to the CPU.
    speed_test: Option<SpeedTest>,
}

impl ActiveGpu {
    /// Whether it draws the scenes too, and does not only present the CPU's pixels.
    fn draws_scenes(&self) -> bool {
        !self.speed_test.as_ref().is_some_and(SpeedTest::prefers_cpu)
    }
}

/// A window and the renderers that draw in it.
pub struct RenderWindow {
    /// Whether frames wait for the monitor, where they can. At first they do.
    pub vsync: bool,
    gpu: Option<ActiveGpu>,
    /// A GPU that is ready, but not in use. One that is left by choice is kept here: compiling the
    /// shaders again would take seconds, and Mesa leaks megabytes each time that it is loaded.
    idle_gpu: Option<GpuContext>,
    cpu: Box<dyn Renderer>,
    software: SoftwareSurface,
    /// Whether a compositor's viewport holds the last scene. It does not after a change of surface.
    has_viewport: bool,
    /// When the next frame was requested.
    requested_at: Option<Instant>,
    /// How long this frame waited for the swap chain and the compositor before it began.
    waited: Duration,
    refresh: RefreshPeriod,
    preference: RendererPreference,
    attributes: WindowAttributes,
    window: Arc<Window>,
    /// It comes last, so that any wait for a driver comes after the window is hidden. Wayland cannot
    /// hide one, so there it stays until the wait is over.
    loader: GpuLoader,
}

impl RenderWindow {
    /// Opens a window that the CPU draws in, and starts to open the GPU of `preference`. `wake` is
    /// called from another thread when that needs a frame to be drawn. Standard error says why, if
    /// the GPU cannot be used. If the preference needs an adapter that does not exist, a later frame
    /// gives the error.
    pub fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        preference: RendererPreference,
        wake: Waker,
    ) -> Result<Self, WindowError> {
        let mut opened = Self {
            vsync: true,
            gpu: None,
            idle_gpu: None,
            cpu: preference.open_on_cpu()?,
            software: SoftwareSurface::default(),
            has_viewport: false,
            waited: Duration::ZERO,
            requested_at: None,
            refresh: RefreshPeriod::default(),
            preference,
            window: Arc::new(event_loop.create_window(attributes.clone())?),
            attributes,
            loader: GpuLoader::new(event_loop.owned_display_handle(), wake),
        };
        opened.refresh.update(&opened.window);
        opened.request_gpu();
        Ok(opened)
    }

    /// The window. Leaving the GPU may replace it, so do not keep it or its id.
    pub fn window(&self) -> &Window {
        &self.window
    }

    /// The size to draw for, in pixels. It is at least 1×1, even when the window is minimised.
    pub fn size(&self) -> IVec2 {
        let size = self.window.inner_size();
        IVec2::new(size.width as i32, size.height as i32).max(IVec2::ONE)
    }

    /// Whether the window has no pixels. That is the only sign that Windows gives of minimising.
    pub fn is_empty(&self) -> bool {
        let size = self.window.inner_size();
        size.width == 0 || size.height == 0
    }

    /// The name of the renderer that draws the scenes, for display.
    pub fn renderer_name(&self) -> String {
        match self.gpu.as_ref().filter(|gpu| gpu.draws_scenes()) {
            Some(gpu) => gpu.context.renderer.name(),
            None => self.cpu.name(),
        }
    }

    /// Whether a GPU presents the frames, so that a compositor's viewport is a texture.
    pub fn presents_on_gpu(&self) -> bool {
        self.gpu.is_some()
    }

    /// Whether showing a frame waits for the monitor. If not, the caller has to pace itself.
    pub fn waits_for_monitor(&self) -> bool {
        let is_hardware = |gpu: &ActiveGpu| !gpu.context.gpu().adapter().is_software();
        // A browser redraws only when the monitor refreshes.
        cfg!(target_family = "wasm") || self.vsync && self.gpu.as_ref().is_some_and(is_hardware)
    }

    /// The time between two refreshes of the window's monitor, or a 60th of a second if unknown.
    pub fn refresh_period(&self) -> Duration {
        self.refresh.period
    }

    /// Whether the window fills the screen. The system may say so only a while after it is asked to.
    pub fn is_fullscreen(&self) -> bool {
        #[cfg(target_family = "wasm")]
        return crate::page::is_fullscreen();
        #[cfg(not(target_family = "wasm"))]
        self.window.fullscreen().is_some()
    }

    /// Switches between a window and borderless fullscreen.
    pub fn toggle_fullscreen(&self) {
        // winit would fill the screen with only one of the page's two canvases.
        #[cfg(target_family = "wasm")]
        crate::page::toggle_fullscreen();
        #[cfg(not(target_family = "wasm"))]
        self.window.set_fullscreen(
            self.window
                .fullscreen()
                .is_none()
                .then_some(winit::window::Fullscreen::Borderless(None)),
        );
    }

    /// The swap chain that the next frame needs, or `None` while there is nothing to draw in.
    fn swap_chain_config(&self) -> Option<SwapChainConfig> {
        (!self.is_empty()).then(|| SwapChainConfig { size: self.size(), vsync: self.vsync })
    }
}

impl Drop for RenderWindow {
    fn drop(&mut self) {
        self.close_swap_chain();
        self.window.set_visible(false);
    }
}

/// Tells winit that a frame is about to be presented. On Wayland that holds the next redraw back
/// until the compositor asks for it, so it is not done with vsync off.
fn notify_before_present(window: &Window, vsync: bool) {
    if vsync {
        window.pre_present_notify();
    }
}
