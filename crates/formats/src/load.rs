//! The steps of loading a level: reading, validating, and loading its assets.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use twinray_level::{Art, Level, LevelPart, Problem, Rules, Sound, Undrawable};

use crate::assets::{self, AssetIndex};
use crate::document::TextDocument;
use crate::error::{Error, Result, report_first};
use crate::import::{ImportOptions, ImportRequest};
use crate::manifest::GameManifest;
use crate::source_map::SourceMap;
use crate::vfs::VfsPath;
use crate::{ebln, import, level_toml, manifest};

/// Enough for the largest grid with the most things and lights. It is kept low because parsing TOML
/// can take fifty times a file's size in memory.
pub(crate) const MAX_LEVEL_MEBIBYTES: u64 = 8;

/// A level that has passed validation, with every image that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadedLevel {
    /// The name of the level's file, without its folder.
    pub file: String,
    /// The level.
    pub level: Level,
    /// Its images.
    pub art: Art,
    /// The rules of its game, or for a lone level the built-in ones.
    pub rules: Arc<Rules>,
    /// The sounds that it can play, by name. Those that are missing are left out.
    pub sounds: BTreeMap<String, Sound>,
    /// The variables that its texts show, and that only the game's other levels use.
    pub other_variables: BTreeSet<String>,
    /// Its warnings, one line each.
    pub warnings: Vec<String>,
}

/// The built-in images for a level that was made in code, under the built-in rules. The level is
/// not validated.
pub fn builtin_art(level: &Level) -> Result<Art> {
    struct InMemory;
    impl SourceMap for InMemory {
        fn locate(&self, item: LevelPart, _field: Option<&str>) -> String {
            format!("{item:?} of a generated level")
        }
    }
    let manifest = GameManifest::builtin();
    let needs = level.needs(&manifest.rules);
    assets::load_art(
        &needs,
        &manifest,
        &AssetIndex::open(&[])?,
        Art::default(),
        &InMemory,
        &mut Vec::new(),
    )
}

/// Reads and validates `bytes` as the level `path`, under the built-in rules. It loads no assets
/// and opens nothing outside that file's folder, so it is quick and safe to fuzz.
pub fn level_from_bytes(path: &Path, bytes: &[u8]) -> Result<Level> {
    level_from_bytes_with(path, bytes, &manifest::builtin_rules())
}

/// Does the same as [`level_from_bytes`], under a game's `rules`.
pub fn level_from_bytes_with(path: &Path, bytes: &[u8], rules: &Rules) -> Result<Level> {
    let (file, options) = (&VfsPath::Disk(path.into()), &ImportOptions::default());
    let request = ImportRequest { file, game: path.parent(), rules, options, dependencies: None };
    read(request, bytes, |level, _, source_map, _| {
        validate(&level, rules, source_map).map(|_| level)
    })
}

/// The bytes of a level's `file`, unless it is over the limit for its kind.
pub(crate) fn read_bytes(file: &VfsPath) -> Result<Vec<u8>> {
    let is_own = file.has_extension("toml") || file.has_extension("dat");
    file.read(if is_own { MAX_LEVEL_MEBIBYTES } else { import::MAX_MEBIBYTES })
}

/// Reads a level of any format, and calls `then` with the level, the art that was imported with it,
/// its source map and the reader's warnings. They are not returned, since the source map borrows
/// from the parsed file.
pub(crate) fn read<T>(
    request: ImportRequest<'_>,
    bytes: &[u8],
    then: impl FnOnce(Level, Art, &dyn SourceMap, Vec<Error>) -> Result<T>,
) -> Result<T> {
    let file = request.file;
    if is_ebln(file, bytes) {
        let (level, source_map) = ebln::read(file, bytes)?;
        then(level, Art::default(), &source_map, Vec::new())
    } else if file.has_extension("toml") || matches!(file, VfsPath::Packed(..)) {
        // A pack has each map as TOML, under the map's own name.
        let document = TextDocument::decode(file, bytes)?;
        let tree = document.parse()?;
        let (level, source_map) = level_toml::read(&document, &tree, request.rules)?;
        then(level, Art::default(), &source_map, Vec::new())
    } else {
        let map = import::read(request, bytes)?;
        then(map.level, map.art, &map.source_map, map.warnings)
    }
}

/// Whether a file is read as EBLN. The extension is not enough, since text grids are also called
/// `.dat`.
pub(crate) fn is_ebln(file: &VfsPath, bytes: &[u8]) -> bool {
    ebln::is_ebln(bytes) || file.has_extension("dat") && !import::has_lines(bytes)
}

/// Validates `level` against `rules`, and returns its warnings.
pub(crate) fn validate(
    level: &Level,
    rules: &Rules,
    source_map: &dyn SourceMap,
) -> Result<Vec<Problem>> {
    level.validate_against(rules).map_err(|problem| source_map.report(&problem))
}

/// The folders that are searched for a level's assets: its own, and then its game's.
pub(crate) fn asset_folders(level: &VfsPath) -> Vec<PathBuf> {
    let VfsPath::Disk(path) = level else { return Vec::new() };
    let own = path.parent().unwrap_or(Path::new(""));
    std::iter::once(own.into()).chain(manifest::folder_of(level)).collect()
}

/// Validates a level that has been read, and loads its assets, except for the `imported` art.
pub(crate) fn finish(
    file: &VfsPath,
    mut level: Level,
    imported: Art,
    source_map: &dyn SourceMap,
    manifest: &GameManifest,
    assets: &AssetIndex,
    mut warnings: Vec<Error>,
) -> Result<LoadedLevel> {
    let problems = validate(&level, &manifest.rules, source_map)?;
    // Each kind has a limit of its own, so that many of one do not hide another.
    for same_kind in problems.chunk_by(|a, b| discriminant(&a.fault) == discriminant(&b.fault)) {
        warnings.extend(report_first(
            same_kind.to_vec(),
            |problem| source_map.report(&problem),
            file,
            "warnings",
        ));
    }
    let needs = level.needs(&manifest.rules);
    let mut art = assets::load_art(&needs, manifest, assets, imported, source_map, &mut warnings)?;
    art.fonts = assets::fonts::load_fonts(file, manifest)?;
    let sounds =
        assets::sounds::load_sounds(file, &needs, manifest, assets, source_map, &mut warnings)?;
    if level.name.is_empty() {
        (level.name, level.default_name) = (file.stem(), file.stem());
    }
    let title = manifest.title.as_deref().unwrap_or_default();
    let undrawable = Undrawable::find(&level, &manifest.rules, title, &art.fonts);
    let locate = |found: Undrawable| match found.place {
        Some((part, key)) => Error::new(source_map.locate(part, Some(key)), found),
        None => Error::new(manifest.place_of_name("", &found.text), found),
    };
    warnings.extend(report_first(undrawable, locate, file, "characters cannot be drawn"));
    let warnings = warnings.iter().map(Error::to_string).collect();
    Ok(LoadedLevel {
        file: file.name(),
        level,
        art,
        rules: manifest.rules.clone(),
        sounds,
        other_variables: BTreeSet::new(),
        warnings,
    })
}
