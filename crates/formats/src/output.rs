//! Output files, and the rules for which existing files a command may overwrite.
//!
//! Files are compared by identity, so a link or another spelling of a path makes no difference.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use image::{ExtendedColorType, ImageFormat};
use twinray_level::FontSettings;

use crate::assets::AssetKind;
use crate::assets::export::png;
use crate::error::{Error, Result};
use crate::import::files_named_by;
use crate::load::asset_folders;
use crate::manifest::{self, ICON_FILE, LEVELS, MANIFEST};
use crate::vfs::{VfsPath, resolve};
use crate::windows_names::{check_file_or_device, is_windows_device};
use crate::{GameFiles, GameId, write_atomically};

/// The kind of file that a command writes, which decides what it may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// An image, which replaces only a PNG.
    Png,
    /// A chart, which replaces only an SVG.
    Svg,
    /// A replay. The recorder knows its format, and itself refuses a file that is not one.
    Replay,
    /// A level, which replaces a file only if the user has allowed it.
    Level {
        /// Whether it may replace a file.
        replaces: bool,
    },
}

/// A file that a command is to write. It never replaces the command's input, a game's levels or
/// assets, or a file that its [`OutputKind`] rules out.
pub struct OutputFile<'a> {
    path: &'a Path,
    kind: OutputKind,
    source: Option<&'a GameFiles>,
    /// A file that the command reads besides its level or game.
    other_input: Option<&'a Path>,
}

/// Refuses to record at `path` if that is a file of `source` or of another game, or the typed
/// `inputs` that are being played.
pub fn check_recording(
    path: &Path,
    source: Option<&GameFiles>,
    inputs: Option<&Path>,
) -> Result<()> {
    OutputFile { path, kind: OutputKind::Replay, source, other_input: inputs }.check()
}

/// Saves `pixels` as [`OutputFile::write_png`] does, where no level is being read.
pub fn write_png(path: &Path, width: u32, height: u32, pixels: &[u32]) -> Result<()> {
    OutputFile::new(path, OutputKind::Png).write_png(width, height, pixels)
}

/// The bytes of a PNG of `pixels`, each `0x00RRGGBB` and row by row from the top.
pub fn encode_png(width: u32, height: u32, pixels: &[u32]) -> Result<Vec<u8>, String> {
    if pixels.len() as u64 != u64::from(width) * u64::from(height) {
        return Err(format!("{} pixels do not fill {width}×{height}", pixels.len()));
    }
    let channels = |pixel: &u32| [16, 8, 0].map(|shift| (pixel >> shift) as u8);
    let rgb: Vec<[u8; 3]> = pixels.iter().map(channels).collect();
    png(rgb.as_flattened(), [width, height], ExtendedColorType::Rgb8)
}

impl<'a> OutputFile<'a> {
    /// The output of a command that reads no level.
    pub fn new(path: &'a Path, kind: OutputKind) -> Self {
        Self { path, kind, source: None, other_input: None }
    }

    /// Says which level or game the command reads.
    #[must_use]
    pub fn made_from(self, source: &'a GameFiles) -> Self {
        Self { source: Some(source), ..self }
    }

    /// Refuses a path where writing would destroy a file, or which this system cannot have.
    pub fn check(&self) -> Result<()> {
        check_file_or_device(self.path).map_err(|cause| Error::unwritable(self.path, cause))?;
        let real = resolve(self.path);
        // A pipe or a device is written through, and holds nothing to lose.
        if is_windows_device(self.path) || !real.is_file() {
            return Ok(());
        }
        let length = |path: &Path| fs::metadata(path).map(|metadata| metadata.len()).ok();
        let own_length = length(&real);
        let is_output = |file: &Path| {
            // Comparing opens both files, which for a pipe would wait.
            file.is_file()
                && length(file) == own_length
                && same_file::is_same_file(file, &real).unwrap_or(false)
        };
        let start = start_of(&real, self.path)?;
        let cause = if self.level().into_iter().chain(self.other_input).any(is_output) {
            "is the file that is being read; name another"
        } else if let Some(cause) = self.kind.refusal(&start) {
            cause
        } else if !start.is_empty() && self.game_files(&real).iter().any(|file| is_output(file)) {
            "is one of a game's files, and is never written over; name another, or delete it first"
        } else {
            return Ok(());
        };
        Err(Error::new(self.path.display(), cause))
    }

