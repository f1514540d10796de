//! The use key: doors, push walls, switches, talkers, and things that have actions for it.

use glam::IVec2;
use twinray_fixed::to_local;
use twinray_grid::{CELL, POINTS_PER_UNIT, Side};
use twinray_level::{Sound, ThingRole, TileKind, TriggerEvent, Word};

use super::damage::Target;
use crate::collision_map::{CellContents, distance};
use crate::{Activity, Hooks, Simulation};

/// How far the use key reaches from the middle of the player's body, in world units.
const REACH: i32 = 80;
/// What is this near is in reach even if it is behind.
const REACH_BEHIND: i32 = 40;
/// How far to either side of the line of sight a thing counts as being aimed at.
const AIM_WIDTH: i32 = 16;
/// How far below the feet, or above the head, something can be used.
const VERTICAL_REACH: i32 = 32;

/// Something that the use key would act on, and that the player may be told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usable {
    /// A door that is shut or closing.
    Door,
    /// A talker.
    Talker,
    /// A switch, or another thing that has actions for the key.
    Thing,
}

impl Simulation {
    /// What the use key would act on now. A push wall is a secret, so it is left out, and so is a
    /// door that has the texture of a wall beside it.
    pub fn usable(&self) -> Option<Usable> {
        let (door, _) = self.door_and_push_wall_ahead();
        let aimed_at = self.aimed_usable(door);
        if let (Some(cell), None) = (door, aimed_at) {
            return (!self.is_door_open(cell) && !self.looks_like_wall(cell))
                .then_some(Usable::Door);
        }
        let index = aimed_at.or_else(|| self.nearest_usable(|_, _| true))?;
        let is_talker = self.prepared.kind(index).role == ThingRole::Talker;
        Some(if is_talker { Usable::Talker } else { Usable::Thing })
    }

    fn looks_like_wall(&self, door: IVec2) -> bool {
        let kind_at = |cell: IVec2| self.tile(cell).map(|tile| &tile.kind);
        let Some(TileKind::Door { texture, .. }) = kind_at(door) else { return false };
        Side::ALL.into_iter().any(|side| match kind_at(door + side.step()) {
            Some(TileKind::Wall { faces, .. }) => faces.contains(texture),
            _ => false,
        })
    }

    /// Uses the thing, the door or the push wall that is straight ahead, or else the nearest usable
    /// thing.
    pub(super) fn use_ahead(&mut self, hooks: &mut dyn Hooks) {
        let (door, wall) = self.door_and_push_wall_ahead();
        if let Some(index) = self.aimed_usable(door) {
            self.use_thing(index, hooks);
        } else if let Some(cell) = door {
            self.try_door(cell);
        } else if !wall.is_some_and(|home| self.push(home))
            && let Some(index) = self.nearest_usable(|_, _| true)
        {
            self.use_thing(index, hooks);
        }
    }

    /// The cell of the first door that is in reach straight ahead, and the home of the first push
    /// wall.
    fn door_and_push_wall_ahead(&self) -> (Option<IVec2>, Option<IVec2>) {
        let player = &self.state.player;
        let (mut door, mut wall, mut is_past_grating) = (None, None, false);
        let [feet, head] = self.extent_of(Target::Player);
        self.collision.trace_walls(player.point(), player.angle, REACH * POINTS_PER_UNIT, |walk| {
            let (cell, heights) = (walk.cell, self.heights(walk.cell));
            let is_out_of_reach = heights.floor > head || heights.roof() < feet;
            is_past_grating |= self.collision.contents(cell) == CellContents::Grating;
            if is_past_grating && self.version.needs_open_cells_to_reach()
                || (is_out_of_reach || heights.is_closed())
                    && self.collision.push_wall_in(cell).is_none()
            {
                return false;
            }
            // The door that they stand in cannot close.
            if cell != player.position.cell() && self.prepared.latch(cell).is_some() {
                door = door.or(Some(cell));
            }
            wall = wall.or(self.collision.push_wall_in(cell));
            true
        });
        (door, wall)
    }

    fn use_thing(&mut self, index: usize, hooks: &mut dyn Hooks) {
        let prepared = self.prepared.clone();
        let dialog = prepared.things()[index].dialog.as_ref();
        match prepared.kind(index).role {
            ThingRole::Switch => return self.throw_switch(index, hooks),
            ThingRole::Talker if dialog.is_some() || !prepared.answers_use(index) => {
                self.open_dialog(dialog, Some(index));
            }
            _ => {}
        }
        self.notify(TriggerEvent::Use, index);
    }

