//! The checks of `twinray check` that span levels: links, keys, names and missing assets.

mod links;
mod locks;
mod names;
mod saved_names;
mod scenery;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::PathBuf;

use twinray_level::{AssetReferences, Level, LevelPart, Sound};

use self::links::links_from;
use self::locks::LockCheck;
use self::names::NameCheck;
use crate::assets::AssetKind;
use crate::base_rules;
use crate::error::{Error, Result, report_first};
use crate::import::ImportRequest;
use crate::load::{self, LoadedLevel};
use crate::source_map::SourceMap;
use crate::{BatchLoader, GameFiles, GameId};

/// The result of checking a game or a level.
#[derive(Clone, Debug, Default)]
pub struct LintReport {
    /// Problems that do not stop play, one line each.
    pub warnings: Vec<String>,
    /// Levels that fail to load, and broken links between levels.
    pub errors: Vec<Error>,
    /// The name of each level file that was read.
    pub levels: BTreeSet<String>,
    /// The files that the imported maps among them name, as
    /// [`map_dependencies`](crate::map_dependencies) lists them.
    pub map_dependencies: BTreeSet<PathBuf>,
}

impl GameFiles {
    /// Checks every level of a game, or the one that was opened, and the levels that they link to.
    /// They are loaded one at a time. `visit` is called for each of the former, and `decode` once
    /// for each sound.
    pub fn lint(
        &self,
        mut visit: impl FnMut(&LoadedLevel),
        mut decode: impl FnMut(&Sound) -> Result<(), String>,
    ) -> LintReport {
        let files = if self.is_game() { self.levels() } else { vec![self.first()] };
        let (own, loader, mut report) = (files.len(), self.loader(), LintReport::default());
        let (mut obstacles, mut links, mut decoded) =
            (BTreeMap::new(), Vec::new(), BTreeSet::new());
        let (mut locks, mut names) = (LockCheck::default(), NameCheck::default());
        // The levels whose heights are scenery, as far as each can tell by itself.
        let mut flat = BTreeSet::new();
        for (file, loaded) in reachable(&loader, files) {
            let loaded = loaded.map_err(|error| report.errors.push(error)).ok();
            if let Some(loaded) = loaded.as_ref().filter(|_| obstacles.len() < own) {
                visit(loaded);
                report.warnings.extend(loaded.warnings.iter().cloned());
                let new = loaded.sounds.values().filter(|sound| decoded.insert(sound.file.clone()));
                report.warnings.extend(new.filter_map(|sound| decode(sound).err()));
                locks.add_doors(loaded);
                if loaded.level.has_scenery(&loaded.rules) {
                    flat.insert(file.clone());
                }
            }
            locks.add_keys(loaded.as_ref());
            names.add(loaded.as_ref(), obstacles.len() < own);
            links.extend(loaded.iter().flat_map(links_from));
            obstacles.insert(file, loaded.map(|loaded| loaded.level.obstacles()));
        }
        links::check(&loader, &links, &obstacles, &mut report);
        let reached = scenery::warnings(&loader, &links, &flat);
        report.warnings.extend(reached.iter().map(Error::to_string));
        report.levels.extend(obstacles.into_keys());
        report.map_dependencies.extend(loader.map_dependencies.take());
        report.warnings.extend(locks.warnings(&loader).iter().map(Error::to_string));
        let misnamed = match self.is_game() {
            true => saved_names::warnings(&loader, &names).unwrap_or_default(),
            false => Vec::new(),
        };
        report.warnings.extend(names.warnings(&loader).iter().map(Error::to_string));
        if self.is_game() {
            report.errors.extend(self.game_folder().and_then(|folder| GameId::read(&folder).err()));
            let missing = missing_assets(&loader).unwrap_or_default();
            report.warnings.extend(missing.iter().chain(&misnamed).map(Error::to_string));
        }
        // A problem in the rules is found again with every level.
        let mut reported = BTreeSet::new();
        report.errors.retain(|error| reported.insert(error.to_string()));
        report.warnings.retain(|warning| reported.insert(warning.clone()));
        report
    }
}

