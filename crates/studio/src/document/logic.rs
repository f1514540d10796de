//! The upkeep of the names and places that actions and conditions refer to.
//!
//! Names are followed when a transaction ends, and not as they are typed. A half-typed name may be
//! another group's, whose uses would then be taken along.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::IVec2;
use twinray_grid::CELL_UNITS;
use twinray_level::record::{Reference, Reflect, Scope, ValueMut};
use twinray_level::{
    Action, CommandKind, Level, NameUse, PartKind, Prefab, Rules, TileKind, Trigger,
};

use super::{DocumentContent, Renaming, cell_of};

/// A change to one reference. It returns false to clear it.
type ReferenceEdit<'a> = dyn FnMut(Reference, ValueMut<'_>) -> bool + 'a;

/// Lets `edit` change what the conditions and the actions of `trigger` refer to.
pub(super) fn edit_trigger(trigger: &mut Trigger, edit: &mut ReferenceEdit<'_>) {
    trigger.thing.take_if(|name| !edit(Reference::ThingName, ValueMut::Text(name)));
    Scope::default().edit_references(&mut trigger.conditions, &mut *edit);
    Scope::default().edit_references(&mut trigger.actions, edit);
}

/// The same for all the triggers, dialogs and cutscenes of `level`, for what its lights and emitters
/// follow, and for the dialogs that its prefabs' parts expect it to have.
pub(super) fn edit_level(level: &mut Level, edit: &mut ReferenceEdit<'_>) {
    let lights = level.lights.iter_mut().map(|it| &mut it.follows);
    for follows in lights.chain(level.emitters.iter_mut().map(|it| &mut it.follows)) {
        follows.take_if(|name| !edit(Reference::ThingName, ValueMut::Text(name)));
    }
    let things = level.things.iter_mut().map(|it| (&it.part, &mut it.dialog));
    let triggers = level.triggers.iter_mut().map(|it| (&it.part, &mut it.dialog));
    for (_, dialog) in things.chain(triggers).filter(|(part, _)| part.is_some()) {
        dialog.take_if(|name| !edit(Reference::Dialog, ValueMut::Text(name)));
    }
    level.triggers.iter_mut().for_each(|trigger| edit_trigger(trigger, edit));
    Scope::default().edit_references(&mut level.dialogs, &mut *edit);
    for command in level.cutscenes.iter_mut().flat_map(|cutscene| &mut cutscene.commands) {
        if let CommandKind::Action(action) = &mut command.kind {
            Scope::default().edit_references(action, &mut *edit);
        }
    }
}

/// The edit that moves each cell, and each position with its cell, as `moved` says.
pub(super) fn moving(
    moved: impl Fn(IVec2) -> IVec2,
) -> impl FnMut(Reference, ValueMut<'_>) -> bool {
    move |reference, value| {
        match (value, reference) {
            (ValueMut::Pair(position), Reference::Position) => {
                *position += (moved(cell_of(*position)) - cell_of(*position)) * CELL_UNITS;
            }
            (ValueMut::Pair(cell), _) => *cell = moved(*cell),
            _ => {}
        }
        true
    }
}

/// Moves every place that the level's actions and conditions refer to.
pub(super) fn move_places(level: &mut Level, moved: impl Fn(IVec2) -> IVec2) {
    edit_level(level, &mut moving(moved));
}

/// The same for one trigger.
pub(super) fn move_places_of(trigger: &mut Trigger, moved: impl Fn(IVec2) -> IVec2) {
    edit_trigger(trigger, &mut moving(moved));
}

/// The name of each part that a `reference` can be to, in order.
fn names_of(level: &Level, reference: Reference) -> Vec<&String> {
    match reference {
        Reference::ThingName => level.things.iter().map(|it| &it.name).collect(),
        Reference::LightName => level.lights.iter().map(|it| &it.name).collect(),
        Reference::EmitterName => level.emitters.iter().map(|it| &it.name).collect(),
        Reference::CutsceneName => level.cutscenes.iter().map(|it| &it.name).collect(),
        Reference::TriggerName => level.triggers.iter().map(|it| &it.name).collect(),
        _ => level.dialogs.keys().collect(),
    }
}

