//! Enemy AI: sight, hearing, patrols, chasing and attacking. A woken enemy always knows where the
//! player is.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, to_local};
use twinray_grid::{CELL, CELL_BITS, CELL_UNITS, POINTS_PER_UNIT};
use twinray_level::limits::MAX_BODY_RADIUS;
use twinray_level::{Attack, AttackKind, Enemy};

use super::damage::Target;
use super::paths::PathClass;
use crate::collision_map::{CellContents, along, distance};
use crate::line::{Line, distance_in_space};
use crate::simulation::percent;
use crate::state::Attacker;
use crate::{Activity, BODY_RADIUS, Simulation};

/// The ticks from noticing the player to being ready to attack.
const REACTION_TICKS: u32 = 20;
/// The ticks from a blow to moving again.
const RECOVERY_TICKS: u32 = 16;
/// The ticks that a prop takes to break, which lets a row of barrels go off one by one.
const BREAK_TICKS: u32 = 6;
/// The distance within which the player is noticed even from behind, in world units.
const SENSE_RADIUS: i32 = 64;
/// The distance at which a ranged enemy stops advancing, in world units.
const STAND_OFF: i32 = 256;
/// How far away an enemy with no path still heads straight for the player, in points.
const DIRECT_CHASE_RANGE: i32 = 32 * CELL;
/// How far ahead of its middle an enemy looks for a door to open or a ledge to fly over, in points.
const LOOK_AHEAD: i32 = (MAX_BODY_RADIUS + 16) * POINTS_PER_UNIT;
/// The ticks of getting nowhere before it tries a step aside, and before a patrol gives up.
const STUCK_TICKS: u32 = 8;
const PATROL_STUCK_TICKS: u32 = 90;

impl Simulation {
    pub(crate) fn run_actors(&mut self) {
        let prepared = self.prepared.clone();
        for index in 0..self.state.level.actors.len() {
            let actor = &mut self.state.level.actors[index];
            actor.age = actor.age.saturating_add(1);
            if actor.activity == Activity::Breaking && actor.age >= BREAK_TICKS {
                self.break_prop(index);
            } else if actor.is_active()
                && let Some(enemy) = prepared.enemy(index)
            {
                self.run_enemy(index, enemy);
            }
            self.run_gravity(index);
        }
    }

    fn run_enemy(&mut self, index: usize, enemy: &Enemy) {
        let actor = &mut self.state.level.actors[index];
        actor.cooldown = actor.cooldown.saturating_sub(1);
        actor.walking = false;
        match self.state.level.actors[index].activity {
            Activity::Resting if self.notices(index, enemy) => self.wake(index),
            Activity::Resting => self.patrol(index, enemy),
            Activity::Chasing => self.chase(index, enemy),
            Activity::Attacking(attack) => self.run_attack(index, enemy, attack),
            Activity::Flinching => {
                let actor = &mut self.state.level.actors[index];
                if actor.age >= enemy.flinch_ticks {
                    actor.begin(Activity::Chasing);
                }
            }
            _ => {}
        }
    }

    fn notices(&self, index: usize, enemy: &Enemy) -> bool {
        let (actor, player) = (&self.state.level.actors[index], self.state.player.point());
        let is_ahead = to_local(player - actor.point(), actor.angle.direction()).x >= 0;
        let sight =
            if is_ahead { enemy.sight } else { SENSE_RADIUS.min(enemy.sight) } * POINTS_PER_UNIT;
        (player - actor.point()).abs().max_element() < sight
            && self.distance_to_player(index) < sight
            && self.sees_player(index)
    }

    /// The distance from the muzzle of the enemy `index` to the player's upright axis.
    fn distance_to_player(&self, index: usize) -> i32 {
        let from = self.muzzle_of(Target::Thing(index));
        distance_in_space(from, self.nearest_on(Target::Player, from.z))
    }

    /// Makes the thing `index` chase the player, if it is an enemy at rest.
    pub(super) fn wake(&mut self, index: usize) {
        let (prepared, actor) = (self.prepared.clone(), &mut self.state.level.actors[index]);
        if let Some(enemy) = prepared.enemy(index).filter(|_| actor.activity == Activity::Resting) {
            actor.begin(Activity::Chasing);
            (actor.cooldown, actor.stuck) =
                (REACTION_TICKS + self.state.random.below(REACTION_TICKS), 0);
            self.sound_if_any(&enemy.alert_sound, Some(self.muzzle_of(Target::Thing(index))));
        }
    }

    /// Wakes those who hear a noise that carries `range` units. What is closed stops it.
    pub(super) fn make_noise(&mut self, point: IVec2, range: i32) {
        if range <= 0 {
            return;
        }
        let carries = |from, cell| {
            matches!(self.collision.contents(cell), CellContents::Open | CellContents::Grating)
                && !self.collision.room_in(from, [cell]).is_closed()
        };
        self.noise_field.fill(point >> CELL_BITS, (range / CELL_UNITS) as u16, carries);
        let hears = |&index: &usize| {
            self.state.level.actors[index].activity == Activity::Resting
                && self.prepared.enemy(index).is_some_and(|enemy| enemy.hears)
        };
        let near = self
            .noise_field
            .reached()
            .iter()
            .flat_map(|&cell| self.spatial_index.in_cell(cell, true));
        let mut woken = Vec::from_iter(near.filter(hears));
        woken.sort_unstable();
        woken.into_iter().for_each(|index| self.wake(index));
    }

