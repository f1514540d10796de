//! `game.toml`: what a game's levels share.
//!
//! Lengths are world units and times are ticks. Entries refer to each other by name, and every such
//! name is that of an entry once the rules have been validated.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use twinray_effects::Effect;
use twinray_fixed::{Fixed, Rgb};

use crate::limits::*;
use crate::record::{
    Layout, Property, Record, Reference, Reflect, ValueMut, Visitor, record, words,
};
use crate::{
    Attack, DefaultTextures, FontSettings, Kind, Pickup, Prefab, SavedNames, Screen, Theme,
    ThingRole, Trigger, Words,
};

record! {
    /// What `game.toml` holds besides the rules.
    pub struct GameInfo as game {
        /// The name of the game that players see.
        title: String = String::new();
        /// The file in `levels/` where play begins.
        first_level: String = String::new(), required(), refers_to(Reference::Level);
    }
}

record! {
    /// A game's weapons, kinds of thing and other tables. A game's file overrides the built-in
    /// ones.
    pub struct Rules as rules {
        /// Whether the game has none of the built-in weapons, kinds, effects, images and sounds.
        is_blank as "blank": bool = false, since(2);
        /// What the player starts with.
        player: Loadout = Loadout::default(), layout(Layout::Sections);
        /// Each kind of ammunition, with the most rounds that the player can carry.
        ammo: BTreeMap<String, i32> = BTreeMap::new(), partial(), count(0..=MAX_ENTRIES),
            range(0..=MAX_AMOUNT), layout(Layout::Rows);
        /// The keys that open locked doors.
        keys: BTreeMap<String, KeyKind> = BTreeMap::new(), partial(), count(0..=MAX_ENTRIES),
            layout(Layout::Rows),
            starts_as(|name| Box::new(KeyKind { label: name.into(), ..KeyKind::default() }));
        /// What each difficulty changes.
        difficulties as "difficulty": [DifficultyScale; 3] = Default::default(),
            layout(Layout::Sections);
        /// The weapons that the player can hold.
        weapons: BTreeMap<String, Weapon> = BTreeMap::new(), partial(), count(0..=MAX_ENTRIES),
            layout(Layout::Sections), starts_as(|name| Box::new(Weapon::named(name)));
        /// Enemies, pickups and props, and the built-in decoration, switch and talker.
        kinds: BTreeMap<String, Kind> = BTreeMap::new(), via(describe_kinds);
        /// The particle effects.
        effects: BTreeMap<String, Effect> = BTreeMap::new(), partial(), count(0..=MAX_ENTRIES),
            layout(Layout::Sections);
        /// The groups of things, lights, emitters and triggers that levels can place as one.
        prefabs: BTreeMap<String, Prefab> = BTreeMap::new(), count(0..=MAX_ENTRIES),
            layout(Layout::Sections), since(2);
        /// The triggers that every level has, after its own.
        triggers: Vec<Trigger> = Vec::new(), count(0..=MAX_TRIGGERS), layout(Layout::Sections),
            since(2);
        /// The story screens that are shown after the last tally, such as the credits.
        ending: Vec<Screen> = Vec::new(), count(0..=MAX_SCREENS), layout(Layout::Sections), since(2);
        /// The textures that new levels, and Studio's palette, start with.
        default_textures: DefaultTextures = DefaultTextures::default(), partial(),
            layout(Layout::Sections), since(2);
        /// How the menus, the HUD and the screens look.
        theme: Theme = Theme::default(), partial(), layout(Layout::Sections), since(2);
        /// The game's own fonts.
        font: FontSettings = FontSettings::default(), layout(Layout::Sections), since(2);
        /// The engine's own words, which a game can replace or translate.
        words: Words = Words::default(), layout(Layout::Sections), since(2);
        /// The names that players' saves use for what has been renamed.
        saved_names: SavedNames = SavedNames::default(), layout(Layout::Sections), since(2);
    }
}

impl Rules {
    /// The rules before any file is read, which have only the kinds that no file can change.
    pub fn fixed() -> Self {
        let talker = Kind::named("hermit", ThingRole::Talker);
        let kinds = [
            (Kind::DECORATION, Kind::default()),
            (Kind::SWITCH, Kind::named("switch", ThingRole::Switch)),
            (Kind::TALKER, Kind { scale: Fixed(52_429), radius: 12, ..talker }),
        ];
        Self { kinds: kinds.map(|(name, kind)| (name.into(), kind)).into(), ..Self::default() }
    }

