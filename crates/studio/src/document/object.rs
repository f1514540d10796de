//! Objects: whatever in a level can be selected, moved and deleted one by one.

use std::collections::BTreeSet;

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_grid::CELL_UNITS;
use twinray_level::record::Reflect;
use twinray_level::{
    Instance, Level, Light, LightMode, PartId, PartKind, PlacedEffect, Thing, Tile, TileKind,
    Trigger, TriggerEvent,
};

use super::heights::has_headroom;
use super::links::{self, unique_name};
use super::prefabs::instance_name;

/// The cell that a position is in.
pub fn cell_of(position: IVec2) -> IVec2 {
    position.div_euclid(IVec2::splat(CELL_UNITS))
}

/// The position in the middle of a cell.
pub fn centre_of(cell: IVec2) -> IVec2 {
    cell * CELL_UNITS + CELL_UNITS / 2
}

/// Whether the player or a cutscene's camera can be put in a cell that has `tile`.
pub(super) fn is_walkable(tile: &Tile) -> bool {
    has_headroom(tile)
        && matches!(
            tile.kind,
            TileKind::Open | TileKind::Portal { .. } | TileKind::Door { open: Fixed::ONE, .. }
        )
}

/// Whether the player or a cutscene's camera can be put at `position`.
pub(crate) fn can_stand_at(level: &Level, position: IVec2) -> bool {
    level.tile(cell_of(position)).is_some_and(is_walkable)
}

/// Whether `cell` holds a door.
pub(crate) fn is_door(level: &Level, cell: IVec2) -> bool {
    level.tile(cell).is_some_and(|tile| matches!(tile.kind, TileKind::Door { .. }))
}

/// A reference to an object. Each number is an index into the level's list of that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is its own name")]
pub enum ObjectId {
    Start,
    Thing(usize),
    Light(usize),
    Emitter(usize),
    Trigger(usize),
    Instance(usize),
}

/// A copy of the data of any object but the start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its own name")]
pub enum ObjectData {
    Thing(Thing),
    Light(Light),
    Emitter(PlacedEffect),
    Trigger(Trigger),
    Instance(Instance),
}

impl ObjectId {
    /// Every object of `level`.
    pub fn all(level: &Level) -> impl Iterator<Item = Self> + use<> {
        std::iter::once(Self::Start)
            .chain((0..level.things.len()).map(Self::Thing))
            .chain((0..level.lights.len()).map(Self::Light))
            .chain((0..level.emitters.len()).map(Self::Emitter))
            .chain((0..level.triggers.len()).map(Self::Trigger))
            .chain((0..level.instances.len()).map(Self::Instance))
    }

    /// The object at `index` of the list of a `kind`.
    pub fn of(kind: PartKind, index: usize) -> Self {
        [Self::Thing, Self::Light, Self::Emitter, Self::Trigger][kind as usize](index)
    }

    /// The inverse of [`of`](Self::of).
    pub fn in_list(self) -> Option<(PartKind, usize)> {
        match self {
            Self::Thing(index) => Some((PartKind::Thing, index)),
            Self::Light(index) => Some((PartKind::Light, index)),
            Self::Emitter(index) => Some((PartKind::Emitter, index)),
            Self::Trigger(index) => Some((PartKind::Trigger, index)),
            Self::Start | Self::Instance(_) => None,
        }
    }

    /// Its index, if it is an instance.
    pub fn instance(self) -> Option<usize> {
        if let Self::Instance(index) = self { Some(index) } else { None }
    }

    /// Where it came from, if it is a part of an instance.
    pub fn part(self, level: &Level) -> Option<&PartId> {
        self.in_list().and_then(|(kind, index)| level.part_id(kind, index))
    }

    /// The instance that it is a part of, or else itself.
    pub fn whole(self, level: &Level) -> Self {
        self.part(level).map_or(self, |id| Self::Instance(id.instance))
    }

