//! The cell grid, and rays and light within it. Internal to Twinray: its API may change in any
//! release.
//!
//! Casting, shadows and the light bake all follow one [`Dda`], so they cannot disagree about what a
//! ray passes. It is exact: the usual DDA, which adds up rounded distances, drifts, and then slips
//! between walls that touch at a corner.
//!
//! A *point* is an [`IVec2`](glam::IVec2) in 16.16 cells, so the largest level is 2^26 across.
//! `shaders/grid.wgsl` twins [`Dda`], [`Shape`] and [`Heights`].

mod cells;
mod dda;
mod heights;
mod lamp;
mod rect;
mod shape;

pub use cells::{CELL, CELL_BITS, CELL_UNITS, Grid, MAX_SIDE, POINTS_PER_UNIT, Side};
pub use dda::{Axis, Dda, Ray};
pub use heights::Heights;
pub use lamp::{COSINE_ONE, DISTANCE_SHIFT, Lamp};
pub use rect::{Rect, row_major};
pub use shape::{Hit, Shape};
