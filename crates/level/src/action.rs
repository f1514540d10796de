//! Actions: the one list of things that triggers, cutscenes, dialogs and kinds of thing can do.
//!
//! An action refers to the parts of a level by name, so that one in `game.toml` works in any level.
//! A name or a cell is `None` until its author has chosen one. The action then does nothing, as it
//! does in a level that lacks the name.

use glam::IVec2;
use serde::{Deserialize, Serialize};
use twinray_fixed::{Angle, Rgb};
use twinray_grid::Rect;

use crate::limits::*;
use crate::record::{
    Layout, Property, Record, Reference, Tag, Visitor, record, reflect_record, words,
};
use crate::{Condition, Operand, Pose, Screen, Tile};

/// One step of a list of actions. Durations are in ticks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`describe` has the help of each variant's keys")]
pub enum Action {
    Set { variable: Option<String>, value: Operand },
    Add { variable: Option<String>, value: Operand },
    Door(DoorChange, Option<IVec2>),
    Spawn { name: Option<String>, revives: bool },
    Remove(Option<String>),
    Wake(Option<String>),
    MoveThing { name: Option<String>, position: IVec2 },
    HurtThing { name: Option<String>, amount: i32 },
    Give { kind: Option<String>, count: i32 },
    Take { kind: Option<String>, count: i32 },
    Hurt(i32),
    Heal(i32),
    Teleport { position: IVec2, angle: Option<Angle> },
    SetTile { cell: Option<IVec2>, size: IVec2, tile: Box<Tile> },
    MoveHeight(Plane, HeightMove),
    SwitchLight { name: Option<String>, on: bool },
    FadeLight { name: Option<String>, to: i32, duration: u32 },
    Emitter { name: Option<String>, on: bool },
    Sound(Option<String>),
    Music(Option<String>),
    Message(String),
    Dialog(Option<String>),
    Cutscene(Option<String>),
    Screen(Screen),
    Shake { strength: i32, duration: u32 },
    Flash { colour: Rgb, duration: u32 },
    Wait(u32),
    If { conditions: Vec<Condition>, then: Vec<Self>, otherwise: Vec<Self> },
    Run(Option<String>),
    Enable { name: Option<String>, on: bool },
    Checkpoint,
    GoToLevel { level: Option<String>, arrival: Option<Pose> },
    EndLevel,
    EndGame,
}

/// What an action does to a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorChange {
    /// Unlocks it for good, and opens it.
    Open,
    /// Closes it, once nobody is in the way.
    Close,
    /// Stops the use key, keys and switches from moving it.
    Lock,
    /// Makes it a plain door.
    Unlock,
}

/// The floor or the ceiling of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Plane {
    /// The floor.
    Floor,
    /// The ceiling.
    Ceiling,
}

record! {
    /// The settings of an action that moves a floor or a ceiling.
    #[derive(Copy)]
    pub struct HeightMove as movement {
        /// The top left cell.
        cell: Option<IVec2> = None, required(), refers_to(Reference::Cell), range(0..=MAX_SIDE - 1);
        /// The width and the height, in cells.
        size: IVec2 = IVec2::ONE, range(1..=MAX_CHANGED_SIDE);
        /// The height to move to. A floor stops at its ceiling, and a ceiling at its floor.
        to: i32 = 0, required(), range(HEIGHT), unit("units");
        /// How long the move takes, unless a body blocks it. Later actions do not wait for it.
        duration: u32 = 60, range(0..=MAX_TICKS), unit("ticks");
        /// The damage that it does to a body that blocks it. With 0, it waits harmlessly.
        damage: i32 = 0, range(0..=MAX_AMOUNT), unit("a second");
    }
}

impl HeightMove {
    /// The cells that it names, some of which may be outside the level.
    pub fn area(&self) -> Rect {
        self.cell.map_or(Rect::default(), |cell| Rect::from_size(cell, self.size))
    }
}

