//! The buffers and textures that the shaders are bound to, kept equal to the scene.

use std::ops::Range;

use bytemuck::Pod;
use glam::IVec2;
use twinray_scene::{
    FrameUniforms, LightPatch, Marks, Patch, Revision, Run, Scene, ScreenColumn, SpriteQuad,
    StageInputs, TileMask, Tracked,
};
use wgpu::{BindingResource, BufferUsages, CommandEncoder, Device, Extent3d, TextureView};

use crate::counters;
use crate::textures::{self, extent, size_of_view};
use crate::tops::Tops;
use crate::uploads::Uploads;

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
    /// It has the binding number of `SpriteMasks`, so that the two share their shader code.
    CommandMasks,
    Cells,
    RowRays,
    Texels,
    Pixels,
    PickDepths,
    PickSurfaces,
    Tops,
}

const BUFFERS: usize = Binding::Cells as usize;
const BINDINGS: usize = Binding::Tops as usize + 1;
/// The smallest buffer. One must hold an element even when its list is empty, and no element is
/// larger than this.
const MIN_BUFFER: usize = 4096;
/// Edits of a table that are at most this many items apart are sent as one.
const MAX_GAP: usize = 32;

/// The words of the light cache's buffer before its spaces. The last is the number of patches.
pub(crate) const CACHE_HEADER: usize = 12;

/// The bytes of the light cache's buffer.
pub(crate) fn cache_bytes(frame: &FrameUniforms) -> usize {
    (CACHE_HEADER + 2 * frame.cache_slots()) * size_of::<u32>()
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
    device: Device,
    pub(crate) uploads: Uploads,
    buffers: [wgpu::Buffer; BUFFERS],
    textures: [TextureView; BINDINGS - BUFFERS],
    tops: Tops,
    /// The revision of each tracked table that the GPU has.
    sent: [Option<Revision>; BINDINGS],
    /// Whether anything has been replaced since `update` began.
    replaced: bool,
    /// The size of the last frame. Its images may be larger.
    pub(crate) frame_size: IVec2,
}

impl Resources {
    pub(crate) fn new(device: &Device, queue: &wgpu::Queue) -> Self {
        let usage = |index: usize| match index {
            _ if index == Binding::Frame as usize => BufferUsages::UNIFORM,
            _ if index == Binding::Counters as usize => {
                BufferUsages::STORAGE | BufferUsages::INDIRECT
            }
            _ => BufferUsages::STORAGE | BufferUsages::COPY_SRC,
        };
        let least = extent(IVec2::ONE);
        Self {
            device: device.clone(),
            uploads: Uploads::new(device, queue),
            buffers: std::array::from_fn(|index| buffer(device, MIN_BUFFER, usage(index))),
            textures: [
                textures::pairs(device, least),
                textures::pairs(device, least),
                textures::words(device, textures::pages_extent(0, 0)),
                textures::image(device, least),
                textures::image(device, least),
                textures::image(device, least),
                textures::words(device, least),
            ],
            tops: Tops::default(),
            sent: [None; BINDINGS],
            replaced: false,
            frame_size: IVec2::ONE,
        }
    }

    pub(crate) fn buffer(&self, binding: Binding) -> &wgpu::Buffer {
        &self.buffers[binding as usize]
    }

