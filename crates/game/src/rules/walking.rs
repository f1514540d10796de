//! The player's part of a tick, and collision between moving bodies.

use glam::IVec2;
use twinray_fixed::{Angle, UNIT};
use twinray_grid::{CELL, POINTS_PER_UNIT};
use twinray_level::limits::MAX_BODY_RADIUS;

use super::damage::Target;
use super::doors::collider_of;
use crate::body::Body;
use crate::colliders::{Collider, UprightCollider, overlap};
use crate::{BODY_RADIUS, Buttons, Elevation, Hooks, Input, Position, Simulation};

/// World units a tick.
const WALK_SPEED: i64 = 3;
const RUN_SPEED: i64 = 6;
/// The automap learns from a fan of rays that is 112° across, an eighth of them in each tick.
const FAN_RAYS: u64 = 160;
const FAN_TICKS: u64 = 8;
const FAN_STEP: u64 = 128;
const FAN_RANGE: i32 = 24 * CELL;

impl Simulation {
    /// Whether input moves and turns the player.
    pub fn is_player_in_control(&self) -> bool {
        self.is_playing() && !self.state.level.is_over && self.state.level.portal.is_none()
    }

    pub(crate) fn run_player(&mut self, input: &Input, hooks: &mut dyn Hooks) {
        if !self.is_player_in_control() {
            return self.run_triggers();
        }
        if input.buttons.contains(Buttons::CUTSCENE) && self.start_key_cutscene() {
            return;
        }
        let player = &mut self.state.player;
        let look = crate::LookDelta { turn: input.turn, pitch: input.pitch };
        (player.angle, player.pitch) = look.applied_to(player.angle, player.pitch);
        player.flashlight ^= input.buttons.contains(Buttons::FLASHLIGHT);

        self.change_stance(input);
        let player = &self.state.player;
        let velocity = velocity(player.angle, input) / (1 + i32::from(player.is_crouching));
        let from = player.position;
        let to = self.slide(Target::Player, from, velocity);
        self.move_player(to);
        let player = &mut self.state.player;
        player.distance_walked =
            player.distance_walked.wrapping_add((to.whole - from.whole).abs().max_element() as u16);

        self.update_automap();
        self.pick_up();
        self.step_on_portal();
        if self.is_playing() && input.buttons.contains(Buttons::USE) {
            self.use_ahead(hooks);
        }
        if self.is_playing() {
            self.run_floor_damage();
        }
    }

    /// Where `velocity` takes `mover`. No step may put more of a body in another, so two that a
    /// level starts together can part, and so can one that has fallen on another.
    pub(super) fn slide(&self, mover: Target, from: Position, velocity: IVec2) -> Position {
        self.slide_as(mover, self.body_of(mover), from, velocity)
    }

    /// Where `velocity` would take `mover` if it had this `body`.
    pub(super) fn slide_as(
        &self,
        mover: Target,
        body: Body,
        mut from: Position,
        velocity: IVec2,
    ) -> Position {
        let (radius, [feet, head]) = (body.radius, self.extent_of(mover));
        if !self.has_headroom(from.cell(), body.height / POINTS_PER_UNIT) {
            return from;
        }
        let overlaps_in_height =
            |[bottom, top]: [i32; 2]| self.prepared.is_flat || bottom < head && feet < top;
        let meets_player =
            mover != Target::Player && overlaps_in_height(self.extent_of(Target::Player));
        from.slide(velocity, |from, to| {
            let is_nearer =
                |other: Collider| overlap((to, radius), other) > overlap((from, radius), other);
            let is_in_the_way = |(other, extent): UprightCollider| {
                is_nearer(other) && overlaps_in_height(extent.map(|it| self.floor_at(other.0) + it))
            };
            // The mover's own square is among these, but every step leads out of it.
            let mut others = self.colliders.near(to, radius + MAX_BODY_RADIUS);
            self.collision.allows(from, to, &body)
                && !(meets_player && is_nearer(self.player_collider()))
                && !others.any(is_in_the_way)
        });
        from
    }

    fn upright_collider(&self, index: usize) -> UprightCollider {
        let altitude = self.state.level.actors[index].elevation.altitude;
        (self.collider(index), self.prepared.extent(index).map(|height| altitude + height))
    }