words!(Action {
    "message": Self::Message(_) => Self::Message(String::new()),
    "set": Self::Set { .. } => Self::Set { variable: None, value: Operand::Number(1) },
    "add": Self::Add { .. } => Self::Add { variable: None, value: Operand::Number(1) },
    "open": Self::Door(DoorChange::Open, _) => Self::Door(DoorChange::Open, None),
    "close": Self::Door(DoorChange::Close, _) => Self::Door(DoorChange::Close, None),
    "lock": Self::Door(DoorChange::Lock, _) => Self::Door(DoorChange::Lock, None),
    "unlock": Self::Door(DoorChange::Unlock, _) => Self::Door(DoorChange::Unlock, None),
    "spawn": Self::Spawn { .. } => Self::Spawn { name: None, revives: false },
    "remove": Self::Remove(_) => Self::Remove(None),
    "wake": Self::Wake(_) => Self::Wake(None),
    "move_thing": Self::MoveThing { .. } => Self::MoveThing { name: None, position: IVec2::ZERO },
    "hurt_thing": Self::HurtThing { .. } => Self::HurtThing { name: None, amount: 10 },
    "give": Self::Give { .. } => Self::Give { kind: None, count: 1 },
    "take": Self::Take { .. } => Self::Take { kind: None, count: 1 },
    "hurt": Self::Hurt(_) => Self::Hurt(10),
    "heal": Self::Heal(_) => Self::Heal(10),
    "teleport": Self::Teleport { .. } => Self::Teleport { position: IVec2::ZERO, angle: None },
    "set_tile": Self::SetTile { .. } => {
        Self::SetTile { cell: None, size: IVec2::ONE, tile: Box::default() }
    },
    "move_floor": Self::MoveHeight(Plane::Floor, _) => {
        Self::MoveHeight(Plane::Floor, HeightMove::default())
    },
    "move_ceiling": Self::MoveHeight(Plane::Ceiling, _) => {
        Self::MoveHeight(Plane::Ceiling, HeightMove::default())
    },
    "switch_light": Self::SwitchLight { .. } => Self::SwitchLight { name: None, on: true },
    "fade_light": Self::FadeLight { .. } => Self::FadeLight { name: None, to: 0, duration: 60 },
    "start_emitter": Self::Emitter { on: true, .. } => Self::Emitter { name: None, on: true },
    "stop_emitter": Self::Emitter { on: false, .. } => Self::Emitter { name: None, on: false },
    "sound": Self::Sound(_) => Self::Sound(None),
    "music": Self::Music(_) => Self::Music(None),
    "dialog": Self::Dialog(_) => Self::Dialog(None),
    "cutscene": Self::Cutscene(_) => Self::Cutscene(None),
    "screen": Self::Screen(_) => Self::Screen(Screen::default()),
    "shake": Self::Shake { .. } => Self::Shake { strength: 50, duration: 30 },
    "flash": Self::Flash { .. } => Self::Flash { colour: Rgb::WHITE, duration: 30 },
    "wait": Self::Wait(_) => Self::Wait(60),
    "if": Self::If { .. } => {
        Self::If { conditions: Vec::new(), then: Vec::new(), otherwise: Vec::new() }
    },
    "run": Self::Run(_) => Self::Run(None),
    "enable": Self::Enable { on: true, .. } => Self::Enable { name: None, on: true },
    "disable": Self::Enable { on: false, .. } => Self::Enable { name: None, on: false },
    "checkpoint": Self::Checkpoint => Self::Checkpoint,
    "go_to_level": Self::GoToLevel { .. } => Self::GoToLevel { level: None, arrival: None },
    "end_level": Self::EndLevel => Self::EndLevel,
    "end_game": Self::EndGame => Self::EndGame,
});

reflect_record!(Action = Self::Message(String::new()));

impl Record for Action {
    fn describe(&mut self, visitor: &mut Visitor<'_>) -> bool {
        let is_other =
            Property::new("do", "The action to run.").required().tag(Tag::Word, self, visitor);
        self.describe_keys(visitor);
        is_other
    }
}

impl Property {
    /// It is a list of actions.
    pub(crate) const fn actions(self) -> Self {
        self.count(0..=MAX_ACTIONS).layout(Layout::Rows).since(2)
    }
}

fn required(key: &'static str, help: &'static str) -> Property {
    Property::new(key, help).required()
}

fn duration(help: &'static str) -> Property {
    Property::new("duration", help).range(0..=MAX_TICKS).unit("ticks")
}

impl Action {
    /// The name that stands for the thing whose use, pickup or death started the actions.
    pub const SUBJECT: &str = "self";

