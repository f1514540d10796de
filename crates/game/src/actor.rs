//! The run-time state of one thing.

use glam::IVec2;
use serde::{Deserialize, Serialize};
use twinray_fixed::Angle;
use twinray_level::{Difficulty, ThingRole};

use crate::simulation::percent;
use crate::state::is_default;
use crate::{Elevation, Position, PreparedLevel};

/// The run-time state of one of a level's things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actor {
    /// What it is doing.
    pub activity: Activity,
    /// How many playing ticks it has been doing that.
    pub age: u32,
    /// The middle of its body.
    pub position: Position,
    /// Its height above the floor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: Elevation,
    /// The way that it faces.
    pub angle: Angle,
    /// The health of an enemy or a breakable prop.
    pub health: i32,
    /// Whether it moved in its last tick.
    pub(crate) walking: bool,
    /// Ticks until it may attack.
    pub(crate) cooldown: u32,
    /// The index of the patrol point that it is heading for.
    pub(crate) waypoint: usize,
    /// How many ticks something has been in its way.
    pub(crate) stuck: u32,
    /// The direction in which it is stepping round an obstacle, and for how many more ticks.
    pub(crate) detour: Option<(Angle, u32)>,
}

/// What a thing is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// It has been taken, has not been dropped yet, or appears only on a harder difficulty.
    #[default]
    Absent,
    /// The state that a thing starts in. An enemy keeps watch, or patrols.
    Resting,
    /// A switch that has been thrown.
    On,
    /// An enemy that is after the player.
    Chasing,
    /// An enemy in the attack of this index.
    Attacking(usize),
    /// An enemy that has been hurt.
    Flinching,
    /// A prop that is about to break.
    Breaking,
    /// A corpse or wreckage.
    Dead,
    /// It is not there until an action spawns it.
    Hidden,
}

impl Actor {
    /// The thing `index` as the level has it.
    pub(crate) fn new(prepared: &PreparedLevel, index: usize, difficulty: Difficulty) -> Self {
        let (thing, difficulty_scale) =
            (&prepared.things()[index], prepared.rules.difficulties[difficulty as usize]);
        let is_there = index < prepared.level.things.len() && thing.from_difficulty <= difficulty;
        Self {
            activity: match (is_there, thing.hidden) {
                (true, false) => Activity::Resting,
                (true, true) => Activity::Hidden,
                (false, _) => Activity::Absent,
            },
            position: Position::at(thing.position),
            elevation: Elevation { altitude: prepared.starting_altitude(index), speed: 0 },
            angle: thing.angle,
            health: match &prepared.kind(index).role {
                ThingRole::Enemy(enemy) => {
                    percent(enemy.health, difficulty_scale.enemy_health).max(1)
                }
                ThingRole::Prop(Some(breakable)) => breakable.health,
                _ => 0,
            },
            ..Self::default()
        }
    }

    /// Whether it is in the level, and neither dead nor broken.
    pub fn is_active(&self) -> bool {
        !matches!(self.activity, Activity::Absent | Activity::Dead | Activity::Hidden)
    }

    pub(crate) fn begin(&mut self, activity: Activity) {
        (self.activity, self.age) = (activity, 0);
    }

    pub(crate) fn point(&self) -> IVec2 {
        self.position.point()
    }
}
