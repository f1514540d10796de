//! Secret walls that slide away. One waits for the living, and goes over everything else.

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_grid::{CELL, CELL_UNITS, POINTS_PER_UNIT};
use twinray_level::{Push, Role, Sound};

use crate::state::PushedWall;
use crate::{Game, Position};

impl Game {
    /// Starts the push wall whose tile is at `home`, unless it has gone already.
    pub(super) fn push(&mut self, home: IVec2) -> bool {
        let walls = &mut self.state.visit.walls;
        let push = self.room.push(home).filter(is_secret);
        let Some(push) = push.filter(|_| walls.iter().all(|wall| wall.home != home)) else {
            return false;
        };
        walls.push(PushedWall { home, offset: push.offset });
        self.sound(Sound::PUSH_WALL, Some(home * CELL + CELL / 2));
        self.toast("You found a secret");
        true
    }

    pub(crate) fn run_push_walls(&mut self) {
        for index in 0..self.state.visit.walls.len() {
            let PushedWall { home, offset } = self.state.visit.walls[index];
            let push = self.room.push(home).expect("only push walls are pushed");
            // It moves a unit a tick, and ends each on a whole unit, as bodies do.
            let units = offset.0 / POINTS_PER_UNIT + 1;
            let middle = home * CELL_UNITS + CELL_UNITS / 2 + push.toward.step() * units;
            if units > push.cells * CELL_UNITS || self.is_in_front(middle, push) {
                continue;
            }
            let offset = Fixed(units * POINTS_PER_UNIT);
            self.state.visit.walls[index].offset = offset;
            self.terrain.slide_wall(home, push, offset);
            if units % CELL_UNITS <= 1 {
                self.forget_paths();
            }
            if units == push.cells * CELL_UNITS {
                self.unbury(middle / CELL_UNITS, push);
            }
        }
    }

    /// Whether a body is in the way of a wall that would be around `middle`. One that a level has
    /// started against its back is not.
    fn is_in_front(&self, middle: IVec2, push: Push) -> bool {
        let (ahead, half) = (push.toward.step(), CELL_UNITS / 4);
        [ahead.perp(), -ahead.perp()]
            .into_iter()
            .any(|aside| self.is_occupied((middle + (ahead + aside) * half, half)))
    }

    /// Leaves the pickups in `cell`, where a wall has stopped, in the cell that it came from.
    fn unbury(&mut self, cell: IVec2, push: Push) {
        let is_pickup = |&index: &usize| matches!(self.room.kind(index).role, Role::Pickup(_));
        for index in Vec::from_iter(self.bodies.in_cell(cell).filter(is_pickup)) {
            let position = self.state.visit.actors[index].position.whole;
            self.put(index, Position::at(position - push.toward.step() * CELL_UNITS));
        }
    }
}

/// Whether it has anywhere left to go.
pub(super) fn is_secret(push: &Push) -> bool {
    push.offset.0 < push.cells * CELL
}
