//! The state of the simulation. Its serialised form is the body of a save, so a field that is added
//! needs a default, and one that is renamed keeps its stored name.

use std::collections::BTreeMap;

use glam::IVec2;
use serde::{Deserialize, Serialize};
use twinray_fixed::{Angle, Fixed, Random};
use twinray_level::{Difficulty, Pose, Screen, TileKind, TriggerEvent};

use crate::ids::LevelIds;
use crate::line::Line;
use crate::logic::{Conversation, LevelChanges};
use crate::remembered::RememberedLevel;
use crate::{
    Actor, Player, Playhead, PreparedLevel, ScreenFlash, SeenCells, Shake, Simulation, Tally,
};

/// Whether a save can leave `value` out.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The height of a shot in a flat level, which a save leaves out.
fn shot_height() -> i32 {
    Simulation::SHOT_HEIGHT
}

fn is_shot_height(height: &i32) -> bool {
    *height == shot_height()
}

/// Everything that ticks change. With the level and the inputs, it decides all that follows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// How many ticks have run, in any mode.
    pub tick: u64,
    /// How hard the game is.
    pub difficulty: Difficulty,
    pub(crate) random: Random,
    /// Whether the player has paused.
    pub paused: bool,
    /// The player.
    pub player: Player,
    /// What actions and a game's own code have stored.
    pub variables: BTreeMap<String, i64>,
    /// The state of the level that the player is in.
    #[serde(rename = "visit")]
    pub level: LevelState,
    /// The levels that the player has left, by saved name. The entry for the present level stays
    /// as it was on arrival, for a restart to go back to.
    #[serde(default)]
    pub(crate) remembered: BTreeMap<String, RememberedLevel>,
    /// What a restart goes back to. Only a format 1 save has none.
    #[serde(default)]
    pub(crate) checkpoint: Option<Checkpoint>,
    /// The statistics of each level as the player last left it, by saved name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) tallies: BTreeMap<String, Tally>,
    /// The saved name of the level that the player came from. A save goes on there if its own level
    /// has been deleted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub previous_level: Option<String>,
}

/// The player and the variables as they were on entering the level, or at a `checkpoint` action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    pub(crate) player: Player,
    pub(crate) variables: BTreeMap<String, i64>,
    /// The level as it was at that action.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) level: Option<Box<RememberedLevel>>,
    /// After that action, the checkpoint from entering the level. It is the way out of one that
    /// cannot be survived.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) entry: Option<Box<Self>>,
}

/// The mode of the simulation, which decides what a tick does. An earlier one takes precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Nothing runs.
    Paused,
    /// A dialog, a story screen or the tally is open, and nothing else runs.
    Dialog,
    /// Only the fade to another level runs.
    Transition,
    /// Nothing runs until a restart.
    Dead,
    /// Only the cutscene, the lights and the particles run.
    Cutscene,
    /// Everything runs.
    Playing,
}

impl Mode {
    /// What `twinray simulate` calls it.
    pub const fn name(self) -> &'static str {
        ["paused", "dialog", "transition", "dead", "cutscene", "playing"][self as usize]
    }
}

impl State {
    /// What the next tick will do.
    pub fn mode(&self) -> Mode {
        let level_state = &self.level;
        match () {
            () if self.paused => Mode::Paused,
            () if level_state.modal.is_some() => Mode::Dialog,
            () if level_state.transition.is_some() => Mode::Transition,
            () if self.player.health <= 0 => Mode::Dead,
            () if level_state.playhead.is_some() => Mode::Cutscene,
            () => Mode::Playing,
        }
    }

    /// How far the screen has faded, from 0 to 16.
    pub fn darkness(&self) -> u8 {
        let faded = self.level.transition.as_ref().map(|transition| transition.darkness);
        faded.or(self.level.playhead.as_ref().map(|playhead| playhead.darkness)).unwrap_or(0)
    }
}

