//! A list of everything in the level.

use glam::IVec2;
use imgui::{ListClipper, MouseButton};
use lucide_icons::Icon;

use super::{Desk, form, naming, shortcuts};
use crate::document::{Object, cell_of};
use crate::hand::{Selection, Tool};
use crate::theme::{self, Colour};

#[derive(Default)]
pub(super) struct Outliner {
    filter: String,
    /// The selection of the last frame, to scroll to one that was made elsewhere.
    seen: Selection,
}

#[derive(Clone, Copy)]
enum Line {
    Level,
    Object(Object),
    Exit(usize),
}

impl Outliner {
    pub(super) fn show(&mut self, desk: &mut Desk<'_>) {
        let (ui, level) = (desk.ui, desk.level());
        ui.set_next_item_width(-1.0);
        ui.input_text("##filter", &mut self.filter).hint("Search").build();
        shortcuts::handle_delete(desk);
        let Some(_list) = ui.child_window("lines").begin() else { return };
        let exits = (0..level.transitions.len()).map(Line::Exit);
        let all =
            [Line::Level].into_iter().chain(Object::all(level).map(Line::Object)).chain(exits);
        let wanted = self.filter.trim().to_lowercase();
        let is_wanted =
            |line: &Line| wanted.is_empty() || line.face(desk).2.to_lowercase().contains(&wanted);
        let lines: Vec<Line> = all.filter(is_wanted).collect();

        let height = ui.text_line_height_with_spacing();
        if self.seen != desk.hand.selection
            && let Some(index) = lines.iter().position(|line| line.is_selected(desk))
        {
            let top = index as f32 * height;
            ui.set_scroll_y(ui.scroll_y().min(top).max(top + height - ui.window_size()[1]));
        }
        for index in ListClipper::new(lines.len() as i32).items_height(height).begin(ui).iter() {
            let _id = ui.push_id_int(index);
            lines[index as usize].show(desk);
        }
        self.seen.clone_from(&desk.hand.selection);
    }
}

impl Line {
    fn face(self, desk: &Desk<'_>) -> (Icon, Colour, String) {
        let level = desk.level();
        match self {
            Self::Level => (Icon::Map, theme::TEXT, "Level settings".into()),
            Self::Object(object) => naming::describe(level, desk.rules(), object),
            Self::Exit(index) => (
                Icon::Orbit,
                naming::EMITTER,
                format!("Portal to {}", level.transitions[index].target),
            ),
        }
    }

    fn selection(self, desk: &Desk<'_>) -> Selection {
        match self {
            Self::Level => Selection::Nothing,
            Self::Object(object) => Selection::of(object),
            Self::Exit(index) => Selection::cell(desk.level().transitions[index].cell),
        }
    }

    fn is_selected(self, desk: &Desk<'_>) -> bool {
        match self {
            Self::Object(object) => desk.hand.selection.objects().contains(&object),
            _ => desk.hand.selection == self.selection(desk),
        }
    }

    fn cell(self, desk: &Desk<'_>) -> Option<IVec2> {
        match self {
            Self::Level => None,
            Self::Object(object) => object.position(desk.level()).map(cell_of),
            Self::Exit(index) => Some(desk.level().transitions[index].cell),
        }
    }

    fn show(self, desk: &mut Desk<'_>) {
        let (ui, (icon, tint, text), cell) = (desk.ui, self.face(desk), self.cell(desk));
        if form::tinted_entry(ui, icon, tint, &text, self.is_selected(desk)) {
            match self {
                Self::Object(object) if ui.io().key_ctrl || ui.io().key_shift => {
                    desk.hand.selection.toggle(object);
                }
                _ => desk.hand.selection = self.selection(desk),
            }
            desk.hand.take_up(Tool::Select);
        }
        if ui.is_item_hovered() && ui.is_mouse_double_clicked(MouseButton::Left) {
            desk.hand.reveal = cell;
        }
        if let Some(cell) = cell {
            let (place, [right, top]) =
                (format!("{}, {}", cell.x, cell.y), [ui.item_rect_max()[0], ui.item_rect_min()[1]]);
            let at = [right - ui.calc_text_size(&place)[0] - 8.0, top + 2.0];
            ui.get_window_draw_list().add_text(at, theme::faded(theme::TEXT, 0.45), place);
        }
    }
}
