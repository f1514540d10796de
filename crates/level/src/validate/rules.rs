//! Checks a game's rules. Within these limits, none of the simulation's arithmetic overflows.

use std::collections::BTreeMap;

use twinray_effects::Effect;
use twinray_fixed::{Angle, Fixed};

use super::checks::*;
use crate::limits::*;
use crate::{
    Attack, Blast, Delivery, Difficulty, Enemy, Fault, Kind, Odds, Pickup, Projectile, Role,
    RuleProblem, Rules, Weapon,
};

type Checked = Result<(), RuleProblem>;

impl From<Fault> for RuleProblem {
    fn from(fault: Fault) -> Self {
        Self { path: Vec::new(), fault }
    }
}

/// Runs a check of the table that `keys` lead to.
fn under(keys: &[&str], check: impl FnOnce() -> Checked) -> Checked {
    check().map_err(|RuleProblem { path, fault }| RuleProblem {
        path: keys.iter().map(|&key| key.into()).chain(path).collect(),
        fault,
    })
}

/// Checks the number of `entries`, and then each. `table` says which table of the file one is in.
fn each_entry<T>(
    entries: &BTreeMap<String, T>,
    table: impl Fn(&T) -> &'static str,
    check: impl Fn(&T) -> Checked,
) -> Checked {
    entries.iter().enumerate().try_for_each(|(index, (name, entry))| {
        under(&[table(entry), name], || {
            require(index < MAX_ENTRIES, Fault::TooMany { limit: MAX_ENTRIES })?;
            require(!name.is_empty(), Fault::Needs { field: "name", wanted: "more than \"\"" })?;
            check(entry)
        })
    })
}

impl Rules {
    /// Finds the first number that is out of range, or name that means nothing.
    pub fn validate(&self) -> Result<(), RuleProblem> {
        each_entry(&self.ammo, |_| "ammo", |&most| Ok(amount("a limit of", most)?))?;
        each_entry(
            &self.keys,
            |_| "keys",
            |key| Ok(check_text("label", Some(&key.label)).and(check_colour("colour", key.colour))?),
        )?;
        each_entry(&self.effects, |_| "effects", check_effect)?;
        each_entry(&self.weapons, |_| "weapons", |weapon| self.check_weapon(weapon))?;
        each_entry(&self.kinds, |kind| kind.role.table(), |kind| self.check_kind(kind))?;
        for (difficulty, odds) in Difficulty::ALL.into_iter().zip(&self.difficulties) {
            under(&["difficulty", difficulty.name()], || check_odds(odds))?;
        }
        under(&["player"], || self.check_player())
    }

    fn check_player(&self) -> Checked {
        let player = &self.player;
        within("max_health", player.max_health, 1..=MAX_AMOUNT)?;
        within("health", player.health, 1..=player.max_health)?;
        for weapon in &player.weapons {
            check_name("weapons", Some(weapon), "weapon", &self.weapons)?;
        }
        self.check_rounds(&player.ammo)
    }

    fn check_rounds(&self, rounds: &BTreeMap<String, i32>) -> Checked {
        Ok(rounds.iter().try_for_each(|(kind, &count)| {
            check_name("ammo", Some(kind), "ammunition", &self.ammo).and(amount("ammo", count))
        })?)
    }

    fn check_preset(&self, field: &'static str, name: &Option<String>) -> Result<(), Fault> {
        check_name(field, name.as_ref(), "effect", &self.effects)
    }

    fn check_weapon(&self, weapon: &Weapon) -> Checked {
        check_text("label", Some(&weapon.label))?;
        check_file_name("sprite", Some(&weapon.sprite))?;
        within("slot", weapon.slot, 1..=MAX_SLOT)?;
        check_name("ammo", weapon.ammo.as_ref(), "ammunition", &self.ammo)?;
        amount("cost", weapon.cost)?;
        under(&["attack"], || self.check_attack(&weapon.attack))
    }

    fn check_attack(&self, attack: &Attack) -> Checked {
        let [least, most] = attack.damage;
        amount("damage", least).and(amount("damage", most))?;
        require(least <= most, Fault::Needs { field: "damage", wanted: "[least, most]" })?;
        within("range", attack.range, 1..=MAX_REACH)?;
        let is_narrow = attack.spread.0 <= Angle::from_512ths(MAX_SPREAD).0;
        require(is_narrow, Fault::Needs { field: "spread", wanted: "at most a quarter turn" })?;
        within("pellets", attack.pellets, 1..=MAX_PELLETS)?;
        within("windup", attack.windup, 0..=MAX_TICKS)?;
        within("cooldown", attack.cooldown, 1..=MAX_TICKS)?;
        within("noise", attack.noise, 0..=MAX_REACH)?;
        check_file_name("sound", attack.sound.as_ref())?;
        self.check_preset("impact", &attack.impact)?;
        let Delivery::Projectile(projectile) = &attack.delivery else { return Ok(()) };
        under(&["projectile"], || self.check_projectile(projectile))?;
        self.check_blast(projectile.blast.as_ref())
    }

