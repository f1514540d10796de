//! Keeps a level's lists in step with its instances.

use std::collections::{BTreeMap, BTreeSet};

use super::part::with_list;
use super::resolve::{Owner, Resolver};
use super::{Instance, Part, PartId, PartKind, Prefab};
use crate::record::{Number, Reference, Scope, ValueMut};
use crate::{Level, LevelPart, LightKind, Problem, ProblemKind, RuleProblem, Rules};

/// The sorts of part that a level can refer to by index.
const INDEXED: [(PartKind, Reference); 2] =
    [(PartKind::Thing, Reference::Thing), (PartKind::Emitter, Reference::Emitter)];

impl Level {
    /// Makes its lists hold the parts of its instances as `rules` now have them. Parts that are
    /// there already keep their order, and new ones come last. If it fails, nothing has changed.
    pub fn expand_prefabs(&mut self, rules: &Rules) -> Result<(), Problem> {
        let mut parts = self.expected_parts(rules)?;
        let mut gone = BTreeSet::new();
        for (kind, index, id) in Vec::from_iter(self.parts().map(|it| (it.0, it.1, it.2.clone()))) {
            if parts.get(&id).is_some_and(|part| part.kind() == kind)
                && let Some(part) = parts.remove(&id)
            {
                self.store(Some(index), part.marked(Some(id)));
            } else {
                gone.insert((kind, index));
            }
        }
        self.remove_objects(&gone);
        parts.into_iter().for_each(|(id, part)| self.store(None, part.marked(Some(id))));
        self.mark_unused_names(rules);
        Ok(())
    }

    /// A copy that is expanded by `rules`, which may not be those that it was expanded by. It fails
    /// if that would take away a part that a trigger or a cutscene has the index of.
    pub(crate) fn expanded_by(&self, rules: &Rules) -> Result<Self, Problem> {
        let mut level = self.clone();
        let before = level.indexed_names();
        level.expand_prefabs(rules)?;
        let Some((reference, name)) = before.difference(&level.indexed_names()).next().cloned()
        else {
            return Ok(level);
        };
        let (field, noun, choices) = ("name", reference.noun(), Vec::new());
        Err(ProblemKind::Unknown { field, noun, name, choices }.of(LevelPart::Level))
    }

    /// The parts that its instances expand to under `rules`.
    pub(super) fn expected_parts(&self, rules: &Rules) -> Result<BTreeMap<PartId, Part>, Problem> {
        let (mut resolver, mut parts) = (Resolver::new(rules), BTreeMap::new());
        let placements = resolver.placements(&self.instances, &self.variable_prefix)?;
        for (at, (instance, placement)) in self.instances.iter().zip(placements).enumerate() {
            let owner = Owner { prefab: None, instance: Some(at) };
            let own = resolver.parts(&placement, &instance.overrides, owner).into_iter();
            parts.extend(own.map(|(path, part)| (PartId { instance: at, path }, part)));
        }
        resolver.require_no_stale()?;
        Ok(parts)
    }

    /// Removes the instances whose indices `is_removed` returns true for, and their parts.
    pub fn remove_instances(&mut self, is_removed: impl Fn(usize) -> bool) {
        let (mut gone, indices) = (BTreeSet::new(), new_indices(self.instances.len(), is_removed));
        for (kind, index) in Vec::from_iter(self.parts().map(|(kind, index, _)| (kind, index))) {
            let Some(id) = self.part_id_mut(kind, index) else { continue };
            match indices[id.instance] {
                Some(new) => id.instance = new,
                None => _ = gone.insert((kind, index)),
            }
        }
        let mut kept = indices.iter().map(Option::is_some);
        self.instances.retain(|_| kept.next() == Some(true));
        self.remove_objects(&gone);
    }

    /// Two copies: one without parts, as the file stores it, and one with the parts sorted last. In
    /// the first, an index past the end of a list refers to a part.
    /// [`index_names`](Self::index_names) on the second gives that part's name.
    pub fn without_parts(&self) -> (Self, Self) {
        let mut whole = self.clone();
        for (kind, reference) in INDEXED {
            let mut order = Vec::from_iter(0..self.count(kind));
            order.sort_by_key(|&index| self.part_id(kind, index));
            let mut indices = vec![None; order.len()];
            for (new, &old) in order.iter().enumerate() {
                indices[old] = Some(new);
            }
            with_list!([&mut whole], kind, |list| list.sort_by(|a, b| a.part.cmp(&b.part)));
            whole.renumber(reference, &indices);
        }
        let mut own = whole.clone();
        for kind in PartKind::ALL {
            with_list!([&mut own], kind, |list| list.retain(|it| it.part.is_none()));
        }
        (own, whole)
    }

