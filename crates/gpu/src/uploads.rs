//! Uploads, which are recorded as copies from a staging buffer.
//!
//! A queue's own writes all happen before the next submission, so the frames of one submission would
//! overwrite one another's inputs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use bytemuck::{Pod, cast_slice};
use wgpu::{Buffer, BufferUsages, CommandEncoder, Extent3d, Origin3d, Texture};

use crate::resources::buffer;

/// Once this many bytes are waiting, they get a staging buffer of their own.
const BATCH: usize = 1 << 22;
/// The size of the smallest staging buffer.
const MIN_STAGING: usize = 1 << 13;
/// The most staging buffers that are kept for later frames.
const MAX_SPARE: usize = 8;
/// DX12 copies to a texture only from a multiple of this.
const TEXTURE_ALIGNMENT: usize = 512;

/// Where some waiting bytes go.
#[derive(Debug)]
enum Destination {
    Buffer { buffer: Buffer, offset: usize, size: usize },
    Texture { texture: Texture, origin: Origin3d, size: Extent3d, stride: usize },
}

/// What the staging buffers report back.
#[derive(Debug, Default)]
struct Returns {
    /// The staging buffers that can be used again.
    spare: Mutex<Vec<Buffer>>,
    /// Whether an encoder has been dropped with its copies in it.
    has_lost_copies: AtomicBool,
}

/// A staging buffer that an encoder is using.
struct InUse {
    buffer: Buffer,
    returns: Arc<Returns>,
    was_submitted: bool,
}

impl InUse {
    fn finish(mut self) {
        self.was_submitted = true;
    }
}

impl Drop for InUse {
    fn drop(&mut self) {
        self.returns.has_lost_copies.fetch_or(!self.was_submitted, Ordering::Relaxed);
        if self.buffer.size() < BATCH as u64
            && let Ok(mut spare) = self.returns.spare.lock()
            && spare.len() < MAX_SPARE
        {
            spare.push(self.buffer.clone());
        }
    }
}

/// The bytes that are waiting to be sent to one device.
#[derive(Debug)]
pub(crate) struct Uploads {
    device: wgpu::Device,
    queue: wgpu::Queue,
    bytes: Vec<u8>,
    /// Each with where it starts in `bytes`.
    copies: Vec<(usize, Destination)>,
    returns: Arc<Returns>,
}

impl Uploads {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let (device, queue) = (device.clone(), queue.clone());
        Self { device, queue, bytes: Vec::new(), copies: Vec::new(), returns: Arc::default() }
    }

    /// Whether any copies have been thrown away since this was last asked.
    pub(crate) fn take_lost(&self) -> bool {
        self.returns.has_lost_copies.swap(false, Ordering::Relaxed)
    }

    /// Sends `items` to `buffer`, from its item `first` on.
    pub(crate) fn write_buffer<T: Pod>(
        &mut self,
        encoder: &mut CommandEncoder,
        buffer: &Buffer,
        first: usize,
        items: &[T],
    ) {
        for (nth, bytes) in cast_slice::<_, u8>(items).chunks(BATCH).enumerate() {
            let (start, offset) = (self.start_copy(encoder), first * size_of::<T>() + nth * BATCH);
            self.bytes.extend_from_slice(bytes);
            self.copies.push((
                start,
                Destination::Buffer { buffer: buffer.clone(), offset, size: bytes.len() },
            ));
        }
    }

    /// Does the same for `texture`, whose items are counted along its rows and through its layers.
    pub(crate) fn write_texture<T: Pod>(
        &mut self,
        encoder: &mut CommandEncoder,
        texture: &Texture,
        mut first: usize,
        mut items: &[T],
    ) {
        let (across, down) = (texture.width() as usize, texture.height() as usize);
        while !items.is_empty() {
            let (x, y, z) = (first % across, first / across % down, first / across / down);
            let width = (across - x).min(items.len());
            let height = if x == 0 { (items.len() / across).clamp(1, down - y) } else { 1 };
            let stride = (width * size_of::<T>())
                .next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
            let start = self.start_copy(encoder).next_multiple_of(TEXTURE_ALIGNMENT);
            for (nth, row) in items.chunks(width).take(height).enumerate() {
                self.bytes.resize(start + nth * stride, 0);
                self.bytes.extend_from_slice(cast_slice(row));
            }
            let origin = Origin3d { x: x as u32, y: y as u32, z: z as u32 };
            let size =
                Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 };
            self.copies.push((
                start,
                Destination::Texture { texture: texture.clone(), origin, size, stride },
            ));
            (first, items) = (first + width * height, &items[width * height..]);
        }
    }

    /// Records the copies that are waiting.
    pub(crate) fn flush(&mut self, encoder: &mut CommandEncoder) {
        let spare = self.returns.spare.lock().ok().and_then(|mut spare| spare.pop());
        let staging =
            spare.filter(|it| it.size() >= self.bytes.len() as u64).unwrap_or_else(|| {
                let size = self.bytes.len().next_multiple_of(MIN_STAGING).max(MIN_STAGING);
                buffer(&self.device, size, BufferUsages::COPY_SRC)
            });
        self.queue.write_buffer(&staging, 0, &self.bytes);
        self.bytes.clear();
        for (start, destination) in self.copies.drain(..) {
            match destination {
                Destination::Buffer { buffer, offset, size } => {
                    encoder.copy_buffer_to_buffer(
                        &staging,
                        start as u64,
                        &buffer,
                        offset as u64,
                        size as u64,
                    );
                }
                Destination::Texture { texture, origin, size, stride } => {
                    let (offset, bytes_per_row) = (start as u64, Some(stride as u32));
                    let layout =
                        wgpu::TexelCopyBufferLayout { offset, bytes_per_row, rows_per_image: None };
                    let target = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
                    encoder.copy_buffer_to_texture(
                        wgpu::TexelCopyBufferInfo { buffer: &staging, layout },
                        target,
                        size,
                    );
                }
            }
        }
        let in_use =
            InUse { buffer: staging, returns: Arc::clone(&self.returns), was_submitted: false };
        encoder.on_submitted_work_done(move || in_use.finish());
    }

    /// Where the bytes of the next copy may start.
    fn start_copy(&mut self, encoder: &mut CommandEncoder) -> usize {
        if self.bytes.len() >= BATCH {
            self.flush(encoder);
        }
        self.bytes.len()
    }
}
