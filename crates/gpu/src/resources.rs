//! The buffers and textures that the shaders are bound to, kept equal to the scene.

use bytemuck::{Pod, cast_slice};
use glam::IVec2;
use twinray_scene::{
    Atlas, FrameUniforms, LightPatch, Marks, Patch, Revision, Run, Scene, ScreenColumn, SpriteQuad,
    StageInputs, TileMask, Tracked,
};
use wgpu::{BindingResource, BufferUsages};

use crate::{Gpu, counters, pages};

/// The bindings of `shaders/bindings.wgsl`, in order. The buffers come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    Frame,
    ColumnRays,
    Sprites,
    Lamps,
    LampChunks,
    ChunkLamps,
    Mips,
    Tiles,
    Commands,
    Counters,
    Columns,
    Runs,
    Quads,
    LightCache,
    Patches,
    CommandLights,
    SpriteMasks,
    /// It is bound in the place of the last, so that the two share their code.
    CommandMasks,
    Cells,
    RowRays,
    Texels,
    Pixels,
}

const BUFFERS: usize = Binding::Cells as usize;
const BINDINGS: usize = Binding::Pixels as usize + 1;
/// A buffer must hold one element even when its list is empty, and none is larger than this.
const MIN_BUFFER: usize = 4096;

/// The words of the light cache's buffer before its cells. The last is the number of patches.
pub(crate) const CACHE_HEADER: usize = 12;

/// The bytes of the light cache's buffer.
pub(crate) fn cache_bytes(frame: &FrameUniforms) -> usize {
    (CACHE_HEADER + 2 * frame.cache_size.element_product() as usize) * size_of::<u32>()
}

/// The bytes of a list of screen tiles, with `per_tile` masks for each of those.
pub(crate) fn mask_bytes(frame: &FrameUniforms, per_tile: u32) -> usize {
    frame.screen_tiles.element_product() as usize
        * (size_of::<u32>() + per_tile as usize * size_of::<TileMask>())
}

/// The most patches that the frame of `inputs` can have.
fn patch_bound(inputs: &StageInputs<'_>) -> usize {
    let reached = inputs.lamp_chunks.iter().flat_map(|chunk| chunk.cells).map(u32::count_ones);
    let most = Marks(u32::MAX).patches_before(Patch::FACES);
    (reached.sum::<u32>() * most).min(inputs.frame.max_patches) as usize
}

/// The GPU's buffers and textures, one for each [`Binding`].
#[derive(Debug)]
pub(crate) struct Resources {
    gpu: Gpu,
    buffers: [wgpu::Buffer; BUFFERS],
    textures: [wgpu::TextureView; BINDINGS - BUFFERS],
    /// The revision of each tracked table that the GPU has.
    sent: [Option<Revision>; BINDINGS],
    /// Whether anything has been replaced since `update` began.
    replaced: bool,
}

