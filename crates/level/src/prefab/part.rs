//! Parts: the things, lights, emitters and triggers of a prefab, as one type.

use super::Prefab;
use crate::record::{Reference, Reflect};
use crate::{Level, LevelPart, Light, PlacedEffect, Thing, Trigger};

/// Where an object of a level came from, if it is a part of one of the level's instances.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartId {
    /// The index of the instance.
    pub instance: usize,
    /// The part's key, after the names of any instances that it is nested in, as in `left/fire`.
    pub path: String,
}

/// A sort of object that a prefab can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is its own name")]
pub enum PartKind {
    Thing,
    Light,
    Emitter,
    Trigger,
}

impl PartKind {
    /// All four, in index order.
    pub const ALL: [Self; 4] = [Self::Thing, Self::Light, Self::Emitter, Self::Trigger];

    /// The key that files list such objects under.
    pub fn key(self) -> &'static str {
        ["things", "lights", "emitters", "triggers"][self as usize]
    }

    /// The reference that is to the name of such an object.
    pub fn reference(self) -> Reference {
        use Reference::{EmitterName, LightName, ThingName, TriggerName};
        [ThingName, LightName, EmitterName, TriggerName][self as usize]
    }
}

/// An object that a prefab can have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its own name")]
pub enum Part {
    Thing(Thing),
    Light(Light),
    Emitter(PlacedEffect),
    Trigger(Trigger),
}

/// Evaluates `$body` with `$object` bound to what is in `$part`, whichever sort that is.
macro_rules! with_object {
    ($part:expr, |$object:ident| $body:expr) => {
        match $part {
            Part::Thing($object) => $body,
            Part::Light($object) => $body,
            Part::Emitter($object) => $body,
            Part::Trigger($object) => $body,
        }
    };
}

/// Evaluates `$body` with `$list` bound to the list or the map of `$owner` that holds a `$kind`.
macro_rules! with_list {
    ([$($owner:tt)+], $kind:expr, |$list:ident| $body:expr) => {
        match $kind {
            PartKind::Thing => { let $list = $($owner)+.things; $body }
            PartKind::Light => { let $list = $($owner)+.lights; $body }
            PartKind::Emitter => { let $list = $($owner)+.emitters; $body }
            PartKind::Trigger => { let $list = $($owner)+.triggers; $body }
        }
    };
}

pub(super) use with_list;

impl Part {
    /// Which sort it is.
    pub fn kind(&self) -> PartKind {
        match self {
            Self::Thing(_) => PartKind::Thing,
            Self::Light(_) => PartKind::Light,
            Self::Emitter(_) => PartKind::Emitter,
            Self::Trigger(_) => PartKind::Trigger,
        }
    }

    pub(super) fn record(&self) -> &dyn Reflect {
        with_object!(self, |object| object)
    }

    pub(super) fn record_mut(&mut self) -> &mut dyn Reflect {
        with_object!(self, |object| object)
    }

    pub(super) fn name(&self) -> &String {
        with_object!(self, |object| &object.name)
    }

    pub(super) fn name_mut(&mut self) -> &mut String {
        with_object!(self, |object| &mut object.name)
    }

    /// The same, marked as the part `id`, or with none as the level's own.
    pub(super) fn marked(mut self, id: Option<PartId>) -> Self {
        with_object!(&mut self, |object| object.part = id);
        if let Self::Light(light) = &mut self {
            light.has_unused_name = false;
        }
        self
    }
}

impl Prefab {
    /// Copies of its own parts, with their keys.
    pub(super) fn own_parts(&self) -> impl Iterator<Item = (&String, Part)> {
        (self.things.iter().map(|(key, it)| (key, Part::Thing(it.clone()))))
            .chain(self.lights.iter().map(|(key, it)| (key, Part::Light(it.clone()))))
            .chain(self.emitters.iter().map(|(key, it)| (key, Part::Emitter(it.clone()))))
            .chain(self.triggers.iter().map(|(key, it)| (key, Part::Trigger(it.clone()))))
    }

    /// Adds one of its own parts, or replaces it.
    pub(super) fn insert(&mut self, key: String, part: Part) {
        match part {
            Part::Thing(it) => _ = self.things.insert(key, it),
            Part::Light(it) => _ = self.lights.insert(key, it),
            Part::Emitter(it) => _ = self.emitters.insert(key, it),
            Part::Trigger(it) => _ = self.triggers.insert(key, it),
        }
    }
}

impl Level {
    /// Each object that is a part of an instance, with its index in its list.
    pub fn parts(&self) -> impl Iterator<Item = (PartKind, usize, &PartId)> {
        PartKind::ALL.into_iter().flat_map(move |kind| {
            (0..self.count(kind))
                .filter_map(move |index| Some((kind, index, self.part_id(kind, index)?)))
        })
    }

    /// Where an object came from, if it is a part of an instance.
    pub fn part_id(&self, kind: PartKind, index: usize) -> Option<&PartId> {
        with_list!([&self], kind, |list| list.get(index)?.part.as_ref())
    }

    pub(super) fn part_id_mut(&mut self, kind: PartKind, index: usize) -> &mut Option<PartId> {
        with_list!([&mut self], kind, |list| &mut list[index].part)
    }

    pub(super) fn count(&self, kind: PartKind) -> usize {
        with_list!([&self], kind, |list| list.len())
    }

    /// A copy of an object, without its mark.
    pub(super) fn object(&self, kind: PartKind, index: usize) -> Part {
        let part = match kind {
            PartKind::Thing => Part::Thing(self.things[index].clone()),
            PartKind::Light => Part::Light(self.lights[index].clone()),
            PartKind::Emitter => Part::Emitter(self.emitters[index].clone()),
            PartKind::Trigger => Part::Trigger(self.triggers[index].clone()),
        };
        part.marked(None)
    }

    /// Replaces the object at `index`, or with none adds one.
    pub(super) fn store(&mut self, index: Option<usize>, part: Part) {
        fn put<T>(list: &mut Vec<T>, index: Option<usize>, object: T) {
            match index {
                Some(index) => list[index] = object,
                None => list.push(object),
            }
        }
        match part {
            Part::Thing(it) => put(&mut self.things, index, it),
            Part::Light(it) => put(&mut self.lights, index, it),
            Part::Emitter(it) => put(&mut self.emitters, index, it),
            Part::Trigger(it) => put(&mut self.triggers, index, it),
        }
    }
}

impl LevelPart {
    /// The sort and the index of the object that it is, if a prefab can have such objects.
    pub fn object(self) -> Option<(PartKind, usize)> {
        match self {
            Self::Thing(index) => Some((PartKind::Thing, index)),
            Self::Light(index) => Some((PartKind::Light, index)),
            Self::Emitter(index) => Some((PartKind::Emitter, index)),
            Self::Trigger(index) => Some((PartKind::Trigger, index)),
            _ => None,
        }
    }
}
