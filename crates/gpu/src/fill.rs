//! The baseline for GPU benchmarks.

use glam::IVec2;
use twinray_scene::RenderError;

use crate::Gpu;
use crate::entry_points::WORKGROUP;
use crate::pipelines::{bind_group, pipeline, shader_module};
use crate::textures::{extent, image};

/// A compute pass that only stores one word a pixel, one pixel an invocation.
#[derive(Debug)]
pub struct GpuFill {
    gpu: Gpu,
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    size: IVec2,
}

impl GpuFill {
    /// Prepares to fill a frame of `size`.
    pub fn new(gpu: Gpu, size: IVec2) -> Self {
        let device = gpu.device();
        let pipeline = pipeline(device, &shader_module(device, twinray_shaders::FILL), "fill");
        let resource = wgpu::BindingResource::TextureView(&image(device, extent(size)));
        let group = bind_group(device, &pipeline, &[wgpu::BindGroupEntry { binding: 0, resource }]);
        Self { gpu, pipeline, group, size }
    }

    /// Fills the frame and waits until it is done.
    pub fn run(&self) -> Result<(), RenderError> {
        let mut encoder = self.gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.dispatch_workgroups((self.size.x as u32).div_ceil(WORKGROUP), self.size.y as u32, 1);
        drop(pass);
        self.gpu.finish(encoder)
    }
}
