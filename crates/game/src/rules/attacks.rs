//! Melee, hitscan and projectile attacks, by the player and by enemies.
//!
//! To these a body is an upright cylinder. Enemies' attacks pass through other enemies.

use glam::{IVec2, IVec3};
use twinray_fixed::{Angle, to_local};
use twinray_grid::{CELL_UNITS, POINTS_PER_UNIT};
use twinray_level::limits::MAX_BODY_RADIUS;
use twinray_level::{Attack, AttackKind};

use super::damage::Target;
use crate::collision_map::distance;
use crate::line::{Line, distance_in_space};
use crate::state::{Attacker, ProjectileState};
use crate::{AttackTrace, AttackTraceKind, BODY_RADIUS, FlashKind, Simulation};

/// The most projectiles in the air. An attack past that throws nothing.
const MAX_PROJECTILES: usize = 1024;
/// The most traces that are kept: the newest.
const MAX_TRACES: usize = 64;
/// How far short of a wall an impact is, so that its light and sparks are in front of it.
const IMPACT_CLEARANCE: i32 = 3 * POINTS_PER_UNIT;

/// The place where a shot hit, and what it hit.
pub(super) struct Impact {
    place: IVec3,
    /// The body that it hit. `None` is a wall, a floor or a ceiling.
    pub(super) target: Option<Target>,
}

/// The lengths at which `line` enters and leaves the circle of `radius` around `point`, on the map.
pub(super) fn chord_of(line: Line, point: IVec2, radius: i32) -> Option<[i32; 2]> {
    let IVec2 { x: ahead, y: aside } = to_local(point - line.point(), line.heading.direction());
    let half = (i64::from(radius).pow(2) - i64::from(aside).pow(2)).checked_isqrt()? as i32;
    (ahead >= 0).then_some([(ahead - half).max(0), ahead + half])
}

impl Simulation {
    /// Carries out `attack` along `line`.
    pub(super) fn perform_attack(&mut self, attacker: &Attacker, attack: &Attack, line: Line) {
        let is_players = matches!(attacker, Attacker::Weapon(_));
        self.sound_if_any(&attack.sound, (!is_players).then_some(line.origin));
        if attack.delivery == AttackKind::Melee {
            self.melee_attack(attacker, attack, line);
        } else {
            self.flash(FlashKind::Muzzle, line.origin);
            for _ in 0..attack.pellets {
                let stray = i32::from(attack.spread.0);
                let heading = line.heading + Angle(self.state.random.within(-stray..=stray) as u16);
                match attack.delivery {
                    AttackKind::Hitscan => self.shoot(attacker, attack, Line { heading, ..line }),
                    _ => self.spawn_projectile(attacker, Line { heading, ..line }),
                }
            }
        }
        self.make_noise(line.point(), attack.noise);
    }

    fn melee_attack(&mut self, attacker: &Attacker, attack: &Attack, line: Line) {
        let (reach, from, angle) =
            (self.prepared.reach(attacker, attack), line.point(), line.heading);
        let range = reach * POINTS_PER_UNIT;
        let length = line.length_of(range);
        self.add_trace(AttackTraceKind::Arc(attack.spread), line.origin, line.at(length));
        let in_arc = |(target, point, radius): (Target, IVec2, i32)| {
            let nearest = self.nearest_on(target, line.origin.z);
            let apart = distance_in_space(line.origin, nearest);
            let aside = Angle::of(point - from) - angle;
            let place = to_local(point - from, angle.direction());
            let is_in_arc = aside.signed().abs() <= attack.spread.0.into()
                || place.x >= 0 && place.y.abs() <= radius;
            (apart - radius <= range && is_in_arc && self.line_to(line.origin, target).is_some())
                .then_some((!self.can_be_damaged(target), apart, target, nearest.to_array()))
        };
        let is_players = matches!(attacker, Attacker::Weapon(_));
        let near = self.spatial_index.near(
            from / POINTS_PER_UNIT,
            reach + MAX_BODY_RADIUS + 1,
            is_players,
        );
        let impact = match self.targets(attacker, near).filter_map(in_arc).min() {
            Some((.., target, place)) => Some(Impact { place: place.into(), target: Some(target) }),
            None => self.trace_shot(attacker, line, length),
        };
        if let Some(impact) = impact {
            self.apply_impact(attack, &impact, angle);
        }
    }

    fn shoot(&mut self, attacker: &Attacker, attack: &Attack, line: Line) {
        let length = line.length_of(attack.range * POINTS_PER_UNIT);
        let impact = self.trace_shot(attacker, line, length);
        let to = impact.as_ref().map_or(line.at(length), |impact| impact.place);
        self.add_trace(AttackTraceKind::Tracer, line.origin, to);
        if let Some(impact) = impact {
            self.apply_impact(attack, &impact, line.heading);
        }
    }

