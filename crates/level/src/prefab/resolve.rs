//! Works out all the parts of a prefab, from what it inherits, places and overrides.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::IVec2;

use super::overrides::ancestors;
use super::placement::Placement;
use super::size::PrefabSizes;
use super::{Instance, Overrides, Part, PartKind, Prefab};
use crate::record::{Reference, Scope};
use crate::{ProblemKind, RuleProblem, Rules, TriggerEvent};

const VALID_NAME: &str = "from 1 to 48 characters long, with no /";

/// A name that is local to each instance, with the kind of reference that it is for.
pub(super) type LocalName = (Reference, String);

/// All that a prefab holds, in its own coordinates.
#[derive(Clone, Default)]
pub(super) struct Contents {
    /// By their paths.
    pub(super) parts: BTreeMap<String, Part>,
    /// The names that its parts have or had, and its variables.
    pub(super) names: BTreeSet<LocalName>,
    /// The paths of the instances that are nested in it.
    instances: BTreeSet<String>,
}

impl Contents {
    /// Whether a part or an instance is at `path`.
    pub(super) fn has(&self, path: &str) -> bool {
        self.parts.contains_key(path) || self.instances.contains(path)
    }
}

/// The owner of some overrides: a prefab, or an instance in a prefab or in the level.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    pub(super) prefab: Option<&'a str>,
    pub(super) instance: Option<usize>,
}

impl Owner<'_> {
    /// The keys of its file that lead to it, and then `rest`.
    fn path(self, rest: &[&str]) -> Vec<String> {
        let prefab = self.prefab.into_iter().flat_map(|name| ["prefabs".into(), name.into()]);
        let instance = self.instance.iter().flat_map(|at| ["instances".into(), at.to_string()]);
        prefab.chain(instance).chain(rest.iter().map(|&key| key.into())).collect()
    }
}

/// An override of a part or a key that is not there.
pub(super) struct StaleOverride {
    pub(super) prefab: Option<String>,
    pub(super) instance: Option<usize>,
    /// `None` for an entry of `removed`.
    pub(super) kind: Option<PartKind>,
    pub(super) path: String,
    /// `None` if the whole part is missing.
    pub(super) key: Option<&'static str>,
}

