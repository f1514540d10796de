//! Importers for other programs' maps: Tiled, LDtk, cub3D, and plain grids.
//!
//! These formats hold less than a level does, so an importer guesses where it must, and warns of
//! each guess. What it cannot use is left out with a warning; only a file that is broken or over a
//! limit is refused. Each importer fills in a [`LevelBuilder`](level_builder::LevelBuilder).

mod art_builder;
mod cell_text;
mod dependencies;
mod json;
mod keywords;
mod layered;
mod legend;
mod level_builder;
mod options;
mod resolver;
mod start;
mod text;
mod warnings;

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use twinray_level::{Art, Level, Rules};

pub(crate) use self::dependencies::files_named_by;
pub use self::dependencies::map_dependencies;
use self::layered::{ldtk, tiled};
pub use self::legend::MapLegend;
use self::level_builder::ImportSourceMap;
pub use self::options::ImportOptions;
use crate::document::TextDocument;
use crate::error::{Error, Result};
use crate::vfs::VfsPath;

/// Enough for several full layers of the largest Tiled map, uncompressed.
pub(crate) const MAX_MEBIBYTES: u64 = 32;

/// The inputs of one import: the file, its game and the user's options.
#[derive(Clone, Copy)]
pub(crate) struct ImportRequest<'a> {
    pub(crate) file: &'a VfsPath,
    /// The folder of the game that it is a level of. No path in the map may lead out of it.
    pub(crate) game: Option<&'a Path>,
    pub(crate) rules: &'a Rules,
    pub(crate) options: &'a ImportOptions,
    /// Collects the files that the map names. With a `game`, their paths are relative to its
    /// folder, unless the map gives an absolute one.
    pub(crate) dependencies: Option<&'a RefCell<Vec<PathBuf>>>,
}

/// An imported level, which is yet to be validated.
pub(crate) struct ImportedLevel {
    pub(crate) level: Level,
    /// The art that was made from the map's images. The level's other assets are loaded as usual.
    pub(crate) art: Art,
    pub(crate) source_map: ImportSourceMap,
    pub(crate) warnings: Vec<Error>,
}

/// Whether the name of `file` is enough to tell that it is a map.
pub(crate) fn is_map(file: &VfsPath) -> bool {
    ["tmx", "tmj", "ldtk", "ldtkl", "cub"].iter().any(|extension| file.has_extension(extension))
}

/// The built-in floor and ceiling textures for a plain grid, or for a map whose own are missing.
pub(crate) const GRID_PLANES: [&str; 2] = ["flagstone", "beams"];

/// Whether `bytes` are text of more than one row, which tells a text map from a damaged EBLN room.
pub(crate) fn has_lines(bytes: &[u8]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    (text.contains(['\n', '\r']) || text.contains("],")) && !text.contains('\0')
}

/// Reads a map. Its extension gives the format or, failing that, its text does.
pub(crate) fn read(request: ImportRequest<'_>, bytes: &[u8]) -> Result<ImportedLevel> {
    let file = request.file;
    // The web runtime reads only packs, and returning here leaves the importers out of it.
    if cfg!(target_family = "wasm") {
        return Err(Error::new(file, "is a map, which only an export can convert"));
    }
    let document = match TextDocument::decode(file, bytes) {
        Err(_) if bytes.contains(&0) => return Err(not_a_level(file)),
        decoded => decoded?,
    };
    legend::check(request)?;
    let is_named_tiled = file.has_extension("tmx") || file.has_extension("tmj");
    let is_named_ldtk = file.has_extension("ldtk") || file.has_extension("ldtkl");
    if is_named_ldtk || !is_named_tiled && ldtk::is_ldtk(&document.text) {
        ldtk::read(request, &document)
    } else if is_named_tiled || tiled::is_tiled(&document.text) {
        tiled::read(request, &document)
    } else if document.text.contains('\0') {
        Err(not_a_level(file))
    } else {
        text::read(request, &document.text)
    }
}

fn not_a_level(file: &VfsPath) -> Error {
    let known =
        ".toml levels, EBLN rooms, Tiled, LDtk and cub3D maps, and grids of numbers or symbols";
    Error::new(file, format_args!("is not a level; Twinray reads {known}"))
}
