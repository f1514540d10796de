//! Floors and ceilings that actions move: lifts, crushers and rising doors. One carries what stands
//! on it, and waits while moving would leave a body too little room.

use glam::IVec2;
use twinray_grid::{CELL, Heights, POINTS_PER_UNIT};
use twinray_level::limits::MAX_AMOUNT;
use twinray_level::{HeightMove, Plane, Sound};

use super::damage::Target;
use super::doors::collider_of;
use super::tiles::DAMAGE_INTERVAL;
use crate::body::{Body, STEP};
use crate::collision_map::{CellContents, cells_under};
use crate::logic::MovingPlane;
use crate::{Simulation, TICKS_PER_SECOND};

/// A body that overlaps a moving cell, as it was before the move.
struct Rider {
    target: Target,
    body: Body,
    /// The cells that hold it up or hang over it.
    cells: Vec<IVec2>,
    room: Heights,
}

impl Simulation {
    /// Starts `movement`, which takes its cells over from earlier ones.
    pub(super) fn start_moving(&mut self, plane: Plane, movement: &HeightMove) {
        let (area, to) = (movement.area(), movement.to * POINTS_PER_UNIT);
        let cells = Vec::from_iter(area.iter().filter(|&cell| self.is_movable(cell)));
        let is_there = cells.iter().all(|&cell| height_of(self.heights(cell), plane) == to);
        let planes = &mut self.state.level.changes.moving_planes;
        for earlier in planes.iter_mut().filter(|earlier| earlier.plane == plane) {
            earlier.cells.retain(|&cell| !area.contains(cell));
        }
        planes.retain(|earlier| !earlier.cells.is_empty());
        if !is_there {
            let HeightMove { duration: left, damage, .. } = *movement;
            planes.push(MovingPlane { plane, cells, to, left, damage });
            if left > 0 {
                self.sound(Sound::PUSH_WALL, Some(area.centre() * CELL + CELL / 2));
            }
        }
    }

    pub(crate) fn run_moving_planes(&mut self) {
        let mut planes = std::mem::take(&mut self.state.level.changes.moving_planes);
        planes.retain_mut(|moving| {
            moving.cells.retain(|&cell| self.is_movable(cell));
            let has_moved = self.move_plane(moving);
            moving.left = moving.left.saturating_sub(has_moved.into());
            !has_moved || moving.left > 0
        });
        self.state.level.changes.moving_planes = planes;
    }

    /// Moves `moving` by one tick's share of the way, unless a body is in the way.
    fn move_plane(&mut self, moving: &MovingPlane) -> bool {
        let riders = self.riders_of(&moving.cells);
        let before = Vec::from_iter(moving.cells.iter().map(|&cell| (cell, self.heights(cell))));
        for &(cell, heights) in &before {
            self.collision.set_heights(cell, moved(heights, moving));
        }
        let is_squeezed = |rider: &&Rider| {
            let headroom = |room: Heights| room.roof() - room.floor;
            let after = self.room_in(&rider.cells);
            headroom(after) < rider.body.height.min(headroom(rider.room))
        };
        let squeezed = Vec::from_iter(riders.iter().filter(is_squeezed).map(|it| it.target));
        if !squeezed.is_empty() {
            before.iter().for_each(|&(cell, heights)| self.collision.set_heights(cell, heights));
            squeezed.into_iter().for_each(|target| self.crush(target, moving.damage));
            return false;
        }
        moving.cells.iter().for_each(|&cell| self.store_heights(cell));
        for Rider { target, mut body, cells, room } in riders {
            let after = self.room_in(&cells);
            if body.feet <= room.floor && body.speed == 0 {
                body.feet = after.floor;
            }
            body.keep_within(after);
            self.set_body(target, self.position_of(target).0, body);
        }
        self.invalidate_paths();
        true
    }

    /// The player and the enemies that overlap any of `cells`.
    fn riders_of(&self, cells: &[IVec2]) -> Vec<Rider> {
        let things = cells.iter().flat_map(|&cell| self.things_in(collider_of(cell)));
        let enemies = things.filter(|&index| self.prepared.enemy(index).is_some());
        let mut targets = Vec::from_iter(enemies.map(Target::Thing).chain([Target::Player]));
        targets.sort_unstable();
        targets.dedup();
        let rider = |target: Target| {
            let (body, position) = (self.body_of(target), self.position_of(target).0);
            let under = cells_under(position.whole, body.radius);
            let holds = |&cell: &IVec2| {
                cell == position.cell()
                    || self.collision.contents(cell) != CellContents::Wall
                        && self.heights(cell).floor <= body.feet + STEP
            };
            let own = Vec::from_iter(under.iter().filter(holds));
            let is_on = cells.iter().any(|&cell| under.contains(cell));
            is_on.then(|| Rider { target, body, room: self.room_in(&own), cells: own })
        };
        targets.into_iter().filter_map(rider).collect()
    }

    /// The highest floor and the lowest roof of `cells`.
    fn room_in(&self, cells: &[IVec2]) -> Heights {
        let all = || cells.iter().map(|&cell| self.heights(cell));
        let floor = all().map(|it| it.floor).max().unwrap_or(0);
        Heights { floor, ceiling: all().map(Heights::roof).min().unwrap_or(0), sky: 0 }
    }

    /// Deals a share of `damage`, which is for a second, a few times in each second.
    fn crush(&mut self, target: Target, damage: i32) {
        let (played, shares) = (self.state.level.played, TICKS_PER_SECOND / DAMAGE_INTERVAL as u32);
        if played.is_multiple_of(DAMAGE_INTERVAL) {
            let nth = (played / DAMAGE_INTERVAL % u64::from(shares)) as i32;
            self.apply_damage(target, (damage.clamp(0, MAX_AMOUNT) + nth) / shares as i32);
        }
    }

    fn is_movable(&self, cell: IVec2) -> bool {
        self.prepared.logic.movable.contains(&cell.to_array())
    }

    fn store_heights(&mut self, cell: IVec2) {
        let (Heights { floor, ceiling, .. }, changes) =
            (self.heights(cell), &mut self.state.level.changes);
        match changes.heights.binary_search_by_key(&cell.to_array(), |(it, _)| it.to_array()) {
            Ok(at) => changes.heights[at].1 = [floor, ceiling],
            Err(at) => changes.heights.insert(at, (cell, [floor, ceiling])),
        }
    }

    /// The cells whose floors or ceilings have moved, in order, each with the heights of the two.
    pub(crate) fn moved_heights(&self) -> impl Iterator<Item = (IVec2, [i32; 2])> {
        let stored = self.state.level.changes.heights.iter();
        stored.filter(|(cell, _)| self.is_movable(*cell)).map(|&(cell, heights)| {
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
