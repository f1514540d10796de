//! The save format: JSON with a `format`, the name of the level, and the whole state.

use std::fmt::Display;
use std::path::Path;

use serde::{Deserialize, Serialize};
use twinray_game::State;

use crate::error::{Error, Result};
use crate::storage;

const FORMAT: u64 = 2;
/// Twice what the largest level needs. A level that the player has left needs far less.
const MAX_MEBIBYTES: u64 = 32;
pub(crate) const MAX_BYTES: u64 = MAX_MEBIBYTES << 20;

/// A saved game: the state of the simulation at one tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    format: u64,
    /// The level's [saved name](twinray_level::Rules::saved_name).
    pub level: String,
    /// The level's display name.
    pub name: String,
    /// The state of the simulation.
    pub state: State,
}

/// The field that every version of a JSON format has.
#[derive(Deserialize)]
pub(crate) struct FormatHeader {
    pub(crate) format: u64,
}

impl Save {
    /// The `level` of a save that was made in the fallback level. No file can have this name, since
    /// it holds a colon.
    pub const FALLBACK_LEVEL: &str = "twinray:generated";

    /// A save in the current format.
    pub fn new(level: String, name: String, state: State) -> Self {
        Self { format: FORMAT, level, name, state }
    }

    /// Reads a save. It is checked against its level only when it is restored.
    pub fn read(path: &Path) -> Result<Self> {
        Self::decode(path.display(), &storage::read(path, MAX_MEBIBYTES)?)
    }

    /// Writes the save atomically, and creates its folder if need be.
    ///
    /// It refuses a save of the fallback level, and does not overwrite a save of a newer format.
    pub fn write(&self, path: &Path) -> Result<()> {
        if self.level == Self::FALLBACK_LEVEL {
            return Err(Error::new(
                &self.name,
                "it is only a fallback for a level that cannot be read",
            ));
        }
        let old = storage::read(path, 16 * MAX_MEBIBYTES).ok();
        if let Some(Ok(FormatHeader { format })) = old.as_deref().map(serde_json::from_slice)
            && format > FORMAT
        {
            let cause = "is a save from a newer Twinray, so it is kept; use another slot";
            return Err(Error::new(path.display(), cause));
        }
        storage::write(path, &self.encode(path.display())?)
    }

    /// Its JSON, unless that would be too large to read again.
    pub(crate) fn encode(&self, place: impl Display) -> Result<Vec<u8>> {
        let json = serde_json::to_vec(self).expect("a state's maps have text or numbers for keys");
        if json.len() as u64 > MAX_BYTES {
            let cause = format_args!("the save would be over the limit of {MAX_MEBIBYTES} MiB");
            return Err(Error::new(place, cause));
        }
        Ok(json)
    }

    pub(crate) fn decode(place: impl Display, bytes: &[u8]) -> Result<Self> {
        let damaged = |cause| Error::new(&place, format!("is not a whole Twinray save: {cause}"));
        let FormatHeader { format } = serde_json::from_slice(bytes).map_err(damaged)?;
        check_format(&place, "save", format, FORMAT)?;
        Ok(Self { format: FORMAT, ..serde_json::from_slice(bytes).map_err(damaged)? })
    }
}

/// Refuses a file whose `format` is not from 1 to the `newest`.
pub(crate) fn check_format(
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
