//! The uncut images and the settings of a texture or a sprite, for the sheet editor.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use glam::UVec2;
use twinray_level::{Clip, DecodedImage};

use super::decode::{self, Images, Slicing};
use super::file::{Header, MAX_MEBIBYTES};
use super::grid::{SheetGrid, SheetProblem};
use super::index::ImageFiles;
use super::layout::{self, SheetLayout};
use super::settings::{SheetSettings, SheetState};
use super::{AssetKind, find_files};
use crate::document::{TextDocument, read_settings};
use crate::error::{Error, Result};
use crate::vfs::VfsPath;
use crate::{GameFiles, write_atomically};

/// The whole images of a texture or a sprite, and the settings that cut them up.
pub struct SheetSource {
    /// Whether it is a texture or a sprite.
    pub kind: AssetKind,
    /// The settings as they were last read or saved, which need not suit the images. If their file
    /// cannot be read, they are the defaults.
    pub settings: SheetSettings,
    /// Why the settings file cannot be read, until it is replaced.
    pub settings_error: Option<Error>,
    files: ImageFiles,
    header: Header,
    images: Images,
    /// Where the settings are saved.
    path: PathBuf,
    /// What that file held when it was last read or saved.
    bytes: Option<Vec<u8>>,
    /// When each image and glow map had last been written, as they were read.
    modified: Vec<Option<SystemTime>>,
}

/// What a [`SheetSource`] has written, so that it can be undone.
#[derive(Default)]
pub struct SheetBackup(Vec<(PathBuf, Option<Vec<u8>>)>);

impl GameFiles {
    /// Reads the image `name` whole. If it is built in, saving copies it to the asset folder in `root`.
    pub fn sheet_source(&self, kind: AssetKind, name: &str, root: &Path) -> Result<SheetSource> {
        let files = find_files(self.loader().assets()?, kind, name)?;
        let (modified, header) = (modified(&files), decode::measure(&files, kind)?);
        let images = Images::decode(&files, &decode::read(&files)?, &header)?;
        let path = match (&files.settings, files.first()) {
            (Some(VfsPath::Disk(settings)), _) => settings.clone(),
            (_, VfsPath::Disk(image)) => image.with_file_name(format!("{name}.toml")),
            (_, image) => root.join(kind.folder()).join(format!("{}.toml", image.stem())),
        };
        let bytes = fs::read(&path).ok();
        let read = |file| {
            read_settings(file, &SheetSettings::keys(kind), |it| SheetSettings::read(it, kind))
        };
        let (settings, settings_error) = match files.settings.as_ref().map(read).transpose() {
            Ok(settings) => (settings.unwrap_or_default(), None),
            Err(error) => (SheetSettings::default(), Some(error)),
        };
        Ok(SheetSource {
            kind,
            settings,
            settings_error,
            files,
            header,
            images,
            path,
            bytes,
            modified,
        })
    }
}

impl SheetSource {
    /// The size of each image.
    pub fn size(&self) -> UVec2 {
        self.header.size
    }

    /// How many images there are. An animated file has several, and so do numbered files.
    pub fn image_count(&self) -> usize {
        self.header.images
    }

    /// Whether the files have no transparency of their own, so that the magenta key applies.
    pub fn is_opaque(&self) -> bool {
        self.images.is_opaque
    }

    /// Whether it has a glow map.
    pub fn has_glow_map(&self) -> bool {
        self.images.all.iter().any(|(_, glow)| glow.is_some())
    }

    /// Whether the game has no copy of it yet.
    pub fn is_built_in(&self) -> bool {
        !matches!(self.files.first(), VfsPath::Disk(_))
    }

    /// The file that the settings are saved in.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The whole images, with the magenta key and the glow of `settings`.
    pub fn images(&self, settings: &SheetSettings) -> Vec<DecodedImage> {
        let grid = self.grid(&SheetSettings::default()).expect("an image is a cell by default");
        self.images.cut(Slicing { grid, keyed: settings.magenta_key, glow: &settings.glow })
    }

    /// The cells that `settings` give.
    pub fn grid(&self, settings: &SheetSettings) -> Result<SheetGrid, SheetProblem> {
        SheetGrid::new(settings, &self.header)
    }

