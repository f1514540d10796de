//! The outliner panel: a list of everything in the level.

use glam::IVec2;
use imgui::{ListClipper, MouseButton};
use lucide_icons::Icon;

use super::{PanelContext, labels, shortcuts};
use crate::controls;
use crate::document::{ObjectId, cell_of};
use crate::theme::{self, Colour};
use crate::tools::{Selection, Tool};

/// The outliner panel's state.
#[derive(Default)]
pub(super) struct Outliner {
    filter: String,
    /// The last frame's selection. The list scrolls when another panel changes it.
    seen: Selection,
}

/// A row of the outliner.
#[derive(Clone, Copy)]
enum OutlinerRow {
    Level,
    Object(ObjectId),
    /// The index of a transition.
    Portal(usize),
}

impl Outliner {
    pub(super) fn show(&mut self, ctx: &mut PanelContext<'_>) {
        let (ui, level) = (ctx.ui, ctx.level());
        ui.set_next_item_width(-1.0);
        ui.input_text("##filter", &mut self.filter).hint("Search").build();
        shortcuts::handle_delete(ctx);
        let Some(_list) = ui.child_window("lines").begin() else { return };
        let portals = (0..level.transitions.len()).map(OutlinerRow::Portal);
        let wanted = self.filter.trim().to_lowercase();
        let objects = listed_objects(ctx, !wanted.is_empty()).into_iter().map(OutlinerRow::Object);
        let all = [OutlinerRow::Level].into_iter().chain(objects).chain(portals);
        let is_wanted = |line: &OutlinerRow| {
            wanted.is_empty() || line.face(ctx).2.to_lowercase().contains(&wanted)
        };
        let lines: Vec<OutlinerRow> = all.filter(is_wanted).collect();

        let height = ui.text_line_height_with_spacing();
        if self.seen != ctx.tools.selection
            && let Some(index) = lines.iter().position(|line| line.is_selected(ctx))
        {
            let top = index as f32 * height;
            ui.set_scroll_y(ui.scroll_y().min(top).max(top + height - ui.window_size()[1]));
        }
        for index in ListClipper::new(lines.len() as i32).items_height(height).begin(ui).iter() {
            let _id = ui.push_id_int(index);
            lines[index as usize].show(ctx);
        }
        self.seen.clone_from(&ctx.tools.selection);
    }
}

/// The level's own objects. Its parts follow an instance that is selected, or each if `shows_all`.
fn listed_objects(ctx: &PanelContext<'_>, shows_all: bool) -> Vec<ObjectId> {
    let (level, open) = (ctx.level(), ctx.tools.selection.instance(ctx.level()));
    let is_listed = |object: &ObjectId| {
        object.part(level).is_none_or(|id| shows_all || open == Some(id.instance))
    };
    let mut objects = Vec::from_iter(ObjectId::all(level).filter(is_listed));
    objects.sort_by_key(|object| (object.whole(level), object.part(level).is_some()));
    objects
}

impl OutlinerRow {
    fn face(self, ctx: &PanelContext<'_>) -> (Icon, Colour, String) {
        let level = ctx.level();
        match self {
            Self::Level => (Icon::Map, theme::TEXT, "Level settings".into()),
            Self::Object(object) => labels::describe(level, ctx.rules(), object),
            Self::Portal(index) => (
                Icon::Orbit,
                labels::EMITTER,
                format!("Portal to {}", level.transitions[index].target),
            ),
        }
    }

    fn selection(self, ctx: &PanelContext<'_>) -> Selection {
        match self {
            Self::Level => Selection::Nothing,
            Self::Object(object) => Selection::of(object),
            Self::Portal(index) => Selection::cell(ctx.level().transitions[index].cell),
        }
    }

    fn is_selected(self, ctx: &PanelContext<'_>) -> bool {
        match self {
            Self::Object(object) => ctx.tools.selection.objects().contains(&object),
            _ => ctx.tools.selection == self.selection(ctx),
        }
    }

    fn cell(self, ctx: &PanelContext<'_>) -> Option<IVec2> {
        match self {
            Self::Level => None,
            Self::Object(object) => object.position(ctx.level()).map(cell_of),
            Self::Portal(index) => Some(ctx.level().transitions[index].cell),
        }
    }

    fn show(self, ctx: &mut PanelContext<'_>) {
        let (ui, (icon, tint, text), cell) = (ctx.ui, self.face(ctx), self.cell(ctx));
        let is_part = matches!(self, Self::Object(object) if object.part(ctx.level()).is_some());
        is_part.then(|| ui.indent());
        let is_clicked = controls::tinted_entry(ui, icon, tint, &text, self.is_selected(ctx));
        is_part.then(|| ui.unindent());
        if is_clicked {
            match self {
                Self::Object(object) if controls::has_command(ui) || ui.io().key_shift => {
                    ctx.tools.selection.toggle(object);
                }
                _ => ctx.tools.selection = self.selection(ctx),
            }
            ctx.tools.set_tool(Tool::Select);
        }
        if ui.is_item_hovered() && ui.is_mouse_double_clicked(MouseButton::Left) {
            ctx.tools.reveal = cell;
        }
        if let Some(cell) = cell {
            let (place, [right, top]) =
                (format!("{}, {}", cell.x, cell.y), [ui.item_rect_max()[0], ui.item_rect_min()[1]]);
            let at = [right - ui.calc_text_size(&place)[0] - 8.0, top + 2.0];
            ui.get_window_draw_list().add_text(at, theme::with_alpha(theme::TEXT, 0.45), place);
        }
    }
}
