//! The inputs of the stages: a scene in the form that they read.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_grid::{CELL_BITS, Grid, Heights, Lamp, POINTS_PER_UNIT, Rect, Shape};

use crate::limits::{
    CELL_RUNS, CHUNK_SIDE, MASK_ITEMS, MAX_LAMPS, MAX_SPRITES, MIP_LEVELS, SCREEN_TILE_SIDE,
};
use crate::{
    ChunkLamp, ColumnRay, DrawCommand, LampChunk, Look, MapCell, Mip, PostProcess, RenderTile,
    RowRay, Scene, Space, Sprite, Texel, TextureId,
};

/// The shaders' uniform block: the values that are constant for a whole frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct FrameUniforms {
    /// The frame's size in pixels.
    pub size: IVec2,
    /// The frame's size in screen tiles.
    pub screen_tiles: IVec2,
    /// The vignette's scale, with 16 fraction bits. It converts half pixels from the frame's middle
    /// into 256ths of the way to its edge.
    pub to_edge: IVec2,
    /// The size of the grid, in cells.
    pub grid_size: IVec2,
    /// The light cache's first cell. Only cells within the cache are lit by lamps.
    pub cache_origin: IVec2,
    /// The size of the light cache, in cells. It is made of whole chunks.
    pub cache_size: IVec2,
    /// The camera's point.
    pub eye: IVec2,
    /// The direction of the line of sight.
    pub forward: IVec2,
    /// The camera's height.
    pub eye_height: i32,
    /// See [`Scene::skyline`].
    pub skyline: i32,
    /// 1 if the camera is above the top of a wall, and otherwise 0.
    pub starts_above: u32,
    /// The line of sight as an angle, in 65,536ths of a turn.
    pub angle: i32,
    /// See [`Projection::focal`](crate::Projection::focal).
    pub focal: i32,
    /// 2^30 divided by that.
    pub per_focal: i32,
    /// The first row below the horizon: from 0 to the height.
    pub horizon: i32,
    /// 1 for `classic`, and otherwise 0.
    pub classic: u32,
    /// The weight that dims north and south faces.
    pub side_shade: u32,
    /// See [`Fog`](crate::Fog).
    pub fog_colour: Rgb,
    /// See [`Fog`](crate::Fog).
    pub fog_start: i32,
    /// See [`Fog`](crate::Fog).
    pub fog_range: i32,
    /// 2^39 divided by that, rounded up.
    pub fog_scale: i32,
    /// See [`Fog`](crate::Fog).
    pub fog_max_weight: u32,
    /// The panorama.
    pub sky: TextureId,
    /// The light outside the grid, and above the tops of walls and roofs.
    pub outside_light: Rgb,
    /// See [`Caps`](crate::limits::Caps). It is less in a frame that has too few rows to reach that.
    pub max_runs: u32,
    /// See [`Caps`](crate::limits::Caps).
    pub max_masked_runs: u32,
    /// See [`Caps`](crate::limits::Caps).
    pub max_patches: u32,
    /// See [`Caps`](crate::limits::Caps).
    pub max_splits: u32,
    /// The number of sprites.
    pub sprite_count: u32,
    /// The number of masks that each screen tile needs for them.
    pub sprite_masks: u32,
    /// 1 if the first-person world is drawn, and otherwise 0.
    pub has_world: u32,
    /// The number of commands in the draw list.
    pub command_count: u32,
    /// The number of masks that each screen tile needs for them.
    pub command_masks: u32,
    /// Step 0 of the light ramp.
    pub ramp_black: Rgb,
    /// See [`PostProcess`].
    pub vignette: u32,
    /// See [`PostProcess`].
    pub flash_colour: Rgb,
    /// See [`PostProcess`].
    pub flash: u32,
    /// The weight that the fade multiplies each colour by.
    pub fade_weight: u32,
    /// The weight that the middle tones are lightened by.
    pub lighten: u32,
    /// The weight that they are darkened by.
    pub darken: u32,
    /// 1 if each pixel's pick is written, and otherwise 0.
    pub has_picks: u32,
    /// 1 if the light cache has the spaces above its cells, after those inside them. Otherwise 0.
    pub caches_above: u32,
}

