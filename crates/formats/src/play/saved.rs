//! A saved game: JSON with a `format`, the name of the level's file, and the whole state.

use std::fmt::Display;
use std::path::Path;

use serde::{Deserialize, Serialize};
use twinray_game::State;

use crate::error::{Error, Result};
use crate::location::Location;
use crate::save::replace;

const FORMAT: u64 = 1;
/// Several times what the largest level needs.
const MAX_MEBIBYTES: u64 = 32;

/// A game at one tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    format: u64,
    /// The name of the level's file.
    pub level: String,
    /// What players see that level called.
    pub name: String,
    /// Everything else.
    pub state: State,
}

/// What every version of a save begins with.
#[derive(Deserialize)]
struct Version {
    format: u64,
}

impl Save {
    pub(super) fn new(level: String, name: String, state: State) -> Self {
        Self { format: FORMAT, level, name, state }
    }

    /// Reads one. Whether it fits its level is found when it is restored.
    pub fn read(path: &Path) -> Result<Self> {
        Self::decode(path.display(), &Location::Disk(path.into()).read(MAX_MEBIBYTES)?)
    }

    /// Writes it, in a folder that is made if need be. A failure leaves the old file whole.
    pub fn write(&self, path: &Path) -> Result<()> {
        (path.parent().map_or(Ok(()), std::fs::create_dir_all))
            .and_then(|()| replace(path, &self.encode()))
            .map_err(|cause| Error::unwritable(path, cause))
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a state's maps all have text for keys")
    }

    pub(super) fn decode(place: impl Display, bytes: &[u8]) -> Result<Self> {
        let damaged = |cause| Error::new(&place, format!("is not a whole Twinray save: {cause}"));
        let Version { format } = serde_json::from_slice(bytes).map_err(damaged)?;
        check_format(&place, "save", format, FORMAT)?;
        serde_json::from_slice(bytes).map_err(damaged)
    }
}

/// Refuses a save or a replay whose `format` is not from 1 to the `newest`.
pub(super) fn check_format(
    place: impl Display,
    noun: &str,
    format: u64,
    newest: u64,
) -> Result<()> {
    let cause = match format {
        0 => "which no Twinray writes",
        _ if format > newest => "which is newer than this Twinray; update Twinray",
        _ => return Ok(()),
    };
    Err(Error::new(place, format_args!("is a {noun} of format {format}, {cause}")))
}
