//! Copying and pasting cells and objects.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::IVec2;
use twinray_grid::{CELL_UNITS, Grid, Rect};
use twinray_level::record::{Reference, Reflect, Scope, ValueMut};
use twinray_level::{Dialog, Instance, Level, Light, PlacedEffect, Prefab, Tile, Transition};

use super::area::{clip_to_level, contents_of};
use super::legend::TileIndices;
use super::{ObjectData, ObjectId, cell_of, expansion, links, logic, prefabs};

/// The clipboard's contents: copied cells and objects. It is self-contained, so it can be pasted
/// into another level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CopiedRegion {
    /// Where it came from.
    pub area: Rect,
    /// The area's cells and their legend, unless only objects were copied.
    cells: Option<(Grid<u16>, Vec<Tile>)>,
    objects_data: Vec<ObjectData>,
    transitions: Vec<Transition>,
    dialogs: BTreeMap<String, Dialog>,
}

impl CopiedRegion {
    /// The cells of `area` that are in `level`, with what is in them.
    pub fn of_area(level: &Level, area: Rect) -> Option<Self> {
        let area = clip_to_level(area, level)?;
        let cells = Grid::from_fn(area.size(), |cell| level.cells[area.min + cell]);
        let exits = level.transitions.iter().filter(|transition| area.contains(transition.cell));
        Some(Self {
            cells: Some((cells, level.tiles.clone())),
            transitions: exits.cloned().collect(),
            ..Self::new(level, area, &contents_of(area, level))
        })
    }

    /// Copies those of `objects` that [can be](ObjectId::can_be_copied), without their cells.
    pub fn of_objects(level: &Level, objects: &[ObjectId]) -> Option<Self> {
        let objects = Vec::from_iter(objects.iter().copied().filter(|it| it.can_be_copied(level)));
        let cells = objects.iter().filter_map(|object| object.position(level)).map(cell_of);
        let corners = [IVec2::min, IVec2::max].map(|end| cells.clone().reduce(end));
        let [first, last] = corners.map(Option::unwrap_or_default);
        (!objects.is_empty()).then(|| Self::new(level, Rect::between(first, last), &objects))
    }

    fn new(level: &Level, area: Rect, objects: &[ObjectId]) -> Self {
        let data = |object: ObjectId| Some(object.data(level)?.detached());
        let objects_data = Vec::from_iter(objects.iter().copied().filter_map(data));
        let instances = BTreeSet::from_iter(objects.iter().filter_map(|object| object.instance()));
        let parts = level.parts().filter(|(.., id)| instances.contains(&id.instance));
        let parts = parts.filter_map(|(kind, index, _)| data(ObjectId::of(kind, index)));
        Self {
            area,
            cells: None,
            dialogs: dialogs_of(&Vec::from_iter(parts.chain(objects_data.clone())), level),
            objects_data,
            transitions: Vec::new(),
        }
    }

    /// Whether it has cells, and not only objects.
    pub fn has_cells(&self) -> bool {
        self.cells.is_some()
    }

    /// Pastes with the first cell at `at`. It drops anything outside the level, and the doors
    /// that switches and `opens` had outside the copy. Actions go on referring to those.
    pub(super) fn paste(&self, level: &mut Level, at: IVec2) -> Result<(), String> {
        let by = at - self.area.min;
        self.paste_cells(level, at)?;
        let is_copied = |cell: IVec2| self.has_cells() && self.area.contains(cell);
        let moved = |cell| if is_copied(cell) { cell + by } else { cell };
        let mut objects = self.with_new_names(level);
        rename_instances(&mut objects, level);
        for mut data in objects {
            data.shift(by * CELL_UNITS);
            let cell = match &mut data {
                ObjectData::Thing(thing) => {
                    thing.binding.take_if(|binding| !is_copied(binding.door));
                    thing.binding.iter_mut().for_each(|binding| binding.door += by);
                    cell_of(thing.position)
                }
                ObjectData::Light(light) => cell_of(light.position),
                ObjectData::Emitter(emitter) => cell_of(emitter.position),
                ObjectData::Instance(instance) => {
                    expansion::move_targets(&mut instance.overrides, moved);
                    cell_of(instance.position)
                }
                ObjectData::Trigger(trigger) => {
                    trigger.opens.retain(|&cell| is_copied(cell));
                    trigger.opens.iter_mut().for_each(|cell| *cell += by);
                    trigger.cutscene.take_if(|index| *index >= level.cutscenes.len());
                    logic::move_places_of(trigger, moved);
                    trigger.cause.area().map_or(IVec2::ZERO, |area| area.min)
                }
            };
            if level.cells.contains(cell) {
                data.add_as_named(level);
            }
        }
        let exits =
            self.transitions.iter().map(|it| Transition { cell: it.cell + by, ..it.clone() });
        level.transitions.extend(exits.filter(|exit| level.cells.contains(exit.cell)));
        for (name, dialog) in &self.dialogs {
            level.dialogs.entry(name.clone()).or_insert_with(|| dialog.clone());
        }
        links::unlink_missing_doors(level);
        Ok(())
    }

