//! What playing a level can call for, beyond the pictures that the level itself names.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Action, Attack, Blast, Delivery, Item, Kind, Level, Role, Rules, Sound};

/// The sprites and sounds that a level comes to through its game's rules.
#[derive(Clone, Debug, Default)]
pub struct Needs<'a> {
    /// The sheets of weapons, projectiles, particles and dropped pickups.
    pub sprites: BTreeSet<&'a str>,
    /// Each of those sheets whose particles show a named state, with that state.
    pub states: BTreeSet<(&'a str, &'a String)>,
    /// Every sound, with the part of the level that names it, if one does.
    pub sounds: BTreeMap<&'a str, Option<Item>>,
    /// The effects that can occur.
    pub effects: BTreeSet<&'a str>,
}

impl Level {
    /// What this level needs when it is played by `rules`. Every weapon counts, since the player
    /// may bring any from another room. Names that `rules` lack are passed over.
    pub fn needs<'a>(&'a self, rules: &'a Rules) -> Needs<'a> {
        let mut needs = Needs::default();
        let mut kinds = BTreeSet::new();
        for thing in &self.things {
            kinds.insert(&thing.kind);
            needs.effect(&thing.effect);
            let dropped = match rules.kinds.get(&thing.kind).map(|kind| &kind.role) {
                Some(Role::Enemy(enemy)) => thing.drops.as_ref().or(enemy.drops.as_ref()),
                _ => thing.drops.as_ref(),
            };
            kinds.extend(dropped);
            needs.sprites.extend(dropped.and_then(|name| rules.kinds.get(name)?.sprite.as_deref()));
        }
        kinds.iter().filter_map(|&name| rules.kinds.get(name)).for_each(|kind| needs.kind(kind));
        needs.weapons(rules);
        needs.effects.extend(self.sources.iter().map(|source| source.effect.as_str()));
        needs.particles(rules);
        needs.sounds.extend(Sound::CUES.map(|name| (name, None)));
        needs.sounds.extend(self.own_sounds().map(|(name, item)| (name, Some(item))));
        needs
    }

    fn own_sounds(&self) -> impl Iterator<Item = (&str, Item)> {
        let played = self.cutscenes.iter().enumerate().flat_map(|(track, cutscene)| {
            cutscene.commands.iter().enumerate().filter_map(move |(index, command)| {
                let Action::Sound { string, .. } = command.action else { return None };
                Some((cutscene.strings.get(string?)?.as_str(), Item::Command(track, index)))
            })
        });
        played.chain(self.music.as_deref().map(|name| (name, Item::Level)))
    }
}

impl<'a> Needs<'a> {
    /// What any level could need by `rules`.
    pub fn of_all(rules: &'a Rules) -> Self {
        let mut needs = Self::default();
        for kind in rules.kinds.values() {
            needs.sprites.extend(kind.sprite.as_deref());
            needs.kind(kind);
        }
        needs.weapons(rules);
        needs.effects.extend(rules.effects.keys().map(String::as_str));
        needs.particles(rules);
        needs
    }

    fn weapons(&mut self, rules: &'a Rules) {
        for weapon in rules.weapons.values() {
            self.sprites.insert(&weapon.sprite);
            self.attack(&weapon.attack);
        }
    }

    fn particles(&mut self, rules: &'a Rules) {
        let effects = self.effects.iter().filter_map(|&name| rules.effects.get(name));
        for emitter in effects.flat_map(|effect| &effect.emitters) {
            self.sprites.insert(&emitter.sprite);
            self.states.extend(emitter.state.iter().map(|state| (emitter.sprite.as_str(), state)));
        }
    }

    fn effect(&mut self, name: &'a Option<String>) {
        self.effects.extend(name.as_deref());
    }

    fn sound(&mut self, name: &'a Option<String>) {
        self.sounds.extend(name.as_deref().map(|name| (name, None)));
    }

    fn kind(&mut self, kind: &'a Kind) {
        self.effect(&kind.effect);
        match &kind.role {
            Role::Enemy(enemy) => {
                enemy.attacks.iter().for_each(|attack| self.attack(attack));
                self.effect(&enemy.wound);
                for sound in [&enemy.alert_sound, &enemy.pain_sound, &enemy.death_sound] {
                    self.sound(sound);
                }
            }
            Role::Pickup(pickup) => self.sound(&pickup.sound),
            Role::Prop(Some(breakable)) => self.blast(&breakable.blast),
            Role::Prop(None) | Role::Switch | Role::Talker => {}
        }
    }

    fn attack(&mut self, attack: &'a Attack) {
        self.sound(&attack.sound);
        self.effect(&attack.impact);
        if let Delivery::Projectile(projectile) = &attack.delivery {
            self.sprites.insert(&projectile.sprite);
            self.effect(&projectile.trail);
            self.blast(&projectile.blast);
        }
    }

    fn blast(&mut self, blast: &'a Option<Blast>) {
        if let Some(blast) = blast {
            self.sound(&blast.sound);
            self.effect(&blast.effect);
        }
    }
}
