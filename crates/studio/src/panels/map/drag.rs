//! Drags on the map with the left button. All edits of one drag are one transaction.

use std::collections::HashSet;

use glam::{IVec2, Vec2};
use imgui::Ui;
use twinray_fixed::Angle;
use twinray_grid::Rect;
use twinray_level::limits::MAX_RADIUS;
use twinray_level::{Pose, STEP_HEIGHT, TileKind, Transition};

use super::place::place_ready_made;
use super::transform::MapTransform;
use crate::document::{
    Brush, Edit, ObjectData, ObjectId, ReadyMade, Stair, cell_of, clip_to_level, shapes,
};
use crate::panels::PanelContext;
use crate::request::Request;
use crate::tools::{PaintType, Selection, Tool};

/// The spacing of the snap grid, in units.
const SNAP: i32 = 16;
/// How far the mouse must move, in points, before a press becomes a drag.
const DRAG_THRESHOLD: f32 = 4.0;

/// The mouse's position on the map: in the window, in the level and as a cell.
#[derive(Clone, Copy)]
pub(super) struct MapCursor {
    pub(super) point: Vec2,
    pub(super) position: IVec2,
    pub(super) cell: IVec2,
    /// Whether Alt turns snapping off.
    is_free: bool,
    /// The map's scale, in points per unit.
    scale: f32,
}

impl MapCursor {
    pub(super) fn new(ui: &Ui, transform: &MapTransform) -> Self {
        let point = Vec2::from(ui.io().mouse_pos);
        let position = transform.position(point);
        Self {
            point,
            position,
            cell: cell_of(position),
            is_free: ui.io().key_alt,
            scale: transform.length(1),
        }
    }

    /// Its position, snapped to the grid but kept off the cell's edges.
    pub(super) fn snapped(self) -> IVec2 {
        let corner = self.cell * twinray_grid::CELL_UNITS;
        if self.is_free {
            self.position
        } else {
            self.snap(self.position).clamp(corner + SNAP, corner + 3 * SNAP)
        }
    }

    fn snap(self, position: IVec2) -> IVec2 {
        if self.is_free {
            position
        } else {
            (position + SNAP / 2).div_euclid(IVec2::splat(SNAP)) * SNAP
        }
    }

    /// Its offset from `position`, if that is long enough to give a direction.
    fn offset_from(self, position: IVec2) -> Option<IVec2> {
        let offset = self.position - position;
        (offset.as_vec2().length() > (4.0 * DRAG_THRESHOLD / self.scale).max(SNAP as f32 * 1.5))
            .then_some(offset)
    }
}

/// The angle of `offset`, to the nearest 32nd of a turn unless it `is_free`.
pub(super) fn heading(offset: IVec2, is_free: bool) -> Angle {
    let steps = if offset == IVec2::ZERO { 0 } else { i32::from(Angle::of(offset).to_512ths()) };
    Angle::from_512ths(if is_free { steps } else { (steps + 8) / 16 * 16 })
}

/// A drag in progress on the map.
pub(super) enum MapDrag {
    /// Paints from the last cell to the mouse. It paints no cell twice.
    Stroke {
        brush: Brush,
        last: Option<IVec2>,
        painted: HashSet<IVec2>,
    },
    /// Draws a line, a rectangle or a hollow rectangle.
    Shape {
        from: IVec2,
        to: Option<IVec2>,
    },
    /// Builds a stair.
    Stair {
        from: IVec2,
        to: Option<IVec2>,
    },
    /// Selects cells, and at its end makes a lift of them.
    Lift {
        from: IVec2,
    },
    /// Selects cells.
    Marquee {
        from: IVec2,
    },
    /// Moves cells.
    MoveCells {
        area: Rect,
        from: IVec2,
        by: Option<IVec2>,
    },
    /// Moves objects. `lead` is the starting position of the one that snaps to the grid.
    Move {
        origins: Vec<(ObjectId, IVec2)>,
        lead: IVec2,
        from: MapCursor,
        by: Option<IVec2>,
    },
    Turn(ObjectId),
    /// Sets a light's radius.
    Radius(usize),
    /// Sets a trigger's cells.
    TriggerArea {
        index: usize,
        from: IVec2,
    },
    /// Turns a portal's arrival.
    TurnArrival(Transition),
}

impl MapDrag {
    pub(super) fn stroke(brush: Brush) -> Self {
        Self::Stroke { brush, last: None, painted: HashSet::new() }
    }

