//! A pack: a whole game in one file, which the web runtime downloads and reads from memory.
//!
//! It is a zip archive with the layout of a game's folder, and these additions:
//!
//! | entry | what it holds |
//! |---|---|
//! | `pack.json` | the `format`, and the game's `id` and `title` |
//! | `builtin/` | the built-in images and sounds that the game uses |
//! | `glyphs/` | the glyphs that its texts need, in place of `fonts/` and Unifont |
//! | `imported/LEVEL/` | the images that were made from the imported map `LEVEL` |
//!
//! An imported map is stored as TOML under its own name, since portals and saves name it.

mod write;

use std::collections::BTreeMap;
use std::fmt;
use std::io::{Cursor, Read};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zip::ZipArchive;
use zip::result::ZipResult;

use crate::error::{Error, Result};
use crate::manifest::LEVELS;
use crate::saved_game::{FormatHeader, check_format};
use crate::vfs::VfsPath;

const FORMAT: u64 = 1;
const HEADER: &str = "pack.json";
const BUILTIN: &str = "builtin";
const IMPORTED: &str = "imported";
/// The limit on all the files together. A web page has 4 GiB, which decoded art needs too.
const MAX_MEBIBYTES: u64 = 1024;

/// The contents of `pack.json`.
#[derive(Serialize, Deserialize)]
struct Header {
    format: u64,
    id: String,
    title: String,
}

/// Files by their paths, which have forward slashes.
type Files = BTreeMap<String, Arc<[u8]>>;

/// A packed game, in memory. Clones share its files.
#[derive(Clone)]
pub struct Pack(Arc<(Header, Files)>);

impl Pack {
    /// The name of a pack's file in an export.
    pub const FILE: &str = "game.pack";

    /// Reads the `bytes` that [`GameFiles::pack`](crate::GameFiles::pack) gave.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let damaged = |cause: &dyn fmt::Display| {
            Error::new(Self::FILE, format_args!("is not a whole packed game: {cause}"))
        };
        let files = unzip(bytes).map_err(|cause| damaged(&cause))?.ok_or_else(too_large)?;
        let json = files.get(HEADER).ok_or_else(|| damaged(&format_args!("it has no {HEADER}")))?;
        let FormatHeader { format } = serde_json::from_slice(json).map_err(|it| damaged(&it))?;
        check_format(Self::FILE, "packed game", format, FORMAT)?;
        let header = serde_json::from_slice(json).map_err(|cause| damaged(&cause))?;
        Ok(Self(Arc::new((header, files))))
    }

    /// The game's [id](crate::GameId), under which its saves are filed.
    pub fn id(&self) -> &str {
        &self.0.0.id
    }

    /// The game's title.
    pub fn title(&self) -> &str {
        &self.0.0.title
    }

    /// The path of every file, in alphabetical order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.1.keys().map(String::as_str)
    }

    pub(crate) fn path(&self, path: &str) -> VfsPath {
        VfsPath::Packed(self.clone(), path.into())
    }

    pub(crate) fn file(&self, path: &str) -> Option<Arc<[u8]>> {
        self.0.1.get(path).cloned()
    }

    /// The files that are directly in `folder`.
    pub(crate) fn files_in(&self, folder: &str) -> impl Iterator<Item = VfsPath> {
        let is_within = move |path: &&str| path.rsplit_once('/').unwrap_or_default().0 == folder;
        self.paths().filter(is_within).map(|path| self.path(path))
    }

    /// The folders that hold the asset folders of the level `file`, nearest first.
    pub(crate) fn asset_folders(&self, file: &str) -> [VfsPath; 4] {
        [&format!("{IMPORTED}/{file}"), LEVELS, "", BUILTIN].map(|folder| self.path(folder))
    }
}

impl VfsPath {
    /// Whether it is part of the built-in game, or a pack's copy of that.
    pub(crate) fn is_built_in(&self) -> bool {
        match self {
            Self::Disk(_) => false,
            Self::BuiltIn(_) => true,
            Self::Packed(_, path) => path.split('/').next() == Some(BUILTIN),
        }
    }
}

impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Pack {}

impl fmt::Debug for Pack {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Pack").field("title", &self.title()).finish_non_exhaustive()
    }
}

/// The files of an archive, or `None` if they are over the limit.
fn unzip(bytes: &[u8]) -> ZipResult<Option<Files>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let (mut files, mut room) = (Files::new(), MAX_MEBIBYTES << 20);
    for index in 0..archive.len() {
        let (mut entry, mut contents) = (archive.by_index(index)?, Vec::new());
        let length = entry.by_ref().take(room + 1).read_to_end(&mut contents)?;
        let Some(left) = room.checked_sub(length as u64) else { return Ok(None) };
        room = left;
        files.insert(String::from_utf8_lossy(entry.name_raw()).into(), contents.into());
    }
    Ok(Some(files))
}

fn too_large() -> Error {
    let remedy = "save its sounds as Ogg, or use smaller images";
    Error::new(Pack::FILE, format_args!("is over the limit of {MAX_MEBIBYTES} MiB; {remedy}"))
}
