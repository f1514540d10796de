//! The heights of bodies: steps, falls, jumps, crouching and flight.

use glam::{IVec2, IVec3};
use twinray_grid::{CELL_BITS, Heights, POINTS_PER_UNIT};
use twinray_level::{AttackKind, BODY_HEIGHT, CROUCH_HEIGHT, EYE_HEIGHT, Enemy};

use super::damage::Target;
use crate::body::{Body, jump_speed};
use crate::collision_map::CellContents;
use crate::line::Extent;
use crate::{Activity, BODY_RADIUS, Buttons, Elevation, Input, Position, Simulation};

/// How far crouching lowers the eye and the weapon.
const CROUCH_DROP: i32 = (BODY_HEIGHT - CROUCH_HEIGHT) * POINTS_PER_UNIT;
/// The furthest that the eye lags below its place. It stays above the feet.
pub(crate) const MAX_EYE_DROP: i32 = (EYE_HEIGHT - 4) * POINTS_PER_UNIT;
/// How far below a ceiling the eye stays.
const EYE_CLEARANCE: i32 = 2 * POINTS_PER_UNIT;
/// How far a flying enemy rises or sinks in a tick.
const FLIGHT_SPEED: i32 = 2 * POINTS_PER_UNIT;
/// The highest above the player's feet that a flying enemy with only blows keeps.
const MELEE_ALTITUDE: i32 = 16 * POINTS_PER_UNIT;

impl Simulation {
    /// The heights that `cell` has now.
    pub fn heights(&self, cell: IVec2) -> Heights {
        self.collision.heights(cell)
    }

    /// The height of the floor at `position`, which may be on a wall's face.
    pub fn floor_at(&self, position: IVec2) -> i32 {
        self.heights_at(position).floor
    }

    fn heights_at(&self, position: IVec2) -> Heights {
        if self.prepared.is_flat {
            return Heights::FLAT;
        }
        let mut cell = (position * POINTS_PER_UNIT) >> CELL_BITS;
        if self.collision.contents(cell) == CellContents::Wall {
            cell = self.prepared.level.point_in_room(position) >> CELL_BITS;
        }
        self.collision.heights(cell)
    }

    /// The height of the player's feet.
    pub fn feet(&self) -> i32 {
        self.place_of(Target::Player).z
    }

    /// The place of the player's eye.
    pub(crate) fn eye(&self) -> IVec3 {
        let (player, feet) = (&self.state.player, self.place_of(Target::Player));
        // A ceiling may have come down since the player last moved.
        let highest = self.heights_at(player.position.whole).roof() - EYE_CLEARANCE;
        feet.with_z((feet.z + EYE_HEIGHT * POINTS_PER_UNIT - player.eye_drop).min(highest))
    }

    pub(super) fn position_of(&self, target: Target) -> (Position, Elevation) {
        match target {
            Target::Player => (self.state.player.position, self.state.player.elevation),
            Target::Thing(index) => {
                let actor = &self.state.level.actors[index];
                (actor.position, actor.elevation)
            }
        }
    }

    /// The point of `target`, and the height of its feet.
    pub(crate) fn place_of(&self, target: Target) -> IVec3 {
        let (position, elevation) = self.position_of(target);
        position.point().extend(self.floor_at(position.whole) + elevation.altitude)
    }

    /// The place that the shots and the voice of `target` come from.
    pub(super) fn muzzle_of(&self, target: Target) -> IVec3 {
        let [bottom, top] = self.extent_of(target);
        let height = match target {
            Target::Player if self.state.player.is_crouching => Self::SHOT_HEIGHT - CROUCH_DROP,
            _ => Self::SHOT_HEIGHT.min((top - bottom) * 2 / 3),
        };
        self.place_of(target).with_z(bottom + height)
    }

    /// The heights between which `target` stops shots and bodies. A sprite may reach into the
    /// ceiling, and that part is left out.
    pub(super) fn extent_of(&self, target: Target) -> Extent {
        if self.prepared.is_flat {
            return [0, BODY_HEIGHT * POINTS_PER_UNIT];
        }
        let feet = self.place_of(target).z;
        let Target::Thing(index) = target else {
            return [feet, feet + self.body_of(target).height];
        };
        let roof = self.heights_at(self.position_of(target).0.whole).roof();
        self.prepared.extent(index).map(|height| (feet + height).min(roof).max(feet))
    }

    /// The place on the upright axis of `target` that is nearest to `height`. It is just off the
    /// floor, so that a line to it does not graze that.
    pub(super) fn nearest_on(&self, target: Target, height: i32) -> IVec3 {
        let [bottom, top] = self.extent_of(target);
        self.place_of(target).with_z(height.min(top).max(bottom + POINTS_PER_UNIT))
    }

