//! Has a level follow what is renamed, deleted or changed in the rules and in its dialogs.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;

use twinray_level::record::{Reference, Reflect, Scope, ValueMut};
use twinray_level::{Level, Rules, fill_placeholders};

use super::links;

/// An entry or a variable that was renamed or deleted.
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
            let table = match reference {
                Reference::Pickup | Reference::Item => Reference::Kind,
                Reference::WrittenVariable => Reference::Variable,
                other => other,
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
        if self.table == Reference::Variable {
            let Ok(()) = Scope::default().walk::<Infallible>(record, |_, property, value| {
                if let (ValueMut::Text(text), true) = (value, property.is_prose) {
                    self.follow_in_placeholders(text);
                }
                Ok(())
            });
        }
    }

    fn follow_in_placeholders(&self, text: &mut String) {
        let Some(to) = self.to.as_ref().filter(|_| self.table == Reference::Variable) else {
            return;
        };
        let new = |name: &str| (name == self.from).then(|| format!("{{{to}}}"));
        *text = fill_placeholders(text, new).into();
    }

    /// Renames or deletes the entry in `rules`, and makes their references follow.
    pub(crate) fn follow_in_rules(&self, rules: &mut Rules) {
        match self.table {
            Reference::Kind => self.move_entry(&mut rules.kinds),
            Reference::Key => self.move_entry(&mut rules.keys),
            Reference::Weapon => self.move_entry(&mut rules.weapons),
            Reference::Ammo => self.move_entry(&mut rules.ammo),
            Reference::Effect => self.move_entry(&mut rules.effects),
            Reference::Prefab => self.move_entry(&mut rules.prefabs),
            _ => {}
        }
        self.follow(rules);
    }

    /// Moves the entry's saved name to its new name, if it has one. An entry that is not in the
    /// game's files has one if it comes from recovered work.
    pub(super) fn keep_saved_name(&self, rules: &mut Arc<Rules>) {
        if let Some(to) =
            self.to.as_ref().filter(|_| rules.saved_names.lists(self.table, &self.from))
        {
            Arc::make_mut(rules).saved_names.follow_rename(self.table, &self.from, to);
        }
    }

    fn move_entry<T>(&self, entries: &mut BTreeMap<String, T>) {
        let entry = entries.remove(&self.from);
        entries.extend(self.to.clone().zip(entry));
    }

    /// Makes `level` follow.
    pub(crate) fn follow_in_level(&self, level: &mut Level) {
        // Things and emitters are referred to by index, so those that go are removed with their links.
        let is_gone =
            |table, name: &str| self.to.is_none() && self.table == table && self.from == name;
        let gone = Vec::from_iter(level.things.iter().map(|it| is_gone(Reference::Kind, &it.kind)));
        links::remove_things(level, |index| gone[index]);
        let gone =
            Vec::from_iter(level.emitters.iter().map(|it| is_gone(Reference::Effect, &it.effect)));
        links::remove_emitters(level, |index| gone[index]);
        let gone =
            Vec::from_iter(level.instances.iter().map(|it| is_gone(Reference::Prefab, &it.prefab)));
        level.remove_instances(|index| gone[index]);
        let strings = level.cutscenes.iter_mut().flat_map(|cutscene| &mut cutscene.strings);
        strings.for_each(|text| self.follow_in_placeholders(text));
        self.follow(level);
    }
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
