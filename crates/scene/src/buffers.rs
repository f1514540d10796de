//! The intermediate results that the stages write.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use twinray_fixed::Rgb;

use crate::limits::MASK_ITEMS;
use crate::{FrameUniforms, LightPatch, Mip, NO_PATCH, Pick, Run, VisiblePatches};

/// One column of a texture, from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct TextureStrip {
    /// The index of its first texel.
    pub start: u32,
    /// How many texels it has.
    pub length: u32,
}

/// The result of casting one screen column's ray, apart from its runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ScreenColumn {
    /// The ray's direction.
    pub heading: IVec2,
    /// The sky's texture.
    pub sky: TextureStrip,
    /// How far up the sky half a row goes, with 24 fraction bits.
    pub sky_step: i32,
    /// How deep the ray ended. If it split, this is its deepest end.
    pub depth: i32,
    /// How deep the wall or the step on the horizon is, or else the same as `depth`. The feet of a
    /// deeper sprite are hidden.
    pub horizon_depth: i32,
    /// How many opaque runs were added from the top of the frame down.
    pub upper_runs: u32,
    /// How many were added from its bottom up.
    pub lower_runs: u32,
    /// How many masked runs there are.
    pub masked_runs: u32,
}

/// The runs of one screen column.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ColumnRuns {
    /// The opaque runs, from the top down. Each row is in exactly one.
    pub opaque: Vec<Run>,
    /// The runs that have transparent pixels. Of those that share a row, the nearest is first.
    pub masked: Vec<Run>,
}

/// A sprite projected to the screen. One that covers no pixel is all zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct SpriteQuad {
    /// Its first column and row.
    pub min: IVec2,
    /// The column and row after its last.
    pub max: IVec2,
    /// The texture coordinates of the pixel at `min`, with 26 fraction bits.
    pub uv: IVec2,
    /// What a step to the right adds to that, wrapping.
    pub uv_across: IVec2,
    /// What a step down adds to that, wrapping.
    pub uv_down: IVec2,
    /// The plane ids of the walls that its left and right ends touch. Those walls do not clip it.
    pub touched_planes: IVec2,
    /// For each touched wall, the least depth at which it does not clip the sprite.
    pub touched_depths: IVec2,
    /// The plane ids of the floor that it stands on and, in `classic`, of its ceiling. Those do not
    /// clip it either.
    pub own_planes: IVec2,
    /// The mip of its texture.
    pub mip: Mip,
    /// How deep it is.
    pub depth: i32,
    /// The weight of fog.
    pub fog: u32,
    /// The sprite's tint.
    pub tint: Rgb,
    /// The sprite's opacity.
    pub opacity: u32,
    /// Not 0 if the sprite is additive.
    pub additive: u32,
    /// 1 if it stands outdoors and rises above the skyline. It then shows against the sky however
    /// near the rays there ended.
    pub above_walls: u32,
    /// Its light. Binning sets it to white if the sprite is in any screen tile, which tells the
    /// `light` stage to compute it.
    pub light: Rgb,
}

/// A bitmask of which of 1,024 consecutive sprites or draw commands touch one screen tile. Unlike a
/// list, it cannot overflow, and it is in order however it was filled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct TileMask {
    /// A bit for each of the `words` that is not 0.
    pub summary: u32,
    /// A bit for each item, starting at the lowest bit of the first word.
    pub words: [u32; 32],
}

/// The masks of every screen tile, row by row, for one list of items.
#[derive(Clone, Debug, Default)]
pub struct TileMasks {
    /// The masks. Those of one screen tile are consecutive.
    pub masks: Vec<TileMask>,
    per_tile: usize,
    tiles_across: i32,
}

impl TileMasks {
    fn reset(&mut self, frame: &FrameUniforms, per_tile: u32) {
        (self.per_tile, self.tiles_across) = (per_tile as usize, frame.screen_tiles.x);
        let length = frame.screen_tiles.element_product() as usize * self.per_tile;
        self.masks.resize(length, TileMask::default());
        for mask in self.masks.iter_mut().filter(|mask| mask.summary != 0) {
            *mask = TileMask::default();
        }
    }