impl FrameUniforms {
    /// Whether the look is `classic`.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.classic != 0
    }

    /// The pixels that the first-person stages work on: all or none.
    #[inline]
    pub fn world_size(&self) -> IVec2 {
        self.size * self.has_world as i32
    }

    /// Whether the `draw_list` stage has any pixel to write.
    #[inline]
    pub fn paints_anywhere(&self) -> bool {
        self.command_count != 0 || self.paints_everywhere()
    }

    /// Whether the `draw_list` stage must write even the pixels that no command touches.
    #[inline]
    pub fn paints_everywhere(&self) -> bool {
        self.has_world == 0 || self.has_post()
    }

    /// Whether the post pass changes anything.
    #[inline]
    pub fn has_post(&self) -> bool {
        self.vignette | self.flash | self.lighten | self.darken != 0 || self.fade_weight != FULL
    }

    /// The screen tiles that the pixels from `min` up to `max` are in.
    #[inline]
    pub fn tiles_under(min: IVec2, max: IVec2) -> Rect {
        Rect::inclusive(min >> SCREEN_TILE_SIDE.ilog2(), (max - 1) >> SCREEN_TILE_SIDE.ilog2())
    }

    /// The number of spaces in the light cache.
    #[inline]
    pub fn cache_slots(&self) -> usize {
        (self.cache_size.element_product() as usize) << self.caches_above
    }

    /// The column and the row of `space`, if the light cache has it.
    #[inline]
    fn cache_place(&self, space: Space) -> IVec2 {
        space.cell - self.cache_origin
            + IVec2::new(0, self.cache_size.y * i32::from(space.is_above))
    }

    /// The index among the light cache's chunks of the one that holds `space`, which is in the cache.
    #[inline]
    pub fn chunk_index(&self, space: Space) -> usize {
        let chunk = self.cache_place(space) / CHUNK_SIDE;
        (chunk.y * (self.cache_size.x / CHUNK_SIDE) + chunk.x) as usize
    }

    /// Where `space` is in the light cache, if it is.
    #[inline]
    pub fn cache_slot(&self, space: Space) -> Option<usize> {
        let (offset, place) = (space.cell - self.cache_origin, self.cache_place(space));
        let is_cached = (offset.x as u32) < self.cache_size.x as u32
            && (offset.y as u32) < self.cache_size.y as u32
            && u32::from(space.is_above) <= self.caches_above;
        is_cached.then(|| (place.y * self.cache_size.x + place.x) as usize)
    }

    /// The space that has `slot` of the light cache.
    #[inline]
    pub fn cached_space(&self, slot: usize) -> Space {
        let (slot, size) = (slot as i32, self.cache_size);
        let is_above = slot >= size.element_product();
        let row = slot / size.x - size.y * i32::from(is_above);
        Space { cell: self.cache_origin + IVec2::new(slot % size.x, row), is_above }
    }
}

/// The tables that the stages read: the CPU's twin of the shaders' read-only bindings.
/// [`LampBins::inputs`](crate::LampBins::inputs) gives them.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each field is the scene's table of the same name")]
pub struct StageInputs<'a> {
    pub frame: FrameUniforms,
    pub column_rays: &'a [ColumnRay],
    pub row_rays: &'a [RowRay],
    pub sprites: &'a [Sprite],
    pub lamps: &'a [Lamp],
    pub lamp_chunks: &'a [LampChunk],
    pub chunk_lamps: &'a [ChunkLamp],
    pub commands: &'a [DrawCommand],
    pub mips: &'a [[Mip; MIP_LEVELS]],
    pub cells: &'a Grid<MapCell>,
    pub tiles: &'a [RenderTile],
    pub texels: &'a [Texel],
}

impl StageInputs<'_> {
    /// Any cell, inside the grid or not.
    #[inline]
    pub fn cell_at(&self, cell: IVec2) -> MapCell {
        self.cells
            .get(cell)
            .copied()
            .unwrap_or(MapCell { tile: 0, light: self.frame.outside_light })
    }

    /// The tile of any cell.
    #[inline]
    pub fn tile_at(&self, cell: IVec2) -> &RenderTile {
        &self.tiles[self.cell_at(cell).tile as usize]
    }

    /// The heights of any cell.
    #[inline]
    pub fn heights_at(&self, cell: IVec2) -> Heights {
        self.tile_at(cell).heights
    }

    /// The mip of `texture` for `mip_level`.
    #[inline]
    pub fn mip_of(&self, texture: TextureId, mip_level: u32) -> Mip {
        self.mips[texture.0 as usize][mip_level as usize]
    }
}

