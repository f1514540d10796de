//! Programs: lists of actions with their branches turned into jumps.

use glam::IVec2;
use twinray_grid::Rect;
use twinray_level::limits::MAX_CHANGED_CELLS;
use twinray_level::record::{Choice, Reference};
use twinray_level::{Action, DoorChange, Level, Tile};

use super::{Logic, Test};
use crate::ids::hash;

/// The identity of a program, which a save holds. It outlasts changes to the rest of the level,
/// and to the program's own words and numbers.
pub(crate) type ProgramId = u32;
/// The steps of a program.
pub(crate) type Program = Vec<Op>;

/// One step of a program.
#[derive(Debug)]
pub(crate) enum Op {
    /// Any action but an `if` or a `set_tile`.
    Do(Action),
    /// The shorthand keys of the trigger of this index, which act in one step.
    Shorthand(usize),
    /// Fires the trigger of this index, if it can fire, and runs its actions.
    Fire(usize),
    /// Gives `cells` the tile that has this id.
    SetTile { cells: Vec<IVec2>, tile: u32 },
    /// Goes to a step, unless all the tests pass.
    JumpUnless(Vec<Test>, usize),
    /// Goes to a step.
    Jump(usize),
}

/// How many cells or things count as one step.
const WORK_PER_STEP: usize = 16;

impl Logic {
    /// How much of the budget of `run` the `program` takes, in steps.
    pub(crate) fn cost(&self, program: ProgramId) -> usize {
        let work = |op: &Op| match op {
            Op::SetTile { cells, .. } => cells.len(),
            Op::Do(Action::MoveHeight(_, movement)) => movement.size.element_product() as usize,
            Op::Do(
                Action::Spawn { name, .. }
                | Action::Remove(name)
                | Action::Wake(name)
                | Action::MoveThing { name, .. }
                | Action::HurtThing { name, .. },
            ) => self.group(Reference::ThingName, name.as_deref()).len(),
            _ => 0,
        };
        self.programs[&program].iter().map(|op| 1 + work(op) / WORK_PER_STEP).sum()
    }

    /// Adds the program that is `ops` and then `actions`, unless it is empty. `owner` is the identity
    /// of what has the actions.
    pub(super) fn compile(
        &mut self,
        level: &Level,
        owner: u32,
        mut ops: Vec<Op>,
        actions: &[Action],
    ) -> Option<ProgramId> {
        if ops.is_empty() && actions.is_empty() {
            return None;
        }
        let mut id = hash(|hasher| {
            hasher.add([owner.into()]);
            hasher.actions(actions, &self.saved_names);
        });
        // Programs that are alike are told apart by their order.
        while self.programs.contains_key(&id) {
            id = id.wrapping_add(1);
        }
        self.append(level, actions, &mut ops);
        self.programs.insert(id, ops);
        Some(id)
    }

    fn append(&mut self, level: &Level, actions: &[Action], ops: &mut Vec<Op>) {
        for action in actions {
            let start = ops.len();
            match action {
                Action::If { conditions, then, otherwise } => {
                    ops.push(Op::Jump(0));
                    self.append(level, then, ops);
                    let middle = ops.len();
                    ops.push(Op::Jump(0));
                    self.append(level, otherwise, ops);
                    ops[start] = Op::JumpUnless(self.tests(conditions), middle + 1);
                    ops[middle] = Op::Jump(ops.len());
                }
                Action::SetTile { cell, size, tile } => {
                    let area = cell.map(|cell| Rect::from_size(cell, *size));
                    ops.push(self.add_tile(level, area, tile));
                }
                _ => {
                    self.note(level, action);
                    ops.push(Op::Do(action.clone()));
                }
            }
        }
    }

    fn add_tile(&mut self, level: &Level, area: Option<Rect>, tile: &Tile) -> Op {
        // It outlasts any change to the actions around it, and to its own textures.
        let mut id = hash(|hasher| {
            hasher.list(area, |hasher, area| hasher.pair(area.min));
            hasher.name(tile.kind.word());
        });
        while self.tile_indices.contains_key(&id) {
            id = id.wrapping_add(1);
        }
        let moving = self.moving_cells.get_or_insert_with(|| level.moving_cells());
        let mut cells = Vec::from_iter(area.into_iter().flat_map(Rect::iter));
        cells.retain(|&cell| {
            let is_allowed = moving.get(cell) == Some(&false);
            if is_allowed && self.changeable.len() < MAX_CHANGED_CELLS {
                self.changeable.insert(cell.to_array());
            }
            self.changeable.contains(&cell.to_array())
        });
        self.tile_indices.insert(id, self.tiles.len());
        self.tiles.push(tile.clone());
        Op::SetTile { cells, tile: id }
    }

    /// Notes what the level must know of `action` before it runs.
    fn note(&mut self, level: &Level, action: &Action) {
        match action {
            Action::Door(DoorChange::Open | DoorChange::Unlock, cell) => {
                self.opened_doors.extend(cell);
            }
            Action::Door(DoorChange::Lock, cell) => self.locked_doors.extend(cell),
            Action::MoveHeight(_, movement) => {
                for cell in movement.area().iter().filter(|&cell| level.cells.contains(cell)) {
                    if self.movable.len() < MAX_CHANGED_CELLS {
                        self.movable.insert(cell.to_array());
                    }
                }
            }
            Action::MoveThing { position, .. } => self.destinations.push(*position),
            Action::Cutscene(name) => {
                let named = self.group(Reference::CutsceneName, name.as_deref());
                self.started_cutscenes.extend(named.first());
            }
            _ => {}
        }
    }
}
