//! A UI test driver. It sends imgui mouse and key events, and finds widgets by the text and shapes
//! that were drawn. So the editor needs no hooks for these tests.

mod drawn_frame;

use std::cell::{OnceCell, RefCell};
use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::Vec2;
use imgui::{Condition, Context, DrawData, Io, Key, MouseButton, Ui};

use drawn_frame::{DrawnFrame, GlyphTable};
pub use twinray_studio::widgets::UiRect;

/// imgui allows one context at a time.
static CONTEXT_LOCK: Mutex<()> = Mutex::new(());

/// A function that draws one frame of the UI under test.
type Draw<S> = Box<dyn FnMut(&Ui, &mut S)>;

/// A driver that runs a UI over a state. Each action runs enough frames for the UI to settle.
pub struct Driver<S> {
    /// What the interface edits.
    pub state: S,
    /// Whether an item was active at the end of the last frame.
    pub is_active: bool,
    draw: Draw<S>,
    glyphs: GlyphTable,
    /// The last frame's text and shapes, read on first use.
    drawn_frame: OnceCell<DrawnFrame>,
    mouse: Vec2,
    context: RefCell<Context>,
    _lock: MutexGuard<'static, ()>,
}

impl<S> Driver<S> {
    /// `set_up` may add fonts and a theme, and `draw` makes its own windows.
    pub fn new(
        size: [f32; 2],
        set_up: impl FnOnce(&mut Context) -> S,
        draw: impl FnMut(&Ui, &mut S) + 'static,
    ) -> Self {
        let _lock = CONTEXT_LOCK.lock().unwrap_or_else(PoisonError::into_inner);
        let mut context = Context::create();
        context.set_ini_filename(None);
        context.io_mut().display_size = size;
        let state = set_up(&mut context);
        context.fonts().build_rgba32_texture();
        let (glyphs, drawn_frame) = (GlyphTable::learn(&mut context), OnceCell::new());
        let (draw, mouse, context) = (Box::new(draw), Vec2::ZERO, context.into());
        let mut driver =
            Self { state, is_active: false, draw, glyphs, drawn_frame, mouse, context, _lock };
        driver.frames(3);
        driver
    }

    /// Runs `draw` in one window that fills the display.
    pub fn in_window(
        size: [f32; 2],
        set_up: impl FnOnce(&mut Context) -> S,
        mut draw: impl FnMut(&Ui, &mut S) + 'static,
    ) -> Self {
        Self::new(size, set_up, move |ui, state| {
            let window = ui.window("test").title_bar(false).resizable(false).movable(false);
            let window = window.position([0.0; 2], Condition::Always);
            window.size(size, Condition::Always).build(|| draw(ui, state));
        })
    }

    /// The context, between frames.
    pub fn context(&mut self) -> &mut Context {
        self.context.get_mut()
    }

    /// Gives `act` the state and the context, as the window does after it has drawn a frame.
    pub fn between_frames(&mut self, act: impl FnOnce(&mut S, &mut Context)) {
        act(&mut self.state, self.context.get_mut());
    }

    /// Runs one frame of a sixtieth of a second, and gives its triangles to `look`.
    pub fn frame_with<R>(&mut self, look: impl FnOnce(&DrawData, &mut S) -> R) -> R {
        self.io().delta_time = 1.0 / 60.0;
        let ui = self.context.get_mut().new_frame();
        (self.draw)(ui, &mut self.state);
        self.is_active = ui.is_any_item_active();
        self.drawn_frame.take();
        look(self.context.get_mut().render(), &mut self.state)
    }

