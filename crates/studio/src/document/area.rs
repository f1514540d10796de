//! Operations on a rectangle of cells and its objects: finding those, clearing and moving.

use std::collections::{BTreeSet, HashMap};

use glam::IVec2;
use twinray_grid::{CELL_UNITS, Grid, Rect};
use twinray_level::{CommandKind, Level, TileKind, Trigger, TriggerEvent};

use super::legend::TileIndices;
use super::object::{self, cell_of};
use super::{Brush, LogicLinks, ObjectId, brush, links, logic};

/// The part of `area` that is inside `level`, if any is.
pub(crate) fn clip_to_level(area: Rect, level: &Level) -> Option<Rect> {
    Some(area.intersection(Rect::from_size(IVec2::ZERO, level.cells.size())))
        .filter(|it| !it.is_empty())
}

/// The objects that are in the cells of `area`. A part goes with its instance, wherever it is.
fn objects_in(area: Rect, level: &Level) -> Vec<ObjectId> {
    let is_inside = |object: &ObjectId| {
        object.part(level).is_none()
            && object.position(level).is_some_and(|position| area.contains(cell_of(position)))
    };
    ObjectId::all(level).filter(is_inside).collect()
}

/// Those, and the triggers with no cells that concern nothing outside `area`.
pub(crate) fn contents_of(area: Rect, level: &Level) -> Vec<ObjectId> {
    let is_inside = |links: &LogicLinks| {
        links.sources.iter().chain(&links.targets).all(|&it| area.contains(cell_of(it)))
    };
    let is_whole = |&index: &usize| {
        let Trigger { cause, part, .. } = &level.triggers[index];
        part.is_none() && cause.area().is_none() && !matches!(cause, TriggerEvent::Switch { .. })
    };
    let triggers = LogicLinks::all(level).into_iter().filter(is_inside).filter_map(|it| it.trigger);
    objects_in(area, level)
        .into_iter()
        .chain(triggers.filter(is_whole).map(ObjectId::Trigger))
        .collect()
}

/// Empties `area` of walls and objects. Floors and ceilings stay.
pub(super) fn clear(level: &mut Level, area: Rect) -> Result<(), String> {
    object::remove(level, contents_of(area, level));
    links::remove_transitions(level, |transition| area.contains(transition.cell));
    brush::paint(level, &Vec::from_iter(area.iter()), &Brush::Kind(TileKind::Open))
}

/// Moves `area` with its objects, and keeps every link to them. It leaves open floor behind.
pub(super) fn move_cells(level: &mut Level, area: Rect, by: IVec2) -> Result<(), String> {
    let target = area.translated(by);
    if [area, target].iter().any(|area| clip_to_level(*area, level) != Some(*area)) {
        return Err("that is outside the level".into());
    }
    let lifted = Grid::from_fn(area.size(), |cell| level.cells[area.min + cell]);
    let left = Vec::from_iter(area.iter().filter(|&cell| !target.contains(cell)));
    // No cell changes unless the legend has room for all the new tiles.
    let (mut indices, mut emptied) = (TileIndices::of(level), HashMap::new());
    for old in BTreeSet::from_iter(left.iter().map(|&cell| level.cells[cell])) {
        let tile = brush::holding(TileKind::Open, level.tiles[usize::from(old)].clone());
        emptied.insert(old, indices.intern(level, tile)?);
    }
    left.into_iter().for_each(|cell| level.cells[cell] = emptied[&level.cells[cell]]);
    lifted.iter().for_each(|(cell, &tile)| level.cells[target.min + cell] = tile);

    let is_covered = |cell: IVec2| target.contains(cell) && !area.contains(cell);
    links::remove_transitions(level, |transition| is_covered(transition.cell));
    links::remap_cells(level, |cell| match cell {
        _ if area.contains(cell) => cell + by,
        _ if is_covered(cell) => IVec2::NEG_ONE,
        _ => cell,
    });
    logic::move_places(level, |cell| if area.contains(cell) { cell + by } else { cell });
    links::unlink_missing_doors(level);
    links::retain_commands(level, |kind| {
        if let CommandKind::Move { to, .. } = kind
            && area.contains(cell_of(*to))
        {
            *to += by * CELL_UNITS;
        }
        true
    });
    for object in objects_in(area, level) {
        let position = object.position(level).expect("it is in the area");
        object.move_to(level, position + by * CELL_UNITS);
    }
    Ok(())
}
