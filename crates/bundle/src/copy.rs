//! Copying a game's files.
//!
//! A game's folder may also hold its author's sources, notes and earlier exports, so a copy takes
//! only what the game can use. Hidden files are left, and so are links that lead out of the game,
//! which it could not use.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use twinray_formats::{AssetKind, GameFiles, map_dependencies};
use twinray_level::FontSettings;

use crate::folder::{canonical, entries, lower_case_name};
use crate::{Icon, LEVELS, MANIFEST, Result, cannot_be};

/// The extensions of Twinray's own levels.
const LEVEL_EXTENSIONS: &str = "toml dat";
/// The extensions of other editors' maps.
const MAP_EXTENSIONS: &str = "tmx tmj ldtk cub";
/// How the names of an author's own notices begin.
const NOTICES: [&str; 5] = ["readme", "licen", "copying", "credits", "notice"];

/// Copies the game in `root` into `to`, as it is on disk.
pub fn copy_game(root: &Path, to: &Path) -> Result<()> {
    copy_with_dependencies(root, &dependencies_of(root, &BTreeSet::new())?, to)?;
    copy_fonts(root, to)?;
    copy_notices(root, to)
}

/// Copies what the game can use but its fonts, given the `dependencies` that its maps name.
pub(crate) fn copy_with_dependencies(
    root: &Path,
    dependencies: &BTreeSet<PathBuf>,
    to: &Path,
) -> Result<()> {
    let (copier, levels) = (Copier { sandbox: canonical(root)? }, root.join(LEVELS));
    let mut copyable = dependencies.iter().filter(|file| is_copyable(file));
    copyable.try_for_each(|file| copier.file(&root.join(file), &to.join(file)))?;
    copier.copy(root, to, &|file| lower_case_name(file) == MANIFEST)?;
    copier.file(&root.join(Icon::FILE), &to.join(Icon::FILE))?;
    // A text grid can have any extension, so everything here may be a level.
    copier.copy(&levels, &to.join(LEVELS), &|_| true)?;
    copier.assets(&levels, &to.join(LEVELS))?;
    copier.assets(root, to)
}

/// Copies the game's fonts.
pub(crate) fn copy_fonts(root: &Path, to: &Path) -> Result<()> {
    let (copier, fonts) = (Copier { sandbox: canonical(root)? }, FontSettings::FOLDER);
    copier.copy(&root.join(fonts), &to.join(fonts), &GameFiles::is_font_file)?;
    // A game that is itself an export has these in place of its fonts.
    GameFiles::GLYPH_FILES.iter().try_for_each(|it| copier.file(&root.join(it), &to.join(it)))
}

/// Copies the author's notices: those at the top of the game, and those among its levels and assets.
pub(crate) fn copy_notices(root: &Path, to: &Path) -> Result<()> {
    let copier = Copier { sandbox: canonical(root)? };
    for notice in notices_in(root)? {
        let target = to.join(notice.file_name().unwrap_or_default());
        copier.file(&notice, &target)?;
        copier.copy(&notice, &target, &|_| true)?;
    }
    // A font's licence is often called `OFL.txt`.
    let is_licence = |file: &Path| is_one_of("txt md", file) || is_notice(file);
    copier.copy(&root.join(FontSettings::FOLDER), &to.join(FontSettings::FOLDER), &is_licence)?;
    let assets =
        ["", LEVELS].map(|owner| AssetKind::ALL.map(|kind| Path::new(owner).join(kind.folder())));
    let mut folders = assets.into_iter().flatten().chain([LEVELS.into()]);
    let is_wanted = |file: &Path| is_notice(file) && !is_level_or_asset(file) && !is_map(file);
    folders.try_for_each(|folder| copier.copy(&root.join(&folder), &to.join(&folder), &is_wanted))
}

/// The files that the imported maps of the game in `root` name, but for the maps called `skipped`.
pub(crate) fn dependencies_of(
    root: &Path,
    skipped: &BTreeSet<String>,
) -> Result<BTreeSet<PathBuf>> {
    let levels = root.join(LEVELS);
    let mut maps = if levels.is_dir() { entries(&levels)? } else { Vec::new() };
    maps.retain(|map| !skipped.contains(&*map.file_name().unwrap_or_default().to_string_lossy()));
    Ok(map_dependencies(root, &maps))
}

