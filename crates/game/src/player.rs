//! The player's state, which goes from level to level.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;
use serde::{Deserialize, Serialize};
use twinray_fixed::{Angle, Fixed};
use twinray_level::{Pose, Rules, Weapon};

use crate::state::is_default;
use crate::{Elevation, Position};

/// Half the side of the player's square body, in world units.
pub const BODY_RADIUS: i32 = 16;

/// The player's pose, health and inventory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// The middle of the body, and the eye.
    pub position: Position,
    /// Their height above the floor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: Elevation,
    /// Whether they are crouching.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_crouching: bool,
    /// How far their eye is below its usual height, in points. It follows steps and crouching
    /// smoothly.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) eye_drop: i32,
    /// The way that they face.
    pub angle: Angle,
    /// The slope of their line of sight, from −0.5 to 0.5. Positive is up.
    pub pitch: Fixed,
    /// Whether the flashlight is on.
    pub flashlight: bool,
    /// Their health. At 0 they are dead.
    pub health: i32,
    /// The weapons that they own.
    pub weapons: BTreeSet<String>,
    /// The weapon in hand.
    pub weapon: Option<String>,
    /// Rounds of each kind.
    pub ammo: BTreeMap<String, i32>,
    /// The keys, in the order that they were found. There may be several of a kind.
    pub keys: Vec<String>,
    /// How many they carry of each kind of item.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub items: BTreeMap<String, i32>,
    /// The score, in points.
    pub score: i32,
    /// How many ticks ago the attack that is under way began.
    #[serde(rename = "swing")]
    pub attack_age: Option<u32>,
    /// Ticks until they may attack, with any weapon.
    pub(crate) cooldown: u32,
    /// How far they have walked, in units that wrap. The weapon sways with it.
    #[serde(rename = "stride")]
    pub distance_walked: u16,
    /// How many more ticks the screen is red from damage, up to [`Self::FLASH_TICKS`].
    #[serde(rename = "hurt")]
    pub damage_flash: u32,
    /// How many more ticks it is bright from a pickup, up to [`Self::FLASH_TICKS`].
    #[serde(rename = "cheered")]
    pub pickup_flash: u32,
}

impl Player {
    /// The longest that damage or a pickup tints the screen, in ticks.
    pub const FLASH_TICKS: u32 = 24;

    /// A new game's player, at no position yet.
    pub(crate) fn new(rules: &Rules) -> Self {
        let loadout = &rules.player;
        Self {
            health: loadout.health.max(1),
            weapons: loadout.weapons.iter().cloned().collect(),
            weapon: loadout.weapons.first().cloned(),
            ammo: loadout.ammo.clone(),
            ..Self::default()
        }
    }

    /// This player, with no less health and ammunition than `least` has, and its weapons too.
    pub(crate) fn with_at_least(mut self, least: Self) -> Self {
        self.health = self.health.max(least.health);
        self.weapons.extend(least.weapons);
        for (kind, rounds) in least.ammo {
            let held = self.ammo.entry(kind).or_default();
            *held = rounds.max(*held);
        }
        self
    }

    /// The weapon in hand.
    pub fn holding<'a>(&self, rules: &'a Rules) -> Option<&'a Weapon> {
        rules.weapons.get(self.weapon.as_ref()?)
    }

    /// The rounds for the weapon in hand or, if that needs none, for the first that does.
    pub fn rounds(&self, rules: &Rules) -> i32 {
        let owned = self.owned_weapons(rules).into_iter().map(|(_, weapon)| weapon);
        let kind = self.holding(rules).into_iter().chain(owned).find_map(|one| one.ammo.as_ref());
        kind.and_then(|kind| self.ammo.get(kind)).copied().unwrap_or(0)
    }

    /// The weapons that they own, in order of slot.
    pub(crate) fn owned_weapons<'a>(&self, rules: &'a Rules) -> Vec<(&'a String, &'a Weapon)> {
        let mut owned: Vec<_> =
            rules.weapons.iter().filter(|(name, _)| self.weapons.contains(*name)).collect();
        owned.sort_by_key(|(_, weapon)| weapon.slot);
        owned
    }

    pub(crate) fn place(&mut self, Pose { position, angle }: Pose) {
        (self.position, self.angle, self.pitch) = (Position::at(position), angle, Fixed::ZERO);
        (self.elevation, self.is_crouching, self.eye_drop) = (Elevation::default(), false, 0);
    }

    /// Ends their attack, and clears the tints of the screen.
    pub(crate) fn settle(&mut self) {
        (self.attack_age, self.cooldown, self.damage_flash, self.pickup_flash) = (None, 0, 0, 0);
    }

    pub(crate) fn point(&self) -> IVec2 {
        self.position.point()
    }

    /// Takes `weapon` in hand. A blow that has not landed is given up.
    pub(crate) fn wield(&mut self, weapon: &str) {
        if self.weapon.as_deref() != Some(weapon) {
            (self.weapon, self.attack_age) = (Some(weapon.into()), None);
        }
    }
}
