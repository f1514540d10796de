//! The tile map: a level's grid as the renderers see it.
//!
//! A cell is only an index and a colour. What a cell looks like is in a shared [`RenderTile`], and
//! each door, push wall or lift has a tile of its own, so moving one edits the small table of tiles
//! and not the large grid of cells.

mod tops;

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_grid::{CELL, CELL_BITS, Grid, Heights, Shape};

use crate::{TextureId, Tracked};

/// A point given as a cell and an offset in it, so that a point on an edge belongs to a definite
/// cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct CellPoint {
    /// The cell.
    pub cell: IVec2,
    /// Where it is in the cell: from 0 to `CELL` inclusive.
    pub local: IVec2,
}

impl CellPoint {
    /// Splits `point` into its cell and offset.
    #[inline]
    pub fn of(point: IVec2) -> Self {
        Self { cell: point >> CELL_BITS, local: point & (CELL - 1) }
    }
}

/// One cell of a [`TileMap`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct MapCell {
    /// Its index in [`TileMap::tiles`].
    pub tile: u32,
    /// The light that it has without any lamp.
    pub light: Rgb,
}

/// The shape, heights and textures of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct RenderTile {
    /// What stands in it.
    pub shape: Shape,
    /// Its floor and ceiling.
    pub heights: Heights,
    /// The shape's texture on each [`Side`](twinray_grid::Side).
    pub faces: [TextureId; 4],
    /// Laid over each face.
    pub overlays: [TextureId; 4],
    /// Replaces the walls that a door slides into.
    pub jamb: TextureId,
    /// The floor.
    pub floor: TextureId,
    /// The ceiling. `classic` shows it in place of the sky.
    pub ceiling: TextureId,
    /// The face between a lower floor and its own.
    pub step: TextureId,
    /// The face between a higher ceiling and its own. It is also the texture of the cell's top.
    pub drop: TextureId,
    /// How far its floor has moved, which the texture of its step follows.
    pub floor_travel: i32,
    /// The same for its ceiling and its drop.
    pub ceiling_travel: i32,
    /// 1 if rays go on past the shape, and otherwise 0.
    pub see_through: u32,
    /// A set of the flags from [`READS_BOTH_WAYS`](Self::READS_BOTH_WAYS) to
    /// [`HAS_HEIGHTS`](Self::HAS_HEIGHTS).
    pub flags: u32,
}

impl RenderTile {
    /// A panel's texture is not mirrored from behind.
    pub const READS_BOTH_WAYS: u32 = 1;
    /// The shape's texture starts at the cell's floor. Otherwise it is tiled from height 0.
    pub const STANDS_ON_FLOOR: u32 = 2;
    /// That texture is also stretched to a ceiling that is more than a cell above the floor.
    pub const STRETCHED: u32 = 4;
    /// The shape is only between the cell's floor and ceiling, as a door is, even where it fills the
    /// cell. Otherwise such a shape is a wall.
    pub const HAS_HEIGHTS: u32 = 8;

    /// Whether it is a wall: a block that is solid from any depth up to its top.
    #[inline]
    pub fn is_wall(&self) -> bool {
        self.shape.kind == Shape::BLOCK
            && self.see_through == 0
            && self.flags & Self::HAS_HEIGHTS == 0
    }

    /// Whether it is a wall or has a roof. Otherwise it is outdoors.
    #[inline]
    pub fn is_covered(&self) -> bool {
        self.heights.sky == 0 || self.is_wall()
    }

    /// Whether it has a top, which shows from above.
    #[inline]
    pub fn has_top(&self) -> bool {
        self.is_covered() || self.shape.is_thick() && self.see_through == 0
    }

    /// Whether it is a panel under the sky, which ends at the cell's ceiling with nothing above it.
    #[inline]
    pub fn is_gate(&self) -> bool {
        self.shape.kind == Shape::PANEL && self.heights.sky != 0
    }
}

/// The cells of a level, with their tiles.
#[derive(Clone, Debug)]
pub struct TileMap {
    /// The cells.
    pub cells: Tracked<Grid<MapCell>>,
    /// The tiles. The first is for everything outside the grid, and has an empty shape.
    pub tiles: Tracked<Vec<RenderTile>>,
    /// The light outside the grid, and above the tops of walls and roofs.
    pub outside_light: Rgb,
    /// The height of the highest floor or ceiling. Rays that pass over walls end above it, and no
    /// light passes over a top that is this high unless its lamp, or a sprite on a top, is higher.
    pub highest: i32,
}

impl TileMap {
    /// The tile of any cell, in the grid or not.
    #[inline]
    pub fn tile_at(&self, cell: IVec2) -> &RenderTile {
        &self.tiles[self.cells.get(cell).map_or(0, |cell| cell.tile as usize)]
    }
}
