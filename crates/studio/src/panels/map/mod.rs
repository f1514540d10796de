//! The level from above, and the tools that work on it.

mod bar;
mod drag;
mod ground;
mod lens;
mod marks;
mod pen;
mod place;
mod press;
mod quest;

use glam::{IVec2, Vec2};
use imgui::{ButtonFlags, Key, MouseButton, MouseCursor};
use twinray_level::Level;

pub(super) use self::bar::hint;
use self::drag::{Drag, Pointer};
use self::ground::Ground;
use self::lens::Lens;
use self::pen::Pen;
use super::{Desk, shortcuts};
use crate::hand::{Quest, Selection, Tool};
use crate::preview::Preview;
use crate::request::Request;

#[derive(Default)]
pub(crate) struct Map {
    lens: Option<Lens>,
    /// Whether the user has panned or zoomed. Until then the whole level is kept in view.
    is_steered: bool,
    /// How another room is seen, while an arrival is being chosen in it.
    abroad: Option<Lens>,
    hides_light: bool,
    ground: Ground,
    drag: Option<Drag>,
}

impl Map {
    pub(crate) fn lens(&self) -> Option<Lens> {
        self.abroad.or(self.lens)
    }

    pub(super) fn show(&mut self, desk: &mut Desk<'_>, preview: &mut Preview) {
        let ui = desk.ui;
        self.is_steered &= !bar::show(desk, &mut self.hides_light);
        let corner = Vec2::from(ui.cursor_screen_pos()).round();
        let size = Vec2::from(ui.content_region_avail()).floor().max(Vec2::ONE);
        let buttons = ButtonFlags::MOUSE_BUTTON_LEFT
            | ButtonFlags::MOUSE_BUTTON_RIGHT
            | ButtonFlags::MOUSE_BUTTON_MIDDLE;
        ui.invisible_button_flags("map", size.to_array(), buttons);
        let is_hovered = ui.is_item_hovered();

        let other = quest::other_room(desk);
        let level = other.unwrap_or(desk.level());
        let lens = self.aim(desk, level, other.is_some(), [corner, size]);
        let pointer = Pointer::new(ui, &lens);
        self.work(desk, &lens, pointer);

        let light = preview.light().filter(|_| !self.hides_light && other.is_none());
        self.ground.show(desk, level, &lens, light.map(|light| (light, preview.revision)));
        let list = ui.get_window_draw_list();
        list.with_clip_rect_intersect(corner.to_array(), (corner + size).to_array(), || {
            let pen = Pen { ui, list: &list, lens };
            marks::draw(desk, &pen, level, other.is_none().then(|| preview.viewpoint()));
            quest::draw(desk, &pen);
            if is_hovered && self.drag.is_none() {
                press::preview(desk, &pen, level, pointer);
            }
            if is_hovered && level.cells.contains(pointer.cell) {
                pen.caption(
                    corner + Vec2::new(6.0, size.y - 28.0),
                    &format!("{}, {}", pointer.cell.x, pointer.cell.y),
                );
            }
        });
    }

    /// Pans and zooms, and gives the lens for this frame.
    fn aim(
        &mut self,
        desk: &mut Desk<'_>,
        level: &Level,
        is_abroad: bool,
        [corner, size]: [Vec2; 2],
    ) -> Lens {
        let (ui, io, cells) = (desk.ui, desk.ui.io(), level.cells.size());
        self.abroad.take_if(|_| !is_abroad);
        self.lens.take_if(|_| !self.is_steered);
        let kept = if is_abroad { &mut self.abroad } else { &mut self.lens };
        let lens = kept.get_or_insert_with(|| Lens::fitting(corner, size, cells));
        (lens.corner, lens.size) = (corner, size);
        let before = *lens;
        if ui.is_item_hovered() && io.mouse_wheel != 0.0 {
            lens.zoom_at(io.mouse_pos.into(), 1.25_f32.powf(io.mouse_wheel));
        }
        let is_panning = ui.is_mouse_down(MouseButton::Right)
            || ui.is_mouse_down(MouseButton::Middle)
            || ui.is_key_down(Key::Space);
        if ui.is_item_active() && is_panning && !ui.is_item_activated() {
            lens.centre -= Vec2::from(io.mouse_delta) / lens.zoom;
            ui.set_mouse_cursor(Some(MouseCursor::Hand));
        }
        if let Some(cell) = desk.hand.reveal.take() {
            (lens.centre, lens.zoom) = (cell.as_vec2() + 0.5, lens.zoom.max(32.0));
        }
        lens.centre = lens.centre.clamp(Vec2::ZERO, cells.as_vec2().max(before.centre));
        self.is_steered |= *lens != before && !is_abroad;
        *lens
    }

    /// Hands the mouse and the keys to the tool.
    fn work(&mut self, desk: &mut Desk<'_>, lens: &Lens, pointer: Pointer) {
        let ui = desk.ui;
        let is_held = ui.is_item_active() && ui.is_mouse_down(MouseButton::Left);
        if ui.is_item_clicked() && !ui.is_key_down(Key::Space) {
            self.drag = press::begin(desk, lens, pointer);
        }
        if let Some(drag) = self.drag.as_mut().filter(|_| is_held) {
            drag.follow(desk, pointer);
        } else if let Some(drag) = self.drag.take() {
            drag.finish(desk);
        }
        if self.drag.is_some() && ui.is_key_pressed(Key::Escape) {
            self.drag = None;
            desk.ask(Request::Revert);
        } else if shortcuts::is_plain(ui, Key::Escape)
            && (ui.is_window_focused() || desk.hand.quest.is_some() || ui.is_item_hovered())
        {
            back_out(desk);
        }
        if ui.is_item_hovered()
            && shortcuts::is_plain(ui, Key::C)
            && desk.level().cells.contains(pointer.cell)
        {
            desk.ask(Request::LookFrom(look_from(desk.level(), pointer.position)));
        }
        shortcuts::handle_delete(desk);
    }
}

/// Escape drops the question, or else the tool, or else the selection.
fn back_out(desk: &mut Desk<'_>) {
    if desk.hand.quest.is_none() && desk.hand.tool == Tool::Select {
        desk.hand.selection = Selection::Nothing;
    }
    if desk.hand.quest != Some(Quest::Camera) {
        desk.hand.take_up(Tool::Select);
    }
}

/// From `position`, towards the middle of the level.
fn look_from(level: &Level, position: IVec2) -> twinray_level::Pose {
    let middle = level.cells.size() * twinray_grid::CELL_UNITS / 2;
    twinray_level::Pose { position, angle: drag::heading(middle - position, false) }
}
