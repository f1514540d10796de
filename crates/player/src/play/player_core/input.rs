//! Input routing. A press goes to the menu if one is open, and otherwise to the core or the next
//! tick.

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_game::Input;
use twinray_level::Word;
use twinray_scene::pixel_under;
use twinray_shell::{Bindings, ButtonState, Control, InputAction, PadButton, PadEvent};
use twinray_view::View;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::{Device, PlayerCore, WindowRequest};
use crate::play::menu::{Menu, MenuCommand};
use crate::play::slots::QUICK;
use crate::play::touch::TouchButton;

impl PlayerCore {
    pub(in crate::play) fn set_button(&mut self, control: Control, state: ButtonState) {
        let is_accepted = self.is_active || state == ButtonState::Release;
        let is_new =
            self.controls.set_button(control, if is_accepted { state } else { ButtonState::Hold });
        let action = self.controls.bindings.action(control).filter(|_| is_new);
        if is_new {
            self.set_last_device(if control.is_pad() {
                Device::Pad
            } else {
                Device::KeyboardAndMouse
            });
        }
        if is_new && action.is_none() && self.run_playtest_key(control) {
            return;
        }
        let Some(menu) = &self.menu else {
            if is_new && control == Control::Mouse(MouseButton::Left) && !self.wants_mouse() {
                self.pixel().into_iter().for_each(|pixel| self.choose_at(pixel));
            }
            return action.into_iter().for_each(|action| self.run_action(action));
        };
        match (state, action) {
            (ButtonState::Release, _) if control == Control::Mouse(MouseButton::Left) => {
                self.update_menu(Menu::end_drag);
            }
            (ButtonState::Release, _) => {}
            (_, Some(action)) if !menu.is_rebinding() && works_in_menus(action, control) => {
                self.run_action(action);
            }
            _ if is_accepted => {
                // The pointer may not have moved since the menu was opened.
                let pixel = self.pixel().filter(|_| control == Control::Mouse(MouseButton::Left));
                self.with_menu(|menu| {
                    pixel.into_iter().for_each(|pixel| menu.pointer_moved(pixel));
                    menu.press(control, !is_new)
                });
            }
            _ => {}
        }
    }

    /// Returns whether `control` is one of the keys of a playtest that is running.
    fn run_playtest_key(&mut self, control: Control) -> bool {
        match (&mut self.playtest, control) {
            (Some(_), Control::Key(KeyCode::F10)) => self.requests.push(WindowRequest::Quit),
            (Some(overlay), Control::Key(KeyCode::F4)) => overlay.is_shown ^= true,
            _ => return false,
        }
        true
    }

    /// Picks the dialog's choice that is at `pixel`, if one is.
    pub(super) fn choose_at(&mut self, pixel: IVec2) {
        let choice = self.presentation.presenter.choice_at(pixel).filter(|_| self.in_dialog());
        choice.and_then(InputAction::choosing).into_iter().for_each(|it| self.controls.press(it));
    }

    /// A press and its release, as a notch of the wheel is.
    pub(in crate::play) fn tap(&mut self, control: Control) {
        self.set_button(control, ButtonState::Press);
        self.set_button(control, ButtonState::Release);
    }

    pub(super) fn run_action(&mut self, action: InputAction) {
        let has_game = !self.is_replay() && !self.menu.as_ref().is_some_and(Menu::is_title);
        match action {
            InputAction::Pause => self.pause(),
            InputAction::View => self.presentation.switch_view(),
            InputAction::Use if let Some(slot) = self.offered_slot => {
                self.run_command(MenuCommand::Load(slot));
            }
            InputAction::Automap => self.automap ^= true,
            InputAction::QuickSave if has_game => self.run_command(MenuCommand::Save(QUICK)),
            InputAction::QuickLoad if !self.is_replay() => {
                self.run_command(MenuCommand::Load(QUICK));
            }
            InputAction::Renderer => self.requests.push(WindowRequest::SwitchRenderer),
            InputAction::FrameTimes => self.change_setting(|it| it.frame_times ^= true),
            InputAction::Screenshot => self.requests.push(WindowRequest::Screenshot),
            _ => {}
        }
    }

