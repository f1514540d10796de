//! The property grid: a label on the left, a field on the right, and a tooltip over both.

use std::ops::RangeInclusive;

use glam::{Vec2, vec2};
use imgui::{StyleColor, Ui};
use twinray_fixed::{Angle, Rgb};

use super::button::{DrawnIcon, icon_button, note, show_tooltip, tooltip};
use super::painter::{Painter, UiRect};
use super::{
    FieldNumber, WidgetHost, angle_field, choice_field, colour_field, name_field, number_field,
    optional_name_field, set, span_field,
};

/// A row of a property grid. Each field method draws the row, and returns whether it changed the
/// value. The label is also its imgui id.
#[must_use]
#[derive(Clone, Copy)]
pub struct PropertyRow<'a> {
    ui: &'a Ui,
    label: &'a str,
    help: &'a str,
    unit: &'a str,
    is_bare: bool,
}

/// Begins a [`PropertyRow`].
pub fn row<'a>(ui: &'a Ui, label: &'a str, help: &'a str) -> PropertyRow<'a> {
    PropertyRow { ui, label, help, unit: "", is_bare: false }
}

/// A bare field for several lines of text.
pub(super) fn text_area(ui: &Ui, text: &mut String, limit: usize) -> bool {
    let (mut typed, width) = (text.clone(), ui.content_region_avail()[0].max(1.0));
    let lines = (text.split('\n').count() + 1).min(12);
    let size = [width, ui.text_line_height() * lines as f32 + ui.frame_height() * 0.5];
    let changed = ui.input_text_multiline("##page", &mut typed, size).build()
        && set(text, truncate_text(ui, &typed, limit));
    // imgui's field does not wrap, so a long line can be read only here.
    if ui.calc_text_size(&*text)[0] > width {
        note(ui, text);
    }
    changed
}

/// `typed`, cut to `limit` characters, with a word to the user if it was longer.
fn truncate_text(ui: &Ui, typed: &str, limit: usize) -> String {
    if typed.chars().count() > limit {
        show_tooltip(ui, &format!("Only the first {limit} characters are kept."));
    }
    typed.chars().take(limit).collect()
}

/// The start of `label` and an ellipsis, if all of it is wider than `width`.
fn shortened(ui: &Ui, label: &str, width: f32) -> Option<String> {
    let fits = |text: &str| ui.calc_text_size(text)[0] <= width;
    if fits(label) {
        return None;
    }
    let starts = label.char_indices().map(|(end, _)| format!("{}…", label[..end].trim_end()));
    Some(starts.take_while(|start| fits(start)).last().unwrap_or_default())
}

/// Narrows the next field to leave space for this many square buttons.
pub(super) fn reserve_buttons(ui: &Ui, buttons: u8) {
    let each = ui.frame_height() + ui.current_font_size() * 0.25;
    ui.set_next_item_width((ui.calc_item_width() - each * f32::from(buttons)).max(1.0));
}

/// Continues on the same line, with a small gap.
pub(super) fn same_line_tight(ui: &Ui) {
    ui.same_line_with_spacing(0.0, ui.current_font_size() * 0.25);
}

impl<'a> PropertyRow<'a> {
    /// Sets the unit that is shown after its numbers.
    pub fn unit(self, unit: &'a str) -> Self {
        Self { unit, ..self }
    }

    /// The same with no label, to go on beside the last item of the row that is being shown.
    pub(super) fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    /// Any field. The width of an item is set to what is left of the line.
    pub fn with<R>(self, field: impl FnOnce() -> R) -> R {
        let Self { ui, label, help, .. } = self;
        // imgui reads past the end of an empty id.
        let (_id, painter) = (ui.push_id(format!("row {label}")), Painter::new(ui));
        if self.is_bare {
            same_line_tight(ui);
        } else {
            // The column is measured from the window, so that indented rows line up with others.
            let (left, right) = (ui.cursor_pos()[0], ui.content_region_max()[0]);
            let column = (right * 0.38).min(painter.em * 12.0).round();
            ui.dummy([(column - left).max(painter.em), ui.frame_height()]);
            let (cell, ink) = (UiRect::of_item(ui), painter.style(StyleColor::Text));
            let room = UiRect { max: cell.max - Vec2::X * painter.em * 0.2, ..cell };
            let short = shortened(ui, label, room.size().x);
            let whole = short.as_ref().map(|_| format!("{label}\n{help}"));
            tooltip(ui, whole.as_deref().map_or(help, str::trim_end));
            let shown = short.as_deref().unwrap_or(label);
            painter.within(room).text(cell.at(0.0, 0.5), [0.0, 0.5], ink, shown);
            ui.same_line_with_spacing(0.0, 0.0);
        }
        let _width = ui.push_item_width(ui.content_region_avail()[0].max(1.0));
        ui.group(field)
    }

