//! The images that a map names: decoding them, and collecting the textures and sprites made from
//! them.

use std::collections::HashSet;
use std::io::Read;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageResult, RgbaImage};
use image_extras::xpm::XpmDecoder;
use twinray_level::limits::{MAX_ART_BYTES, MAX_IMAGE_SIDE, MAX_IMAGES};
use twinray_level::{Art, DecodedImage, Sheet, Texture};

use crate::assets::file::open_first_image;
use crate::error::{Error, Result};
use crate::vfs::VfsPath;

pub(super) const MAGENTA: [u8; 3] = [255, 0, 255];
/// The largest XPM file that is read.
const MAX_XPM_BYTES: u64 = 64 << 20;
/// The longest side of a tileset's image, which is only ever used in pieces.
const MAX_TILESET_SIDE: u32 = 16_384;
/// How much of a map's or an image's name goes into the name of its art.
const MAX_NAME_PART: usize = 24;

/// The art of an imported map while it is collected. It gives each asset a unique name, and
/// enforces the limits.
pub(super) struct ArtBuilder<'a> {
    map: &'a VfsPath,
    pub(super) art: Art,
    names: HashSet<String>,
    /// Bytes in the files that were decoded, at four a pixel.
    decoded: u64,
    /// Bytes in `art`.
    kept: u64,
    images: usize,
}

/// The purpose of an image file.
#[derive(Clone, Copy)]
pub(super) enum ImageUsage {
    /// One texture or sprite, which is turned upright by its Exif orientation.
    Whole,
    /// Tiles, which a map finds by their places among the pixels as they are stored.
    Tileset,
}

/// The reason that an image cannot be used, worded to follow its name.
pub(super) type ImageProblem = String;

impl<'a> ArtBuilder<'a> {
    pub(super) fn new(map: &'a VfsPath) -> Self {
        Self { map, art: Art::default(), names: HashSet::new(), decoded: 0, kept: 0, images: 0 }
    }

    /// Decodes an image file, unless its header shows too long a side or too much in all.
    pub(super) fn decode(
        &mut self,
        file: Option<VfsPath>,
        usage: ImageUsage,
    ) -> Result<Result<RgbaImage, ImageProblem>> {
        let Some(file) = file else { return Ok(Err("is missing".into())) };
        let Ok(mut decoder) = open(&file) else {
            return Ok(Err("is not a PNG, JPEG, GIF, WebP, TGA, BMP or XPM image".into()));
        };
        let (max_side, orientation) = match usage {
            ImageUsage::Whole => (MAX_IMAGE_SIDE, decoder.orientation()),
            ImageUsage::Tileset => (MAX_TILESET_SIDE, Ok(Orientation::NoTransforms)),
        };
        let (width, height) = decoder.dimensions();
        if width.min(height) == 0 || width.max(height) > max_side {
            let cause = format!("is {width}×{height}, and the limit is {max_side}×{max_side}");
            return Err(Error::new(file, cause));
        }
        self.decoded += 4 * u64::from(width) * u64::from(height);
        if self.decoded > MAX_ART_BYTES {
            return Err(art_limit_error(&file));
        }
        let image = DynamicImage::from_decoder(decoder).and_then(|mut image| {
            image.apply_orientation(orientation?);
            Ok(image.into_rgba8())
        });
        Ok(image.map_err(|cause| format!("cannot be decoded ({cause})")))
    }

    /// Adds a texture, and returns its name, which is based on `label`.
    pub(super) fn add_texture(&mut self, label: &str, texture: Texture) -> Result<String> {
        let plain = self.name(label);
        if self.art.textures.get(&plain) == Some(&texture) {
            return Ok(plain);
        }
        let name = self.reserve_name(label, &texture.frames)?;
        self.art.textures.insert(name.clone(), texture);
        Ok(name)
    }

