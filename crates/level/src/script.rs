//! Where portals lead, and what a cutscene does.

use glam::IVec2;
use twinray_effects::Curve;
use twinray_fixed::Angle;

use crate::Pose;

/// The way from a cell to another room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transition {
    /// The cell that it leaves from: usually a portal, and never another transition's.
    pub cell: IVec2,
    /// The other room's file, which lies beside this one.
    pub target: String,
    /// Where the player arrives.
    pub arrival: Pose,
    /// Whether the screen fades on the way.
    pub fade: bool,
}

/// A track of timed commands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cutscene {
    /// What a level's file calls it in its triggers.
    pub name: String,
    /// Whether it starts on entering the room.
    pub autoplay: bool,
    /// Whether the player stays put when it ends, instead of taking the camera's pose.
    pub leaves_player: bool,
    /// Whether a skip does the rest of the track at once, instead of dropping it.
    pub skips_to_end: bool,
    /// In order of tick.
    pub commands: Vec<Command>,
    /// Subtitles and the names of sounds.
    pub strings: Vec<String>,
}

/// One step of a cutscene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// When it is due, from the start of the cutscene.
    pub tick: u16,
    /// What it does.
    pub action: Action,
    /// For a move, a pan or a fade: how far it has got at each part of its time, from 0 to 1.
    /// `None` is evenly.
    pub ease: Option<Curve>,
}

impl Command {
    /// One with no easing.
    pub fn new(tick: u16, action: Action) -> Self {
        Self { tick, action, ease: None }
    }
}

/// What a command does. Durations are in ticks, and strings are indices of [`Cutscene::strings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Action {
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
    /// Starts one of the level's sources afresh, or stops it, by index.
    Emit { source: usize, on: bool },
}
