//! Drawing a menu.

use glam::IVec2;
use twinray_fixed::FULL;
use twinray_font::GlyphSet;
use twinray_grid::Rect;
use twinray_level::Word;
use twinray_scene::Scene;
use twinray_shell::{Bindings, InputAction};

use super::layout::MenuLayout;
use super::pages::{MenuRow, PageContent, PageStyle, RowKind};
use super::{Menu, PageId};
use crate::play::settings::SettingId;
use crate::play::ui::{Align, UiPainter, UiStyle};

impl Menu {
    pub(in crate::play) fn paint(&mut self, scene: &mut Scene, style: &UiStyle) {
        self.size = scene.draw_list.size();
        self.context.font = GlyphSet::clone(&style.font);
        self.select(self.cursor.row);
        let (content, whole) = (self.content(), Rect::from_size(IVec2::ZERO, self.size));
        let layout = self.layout(&content);
        let ui = &mut UiPainter::new(scene, style, layout.unit);
        // The picture's options show their effect on the world, so nothing hides that.
        let shows_world = self.cursor.page == PageId::Picture;
        let is_covered = self.is_title()
            && !shows_world
            && ui.theme.cover(ui.draw_list, &ui.theme.title.picture);
        if content.style == PageStyle::Title {
            ui.tint(whole, ui.colours.background, if is_covered { 0 } else { FULL / 4 });
            title_screen(ui, &layout, &content.heading);
        } else {
            let dimming = if shows_world { 0 } else { FULL * 3 / 8 };
            ui.tint(whole, ui.colours.background, dimming);
            panel(ui, &layout, &content.heading);
        }
        for (line, row) in content.rows[self.cursor.top..][..layout.visible_rows].iter().enumerate()
        {
            self.paint_row(ui, &layout, content.style, line, row);
        }
        self.paint_scroll_bar(ui, &layout, content.rows.len() as i32);
        self.paint_hint(ui, &layout, &content);
    }

    fn paint_row(
        &self,
        ui: &mut UiPainter<'_>,
        layout: &MenuLayout,
        style: PageStyle,
        line: usize,
        row: &MenuRow,
    ) {
        let (area, unit) = (layout.line(line), layout.unit);
        let is_selected = self.cursor.top + line == self.cursor.row;
        let colour = match row.kind {
            RowKind::Disabled => ui.colours.disabled,
            _ if is_selected => ui.colours.bright,
            _ => ui.colours.text,
        };
        if style != PageStyle::Table {
            if is_selected {
                ui.tint_faded(area, ui.colours.accent, FULL / 4);
                let reach = IVec2::X * (ui.width(&row.label) / 2 + 8 * unit);
                ui.arrow(area.centre() - reach, 1, ui.colours.accent);
                ui.arrow(area.centre() + reach, -1, ui.colours.accent);
            }
            return ui.text(area, Align::Centre, colour, &row.label);
        }
        if is_selected {
            ui.tint(area, ui.colours.accent, FULL / 6);
            ui.fill(area.with_width(2 * unit), ui.colours.accent);
        }
        let text = area.inset(6 * unit, 0);
        ui.text(layout.label_box(line, row, ui.font), Align::Left, colour, &row.label);
        let accent = if is_selected { ui.colours.accent } else { ui.colours.faint };
        ui.text(text, Align::Right, accent, &row.detail);
        match row.kind {
            RowKind::Setting(setting) if setting.is_slider() => {
                let value = setting.get(&self.settings);
                slider(ui, layout.value_box(line), setting, value, is_selected);
                ui.text(text, Align::Right, accent, &setting.text(value, &self.context.words));
            }
            RowKind::Setting(setting) => {
                let value_box = layout.value_box(line);
                let value = setting.text(setting.get(&self.settings), &self.context.words);
                ui.text(value_box, Align::Centre, colour, &value);
                for direction in [-1, 1] {
                    let centre = value_box.centre()
                        + IVec2::X * direction * (value_box.size().x / 2 - 2 * unit);
                    ui.arrow(
                        centre,
                        direction,
                        if is_selected { ui.colours.accent } else { ui.colours.edge },
                    );
                }
            }
            RowKind::Binding(action) => self.paint_controls(ui, layout, line, action),
            _ => {}
        }
    }

    fn paint_controls(
        &self,
        ui: &mut UiPainter<'_>,
        layout: &MenuLayout,
        line: usize,
        action: InputAction,
    ) {
        for column in 0..Bindings::COLUMNS {
            let cell = layout.cell(line, column).inset(0, layout.unit);
            let is_selected =
                (self.cursor.top + line, column) == (self.cursor.row, self.cursor.column);
            let control = self.settings.bindings.shown(action, column);
            let name = control.map(|control| self.context.words.control(control));
            if is_selected {
                ui.fill(cell, if self.is_rebinding { ui.colours.bright } else { ui.colours.edge });
            } else {
                ui.tint(cell, ui.colours.bright, FULL / 20);
            }
            let (colour, text) = match name.as_deref() {
                _ if is_selected && self.is_rebinding => (ui.colours.edge, "?"),
                name if is_selected => (ui.colours.bright, name.unwrap_or("·")),
                Some(name) => (ui.colours.text, name),
                None => (ui.colours.disabled, "·"),
            };
            ui.text(cell, Align::Centre, colour, text);
        }
    }

