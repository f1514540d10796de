//! Hit testing on the map: the object or the handle under the mouse.

use glam::Vec2;
use twinray_level::{Level, LightKind};

use super::drag::{MapCursor, MapDrag};
use super::painter::direction_of;
use super::transform::MapTransform;
use crate::document::ObjectId;
use crate::panels::PanelContext;
use crate::tools::Tool;

/// The distance, in points, within which a click hits a handle.
const PICK_RADIUS: f32 = 8.0;

/// The objects in drawing order. Things are near the front, because they are picked most often.
pub(super) fn back_to_front(level: &Level) -> impl Iterator<Item = ObjectId> {
    (0..level.instances.len())
        .map(ObjectId::Instance)
        .chain((0..level.triggers.len()).map(ObjectId::Trigger))
        .chain((0..level.emitters.len()).map(ObjectId::Emitter))
        .chain((0..level.lights.len()).map(ObjectId::Light))
        .chain((0..level.things.len()).map(ObjectId::Thing))
        .chain([ObjectId::Start])
}

/// The nearest `wanted` object whose gizmo is under the mouse. On a tie, it is the frontmost.
pub(super) fn object_at(
    level: &Level,
    transform: &MapTransform,
    cursor: MapCursor,
    wanted: impl Fn(ObjectId) -> bool,
) -> Option<ObjectId> {
    let hits = back_to_front(level).filter(|&object| wanted(object)).filter_map(|object| {
        let distance = transform.point(object.position(level)?).distance(cursor.point);
        (distance <= transform.radius_of(object) + 2.0).then_some((object, distance))
    });
    hits.max_by(|one, other| other.1.total_cmp(&one.1)).map(|(object, _)| object)
}

/// The handles of the single selected object, each with the drag that it starts. Painting tools
/// show none.
pub(super) fn handles(ctx: &PanelContext<'_>, transform: &MapTransform) -> Vec<(Vec2, MapDrag)> {
    let (level, tools) = (ctx.level(), &ctx.tools);
    let (Tool::Select | Tool::Place(_), &[object]) = (&tools.tool, tools.selection.objects())
    else {
        return Vec::new();
    };
    let Some(centre) = object.position(level).map(|at| transform.point(at)) else {
        return Vec::new();
    };
    let turn = |angle| {
        (centre + direction_of(angle) * (transform.gizmo_radius() + 18.0), MapDrag::Turn(object))
    };
    match object {
        // While placing a row of things, the handle would be in the way of the next click.
        ObjectId::Thing(_) | ObjectId::Emitter(_) | ObjectId::Instance(_)
            if tools.tool != Tool::Select =>
        {
            Vec::new()
        }
        ObjectId::Start => vec![turn(level.start.angle)],
        ObjectId::Thing(index) => vec![turn(level.things[index].angle)],
        ObjectId::Emitter(index) => vec![turn(level.emitters[index].angle)],
        ObjectId::Instance(index) => vec![turn(level.instances[index].angle)],
        ObjectId::Light(index) => {
            let light = &level.lights[index];
            let rim = (centre + Vec2::X * transform.length(light.radius), MapDrag::Radius(index));
            [rim]
                .into_iter()
                .chain((light.kind == LightKind::Spot).then(|| turn(light.direction)))
                .collect()
        }
        ObjectId::Trigger(index) => {
            Vec::from_iter(level.triggers[index].cause.area().map(|area| {
                (transform.corners(area)[1], MapDrag::TriggerArea { index, from: area.min })
            }))
        }
    }
}

pub(super) fn handle_at(
    ctx: &PanelContext<'_>,
    transform: &MapTransform,
    cursor: MapCursor,
) -> Option<MapDrag> {
    let mut handles = handles(ctx, transform).into_iter();
    handles.find(|(point, _)| point.distance(cursor.point) <= PICK_RADIUS).map(|(_, drag)| drag)
}
