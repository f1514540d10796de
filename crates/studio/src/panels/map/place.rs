//! The place tool, which adds an object to the level.

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_grid::Rect;
use twinray_level::{
    Dialog, Instance, Light, PlacedEffect, Thing, ThingRole, TileKind, Trigger, TriggerEvent,
};

use super::drag::{MapCursor, MapDrag};
use crate::document::{Edit, ObjectData, ObjectId, ReadyMade, centre_of, unique_name};
use crate::panels::{PanelContext, prefabs};
use crate::tools::{PickRequest, Placeable, Selection, Tool};

const DEFAULT_RADIUS: i32 = 320;
const WARM_WHITE: Rgb = Rgb(0xff_e2b8);

/// Places an object and selects it. The drag that follows turns or resizes it.
pub(super) fn place(
    ctx: &mut PanelContext<'_>,
    placeable: &Placeable,
    cursor: MapCursor,
) -> Option<MapDrag> {
    let (level, position, cell) = (ctx.level(), cursor.snapped(), cursor.cell);
    if matches!(level.tile(cell)?.kind, TileKind::Wall { .. }) && *placeable != Placeable::Trigger {
        ctx.warn("that is inside a wall");
        return None;
    }
    let data = match placeable.clone() {
        Placeable::Start => {
            ctx.edit(Edit::MoveObject(ObjectId::Start, position));
            ctx.tools.selection = Selection::of(ObjectId::Start);
            return Some(MapDrag::Turn(ObjectId::Start));
        }
        Placeable::ReadyMade(ReadyMade::Lift) => return Some(MapDrag::Lift { from: cell }),
        Placeable::ReadyMade(ready_made) => {
            place_ready_made(ctx, ready_made, Rect::between(cell, cell));
            return None;
        }
        Placeable::Thing(kind) => ObjectData::Thing(thing(ctx, &kind, position)?),
        Placeable::Decoration(sprite) => ObjectData::Thing(Thing::new(sprite, position)),
        Placeable::Light => {
            ObjectData::Light(Light { colour: WARM_WHITE, ..Light::new(position, DEFAULT_RADIUS) })
        }
        Placeable::Emitter(effect) => ObjectData::Emitter(PlacedEffect {
            name: effect.clone(),
            effect,
            position,
            ..PlacedEffect::default()
        }),
        Placeable::Instance(prefab) => {
            let position =
                if prefabs::has_cells(ctx, &prefab) { centre_of(cell) } else { position };
            ObjectData::Instance(Instance {
                name: prefab.clone(),
                ..Instance::new(prefab, position)
            })
        }
        Placeable::Trigger => {
            ObjectData::Trigger(Trigger::new(TriggerEvent::Enter { cell, size: IVec2::ONE }))
        }
    };
    let object = data.next_object(level);
    ctx.edit(Edit::Add(data));
    ctx.tools.selection = Selection::of(object);
    Some(match object {
        ObjectId::Light(index) => MapDrag::Radius(index),
        ObjectId::Trigger(index) => MapDrag::TriggerArea { index, from: cell },
        _ => MapDrag::Turn(object),
    })
}

/// Adds a ready-made trigger with its things, and selects the trigger.
pub(super) fn place_ready_made(ctx: &mut PanelContext<'_>, ready_made: ReadyMade, area: Rect) {
    let index = ctx.level().triggers.len();
    match ready_made.build(ctx.level(), ctx.rules(), area) {
        Ok(edits) => edits.into_iter().for_each(|edit| ctx.edit(edit)),
        Err(reason) => return ctx.warn(reason),
    }
    ctx.tools.selection = Selection::of(ObjectId::Trigger(index));
    ctx.tools.set_tool(Tool::Select);
    ctx.tools.pick_request =
        (ready_made == ReadyMade::Teleporter).then_some(PickRequest::Destination(index));
}

/// A new thing of the kind `name`. A talker gets a placeholder dialog.
fn thing(ctx: &mut PanelContext<'_>, name: &str, position: IVec2) -> Option<Thing> {
    let kind = ctx.rules().kinds.get(name)?;
    let mut thing = kind.thing(name, position);
    if kind.role == ThingRole::Talker {
        let mut dialogs = ctx.level().dialogs.clone();
        let name = unique_name("talk", |name| dialogs.contains_key(name));
        dialogs.insert(name.clone(), Dialog { pages: vec!["Hello.".into()], ..Dialog::default() });
        ctx.edit(Edit::Dialogs(dialogs, Vec::new()));
        thing.dialog = Some(name);
    }
    Some(thing)
}
