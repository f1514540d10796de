//! The upkeep of references inside a level when objects are removed, moved or renumbered.

use glam::IVec2;
use twinray_level::record::Reference;
pub(crate) use twinray_level::unique_name;
use twinray_level::{CommandKind, Level, TileKind, Transition};

/// Removes the entries for which `removed` is true. Returns the new index of each old entry.
pub(super) fn remove_where<T>(
    list: &mut Vec<T>,
    removed: impl Fn(usize, &T) -> bool,
) -> Vec<Option<usize>> {
    let (mut indices, mut kept) = (Vec::new(), 0..);
    list.retain(|entry| {
        let is_kept = !removed(indices.len(), entry);
        indices.push(if is_kept { kept.next() } else { None });
        is_kept
    });
    indices
}

pub(super) fn remove_things(level: &mut Level, removed: impl Fn(usize) -> bool) {
    let indices = remove_where(&mut level.things, |index, _| removed(index));
    level.renumber(Reference::Thing, &indices);
}

pub(super) fn remove_emitters(level: &mut Level, removed: impl Fn(usize) -> bool) {
    let indices = remove_where(&mut level.emitters, |index, _| removed(index));
    level.renumber(Reference::Emitter, &indices);
}

pub(super) fn remove_transitions(level: &mut Level, removed: impl Fn(&Transition) -> bool) {
    let indices = remove_where(&mut level.transitions, |_, transition| removed(transition));
    level.renumber(Reference::Transition, &indices);
}

pub(super) fn remove_cutscenes(level: &mut Level, removed: impl Fn(usize) -> bool) {
    let indices = remove_where(&mut level.cutscenes, |index, _| removed(index));
    level.renumber(Reference::Cutscene, &indices);
}

pub(super) fn retain_commands(level: &mut Level, mut keep: impl FnMut(&mut CommandKind) -> bool) {
    for cutscene in &mut level.cutscenes {
        cutscene.commands.retain_mut(|command| keep(&mut command.kind));
    }
}

/// Unbinds switches and triggers from cells that are no longer doors.
pub(super) fn unlink_missing_doors(level: &mut Level) {
    let Level { cells, tiles, things, triggers, .. } = level;
    let is_door = |cell: IVec2| {
        cells
            .get(cell)
            .is_some_and(|&tile| matches!(tiles[tile as usize].kind, TileKind::Door { .. }))
    };
    for thing in things {
        thing.binding.take_if(|binding| !is_door(binding.door));
    }
    for trigger in triggers {
        trigger.opens.retain(|&cell| is_door(cell));
    }
}

/// Maps every reference to a door's or a portal's cell through `moved`.
pub(super) fn remap_cells(level: &mut Level, moved: impl Fn(IVec2) -> IVec2) {
    let bound = level.things.iter_mut().filter_map(|thing| Some(&mut thing.binding.as_mut()?.door));
    let opened = level.triggers.iter_mut().flat_map(|trigger| &mut trigger.opens);
    let exits = level.transitions.iter_mut().map(|transition| &mut transition.cell);
    bound.chain(opened).chain(exits).for_each(|cell| *cell = moved(*cell));
}
