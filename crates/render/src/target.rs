//! Targets: the caller's textures.

use glam::UVec2;
use twinray_gpu::BlitTarget;
use twinray_grid::Rect;
use wgpu::{TextureFormat, TextureSampleType, TextureUsages, TextureView};

use crate::units::checked;
use crate::view::frame_size;
use crate::{Camera, Error};

/// The caller's texture for one picture, which is drawn at the size of its viewport.
///
/// Its texture is two-dimensional, has one layer and one mip level, and has the usage
/// `RENDER_ATTACHMENT`. It may be multisampled. An 8-bit format gets the frame's exact bytes, whether
/// or not it is sRGB. A float format gets linear light.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    view: &'a TextureView,
    format: TextureFormat,
    viewport: [u32; 4],
    depth: Option<&'a TextureView>,
}

impl<'a> Target<'a> {
    /// All of `view`. If its format differs from its texture's, add
    /// [`with_format`](Self::with_format), or wgpu reports an error.
    pub fn new(view: &'a TextureView) -> Self {
        let texture = view.texture();
        Self {
            view,
            format: texture.format(),
            viewport: [0, 0, texture.width(), texture.height()],
            depth: None,
        }
    }

    /// Gives the format of the view, if that differs from its texture's in being sRGB. wgpu has no
    /// way to ask a view.
    #[must_use]
    pub fn with_format(self, format: TextureFormat) -> Self {
        Self { format, ..self }
    }

    /// Draws only this rectangle of pixels, and keeps the others. That puts many cameras in one texture.
    #[must_use]
    pub fn with_viewport(self, x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { viewport: [x, y, width, height], ..self }
    }

    /// Also overwrites the viewport of a depth buffer, which has the same size and samples. Load that
    /// in your own pass, and draw with [`Camera::view_projection`]. The sky is at the far end of the
    /// camera's [depth range](Camera::with_depth_range).
    #[must_use]
    pub fn with_depth(self, depth: &'a TextureView) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Checks the target, and returns where the frame of `camera` goes.
    pub(crate) fn resolve(&self, camera: &Camera) -> Result<BlitTarget<'a>, Error> {
        let Self { view, format, viewport: [x, y, width, height], depth } = *self;
        let texture = attachment(view)?;
        let is_float =
            matches!(format.sample_type(None, None), Some(TextureSampleType::Float { .. }));
        require(is_float && format.has_color_aspect(), "its format does not hold colours")?;
        require(
            format.remove_srgb_suffix() == texture.format().remove_srgb_suffix(),
            "its texture cannot have a view of that format",
        )?;
        if let Some(depth) = depth.map(attachment).transpose()? {
            require(depth.format().has_depth_aspect(), "its depth buffer's format holds no depth")?;
            let shape = |it: &wgpu::Texture| (it.size(), it.sample_count());
            require(
                shape(depth) == shape(texture),
                "its depth buffer has another size, or other samples",
            )?;
        }
        let corner = UVec2::new(
            checked("a viewport's x", x, 0..=texture.width() - 1)?,
            checked("a viewport's y", y, 0..=texture.height() - 1)?,
        );
        let size = frame_size(
            checked("a viewport's width", width, 1..=texture.width() - x)?,
            checked("a viewport's height", height, 1..=texture.height() - y)?,
        )?;
        let terms = camera.depth_terms()?;
        Ok(BlitTarget {
            view,
            format,
            viewport: Rect::from_size(corner.as_ivec2(), size),
            depth: depth.map(|view| (view, terms)),
        })
    }
}

/// The texture of `view`, if a render pass can draw to it.
fn attachment(view: &TextureView) -> Result<&wgpu::Texture, Error> {
    let texture = view.texture();
    require(
        texture.usage().contains(TextureUsages::RENDER_ATTACHMENT),
        "a texture lacks the usage RENDER_ATTACHMENT",
    )?;
    require(
        !texture.usage().contains(TextureUsages::TRANSIENT),
        "a TRANSIENT texture would not keep the frame",
    )?;
    let is_plain = texture.dimension() == wgpu::TextureDimension::D2
        && texture.depth_or_array_layers() == 1
        && texture.mip_level_count() == 1;
    require(is_plain, "a texture must be two-dimensional, with one layer and one mip level")?;
    Ok(texture)
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), Error> {
    holds.then_some(()).ok_or(Error::BadTarget(otherwise))
}
