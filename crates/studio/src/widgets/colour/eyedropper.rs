//! Takes a colour from anywhere in the window: drag from the button, or click it and then there.

use glam::Vec2;
use imgui::{Key, MouseButton, MouseCursor, Ui};
use twinray_fixed::Rgb;

use super::shade::hex;
use crate::widgets::Host;
use crate::widgets::button::toggle;
use crate::widgets::paint::{Pen, Rect, ink, mouse};

#[derive(Default)]
pub(super) struct Eyedropper {
    /// Whether the next click takes a colour.
    pub is_in_hand: bool,
}

impl Eyedropper {
    pub(super) fn show(&mut self, ui: &Ui, host: &dyn Host) -> Option<Rgb> {
        let how = "Click this and then anything in the window, or drag from here to there.";
        let is_pressed = toggle(ui, "Eyedropper", how, self.is_in_hand);
        let is_away = !Rect::of_item(ui).contains(mouse(ui));
        let is_dropped =
            ui.is_item_deactivated() || self.is_in_hand && ui.is_mouse_clicked(MouseButton::Left);
        let is_looking = is_away && (self.is_in_hand || ui.is_item_active() || is_dropped);
        let is_put_down = is_away && is_dropped
            || ui.is_key_pressed(Key::Escape)
            || ui.is_mouse_clicked(MouseButton::Right);
        self.is_in_hand = self.is_in_hand != is_pressed && !is_put_down;
        if !is_looking {
            return None;
        }
        host.keep_drawing();
        ui.set_mouse_cursor(Some(MouseCursor::Hand));
        let colour = host.pixel(mouse(ui))?;
        ui.tooltip(|| {
            ui.dummy(Vec2::splat(ui.text_line_height()).to_array());
            Pen::new(ui).fill(Rect::of_item(ui), ink(colour, u8::MAX));
            ui.same_line();
            ui.text(hex(colour, None));
        });
        is_dropped.then_some(colour)
    }
}