    pub(super) fn collider(&self, index: usize) -> Collider {
        (self.state.level.actors[index].position.whole, self.prepared.kind(index).radius)
    }

    pub(super) fn player_collider(&self) -> Collider {
        (self.state.player.position.whole, BODY_RADIUS)
    }

    /// Whether the player or a living enemy is in `collider`.
    pub(super) fn is_occupied(&self, collider: Collider) -> bool {
        overlap(collider, self.player_collider()) > 0
            || self.things_in(collider).any(|index| self.prepared.enemy(index).is_some())
    }

    /// The player and the living enemies that overlap any of `cells`, in order.
    pub(super) fn bodies_in(&self, cells: &[IVec2]) -> Vec<Target> {
        let things = cells.iter().flat_map(|&cell| self.things_in(collider_of(cell)));
        let enemies = things.filter(|&index| self.prepared.enemy(index).is_some());
        let has_player =
            cells.iter().any(|&it| overlap(collider_of(it), self.player_collider()) > 0);
        let mut bodies =
            Vec::from_iter(enemies.map(Target::Thing).chain(has_player.then_some(Target::Player)));
        bodies.sort_unstable();
        bodies.dedup();
        bodies
    }

    pub(super) fn things_in(&self, collider: Collider) -> impl Iterator<Item = usize> {
        let near = self.spatial_index.near(collider.0, collider.1 + MAX_BODY_RADIUS, true);
        near.filter(move |&index| overlap(collider, self.collider(index)) > 0)
    }

    /// Puts the thing `index` on the floor at `position`.
    pub(super) fn move_thing(&mut self, index: usize, position: Position) {
        self.place_thing(index, position, Elevation::default());
    }

    pub(super) fn place_thing(&mut self, index: usize, position: Position, elevation: Elevation) {
        let actor = &self.state.level.actors[index];
        let has_moved = actor.is_active()
            && (actor.position.whole, actor.elevation.altitude)
                != (position.whole, elevation.altitude);
        if has_moved {
            self.unlink(index);
        }
        let actor = &mut self.state.level.actors[index];
        (actor.position, actor.elevation) = (position, elevation);
        if has_moved {
            self.link(index);
        }
    }

    /// Adds the thing `index` to the spatial index and the colliders.
    pub(crate) fn link(&mut self, index: usize) {
        self.spatial_index.insert(index, self.state.level.actors[index].position.cell());
        self.colliders.insert(self.upright_collider(index));
    }

    /// Removes the thing `index` from the spatial index and the colliders.
    pub(super) fn unlink(&mut self, index: usize) {
        self.spatial_index.remove(index, self.state.level.actors[index].position.cell());
        self.colliders.remove(self.upright_collider(index));
    }

    /// Marks the cells in view as seen. A floor above the eye hides the cells past it, and so does a
    /// ceiling below the eye.
    fn update_automap(&mut self) {
        let eye = self.eye();
        let (collision, level_state) = (&self.collision, &mut self.state.level);
        let first = self.state.player.angle - Angle((FAN_RAYS / 2 * FAN_STEP) as u16);
        for ray in (level_state.played % FAN_TICKS..=FAN_RAYS).step_by(FAN_TICKS as usize) {
            let angle = first + Angle((ray * FAN_STEP) as u16);
            collision.trace_walls(eye.truncate(), angle, FAN_RANGE, |walk| {
                level_state.seen.insert(walk.cell);
                let heights = collision.heights(walk.cell);
                heights.inside(eye.z) == eye.z
            });
        }
    }
}

/// The player's velocity, in 16.16 units a tick, rounded toward zero.
fn velocity(facing: Angle, input: &Input) -> IVec2 {
    let speed = if input.buttons.contains(Buttons::RUN) { RUN_SPEED } else { WALK_SPEED };
    let [cos, sin] = facing.direction().to_array().map(i64::from);
    let [forward, strafe] = input.movement();
    let way = [forward * cos - strafe * sin, forward * sin + strafe * cos];
    way.map(|part| (part * speed / i64::from(UNIT)) as i32).into()
}
