//! GPU textures: the framebuffer, tables of pairs of words, and the texture array that holds
//! the texels, which are too many for a buffer.

use bytemuck::cast_slice;
use glam::IVec2;
use wgpu::{Extent3d, TextureFormat, TextureUsages, TextureView};

use crate::Gpu;

const PAGE_WIDTH: u32 = 2048;
/// Pages are not square, because wgpu takes six square layers for a cube map on OpenGL.
const PAGE_HEIGHT: u32 = 256;

pub(crate) fn extent(size: IVec2) -> Extent3d {
    Extent3d { width: size.x as u32, height: size.y as u32, depth_or_array_layers: 1 }
}

fn texture(gpu: &Gpu, size: Extent3d, format: TextureFormat, usage: TextureUsages) -> TextureView {
    let texture = gpu.device().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

/// Creates the texture that `shade` writes to.
pub(crate) fn framebuffer(gpu: &Gpu, size: IVec2) -> TextureView {
    texture(
        gpu,
        extent(size),
        TextureFormat::R32Uint,
        TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC,
    )
}

/// A table with two words for each item.
pub(crate) fn table(gpu: &Gpu, size: IVec2) -> TextureView {
    texture(gpu, extent(size), TextureFormat::Rg32Uint, TextureUsages::COPY_DST)
}

/// Fills `view` with a table of `size`. Returns whether the texture had to be replaced.
pub(crate) fn write_table(gpu: &Gpu, view: &mut TextureView, size: IVec2, bytes: &[u8]) -> bool {
    let replaced = view.texture().size() != extent(size);
    if replaced {
        *view = table(gpu, size);
    }
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(size.x as u32 * 8),
        ..Default::default()
    };
    gpu.queue().write_texture(view.texture().as_image_copy(), bytes, layout, extent(size));
    replaced
}

/// The size of an array for `words`. On OpenGL, wgpu takes a single layer for a plain texture.
fn size_for(words: usize) -> Extent3d {
    let layers = (words as u32).div_ceil(PAGE_WIDTH * PAGE_HEIGHT).max(2);
    Extent3d { width: PAGE_WIDTH, height: PAGE_HEIGHT, depth_or_array_layers: layers }
}

/// An array with room for `words`.
pub(crate) fn blank(gpu: &Gpu, words: usize) -> TextureView {
    texture(gpu, size_for(words), TextureFormat::R32Uint, TextureUsages::COPY_DST)
}

/// Writes `words` to `pages`, which holds the first `sent` of them already. Returns whether the
/// texture had to be replaced.
pub(crate) fn write(gpu: &Gpu, pages: &mut TextureView, words: &[u32], sent: usize) -> bool {
    let replaced = pages.texture().size() != size_for(words.len());
    if replaced {
        *pages = blank(gpu, words.len());
    }
    let page_words = (PAGE_WIDTH * PAGE_HEIGHT) as usize;
    let finished = if replaced { 0 } else { sent / page_words };
    for (layer, page) in (0..).zip(words.chunks(page_words)).skip(finished) {
        let whole_rows = page.len() as u32 / PAGE_WIDTH;
        let (rows, rest) = page.split_at((whole_rows * PAGE_WIDTH) as usize);
        for (y, words) in [(0, rows), (whole_rows, rest)] {
            if words.is_empty() {
                continue;
            }
            let width = PAGE_WIDTH.min(words.len() as u32);
            let origin = wgpu::Origin3d { x: 0, y, z: layer };
            gpu.queue().write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..pages.texture().as_image_copy() },
                cast_slice(words),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(width * 4),
                    ..Default::default()
                },
                Extent3d { width, height: words.len() as u32 / width, depth_or_array_layers: 1 },
            );
        }
    }
    replaced
}
