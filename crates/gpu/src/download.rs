//! Copies from the GPU, which are awaited.

use std::future::poll_fn;
use std::task::Poll;

use bytemuck::cast_slice_mut;
use futures_channel::oneshot;
use futures_util::FutureExt;
use twinray_scene::{Pick, RenderError, Surface};
use wgpu::{Buffer, BufferAsyncError, CommandEncoder, Device};

use crate::resources::buffer;

/// Bytes that are on their way from the GPU.
#[derive(Debug)]
pub(crate) struct Download {
    device: Device,
    staging: Buffer,
    mapped: oneshot::Receiver<Result<(), BufferAsyncError>>,
}

impl Download {
    /// Has `copy` record the filling of a buffer of `size` bytes.
    pub(crate) fn record(
        device: &Device,
        encoder: &mut CommandEncoder,
        size: usize,
        copy: impl FnOnce(&mut CommandEncoder, &Buffer),
    ) -> Self {
        let (staging, (sender, mapped)) =
            (buffer(device, size, wgpu::BufferUsages::MAP_READ), oneshot::channel());
        copy(encoder, &staging);
        encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., move |outcome| {
            drop(sender.send(outcome));
        });
        Self { device: device.clone(), staging, mapped }
    }

    /// The bytes, once the encoder has been submitted and has run. Outside a browser wgpu reports
    /// nothing until the device is polled, so each poll of this future polls the device.
    pub(crate) async fn bytes(mut self) -> Result<wgpu::BufferView, RenderError> {
        let failure = |error: &dyn ToString| RenderError(error.to_string());
        let outcome = poll_fn(|context| {
            self.device.poll(wgpu::PollType::Poll).map_err(|error| failure(&error))?;
            let outcome = self.mapped.poll_unpin(context).map_err(|error| failure(&error));
            if matches!(outcome, Poll::Pending) && !cfg!(target_family = "wasm") {
                std::thread::yield_now();
                context.waker().wake_by_ref();
            }
            outcome
        });
        // Reading a buffer that did not map would panic.
        outcome.await?.map_err(|error| failure(&error))?;
        Ok(self.staging.get_mapped_range(..))
    }
}

/// A texture of words that is on its way from the GPU.
#[derive(Debug)]
pub(crate) struct ImageDownload {
    download: Download,
    width: usize,
    /// The bytes from one row to the next.
    stride: usize,
}

impl ImageDownload {
    pub(crate) fn record(
        device: &Device,
        encoder: &mut CommandEncoder,
        image: &wgpu::Texture,
        size: wgpu::Extent3d,
    ) -> Self {
        let (width, height) = (size.width as usize, size.height as usize);
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(stride as u32),
            ..Default::default()
        };
        let download = Download::record(device, encoder, stride * height, |encoder, buffer| {
            let target = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(image.as_image_copy(), target, size);
        });
        Self { download, width, stride }
    }

    async fn words(self) -> Result<Vec<u32>, RenderError> {
        let Self { download, width, stride } = self;
        let bytes = download.bytes().await?;
        let mut words = vec![0; bytes.len() / stride * width];
        for (row, padded) in words.chunks_mut(width).zip(bytes.chunks(stride)) {
            cast_slice_mut(row).copy_from_slice(&padded[..width * 4]);
        }
        Ok(words)
    }
}

/// A frame that is on its way from the GPU.
#[derive(Debug)]
pub struct FrameDownload {
    pub(crate) pixels: ImageDownload,
    /// The depths and the surfaces of its picks, if it has any.
    pub(crate) picks: Option<[ImageDownload; 2]>,
}

impl FrameDownload {
    /// Its pixels, and its picks if it has any. The encoder must have been submitted.
    pub async fn read(self) -> Result<(Vec<u32>, Vec<Pick>), RenderError> {
        let pixels = self.pixels.words().await?;
        let Some([depths, surfaces]) = self.picks else { return Ok((pixels, Vec::new())) };
        let pairs = depths.words().await?.into_iter().zip(surfaces.words().await?);
        let picks =
            pairs.map(|(depth, surface)| Pick { depth: depth as i32, surface: Surface(surface) });
        Ok((pixels, picks.collect()))
    }
}
