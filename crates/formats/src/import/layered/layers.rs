//! The layers of a map, in the form that the Tiled and LDtk readers share.

use glam::IVec2;
use twinray_level::limits::MAX_SIDE;

use super::projection::{MapPlacement, MapProjection};
use super::tiles::TileRef;
use crate::error::{Error, quoted, suggestion};
use crate::import::keywords::{CustomProperties, KeywordMeaning};
use crate::import::warnings::ImportWarnings;
use crate::vfs::VfsPath;

pub(super) const MAX_LAYERS: usize = 1024;
/// Cells in all the layers: sixteen of the largest.
pub(super) const MAX_CELLS: i64 = 16 * (MAX_SIDE as i64).pow(2);
pub(super) const MAX_OBJECTS: usize = 65_536;
/// Any size or coordinate, either way from 0. Sums of a few of them fit 32 bits.
pub(super) const MAX_NUMBER: i64 = 1 << 24;

/// One layer of tiles or objects.
pub(super) struct MapLayer<'a> {
    pub(super) name: String,
    /// With the names of its groups before it, separated by slashes.
    pub(super) path: String,
    pub(super) contents: LayerContents<'a>,
    /// What its class, its name or its groups' names say that it holds.
    pub(super) meaning: Option<KeywordMeaning<'a>>,
    pub(super) is_visible: bool,
}

/// The tiles or the objects of a layer.
pub(super) enum LayerContents<'a> {
    Tiles(Box<dyn TileList + 'a>),
    Objects(Box<dyn ObjectList + 'a>),
}

/// The tiles of a layer, kept in whatever way suits its format.
pub(super) trait TileList {
    /// Each tile, with its cell from the map's own origin. Later ones lie on earlier ones.
    fn tiles(&self) -> Box<dyn Iterator<Item = (IVec2, TileRef)> + '_>;
}

/// The objects of a layer. They are made one at a time, since each has a copy of what it inherits.
pub(super) trait ObjectList {
    fn count(&self) -> usize;

    fn object(&self, index: usize, projection: &MapProjection) -> MapObject;
}

/// One of Tiled's objects, or of LDtk's entities.
#[derive(Clone)]
pub(super) struct MapObject {
    /// Its name in messages, such as `object 4`.
    pub(super) title: String,
    pub(super) class: String,
    pub(super) name: String,
    /// Its own properties, without its tile's.
    pub(super) properties: CustomProperties,
    pub(super) tile: Option<TileRef>,
    pub(super) placement: MapPlacement,
    pub(super) is_text: bool,
}

impl TileList for Vec<(IVec2, TileRef)> {
    fn tiles(&self) -> Box<dyn Iterator<Item = (IVec2, TileRef)> + '_> {
        Box::new(self.iter().copied())
    }
}

impl ObjectList for Vec<MapObject> {
    fn count(&self) -> usize {
        self.len()
    }

    fn object(&self, index: usize, _projection: &MapProjection) -> MapObject {
        self[index].clone()
    }
}

impl<'a> MapLayer<'a> {
    /// Each tile, with its cell from the map's own origin.
    pub(super) fn tiles(&self) -> Box<dyn Iterator<Item = (IVec2, TileRef)> + '_> {
        match &self.contents {
            LayerContents::Tiles(list) => list.tiles(),
            LayerContents::Objects(_) => Box::new(std::iter::empty()),
        }
    }

    pub(super) fn has_tiles(&self) -> bool {
        self.tiles().next().is_some()
    }

    /// Whether it has tiles, and they are `meaning`.
    pub(super) fn has_tiles_of(&self, meaning: KeywordMeaning<'a>) -> bool {
        self.meaning == Some(meaning) && self.has_tiles()
    }
}

/// The error for a `--walls` that is none of `layers`.
pub(super) fn no_such_layer<'a>(
    file: &VfsPath,
    wanted: &str,
    layers: impl IntoIterator<Item = &'a str>,
) -> Error {
    let advice = suggestion(wanted, layers);
    Error::new(file, format_args!("there is no layer {} for --walls; {advice}", quoted(wanted)))
}

/// The error for a map in which any of `layers` may be the walls.
pub(super) fn walls_unknown<'a>(
    file: &VfsPath,
    layers: impl IntoIterator<Item = &'a str>,
) -> Error {
    let cause = "no layer is called walls or floor, so choose the walls with --walls LAYER";
    Error::new(file, format_args!("{cause}; {}", suggestion("", layers)))
}

/// Says that `layer` was chosen as the walls by its shape.
pub(super) fn warn_of_guessed_walls(file: &VfsPath, layer: &str, warnings: &mut ImportWarnings) {
    let cause =
        "is read as the walls, since no other encloses a space; choose another with --walls";
    warnings.add(file, format_args!("the layer {} {cause}", quoted(layer)));
}