    /// The states that `settings` give, or else the file's own tags, or else one of every frame.
    pub fn states(&self, settings: &SheetSettings, grid: &SheetGrid) -> Vec<SheetState> {
        layout::states(settings, &self.header, grid, self.kind)
    }

    /// The ticks that each of the frames of `state` is shown for.
    pub fn ticks(&self, state: &SheetState, grid: &SheetGrid) -> Vec<u32> {
        layout::ticks_of(state, &self.header, grid)
    }

    /// The clips that a game would play with `settings`, or why it would not load them.
    pub fn clips(&self, settings: &SheetSettings) -> Result<Vec<Clip>, SheetProblem> {
        SheetLayout::new(settings.clone(), self.header.clone(), self.kind).map(|it| it.clips)
    }

    /// Whether another program has changed one of its files since they were last read or saved.
    pub fn has_changed_on_disk(&self) -> bool {
        fs::read(&self.path).ok() != self.bytes || modified(&self.files) != self.modified
    }

    /// Saves `settings`, keeping the comments and the layout of their file, and notes in `backup`
    /// what was there. A file that cannot be kept in that way is first copied to `NAME.old`.
    pub fn save(&mut self, settings: &SheetSettings, backup: &mut SheetBackup) -> Result<()> {
        self.clips(settings).map_err(|problem| Error::new(self.path.display(), problem))?;
        let previous = self.files.settings.as_ref().and_then(|file| {
            let bytes = file.read(1).ok()?;
            let decoded = TextDocument::decode(file, &bytes).ok()?.text.into_owned();
            Some(String::from_utf8(bytes).unwrap_or(decoded))
        });
        let text = settings.to_toml(self.kind, previous.as_deref());
        let folder = self.path.parent().unwrap_or(&self.path).to_owned();
        fs::create_dir_all(&folder).map_err(|cause| Error::unwritable(&folder, cause))?;
        let keeps_old = self.settings_error.is_some() || self.is_built_in();
        backup.write(&self.path, text.as_bytes(), keeps_old)?;
        self.bytes = Some(text.into());
        if self.is_built_in() {
            // The image goes last, since the other files count only once it is there.
            let source = &mut self.files.images[0];
            for file in source.glow.iter_mut().chain([&mut source.image]) {
                let copy = folder.join(file.name());
                backup.write(&copy, &file.read(MAX_MEBIBYTES)?, true)?;
                *file = VfsPath::Disk(copy);
            }
            self.modified = modified(&self.files);
        }
        self.files.settings = Some(VfsPath::Disk(self.path.clone()));
        (self.settings, self.settings_error) = (settings.clone(), None);
        Ok(())
    }
}

fn modified(files: &ImageFiles) -> Vec<Option<SystemTime>> {
    let images = files.all().filter(|file| Some(*file) != files.settings.as_ref());
    let time = |file: &VfsPath| match file {
        VfsPath::Disk(path) => path.metadata().and_then(|it| it.modified()).ok(),
        _ => None,
    };
    images.map(time).collect()
}

impl SheetBackup {
    /// Whether nothing has been written.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Puts every file back as it was, and removes those that were made.
    pub fn restore(&mut self) -> Result<()> {
        while let Some((path, old)) = self.0.last() {
            match old {
                Some(bytes) => write_atomically(path, bytes)?,
                None if !path.exists() => {}
                None => fs::remove_file(path).map_err(|cause| Error::unwritable(path, cause))?,
            }
            self.0.pop();
        }
        Ok(())
    }

    /// Writes `bytes` to `path`. If it `keeps_old`, other bytes that are there go to a file beside it.
    fn write(&mut self, path: &Path, bytes: &[u8], keeps_old: bool) -> Result<()> {
        let old = path.exists().then(|| fs::read(path)).transpose();
        let old = old.map_err(|cause| Error::unreadable(path.display(), &cause))?;
        if let Some(old) = old.as_ref().filter(|old| keeps_old && *old != bytes) {
            let numbered = (2..).map(|number| format!("old{number}"));
            let endings = std::iter::once("old".to_owned()).chain(numbered);
            let free = endings.map(|it| path.with_added_extension(it)).find(|it| !it.exists());
            self.write(&free.unwrap_or_default(), old, false)?;
        }
        write_atomically(path, bytes)?;
        if self.0.iter().all(|(known, _)| known != path) {
            self.0.push((path.into(), old));
        }
        Ok(())
    }
}
