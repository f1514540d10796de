//! Has a level follow what is renamed, deleted or changed in the rules and in its dialogs.

use std::sync::Arc;

use twinray_level::record::{Reference, Reflect, Scope, ValueMut};
use twinray_level::{Level, Rules};

use super::links;

/// An entry that was renamed or deleted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Renaming {
    /// What sort of entry it was.
    pub table: Reference,
    /// What it was called.
    pub from: String,
    /// `None` if it was deleted.
    pub to: Option<String>,
}

impl Renaming {
    /// Makes every reference in `record` follow. What cannot do without the entry goes with it.
    pub fn follow(&self, record: &mut dyn Reflect) {
        Scope::default().edit_references(record, |reference, value| {
            let table = if matches!(reference, Reference::Pickup | Reference::Item) {
                Reference::Kind
            } else {
                reference
            };
            match (value, &self.to) {
                _ if table != self.table => {}
                (ValueMut::Map(counts), to) => counts.rename(&self.from, to.as_deref()),
                (ValueMut::Text(name), Some(to)) if *name == self.from => name.clone_from(to),
                (ValueMut::Text(name), None) => return *name != self.from,
                _ => {}
            }
            true
        });
    }
}

pub(super) fn follow(level: &mut Level, renaming: &Renaming) {
    // Things and emitters are referred to by index, so those that go are removed with their links.
    let is_gone = |table, name: &str| {
        renaming.to.is_none() && renaming.table == table && renaming.from == name
    };
    let things = Vec::from_iter(level.things.iter().map(|it| is_gone(Reference::Kind, &it.kind)));
    links::remove_things(level, |index| things[index]);
    let gone =
        Vec::from_iter(level.emitters.iter().map(|it| is_gone(Reference::Effect, &it.effect)));
    links::remove_emitters(level, |index| gone[index]);
    let gone =
        Vec::from_iter(level.instances.iter().map(|it| is_gone(Reference::Prefab, &it.prefab)));
    level.remove_instances(|index| gone[index]);
    renaming.follow(level);
}

/// Where a thing looks as its kind did, it looks as its kind does now. Its file says no more than
/// its kind, so that is also what the game's other levels will do.
pub(super) fn restyle(level: &mut Level, old: &Rules, new: &mut Arc<Rules>) {
    fn inherit<T: PartialEq + Clone>(own: &mut T, old: &T, new: &T) -> bool {
        let inherits = own == old && old != new;
        if inherits {
            own.clone_from(new);
        }
        inherits
    }
    let Rules { kinds, prefabs, .. } = Arc::make_mut(new);
    let parts = prefabs.values_mut().flat_map(|prefab| prefab.things.values_mut());
    for thing in level.things.iter_mut().chain(parts) {
        let Some((old, new)) = old.kinds.get(&thing.kind).zip(kinds.get(&thing.kind)) else {
            continue;
        };
        if let (Some(old), Some(new)) = (&old.sprite, &new.sprite)
            && inherit(&mut thing.sprite, old, new)
        {
            thing.state = None;
        }
        inherit(&mut thing.scale, &old.scale, &new.scale);
        inherit(&mut thing.lift, &old.lift, &new.lift);
        inherit(&mut thing.tint, &old.tint, &new.tint);
    }
}
