//! Moving a [`LevelState`] to an updated version of its level.
//!
//! Things, triggers, emitters and cutscenes are paired by their [identities](crate::ids), and doors
//! and push walls by their cells. What has a counterpart keeps its state, and what is new is as the
//! level has it.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use glam::IVec2;
use twinray_grid::CELL;
use twinray_level::Difficulty;

use crate::ids::{LevelIds, ThingId};
use crate::resume::{check_level_state, is_inside};
use crate::{Activity, Actor, LevelState, Position, PreparedLevel};

impl LevelState {
    /// Whether it could be the state of `prepared` as that now is, whatever the level is called.
    pub fn has_layout_of(&self, prepared: &PreparedLevel) -> bool {
        self.layout == prepared.layout()
    }

    /// Whether its indices and cells are those of `prepared`.
    pub(crate) fn is_of(&self, prepared: &PreparedLevel) -> bool {
        self.has_layout_of(prepared) && self.ids.as_ref().is_some_and(|ids| *ids == prepared.ids())
    }

    /// This state, moved to `prepared`, or `None` if the level has been rebuilt or the state is
    /// damaged.
    ///
    /// `old_actor` gives the state of one of the old things, or `None` if play has not changed it.
    pub(crate) fn migrate(
        &self,
        old_actor: impl Fn(usize) -> Option<Actor>,
        prepared: &PreparedLevel,
        difficulty: Difficulty,
    ) -> Option<Self> {
        let mut level_state = Self::new(prepared, difficulty);
        let (old, new) = (self.ids.as_ref()?, level_state.ids.take()?);
        let things = pair_things(&old.things, &new.things);
        if self.is_rebuilt(old, &new, &things, prepared) {
            return None;
        }
        for (index, old_index) in things.iter() {
            if let Some(actor) = old_actor(old_index) {
                let placed = old.things[old_index].position;
                level_state.actors[index] = migrate_actor(actor, placed, index, prepared);
            }
        }
        level_state.add_new_drops(&things, prepared);
        self.migrate_doors_and_walls(&mut level_state, prepared);
        for (index, old_index) in IndexMapping::of_equal(&old.triggers, &new.triggers).iter() {
            level_state.triggers[index] = *self.triggers.get(old_index)?;
        }
        for (index, old_index) in IndexMapping::of_equal(&old.emitters, &new.emitters).iter() {
            level_state.emitters[index] = *self.emitters.get(old_index)?;
        }
        self.migrate_cutscene(
            &mut level_state,
            &IndexMapping::of_equal(&old.cutscenes, &new.cutscenes),
            prepared,
        );
        let mut level_state = Self {
            changes: self.changes.clone(),
            conversation: self.conversation.clone(),
            ends_game: self.ends_game,
            ids: Some(new),
            entry: self.entry,
            spent_keys: self.spent_keys.clone(),
            clock: self.clock,
            played: self.played,
            seen: self.seen.resized(prepared.level.cells.size()),
            disarmed_portal: self.disarmed_portal,
            portal: self.portal.filter(|&cell| prepared.transition_at(cell).is_some()),
            is_over: self.is_over,
            modal: self.modal.clone(),
            transition: self.transition.clone(),
            ..level_state
        };
        let new_index: HashMap<usize, usize> = things.iter().map(|(new, old)| (old, new)).collect();
        let subjects = level_state.changes.scripts.iter_mut().map(|script| &mut script.subject);
        for subject in subjects.chain([&mut level_state.conversation.subject]) {
            *subject = subject.and_then(|old| new_index.get(&old).copied());
        }
        check_level_state(&level_state, prepared).is_ok().then_some(level_state)
    }

    /// Whether the level is now a different place. Losing a door that was unlocked counts, since it
    /// may have been moved and would be locked again.
    fn is_rebuilt(
        &self,
        old: &LevelIds,
        new: &LevelIds,
        things: &IndexMapping,
        prepared: &PreparedLevel,
    ) -> bool {
        let is_in_place = |&(index, old_index): &(usize, usize)| {
            new.things[index].position == old.things[old_index].position
        };
        old.grid != new.grid && 2 * things.iter().filter(is_in_place).count() < old.things.len()
            || self.doors.iter().any(|door| door.unlocked && prepared.latch(door.cell).is_none())
    }

