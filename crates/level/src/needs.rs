//! The search for the assets that a level needs. It follows the references in the descriptions.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use crate::record::{Reference, Reflect, Scope, ValueMut};
use crate::{Level, LevelPart, Rules, Sound, ThingRole};

/// The names of the assets that playing a level can need. Each comes with the first part of the
/// level that names it, or `None` if only the game's rules do.
#[derive(Clone, Debug, Default)]
pub struct AssetReferences {
    /// The textures.
    pub textures: BTreeMap<String, Option<LevelPart>>,
    /// The textures that are used somewhere with transparency.
    pub masked: BTreeSet<String>,
    /// The sprites.
    pub sprites: BTreeMap<String, Option<LevelPart>>,
    /// Each pair of a sprite and one of its states that is asked for by name.
    pub states: BTreeMap<(String, String), Option<LevelPart>>,
    /// The sounds.
    pub sounds: BTreeMap<String, Option<LevelPart>>,
    kinds: BTreeSet<String>,
    dropped: BTreeSet<String>,
    effects: BTreeSet<String>,
}

impl Level {
    /// What this level needs when it is played by `rules`. Every weapon and item counts, since the
    /// player may bring any from another level. Names that `rules` lack are ignored.
    pub fn needs(&self, rules: &Rules) -> AssetReferences {
        let mut needs = AssetReferences::default();
        // The parts of its instances are among its own objects, overrides and all.
        needs.search(&mut Self { instances: Vec::new(), ..self.clone() }, Some(self));
        for thing in self.things.iter().filter(|thing| thing.drops.is_none()) {
            if let Some(ThingRole::Enemy(enemy)) =
                rules.kinds.get(&thing.kind).map(|kind| &kind.role)
            {
                needs.dropped.extend(enemy.drops.clone());
            }
        }
        needs.search(&mut rules.weapons.clone(), None);
        needs.search(&mut rules.triggers.clone(), None);
        needs.search(&mut rules.ending.clone(), None);
        needs.search(&mut rules.theme.clone(), None);
        let items = rules.kinds.iter().filter(|(_, kind)| kind.is_item());
        needs.dropped.extend(items.map(|(name, _)| name.clone()));
        // A kind's actions may give pickups, which are kinds too.
        let mut searched = BTreeSet::new();
        loop {
            let placed = needs.kinds.iter().map(|name| (name.clone(), false));
            let all = placed.chain(needs.dropped.iter().map(|name| (name.clone(), true)));
            let new = Vec::from_iter(all.filter(|entry| searched.insert(entry.clone())));
            if new.is_empty() {
                break;
            }
            for (name, is_dropped) in new {
                let Some(mut kind) = rules.kinds.get(&name).cloned() else { continue };
                // A thing that is placed has its own sprite and drop, which may not be its kind's.
                kind.sprite.take_if(|_| !is_dropped);
                if let ThingRole::Enemy(enemy) = &mut kind.role {
                    enemy.drops = None;
                }
                needs.search(&mut kind, None);
            }
        }
        for effect in needs.effects.clone().iter().filter_map(|name| rules.effects.get(name)) {
            needs.search(&mut effect.clone(), None);
        }
        for cue in Sound::CUES {
            needs.sounds.entry(cue.into()).or_default();
        }
        needs
    }
}

impl AssetReferences {
    /// Every asset that `rules` name, whether or not a level uses it.
    pub fn of_all(rules: &Rules) -> Self {
        let mut needs = Self::default();
        needs.search(&mut rules.clone(), None);
        // No table of the file lists the fixed kinds.
        needs.search(&mut rules.kinds.clone(), None);
        needs
    }

    /// The sounds that get a warning if they are missing. A blank game may lack the sounds that the
    /// engine itself asks for.
    pub fn required_sounds(
        &self,
        rules: &Rules,
    ) -> impl Iterator<Item = (&str, Option<LevelPart>)> {
        let sounds = self.sounds.iter().map(|(name, &part)| (name.as_str(), part));
        let is_blank = rules.is_blank;
        sounds
            .filter(move |(name, part)| !(is_blank && part.is_none() && Sound::CUES.contains(name)))
    }

    /// Notes every name in `value`, which is a copy of `level` or else a part of the rules.
    fn search(&mut self, value: &mut dyn Reflect, level: Option<&Level>) {
        let mut sprite = String::new();
        let Ok(()) = Scope::default().walk::<Infallible>(value, |path, property, value| {
            let Some(reference) = property.reference else { return Ok(()) };
            let item = level.map(|_| LevelPart::at(path));
            let name = match (value, level.zip(item)) {
                (ValueMut::Text(name), _) => Some(&*name),
                (ValueMut::Number(index), Some((level, LevelPart::Command(cutscene, _)))) => {
                    level.cutscenes[cutscene].strings.get(index.get().whole() as usize)
                }
                _ => None,
            };
            let Some(name) = name.cloned() else { return Ok(()) };
            match reference {
                Reference::Texture => _ = self.textures.entry(name).or_insert(item),
                Reference::MaskedTexture => {
                    self.masked.insert(name.clone());
                    self.textures.entry(name).or_insert(item);
                }
                Reference::Sprite => {
                    sprite.clone_from(&name);
                    self.sprites.entry(name).or_insert(item);
                }
                Reference::State => _ = self.states.entry((sprite.clone(), name)).or_insert(item),
                Reference::Sound | Reference::SoundName => {
                    self.sounds.entry(name).or_insert(item);
                }
                Reference::Kind => _ = self.kinds.insert(name),
                Reference::Pickup => _ = self.dropped.insert(name),
                Reference::Effect => _ = self.effects.insert(name),
                _ => {}
            }
            Ok(())
        });
    }
}
