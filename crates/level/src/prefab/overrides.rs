//! Overrides: what an instance, or a prefab that inherits, changes in the parts that it is given.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::LazyLock;

use super::part::with_list;
use super::{PartKind, Prefab};
use crate::limits::MAX_THINGS;
use crate::record::{KeyList, KeyValues, Layout, Record, Reflect, ValueMut, Visitor, record};
use crate::{Light, PlacedEffect, Thing, Trigger};

record! {
    /// Changes to parts, each of which is named by its [path](super::PartId::path).
    pub struct Overrides as overrides {
        /// The parts and the nested instances that are left out.
        removed: Vec<String> = Vec::new(), count(0..=MAX_THINGS);
        /// The keys that are changed in things.
        things: BTreeMap<String, Override<Thing>> = BTreeMap::new(), count(0..=MAX_THINGS),
            layout(Layout::Rows);
        /// The keys that are changed in lights.
        lights: BTreeMap<String, Override<Light>> = BTreeMap::new(), count(0..=MAX_THINGS),
            layout(Layout::Rows);
        /// The keys that are changed in emitters.
        emitters: BTreeMap<String, Override<PlacedEffect>> = BTreeMap::new(),
            count(0..=MAX_THINGS), layout(Layout::Rows);
        /// The keys that are changed in triggers.
        triggers: BTreeMap<String, Override<Trigger>> = BTreeMap::new(), count(0..=MAX_THINGS),
            layout(Layout::Rows);
    }
}

/// The keys that are changed in one part, which is a `T`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Override<T>(KeyValues, PhantomData<T>);

macro_rules! describe_overrides {
    ($($part:ty),+) => {$(
        impl Reflect for Override<$part> {
            fn blank() -> Self {
                Self::default()
            }

            fn value(&mut self) -> ValueMut<'_> {
                ValueMut::Record(self)
            }
        }

        impl Record for Override<$part> {
            fn describe(&mut self, visitor: &mut Visitor<'_>) -> bool {
                static KEYS: LazyLock<KeyList> = LazyLock::new(|| KeyList::of(&mut <$part>::blank()));
                self.0.describe(&KEYS, visitor)
            }
        }
    )+};
}

describe_overrides!(Thing, Light, PlacedEffect, Trigger);

impl Overrides {
    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.entries().next().is_none()
    }

    /// The keys that are changed in the part at `path`, if any are.
    pub fn get(&self, kind: PartKind, path: &str) -> Option<&KeyValues> {
        with_list!([&self], kind, |map| map.get(path).map(|it| &it.0))
    }

    /// Each part that has an entry, with the keys that are changed in it.
    pub fn entries(&self) -> impl Iterator<Item = (PartKind, &String, &KeyValues)> {
        fn of<T>(
            kind: PartKind,
            map: &BTreeMap<String, Override<T>>,
        ) -> impl Iterator<Item = (PartKind, &String, &KeyValues)> {
            map.iter().map(move |(path, it)| (kind, path, &it.0))
        }
        of(PartKind::Thing, &self.things)
            .chain(of(PartKind::Light, &self.lights))
            .chain(of(PartKind::Emitter, &self.emitters))
            .chain(of(PartKind::Trigger, &self.triggers))
    }

    /// Lets `edit` change the keys of the part at `path`. With none left, its entry goes.
    pub fn edit(&mut self, kind: PartKind, path: &str, edit: impl FnOnce(&mut KeyValues)) {
        with_list!([&mut self], kind, |map| {
            let values = &mut map.entry(path.into()).or_default().0;
            edit(values);
            if values.is_empty() {
                map.remove(path);
            }
        });
    }

    /// Keeps the keys that `keep` returns true for, in every part. It may change their values too.
    pub fn retain_keys(&mut self, mut keep: impl FnMut(&'static str, &mut dyn Reflect) -> bool) {
        for kind in PartKind::ALL {
            with_list!([&mut self], kind, |map| map.retain(|_, Override(values, _)| {
                values.retain(&mut keep);
                !values.is_empty()
            }));
        }
    }

    /// Leaves out the part at `path`, and forgets what was changed in it.
    pub fn remove_part(&mut self, kind: PartKind, path: &str) {
        self.edit(kind, path, |values| *values = KeyValues::default());
        self.removed.push(path.into());
    }
}

/// `path` itself, and the path of each instance that it is nested in.
pub(super) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices(Prefab::SEPARATOR).map(|(end, _)| &path[..end]).chain([path])
}
