//! New games and new levels.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use glam::IVec2;
use twinray_fixed::{Angle, Rgb};
use twinray_formats::{builtin_rules, write_atomically};
use twinray_grid::Grid;
use twinray_level::{Body, Level, Pose, Tile};

use super::{LEVELS, MANIFEST, make_empty_folder};
use crate::document::centre_of;

/// What a new game begins as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Template {
    /// One walled room.
    #[default]
    Empty,
    /// The built-in demo's levels.
    Demo,
}

const FIRST_LEVEL: &str = "start.toml";
const FIRST_SIZE: IVec2 = IVec2::new(16, 12);

/// Makes a game in `folder`, which is new or empty.
pub(crate) fn new_game(folder: &Path, template: Template) -> anyhow::Result<()> {
    make_empty_folder(folder)?;
    fs::create_dir(folder.join(LEVELS))?;
    let first_level = match template {
        Template::Empty => {
            new_level(&folder.join(LEVELS), FIRST_LEVEL, "Start", FIRST_SIZE)?;
            FIRST_LEVEL.into()
        }
        Template::Demo => {
            for path in twinray_assets::paths().filter(|path| path.starts_with(LEVELS)) {
                write_atomically(
                    &folder.join(path),
                    twinray_assets::file(path).unwrap_or_default(),
                )?;
            }
            twinray_formats::Shelf::open(None)?.first()
        }
    };
    let title = folder.file_name().unwrap_or_default().to_string_lossy();
    let text = twinray_formats::game_to_toml(&title, &first_level, &builtin_rules(), None);
    Ok(write_atomically(&folder.join(MANIFEST), text.as_bytes())?)
}

/// Writes a walled room of `size`, which is at least 3×3, as the new `file` in `folder`.
pub(crate) fn new_level(
    folder: &Path,
    file: &str,
    name: &str,
    size: IVec2,
) -> anyhow::Result<(PathBuf, Level)> {
    let path = folder.join(file);
    let exists =
        path.try_exists().with_context(|| format!("{} cannot be read", folder.display()))?;
    ensure!(!exists, "{} exists already", path.display());
    let open =
        Tile { floor: Some("flagstone".into()), ceiling: Some("vault".into()), ..Tile::default() };
    let body = Body::Wall { faces: std::array::from_fn(|_| "stone".into()), push: None };
    let is_rim = |cell: IVec2| cell.min_element() == 0 || (size - cell).min_element() == 1;
    let cells = Grid::from_fn(size, |cell| is_rim(cell).into());
    let start =
        Pose { position: centre_of(IVec2::new(2, size.y / 2).min(size - 2)), angle: Angle(0) };
    let mut level = Level::new(cells, vec![open.clone(), Tile { body, ..open }], start);
    level.name = name.into();
    level.lighting.ambient = Rgb(0x68_6878);
    let text = twinray_formats::level_to_toml(&level, &builtin_rules(), None);
    write_atomically(&path, text.as_bytes())?;
    Ok((path, level))
}
