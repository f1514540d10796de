//! What a game's levels share: its kinds of thing, its weapons and its difficulties.
//!
//! Lengths are world units and times are ticks. Everything is named, and what one entry says of
//! another holds once the rules have been validated. A sound is a file's name in `sounds/`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use twinray_effects::Effect;
use twinray_fixed::{Angle, Fixed, Rgb};

use crate::Kind;

/// Everything in `game.toml` but the title and the first level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// What the player starts with.
    pub player: Outfit,
    /// Each kind of ammunition, with the most that can be carried.
    pub ammo: BTreeMap<String, i32>,
    /// The keys.
    pub keys: BTreeMap<String, KeyKind>,
    /// The weapons.
    pub weapons: BTreeMap<String, Weapon>,
    /// Enemies, pickups and props, and the built-in decoration, switch and talker.
    pub kinds: BTreeMap<String, Kind>,
    /// Indexed by [`Difficulty`].
    pub difficulties: [Odds; 3],
    /// The presets of particles.
    pub effects: BTreeMap<String, Effect>,
}

/// What the player starts with, and has again after a restart.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outfit {
    /// From 1 to `max_health`.
    pub health: i32,
    /// Pickups heal no further.
    pub max_health: i32,
    /// The first is in hand. There may be none.
    pub weapons: Vec<String>,
    /// Rounds of each kind of ammunition.
    pub ammo: BTreeMap<String, i32>,
}

/// One kind of key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyKind {
    /// What players see it called, such as "red key".
    pub label: String,
    /// Its colour on the HUD and the automap.
    pub colour: Rgb,
    /// Whether it is kept after it has opened a door that has no switch.
    pub kept: bool,
}

impl KeyKind {
    /// The key that opens a switch's door, unless the door names another.
    pub const PLAIN: &str = "key";
}

/// Something that the player can hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weapon {
    /// What players see it called.
    pub label: String,
    /// The sheet that shows it in hand, with the states `idle` and `fire`.
    pub sprite: String,
    /// Its number key, from 1 to 9, which is also its place in the cycle.
    pub slot: u8,
    /// The ammunition that it uses, if any.
    pub ammo: Option<String>,
    /// Rounds for each attack.
    pub cost: i32,
    /// What it does.
    pub attack: Attack,
}

/// What a weapon or an enemy does to its target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attack {
    /// How it gets there.
    pub delivery: Delivery,
    /// The least and the most harm that one hit does.
    pub damage: [i32; 2],
    /// How far it reaches.
    pub range: i32,
    /// How far a shot may stray to either side, or half of a blade's arc.
    pub spread: Angle,
    /// How many shots or projectiles there are at once: at least 1.
    pub pellets: i32,
    /// From its start to the blow.
    pub windup: u32,
    /// From the blow to the start of the next: at least 1.
    pub cooldown: u32,
    /// How far enemies hear it, going round walls.
    pub noise: i32,
    /// What is heard at the blow.
    pub sound: Option<String>,
    /// The effect where it strikes a wall.
    pub impact: Option<String>,
}

/// How an attack reaches its target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// A blow at the nearest body in an arc.
    Melee,
    /// A shot that arrives at once.
    Hitscan,
    /// Something that flies.
    Projectile(Projectile),
}

/// What an attack throws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Projectile {
    /// Its sheet. It is drawn additively.
    pub sprite: String,
    /// Its height in cells.
    pub scale: Fixed,
    /// Units a tick: from 1 to 64.
    pub speed: i32,
    /// The effect that rides on it.
    pub trail: Option<String>,
    /// What happens where it ends.
    pub blast: Option<Blast>,
}

/// An explosion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blast {
    /// The harm at its centre, which falls to nothing at its rim.
    pub damage: i32,
    /// Walls and closed doors stop it short of this.
    pub radius: i32,
    /// What is heard.
    pub sound: Option<String>,
    /// What is seen.
    pub effect: Option<String>,
}

/// How hard a game is.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    /// The gentlest.
    Easy,
    /// The usual one.
    #[default]
    Normal,
    /// The harshest.
    Hard,
}

impl Difficulty {
    /// All three, in index order.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// What files and the command line call it.
    pub const fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}

/// What one difficulty changes, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    /// The harm that the player takes.
    pub damage_taken: i32,
    /// Enemies' health.
    pub enemy_health: i32,
    /// The time between enemies' attacks.
    pub enemy_cooldown: i32,
    /// The rounds in a pickup.
    pub ammo_found: i32,
}

impl Default for Odds {
    fn default() -> Self {
        Self { damage_taken: 100, enemy_health: 100, enemy_cooldown: 100, ammo_found: 100 }
    }
}
