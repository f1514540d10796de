//! The event loop.
//!
//! A pass runs the ticks that are due and draws one frame. While the window is out of focus or
//! out of sight there are no ticks, and a frame is drawn only when the system asks for one.

use std::time::{Duration, Instant};

use glam::IVec2;
use twinray_game::Input;
use twinray_shell::{
    Controls, FrameCounter, Pacer, Pointer, Screen, ScreenError, Stroke, TickClock,
};
use twinray_view::View;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::WindowId;

use super::screenshot;
use super::title::{Mouse, Status, title};
use super::world::World;

/// While this variable is set, F8 destroys the GPU's device. It is how tests lose one.
const LOSE_DEVICE: &str = "TWINRAY_TEST_LOSE_DEVICE";

/// A world in an open window.
pub(super) struct App {
    world: World,
    screen: Screen,
    clock: TickClock,
    controls: Controls,
    pointer: Pointer,
    /// Whether it was captured when the view became isometric.
    lent_pointer: bool,
    /// Where the pointer last was in the window.
    cursor: Option<IVec2>,
    modifiers: ModifiersState,
    pacer: Pacer,
    refresh_period: Duration,
    counter: FrameCounter,
    title: String,
    focused: bool,
    occluded: bool,
    /// Whether the window took the last frame.
    up_to_date: bool,
}

impl App {
    pub(super) fn new(world: World, screen: Screen) -> Self {
        Self {
            world,
            clock: TickClock::default(),
            controls: Controls::default(),
            pointer: Pointer::default(),
            lent_pointer: false,
            cursor: None,
            modifiers: ModifiersState::empty(),
            pacer: Pacer::default(),
            refresh_period: screen.refresh_period(),
            counter: FrameCounter::default(),
            title: String::new(),
            focused: false,
            occluded: false,
            up_to_date: false,
            screen,
        }
    }