    /// A whole number or a `Fixed`.
    pub fn number<T: FieldNumber>(self, value: &mut T, range: RangeInclusive<T>) -> bool {
        let help = self.explain(&range);
        PropertyRow { help: &help, ..self }
            .with(|| number_field(self.ui, "number", value, range, self.unit))
    }

    /// A minimum and a maximum.
    pub fn span<T: FieldNumber>(self, ends: [&mut T; 2], range: RangeInclusive<T>) -> bool {
        let help = self.explain(&range);
        PropertyRow { help: &help, ..self }.with(|| span_field(self.ui, ends, range, self.unit))
    }

    /// Two numbers that do not depend on each other, such as a position.
    pub fn pair<T: FieldNumber>(
        self,
        [x, y]: [&mut T; 2],
        [across, down]: [RangeInclusive<T>; 2],
    ) -> bool {
        let Self { ui, unit, .. } = self;
        self.with(|| {
            let each = (ui.calc_item_width() - ui.current_font_size() * 0.25) / 2.0;
            let _width = ui.push_item_width(each.max(1.0));
            let changed = number_field(ui, "x", x, across, unit);
            same_line_tight(ui);
            changed | number_field(ui, "y", y, down, unit)
        })
    }

    /// An angle on the map.
    pub fn angle(self, angle: &mut Angle) -> bool {
        self.with(|| angle_field(self.ui, angle))
    }

    /// A tick box.
    pub fn flag(self, value: &mut bool) -> bool {
        self.with(|| self.ui.checkbox("##flag", value))
    }

    /// A line of at most `limit` characters.
    pub fn text(self, text: &mut String, limit: usize) -> bool {
        let (ui, mut typed) = (self.ui, text.clone());
        self.with(|| ui.input_text("##text", &mut typed).build())
            && set(text, truncate_text(ui, &typed, limit))
    }

    /// One of a few labelled values.
    pub fn choice<T: PartialEq + Clone>(self, value: &mut T, options: &[(T, &str)]) -> bool {
        self.with(|| choice_field(self.ui, value, options))
    }

    /// One of `names`, which is called only while the list is open.
    pub fn name(self, name: &mut String, names: impl FnOnce() -> Vec<String>) -> bool {
        self.with(|| name_field(self.ui, name, names))
    }

    /// One of `names`, or none.
    pub fn optional_name(
        self,
        name: &mut Option<String>,
        names: impl FnOnce() -> Vec<String>,
    ) -> bool {
        self.with(|| optional_name_field(self.ui, name, names))
    }

    /// A sound or none, with a button that plays it.
    pub fn sound(self, host: &dyn WidgetHost, sound: &mut Option<String>) -> bool {
        let ui = self.ui;
        self.with(|| {
            reserve_buttons(ui, 1);
            let changed = optional_name_field(ui, sound, || host.sounds());
            same_line_tight(ui);
            if let (true, Some(sound)) =
                (icon_button(ui, DrawnIcon::Play, "Listen", sound.is_some()), sound)
            {
                host.play(sound);
            }
            changed
        })
    }

    /// A swatch that opens the colour picker.
    pub fn colour(self, host: &dyn WidgetHost, colour: &mut Rgb) -> bool {
        self.with(|| colour_field(self.ui, host, colour, None))
    }

    fn explain<T: FieldNumber>(self, range: &RangeInclusive<T>) -> String {
        let [least, most] = [range.start(), range.end()].map(|end| {
            let written = format!("{:.*}", end.decimals(), end.to_float());
            written.strip_suffix(".00").unwrap_or(&written).to_owned()
        });
        let how = "Drag, or double-click to type.";
        format!("{}\nFrom {least} to {most}. {how}", self.help).trim_start().into()
    }
}

/// Indents `rows`, with a line down their side.
pub(super) fn indented<R>(ui: &Ui, rows: impl FnOnce() -> R) -> R {
    let painter = Painter::new(ui);
    let top = Vec2::from(ui.cursor_screen_pos()) + Vec2::X * (painter.em * 0.25).round();
    ui.indent_by(painter.em * 0.8);
    let result = rows();
    ui.unindent_by(painter.em * 0.8);
    let bottom = (ui.cursor_screen_pos()[1] - painter.em * 0.3).max(top.y);
    painter.line(top, vec2(top.x, bottom), painter.faint());
    result
}
