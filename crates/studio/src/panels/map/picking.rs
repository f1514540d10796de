//! Picking on the map, for forms and the timeline.

use glam::{IVec2, Vec2};
use lucide_icons::Icon;
use twinray_level::limits::MAX_WAYPOINTS;
use twinray_level::record::Reference;
use twinray_level::{
    Action, DoorBinding, Instance, Level, Prefab, ThingRole, Transition, TriggerEvent,
};

use super::drag::{MapCursor, MapDrag, edit_object};
use super::hit_test::object_at;
use super::painter::{MapPainter, direction_of};
use super::transform::MapTransform;
use crate::document::{Edit, ObjectData, ObjectId, can_stand_at, is_door, unique_name};
use crate::panels::{PanelContext, labels};
use crate::request::Request;
use crate::theme;
use crate::tools::PickRequest;
use crate::widgets::MapPick;

fn exit<'a>(ctx: &PanelContext<'a>, cell: IVec2) -> Option<&'a Transition> {
    ctx.level().transitions.iter().find(|exit| exit.cell == cell)
}

/// The level that the map shows in place of the open one, while an arrival is being picked.
pub(super) fn other_level<'a>(ctx: &PanelContext<'a>) -> Option<&'a Level> {
    ctx.find_level(match ctx.tools.pick_request? {
        PickRequest::Arrival(cell) => &exit(ctx, cell)?.target,
        PickRequest::FieldIn(index) => ctx.catalogue.levels.get(index)?,
        _ => return None,
    })
}

/// Answers `pick_request` with a click. Returns the drag that follows, if any does.
pub(super) fn answer(
    ctx: &mut PanelContext<'_>,
    pick_request: PickRequest,
    transform: &MapTransform,
    cursor: MapCursor,
) -> Option<MapDrag> {
    let (level, cell) = (ctx.level(), cursor.cell);
    let is_door = is_door(level, cell);
    match pick_request {
        PickRequest::SwitchDoor(_)
        | PickRequest::TriggerDoors(_)
        | PickRequest::Field(Reference::Door)
            if !is_door =>
        {
            ctx.warn("that is not a door");
        }
        PickRequest::SwitchDoor(index) => {
            ctx.tools.pick_request = None;
            edit_object(ctx, ObjectId::Thing(index), |data| {
                if let ObjectData::Thing(thing) = data {
                    let key_opens = thing.binding.is_some_and(|old| old.key_opens);
                    thing.binding = Some(DoorBinding { door: cell, key_opens });
                }
            });
        }
        PickRequest::TriggerDoors(index) => edit_object(ctx, ObjectId::Trigger(index), |data| {
            if let ObjectData::Trigger(trigger) = data
                && trigger.opens.extract_if(.., |door| *door == cell).count() == 0
            {
                trigger.opens.push(cell);
            }
        }),
        PickRequest::TriggerSwitch(index) => choose_switch(ctx, index, transform, cursor),
        PickRequest::Patrol(_) if !is_door && !can_stand_at(level, cursor.position) => {
            ctx.warn("a patrol point must be in an open cell or a door");
        }
        PickRequest::Patrol(index) => edit_object(ctx, ObjectId::Thing(index), |data| match data {
            ObjectData::Thing(thing) if thing.patrol.len() < MAX_WAYPOINTS => {
                thing.patrol.push(cursor.snapped());
            }
            _ => {}
        }),
        PickRequest::Arrival(from) => {
            let mut exit = exit(ctx, from)?.clone();
            exit.arrival.position = cursor.snapped();
            if can_stand_at(other_level(ctx)?, exit.arrival.position) {
                ctx.edit(Edit::Link(exit.clone()));
                return Some(MapDrag::TurnArrival(exit));
            }
            ctx.warn("the arrival must be in an open cell");
        }
        PickRequest::Field(_) | PickRequest::Destination(_) if !level.cells.contains(cell) => {}
        PickRequest::Field(to) => {
            let answer = match to {
                Reference::Door | Reference::Cell => MapPick::Place(cell),
                Reference::Position => MapPick::Place(cursor.snapped()),
                _ => MapPick::Name(choose_name(ctx, to, transform, cursor)?),
            };
            answer_field(ctx, answer);
        }
        PickRequest::FieldIn(_) if can_stand_at(other_level(ctx)?, cursor.snapped()) => {
            answer_field(ctx, MapPick::Place(cursor.snapped()));
        }
        PickRequest::FieldIn(_) => ctx.warn("the arrival must be in an open cell"),
        PickRequest::Destination(_) if !can_stand_at(level, cursor.snapped()) => {
            ctx.warn("a teleporter must lead to an open cell");
        }
        PickRequest::Destination(index) => {
            ctx.tools.pick_request = None;
            edit_object(ctx, ObjectId::Trigger(index), |data| {
                if let ObjectData::Trigger(trigger) = data
                    && let Some(Action::Teleport { position, .. }) = trigger.actions.first_mut()
                {
                    *position = cursor.snapped();
                }
            });
        }
        PickRequest::Camera => ctx.tools.picked_position = Some(cursor.snapped()),
    }
    None
}

