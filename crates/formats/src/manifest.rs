//! The game manifest, `game.toml`, and the layout of a game's folder.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use twinray_level::{GameInfo, RuleProblem, Rules};

use crate::document::TextDocument;
use crate::error::{Error, Result, advice, quoted, suggestion};
use crate::game_toml;
use crate::value::Value;
use crate::vfs::VfsPath;

/// The file that makes a folder a game.
pub(crate) const MANIFEST: &str = "game.toml";
/// The folder of a game that holds its levels.
pub(crate) const LEVELS: &str = "levels";
/// The file beside `game.toml` that holds a game's icon.
pub const ICON_FILE: &str = "icon.png";
pub(crate) const MAX_MANIFEST_MEBIBYTES: u64 = 4;

/// A valid `game.toml`.
#[derive(Clone, Debug)]
pub(crate) struct GameManifest {
    pub(crate) title: Option<String>,
    first_level: String,
    pub(crate) rules: Arc<Rules>,
    file: VfsPath,
    /// Parsed again if a message needs a place in it.
    bytes: Arc<[u8]>,
}

/// The demo's rules. They are the defaults for every game, and the rules of a lone level.
pub fn builtin_rules() -> Arc<Rules> {
    GameManifest::builtin().rules
}

/// The rules that the `game.toml` of `rules` is laid over: the built-in ones, or what is left of
/// those in a blank game.
pub fn base_rules(rules: &Rules) -> Arc<Rules> {
    static BLANK: LazyLock<Arc<Rules>> = LazyLock::new(|| builtin_rules().emptied().into());
    if rules.is_blank { BLANK.clone() } else { builtin_rules() }
}

impl GameManifest {
    pub(crate) fn builtin() -> Self {
        static BUILTIN: LazyLock<GameManifest> = LazyLock::new(|| {
            GameManifest::read(VfsPath::DEMO.join(MANIFEST), Rules::fixed())
                .unwrap_or_else(|error| panic!("the embedded game is broken: {error}"))
        });
        BUILTIN.clone()
    }

    /// The manifest of the game in `folder`.
    pub(crate) fn for_game(folder: &VfsPath) -> Result<Self> {
        match folder.join(MANIFEST) {
            VfsPath::BuiltIn(_) => Ok(Self::builtin()),
            file @ VfsPath::Packed(..) => Self::read(file, Rules::clone(&builtin_rules())),
            VfsPath::Disk(path) if path.try_exists().is_ok_and(|exists| !exists) => {
                let cause = "this folder has no game.toml; name a game's folder or a level's file";
                Err(Error::new(folder, cause))
            }
            VfsPath::Disk(path) => {
                let (bounds, file) = ([path.with_file_name("")], VfsPath::Disk(path));
                file.ensure_within(&bounds)?;
                Self::read(file, Rules::clone(&builtin_rules()))
            }
        }
    }

    /// The manifest of the game that `level` belongs to, or else the built-in one.
    pub(crate) fn for_level(level: &VfsPath) -> Result<Self> {
        if let VfsPath::Packed(pack, _) = level {
            return Self::for_game(&pack.path(""));
        }
        match folder_of(level).filter(|folder| folder.join(MANIFEST).exists()) {
            Some(folder) => Self::for_game(&VfsPath::Disk(folder)),
            None => Ok(Self::builtin()),
        }
    }

    /// A manifest for rules that exist only in memory.
    pub(crate) fn in_memory(rules: Arc<Rules>) -> Self {
        let (file, bytes) = (VfsPath::Disk(MANIFEST.into()), Arc::default());
        Self { title: None, first_level: String::new(), rules, file, bytes }
    }

    fn read(file: VfsPath, base: Rules) -> Result<Self> {
        let bytes: Arc<[u8]> = file.read(MAX_MANIFEST_MEBIBYTES)?.into();
        Self::from_bytes(file, bytes, base)
    }

