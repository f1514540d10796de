//! The asset index, which resolves the name of an image or a sound to its files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use twinray_level::is_bare_name;

use super::folder::AssetFolder;
use crate::error::{Error, MAX_REPORTED, Result, quoted, suggestion};
use crate::load::asset_folders;
use crate::vfs::VfsPath;

/// A kind of asset. Each kind has its own folder and its own namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AssetKind {
    /// A texture for a wall, a floor, a ceiling or the sky.
    Texture,
    /// A sprite sheet for a thing, a weapon or a particle.
    Sprite,
    /// A sound or a piece of music.
    Sound,
}

impl AssetKind {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Texture, Self::Sprite, Self::Sound];

    fn noun(self) -> &'static str {
        ["texture", "sprite", "sound"][self as usize]
    }

    /// The name of its folder.
    pub fn folder(self) -> &'static str {
        ["textures", "sprites", "sounds"][self as usize]
    }

    /// Its file extensions in lower case, in order of preference. A file's contents say which of
    /// the formats it is in.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Sound => &["wav", "ogg", "flac", "mp3"],
            _ => &["png", "bmp", "aseprite", "ase", "tga", "webp", "gif", "jpg", "jpeg", "jfif"],
        }
    }

    /// The names of its formats, for messages.
    pub fn formats(self) -> &'static str {
        match self {
            Self::Sound => "WAV, Ogg Vorbis, FLAC or MP3",
            _ => "PNG, JPEG, GIF, WebP, TGA, BMP or Aseprite",
        }
    }

    /// Whether `file` has one of its extensions, in any letter case.
    pub fn accepts(self, file: &Path) -> bool {
        let own = file.extension().unwrap_or_default();
        self.extensions().iter().any(|extension| own.eq_ignore_ascii_case(extension))
    }
}

/// An image file with its glow map.
#[derive(Clone)]
pub(crate) struct ImageFile {
    pub(super) image: VfsPath,
    pub(super) glow: Option<VfsPath>,
}

/// The files of a texture or a sprite. All are from one folder, so that a game's image never gets
/// the frames or the glow of the built-in one that it replaces.
#[derive(Clone)]
pub(crate) struct ImageFiles {
    /// One file, or several numbered ones in order.
    pub(super) images: Vec<ImageFile>,
    pub(super) settings: Option<VfsPath>,
}

impl ImageFiles {
    /// The image file that messages name.
    pub(crate) fn first(&self) -> &VfsPath {
        &self.images[0].image
    }

    /// Every file. A glow map that numbered files share comes once for each.
    pub(crate) fn all(&self) -> impl Iterator<Item = &VfsPath> {
        let images = self.images.iter().flat_map(|it| std::iter::once(&it.image).chain(&it.glow));
        images.chain(&self.settings)
    }
}

/// The listings of the asset folders that one level can use. A clone shares the listings.
#[derive(Clone)]
pub(crate) struct AssetIndex {
    /// For each kind, nearest first. The last is the built-in one, unless the game is blank.
    folders: Arc<[Vec<AssetFolder>; 3]>,
    /// Whether the built-in folders are left out, as they are in a blank game.
    is_blank: bool,
    /// The folders that no link may lead out of.
    bounds: Vec<PathBuf>,
    /// Names that resolve to other files, for an EBLN texture pack.
    replacements: BTreeMap<(AssetKind, &'static str), ImageFiles>,
    /// The advice that has been given for each missing name.
    advice: Arc<Mutex<BTreeMap<(AssetKind, String), String>>>,
}

impl AssetIndex {
    /// Lists the `textures`, `sprites` and `sounds` of each of `games`, and then the built-in ones.
    pub(crate) fn open(games: &[PathBuf]) -> Result<Self> {
        let folders = games.iter().cloned().map(VfsPath::Disk).chain([VfsPath::DEMO]);
        Self::list(folders, games.to_vec())
    }

    /// Lists the asset folders that are searched for `level`, in a game that `is_blank` or not.
    pub(crate) fn for_level(level: &VfsPath, is_blank: bool) -> Result<Self> {
        match level {
            VfsPath::Packed(pack, _) => {
                Self::list(pack.asset_folders(&level.name()).into_iter(), Vec::new())
            }
            _ if is_blank => {
                let games = asset_folders(level);
                let index = Self::list(games.clone().into_iter().map(VfsPath::Disk), games)?;
                Ok(Self { is_blank, ..index })
            }
            _ => Self::open(&asset_folders(level)),
        }
    }

    /// What a message that an asset is missing adds to the name of its folder.
    fn or_built_in(&self) -> &'static str {
        if self.is_blank { " of this blank game" } else { " or built in" }
    }

    fn list(games: impl Iterator<Item = VfsPath> + Clone, bounds: Vec<PathBuf>) -> Result<Self> {
        let list = |kind: AssetKind| -> Result<Vec<AssetFolder>> {
            games.clone().map(|game| AssetFolder::list(&game.join(kind.folder()), kind)).collect()
        };
        let [textures, sprites, sounds] = AssetKind::ALL.map(list);
        let folders = Arc::new([textures?, sprites?, sounds?]);
        Ok(Self {
            folders,
            is_blank: false,
            bounds,
            replacements: BTreeMap::new(),
            advice: Arc::default(),
        })
    }

