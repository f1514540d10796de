//! Sounds, which are not decoded until something plays them.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

/// A WAV, Ogg Vorbis, FLAC or MP3 file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    /// Where it came from, for messages.
    pub file: String,
    /// Where its bytes are.
    pub data: SoundData,
}

/// The bytes of a sound's file. Two that are equal are the same sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SoundData {
    /// A small or built-in file, whole.
    Memory(Arc<[u8]>),
    /// A large file, which is read as it plays.
    Disk {
        /// Where it is.
        path: PathBuf,
        /// Its length in bytes.
        size: u64,
        /// When it was last written, so that an edited file is another sound.
        modified: Option<SystemTime>,
    },
}

impl Sound {
    /// The length of its file in bytes.
    pub fn size(&self) -> u64 {
        match &self.data {
            SoundData::Memory(bytes) => bytes.len() as u64,
            SoundData::Disk { size, .. } => *size,
        }
    }

    /// The whole file.
    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        match &self.data {
            SoundData::Memory(bytes) => Ok(bytes.to_vec()),
            SoundData::Disk { path, .. } => std::fs::read(path),
        }
    }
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
