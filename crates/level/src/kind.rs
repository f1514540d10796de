//! What a thing is to the game.

use std::collections::BTreeMap;

use glam::IVec2;
use twinray_fixed::{Fixed, Rgb};

use crate::{Attack, Blast, Thing};

/// One kind of thing. Its looks are what a thing of the kind has unless the level says otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    /// What it does.
    pub role: Role,
    /// Its sheet. Only the decoration has none.
    pub sprite: Option<String>,
    /// Its height in cells.
    pub scale: Fixed,
    /// How far it is above the floor.
    pub lift: i32,
    /// Multiplies its colours.
    pub tint: Rgb,
    /// Half the side of the square that stops bodies and shots, to [`MAX_BODY_RADIUS`]. With 0,
    /// nothing is stopped. An enemy's and a breakable prop's is at least 1.
    ///
    /// [`MAX_BODY_RADIUS`]: crate::limits::MAX_BODY_RADIUS
    pub radius: i32,
    /// The effect that rides on it.
    pub effect: Option<String>,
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
    /// A kind with no sheet that stops nothing.
    pub fn new(role: Role) -> Self {
        let (scale, tint) = (Fixed::ONE, Rgb::WHITE);
        Self { role, sprite: None, scale, lift: 0, tint, radius: 0, effect: None }
    }

    /// A thing of this kind, which is called `name`, with the kind's looks.
    pub fn thing(&self, name: &str, position: IVec2) -> Thing {
        let plain = Thing::new(self.sprite.clone().unwrap_or_default(), position);
        Thing { kind: name.into(), scale: self.scale, lift: self.lift, tint: self.tint, ..plain }
    }
}

/// What things of a kind do. A sheet's states that are named here are shown if it has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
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

/// What breaks a prop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakable {
    /// At least 1.
    pub health: i32,
    /// What happens then.
    pub blast: Option<Blast>,
}

/// How one kind of enemy behaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enemy {
    /// At least 1.
    pub health: i32,
    /// Units a tick in a chase, from 0 to 16. It patrols at half of that.
    pub speed: Fixed,
    /// How far it sees, in the half-circle that it faces.
    pub sight: i32,
    /// Whether noise wakes it.
    pub hears: bool,
    /// Whether it opens doors that are not locked.
    pub opens_doors: bool,
    /// The chance, in hundredths, that a hit makes it flinch.
    pub flinch: i32,
    /// How long a flinch lasts.
    pub flinch_ticks: u32,
    /// It uses the first whose range the player is in.
    pub attacks: Vec<Attack>,
    /// The kind of pickup that it leaves.
    pub drops: Option<String>,
    /// What killing it scores.
    pub score: i32,
    /// The effect where it is hit.
    pub wound: Option<String>,
    /// What is heard when it notices the player.
    pub alert_sound: Option<String>,
    /// What is heard when it flinches.
    pub pain_sound: Option<String>,
    /// What is heard when it dies.
    pub death_sound: Option<String>,
}

/// What a pickup gives. It stays on the floor while none of that is of any use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pickup {
    /// The toast when it is taken. With none, it is taken quietly.
    pub message: Option<String>,
    /// Health.
    pub health: i32,
    /// Rounds of each kind of ammunition.
    pub ammo: BTreeMap<String, i32>,
    /// A key.
    pub key: Option<String>,
    /// A weapon, which is taken in hand if it is new.
    pub weapon: Option<String>,
    /// Points. A pickup that scores is counted as treasure.
    pub score: i32,
    /// What is heard.
    pub sound: Option<String>,
}
