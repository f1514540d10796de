//! Removing from an image file all that the engine does not draw: Exif data, text, thumbnails,
//! colour profiles, hidden layers, and whatever follows the image.
//!
//! A compressed format keeps its compressed data, so the file does not grow. Each format has a list
//! of the parts to keep, so a part that is unknown is dropped. The result is then decoded, and
//! compared with the original.

mod containers;
mod flat_aseprite;

use std::io::Cursor;
use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, RgbaImage};
use twinray_level::limits::MAX_ART_BYTES;

use super::{Format, Header, decode, format_of, measure_contents, open};
use crate::error::{Error, Result};
use crate::vfs::VfsPath;

/// All that the engine can take from an image file.
#[derive(PartialEq)]
struct Decoded {
    /// What an imported map takes. It may be larger than a texture.
    first_image: Option<(DynamicImage, Orientation)>,
    /// What a texture or a sprite takes from a format that can be animated.
    animation: Option<(Header, Vec<RgbaImage>)>,
}

/// The image file `name`, which holds `bytes`, with only its pixels, orientation, timing and tags.
/// A BMP or a TGA file becomes a PNG. It is `None` if the file holds no image that can be decoded.
pub fn image_without_metadata(name: &Path, bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    let file = &VfsPath::Disk(name.into());
    let Some((format, original)) = decode_all(file, bytes) else { return Ok(None) };
    let cleaned = match format {
        Format::Other(ImageFormat::Png) => Some(containers::png(bytes)),
        Format::Other(ImageFormat::Jpeg) => Some(containers::jpeg(bytes)),
        Format::Other(ImageFormat::Gif) => Some(containers::gif(bytes)),
        Format::Other(ImageFormat::WebP) => Some(containers::webp(bytes)),
        Format::Other(_) => original.first_image.as_ref().and_then(|(image, _)| as_png(image)),
        Format::Aseprite => {
            original.animation.as_ref().and_then(|(_, frames)| flat_aseprite::write(bytes, frames))
        }
    };
    let is_same = |cleaned: &Vec<u8>| {
        cleaned == bytes || decode_all(file, cleaned).is_some_and(|(_, it)| it == original)
    };
    cleaned.filter(is_same).map(Some).ok_or_else(|| {
        Error::new(file, "would look different without its metadata; save it again as a PNG")
    })
}

fn decode_all(file: &VfsPath, bytes: &[u8]) -> Option<(Format, Decoded)> {
    let format = format_of(file, &mut Cursor::new(bytes)).ok()?;
    let first_image = |format| {
        let mut decoder = open(file, format, Cursor::new(bytes)).ok()?;
        let (orientation, (width, height)) = (decoder.orientation().ok()?, decoder.dimensions());
        if u64::from(width) * u64::from(height) > MAX_ART_BYTES / 4 {
            return None;
        }
        Some((DynamicImage::from_decoder(decoder).ok()?, orientation))
    };
    let animation =
        || Some((measure_contents(file, &mut Cursor::new(bytes)).ok()?, decode(file, bytes).ok()?));
    let (first_image, animation) = match format {
        Format::Aseprite => (None, animation()),
        Format::Other(it @ (ImageFormat::Gif | ImageFormat::WebP)) => {
            (first_image(it), animation())
        }
        Format::Other(still) => (first_image(still), None),
    };
    (first_image.is_some() || animation.is_some())
        .then_some((format, Decoded { first_image, animation }))
}

fn as_png(image: &DynamicImage) -> Option<Vec<u8>> {
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive);
    image.write_with_encoder(encoder).ok().map(|()| png)
}