/// The run-time state of one level: its things, doors, triggers and automap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelState {
    /// A hash of the parts of the level that the indices and cells here refer to.
    pub(crate) layout: u64,
    /// What those indices stand for. Only a format 1 save has none.
    #[serde(default)]
    pub(crate) ids: Option<LevelIds>,
    /// Where the player came in. `None` is the level's start.
    pub(crate) entry: Option<Pose>,
    /// The time of lights, particles and animations. It runs in play and in cutscenes.
    pub clock: u64,
    /// The ticks of play alone.
    pub played: u64,
    /// One for each of the level's things.
    pub actors: Vec<Actor>,
    /// The doors that are not as the level has them, in order of cell.
    #[serde(with = "crate::door_groups")]
    pub(crate) doors: Vec<DoorState>,
    /// The keys that its doors have used up. They are given back if the level has to start again.
    #[serde(default)]
    pub(crate) spent_keys: Vec<String>,
    /// The push walls that have been pushed.
    pub(crate) walls: Vec<PushWallState>,
    #[serde(rename = "missiles")]
    pub(crate) projectiles: Vec<ProjectileState>,
    /// Bursts of light, oldest first.
    pub flashes: Vec<Flash>,
    /// The traces of the last few attacks, oldest first.
    #[serde(rename = "strokes")]
    pub traces: Vec<AttackTrace>,
    /// One for each of the level's triggers, and then for each of the game's.
    #[serde(rename = "trips")]
    pub(crate) triggers: Vec<TriggerState>,
    /// One for each of the level's emitters.
    #[serde(rename = "taps")]
    pub(crate) emitters: Vec<EmitterState>,
    /// The cells that the automap shows.
    pub seen: SeenCells,
    /// The portal that does not fire until the player has left its cell.
    #[serde(rename = "disarmed")]
    pub(crate) disarmed_portal: Option<IVec2>,
    /// The portal that the player has stepped on, and leaves by once the triggers have run.
    #[serde(default)]
    pub(crate) portal: Option<IVec2>,
    /// The cutscene that starts as soon as play begins or resumes.
    #[serde(rename = "cued")]
    pub(crate) queued_cutscene: Option<usize>,
    /// Whether the tally comes up as soon as play resumes.
    pub(crate) is_over: bool,
    /// The message at the top of the screen.
    pub toast: Option<Toast>,
    /// The dialog or the tally that is open.
    #[serde(rename = "talk")]
    pub modal: Option<Modal>,
    #[serde(rename = "passage")]
    pub(crate) transition: Option<TransitionState>,
    /// The cutscene that is running.
    pub playhead: Option<Playhead>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) changes: LevelChanges,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) conversation: Conversation,
    /// Whether the game is over after the tally, whatever level might follow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) ends_game: bool,
    /// The damage from floors that has yet to be dealt, in 6,000ths.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) floor_damage: u64,
    /// The last shake of the view.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shake: Option<Shake>,
    /// The last flash of colour over the view.
    #[serde(default, skip_serializing_if = "is_default")]
    pub screen_flash: Option<ScreenFlash>,
}

impl LevelState {
    /// `prepared` as its file has it.
    pub(crate) fn new(prepared: &PreparedLevel, difficulty: Difficulty) -> Self {
        let level = &prepared.level;
        let mut doors = Vec::from_iter(level.cells.iter().filter_map(|(cell, &tile)| {
            let TileKind::Door { open: Fixed::ONE, latch, .. } =
                &level.tiles[usize::from(tile)].kind
            else {
                return None;
            };
            latch.closes_after.map(|_| DoorState::at_rest(cell, Fixed::ONE))
        }));
        doors.sort_unstable_by_key(|door| door.cell.to_array());
        Self {
            layout: prepared.layout(),
            ids: Some(prepared.ids()),
            doors,
            triggers: Vec::from_iter(prepared.logic.triggers.iter().map(|trigger| TriggerState {
                due: trigger.source.cause == TriggerEvent::Start,
                ..TriggerState::default()
            })),
            emitters: level
                .emitters
                .iter()
                .map(|source| EmitterState { on: source.on, starts: 0 })
                .collect(),
            seen: SeenCells::new(level.cells.size()),
            queued_cutscene: prepared.autoplay(),
            actors: (0..prepared.things().len())
                .map(|at| Actor::new(prepared, at, difficulty))
                .collect(),
            ..Self::default()
        }
    }
}

/// A door that has moved or been unlocked, or that closes by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DoorState {
    pub(crate) cell: IVec2,
    pub(crate) open: Fixed,
    /// How far open it is heading for.
    pub(crate) goal: Fixed,
    pub(crate) unlocked: bool,
    /// How many ticks it has been wide open.
    pub(crate) held: u32,
}

/// A push wall that has been pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PushWallState {
    pub(crate) home: IVec2,
    /// How far it has slid, in cells.
    pub(crate) offset: Fixed,
}

/// The source of an attack: the player's weapon, or one of an enemy's attacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Attacker {
    Weapon(String),
    Enemy { thing: usize, attack: usize },
}

