//! The entry point for loading. Portals, saves and replays name a level by its file name alone.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use twinray_level::{Art, FontSettings, Level, LevelPart, Rules, Sheet, Sound, Texture};

use crate::assets::{self, AssetIndex, AssetKind};
use crate::error::{Error, Result, advice};
use crate::import::ImportOptions;
use crate::load::{LoadedLevel, asset_folders, finish};
use crate::loader::BatchLoader;
use crate::manifest::{self, GameManifest};
use crate::pack::Pack;
use crate::source_map::SourceMap;
use crate::vfs::VfsPath;

/// The files of a game, or of a lone level and the levels beside it.
#[derive(Clone, Debug)]
pub struct GameFiles {
    first: VfsPath,
    title: String,
    is_game: bool,
    options: ImportOptions,
    pub(crate) has_own_code: bool,
}

impl GameFiles {
    /// Takes a level file, a game folder, or with no path the built-in demo. No level is read yet.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let folder = match path {
            None => VfsPath::DEMO,
            Some(path) if path.is_dir() => VfsPath::Disk(path.into()),
            Some(path) if path.ends_with(manifest::MANIFEST) && path.exists() => {
                VfsPath::Disk(path.with_file_name(""))
            }
            Some(path) => {
                let first = VfsPath::Disk(path.into());
                let options = ImportOptions::default();
                return Ok(Self {
                    title: first.stem(),
                    first,
                    is_game: false,
                    options,
                    has_own_code: false,
                });
            }
        };
        let manifest = GameManifest::for_game(&folder)?;
        let first = manifest.first_level(&folder)?;
        let title = manifest.title.unwrap_or_else(|| folder.resolved().name());
        Ok(Self {
            first,
            title,
            is_game: true,
            options: ImportOptions::default(),
            has_own_code: false,
        })
    }

    /// Takes a packed game. No level is read yet.
    pub fn from_pack(pack: &Pack) -> Result<Self> {
        let folder = pack.path("");
        let first = GameManifest::for_game(&folder)?.first_level(&folder)?;
        Ok(Self {
            first,
            title: pack.title().into(),
            is_game: true,
            options: ImportOptions::default(),
            has_own_code: false,
        })
    }

    /// Sets the options for importing maps.
    #[must_use]
    pub fn with_import_options(self, options: ImportOptions) -> Self {
        Self { options, ..self }
    }

    /// Says whether the game has Rust code of its own, which may draw any text. Its export
    /// then has every glyph, unless its rules list the characters.
    #[must_use]
    pub fn with_own_code(self, has_own_code: bool) -> Self {
        Self { has_own_code, ..self }
    }

    /// The game's title, or else its folder's name. For a level that was opened by its own path,
    /// the name of its file without the extension.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The title of a game in `folder` whose `game.toml` gives none, which is the folder's name.
    pub fn default_title(folder: &Path) -> String {
        VfsPath::Disk(folder.into()).resolved().name()
    }

    /// Whether it is a game's folder or the demo, and not a level that was opened by its own path.
    pub fn is_game(&self) -> bool {
        self.is_game
    }

    /// Whether it is a level that is in no game.
    pub fn is_lone_level(&self) -> bool {
        !self.is_game && self.game_folder().is_none()
    }

    /// The name of the file that play begins in.
    pub fn first(&self) -> String {
        self.first.name()
    }

    /// The file names of the first level and then, sorted, of the others in the game's `levels`. A
    /// lone level lists only itself, since the files beside it may be anything.
    pub fn levels(&self) -> Vec<String> {
        let beside = (!self.is_lone_level())
            .then(|| manifest::levels_in(&self.first.parent()).ok())
            .flatten();
        let others = beside.into_iter().flatten().map(|file| file.name());
        std::iter::once(self.first()).chain(others.filter(|name| *name != self.first())).collect()
    }

    /// The folder on disk that holds its `game.toml`, if there is one.
    pub fn game_folder(&self) -> Option<PathBuf> {
        let folder = Path::new(".").join(manifest::folder_of(&self.first)?);
        folder.join(manifest::MANIFEST).exists().then_some(folder)
    }

    /// The folders on disk that a level's files may be in. Their subfolders are not searched.
    pub fn folders(&self) -> Vec<PathBuf> {
        let with_assets = |folder: PathBuf| {
            let folder = Path::new(".").join(folder);
            let assets = AssetKind::ALL.map(|kind| folder.join(kind.folder()));
            let fonts = folder.join(FontSettings::FOLDER);
            std::iter::once(folder).chain(assets).chain([fonts])
        };
        let all = asset_folders(&self.first).into_iter().flat_map(with_assets);
        all.filter(|folder| folder.is_dir()).collect()
    }

    /// The game's rules, read again.
    pub fn rules(&self) -> Result<Arc<Rules>> {
        Ok(GameManifest::for_level(&self.first)?.rules)
    }

    /// Reads the level `file` and everything that it needs, `game.toml` included, again.
    pub fn load(&self, file: &str) -> Result<LoadedLevel> {
        self.loader().load(file)
    }

    /// A loader that caches folder listings and the rules, for loading many files.
    pub fn loader(&self) -> BatchLoader<'_> {
        BatchLoader::new(self)
    }

    pub(crate) fn first_file(&self) -> &VfsPath {
        &self.first
    }

    pub(crate) fn import_options(&self) -> &ImportOptions {
        &self.options
    }

    /// Validates a level and rules that exist only in memory, and loads their assets as if the
    /// level were the file called `file`.
    pub fn load_assets(&self, file: &str, level: Level, rules: Arc<Rules>) -> Result<LoadedLevel> {
        struct InMemory<'a>(&'a str);
        impl SourceMap for InMemory<'_> {
            fn locate(&self, item: LevelPart, _field: Option<&str>) -> String {
                format!("{}: {item:?}", self.0)
            }
        }
        rules.validate().map_err(|problem| {
            Error::new(manifest::MANIFEST, format_args!("{problem}{}", advice(&problem.fault)))
        })?;
        let (location, mut assets) =
            (self.first.parent().join(file), AssetIndex::for_level(&self.first, rules.is_blank)?);
        let pack =
            location.has_extension("dat").then(|| crate::ebln::use_texture_pack(&mut assets));
        let (manifest, warnings) = (GameManifest::in_memory(rules), Vec::from_iter(pack.flatten()));
        finish(&location, level, Art::default(), &InMemory(file), &manifest, &assets, warnings)
    }

    /// The names of the game's and the built-in assets of one kind, in alphabetical order.
    pub fn asset_names(&self, kind: AssetKind) -> Vec<String> {
        self.loader().asset_names(kind)
    }

    /// The names of the files in the game's `fonts/`, in alphabetical order.
    pub fn font_names(&self) -> Vec<String> {
        assets::fonts::font_names(&self.first)
    }

    /// Loads one texture, with no colour key.
    pub fn texture(&self, name: &str) -> Result<Texture> {
        self.loader().texture(name)
    }

    /// Loads one sprite sheet.
    pub fn sprite(&self, name: &str) -> Result<Sheet> {
        self.loader().sprite(name)
    }

    /// Loads one sound.
    pub fn sound(&self, name: &str) -> Result<Sound> {
        self.loader().sound(name)
    }
}

/// Loads a level file, the first level of a game folder, or with no path the built-in demo.
pub fn load(path: Option<&Path>) -> Result<LoadedLevel> {
    let game_files = GameFiles::open(path)?;
    game_files.load(&game_files.first())
}
