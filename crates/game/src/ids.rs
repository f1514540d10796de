//! Identities for the parts of a level that a [`LevelState`](crate::LevelState) refers to by index.
//!
//! An update to a level may add, remove and reorder its things, so a save stores these beside the
//! indices. They are hashes, which keeps a save small. Saves hold them, so what goes into each is
//! fixed for ever.

use glam::IVec2;
use serde::{Deserialize, Serialize};
use twinray_level::record::{Choice, Reference};
use twinray_level::{Level, SavedNames, ThingRole, Trigger, TriggerEvent};

use crate::PreparedLevel;
use crate::hash::StableHasher;

/// The identities of one version of a level. Each list is in the level's order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LevelIds {
    /// A hash of where the walls and doors are.
    pub(crate) grid: u32,
    pub(crate) things: Vec<ThingId>,
    pub(crate) triggers: Vec<u32>,
    pub(crate) emitters: Vec<u32>,
    pub(crate) cutscenes: Vec<u32>,
}

/// The identity of one thing. It is stored as a list, since a level may have thousands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(u32, u32, IVec2)", into = "(u32, u32, IVec2)")]
pub(crate) struct ThingId {
    /// A hash of its kind's saved name, its role, its `from_difficulty`, and the kind of what drops it.
    pub(crate) kind: u32,
    /// A hash of its name or, for a drop, the name of what drops it. 0 is no name.
    pub(crate) name: u32,
    /// Where the level places it.
    pub(crate) position: IVec2,
}

impl From<(u32, u32, IVec2)> for ThingId {
    fn from((kind, name, position): (u32, u32, IVec2)) -> Self {
        Self { kind, name, position }
    }
}

impl From<ThingId> for (u32, u32, IVec2) {
    fn from(ThingId { kind, name, position }: ThingId) -> Self {
        (kind, name, position)
    }
}

pub(crate) fn hash(add: impl FnOnce(&mut StableHasher)) -> u32 {
    let mut hasher = StableHasher::new();
    add(&mut hasher);
    hasher.finish() as u32
}

impl PreparedLevel {
    /// The name that a state knows this level by, which outlasts a rename of its file.
    pub fn saved_name(&self) -> String {
        self.rules.saved_name(&self.file)
    }

    pub(crate) fn ids(&self) -> LevelIds {
        let level = &self.level;
        let mut things = Vec::from_iter((0..self.things().len()).map(|index| self.thing_id(index)));
        for index in 0..level.things.len() {
            if let Some(drop) = self.drop_of(index) {
                let kinds = [things[index].kind, things[drop].kind].map(i64::from);
                things[drop] = ThingId { kind: hash(|hasher| hasher.add(kinds)), ..things[index] };
            }
        }
        let emitters = level.emitters.iter().map(|emitter| {
            hash(|hasher| match emitter.name.as_str() {
                "" => hasher.pair(emitter.position),
                name => hasher.name(name),
            })
        });
        let cutscenes = level.cutscenes.iter().map(|track| hash(|hasher| hasher.name(&track.name)));
        LevelIds {
            grid: hash(|hasher| hasher.grid(level)),
            things,
            triggers: self.logic.triggers.iter().map(|trigger| trigger.id).collect(),
            emitters: emitters.collect(),
            cutscenes: cutscenes.collect(),
        }
    }

    fn thing_id(&self, index: usize) -> ThingId {
        let thing = &self.things()[index];
        let role = match self.kind(index).role {
            ThingRole::Prop(None) => 0,
            ThingRole::Prop(Some(_)) => 1,
            ThingRole::Pickup(_) => 2,
            ThingRole::Switch => 3,
            ThingRole::Talker => 4,
            ThingRole::Enemy(_) => 5,
        };
        let kind = hash(|hasher| {
            hasher.name(&self.rules.saved_names.saved(Reference::Kind, &thing.kind));
            hasher.add([role, thing.from_difficulty as i64]);
        });
        let name = if thing.name.is_empty() { 0 } else { hash(|hasher| hasher.name(&thing.name)) };
        ThingId { kind, name, position: thing.position }
    }
}

/// A trigger that is given more to do is a new one, so that it can fire again. Its words are left
/// out.
pub(crate) fn trigger_id(level: &Level, trigger: &Trigger, names: &SavedNames) -> u32 {
    hash(|hasher| {
        match trigger.cause {
            TriggerEvent::Enter { cell, size } => hasher.list([cell, size], StableHasher::pair),
            TriggerEvent::Switch { thing } => hasher.name(&level.things[thing].name),
            TriggerEvent::KillAll => {}
            other => {
                hasher.name(other.word());
                hasher.name(trigger.thing.as_ref().unwrap_or(&trigger.name));
                hasher.list(other.area(), |hasher, area| hasher.pair(area.min));
            }
        }
        hasher.list(trigger.opens.iter().copied(), StableHasher::pair);
        hasher.add([trigger.cutscene.is_some(), trigger.ends_level].map(i64::from));
        hasher.actions(&trigger.actions, names);
        hasher.targets(&mut trigger.conditions.clone(), names);
    })
}