    fn paint_scroll_bar(&self, ui: &mut UiPainter<'_>, layout: &MenuLayout, rows: i32) {
        let (list, visible_rows) = (layout.list, layout.visible_rows as i32);
        if visible_rows < rows {
            let corner = list.min.with_x(list.max.x + layout.unit);
            let size = list.size().with_x(2 * layout.unit);
            ui.tint(Rect::from_size(corner, size), ui.colours.edge, FULL / 3);
            let corner = corner + IVec2::Y * size.y * self.cursor.top as i32 / rows;
            ui.fill(
                Rect::from_size(corner, size.with_y(size.y * visible_rows / rows)),
                ui.colours.accent,
            );
        }
    }

    fn paint_hint(&self, ui: &mut UiPainter<'_>, layout: &MenuLayout, content: &PageContent) {
        let (row, footer) = (&content.rows[self.cursor.row], layout.footer);
        if footer.size().y == 0 {
            return;
        }
        let (hint, colour) = match &self.rebind_note {
            _ if self.is_rebinding => (
                self.context.words.fill(Word::PressControl, &[("action", &row.label)]),
                ui.colours.accent,
            ),
            Some(rebind_note) => (rebind_note.clone(), ui.colours.accent),
            None => (row.hint.clone(), ui.colours.faint),
        };
        let edge = Rect::from_size(footer.min, footer.size().with_y(layout.unit));
        ui.tint_faded(edge, ui.colours.edge, FULL / 2);
        ui.unit = layout.small_unit;
        let lines = Vec::from_iter(ui.font.wrap(&hint, ui.room(footer)).take(layout.hint_lines));
        ui.lines(footer, layout.hint_pitch, &lines, |ui, area, line| {
            ui.text(area, Align::Centre, colour, line);
        });
    }
}

/// The game's logo or its title, and a backing for the rows.
fn title_screen(ui: &mut UiPainter<'_>, layout: &MenuLayout, title: &str) {
    let (area, unit) = (layout.heading.inset(0, 12 * layout.unit), layout.unit);
    if !ui.theme.fit(ui.draw_list, &ui.theme.title.logo, area) {
        large_title(ui, area, title);
    }
    if ui.theme.frame(ui.draw_list, &ui.theme.menu, layout.panel, unit, FULL) {
        return;
    }
    let backing = layout.panel.inset(-50 * unit, 0);
    ui.tint_faded(backing, ui.colours.background, ui.theme.menu.opacity * FULL / 100);
    for y in [backing.min.y, backing.max.y] {
        let edge = Rect::from_size(backing.min.with_y(y), backing.size().with_y(unit));
        ui.tint_faded(edge, ui.colours.edge, FULL);
    }
}

/// `title`, as large as fits in `area`, over a line.
fn large_title(ui: &mut UiPainter<'_>, area: Rect, title: &str) {
    let (font, unit, mut lines) = (ui.font, ui.unit, Vec::new());
    let widest = title.split_whitespace().map(|word| font.width(word)).max().unwrap_or(0);
    let pitch = font.line_height(title);
    for scale in (unit..=5 * unit).rev() {
        ui.unit = scale;
        lines = font.wrap(title, ui.room(area)).collect();
        let fitting = (area.size().y / (pitch * scale)).max(0) as usize;
        let fits = lines.len() <= fitting && widest <= ui.room(area);
        lines.truncate(fitting);
        if fits {
            break;
        }
    }
    ui.lines(area, pitch, &lines, UiPainter::heading);
    let below = area.centre() + IVec2::Y * (pitch * ui.unit * lines.len() as i32 / 2 + 5 * unit);
    ui.unit = unit;
    divider(ui, below, 200 * unit);
}

fn panel(ui: &mut UiPainter<'_>, layout: &MenuLayout, heading: &str) {
    let (area, unit) = (layout.panel, layout.unit);
    let is_framed = ui.themed_panel(area, &ui.theme.menu);
    for size in
        [IVec2::new(7, 1) * unit, IVec2::new(1, 7) * unit].into_iter().filter(|_| !is_framed)
    {
        for side in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            ui.fill(
                Rect::from_size(area.min + side * (area.size() - size), size),
                ui.colours.accent,
            );
        }
    }
    let below = layout.heading.centre().with_y(layout.heading.max.y - 2 * unit);
    divider(ui, below, layout.heading.size().x);
    let fitting = layout.heading.size().x / ui.font.width(heading).max(1);
    ui.unit = fitting.clamp(unit, 2 * unit);
    ui.heading(layout.heading, heading);
    ui.unit = unit;
}

/// A line that fades at its ends, with a diamond in the middle.
fn divider(ui: &mut UiPainter<'_>, centre: IVec2, width: i32) {
    ui.tint_faded(
        Rect::centred(centre, IVec2::new(width, ui.unit)),
        ui.colours.accent,
        FULL * 5 / 8,
    );
    for direction in [-1, 1] {
        ui.arrow(centre + IVec2::X * direction * ui.unit, direction, ui.colours.accent);
    }
}

fn slider(ui: &mut UiPainter<'_>, area: Rect, setting: SettingId, value: i32, is_selected: bool) {
    let ([min, max, _], unit) = (setting.range(), ui.unit);
    let track = Rect::centred(area.centre(), area.size().with_y(2 * unit));
    let filled = track.with_width(track.size().x * (value - min) / (max - min));
    ui.tint(track, ui.colours.bright, FULL / 7);
    ui.fill(filled, if is_selected { ui.colours.accent } else { ui.colours.edge });
    let knob = Rect::centred(track.centre().with_x(filled.max.x), IVec2::new(3, 8) * unit);
    ui.fill(knob, if is_selected { ui.colours.bright } else { ui.colours.text });
}
