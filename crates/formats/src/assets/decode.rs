//! Decoding the files of one asset, and cutting them into cells with their glow and the magenta key.

use glam::UVec2;
use image::{GrayImage, Luma, RgbaImage, imageops};
use twinray_level::DecodedImage;

use super::file::{self, Header, MAX_MEBIBYTES};
use super::grid::SheetGrid;
use super::index::{ImageFile, ImageFiles};
use super::settings::GlowSettings;
use super::{AssetKind, cache};
use crate::error::{Error, Result};

pub(super) const MAGENTA: [u8; 4] = [255, 0, 255, 255];

/// The way to cut an asset's images into cells.
#[derive(Clone, Copy, Hash)]
pub(super) struct Slicing<'a> {
    pub(super) grid: SheetGrid,
    /// Whether magenta is transparent, if the images have no transparency of their own.
    pub(super) keyed: bool,
    pub(super) glow: &'a GlowSettings,
}

/// The bytes of each image file of an asset, and of its glow map.
type Contents = Vec<(Vec<u8>, Option<Vec<u8>>)>;

/// The decoded images of an asset, which are all of one size.
pub(super) struct Images {
    /// Each with the brightness of its glow map, if it has one.
    pub(super) all: Vec<(RgbaImage, Option<GrayImage>)>,
    /// Whether the files have no transparency of their own.
    pub(super) is_opaque: bool,
}

/// The header of all the images of `files` together.
///
/// Numbered files have no timing or tags. A sprite's may differ in size, as they do when each has
/// been trimmed, and then all take the size of the largest.
pub(super) fn measure(files: &ImageFiles, kind: AssetKind) -> Result<Header> {
    let mut all = file::measure(files.first())?;
    for ImageFile { image, .. } in &files.images[1..] {
        let Header { size, images, .. } = file::measure(image)?;
        if size != all.size && kind == AssetKind::Texture {
            let (first, wanted) = (files.first().name(), all.size);
            let cause = format!(
                "is {}×{}, but {first} is {}×{}; the frames of a texture must be of one size",
                size.x, size.y, wanted.x, wanted.y
            );
            return Err(Error::new(image, cause));
        }
        let (size, images) = (all.size.max(size), all.images + images);
        file::check_size(image, size, images)?;
        all = Header { size, images, delays: Vec::new(), tags: Vec::new() };
    }
    Ok(all)
}

/// Decodes and cuts files that have been measured.
pub(super) fn load(
    files: &ImageFiles,
    header: &Header,
    slicing: Slicing<'_>,
) -> Result<Vec<DecodedImage>> {
    let contents = read(files)?;
    cache::get_or_decode((&contents, slicing), || {
        Ok(Images::decode(files, &contents, header)?.cut(slicing))
    })
}

pub(super) fn read(files: &ImageFiles) -> Result<Contents> {
    let read = |ImageFile { image, glow }: &ImageFile| {
        let glow = glow.as_ref().map(|file| file.read(MAX_MEBIBYTES));
        Ok((image.read(MAX_MEBIBYTES)?, glow.transpose()?))
    };
    files.images.iter().map(read).collect()
}