/// Gives a form's field its answer, and shows its panel again, which the map may have covered.
fn answer_field(ctx: &mut PanelContext<'_>, answer: MapPick) {
    ctx.tools.pick_request = None;
    ctx.requests.extend(ctx.host.widget_requests.answer_map_pick(answer).map(Request::ShowPanel));
}

/// The name of the thing, light or emitter under the mouse. One that has none is given one.
fn choose_name(
    ctx: &mut PanelContext<'_>,
    to: Reference,
    transform: &MapTransform,
    cursor: MapCursor,
) -> Option<String> {
    let level = ctx.level();
    let is_wanted = |object| {
        matches!(
            (object, to),
            (ObjectId::Thing(_), Reference::ThingName)
                | (ObjectId::Light(_), Reference::LightName)
                | (ObjectId::Emitter(_), Reference::EmitterName)
        )
    };
    let Some(object) = object_at(level, transform, cursor, is_wanted) else {
        ctx.warn(&format!("there is no {} there", to.noun()));
        return None;
    };
    let mut data = object.data(level)?;
    let (name, stem) = match &mut data {
        ObjectData::Thing(thing) => (&mut thing.name, &*thing.kind),
        ObjectData::Emitter(emitter) => (&mut emitter.name, &*emitter.effect),
        ObjectData::Light(light) => (&mut light.name, "light"),
        ObjectData::Trigger(_) | ObjectData::Instance(_) => return None,
    };
    if !name.is_empty() {
        return Some(name.clone());
    }
    let taken = level.names(to)?;
    let owner =
        object.part(level).map(|id| Instance::names(&level.instances).swap_remove(id.instance));
    let stem = owner.map_or(stem.into(), |owner| format!("{owner}{}{stem}", Prefab::SEPARATOR));
    *name = unique_name(&stem, |name| taken.contains(name));
    let name = name.clone();
    ctx.edit(Edit::Set(object, data));
    Some(name)
}

fn choose_switch(
    ctx: &mut PanelContext<'_>,
    trigger: usize,
    transform: &MapTransform,
    cursor: MapCursor,
) {
    let (level, rules) = (ctx.level(), ctx.rules());
    let is_switch = |object| match object {
        ObjectId::Thing(index) => {
            labels::role(rules, &level.things[index]) == Some(&ThingRole::Switch)
        }
        _ => false,
    };
    let Some(ObjectId::Thing(thing)) = object_at(level, transform, cursor, is_switch) else {
        return ctx.warn("that is not a switch");
    };
    ctx.tools.pick_request = None;
    edit_object(ctx, ObjectId::Trigger(trigger), |data| {
        if let ObjectData::Trigger(trigger) = data {
            trigger.cause = TriggerEvent::Switch { thing };
        }
    });
}

/// Draws the prompt of the current pick request.
pub(super) fn draw(ctx: &PanelContext<'_>, painter: &MapPainter<'_>) {
    let Some(pick_request) = ctx.tools.pick_request else { return };
    let prompt = match pick_request {
        PickRequest::SwitchDoor(_) => {
            "Click the door that the switch opens. Escape cancels.".into()
        }
        PickRequest::TriggerDoors(_) => {
            "Click doors to add or remove them. Escape finishes.".into()
        }
        PickRequest::TriggerSwitch(_) => "Click the switch. Escape cancels.".into(),
        PickRequest::Patrol(_) => "Click the patrol points. Escape finishes.".into(),
        PickRequest::Field(to) => format!("Click the {}. Escape cancels.", to.noun()),
        PickRequest::FieldIn(_) => "Click where the player arrives. Escape cancels.".into(),
        PickRequest::Destination(_) => "Click where the teleporter leads.".into(),
        PickRequest::Camera => "Click the place. Escape cancels.".into(),
        PickRequest::Arrival(cell) => {
            let Some(Transition { target, arrival, .. }) = exit(ctx, cell) else { return };
            let (centre, direction) =
                (painter.transform.point(arrival.position), direction_of(arrival.angle));
            painter.badge(centre, Icon::Orbit, theme::SELECTED);
            painter.arrowhead(centre + direction * 22.0, direction, 10.0, theme::SELECTED);
            format!("This is {target}. Click where the player arrives, and drag to turn.")
        }
    };
    let left =
        ((painter.transform.size.x - painter.ui.calc_text_size(&prompt)[0]) / 2.0 - 6.0).max(0.0);
    painter.label_box(painter.transform.corner + Vec2::new(left, 6.0), &prompt, theme::ACCENT);
}
