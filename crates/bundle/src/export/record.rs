//! The record of the files that an export wrote in its folder, by which the next export tells them
//! from all others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use twinray_formats::{stable_hash, write_atomically};

use crate::copy::is_copyable;
use crate::folder::slashed;
use crate::{Error, Result, cannot_be};

const FORMAT: i64 = 1;

/// What an export was made from and for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ExportOrigin {
    /// The game's id.
    pub(super) game: String,
    /// The value of `--target`.
    pub(super) target: String,
}

/// The path of each file, and the hashes of the contents that an export has given it. A file has
/// more than one only while it is being replaced.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Record(pub(super) BTreeMap<PathBuf, BTreeSet<String>>);

impl Record {
    /// The record of `files`, as they are in `folder`.
    pub(super) fn of_files(folder: &Path, files: &[PathBuf]) -> Result<Self> {
        let entry =
            |file: &PathBuf| Ok((file.clone(), BTreeSet::from([hash(&folder.join(file))?])));
        files.iter().map(entry).collect::<Result<_>>().map(Self)
    }

    pub(super) fn read(path: &Path) -> Result<(ExportOrigin, Self)> {
        let text = fs::read(path).map_err(cannot_be("read", path))?;
        let table = String::from_utf8_lossy(&text).parse::<toml::Table>().unwrap_or_default();
        let text = |key: &str| Some(table.get(key)?.as_str()?.to_owned());
        let contents = || {
            let origin = ExportOrigin { game: text("game")?, target: text("target")? };
            let record = Self(table.get("files")?.clone().try_into().ok()?);
            record.0.keys().all(|file| is_copyable(file)).then_some((origin, record))
        };
        let advice = match (table.get("format").and_then(toml::Value::as_integer), contents()) {
            (Some(FORMAT), Some(contents)) => return Ok(contents),
            (Some(format), _) if format > FORMAT => {
                "is from a newer Twinray; export with that, or to another folder"
            }
            _ => "is damaged; delete it, or export to another folder",
        };
        Err(Error::BadPath(path.into(), advice))
    }

    pub(super) fn write(&self, origin: &ExportOrigin, path: &Path) -> Result<()> {
        let [game, target] = [&origin.game, &origin.target].map(|it| toml::Value::from(&**it));
        let files =
            toml::Table::from_iter(self.0.iter().map(|(file, hashes)| {
                (slashed(file), Vec::from_iter(hashes.iter().cloned()).into())
            }));
        let text = format!(
            "# The files that Twinray exported here, which the next export may replace.\n\
             format = {FORMAT}\ngame = {game}\ntarget = {target}\n\n[files]\n{files}"
        );
        Ok(write_atomically(path, text.as_bytes())?)
    }

    /// Whether `file`, in `folder`, is as an export wrote it.
    pub(super) fn is_unchanged(&self, folder: &Path, file: &Path) -> Result<bool> {
        let path = folder.join(file);
        match self.0.get(file) {
            Some(hashes) if path.is_file() && !path.is_symlink() => {
                Ok(hashes.contains(&hash(&path)?))
            }
            _ => Ok(false),
        }
    }

    /// The record of the files of both.
    pub(super) fn with(mut self, other: &Self) -> Self {
        for (file, hashes) in &other.0 {
            self.0.entry(file.clone()).or_default().extend(hashes.iter().cloned());
        }
        self
    }
}

fn hash(path: &Path) -> Result<String> {
    Ok(format!("{:016x}", stable_hash(&fs::read(path).map_err(cannot_be("read", path))?)))
}