    /// The nearest usable thing that is on the line of sight, and not beyond the cell `door`.
    fn aimed_usable(&self, door: Option<IVec2>) -> Option<usize> {
        let player = &self.state.player;
        let depth_of = |cell: IVec2| {
            to_local(cell * CELL + CELL / 2 - player.point(), player.angle.direction()).x
        };
        let depths = 1..=door.map_or(i32::MAX, depth_of);
        let is_aimed_at = |index: usize, offset: IVec2| {
            depths.contains(&offset.x)
                && offset.y.abs() <= AIM_WIDTH * POINTS_PER_UNIT
                && self.would_respond(index)
        };
        self.version.uses_what_is_aimed_at().then(|| self.nearest_usable(is_aimed_at))?
    }

    /// Whether using the thing `index` could do anything now. A note on a door stops doing so when
    /// its trigger has fired.
    fn would_respond(&self, index: usize) -> bool {
        self.has_usable_role(index)
            || !self.prepared.kind(index).on_use.is_empty()
            || self.prepared.triggers_of(index, TriggerEvent::Use).any(|it| self.is_armed(it))
    }

    /// Whether the thing `index` is a switch or a talker, which need no actions to be usable.
    fn has_usable_role(&self, index: usize) -> bool {
        matches!(self.prepared.kind(index).role, ThingRole::Switch | ThingRole::Talker)
    }

    /// The nearest usable thing in reach that `is_wanted`. That is given the thing's index, and how
    /// far it is ahead of the player and to their right.
    fn nearest_usable(&self, is_wanted: impl Fn(usize, IVec2) -> bool) -> Option<usize> {
        let player = &self.state.player;
        let is_usable =
            |&index: &usize| self.has_usable_role(index) || self.prepared.answers_use(index);
        let in_reach = |index: usize| {
            let point: IVec2 = self.state.level.actors[index].point();
            let offset = to_local(point - player.point(), player.angle.direction());
            let (is_ahead, apart) = (offset.x > 0, distance(player.point(), point));
            (apart <= if is_ahead { REACH } else { REACH_BEHIND } * POINTS_PER_UNIT
                && is_wanted(index, offset)
                && self.is_within_height(index, VERTICAL_REACH)
                && self.can_reach(index))
            .then_some((!is_ahead, apart, index))
        };
        let near = self.spatial_index.near(player.position.whole, REACH + 1, true);
        near.filter(is_usable).filter_map(in_reach).min().map(|(.., index)| index)
    }

    /// Whether the thing `index` is within `reach` units of the player in height.
    pub(super) fn is_within_height(&self, index: usize, reach: i32) -> bool {
        let ([feet, head], [bottom, top]) =
            (self.extent_of(Target::Player), self.extent_of(Target::Thing(index)));
        (feet - top).max(bottom - head) <= reach * POINTS_PER_UNIT
    }

    /// Whether nothing is between the player and the thing `index`, however far that is.
    pub(super) fn can_reach(&self, index: usize) -> bool {
        let from = self.muzzle_of(Target::Player);
        let to = self.nearest_on(Target::Thing(index), from.z);
        if self.version.needs_open_cells_to_reach() {
            self.collision.is_reachable(from, to)
        } else {
            self.collision.is_clear(from, to)
        }
    }

    /// Toggles the switch `index` and its door. If the door cannot move, the switch stays as it is.
    fn throw_switch(&mut self, index: usize, hooks: &mut dyn Hooks) {
        let binding = self.prepared.things()[index].binding;
        if binding.is_some_and(|binding| self.is_locked_by_action(binding.door)) {
            return self.report_locked_door();
        }
        if binding.is_some_and(|binding| !self.toggle_door(binding.door)) {
            self.sound(Sound::LOCKED, None);
            return self.toast_word(Word::DoorwayBlocked);
        }
        let actor = &mut self.state.level.actors[index];
        actor.begin(if actor.activity == Activity::On { Activity::Resting } else { Activity::On });
        let point = actor.point();
        self.sound(Sound::SWITCH, Some(point));
        self.mark_switch_triggers(index);
        self.notify(TriggerEvent::Use, index);
        if binding.is_none() {
            hooks.switched(self, index);
        }
    }
}
