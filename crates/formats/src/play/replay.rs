//! A replay: every tick's input, each with a digest of the state that it led to.
//!
//! It is written as it is played, so a crash leaves one that is good up to its last second.
//! `docs/saves.md` has the layout.

use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use twinray_fixed::{Angle, Fixed};
use twinray_game::{Buttons, Hooks, Input, State, TICKS_PER_SECOND};
use twinray_level::Difficulty;

use super::saved::check_format;
use super::{Save, Session};
use crate::error::{Error, Result};
use crate::location::Location;

const MAGIC: &[u8; 8] = b"TWREPLAY";
const FORMAT: u16 = 1;
/// Over fifty hours of play.
const MAX_MEBIBYTES: u64 = 256;
const TICK: u8 = 0;
const NEW_GAME: u8 = 1;
const RESTORE: u8 = 2;

/// One record of a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    Tick { input: Input, digest: u32 },
    NewGame { difficulty: Difficulty, fades_in: bool },
    Restore(Box<Save>),
}

impl Entry {
    pub(super) fn tick(input: Input, after: &State) -> Self {
        Self::Tick { input, digest: after.digest() as u32 }
    }

    fn encode(&self) -> Vec<u8> {
        match self {
            Self::Tick { input, digest } => [
                &[TICK][..],
                &input.forward.0.to_le_bytes(),
                &input.strafe.0.to_le_bytes(),
                &input.turn.0.to_le_bytes(),
                &input.pitch.0.to_le_bytes(),
                &input.buttons.0.to_le_bytes(),
                &[input.slot],
                &digest.to_le_bytes(),
            ]
            .concat(),
            Self::NewGame { difficulty, fades_in } => {
                vec![NEW_GAME, *difficulty as u8, u8::from(*fades_in)]
            }
            Self::Restore(save) => {
                let json = save.encode();
                [&[RESTORE][..], &(json.len() as u32).to_le_bytes(), &json].concat()
            }
        }
    }

    /// Takes the first entry off `rest`. `None` is one that is cut short.
    fn decode(rest: &mut &[u8], place: impl Fn() -> String) -> Option<Result<Self>> {
        let unknown = || Error::new(place(), "the replay is damaged here");
        Some(match take(rest)? {
            [TICK] => Ok(Self::Tick {
                input: Input {
                    forward: Fixed(i32::from_le_bytes(take(rest)?)),
                    strafe: Fixed(i32::from_le_bytes(take(rest)?)),
                    turn: Angle(u16::from_le_bytes(take(rest)?)),
                    pitch: Fixed(i32::from_le_bytes(take(rest)?)),
                    buttons: Buttons(u16::from_le_bytes(take(rest)?)),
                    slot: u8::from_le_bytes(take(rest)?),
                },
                digest: u32::from_le_bytes(take(rest)?),
            }),
            [NEW_GAME] => {
                let [difficulty, fade] = take(rest)?;
                let difficulty = Difficulty::ALL.get(usize::from(difficulty)).ok_or_else(unknown);
                difficulty.map(|&difficulty| Self::NewGame { difficulty, fades_in: fade != 0 })
            }
            [RESTORE] => {
                let length = u32::from_le_bytes(take(rest)?) as usize;
                Save::decode(place(), rest.split_off(..length)?).map(Box::new).map(Self::Restore)
            }
            _ => Err(unknown()),
        })
    }
}

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

/// A replay that is being written.
#[derive(Debug)]
pub(super) struct Recorder {
    path: PathBuf,
    file: BufWriter<File>,
    unflushed: u32,
}

impl Recorder {
    /// It replaces only another replay, so that a slip of the hand cannot destroy a level.
    pub(super) fn create(path: &Path) -> Result<Self> {
        let mut start = Vec::new();
        if path.is_file() {
            let read = File::open(path).and_then(|old| old.take(8).read_to_end(&mut start));
            read.map_err(|cause| Error::unreadable(path.display(), &cause))?;
        }
        if !MAGIC.starts_with(&start) {
            let cause = "is not a replay, so it is not recorded over; choose another name";
            return Err(Error::new(path.display(), cause));
        }
        let mut file =
            BufWriter::new(File::create(path).map_err(|cause| Error::unwritable(path, cause))?);
        let header = [&MAGIC[..], &FORMAT.to_le_bytes()].concat();
        file.write_all(&header).map_err(|cause| Error::unwritable(path, cause))?;
        Ok(Self { path: path.into(), file, unflushed: 0 })
    }