    /// Parses `bytes` as the manifest `file`, whose keys override the `base` rules.
    pub(crate) fn from_bytes(file: VfsPath, bytes: Arc<[u8]>, base: Rules) -> Result<Self> {
        let (GameInfo { title, first_level }, rules) = {
            let document = TextDocument::decode(&file, &bytes)?;
            let tree = document.parse()?;
            game_toml::read(Value::root(&document, &tree), base)?
        };
        let title = Some(title).filter(|title| !title.is_empty());
        let manifest = Self { title, first_level, rules: rules.into(), file, bytes };
        manifest.rules.validate().map_err(|problem| manifest.report(&problem))?;
        Ok(manifest)
    }

    /// The file that the game in `folder` begins with.
    pub(crate) fn first_level(&self, folder: &VfsPath) -> Result<VfsPath> {
        let (levels, name) = (folder.join(LEVELS), &self.first_level);
        let Some(first) = levels.list()?.find(name).cloned() else {
            let names: Vec<String> = levels_in(&levels)?.iter().map(VfsPath::name).collect();
            let advice = suggestion(name, names.iter().map(String::as_str));
            let cause = format!("there is no level {} in {LEVELS}/; {advice}", quoted(name));
            return Err(Error::new(self.place(|root| root.child("first_level")), cause));
        };
        first.ensure_within(&Vec::from_iter(folder_of(&first))).map(|()| first)
    }

    /// The position of the value that `find` selects, or else the file's name.
    fn place(&self, find: impl for<'a> Fn(Value<'a>) -> Option<Value<'a>>) -> String {
        let found = TextDocument::decode(&self.file, &self.bytes).ok().and_then(|document| {
            let tree = document.parse().ok()?;
            Some(document.place(find(Value::root(&document, &tree))?.offset()))
        });
        found.unwrap_or_else(|| self.file.to_string())
    }

    /// The position of the value `name` under a key that ends in `key`, or else of an entry called
    /// `name`.
    pub(crate) fn place_of_name(&self, key: &str, name: &str) -> String {
        self.place(|root| {
            let names = |value: Value<'_>| {
                value.key.ends_with(key) && value.is_text() && value.text() == Ok(name)
            };
            root.search(&names).or_else(|| root.search(&|value| value.key == name))
        })
    }

    fn report(&self, problem: &RuleProblem) -> Error {
        let place = self.place(|root| {
            let keys = problem.path.iter().map(String::as_str).chain(problem.fault.field());
            // A key that the file does not set is reported at its table.
            let steps =
                keys.scan(root, |value, key| value.step(key).inspect(|next| *value = *next));
            steps.last()
        });
        Error::new(place, format_args!("{problem}{}", advice(&problem.fault)))
    }
}

/// The folder above `level`, if `level` is in one called `levels`.
pub(crate) fn folder_of(level: &VfsPath) -> Option<PathBuf> {
    let VfsPath::Disk(path) = level else { return None };
    let own = path.parent().unwrap_or(Path::new(""));
    if own.ends_with(LEVELS) {
        return own.parent().map(PathBuf::from);
    }
    // A path such as `keep.toml` does not show which folder it is in.
    let full = Path::new(".").join(own).canonicalize();
    full.is_ok_and(|full| full.ends_with(LEVELS)).then(|| own.join(".."))
}

/// The files in `folder` whose extensions are those of levels, in alphabetical order.
pub(crate) fn levels_in(folder: &VfsPath) -> Result<Vec<VfsPath>> {
    // Editors and archivers leave hidden files, such as `._keep.toml`, beside the real ones.
    let is_level = |file: &&VfsPath| {
        let name = file.name();
        let is_known =
            file.has_extension("toml") || file.has_extension("dat") || crate::import::is_map(file);
        is_known && !name.starts_with('.') && name != MANIFEST
    };
    Ok(folder.list()?.entries().filter(is_level).cloned().collect())
}
