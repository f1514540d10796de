//! The window's keyboard, mouse and gamepad events, and the capture of the mouse.

use twinray_shell::{ButtonState, Control, PadEvent};
use winit::event::{KeyEvent, MouseButton};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{KeyCode, PhysicalKey};

use super::PlayerWindow;

impl PlayerWindow {
    pub(in crate::play) fn mouse_moved(&mut self, delta: (f64, f64)) {
        if self.pointer.accepts_motion(delta) {
            self.core.mouse_moved(delta);
        }
    }

    pub(in crate::play) fn pad(
        &mut self,
        event_loop: &ActiveEventLoop,
        event: PadEvent,
    ) -> anyhow::Result<()> {
        self.core.pad(event);
        self.after_input(event_loop)
    }

    /// Follows a browser that has freed the mouse, or refused it. The browser keeps the Esc that frees
    /// it to itself, so this is what pauses.
    #[cfg(target_family = "wasm")]
    pub(in crate::play) fn mouse_freed(
        &mut self,
        event_loop: &ActiveEventLoop,
        was_captured: bool,
    ) -> anyhow::Result<()> {
        if self.pointer.is_captured() {
            self.may_capture = false;
            if was_captured && self.core.menu().is_none() {
                self.core.pause();
            } else if !was_captured && !self.was_refused {
                self.core.inform(twinray_level::Word::ClickToLook, &[]);
            }
            self.was_refused = !was_captured;
        }
        self.invalidate();
        self.handle_requests(event_loop)
    }

    pub(super) fn key(&mut self, event: &KeyEvent, is_synthetic: bool) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        let state = match (event.state.is_pressed(), event.repeat || is_synthetic) {
            (true, false) => ButtonState::Press,
            (true, true) => ButtonState::Hold,
            (false, _) => ButtonState::Release,
        };
        // Wine does not report the focus of a window that comes back from being minimised.
        if state == ButtonState::Press && !self.focused {
            self.focus(true);
        }
        match (key, state) {
            (KeyCode::Enter | KeyCode::NumpadEnter, ButtonState::Press)
                if self.modifiers.alt_key() =>
            {
                self.screen.toggle_fullscreen();
                self.core.set_button(Control::Key(key), ButtonState::Hold);
            }
            _ => self.core.set_button(Control::Key(key), state),
        }
    }

    /// The click that captures the mouse does nothing else, unless it may be refused again. The
    /// button's release captures too, since a click that brings focus may come before the focus does.
    pub(super) fn click(&mut self, button: MouseButton, is_pressed: bool) {
        let was_captured = self.pointer.is_captured();
        self.may_capture |= button == MouseButton::Left && self.core.wants_mouse();
        self.update_pointer();
        let is_capturing = self.pointer.is_captured() && !was_captured && !self.was_refused;
        let state = match (is_pressed, is_capturing) {
            (true, false) => ButtonState::Press,
            (true, true) => ButtonState::Hold,
            (false, _) => ButtonState::Release,
        };
        self.core.set_button(Control::Mouse(button), state);
    }

    pub(super) fn update_pointer(&mut self) {
        match (self.may_capture && self.core.wants_mouse(), self.pointer.is_captured()) {
            (true, false) => {
                self.pointer.capture(self.screen.window());
                self.may_capture = self.pointer.is_captured();
            }
            (false, true) => self.pointer.release(self.screen.window()),
            _ => {}
        }
    }

    /// Updates the window after the core has been given any input.
    pub(super) fn after_input(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        // In play the next frame is coming anyway, and out of focus no input changes the frame.
        self.up_to_date &= self.core.is_animating() || !self.focused;
        self.handle_requests(event_loop)
    }
}