    /// The base rules of a blank game: only the parts of these rules that the engine itself needs.
    pub fn emptied(&self) -> Self {
        let mut kinds = Self::fixed().kinds;
        kinds.entry(Kind::TALKER.into()).or_default().sprite = Some(Kind::TALKER.into());
        let plain_key = self.keys.iter().filter(|(name, _)| *name == KeyKind::PLAIN);
        let [wall, floor, ceiling, grating] =
            ["wall", "floor", "ceiling", "grating"].map(String::from);
        Self {
            is_blank: true,
            player: Loadout { weapons: Vec::new(), ammo: BTreeMap::new(), ..self.player.clone() },
            keys: plain_key.map(|(name, key)| (name.clone(), key.clone())).collect(),
            difficulties: self.difficulties,
            kinds,
            default_textures: DefaultTextures {
                wall,
                floor,
                ceiling,
                grating,
                ..Default::default()
            },
            ..Self::default()
        }
    }

    /// Whether `name` is one of the [names](Self::names) for `reference`, or `None` if that does
    /// not refer to the rules.
    pub(crate) fn has(&self, reference: Reference, name: &str) -> Option<bool> {
        let is_pickup = |kind: &Kind| matches!(kind.role, ThingRole::Pickup(_));
        Some(match reference {
            Reference::Kind => self.kinds.contains_key(name),
            Reference::Pickup => self.kinds.get(name).is_some_and(is_pickup),
            Reference::Item => self.kinds.get(name).is_some_and(Kind::is_item),
            Reference::Effect => self.effects.contains_key(name),
            Reference::Prefab => self.prefabs.contains_key(name),
            Reference::Key => self.keys.contains_key(name),
            Reference::Ammo => self.ammo.contains_key(name),
            Reference::Weapon => self.weapons.contains_key(name),
            _ => return None,
        })
    }

    /// The names of the entries that `reference` can refer to, in order.
    pub fn names(&self, reference: Reference) -> Vec<String> {
        let all = self.kinds.keys().chain(self.effects.keys()).chain(self.keys.keys());
        let all = all.chain(self.ammo.keys()).chain(self.weapons.keys()).chain(self.prefabs.keys());
        let suitable = all.filter(|name| self.has(reference, name) == Some(true));
        std::collections::BTreeSet::from_iter(suitable).into_iter().cloned().collect()
    }
}

/// The kinds share one set of names, but a file has a table for each role.
fn describe_kinds(
    kinds: &mut BTreeMap<String, Kind>,
    _: Property,
    visitor: &mut Visitor<'_>,
) -> bool {
    let tables = [
        Property::new("enemies", "The kinds of thing that fight the player.")
            .layout(Layout::Sections)
            .starts_as(|name| Box::new(Kind::named(name, ThingRole::Enemy(Box::default())))),
        Property::new("pickups", "The kinds of thing that the player takes by walking over them.")
            .layout(Layout::Rows)
            .starts_as(|name| Box::new(Kind::named(name, ThingRole::Pickup(Pickup::default())))),
        Property::new("props", "The kinds of thing that stand still, and may be broken.")
            .layout(Layout::Rows)
            .starts_as(|name| Box::new(Kind::named(name, ThingRole::Prop(None)))),
    ];
    for table in tables {
        let belongs = |name: &String, kind: &mut Kind| {
            kind.role.table() == table.key && !Kind::FIXED.contains(&name.as_str())
        };
        let mut entries = BTreeMap::from_iter(kinds.extract_if(.., belongs));
        table.partial().count(0..=MAX_ENTRIES).visit(&mut entries, visitor);
        kinds.append(&mut entries);
    }
    false
}

record! {
    /// What the player starts a game with, and what they can do.
    pub struct Loadout as player {
        /// The health that the player starts with.
        health: i32 = 0, range(1..=MAX_AMOUNT), at_most(player.max_health);
        /// The most health that pickups can restore.
        max_health: i32 = 0, range(1..=MAX_AMOUNT), at_least(player.health);
        /// How high the player jumps. With 0, they cannot.
        jump: i32 = 0, range(0..=MAX_JUMP), unit("units"), since(2);
        /// Whether the player can crouch, to pass under a ceiling that is 24 units high.
        crouch: bool = false, since(2);
        /// The look that the game is always played in, unless the player can choose.
        look: AllowedLook = AllowedLook::Any, since(2);
        /// The view that the game is always played in, unless the player can choose.
        view: AllowedView = AllowedView::Any, since(2);
        /// Whether the cutscene key previews a level's first cutscene that nothing else starts.
        cutscene_key: bool = true, since(2);
        /// The weapons that the player starts with. The first is in hand.
        weapons: Vec<String> = Vec::new(), refers_to(Reference::Weapon), section("Starting weapons");
        /// The rounds that the player starts with, of each kind of ammunition.
        ammo: BTreeMap<String, i32> = BTreeMap::new(), refers_to(Reference::Ammo),
            range(0..=MAX_AMOUNT), unit("rounds"), section("Starting ammunition");
    }
}

