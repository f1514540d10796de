//! Linking by clicking: the map's answers to the inspector's and the timeline's questions.

use glam::{IVec2, Vec2};
use lucide_icons::Icon;
use twinray_level::limits::MAX_WAYPOINTS;
use twinray_level::{Body, Cause, DoorBinding, Level, Role, Transition};

use super::drag::{Drag, Pointer, change};
use super::lens::Lens;
use super::pen::{Pen, way};
use super::press::object_at;
use crate::document::{Edit, Object, Part, can_stand_at};
use crate::hand::Quest;
use crate::panels::{Desk, naming};
use crate::theme;

fn exit<'a>(desk: &Desk<'a>, cell: IVec2) -> Option<&'a Transition> {
    desk.level().transitions.iter().find(|exit| exit.cell == cell)
}

/// The room that the map shows in place of the open one.
pub(super) fn other_room<'a>(desk: &Desk<'a>) -> Option<&'a Level> {
    let Quest::Arrival(cell) = desk.hand.quest? else { return None };
    desk.room(&exit(desk, cell)?.target)
}

pub(super) fn answer(
    desk: &mut Desk<'_>,
    quest: Quest,
    lens: &Lens,
    pointer: Pointer,
) -> Option<Drag> {
    let (level, cell) = (desk.level(), pointer.cell);
    let is_door = matches!(level.tile(cell).map(|tile| &tile.body), Some(Body::Door { .. }));
    match quest {
        Quest::SwitchDoor(_) | Quest::TriggerDoors(_) if !is_door => {
            desk.object("that is not a door");
        }
        Quest::SwitchDoor(index) => {
            desk.hand.quest = None;
            change(desk, Object::Thing(index), |part| {
                if let Part::Thing(thing) = part {
                    let key_opens = thing.binding.is_some_and(|old| old.key_opens);
                    thing.binding = Some(DoorBinding { door: cell, key_opens });
                }
            });
        }
        Quest::TriggerDoors(index) => change(desk, Object::Trigger(index), |part| {
            if let Part::Trigger(trigger) = part
                && trigger.opens.extract_if(.., |door| *door == cell).count() == 0
            {
                trigger.opens.push(cell);
            }
        }),
        Quest::TriggerSwitch(index) => choose_switch(desk, index, lens, pointer),
        Quest::Patrol(_) if !is_door && !can_stand_at(level, pointer.position) => {
            desk.object("nobody can walk there");
        }
        Quest::Patrol(index) => change(desk, Object::Thing(index), |part| match part {
            Part::Thing(thing) if thing.patrol.len() < MAX_WAYPOINTS => {
                thing.patrol.push(pointer.snapped());
            }
            _ => {}
        }),
        Quest::Arrival(from) => {
            let mut exit = exit(desk, from)?.clone();
            exit.arrival.position = pointer.snapped();
            if can_stand_at(other_room(desk)?, exit.arrival.position) {
                desk.edit(Edit::Link(exit.clone()));
                return Some(Drag::Arrive(exit));
            }
            desk.object("nobody can stand there");
        }
        Quest::Camera => desk.hand.answer = Some(pointer.snapped()),
    }
    None
}

fn choose_switch(desk: &mut Desk<'_>, trigger: usize, lens: &Lens, pointer: Pointer) {
    let (level, rules) = (desk.level(), desk.rules());
    let is_switch = |object| matches!(object, Object::Thing(it) if naming::role(rules, &level.things[it]) == Some(&Role::Switch));
    let Some(Object::Thing(thing)) = object_at(level, lens, pointer, is_switch) else {
        return desk.object("that is not a switch");
    };
    desk.hand.quest = None;
    change(desk, Object::Trigger(trigger), |part| {
        if let Part::Trigger(trigger) = part {
            trigger.cause = Cause::Switch { thing };
        }
    });
}

/// Puts the question on the map.
pub(super) fn draw(desk: &Desk<'_>, pen: &Pen<'_>) {
    let Some(quest) = desk.hand.quest else { return };
    let question = match quest {
        Quest::SwitchDoor(_) => "Click the door that the switch works. Escape cancels.".into(),
        Quest::TriggerDoors(_) => "Click doors to add or remove them. Escape finishes.".into(),
        Quest::TriggerSwitch(_) => "Click the switch. Escape cancels.".into(),
        Quest::Patrol(_) => "Click the places to walk between. Escape finishes.".into(),
        Quest::Camera => "Click the place. Escape cancels.".into(),
        Quest::Arrival(cell) => {
            let Some(Transition { target, arrival, .. }) = exit(desk, cell) else { return };
            let (centre, way) = (pen.lens.point(arrival.position), way(arrival.angle));
            pen.badge(centre, Icon::Orbit, theme::SELECTED);
            pen.arrowhead(centre + way * 22.0, way, 10.0, theme::SELECTED);
            format!("This is {target}. Click where the player arrives, and drag to turn.")
        }
    };
    let left = ((pen.lens.size.x - pen.ui.calc_text_size(&question)[0]) / 2.0 - 6.0).max(0.0);
    pen.plate(pen.lens.corner + Vec2::new(left, 6.0), &question, theme::ACCENT);
}
