//! The edits that panels can request.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;
use twinray_grid::Rect;
use twinray_level::{
    Cutscene, Dialog, GameInfo, Level, Rules, Thing, Tile, TileKind, Transition, Trigger,
    TriggerEvent,
};

use super::expansion::Changed;
use super::object::{self, can_stand_at};
use super::{
    Brush, CopiedRegion, DocumentContent, LevelSettings, ObjectData, ObjectId, PrefabEdit, Renaming,
};
use super::{area, brush, links, rename, resize};

/// One change to a document. References to anything that it removes are removed or renumbered too.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Paints cells. A brush that moves planes by a distance needs each cell to be listed once.
    Paint(Vec<IVec2>, Brush),
    /// Adds an object at the end of its list.
    Add(ObjectData),
    /// Adds a trigger and the things that it names, with their names as they are.
    AddTrigger(Box<Trigger>, Vec<Thing>),
    /// Replaces an object.
    Set(ObjectId, ObjectData),
    /// Moves an object to a position.
    MoveObject(ObjectId, IVec2),
    /// Removes objects.
    Remove(Vec<ObjectId>),
    /// Sets the transition of a cell.
    Link(Transition),
    /// Removes the transition of a cell.
    Unlink(IVec2),
    /// Empties an area.
    Clear(Rect),
    /// Moves a rectangle of cells by an offset.
    MoveCells(Rect, IVec2),
    /// Pastes with the first copied cell at a cell.
    Paste(Arc<CopiedRegion>, IVec2),
    /// Crops or extends the level to a rectangle.
    Resize(Rect),
    /// Replaces the level's settings.
    Settings(Box<LevelSettings>),
    /// Replaces a cutscene, or adds one if the index is past the last.
    Cutscene(usize, Cutscene),
    /// Removes a cutscene.
    RemoveCutscene(usize),
    /// Replaces the level's dialogs.
    Dialogs(BTreeMap<String, Dialog>, Vec<Renaming>),
    /// Replaces the game's rules.
    Rules(Arc<Rules>, Vec<Renaming>),
    /// Replaces the game's title and first level.
    Manifest(GameInfo),
    /// Makes or changes a prefab.
    Prefab(PrefabEdit),
    /// An edit to the parts of an instance, by its index, which is to change its prefab.
    InPrefab(usize, Box<Self>),
    /// Replaces everything.
    Restore(Box<DocumentContent>),
}

impl Edit {
    /// The edit that makes a `change` to the settings of `level`.
    pub fn settings(level: &Level, change: impl FnOnce(&mut Level)) -> Self {
        let mut settings = LevelSettings::of(level);
        change(&mut settings.0);
        Self::Settings(Box::new(settings))
    }

