//! The names of a game's assets and levels, and the files that each stands for.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use twinray_formats::{AssetFolder, AssetKind, GameFiles};
use twinray_level::FontSettings;

use crate::document::{NewName, Retarget};
use crate::project::{LEVELS, MANIFEST, Project, has_extension};

/// An asset, a font or a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ContentId {
    pub(crate) kind: ContentKind,
    /// An asset's name, or else its file's whole name.
    pub(crate) name: String,
}

/// A kind of file that a game refers to by name. Each has a folder of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ContentKind {
    Asset(AssetKind),
    Font,
    Level,
}

impl ContentKind {
    pub(crate) const TEXTURE: Self = Self::Asset(AssetKind::Texture);
    pub(crate) const SPRITE: Self = Self::Asset(AssetKind::Sprite);
    pub(crate) const SOUND: Self = Self::Asset(AssetKind::Sound);
    /// Those that can be imported.
    pub(crate) const IMPORTED: [Self; 4] = [Self::TEXTURE, Self::SPRITE, Self::SOUND, Self::Font];

    /// The kind that is kept in `folder`.
    pub(super) fn in_folder(folder: &str) -> Option<Self> {
        Self::IMPORTED.into_iter().chain([Self::Level]).find(|kind| kind.folder() == folder)
    }

    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::Asset(kind) => kind.folder(),
            Self::Font => FontSettings::FOLDER,
            Self::Level => LEVELS,
        }
    }

    /// The extensions of its files, in lower case.
    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Asset(kind) => kind.extensions(),
            Self::Font => &FontSettings::EXTENSIONS,
            Self::Level => &["toml", "dat"],
        }
    }

    pub(super) fn asset(self) -> Option<AssetKind> {
        if let Self::Asset(kind) = self { Some(kind) } else { None }
    }
}

impl ContentId {
    pub(crate) fn new(kind: ContentKind, name: &str) -> Self {
        Self { kind, name: name.into() }
    }

    /// What messages and references call its kind.
    pub(crate) fn noun(&self) -> &'static str {
        self.kind.folder().trim_end_matches('s')
    }

    /// Whether it is a texture or a sprite, without which a level does not open.
    pub(crate) fn is_image(&self) -> bool {
        [ContentKind::TEXTURE, ContentKind::SPRITE].contains(&self.kind)
    }

    /// The part of its name that can be changed, and any extension with its dot.
    pub(crate) fn split_name(&self) -> (&str, &str) {
        let dot = self.name.rfind('.').filter(|_| self.kind.asset().is_none());
        self.name.split_at(dot.unwrap_or(self.name.len()))
    }

    /// Whether there is a built-in asset of its name, which the game's own may hide.
    pub(crate) fn has_built_in(&self) -> bool {
        let names =
            self.kind.asset().zip(GameFiles::open(None).ok()).map(|(it, all)| all.asset_names(it));
        names.into_iter().flatten().any(|name| is_same_name(&name, &self.name))
    }

    /// The rest of the name of one of its files, after the part that can be changed.
    pub(super) fn ending_of(&self, file: &Path) -> String {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.chars().skip(self.split_name().0.chars().count()).collect()
    }
}

impl fmt::Display for ContentId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the {} {}", self.noun(), self.name)
    }
}

/// Whether two names are one name to a game, which ignores letter case.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

impl Project {
    /// The folders that the game's own files of `kind` can be in, nearest first.
    fn folders_of(&self, kind: ContentKind) -> Vec<PathBuf> {
        match kind {
            ContentKind::Asset(_) => {
                [self.levels_folder(), self.root()].map(|owner| owner.join(kind.folder())).into()
            }
            ContentKind::Font => vec![self.root().join(kind.folder())],
            ContentKind::Level => vec![self.levels_folder().into()],
        }
    }

    /// The names of all of one kind that the game can use.
    pub(crate) fn names_of(&self, kind: ContentKind) -> Vec<String> {
        match kind {
            ContentKind::Asset(kind) => self.game_files.asset_names(kind),
            ContentKind::Font => self.game_files.font_names(),
            ContentKind::Level => self.game_files.levels(),
        }
    }

