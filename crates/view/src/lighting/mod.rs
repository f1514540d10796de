//! A level's lighting: the light that each cell has by itself, and the lamps of each frame.

pub(crate) mod cell_light;
pub(crate) mod lamps;
