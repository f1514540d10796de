//! The recording of frames on any device.

use bytemuck::Zeroable;
use glam::IVec2;
use twinray_scene::{FrameUniforms, LampBins, Scene};
use wgpu::CommandEncoder;

use crate::WorkgroupConfig;
use crate::blit::{BlitPass, BlitTarget};
use crate::download::{FrameDownload, ImageDownload};
use crate::pipelines::Pipelines;
use crate::resources::{Binding, Resources};
use crate::textures::extent;
use crate::timestamps::Timestamps;

/// The shaders on one device, with all that they are bound to. It only records commands: it never
/// submits, polls or waits. Its encoders must be submitted in the order that they were recorded.
#[derive(Debug)]
pub struct FrameEncoder {
    device: wgpu::Device,
    lamp_bins: LampBins,
    pub(crate) resources: Resources,
    pub(crate) pipelines: Pipelines,
    pub(crate) timestamps: Option<Timestamps>,
    blit: BlitPass,
    /// The last frame that was recorded.
    pub(crate) frame: FrameUniforms,
}

impl FrameEncoder {
    /// Compiles the shaders for `device`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let config = WorkgroupConfig::for_device_type(device.adapter_info().device_type);
        Self::from_source(device, queue, twinray_shaders::COMPUTE, config)
    }

    pub(crate) fn from_source(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        source: &str,
        config: WorkgroupConfig,
    ) -> Self {
        Self {
            device: device.clone(),
            lamp_bins: LampBins::default(),
            resources: Resources::new(device, queue),
            pipelines: Pipelines::new(device, source, config),
            timestamps: None,
            blit: BlitPass::new(device),
            frame: FrameUniforms::zeroed(),
        }
    }

    /// Records the drawing of `scene`.
    pub fn draw(&mut self, encoder: &mut CommandEncoder, scene: &Scene) {
        let (inputs, _) = self.lamp_bins.inputs(scene);
        self.frame = inputs.frame;
        if self.resources.update(encoder, scene, &inputs) {
            self.pipelines.unbind();
        }
        self.pipelines.record(encoder, &self.resources, &self.frame, self.timestamps.as_mut());
    }

    /// Records the copying of a frame that the CPU has drawn, in place of drawing one.
    pub fn upload(&mut self, encoder: &mut CommandEncoder, pixels: &[u32], size: IVec2) {
        self.frame = FrameUniforms::zeroed();
        if self.resources.send_pixels(encoder, pixels, size) {
            self.pipelines.unbind();
        }
    }

    /// Compiles the blit for a plain target of `format`, so that the first frame need not.
    pub fn prepare_blit(&mut self, format: wgpu::TextureFormat) {
        self.blit.prepare(format);
    }

    /// Records the copying of the last frame to `target`. If the target has a depth buffer, the
    /// frame must have picks.
    pub fn blit(&mut self, encoder: &mut CommandEncoder, target: &BlitTarget<'_>) {
        self.blit.record(encoder, &mut self.resources, target);
    }

    /// Records the copying of the last frame to the CPU.
    pub fn download(&self, encoder: &mut CommandEncoder) -> FrameDownload {
        let mut image = |binding: Binding| {
            ImageDownload::record(
                &self.device,
                encoder,
                self.resources.texture(binding).texture(),
                extent(self.resources.frame_size),
            )
        };
        let pixels = image(Binding::Pixels);
        let picks = (self.frame.has_picks != 0)
            .then(|| [Binding::PickDepths, Binding::PickSurfaces].map(image));
        FrameDownload { pixels, picks }
    }
}
