//! Translating the names in a [`State`] between those that a game has now and those in its saves.

use std::collections::BTreeMap;

use twinray_level::SavedNames;
use twinray_level::record::Reference;

use crate::state::{Attacker, Checkpoint};
use crate::{LevelState, Player, Simulation, State};

/// A change from the names of one version of a game to those of another.
pub(crate) struct Translation<'a> {
    from: &'a SavedNames,
    to: &'a SavedNames,
}

impl State {
    /// This state as a save holds it, with the saved names of what the game has renamed.
    #[must_use]
    pub fn with_saved_names(mut self, names: &SavedNames) -> Self {
        self.translate(names, &SavedNames::default());
        self
    }

    /// The state of a save, with the names that the game has now.
    #[must_use]
    pub fn with_present_names(mut self, names: &SavedNames) -> Self {
        self.translate(&SavedNames::default(), names);
        self
    }

    /// Changes its names from those of the game that has `from` to those of the one that has `to`.
    pub(crate) fn translate(&mut self, from: &SavedNames, to: &SavedNames) {
        if from == to {
            return;
        }
        let translation = Translation { from, to };
        translation.player(&mut self.player);
        translation.map(Reference::Variable, &mut self.variables);
        translation.level(&mut self.level);
        self.remembered.values_mut().for_each(|level| level.translate(&translation));
        let mut next = self.checkpoint.as_mut();
        while let Some(Checkpoint { player, variables, level, entry }) = next {
            translation.player(player);
            translation.map(Reference::Variable, variables);
            level.iter_mut().for_each(|level| level.translate(&translation));
            next = entry.as_deref_mut();
        }
    }
}

impl Simulation {
    /// The [hash](State::state_hash) of its state as a save would hold it, which no rename changes.
    pub fn state_hash(&self) -> u64 {
        let (from, to) = (&self.prepared.rules.saved_names, &SavedNames::default());
        if from == to {
            return self.state.state_hash();
        }
        let (mut player, mut variables) = (self.state.player.clone(), self.state.variables.clone());
        let translation = Translation { from, to };
        translation.player(&mut player);
        translation.map(Reference::Variable, &mut variables);
        self.state.hash_with(&player, &variables)
    }
}

impl Translation<'_> {
    /// The new name. There is none if its owner was deleted and another has been given its name.
    fn name(&self, of: Reference, name: &str) -> Option<String> {
        self.to.present(of, &self.from.saved(of, name)).map(String::from)
    }

    fn list<T>(&self, of: Reference, names: &mut T)
    where
        T: Default + IntoIterator<Item = String> + FromIterator<String>,
    {
        *names = std::mem::take(names).into_iter().filter_map(|it| self.name(of, &it)).collect();
    }

    fn map<T>(&self, of: Reference, map: &mut BTreeMap<String, T>) {
        let entries = std::mem::take(map).into_iter();
        map.extend(entries.filter_map(|(name, value)| Some((self.name(of, &name)?, value))));
    }

    fn player(&self, player: &mut Player) {
        self.list(Reference::Weapon, &mut player.weapons);
        player.weapon = player.weapon.take().and_then(|it| self.name(Reference::Weapon, &it));
        self.map(Reference::Ammo, &mut player.ammo);
        self.list(Reference::Key, &mut player.keys);
        self.map(Reference::Kind, &mut player.items);
    }

    pub(crate) fn level(&self, level_state: &mut LevelState) {
        self.list(Reference::Key, &mut level_state.spent_keys);
        level_state.projectiles.retain_mut(|projectile| {
            let Attacker::Weapon(name) = &mut projectile.attacker else { return true };
            self.name(Reference::Weapon, name).map(|new| *name = new).is_some()
        });
    }
}