    fn check_projectile(&self, projectile: &Projectile) -> Checked {
        check_file_name("sprite", Some(&projectile.sprite))?;
        require(projectile.scale > Fixed::ZERO, Fault::Scale)?;
        within("speed", projectile.speed, 1..=MAX_PROJECTILE_SPEED)?;
        Ok(self.check_preset("trail", &projectile.trail)?)
    }

    fn check_blast(&self, blast: Option<&Blast>) -> Checked {
        let Some(blast) = blast else { return Ok(()) };
        under(&["blast"], || {
            amount("damage", blast.damage)?;
            within("radius", blast.radius, 1..=MAX_BLAST_RADIUS)?;
            check_file_name("sound", blast.sound.as_ref())?;
            Ok(self.check_preset("effect", &blast.effect)?)
        })
    }

    fn check_kind(&self, kind: &Kind) -> Checked {
        check_file_name("sprite", kind.sprite.as_ref())?;
        require(kind.scale > Fixed::ZERO, Fault::Scale)?;
        within("lift", kind.lift, -MAX_LIFT..=MAX_LIFT)?;
        check_colour("tint", kind.tint)?;
        let can_be_hit = matches!(kind.role, Role::Enemy(_) | Role::Prop(Some(_)));
        within("radius", kind.radius, can_be_hit.into()..=MAX_BODY_RADIUS)?;
        self.check_preset("effect", &kind.effect)?;
        match &kind.role {
            Role::Enemy(enemy) => self.check_enemy(enemy),
            Role::Pickup(pickup) => {
                // One that is dropped has no other way to get a sprite.
                let fault = Fault::Needs { field: "sprite", wanted: "the name of a sprite" };
                require(kind.sprite.is_some(), fault)?;
                self.check_pickup(pickup)
            }
            Role::Prop(Some(breakable)) => {
                within("health", breakable.health, 1..=MAX_AMOUNT)?;
                self.check_blast(breakable.blast.as_ref())
            }
            Role::Prop(None) | Role::Switch | Role::Talker => Ok(()),
        }
    }

    fn check_enemy(&self, enemy: &Enemy) -> Checked {
        within("health", enemy.health, 1..=MAX_AMOUNT)?;
        let is_slow = (0..=MAX_ENEMY_SPEED * Fixed::ONE.0).contains(&enemy.speed.0);
        require(is_slow, Fault::Needs { field: "speed", wanted: "from 0 to 16 units a tick" })?;
        within("sight", enemy.sight, 0..=MAX_REACH)?;
        within("flinch", enemy.flinch, 0..=100)?;
        within("flinch_ticks", enemy.flinch_ticks, 0..=MAX_TICKS)?;
        check_drops(self, enemy.drops.as_ref())?;
        amount("score", enemy.score)?;
        self.check_preset("wound", &enemy.wound)?;
        check_file_name("alert_sound", enemy.alert_sound.as_ref())?;
        check_file_name("pain_sound", enemy.pain_sound.as_ref())?;
        check_file_name("death_sound", enemy.death_sound.as_ref())?;
        check_length("attacks", enemy.attacks.len(), "attacks", 0..=MAX_ATTACKS)?;
        enemy.attacks.iter().enumerate().try_for_each(|(index, attack)| {
            under(&["attacks", &index.to_string()], || self.check_attack(attack))
        })
    }

    fn check_pickup(&self, pickup: &Pickup) -> Checked {
        check_text("message", pickup.message.as_ref())?;
        amount("health", pickup.health).and(amount("score", pickup.score))?;
        check_name("key", pickup.key.as_ref(), "key", &self.keys)?;
        check_name("weapon", pickup.weapon.as_ref(), "weapon", &self.weapons)?;
        check_file_name("sound", pickup.sound.as_ref())?;
        self.check_rounds(&pickup.ammo)
    }
}

impl Role {
    /// The table of `game.toml` that kinds with this role are in.
    pub fn table(&self) -> &'static str {
        match self {
            Self::Enemy(_) => "enemies",
            Self::Pickup(_) => "pickups",
            Self::Prop(_) | Self::Switch | Self::Talker => "props",
        }
    }
}

fn amount(field: &'static str, value: i32) -> Result<(), Fault> {
    within(field, value, 0..=MAX_AMOUNT)
}

fn check_odds(odds: &Odds) -> Checked {
    within("damage_taken", odds.damage_taken, 0..=MAX_PERCENT)?;
    within("enemy_health", odds.enemy_health, 1..=MAX_PERCENT)?;
    within("enemy_cooldown", odds.enemy_cooldown, 1..=MAX_PERCENT)?;
    Ok(within("ammo_found", odds.ammo_found, 0..=MAX_PERCENT)?)
}

fn check_effect(effect: &Effect) -> Checked {
    effect.validate().map_err(|flaw| {
        let path = flaw.emitter().map(|index| vec!["emitters".into(), index.to_string()]);
        let fault = Fault::Flawed { field: flaw.field(), flaw };
        RuleProblem { path: path.unwrap_or_default(), fault }
    })
}
