//! The window's events and frames.
//!
//! Each redraw runs the ticks that are due and draws one frame. While nothing moves, as when the game
//! is paused or the window is out of focus, the event loop sleeps, and redraws only after a change.

mod frame_log;
mod fullscreen;
#[cfg(not(target_family = "wasm"))]
pub(super) mod icon;
mod input;
pub(super) mod size;
pub(super) mod title;

use glam::IVec2;
use twinray_level::Word;
use twinray_shell::{
    DrawTimes, FpsCounter, FramePacer, MouseCapture, RenderWindow, WheelAccumulator, report,
};
use twinray_view::View;
use web_time::Instant;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::ModifiersState;
use winit::window::WindowId;

use self::frame_log::log_frame;
use self::fullscreen::{FullscreenChange, FullscreenSync};
use self::size::SizeInPixels;
use self::title::{MouseHint, TitleStatus, exported_title, window_title};
use super::player_core::{PlayerCore, WindowRequest};
use super::{TIMING, platform};

/// An open window, with the [`PlayerCore`] that it shows.
pub(super) struct PlayerWindow {
    pub(super) core: PlayerCore,
    screen: RenderWindow,
    pointer: MouseCapture,
    /// Whether the player has allowed mouse capture. The core must also want it.
    may_capture: bool,
    /// Whether a browser refused the last request to capture it.
    was_refused: bool,
    wheel: WheelAccumulator,
    modifiers: ModifiersState,
    pacer: FramePacer,
    size_flag: SizeInPixels,
    counter: FpsCounter,
    title: String,
    focused: bool,
    occluded: bool,
    /// Whether the window has no pixels, as when it is minimised on Windows.
    is_empty: bool,
    /// Whether the player has chosen a renderer, and has not been told the result yet.
    awaits_renderer: bool,
    fullscreen: FullscreenSync,
    /// Whether the last frame was presented, and nothing but time has changed since.
    up_to_date: bool,
    /// When the program started. It is cleared by the first frame.
    start_time: Option<Instant>,
}

impl PlayerWindow {
    pub(super) fn new(
        core: PlayerCore,
        screen: RenderWindow,
        size_flag: SizeInPixels,
        start_time: Instant,
    ) -> Self {
        let mut window = Self {
            core,
            pointer: MouseCapture::default(),
            may_capture: false,
            was_refused: false,
            wheel: WheelAccumulator::default(),
            modifiers: ModifiersState::empty(),
            pacer: FramePacer::default(),
            size_flag,
            counter: FpsCounter::default(),
            title: String::new(),
            focused: false,
            occluded: false,
            is_empty: false,
            awaits_renderer: false,
            fullscreen: FullscreenSync::default(),
            up_to_date: false,
            start_time: Some(start_time),
            screen,
        };
        window.update_active();
        window
    }

