//! What a level does in answer to the player.

use glam::IVec2;

/// Something that happens, and what follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    /// What sets it off.
    pub cause: Cause,
    /// Whether it can go off more than once.
    pub repeats: bool,
    /// The cells of the doors that it opens. Until then, only a key or a switch opens them.
    pub opens: Vec<IVec2>,
    /// A line that is shown for a few seconds.
    pub toast: Option<String>,
    /// The name of one of the level's dialogs.
    pub dialog: Option<String>,
    /// The index of one of the level's cutscenes.
    pub cutscene: Option<usize>,
    /// Whether it brings up the tally, and then the level's next one.
    pub ends_level: bool,
}

impl Trigger {
    /// One that goes off once and does nothing.
    pub fn new(cause: Cause) -> Self {
        Self {
            cause,
            repeats: false,
            opens: Vec::new(),
            toast: None,
            dialog: None,
            cutscene: None,
            ends_level: false,
        }
    }
}

/// What sets a trigger off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The middle of the player's body comes into a rectangle of cells.
    Enter {
        /// Its top left cell.
        cell: IVec2,
        /// At least one cell each way.
        size: IVec2,
    },
    /// The player uses a switch.
    Switch {
        /// The index of the switch among the level's things.
        thing: usize,
    },
    /// The last enemy dies.
    KillAll,
}

/// What someone says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dialog {
    /// Their name, which may be empty.
    pub speaker: String,
    /// Shown one at a time. There is at least one.
    pub pages: Vec<String>,
}
