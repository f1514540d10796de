//! Cutscenes and their commands.

use std::sync::LazyLock;

use glam::IVec2;
use twinray_effects::Curve;
use twinray_fixed::{Angle, Fixed};

use crate::limits::{MAX_COMMANDS, MAX_DARKNESS, MAX_DURATION, MAX_LIFT, MAX_STRINGS};
use crate::record::{
    Choice, CurveKind, Layout, Property, Reference, Reflect, Tag, Visitor, record,
};
use crate::{Action, EYE_HEIGHT};

record! {
    /// A list of timed commands that take control from the player.
    pub struct Cutscene as cutscene {
        /// The name that triggers and actions use for it. It may be empty.
        name: String = String::new();
        /// Whether it starts when the player first enters the level. If several have this, only the
        /// first starts.
        autoplay: bool = false;
        /// Whether the player stays where they were. Otherwise they move to the camera's last
        /// position.
        leaves_player: bool = false;
        /// Whether skipping it runs all its remaining commands at once. Otherwise only their
        /// actions run.
        skips_to_end: bool = false;
        /// Its subtitles and the names of its sounds, in the order that an EBLN room stores them.
        strings: Vec<String> = Vec::new(), count(0..=MAX_STRINGS), layout(Layout::Rows);
        /// Its commands, in order of tick.
        commands: Vec<Command> = Vec::new(), count(0..=MAX_COMMANDS), layout(Layout::Rows);
    }
}

record! {
    /// One step of a cutscene.
    pub struct Command as command {
        /// When it is due, counted from the start of the cutscene. A second is 60 ticks.
        tick: u16 = 0, required();
        /// What it does.
        kind as "do": CommandKind = CommandKind::End, required(), via(CommandKind::describe);
        /// The camera's height above the floor at the end of the move.
        lift: i32 = EYE_HEIGHT, range(0..=MAX_LIFT), unit("units"), since(2),
            only_for("a move", matches!(command.kind, CommandKind::Move { .. }));
        /// The camera's pitch at the end of the pan, as a slope from -0.5 (down) to 0.5 (up).
        pitch: Fixed = Fixed::ZERO, range(Fixed(-Fixed::HALF.0)..=Fixed::HALF), since(2),
            only_for("a pan", matches!(command.kind, CommandKind::Pan { .. }));
        /// The easing curve, which gives its progress over its duration. With none, the speed is
        /// constant.
        ease: Option<Curve> = None, curve(CurveKind::Ease),
            only_for("a move, a pan or a fade", command.kind.can_ease());
    }
}

impl Command {
    /// A command with no easing.
    pub fn new(tick: u16, kind: CommandKind) -> Self {
        Self { tick, kind, ..Self::default() }
    }

    /// The ticks when each of `commands` really starts and finishes. A wait holds back later ones.
    pub fn schedule(commands: &[Self]) -> Vec<[u32; 2]> {
        let mut held_until = 0;
        let times = commands.iter().map(|command| {
            let start = u32::from(command.tick).max(held_until);
            let finish = start + u32::from(command.kind.duration().unwrap_or(0));
            if let CommandKind::Wait { .. } = command.kind {
                held_until = finish;
            }
            [start, finish]
        });
        times.collect()
    }

    /// The earliest tick for an end that cuts none of `commands` short.
    pub fn earliest_end(commands: &[Self]) -> u16 {
        let times = commands.iter().zip(Self::schedule(commands));
        let others = times.filter(|(command, _)| command.kind != CommandKind::End);
        others.map(|(_, [_, finish])| finish).max().unwrap_or(0).try_into().unwrap_or(u16::MAX)
    }
}

/// What a command does. Durations are in ticks, and strings are indices of [`Cutscene::strings`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum CommandKind {
    /// Ends the cutscene.
    End,
    /// Moves the camera to a position.
    Move { to: IVec2, duration: u16 },
    /// Turns the camera to an angle.
    Pan { to: Angle, duration: u16 },
    /// Holds back later commands.
    Wait { duration: u16 },
    /// Shows a subtitle; with a duration of 0, until it is hidden.
    ShowSubtitle { string: usize, duration: u16 },
    /// Hides the subtitle.
    HideSubtitle,
    /// Fades to a darkness from 0 to 16.
    Fade { darkness: u8, duration: u16 },
    /// Plays the named sound, or with none stops the one that is playing.
    Sound { string: Option<usize>, looping: bool },
    /// Takes one of the level's transitions, by index.
    ChangeRoom { transition: usize },
    /// Starts one of the level's emitters afresh, or stops it, by index.
    Emit { source: usize, on: bool },
    /// Any action whose name is not that of a command above.
    Action(Box<Action>),
}

/// The commands that only cutscenes have, each with its initial values.
const OWN_COMMANDS: [CommandKind; 12] = {
    use CommandKind::*;
    [
        Move { to: IVec2::ZERO, duration: 0 },
        Pan { to: Angle(0), duration: 0 },
        Wait { duration: 0 },
        ShowSubtitle { string: 0, duration: 0 },
        HideSubtitle,
        Fade { darkness: 0, duration: 0 },
        Sound { string: Some(0), looping: false },
        Sound { string: None, looping: false },
        Emit { source: 0, on: true },
        Emit { source: 0, on: false },
        ChangeRoom { transition: 0 },
        End,
    ]
};

