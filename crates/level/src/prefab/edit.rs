//! The changes that an editor makes to instances and prefabs. It edits the expanded level, and these
//! work out what the files must say. Each leaves the level to be expanded again.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;

use super::part::with_list;
use super::placement::Placement;
use super::resolve::{Owner, Resolver, StaleOverride};
use super::transform::OWN_PLACE;
use super::{Instance, Overrides, Part, PartId, PartKind, Prefab};
use crate::limits::MAX_PREFAB_NAME;
use crate::record::{KeyValues, Scope};
use crate::{Action, Kind, Level, Problem, Rules, unique_name};

impl Level {
    /// Stores each change that has been made to a part as an override of its instance. Only the
    /// part that has been `moved` can get an override of its position; the others follow their
    /// instances.
    pub fn record_overrides(
        &mut self,
        rules: &Rules,
        moved: Option<&PartId>,
    ) -> Result<(), Problem> {
        let (expected, scope) = (self.expected_parts(rules)?, Scope::file(Some(rules)));
        let placements = Resolver::new(rules).placements(&self.instances, &self.variable_prefix)?;
        for (kind, index, id) in Vec::from_iter(self.parts().map(|it| (it.0, it.1, it.2.clone()))) {
            let actual = self.object(kind, index);
            let Some(expected) = expected.get(&id).filter(|it| it.kind() == kind && **it != actual)
            else {
                continue;
            };
            let placement = &placements[id.instance];
            let [old, new] = [expected.clone(), actual].map(|part| placement.unplaced(part));
            let mut changes = KeyValues::between(scope, old.record(), new.record());
            changes.retain(|key, _| moved == Some(&id) || !OWN_PLACE.contains(&key));
            let base = placement.base(&placement.contents.parts[&id.path]);
            self.instances[id.instance].overrides.edit(kind, &id.path, |values| {
                let mut part = base.clone();
                values.apply(scope, part.record_mut());
                changes.apply(scope, part.record_mut());
                // An override that equals the prefab's value is kept, unless it has just been
                // edited.
                let now = scope.properties(part.record_mut());
                values.retain(|key, value| {
                    let is_now = now.iter().any(|(it, own)| it.key == key && own.equals(value));
                    is_now && changes.get(key).is_none()
                });
                values.extend(KeyValues::between(scope, base.record(), part.record()));
            });
        }
        Ok(())
    }

    /// Moves the overrides of the instance `index` into its prefab, except those that are `kept`.
    pub fn apply_to_prefab(
        &mut self,
        rules: &mut Rules,
        index: usize,
        kept: &Overrides,
    ) -> Result<(), Problem> {
        let (placement, instance) = (self.placement(rules, index)?, &mut self.instances[index]);
        let (mut prefab, scope) =
            (rules.prefabs[&instance.prefab].clone(), Scope::file(Some(rules)));
        for (kind, path, values) in instance.overrides.clone().entries() {
            let Some(old) = placement.contents.parts.get(path) else { continue };
            let is_kept = |key: &str| {
                let pair = kept.get(kind, path).and_then(|kept| kept.get(key)).zip(values.get(key));
                pair.is_some_and(|(kept, own)| kept.equals(own))
            };
            instance.overrides.edit(kind, path, |own| own.retain(|key, _| is_kept(key)));
            let mut changes = values.clone();
            changes.retain(|key, value| {
                placement.transform.inverse().target(key, value);
                !is_kept(key)
            });
            if prefab.has_own(kind, path) && prefab.overrides.get(kind, path).is_none() {
                let mut part = old.clone();
                changes.apply(scope, part.record_mut());
                prefab.insert(path.clone(), part);
            } else {
                prefab.overrides.edit(kind, path, |values| values.extend(changes));
            }
        }
        for path in instance.overrides.removed.extract_if(.., |it| !kept.removed.contains(it)) {
            prefab.remove(&path);
        }
        rules.prefabs.insert(instance.prefab.clone(), prefab);
        Ok(())
    }

    /// Makes some of its own `objects` and `instances` parts of the prefab of the instance `index`,
    /// and leaves them where they are.
    pub fn add_to_prefab(
        &mut self,
        rules: &mut Rules,
        index: usize,
        objects: &[(PartKind, usize)],
        instances: &[usize],
    ) -> Result<(), Problem> {
        let (placement, name) =
            (self.placement(rules, index)?, self.instances[index].prefab.clone());
        let (mut prefab, inverse) = (rules.prefabs[&name].clone(), placement.transform.inverse());
        let mut keys = BTreeSet::new();
        let mut new_key = |stem: &str, is_name_taken: &dyn Fn(&str) -> bool| {
            let stem = stem.replace(Prefab::SEPARATOR, "_");
            // This leaves room for a number.
            let stem = String::from_iter(stem.chars().take(MAX_PREFAB_NAME - 6));
            let key = unique_name(&stem, |key| {
                keys.contains(key) || placement.contents.has(key) || is_name_taken(key)
            });
            keys.insert(key.clone());
            key
        };
        let mut nested_names = BTreeMap::new();
        for &at in instances {
            let mut nested = self.instances[at].clone();
            let stem = if nested.name.is_empty() { &nested.prefab } else { &nested.name };
            nested.name = new_key(stem, &|_| false);
            nested.position = inverse.position(nested.position);
            nested.angle = inverse.angle(nested.angle);
            nested.overrides.retain_keys(|key, value| {
                inverse.target(key, value);
                true
            });
            nested_names.insert(at, nested.name.clone());
            prefab.instances.push(nested);
        }
        for (kind, at) in Vec::from_iter(self.parts().map(|(kind, at, _)| (kind, at))) {
            if let Some(id) = self.part_id_mut(kind, at)
                && let Some(nested) = nested_names.get(&id.instance)
            {
                let path = format!("{nested}{}{}", Prefab::SEPARATOR, id.path);
                *id = PartId { instance: index, path };
            }
        }
        let names = PartKind::ALL.map(|kind| BTreeSet::from_iter(self.index_names(kind)));
        for &(kind, at) in objects {
            let mut part = placement.unplaced(self.object(kind, at));
            inverse.targets(&mut part);
            let key = match part.name().as_str() {
                "" => new_key(&part.noun(), &|key| {
                    names[kind as usize].contains(key)
                        || placement.contents.names.contains(&(kind.reference(), key.into()))
                        || key == Action::SUBJECT
                }),
                name => new_key(name, &|_| false),
            };
            if part.name().is_empty() {
                part.name_mut().clone_from(&key);
            }
            *self.part_id_mut(kind, at) = Some(PartId { instance: index, path: key.clone() });
            prefab.insert(key, part);
        }
        rules.prefabs.insert(name, prefab);
        self.remove_instances(|at| nested_names.contains_key(&at));
        Ok(())
    }

