//! Doors: how they slide, lock and close.

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_grid::{CELL, CELL_UNITS};
use twinray_level::{DoorChange, Sound, TileKind, Word};

use crate::Simulation;
use crate::colliders::Collider;
use crate::state::DoorState;

/// How far a door slides in a tick: all the way in 32.
const DOOR_SPEED: i32 = Fixed::ONE.0 / 32;

impl DoorState {
    pub(crate) fn at_rest(cell: IVec2, open: Fixed) -> Self {
        Self { cell, open, goal: open, unlocked: false, held: 0 }
    }
}

impl Simulation {
    pub(crate) fn run_doors(&mut self) {
        for index in 0..self.state.level.doors.len() {
            let door = &mut self.state.level.doors[index];
            let DoorState { cell, open, goal, .. } = *door;
            if open != goal {
                self.slide_door(
                    cell,
                    Fixed(open.0 + (goal.0 - open.0).clamp(-DOOR_SPEED, DOOR_SPEED)),
                );
            } else if open == Fixed::ONE
                && let Some(delay) = self.prepared.latch(cell).and_then(|latch| latch.closes_after)
            {
                door.held = door.held.saturating_add(1);
                if door.held >= delay {
                    self.move_door(cell, false);
                }
            }
        }
    }

    fn slide_door(&mut self, cell: IVec2, to: Fixed) {
        let from = std::mem::replace(&mut self.door_mut(cell).open, to);
        self.collision.slide_door(&self.prepared.level, cell, to);
        if from.max(to) == Fixed::ONE {
            self.invalidate_paths();
        }
    }

    /// Starts the door in `cell` opening or closing, whatever locks it. Returns false if there is
    /// no door, or a body is in its way.
    pub fn move_door(&mut self, cell: IVec2, open: bool) -> bool {
        if self.prepared.latch(cell).is_none() || !open && self.is_occupied(collider_of(cell)) {
            return false;
        }
        let (door, goal) = (self.door_mut(cell), if open { Fixed::ONE } else { Fixed::ZERO });
        door.held = 0;
        let is_wide_open = door.open == Fixed::ONE;
        if std::mem::replace(&mut door.goal, goal) != goal {
            // It bars the way at once, or a body could step in before its first move.
            if is_wide_open && !open {
                self.slide_door(cell, Fixed(Fixed::ONE.0 - 1));
            }
            let sound = if open { Sound::DOOR_OPEN } else { Sound::DOOR_CLOSE };
            self.sound(sound, Some(cell * CELL + CELL / 2));
        }
        true
    }

    /// How far open the door in `cell` is, if there is one.
    pub fn door_opening(&self, cell: IVec2) -> Option<Fixed> {
        self.door(cell).map(|door| door.open)
    }

    pub(super) fn toggle_door(&mut self, cell: IVec2) -> bool {
        self.door(cell).is_some_and(|door| self.move_door(cell, door.goal != Fixed::ONE))
    }

    /// Whether there is a door in `cell` that is open or opening.
    pub(crate) fn is_door_open(&self, cell: IVec2) -> bool {
        self.door(cell).is_some_and(|door| door.goal == Fixed::ONE)
    }

    /// Does what an action says to the door in `cell`. Returns false if a body is in its way.
    pub(super) fn change_door(&mut self, cell: IVec2, change: DoorChange) -> bool {
        match change {
            _ if self.prepared.latch(cell).is_none() => return true,
            DoorChange::Open => self.unlock(cell),
            DoorChange::Close => return self.move_door(cell, false),
            DoorChange::Lock => _ = self.state.level.changes.locked.insert(cell.to_array()),
            DoorChange::Unlock => self.make_plain(cell),
        }
        self.invalidate_paths();
        true
    }

    /// Whether an action has locked the door in `cell`, so that only another can move it.
    pub(super) fn is_locked_by_action(&self, cell: IVec2) -> bool {
        self.state.level.changes.locked.contains(&cell.to_array())
    }

    pub(super) fn report_locked_door(&mut self) {
        self.sound(Sound::LOCKED, None);
        self.toast_word(Word::DoorLocked);
    }

    /// Uses the door in `cell`, with a key if it needs one.
    pub(super) fn try_door(&mut self, cell: IVec2) {
        if self.is_locked_by_action(cell) {
            return self.report_locked_door();
        }
        if self.is_unlocked(cell) {
            self.toggle_door(cell);
            return;
        }
        // No key is spent on a door that a switch has opened.
        if self.is_door_open(cell) {
            return;
        }
        let prepared = self.prepared.clone();
        let (key, keys) = (prepared.key_to(cell), &mut self.state.player.keys);
        let kind = key.and_then(|key| prepared.rules.keys.get(key));
        let Some(held) = keys.iter().position(|held| Some(held.as_str()) == key) else {
            self.sound(Sound::LOCKED, None);
            let word = match (kind.is_some(), prepared.has_switch(cell)) {
                (true, true) => Word::DoorNeedsSwitchOrKey,
                (true, false) => Word::DoorNeedsKey,
                (false, true) => Word::DoorNeedsSwitch,
                (false, false) => Word::DoorStaysShut,
            };
            let label = kind.map_or("", |kind| &kind.label);
            return self.toast(prepared.rules.words.fill(word, &[("key", &label)]));
        };
        if prepared.spends_key(cell) {
            self.state.level.spent_keys.push(keys.remove(held));
        }
        self.sound(Sound::UNLOCK, None);
        self.unlock(cell);
    }

    /// Opens the door in `cell`, and unlocks it for good.
    pub(super) fn unlock(&mut self, cell: IVec2) {
        if self.move_door(cell, true) {
            self.make_plain(cell);
            self.invalidate_paths();
        }
    }

    fn make_plain(&mut self, cell: IVec2) {
        self.door_mut(cell).unlocked = true;
        self.state.level.changes.locked.remove(&cell.to_array());
    }

    /// Whether `cell` holds a door that the use key opens.
    pub(super) fn is_unlocked(&self, cell: IVec2) -> bool {
        self.door(cell).is_some_and(|door| door.unlocked || !self.prepared.is_locked(cell))
            && !self.is_locked_by_action(cell)
    }

    fn door(&self, cell: IVec2) -> Option<DoorState> {
        let TileKind::Door { open, .. } = self.prepared.level.tile(cell)?.kind else { return None };
        let found = self.find_door(cell).map(|index| self.state.level.doors[index]);
        Some(found.unwrap_or(DoorState::at_rest(cell, open)))
    }

    fn door_mut(&mut self, cell: IVec2) -> &mut DoorState {
        let index = self.find_door(cell).unwrap_or_else(|index| {
            let door = self.door(cell).expect("the cell holds a door");
            self.state.level.doors.insert(index, door);
            index
        });
        &mut self.state.level.doors[index]
    }

    fn find_door(&self, cell: IVec2) -> Result<usize, usize> {
        self.state.level.doors.binary_search_by_key(&cell.to_array(), |door| door.cell.to_array())
    }
}

pub(super) fn collider_of(cell: IVec2) -> Collider {
    (cell * CELL_UNITS + CELL_UNITS / 2, CELL_UNITS / 2)
}