impl Choice for CommandKind {
    fn words(&self) -> &'static [&'static str] {
        static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
            let own = OWN_COMMANDS.map(|command| command.word());
            let actions = Action::blank().words().iter().filter(|word| !own.contains(word));
            own.iter().chain(actions).copied().collect()
        });
        &WORDS
    }

    fn word(&self) -> &'static str {
        match self {
            Self::Move { .. } => "move",
            Self::Pan { .. } => "pan",
            Self::Wait { .. } => "wait",
            Self::ShowSubtitle { .. } => "subtitle",
            Self::HideSubtitle => "hide_subtitle",
            Self::Fade { .. } => "fade",
            Self::Sound { string: Some(_), .. } => "sound",
            Self::Sound { string: None, .. } => "stop_sound",
            Self::Emit { on: true, .. } => "start_emitter",
            Self::Emit { on: false, .. } => "stop_emitter",
            Self::ChangeRoom { .. } => "change_room",
            Self::End => "end",
            Self::Action(action) => action.word(),
        }
    }

    fn choose(&mut self, word: &'static str) {
        *self = OWN_COMMANDS.into_iter().find(|own| own.word() == word).unwrap_or_else(|| {
            let mut action = Action::blank();
            action.choose(word);
            Self::Action(action.into())
        });
    }
}

impl CommandKind {
    /// Its duration, if it is a command that has one.
    pub fn duration(&self) -> Option<u16> {
        self.clone().duration_mut().copied()
    }

    /// A mutable reference to its duration, if it has one.
    pub fn duration_mut(&mut self) -> Option<&mut u16> {
        match self {
            Self::Move { duration, .. }
            | Self::Pan { duration, .. }
            | Self::Wait { duration }
            | Self::ShowSubtitle { duration, .. }
            | Self::Fade { duration, .. } => Some(duration),
            _ => None,
        }
    }

    /// The index of the string that it uses, if any.
    pub fn string_mut(&mut self) -> Option<&mut usize> {
        match self {
            Self::ShowSubtitle { string, .. } | Self::Sound { string: Some(string), .. } => {
                Some(string)
            }
            _ => None,
        }
    }

    fn can_ease(&self) -> bool {
        matches!(self, Self::Move { .. } | Self::Pan { .. } | Self::Fade { .. })
    }

    fn describe(&mut self, tag: Property, visitor: &mut Visitor<'_>) -> bool {
        let required = |key, help| Property::new(key, help).required();
        let lasts = |help| Property::new("duration", help).range(0..=MAX_DURATION).unit("ticks");
        let gradual = lasts("How long it takes. With 0, it happens at once.");
        let tag = if matches!(self, Self::Action(_)) { tag.since(2) } else { tag };
        let is_other = tag.tag(Tag::Word, self, visitor);
        match self {
            Self::End | Self::HideSubtitle => {}
            Self::Action(action) => action.describe_keys(visitor),
            Self::Move { to, duration } => {
                required("position", "Where the camera goes, in units. The cell must be open.")
                    .refers_to(Reference::Position)
                    .coordinates()
                    .visit(to, visitor);
                gradual.visit(duration, visitor);
            }
            Self::Pan { to, duration } => {
                required("angle", "The direction that the camera turns to, by the shorter way.")
                    .visit(to, visitor);
                gradual.visit(duration, visitor);
            }
            Self::Wait { duration } => {
                lasts("How long later commands are held back.").required().visit(duration, visitor);
            }
            Self::ShowSubtitle { string, duration } => {
                required("text", "The subtitle.")
                    .refers_to(Reference::Subtitle)
                    .visit(string, visitor);
                lasts("How long it is shown. With 0, it stays until it is hidden or replaced.")
                    .visit(duration, visitor);
            }
            Self::Fade { darkness, duration } => {
                required("darkness", "The darkness that it fades to: 0 is clear and 16 is black.")
                    .range(0..=MAX_DARKNESS)
                    .visit(darkness, visitor);
                gradual.visit(duration, visitor);
            }
            Self::Sound { string, looping } => {
                if let Some(string) = string {
                    required("name", "The sound to play. It stops the cutscene's previous sound.")
                        .refers_to(Reference::SoundName)
                        .visit(string, visitor);
                }
                Property::new(
                    "looping",
                    "Whether it loops until another sound starts or the cutscene ends.",
                )
                .shown_if(string.is_some())
                .visit(looping, visitor);
            }
            Self::ChangeRoom { transition } => {
                required("transition", "The transition that the player is sent through.")
                    .refers_to(Reference::Transition)
                    .visit(transition, visitor);
            }
            Self::Emit { source, on: _ } => {
                required("name", "The emitter. Starting one that is running starts it afresh.")
                    .refers_to(Reference::Emitter)
                    .visit(source, visitor);
            }
        }
        is_other
    }
}
