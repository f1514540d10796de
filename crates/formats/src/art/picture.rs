//! PNG and BMP files, with their glow maps and the magenta key.

use image::{ImageError, ImageFormat, ImageReader};
use twinray_level::Picture;
use twinray_level::limits::MAX_PICTURE_SIDE;

use super::Files;
use crate::error::{Error, Result};
use crate::location::{Contents, Location};

pub(super) const MAGENTA: [u8; 4] = [255, 0, 255, 255];

/// The width and height in the header of `file`, which are within the limit.
pub(super) fn measure(file: &Location) -> Result<[u32; 2]> {
    let (width, height) = open(file)?.into_dimensions().map_err(|cause| damaged(file, &cause))?;
    if [width, height].iter().any(|side| !(1..=MAX_PICTURE_SIDE).contains(side)) {
        let limit = format!("{MAX_PICTURE_SIDE}×{MAX_PICTURE_SIDE}");
        return Err(Error::new(file, format!("is {width}×{height}, and the limit is {limit}")));
    }
    Ok([width, height])
}

/// Decodes a picture that was measured as `size`. If it is `keyed` and has no transparency of its
/// own, magenta becomes transparent but stays magenta, since a wall may use the same picture.
pub(super) fn decode(files: &Files, size: [u32; 2], keyed: bool) -> Result<Picture> {
    let mut pixels = read(&files.picture, size)?;
    if keyed && pixels.iter().all(|pixel| pixel[3] == u8::MAX) {
        pixels.iter_mut().filter(|pixel| **pixel == MAGENTA).for_each(|pixel| pixel[3] = 0);
    }
    let glow = match &files.glow {
        Some(file) => read(file, size)?.into_iter().map(brightness).collect(),
        None => Vec::new(),
    };
    Ok(Picture { width: size[0], height: size[1], pixels, glow })
}

/// A glow map may be painted in any colour, and on black or on nothing.
fn brightness([red, green, blue, alpha]: [u8; 4]) -> u8 {
    (u32::from(red.max(green).max(blue)) * u32::from(alpha) / 255) as u8
}

fn read(file: &Location, size: [u32; 2]) -> Result<Vec<[u8; 4]>> {
    let check = |[width, height]: [u32; 2]| {
        let cause = || format!("is {width}×{height}, but its picture is {}×{}", size[0], size[1]);
        if [width, height] == size { Ok(()) } else { Err(Error::new(file, cause())) }
    };
    check(measure(file)?)?;
    let image = open(file)?.decode().map_err(|cause| damaged(file, &cause))?.into_rgba8();
    // A paint program may have saved the file again in the meantime.
    check(image.dimensions().into())?;
    Ok(image.pixels().map(|pixel| pixel.0).collect())
}

fn open(file: &Location) -> Result<ImageReader<Box<dyn Contents>>> {
    let reader = ImageReader::new(file.open()?).with_guessed_format();
    let reader = reader.map_err(|cause| Error::unreadable(file, &cause))?;
    match reader.format() {
        Some(ImageFormat::Png | ImageFormat::Bmp) => Ok(reader),
        _ => Err(Error::new(file, "does not hold a PNG or BMP picture; export it as one")),
    }
}

fn damaged(file: &Location, cause: &ImageError) -> Error {
    Error::new(file, format_args!("the picture cannot be decoded: {cause}"))
}
