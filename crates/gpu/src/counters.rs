//! The buffer in which entry points count the workgroups of later ones.

use twinray_scene::limits::{MAX_WIDTH, SCREEN_TILE_SIDE};

/// The words of an indirect dispatch's arguments, and of a column of screen tiles.
const WORDS: usize = 3;
/// The workgroups that share one screen tile, which have 4 of its rows each.
const GROUPS_PER_TILE: u32 = SCREEN_TILE_SIDE as u32 / 4;

/// What an indirect dispatch runs on, in the order of `Counters` in `shaders/bindings.wgsl`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Counted {
    Patches,
    SpriteTiles,
    MaskedTiles,
    PaintedTiles,
}

impl Counted {
    /// Where its arguments are in the buffer, in bytes.
    pub(crate) fn offset(self) -> u64 {
        (self as usize * size_of::<[u32; WORDS]>()) as u64
    }
}

/// The buffer at the start of a frame.
pub(crate) const START: [[u32; WORDS]; 4 + MAX_WIDTH / SCREEN_TILE_SIDE] = {
    let mut start = [[0; WORDS]; _];
    start[Counted::Patches as usize] = [0, 0, 1];
    start[Counted::SpriteTiles as usize] = [0, GROUPS_PER_TILE, 1];
    start[Counted::MaskedTiles as usize] = [0, GROUPS_PER_TILE, 1];
    start[Counted::PaintedTiles as usize] = [0, GROUPS_PER_TILE, 1];
    start
};
