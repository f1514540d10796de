//! Queries that an editor makes before it saves: a file's format, whether new bytes would load, and
//! what the other levels hold.

use std::path::{Path, PathBuf};

use twinray_level::{Level, Rules};

use crate::GameFiles;
use crate::error::{Error, Result};
use crate::import::{ImportOptions, ImportRequest};
use crate::load::{self, LoadedLevel, MAX_LEVEL_MEBIBYTES};
use crate::manifest::{self, GameManifest, MANIFEST, MAX_MANIFEST_MEBIBYTES};
use crate::vfs::VfsPath;

/// The format that a level's file is read in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelFormat {
    /// Twinray's own.
    Toml,
    /// An EBLN room.
    Ebln,
    /// Another program's map, which is never written.
    Imported,
}

impl LevelFormat {
    /// The format of the file `path`, which holds `bytes`. Its name alone does not say.
    pub fn of(path: &Path, bytes: &[u8]) -> Self {
        match VfsPath::Disk(path.into()) {
            file if load::is_ebln(&file, bytes) => Self::Ebln,
            file if file.has_extension("toml") => Self::Toml,
            _ => Self::Imported,
        }
    }
}

/// A valid level in the first level's folder, without its assets.
#[derive(Clone, Debug)]
pub struct NeighbourLevel {
    /// Its file.
    pub path: PathBuf,
    /// The file's contents.
    pub bytes: Vec<u8>,
    /// The level.
    pub level: Level,
}

impl GameFiles {
    /// The other levels in the first one's folder that are valid by `rules`, read again.
    pub fn neighbours<'a>(
        &self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = NeighbourLevel> + use<'a> {
        let own = self.first();
        self.read_some_levels(rules, move |file| file.name() != own).filter_map(|(_, it)| it.ok())
    }

    /// Every level in the first one's folder, that one included, as it is read again by `rules`.
    pub fn read_levels<'a>(
        &self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (PathBuf, Result<NeighbourLevel>)> + use<'a> {
        self.read_some_levels(rules, |_| true)
    }

    fn read_some_levels<'a, F: FnMut(&VfsPath) -> bool>(
        &self,
        rules: &'a Rules,
        is_wanted: F,
    ) -> impl Iterator<Item = (PathBuf, Result<NeighbourLevel>)> + use<'a, F> {
        let files = manifest::levels_in(&self.first_file().parent()).ok();
        let (game, folders) = (self.game_folder(), load::asset_folders(self.first_file()));
        let read = move |file: &VfsPath, path: &Path| {
            file.ensure_within(&folders)?;
            let bytes = load::read_bytes(file)?;
            let (game, options) = (game.as_deref(), &ImportOptions::default());
            let request = ImportRequest { file, game, rules, options, dependencies: None };
            let level = load::read(request, &bytes, |level, _, source_map, _| {
                load::validate(&level, rules, source_map).map(|_| level)
            })?;
            Ok(NeighbourLevel { path: path.into(), level, bytes })
        };
        files.into_iter().flatten().filter(is_wanted).filter_map(move |file| match &file {
            VfsPath::Disk(path) => Some((path.clone(), read(&file, path))),
            _ => None,
        })
    }

    /// Whether a portal whose target is `name` leads to the first level.
    pub fn leads_to_first(&self, name: &str) -> bool {
        let stem = |name: &str| VfsPath::Disk(name.into()).stem().to_lowercase();
        // Most names are told apart without listing the folder.
        stem(name) == stem(&self.first())
            && self.loader().find(name).is_ok_and(|found| found.name() == self.first())
    }

    /// Loads the first level as if its file held `level`, which is TOML or EBLN, and as if
    /// `game.toml` held `game`, if that is given. All else is read from disk.
    pub fn load_unsaved(&self, level: &[u8], game: Option<&[u8]>) -> Result<LoadedLevel> {
        let file = self.first_file();
        require_within(file, level, MAX_LEVEL_MEBIBYTES)?;
        let manifest = match game.zip(manifest::folder_of(file)) {
            Some((bytes, folder)) => {
                let file = VfsPath::Disk(folder.join(MANIFEST));
                require_within(&file, bytes, MAX_MANIFEST_MEBIBYTES)?;
                GameManifest::from_bytes(file, bytes.into(), (*manifest::builtin_rules()).clone())?
            }
            None => GameManifest::for_level(file)?,
        };
        self.loader().load_bytes(file, level, &manifest)
    }
}

fn require_within(file: &VfsPath, bytes: &[u8], mebibytes: u64) -> Result<()> {
    if bytes.len() as u64 > mebibytes << 20 {
        return Err(Error::new(file, format_args!("would be over the limit of {mebibytes} MiB")));
    }
    Ok(())
}
