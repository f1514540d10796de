//! The GPU as a [`Renderer`].

use bytemuck::Zeroable;
use twinray_scene::limits::BIN_SIDE;
use twinray_scene::{Frame, RenderError, Renderer, Scene, Work};

use crate::passes::Passes;
use crate::resources::{Binding, Resources};
use crate::{Gpu, readback, survive};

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
    /// How many rows one invocation of `shade` draws on a real GPU, which has thousands of threads
    /// to keep busy.
    pub const HARDWARE_ROWS: u32 = 8;
    /// The same on a software adapter, which has few threads and slow loads.
    const SOFTWARE_ROWS: u32 = 64;

    /// Compiles the shaders for `gpu`.
    pub fn new(gpu: Gpu) -> Result<Self, RenderError> {
        let rows =
            if gpu.adapter().is_software() { Self::SOFTWARE_ROWS } else { Self::HARDWARE_ROWS };
        Self::custom(gpu, twinray_shaders::COMPUTE, rows)
    }

    /// Compiles any WGSL with the same entry points, so that a test can plant a fault. `rows`
    /// divides [`BIN_SIDE`].
    pub fn custom(gpu: Gpu, source: &str, rows: u32) -> Result<Self, RenderError> {
        assert!((BIN_SIDE as u32).is_multiple_of(rows), "a run of {rows} rows could leave its bin");
        let resources = Resources::new(&gpu);
        let passes = Passes::new(&gpu, source, rows);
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
        if self.resources.update(scene, &self.frame) {
            self.passes.bind(&self.gpu, &self.resources);
        }
        let seen_bytes = self.frame.cache_size.element_product() as usize * size_of::<u32>();
        encoder.clear_buffer(self.resources.buffer(Binding::Cache), 0, Some(seen_bytes as u64));
        self.passes.record(encoder, &self.resources, &self.frame);
        Ok(self.resources.texture(Binding::Pixels))
    }
}

impl Renderer for GpuRenderer {
    fn name(&self) -> String {
        format!("gpu: {}", self.gpu.adapter())
    }

    fn render(&mut self, scene: &Scene) -> Result<(), RenderError> {
        survive(|| {
            let mut encoder = self.gpu.encoder();
            self.encode(scene, &mut encoder)?;
            self.gpu.finish(encoder)
        })
    }

    fn pixels(&mut self) -> Result<&[u32], RenderError> {
        let picture = self.resources.texture(Binding::Pixels).texture();
        survive(|| readback::read_pixels(&self.gpu, picture, &mut self.pixels))?;
        Ok(&self.pixels)
    }

    fn work(&mut self) -> Result<&Work, RenderError> {
        survive(|| readback::read_work(&self.gpu, &self.resources, &self.frame, &mut self.work))?;
        Ok(&self.work)
    }
}
