//! An open device, and whether it still works.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use futures_util::FutureExt;
use twinray_scene::RenderError;

use crate::Adapter;
use crate::adapter::required_limits;
use crate::download::Download;
use crate::timestamps::Timestamps;

/// A device with its queue. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    adapter: Adapter,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The first thing that went wrong.
    failure: Arc<OnceLock<String>>,
    is_lost: Arc<AtomicBool>,
}

impl Gpu {
    /// Opens a device on `adapter`, and blocks until it is ready.
    pub fn open(adapter: &Adapter) -> Result<Self, RenderError> {
        pollster::block_on(Self::request(adapter))
    }

    /// Opens a device on `adapter`.
    pub async fn request(adapter: &Adapter) -> Result<Self, RenderError> {
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.wgpu().features() & Timestamps::FEATURES,
            // A window may be larger than any frame.
            required_limits: required_limits().using_resolution(adapter.wgpu().limits()),
            ..wgpu::DeviceDescriptor::default()
        };
        let (device, queue) = (adapter.wgpu().request_device(&descriptor).await)
            .map_err(|error| RenderError(format!("{adapter} would not open: {error}")))?;
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| error.to_string());
        }));
        let is_lost = Arc::new(AtomicBool::new(false));
        let lost_flag = Arc::clone(&is_lost);
        device.set_device_lost_callback(move |reason, message| {
            lost_flag.store(true, Ordering::Relaxed);
            on_loss.get_or_init(|| format!("the device was lost ({reason:?}) {message}"));
        });
        if cfg!(target_family = "wasm") {
            // wgpu panics if a browser's internal error reaches the handler, so a scope that never
            // ends takes those. Using what such an error has spoilt is a validation error.
            std::mem::forget(device.push_error_scope(wgpu::ErrorFilter::Internal));
        }
        Ok(Self { adapter: adapter.clone(), device, queue, failure, is_lost })
    }

    /// The adapter that it was opened on.
    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    /// wgpu's device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// wgpu's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Reports a lost device or any earlier error, without waiting.
    pub fn check(&self) -> Result<(), RenderError> {
        self.poll(wgpu::PollType::Poll)
    }

    /// Whether the device has been lost, and has not merely reported an error.
    pub fn is_lost(&self) -> bool {
        self.check().is_err() && self.is_lost.load(Ordering::Relaxed)
    }

    /// Submits what `encoder` has recorded, and waits until it is done.
    pub(crate) fn finish(&self, encoder: wgpu::CommandEncoder) -> Result<(), RenderError> {
        self.queue.submit([encoder.finish()]);
        self.poll(wgpu::PollType::wait_indefinitely())
    }

    /// Has `copy` fill a buffer of `size` bytes, and returns them. It blocks, except in a browser.
    pub(crate) async fn download(
        &self,
        size: usize,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<wgpu::BufferView, RenderError> {
        let mut encoder = self.encoder();
        let download = Download::record(&self.device, &mut encoder, size, copy);
        self.finish(encoder)?;
        download.bytes().await.map_err(|error| self.fail(error))
    }

    pub(crate) fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default())
    }

    /// Records that the device has failed, and returns the first reason as an error.
    pub(crate) fn fail(&self, reason: impl ToString) -> RenderError {
        let reason = self.failure.get_or_init(|| reason.to_string());
        RenderError(format!("{} failed: {}", self.adapter, one_line(reason)))
    }

    /// wgpu calls the handlers only from a poll or a submission.
    fn poll(&self, how: wgpu::PollType) -> Result<(), RenderError> {
        self.device.poll(how).map_err(|error| self.fail(error))?;
        self.failure.get().map_or(Ok(()), |reason| Err(self.fail(reason)))
    }
}

/// Puts `text` on one line. wgpu's messages run over several indented ones.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Turns a panic into an error, since wgpu panics when a driver reports a lost device during a
/// poll. Whatever `task` was using must be thrown away after an error.
pub fn catch_device_panic<T>(
    task: impl FnOnce() -> Result<T, RenderError>,
) -> Result<T, RenderError> {
    catch_unwind(AssertUnwindSafe(task)).unwrap_or_else(|_| Err(driver_panic()))
}

/// Does the same as [`catch_device_panic`] for a future.
pub async fn catch_device_panic_async<T>(
    task: impl Future<Output = Result<T, RenderError>>,
) -> Result<T, RenderError> {
    AssertUnwindSafe(task).catch_unwind().await.unwrap_or_else(|_| Err(driver_panic()))
}

fn driver_panic() -> RenderError {
    RenderError("the graphics driver failed".into())
}