    /// Runs `count` frames.
    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.frame_with(|_, _| ()));
    }

    /// Every line of text that is shown, from the back to the front.
    pub fn texts(&self) -> Vec<&str> {
        self.drawn_frame().texts.iter().map(|(text, _)| text.as_str()).collect()
    }

    /// The rectangles of those lines.
    pub fn text_places(&self) -> Vec<UiRect> {
        self.drawn_frame().texts.iter().map(|&(_, rect)| rect).collect()
    }

    /// Whether any line contains `part`.
    pub fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    /// Everywhere that exactly `text` is shown, from the back to the front.
    pub fn find_all(&self, text: &str) -> Vec<UiRect> {
        self.drawn_frame()
            .texts
            .iter()
            .filter(|(shown, _)| shown == text)
            .map(|&(_, rect)| rect)
            .collect()
    }

    /// The foremost place where exactly `text` is shown.
    #[track_caller]
    pub fn find(&self, text: &str) -> UiRect {
        let Some(rect) = self.find_all(text).pop() else {
            panic!("{text:?} is not among {:?}", self.texts())
        };
        rect
    }

    /// The nearest text to the right of `label` on its line, and its place: a row's value.
    #[track_caller]
    pub fn beside(&self, label: &str) -> (String, UiRect) {
        let label = self.find(label);
        let is_beside = |rect: &UiRect| {
            rect.min.x > label.max.x && (rect.min.y..rect.max.y).contains(&label.centre().y)
        };
        let texts = self.drawn_frame().texts.iter().filter(|(_, rect)| is_beside(rect));
        texts.min_by(|a, b| a.1.min.x.total_cmp(&b.1.min.x)).expect("text beside the label").clone()
    }

    /// The bounds of every shape whose first corner has this colour, in the order of drawing.
    pub fn shapes(&self, colour: [f32; 4]) -> Vec<UiRect> {
        let colour = colour.map(|channel| (channel * 255.0).round() as u8);
        self.drawn_frame()
            .shapes
            .iter()
            .filter(|shape| shape.0 == colour)
            .map(|shape| shape.1)
            .collect()
    }

    /// Moves the mouse at once.
    pub fn move_to(&mut self, point: impl Into<Vec2>) {
        self.mouse = point.into();
        let position = self.mouse.to_array();
        self.io().add_mouse_pos_event(position);
        self.frames(2);
    }

    /// Presses or releases a mouse button.
    pub fn button(&mut self, button: MouseButton, down: bool) {
        self.io().add_mouse_button_event(button, down);
        self.frames(if down { 1 } else { 3 });
    }

    /// Presses the left button at a point, and keeps it down. It is never half a double click.
    pub fn press(&mut self, point: impl Into<Vec2>) {
        self.move_to(point);
        let patience = std::mem::take(&mut self.io().mouse_double_click_time);
        self.button(MouseButton::Left, true);
        self.io().mouse_double_click_time = patience;
    }

    /// Moves the mouse in a few steps.
    pub fn glide_to(&mut self, point: impl Into<Vec2>) {
        let (from, to) = (self.mouse, point.into());
        (1..=4).for_each(|step| self.move_to(from.lerp(to, step as f32 / 4.0)));
    }

    /// Lets the left button go.
    pub fn release(&mut self) {
        self.button(MouseButton::Left, false);
    }

    /// Clicks a point, or the centre of a [`UiRect`].
    pub fn click(&mut self, point: impl Into<Vec2>) {
        self.press(point);
        self.release();
    }

    /// Clicks the foremost place where `text` is shown.
    #[track_caller]
    pub fn click_on(&mut self, text: &str) {
        self.click(self.find(text));
    }

    /// Clicks twice.
    pub fn double_click(&mut self, point: impl Into<Vec2>) {
        self.click(point);
        self.button(MouseButton::Left, true);
        self.release();
    }

    /// Clicks the right button.
    pub fn right_click(&mut self, point: impl Into<Vec2>) {
        self.move_to(point);
        self.button(MouseButton::Right, true);
        self.button(MouseButton::Right, false);
    }

    /// Drags with the left button.
    pub fn drag(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) {
        self.press(from);
        self.glide_to(to);
        self.release();
    }

    /// Turns the wheel away from the user.
    pub fn scroll(&mut self, notches: f32) {
        self.io().add_mouse_wheel_event([0.0, notches]);
        self.frames(2);
    }

    /// Presses or releases a key. Modifiers are `Key::ModCtrl` and its like.
    pub fn hold(&mut self, key: Key, down: bool) {
        self.io().add_key_event(key, down);
        self.frames(1);
    }

    /// Presses `keys` in order, and lets them go.
    pub fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.hold(key, true));
        keys.iter().rev().for_each(|&key| self.hold(key, false));
        self.frames(1);
    }

    /// Types a character a frame.
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.io().add_input_character(character);
            self.frames(1);
        }
    }

    /// Replaces what is in the text or number field at `point`, and presses Enter.
    pub fn enter(&mut self, point: impl Into<Vec2>, text: &str) {
        self.double_click(point);
        let command = if self.io().config_mac_os_behaviors { Key::ModSuper } else { Key::ModCtrl };
        self.keys(&[command, Key::A]);
        self.type_text(text);
        self.keys(&[Key::Enter]);
    }

    fn io(&mut self) -> &mut Io {
        self.context().io_mut()
    }

    fn drawn_frame(&self) -> &DrawnFrame {
        self.drawn_frame
            .get_or_init(|| DrawnFrame::of(self.context.borrow_mut().render(), &self.glyphs))
    }
}