    /// The game's own files of `id`. A built-in asset has none.
    pub(crate) fn files_of(&self, id: &ContentId) -> Vec<PathBuf> {
        let mut folders = self.folders_of(id.kind).into_iter();
        let Some(kind) = id.kind.asset() else {
            return folders.map(|it| it.join(&id.name)).filter(|file| file.is_file()).collect();
        };
        let files_in = |folder: PathBuf| {
            let folder = AssetFolder::open(&folder, kind).ok()?;
            let files = folder.files(&id.name);
            // Numbered files replace a built-in image only if they have settings.
            let gives_way = folder.is_numbered(&id.name)
                && !files.iter().any(|file| has_extension(file, "toml"))
                && self.falls_back(id);
            (!files.is_empty() && !gives_way).then_some(files)
        };
        folders.find_map(files_in).unwrap_or_default()
    }

    /// The name of the numbered files that the image `id` is one of, if it is.
    pub(crate) fn set_of(&self, id: &ContentId) -> Option<String> {
        let folder =
            AssetFolder::open(self.files_of(id).first()?.parent()?, id.kind.asset()?).ok()?;
        folder.set_of(&id.name).map(String::from)
    }

    /// The image whose numbered files the image `id` would become one of, if it were called `name`.
    /// Only one that has settings counts, since `wall_3` may well go with `wall_1` and `wall_2`.
    pub(super) fn sheet_joined_by(&self, id: &ContentId, name: &str) -> Option<String> {
        let folder =
            AssetFolder::open(self.files_of(id).first()?.parent()?, id.kind.asset()?).ok()?;
        let has_settings =
            |set: &&str| folder.files(set).iter().any(|it| has_extension(it, "toml"));
        folder.set_of(name).filter(has_settings).map(String::from)
    }

    /// Every name that nothing new of `kind` can have, in lower case: those that are in use, and
    /// those of stray files that would become a part of it.
    pub(crate) fn taken_names(&self, kind: ContentKind) -> Vec<String> {
        let mut names = self.names_of(kind);
        names.extend((kind == ContentKind::Level).then(|| MANIFEST.into()));
        let entries =
            self.folders_of(kind).into_iter().flat_map(std::fs::read_dir).flatten().flatten();
        for path in entries.map(|entry| entry.path()) {
            let name = if kind.asset().is_some() { path.file_stem() } else { path.file_name() };
            let name = name.unwrap_or_default().to_string_lossy().to_lowercase();
            names.push(name.strip_suffix(".glow").unwrap_or(&name).into());
        }
        names.iter().map(|name| name.to_lowercase()).collect()
    }

    /// The change to the uses of `id`. Besides its own name, a use may have a sound's extension,
    /// name one of its numbered files, or call a TOML level `.dat`. `new_name` is given what each
    /// spelling has after the part of the name that can be changed.
    pub(crate) fn retarget(&self, id: &ContentId, new_name: impl Fn(&str) -> NewName) -> Retarget {
        let (stem, extension) = id.split_name();
        let mut endings = vec![extension.to_owned()];
        for file in self.files_of(id) {
            let ending = id.ending_of(&file);
            match id.kind {
                _ if id.is_image() => endings.extend(ending.rsplit_once('.').map(|it| it.0.into())),
                ContentKind::Asset(_) => endings.push(ending),
                ContentKind::Level if has_extension(&file, "toml") => {
                    let room = format!("{stem}.dat").to_lowercase();
                    endings.extend(
                        (!self.taken_names(id.kind).contains(&room)).then(|| ".dat".into()),
                    );
                }
                _ => {}
            }
        }
        let entry = |ending: String| (format!("{stem}{ending}").to_lowercase(), new_name(&ending));
        let names = BTreeMap::from_iter(endings.into_iter().map(entry));
        Retarget::new(id.noun(), names)
    }
}