    /// Leaves, beside what is already dead, the drop that the update has given it.
    fn add_new_drops(&mut self, things: &IndexMapping, prepared: &PreparedLevel) {
        for index in 0..prepared.level.things.len() {
            let Actor { activity, position, .. } = self.actors[index];
            if let Some(drop) = prepared.drop_of(index)
                && activity == Activity::Dead
                && things.0[drop].is_none()
            {
                self.actors[drop].position = Position::at(position.whole);
                self.actors[drop].begin(Activity::Resting);
            }
        }
    }

    fn migrate_doors_and_walls(&self, level_state: &mut Self, prepared: &PreparedLevel) {
        let kept = self.doors.iter().filter(|door| prepared.latch(door.cell).is_some());
        let doors = level_state.doors.iter().chain(kept).map(|&door| (door.cell.to_array(), door));
        level_state.doors = BTreeMap::from_iter(doors).into_values().collect();
        level_state.walls.clone_from(&self.walls);
        level_state.walls.retain(|wall| {
            prepared.push(wall.home).is_some_and(|push| wall.offset.0 <= push.cells * CELL)
        });
    }

    /// A running cutscene whose commands no longer fit starts again.
    fn migrate_cutscene(
        &self,
        level_state: &mut Self,
        cutscenes: &IndexMapping,
        prepared: &PreparedLevel,
    ) {
        let new_index = |old_index: usize| cutscenes.0.iter().position(|&it| it == Some(old_index));
        level_state.queued_cutscene = self.queued_cutscene.and_then(new_index);
        if let Some(mut playhead) = self.playhead.clone()
            && let Some(index) = new_index(playhead.cutscene)
        {
            playhead.cutscene = index;
            if playhead.fits(&prepared.level.cutscenes) {
                level_state.playhead = Some(playhead);
            } else if !playhead.is_preview {
                level_state.queued_cutscene = Some(index);
            }
        }
    }
}

/// The state of the thing `index`, which was `placed` somewhere in the old level. If it has not
/// left that place, it goes where the level now has it.
fn migrate_actor(mut actor: Actor, placed: IVec2, index: usize, prepared: &PreparedLevel) -> Actor {
    let (thing, enemy) = (&prepared.things()[index], prepared.enemy(index));
    let has_stayed = actor.position == Position::at(placed);
    if has_stayed || !is_inside(actor.position, prepared) {
        actor.position = Position::at(thing.position);
    }
    if enemy.is_none() || actor.activity == Activity::Resting && thing.patrol.is_empty() {
        actor.angle = thing.angle;
    }
    if let (Activity::Attacking(attack), Some(enemy)) = (actor.activity, enemy)
        && attack >= enemy.attacks.len()
    {
        actor.begin(Activity::Chasing);
    }
    actor
}

/// Pairs things of one kind: first those that have not changed, then by name, then by place, and
/// the rest, which have been moved, in order.
fn pair_things(old: &[ThingId], new: &[ThingId]) -> IndexMapping {
    let mut pairs = IndexMapping::of_equal(old, new);
    pairs.add(old, new, |id| (id.name != 0).then_some((id.kind, id.name)));
    pairs.add(old, new, |id| Some((id.kind, id.position)));
    pairs.add(old, new, |id| Some(id.kind));
    pairs
}

/// For each item of a new list, the index of its counterpart in an old one.
pub(crate) struct IndexMapping(Vec<Option<usize>>);

impl IndexMapping {
    pub(crate) fn of_equal<T: Copy + Eq + Hash>(old: &[T], new: &[T]) -> Self {
        let mut pairs = Self(vec![None; new.len()]);
        pairs.add(old, new, |&item| Some(item));
        pairs
    }

    /// Pairs, in order, the items that are still single and have the same `key`.
    fn add<T, K: Eq + Hash>(&mut self, old: &[T], new: &[T], key: impl Fn(&T) -> Option<K>) {
        let mut is_single = vec![true; old.len()];
        self.iter().for_each(|(_, old_index)| is_single[old_index] = false);
        let mut singles: HashMap<K, Vec<usize>> = HashMap::new();
        for (old_index, item) in old.iter().enumerate().rev() {
            if let Some(key) = key(item).filter(|_| is_single[old_index]) {
                singles.entry(key).or_default().push(old_index);
            }
        }
        for (pair, item) in self.0.iter_mut().zip(new).filter(|(pair, _)| pair.is_none()) {
            *pair = key(item).and_then(|key| singles.get_mut(&key)?.pop());
        }
    }

    /// Each pair's new index and old index.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.iter().enumerate().filter_map(|(index, pair)| Some((index, (*pair)?)))
    }
}