    pub(super) fn write(&mut self, entry: &Entry) -> Result<()> {
        self.file
            .write_all(&entry.encode())
            .map_err(|cause| Error::unwritable(&self.path, cause))?;
        self.unflushed += 1;
        if self.unflushed < TICKS_PER_SECOND { Ok(()) } else { self.flush() }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.unflushed = 0;
        self.file.flush().map_err(|cause| Error::unwritable(&self.path, cause))
    }
}

/// A replay that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    path: PathBuf,
    entries: Vec<Entry>,
    /// What is odd but harmless, worded like an error.
    pub warning: Option<String>,
}

impl Replay {
    /// Reads all of one. If it is cut short, it is good as far as it goes.
    pub fn read(path: &Path) -> Result<Self> {
        let (bytes, name) = (Location::Disk(path.into()).read(MAX_MEBIBYTES)?, path.display());
        let mut rest = bytes.strip_prefix(MAGIC).unwrap_or_default();
        let Some(format) = take(&mut rest).map(u16::from_le_bytes) else {
            return Err(Error::new(name, "is not a replay; `--record FILE` makes one"));
        };
        check_format(&name, "replay", format.into(), FORMAT.into())?;
        let mut replay = Self { path: path.into(), entries: Vec::new(), warning: None };
        while !rest.is_empty() {
            let offset = bytes.len() - rest.len();
            let place = || format!("{name}: byte {offset}");
            let Some(entry) = Entry::decode(&mut rest, place) else {
                replay.warning = Some(Error::new(place(), "the replay is cut short").to_string());
                break;
            };
            replay.entries.push(entry?);
        }
        match replay.entries.first() {
            Some(Entry::NewGame { .. } | Entry::Restore(_)) => Ok(replay),
            _ => Err(Error::new(name, "the replay does not say how its game began")),
        }
    }

    /// Puts `session` where the replay begins.
    pub fn begin(self, session: &mut Session) -> Result<Playback> {
        let mut playback =
            Playback { path: self.path, entries: self.entries.into_iter().peekable(), ticks: 0 };
        playback.catch_up(session)?;
        Ok(playback)
    }
}

/// A replay that is being played.
#[derive(Debug)]
pub struct Playback {
    path: PathBuf,
    entries: std::iter::Peekable<std::vec::IntoIter<Entry>>,
    ticks: u64,
}

impl Playback {
    /// Runs the next tick in `session`, and returns false if there was none. It is an error if the
    /// game does not go as it did.
    pub fn tick(&mut self, session: &mut Session, hooks: &mut dyn Hooks) -> Result<bool> {
        self.catch_up(session)?;
        let Some(recorded @ Entry::Tick { input, .. }) = self.entries.next() else {
            return Ok(false);
        };
        session.tick(&input, hooks);
        self.ticks += 1;
        if Entry::tick(input, session.game().state()) == recorded {
            return Ok(true);
        }
        let cause = format!(
            "no longer fits at tick {}, in {}: the level, its rules or the game's code differ from \
             those that it was recorded with",
            self.ticks,
            session.loaded().file
        );
        Err(Error::new(self.path.display(), cause))
    }

    /// Starts or restores a game wherever the player did.
    fn catch_up(&mut self, session: &mut Session) -> Result<()> {
        loop {
            let outcome = match self.entries.next_if(|entry| !matches!(entry, Entry::Tick { .. })) {
                Some(Entry::NewGame { difficulty, fades_in }) => {
                    session.new_game(difficulty, fades_in)
                }
                Some(Entry::Restore(save)) => session.restore(*save),
                _ => return Ok(()),
            };
            let place =
                || format!("{}: no longer fits at tick {}", self.path.display(), self.ticks);
            outcome.map_err(|cause| Error::new(place(), cause))?;
        }
    }
}
