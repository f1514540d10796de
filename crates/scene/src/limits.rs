//! The cap of every list. `docs/architecture.md` shows that the worst scene fits a GPU's limits.

/// The widest frame.
pub const MAX_WIDTH: usize = 7680;
/// The tallest frame.
pub const MAX_HEIGHT: usize = 4320;
/// Opaque runs in a column. Each has at least one row, so only a frame with more rows than this can
/// exceed it.
pub const MAX_RUNS: usize = 960;
/// The most opaque runs that one cell adds to a column, with the sky that may end it.
pub const CELL_RUNS: u32 = 7;
/// Masked runs in a column.
pub const MAX_MASKED_RUNS: usize = 64;
/// Splits of a column's window. Its ray splits where it goes both under a roof and over it.
pub const MAX_SPLITS: usize = 7;
/// Sprites in a scene.
pub const MAX_SPRITES: usize = 16_384;
/// Lamps in a scene.
pub const MAX_LAMPS: usize = 1200;
/// Light patches in a frame.
pub const MAX_PATCHES: usize = 1 << 18;
/// The side of a chunk, which is what lamps are binned by, in cells.
pub const CHUNK_SIDE: i32 = 8;
/// Commands in a draw list. Later ones are dropped.
pub const MAX_COMMANDS: usize = 16_384;
/// The side of a screen tile, which is what sprites and draw commands are binned by, in pixels.
pub const SCREEN_TILE_SIDE: usize = 32;
/// Sprites or commands in a [`TileMask`](crate::TileMask).
pub const MASK_ITEMS: usize = 32 * 32;
/// Texels in an atlas, mips included. They fill the 256 layers that any GPU allows.
pub const MAX_TEXELS: usize = 1 << 27;
/// Textures in an atlas.
pub const MAX_TEXTURES: usize = 1 << 19;
/// Entries in the mip table for each texture.
pub const MIP_LEVELS: usize = 16;

/// The caps of one scene. Parity lowers them, so that small scenes reach them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caps {
    /// Up to [`MAX_RUNS`]. The rows that a full column has left show the sky.
    pub runs: usize,
    /// Up to [`MAX_MASKED_RUNS`]. Further ones are left out.
    pub masked_runs: usize,
    /// Up to [`MAX_PATCHES`]. The furthest cells are left with no light from lamps.
    pub patches: usize,
    /// Up to [`MAX_SPLITS`]. Further roofs have only the sky above them.
    pub splits: usize,
}

impl Default for Caps {
    fn default() -> Self {
        Self {
            runs: MAX_RUNS,
            masked_runs: MAX_MASKED_RUNS,
            patches: MAX_PATCHES,
            splits: MAX_SPLITS,
        }
    }
}