    /// Its objects, with new names where `level` has theirs, so that a copy of a puzzle works apart
    /// from the first. A hidden thing or a light that is copied without its trigger stays in its group.
    fn with_new_names(&self, level: &Level) -> Vec<ObjectData> {
        let (mut objects, mut used) = (self.objects_data.clone(), BTreeSet::new());
        edit_names(&mut objects, &mut |reference, name| {
            _ = used.insert((reference, name.clone()));
        });
        let taken = Reference::LEVEL_NAMES.map(|it| (it, level.names(it).unwrap_or_default()));
        let (taken, mut renamed) =
            (BTreeMap::from(taken), BTreeMap::<(Reference, String), String>::new());
        for data in &mut objects {
            let (reference, name, stands_alone) = match data {
                ObjectData::Thing(thing) => (Reference::ThingName, &mut thing.name, !thing.hidden),
                ObjectData::Emitter(emitter) => (Reference::EmitterName, &mut emitter.name, true),
                ObjectData::Light(light) => (Reference::LightName, &mut light.name, false),
                ObjectData::Trigger(trigger) => (Reference::TriggerName, &mut trigger.name, false),
                ObjectData::Instance(_) => continue,
            };
            let key = (reference, name.clone());
            if !renamed.contains_key(&key)
                && !name.is_empty()
                && (stands_alone || used.contains(&key))
            {
                let is_taken = |name: &str| {
                    taken[&reference].contains(name) || renamed.values().any(|it| it == name)
                };
                renamed.insert(key.clone(), links::unique_name(name, is_taken));
            }
            renamed.get(&key).into_iter().for_each(|new| name.clone_from(new));
        }
        edit_names(&mut objects, &mut |reference, name| {
            renamed
                .get(&(reference, name.clone()))
                .into_iter()
                .for_each(|new| name.clone_from(new));
        });
        objects
    }

    fn paste_cells(&self, level: &mut Level, at: IVec2) -> Result<(), String> {
        let Some((cells, tiles)) = &self.cells else { return Ok(()) };
        let inside =
            Vec::from_iter(cells.iter().filter(|(cell, _)| level.cells.contains(at + cell)));
        // No cell changes unless the legend has room for all the new tiles.
        let (mut indices, mut pasted) = (TileIndices::of(level), HashMap::new());
        for tile in BTreeSet::from_iter(inside.iter().map(|&(_, &tile)| tile)) {
            pasted.insert(tile, indices.intern(level, tiles[usize::from(tile)].clone())?);
        }
        inside.into_iter().for_each(|(cell, tile)| level.cells[at + cell] = pasted[tile]);
        let covered = self.area.translated(at - self.area.min);
        links::remove_transitions(level, |transition| covered.contains(transition.cell));
        Ok(())
    }
}

/// Lets `edit` change each name of a level's part that `objects` use.
fn edit_names(objects: &mut [ObjectData], edit: &mut dyn FnMut(Reference, &mut String)) {
    for data in objects {
        match data {
            ObjectData::Trigger(trigger) => {
                logic::edit_trigger(trigger, &mut |reference, value| {
                    if let ValueMut::Text(name) = value {
                        edit(reference, name);
                    }
                    true
                });
            }
            ObjectData::Light(Light { follows: Some(name), .. })
            | ObjectData::Emitter(PlacedEffect { follows: Some(name), .. }) => {
                edit(Reference::ThingName, name);
            }
            _ => {}
        }
    }
}

/// Gives the instances among `objects` names that `level` lacks. The other objects follow.
fn rename_instances(objects: &mut [ObjectData], level: &Level) {
    let (mut taken, mut renamed) = (prefabs::taken_instance_names(level), BTreeMap::new());
    for data in &mut *objects {
        if let ObjectData::Instance(Instance { name, prefab, .. }) = data {
            let stem = if name.is_empty() { &*prefab } else { &*name };
            let new = prefabs::short_unique_name(stem, |name| taken.contains(name));
            taken.insert(new.clone());
            renamed.insert(std::mem::replace(name, new.clone()), new);
        }
    }
    edit_names(objects, &mut |reference, name| {
        if let Some((instance, rest)) = name.split_once(Prefab::SEPARATOR)
            && let Some(new) = renamed.get(instance)
            && Reference::LEVEL_NAMES.contains(&reference)
        {
            *name = format!("{new}{}{rest}", Prefab::SEPARATOR);
        }
    });
}

/// The dialogs that `objects` open, and those that these lead to.
fn dialogs_of(objects: &[ObjectData], level: &Level) -> BTreeMap<String, Dialog> {
    let names_in = |record: &mut dyn Reflect| {
        let mut names = Vec::new();
        Scope::default().edit_references(record, |reference, value| {
            if let (Reference::Dialog, ValueMut::Text(name)) = (reference, value) {
                names.push(name.clone());
            }
            true
        });
        names
    };
    let mut wanted = Vec::from_iter(objects.iter().flat_map(|data| match data {
        ObjectData::Thing(thing) => Vec::from_iter(thing.dialog.clone()),
        ObjectData::Trigger(trigger) => names_in(&mut trigger.clone()),
        _ => Vec::new(),
    }));
    let mut dialogs = BTreeMap::new();
    while let Some(name) = wanted.pop() {
        if let Some(dialog) = level.dialogs.get(&name)
            && dialogs.insert(name, dialog.clone()).is_none()
        {
            wanted.extend(names_in(&mut dialog.clone()));
        }
    }
    dialogs
}
