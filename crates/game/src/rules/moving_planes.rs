//! Floors and ceilings that actions move: lifts, crushers and rising doors. One carries what stands
//! on it, and waits while moving would leave a body too little room.

use glam::IVec2;
use twinray_grid::{CELL, Heights, POINTS_PER_UNIT};
use twinray_level::limits::MAX_AMOUNT;
use twinray_level::{HeightMove, Plane, Sound};

use super::damage::Target;
use super::tiles::DAMAGE_INTERVAL;
use crate::body::Body;
use crate::logic::MovingPlane;
use crate::{Simulation, TICKS_PER_SECOND};

/// A body that overlaps a moving cell, as it was before the move.
struct Rider {
    target: Target,
    body: Body,
    /// The cell that its middle is in.
    cell: IVec2,
    /// The cells that hold it up or hang over it.
    cells: Vec<IVec2>,
    room: Heights,
}

impl Simulation {
    /// Starts `movement`, which takes its cells over from earlier ones. With no duration it is done
    /// at once, so that the next action finds it so.
    pub(super) fn start_moving(&mut self, plane: Plane, movement: &HeightMove) {
        let (area, HeightMove { duration: left, damage, .. }) = (movement.area(), *movement);
        let planes = &mut self.state.level.changes.moving_planes;
        for earlier in planes.iter_mut().filter(|earlier| earlier.plane == plane) {
            earlier.cells.retain(|&cell| !area.contains(cell));
        }
        planes.retain(|earlier| !earlier.cells.is_empty());
        if !self.would_move(plane, movement) {
            return;
        }
        let cells = Vec::from_iter(area.iter().filter(|&cell| self.is_movable(cell)));
        let moving = MovingPlane { plane, cells, to: movement.to * POINTS_PER_UNIT, left, damage };
        if left > 0 {
            self.sound(Sound::PUSH_WALL, Some(area.centre() * CELL + CELL / 2));
        }
        if left > 0 || self.move_plane(&moving).is_err() {
            self.state.level.changes.moving_planes.push(moving);
        }
    }

    /// Whether any cell of `movement` has yet to reach its height.
    pub(super) fn would_move(&self, plane: Plane, movement: &HeightMove) -> bool {
        let mut cells = movement.area().iter().filter(|&cell| self.is_movable(cell));
        cells.any(|cell| height_of(self.heights(cell), plane) != movement.to * POINTS_PER_UNIT)
    }

    pub(crate) fn run_moving_planes(&mut self) {
        let mut planes = std::mem::take(&mut self.state.level.changes.moving_planes);
        planes.retain_mut(|moving| {
            moving.cells.retain(|&cell| self.is_movable(cell));
            if let Err(squeezed) = self.move_plane(moving) {
                squeezed.into_iter().for_each(|target| self.crush(target, moving.damage));
                return true;
            }
            moving.left = moving.left.saturating_sub(1);
            moving.left > 0
        });
        self.state.level.changes.moving_planes = planes;
    }

    /// Moves `moving` by one tick's share of the way, or else gives the bodies that are in its way.
    fn move_plane(&mut self, moving: &MovingPlane) -> Result<(), Vec<Target>> {
        let riders = self.riders_of(&moving.cells);
        let openings = self.path_openings(&moving.cells);
        let before = Vec::from_iter(moving.cells.iter().map(|&cell| (cell, self.heights(cell))));
        for &(cell, heights) in &before {
            self.collision.set_heights(cell, moved(heights, moving));
        }
        let is_squeezed = |rider: &&Rider| {
            let headroom = |room: Heights| room.roof() - room.floor;
            headroom(self.room_of(rider)) < rider.body.height.min(headroom(rider.room))
        };
        let squeezed = Vec::from_iter(riders.iter().filter(is_squeezed).map(|it| it.target));
        if !squeezed.is_empty() {
            before.iter().for_each(|&(cell, heights)| self.collision.set_heights(cell, heights));
            return Err(squeezed);
        }
        moving.cells.iter().for_each(|&cell| self.store_height(cell, moving.plane));
        for rider in riders {
            let (mut body, after) = (rider.body, self.room_of(&rider));
            if body.feet <= rider.room.floor && body.speed == 0 {
                body.feet = after.floor;
            }
            body.keep_within(after);
            self.set_body(rider.target, self.position_of(rider.target).0, body);
        }
        // A crusher may never stop, and new paths in every tick would cost far more than it does.
        if self.path_openings(&moving.cells) != openings {
            self.invalidate_paths();
        }
        Ok(())
    }

