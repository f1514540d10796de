//! Where the levels of one game are. Portals, saves and replays name a level by its file alone.

use std::path::Path;

use crate::error::{Error, Result, quoted};
use crate::load::{Loaded, level_files, load_file};
use crate::location::Location;

/// A game's levels, or a lone level and those beside it.
#[derive(Clone, Debug)]
pub struct Shelf {
    first: Location,
}

impl Shelf {
    /// Takes a level file, a game folder, or with no path the built-in demo. No level is read yet.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        Ok(Self { first: level_files(path)?.swap_remove(0) })
    }

    /// The name of the file that play begins in.
    pub fn first(&self) -> String {
        self.first.name()
    }

    /// Reads the level `file` and everything that it needs, afresh.
    pub fn load(&self, file: &str) -> Result<Loaded> {
        if file == self.first() {
            return load_file(&self.first);
        }
        let folder = self.first.parent();
        let missing = || Error::new(&folder, format_args!("there is no level {}", quoted(file)));
        load_file(folder.list()?.find(file).ok_or_else(missing)?)
    }
}
