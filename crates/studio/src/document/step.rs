//! An undo step: the difference between two versions of the content, which can be applied in either
//! direction.

use glam::IVec2;
use twinray_level::Level;

use super::{DocumentContent, LevelSettings};

/// The direction in which a step is applied. As an index into a change's `[old, new]` pair, it
/// selects the value to restore.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum UndoDirection {
    Back,
    Forward,
}

/// One entry of the history.
pub(super) struct UndoStep {
    pub(super) label: &'static str,
    /// About how much memory it takes.
    pub(super) bytes: usize,
    deltas: Vec<Delta>,
}

/// A function that applies one difference in either direction.
type Delta = Box<dyn Fn(&mut DocumentContent, UndoDirection)>;

impl UndoStep {
    pub(super) fn between(
        before: &DocumentContent,
        after: &DocumentContent,
        label: &'static str,
    ) -> Self {
        let mut step = Self { label, bytes: size_of::<Self>(), deltas: Vec::new() };
        let (old, new) = (&before.level, &after.level);
        if old.cells.size() == new.cells.size() {
            step.cells(old, new);
        } else {
            step.bytes += size_of_val(old.cells.values()) + size_of_val(new.cells.values());
            step.value([&old.cells, &new.cells], |it, cells| it.level.cells = cells);
        }
        step.list([&old.tiles, &new.tiles], |level| &mut level.tiles);
        step.list([&old.things, &new.things], |level| &mut level.things);
        step.list([&old.lights, &new.lights], |level| &mut level.lights);
        step.list([&old.emitters, &new.emitters], |level| &mut level.emitters);
        step.list([&old.triggers, &new.triggers], |level| &mut level.triggers);
        step.list([&old.instances, &new.instances], |level| &mut level.instances);
        step.list([&old.transitions, &new.transitions], |level| &mut level.transitions);
        step.list([&old.cutscenes, &new.cutscenes], |level| &mut level.cutscenes);
        step.dialogs(old, new);
        step.value([&LevelSettings::of(old), &LevelSettings::of(new)], |it, new| {
            new.put(&mut it.level);
        });
        step.value([&old.ebln, &new.ebln], |it, leftovers| it.level.ebln = leftovers);
        step.value([&before.rules, &after.rules], |it, rules| it.rules = rules);
        step.value([&before.manifest, &after.manifest], |it, manifest| it.manifest = manifest);
        step.value([&before.shift, &after.shift], |it, shift| it.shift = shift);
        step
    }

    pub(super) fn is_empty(&self) -> bool {
        self.deltas.is_empty()
    }

    pub(super) fn apply(&self, content: &mut DocumentContent, direction: UndoDirection) {
        self.deltas.iter().for_each(|delta| delta(content, direction));
    }

    fn push(
        &mut self,
        bytes: usize,
        delta: impl Fn(&mut DocumentContent, UndoDirection) + 'static,
    ) {
        self.bytes += bytes;
        self.deltas.push(Box::new(delta));
    }

    fn value<T: Clone + Eq + 'static>(&mut self, sides: [&T; 2], put: fn(&mut DocumentContent, T)) {
        if sides[0] != sides[1] {
            let sides = sides.map(T::clone);
            self.push(size_of_val(&sides), move |it, direction| {
                put(it, sides[direction as usize].clone());
            });
        }
    }

    fn cells(&mut self, old: &Level, new: &Level) {
        let width = old.cells.size().x as usize;
        let rows = old.cells.values().chunks(width).zip(new.cells.values().chunks(width));
        let mut changed: Vec<([u16; 2], [u16; 2])> = Vec::new();
        for (y, (old, new)) in (0..).zip(rows).filter(|(_, (old, new))| old != new) {
            let cells = (0..).zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
            changed.extend(cells.map(|(x, (&old, &new))| ([x, y], [old, new])));
        }
        if !changed.is_empty() {
            let changed = changed.into_boxed_slice();
            self.push(size_of_val(&*changed), move |content, direction| {
                for (cell, tiles) in &changed {
                    content.level.cells[IVec2::from(cell.map(i32::from))] =
                        tiles[direction as usize];
                }
            });
        }
    }

    fn list<T: Clone + Eq + 'static>(
        &mut self,
        sides: [&[T]; 2],
        of: fn(&mut Level) -> &mut Vec<T>,
    ) {
        let own = diff_lists(sides);
        let count = own[0].len() + own[1].len();
        if count > 0 {
            self.push(count * size_of::<(usize, T)>(), move |content, direction| {
                splice(
                    of(&mut content.level),
                    &own[1 - direction as usize],
                    &own[direction as usize],
                );
            });
        }
    }

    fn dialogs(&mut self, old: &Level, new: &Level) {
        let differs = |name: &&String| old.dialogs.get(*name) != new.dialogs.get(*name);
        let added = new.dialogs.keys().filter(|name| !old.dialogs.contains_key(*name));
        for name in old.dialogs.keys().chain(added).filter(differs) {
            let (name, sides) =
                (name.clone(), [old, new].map(|level| level.dialogs.get(name).cloned()));
            self.push(size_of_val(&sides), move |content, direction| {
                match sides[direction as usize].clone() {
                    Some(dialog) => content.level.dialogs.insert(name.clone(), dialog),
                    None => content.level.dialogs.remove(&name),
                };
            });
        }
    }
}

/// For each of two lists, the entries that the other lacks, with their indices. The result is
/// correct for any two lists. It is minimal if entries were only added, only removed or only
/// replaced.
fn diff_lists<T: Clone + Eq>(sides: [&[T]; 2]) -> [Vec<(usize, T)>; 2] {
    let (mut at, mut own) = ([0, 0], [Vec::new(), Vec::new()]);
    loop {
        let left = [0, 1].map(|side| sides[side].len() - at[side]);
        if left == [0, 0] {
            return own;
        }
        let is_shared = sides[0].get(at[0]) == sides[1].get(at[1]);
        for side in [0, 1] {
            if is_shared {
                at[side] += 1;
            } else if left[side] >= left[1 - side] {
                own[side].push((at[side], sides[side][at[side]].clone()));
                at[side] += 1;
            }
        }
    }
}

fn splice<T: Clone>(list: &mut Vec<T>, removed: &[(usize, T)], added: &[(usize, T)]) {
    let is_kept = |index: &usize| removed.binary_search_by_key(index, |entry| entry.0).is_err();
    let entries = std::mem::take(list).into_iter().enumerate();
    let mut kept = entries.filter(|(index, _)| is_kept(index)).map(|(_, entry)| entry);
    for (index, entry) in added {
        list.extend(kept.by_ref().take(index - list.len()));
        list.push(entry.clone());
    }
    list.extend(kept);
}
