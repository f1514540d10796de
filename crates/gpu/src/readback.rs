//! Bringing results back to the CPU, for pictures in files and for parity.

use std::mem::offset_of;
use std::sync::mpsc;

use bytemuck::cast_slice_mut;
use twinray_scene::{Frame, RenderError, Work};

use crate::resources::buffer;
use crate::{Gpu, layout};

/// Has `copy` fill a buffer of `size` bytes, and returns them.
fn download(
    gpu: &Gpu,
    size: usize,
    copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
) -> Result<wgpu::BufferView, RenderError> {
    let staging = buffer(gpu, size, wgpu::BufferUsages::MAP_READ);
    let mut encoder = gpu.encoder();
    copy(&mut encoder, &staging);
    gpu.finish(encoder)?;
    let (sender, receiver) = mpsc::channel();
    staging.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
    gpu.wait()?;
    // Reading a buffer that did not map would panic.
    receiver.recv().map_err(|error| gpu.fail(error))?.map_err(|error| gpu.fail(error))?;
    Ok(staging.get_mapped_range(..))
}

pub(crate) fn read_pixels(
    gpu: &Gpu,
    picture: &wgpu::Texture,
    pixels: &mut Vec<u32>,
) -> Result<(), RenderError> {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
    let bytes = download(gpu, stride * height, |encoder, buffer| {
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(stride as u32),
            ..Default::default()
        };
        let target = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(picture.as_image_copy(), target, picture.size());
    })?;
    pixels.resize(width * height, 0);
    for (row, padded) in pixels.chunks_mut(width).zip(bytes.chunks(stride)) {
        cast_slice_mut(row).copy_from_slice(&padded[..width * 4]);
    }
    Ok(())
}

pub(crate) fn read_work(
    gpu: &Gpu,
    source: &wgpu::Buffer,
    frame: &Frame,
    work: &mut Work,
) -> Result<(), RenderError> {
    work.prepare(frame);
    let mut seen = vec![0_u32; work.lamp_counts.len()];
    let lists: [(usize, &mut [u8]); 7] = [
        (offset_of!(layout::Work, rows), cast_slice_mut(&mut work.rows)),
        (offset_of!(layout::Work, columns), cast_slice_mut(&mut work.columns)),
        (offset_of!(layout::Work, seen), cast_slice_mut(&mut seen)),
        (offset_of!(layout::Work, quads), cast_slice_mut(&mut work.quads)),
        (offset_of!(layout::Work, bins), cast_slice_mut(&mut work.bins)),
        (offset_of!(layout::Work, lamp_counts), cast_slice_mut(&mut work.lamp_counts)),
        (offset_of!(layout::Work, patches), cast_slice_mut(&mut work.patches)),
    ];
    let bytes =
        download(gpu, lists.iter().map(|(_, list)| list.len()).sum(), |encoder, buffer| {
            let mut end = 0;
            for (offset, list) in &lists {
                encoder.copy_buffer_to_buffer(
                    source,
                    *offset as u64,
                    buffer,
                    end,
                    list.len() as u64,
                );
                end += list.len() as u64;
            }
        })?;
    let mut rest: &[u8] = &bytes;
    for (_, list) in lists {
        let (own, later) = rest.split_at(list.len());
        list.copy_from_slice(own);
        rest = later;
    }
    for (word, read) in work.seen.words().zip(seen) {
        *word = read;
    }
    Ok(())
}
