//! Mouse input in menus.

use glam::IVec2;
use twinray_shell::Bindings;

use super::pages::RowKind;
use super::{Menu, MenuCommand};

impl Menu {
    /// Whether a slider is following the pointer.
    pub(in crate::play) fn is_dragging(&self) -> bool {
        self.is_dragging
    }

    /// The pointer has moved to `pixel` of the frame.
    pub(in crate::play) fn pointer_moved(&mut self, pixel: IVec2) {
        self.pointer = Some(pixel);
        if self.is_dragging {
            self.drag(pixel);
        } else if !self.is_rebinding {
            self.hover();
        }
    }

    /// Ends a drag, when the mouse's button is released.
    pub(in crate::play) fn end_drag(&mut self) {
        self.is_dragging = false;
    }

    /// Selects the row under the pointer, and returns whether there is one.
    pub(super) fn hover(&mut self) -> bool {
        let (content, top) = (self.content(), self.cursor.top);
        let layout = self.layout(&content);
        let Some(pixel) = self.pointer else { return false };
        let line = (0..layout.visible_rows).find(|&line| layout.line(line).contains(pixel));
        let Some(line) = line.filter(|line| content.rows[top + line].kind != RowKind::Disabled)
        else {
            return false;
        };
        self.select(top + line);
        self.cursor.column =
            (1..Bindings::COLUMNS).filter(|&it| layout.cell(line, it).min.x <= pixel.x).count();
        true
    }

    pub(super) fn click(&mut self) -> Option<MenuCommand> {
        let pixel = self.pointer.filter(|_| self.hover())?;
        self.click_selected(pixel)
    }

    /// Clicks the selected row, as far along it as `pixel` is.
    pub(super) fn click_selected(&mut self, pixel: IVec2) -> Option<MenuCommand> {
        let value_box = self.layout(&self.content()).value_box(0);
        // A slider's ends are easier to hit with a margin past them.
        let along = (pixel.x - value_box.min.x) * 100 / value_box.size().x.max(1);
        match self.row().kind {
            RowKind::Setting(setting) if setting.is_slider() && (-8..108).contains(&along) => {
                self.is_dragging = true;
                self.drag(pixel);
            }
            RowKind::Setting(setting) if (-8..25).contains(&along) => {
                setting.step(&mut self.settings, -1);
            }
            _ => return self.accept(),
        }
        None
    }

    fn drag(&mut self, pixel: IVec2) {
        let RowKind::Setting(setting) = self.row().kind else { return };
        let value_box = self.layout(&self.content()).value_box(0);
        let ([min, max, step], width) = (setting.range(), value_box.size().x.max(1));
        let steps = ((pixel.x - value_box.min.x) * (max - min) / step + width / 2) / width;
        setting.set(&mut self.settings, min + steps * step);
    }

    /// A notch of the wheel scrolls a long page under the pointer, or else moves the selection. It
    /// stops at the ends.
    pub(super) fn scroll(&mut self, direction: isize) {
        let (content, before) = (self.content(), self.cursor);
        let hidden = content.rows.len() - self.layout(&content).visible_rows;
        self.cursor.top = before.top.saturating_add_signed(2 * direction).min(hidden);
        if hidden == 0 || !self.hover() {
            self.cursor = before;
            self.navigate(IVec2::Y * direction as i32);
            if (self.cursor.row > before.row) != (direction > 0) {
                self.cursor = before;
            }
        }
    }
}
