//! Kinds of thing: enemies, pickups and props.

use std::collections::BTreeMap;

use glam::IVec2;
use twinray_fixed::{Fixed, Rgb};

use crate::limits::*;
use crate::record::{Layout, Property, Record, Reference, Visitor, record};
use crate::{Action, Attack, AttackKind, BODY_HEIGHT, Blast, Thing};

record! {
    /// One kind of thing. It gives its things their default appearance, which a level can override.
    pub struct Kind as kind {
        /// The sprite that shows its things.
        sprite: Option<String> = None, refers_to(Reference::Sprite), file_name();
        /// The height of its things, in cells.
        scale: Fixed = Fixed::ONE, range(SCALE), unit("cells");
        /// The height of its things above the floor.
        lift: i32 = 0, range(-MAX_LIFT..=MAX_LIFT), unit("units");
        /// The colour that the sprite is multiplied by.
        tint: Rgb = Rgb::WHITE;
        /// The particle effect that is attached to its things.
        effect: Option<String> = None, refers_to(Reference::Effect);
        /// What its things do.
        role: ThingRole = ThingRole::Prop(None), via(ThingRole::describe)
            => if kind.radius == 0 && kind.role.has_health() { kind.radius = Kind::BODY_RADIUS };
        /// Half the width of its collision square, which blocks bodies and shots. With 0, it blocks
        /// nothing.
        radius: i32 = 0, range(0..=MAX_BODY_RADIUS), at_least(i32::from(kind.role.has_health())),
            unit("units");
        /// The actions that run when the player uses one of its things.
        on_use: Vec<Action> = Vec::new(), actions(), layout(Layout::Inline), section("On use");
        /// The actions that run when one of its things is killed or broken.
        on_death: Vec<Action> = Vec::new(), actions(), layout(Layout::Inline), section("On death"),
            only_for("an enemy or a prop with health", kind.role.has_health());
    }
}

/// The names of the kinds that every game has, which are those of EBLN's sprites.
#[expect(missing_docs, reason = "each is its own name")]
impl Kind {
    pub const DECORATION: &str = "decoration";
    pub const ENEMY: &str = "enemy";
    pub const HEALTH: &str = "health";
    pub const AMMO: &str = "ammo";
    pub const KEY: &str = "key";
    pub const SWITCH: &str = "switch";
    pub const TREASURE: &str = "treasure";
    pub const TALKER: &str = "talker";
    pub const BARREL: &str = "barrel";
}

impl Kind {
    /// The kinds that no file can change.
    pub const FIXED: [&str; 3] = [Self::DECORATION, Self::SWITCH, Self::TALKER];
    /// The default radius of a kind that has health.
    const BODY_RADIUS: i32 = 16;

    /// A kind with no sprite that stops nothing.
    pub fn new(role: ThingRole) -> Self {
        Self { role, ..Self::default() }
    }

    /// A kind with the defaults of a new entry of `game.toml` that is called `name`.
    pub fn named(name: &str, role: ThingRole) -> Self {
        let radius = if role.has_health() { Self::BODY_RADIUS } else { 0 };
        Self { sprite: Some(name.into()), radius, ..Self::new(role) }
    }

    /// Whether it is a pickup that the player carries.
    pub fn is_item(&self) -> bool {
        matches!(&self.role, ThingRole::Pickup(pickup) if pickup.carried)
    }

    /// A new thing of this kind, which is called `name`.
    pub fn thing(&self, name: &str, position: IVec2) -> Thing {
        let plain = Thing::new(self.sprite.clone().unwrap_or_default(), position);
        Thing { kind: name.into(), scale: self.scale, lift: self.lift, tint: self.tint, ..plain }
    }

    /// The name of the kind that `thing`, which is of this kind, drops.
    pub fn dropped_by<'a>(&'a self, thing: &'a Thing) -> Option<&'a String> {
        match &self.role {
            ThingRole::Enemy(enemy) => thing.drops.as_ref().or(enemy.drops.as_ref()),
            _ => thing.drops.as_ref(),
        }
    }
}

/// What things of a kind do. The states that are named here are shown if the sprite has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ThingRole {
    /// Stands there. One that can be broken shows `die` afterwards, or else is gone.
    Prop(Option<Breakable>),
    /// Fights, with `idle`, `walk`, `attack`, `pain` and `die`.
    Enemy(Box<Enemy>),
    /// Is taken by walking over it.
    Pickup(Pickup),
    /// Toggles when it is used, between its own state and `on`.
    Switch,
    /// Opens its dialog when it is used.
    Talker,
}

impl ThingRole {
    /// Whether things with this role can be hurt and destroyed.
    pub fn has_health(&self) -> bool {
        matches!(self, Self::Enemy(_) | Self::Prop(Some(_)))
    }

    /// The table of `game.toml` that lists the kinds with this role.
    pub fn table(&self) -> &'static str {
        match self {
            Self::Enemy(_) => "enemies",
            Self::Pickup(_) => "pickups",
            Self::Prop(_) | Self::Switch | Self::Talker => "props",
        }
    }

    fn describe(&mut self, _: Property, visitor: &mut Visitor<'_>) -> bool {
        match self {
            Self::Enemy(enemy) => enemy.describe(visitor),
            Self::Pickup(pickup) => pickup.describe(visitor),
            Self::Prop(breakable) => {
                let mut shown = breakable.take().unwrap_or_default();
                let is_set = shown.describe(visitor);
                *breakable = (shown.health != 0).then_some(shown);
                is_set
            }
            Self::Switch | Self::Talker => false,
        }
    }
}

