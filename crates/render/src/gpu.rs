//! Drawing on the caller's device.

use std::fmt::Debug;

use twinray_gpu::{FrameDownload, FrameEncoder, catch_device_panic_async};
use twinray_reference::ReferenceRenderer;
use twinray_scene::Scene;

use crate::view::{ProjectionCache, View, check_cameras, frame_size};
use crate::{Camera, Error, Frame, Target, World};

/// The renderer that draws with compute shaders, on your device.
///
/// No call waits for the GPU, and none installs a handler on the device: wgpu reports a lost
/// device, and its own errors, to your handlers. Submit encoders in the order that it recorded
/// them. You can drop an encoder instead, but do so before it records the next.
///
/// Its futures submit their own work, so first submit any encoder that it has recorded. They poll the
/// device themselves, so any executor will do. Outside a browser, that keeps a thread busy until the
/// GPU is done.
///
/// ```no_run
/// # use twinray_render::{Camera, Error, GpuRenderer, Target, World, wgpu};
/// # fn draw(device: &wgpu::Device, queue: &wgpu::Queue, world: &World, view: &wgpu::TextureView) -> Result<(), Error> {
/// let mut renderer = GpuRenderer::new(device, queue)?;
/// let mut encoder = device.create_command_encoder(&Default::default());
/// renderer.draw(&mut encoder, world, &Camera::new([2.5, 2.5, 0.5], 0.0), &Target::new(view))?;
/// queue.submit([encoder.finish()]);
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct GpuRenderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    frames: FrameEncoder,
    projections: ProjectionCache,
}

impl GpuRenderer {
    /// The limits that a device needs. `wgpu::Limits::default()` has them all. It needs no features,
    /// but its adapter must have compute shaders and indirect dispatches, which WebGL lacks. These leave
    /// little for shaders of your own, so combine them with yours by `Limits::or_better_values_from`.
    pub fn required_limits() -> wgpu::Limits {
        twinray_gpu::required_limits()
    }

    /// Compiles the shaders for `device`, which can take seconds. Any thread can do it. A little more
    /// is compiled for the first depth or pick, and for each new format of target. It uses threads of its
    /// own, whose errors no error scope of yours sees.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, Error> {
        let mut outcome = Ok(());
        Self::required_limits().check_limits_with_fail_fn(
            &device.limits(),
            true,
            |name, required, actual| {
                outcome = Err(Error::Limit { name, required, actual });
            },
        );
        outcome?;
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            frames: FrameEncoder::new(device, queue),
            projections: ProjectionCache::default(),
        })
    }

    /// Records the drawing of what `camera` sees of `world`. The world can be changed and drawn again
    /// before `encoder` is submitted.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &World,
        camera: &Camera,
        target: &Target<'_>,
    ) -> Result<(), Error> {
        self.draw_many(encoder, world, std::slice::from_ref(camera), std::slice::from_ref(target))
    }

    /// Records the drawing of each of `cameras` into the target that has the same index.
    pub fn draw_many(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &World,
        cameras: &[Camera],
        targets: &[Target<'_>],
    ) -> Result<(), Error> {
        check_cameras(world, cameras, targets.len())?;
        let targets = targets.iter().zip(cameras).map(|(target, camera)| target.resolve(camera));
        for (target, camera) in targets.collect::<Result<Vec<_>, _>>()?.iter().zip(cameras) {
            let view = View::new(
                world,
                camera,
                target.viewport.size(),
                target.depth.is_some(),
                &self.projections,
            )?;
            self.frames.draw(encoder, &view.scene);
            self.frames.blit(encoder, target);
        }
        Ok(())
    }

    /// Draws each of `cameras` in one submission, at once. The future reads them back into `frames`,
    /// and borrows nothing else.
    pub fn read<'f, 'a>(
        &mut self,
        world: &World,
        cameras: &[Camera],
        frames: &'f mut [Frame<'a>],
    ) -> impl Future<Output = Result<(), Error>> + use<'f, 'a> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut record = || {
            check_cameras(world, cameras, frames.len())?;
            let sizes = frames.iter().map(Frame::size).collect::<Result<Vec<_>, _>>()?;
            let each = cameras.iter().zip(&*frames).zip(sizes).map(|((camera, frame), size)| {
                let view = View::new(world, camera, size, frame.needs_picks(), &self.projections)?;
                self.frames.draw(&mut encoder, &view.scene);
                Ok((self.frames.download(&mut encoder), view.sprites))
            });
            each.collect::<Result<Vec<_>, Error>>()
        };
        let (downloads, size) = (record(), world.map.cells.size());
        self.queue.submit([encoder.finish()]);
        async move {
            for ((download, sprites), frame) in downloads?.into_iter().zip(frames) {
                let (pixels, picks) = finish(download).await?;
                frame.write_pixels(&pixels);
                frame.write_picks(&picks, size, &sprites);
            }
            Ok(())
        }
    }

    /// Draws one view on the device and with the reference, and compares the colour, the depth and
    /// the pick of every pixel. Any difference is an [`Error::Mismatch`], and a fault of the driver.
    pub async fn compare(
        &mut self,
        world: &World,
        camera: &Camera,
        width: u32,
        height: u32,
    ) -> Result<(), Error> {
        let view = View::new(world, camera, frame_size(width, height)?, true, &self.projections)?;
        self.compare_scene(&view.scene).await
    }

    /// Does the same for a few small scenes that use every feature. Twinray's own player does this
    /// before it trusts a driver.
    pub async fn check_device(&mut self) -> Result<(), Error> {
        for scene in twinray_parity::driver_check_scenes() {
            self.compare_scene(&Scene { has_picks: true, ..scene }).await?;
        }
        Ok(())
    }

    async fn compare_scene(&mut self, scene: &Scene) -> Result<(), Error> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.frames.draw(&mut encoder, scene);
        let download = self.frames.download(&mut encoder);
        self.queue.submit([encoder.finish()]);
        let (reference, width) = (ReferenceRenderer::of(scene), scene.projection.size().x as u32);
        let (pixels, picks) = finish(download).await?;
        agree(reference.framebuffer(), &pixels, width)?;
        agree(&reference.stage_buffers().picks, &picks, width)
    }
}

async fn finish(download: FrameDownload) -> Result<(Vec<u32>, Vec<twinray_scene::Pick>), Error> {
    catch_device_panic_async(download.read()).await.map_err(Error::system)
}

/// Finds the first difference between two images that are `width` across.
fn agree<T: PartialEq + Debug>(expected: &[T], actual: &[T], width: u32) -> Result<(), Error> {
    match (0..).zip(expected.iter().zip(actual)).find(|(_, (expected, actual))| expected != actual)
    {
        None => Ok(()),
        Some((index, (expected, actual))) => Err(Error::Mismatch {
            pixel: [index % width, index / width],
            details: format!("expected {expected:x?} but got {actual:x?}"),
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mismatch_names_the_first_pixel_and_both_values() {
        let error = agree(&[1, 2, 3, 0xff, 5, 6], &[1, 2, 3, 0xfe, 5, 7], 2).unwrap_err();
        assert_eq!(
            error.to_string(),
            "the device differs from the reference at pixel [1, 1]: expected ff but got fe"
        );
    }
}
