//! GIF files, and WebP files that are animated.

use std::io::Cursor;

use glam::UVec2;
use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, Frame, ImageDecoder, Limits, RgbaImage};

use super::{Header, check_size, damaged};
use crate::error::Result;
use crate::vfs::{ReadSeek, VfsPath};

/// A frame's duration as browsers play it, which is how its author saw it. They treat 10 ms or less
/// as 100 ms.
fn as_played(milliseconds: u32) -> u32 {
    if milliseconds <= 10 { 100 } else { milliseconds }
}

/// Counts the frames, without decompressing them.
pub(super) fn measure_gif(file: &VfsPath, contents: impl ReadSeek) -> Result<Header> {
    let mut decoder = gif::Decoder::new(contents).map_err(|cause| damaged(file, cause))?;
    let size = UVec2::new(decoder.width().into(), decoder.height().into());
    let mut times = Vec::new();
    while let Some(frame) = decoder.next_frame_info().map_err(|cause| damaged(file, cause))? {
        times.push(as_played(10 * u32::from(frame.delay)));
        // A frame may be larger than the image that it is drawn on.
        check_size(
            file,
            size.max(UVec2::new(frame.width.into(), frame.height.into())),
            times.len(),
        )?;
    }
    Header::animated(file, size, &times)
}

pub(super) fn decode_gif(file: &VfsPath, bytes: &[u8]) -> Result<Vec<RgbaImage>> {
    let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(|cause| damaged(file, cause))?;
    decoder.set_limits(Limits::default()).map_err(|cause| damaged(file, cause))?;
    map_frames(file, decoder, Frame::into_buffer)
}

/// Whether `contents` are an animated WebP. They are left at their start.
pub(super) fn is_animated_webp(contents: &mut dyn ReadSeek) -> bool {
    let is_animated = WebPDecoder::new(&mut *contents).is_ok_and(|it| it.has_animation());
    contents.rewind().is_ok() && is_animated
}

/// The decoder gives a frame's time only with its pixels, so those are decoded and dropped.
pub(super) fn measure_webp(file: &VfsPath, contents: impl ReadSeek) -> Result<Header> {
    let decoder = WebPDecoder::new(contents).map_err(|cause| damaged(file, cause))?;
    let size = decoder.dimensions().into();
    let times = map_frames(file, decoder, |frame| {
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        as_played(numerator / denominator)
    })?;
    Header::animated(file, size, &times)
}

pub(super) fn decode_webp(file: &VfsPath, bytes: &[u8]) -> Result<Vec<RgbaImage>> {
    let decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(|cause| damaged(file, cause))?;
    map_frames(file, decoder, Frame::into_buffer)
}

/// What `keep` takes from each frame. It stops as soon as the frames are over the limit.
fn map_frames<'a, T>(
    file: &VfsPath,
    decoder: impl AnimationDecoder<'a> + ImageDecoder,
    keep: impl Fn(Frame) -> T,
) -> Result<Vec<T>> {
    let (size, mut kept) = (decoder.dimensions().into(), Vec::new());
    check_size(file, size, 1)?;
    for frame in decoder.into_frames() {
        kept.push(keep(frame.map_err(|cause| damaged(file, cause))?));
        check_size(file, size, kept.len())?;
    }
    check_size(file, size, kept.len()).map(|()| kept)
}