    /// Checks the path and writes `bytes`. A file that already holds exactly those is not an error.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let is_as_long =
            || fs::metadata(self.path).is_ok_and(|old| old.len() == bytes.len() as u64);
        match self.check() {
            Err(_) if is_as_long() && fs::read(self.path).is_ok_and(|old| old == bytes) => Ok(()),
            checked => checked.and_then(|()| write_atomically(self.path, bytes)),
        }
    }

    /// Writes `pixels`, each `0x00RRGGBB` and row by row from the top, as a PNG.
    pub fn write_png(&self, width: u32, height: u32, pixels: &[u32]) -> Result<()> {
        let bytes = encode_png(width, height, pixels);
        self.write(&bytes.map_err(|cause| Error::unwritable(self.path, cause))?)
    }

    /// The file of the level that is read, or of its game's first.
    fn level(&self) -> Option<&Path> {
        let VfsPath::Disk(level) = self.source?.first_file() else { return None };
        Some(level)
    }

    /// The levels, assets and rules of the game that is being read, and of any game that contains
    /// the output.
    fn game_files(&self, real: &Path) -> Vec<PathBuf> {
        let source = self.source.map(GameFiles::first_file);
        let spelt = std::path::absolute(self.path).unwrap_or_default();
        let around = [real, &spelt].into_iter().flat_map(|path| path.ancestors().skip(1));
        let mut folders = BTreeSet::from_iter(around.clone().filter(|it| is_game(it)).map(resolve));
        // A lone level's own images are beside it.
        let asset_dirs =
            around.filter(|it| AssetKind::ALL.iter().any(|kind| it.ends_with(kind.folder())));
        folders
            .extend(asset_dirs.filter_map(Path::parent).filter(|it| has_levels(it)).map(resolve));
        folders.extend(source.into_iter().flat_map(asset_folders).map(|folder| resolve(&folder)));

        let (mut files, mut maps) = (Vec::new(), BTreeSet::new());
        for folder in folders {
            let mut owners = vec![folder.clone()];
            if is_game(&folder) {
                files.extend([MANIFEST, GameId::FILE, ICON_FILE].map(|name| folder.join(name)));
                files.extend(entries(&folder.join(FontSettings::FOLDER)));
                maps.extend(entries(&folder.join(LEVELS)));
                owners.push(folder.join(LEVELS));
            }
            for kind in AssetKind::ALL {
                files.extend(owners.iter().flat_map(|owner| entries(&owner.join(kind.folder()))));
            }
        }
        maps.extend(self.level().map(PathBuf::from));
        let options = self.source.map(GameFiles::import_options).cloned().unwrap_or_default();
        files.extend(maps.into_iter().flat_map(|map| files_named_by(&map, None, &options)));
        files
    }
}

impl OutputKind {
    /// The reason that a file which begins with `start` may not be replaced, if there is one.
    fn refusal(self, start: &[u8]) -> Option<&'static str> {
        match self {
            Self::Level { replaces: false } => Some("exists already; add --force to replace it"),
            // Scripts often make an empty file to claim a name.
            _ if start.is_empty() => None,
            Self::Png if image::guess_format(start).ok() != Some(ImageFormat::Png) => {
                Some("exists and is not a PNG, so it is not written over; name another file")
            }
            Self::Svg if !String::from_utf8_lossy(start).contains("<svg") => {
                Some("exists and is not an SVG, so it is not written over; name another file")
            }
            _ => None,
        }
    }
}

/// The first bytes of `file`, which messages call `shown`.
fn start_of(file: &Path, shown: &Path) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    let read = File::open(file).and_then(|file| file.take(4096).read_to_end(&mut start));
    read.map(|_| start).map_err(|cause| Error::unreadable(shown.display(), &cause))
}

fn is_game(folder: &Path) -> bool {
    folder.join(MANIFEST).exists()
}

fn has_levels(folder: &Path) -> bool {
    manifest::levels_in(&VfsPath::Disk(folder.into())).is_ok_and(|levels| !levels.is_empty())
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}