impl Images {
    pub(super) fn decode(files: &ImageFiles, contents: &Contents, header: &Header) -> Result<Self> {
        let (mut all, mut is_opaque) = (Vec::new(), true);
        let changed = |file| Error::new(file, "changed while it was being read; try again");
        for (source, (bytes, glow_bytes)) in files.images.iter().zip(contents) {
            let images = file::decode(&source.image, bytes)?;
            let size = UVec2::from(images[0].dimensions());
            if size.cmpgt(header.size).any() || all.len() + images.len() > header.images {
                return Err(changed(&source.image));
            }
            let glows = match source.glow.as_ref().zip(glow_bytes.as_ref()) {
                Some((file, bytes)) => {
                    let maps = file::decode(file, bytes)?;
                    check_glow(&maps, &images).map_err(|cause| Error::new(file, cause))?;
                    maps.iter().map(brightness).collect()
                }
                None => Vec::new(),
            };
            for (index, image) in images.into_iter().enumerate() {
                is_opaque &= image.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == u8::MAX);
                let glow = glows.get(index).or(glows.first()).cloned();
                all.push((pad(image, header.size), glow.map(|glow| pad(glow, header.size))));
            }
        }
        if all.len() < header.images {
            return Err(changed(files.first()));
        }
        Ok(Self { all, is_opaque })
    }

    /// The cells, in order. Keyed pixels keep their magenta colour, since a wall may use the same
    /// image.
    pub(super) fn cut(&self, Slicing { grid, keyed, glow }: Slicing<'_>) -> Vec<DecodedImage> {
        let UVec2 { x: width, y: height } = grid.cell;
        let crop = |index| {
            let (image, corner) = grid.place(index);
            let (image, map) = &self.all[image];
            let lines = (corner.y..corner.y + height).map(|y| {
                let start = (y * image.width() + corner.x) as usize;
                start..start + width as usize
            });
            let (whole, map) = (image.as_chunks().0, map.as_deref().unwrap_or_default());
            let mut pixels = Vec::from_iter(lines.clone().map(|line| &whole[line])).concat();
            if keyed && self.is_opaque {
                pixels.iter_mut().filter(|pixel| **pixel == MAGENTA).for_each(|pixel| pixel[3] = 0);
            }
            let map = Vec::from_iter(lines.filter_map(|line| map.get(line))).concat();
            let glow = glow.apply(&pixels, map).into();
            DecodedImage { width, height, pixels: pixels.into(), glow }
        };
        (0..grid.cells()).map(crop).collect()
    }
}

impl GlowSettings {
    /// The glow of `pixels`, whose glow `map` may be empty. It is empty if none of them glows.
    fn apply(&self, pixels: &[[u8; 4]], mut map: Vec<u8>) -> Vec<u8> {
        if self.above.is_some() || !self.colours.is_empty() {
            map.resize(pixels.len(), 0);
            let chosen = pixels.iter().zip(&mut map).filter(|(pixel, _)| self.includes(pixel));
            chosen.for_each(|(_, amount)| *amount = u8::MAX);
        }
        if self.percent < 100 {
            let scale = |amount: u8| (u16::from(amount) * u16::from(self.percent) / 100) as u8;
            map.iter_mut().for_each(|amount| *amount = scale(*amount));
        }
        if map.iter().fold(0, |any, amount| any | amount) == 0 {
            map.clear();
        }
        map
    }

    fn includes(&self, &[red, green, blue, alpha]: &[u8; 4]) -> bool {
        let is_bright = self.above.is_some_and(|least| red.max(green).max(blue) >= least);
        let is_listed = || {
            self.colours.iter().any(|colour| {
                let mut channels =
                    colour.0.to_be_bytes().into_iter().skip(1).zip([red, green, blue]);
                channels.all(|(listed, own)| listed.abs_diff(own) <= self.tolerance)
            })
        };
        alpha > 0 && (is_bright || is_listed())
    }
}

/// A glow map has the size of its image, and one frame or as many as that.
fn check_glow(maps: &[RgbaImage], images: &[RgbaImage]) -> Result<(), String> {
    let ((width, height), wanted) = (maps[0].dimensions(), images[0].dimensions());
    if (width, height) != wanted {
        Err(format!("is {width}×{height}, but its image is {}×{}", wanted.0, wanted.1))
    } else if maps.len() != 1 && maps.len() != images.len() {
        Err(format!("has {} frames, but its image has {}", maps.len(), images.len()))
    } else {
        Ok(())
    }
}

/// The brightness of each pixel of a glow map, which may be in any colour, on black or on
/// transparency.
fn brightness(map: &RgbaImage) -> GrayImage {
    let of_pixel = |&[red, green, blue, alpha]: &[u8; 4]| {
        (u32::from(red.max(green).max(blue)) * u32::from(alpha) / 255) as u8
    };
    let samples = map.as_chunks().0.iter().map(of_pixel).collect();
    image::ImageBuffer::<Luma<u8>, _>::from_raw(map.width(), map.height(), samples)
        .expect("there is a sample for each pixel")
}

/// `image` at the middle of the bottom edge of a transparent one of `size`.
fn pad<P: image::Pixel<Subpixel = u8>>(
    image: image::ImageBuffer<P, Vec<u8>>,
    size: UVec2,
) -> image::ImageBuffer<P, Vec<u8>> {
    let spare = size - UVec2::from(image.dimensions());
    if spare == UVec2::ZERO {
        return image;
    }
    let mut padded = image::ImageBuffer::new(size.x, size.y);
    imageops::replace(&mut padded, &image, (spare.x / 2).into(), spare.y.into());
    padded
}