    /// Adds a sprite, and returns its name, which is based on `label`.
    pub(super) fn add_sprite(&mut self, label: &str, sheet: Sheet) -> Result<String> {
        let name = self.reserve_name(label, sheet.frames.iter().flatten())?;
        self.art.sprites.insert(name.clone(), sheet);
        Ok(name)
    }

    /// An asset's name. It starts with the map's, so that maps can be converted into one folder.
    /// The hyphen keeps it distinct from built-in names and from those that Windows reserves.
    fn name(&self, label: &str) -> String {
        format!("{}-{label}", name_part(&self.map.stem()))
    }

    fn reserve_name<'p>(
        &mut self,
        label: &str,
        images: impl IntoIterator<Item = &'p DecodedImage>,
    ) -> Result<String> {
        for image in images {
            self.kept += 4 * image.pixels.len() as u64;
            self.images += 1;
        }
        if self.kept > MAX_ART_BYTES {
            return Err(art_limit_error(self.map));
        }
        if self.images > MAX_IMAGES {
            let cause = format!("needs more than {MAX_IMAGES} images, which is the limit");
            return Err(Error::new(self.map, cause));
        }
        let mut name = self.name(label);
        if self.names.contains(&name) {
            name = format!("{name}--{}", self.names.len());
        }
        self.names.insert(name.clone());
        Ok(name)
    }
}

/// As much of `text` as is safe in a file's name on every system.
pub(super) fn name_part(text: &str) -> String {
    let safe = |symbol: char| if symbol.is_alphanumeric() { symbol } else { '_' };
    let part: String = text.to_lowercase().chars().take(MAX_NAME_PART).map(safe).collect();
    if part.is_empty() { "unnamed".into() } else { part }
}

pub(super) fn art_limit_error(file: &VfsPath) -> Error {
    let limit = format!("{} MiB, at 4 bytes a pixel", MAX_ART_BYTES >> 20);
    Error::new(file, format_args!("takes the map's images over the limit of {limit}"))
}

fn open(file: &VfsPath) -> ImageResult<Box<dyn ImageDecoder>> {
    if let Ok(decoder) = open_first_image(file) {
        return Ok(decoder);
    }
    let mut text = Vec::new();
    file.open().map_err(std::io::Error::other)?.take(MAX_XPM_BYTES).read_to_end(&mut text)?;
    Ok(Box::new(XpmDecoder::new(std::io::Cursor::new(plain_xpm(&text)))?))
}

/// Rewrites an XPM in the one layout that the decoder accepts. An XPM is C source, of which cub3D's
/// library reads only the strings.
fn plain_xpm(text: &[u8]) -> Vec<u8> {
    let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start);
    let code = lines.filter(|line| !line.starts_with(b"/*") && !line.starts_with(b"//"));
    let strings = code.flat_map(|line| line.split(|&byte| byte == b'"').skip(1).step_by(2));
    let mut plain = b"/* XPM */\nstatic char *image[] = {\n\"".to_vec();
    for (index, string) in strings.enumerate() {
        plain.extend(if index == 0 { &b""[..] } else { b"\",\n\"" });
        plain.extend(string);
    }
    plain.extend(b"\"\n};\n");
    plain
}

/// Makes the pixels of one `colour` transparent.
pub(super) fn key_out(image: &mut RgbaImage, [red, green, blue]: [u8; 3]) {
    let keyed = image.pixels_mut().filter(|pixel| pixel.0[..3] == [red, green, blue]);
    keyed.for_each(|pixel| pixel.0[3] = 0);
}

pub(super) fn is_opaque(image: &RgbaImage) -> bool {
    image.pixels().all(|pixel| pixel.0[3] == u8::MAX)
}

pub(super) fn to_image(image: &RgbaImage) -> DecodedImage {
    let pixels = image.pixels().map(|pixel| pixel.0).collect();
    DecodedImage { width: image.width(), height: image.height(), pixels, glow: [].into() }
}