    pub(super) fn body_of(&self, target: Target) -> Body {
        let (radius, height, avoids_drops) = match target {
            Target::Player if self.state.player.is_crouching => (BODY_RADIUS, CROUCH_HEIGHT, false),
            Target::Player => (BODY_RADIUS, BODY_HEIGHT, false),
            Target::Thing(index) => match self.prepared.enemy(index) {
                Some(enemy) if self.state.level.actors[index].is_active() => {
                    (self.prepared.kind(index).radius, enemy.height, !enemy.flies)
                }
                // It rests on the floor of its own cell.
                _ => (0, 0, false),
            },
        };
        let (feet, speed) = (self.place_of(target).z, self.position_of(target).1.speed);
        Body { radius, feet, height: height * POINTS_PER_UNIT, speed, avoids_drops }
    }

    /// Puts `target` at `position`, with the height and the speed of `body`.
    pub(super) fn set_body(&mut self, target: Target, position: Position, body: Body) {
        let altitude = (body.feet - self.floor_at(position.whole)).max(0);
        let elevation = Elevation { altitude, speed: body.speed };
        match target {
            Target::Player => {
                (self.state.player.position, self.state.player.elevation) = (position, elevation);
            }
            Target::Thing(index) => self.place_thing(index, position, elevation),
        }
    }

    /// Starts a jump, or a crouch, and stands up where there is room.
    pub(super) fn change_stance(&mut self, input: &Input) {
        let (rules, body) = (&self.prepared.rules.player, self.body_of(Target::Player));
        let room = self.collision.room(self.state.player.position.whole, &body);
        let player = &mut self.state.player;
        let is_too_low = room.roof() < body.feet + BODY_HEIGHT * POINTS_PER_UNIT;
        player.is_crouching = rules.crouch && input.buttons.contains(Buttons::CROUCH)
            || player.is_crouching && is_too_low;
        if input.buttons.contains(Buttons::JUMP) && rules.jump > 0 && body.feet <= room.floor {
            player.elevation.speed = jump_speed(rules.jump * POINTS_PER_UNIT);
        }
    }

    /// Moves the player to `position`, up any step that is there, and lets them fall.
    pub(super) fn move_player(&mut self, position: Position) {
        let mut body = self.body_of(Target::Player);
        let room = self.collision.room(position.whole, &body);
        let climbed = (room.floor - body.feet).max(0);
        body.fall(room);
        self.set_body(Target::Player, position, body);
        let player = &mut self.state.player;
        let rest = CROUCH_DROP * i32::from(player.is_crouching);
        player.eye_drop = rest + ((player.eye_drop + climbed).min(MAX_EYE_DROP) - rest) * 13 / 16;
        // The eye must not be left in a ceiling that they have ducked under.
        let lowest_drop = body.feet + EYE_HEIGHT * POINTS_PER_UNIT + EYE_CLEARANCE - room.roof();
        player.eye_drop = player.eye_drop.max(lowest_drop).min(MAX_EYE_DROP);
    }

    /// Moves the enemy `index` to `position`, and up any step that is there.
    pub(super) fn move_enemy(&mut self, index: usize, position: Position) {
        let mut body = self.body_of(Target::Thing(index));
        if !self.prepared.is_flat {
            body.keep_within(self.collision.room(position.whole, &body));
        }
        self.set_body(Target::Thing(index), position, body);
    }

    /// Lets the thing `index` fall, unless it is flying.
    pub(super) fn run_gravity(&mut self, index: usize) {
        let (target, actor) = (Target::Thing(index), self.state.level.actors[index]);
        let is_flying = || self.prepared.flies(index) && actor.activity != Activity::Dead;
        if actor.elevation.altitude != 0 && !is_flying() {
            let mut body = self.body_of(target);
            body.fall(self.collision.room(actor.position.whole, &body));
            self.set_body(target, actor.position, body);
        }
    }

    /// Takes the flying enemy `index` toward its height above the player, or on patrol above the
    /// floor, as far as floors and ceilings allow here and in the cell `ahead`. Returns whether it
    /// moved.
    pub(super) fn fly(&mut self, index: usize, enemy: &Enemy, ahead: IVec2) -> bool {
        let (target, position) = (Target::Thing(index), self.state.level.actors[index].position);
        let is_melee = enemy.attacks.iter().all(|attack| attack.delivery == AttackKind::Melee);
        let lift = self.prepared.things()[index].lift * POINTS_PER_UNIT;
        let mut goal = match self.state.level.actors[index].activity {
            Activity::Resting => self.floor_at(position.whole) + lift,
            _ => self.feet() + if is_melee { lift.min(MELEE_ALTITUDE) } else { lift },
        };
        let mut body = self.body_of(target);
        if self.collision.contents(ahead) != CellContents::Wall
            && self.has_headroom(ahead, enemy.height)
        {
            let heights = self.collision.heights(ahead);
            goal = goal.min(heights.roof() - body.height).max(heights.floor);
        }
        let before = body.feet;
        body.feet += (goal - before).clamp(-FLIGHT_SPEED, FLIGHT_SPEED);
        body.keep_within(self.collision.room(position.whole, &Body { feet: before, ..body }));
        self.set_body(target, position, Body { speed: 0, ..body });
        body.feet != before
    }
}