/// Whether the entry `index` of a list is one object in the level before and after an edit. The
/// list has not shrunk, and may `have_same_length`.
fn is_same_object(
    [before, after]: [&Level; 2],
    reference: Reference,
    index: usize,
    have_same_length: bool,
) -> bool {
    let kind = PartKind::ALL.into_iter().find(|kind| kind.reference() == reference);
    match [before, after].map(|level| level.part_id(kind?, index)) {
        [None, None] => have_same_length,
        [None, Some(_)] => true,
        [Some(_), None] => false,
        // Its instance may have been put inside another prefab.
        [Some(old), Some(new)] => {
            old == new || new.path.ends_with(&format!("{}{}", Prefab::SEPARATOR, old.path))
        }
    }
}

/// Has actions and conditions follow the parts that were renamed since `before`, and
/// clears what they refer to that has gone. Returns whether that changed anything.
pub(super) fn follow_edits(content: &mut DocumentContent, before: &DocumentContent) -> bool {
    let DocumentContent { level, rules, .. } = content;
    let (mut known, mut renamed) = (BTreeSet::new(), BTreeMap::new());
    for reference in Reference::LEVEL_NAMES {
        let (old, new) = (names_of(&before.level, reference), names_of(level, reference));
        if old.len() <= new.len() && reference != Reference::Dialog {
            let is_same = |index| {
                is_same_object([&before.level, level], reference, index, old.len() == new.len())
            };
            let pairs = old.iter().zip(&new).enumerate();
            let changed =
                pairs.filter(|&(at, (old, new))| old != new && !new.is_empty() && is_same(at));
            renamed
                .extend(changed.map(|(_, (&old, &new))| ((reference, old.clone()), new.clone())));
        }
        known.extend(
            new.into_iter().filter(|it| !it.is_empty()).map(|name| (reference, name.clone())),
        );
    }
    known.extend(rules.triggers.iter().map(|it| (Reference::TriggerName, it.name.clone())));
    known.insert((Reference::ThingName, Action::SUBJECT.into()));
    let mut changed = false;
    let pairs = before.rules.triggers.iter().zip(rules.triggers.clone());
    for (old, new) in
        pairs.filter(|_| before.rules.triggers.len() == rules.triggers.len()).collect::<Vec<_>>()
    {
        let key = (Reference::TriggerName, old.name.clone());
        if !known.contains(&key) && !old.name.is_empty() && !new.name.is_empty() {
            let renaming =
                Renaming { table: key.0, from: key.1.clone(), to: Some(new.name.clone()) };
            renaming.follow(Arc::<Rules>::make_mut(rules));
            changed |= renamed.insert(key, new.name).is_none();
        }
    }

    let is_door =
        Vec::from_iter(level.tiles.iter().map(|it| matches!(it.kind, TileKind::Door { .. })));
    let cells = level.cells.clone();
    edit_level(level, &mut |reference, value| {
        let survives = match (value, reference) {
            (ValueMut::Text(name), _) if Reference::LEVEL_NAMES.contains(&reference) => {
                let key = (reference, name.clone());
                let new = renamed.get(&key).filter(|_| !known.contains(&key));
                changed |= new.map(|new| name.clone_from(new)).is_some();
                new.is_some() || known.contains(&key)
            }
            (ValueMut::Pair(position), Reference::Position) => {
                let inside = position.clamp(IVec2::ZERO, cells.size() * CELL_UNITS - 1);
                changed |= std::mem::replace(position, inside) != inside;
                true
            }
            (ValueMut::Pair(cell), _) => cells
                .get(*cell)
                .is_some_and(|&tile| reference != Reference::Door || is_door[usize::from(tile)]),
            _ => true,
        };
        changed |= !survives;
        survives
    });
    changed
}

/// Each variable among `uses`, and whether that use sets it.
pub(crate) fn variables_in(
    uses: impl IntoIterator<Item = NameUse>,
) -> impl Iterator<Item = (String, bool)> {
    uses.into_iter().filter_map(|NameUse { reference, name, .. }| match reference {
        Reference::Variable => Some((name, false)),
        Reference::WrittenVariable => Some((name, true)),
        _ => None,
    })
}

/// The variables that `record` sets, reads or lists.
pub(crate) fn variables_of(record: &mut dyn Reflect) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    Scope::default().edit_references(record, |reference, value| {
        if let (Reference::Variable | Reference::WrittenVariable, ValueMut::Text(name)) =
            (reference, value)
        {
            names.insert(name.clone());
        }
        true
    });
    names
}
