//! The references of prefabs' parts that a commit clears, because the level lacks what they name.
//! The user did not ask for that, so the editor tells them.

use std::collections::BTreeMap;
use std::fmt;

use twinray_level::record::{Reference, Scope, ValueMut};
use twinray_level::{Instance, Level, PartId, Prefab};

use super::{ObjectData, ObjectId};

/// A reference that a part has lost.
pub(crate) struct ClearedReference {
    /// The part's path, after its instance's name.
    part: String,
    /// What it named, such as "door at 3, 1".
    target: String,
}

impl fmt::Display for ClearedReference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { part, target } = self;
        write!(formatter, "this level has no {target}, so that field of {part} is now empty")
    }
}

/// What each part of a level's instances refers to in that level.
pub(super) struct PartReferences(BTreeMap<PartId, Vec<String>>);

impl PartReferences {
    pub(super) fn of(level: &Level) -> Self {
        let parts = level.parts().filter_map(|(kind, index, id)| {
            Some((id.clone(), targets_of(ObjectId::of(kind, index).data(level)?)))
        });
        Self(parts.collect())
    }

    /// Those that the same parts no longer have in `level`. One that has followed a rename is not
    /// among them.
    pub(super) fn cleared_in(self, level: &Level) -> Vec<ClearedReference> {
        let (now, instances) = (Self::of(level).0, Instance::names(&level.instances));
        let mut cleared = Vec::new();
        for (id, before) in self.0 {
            let Some(after) = now.get(&id).filter(|after| after.len() < before.len()) else {
                continue;
            };
            let part = format!("{}{}{}", instances[id.instance], Prefab::SEPARATOR, id.path);
            let gone = before.into_iter().filter(|target| !after.contains(target));
            cleared.extend(gone.map(|target| ClearedReference { part: part.clone(), target }));
        }
        cleared
    }
}

/// The names and the cells that `part` refers to, as messages give them.
fn targets_of(mut part: ObjectData) -> Vec<String> {
    let mut targets = Vec::new();
    Scope::default().edit_references(part.record_mut(), |reference, value| {
        match (value, reference) {
            (ValueMut::Text(name), _) if Reference::LEVEL_NAMES.contains(&reference) => {
                targets.push(format!("{} called {name}", reference.noun()));
            }
            (ValueMut::Pair(cell), Reference::Door | Reference::Cell) => {
                targets.push(format!("{} at {}, {}", reference.noun(), cell.x, cell.y));
            }
            _ => {}
        }
        true
    });
    targets
}