    /// Turns the parts of the `chosen` instances into the level's own objects. Each keeps its name
    /// only if something refers to it.
    pub fn unpack(&mut self, rules: &Rules, chosen: impl Fn(usize) -> bool) {
        let uses = self.name_uses().into_iter().chain(rules.name_uses());
        let mut used = BTreeSet::from_iter(uses.map(|it| (it.reference, it.name)));
        let lights = self.lights.iter().map(|it| &it.follows);
        let followed = lights.chain(self.emitters.iter().map(|it| &it.follows)).flatten();
        used.extend(followed.map(|name| (PartKind::Thing.reference(), name.clone())));
        let parts = self.parts().filter(|(.., id)| chosen(id.instance));
        for (kind, index) in Vec::from_iter(parts.map(|(kind, index, _)| (kind, index))) {
            let mut object = self.object(kind, index);
            if !used.contains(&(kind.reference(), object.name().clone())) {
                object.name_mut().clear();
            }
            self.store(Some(index), object);
        }
        self.remove_instances(chosen);
    }

    /// Removes the overrides, here and in `rules`, of parts and keys that are no longer there.
    pub fn drop_stale_overrides(&mut self, rules: &mut Rules) -> Result<(), Problem> {
        let mut resolver = Resolver::new(rules);
        resolver.resolve_all()?;
        let mut stale = resolver.stale;
        let mut resolver = Resolver::new(rules);
        let placements = resolver.placements(&self.instances, "")?;
        for (at, (instance, placement)) in self.instances.iter().zip(placements).enumerate() {
            let owner = Owner { prefab: None, instance: Some(at) };
            resolver.parts(&placement, &instance.overrides, owner);
        }
        stale.extend(resolver.stale.into_iter().filter(|it| it.prefab.is_none()));
        for StaleOverride { prefab, instance, kind, path, key } in stale {
            let overrides = match (prefab.and_then(|it| rules.prefabs.get_mut(&it)), instance) {
                (Some(prefab), Some(at)) => &mut prefab.instances[at].overrides,
                (Some(prefab), None) => &mut prefab.overrides,
                (None, Some(at)) => &mut self.instances[at].overrides,
                (None, None) => continue,
            };
            match kind {
                Some(kind) => overrides.edit(kind, &path, |values| {
                    values.retain(|own, _| key.is_some_and(|key| key != own));
                }),
                None => overrides.removed.retain(|it| *it != path),
            }
        }
        Ok(())
    }

    fn placement(&self, rules: &Rules, index: usize) -> Result<Placement, Problem> {
        let all = Resolver::new(rules).placements(&self.instances, &self.variable_prefix);
        Ok(all?.swap_remove(index))
    }
}

impl Rules {
    /// All the parts of the prefab `name`, by their paths, unless it cannot be expanded.
    pub fn parts_of(&self, name: &str) -> Option<BTreeMap<String, Part>> {
        let instance = Instance::new(name, IVec2::ZERO);
        let placement = Resolver::new(self).placements(&[instance], "").ok()?.pop()?;
        Some(placement.contents.parts.clone())
    }
}

impl Prefab {
    fn has_own(&self, kind: PartKind, key: &str) -> bool {
        with_list!([&self], kind, |map| map.contains_key(key))
    }

    /// Takes out the part or the nested instance at `path`.
    fn remove(&mut self, path: &str) {
        let own = PartKind::ALL.into_iter().find(|&kind| self.has_own(kind, path));
        match (own, Instance::names(&self.instances).iter().position(|name| name == path)) {
            (Some(kind), _) => with_list!([&mut self], kind, |map| _ = map.remove(path)),
            (_, Some(index)) => _ = self.instances.remove(index),
            (None, None) => self.overrides.removed.push(path.into()),
        }
    }
}

impl Part {
    /// The default name for a part that has none.
    fn noun(&self) -> String {
        match self {
            Self::Thing(thing) if thing.kind == Kind::DECORATION => thing.sprite.clone(),
            Self::Thing(thing) => thing.kind.clone(),
            Self::Emitter(emitter) => emitter.effect.clone(),
            Self::Light(_) | Self::Trigger(_) => self.kind().reference().noun().into(),
        }
    }
}