/// The looks that a game can be played in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AllowedLook {
    /// The player chooses.
    Any,
    /// Only `modern`.
    Modern,
    /// Only `classic`.
    Classic,
}

words!(AllowedLook { "any": Any, "modern": Modern, "classic": Classic, });

/// The views that a game can be played in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AllowedView {
    /// The player chooses.
    Any,
    /// Only first person.
    FirstPerson,
    /// Only isometric.
    Isometric,
}

words!(AllowedView { "any": Any, "first-person": FirstPerson, "isometric": Isometric, });

record! {
    /// One kind of key.
    pub struct KeyKind as key {
        /// The name that players see, such as "red key".
        label: String = String::new(), prose();
        /// Its colour on the HUD and the automap.
        colour: Rgb = Rgb::WHITE;
        /// Whether the player keeps it after it has opened a door that has no switch.
        kept: bool = false;
    }
}

impl KeyKind {
    /// The key that opens a switch's door, unless the door names another.
    pub const PLAIN: &str = "key";
}

record! {
    /// A weapon that the player can hold.
    pub struct Weapon as weapon {
        /// The name that players see.
        label: String = String::new(), prose();
        /// The sprite that shows it in hand, with the states `idle` and `fire`.
        sprite: String = String::new(), refers_to(Reference::Sprite), file_name();
        /// The number key that selects it, which is also its place in the cycle of weapons.
        slot: u8 = 4, range(1..=MAX_SLOT);
        /// The ammunition that it uses.
        ammo: Option<String> = None, refers_to(Reference::Ammo);
        /// The rounds that each attack uses.
        cost: i32 = 1, range(0..=MAX_AMOUNT), unit("rounds"), shown_if(weapon.ammo.is_some());
        /// What it does when it is fired.
        attack: Attack = Attack::default(), partial(), layout(Layout::Sections);
    }
}

impl Weapon {
    /// A weapon with the defaults of a new entry of `game.toml` that is called `name`.
    pub fn named(name: &str) -> Self {
        Self { label: name.into(), sprite: name.into(), ..Self::default() }
    }
}

/// How hard a game is.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    /// The easiest.
    Easy,
    /// The default.
    #[default]
    Normal,
    /// The hardest.
    Hard,
}

words!(Difficulty { "easy": Easy, "normal": Normal, "hard": Hard, });

impl Difficulty {
    /// All three, in index order.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// What files and the command line call it.
    pub fn name(self) -> &'static str {
        crate::record::Choice::word(&self)
    }
}

record! {
    /// The percentages by which one difficulty scales the rules.
    #[derive(Copy)]
    pub struct DifficultyScale as scale {
        /// Scales the damage that the player takes.
        damage_taken: i32 = 100, range(0..=MAX_PERCENT), unit("%");
        /// Scales the health of enemies.
        enemy_health: i32 = 100, range(1..=MAX_PERCENT), unit("%");
        /// Scales the time between an enemy's attacks.
        enemy_cooldown: i32 = 100, range(1..=MAX_PERCENT), unit("%");
        /// Scales the rounds in a pickup.
        ammo_found: i32 = 100, range(0..=MAX_PERCENT), unit("%");
    }
}

impl Reflect for [DifficultyScale; 3] {
    fn blank() -> Self {
        Self::default()
    }

    fn value(&mut self) -> ValueMut<'_> {
        ValueMut::Record(self)
    }
}

impl Record for [DifficultyScale; 3] {
    fn describe(&mut self, visitor: &mut Visitor<'_>) -> bool {
        for (difficulty, scale) in Difficulty::ALL.into_iter().zip(self) {
            let help = "The percentages by which this difficulty scales the rules.";
            Property::new(difficulty.name(), help).visit(scale, visitor);
        }
        false
    }
}
