//! The map panel: a top-down view of the level, and the tools that edit it.

mod drag;
mod gizmos;
mod heights;
mod hit_test;
mod painter;
mod picking;
mod place;
mod press;
mod tiles;
mod toolbar;
mod transform;

use glam::{IVec2, Vec2};
use imgui::{ButtonFlags, Key, MouseButton, MouseCursor};
use twinray_level::Level;

use self::drag::{MapCursor, MapDrag};
use self::painter::MapPainter;
use self::tiles::TileLayer;
pub(super) use self::toolbar::hint;
use self::transform::MapTransform;
use super::{PanelContext, shortcuts};
use crate::document::LogicLinks;
use crate::preview::LevelPreview;
use crate::request::Request;
use crate::tools::{PickRequest, Selection, Tool};

/// The map panel's state.
#[derive(Default)]
pub(crate) struct MapPanel {
    transform: Option<MapTransform>,
    /// Whether the user has panned or zoomed. Until then the whole level is kept in view.
    is_user_positioned: bool,
    /// The transform for another level, while an arrival is being picked in it.
    other_transform: Option<MapTransform>,
    overlays: MapOverlays,
    tile_layer: TileLayer,
    drag: Option<MapDrag>,
    /// The document's revision that the tools' `logic_links` were found in.
    links_revision: Option<u64>,
}

/// What the map shows over its cells.
struct MapOverlays {
    lightmap: bool,
    heights: bool,
}

impl Default for MapOverlays {
    fn default() -> Self {
        Self { lightmap: true, heights: true }
    }
}

impl MapPanel {
    pub(crate) fn transform(&self) -> Option<MapTransform> {
        self.other_transform.or(self.transform)
    }

    pub(super) fn show(&mut self, ctx: &mut PanelContext<'_>, preview: &mut LevelPreview) {
        let ui = ctx.ui;
        self.is_user_positioned &= !toolbar::show(ctx, &mut self.overlays);
        let corner = Vec2::from(ui.cursor_screen_pos()).round();
        let size = Vec2::from(ui.content_region_avail()).floor().max(Vec2::ONE);
        let buttons = ButtonFlags::MOUSE_BUTTON_LEFT
            | ButtonFlags::MOUSE_BUTTON_RIGHT
            | ButtonFlags::MOUSE_BUTTON_MIDDLE;
        ui.invisible_button_flags("map", size.to_array(), buttons);
        let is_hovered = ui.is_item_hovered();

        let revision = Some(ctx.document.revision());
        let is_painting = ctx.document.in_transaction() && ctx.tools.tool.paints();
        if self.links_revision != revision && !is_painting {
            (self.links_revision, ctx.tools.logic_links) = (revision, LogicLinks::all(ctx.level()));
        }
        let other = picking::other_level(ctx);
        let level = other.unwrap_or(ctx.level());
        let transform = self.pan_and_zoom(ctx, level, other.is_some(), [corner, size]);
        let cursor = MapCursor::new(ui, &transform);
        self.handle_input(ctx, &transform, cursor);
        ctx.tools.hovered = (is_hovered && other.is_none()).then_some(cursor.cell);

        let lightmap = preview.lightmap().filter(|_| self.overlays.lightmap && other.is_none());
        self.tile_layer.show(
            ctx,
            level,
            &transform,
            lightmap.map(|lightmap| (lightmap, preview.revision)),
            self.overlays.heights,
        );
        let list = ui.get_window_draw_list();
        list.with_clip_rect_intersect(corner.to_array(), (corner + size).to_array(), || {
            let painter = MapPainter { ui, list: &list, transform };
            if self.overlays.heights {
                let plane = ctx.tools.palette.plane();
                heights::draw_numbers(&painter, level, transform.cells_shown(), plane);
            }
            gizmos::draw(ctx, &painter, level, other.is_none().then(|| preview.viewpoint()));
            picking::draw(ctx, &painter);
            if is_hovered && self.drag.is_none() {
                press::preview(ctx, &painter, level, cursor);
            }
            if is_hovered && level.cells.contains(cursor.cell) {
                painter.caption(
                    corner + Vec2::new(6.0, size.y - 28.0),
                    &format!("{}, {}", cursor.cell.x, cursor.cell.y),
                );
            }
        });
    }

