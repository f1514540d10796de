//! The grid as the renderers see it.
//!
//! A cell is only two indices. What a cell looks like is in a shared [`Tile`], and each door or
//! push wall has a tile of its own, so moving one changes the short table and not the long one.

use bytemuck::{Pod, Zeroable};
use twinray_fixed::Rgb;
use twinray_grid::{CELL_BITS, Grid, Shape};

use crate::{PictureId, Tracked};

/// The distance between a cell's light samples is 2 to this power.
pub const SAMPLE_BITS: u32 = CELL_BITS - 2;
/// Light samples along a side of a cell, both edges included. Cells do not share the samples on
/// their edges, which is why light cannot be interpolated through a wall.
pub const SAMPLES_ACROSS: usize = 5;
/// Light samples in a cell, row by row. `classic` has only the first, taken at the centre.
pub const SAMPLES: usize = SAMPLES_ACROSS * SAMPLES_ACROSS;

/// One cell. The default one stands for everything outside the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Cell {
    /// Its index in [`Map::tiles`].
    pub tile: u32,
    /// The index of its first sample in [`Map::baked`].
    pub baked: u32,
}

/// What a cell looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Tile {
    /// What stands in it.
    pub shape: Shape,
    /// The shape's picture on each [`Side`](twinray_grid::Side).
    pub faces: [PictureId; 4],
    /// Laid over each face.
    pub overlays: [PictureId; 4],
    /// Replaces the walls that a door slides into.
    pub jamb: PictureId,
    /// The floor.
    pub floor: PictureId,
    /// The ceiling, which may be [`PictureId::SKY`].
    pub ceiling: PictureId,
    /// 1 if rays go on past the shape, and otherwise 0.
    pub see_through: u32,
}

/// The cells of a level, with their baked light.
#[derive(Clone, Debug)]
pub struct Map {
    /// The cells.
    pub cells: Tracked<Grid<Cell>>,
    /// The first is what lies outside the grid, and has an empty shape.
    pub tiles: Tracked<Vec<Tile>>,
    /// Light samples, which cells may share. The first are the light outside the grid.
    pub baked: Tracked<Vec<Rgb>>,
}
