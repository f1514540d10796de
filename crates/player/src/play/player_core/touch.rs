//! Touch routing. A gesture goes to the menu if one is open, and otherwise to the core or the next
//! tick.

use glam::IVec2;
use twinray_game::Mode;
use twinray_scene::pixel_under;
use twinray_shell::InputAction;
use twinray_view::View;

use super::{Device, PlayerCore};
use crate::play::touch::{Gesture, TouchButton, TouchEvent, TouchLayout, TouchScreen};

/// The mouse counts that a drag of one point equals. A drag of 256 points is a quarter turn.
const COUNTS_PER_POINT: i32 = 4;
/// The least height of a menu's row, in points.
const ROW_HEIGHT: i32 = 40;

impl PlayerCore {
    /// Takes a finger's event, in a window that has `scale_factor` pixels to a point.
    #[expect(clippy::float_arithmetic, reason = "the system gives its scale factor as a float")]
    pub(in crate::play) fn touch(&mut self, event: TouchEvent, scale_factor: f64) {
        self.touch_scale = (100.0 * scale_factor).round() as i32;
        if event.phase == winit::event::TouchPhase::Started {
            self.set_last_device(Device::Touch);
        }
        if !self.is_active || !self.uses_touch() {
            return;
        }
        let layout = self.touch_layout();
        let pixel = pixel_under(event.position, self.frame_size, self.size);
        let gesture = self.touches.handle(event, &layout);
        self.apply_held_touches();
        let has_choices =
            self.presentation.simulation().page().is_some_and(|it| !it.choices.is_empty());
        match gesture {
            Some(Gesture::Press(InputAction::TurnPage)) if has_choices => self.choose_at(pixel),
            Some(Gesture::Press(action)) => {
                self.controls.press(action);
                self.run_action(action);
            }
            Some(Gesture::Look(step)) if !self.is_replay() => {
                let counts = 100.0 * f64::from(COUNTS_PER_POINT) / f64::from(layout.pixels(100));
                self.controls
                    .add_mouse_motion((f64::from(step.x) * counts, f64::from(step.y) * counts));
            }
            Some(Gesture::MenuTouch) => self.update_menu(|menu| menu.touch(pixel)),
            Some(Gesture::MenuDrag(offset)) => {
                let offset = offset.map(|part| layout.in_frame(part));
                self.update_menu(|menu| menu.touch_moved(pixel, offset));
            }
            Some(Gesture::MenuLift { is_tap }) => self.with_menu(|menu| menu.touch_ended(is_tap)),
            Some(Gesture::Look(_)) | None => {}
        }
    }

    /// Whether the touch controls are shown.
    pub(in crate::play) fn uses_touch(&self) -> bool {
        self.last_device == Device::Touch
    }

    /// Forgets the fingers, and lets go of all that they hold.
    pub(super) fn release_touches(&mut self) {
        self.touches.release_all();
        self.apply_held_touches();
    }

    /// Lets go of all that the fingers hold, until they are lifted and land again.
    pub(super) fn cancel_touches(&mut self) {
        self.touches.cancel_roles();
        self.apply_held_touches();
    }

    fn apply_held_touches(&mut self) {
        if !self.uses_touch() {
            return;
        }
        let (walk, is_running) = self.touches.stick(&self.touch_layout());
        let is_isometric = self.presentation.view == View::Isometric;
        self.controls.sticks = [walk, if is_isometric { self.touches.aim() } else { IVec2::ZERO }];
        // With always-run, holding the run key would walk.
        self.controls.hold(InputAction::Run, is_running && !self.controls.always_run);
        self.controls.hold(InputAction::Fire, self.touches.is_down(TouchButton::Fire));
        self.controls.hold(InputAction::Crouch, self.touches.is_down(TouchButton::Crouch));
    }

    pub(super) fn touch_layout(&self) -> TouchLayout {
        TouchLayout::new(self.touch_screen(), self.frame_size, self.size, self.touch_scale)
    }

    pub(super) fn touch_screen(&self) -> TouchScreen {
        match self.state().mode() {
            _ if self.menu.is_some() => TouchScreen::Menu,
            _ if self.is_replay() => TouchScreen::Replay,
            Mode::Dialog => TouchScreen::Dialog,
            Mode::Cutscene => TouchScreen::Cutscene,
            Mode::Dead => TouchScreen::Dead { can_load: self.offered_slot.is_some() },
            Mode::Playing | Mode::Transition | Mode::Paused => {
                let player = &self.presentation.simulation().prepared().rules.player;
                TouchScreen::Playing { can_jump: player.jump > 0, can_crouch: player.crouch }
            }
        }
    }
}

/// The least height of a menu's row that a finger can choose, in pixels of the frame.
pub(super) fn row_height(layout: &TouchLayout) -> i32 {
    layout.in_frame(layout.pixels(ROW_HEIGHT))
}