    pub(super) fn follow(&mut self, ctx: &mut PanelContext<'_>, cursor: MapCursor) {
        let (level, cell) = (ctx.level(), cursor.cell);
        let inside = |cell: IVec2| cell.clamp(IVec2::ZERO, level.cells.size() - 1);
        match self {
            Self::Stroke { brush, last, painted } if *last != Some(cell) => {
                let mut cells = shapes::line(last.replace(cell).unwrap_or(cell), cell);
                cells.retain(|&cell| painted.insert(cell));
                ctx.edit(Edit::Paint(cells, brush.clone()));
            }
            Self::Stair { from, to } if *to != Some(cell) => {
                ctx.request(Request::Rollback);
                let edits =
                    stair(ctx, [*from, *to.insert(cell)]).into_iter().flat_map(Stair::edits);
                edits.for_each(|edit| ctx.edit(edit));
            }
            Self::Shape { from, to } if *to != Some(inside(cell)) => {
                shape(ctx, inside(*from), *to.insert(inside(cell)));
            }
            Self::Marquee { from } | Self::Lift { from } => {
                let area = clip_to_level(Rect::between(*from, cell), level);
                ctx.tools.selection = area.map_or(Selection::Nothing, Selection::Cells);
            }
            Self::MoveCells { area, from, by } => {
                let offset = (cell - *from).clamp(-area.min, level.cells.size() - area.max);
                if offset != by.unwrap_or_default() {
                    ctx.request(Request::Rollback);
                    ctx.edit(Edit::MoveCells(*area, *by.insert(offset)));
                    ctx.tools.selection = Selection::Cells(area.translated(offset));
                }
            }
            Self::Move { origins, lead, from, by } => {
                let offset = cursor.snap(*lead + cursor.position - from.position) - *lead;
                if by.map_or(cursor.point.distance(from.point) > DRAG_THRESHOLD, |by| by != offset)
                {
                    *by = Some(offset);
                    origins.iter().for_each(|&(object, origin)| {
                        ctx.edit(Edit::MoveObject(object, origin + offset));
                    });
                }
            }
            // In the frame of the click, the level does not have the object at its new position yet.
            Self::Turn(_) if ctx.ui.is_item_clicked() => {}
            Self::Turn(object) => turn(ctx, *object, cursor),
            Self::Radius(index) => edit_object(ctx, ObjectId::Light(*index), |data| {
                if let ObjectData::Light(light) = data
                    && let Some(offset) = cursor.offset_from(light.position)
                {
                    light.radius = cursor
                        .snap(IVec2::splat(offset.as_vec2().length() as i32))
                        .x
                        .min(MAX_RADIUS);
                }
            }),
            Self::TriggerArea { index, from } => {
                edit_object(ctx, ObjectId::Trigger(*index), |data| {
                    if let ObjectData::Trigger(trigger) = data
                        && let Some((first, size)) = trigger.cause.area_mut()
                    {
                        let area = Rect::between(*from, inside(cell));
                        (*first, *size) = (area.min, area.size());
                    }
                });
            }
            Self::TurnArrival(exit) => {
                let angle = cursor
                    .offset_from(exit.arrival.position)
                    .map(|offset| heading(offset, cursor.is_free));
                if let Some(angle) = angle.filter(|&angle| angle != exit.arrival.angle) {
                    exit.arrival.angle = angle;
                    ctx.edit(Edit::Link(exit.clone()));
                }
            }
            Self::Stroke { .. } | Self::Shape { .. } | Self::Stair { .. } => {}
        }
    }

    pub(super) fn finish(self, ctx: &mut PanelContext<'_>) {
        match self {
            // A door or a portal has settings, so the inspector shows them.
            Self::Stroke {
                brush: Brush::Kind(TileKind::Door { .. } | TileKind::Portal { .. }),
                last: Some(cell),
                ..
            }
            | Self::MoveCells { from: cell, by: None, .. } => {
                ctx.tools.selection = Selection::cell(cell);
            }
            Self::Stair { from, to: Some(to) } => match stair(ctx, [from, to]).map(|it| it.rise()) {
                Ok(rise) if rise > STEP_HEIGHT => ctx.warn(&format!(
                    "its steps are {rise} units high, and a body climbs {STEP_HEIGHT}; make the stair longer"
                )),
                Ok(_) => {}
                Err(reason) => ctx.warn(reason),
            },
            Self::Lift { .. } => {
                if let Selection::Cells(area) = ctx.tools.selection {
                    place_ready_made(ctx, ReadyMade::Lift, area);
                }
            }
            Self::TurnArrival(_) => ctx.tools.pick_request = None,
            _ => {}
        }
    }
}

/// The stair between the floors that `ends` had before the drag.
fn stair(ctx: &PanelContext<'_>, ends: [IVec2; 2]) -> Result<Stair, &'static str> {
    Stair::between(ctx.document.committed_level(), ends, ctx.tools.palette.heights.step)
}

fn shape(ctx: &mut PanelContext<'_>, from: IVec2, to: IVec2) {
    let (area, palette) = (Rect::between(from, to), &ctx.tools.palette);
    let edits = match ctx.tools.tool {
        Tool::Line => vec![Edit::Paint(shapes::line(from, to), palette.brush())],
        Tool::HollowRectangle => vec![
            Edit::Paint(area.inset(1, 1).iter().collect(), Brush::Kind(TileKind::Open)),
            Edit::Paint(shapes::outline(area), Brush::Kind(palette.tile_kind(PaintType::Wall))),
        ],
        _ => vec![Edit::Paint(area.iter().collect(), palette.brush())],
    };
    ctx.request(Request::Rollback);
    edits.into_iter().for_each(|edit| ctx.edit(edit));
}

/// Applies `alter` to a copy of an object, and requests the edit if anything changed.
pub(super) fn edit_object(
    ctx: &mut PanelContext<'_>,
    object: ObjectId,
    alter: impl FnOnce(&mut ObjectData),
) {
    let Some(old) = object.data(ctx.level()) else { return };
    let mut new = old.clone();
    alter(&mut new);
    if new != old {
        ctx.edit(Edit::Set(object, new));
    }
}

fn turn(ctx: &mut PanelContext<'_>, object: ObjectId, cursor: MapCursor) {
    let level = ctx.level();
    let Some(offset) = object.position(level).and_then(|position| cursor.offset_from(position))
    else {
        return;
    };
    let angle = heading(offset, cursor.is_free);
    if object == ObjectId::Start && level.start.angle != angle {
        let start = Pose { angle, ..level.start };
        ctx.edit(Edit::settings(level, |level| level.start = start));
    }
    edit_object(ctx, object, |data| match data {
        ObjectData::Thing(thing) => thing.angle = angle,
        ObjectData::Emitter(emitter) => emitter.angle = angle,
        ObjectData::Light(light) => light.direction = angle,
        ObjectData::Instance(instance) => instance.angle = angle,
        ObjectData::Trigger(_) => {}
    });
}