/// Works out the contents of prefabs, each once. It skips stale overrides, and lists them.
pub(super) struct Resolver<'a> {
    rules: &'a Rules,
    sizes: PrefabSizes<'a>,
    known: BTreeMap<String, Rc<Contents>>,
    pub(super) stale: Vec<StaleOverride>,
    /// The error for the first stale override.
    first_fault: Option<RuleProblem>,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        let (known, stale, first_fault) = Default::default();
        Self { rules, sizes: PrefabSizes::new(rules), known, stale, first_fault }
    }

    /// Works out every prefab of the game.
    pub(super) fn resolve_all(&mut self) -> Result<(), RuleProblem> {
        for name in self.rules.prefabs.keys() {
            let path = || vec!["prefabs".into(), name.clone()];
            if !Prefab::is_valid_name(name) {
                let fault = ProblemKind::BadName { wanted: VALID_NAME };
                return Err(RuleProblem { path: path(), fault });
            }
            self.sizes.add(&Instance::new(name, IVec2::ZERO)).map_err(|problem| {
                match problem.path.is_empty() {
                    true => RuleProblem { path: path(), ..problem },
                    false => problem,
                }
            })?;
        }
        self.rules.prefabs.keys().try_for_each(|name| self.contents(name).map(drop))
    }

    /// The placements of a level's `instances`. `level` starts the names of their variables.
    pub(super) fn placements(
        &mut self,
        instances: &[Instance],
        level: &str,
    ) -> Result<Vec<Placement>, RuleProblem> {
        for (index, instance) in instances.iter().enumerate() {
            let path = Owner { prefab: None, instance: Some(index) }.path(&[]);
            self.sizes.add(instance).map_err(|problem| RuleProblem { path, ..problem })?;
        }
        self.measured_placements(None, instances, level)
    }

    /// Fails if any override has been stale.
    pub(super) fn require_no_stale(&mut self) -> Result<(), RuleProblem> {
        self.first_fault.take().map_or(Ok(()), Err)
    }

    fn measured_placements(
        &mut self,
        prefab: Option<&str>,
        instances: &[Instance],
        level: &str,
    ) -> Result<Vec<Placement>, RuleProblem> {
        let (names, mut taken) = (Instance::names(instances), BTreeSet::new());
        let place = |(index, (instance, name)): (usize, (&Instance, String))| {
            let fault = if !instance.name.is_empty() && !Prefab::is_valid_name(&name) {
                ProblemKind::MustBe { field: "name", wanted: VALID_NAME }
            } else if !taken.insert(name.clone()) {
                ProblemKind::NameTaken { name }
            } else {
                return Ok(Placement::new(
                    instance,
                    &name,
                    level,
                    self.contents(&instance.prefab)?,
                ));
            };
            Err(RuleProblem { path: Owner { prefab, instance: Some(index) }.path(&[]), fault })
        };
        instances.iter().zip(names).enumerate().map(place).collect()
    }

    /// The contents of a prefab that has been measured.
    fn contents(&mut self, name: &str) -> Result<Rc<Contents>, RuleProblem> {
        if let Some(known) = self.known.get(name) {
            return Ok(known.clone());
        }
        let (prefab, owner) =
            (&self.rules.prefabs[name], Owner { prefab: Some(name), instance: None });
        let mut contents = match &prefab.inherits {
            Some(base) => Contents::clone(&*self.contents(base)?),
            None => Contents::default(),
        };
        self.add_instances(name, &prefab.instances, &mut contents)?;
        for (key, part) in prefab.own_parts() {
            let fault = if !Prefab::is_valid_name(key) {
                ProblemKind::BadName { wanted: VALID_NAME }
            } else if contents.has(key) {
                ProblemKind::NameTaken { name: key.clone() }
            } else {
                contents.names.insert((part.kind().reference(), part.name().clone()));
                contents.parts.insert(key.clone(), part);
                continue;
            };
            return Err(RuleProblem { path: owner.path(&[part.kind().key(), key]), fault });
        }
        contents.parts = self.overridden(&contents, &prefab.overrides, owner, Part::clone);
        let names = contents.parts.values().map(|it| (it.kind().reference(), it.name().clone()));
        let variables = prefab.variables.iter().map(|name| (Reference::Variable, name.clone()));
        contents.names.extend(names.chain(variables));
        contents.names.retain(|(_, name)| !name.is_empty());
        Ok(self.known.entry(name.into()).or_insert(contents.into()).clone())
    }

    fn add_instances(
        &mut self,
        prefab: &str,
        instances: &[Instance],
        contents: &mut Contents,
    ) -> Result<(), RuleProblem> {
        let placements = self.measured_placements(Some(prefab), instances, "")?;
        for (index, (instance, placement)) in instances.iter().zip(placements).enumerate() {
            let owner = Owner { prefab: Some(prefab), instance: Some(index) };
            let name = placement.prefix.trim_end_matches(Prefab::SEPARATOR).to_owned();
            if contents.has(&name) {
                let fault = ProblemKind::NameTaken { name };
                return Err(RuleProblem { path: owner.path(&[]), fault });
            }
            let full = |path: &str| placement.prefix.clone() + path;
            let parts = self.parts(&placement, &instance.overrides, owner);
            contents.parts.extend(parts.into_iter().map(|(path, part)| (full(&path), part)));
            contents.instances.extend(placement.contents.instances.iter().map(|it| full(it)));
            contents.instances.insert(name);
            contents.names.extend(placement.full_names());
        }
        Ok(())
    }

    /// The parts of one instance, in their places, by their paths within it.
    pub(super) fn parts(
        &mut self,
        placement: &Placement,
        overrides: &Overrides,
        owner: Owner<'_>,
    ) -> BTreeMap<String, Part> {
        let parts = self.overridden(&placement.contents, overrides, owner, |it| placement.base(it));
        parts.into_iter().map(|(path, part)| (path, placement.placed(part))).collect()
    }

    /// The parts of `contents` that `overrides` leave in, each copied by `base` and then changed.
    fn overridden(
        &mut self,
        contents: &Contents,
        overrides: &Overrides,
        owner: Owner<'_>,
        base: impl Fn(&Part) -> Part,
    ) -> BTreeMap<String, Part> {
        for path in overrides.removed.iter().filter(|path| !contents.has(path)) {
            self.note_stale(owner, (None, path, None), || {
                let choices = contents.parts.keys().chain(&contents.instances).cloned().collect();
                ProblemKind::Unknown { field: "removed", noun: "part", name: path.clone(), choices }
            });
        }
        let removed = BTreeSet::from_iter(overrides.removed.iter().map(String::as_str));
        let kept =
            contents.parts.iter().filter(|it| !ancestors(it.0).any(|it| removed.contains(it)));
        let mut parts = BTreeMap::from_iter(kept.map(|(path, part)| (path.clone(), base(part))));
        for (kind, path, values) in overrides.entries() {
            if contents.parts.get(path).is_none_or(|part| part.kind() != kind) {
                self.note_stale(owner, (Some(kind), path, None), || {
                    let alike = contents.parts.iter().filter(|(_, part)| part.kind() == kind);
                    let choices = alike.map(|(path, _)| path.clone()).collect();
                    let (field, noun) = (kind.key(), kind.reference().noun());
                    ProblemKind::Unknown { field, noun, name: path.clone(), choices }
                });
            } else if let Some(part) = parts.get_mut(path) {
                let mut unused = values.apply(Scope::file(Some(self.rules)), part.record_mut());
                if let Part::Trigger(trigger) = part
                    && let TriggerEvent::Switch { .. } = trigger.cause
                {
                    trigger.cause = TriggerEvent::Run;
                    unused.insert("when", "a level's own trigger when it is \"switch\"");
                }
                for (field, only_for) in unused {
                    let fault = || ProblemKind::OnlyFor { field, owner: only_for };
                    self.note_stale(owner, (Some(kind), path, Some(field)), fault);
                }
            }
        }
        parts
    }

    fn note_stale(
        &mut self,
        owner: Owner<'_>,
        (kind, path, key): (Option<PartKind>, &str, Option<&'static str>),
        fault: impl FnOnce() -> ProblemKind,
    ) {
        self.first_fault.get_or_insert_with(|| RuleProblem {
            path: match kind {
                Some(kind) => owner.path(&["overrides", kind.key(), path]),
                None => owner.path(&["overrides"]),
            },
            fault: fault(),
        });
        let (prefab, instance) = (owner.prefab.map(String::from), owner.instance);
        self.stale.push(StaleOverride { prefab, instance, kind, path: path.into(), key });
    }
}

impl Rules {
    /// Finds the first prefab that cannot be expanded.
    pub(crate) fn check_prefabs(&self) -> Result<(), RuleProblem> {
        let mut resolver = Resolver::new(self);
        resolver.resolve_all()?;
        resolver.require_no_stale()
    }
}