    /// Handles panning and zooming, and returns this frame's transform.
    fn pan_and_zoom(
        &mut self,
        ctx: &mut PanelContext<'_>,
        level: &Level,
        is_other_level: bool,
        [corner, size]: [Vec2; 2],
    ) -> MapTransform {
        let (ui, io, cells) = (ctx.ui, ctx.ui.io(), level.cells.size());
        self.other_transform.take_if(|_| !is_other_level);
        self.transform.take_if(|_| !self.is_user_positioned);
        let kept = if is_other_level { &mut self.other_transform } else { &mut self.transform };
        let transform = kept.get_or_insert_with(|| MapTransform::fitting(corner, size, cells));
        (transform.corner, transform.size) = (corner, size);
        let before = *transform;
        if ui.is_item_hovered() && io.mouse_wheel != 0.0 {
            transform.zoom_at(io.mouse_pos.into(), 1.25_f32.powf(io.mouse_wheel));
        }
        let is_panning = ui.is_mouse_down(MouseButton::Right)
            || ui.is_mouse_down(MouseButton::Middle)
            || ui.is_key_down(Key::Space);
        if ui.is_item_active() && is_panning && !ui.is_item_activated() {
            transform.centre -= Vec2::from(io.mouse_delta) / transform.zoom;
            ui.set_mouse_cursor(Some(MouseCursor::Hand));
        }
        if let Some(cell) = ctx.tools.reveal.take() {
            (transform.centre, transform.zoom) = (cell.as_vec2() + 0.5, transform.zoom.max(32.0));
        }
        transform.centre = transform.centre.clamp(Vec2::ZERO, cells.as_vec2().max(before.centre));
        self.is_user_positioned |= *transform != before && !is_other_level;
        *transform
    }

    /// Passes mouse and keyboard input to the current tool.
    fn handle_input(
        &mut self,
        ctx: &mut PanelContext<'_>,
        transform: &MapTransform,
        cursor: MapCursor,
    ) {
        let ui = ctx.ui;
        let is_held = ui.is_item_active() && ui.is_mouse_down(MouseButton::Left);
        if ui.is_item_clicked() && !ui.is_key_down(Key::Space) {
            self.drag = press::begin(ctx, transform, cursor);
        }
        // When frames are slow, the last motion of a drag comes in the same frame as its release.
        let is_following = is_held || ui.is_mouse_released(MouseButton::Left);
        if let Some(drag) = self.drag.as_mut().filter(|_| is_following) {
            drag.follow(ctx, cursor);
        }
        if let Some(drag) = self.drag.take_if(|_| !is_held) {
            drag.finish(ctx);
        }
        if self.drag.is_some() && ui.is_key_pressed(Key::Escape) {
            self.drag = None;
            ctx.request(Request::Rollback);
        } else if shortcuts::is_plain(ui, Key::Escape) {
            cancel(ctx);
        }
        if ui.is_item_hovered()
            && shortcuts::is_plain(ui, Key::C)
            && ctx.level().cells.contains(cursor.cell)
        {
            ctx.request(Request::LookFrom(look_from(ctx.level(), cursor.position)));
        }
        shortcuts::handle_delete(ctx);
    }
}

/// Handles Escape: it cancels the pick request and the tool, or else clears the selection.
fn cancel(ctx: &mut PanelContext<'_>) {
    if ctx.tools.pick_request.is_none() && ctx.tools.tool == Tool::Select {
        ctx.tools.selection = Selection::Nothing;
    }
    if ctx.tools.pick_request != Some(PickRequest::Camera) {
        ctx.tools.set_tool(Tool::Select);
    }
}

/// A pose at `position` that faces the middle of the level.
fn look_from(level: &Level, position: IVec2) -> twinray_level::Pose {
    let middle = level.cells.size() * twinray_grid::CELL_UNITS / 2;
    twinray_level::Pose { position, angle: drag::heading(middle - position, false) }
}
