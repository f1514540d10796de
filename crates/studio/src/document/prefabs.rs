//! The edits that make and change prefabs.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::IVec2;
use twinray_level::limits::MAX_PREFAB_NAME;
use twinray_level::record::Reference;
use twinray_level::{Action, Instance, Kind, Level, Overrides, Prefab, Rules, TriggerEvent};

use super::{DocumentContent, ObjectData, ObjectId, cell_of, centre_of, unique_name};

/// One change to a prefab, or to which objects belong to one. Numbers are indices of instances.
#[derive(Clone, Debug)]
pub enum PrefabEdit {
    /// Makes a new prefab of objects, and puts an instance of it, the level's last, in their place.
    Make(Vec<ObjectId>),
    /// Makes objects parts of an instance's prefab.
    AddTo(usize, Vec<ObjectId>),
    /// Moves an instance's overrides into its prefab.
    Apply(usize),
    /// Moves them into a new prefab that inherits from its own, and makes it an instance of that.
    Inherit(usize),
    /// Replaces an instance with its parts, as the level's own objects.
    Unpack(usize),
}

impl PrefabEdit {
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::Make(_) | Self::Inherit(_) => "making a prefab",
            Self::AddTo(..) | Self::Apply(_) => "changing a prefab",
            Self::Unpack(_) => "unpacking",
        }
    }

    pub(super) fn apply(self, content: &mut DocumentContent) -> Result<(), String> {
        let (level, rules) = (&mut content.level, &mut content.rules);
        let no_overrides = Overrides::default();
        let outcome = match self {
            Self::Make(objects) => {
                make_movable(level, &objects)?;
                let stem = suggested_name(level, &objects);
                let name = new_prefab(Arc::make_mut(rules), &stem, Prefab::default());
                let instance = Instance::new(&name, origin_of(level, &objects));
                let name = instance_name(level, &name);
                level.instances.push(Instance { name, ..instance });
                add(level, Arc::make_mut(rules), level.instances.len() - 1, &objects)
            }
            Self::AddTo(index, objects) => {
                make_movable(level, &objects)?;
                add(level, Arc::make_mut(rules), index, &objects)
            }
            Self::Apply(index) => level.apply_to_prefab(Arc::make_mut(rules), index, &no_overrides),
            Self::Inherit(index) => {
                let base = &mut level.instances[index].prefab;
                let prefab = Prefab { inherits: Some(base.clone()), ..Prefab::default() };
                *base = new_prefab(Arc::make_mut(rules), base, prefab);
                level.apply_to_prefab(Arc::make_mut(rules), index, &no_overrides)
            }
            Self::Unpack(index) => {
                level.unpack(rules, |other| other == index);
                Ok(())
            }
        };
        outcome.map_err(|problem| problem.to_string())
    }
}

/// Refuses `objects` that are only some of a named group which the level's logic uses, since that
/// would no longer reach them.
fn check_whole_groups(level: &Level, objects: &[ObjectId]) -> Result<(), String> {
    let chosen = BTreeSet::from_iter(objects.iter().filter_map(|object| object.in_list()));
    let uses = level.name_uses();
    for kind in BTreeSet::from_iter(chosen.iter().map(|&(kind, _)| kind)) {
        let names = level.index_names(kind);
        let names_of = |is_chosen: bool| {
            let indices = (0..names.len()).filter(|&at| chosen.contains(&(kind, at)) == is_chosen);
            BTreeSet::from_iter(indices.map(|at| &names[at]))
        };
        let split = &names_of(true) & &names_of(false);
        let mut used = uses.iter().filter(|it| it.reference == kind.reference());
        if let Some(name) = used.find(|it| split.contains(&it.name)).map(|it| &it.name) {
            return Err(format!("only some of the group {name} are selected; select all of it"));
        }
    }
    Ok(())
}

/// A name like `stem` that a new instance of `level` can have.
pub(super) fn instance_name(level: &Level, stem: &str) -> String {
    let taken = taken_instance_names(level);
    short_unique_name(stem, |name| taken.contains(name))
}