record! {
    /// How a prop breaks.
    pub struct Breakable as prop {
        /// The damage that breaks it. With 0, it cannot be broken.
        health: i32 = 0, range(0..=MAX_AMOUNT), section("Breaking");
        /// The explosion when it breaks.
        blast: Option<Blast> = None, section("Breaking"),
            only_for("a prop that can be broken; give it health", prop.health != 0);
    }
}

record! {
    /// How one kind of enemy behaves.
    pub struct Enemy as enemy {
        /// Its health, before the difficulty scales it.
        health: i32 = 50, range(1..=MAX_AMOUNT), section("Behaviour");
        /// Its speed in a chase. It patrols at half of this.
        speed: Fixed = Fixed(3 * Fixed::HALF.0), range(0..=MAX_ENEMY_SPEED), unit("units a tick"),
            section("Behaviour");
        /// How far it sees, in the half-circle that it faces.
        sight: i32 = 1024, range(0..=MAX_REACH), unit("units"), section("Behaviour");
        /// Whether noise wakes it.
        hears: bool = true, section("Behaviour");
        /// Whether it opens doors that are not locked.
        opens_doors: bool = true, section("Behaviour");
        /// The headroom that it needs.
        height: i32 = BODY_HEIGHT, range(1..=MAX_HEIGHT), unit("units"), section("Behaviour"),
            since(2);
        /// Whether it flies. It then keeps its `lift` above the player's feet, and falls when it dies.
        flies: bool = false, section("Behaviour"), since(2);
        /// The chance that a hit makes it flinch.
        flinch: i32 = 50, range(0..=100), unit("%"), section("Behaviour");
        /// How long a flinch lasts.
        flinch_ticks: u32 = 14, range(0..=MAX_TICKS), unit("ticks"), section("Behaviour");
        /// The pickup that it leaves when it dies.
        drops: Option<String> = None, refers_to(Reference::Pickup), section("Behaviour");
        /// The points for killing it.
        score: i32 = 0, range(0..=MAX_AMOUNT), section("Behaviour");
        /// The effect that plays where it is hit.
        wound: Option<String> = None, refers_to(Reference::Effect), section("Behaviour");
        /// The sound that plays when it notices the player.
        alert_sound: Option<String> = None, refers_to(Reference::Sound), file_name(),
            section("Sounds");
        /// The sound that plays when it flinches.
        pain_sound: Option<String> = None, refers_to(Reference::Sound), file_name(),
            section("Sounds");
        /// The sound that plays when it dies.
        death_sound: Option<String> = None, refers_to(Reference::Sound), file_name(),
            section("Sounds");
        /// Its attacks. It uses the first whose range the player is in.
        attacks: Vec<Attack> = vec![Attack::new(AttackKind::Melee)], count(0..=MAX_ATTACKS),
            layout(Layout::Sections), section("Attacks");
        /// The label of the bar that shows its health while it is chasing the player.
        health_bar: Option<String> = None, prose(), section("Boss"), since(2);
        /// The actions that run as it loses health.
        phases: Vec<Phase> = Vec::new(), count(0..=MAX_PHASES), layout(Layout::Rows),
            section("Boss"), since(2);
    }
}

record! {
    /// Actions that run when an enemy's health falls to a given share, if it survives.
    pub struct Phase as phase {
        /// The share of its full health at which the phase starts.
        health: i32 = 50, required(), range(1..=99), unit("%");
        /// The actions that run.
        actions: Vec<Action> = Vec::new(), actions(), layout(Layout::Inline);
    }
}

record! {
    /// What a pickup gives. It stays on the floor while the player cannot carry any of it.
    pub struct Pickup as pickup {
        /// The health that it restores.
        health: i32 = 0, range(0..=MAX_AMOUNT), section("Gives");
        /// The rounds that it gives of each kind of ammunition.
        ammo: BTreeMap<String, i32> = BTreeMap::new(), refers_to(Reference::Ammo),
            range(0..=MAX_AMOUNT), unit("rounds"), section("Gives");
        /// The key that it gives.
        key: Option<String> = None, refers_to(Reference::Key), section("Gives");
        /// The weapon that it gives. The player switches to a weapon that is new.
        weapon: Option<String> = None, refers_to(Reference::Weapon), section("Gives");
        /// The points that it gives. A pickup that scores is counted as treasure.
        score: i32 = 0, range(0..=MAX_AMOUNT), section("Gives");
        /// Whether it is an item, which the player carries and the HUD counts.
        carried: bool = false, section("Gives"), since(2);
        /// The toast that is shown when it is taken.
        message: Option<String> = None, prose(), section("Gives");
        /// The sound that plays when it is taken.
        sound: Option<String> = None, refers_to(Reference::Sound), file_name(), section("Gives");
        /// The actions that run when the player picks one up.
        on_pickup: Vec<Action> = Vec::new(), actions(), layout(Layout::Inline), section("On pickup");
    }
}
