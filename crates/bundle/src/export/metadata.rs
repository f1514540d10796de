//! Removing the metadata of an export's images and sounds: a photo's location, hidden layers, tags,
//! cover art. Every target's files come through here, once they have been copied.

use std::fs;
use std::path::Path;

use twinray_formats::{AssetKind, image_without_metadata};
use twinray_sound::sound_without_metadata;

use crate::copy::is_one_of;
use crate::folder::{files_under, write_new};
use crate::{Result, cannot_be};

/// The extensions of picture formats that can hold metadata, and that the engine cannot read.
const OTHER_PICTURES: &str = "tif tiff heic heif avif jxl dng psd xcf kra";

/// Rewrites the images and sounds in `copy`, a copy of files of the game in `root`. One that cannot
/// be decoded is deleted, since there is no telling what it holds. Returns a warning for each of those.
pub(super) fn remove(copy: &Path, root: &Path) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for file in files_under(copy)? {
        let (path, original) = (copy.join(&file), root.join(&file));
        let bytes = fs::read(&path).map_err(cannot_be("read", &path))?;
        // An image is known by its content, since a map or a font may give it any extension.
        let mut cleaned = image_without_metadata(&original, &bytes)?;
        if cleaned.is_none() && AssetKind::Sound.accepts(&file) {
            cleaned = sound_without_metadata(&original.to_string_lossy(), &bytes)?;
        }
        let other = is_one_of(OTHER_PICTURES, &file).then_some(AssetKind::Texture);
        let kind = AssetKind::ALL.into_iter().find(|kind| kind.accepts(&file)).or(other);
        match (cleaned, kind) {
            (Some(cleaned), _) if cleaned != bytes => write_new(&path, &cleaned)?,
            // An XPM image is text.
            (None, Some(kind)) if !is_text(&bytes) => {
                fs::remove_file(&path).map_err(cannot_be("removed", &path))?;
                warnings.push(format!(
                    "{} is left out, since it cannot be read as {}",
                    original.display(),
                    kind.formats()
                ));
            }
            _ => {}
        }
    }
    Ok(warnings)
}

fn is_text(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() && !bytes.contains(&0)
}
