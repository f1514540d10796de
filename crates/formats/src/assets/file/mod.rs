//! Decoding of image files. The format is detected from the contents.
//!
//! An animated file holds several images of one size. A PNG is always one image, so an animated PNG
//! shows only its first frame.

mod animation;
mod aseprite;
mod jpeg;
mod metadata;

use std::fmt::Display;
use std::io::{Cursor, Read, SeekFrom};

use glam::UVec2;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use twinray_level::DecodedImage;
use twinray_level::limits::{MAX_ART_BYTES, MAX_IMAGE_SIDE, MAX_IMAGES, MAX_PERIOD};

pub use self::metadata::image_without_metadata;
use super::AssetKind;
use super::settings::SheetState;
use crate::error::{Error, Result};
use crate::vfs::{ReadSeek, VfsPath};

/// Twice what the largest image takes at 16 bits a channel, with no compression.
pub(super) const MAX_MEBIBYTES: u64 = 256;
/// How a TGA file may end. Nothing at its start says what it is.
const TGA_FOOTER: &[u8; 18] = b"TRUEVISION-XFILE.\0";

/// What is known of one or more image files without keeping their pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    /// The size of each image when it is upright. It is within the limit.
    pub(super) size: UVec2,
    /// How many images there are: at least 1.
    pub(super) images: usize,
    /// The ticks that each image is shown for, if the file says.
    pub(super) delays: Vec<u32>,
    /// The file's named animations.
    pub(super) tags: Vec<SheetState>,
}

#[derive(Clone, Copy)]
enum Format {
    Aseprite,
    Other(ImageFormat),
}

impl Header {
    /// The header of a file that has an image for each of `milliseconds`.
    fn animated(file: &VfsPath, size: UVec2, milliseconds: &[u32]) -> Result<Self> {
        check_size(file, size, milliseconds.len())?;
        let ticks = |&time: &u32| ((u64::from(time) * 60 + 500) / 1000).clamp(1, MAX_PERIOD.into());
        let delays = milliseconds.iter().map(|time| ticks(time) as u32);
        let delays = if milliseconds.len() > 1 { delays.collect() } else { Vec::new() };
        Ok(Self { size, images: milliseconds.len(), delays, tags: Vec::new() })
    }
}

/// Reads the header of `file`.
pub(super) fn measure(file: &VfsPath) -> Result<Header> {
    measure_contents(file, &mut *file.open()?)
}

fn measure_contents(file: &VfsPath, contents: &mut dyn ReadSeek) -> Result<Header> {
    match format_of(file, contents)? {
        Format::Aseprite => aseprite::measure(file, &file.read_from(contents, MAX_MEBIBYTES)?),
        Format::Other(ImageFormat::Gif) => animation::measure_gif(file, contents),
        Format::Other(ImageFormat::WebP) if animation::is_animated_webp(&mut *contents) => {
            animation::measure_webp(file, contents)
        }
        Format::Other(format) => {
            let (.., size) = open_upright(file, format, &mut *contents)?;
            Header::animated(file, size, &[0])
        }
    }
}

/// The upright images of `file`, which holds `bytes`.
pub(super) fn decode(file: &VfsPath, bytes: &[u8]) -> Result<Vec<RgbaImage>> {
    let mut contents = Cursor::new(bytes);
    match format_of(file, &mut contents)? {
        Format::Aseprite => aseprite::decode(file, bytes),
        Format::Other(ImageFormat::Gif) => animation::decode_gif(file, bytes),
        Format::Other(ImageFormat::WebP) if animation::is_animated_webp(&mut contents) => {
            animation::decode_webp(file, bytes)
        }
        Format::Other(format) => {
            let (decoder, orientation, _) = open_upright(file, format, &mut contents)?;
            let mut image = DynamicImage::from_decoder(decoder).map_err(|it| damaged(file, it))?;
            image.apply_orientation(orientation);
            Ok(vec![image.into_rgba8()])
        }
    }
}

/// The upright images in the `bytes` of a file called `name`. Only an animated file has several.
pub fn decode_image_file(name: &str, bytes: &[u8]) -> Result<Vec<DecodedImage>> {
    let images = decode(&VfsPath::Disk(name.into()), bytes)?.into_iter().map(|image| {
        let (width, height) = image.dimensions();
        DecodedImage { width, height, pixels: image.as_chunks().0.into(), glow: [].into() }
    });
    Ok(images.collect())
}

