//! The conversion of a level's cells to the renderer's tile map, and the tiles that move.

pub(crate) mod builder;
pub(crate) mod changing;
pub(crate) mod movers;
pub(crate) mod moving_planes;
