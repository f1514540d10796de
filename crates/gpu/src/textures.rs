//! GPU textures: images of words, tables of words and of pairs of words, and the texture array
//! that holds the texels, which are too many for a buffer.

use glam::IVec2;
use twinray_scene::limits::MAX_TEXELS;
use wgpu::{Device, Extent3d, TextureFormat, TextureUsages, TextureView};

const PAGE_WIDTH: u32 = 2048;
/// Pages are not square, because on OpenGL wgpu treats six square layers as a cube map.
const PAGE_HEIGHT: u32 = 256;

pub(crate) fn extent(size: IVec2) -> Extent3d {
    Extent3d { width: size.x as u32, height: size.y as u32, depth_or_array_layers: 1 }
}

pub(crate) fn size_of_view(view: &TextureView) -> IVec2 {
    IVec2::new(view.texture().width() as i32, view.texture().height() as i32)
}

fn texture(
    device: &Device,
    size: Extent3d,
    format: TextureFormat,
    usage: TextureUsages,
) -> TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        view_formats: &[],
    });
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

/// A texture with a word for each pixel, which a shader can write.
pub(crate) fn image(device: &Device, size: Extent3d) -> TextureView {
    texture(
        device,
        size,
        TextureFormat::R32Uint,
        TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC,
    )
}

/// A table with two words for each item.
pub(crate) fn pairs(device: &Device, size: Extent3d) -> TextureView {
    texture(device, size, TextureFormat::Rg32Uint, TextureUsages::empty())
}

/// A table, or an array of pages, with one word for each item.
pub(crate) fn words(device: &Device, size: Extent3d) -> TextureView {
    texture(device, size, TextureFormat::R32Uint, TextureUsages::empty())
}

/// The size of the array for `texels`. It is the `present` one unless that is too small or far too
/// large, and otherwise has a quarter to spare, so that a growing atlas is seldom sent again.
pub(crate) fn pages_extent(texels: usize, present: u32) -> Extent3d {
    // On OpenGL, wgpu treats a single layer as a plain texture, not an array.
    let layers = |texels: usize| (texels as u32).div_ceil(PAGE_WIDTH * PAGE_HEIGHT).max(2);
    let depth_or_array_layers = match (layers(texels)..=2 * layers(texels)).contains(&present) {
        true => present,
        false => layers((texels + texels / 4).min(MAX_TEXELS).max(texels)),
    };
    Extent3d { width: PAGE_WIDTH, height: PAGE_HEIGHT, depth_or_array_layers }
}
