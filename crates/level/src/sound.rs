//! Sounds, which stay as their files' bytes until something plays them.

use std::sync::Arc;

/// The contents of a WAV or Ogg file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    /// Where it came from, for messages.
    pub file: String,
    /// All of it.
    pub bytes: Arc<[u8]>,
}

/// The sounds that the engine itself asks for. A game replaces one with a file of the same name.
#[expect(missing_docs, reason = "each is its own name")]
impl Sound {
    pub const DOOR_OPEN: &str = "door_open";
    pub const DOOR_CLOSE: &str = "door_close";
    pub const LOCKED: &str = "locked";
    pub const UNLOCK: &str = "unlock";
    pub const SWITCH: &str = "switch";
    pub const PUSH_WALL: &str = "push_wall";
    pub const PORTAL: &str = "portal";
    pub const HURT: &str = "hurt";
    pub const DEATH: &str = "death";
    pub const EMPTY: &str = "empty";
    pub const PAGE: &str = "page";
    pub const TALLY: &str = "tally";
    pub const MENU: &str = "menu";

    /// All of them.
    pub const CUES: [&str; 13] = [
        Self::DOOR_OPEN,
        Self::DOOR_CLOSE,
        Self::LOCKED,
        Self::UNLOCK,
        Self::SWITCH,
        Self::PUSH_WALL,
        Self::PORTAL,
        Self::HURT,
        Self::DEATH,
        Self::EMPTY,
        Self::PAGE,
        Self::TALLY,
        Self::MENU,
    ];
}