    pub(super) fn window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        window: WindowId,
        event: WindowEvent,
    ) -> Result<(), ScreenError> {
        match event {
            _ if window != self.screen.window().id() => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => self.pass(event_loop)?,
            WindowEvent::Focused(focused) => self.focus(focused),
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                self.restart_clock();
            }
            WindowEvent::Moved(_) | WindowEvent::Resized(_) => {
                self.refresh_period = self.screen.refresh_period();
                self.up_to_date = false;
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                self.key(event_loop, &event, is_synthetic)?;
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = Some(IVec2::new(position.x as i32, position.y as i32));
            }
            // The button's release counts too, since a click that brings focus may come before
            // it. Without focus, no key could free the mouse again.
            WindowEvent::MouseInput { button: MouseButton::Left, .. }
                if self.focused
                    && !self.pointer.is_captured()
                    && self.world.view == View::FirstPerson =>
            {
                self.pointer.capture(self.screen.window());
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn mouse_moved(&mut self, travel: (f64, f64)) {
        if self.pointer.counts(travel) && self.is_playing() {
            self.controls.mouse(travel);
        }
    }

    /// Asks for the next frame if it is due, and says how long the loop may sleep.
    pub(super) fn schedule(&self) -> ControlFlow {
        if self.occluded || (self.up_to_date && !self.focused) {
            return ControlFlow::Wait;
        }
        let paces_itself = self.up_to_date && self.screen.waits_for_monitor();
        match self.pacer.wait(Instant::now()) {
            Some(due) if !paces_itself => ControlFlow::WaitUntil(due),
            _ => {
                self.screen.window().request_redraw();
                ControlFlow::Wait
            }
        }
    }

    fn is_playing(&self) -> bool {
        self.focused && !self.occluded
    }

    fn focus(&mut self, focused: bool) {
        self.focused = focused;
        self.restart_clock();
        if !focused {
            self.controls = Controls::default();
            self.pointer.release(self.screen.window());
        } else if self.pointer.is_captured() {
            // The window has just taken the place of another.
            self.pointer.capture(self.screen.window());
        }
    }

    /// For after time that was not spent playing.
    fn restart_clock(&mut self) {
        self.clock.drop_debt();
        self.world.settle();
        self.counter = FrameCounter::default();
        self.up_to_date = false;
        self.update_title();
    }

    fn key(
        &mut self,
        event_loop: &ActiveEventLoop,
        event: &KeyEvent,
        is_synthetic: bool,
    ) -> Result<(), ScreenError> {
        let PhysicalKey::Code(key) = event.physical_key else { return Ok(()) };
        let stroke = match (event.state.is_pressed(), event.repeat || is_synthetic) {
            (true, false) => Stroke::Press,
            (true, true) => Stroke::Hold,
            (false, _) => Stroke::Release,
        };
        if !self.controls.key(key, stroke) {
            return Ok(());
        }
        match key {
            KeyCode::Escape => self.pointer.release(self.screen.window()),
            KeyCode::Enter | KeyCode::NumpadEnter if self.modifiers.alt_key() => {
                self.screen.toggle_fullscreen();
            }
            KeyCode::KeyV => self.switch_view(),
            KeyCode::F8 if std::env::var_os(LOSE_DEVICE).is_some() => {
                if let Some(gpu) = self.screen.gpu() {
                    gpu.device().destroy();
                }
            }
            KeyCode::F9 => {
                self.screen.switch_renderer(event_loop)?;
                self.restart_clock();
            }
            KeyCode::F12 => self.take_screenshot(event_loop)?,
            _ => {}
        }
        Ok(())
    }

    /// The isometric view needs the pointer free, so it is let go until the view changes back.
    fn switch_view(&mut self) {
        let in_first_person = self.world.view == View::FirstPerson;
        if std::mem::replace(&mut self.lent_pointer, in_first_person && self.pointer.is_captured())
        {
            self.pointer.capture(self.screen.window());
        } else {
            self.pointer.release(self.screen.window());
        }
        self.world.view = match self.world.view {
            View::FirstPerson => View::Isometric,
            View::Isometric => View::FirstPerson,
        };
    }

    fn take_input(&mut self) -> Input {
        match self.world.view {
            View::FirstPerson => self.controls.take_input(),
            View::Isometric => {
                let aim = self.cursor.and_then(|cursor| self.world.aim(cursor, self.screen.size()));
                self.controls.take_isometric_input(self.world.game.state().player.angle, aim)
            }
        }
    }

    fn take_screenshot(&mut self, event_loop: &ActiveEventLoop) -> Result<(), ScreenError> {
        let size = self.screen.size();
        let scene = self.world.scene(self.clock.fraction(), size);
        match screenshot::save(&self.screen.capture(event_loop, scene, size)?, size) {
            Ok(path) => eprintln!("Saved {}", path.display()),
            Err(error) => eprintln!("No screenshot was saved: {error:#}"),
        }
        Ok(())
    }

    fn pass(&mut self, event_loop: &ActiveEventLoop) -> Result<(), ScreenError> {
        let now = Instant::now();
        self.pacer.begin(now, self.refresh_period);
        if self.is_playing() {
            for _ in 0..self.clock.advance(now) {
                let input = self.take_input();
                self.world.tick(&input);
            }
        }
        let size = self.screen.size();
        let scene = self.world.scene(self.clock.fraction(), size);
        self.up_to_date = self.screen.draw(event_loop, scene)?;
        if self.up_to_date {
            self.counter.count(now);
            self.update_title();
            self.log_frame(size);
        }
        Ok(())
    }

    fn update_title(&mut self) {
        let status = if self.is_playing() {
            Status::Playing {
                frames_a_second: self.counter.rate(),
                mouse: match self.world.view {
                    View::Isometric => Mouse::Aiming,
                    View::FirstPerson if self.pointer.is_captured() => Mouse::Captured,
                    View::FirstPerson => Mouse::Free,
                },
            }
        } else {
            Status::Paused
        };
        let title = title(&self.world.name, self.screen.renderer_name(), status);
        if title != self.title {
            self.screen.window().set_title(&title);
            self.title = title;
        }
    }

    /// The window tests read these lines.
    fn log_frame(&self, size: IVec2) {
        let shown = self.world.shown();
        log::debug!(
            "frame tick={} x={} y={} angle={} pitch={} flashlight={} width={} height={} \
             playing={} mouse={} isometric={} renderer={}",
            shown.tick,
            shown.eye.x,
            shown.eye.y,
            shown.angle.0,
            shown.pitch.0,
            shown.flashlight,
            size.x,
            size.y,
            self.is_playing(),
            self.pointer.is_captured(),
            shown.view == View::Isometric,
            self.screen.renderer_name(),
        );
    }
}