    fn riders_of(&self, cells: &[IVec2]) -> Vec<Rider> {
        let rider = |target: Target| {
            let (body, position) = (self.body_of(target), self.position_of(target).0);
            let cells = Vec::from_iter(self.collision.cells_holding(position.whole, &body));
            let room = self.collision.room(position.whole, &body);
            Rider { target, body, cell: position.cell(), cells, room }
        };
        self.bodies_in(cells).into_iter().map(rider).collect()
    }

    /// The room that `rider` has now.
    fn room_of(&self, rider: &Rider) -> Heights {
        self.collision.room_in(rider.cell, rider.cells.iter().copied())
    }

    /// Deals a share of `damage`, which is for a second, a few times in each second.
    fn crush(&mut self, target: Target, damage: i32) {
        let (played, shares) = (self.state.level.played, TICKS_PER_SECOND / DAMAGE_INTERVAL as u32);
        if played.is_multiple_of(DAMAGE_INTERVAL) {
            let nth = (played / DAMAGE_INTERVAL % u64::from(shares)) as i32;
            self.apply_damage(target, (damage.clamp(0, MAX_AMOUNT) + nth) / shares as i32);
        }
    }

    pub(super) fn is_movable(&self, cell: IVec2) -> bool {
        self.prepared.logic.movable.contains(&cell.to_array())
    }

    fn store_height(&mut self, cell: IVec2, plane: Plane) {
        let (height, stored) =
            (height_of(self.heights(cell), plane), &mut self.state.level.changes.heights);
        let found = stored.binary_search_by_key(&cell.to_array(), |(it, _)| it.to_array());
        let at =
            found.inspect_err(|&at| stored.insert(at, (cell, [None; 2]))).unwrap_or_else(|at| at);
        stored[at].1[plane as usize] = Some(height);
    }

    /// The cells whose floors or ceilings have moved, in order, each with the heights of the two.
    pub(crate) fn moved_heights(&self) -> impl Iterator<Item = (IVec2, [i32; 2])> {
        let stored = self.state.level.changes.heights.iter();
        stored.filter(|(cell, _)| self.is_movable(*cell)).map(|&(cell, [floor, ceiling])| {
            let own = self.prepared.level.heights(cell);
            let heights = [floor.unwrap_or(own.floor), ceiling.unwrap_or(own.ceiling)];
            (cell, heights.map(|height| height.clamp(-Heights::MAX, Heights::MAX)))
        })
    }

    /// Gives the collision map the heights that the level's state has.
    pub(crate) fn apply_moved_heights(&mut self) {
        for (cell, [floor, ceiling]) in Vec::from_iter(self.moved_heights()) {
            self.collision.set_heights(cell, Heights { floor, ceiling, ..self.heights(cell) });
        }
    }
}

fn height_of(heights: Heights, plane: Plane) -> i32 {
    match plane {
        Plane::Floor => heights.floor,
        Plane::Ceiling => heights.ceiling,
    }
}

/// `heights` after one tick of `moving`.
fn moved(heights: Heights, moving: &MovingPlane) -> Heights {
    let (from, to) =
        (height_of(heights, moving.plane), moving.to.clamp(-Heights::MAX, Heights::MAX));
    let height = from + (i64::from(to - from) / i64::from(moving.left.max(1))) as i32;
    match moving.plane {
        Plane::Floor => Heights { floor: height.min(heights.roof()), ..heights },
        Plane::Ceiling => Heights { ceiling: height.max(heights.floor), ..heights },
    }
}