    /// A copy of its data. `None` for the start, or if it no longer exists.
    pub fn data(self, level: &Level) -> Option<ObjectData> {
        match self {
            Self::Start => None,
            Self::Thing(index) => level.things.get(index).cloned().map(ObjectData::Thing),
            Self::Light(index) => level.lights.get(index).cloned().map(ObjectData::Light),
            Self::Emitter(index) => level.emitters.get(index).cloned().map(ObjectData::Emitter),
            Self::Trigger(index) => level.triggers.get(index).cloned().map(ObjectData::Trigger),
            Self::Instance(index) => level.instances.get(index).cloned().map(ObjectData::Instance),
        }
    }

    /// Whether `level` has it.
    pub fn exists(self, level: &Level) -> bool {
        self.position(level).is_some()
            || matches!(self, Self::Trigger(index) if index < level.triggers.len())
    }

    /// Whether it can be copied. The start cannot, and nor can a trigger that waits for a switch
    /// by its index.
    pub(crate) fn can_be_copied(self, level: &Level) -> bool {
        match self.data(level) {
            Some(ObjectData::Trigger(it)) => !matches!(it.cause, TriggerEvent::Switch { .. }),
            data => data.is_some(),
        }
    }

    /// Its position. A trigger is in the middle of its first cell, and has no position if it has no
    /// cells.
    pub fn position(self, level: &Level) -> Option<IVec2> {
        Some(match self {
            Self::Start => level.start.position,
            Self::Thing(index) => level.things.get(index)?.position,
            Self::Light(index) => level.lights.get(index)?.position,
            Self::Emitter(index) => level.emitters.get(index)?.position,
            Self::Instance(index) => level.instances.get(index)?.position,
            Self::Trigger(index) => centre_of(level.triggers.get(index)?.cause.area()?.min),
        })
    }

    /// Moves it and its patrol to `to`, even into a wall.
    pub(super) fn move_to(self, level: &mut Level, to: IVec2) {
        match self {
            Self::Start => level.start.position = to,
            _ => {
                let Some(mut data) = self.data(level) else { return };
                data.shift(to - self.position(level).unwrap_or(to));
                data.store(level, Some(self));
            }
        }
    }
}

impl ObjectData {
    /// The id that it will have when it is added to `level`.
    pub fn next_object(&self, level: &Level) -> ObjectId {
        match self {
            Self::Thing(_) => ObjectId::Thing(level.things.len()),
            Self::Light(_) => ObjectId::Light(level.lights.len()),
            Self::Emitter(_) => ObjectId::Emitter(level.emitters.len()),
            Self::Trigger(_) => ObjectId::Trigger(level.triggers.len()),
            Self::Instance(_) => ObjectId::Instance(level.instances.len()),
        }
    }

    /// Its record, for a form or a search.
    pub(crate) fn record_mut(&mut self) -> &mut dyn Reflect {
        match self {
            Self::Thing(thing) => thing,
            Self::Light(light) => light,
            Self::Emitter(emitter) => emitter,
            Self::Trigger(trigger) => trigger,
            Self::Instance(instance) => instance,
        }
    }

    /// The same, as a part of no instance.
    pub(super) fn detached(mut self) -> Self {
        match &mut self {
            Self::Light(light) => (light.part, light.has_unused_name) = (None, false),
            Self::Thing(Thing { part, .. })
            | Self::Emitter(PlacedEffect { part, .. })
            | Self::Trigger(Trigger { part, .. }) => *part = None,
            Self::Instance(_) => {}
        }
        self
    }

    pub(super) fn shift(&mut self, by: IVec2) {
        match self {
            Self::Thing(thing) => {
                let points = thing.patrol.iter_mut().chain([&mut thing.position]);
                points.for_each(|point| *point += by);
            }
            Self::Light(Light { position, .. })
            | Self::Emitter(PlacedEffect { position, .. })
            | Self::Instance(Instance { position, .. }) => {
                *position += by;
            }
            Self::Trigger(trigger) => {
                if let Some((cell, _)) = trigger.cause.area_mut() {
                    *cell = cell_of(centre_of(*cell) + by);
                }
            }
        }
    }

