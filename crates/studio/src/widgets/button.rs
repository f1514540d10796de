//! Buttons and tooltips. Icons are drawn, so that they need no glyphs of the font.

use glam::{Vec2, vec2};
use imgui::{ItemHoveredFlags, StyleColor, Ui};

use super::paint::{Pen, Rect};

/// Explains the last item while the mouse rests on it, even if it is disabled.
pub(crate) fn tip(ui: &Ui, text: &str) {
    if !text.is_empty()
        && ui.is_item_hovered_with_flags(ItemHoveredFlags::ALLOW_WHEN_DISABLED)
        && !ui.is_any_item_active()
    {
        say(ui, text);
    }
}

/// Shows a tooltip now.
pub(super) fn say(ui: &Ui, text: &str) {
    ui.tooltip(|| {
        let _wrap = ui.push_text_wrap_pos_with_pos(ui.current_font_size() * 24.0);
        ui.text(text);
    });
}

/// A quiet remark that wraps.
pub(crate) fn note(ui: &Ui, text: &str) {
    let _colour = ui.push_style_color(StyleColor::Text, ui.style_color(StyleColor::TextDisabled));
    let _wrap = ui.push_text_wrap_pos();
    ui.text(text);
}

/// A button that explains itself. With an `obstacle` it is disabled, and gives that as the reason.
pub(crate) fn button(ui: &Ui, label: &str, explanation: &str, obstacle: Option<&str>) -> bool {
    let disabled = ui.begin_disabled(obstacle.is_some());
    let is_pressed = ui.button(label);
    disabled.end();
    tip(ui, obstacle.unwrap_or(explanation));
    is_pressed
}

/// A button that stays lit while `is_on`. Returns whether it was pressed.
pub(super) fn toggle(ui: &Ui, label: &str, explanation: &str, is_on: bool) -> bool {
    let lit = |part| ui.push_style_color(part, ui.style_color(StyleColor::HeaderActive));
    let _lit = is_on.then(|| [StyleColor::Button, StyleColor::ButtonHovered].map(lit));
    button(ui, label, explanation, None)
}

/// Stays on the line if `ems` more fit there.
pub(super) fn flow(ui: &Ui, ems: f32) {
    ui.same_line();
    if ui.content_region_avail()[0] < ems * ui.current_font_size() {
        ui.new_line();
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Icon {
    Play,
    Pause,
    Rewind,
    Up,
    Down,
    Remove,
}

/// A square button.
pub(super) fn icon_button(ui: &Ui, icon: Icon, explanation: &str, is_enabled: bool) -> bool {
    let disabled = ui.begin_enabled(is_enabled);
    let is_pressed = ui.button_with_size(format!("##{icon:?}"), [ui.frame_height(); 2]);
    disabled.end();
    tip(ui, explanation);
    let pen = Pen::new(ui);
    let ink = pen.style(if is_enabled { StyleColor::Text } else { StyleColor::TextDisabled });
    let centre = Rect::of_item(ui).at(0.5, 0.5);
    let at = |x: f32, y: f32| centre + vec2(x, y) * pen.em * 0.3;
    let arrow = |way: Vec2| {
        let corners = [way, way.perp() - way * 0.7, -way.perp() - way * 0.7];
        pen.polygon(corners.map(|corner| at(corner.x, corner.y)), ink);
    };
    let bar =
        |x: f32| pen.fill(Rect { min: at(x, -1.0).round(), max: at(x + 0.6, 1.0).round() }, ink);
    match icon {
        Icon::Play => arrow(Vec2::X),
        Icon::Up => arrow(Vec2::NEG_Y),
        Icon::Down => arrow(Vec2::Y),
        Icon::Pause => [-0.9, 0.3].into_iter().for_each(bar),
        Icon::Rewind => {
            bar(-1.3);
            arrow(Vec2::NEG_X);
        }
        Icon::Remove => {
            for x in [-0.8, 0.8] {
                pen.path([at(x, -0.8) - 0.5, at(-x, 0.8) - 0.5], 1.5, ink);
            }
        }
    }
    is_pressed
}
