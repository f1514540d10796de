//! New games and new levels.

use std::fs;
use std::path::{Path, PathBuf};

use glam::IVec2;
use twinray_fixed::{Angle, Rgb};
use twinray_formats::{
    AssetKind, GameFiles, GameId, builtin_rules, game_to_toml, write_atomically,
};
use twinray_grid::{CELL_UNITS, Grid};
use twinray_level::{DefaultTextures, Level, Pose, Rules, Tile, TileKind};

use crate::folder::{canonical, fill};
use crate::{Error, LEVELS, MANIFEST, Result, cannot_be, placeholders};

/// A template for a new game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameTemplate {
    /// A small whole game, whose comments teach the format.
    Starter,
    /// One empty level with a wall around it.
    Empty,
    /// The same in a blank game, with plain grey images of its own.
    Blank,
    /// The built-in demo's levels.
    Demo,
}

const STARTER_MANIFEST: &str = include_str!("../starter/game.toml");
const STARTER_LEVEL: &str = include_str!("../starter/levels/start.toml");
/// The starter's title as its file has it, which a new game's own replaces.
const STARTER_TITLE: &str = "\"Starter\"";
const FIRST_LEVEL: &str = "start.toml";
const EMPTY_SIZE: IVec2 = IVec2::new(16, 12);

/// Makes a game in `folder`, which is new or empty, and gives the path of its first level. Its
/// title is the folder's name.
pub fn new_game(folder: &Path, template: GameTemplate) -> Result<PathBuf> {
    fill(folder, || {
        for name in AssetKind::ALL.map(AssetKind::folder).into_iter().chain([LEVELS]) {
            fs::create_dir(folder.join(name)).map_err(cannot_be("written", folder))?;
        }
        let title = GameFiles::default_title(folder);
        let levels = folder.join(LEVELS);
        let empty = |rules: &Rules| -> Result<(String, String)> {
            new_level(&levels, FIRST_LEVEL, "Start", EMPTY_SIZE, rules)?;
            Ok((FIRST_LEVEL.into(), game_to_toml(&title, FIRST_LEVEL, rules, None)))
        };
        let (first, manifest) = match template {
            GameTemplate::Starter => {
                write_atomically(&levels.join(FIRST_LEVEL), STARTER_LEVEL.as_bytes())?;
                let quoted = toml::Value::String(title.clone()).to_string();
                (FIRST_LEVEL.into(), STARTER_MANIFEST.replacen(STARTER_TITLE, &quoted, 1))
            }
            GameTemplate::Empty => empty(&builtin_rules())?,
            GameTemplate::Blank => {
                placeholders::write(folder)?;
                empty(&builtin_rules().emptied())?
            }
            GameTemplate::Demo => {
                for path in twinray_assets::paths().filter(|path| path.starts_with(LEVELS)) {
                    let bytes = twinray_assets::file(path).unwrap_or_default();
                    write_atomically(&folder.join(path), bytes)?;
                }
                let demo = GameFiles::open(None)?;
                (demo.first(), game_to_toml(&title, &demo.first(), &*demo.rules()?, None))
            }
        };
        write_atomically(&folder.join(MANIFEST), manifest.as_bytes())?;
        GameId::random(&canonical(folder)?).write(folder)?;
        Ok(levels.join(first))
    })
}

/// Writes an empty, walled level of `size`, which is at least 3×3, as the new `file` in `folder`.
/// It has the default textures of `rules`.
pub fn new_level(
    folder: &Path,
    file: &str,
    name: &str,
    size: IVec2,
    rules: &Rules,
) -> Result<(PathBuf, Level)> {
    let path = folder.join(file);
    twinray_formats::check_path_names(&path).map_err(cannot_be("made", &path))?;
    if path.try_exists().map_err(cannot_be("read", folder))? {
        return Err(Error::BadPath(path, "exists already"));
    }
    let DefaultTextures { wall, floor, ceiling, .. } = rules.default_textures.clone();
    let open = Tile { floor: Some(floor), ceiling: Some(ceiling), ..Tile::default() };
    let body = TileKind::Wall { faces: std::array::from_fn(|_| wall.clone()), push: None };
    let is_border = |cell: IVec2| cell.min_element() == 0 || (size - cell).min_element() == 1;
    let cells = Grid::from_fn(size, |cell| is_border(cell).into());
    let first_cell = IVec2::new(2, size.y / 2).min(size - 2);
    let start = Pose { position: first_cell * CELL_UNITS + CELL_UNITS / 2, angle: Angle(0) };
    let mut level = Level::new(cells, vec![open.clone(), Tile { kind: body, ..open }], start);
    level.name = name.into();
    level.lighting.ambient = Rgb(0x68_6878);
    let text = twinray_formats::level_to_toml(&level, rules, None);
    write_atomically(&path, text.as_bytes())?;
    Ok((path, level))
}
