//! A game that has passed an export's checks, and the copying of its files.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use twinray_formats::{AssetKind, GameFiles, GameId, LintReport, LoadedLevel};
use twinray_level::FontSettings;
use twinray_sound::check_sound;

use super::{NOTICES, NOTICES_FILE, Runtime, metadata, names, unused};
use crate::copy::{
    copy_fonts, copy_notices, copy_with_dependencies, dependencies_of, is_copyable, notices_in,
};
use crate::folder::{canonical, write_new};
use crate::{Error, Icon, LEVELS, MANIFEST, Result, cannot_be};

/// A game that can be exported.
pub(super) struct CheckedGame {
    /// The folder of its `game.toml`.
    pub(super) root: PathBuf,
    pub(super) files: GameFiles,
    pub(super) icon: Icon,
    pub(super) id: GameId,
    /// The file names of its levels, and of those that they lead to.
    pub(super) levels: BTreeSet<String>,
    /// The export's warnings so far.
    pub(super) warnings: Vec<String>,
    /// The files that its imported maps name.
    pub(super) map_dependencies: BTreeSet<PathBuf>,
}

impl CheckedGame {
    pub(super) fn open(game: &Path) -> Result<Self> {
        if !game.exists() {
            return Err(Error::BadPath(game.into(), "there is no such folder"));
        }
        let files = GameFiles::open(Some(game))?;
        let Some(root) = files.game_folder().filter(|_| files.is_game()) else {
            let advice = "is not a game; name a folder with a game.toml";
            return Err(Error::BadPath(game.into(), advice));
        };
        let LintReport { warnings, levels, mut map_dependencies, .. } = check(&files, &root)?;
        // The game's own code may load a map that no level leads to.
        map_dependencies.extend(dependencies_of(&root, &levels)?);
        let is_lost =
            |dependency: &&PathBuf| !is_copyable(dependency) || !root.join(dependency).is_file();
        if let Some(dependency) = map_dependencies.iter().find(is_lost) {
            let advice =
                "is used by a map, so it needs a relative path within the game that is not hidden";
            return Err(Error::BadPath(root.join(dependency), advice));
        }
        let icon = root.join(Icon::FILE);
        if icon.is_file() && !canonical(&icon)?.starts_with(canonical(&root)?) {
            let advice = "is a link that leads out of the game; put a copy in its place";
            return Err(Error::BadPath(icon, advice));
        }
        let icon = Icon::of_game(&files)?;
        // `ensure_id` reports a damaged file.
        let id = GameId::read(&root).ok().flatten().unwrap_or_else(|| GameId::of_path(&root));
        Ok(Self { root, files, icon, id, levels, warnings, map_dependencies })
    }

    /// Reads the game's id, and first gives it one if it has none.
    pub(super) fn ensure_id(&mut self) {
        match GameId::ensure(&self.root) {
            Ok(id) => self.id = id,
            Err(error) => self.warnings.push(format!(
                "{error}; until the game has an id, an export from another folder will not find \
                 players' saves"
            )),
        }
    }

    /// The title, as one line.
    pub(super) fn title(&self) -> String {
        names::one_line(self.files.title())
    }

    /// The title, as a name that a file can have on every system.
    pub(super) fn file_name(&self) -> String {
        names::file_name(self.files.title())
    }

    /// Makes `folder` the game folder that a desktop `runtime` plays.
    pub(super) fn write_game_folder(&mut self, folder: &Path, runtime: &Runtime) -> Result<()> {
        let has_subsets = self.has_glyph_subsets(runtime)?;
        if !has_subsets {
            copy_fonts(&self.root, folder)?;
        }
        self.copy_files_to(folder, runtime)?;
        if has_subsets {
            let files = self.files.glyph_files(self.levels.iter().map(String::as_str))?;
            files.iter().try_for_each(|(path, bytes)| write_new(&folder.join(path), bytes))?;
        }
        self.copy_notices_to(folder)?;
        self.remove_metadata(folder)
    }