impl Resources {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let usage = |index: usize| match index {
            _ if index == Binding::Frame as usize => BufferUsages::UNIFORM,
            _ if index == Binding::Counters as usize => {
                BufferUsages::STORAGE | BufferUsages::INDIRECT
            }
            _ => BufferUsages::STORAGE | BufferUsages::COPY_SRC,
        };
        Self {
            gpu: gpu.clone(),
            buffers: std::array::from_fn(|index| buffer(gpu, MIN_BUFFER, usage(index))),
            textures: [
                pages::table(gpu, IVec2::ONE),
                pages::table(gpu, IVec2::ONE),
                pages::blank(gpu, 0),
                pages::framebuffer(gpu, IVec2::ONE),
            ],
            sent: [None; BINDINGS],
            replaced: false,
        }
    }

    pub(crate) fn buffer(&self, binding: Binding) -> &wgpu::Buffer {
        &self.buffers[binding as usize]
    }

    pub(crate) fn texture(&self, binding: Binding) -> &wgpu::TextureView {
        &self.textures[binding as usize - BUFFERS]
    }

    pub(crate) fn entry(&self, binding: Binding) -> wgpu::BindGroupEntry<'_> {
        let resource = match self.buffers.get(binding as usize) {
            Some(buffer) => buffer.as_entire_binding(),
            None => BindingResource::TextureView(self.texture(binding)),
        };
        let place = if binding == Binding::CommandMasks { Binding::SpriteMasks } else { binding };
        wgpu::BindGroupEntry { binding: place as u32, resource }
    }

    /// Sends the frame's own lists and any table that has changed, and makes room for what the
    /// stages will write. Says whether anything was replaced, which outdates bind groups.
    pub(crate) fn update(&mut self, scene: &Scene, inputs: &StageInputs<'_>) -> bool {
        let (frame, atlas, map, projection) =
            (&inputs.frame, &scene.atlas, &scene.map, &scene.projection);
        self.replaced = false;
        self.write(Binding::Frame, &[*frame]);
        self.write(Binding::Counters, &counters::START);
        self.write(Binding::Sprites, inputs.sprites);
        self.write(Binding::Lamps, inputs.lamps);
        self.write(Binding::LampChunks, inputs.lamp_chunks);
        self.write(Binding::ChunkLamps, inputs.chunk_lamps);
        self.write(Binding::Commands, inputs.commands);
        self.sync(Binding::ColumnRays, projection.column_rays());
        self.sync(Binding::Mips, atlas.mips());
        self.sync(Binding::Tiles, &map.tiles);
        self.sync_table(Binding::Cells, map.cells.revision(), frame.grid_size, map.cells.values());
        let rows = IVec2::new(frame.size.y, 1);
        self.sync_table(Binding::RowRays, projection.row_rays().revision(), rows, inputs.row_rays);
        self.sync_texels(atlas);

        let (width, lines) =
            (frame.world_size().x as usize, frame.max_runs + 2 * frame.max_masked_runs);
        self.reserve(Binding::Columns, width * size_of::<ScreenColumn>());
        self.reserve(Binding::Runs, width * lines as usize * size_of::<Run>());
        self.reserve(Binding::Quads, inputs.sprites.len() * size_of::<SpriteQuad>());
        self.reserve(Binding::LightCache, cache_bytes(frame));
        self.reserve(Binding::Patches, patch_bound(inputs) * size_of::<LightPatch>());
        self.reserve(Binding::CommandLights, inputs.commands.len() * size_of::<u32>());
        self.reserve(Binding::SpriteMasks, mask_bytes(frame, frame.sprite_masks));
        self.reserve(Binding::CommandMasks, mask_bytes(frame, frame.command_masks));
        let framebuffer = &mut self.textures[Binding::Pixels as usize - BUFFERS];
        if framebuffer.texture().size() != pages::extent(frame.size) {
            (*framebuffer, self.replaced) = (pages::framebuffer(&self.gpu, frame.size), true);
        }
        self.replaced
    }

    /// Records the clearing of the buffers that entry points add to.
    pub(crate) fn clear(&self, encoder: &mut wgpu::CommandEncoder, frame: &FrameUniforms) {
        let mut clear = |binding: Binding, bytes: usize| {
            encoder.clear_buffer(self.buffer(binding), 0, Some(bytes as u64))
        };
        clear(Binding::LightCache, cache_bytes(frame));
        clear(Binding::SpriteMasks, mask_bytes(frame, frame.sprite_masks));
        clear(Binding::CommandMasks, mask_bytes(frame, frame.command_masks));
    }

    fn sync(&mut self, binding: Binding, table: &Tracked<Vec<impl Pod>>) {
        if self.sent[binding as usize].replace(table.revision()) != Some(table.revision()) {
            self.write(binding, table);
        }
    }

    /// Does the same for a table of `size` that is kept in a texture. Its items are two words each.
    fn sync_table(
        &mut self,
        binding: Binding,
        revision: Revision,
        size: IVec2,
        items: &[impl Pod],
    ) {
        if self.sent[binding as usize].replace(revision) != Some(revision) {
            let table = &mut self.textures[binding as usize - BUFFERS];
            self.replaced |= pages::write_table(&self.gpu, table, size, cast_slice(items));
        }
    }

    fn sync_texels(&mut self, atlas: &Atlas) {
        let (texels, binding) = (atlas.texels(), Binding::Texels as usize);
        let old = self.sent[binding].replace(texels.revision());
        if old != Some(texels.revision()) {
            let unchanged = old.map_or(0, |old| atlas.texels_unchanged_since(old));
            self.replaced |= pages::write(
                &self.gpu,
                &mut self.textures[binding - BUFFERS],
                cast_slice(texels),
                unchanged,
            );
        }
    }

    fn write(&mut self, binding: Binding, items: &[impl Pod]) {
        self.reserve(binding, size_of_val(items));
        self.gpu.queue().write_buffer(self.buffer(binding), 0, cast_slice(items));
    }

    /// Buffers only grow, by doubling, so a steady frame makes none.
    fn reserve(&mut self, binding: Binding, bytes: usize) {
        let old = &mut self.buffers[binding as usize];
        if old.size() < bytes as u64 {
            (*old, self.replaced) =
                (buffer(&self.gpu, bytes.next_power_of_two(), old.usage()), true);
        }
    }
}

/// A buffer that can be copied to.
pub(crate) fn buffer(gpu: &Gpu, size: usize, usage: BufferUsages) -> wgpu::Buffer {
    gpu.device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