    fn spawn_projectile(&mut self, attacker: &Attacker, line: Line) {
        let level_state = &mut self.state.level;
        // Counting from the time keeps a new one from taking over the trail of one that has gone.
        let fresh = (level_state.played % (1 << 30)) as u32;
        let serial =
            level_state.projectiles.last().map_or(Some(fresh), |last| last.serial.checked_add(1));
        if let Some(serial) = serial.filter(|_| level_state.projectiles.len() < MAX_PROJECTILES) {
            let (serial, attacker) = (serial.max(fresh), attacker.clone());
            level_state.projectiles.push(ProjectileState {
                serial,
                attacker,
                point: line.point(),
                height: line.origin.z,
                heading: line.heading,
                slope: line.slope,
                flown: 0,
            });
        }
    }

    pub(super) fn run_projectiles(&mut self) {
        let (prepared, mut projectiles) =
            (self.prepared.clone(), std::mem::take(&mut self.state.level.projectiles));
        projectiles.retain_mut(|projectile| {
            let Some(attack) = prepared.attack(&projectile.attacker) else { return false };
            let AttackKind::Projectile(definition) = &attack.delivery else { return false };
            let step = definition.speed.min(attack.range - projectile.flown).max(0);
            let line = projectile.line();
            let length = line.length_of(step * POINTS_PER_UNIT);
            let impact = self.trace_shot(&projectile.attacker, line, length);
            let place = impact.as_ref().map_or(line.at(length), |impact| impact.place);
            (projectile.point, projectile.height) = (place.truncate(), place.z);
            projectile.flown += step;
            if let Some(impact) = &impact {
                self.apply_impact(attack, impact, line.heading);
            }
            let is_over = impact.is_some() || projectile.flown >= attack.range;
            if is_over && let Some(blast) = &definition.blast {
                self.explode(blast, place);
            }
            !is_over
        });
        self.state.level.projectiles = projectiles;
        self.previous.projectiles_moved = true;
    }

    /// Whether a shot of the enemy `index` would reach the player, or break what is in its way.
    pub(super) fn has_line_of_fire(&self, index: usize) -> bool {
        let (attacker, line) = (Attacker::Enemy { thing: index, attack: 0 }, self.enemy_aim(index));
        let length = distance(line.point(), self.state.player.point());
        let impact = self.trace_shot(&attacker, line, length);
        impact.and_then(|impact| impact.target).is_some_and(|target| self.can_be_damaged(target))
    }

    /// The first surface or body within `length` points along `line`.
    pub(super) fn trace_shot(
        &self,
        attacker: &Attacker,
        line: Line,
        length: i32,
    ) -> Option<Impact> {
        let entry = |(target, point, radius): (Target, IVec2, i32)| {
            let chord = chord_of(line, point, radius)?;
            Some((line.first_within(chord, self.extent_of(target))?, target))
        };
        let is_enemys = matches!(attacker, Attacker::Enemy { .. });
        let mut nearest = self.targets(attacker, std::iter::empty()).filter_map(entry).min();
        let wall = self.collision.trace(line, length, |cell| {
            if is_enemys && !self.prepared.has_props_near(cell) {
                return;
            }
            let middle = cell * CELL_UNITS + CELL_UNITS / 2;
            let near =
                self.spatial_index.near(middle, CELL_UNITS / 2 + MAX_BODY_RADIUS + 1, !is_enemys);
            nearest = self.targets(attacker, near).filter_map(entry).chain(nearest).min();
        });
        let (reached, target) = match nearest {
            Some((reached, target)) if reached <= wall.unwrap_or(length) => (reached, Some(target)),
            _ => ((wall? - line.length_of(IMPACT_CLEARANCE)).max(0), None),
        };
        Some(Impact { place: line.at(reached), target })
    }

    /// What `attacker` can strike of the player and of `things`, each with its point and its radius.
    pub(super) fn targets(
        &self,
        attacker: &Attacker,
        things: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = (Target, IVec2, i32)> {
        let is_enemys = matches!(attacker, Attacker::Enemy { .. });
        let body = move |index: usize| {
            let kind = self.prepared.kind(index);
            let point = self.state.level.actors[index].point();
            (kind.radius > 0).then_some((
                Target::Thing(index),
                point,
                kind.radius * POINTS_PER_UNIT,
            ))
        };
        let player = (Target::Player, self.state.player.point(), BODY_RADIUS * POINTS_PER_UNIT);
        things.filter_map(body).chain(is_enemys.then_some(player))
    }

    fn apply_impact(
        &mut self,
        attack: &Attack,
        &Impact { place, target }: &Impact,
        heading: Angle,
    ) {
        let effect = match target {
            Some(Target::Player) => &None,
            Some(Target::Thing(index)) if let Some(enemy) = self.prepared.enemy(index) => {
                &enemy.wound.clone()
            }
            _ => &attack.impact,
        };
        self.effect(effect, place, heading + Angle::HALF);
        if let Some(target) = target {
            let damage = self.state.random.within(attack.damage[0]..=attack.damage[1]);
            self.hit(target, damage, heading + Angle::HALF);
        }
    }

    fn add_trace(&mut self, kind: AttackTraceKind, from: IVec3, to: IVec3) {
        let level_state = &mut self.state.level;
        if level_state.traces.len() >= MAX_TRACES {
            level_state.traces.remove(0);
        }
        level_state.traces.push(AttackTrace {
            kind,
            from: from.truncate(),
            to: to.truncate(),
            from_height: from.z,
            to_height: to.z,
            tick: level_state.clock,
        });
    }
}
