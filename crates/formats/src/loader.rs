//! Loading many files of a game, with each folder listed and the rules read only once.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::path::PathBuf;

use twinray_level::record::Reference;
use twinray_level::{NameUse, Rules, Sheet, Sound, Texture};

use crate::assets::{self, AssetIndex, AssetKind};
use crate::error::{Error, Result, quoted, suggestion};
use crate::import::ImportRequest;
use crate::load::{self, LoadedLevel, asset_folders, read_bytes};
use crate::manifest::{self, GameManifest};
use crate::vfs::{FolderListing, VfsPath, converted_name};
use crate::{GameFiles, ebln};

/// A loader that caches a game's folder listings and `game.toml`. It is for one job, since it does
/// not see files that are added later.
pub struct BatchLoader<'a> {
    pub(crate) game_files: &'a GameFiles,
    levels: OnceCell<Result<FolderListing>>,
    assets: OnceCell<Result<AssetIndex>>,
    manifest: OnceCell<Result<GameManifest>>,
    /// The variables that any level sets or reads.
    variables: OnceCell<BTreeSet<String>>,
    /// The files that the imported maps have named so far.
    pub(crate) map_dependencies: RefCell<Vec<PathBuf>>,
}

impl<'a> BatchLoader<'a> {
    pub(crate) fn new(game_files: &'a GameFiles) -> Self {
        let (levels, assets, manifest, variables, map_dependencies) = Default::default();
        Self { game_files, levels, assets, manifest, variables, map_dependencies }
    }

    /// Reads the level `file` and everything that it needs.
    pub fn load(&self, file: &str) -> Result<LoadedLevel> {
        let file = self.find(file)?;
        let mut loaded = self.load_bytes(&file, &read_bytes(&file)?, self.manifest()?)?;
        loaded.other_variables = self.other_variables(&loaded);
        Ok(loaded)
    }

    /// The variables that `loaded` shows and only other levels use. They are read only if it
    /// shows a name that it does not use itself.
    fn other_variables(&self, loaded: &LoadedLevel) -> BTreeSet<String> {
        let uses = [loaded.level.name_uses(), loaded.rules.name_uses()].concat();
        let shown = uses.iter().filter(|it| it.reference == Reference::ShownVariable);
        let own = BTreeSet::from_iter(variables_in(uses.clone()));
        let all = || self.variables.get_or_init(|| self.read_variables(&loaded.rules));
        let others = shown.filter(|it| !own.contains(&it.name) && all().contains(&it.name));
        others.map(|it| it.name.clone()).collect()
    }

    fn read_variables(&self, rules: &Rules) -> BTreeSet<String> {
        let uses_of = |name: &String| {
            let file = self.find(name)?;
            let options = self.game_files.import_options();
            let request =
                ImportRequest { file: &file, game: None, rules, options, dependencies: None };
            load::read(request, &read_bytes(&file)?, |level, _, _, _| Ok(level.name_uses()))
        };
        // No other format has actions. A level's faults are reported when it is loaded.
        let names = self.game_files.levels();
        let levels = names.iter().filter(|name| VfsPath::Disk(name.into()).has_extension("toml"));
        levels.flat_map(uses_of).flat_map(variables_in).collect()
    }

    /// Loads `bytes` as the level `file`, under the rules of `manifest`.
    pub(crate) fn load_bytes(
        &self,
        file: &VfsPath,
        bytes: &[u8],
        manifest: &GameManifest,
    ) -> Result<LoadedLevel> {
        let options = self.game_files.import_options();
        let folder =
            manifest::folder_of(file).filter(|folder| folder.join(manifest::MANIFEST).exists());
        let request = ImportRequest {
            file,
            game: folder.as_deref(),
            rules: &manifest.rules,
            options,
            dependencies: Some(&self.map_dependencies),
        };
        let (assets, warning) = self.assets_of(file, bytes)?;
        load::read(request, bytes, |level, art, source_map, mut warnings| {
            warnings.extend(warning);
            load::finish(file, level, art, source_map, manifest, &assets, warnings)
        })
    }

