//! A GPU that is ready for a window, and the drawing of a frame with it.

use glam::IVec2;
use twinray_gpu::{BlitTarget, Gpu, GpuRenderer};
use twinray_scene::{RenderError, Scene};

use super::UiCompositor;
use super::swap_chain::FORMATS;
use crate::gpu_candidates::OpenedGpu;
use crate::test_hooks::{self, GpuStep};

/// Where a frame's pixels come from.
#[derive(Clone, Copy)]
pub(super) enum FrameSource<'a> {
    /// The compute shaders draw this scene, and its pixels never leave the GPU.
    Scene(&'a Scene),
    /// The CPU has drawn these pixels, of this size.
    Pixels(&'a [u32], IVec2),
}

/// A device with all of its pipelines. It does not depend on a window, so any thread can make it.
pub(super) struct GpuContext {
    pub(super) renderer: GpuRenderer,
    pub(super) instance: wgpu::Instance,
    /// Whether `auto` may use it.
    pub(super) suits_auto: bool,
}

impl GpuContext {
    /// Compiles the blit for the format that nearly every window offers.
    pub(super) fn new(
        OpenedGpu { mut renderer, suits_auto }: OpenedGpu,
        instance: wgpu::Instance,
    ) -> Self {
        renderer.frames().prepare_blit(FORMATS[0]);
        Self { renderer, instance, suits_auto }
    }

    pub(super) fn gpu(&self) -> &Gpu {
        self.renderer.gpu()
    }

    /// Draws `window` in one submission. The frame from `source` fills it, or else the viewport of
    /// the `compositor`.
    pub(super) fn draw(
        &mut self,
        window: &wgpu::Texture,
        source: Option<FrameSource<'_>>,
        mut compositor: Option<&mut dyn UiCompositor>,
    ) -> Result<(), RenderError> {
        let (gpu, format) = (self.gpu().clone(), window.format());
        test_hooks::inject_fault(GpuStep::Draw, &gpu);
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        let viewport = compositor.as_mut().map(|it| it.viewport_texture(&gpu, format));
        if let Some(source) = source {
            gpu.check()?;
            let frames = self.renderer.frames();
            match source {
                FrameSource::Scene(scene) => {
                    test_hooks::delay_if_slow(&gpu);
                    frames.draw(&mut encoder, scene);
                }
                FrameSource::Pixels(pixels, size) => frames.upload(&mut encoder, pixels, size),
            }
            let view = viewport.as_ref().unwrap_or(window).create_view(&Default::default());
            frames.blit(&mut encoder, &BlitTarget::whole(&view));
        }
        if let Some(compositor) = compositor {
            compositor.encode(&gpu, &mut encoder, window);
        }
        gpu.queue().submit([encoder.finish()]);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use twinray_gpu::{Adapter, FrameEncoder};
    use wgpu::{TextureFormat, TextureUsages};

    use super::*;
    use crate::letterbox;

    fn descriptor(
        size: IVec2,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::TextureDescriptor<'static> {
        let (width, height) = (size.x as u32, size.y as u32);
        wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        }
    }

    /// `format` is blue first, and a row of `size` is a multiple of 256 bytes.
    fn blitted(
        (gpu, frames): (&Gpu, &mut FrameEncoder),
        pixels: &[u32],
        source: IVec2,
        size: IVec2,
        format: TextureFormat,
    ) -> Vec<u32> {
        let device = gpu.device();
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let target = device.create_texture(&descriptor(size, format, usage));
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size.element_product() as u64 * 4,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        frames.upload(&mut encoder, pixels, source);
        frames.blit(&mut encoder, &BlitTarget::whole(&target.create_view(&Default::default())));
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(size.x as u32 * 4),
            ..Default::default()
        };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
        gpu.queue().submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |mapped| mapped.unwrap());
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        gpu.check().unwrap();
        let opaque: Vec<u32> = bytemuck::pod_collect_to_vec(&buffer.get_mapped_range(..));
        opaque.into_iter().map(|pixel| pixel ^ 0xff00_0000).collect()
    }

    #[test]
    fn the_blit_equals_the_letterbox_on_plain_and_srgb_surfaces() {
        let source = IVec2::new(32, 24);
        let pixels: Vec<u32> =
            (0..32 * 24).map(|n| (n % 256) << 16 | (n * 7 % 256) << 8 | (n / 3)).collect();
        for adapter in Adapter::select(Adapter::list_without_display(), None).unwrap() {
            let gpu = Gpu::open(&adapter).unwrap();
            let mut frames = FrameEncoder::new(gpu.device(), gpu.queue());
            for size in [(64, 48), (192, 61), (64, 111), (64, 7)].map(IVec2::from) {
                let mut expected = vec![0; size.element_product() as usize];
                letterbox(&pixels, source, &mut expected, size);
                for format in [TextureFormat::Bgra8Unorm, TextureFormat::Bgra8UnormSrgb] {
                    let shown = blitted((&gpu, &mut frames), &pixels, source, size, format);
                    assert!(shown == expected, "{adapter}, {size}, {format:?}");
                }
            }
        }
    }
}