    pub(super) fn window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        window: WindowId,
        mut event: WindowEvent,
    ) -> anyhow::Result<()> {
        if window != self.screen.window().id() {
            return Ok(());
        }
        self.size_flag.keep_through_scale_change(&mut event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => return self.run_frame(event_loop),
            WindowEvent::Focused(focused) => self.focus(focused),
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                self.update_active();
            }
            WindowEvent::Moved(_) | WindowEvent::Resized(_) => self.moved_or_resized(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                self.key(&event, is_synthetic);
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.core.pointer_moved(IVec2::new(position.x as i32, position.y as i32));
            }
            WindowEvent::MouseInput { button, state, .. } => self.click(button, state.is_pressed()),
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel.turn(delta).into_iter().for_each(|notch| self.core.tap(notch));
            }
            WindowEvent::Touch(touch) => {
                self.core.touch(touch.into(), self.screen.window().scale_factor());
            }
            _ => return Ok(()),
        }
        self.after_input(event_loop)
    }

    pub(super) fn reload(&mut self) {
        self.core.reload();
        self.invalidate();
    }

    /// Asks for a frame, even if nothing is moving.
    pub(super) fn invalidate(&mut self) {
        self.up_to_date = false;
    }

    /// Asks for the next frame if it is due, and tells the loop how long it may sleep.
    pub(super) fn schedule(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let wait = self.time_to_sleep();
        if wait.is_none() {
            self.screen.request_frame(event_loop)?;
        }
        event_loop.set_control_flow(wait.unwrap_or(ControlFlow::Wait));
        Ok(())
    }

    /// The wait before the next frame, or `None` if that is due now.
    fn time_to_sleep(&self) -> Option<ControlFlow> {
        let (now, is_animating) = (Instant::now(), self.core.is_animating());
        let is_unpaced = !self.screen.vsync || self.screen.waits_for_monitor();
        let due = match (self.up_to_date, self.core.banner.next_change()) {
            _ if self.is_hidden() => return Some(ControlFlow::Wait),
            (true, _) if is_animating && is_unpaced => None,
            (true, None) if !is_animating => return Some(ControlFlow::Wait),
            (true, Some(change)) if !is_animating => Some(change).filter(|&change| change > now),
            _ => self.pacer.wait(now),
        };
        due.map(ControlFlow::WaitUntil)
    }

    fn is_hidden(&self) -> bool {
        self.occluded || self.is_empty
    }

    fn moved_or_resized(&mut self) {
        self.pointer.follow(self.screen.window());
        self.invalidate();
        if std::mem::replace(&mut self.is_empty, self.screen.is_empty()) != self.is_empty {
            self.update_active();
        }
    }

    fn focus(&mut self, focused: bool) {
        self.focused = focused;
        self.may_capture &= focused;
        // In a browser, winit misses the return to a tab that was hidden as the game started.
        self.occluded &= !focused;
        self.update_active();
        if focused && self.pointer.is_captured() {
            // The window has just taken the place of another.
            self.pointer.capture(self.screen.window());
        }
    }

    /// Tells the core whether time should pass. A replay needs no input, so it runs without focus.
    fn update_active(&mut self) {
        self.core.set_active((self.focused || self.core.is_replay()) && !self.is_hidden());
        self.up_to_date = false;
    }

    fn handle_requests(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        for request in std::mem::take(&mut self.core.requests) {
            match request {
                WindowRequest::Quit => event_loop.exit(),
                WindowRequest::CaptureMouse => self.may_capture = true,
                WindowRequest::Screenshot => self.take_screenshot()?,
                WindowRequest::SwitchRenderer => self.screen.switch_renderer(event_loop)?,
                WindowRequest::ApplyRendererSetting => {
                    self.screen.choose_renderer(event_loop, self.core.settings().renderer)?;
                }
            }
            if matches!(
                request,
                WindowRequest::SwitchRenderer | WindowRequest::ApplyRendererSetting
            ) {
                self.core.inform(Word::StartingGpu, &[]);
                (self.awaits_renderer, self.up_to_date) = (true, false);
            }
        }
        if self.awaits_renderer && !self.screen.is_opening_gpu() {
            self.core.inform(Word::DrawingWith, &[("renderer", &self.screen.renderer_name())]);
            (self.awaits_renderer, self.up_to_date) = (false, false);
        }
        self.sync_fullscreen();
        self.screen.vsync = self.core.settings().vsync;
        self.core.times.set_renderer(&self.screen.renderer_name(), self.screen.refresh_period());
        self.update_pointer();
        self.update_title();
        Ok(())
    }

    fn sync_fullscreen(&mut self) {
        let is_fullscreen = self.screen.is_fullscreen();
        match self.fullscreen.update(is_fullscreen, self.core.settings().fullscreen) {
            Some(FullscreenChange::Window) => self.screen.toggle_fullscreen(),
            Some(FullscreenChange::Setting) => {
                self.core.change_setting(|settings| settings.fullscreen = is_fullscreen);
            }
            None => {}
        }
    }

    fn take_screenshot(&mut self) -> anyhow::Result<()> {
        let size = self.core.size;
        match platform::save_screenshot(&self.screen.capture(self.core.scene(), size)?, size) {
            Ok(path) => {
                let message =
                    self.core.words().fill(Word::ScreenshotSaved, &[("file", &path.display())]);
                report(&message);
                self.core.banner.info(message);
            }
            Err(error) => self.core.report_failure(Word::ScreenshotNotSaved, error),
        }
        Ok(())
    }

    fn run_frame(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        self.screen.begin_frame();
        let now = Instant::now();
        self.pacer.begin(now, self.screen.refresh_period());
        self.core.size = self.screen.size();
        let ticks_start = Instant::now();
        self.core.advance(now)?;
        let tick_time = ticks_start.elapsed();
        self.handle_requests(event_loop)?;
        // That may have posted a message, whose time starts now.
        self.core.banner.advance(now);
        let (scene_start, scene) = (Instant::now(), self.core.scene());
        let (draw_start, renderer) = (Instant::now(), self.screen.renderer_name());
        let times = self.screen.draw(event_loop, scene)?;
        // The title and the banner name the renderer, so a change needs another frame.
        let is_message_due = self.awaits_renderer && !self.screen.is_opening_gpu();
        self.up_to_date =
            times.is_some() && !is_message_due && renderer == self.screen.renderer_name();
        let Some(DrawTimes { draw, present }) = times else { return Ok(()) };
        let draw_end = Instant::now();
        self.counter.count(now);
        if self.core.is_animating() {
            self.core.times.record(draw_end, [tick_time, draw_start - scene_start, draw, present]);
        }
        if let Some(start_time) = self.start_time.take() {
            log::info!(target: TIMING, "first frame after {} ms", (draw_end - start_time).as_millis());
        }
        log_frame(&self.core, &self.screen.renderer_name(), self.pointer.is_captured());
        Ok(())
    }

    fn update_title(&mut self) {
        let status = if self.core.is_animating() {
            let mouse = match self.core.presentation.view {
                _ if !self.core.is_playing() || self.core.is_replay() => MouseHint::Idle,
                View::Isometric => MouseHint::Aiming,
                View::FirstPerson if self.pointer.is_captured() => MouseHint::Captured,
                View::FirstPerson => MouseHint::Free,
            };
            TitleStatus::Playing { fps: self.counter.rate(), mouse }
        } else {
            self.counter = FpsCounter::default();
            self.core.times.skip_gap();
            TitleStatus::Paused
        };
        let title = self.core.title().filter(|_| self.core.menu().is_some_and(|it| it.is_title()));
        let name = title.unwrap_or(&self.core.presentation.session.loaded().level.name);
        let text = exported_title(&self.core)
            .unwrap_or_else(|| window_title(name, &self.screen.renderer_name(), status));
        if text != self.title {
            self.screen.window().set_title(&text);
            self.title = text;
        }
    }
}
