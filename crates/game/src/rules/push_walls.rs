//! Push walls. A moving one waits for the player, shoves enemies and crushes those that
//! cannot give way, and goes over everything else.

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_grid::{CELL, CELL_UNITS, POINTS_PER_UNIT};
use twinray_level::{Push, Sound, ThingRole, Word};

use super::damage::Target;
use crate::body::Body;
use crate::colliders::{Collider, overlap};
use crate::state::PushWallState;
use crate::{Position, Simulation};

impl Simulation {
    /// Starts the push wall whose tile is at `home`, unless it has gone already.
    pub(super) fn push(&mut self, home: IVec2) -> bool {
        let walls = &mut self.state.level.walls;
        let push = self.prepared.push(home).filter(is_secret);
        let Some(push) = push.filter(|_| walls.iter().all(|wall| wall.home != home)) else {
            return false;
        };
        walls.push(PushWallState { home, offset: push.offset });
        self.sound(Sound::PUSH_WALL, Some(home * CELL + CELL / 2));
        self.toast_word(Word::SecretFound);
        true
    }

    pub(crate) fn run_push_walls(&mut self) {
        for index in 0..self.state.level.walls.len() {
            let PushWallState { home, offset } = self.state.level.walls[index];
            let push = self.prepared.push(home).expect("only push walls are pushed");
            // It moves a unit a tick, and ends each on a whole unit, as bodies do.
            let units = offset.0 / POINTS_PER_UNIT + 1;
            let middle = home * CELL_UNITS + CELL_UNITS / 2 + push.toward.step() * units;
            let meets_player = |half| overlap(half, self.player_collider()) > 0;
            if units > push.cells * CELL_UNITS || front(middle, push).into_iter().any(meets_player)
            {
                continue;
            }
            self.shove(middle, push);
            let offset = Fixed(units * POINTS_PER_UNIT);
            self.state.level.walls[index].offset = offset;
            self.collision.slide_wall(home, push, offset);
            if units % CELL_UNITS <= 1 {
                self.invalidate_paths();
            }
            if units == push.cells * CELL_UNITS {
                self.move_things_out(middle / CELL_UNITS, push);
            }
        }
    }

    /// Clears the way for a wall that is about to be around `middle`, furthest enemy first.
    fn shove(&mut self, middle: IVec2, push: Push) {
        let (prepared, ahead) = (self.prepared.clone(), push.toward.step());
        let met = front(middle, push).into_iter().flat_map(|half| self.things_in(half));
        let mut met = Vec::from_iter(met.map(|index| (-self.collider(index).0.dot(ahead), index)));
        met.sort_unstable();
        met.dedup();
        for (_, index) in met {
            let Some(enemy) = prepared.enemy(index) else { continue };
            let from = Position::at(self.collider(index).0);
            let body = Body { avoids_drops: false, ..self.body_of(Target::Thing(index)) };
            match self.slide_as(Target::Thing(index), body, from, ahead * Fixed::ONE.0) {
                to if to == from => self.kill(index, enemy),
                to => self.move_enemy(index, to),
            }
        }
    }

    /// Moves the useful things in `cell`, where a wall has stopped, back one cell.
    fn move_things_out(&mut self, cell: IVec2, push: Push) {
        let is_useful =
            |&index: &usize| !matches!(self.prepared.kind(index).role, ThingRole::Prop(None));
        for index in Vec::from_iter(self.spatial_index.in_cell(cell, false).filter(is_useful)) {
            let position = self.state.level.actors[index].position.whole;
            self.move_thing(index, Position::at(position - push.toward.step() * CELL_UNITS));
        }
    }
}

/// The leading half of a wall around `middle`. A body that a level has started against the wall's
/// back is not in it.
fn front(middle: IVec2, push: Push) -> [Collider; 2] {
    let (ahead, half) = (push.toward.step(), CELL_UNITS / 4);
    [ahead.perp(), -ahead.perp()].map(|aside| (middle + (ahead + aside) * half, half))
}

/// Whether it has anywhere left to go.
pub(super) fn is_secret(push: &Push) -> bool {
    push.offset.0 < push.cells * CELL
}
