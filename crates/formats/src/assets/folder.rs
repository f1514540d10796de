//! Which files of one folder make up each asset.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::AssetKind;
use super::index::{ImageFile, ImageFiles};
use crate::error::Result;
use crate::vfs::{FolderListing, VfsPath};

/// The assets of one kind that a folder holds. It may be a game's folder or any other.
///
/// The image `walk` is `walk.png`, or a file of that name in another format. Failing that it is the
/// numbered files `walk_0.png`, `walk_1.png` and so on, each of which is also an image of its own.
pub struct AssetFolder {
    kind: AssetKind,
    pub(super) listing: FolderListing,
}

impl AssetFolder {
    /// Lists `folder`. One that is missing has no assets.
    pub fn open(folder: &Path, kind: AssetKind) -> Result<Self> {
        Self::list(&VfsPath::Disk(folder.into()), kind)
    }

    pub(super) fn list(folder: &VfsPath, kind: AssetKind) -> Result<Self> {
        Ok(Self { kind, listing: folder.list()? })
    }

    /// The name of every asset. Numbered files are listed by themselves as well as together, unless
    /// a settings file shows that they are only frames.
    pub fn names(&self) -> BTreeSet<String> {
        let stems = self.listing.entries().filter(|file| self.accepts(file)).map(VfsPath::stem);
        let is_named = |name: &String| !name.starts_with('.') && strip_glow(name).is_none();
        let mut names = BTreeSet::from_iter(stems.filter(is_named));
        let firsts = names.iter().filter_map(|stem| split_number(stem).filter(|(_, at)| *at <= 1));
        let sets =
            BTreeMap::from_iter(firsts.map(|(name, _)| (name.to_lowercase(), name.to_owned())));
        for name in sets.into_values() {
            let frames = self.numbered(&name);
            if !frames.is_empty() {
                if self.settings(&name).is_some() {
                    frames.iter().for_each(|frame| _ = names.remove(&frame.stem()));
                }
                names.insert(name);
            }
        }
        names
    }

    /// Every file of the asset `name`: its images or its sound first, then its glow maps and its
    /// settings. That includes a file that is passed over for one of the same name in another format.
    ///
    /// Each file's name starts with `name`, in some letter case, so they are renamed by that part.
    pub fn files(&self, name: &str) -> Vec<PathBuf> {
        let frames = self.numbered(name).into_iter().map(VfsPath::stem);
        let stems = Vec::from_iter(frames.chain([name.to_owned()]));
        let mut files = Vec::from_iter(stems.iter().flat_map(|stem| self.in_every_format(stem)));
        if self.kind != AssetKind::Sound && !files.is_empty() {
            let glows = stems.iter().flat_map(|stem| self.in_every_format(&format!("{stem}.glow")));
            files.extend(glows.chain(self.settings(name)));
        }
        let on_disk = |file: &VfsPath| match file {
            VfsPath::Disk(path) => Some(path.clone()),
            _ => None,
        };
        files.into_iter().filter_map(on_disk).collect()
    }

    /// The name of the asset that `file` is the image, sound, glow map or settings of, if there is
    /// one. For a numbered file it is that file's own name; see [`set_of`](Self::set_of).
    pub fn name_of(&self, file: &Path) -> Option<String> {
        let file = VfsPath::Disk(file.into());
        let (stem, is_image) = (file.stem(), self.kind != AssetKind::Sound);
        let name = strip_glow(&stem).filter(|_| is_image).unwrap_or(&stem);
        let is_part = self.accepts(&file) || is_image && file.has_extension("toml");
        (is_part && (self.find(name).is_some() || self.is_numbered(name))).then(|| name.into())
    }

    /// The name of the numbered files that the image `name` is one of, if it is.
    pub fn set_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        split_number(name).map(|(set, _)| set).filter(|set| self.is_numbered(set))
    }

    /// Whether the asset `name` is made of numbered files.
    pub fn is_numbered(&self, name: &str) -> bool {
        !self.numbered(name).is_empty()
    }

    pub(super) fn accepts(&self, file: &VfsPath) -> bool {
        self.kind.extensions().iter().any(|extension| file.has_extension(extension))
    }

    /// The file called `stem` in the most preferred format.
    pub(super) fn find(&self, stem: &str) -> Option<&VfsPath> {
        // An EBLN room can name only WAV files, so the built-in sounds answer to those names too.
        let as_wav = || {
            let (name, _) =
                stem.rsplit_once('.').filter(|(_, it)| it.eq_ignore_ascii_case("wav"))?;
            self.in_every_format(name).find(|it| self.kind == AssetKind::Sound && it.is_built_in())
        };
        self.in_every_format(stem).next().or_else(as_wav)
    }

    fn in_every_format<'a>(&'a self, stem: &str) -> impl Iterator<Item = &'a VfsPath> + use<'a> {
        let (stem, extensions) = (stem.to_owned(), self.kind.extensions().iter());
        extensions.filter_map(move |extension| self.listing.find(&format!("{stem}.{extension}")))
    }

    pub(super) fn settings(&self, name: &str) -> Option<&VfsPath> {
        self.listing.find(&format!("{name}.toml"))
    }

    /// The files that the image `name` is loaded from.
    pub(super) fn image_files(&self, name: &str) -> Option<ImageFiles> {
        let glow = |stem: &str| self.find(&format!("{stem}.glow")).cloned();
        let with_glow = |image: &VfsPath| ImageFile {
            image: image.clone(),
            glow: glow(&image.stem()).or_else(|| glow(name)),
        };
        let images = match self.find(name) {
            Some(image) => vec![ImageFile { image: image.clone(), glow: glow(name) }],
            None => self.numbered(name).into_iter().map(with_glow).collect(),
        };
        (!images.is_empty()).then(|| ImageFiles { images, settings: self.settings(name).cloned() })
    }

    /// The numbered files that make up `name`, in order. There must be two or more, from 0 or 1,
    /// and no image of that very name.
    fn numbered(&self, name: &str) -> Vec<&VfsPath> {
        if self.kind == AssetKind::Sound || self.find(name).is_some() {
            return Vec::new();
        }
        let (name, mut frames) = (name.to_lowercase(), BTreeMap::new());
        for file in self.listing.prefixed(&name).filter(|file| self.accepts(file)) {
            let stem = file.stem().to_lowercase();
            if let Some((_, number)) = split_number(&stem).filter(|(set, _)| *set == name) {
                frames.extend(self.find(&file.stem()).map(|file| ((number, stem), file)));
            }
        }
        let is_set = frames.len() > 1 && frames.keys().next().is_some_and(|(first, _)| *first <= 1);
        frames.into_values().filter(|_| is_set).collect()
    }
}

/// The name and the number of a stem such as `walk_0`, `walk-01` or `walk0001`.
fn split_number(stem: &str) -> Option<(&str, u32)> {
    let before = stem.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let name = before.strip_suffix(['_', '-', ' ', '.']).unwrap_or(before);
    Some((name, stem[before.len()..].parse().ok()?)).filter(|_| !name.is_empty())
}

/// The name of the image that has a glow map with this `stem`.
fn strip_glow(stem: &str) -> Option<&str> {
    stem.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("glow")).map(|(name, _)| name)
}