/// Whether `dependency` is relative, stays inside the game and is not hidden, so that a copy can include
/// it.
pub(crate) fn is_copyable(dependency: &Path) -> bool {
    let is_plain = |name: &std::ffi::OsStr| !name.as_encoded_bytes().starts_with(b".");
    dependency.components().all(|step| matches!(step, Component::Normal(name) if is_plain(name)))
}

/// The author's own notices: files, and folders such as `LICENSES`.
pub(crate) fn notices_in(root: &Path) -> Result<Vec<PathBuf>> {
    Ok(entries(root)?.into_iter().filter(|entry| is_notice(entry)).collect())
}

/// Copies the levels and assets in `folder`, which is not a game, to where a game in `to` has them.
pub fn copy_lone_level(folder: &Path, to: &Path) -> Result<()> {
    let copier = Copier { sandbox: canonical(folder)? };
    copier.copy(folder, &to.join(LEVELS), &|file| is_one_of(LEVEL_EXTENSIONS, file))?;
    copier.assets(folder, to)
}

/// A file copier that takes nothing from outside one folder.
struct Copier {
    /// The real path of the folder that nothing is taken from outside of.
    sandbox: PathBuf,
}

impl Copier {
    fn assets(&self, from: &Path, to: &Path) -> Result<()> {
        let is_wanted = |file: &Path| is_asset(file) || is_notice(file);
        let mut names = AssetKind::ALL.map(AssetKind::folder).into_iter();
        names.try_for_each(|name| self.copy(&from.join(name), &to.join(name), &is_wanted))
    }

    /// Copies the `wanted` files of `from`, if it is a folder.
    fn copy(&self, from: &Path, to: &Path, wanted: &dyn Fn(&Path) -> bool) -> Result<()> {
        if !from.is_dir() {
            return Ok(());
        }
        let mut sources = entries(from)?.into_iter().filter(|source| wanted(source));
        sources.try_for_each(|it| self.file(&it, &to.join(it.file_name().unwrap_or_default())))
    }

    /// Copies `source`, if it is a file within the sandbox.
    fn file(&self, source: &Path, target: &Path) -> Result<()> {
        if !source.is_file() || !canonical(source)?.starts_with(&self.sandbox) {
            return Ok(());
        }
        let folder = target.parent().unwrap_or(target);
        fs::create_dir_all(folder).map_err(cannot_be("made", folder))?;
        // Unlike `fs::copy`, this leaves the copy of a read-only file writable.
        let mut file = File::open(source).map_err(cannot_be("read", source))?;
        let copied = File::create(target).and_then(|mut it| io::copy(&mut file, &mut it));
        copied.map(drop).map_err(cannot_be("written", target))
    }
}

/// Whether `file` has the extension of one of Twinray's own levels, or of an asset.
pub(crate) fn is_level_or_asset(file: &Path) -> bool {
    is_one_of(LEVEL_EXTENSIONS, file) || is_asset(file)
}

/// Whether `file` has the extension of an image, its settings or a sound.
fn is_asset(file: &Path) -> bool {
    is_one_of("toml", file) || AssetKind::ALL.iter().any(|kind| kind.accepts(file))
}

/// Whether `file` has the extension of another editor's map.
pub(crate) fn is_map(file: &Path) -> bool {
    is_one_of(MAP_EXTENSIONS, file)
}

pub(crate) fn is_notice(path: &Path) -> bool {
    let name = lower_case_name(path);
    NOTICES.iter().any(|start| name.starts_with(start))
}

/// Whether `file` has one of `extensions`, which are separated by spaces.
pub(crate) fn is_one_of(extensions: &str, file: &Path) -> bool {
    let own = file.extension().unwrap_or_default();
    extensions.split(' ').any(|extension| own.eq_ignore_ascii_case(extension))
}