    /// The name that a file gives for the index of each object of a `kind`. A part that lacks a name
    /// of its own has its instance's name and its path.
    pub fn index_names(&self, kind: PartKind) -> Vec<String> {
        let mut names =
            with_list!([&self], kind, |list| Vec::from_iter(list.iter().map(|it| it.name.clone())));
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        names.iter().for_each(|name| *counts.entry(name.clone()).or_default() += 1);
        let instances = Instance::names(&self.instances);
        for (index, name) in names.iter_mut().enumerate() {
            if let Some(id) = self.part_id(kind, index)
                && (name.is_empty() || counts[name] > 1)
            {
                *name = format!("{}{}{}", instances[id.instance], Prefab::SEPARATOR, id.path);
            }
        }
        names
    }

    /// The names of the things and emitters that it refers to by index.
    fn indexed_names(&self) -> BTreeSet<(Reference, String)> {
        let names = INDEXED.map(|(kind, reference)| (reference, self.index_names(kind)));
        let mut used = BTreeSet::new();
        Scope::default().edit_references(&mut self.logic(), |reference, value| {
            let list = names.iter().find(|(to, _)| *to == reference);
            if let (Some((_, names)), ValueMut::Number(index)) = (list, value) {
                let name = names.get(index.get().whole() as usize);
                used.extend(name.map(|name| (reference, name.clone())));
            }
            true
        });
        used
    }

    fn remove_objects(&mut self, gone: &BTreeSet<(PartKind, usize)>) {
        let kinds = PartKind::ALL.map(|kind| {
            (kind, new_indices(self.count(kind), |index| gone.contains(&(kind, index))))
        });
        for (kind, indices) in &kinds {
            let mut kept = indices.iter().map(Option::is_some);
            with_list!([&mut self], *kind, |list| list.retain(|_| kept.next() == Some(true)));
        }
        for (kind, reference) in INDEXED {
            self.renumber(reference, &kinds[kind as usize].1);
        }
    }

    /// Gives every index of a `list` its new value. Anything that needs a removed entry is removed
    /// too.
    pub fn renumber(&mut self, list: Reference, indices: &[Option<usize>]) {
        if indices.iter().enumerate().all(|(old, new)| *new == Some(old)) {
            return;
        }
        Scope::default().edit_references(self, |reference, value| match value {
            ValueMut::Number(index) if reference == list => {
                let new = indices.get(index.get().whole() as usize);
                new.is_none_or(|new| new.map(|new| index.set(new.get())).is_some())
            }
            _ => true,
        });
    }

    /// Marks the lights whose names no action uses. Every part has a name, which would otherwise
    /// keep a static light from being baked.
    fn mark_unused_names(&mut self, rules: &Rules) {
        if !self.lights.iter().any(|it| it.part.is_some() && it.kind == LightKind::Static) {
            return;
        }
        let uses = self.name_uses().into_iter().chain(rules.name_uses());
        let used = uses.filter(|it| it.reference == Reference::LightName).map(|it| it.name);
        let used = BTreeSet::from_iter(used);
        for light in self.lights.iter_mut().filter(|light| light.part.is_some()) {
            light.has_unused_name = !used.contains(&light.name);
        }
    }
}

/// The index that each of `count` entries has once some are removed.
fn new_indices(count: usize, is_removed: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
    let mut kept = 0..;
    (0..count).map(|index| if is_removed(index) { None } else { kept.next() }).collect()
}

impl From<RuleProblem> for Problem {
    /// The problem of a level that has a fault in one of its instances, or in the prefab of one.
    fn from(RuleProblem { path, fault }: RuleProblem) -> Self {
        match &path[..] {
            [list, index, ..] if list == "instances" => {
                let item = LevelPart::Instance(index.parse().unwrap_or_default());
                Self { item, fault, path: path.into() }
            }
            _ => fault.of(LevelPart::Level),
        }
    }
}