    /// Whether a desktop export has only the glyphs of the game's texts, and no whole font.
    pub(super) fn has_glyph_subsets(&self, runtime: &Runtime) -> Result<bool> {
        Ok(self.files.clone().with_own_code(runtime.has_own_code).has_known_characters()?)
    }

    /// Copies the files that the game can load into `folder`, with its id and its title. Its fonts
    /// are left to the caller. Those that are already there and that it does not use are deleted.
    pub(super) fn copy_files_to(&self, folder: &Path, runtime: &Runtime) -> Result<()> {
        copy_with_dependencies(&self.root, &self.map_dependencies, folder)?;
        unused::remove(self, folder, runtime.has_own_code)?;
        self.id.write(folder)?;
        store_default_title(folder, self.files.title())
    }

    /// Removes the metadata of the images and sounds that have been copied into `folder`.
    pub(super) fn remove_metadata(&mut self, folder: &Path) -> Result<()> {
        self.warnings.extend(metadata::remove(folder, &self.root)?);
        Ok(())
    }

    /// Writes the game's own notices and the engine's in `folder`.
    pub(super) fn copy_notices_to(&mut self, folder: &Path) -> Result<()> {
        copy_notices(&self.root, folder)?;
        let is_left =
            |notice: &PathBuf| !folder.join(notice.file_name().unwrap_or_default()).exists();
        self.warnings.extend(notices_in(&self.root)?.into_iter().filter(is_left).map(|notice| {
            format!("{} is left out, since it is empty or leads out of the game", notice.display())
        }));
        write_new(&folder.join(NOTICES_FILE), NOTICES.as_bytes())
    }
}

/// Writes `title` in the `game.toml` in `folder`, if that has none. Such a game is called after its
/// folder, and a copy's folder has another name.
pub fn store_default_title(folder: &Path, title: &str) -> Result<()> {
    let path = folder.join(MANIFEST);
    let bytes = fs::read(&path).map_err(cannot_be("read", &path))?;
    // This follows a byte-order mark, if there is one.
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let table = text.parse::<toml::Table>().unwrap_or_default();
    if table.get("title").is_some_and(|own| own.as_str() != Some("")) {
        return Ok(());
    }
    let values = toml::Table::from_iter([("title".to_owned(), title.into())]);
    twinray_formats::set_values(&text, &values)
        .map_or(Ok(()), |text| write_new(&path, text.as_bytes()))
}

/// Runs `twinray check` on the game in `root`. It also refuses a game that uses a hidden level,
/// image or font, which a copy would leave out.
fn check(game_files: &GameFiles, root: &Path) -> Result<LintReport> {
    let mut images = BTreeSet::new();
    let note_images = |LoadedLevel { art, rules, .. }: &LoadedLevel| {
        let fonts = [&rules.font.text.file, &rules.font.headings.file].into_iter().flatten();
        images.extend(fonts.map(|name| Path::new(FontSettings::FOLDER).join(name)));
        let path = |kind: AssetKind, name| Path::new(kind.folder()).join(name);
        images.extend(art.textures.keys().map(|name| path(AssetKind::Texture, name)));
        images.extend(art.sprites.keys().map(|name| path(AssetKind::Sprite, name)));
    };
    let report = game_files
        .lint(note_images, |sound| check_sound(sound).map(drop).map_err(|it| it.to_string()));
    if !report.errors.is_empty() {
        return Err(Error::CheckFailed(report.errors.iter().map(ToString::to_string).collect()));
    }
    let levels = report.levels.iter().map(|name| Path::new(LEVELS).join(name));
    if let Some(hidden) = levels.chain(images).find(|path| !is_copyable(path)) {
        return Err(Error::BadPath(
            root.join(hidden),
            "is used by the game, so it may not be hidden",
        ));
    }
    Ok(report)
}
