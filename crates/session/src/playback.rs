//! Replay playback, which checks each tick against the recorded state hash.

use std::path::Path;

use twinray_formats::{Error, ReplayEntry, ReplayReader};
use twinray_game::{Hooks, RulesVersion};

use crate::{Result, Session};

/// A replay that is being played.
#[derive(Debug)]
pub struct Playback {
    reader: ReplayReader,
}

impl Playback {
    /// Opens the replay at `path`, and puts `session` at its start. From then on, the session uses
    /// the replay's version of the rules.
    pub fn begin(path: &Path, session: &mut Session) -> Result<Self> {
        let (reader, version) = ReplayReader::open(path)?;
        Self::begin_with(reader, version, session)
    }

    /// Does the same for a replay that is open, and needs the rules of `version`.
    pub fn begin_with(
        reader: ReplayReader,
        version: RulesVersion,
        session: &mut Session,
    ) -> Result<Self> {
        let mut playback = Self { reader };
        match playback.next_entry(session)? {
            None | Some(ReplayEntry::Tick { .. }) => Err(Error::new(
                playback.reader.path().display(),
                "the replay does not say how its game began",
            )),
            Some(entry) => {
                playback.restart(&entry, session)?;
                session.set_version(version);
                Ok(playback)
            }
        }
    }

    /// Runs the next tick in `session`, and returns false if there was none. A state that differs
    /// from the recorded one is an error. A truncated replay ends early, with a notice.
    pub fn tick(&mut self, session: &mut Session, hooks: &mut dyn Hooks) -> Result<bool> {
        while let Some(recorded) = self.next_entry(session)? {
            let ReplayEntry::Tick { input, .. } = recorded else {
                self.restart(&recorded, session)?;
                continue;
            };
            session.tick(&input, hooks);
            if ReplayEntry::tick(input, session.simulation()) == recorded {
                return Ok(true);
            }
            let cause = format!(
                "no longer fits at tick {}, in {}: the level, its rules or the game's code differ \
                 from those that it was recorded with",
                self.reader.ticks(),
                session.loaded().file
            );
            return Err(Error::new(self.reader.path().display(), cause));
        }
        Ok(false)
    }

    /// Starts a new game or restores a save, as the player did.
    fn restart(&self, entry: &ReplayEntry, session: &mut Session) -> Result<()> {
        let outcome = match *entry {
            ReplayEntry::NewGame { difficulty, fades_in } => session.new_game(difficulty, fades_in),
            _ => session.restore(self.reader.last_save()?),
        };
        let (path, ticks) = (self.reader.path().display(), self.reader.ticks());
        outcome.map_err(|cause| {
            Error::new(format_args!("{path}: no longer fits at tick {ticks}"), cause)
        })
    }

    fn next_entry(&mut self, session: &mut Session) -> Result<Option<ReplayEntry>> {
        self.reader.next_entry(|warning| session.warn(warning))
    }
}
