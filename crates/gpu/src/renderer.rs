//! The GPU as a [`Renderer`].

use std::mem::offset_of;

use bytemuck::Zeroable;
use twinray_scene::{Frame, RenderError, Renderer, Scene, Work};

use crate::passes::Passes;
use crate::resources::Resources;
use crate::{Gpu, layout, readback};

/// Draws with the compute shaders.
#[derive(Debug)]
pub struct GpuRenderer {
    gpu: Gpu,
    resources: Resources,
    passes: Passes,
    /// The last frame that was recorded.
    frame: Frame,
    pixels: Vec<u32>,
    work: Work,
}

impl GpuRenderer {
    /// Compiles the shaders for `gpu`.
    pub fn new(gpu: Gpu) -> Result<Self, RenderError> {
        Self::with_source(gpu, twinray_shaders::COMPUTE)
    }

    /// Compiles other WGSL with the same entry points, so that a test can plant a fault.
    pub fn with_source(gpu: Gpu, source: &str) -> Result<Self, RenderError> {
        let resources = Resources::new(&gpu);
        let passes = Passes::new(&gpu, source, &resources.layout);
        gpu.check()?;
        let (frame, pixels, work) = (Frame::zeroed(), Vec::new(), Work::default());
        Ok(Self { gpu, resources, passes, frame, pixels, work })
    }

    /// The device that it draws on.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Records `scene`, which is drawn once `encoder` is submitted. That must happen before the
    /// next call. Returns the `r32uint` picture, which is the same view until its size changes.
    pub fn encode(
        &mut self,
        scene: &Scene,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<&wgpu::TextureView, RenderError> {
        self.gpu.check()?;
        self.frame = scene.frame();
        let seen_bytes = self.frame.cache_size.element_product() as u64 * 4;
        let seen_offset = offset_of!(layout::Work, seen) as u64;
        encoder.clear_buffer(&self.resources.work, seen_offset, Some(seen_bytes));
        let group = self.resources.update(&self.gpu, scene, &self.frame);
        self.passes.record(encoder, group, &self.frame);
        Ok(&self.resources.pixels)
    }
}

impl Renderer for GpuRenderer {
    fn name(&self) -> String {
        format!("gpu: {}", self.gpu.adapter())
    }

    fn render(&mut self, scene: &Scene) -> Result<(), RenderError> {
        let mut encoder = self.gpu.encoder();
        self.encode(scene, &mut encoder)?;
        self.gpu.finish(encoder)
    }

    fn pixels(&mut self) -> Result<&[u32], RenderError> {
        readback::read_pixels(&self.gpu, self.resources.pixels.texture(), &mut self.pixels)?;
        Ok(&self.pixels)
    }

    fn work(&mut self) -> Result<&Work, RenderError> {
        readback::read_work(&self.gpu, &self.resources.work, &self.frame, &mut self.work)?;
        Ok(&self.work)
    }
}