    fn patrol(&mut self, index: usize, enemy: &Enemy) {
        let (route, actor) =
            (&self.prepared.things()[index].patrol, &mut self.state.level.actors[index]);
        let Some(&goal) = route.get(actor.waypoint % route.len().max(1)) else { return };
        let speed = enemy.speed.0 / 2;
        let has_arrived = (goal - actor.position.whole).abs().max_element() <= speed >> 16;
        if has_arrived || actor.stuck >= PATROL_STUCK_TICKS {
            (actor.waypoint, actor.stuck) = ((actor.waypoint % route.len() + 1) % route.len(), 0);
            actor.walking = route.len() > 1;
        } else {
            let heading = Angle::of(goal - actor.position.whole);
            self.step(index, enemy, heading, speed);
        }
    }

    fn chase(&mut self, index: usize, enemy: &Enemy) {
        let (actor, player) = (self.state.level.actors[index], self.state.player.point());
        let gap = self.distance_to_player(index) / POINTS_PER_UNIT - BODY_RADIUS;
        let attacker = Attacker::Enemy { thing: index, attack: 0 };
        let reach = |attack: &Attack| self.prepared.reach(&attacker, attack);
        let ready = enemy.attacks.iter().position(|one| actor.cooldown == 0 && gap <= reach(one));
        let shortest = enemy.attacks.iter().map(reach).min().unwrap_or(SENSE_RADIUS);
        let is_close_enough = gap <= (shortest * 3 / 4).min(STAND_OFF);
        let is_in_the_open = || match ready.map(|attack| &enemy.attacks[attack].delivery) {
            Some(AttackKind::Melee) => {
                self.line_to(self.muzzle_of(Target::Thing(index)), Target::Player).is_some()
            }
            _ => self.has_line_of_fire(index),
        };
        if (ready.is_some() || is_close_enough) && is_in_the_open() {
            let actor = &mut self.state.level.actors[index];
            actor.angle = Angle::of(player - actor.point());
            if let Some(attack) = ready {
                actor.begin(Activity::Attacking(attack));
                self.run_attack(index, enemy, attack);
            }
        } else if self.has_headroom(actor.position.cell(), enemy.height)
            && let Some(heading) = self.heading_to_player(index, enemy)
        {
            self.step(index, enemy, heading, enemy.speed.0);
            self.plan_detour(index, heading);
        }
    }

    fn run_attack(&mut self, index: usize, enemy: &Enemy, choice: usize) {
        let (attack, cooldown_scale) =
            (&enemy.attacks[choice], self.difficulty_scale().enemy_cooldown);
        let (player, actor) = (self.state.player.point(), &mut self.state.level.actors[index]);
        if actor.age <= attack.windup {
            actor.angle = Angle::of(player - actor.point());
        }
        if actor.age == attack.windup {
            let cooldown = percent(attack.cooldown as i32, cooldown_scale) as u32;
            actor.cooldown = cooldown + self.state.random.below(cooldown / 2 + 1);
            let line = Line { heading: actor.angle, ..self.enemy_aim(index) };
            self.perform_attack(&Attacker::Enemy { thing: index, attack: choice }, attack, line);
        } else if actor.age >= attack.windup + RECOVERY_TICKS.min(attack.cooldown) {
            actor.begin(Activity::Chasing);
        }
    }

    fn heading_to_player(&mut self, index: usize, enemy: &Enemy) -> Option<Angle> {
        let (actor, player) = (self.state.level.actors[index], self.state.player.point());
        if let Some((heading, _)) = actor.detour {
            return Some(heading);
        }
        let class = PathClass::of(self.prepared.kind(index).radius, enemy);
        // With no way round, it still comes as near as it can to a player who is in plain view.
        let target = self.next_waypoint(actor.position.cell(), class).or_else(|| {
            (distance(actor.point(), player) < DIRECT_CHASE_RANGE && self.sees_player(index))
                .then_some(player)
        })?;
        Some(Angle::of(target - actor.point()))
    }

    /// Moves toward `heading` by `speed`, in 16.16 units, and opens a door that is in the way.
    fn step(&mut self, index: usize, enemy: &Enemy, heading: Angle, speed: i32) {
        let from = self.state.level.actors[index].position;
        let to = self.slide(Target::Thing(index), from, along(heading, speed));
        self.move_enemy(index, to);
        let ahead = (to.point() + along(heading, LOOK_AHEAD)) >> CELL_BITS;
        let is_opening = enemy.opens_doors
            && self.collision.contents(ahead) == CellContents::Door
            && self.is_unlocked(ahead)
            && self.move_door(ahead, true);
        // A ledge behind the player must not keep it from coming down to them.
        let player = self.state.player.position;
        let next =
            if distance(to.point(), player.point()) < LOOK_AHEAD { player.cell() } else { ahead };
        let is_climbing = enemy.flies && self.fly(index, enemy, next);
        let actor = &mut self.state.level.actors[index];
        let progress = (to.point() - from.point()).abs().element_sum();
        actor.angle = heading;
        actor.walking = progress > 0;
        let is_stuck =
            !is_opening && !is_climbing && progress * 4 < Fixed(speed).of(POINTS_PER_UNIT);
        actor.stuck = if is_stuck { actor.stuck.saturating_add(1) } else { 0 };
    }

    fn plan_detour(&mut self, index: usize, heading: Angle) {
        let (actor, random) = (&mut self.state.level.actors[index], &mut self.state.random);
        actor.detour = actor.detour.and_then(|(way, left)| Some((way, left.checked_sub(1)?)));
        if actor.stuck >= STUCK_TICKS {
            let aside = random.pick(&[Angle::QUARTER, -Angle::QUARTER]);
            (actor.detour, actor.stuck) = (Some((heading + aside, 10 + random.below(20))), 0);
        }
    }
}
