//! PNG and BMP files, with their glow maps and the magenta key.

use std::io::Cursor;

use image::{DynamicImage, ImageError, ImageFormat, ImageReader};
use twinray_level::Picture;
use twinray_level::limits::MAX_PICTURE_SIDE;

use super::cut::Cut;
use super::{Files, cache};
use crate::error::{Error, Result};
use crate::location::{Contents, Location};

pub(super) const MAGENTA: [u8; 4] = [255, 0, 255, 255];
/// Twice what the largest picture takes at 16 bits a channel, with no compression.
const MAX_MEBIBYTES: u64 = 256;

/// The width and height in the header of `file`, which are within the limit.
pub(super) fn measure(file: &Location) -> Result<[u32; 2]> {
    size_of_picture(file, &mut *file.open()?)
}

fn size_of_picture(file: &Location, contents: &mut dyn Contents) -> Result<[u32; 2]> {
    let size = reader(file, contents)?.into_dimensions();
    let (width, height) = size.map_err(|cause| damaged(file, &cause))?;
    if [width, height].iter().any(|side| !(1..=MAX_PICTURE_SIDE).contains(side)) {
        let limit = format!("{MAX_PICTURE_SIDE}×{MAX_PICTURE_SIDE}");
        return Err(Error::new(file, format!("is {width}×{height}, and the limit is {limit}")));
    }
    Ok([width, height])
}

/// The cells of a picture that has been measured. Magenta that becomes transparent stays magenta,
/// since a wall may use the same picture.
pub(super) fn load(files: &Files, cut: Cut) -> Result<Vec<Picture>> {
    let bytes = files.picture.read(MAX_MEBIBYTES)?;
    let glow = files.glow.as_ref().map(|file| file.read(MAX_MEBIBYTES)).transpose()?;
    cache::recall((&bytes, &glow, cut), || {
        let mut image = decode(&files.picture, &bytes, cut.size)?.into_rgba8();
        let (pixels, _) = image.as_chunks_mut::<4>();
        if cut.keyed && pixels.iter().all(|pixel| pixel[3] == u8::MAX) {
            pixels.iter_mut().filter(|pixel| **pixel == MAGENTA).for_each(|pixel| pixel[3] = 0);
        }
        let glow = match files.glow.as_ref().zip(glow.as_ref()) {
            Some((file, bytes)) => brightness(decode(file, bytes, cut.size)?),
            None => Vec::new(),
        };
        Ok(cut.cells(pixels, &glow))
    })
}

/// A glow map may be painted in any colour, and on black or on nothing.
fn brightness(map: DynamicImage) -> Vec<u8> {
    let of_pixel = |&[red, green, blue, alpha]: &[u8; 4]| {
        (u32::from(red.max(green).max(blue)) * u32::from(alpha) / 255) as u8
    };
    match map {
        DynamicImage::ImageLuma8(greys) => greys.into_raw(),
        _ => map.into_rgba8().as_chunks().0.iter().map(of_pixel).collect(),
    }
}

/// Even the picture that was measured may have another `size` now, if it has been saved again.
fn decode(file: &Location, bytes: &[u8], size: [u32; 2]) -> Result<DynamicImage> {
    let [width, height] = size_of_picture(file, &mut Cursor::new(bytes))?;
    if [width, height] != size {
        let cause = format!("is {width}×{height}, but its picture is {}×{}", size[0], size[1]);
        return Err(Error::new(file, cause));
    }
    reader(file, &mut Cursor::new(bytes))?.decode().map_err(|cause| damaged(file, &cause))
}

fn reader<'a>(
    file: &Location,
    contents: &'a mut dyn Contents,
) -> Result<ImageReader<&'a mut dyn Contents>> {
    let reader = ImageReader::new(contents).with_guessed_format();
    let reader = reader.map_err(|cause| Error::unreadable(file, &cause))?;
    match reader.format() {
        Some(ImageFormat::Png | ImageFormat::Bmp) => Ok(reader),
        _ => Err(Error::new(file, "does not hold a PNG or BMP picture; export it as one")),
    }
}

fn damaged(file: &Location, cause: &ImageError) -> Error {
    Error::new(file, format_args!("the picture cannot be decoded: {cause}"))
}
