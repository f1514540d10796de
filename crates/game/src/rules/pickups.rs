//! Pickups, which the player takes by walking over them.

use twinray_level::limits::MAX_BODY_RADIUS;
use twinray_level::{Pickup, ThingRole, TriggerEvent};

use crate::simulation::percent;
use crate::{Activity, BODY_RADIUS, Player, Simulation};

/// The distance on either axis within which a pickup is taken, in world units. One in the middle of
/// a corridor cannot be missed.
const REACH: i32 = BODY_RADIUS + 12;
/// How far below the feet, or above the head, a pickup is still taken, in world units.
const VERTICAL_REACH: i32 = 8;
/// The most keys that the player can hold. Each takes room in a save.
const MAX_KEYS: usize = 65_536;

impl Simulation {
    pub(super) fn pick_up(&mut self) {
        let (prepared, position) = (self.prepared.clone(), self.state.player.position.whole);
        let pickup = |index: usize| match &prepared.kind(index).role {
            ThingRole::Pickup(pickup) => Some((index, pickup)),
            _ => None,
        };
        let touches = |&(index, _): &(usize, &Pickup)| {
            let (middle, radius) = self.collider(index);
            (middle - position).abs().max_element() <= REACH.max(BODY_RADIUS + radius)
                && self.is_within_height(index, VERTICAL_REACH)
                && (!self.version.needs_open_cells_to_reach() || self.can_reach(index))
        };
        let mut touched = Vec::from_iter(
            self.spatial_index
                .near(position, BODY_RADIUS + MAX_BODY_RADIUS, false)
                .filter_map(pickup)
                .filter(touches),
        );
        touched.sort_unstable_by_key(|&(index, _)| index);
        for (index, pickup) in touched {
            if self.is_useful(pickup) {
                self.deactivate(index, Activity::Absent);
                self.receive(&prepared.things()[index].kind, pickup, 1);
                self.notify(TriggerEvent::Pickup, index);
            }
        }
    }

    fn is_useful(&self, pickup: &Pickup) -> bool {
        let (player, rules) = (&self.state.player, &self.prepared.rules);
        let has_room = |kind: &String| player.ammo.get(kind).or(Some(&0)) < rules.ammo.get(kind);
        let can_be_too_much =
            pickup.health > 0 || !pickup.ammo.is_empty() || pickup.weapon.is_some();
        !can_be_too_much
            || pickup.key.is_some()
            || pickup.score > 0
            || pickup.carried
            || pickup.health > 0 && player.health < rules.player.max_health
            || pickup.ammo.keys().any(has_room)
            || pickup.weapon.as_ref().is_some_and(|weapon| !player.weapons.contains(weapon))
    }

    /// Gives the player `count` of the pickup called `kind`, if there is one.
    pub(super) fn give(&mut self, kind: &str, count: i32) {
        if let Some(pickup) = self.prepared.clone().pickup(kind) {
            self.receive(kind, pickup, count);
        }
    }

    /// Takes the key, weapon, rounds, score and item of `count` of them, as far as the player has
    /// those.
    pub(super) fn take_away(&mut self, kind: &str, count: i32) {
        let prepared = self.prepared.clone();
        let Some(pickup) = prepared.pickup(kind) else { return };
        self.add_score(-pickup.score.saturating_mul(count).min(self.state.player.score.max(0)));
        let player = &mut self.state.player;
        let taken = pickup.ammo.iter().map(|(kind, rounds)| (kind, rounds.saturating_mul(count)));
        for (kind, rounds) in taken {
            player.ammo.entry(kind.clone()).and_modify(|held| *held = (*held - rounds).max(0));
        }
        player.items.entry(kind.into()).and_modify(|held| *held = held.saturating_sub(count));
        player.items.retain(|_, held| *held > 0);
        let mut left = 0..count;
        player.keys.retain(|key| Some(key) != pickup.key.as_ref() || left.next().is_none());
        if pickup.weapon.as_ref().is_some_and(|weapon| player.weapons.remove(weapon))
            && player.weapon == pickup.weapon
        {
            let first =
                player.owned_weapons(&prepared.rules).first().map(|(name, _)| (*name).clone());
            (player.weapon, player.attack_age) = (first, None);
        }
    }

    fn receive(&mut self, kind: &str, pickup: &Pickup, count: i32) {
        self.heal(pickup.health.saturating_mul(count));
        self.add_score(pickup.score.saturating_mul(count));
        let (found, player) = (self.difficulty_scale().ammo_found, &mut self.state.player);
        for (kind, &rounds) in &pickup.ammo {
            let most = self.prepared.rules.ammo.get(kind).copied().unwrap_or(0);
            let held = player.ammo.entry(kind.clone()).or_default();
            let added = percent(rounds, found).saturating_mul(count);
            *held = held.saturating_add(added).min(most.max(*held));
        }
        let room = MAX_KEYS.saturating_sub(player.keys.len());
        player.keys.extend(pickup.key.iter().cycle().take(room.min(count as usize)).cloned());
        if pickup.carried {
            let held = player.items.entry(kind.into()).or_default();
            *held = held.saturating_add(count);
        }
        if let Some(weapon) = &pickup.weapon
            && player.weapons.insert(weapon.clone())
        {
            player.wield(weapon);
        }
        player.pickup_flash = Player::FLASH_TICKS / 2;
        self.sound_if_any(&pickup.sound, None);
        if let Some(message) = &pickup.message {
            self.toast(self.fill_in(message));
        }
    }

    /// Adds to a living player's health, up to the most that the rules allow.
    pub fn heal(&mut self, amount: i32) {
        let (player, most) = (&mut self.state.player, self.prepared.rules.player.max_health);
        if (1..most).contains(&player.health) {
            player.health = player.health.saturating_add(amount.max(0)).min(most);
        }
    }

    /// Adds to the score.
    pub fn add_score(&mut self, points: i32) {
        self.state.player.score = self.state.player.score.saturating_add(points);
    }
}