/// Whether `file` begins as an image of one of the formats does.
#[cfg(not(target_family = "wasm"))]
pub(super) fn is_image(file: &VfsPath) -> bool {
    file.open().and_then(|mut contents| format_of(file, &mut *contents)).is_ok()
}

/// A decoder of the first image of `file`, which may be of any size and any format but Aseprite's.
pub(crate) fn open_first_image(file: &VfsPath) -> Result<Box<dyn ImageDecoder>> {
    let mut contents = file.open()?;
    match format_of(file, &mut *contents)? {
        Format::Other(format) => open(file, format, contents),
        Format::Aseprite => Err(damaged(file, "export it from Aseprite as a PNG")),
    }
}

/// The format of `contents`, which are left at their start.
fn format_of(file: &VfsPath, contents: &mut dyn ReadSeek) -> Result<Format> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga, WebP};
    let (mut start, mut end) = (Vec::new(), [0; TGA_FOOTER.len()]);
    contents.take(16).read_to_end(&mut start).map_err(|cause| Error::unreadable(file, &cause))?;
    let has_footer = contents.seek(SeekFrom::End(-(end.len() as i64))).is_ok()
        && contents.read_exact(&mut end).is_ok()
        && end == *TGA_FOOTER;
    contents.rewind().map_err(|cause| Error::unreadable(file, &cause))?;
    match image::guess_format(&start) {
        Ok(format @ (Png | Bmp | Jpeg | Gif | WebP)) => Ok(Format::Other(format)),
        _ if has_footer => Ok(Format::Other(Tga)),
        _ if start.get(4..6) == Some(&aseprite::MAGIC) => Ok(Format::Aseprite),
        _ if file.has_extension("tga") => Ok(Format::Other(Tga)),
        _ => {
            let formats = AssetKind::Texture.formats();
            Err(Error::new(file, format!("does not hold a {formats} image; export it as one")))
        }
    }
}

fn open<'a>(
    file: &VfsPath,
    format: ImageFormat,
    contents: impl ReadSeek + 'a,
) -> Result<Box<dyn ImageDecoder + 'a>> {
    if format == ImageFormat::Jpeg {
        let decoder = jpeg::ScalarDecoder::new(file.read_from(contents, MAX_MEBIBYTES)?);
        return Ok(Box::new(decoder.map_err(|cause| damaged(file, cause))?));
    }
    let decoder = ImageReader::with_format(contents, format).into_decoder();
    Ok(Box::new(decoder.map_err(|cause| damaged(file, cause))?))
}

/// Reads the header of a still image. It gives the decoder, the Exif orientation, and the upright
/// size, which is within the limit.
fn open_upright<'a>(
    file: &VfsPath,
    format: ImageFormat,
    contents: &'a mut dyn ReadSeek,
) -> Result<(Box<dyn ImageDecoder + 'a>, Orientation, UVec2)> {
    let mut decoder = open(file, format, contents)?;
    let orientation = decoder.orientation().map_err(|cause| damaged(file, cause))?;
    let (width, height) = decoder.dimensions();
    let size = match orientation {
        Orientation::Rotate90
        | Orientation::Rotate270
        | Orientation::Rotate90FlipH
        | Orientation::Rotate270FlipH => UVec2::new(height, width),
        _ => UVec2::new(width, height),
    };
    check_size(file, size, 1)?;
    Ok((decoder, orientation, size))
}

/// Refuses `images` of `size` if they are more than any level can hold.
pub(super) fn check_size(file: &VfsPath, size: UVec2, images: usize) -> Result<()> {
    let UVec2 { x: width, y: height } = size;
    let cause = if size.min_element() == 0 || size.max_element() > MAX_IMAGE_SIDE {
        format!("is {width}×{height}, and the limit is {MAX_IMAGE_SIDE}×{MAX_IMAGE_SIDE}")
    } else if images == 0 {
        "has no frames".into()
    } else if images > MAX_IMAGES {
        format!("has over {MAX_IMAGES} frames; use fewer")
    } else if 4 * u64::from(size.element_product()) * images as u64 > MAX_ART_BYTES {
        let limit = MAX_ART_BYTES >> 20;
        format!("has frames of over {limit} MiB in all, at 4 bytes a pixel; use fewer or smaller")
    } else {
        return Ok(());
    };
    Err(Error::new(file, cause))
}

fn damaged(file: &VfsPath, cause: impl Display) -> Error {
    Error::new(file, format_args!("the image cannot be decoded: {cause}"))
}
