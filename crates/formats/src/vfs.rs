//! A small virtual file system, which reads files on disk, built-in files and packed files in the
//! same way.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::{fmt, ops};

use crate::error::{Error, Result};
use crate::pack::Pack;
use crate::windows_names::check_path_names;

/// The path of a file or a folder, on disk, in the built-in game or in a pack. It need not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum VfsPath {
    Disk(PathBuf),
    /// A path in the built-in game, with forward slashes.
    BuiltIn(String),
    /// A path in a packed game, with forward slashes.
    Packed(Pack, String),
}

/// A buffered, seekable reader of a file.
pub(crate) trait ReadSeek: BufRead + Seek {}

impl<T: BufRead + Seek> ReadSeek for T {}

impl VfsPath {
    /// The built-in game's folder.
    pub(crate) const DEMO: Self = Self::BuiltIn(String::new());

    pub(crate) fn join(&self, name: &str) -> Self {
        let joined =
            |path: &str| if path.is_empty() { name.into() } else { format!("{path}/{name}") };
        match self {
            Self::Disk(path) => Self::Disk(path.join(name)),
            Self::BuiltIn(path) => Self::BuiltIn(joined(path)),
            Self::Packed(pack, path) => pack.path(&joined(path)),
        }
    }

    /// The folder that it is in.
    pub(crate) fn parent(&self) -> Self {
        let parent = self.path().parent().filter(|parent| !parent.as_os_str().is_empty());
        match self {
            Self::Disk(_) => Self::Disk(parent.unwrap_or(Path::new(".")).into()),
            Self::BuiltIn(_) => Self::BuiltIn(parent.and_then(Path::to_str).unwrap_or("").into()),
            Self::Packed(pack, _) => pack.path(parent.and_then(Path::to_str).unwrap_or("")),
        }
    }

    /// Its full path, with `.`, `..` and links followed as they would be once its folders exist.
    pub(crate) fn resolved(&self) -> Self {
        let Self::Disk(path) = self else { return self.clone() };
        Self::Disk(resolve(path))
    }

    /// Refuses a file that, once links are followed, is in none of `folders`.
    pub(crate) fn ensure_within(&self, folders: &[PathBuf]) -> Result<()> {
        let real = |path: &Path| Path::new(".").join(path).canonicalize();
        let Self::Disk(path) = self else { return Ok(()) };
        // A missing file is reported when it is opened.
        let Ok(end) = real(path) else { return Ok(()) };
        if folders.iter().any(|folder| real(folder).is_ok_and(|folder| end.starts_with(folder))) {
            return Ok(());
        }
        Err(Error::new(self, "is a link that leads out of the game's folder; copy the file in"))
    }

    fn path(&self) -> &Path {
        match self {
            Self::Disk(path) => path,
            Self::BuiltIn(path) | Self::Packed(_, path) => Path::new(path),
        }
    }

