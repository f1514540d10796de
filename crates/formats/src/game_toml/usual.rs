//! What a new entry has for each key that it leaves out.

use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_level::{
    Attack, Blast, Delivery, Enemy, KeyKind, Kind, Pickup, Projectile, Role, Rules, Weapon,
};

/// What there is before any file is read: the kinds that no file can change.
pub(crate) fn fixed_rules() -> Rules {
    let shown = |role, sprite: &str| Kind { sprite: Some(sprite.into()), ..Kind::new(role) };
    let talker = Kind { scale: Fixed(52_429), radius: 12, ..shown(Role::Talker, "hermit") };
    let kinds = [
        (Kind::DECORATION, Kind::new(Role::Prop(None))),
        (Kind::SWITCH, shown(Role::Switch, "switch")),
        (Kind::TALKER, talker),
    ];
    Rules { kinds: kinds.map(|(name, kind)| (name.into(), kind)).into(), ..Rules::default() }
}

pub(super) fn key(name: &str) -> KeyKind {
    KeyKind { label: name.into(), colour: Rgb::WHITE, kept: false }
}

pub(super) fn weapon(name: &str) -> Weapon {
    let (label, sprite, attack) = (name.into(), name.into(), attack(Delivery::Hitscan));
    Weapon { label, sprite, slot: 4, ammo: None, cost: 1, attack }
}

pub(super) fn attack(delivery: Delivery) -> Attack {
    let (range, spread) = if delivery == Delivery::Melee { (64, 48) } else { (2048, 0) };
    Attack {
        delivery,
        damage: [10, 10],
        range,
        spread: Angle::from_512ths(spread),
        pellets: 1,
        windup: 0,
        cooldown: 30,
        noise: 0,
        sound: None,
        impact: None,
    }
}

pub(super) fn projectile() -> Projectile {
    let scale = Fixed(Fixed::ONE.0 / 4);
    Projectile { sprite: "fireball".into(), scale, speed: 8, trail: None, blast: None }
}

pub(super) fn blast() -> Blast {
    Blast { damage: 50, radius: 96, sound: None, effect: None }
}

/// An entry of `table`, which is one of [`TABLES`](super::kind::TABLES).
pub(super) fn kind(table: &str, name: &str) -> Kind {
    let (role, radius) = match table {
        "enemies" => (Role::Enemy(enemy().into()), 16),
        "pickups" => (Role::Pickup(Pickup::default()), 0),
        _ => (Role::Prop(None), 0),
    };
    Kind { sprite: Some(name.into()), radius, ..Kind::new(role) }
}

/// The radius of a prop that is given health and would otherwise have none.
pub(super) const BREAKABLE_RADIUS: i32 = 16;

fn enemy() -> Enemy {
    Enemy {
        health: 50,
        speed: Fixed(3 * Fixed::HALF.0),
        sight: 1024,
        hears: true,
        opens_doors: true,
        flinch: 50,
        flinch_ticks: 14,
        attacks: vec![attack(Delivery::Melee)],
        drops: None,
        score: 0,
        wound: None,
        alert_sound: None,
        pain_sound: None,
        death_sound: None,
    }
}
