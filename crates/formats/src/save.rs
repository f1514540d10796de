//! Writing files, so that a failure leaves what was there whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::error::{Error, Result};

/// Saves `pixels`, each `0x00RRGGBB` and row by row from the top, as a PNG file.
pub fn write_png(path: &Path, width: u32, height: u32, pixels: &[u32]) -> Result<()> {
    let failure = |cause: String| Error::unwritable(path, cause);
    if pixels.len() as u64 != u64::from(width) * u64::from(height) {
        return Err(failure(format!("{} pixels do not fill {width}×{height}", pixels.len())));
    }
    let channels = |pixel: &u32| [16, 8, 0].map(|shift| (pixel >> shift) as u8);
    let rgb: Vec<[u8; 3]> = pixels.iter().map(channels).collect();
    let bytes = png(rgb.as_flattened(), [width, height], ExtendedColorType::Rgb8);
    write_atomically(path, &bytes.map_err(failure)?)
}

/// The bytes of a PNG file of `samples`.
pub(crate) fn png(
    samples: &[u8],
    [width, height]: [u32; 2],
    kind: ExtendedColorType,
) -> Result<Vec<u8>, String> {
    let mut png = Vec::new();
    let written = PngEncoder::new(&mut png).write_image(samples, width, height, kind);
    written.map(|()| png).map_err(|cause| cause.to_string())
}

/// Saves `bytes`. If that fails at any point, a file that was there is still whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).map_err(|cause| Error::unwritable(path, cause))
}

/// Writes a temporary file beside `path`, and renames it.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // It is the file at the end of a link that is replaced, and the link stays.
    let path = &path.canonicalize().unwrap_or_else(|_| path.into());
    let old = fs::symlink_metadata(path).ok();
    match &old {
        // Renaming would destroy a pipe, a device, or a link that leads to no file yet.
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("the file is read-only"));
        }
        _ => {}
    }
    // Left to itself, `tempfile` makes a file that only its owner can read.
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}
