//! The buffers and textures that the shaders are bound to, kept equal to the scene.

use std::mem::offset_of;

use bytemuck::cast_slice;
use glam::IVec2;
use twinray_scene::{Frame, Revision, Scene};
use wgpu::{BindingResource, BindingType, BufferBindingType, BufferUsages, TextureUsages};

use crate::Gpu;
use crate::layout::{self, Lists, PAGE_HEIGHT, PAGE_WIDTH};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;

/// The revision of each large table that the GPU has.
#[derive(Debug, Default)]
struct Sent {
    spokes: Option<Revision>,
    mips: Option<Revision>,
    cells: Option<Revision>,
    tiles: Option<Revision>,
    texels: Option<Revision>,
    baked: Option<Revision>,
}

#[derive(Debug)]
pub(crate) struct Resources {
    pub(crate) layout: wgpu::BindGroupLayout,
    frame: wgpu::Buffer,
    lists: wgpu::Buffer,
    cells: wgpu::Buffer,
    tiles: wgpu::Buffer,
    pub(crate) work: wgpu::Buffer,
    texels: wgpu::TextureView,
    baked: wgpu::TextureView,
    pub(crate) pixels: wgpu::TextureView,
    sent: Sent,
    /// Dropped whenever one of the above is replaced.
    group: Option<wgpu::BindGroup>,
}

impl Resources {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let storage = |size: usize| buffer(gpu, size, BufferUsages::STORAGE);
        let work_usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        Self {
            layout: bind_group_layout(gpu),
            frame: buffer(gpu, size_of::<Frame>(), BufferUsages::UNIFORM),
            lists: storage(size_of::<Lists>()),
            cells: storage(4),
            tiles: storage(4),
            work: buffer(gpu, size_of::<layout::Work>(), work_usage),
            texels: pages(gpu, 0),
            baked: pages(gpu, 0),
            pixels: picture(gpu, IVec2::ONE),
            sent: Sent::default(),
            group: None,
        }
    }

    /// Sends the frame's own lists and any table that has changed.
    pub(crate) fn update(&mut self, gpu: &Gpu, scene: &Scene, frame: &Frame) -> &wgpu::BindGroup {
        let Self { sent, group, .. } = self;
        let is_new = |sent: &mut Option<Revision>, now: Revision| sent.replace(now) != Some(now);
        let write_list = |offset: usize, bytes: &[u8]| {
            gpu.queue().write_buffer(&self.lists, offset as u64, bytes);
        };
        let (spokes, atlas, map) = (scene.lens.spokes(), &scene.atlas, &scene.map);

        gpu.queue().write_buffer(&self.frame, 0, bytemuck::bytes_of(frame));
        write_list(offset_of!(Lists, sprites), cast_slice(&scene.sprites));
        write_list(offset_of!(Lists, lamps), cast_slice(&scene.lamps));
        if is_new(&mut sent.spokes, spokes.revision()) {
            write_list(offset_of!(Lists, spokes), cast_slice(spokes));
        }
        if is_new(&mut sent.mips, atlas.mips().revision()) {
            write_list(offset_of!(Lists, mips), cast_slice(atlas.mips()));
        }
        if is_new(&mut sent.cells, map.cells.revision()) {
            write_buffer(gpu, &mut self.cells, cast_slice(map.cells.values()), group);
        }
        if is_new(&mut sent.tiles, map.tiles.revision()) {
            write_buffer(gpu, &mut self.tiles, cast_slice(&map.tiles), group);
        }
        if is_new(&mut sent.texels, atlas.texels().revision()) {
            write_pages(gpu, &mut self.texels, cast_slice(atlas.texels()), group);
        }
        if is_new(&mut sent.baked, map.baked.revision()) {
            write_pages(gpu, &mut self.baked, cast_slice(&map.baked), group);
        }
        if self.pixels.texture().size() != extent(frame.size) {
            (self.pixels, *group) = (picture(gpu, frame.size), None);
        }

        group.get_or_insert_with(|| {
            let buffers = [&self.frame, &self.lists, &self.cells, &self.tiles, &self.work];
            let views = [&self.texels, &self.baked, &self.pixels];
            let entries: Vec<wgpu::BindGroupEntry<'_>> = (buffers.into_iter())
                .map(wgpu::Buffer::as_entire_binding)
                .chain(views.map(BindingResource::TextureView))
                .zip(0..)
                .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
                .collect();
            let descriptor =
                wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries: &entries };
            gpu.device().create_bind_group(&descriptor)
        })
    }
}

