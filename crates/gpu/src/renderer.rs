//! The GPU as a [`Renderer`].

use std::time::{Duration, Instant};

use pollster::block_on;
use twinray_scene::{RenderError, Renderer, Scene, StageBuffers, StageTimes};

use crate::entry_points::ENTRY_POINTS;
use crate::readback::BufferReader;
use crate::timestamps::Timestamps;
use crate::{FrameEncoder, Gpu, WorkgroupConfig, catch_device_panic, catch_device_panic_async};

/// The renderer that draws with the compute shaders, on a device of Twinray's own.
#[derive(Debug)]
pub struct GpuRenderer {
    gpu: Gpu,
    frames: FrameEncoder,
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
        let config = WorkgroupConfig::for_device_type(gpu.adapter().device_type());
        let frames = FrameEncoder::from_source(gpu.device(), gpu.queue(), source, config);
        gpu.check()?;
        Ok(Self { gpu, frames, pixels: Vec::new(), buffers: StageBuffers::default() })
    }

    /// Makes it time its stages, if the GPU has a clock.
    #[must_use]
    pub fn timed(mut self) -> Self {
        self.frames.timestamps = Timestamps::new(&self.gpu, ENTRY_POINTS.len());
        self
    }

    /// Keeps the GPU busy with `scene` for at least `time`. A GPU that is mostly idle lowers its
    /// clock, and one small frame at a time does not raise it again.
    pub fn warm_up(&mut self, scene: &Scene, time: Duration) -> Result<(), RenderError> {
        const MAX_BATCH: u32 = 64;
        let (start, mut batch) = (Instant::now(), 1);
        while start.elapsed() < time {
            let mut encoder = self.gpu.encoder();
            (0..batch).for_each(|_| self.frames.draw(&mut encoder, scene));
            self.gpu.finish(encoder)?;
            batch = MAX_BATCH.min(2 * batch);
        }
        Ok(())
    }

    /// The workgroup shape of `shade`.
    pub fn workgroup_config(&self) -> WorkgroupConfig {
        self.frames.pipelines.workgroup_config()
    }

    /// Recompiles `shade` for another workgroup shape.
    pub fn set_workgroup_config(&mut self, config: WorkgroupConfig) {
        self.frames.pipelines.set_workgroup_config(config);
    }

    /// The device that it draws on.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// What records its frames, for a caller that submits them itself.
    pub fn frames(&mut self) -> &mut FrameEncoder {
        &mut self.frames
    }

    /// The last frame, as [`Renderer::pixels`] gives it. It blocks, except in a browser.
    pub async fn read_pixels(&mut self) -> Result<&[u32], RenderError> {
        let read = async {
            let mut encoder = self.gpu.encoder();
            let download = self.frames.download(&mut encoder);
            self.gpu.finish(encoder)?;
            download.read().await.map_err(|error| self.gpu.fail(error))
        };
        (self.pixels, self.buffers.picks) = catch_device_panic_async(read).await?;
        Ok(&self.pixels)
    }
}

impl Renderer for GpuRenderer {
    fn name(&self) -> String {
        format!("gpu: {}", self.gpu.adapter())
    }

    fn render(&mut self, scene: &Scene) -> Result<(), RenderError> {
        catch_device_panic(|| {
            self.gpu.check()?;
            let mut encoder = self.gpu.encoder();
            self.frames.draw(&mut encoder, scene);
            self.gpu.finish(encoder)
        })
    }

    fn pixels(&mut self) -> Result<&[u32], RenderError> {
        block_on(self.read_pixels())
    }

    fn buffers(&mut self) -> Result<&StageBuffers, RenderError> {
        if self.frames.frame.has_picks != 0 {
            self.pixels()?;
        }
        let Self { gpu, frames: FrameEncoder { resources, frame, .. }, buffers, .. } = self;
        catch_device_panic(|| block_on(BufferReader { gpu, resources, frame }.read_all(buffers)))?;
        Ok(&self.buffers)
    }

    fn stage_times(&mut self) -> Result<Option<StageTimes>, RenderError> {
        catch_device_panic(|| {
            self.frames
                .timestamps
                .as_ref()
                .map(|stamps| block_on(stamps.read(&self.gpu)))
                .transpose()
        })
    }
}