    /// The assets that the level `file`, which holds `bytes`, can use, and a warning about them.
    pub(crate) fn assets_of(
        &self,
        file: &VfsPath,
        bytes: &[u8],
    ) -> Result<(AssetIndex, Option<Error>)> {
        let mut assets = match file {
            VfsPath::Packed(..) => AssetIndex::for_level(file, self.is_blank())?,
            _ => self.assets()?.clone(),
        };
        let warning = load::is_ebln(file, bytes).then(|| ebln::use_texture_pack(&mut assets));
        Ok((assets, warning.flatten()))
    }

    /// Loads one texture, with no colour key.
    pub fn texture(&self, name: &str) -> Result<Texture> {
        assets::load_texture(self.assets()?, name, false)
    }

    /// Loads one sprite sheet.
    pub fn sprite(&self, name: &str) -> Result<Sheet> {
        assets::load_sprite(self.assets()?, name)
    }

    /// Loads one sound.
    pub fn sound(&self, name: &str) -> Result<Sound> {
        let file = self.assets()?.sound(name).map_err(|cause| Error::new(quoted(name), cause))?;
        assets::sounds::read(file)
    }

    /// The names of the game's and the built-in assets of one kind, in alphabetical order.
    pub fn asset_names(&self, kind: AssetKind) -> Vec<String> {
        self.assets().map(|assets| Vec::from_iter(assets.names(kind))).unwrap_or_default()
    }

    pub(crate) fn assets(&self) -> Result<&AssetIndex> {
        once(&self.assets, || AssetIndex::for_level(self.game_files.first_file(), self.is_blank()))
    }

    /// Whether the game is blank. A fault in its `game.toml` is reported when a level is loaded.
    fn is_blank(&self) -> bool {
        self.manifest().is_ok_and(|manifest| manifest.rules.is_blank)
    }

    pub(crate) fn manifest(&self) -> Result<&GameManifest> {
        once(&self.manifest, || GameManifest::for_level(self.game_files.first_file()))
    }

    /// The file of the level that saves know as `name`, unless the game no longer has it.
    pub fn saved_level(&self, name: &str) -> Result<Option<String>> {
        let rules = &self.manifest()?.rules;
        let existing = |name: &str| {
            rules.level_file(name).filter(|file| !self.lacks_level(file)).map(String::from)
        };
        // An EBLN room may have been converted to TOML before it was renamed.
        Ok(existing(name).or_else(|| existing(&converted_name(name)?)))
    }

    /// Whether the game has no level called `name`. One that has an error is not missing.
    pub(crate) fn lacks_level(&self, name: &str) -> bool {
        matches!(self.look_up(name), Ok(None))
    }

    /// The file of the level `name`, if there is one.
    pub(crate) fn look_up(&self, name: &str) -> Result<Option<VfsPath>> {
        let first = self.game_files.first_file();
        if name == first.name() {
            return Ok(Some(first.clone()));
        }
        let found = once(&self.levels, || first.parent().list())?.find_level(name);
        found
            .map(|file| file.ensure_within(&asset_folders(first)).map(|()| file.clone()))
            .transpose()
    }

    /// Like [`look_up`](Self::look_up), but a missing level is an error. Its suggestion is slow to
    /// find.
    pub(crate) fn find(&self, name: &str) -> Result<VfsPath> {
        self.look_up(name)?.ok_or_else(|| {
            let folder = self.game_files.first_file().parent();
            let levels = manifest::levels_in(&folder).unwrap_or_default();
            let names = Vec::from_iter(levels.iter().map(VfsPath::name));
            let advice = suggestion(name, names.iter().map(String::as_str));
            Error::new(&folder, format_args!("there is no level {}; {advice}", quoted(name)))
        })
    }
}

fn once<T>(cell: &OnceCell<Result<T>>, read: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(read).as_ref().map_err(Error::clone)
}

/// The variables that are set or read among `uses`.
fn variables_in(uses: Vec<NameUse>) -> impl Iterator<Item = String> {
    let is_variable =
        |it: &NameUse| matches!(it.reference, Reference::Variable | Reference::WrittenVariable);
    uses.into_iter().filter(is_variable).map(|it| it.name)
}