    pub(in crate::play) fn pad(&mut self, event: PadEvent) {
        let is_in_dialog = self.is_playing() && self.in_dialog();
        match event {
            // In a dialog, the D-pad moves through the choices, whatever it is bound to.
            PadEvent::Button(PadButton::DPadUp, ButtonState::Press) if is_in_dialog => {
                self.controls.press(InputAction::PreviousWeapon);
            }
            PadEvent::Button(PadButton::DPadDown, ButtonState::Press) if is_in_dialog => {
                self.controls.press(InputAction::NextWeapon);
            }
            PadEvent::Button(button, state) => self.set_button(Control::Pad(button), state),
            PadEvent::Sticks(sticks) => {
                self.set_last_device(Device::Pad);
                self.controls.sticks = sticks;
            }
            PadEvent::Navigate(direction) if self.is_active => {
                self.update_menu(|menu| menu.navigate(direction));
            }
            PadEvent::Navigate(_) => {}
        }
    }

    /// Takes raw motion of the captured mouse.
    pub(in crate::play) fn mouse_moved(&mut self, delta: (f64, f64)) {
        if self.wants_mouse() {
            self.controls.add_mouse_motion(delta);
        }
    }

    /// Takes the pointer's position in the window. The same position again, as when the mouse is
    /// released, does not count as movement. Nor does any while a finger is down, which X11 reports
    /// as the pointer too.
    pub(in crate::play) fn pointer_moved(&mut self, position: IVec2) {
        if self.cursor.replace(position) != Some(position) && !self.touches.is_touched() {
            self.set_last_device(Device::KeyboardAndMouse);
            let pixel = self.pixel();
            self.update_menu(|menu| pixel.into_iter().for_each(|pixel| menu.pointer_moved(pixel)));
        }
    }

    /// The pixel of the frame that the pointer is over.
    fn pixel(&self) -> Option<IVec2> {
        self.cursor.map(|position| pixel_under(position, self.frame_size, self.size))
    }

    /// The input of the next tick. Where the pitch aims but cannot be seen, it is kept level.
    pub(super) fn take_input(&mut self) -> Input {
        let input = self.take_controls();
        if self.presentation.shows_pitch() || self.presentation.simulation().prepared().is_flat {
            return input;
        }
        Input { pitch: Fixed(-self.state().player.pitch.0), ..input }
    }

    fn take_controls(&mut self) -> Input {
        let in_dialog = self.in_dialog();
        // Forward and back move through the choices of a dialog, whichever way the player faces.
        if self.presentation.view == View::FirstPerson || in_dialog {
            return self.controls.take_input(in_dialog);
        }
        let cursor = self.cursor.filter(|_| self.last_device == Device::KeyboardAndMouse);
        let aim = cursor.and_then(|cursor| self.presentation.aim(cursor, self.size));
        self.controls.take_isometric_input(self.state().player.angle, aim)
    }

    pub(super) fn set_last_device(&mut self, device: Device) {
        if self.last_device != device {
            self.release_touches();
            self.last_device = device;
            self.update_prompts();
        }
    }

    /// Makes prompts name the controls of the last device used, if the action is bound on it.
    pub(super) fn update_prompts(&mut self) {
        let words = &self.presentation.simulation().prepared().rules.words;
        if self.uses_touch() {
            // Skip has a button that says so.
            self.prompts =
                [&words[Word::Tap], &words[TouchButton::Retry.label()], ""].map(String::from);
            return;
        }
        let (bindings, pad) = (&self.controls.bindings, Bindings::COLUMNS - 1);
        let columns = if self.last_device == Device::Pad { [pad, 0] } else { [0, pad] };
        self.prompts = [InputAction::Use, InputAction::Restart, InputAction::Skip].map(|action| {
            let control = columns.into_iter().find_map(|column| bindings.shown(action, column));
            control.map(|control| words.control(control)).unwrap_or_default()
        });
    }
}

/// Whether `action` also works while a menu is open. The menu's own controls take priority.
fn works_in_menus(action: InputAction, control: Control) -> bool {
    use InputAction::{FrameTimes, QuickLoad, QuickSave, Renderer, Screenshot};
    matches!(action, QuickSave | QuickLoad | Renderer | FrameTimes | Screenshot)
        && !Menu::is_reserved(control)
}
