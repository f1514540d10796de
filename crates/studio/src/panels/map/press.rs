//! Clicks on the map: the start of each drag, and the hover preview.

use glam::IVec2;
use imgui::MouseCursor;
use twinray_grid::Rect;
use twinray_level::Level;

use super::drag::{MapCursor, MapDrag};
use super::hit_test::{handle_at, object_at};
use super::painter::MapPainter;
use super::transform::MapTransform;
use super::{picking, place};
use crate::document::{CopiedRegion, Edit, ObjectId, shapes};
use crate::panels::PanelContext;
use crate::tools::{Placeable, Selection, Tool};
use crate::{controls, theme};

/// How near a click must be to where a trigger's links meet, in points.
const HUB_RADIUS: f32 = 10.0;

pub(super) fn begin(
    ctx: &mut PanelContext<'_>,
    transform: &MapTransform,
    cursor: MapCursor,
) -> Option<MapDrag> {
    if let Some(pick_request) = ctx.tools.pick_request {
        return picking::answer(ctx, pick_request, transform, cursor);
    }
    if let Some(drag) = handle_at(ctx, transform, cursor) {
        return Some(drag);
    }
    let (level, palette, cell) = (ctx.level(), &mut ctx.tools.palette, cursor.cell);
    match ctx.tools.tool.clone() {
        Tool::Select => return select(ctx, transform, cursor),
        Tool::Paint => return Some(MapDrag::stroke(palette.brush())),
        Tool::Erase => {
            let is_erased = |object| object != ObjectId::Start && !palette.paint_type.is_surface();
            let Some(object) = object_at(level, transform, cursor, is_erased) else {
                return Some(MapDrag::stroke(palette.eraser()));
            };
            ctx.tools.selection = Selection::Nothing;
            ctx.edit(Edit::Remove(vec![object.whole(level)]));
        }
        Tool::Line | Tool::Rectangle | Tool::HollowRectangle => {
            return Some(MapDrag::Shape { from: cell, to: None });
        }
        Tool::Stair => return Some(MapDrag::Stair { from: cell, to: None }),
        Tool::Place(placeable) => return place::place(ctx, &placeable, cursor),
        Tool::Fill => {
            let cells = shapes::flood_fill(level, cell, |one, other| palette.is_alike(one, other));
            let brush = palette.brush();
            ctx.edit(Edit::Paint(cells, brush));
        }
        Tool::Pick => {
            palette.pick(level.tile(cell)?);
            ctx.tools.set_tool(Tool::Paint);
        }
        Tool::Paste => {
            let copied = ctx.tools.clipboard.clone()?;
            let area = paste_target(&copied, cell);
            ctx.tools.selection =
                if copied.has_cells() { Selection::Cells(area) } else { Selection::Nothing };
            ctx.tools.set_tool(Tool::Select);
            ctx.edit(Edit::Paste(copied, area.min));
        }
    }
    None
}

/// The cells that a paste would cover if it were centred on `cell`.
fn paste_target(copied: &CopiedRegion, cell: IVec2) -> Rect {
    copied.area.translated(cell - (copied.area.size() - 1) / 2 - copied.area.min)
}

fn select(
    ctx: &mut PanelContext<'_>,
    transform: &MapTransform,
    cursor: MapCursor,
) -> Option<MapDrag> {
    let mut links = ctx.tools.logic_links.iter();
    let at_hub = links.rfind(|it| transform.point(it.hub).distance(cursor.point) <= HUB_RADIUS);
    let at_hub = at_hub.and_then(|links| links.trigger).map(ObjectId::Trigger);
    let object = clicked_object(ctx, transform, cursor, at_hub);
    let (level, selection) = (ctx.level(), &mut ctx.tools.selection);
    let area = if let Selection::Cells(area) = *selection { Some(area) } else { None };
    match (area.filter(|area| area.contains(cursor.cell)), object) {
        (Some(area), object) if object.is_none() || area.size() != IVec2::ONE => {
            Some(MapDrag::MoveCells { area, from: cursor.cell, by: None })
        }
        (_, Some(object)) if ctx.ui.io().key_shift || controls::has_command(ctx.ui) => {
            selection.toggle(object);
            None
        }
        (_, Some(object)) => {
            if !selection.objects().contains(&object) {
                *selection = Selection::of(object);
            }
            // A part goes with its instance, if that is selected too.
            let all = selection.objects();
            let moves =
                |it: &&ObjectId| it.part(level).is_none() || !all.contains(&it.whole(level));
            let origins =
                all.iter().filter(moves).filter_map(|&it| Some((it, it.position(level)?)));
            Some(MapDrag::Move {
                origins: origins.collect(),
                lead: object.position(level)?,
                from: cursor,
                by: None,
            })
        }
        _ => Some(MapDrag::Marquee { from: cursor.cell }),
    }
}

/// The object that a click selects. A part stands for its instance, unless it is double-clicked or
/// the parts of that instance are being edited.
fn clicked_object(
    ctx: &PanelContext<'_>,
    transform: &MapTransform,
    cursor: MapCursor,
    at_hub: Option<ObjectId>,
) -> Option<ObjectId> {
    let (level, selected) = (ctx.level(), ctx.tools.selection.objects());
    // Parts are often in one place, so one that has been chosen from a list comes first.
    let is_chosen = |it: ObjectId| it.part(level).is_some() && selected.contains(&it);
    let object = (object_at(level, transform, cursor, is_chosen))
        .or_else(|| object_at(level, transform, cursor, |_| true))
        .or(at_hub)?;
    let whole = object.whole(level);
    let is_open = ctx.ui.is_mouse_double_clicked(imgui::MouseButton::Left)
        || ctx.tools.edited_prefab.is_some_and(|it| whole.instance() == Some(it))
        || selected.iter().any(|it| *it != whole && it.whole(level) == whole);
    Some(if is_open { object } else { whole })
}

pub(super) fn preview(
    ctx: &PanelContext<'_>,
    painter: &MapPainter<'_>,
    level: &Level,
    cursor: MapCursor,
) {
    let (white, cell) = (theme::with_alpha([1.0; 4], 0.8), Rect::between(cursor.cell, cursor.cell));
    match (&ctx.tools.tool, &ctx.tools.clipboard) {
        _ if !level.cells.contains(cursor.cell) => {}
        _ if ctx.tools.pick_request.is_some() => painter.area(cell, white, 0.15),
        _ if handle_at(ctx, &painter.transform, cursor).is_some() => {
            ctx.ui.set_mouse_cursor(Some(MouseCursor::ResizeAll));
        }
        (Tool::Select, _) => {
            let is_carried =
                matches!(ctx.tools.selection, Selection::Cells(area) if area.contains(cursor.cell));
            if is_carried || object_at(level, &painter.transform, cursor, |_| true).is_some() {
                ctx.ui.set_mouse_cursor(Some(MouseCursor::ResizeAll));
            }
        }
        (Tool::Paste, Some(copied)) => {
            painter.area(paste_target(copied, cursor.cell), theme::SELECTED, 0.25);
        }
        (Tool::Place(placeable), _)
            if !matches!(placeable, Placeable::Trigger | Placeable::ReadyMade(_)) =>
        {
            painter.ring(
                painter.transform.point(cursor.snapped()),
                painter.transform.gizmo_radius(),
                white,
                1.5,
            );
        }
        _ => painter.area(cell, white, 0.15),
    }
}