/// A projectile in the air.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ProjectileState {
    /// A number that no other projectile in the air has. It grows along the list.
    pub(crate) serial: u32,
    #[serde(rename = "origin")]
    pub(crate) attacker: Attacker,
    pub(crate) point: IVec2,
    #[serde(default = "shot_height", skip_serializing_if = "is_shot_height")]
    pub(crate) height: i32,
    pub(crate) heading: Angle,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) slope: Fixed,
    /// How far it has flown, in world units.
    pub(crate) flown: i32,
}

impl ProjectileState {
    /// The line that it flies on from here.
    pub(crate) fn line(&self) -> Line {
        Line { origin: self.point.extend(self.height), heading: self.heading, slope: self.slope }
    }
}

/// A burst of light that dies out by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flash {
    /// What caused it.
    pub kind: FlashKind,
    /// Its point, in 16.16 cells.
    pub position: IVec2,
    /// Its height.
    #[serde(default = "shot_height", skip_serializing_if = "is_shot_height")]
    pub height: i32,
    /// The clock when it began.
    pub tick: u64,
}

/// The cause of a flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FlashKind {
    /// Small, and gone in a tenth of a second.
    Muzzle,
    /// Large, and gone in half a second.
    Explosion,
}

impl FlashKind {
    /// How many ticks it lasts.
    pub const fn life(self) -> u64 {
        match self {
            Self::Muzzle => 6,
            Self::Explosion => 30,
        }
    }
}

/// A tracer or a melee arc, which is drawn for a few ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttackTrace {
    /// What made it.
    pub kind: AttackTraceKind,
    /// The attacker's point.
    pub from: IVec2,
    /// Where a shot ended, or the middle of a blade's arc.
    pub to: IVec2,
    /// The height of `from`.
    #[serde(default = "shot_height", skip_serializing_if = "is_shot_height")]
    pub from_height: i32,
    /// The height of `to`.
    #[serde(default = "shot_height", skip_serializing_if = "is_shot_height")]
    pub to_height: i32,
    /// The clock when it was made.
    pub tick: u64,
}

impl AttackTrace {
    /// How many ticks one lasts.
    pub const LIFE: u64 = 8;
}

/// The kind of an [`AttackTrace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AttackTraceKind {
    /// A hitscan shot.
    Tracer,
    /// A blow that swept this far to either side.
    Arc(Angle),
}

/// The run-time state of a trigger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TriggerState {
    /// Whether its condition was true in the last tick.
    pub(crate) held: bool,
    /// Whether it is waiting to fire.
    pub(crate) due: bool,
    pub(crate) fired: bool,
    /// What an action has made it. With `None`, it is as its file has it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) enabled: Option<bool>,
    /// The tick of play that its timer counts from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) timer_start: u64,
}

/// The run-time state of one of a level's emitters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct EmitterState {
    pub(crate) on: bool,
    /// How many times it has been started afresh.
    pub(crate) starts: u16,
}

/// A short message that is shown for a few seconds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Toast {
    /// What it says.
    pub text: String,
    /// How many more ticks of play it is shown for.
    pub left: u32,
}

impl Toast {
    /// One that is shown for long enough to read `text`.
    pub(crate) fn new(text: String) -> Self {
        Self { left: (120 + 3 * text.chars().count()).min(900) as u32, text }
    }
}

/// A panel that stops play while it is open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Modal {
    /// A dialog.
    Dialog {
        /// Its name in the level. `None` is a talker who has none.
        name: Option<String>,
        /// The page that is shown, counting from 0.
        page: usize,
    },
    /// The level's tally.
    Tally,
    /// Story screens.
    Story {
        /// The one that is shown, and those that follow, with their variables filled in.
        screens: Vec<Screen>,
        /// Whether they follow the tally, and so lead out of the level.
        is_outro: bool,
    },
}

/// A change of level that is under way, with its fade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TransitionState {
    /// Where it leads, or `None` once the level is loaded and the screen is brightening.
    pub(crate) destination: Option<Destination>,
    pub(crate) darkness: u8,
}

/// The level and the pose that a transition leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Destination {
    /// Its saved name.
    #[serde(rename = "file")]
    pub(crate) level: String,
    /// Where the player arrives. `None` is the level's start.
    pub(crate) arrival: Option<Pose>,
    pub(crate) fade: bool,
    /// Whether an action asked for it, and not a portal or the tally.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_action: bool,
}