    pub(crate) fn texture(&self, binding: Binding) -> &TextureView {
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

    /// Records all that comes before the stages of a frame. Says whether anything was replaced, which
    /// outdates bind groups.
    pub(crate) fn update(
        &mut self,
        encoder: &mut CommandEncoder,
        scene: &Scene,
        inputs: &StageInputs<'_>,
    ) -> bool {
        (self.replaced, self.frame_size) = (false, inputs.frame.size);
        self.send_lists(encoder, inputs);
        self.send_tables(encoder, scene);
        self.uploads.flush(encoder);
        self.prepare_outputs(encoder, inputs);
        self.replaced
    }

    /// Makes `pixels` of `size` the frame.
    pub(crate) fn send_pixels(
        &mut self,
        encoder: &mut CommandEncoder,
        pixels: &[u32],
        size: IVec2,
    ) -> bool {
        (self.replaced, self.frame_size) = (false, size);
        self.resize(Binding::Pixels, extent(size), textures::image);
        let image = &self.textures[Binding::Pixels as usize - BUFFERS];
        self.uploads.write_texture(encoder, image.texture(), 0, pixels);
        self.uploads.flush(encoder);
        self.replaced
    }

    /// Sends the data that is new in every frame.
    fn send_lists(&mut self, encoder: &mut CommandEncoder, inputs: &StageInputs<'_>) {
        self.send(encoder, Binding::Frame, &[inputs.frame]);
        self.send(encoder, Binding::Counters, &counters::START);
        self.send(encoder, Binding::Sprites, inputs.sprites);
        self.send(encoder, Binding::Lamps, inputs.lamps);
        self.send(encoder, Binding::LampChunks, inputs.lamp_chunks);
        self.send(encoder, Binding::ChunkLamps, inputs.chunk_lamps);
        self.send(encoder, Binding::Commands, inputs.commands);
    }

    /// Sends what has changed in the tracked tables.
    fn send_tables(&mut self, encoder: &mut CommandEncoder, scene: &Scene) {
        let (cells, rows, texels) =
            (&scene.map.cells, scene.projection.row_rays(), scene.atlas.texels());
        if self.uploads.take_lost() {
            self.sent = [None; BINDINGS];
        }
        self.sync_buffer(encoder, Binding::ColumnRays, scene.projection.column_rays());
        self.sync_buffer(encoder, Binding::Mips, scene.atlas.mips());
        self.sync_buffer(encoder, Binding::Tiles, &scene.map.tiles);
        let layers = self.texture(Binding::Texels).texture().depth_or_array_layers();
        self.resize(Binding::Cells, extent(cells.size()), textures::pairs);
        self.grow(Binding::RowRays, IVec2::new(rows.len() as i32, 1), textures::pairs);
        self.resize(Binding::Texels, textures::pages_extent(texels.len(), layers), textures::words);
        self.sync(encoder, Binding::Cells, cells, cells.values());
        self.sync(encoder, Binding::RowRays, rows, rows);
        self.sync(encoder, Binding::Texels, texels, texels);
        self.tops.update(&scene.map);
        let tops = self.tops.table.clone();
        self.resize(Binding::Tops, extent(self.tops.bounds.size()), textures::words);
        self.sync(encoder, Binding::Tops, &tops, &tops);
    }

    /// Makes room for what the stages will write, and clears the buffers that they add to.
    fn prepare_outputs(&mut self, encoder: &mut CommandEncoder, inputs: &StageInputs<'_>) {
        let frame = &inputs.frame;
        let (width, lines) =
            (frame.world_size().x as usize, frame.max_runs + 2 * frame.max_masked_runs);
        self.reserve(Binding::Columns, width * size_of::<ScreenColumn>());
        self.reserve(Binding::Runs, width * lines as usize * size_of::<Run>());
        self.reserve(Binding::Quads, inputs.sprites.len() * size_of::<SpriteQuad>());
        self.reserve(Binding::Patches, patch_bound(inputs) * size_of::<LightPatch>());
        self.reserve(Binding::CommandLights, inputs.commands.len() * size_of::<u32>());
        for (binding, bytes) in [
            (Binding::LightCache, cache_bytes(frame)),
            (Binding::SpriteMasks, mask_bytes(frame, frame.sprite_masks)),
            (Binding::CommandMasks, mask_bytes(frame, frame.command_masks)),
        ] {
            self.reserve(binding, bytes);
            encoder.clear_buffer(self.buffer(binding), 0, Some(bytes as u64));
        }
        self.grow(Binding::Pixels, frame.size, textures::image);
        if frame.has_picks != 0 {
            self.grow(Binding::PickDepths, frame.size, textures::image);
            self.grow(Binding::PickSurfaces, frame.size, textures::image);
        }
    }

    fn send(&mut self, encoder: &mut CommandEncoder, binding: Binding, items: &[impl Pod]) {
        self.reserve(binding, size_of_val(items));
        self.uploads.write_buffer(encoder, &self.buffers[binding as usize], 0, items);
    }

    fn sync_buffer(
        &mut self,
        encoder: &mut CommandEncoder,
        binding: Binding,
        table: &Tracked<Vec<impl Pod>>,
    ) {
        self.reserve(binding, size_of_val(table.as_slice()));
        self.sync(encoder, binding, table, table);
    }

    /// Sends the `items` that `table` has changed since it was last sent.
    fn sync(
        &mut self,
        encoder: &mut CommandEncoder,
        binding: Binding,
        table: &Tracked<impl Clone>,
        items: &[impl Pod],
    ) {
        let sent = self.sent[binding as usize].replace(table.revision());
        let edits = table.edits_since(sent).map(merged);
        for edit in edits.unwrap_or_else(|| std::iter::once(0..items.len()).collect()) {
            let edited = items.get(edit.start..edit.end.min(items.len())).unwrap_or_default();
            match self.buffers.get(binding as usize) {
                Some(buffer) => self.uploads.write_buffer(encoder, buffer, edit.start, edited),
                None => {
                    let texture = self.textures[binding as usize - BUFFERS].texture();
                    self.uploads.write_texture(encoder, texture, edit.start, edited);
                }
            }
        }
    }

    /// Buffers only grow, by doubling, so a steady frame makes none.
    fn reserve(&mut self, binding: Binding, bytes: usize) {
        let old = &mut self.buffers[binding as usize];
        if old.size() < bytes as u64 {
            *old = buffer(&self.device, bytes.next_power_of_two(), old.usage());
            (self.sent[binding as usize], self.replaced) = (None, true);
        }
    }

    /// Makes a texture at least `size`, so that frames of several sizes can take turns with it.
    fn grow(
        &mut self,
        binding: Binding,
        size: IVec2,
        create: fn(&Device, Extent3d) -> TextureView,
    ) {
        self.resize(binding, extent(size.max(size_of_view(self.texture(binding)))), create);
    }

    fn resize(
        &mut self,
        binding: Binding,
        size: Extent3d,
        create: fn(&Device, Extent3d) -> TextureView,
    ) {
        let old = &mut self.textures[binding as usize - BUFFERS];
        if old.texture().size() != size {
            *old = create(&self.device, size);
            (self.sent[binding as usize], self.replaced) = (None, true);
        }
    }
}

/// `edits` in order, with those that overlap or nearly touch made one.
fn merged(edits: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut edits = Vec::from_iter(edits);
    edits.sort_unstable_by_key(|edit| edit.start);
    edits.dedup_by(|next, last| {
        let touches = next.start <= last.end + MAX_GAP;
        if touches {
            last.end = last.end.max(next.end);
        }
        touches
    });
    edits
}

/// A buffer that can be copied to.
pub(crate) fn buffer(device: &Device, size: usize, usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