fn bind_group_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let buffer = |ty: BufferBindingType| BindingType::Buffer {
        ty,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let table = buffer(BufferBindingType::Storage { read_only: true });
    let work = buffer(BufferBindingType::Storage { read_only: false });
    let pages = BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Uint,
        view_dimension: wgpu::TextureViewDimension::D2Array,
        multisampled: false,
    };
    let pixels = BindingType::StorageTexture {
        access: wgpu::StorageTextureAccess::WriteOnly,
        format: FORMAT,
        view_dimension: wgpu::TextureViewDimension::D2,
    };
    let types =
        [buffer(BufferBindingType::Uniform), table, table, table, work, pages, pages, pixels];
    let visibility = wgpu::ShaderStages::COMPUTE;
    let entries: Vec<wgpu::BindGroupLayoutEntry> = (types.into_iter().zip(0..))
        .map(|(ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    gpu.device().create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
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

fn write_buffer(
    gpu: &Gpu,
    to: &mut wgpu::Buffer,
    bytes: &[u8],
    group: &mut Option<wgpu::BindGroup>,
) {
    if to.size() != bytes.len() as u64 {
        (*to, *group) = (buffer(gpu, bytes.len(), to.usage()), None);
    }
    gpu.queue().write_buffer(to, 0, bytes);
}

fn extent(size: IVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x as u32, height: size.y as u32, depth_or_array_layers: 1 }
}

fn texture(gpu: &Gpu, size: wgpu::Extent3d, usage: TextureUsages) -> wgpu::TextureView {
    let texture = gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

/// What `shade` writes to.
pub(crate) fn picture(gpu: &Gpu, size: IVec2) -> wgpu::TextureView {
    texture(gpu, extent(size), TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC)
}

/// The size of a texture array for `words`. OpenGL takes one of a single layer for a plain texture.
fn pages_for(words: usize) -> wgpu::Extent3d {
    let layers = (words as u32).div_ceil(PAGE_WIDTH * PAGE_HEIGHT).max(2);
    wgpu::Extent3d { width: PAGE_WIDTH, height: PAGE_HEIGHT, depth_or_array_layers: layers }
}

fn pages(gpu: &Gpu, words: usize) -> wgpu::TextureView {
    texture(gpu, pages_for(words), TextureUsages::COPY_DST)
}

fn write_pages(
    gpu: &Gpu,
    to: &mut wgpu::TextureView,
    words: &[u32],
    group: &mut Option<wgpu::BindGroup>,
) {
    if to.texture().size() != pages_for(words.len()) {
        (*to, *group) = (pages(gpu, words.len()), None);
    }
    for (layer, page) in (0..).zip(words.chunks((PAGE_WIDTH * PAGE_HEIGHT) as usize)) {
        let whole_rows = page.len() as u32 / PAGE_WIDTH;
        let (rows, rest) = page.split_at((whole_rows * PAGE_WIDTH) as usize);
        for (y, words) in [(0, rows), (whole_rows, rest)] {
            if words.is_empty() {
                continue;
            }
            let width = PAGE_WIDTH.min(words.len() as u32);
            let origin = wgpu::Origin3d { x: 0, y, z: layer };
            gpu.queue().write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..to.texture().as_image_copy() },
                cast_slice(words),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(width * 4),
                    ..Default::default()
                },
                wgpu::Extent3d {
                    width,
                    height: words.len() as u32 / width,
                    depth_or_array_layers: 1,
                },
            );
        }
    }
}
