//! From imgui's triangles to pixels, on the GPU or with no graphics driver at all.
//!
//! The editor keeps its [`Pictures`] in memory and knows of neither way. Both sample the nearest
//! texel and blend without the sRGB curve, so the editor looks the same on each.

mod gpu;
mod pictures;
mod raster;

use glam::IVec2;
use imgui::Context;
use twinray_gpu::Gpu;
use twinray_shell::Surround;

use gpu::GpuPainter;
pub use pictures::{Bitmap, Pictures};
pub use raster::Mesh;
pub(crate) use raster::over;

/// What drawing keeps between frames.
#[derive(Default)]
pub(crate) struct Painter {
    gpu: Option<GpuPainter>,
}

/// One frame, ready to be drawn.
pub(crate) struct Frame<'a> {
    /// What draws it.
    pub(crate) painter: &'a mut Painter,
    /// A context whose frame has ended.
    pub(crate) context: &'a mut Context,
    /// What its triangles show.
    pub(crate) pictures: &'a mut Pictures,
    /// The size of the game view, in pixels.
    pub(crate) inset_size: IVec2,
}

impl Surround for Frame<'_> {
    fn inset_texture(&mut self, gpu: &Gpu, format: wgpu::TextureFormat) -> wgpu::Texture {
        let painter =
            self.painter.gpu.get_or_insert_with(|| GpuPainter::new(self.context, gpu, format));
        painter.inset(gpu, self.inset_size)
    }

    fn encode(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, window: &wgpu::Texture) {
        let painter = self.painter.gpu.as_mut().expect("the inset was asked for first");
        painter.upload(gpu, self.pictures);
        painter.encode(gpu, encoder, self.context.render(), window);
    }

    fn inset_pixels(&mut self) -> (&mut [u32], IVec2) {
        (&mut self.pictures.game_view(self.inset_size).pixels, self.inset_size)
    }

    fn paint(&mut self, window: &mut [u32], size: IVec2) {
        if let Some(painter) = self.painter.gpu.take() {
            painter.close();
        }
        Mesh::new(self.context.render(), self.pictures).paint(window, IVec2::ZERO, size);
    }
}
