//! The two buffers that hold several lists each. These types are never made: they give the offsets
//! that `shaders/bindings.wgsl` has too.

use twinray_grid::Lamp;
use twinray_scene::limits::{
    CACHE_CELLS, DETAILS, MAX_BINS, MAX_HEIGHT, MAX_LAMPS, MAX_PICTURES, MAX_SPRITES, MAX_WIDTH,
};
use twinray_scene::{Bin, Column, Mip, Patch, Quad, Row, Spoke, Sprite};

/// The words in a row of a texture array that holds a list.
pub const PAGE_WIDTH: u32 = 2048;
/// The rows in each of its layers. Layers are not square, which OpenGL could take for a cube map.
pub const PAGE_HEIGHT: u32 = 256;

/// The short lists of [`Inputs`](twinray_scene::Inputs).
#[derive(Debug)]
#[repr(C)]
#[expect(missing_docs, reason = "each field is the list of the same name")]
pub struct Lists {
    pub spokes: [Spoke; MAX_WIDTH],
    pub sprites: [Sprite; MAX_SPRITES],
    pub lamps: [Lamp; MAX_LAMPS],
    pub mips: [Mip; MAX_PICTURES * DETAILS],
}

/// The lists of [`Work`](twinray_scene::Work).
#[derive(Debug)]
#[repr(C)]
#[expect(missing_docs, reason = "each field is the list of the same name")]
pub struct Work {
    pub rows: [Row; MAX_HEIGHT],
    pub columns: [Column; MAX_WIDTH],
    pub seen: [u32; CACHE_CELLS],
    pub quads: [Quad; MAX_SPRITES],
    pub bins: [Bin; MAX_BINS],
    pub lamp_counts: [u32; CACHE_CELLS],
    pub patches: [Patch; CACHE_CELLS],
}