/// The names of the instances of `level`, and of those that were unpacked into it.
pub(super) fn taken_instance_names(level: &Level) -> BTreeSet<String> {
    let names = Reference::LEVEL_NAMES.into_iter().filter_map(|it| level.names(it)).flatten();
    let owners = names.filter_map(|name| Some(name.split_once(Prefab::SEPARATOR)?.0));
    let instances = level.instances.iter().map(|instance| instance.name.as_str());
    owners.chain(instances).map(String::from).collect()
}

/// As [`unique_name`], within the limit for the name of a prefab or an instance.
pub(super) fn short_unique_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    match unique_name(stem, &is_taken) {
        name if name.chars().count() <= MAX_PREFAB_NAME => name,
        _ => unique_name(&String::from_iter(stem.chars().take(MAX_PREFAB_NAME - 6)), is_taken),
    }
}

fn new_prefab(rules: &mut Rules, stem: &str, prefab: Prefab) -> String {
    let name = short_unique_name(stem, |name| rules.prefabs.contains_key(name));
    rules.prefabs.insert(name.clone(), prefab);
    name
}

/// What a prefab of `objects` is called until it is renamed, which is after the first thing.
fn suggested_name(level: &Level, objects: &[ObjectId]) -> String {
    let stem = objects.iter().find_map(|object| match object.data(level)? {
        ObjectData::Thing(thing) if !thing.name.is_empty() => Some(thing.name),
        ObjectData::Thing(thing) if thing.kind == Kind::DECORATION => Some(thing.sprite),
        ObjectData::Thing(thing) => Some(thing.kind),
        _ => None,
    });
    stem.filter(|stem| Prefab::is_valid_name(stem)).unwrap_or_else(|| "prefab".into())
}

/// Where a prefab of `objects` counts its places from: the first of them or, if it may have cells,
/// the middle of that one's cell.
fn origin_of(level: &Level, objects: &[ObjectId]) -> IVec2 {
    let first = objects.iter().find_map(|it| it.position(level)).unwrap_or(level.start.position);
    let has_cells = |object: &ObjectId| match *object {
        ObjectId::Thing(index) => level.things[index].binding.is_some(),
        ObjectId::Trigger(_) | ObjectId::Instance(_) => true,
        _ => false,
    };
    if objects.iter().any(has_cells) { centre_of(cell_of(first)) } else { first }
}

fn add(
    level: &mut Level,
    rules: &mut Rules,
    index: usize,
    objects: &[ObjectId],
) -> Result<(), twinray_level::Problem> {
    let own = Vec::from_iter(objects.iter().filter_map(|object| object.in_list()));
    let nested = Vec::from_iter(objects.iter().filter_map(|object| object.instance()));
    level.add_to_prefab(rules, index, &own, &nested)
}

/// Has the triggers among `objects` use names in place of indices, which a prefab cannot have.
fn make_movable(level: &mut Level, objects: &[ObjectId]) -> Result<(), String> {
    check_whole_groups(level, objects)?;
    for &object in objects {
        let ObjectId::Trigger(index) = object else { continue };
        if let TriggerEvent::Switch { thing } = level.triggers[index].cause {
            if level.things[thing].name.is_empty() {
                let taken = level.names(Reference::ThingName).unwrap_or_default();
                level.things[thing].name = unique_name("switch", |name| taken.contains(name));
            }
            let (name, trigger) = (&level.things[thing].name, &mut level.triggers[index]);
            if level.things.iter().filter(|it| it.name == *name).count() > 1 {
                return Err("a trigger's switch shares its name; give it one of its own".into());
            }
            (trigger.cause, trigger.thing) = (TriggerEvent::Use, Some(name.clone()));
        }
        if let Some(cutscene) = level.triggers[index].cutscene {
            let name = &level.cutscenes[cutscene].name;
            if name.is_empty() {
                return Err("a trigger starts a cutscene that has no name; give it one".into());
            }
            let trigger = &mut level.triggers[index];
            trigger.cutscene = None;
            trigger.actions.insert(0, Action::Cutscene(Some(name.clone())));
        }
    }
    Ok(())
}