impl Scene {
    /// The frame's uniforms, with an empty light cache.
    pub fn frame(&self) -> FrameUniforms {
        assert!(self.sprites.len() <= MAX_SPRITES && self.lamps.len() <= MAX_LAMPS);
        let (size, grid_size) = (self.projection.size(), self.map.cells.size());
        assert!(self.draw_list.commands().is_empty() || self.draw_list.size().cmple(size).all());
        let (commands, post) = (self.draw_list.commands().len(), self.draw_list.post);
        let forward = self.camera.angle.direction();
        let classic = self.projection.look() == Look::Classic;
        let fog_range = self.fog.range.max(POINTS_PER_UNIT);
        FrameUniforms {
            size,
            screen_tiles: (size + SCREEN_TILE_SIDE as i32 - 1) / SCREEN_TILE_SIDE as i32,
            to_edge: (1 << 24) / size,
            grid_size,
            cache_origin: IVec2::ZERO,
            cache_size: IVec2::ZERO,
            eye: self.camera.eye,
            forward,
            eye_height: self.eye_height(),
            skyline: self.skyline(),
            starts_above: self.starts_above().into(),
            angle: i32::from(self.camera.angle.0),
            focal: self.projection.focal(),
            per_focal: (1 << 30) / self.projection.focal(),
            horizon: (size.y / 2).saturating_add(self.camera.shear).clamp(0, size.y),
            classic: u32::from(classic),
            side_shade: if classic { FULL / 2 } else { FULL * 7 / 8 },
            fog_colour: self.fog.colour,
            fog_start: self.fog.start,
            fog_range,
            fog_scale: (1_u64 << 39).div_ceil(fog_range as u64) as i32,
            fog_max_weight: self.fog.max_weight,
            sky: self.sky,
            outside_light: self.map.outside_light,
            max_runs: (self.caps.runs as u32).min(size.y as u32 + CELL_RUNS),
            max_masked_runs: self.caps.masked_runs as u32,
            max_patches: self.caps.patches as u32,
            max_splits: self.caps.splits as u32,
            sprite_count: self.shown_sprites().len() as u32,
            sprite_masks: self.shown_sprites().len().div_ceil(MASK_ITEMS) as u32,
            has_world: u32::from(self.has_world),
            command_count: commands as u32,
            command_masks: commands.div_ceil(MASK_ITEMS) as u32,
            ramp_black: self.draw_list.ramp_black,
            vignette: post.vignette.min(FULL),
            flash_colour: post.flash_colour,
            flash: post.flash.min(FULL),
            fade_weight: PostProcess::FADE_STEPS.saturating_sub(post.fade) * FULL
                / PostProcess::FADE_STEPS,
            lighten: post.midtones.max(0).unsigned_abs().min(FULL),
            darken: post.midtones.min(0).unsigned_abs().min(FULL),
            has_picks: u32::from(self.has_picks && self.has_world),
            caches_above: 0,
        }
    }

    /// The camera's height, kept between the floor and the roof of its cell.
    pub(crate) fn eye_height(&self) -> i32 {
        let tile = self.map.tile_at(self.camera.eye >> CELL_BITS);
        let height = self.camera.height.clamp(-2 * Heights::MAX, 2 * Heights::MAX);
        let is_wall = tile.shape.kind == Shape::BLOCK && tile.see_through == 0;
        if is_wall { height } else { tile.heights.inside(height) }
    }

    pub(crate) fn shown_sprites(&self) -> &[Sprite] {
        if self.has_world { &self.sprites } else { &[] }
    }

    /// Everything that the stages read, with no lamp binned.
    pub fn unlit_inputs(&self) -> StageInputs<'_> {
        StageInputs {
            frame: self.frame(),
            column_rays: self.projection.column_rays(),
            row_rays: self.projection.row_rays(),
            sprites: self.shown_sprites(),
            lamps: &self.lamps,
            lamp_chunks: &[],
            chunk_lamps: &[],
            commands: self.draw_list.commands(),
            mips: self.atlas.mips(),
            cells: &self.map.cells,
            tiles: &self.map.tiles,
            texels: self.atlas.texels(),
        }
    }
}
