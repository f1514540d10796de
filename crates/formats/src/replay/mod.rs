//! The replay format: every tick's input, with a hash of the state that it led to.
//!
//! `docs/saves.md` has the layout.

mod reader;
mod writer;

use std::fmt::Display;
use std::io::{self, BufRead, ErrorKind, Read, Write};

use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use twinray_fixed::{Angle, Fixed};
use twinray_game::{Buttons, Input, RulesVersion, Simulation};
use twinray_level::Difficulty;

pub use self::reader::ReplayReader;
pub use self::writer::ReplayWriter;
use crate::error::{Error, Result};
use crate::saved_game::{self, check_format};

const MAGIC: &[u8; 8] = b"TWREPLAY";
const FORMAT: u16 = 2;
const TICK: u8 = 0;
const NEW_GAME: u8 = 1;
const PLAIN_SAVE: u8 = 2;
const COMPRESSED_SAVE: u8 = 3;
const SAME_SAVE: u8 = 4;

/// The bytes that begin a replay which needs the rules of `version`.
fn header(version: RulesVersion) -> Vec<u8> {
    [&MAGIC[..], &FORMAT.to_le_bytes(), &(version as u16).to_le_bytes()].concat()
}

/// Reads the header of the replay called `name`, and gives the version of the rules that it needs.
fn read_header(input: &mut impl Read, name: impl Display) -> Result<RulesVersion> {
    let not_a_replay = || Error::new(&name, "is not a replay; `--record FILE` makes one");
    take(input).ok().filter(|magic| magic == MAGIC).ok_or_else(not_a_replay)?;
    let mut number = || take(input).map(u16::from_le_bytes).map_err(|_| not_a_replay());
    let format = number()?;
    check_format(&name, "replay", format.into(), FORMAT.into())?;
    let needed = if format == 1 { RulesVersion::V1 as u16 } else { number()? };
    RulesVersion::ALL.into_iter().find(|&version| version as u16 == needed).ok_or_else(|| {
        let cause = "of the rules, which this Twinray does not have; update Twinray";
        Error::new(&name, format_args!("is a replay that needs version {needed} {cause}"))
    })
}

/// One record of a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReplayEntry {
    /// One tick of the simulation.
    Tick {
        /// The player's input.
        input: Input,
        /// The low bits of the state's hash after the tick.
        state_hash: u32,
    },
    /// The start of a new game.
    NewGame {
        /// Its difficulty.
        difficulty: Difficulty,
        /// Whether it fades in from black.
        fades_in: bool,
    },
    /// A restored save, as JSON.
    Save(Vec<u8>),
    /// The same save as the last one, which a quick load usually restores.
    SameSave,
}

impl ReplayEntry {
    /// The entry for a tick whose `input` led to the simulation `after`.
    pub fn tick(input: Input, after: &Simulation) -> Self {
        Self::Tick { input, state_hash: after.state_hash() as u32 }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Tick { input, state_hash } => out.write_all(
                &[
                    &[TICK][..],
                    &input.forward.0.to_le_bytes(),
                    &input.strafe.0.to_le_bytes(),
                    &input.turn.0.to_le_bytes(),
                    &input.pitch.0.to_le_bytes(),
                    &input.buttons.0.to_le_bytes(),
                    &[input.slot],
                    &state_hash.to_le_bytes(),
                ]
                .concat(),
            ),
            Self::NewGame { difficulty, fades_in } => {
                out.write_all(&[NEW_GAME, *difficulty as u8, u8::from(*fades_in)])
            }
            Self::Save(json) => {
                let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
                encoder.write_all(json)?;
                let compressed = encoder.finish()?;
                out.write_all(&[COMPRESSED_SAVE])?;
                out.write_all(&(compressed.len() as u32).to_le_bytes())?;
                out.write_all(&compressed)
            }
            Self::SameSave => out.write_all(&[SAME_SAVE]),
        }
    }

    /// Reads the next entry. A truncated one gives [`ErrorKind::UnexpectedEof`].
    fn read(input: &mut impl BufRead) -> io::Result<Self> {
        Ok(match take(input)? {
            [TICK] => Self::Tick {
                input: Input {
                    forward: Fixed(i32::from_le_bytes(take(input)?)),
                    strafe: Fixed(i32::from_le_bytes(take(input)?)),
                    turn: Angle(u16::from_le_bytes(take(input)?)),
                    pitch: Fixed(i32::from_le_bytes(take(input)?)),
                    buttons: Buttons(u16::from_le_bytes(take(input)?)),
                    slot: u8::from_le_bytes(take(input)?),
                },
                state_hash: u32::from_le_bytes(take(input)?),
            },
            [NEW_GAME] => {
                let [difficulty, fade] = take(input)?;
                let difficulty = Difficulty::ALL.get(usize::from(difficulty));
                Self::NewGame { difficulty: *difficulty.ok_or_else(damaged)?, fades_in: fade != 0 }
            }
            [PLAIN_SAVE] => Self::Save(read_block(input)?),
            [COMPRESSED_SAVE] => {
                let json = read_save(ZlibDecoder::new(&read_block(input)?[..]));
                Self::Save(json.map_err(|_| damaged())?)
            }
            [SAME_SAVE] => Self::SameSave,
            _ => return Err(damaged()),
        })
    }
}

fn damaged() -> io::Error {
    io::Error::new(ErrorKind::InvalidData, "the replay is damaged here")
}

fn take<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

/// A length, and then that many bytes.
fn read_block(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let length = u32::from_le_bytes(take(input)?);
    let block = read_save(input.take(length.into()))?;
    if block.len() == length as usize { Ok(block) } else { Err(ErrorKind::UnexpectedEof.into()) }
}

/// All of `input`, which may not be larger than a save.
fn read_save(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(saved_game::MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 <= saved_game::MAX_BYTES { Ok(bytes) } else { Err(damaged()) }
}