/// Loads `files`, and then the other levels that they lead to, each once.
fn reachable(
    loader: &BatchLoader<'_>,
    files: Vec<String>,
) -> impl Iterator<Item = (String, Result<LoadedLevel>)> {
    let (mut seen, mut queue) = (BTreeSet::from_iter(files.clone()), VecDeque::from(files));
    std::iter::from_fn(move || {
        let file = queue.pop_front()?;
        let loaded = loader.load(&file);
        let targets =
            BTreeSet::from_iter(loaded.iter().flat_map(links_from).map(|link| link.target));
        let found = targets.iter().filter_map(|target| Some(loader.look_up(target).ok()??.name()));
        queue.extend(found.filter(|name| seen.insert(name.clone())));
        Some((file, loaded))
    })
}

/// Warnings for the assets that the rules name and no folder has, even if no level uses them.
fn missing_assets(loader: &BatchLoader<'_>) -> Result<Vec<Error>> {
    let (manifest, assets) = (loader.manifest()?, loader.assets()?);
    let needs = AssetReferences::of_all(&manifest.rules);
    let sprites = needs.sprites.keys().map(String::as_str).filter_map(|name| {
        Some((name, assets.find(AssetKind::Sprite, name, &mut Vec::new()).err()?))
    });
    // A blank game need not have the default textures that it does not name.
    let implied = AssetReferences::of_all(&base_rules(&manifest.rules)).textures;
    let named = needs.textures.keys().filter(|name| !implied.contains_key(*name));
    let textures = named.map(String::as_str).filter_map(|name| {
        Some((name, assets.find(AssetKind::Texture, name, &mut Vec::new()).err()?))
    });
    let sounds = needs
        .sounds
        .keys()
        .map(String::as_str)
        .filter_map(|name| Some((name, assets.sound(name).err()?)));
    let describe = |noun: &str, missing: Vec<(&str, String)>| {
        let at_its_line = |(name, cause)| Error::new(manifest.place_of_name(noun, name), cause);
        report_first(
            missing,
            at_its_line,
            loader.game_files.title(),
            &format!("{noun}s are missing"),
        )
    };
    Ok([
        describe("texture", textures.collect()),
        describe("sprite", sprites.collect()),
        describe("sound", sounds.collect()),
    ]
    .concat())
}

/// The position of the `key` of `item` in the file of `level`.
fn locate_in(loader: &BatchLoader<'_>, level: &str, item: LevelPart, key: &str) -> String {
    locate(loader, level, |source_map| source_map.locate(item, Some(key)))
}

/// The position where `item` has `name`, in the file of `level`.
fn locate_name_in(loader: &BatchLoader<'_>, level: &str, item: LevelPart, name: &str) -> String {
    locate(loader, level, |source_map| source_map.locate_name(item, name))
}

/// The position where `game.toml` has `name`.
fn locate_in_rules(loader: &BatchLoader<'_>, name: &str) -> String {
    loader
        .manifest()
        .map_or_else(|_| loader.game_files.title().into(), |it| it.place_of_name("", name))
}

/// The position that `find` gives in the file of `level`. It reads that file again.
fn locate(
    loader: &BatchLoader<'_>,
    level: &str,
    find: impl FnOnce(&dyn SourceMap) -> String,
) -> String {
    read_again(loader, level, |_, source_map| find(source_map)).unwrap_or_else(|_| level.into())
}

/// What `inspect` gives for the file of `level`, which is read without its assets.
fn read_again<T>(
    loader: &BatchLoader<'_>,
    level: &str,
    inspect: impl FnOnce(&Level, &dyn SourceMap) -> T,
) -> Result<T> {
    let file = loader.find(level)?;
    let (rules, options) = (&loader.manifest()?.rules, loader.game_files.import_options());
    let request = ImportRequest { file: &file, game: None, rules, options, dependencies: None };
    let bytes = load::read_bytes(&file)?;
    load::read(request, &bytes, |level, _, source_map, _| Ok(inspect(&level, source_map)))
}
