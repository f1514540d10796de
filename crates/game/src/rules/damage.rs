//! Damage, deaths and explosions.

use glam::IVec3;
use twinray_fixed::Angle;
use twinray_grid::POINTS_PER_UNIT;
use twinray_level::{Blast, Enemy, Sound, ThingRole, TriggerEvent};

use super::triggers::FIRST_PHASE;
use crate::line::distance_in_space;
use crate::simulation::percent;
use crate::{Activity, Actor, Event, Flash, FlashKind, Player, Position, Simulation};

/// The most flashes that are kept: the newest.
const MAX_FLASHES: usize = 16;
/// How many times its own radius a blast is heard at.
const BLAST_NOISE: i32 = 4;

/// Something that can be hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Target {
    Player,
    Thing(usize),
}

impl Simulation {
    pub(super) fn can_be_damaged(&self, target: Target) -> bool {
        let Target::Thing(index) = target else { return true };
        let actor = &self.state.level.actors[index];
        actor.is_active() && actor.health > 0
    }

    /// Damages `target`. If that hurts the player, it reports the direction that this came `from`.
    pub(super) fn hit(&mut self, target: Target, damage: i32, from: Angle) {
        let health = self.state.player.health;
        self.apply_damage(target, damage);
        if self.state.player.health < health {
            self.events.push(Event::Hit { from });
        }
    }

    pub(super) fn apply_damage(&mut self, target: Target, damage: i32) {
        match target {
            _ if damage <= 0 || !self.can_be_damaged(target) => {}
            Target::Player => {
                self.hurt_player(percent(damage, self.difficulty_scale().damage_taken));
            }
            Target::Thing(index) => {
                let (prepared, actor) =
                    (self.prepared.clone(), &mut self.state.level.actors[index]);
                let before = actor.health;
                actor.health = (before - damage).max(0);
                match prepared.enemy(index) {
                    Some(enemy) if actor.health == 0 => self.kill(index, enemy),
                    Some(enemy) => {
                        self.wound(index, enemy);
                        self.start_phases(index, enemy, before);
                    }
                    None if actor.health == 0 => actor.begin(Activity::Breaking),
                    None => {}
                }
            }
        }
    }

    /// Takes from the player's health, whatever the difficulty.
    pub fn hurt_player(&mut self, damage: i32) {
        let player = &mut self.state.player;
        if damage > 0 && player.health > 0 {
            player.health = (player.health - damage).max(0);
            player.damage_flash =
                (player.damage_flash + 8 + damage as u32).min(Player::FLASH_TICKS);
            let sound = if player.health == 0 { Sound::DEATH } else { Sound::HURT };
            self.sound(sound, None);
        }
    }

    fn wound(&mut self, index: usize, enemy: &Enemy) {
        self.wake(index);
        if (self.state.random.below(100) as i32) < enemy.flinch {
            self.state.level.actors[index].begin(Activity::Flinching);
            self.sound_if_any(&enemy.pain_sound, Some(self.muzzle_of(Target::Thing(index))));
        }
    }

    /// Queues the phases that the enemy `index` has reached since it had the health `before`, in the
    /// order of their shares.
    fn start_phases(&mut self, index: usize, enemy: &Enemy, before: i32) {
        let full = i64::from(Actor::new(&self.prepared, index, self.state.difficulty).health);
        let lost = 100 * i64::from(self.state.level.actors[index].health)..100 * i64::from(before);
        let phases = enemy.phases.iter().map(|phase| phase.health).enumerate();
        let mut reached =
            Vec::from_iter(phases.filter(|&(_, it)| lost.contains(&(full * i64::from(it)))));
        reached.sort_by_key(|&(_, share)| -share);
        for (phase, _) in reached {
            self.queue(self.prepared.kind_program(index, FIRST_PHASE + phase), Some(index));
        }
    }

    pub(super) fn kill(&mut self, index: usize, enemy: &Enemy) {
        self.add_score(enemy.score);
        self.sound_if_any(&enemy.death_sound, Some(self.muzzle_of(Target::Thing(index))));
        self.destroy(index);
    }

    /// Ends a prop that has been [`Activity::Breaking`].
    pub(super) fn break_prop(&mut self, index: usize) {
        self.destroy(index);
        self.invalidate_paths();
        if let ThingRole::Prop(Some(breakable)) = &self.prepared.clone().kind(index).role
            && let Some(blast) = &breakable.blast
        {
            let position = self.state.level.actors[index].position.whole;
            let height = self.muzzle_of(Target::Thing(index)).z;
            self.explode(blast, self.prepared.point_clear_of_walls(position).extend(height));
        }
    }

    fn destroy(&mut self, index: usize) {
        self.deactivate(index, Activity::Dead);
        self.notify(TriggerEvent::Death, index);
        let actors = &mut self.state.level.actors;
        let position = Position::at(actors[index].position.whole);
        if let Some(drop) = self.prepared.drop_of(index).filter(|&drop| !actors[drop].is_active()) {
            (actors[drop].position, actors[drop].elevation) = (position, actors[index].elevation);
            actors[drop].begin(Activity::Resting);
            self.link(drop);
            self.previous.places[drop] = self.place_of(Target::Thing(drop));
        }
    }

    /// Takes an active thing out of play, as dead, absent or hidden.
    pub(super) fn deactivate(&mut self, index: usize, activity: Activity) {
        let actor = &mut self.state.level.actors[index];
        actor.begin(activity);
        actor.walking = false;
        self.unlink(index);
    }

    pub(super) fn explode(&mut self, blast: &Blast, centre: IVec3) {
        self.flash(FlashKind::Explosion, centre);
        self.sound_if_any(&blast.sound, Some(centre));
        self.effect(&blast.effect, centre, Angle(0));
        let position = centre.truncate() / POINTS_PER_UNIT;
        let near = self.spatial_index.near(position, blast.radius + 1, true).map(Target::Thing);
        let mut caught = Vec::from_iter(near.filter(|&target| self.can_be_damaged(target)));
        caught.sort_unstable();
        for target in caught.into_iter().chain([Target::Player]) {
            let apart = distance_in_space(centre, self.nearest_on(target, centre.z));
            let inside = blast.radius - apart / POINTS_PER_UNIT;
            if inside > 0 && self.can_be_damaged(target) && self.line_to(centre, target).is_some() {
                let damage = i64::from(blast.damage) * i64::from(inside) / i64::from(blast.radius);
                let from = Angle::of(centre.truncate() - self.state.player.point());
                self.hit(target, damage as i32, from);
            }
        }
        self.make_noise(centre.truncate(), BLAST_NOISE * blast.radius);
    }

    pub(super) fn flash(&mut self, kind: FlashKind, place: IVec3) {
        let level_state = &mut self.state.level;
        if level_state.flashes.len() >= MAX_FLASHES {
            level_state.flashes.remove(0);
        }
        let (position, height) = (place.truncate(), place.z);
        level_state.flashes.push(Flash { kind, position, height, tick: level_state.clock });
    }
}