    pub(crate) fn replace(&mut self, kind: AssetKind, name: &'static str, files: ImageFiles) {
        self.replacements.insert((kind, name), files);
    }

    /// The files of every replacement.
    pub(crate) fn replacements(&self) -> impl Iterator<Item = &ImageFiles> {
        self.replacements.values()
    }

    pub(crate) fn replacement(&self, kind: AssetKind, name: &str) -> Option<&ImageFiles> {
        self.replacements.iter().find(|(key, _)| **key == (kind, name)).map(|(_, files)| files)
    }

    /// Refuses a file that links take out of the game's folder.
    pub(crate) fn ensure_within(&self, file: &VfsPath) -> Result<()> {
        file.ensure_within(&self.bounds)
    }

    fn confined(&self, files: ImageFiles) -> Result<ImageFiles, String> {
        files
            .all()
            .try_for_each(|file| self.ensure_within(file))
            .map_err(|error| error.to_string())?;
        Ok(files)
    }

    /// The nearest files called `name`.
    pub(crate) fn files(&self, kind: AssetKind, name: &str) -> Option<ImageFiles> {
        self.nearest(kind, name).map(|(_, files)| files)
    }

    /// The nearest files called `name`, with the index of their folder. A single image in any
    /// folder has priority over numbered files with no settings, since `brick_1` and `brick_2` may
    /// be variants of `brick`.
    fn nearest(&self, kind: AssetKind, name: &str) -> Option<(usize, ImageFiles)> {
        let folders = self.folders[kind as usize].iter().enumerate();
        let is_named = |it: &AssetFolder| it.find(name).or_else(|| it.settings(name)).is_some();
        let mut in_order = folders.clone().filter(|(_, folder)| is_named(folder)).chain(folders);
        in_order.find_map(|(index, folder)| Some((index, folder.image_files(name)?)))
    }

    /// The files for `name`, or a message that says why there are none. A nearer file of that name
    /// in an unsupported format, such as TIFF, gets a warning.
    pub(crate) fn find(
        &self,
        kind: AssetKind,
        name: &str,
        warnings: &mut Vec<Error>,
    ) -> Result<ImageFiles, String> {
        let (noun, folder, shown) = (kind.noun(), kind.folder(), quoted(name));
        if !is_bare_name(name) {
            return Err(format!("{shown} must be the name of an image in {folder}/, with no path"));
        }
        if let Some(files) = self.replacement(kind, name) {
            return self.confined(files.clone());
        }
        let (found, folders) = (self.nearest(kind, name), &self.folders[kind as usize]);
        let nearer = &folders[..found.as_ref().map_or(folders.len(), |(index, _)| *index)];
        let prefix = format!("{name}.");
        let passed_over = nearer.iter().find_map(|it| it.listing.prefixed(&prefix).next());
        if let Some((_, files)) = found {
            let cause = format!("is not used: the {noun} {shown} is {}", files.first());
            warnings.extend(passed_over.map(|file| Error::new(file, cause)));
            return self.confined(files);
        }
        let advice = match passed_over {
            Some(file) => format!("; {file} is not a {} file of that name", kind.formats()),
            None => self.advice(kind, name),
        };
        Err(format!("there is no {noun} {shown} in {folder}/{}{advice}", self.or_built_in()))
    }

    /// The nearest sound called `name`, with or without its extension, or why there is none.
    pub(crate) fn sound(&self, name: &str) -> Result<&VfsPath, String> {
        let kind = AssetKind::Sound;
        let folders = &self.folders[kind as usize];
        let found = folders.iter().find_map(|folder| {
            let named = folder.listing.find(name).filter(|file| folder.accepts(file));
            named.or_else(|| folder.find(name))
        });
        found.map_or(Ok(()), |file| self.ensure_within(file)).map_err(|error| error.to_string())?;
        found.ok_or_else(|| {
            let prefix = format!("{name}.");
            let other = folders.iter().find_map(|folder| folder.listing.prefixed(&prefix).next());
            let advice = match other.or_else(|| folders.iter().find_map(|it| it.listing.find(name)))
            {
                Some(file) => format!("; {file} is not a {} file of that name", kind.formats()),
                None => self.advice(kind, name),
            };
            format!("there is no sound {} in sounds/{}{advice}", quoted(name), self.or_built_in())
        })
    }

    /// The suggestion to append to the message for a missing `name`. Each costs a comparison with
    /// every known name, so only the first few missing names get one.
    fn advice(&self, kind: AssetKind, name: &str) -> String {
        let mut given = self.advice.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (kind, name.to_owned());
        if given.len() >= 2 * MAX_REPORTED && !given.contains_key(&key) {
            return String::new();
        }
        let suggest = || suggestion(name, self.names(kind).iter().map(String::as_str));
        format!("; {}", given.entry(key).or_insert_with(suggest))
    }

    /// The name of every asset of one kind, without its extension.
    pub(crate) fn names(&self, kind: AssetKind) -> BTreeSet<String> {
        self.folders[kind as usize].iter().flat_map(AssetFolder::names).collect()
    }
}
