//! Workarounds for input that imgui and its winit backend would lose or misread.

use imgui::{Io, Key};
use winit::dpi::{LogicalPosition, LogicalSize};
use winit::event::{ElementState, Ime as ImeEvent, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key as Meaning, KeyCode, NamedKey, PhysicalKey};
use winit::window::{Window, WindowId};

/// How far fingers go on a touchpad for one notch of a wheel, in points.
const NOTCH: f64 = 40.0;

/// How long a key is held before it repeats, in seconds. It is imgui's default.
const REPEAT_DELAY: f32 = 0.275;

macro_rules! letters {
    ($($code:ident $key:ident)*) => { [$((KeyCode::$code, Key::$key)),*] };
}

const LETTERS: [(KeyCode, Key); 26] = letters!(
    KeyA A KeyB B KeyC C KeyD D KeyE E KeyF F KeyG G KeyH H KeyI I KeyJ J KeyK K KeyL L KeyM M
    KeyN N KeyO O KeyP P KeyQ Q KeyR R KeyS S KeyT T KeyU U KeyV V KeyW W KeyX X KeyY Y KeyZ Z
);

/// The Latin letter in the position of a key that types a non-Latin one. imgui-winit-support uses
/// the typed letter, so it reports nothing for such keys.
pub(super) fn latin_key(event: &KeyEvent) -> Option<Key> {
    event.logical_key.to_text().filter(|text| !text.is_ascii())?;
    let is_here = |(code, _): &(KeyCode, Key)| event.physical_key == PhysicalKey::Code(*code);
    LETTERS.into_iter().find(is_here).map(|(_, key)| key)
}

/// Converts touchpad scrolling to notches. The backend would count each small step as a whole
/// notch.
pub(super) fn in_notches(delta: MouseScrollDelta, scale: f32) -> MouseScrollDelta {
    let MouseScrollDelta::PixelDelta(way) = delta else { return delta };
    let way = way.to_logical::<f64>(scale.into());
    MouseScrollDelta::LineDelta((way.x / NOTCH) as f32, (way.y / NOTCH) as f32)
}

/// Lets keys repeat only while the last key or button that changed is down. imgui may take some
/// frames to reach a release in its queue, and if those are slow it would repeat a mere tap.
pub(super) fn follow_in_repeat_delay(io: &mut Io, state: ElementState) {
    io.key_repeat_delay = if state.is_pressed() { REPEAT_DELAY } else { f32::MAX };
}

/// A workaround that keeps each key press with the modifiers that were down at the time. imgui
/// would process a key and a later Ctrl release in one frame, and so miss a quick Ctrl+V.
#[derive(Default)]
pub(super) struct ModifierSync {
    /// Whether a key has been pressed since the modifiers last changed.
    has_key: bool,
}

impl ModifierSync {
    /// To be called before `event` goes to imgui.
    pub(super) fn prepare(&mut self, io: &mut Io, event: &WindowEvent) {
        use NamedKey::{Alt, Control, Shift, Super};
        match event {
            WindowEvent::KeyboardInput { event, .. }
                if !matches!(event.logical_key, Meaning::Named(Alt | Control | Shift | Super)) =>
            {
                self.has_key |= event.state.is_pressed();
            }
            WindowEvent::KeyboardInput { .. } | WindowEvent::ModifiersChanged(_)
                if self.has_key =>
            {
                // imgui defers a key's second change, and all later events, to the next frame. A
                // dummy key press forces that.
                [true, false].into_iter().for_each(|down| io.add_key_event(Key::Pause, down));
                self.has_key = false;
            }
            _ => {}
        }
    }
}

/// The system's input method, which composes text from dead keys and for East Asian languages.
/// imgui's backend never turns it on. It is on only in a text field, or it would take shortcuts.
#[derive(Default)]
pub(super) struct Ime {
    enabled_in: Option<WindowId>,
}

impl Ime {
    /// To be called after each frame.
    pub(super) fn update(&mut self, io: &Io, window: &Window) {
        let wanted = io.want_text_input.then(|| window.id());
        if std::mem::replace(&mut self.enabled_in, wanted) != wanted {
            window.set_ime_allowed(wanted.is_some());
            // The list of candidates opens where the field was clicked.
            let [x, y] = io.mouse_pos.map(|part| part.max(0.0));
            window.set_ime_cursor_area(LogicalPosition::new(x, y), LogicalSize::new(1, 16));
        }
    }

    /// Gives imgui the text that has been composed.
    pub(super) fn type_text(io: &mut Io, event: &ImeEvent) {
        if let ImeEvent::Commit(text) = event {
            text.chars().for_each(|letter| io.add_input_character(letter));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// imgui allows one context at a time.
    static CONTEXT: std::sync::Mutex<()> = std::sync::Mutex::new(());

    #[test]
    fn a_quick_ctrl_a_selects_a_field_s_text() {
        let _lock = CONTEXT.lock();
        let (mut context, mut text) = (imgui::Context::create(), String::from("old"));
        context.set_ini_filename(None);
        context.io_mut().display_size = [400.0; 2];
        context.io_mut().config_mac_os_behaviors = false;
        context.fonts().build_rgba32_texture();
        let mut frames = |events: &dyn Fn(&mut Io)| {
            events(context.io_mut());
            for _ in 0..4 {
                let ui = context.new_frame();
                if ui.frame_count() == 1 {
                    ui.set_keyboard_focus_here();
                }
                ui.input_text("field", &mut text).build();
                context.render();
            }
        };
        frames(&|_| ());
        frames(&|io| io.add_key_event(Key::End, true));
        frames(&|io| io.add_key_event(Key::End, false));
        frames(&|io| io.add_key_event(Key::ModCtrl, true));
        frames(&|io| {
            io.add_key_event(Key::A, true);
            let released = WindowEvent::ModifiersChanged(Default::default());
            ModifierSync { has_key: true }.prepare(io, &released);
            io.add_key_event(Key::ModCtrl, false);
            io.add_key_event(Key::A, false);
        });
        frames(&|io| io.add_input_character('n'));
        assert_eq!(text, "n");
    }

    #[test]
    fn a_tap_is_not_repeated_by_slow_frames_and_a_held_key_is() {
        let _lock = CONTEXT.lock();
        let mut context = imgui::Context::create();
        context.set_ini_filename(None);
        (context.io_mut().display_size, context.io_mut().delta_time) = ([400.0; 2], 0.5);
        context.fonts().build_rgba32_texture();
        let mut presses = |events: &[(Key, ElementState)]| {
            for &(key, state) in events {
                follow_in_repeat_delay(context.io_mut(), state);
                context.io_mut().add_key_event(key, state.is_pressed());
            }
            let mut is_pressed = || {
                let is_pressed = context.new_frame().is_key_pressed(Key::Z);
                context.render();
                is_pressed
            };
            (0..5).filter(|_| is_pressed()).count()
        };
        let [down, up] = [ElementState::Pressed, ElementState::Released];
        let other = [(Key::Pause, down), (Key::Pause, up)];
        let tap = [&[(Key::Z, down)][..], &other, &other, &[(Key::Z, up)]].concat();
        assert_eq!(presses(&tap), 1);
        assert_eq!(presses(&[(Key::Z, down)]), 5);
    }

    #[test]
    fn a_touchpad_scrolls_by_how_far_the_fingers_go() {
        let travel = MouseScrollDelta::PixelDelta([0.0, -20.0].into());
        assert_eq!(in_notches(travel, 2.0), MouseScrollDelta::LineDelta(0.0, -0.25));
    }
}
