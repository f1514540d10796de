//! The weapon in the player's hand.

use twinray_level::{Sound, Weapon};

use crate::state::Attacker;
use crate::{Buttons, Input, Simulation};

/// The ticks between the clicks of an empty weapon.
const CLICK_TICKS: u32 = 30;

impl Simulation {
    pub(crate) fn run_combat(&mut self, input: &Input) {
        self.choose_weapon(input);
        let prepared = self.prepared.clone();
        if let Some(weapon) = self.state.player.holding(&prepared.rules) {
            self.run_weapon(weapon, input.buttons.contains(Buttons::FIRE));
        }
        self.run_projectiles();
    }

    fn choose_weapon(&mut self, input: &Input) {
        let [next, previous] = [Buttons::NEXT_WEAPON, Buttons::PREVIOUS_WEAPON]
            .map(|button| input.buttons.contains(button));
        if next == previous && input.slot == 0 {
            return;
        }
        let player = &mut self.state.player;
        let mut cycle = player.owned_weapons(&self.prepared.rules);
        if previous {
            cycle.reverse();
        }
        // Starting after the one in hand, a slot's key goes round the weapons that share it.
        let held = cycle.iter().position(|&(name, _)| Some(name) == player.weapon.as_ref());
        cycle.rotate_left(held.map_or(0, |held| held + 1));
        if let Some((name, _)) = cycle.iter().find(|(_, one)| [0, one.slot].contains(&input.slot)) {
            player.wield(name);
        }
    }

    fn run_weapon(&mut self, weapon: &Weapon, is_firing: bool) {
        let (player, attack) = (&mut self.state.player, &weapon.attack);
        player.cooldown = player.cooldown.saturating_sub(1);
        let length = attack.windup + attack.cooldown;
        player.attack_age =
            player.attack_age.map(|age| age.saturating_add(1)).filter(|&age| age < length);
        let rounds = weapon.ammo.as_ref().map(|kind| player.ammo.get(kind).copied().unwrap_or(0));
        if is_firing && player.cooldown == 0 && player.attack_age.is_none() {
            if rounds.is_some_and(|rounds| rounds < weapon.cost) {
                player.cooldown = CLICK_TICKS;
                return self.sound(Sound::EMPTY, None);
            }
            player.attack_age = Some(0);
        }
        if player.attack_age == Some(attack.windup)
            && let Some(name) = player.weapon.clone()
        {
            player.cooldown = attack.cooldown;
            if let Some(rounds) = weapon.ammo.as_ref().and_then(|kind| player.ammo.get_mut(kind)) {
                *rounds = (*rounds - weapon.cost).max(0);
            }
            let attacker = Attacker::Weapon(name);
            self.perform_attack(&attacker, attack, self.player_aim(&attacker, attack.range));
        }
    }
}