    /// The last part of the path.
    pub(crate) fn name(&self) -> String {
        self.path().file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The name without its extension.
    pub(crate) fn stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// Whether its extension is `extension`, in any letter case.
    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        self.path().extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// Opens a regular file that is not empty.
    pub(crate) fn open(&self) -> Result<Box<dyn ReadSeek>> {
        let unreadable = |cause| Error::unreadable(self, &cause);
        let path = match self {
            Self::Disk(path) => path,
            Self::BuiltIn(path) => {
                let bytes = twinray_assets::file(path).ok_or(io::ErrorKind::NotFound.into());
                return Ok(Box::new(Cursor::new(bytes.map_err(unreadable)?)));
            }
            Self::Packed(pack, path) => {
                let bytes = pack.file(path).ok_or(io::ErrorKind::NotFound.into());
                return Ok(Box::new(Cursor::new(bytes.map_err(unreadable)?)));
            }
        };
        check_path_names(path).map_err(unreadable)?;
        // This is checked first, because opening a pipe blocks until something writes to it.
        let metadata = fs::metadata(path).map_err(unreadable)?;
        if metadata.is_dir() {
            Err(Error::new(self, "is a folder, where a file is needed"))
        } else if !metadata.is_file() {
            Err(Error::new(self, "is a pipe or a device; save its contents to a file first"))
        } else if metadata.len() == 0 {
            Err(Error::new(self, "the file is empty"))
        } else {
            Ok(Box::new(BufReader::new(File::open(path).map_err(unreadable)?)))
        }
    }

    /// The whole file, which may not be larger than `mebibytes`.
    pub(crate) fn read(&self, mebibytes: u64) -> Result<Vec<u8>> {
        self.read_from(self.open()?, mebibytes)
    }

    /// Like [`read`](Self::read), for a file that is already open as `contents`.
    pub(crate) fn read_from(&self, contents: impl Read, mebibytes: u64) -> Result<Vec<u8>> {
        let limit = mebibytes << 20;
        let mut bytes = Vec::new();
        let read = contents.take(limit + 1).read_to_end(&mut bytes);
        if read.map_err(|cause| Error::unreadable(self, &cause))? as u64 > limit {
            return Err(Error::new(self, format_args!("is over the limit of {mebibytes} MiB")));
        }
        Ok(bytes)
    }

    /// The entries of this folder. A missing folder has none.
    pub(crate) fn list(&self) -> Result<FolderListing> {
        let entries = match self {
            Self::Disk(path) if !path.is_dir() => Vec::new(),
            Self::Disk(path) => fs::read_dir(path)
                .and_then(|entries| entries.map(|entry| Ok(Self::Disk(entry?.path()))).collect())
                .map_err(|cause| Error::unreadable(self, &cause))?,
            Self::BuiltIn(folder) => twinray_assets::paths()
                .filter(|path| Path::new(path).parent() == Some(Path::new(folder)))
                .map(|path| Self::BuiltIn(path.into()))
                .collect(),
            Self::Packed(pack, folder) => pack.files_in(folder).collect(),
        };
        let keyed = entries.into_iter().map(|entry| {
            let name = entry.name();
            ((name.to_lowercase(), name), entry)
        });
        Ok(FolderListing(keyed.collect()))
    }
}

/// See [`VfsPath::resolved`].
pub(crate) fn resolve(path: &Path) -> PathBuf {
    let full = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into());
    full.components().fold(PathBuf::new(), |mut resolved, part| {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            Component::Normal(name) => {
                resolved.push(name);
                resolved = resolved.canonicalize().unwrap_or(resolved);
            }
            _ => resolved.push(part),
        }
        resolved
    })
}

impl fmt::Display for VfsPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disk(path) => path.display().fmt(formatter),
            Self::BuiltIn(path) => write!(formatter, "(built in) {path}"),
            Self::Packed(_, path) => path.fmt(formatter),
        }
    }
}

/// The entries of one folder, keyed by their lower-case names and then by their exact names.
///
/// A name from a game's files is only ever looked up here and never joined to a path. So only a
/// link can leave the folder, which [`VfsPath::ensure_within`] refuses, and a name finds the same
/// file whether or not the system tells letter case apart.
pub(crate) struct FolderListing(BTreeMap<(String, String), VfsPath>);

impl FolderListing {
    /// Every entry, in alphabetical order.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &VfsPath> {
        self.0.values()
    }

    /// The entry called `name`, or failing that one that differs only in letter case.
    pub(crate) fn find(&self, name: &str) -> Option<&VfsPath> {
        let key = (name.to_lowercase(), name.to_owned());
        self.0.get(&key).or_else(|| {
            let ((found, _), entry) = self.0.range(Self::starting_at(&key.0)).next()?;
            (*found == key.0).then_some(entry)
        })
    }

    /// The level called `name`. A missing `.dat` falls back to the `.toml` of the same name.
    pub(crate) fn find_level(&self, name: &str) -> Option<&VfsPath> {
        self.find(name).or_else(|| self.find(&converted_name(name)?))
    }

    /// The entries whose names begin with `prefix`, in any letter case.
    pub(crate) fn prefixed<'a>(
        &'a self,
        prefix: &str,
    ) -> impl Iterator<Item = &'a VfsPath> + use<'a> {
        let prefix = prefix.to_lowercase();
        let from = self.0.range(Self::starting_at(&prefix));
        from.take_while(move |((found, _), _)| found.starts_with(&prefix)).map(|(_, entry)| entry)
    }

    fn starting_at(lower_case: &str) -> ops::RangeFrom<(String, String)> {
        (lower_case.to_owned(), String::new())..
    }
}

/// The name, in lower case, that the EBLN room `name` has once it is converted to TOML.
pub(crate) fn converted_name(name: &str) -> Option<String> {
    Some(format!("{}.toml", name.to_lowercase().strip_suffix(".dat")?))
}
