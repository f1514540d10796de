//! Prefabs: named groups of things, lights, emitters and triggers that are placed as one.
//!
//! A level lists its [`Instance`]s. [Expanding](crate::Level::expand_prefabs) it adds each one's
//! parts to the level's own lists, marked with a [`PartId`], so the simulation, the renderers and
//! most of Studio see ordinary objects. Expanding again updates those in place. A level's file has
//! only the instances.

mod edit;
mod expand;
mod overrides;
mod part;
mod placement;
mod resolve;
mod size;
mod transform;

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;
use twinray_fixed::Angle;

pub use self::overrides::{Override, Overrides};
pub use self::part::{Part, PartId, PartKind};
use crate::limits::{MAX_ENTRIES, MAX_PREFAB_NAME};
use crate::record::{Layout, Reference, record};
use crate::{Light, PlacedEffect, Rules, Thing, Trigger};

record! {
    /// A group of things, lights, emitters, triggers and other prefabs that is placed as one. Its
    /// positions and cells count from the point where it is placed.
    pub struct Prefab as prefab {
        /// The prefab whose parts it starts with.
        inherits: Option<String> = None, refers_to(Reference::Prefab);
        /// The variables that each instance has its own copy of.
        variables: Vec<String> = Vec::new(), count(0..=MAX_ENTRIES), refers_to(Reference::Variable);
        /// The prefabs that are placed inside it.
        instances: Vec<Instance> = Vec::new(), count(0..=MAX_ENTRIES), layout(Layout::Rows);
        /// Its things. Each one's key is also its name, unless it gives another.
        things: BTreeMap<String, Thing> = BTreeMap::new(), count(0..=MAX_ENTRIES),
            layout(Layout::Rows),
            starts_as(|key| Box::new(Thing { name: key.into(), ..Thing::default() }));
        /// Its lights. Each one's key is also its name, unless it gives another.
        lights: BTreeMap<String, Light> = BTreeMap::new(), count(0..=MAX_ENTRIES),
            layout(Layout::Rows),
            starts_as(|key| Box::new(Light { name: key.into(), ..Light::default() }));
        /// Its emitters. Each one's key is also its name, unless it gives another.
        emitters: BTreeMap<String, PlacedEffect> = BTreeMap::new(), count(0..=MAX_ENTRIES),
            layout(Layout::Rows),
            starts_as(|key| Box::new(PlacedEffect { name: key.into(), ..PlacedEffect::default() }));
        /// Its triggers. Each one's key is also its name, unless it gives another.
        triggers: BTreeMap<String, Trigger> = BTreeMap::new(), count(0..=MAX_ENTRIES),
            layout(Layout::Sections),
            starts_as(|key| Box::new(Trigger { name: key.into(), ..Trigger::default() }));
        /// Its changes to the parts that it inherits, or gets from its instances.
        overrides: Overrides = Overrides::default(), layout(Layout::Rows);
    }
}

record! {
    /// A prefab that is placed in a level, or in another prefab.
    pub struct Instance as instance {
        /// The prefab that is placed.
        prefab: String = String::new(), required(), refers_to(Reference::Prefab);
        /// The prefix of its parts' names, such as `gate` in `gate/fire`.
        name: String = String::new();
        /// Its distance east and south of the top left corner, in units. A cell is 64 units.
        position: IVec2 = IVec2::ZERO, refers_to(Reference::Position), coordinates();
        /// How far it is turned clockwise. Its cells turn by the nearest quarter turn.
        angle: Angle = Angle(0);
        /// Its changes to the prefab's parts.
        overrides: Overrides = Overrides::default();
    }
}

impl Prefab {
    /// What comes between an instance's name and the name or the key of one of its parts.
    pub const SEPARATOR: char = '/';

    /// Whether `name` can be that of a prefab or an instance, or the key of a part.
    pub fn is_valid_name(name: &str) -> bool {
        (1..=MAX_PREFAB_NAME).contains(&name.chars().count()) && !name.contains(Self::SEPARATOR)
    }

    /// The prefabs that it inherits from or places.
    fn dependencies(&self) -> impl Iterator<Item = &String> {
        self.inherits.iter().chain(self.instances.iter().map(|instance| &instance.prefab))
    }
}

impl Instance {
    /// An instance of `prefab` with no name and no overrides.
    pub fn new(prefab: impl Into<String>, position: IVec2) -> Self {
        Self { prefab: prefab.into(), position, ..Self::default() }
    }

    /// The name that each of `instances` gives its parts. One that has none is named for its prefab
    /// and its position, so that a save still finds its parts after other instances are added.
    pub fn names(instances: &[Self]) -> Vec<String> {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        let name = |Self { name, prefab, position, .. }: &Self| {
            if !name.is_empty() {
                return name.clone();
            }
            let name = format!("{prefab}@{},{}", position.x, position.y);
            match *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => name,
                count => format!("{name}#{count}"),
            }
        };
        instances.iter().map(name).collect()
    }
}

impl Rules {
    /// The prefabs of these `names`, and all that they inherit from or place, however deep.
    pub fn prefabs_used_by<'a>(
        &'a self,
        names: impl IntoIterator<Item = &'a String>,
    ) -> BTreeMap<&'a String, &'a Prefab> {
        let (mut wanted, mut used) = (BTreeSet::from_iter(names), BTreeMap::new());
        while let Some(name) = wanted.pop_first() {
            if let Some(prefab) = self.prefabs.get(name)
                && used.insert(name, prefab).is_none()
            {
                wanted.extend(prefab.dependencies());
            }
        }
        used
    }

    /// Whether the prefab of any of `instances` has a light.
    pub(crate) fn places_lights(&self, instances: &[Instance]) -> bool {
        let used = self.prefabs_used_by(instances.iter().map(|instance| &instance.prefab));
        used.values().any(|prefab| !prefab.lights.is_empty())
    }
}