    /// Every action in `actions` in order, including those in the branches of an `if`.
    pub fn all_in(actions: &[Self]) -> impl Iterator<Item = &Self> {
        let mut lists = vec![actions.iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(action) = lists.last_mut()?.next() else {
                    lists.pop();
                    continue;
                };
                if let Self::If { then, otherwise, .. } = action {
                    lists.extend([otherwise.iter(), then.iter()]);
                }
                return Some(action);
            }
        })
    }

    /// Whether it takes the player out of the level.
    pub fn leaves_level(&self) -> bool {
        matches!(self, Self::GoToLevel { .. } | Self::EndLevel | Self::EndGame)
    }

    /// Visits every key except `do`.
    pub(crate) fn describe_keys(&mut self, visitor: &mut Visitor<'_>) {
        self.describe_names(visitor);
        self.describe_values(visitor);
    }

    /// Visits the key that names what the action acts on. It comes before the others.
    fn describe_names(&mut self, visitor: &mut Visitor<'_>) {
        let name = |help, reference| required("name", help).refers_to(reference);
        let (property, value) = match self {
            Self::Set { variable, .. } | Self::Add { variable, .. } => {
                let help = "The variable. It starts at 0, and keeps its value between levels.";
                (required("variable", help).refers_to(Reference::WrittenVariable), variable)
            }
            Self::Spawn { name: things, .. }
            | Self::Remove(things)
            | Self::Wake(things)
            | Self::MoveThing { name: things, .. }
            | Self::HurtThing { name: things, .. } => {
                let help =
                    "The name of the things. `self` is the one that was used, taken or killed.";
                (name(help, Reference::ThingName), things)
            }
            Self::Give { kind, .. } | Self::Take { kind, .. } => {
                let help = "The kind of pickup whose contents are given or taken.";
                (required("kind", help).refers_to(Reference::Pickup), kind)
            }
            Self::SwitchLight { name: lights, .. } | Self::FadeLight { name: lights, .. } => {
                (name("The name of the lights.", Reference::LightName), lights)
            }
            Self::Emitter { name: emitters, .. } => {
                (name("The name of the emitters.", Reference::EmitterName), emitters)
            }
            Self::Sound(sound) => (name("The sound.", Reference::Sound).file_name(), sound),
            Self::Music(sound) => {
                let help = "The new music, which loops. With none, the music stops.";
                (Property::new("name", help).refers_to(Reference::Sound).file_name(), sound)
            }
            Self::Dialog(dialog) => (name("The dialog.", Reference::Dialog), dialog),
            Self::Cutscene(cutscene) => (name("The cutscene.", Reference::CutsceneName), cutscene),
            Self::Run(triggers) | Self::Enable { name: triggers, .. } => {
                (name("The name of the triggers.", Reference::TriggerName), triggers)
            }
            Self::GoToLevel { level, .. } => {
                let help = "The file of the level.";
                (required("level", help).refers_to(Reference::Level).file_name(), level)
            }
            _ => return,
        };
        property.visit(value, visitor);
    }

    fn describe_values(&mut self, visitor: &mut Visitor<'_>) -> bool {
        let position =
            |help| required("position", help).refers_to(Reference::Position).coordinates();
        match self {
            Self::Set { value, .. } | Self::Add { value, .. } => {
                required("value", "A number, or another variable.").visit(value, visitor)
            }
            Self::Door(_, cell) => {
                required("cell", "The door's cell.").refers_to(Reference::Door).visit(cell, visitor)
            }
            Self::Spawn { revives, .. } => {
                Property::new("revives", "Whether things that were killed or taken come back too.")
                    .visit(revives, visitor)
            }
            Self::MoveThing { position: to, .. } => {
                position("Where the things are put, in units.").visit(to, visitor)
            }
            Self::Hurt(amount) | Self::Heal(amount) | Self::HurtThing { amount, .. } => {
                required("amount", "The amount of health. The difficulty does not scale it.")
                    .range(0..=MAX_AMOUNT)
                    .visit(amount, visitor)
            }
            Self::Give { count, .. } | Self::Take { count, .. } => {
                Property::new("count", "How many of that pickup.")
                    .range(1..=MAX_COUNT)
                    .visit(count, visitor)
            }
            Self::Teleport { position: to, angle } => {
                position("Where the player is put, in units.").visit(to, visitor)
                    | Property::new("angle", "The new direction. With none, it does not change.")
                        .visit(angle, visitor)
            }
            Self::SetTile { cell, size, tile } => {
                required("cell", "The top left cell.")
                    .refers_to(Reference::Cell)
                    .range(0..=MAX_SIDE - 1)
                    .visit(cell, visitor)
                    | Property::new("size", "The width and the height, in cells.")
                        .range(1..=MAX_CHANGED_SIDE)
                        .visit(size, visitor)
                    | required(
                        "tile",
                        "The new tile. If it names no floor or ceiling, the old ones stay.",
                    )
                    .visit(tile, visitor)
            }
            Self::MoveHeight(_, movement) => movement.describe(visitor),
            Self::SwitchLight { on, .. } => {
                required("on", "Whether the lights are switched on.").visit(on, visitor)
            }
            Self::FadeLight { to, duration: ticks, .. } => {
                required("to", "The brightness to fade to, as a share of each light's own.")
                    .range(0..=100)
                    .unit("%")
                    .visit(to, visitor)
                    | duration("How long the fade takes.").required().visit(ticks, visitor)
            }
            Self::Message(text) => {
                required("text", "The message, which is shown for a few seconds.")
                    .prose()
                    .visit(text, visitor)
            }
            Self::Screen(screen) => screen.describe(visitor),
            Self::Shake { strength, duration: ticks } => {
                Property::new("strength", "How far the view moves at first.")
                    .range(0..=100)
                    .visit(strength, visitor)
                    | duration("How long the shake takes to fade.").visit(ticks, visitor)
            }
            Self::Flash { colour, duration: ticks } => {
                Property::new("colour", "The colour that covers the view.").visit(colour, visitor)
                    | duration("How long the flash takes to fade.").visit(ticks, visitor)
            }
            Self::Wait(ticks) => {
                duration("How long the later actions wait.").required().visit(ticks, visitor)
            }
            Self::If { conditions, then, otherwise } => {
                required("if", "The conditions, which must all hold.")
                    .conditions()
                    .visit(conditions, visitor)
                    | Property::new("then", "The actions that run if the conditions hold.")
                        .actions()
                        .visit(then, visitor)
                    | Property::new("else", "The actions that run if a condition fails.")
                        .actions()
                        .visit(otherwise, visitor)
            }
            Self::GoToLevel { arrival, .. } => Property::new(
                "arrival",
                "Where the player arrives. With none, at the level's start.",
            )
            .visit(arrival, visitor),
            _ => false,
        }
    }
}
