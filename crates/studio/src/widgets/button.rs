//! Buttons and tooltips. Icons are drawn, so that they need no glyphs of the font.

use glam::{Vec2, vec2};
use imgui::{ItemHoveredFlags, StyleColor, Ui};

use super::painter::{Painter, UiRect};
use super::set;

/// Shows a tooltip while the last item is hovered, even if it is disabled.
pub(crate) fn tooltip(ui: &Ui, text: &str) {
    if !text.is_empty()
        && ui.is_item_hovered_with_flags(ItemHoveredFlags::ALLOW_WHEN_DISABLED)
        && !ui.is_any_item_active()
    {
        show_tooltip(ui, text);
    }
}

/// Shows a tooltip now.
pub(super) fn show_tooltip(ui: &Ui, text: &str) {
    ui.tooltip(|| {
        let _wrap = ui.push_text_wrap_pos_with_pos(ui.current_font_size() * 24.0);
        ui.text(text);
    });
}

/// Dimmed text that wraps.
pub(crate) fn note(ui: &Ui, text: &str) {
    let _colour = ui.push_style_color(StyleColor::Text, ui.style_color(StyleColor::TextDisabled));
    let _wrap = ui.push_text_wrap_pos();
    ui.text(text);
}

/// A button with a tooltip. With a `disabled_reason` it is disabled, and that is its tooltip.
pub(crate) fn button(ui: &Ui, label: &str, help: &str, disabled_reason: Option<&str>) -> bool {
    let disabled = ui.begin_disabled(disabled_reason.is_some());
    let is_pressed = ui.button(label);
    disabled.end();
    tooltip(ui, disabled_reason.unwrap_or(help));
    is_pressed
}

/// A button that stays lit while `is_on`. Returns whether it was pressed.
pub(super) fn toggle(ui: &Ui, label: &str, help: &str, is_on: bool) -> bool {
    let lit = |part| ui.push_style_color(part, ui.style_color(StyleColor::HeaderActive));
    let _lit = is_on.then(|| [StyleColor::Button, StyleColor::ButtonHovered].map(lit));
    button(ui, label, help, None)
}

/// A row of buttons, each with its label and its tooltip, of which the `selected` one is lit.
pub(super) fn tab_row<'a>(
    ui: &Ui,
    selected: &mut usize,
    tabs: impl IntoIterator<Item = (impl AsRef<str>, &'a str)>,
) {
    for (index, (label, help)) in tabs.into_iter().enumerate() {
        let label = literal_label(label.as_ref());
        if index > 0 {
            same_line_or_wrap(ui, ui.calc_text_size(&label)[0] / ui.current_font_size() + 1.0);
        }
        if toggle(ui, &label, help, index == *selected) {
            *selected = index;
        }
    }
}

/// A button that puts `value` back to the `built_in` one. Returns whether it did.
pub(super) fn reset_button<T: Clone + PartialEq>(
    ui: &Ui,
    help: &str,
    value: &mut T,
    built_in: &T,
) -> bool {
    let same = (value == built_in).then_some("It has the built-in values.");
    button(ui, "Reset", help, same) && set(value, built_in.clone())
}

/// `text` as a label. imgui would hide everything from a `##` on, so that is shown with a space in it.
pub(crate) fn literal_label(text: &str) -> String {
    text.replace("##", "# #").replace("##", "# #")
}

/// Stays on the line if `ems` more fit there.
pub(super) fn same_line_or_wrap(ui: &Ui, ems: f32) {
    ui.same_line();
    if ui.content_region_avail()[0] < ems * ui.current_font_size() {
        ui.new_line();
    }
}

/// An icon that is drawn from shapes, and not from the font.
#[derive(Clone, Copy, Debug)]
pub(super) enum DrawnIcon {
    Play,
    Pause,
    Rewind,
    Up,
    Down,
    Remove,
}

/// A square button.
pub(super) fn icon_button(ui: &Ui, icon: DrawnIcon, help: &str, is_enabled: bool) -> bool {
    let disabled = ui.begin_enabled(is_enabled);
    let is_pressed = ui.button_with_size(format!("##{icon:?}"), [ui.frame_height(); 2]);
    disabled.end();
    tooltip(ui, help);
    let painter = Painter::new(ui);
    let rgba = painter.style(if is_enabled { StyleColor::Text } else { StyleColor::TextDisabled });
    let centre = UiRect::of_item(ui).centre();
    let at = |x: f32, y: f32| centre + vec2(x, y) * painter.em * 0.3;
    let arrow = |direction: Vec2| {
        let corners =
            [direction, direction.perp() - direction * 0.7, -direction.perp() - direction * 0.7];
        painter.polygon(corners.map(|corner| at(corner.x, corner.y)), rgba);
    };
    let bar = |x: f32| {
        painter.fill(UiRect { min: at(x, -1.0).round(), max: at(x + 0.6, 1.0).round() }, rgba);
    };
    match icon {
        DrawnIcon::Play => arrow(Vec2::X),
        DrawnIcon::Up => arrow(Vec2::NEG_Y),
        DrawnIcon::Down => arrow(Vec2::Y),
        DrawnIcon::Pause => [-0.9, 0.3].into_iter().for_each(bar),
        DrawnIcon::Rewind => {
            bar(-1.3);
            arrow(Vec2::NEG_X);
        }
        DrawnIcon::Remove => {
            for x in [-0.8, 0.8] {
                painter.path([at(x, -0.8) - 0.5, at(-x, 0.8) - 0.5], 1.5, rgba);
            }
        }
    }
    is_pressed
}
