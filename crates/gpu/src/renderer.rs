//! The GPU as a [`Renderer`].

use bytemuck::Zeroable;
use pollster::block_on;
use twinray_scene::{
    FrameUniforms, LampBins, RenderError, Renderer, Scene, StageBuffers, StageTimes,
};

use crate::entry_points::ENTRY_POINTS;
use crate::pipelines::Pipelines;
use crate::readback::BufferReader;
use crate::resources::{Binding, Resources};
use crate::timestamps::Timestamps;
use crate::{Gpu, WorkgroupConfig, catch_device_panic, catch_device_panic_async, readback};

/// The renderer that draws with the compute shaders.
#[derive(Debug)]
pub struct GpuRenderer {
    gpu: Gpu,
    lamp_bins: LampBins,
    resources: Resources,
    pipelines: Pipelines,
    timestamps: Option<Timestamps>,
    /// The last frame that was recorded.
    frame: FrameUniforms,
    pixels: Vec<u32>,
    buffers: StageBuffers,
}

impl GpuRenderer {
    /// Compiles the shaders for `gpu`.
    pub fn new(gpu: Gpu) -> Result<Self, RenderError> {
        Self::from_source(gpu, twinray_shaders::COMPUTE)
    }

    /// Compiles any WGSL with the same entry points, so that a test can plant a fault.
    pub fn from_source(gpu: Gpu, source: &str) -> Result<Self, RenderError> {
        let resources = Resources::new(&gpu);
        let pipelines = Pipelines::new(&gpu, source, WorkgroupConfig::for_adapter(gpu.adapter()));
        gpu.check()?;
        let (frame, pixels, buffers) =
            (FrameUniforms::zeroed(), Vec::new(), StageBuffers::default());
        Ok(Self {
            gpu,
            lamp_bins: LampBins::default(),
            resources,
            pipelines,
            timestamps: None,
            frame,
            pixels,
            buffers,
        })
    }

    /// Makes it time its stages, if the GPU has a clock.
    #[must_use]
    pub fn timed(self) -> Self {
        Self { timestamps: Timestamps::new(&self.gpu, ENTRY_POINTS.len()), ..self }
    }

    /// The workgroup shape of `shade`.
    pub fn workgroup_config(&self) -> WorkgroupConfig {
        self.pipelines.workgroup_config()
    }

    /// Recompiles `shade` for another workgroup shape.
    pub fn set_workgroup_config(&mut self, config: WorkgroupConfig) {
        self.pipelines.set_workgroup_config(&self.gpu, config);
    }

    /// The device that it draws on.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Records `scene`, which is drawn once `encoder` is submitted. That must happen before the
    /// next call. Returns the `r32uint` framebuffer, which is the same view until its size changes.
    pub fn encode(
        &mut self,
        scene: &Scene,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<&wgpu::TextureView, RenderError> {
        self.gpu.check()?;
        let (inputs, _) = self.lamp_bins.inputs(scene);
        self.frame = inputs.frame;
        if self.resources.update(scene, &inputs) || !self.pipelines.is_bound() {
            self.pipelines.bind(&self.gpu, &self.resources);
        }
        self.resources.clear(encoder, &self.frame);
        self.pipelines.record(encoder, &self.resources, &self.frame, self.timestamps.as_mut());
        Ok(self.resources.texture(Binding::Pixels))
    }

    /// The last frame, as [`Renderer::pixels`] gives it.
    pub async fn read_pixels(&mut self) -> Result<&[u32], RenderError> {
        let framebuffer = self.resources.texture(Binding::Pixels).texture();
        catch_device_panic_async(readback::read_pixels(&self.gpu, framebuffer, &mut self.pixels))
            .await?;
        Ok(&self.pixels)
    }
}

impl Renderer for GpuRenderer {
    fn name(&self) -> String {
        format!("gpu: {}", self.gpu.adapter())
    }

    fn render(&mut self, scene: &Scene) -> Result<(), RenderError> {
        catch_device_panic(|| {
            let mut encoder = self.gpu.encoder();
            self.encode(scene, &mut encoder)?;
            self.gpu.finish(encoder)
        })
    }

    fn pixels(&mut self) -> Result<&[u32], RenderError> {
        block_on(self.read_pixels())
    }

    fn buffers(&mut self) -> Result<&StageBuffers, RenderError> {
        let Self { gpu, resources, frame, buffers, .. } = self;
        catch_device_panic(|| block_on(BufferReader { gpu, resources, frame }.read_all(buffers)))?;
        Ok(&self.buffers)
    }

    fn stage_times(&mut self) -> Result<Option<StageTimes>, RenderError> {
        catch_device_panic(|| {
            self.timestamps.as_ref().map(|stamps| block_on(stamps.read(&self.gpu))).transpose()
        })
    }
}
