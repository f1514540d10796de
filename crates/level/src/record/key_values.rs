//! Some of a record's keys with their values, which can be applied to any record of that type.

use std::collections::BTreeMap;
use std::fmt;

use super::{Presence, Property, Reference, Reflect, Scope, Visitor};

/// Values for some of the keys that a record has in a file.
#[derive(Default)]
pub struct KeyValues(BTreeMap<&'static str, Box<dyn Reflect>>);

/// Every key that [`KeyValues`] can have for one type of record, with a value of its type.
pub(crate) struct KeyList(Vec<(Property, Box<dyn Reflect>)>);

impl KeyList {
    /// The keys of all the variants of `record`, except indices, which mean something only in one
    /// level.
    pub(crate) fn of(record: &mut dyn Reflect) -> Self {
        let mut keys: Vec<(Property, Box<dyn Reflect>)> = Vec::new();
        for variant in Scope::file(None).variants(record) {
            for (property, value) in variant.properties {
                let is_index =
                    matches!(property.reference, Some(Reference::Thing | Reference::Cutscene));
                if !is_index && keys.iter().all(|(known, _)| known.key != property.key) {
                    keys.push((property.overriding(), value));
                }
            }
        }
        Self(keys)
    }
}

impl KeyValues {
    /// The fewest keys that turn `base` into `changed`.
    pub(crate) fn between(scope: Scope<'_>, base: &dyn Reflect, changed: &dyn Reflect) -> Self {
        let mut values = Self::default();
        scope.compare(&mut *changed.boxed(), &mut *base.boxed(), |property, value, default| {
            if !default.equals(value) {
                values.0.insert(property.key, value.boxed());
            }
        });
        values
    }

    /// Sets its keys in `record`, as an author would. Returns each key that does not apply to the
    /// record, with a phrase for what it does apply to.
    pub(crate) fn apply(
        &self,
        scope: Scope<'_>,
        record: &mut dyn Reflect,
    ) -> BTreeMap<&'static str, &'static str> {
        let mut unused = BTreeMap::from_iter(self.keys().map(|key| (key, "another `when`")));
        scope.visit(record, |property, own| {
            let Some(value) = self.0.get(property.key) else { return false };
            if let Some(owner) = property.only_for.filter(|_| !value.boxed().is_nothing()) {
                unused.insert(property.key, owner);
                return false;
            }
            unused.remove(property.key);
            let differs = !own.equals(&**value);
            own.assign(&**value);
            differs
        });
        unused
    }

    /// Its keys, in alphabetical order.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().copied()
    }

    /// Whether it has no key.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value of `key`, if it has one.
    pub fn get(&self, key: &str) -> Option<&dyn Reflect> {
        self.0.get(key).map(|value| &**value)
    }

    /// Keeps the keys that `keep` returns true for. It may change their values too.
    pub fn retain(&mut self, mut keep: impl FnMut(&'static str, &mut dyn Reflect) -> bool) {
        self.0.retain(|key, value| keep(key, &mut **value));
    }

    /// Takes the keys of `other`, in place of any of the same name.
    pub(crate) fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Shows `visitor` the keys that it has. A file is shown the others too, and may set them.
    pub(crate) fn describe(&mut self, all: &KeyList, visitor: &mut Visitor<'_>) -> bool {
        let mut any_is_set = false;
        for (property, blank) in &all.0 {
            if let Some(value) = self.0.get_mut(property.key) {
                any_is_set |= property.required_if(true).visit(&mut **value, visitor);
            } else if visitor.scope.is_file {
                let mut value = blank.boxed();
                if property.visit(&mut *value, visitor) {
                    self.0.insert(property.key, value);
                    any_is_set = true;
                }
            }
        }
        any_is_set
    }
}

impl Property {
    /// Whether it is a key that [`KeyValues`] could have, and does not.
    pub(super) fn is_unset(&self) -> bool {
        self.is_override && self.presence == Presence::Optional
    }
}

impl Clone for KeyValues {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|(&key, value)| (key, value.boxed())).collect())
    }
}

impl PartialEq for KeyValues {
    fn eq(&self, other: &Self) -> bool {
        self.keys().eq(other.keys())
            && self.0.values().zip(other.0.values()).all(|(own, other)| own.equals(&**other))
    }
}

impl Eq for KeyValues {}

impl fmt::Debug for KeyValues {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.keys()).finish()
    }
}