    /// Adds it, and makes the name of a thing, an emitter or an instance unique.
    pub(super) fn add(mut self, level: &mut Level) {
        match &mut self {
            Self::Thing(Thing { name, .. }) if !name.is_empty() => {
                *name = unique_name(name, |name| level.things.iter().any(|it| it.name == name));
            }
            Self::Emitter(PlacedEffect { name, .. }) if !name.is_empty() => {
                *name = unique_name(name, |name| level.emitters.iter().any(|it| it.name == name));
            }
            Self::Instance(Instance { name, .. }) => *name = instance_name(level, name),
            _ => {}
        }
        self.add_as_named(level);
    }

    /// Adds it with the name that it has. A level's first light turns on dynamic lighting.
    pub(super) fn add_as_named(self, level: &mut Level) {
        if matches!(self, Self::Light(_)) && level.lights.is_empty() {
            level.lighting.mode = LightMode::Dynamic;
        }
        self.store(level, None);
    }

    /// Replaces `object` with it, or appends it if that is `None`. Its position is clamped to the
    /// level.
    pub(super) fn store(self, level: &mut Level, object: Option<ObjectId>) {
        fn set<T>(list: &mut Vec<T>, index: usize, entry: T) {
            if index < list.len() { list[index] = entry } else { list.push(entry) }
        }
        let size = level.cells.size();
        let inside = |point: IVec2| point.clamp(IVec2::ZERO, size * CELL_UNITS - 1);
        match (object.unwrap_or(self.next_object(level)), self) {
            (ObjectId::Thing(index), Self::Thing(mut thing)) => {
                let points = thing.patrol.iter_mut().chain([&mut thing.position]);
                points.for_each(|point| *point = inside(*point));
                set(&mut level.things, index, thing);
            }
            (ObjectId::Light(index), Self::Light(light)) => {
                set(&mut level.lights, index, Light { position: inside(light.position), ..light });
            }
            (ObjectId::Emitter(index), Self::Emitter(emitter)) => {
                let position = inside(emitter.position);
                set(&mut level.emitters, index, PlacedEffect { position, ..emitter });
            }
            (ObjectId::Trigger(index), Self::Trigger(mut trigger)) => {
                if let Some((cell, extent)) = trigger.cause.area_mut() {
                    *extent = extent.clamp(IVec2::ONE, size);
                    *cell = cell.clamp(IVec2::ZERO, size - *extent);
                }
                set(&mut level.triggers, index, trigger);
            }
            (ObjectId::Instance(index), Self::Instance(instance)) => {
                let position = inside(instance.position);
                set(&mut level.instances, index, Instance { position, ..instance });
            }
            _ => {}
        }
    }
}

/// Removes `objects` and all references to them. The start cannot be removed, and a part is
/// left out of its instance.
pub(super) fn remove(level: &mut Level, objects: impl IntoIterator<Item = ObjectId>) {
    let removed: BTreeSet<ObjectId> = objects.into_iter().collect();
    for (kind, index) in removed.iter().filter_map(|object| object.in_list()) {
        if let Some(PartId { instance, path }) = level.part_id(kind, index).cloned() {
            level.instances[instance].overrides.remove_part(kind, &path);
        }
    }
    links::remove_where(&mut level.triggers, |index, _| {
        removed.contains(&ObjectId::Trigger(index))
    });
    links::remove_where(&mut level.lights, |index, _| removed.contains(&ObjectId::Light(index)));
    links::remove_things(level, |index| removed.contains(&ObjectId::Thing(index)));
    links::remove_emitters(level, |index| removed.contains(&ObjectId::Emitter(index)));
    level.remove_instances(|index| removed.contains(&ObjectId::Instance(index)));
}