    /// The Edit menu's label for a transaction that starts with this edit.
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::Paint(_, Brush::Height(_)) => "changing heights",
            Self::Paint(..) => "painting",
            Self::Add(_) | Self::AddTrigger(..) => "placing",
            Self::Set(..) => "a change",
            Self::MoveObject(..) | Self::MoveCells(..) => "moving",
            Self::Remove(_) | Self::Clear(_) | Self::RemoveCutscene(_) => "deleting",
            Self::Link(_) | Self::Unlink(_) => "linking",
            Self::Paste(..) => "pasting",
            Self::Resize(_) => "resizing",
            Self::Settings(_) => "level settings",
            Self::Cutscene(..) => "a cutscene",
            Self::Dialogs(..) => "a dialog",
            Self::Rules(..) | Self::Manifest(_) => "game data",
            Self::Prefab(edit) => edit.label(),
            Self::InPrefab(..) => "changing a prefab",
            Self::Restore(_) => "recovering",
        }
    }

    /// Whether it changes, moves or removes a part of the `instance` of `level`.
    pub fn is_to_parts_of(&self, instance: usize, level: &Level) -> bool {
        let objects = match self {
            Self::Set(object, _) | Self::MoveObject(object, _) => std::slice::from_ref(object),
            Self::Remove(objects) => objects,
            _ => &[],
        };
        let is_part = |it: &ObjectId| it.part(level).is_some_and(|id| id.instance == instance);
        !objects.is_empty() && objects.iter().all(is_part)
    }

    /// What it may change in `level`.
    pub(super) fn changed(&self, level: &Level) -> Changed {
        match self {
            Self::InPrefab(_, edit) => edit.changed(level),
            Self::Paint(..) => Changed::Cells,
            Self::Set(ObjectId::Instance(_), _) | Self::MoveObject(ObjectId::Instance(_), _) => {
                Changed::Instances
            }
            Self::Set(object, _) | Self::MoveObject(object, _) => {
                Changed::Objects(object.part(level).cloned())
            }
            Self::Rules(..) | Self::Prefab(_) | Self::Restore(_) => Changed::Rules,
            _ => Changed::Objects(None),
        }
    }

    /// Whether it may give cells other tiles.
    pub(super) fn changes_cells(&self) -> bool {
        match self {
            Self::InPrefab(_, edit) => edit.changes_cells(),
            Self::Paint(..) | Self::Clear(_) | Self::MoveCells(..) => true,
            Self::Paste(..) | Self::Resize(_) => true,
            _ => false,
        }
    }

    /// Whether it always keeps a valid level valid, so that validation can be skipped.
    pub(super) fn keeps_validity(&self) -> bool {
        match self {
            Self::Paint(_, Brush::Tile(_) | Brush::Kind(TileKind::Wall { push: Some(_), .. })) => {
                false
            }
            Self::Paint(_, Brush::Kind(TileKind::Door { latch, .. })) => latch.lock.is_none(),
            edit => matches!(edit, Self::Paint(..)),
        }
    }

    pub(super) fn apply(self, content: &mut DocumentContent) -> Result<(), String> {
        let level = &mut content.level;
        match self {
            Self::Paint(cells, brush) => brush::paint(level, &cells, &brush)?,
            Self::Add(data) => data.add(level),
            Self::AddTrigger(trigger, things) => {
                level.triggers.push(*trigger);
                level.things.extend(things);
            }
            Self::Set(_, ObjectData::Trigger(it))
                if it.part.is_some()
                    && (it.cutscene.is_some()
                        || matches!(it.cause, TriggerEvent::Switch { .. })) =>
            {
                return Err(NO_INDEX.into());
            }
            Self::Set(object, data) if object.exists(level) => data.store(level, Some(object)),
            Self::Set(..) => {}
            Self::MoveObject(ObjectId::Start, to) if !can_stand_at(level, to) => {
                return Err(NO_START.into());
            }
            Self::MoveObject(object, to) => object.move_to(level, to),
            Self::Remove(objects) => object::remove(level, objects),
            Self::Link(new) => {
                match level.transitions.iter_mut().find(|old| old.cell == new.cell) {
                    Some(old) => *old = new,
                    None => level.transitions.push(new),
                }
            }
            Self::Unlink(cell) => links::remove_transitions(level, |exit| exit.cell == cell),
            Self::Clear(area) => area::clear(level, area)?,
            Self::MoveCells(area, by) => area::move_cells(level, area, by)?,
            Self::Paste(copied, at) => copied.paste(level, at)?,
            Self::Resize(area) => {
                resize::resize(level, area)?;
                content.shift -= area.min;
            }
            Self::Settings(settings) => set_settings(level, *settings)?,
            Self::Cutscene(index, cutscene) => match level.cutscenes.get_mut(index) {
                Some(old) => *old = cutscene,
                None => level.cutscenes.push(cutscene),
            },
            Self::RemoveCutscene(removed) => {
                links::remove_cutscenes(level, |index| index == removed);
            }
            Self::Dialogs(dialogs, renamings) => {
                renamings.iter().for_each(|renaming| renaming.follow_in_level(level));
                level.dialogs = dialogs;
            }
            Self::Rules(mut rules, renamings) => {
                for renaming in renamings {
                    renaming.follow_in_level(level);
                    renaming.keep_saved_name(&mut rules);
                }
                rename::restyle(level, &content.rules, &mut rules);
                content.rules = rules;
            }
            Self::Manifest(manifest) => content.manifest = manifest,
            Self::Prefab(edit) => edit.apply(content)?,
            Self::InPrefab(_, edit) => edit.apply(content)?,
            Self::Restore(restored) => *content = *restored,
        }
        Ok(())
    }
}

const NO_INDEX: &str =
    "a trigger of a prefab waits for a switch with Use, and starts a cutscene with an action";
const NO_START: &str = "the start must be in an open cell with room to stand";

fn set_settings(level: &mut Level, settings: LevelSettings) -> Result<(), String> {
    if settings.0.start.position != level.start.position
        && !can_stand_at(level, settings.0.start.position)
    {
        return Err(NO_START.into());
    }
    if settings.0.sky.is_none() {
        level.tiles.iter_mut().for_each(|Tile { open_to_sky, .. }| *open_to_sky = false);
    }
    settings.put(level);
    Ok(())
}