    #[inline]
    fn first_of(&self, tile: IVec2) -> usize {
        (tile.y * self.tiles_across + tile.x) as usize * self.per_tile
    }

    /// Notes that the item `index` touches `tile`.
    #[inline]
    pub fn add(&mut self, tile: IVec2, index: usize) {
        let (first, word) = (self.first_of(tile), index % MASK_ITEMS / 32);
        let mask = &mut self.masks[first + index / MASK_ITEMS];
        mask.words[word] |= 1 << (index % 32);
        mask.summary |= 1 << word;
    }

    /// The indices of the items that touch `tile`, in order.
    #[inline]
    pub fn items(&self, tile: IVec2) -> TileItems<'_> {
        let masks = &self.masks[self.first_of(tile)..][..self.per_tile];
        TileItems { masks, next_mask: 0, words: 0, first: 0, bits: 0 }
    }
}

/// An iterator over the items of one screen tile.
#[derive(Clone, Debug)]
pub struct TileItems<'a> {
    masks: &'a [TileMask],
    next_mask: usize,
    /// What is left of the last mask's summary.
    words: u32,
    /// The item of the last word's lowest bit, and what is left of that word.
    first: usize,
    bits: u32,
}

impl Iterator for TileItems<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            while self.words == 0 {
                self.words = self.masks.get(self.next_mask)?.summary;
                self.next_mask += 1;
            }
            let (mask, word) = (self.next_mask - 1, self.words.trailing_zeros() as usize);
            self.words &= self.words - 1;
            (self.first, self.bits) = (mask * MASK_ITEMS + word * 32, self.masks[mask].words[word]);
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits.wrapping_sub(1);
        Some(self.first + bit)
    }
}

/// The light of one frame, for the patches that it shows.
#[derive(Debug, Default)]
pub struct LightCache {
    /// From `cast`, `sprites` and `draw_list`: the patches whose light will be needed.
    pub visible: VisiblePatches,
    /// For each slot, the index of its first patch, or [`NO_PATCH`].
    pub first_patches: Vec<u32>,
    /// The patches. A renderer may put the spaces in any order.
    pub patches: Vec<LightPatch>,
}

/// The intermediate results of one frame: all that the stages write, except pixels.
#[derive(Debug, Default)]
pub struct StageBuffers {
    /// The uniforms of the frame.
    pub frame: FrameUniforms,
    /// From `cast`: each column.
    pub columns: Vec<ScreenColumn>,
    /// From `cast`: each column's runs.
    pub runs: Vec<ColumnRuns>,
    /// From `sprites`: each sprite.
    pub quads: Vec<SpriteQuad>,
    /// From `sprites`: the sprites that may show in each screen tile.
    pub sprite_masks: TileMasks,
    /// From `light`.
    pub light: LightCache,
    /// From `light`: the light of each command that is shaded as a whole, and black for the others.
    pub command_lights: Vec<Rgb>,
    /// From `shade`: the pick of each pixel, row by row, if the scene asks for picks.
    pub picks: Vec<Pick>,
    /// From `draw_list`: the commands that touch each screen tile.
    pub command_masks: TileMasks,
}

impl StageBuffers {
    /// Gives every list its length for `frame`, with nothing marked, binned or lit. It allocates
    /// only to grow.
    pub fn prepare(&mut self, frame: &FrameUniforms) {
        let (slots, width) = (frame.cache_slots(), frame.world_size().x as usize);
        self.frame = *frame;
        self.columns.resize(width, ScreenColumn::zeroed());
        self.runs.resize(width, ColumnRuns::default());
        self.quads.resize(frame.sprite_count as usize, SpriteQuad::zeroed());
        self.sprite_masks.reset(frame, frame.sprite_masks);
        self.light.visible.reset(slots);
        self.light.first_patches.clear();
        self.light.first_patches.resize(slots, NO_PATCH);
        self.command_lights.resize(frame.command_count as usize, Rgb::BLACK);
        self.picks.resize(
            frame.size.element_product() as usize * frame.has_picks as usize,
            Pick::default(),
        );
        self.command_masks.reset(frame, frame.command_masks);
    }
}
