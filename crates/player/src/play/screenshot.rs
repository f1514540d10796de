//! Saving screenshots, as numbered files in the current folder.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::Context;
use glam::IVec2;

/// Writes the first `twinray-N.png` that does not exist yet, and gives its name.
pub(super) fn save(pixels: &[u32], size: IVec2) -> anyhow::Result<PathBuf> {
    let path = reserve_name()?;
    if let Err(error) = twinray_formats::write_png(&path, size.x as u32, size.y as u32, pixels) {
        fs::remove_file(&path).ok();
        return Err(error.into());
    }
    Ok(path)
}

/// Reserves a name by creating its file, so that two games in one folder cannot take the same one.
fn reserve_name() -> anyhow::Result<PathBuf> {
    let mut number = 1_u64;
    loop {
        let path = PathBuf::from(format!("twinray-{number}.png"));
        match File::create_new(&path) {
            Ok(_) => return Ok(path),
            // On Windows, a folder of that name gives "access denied".
            Err(error) if error.kind() == ErrorKind::AlreadyExists || path.exists() => number += 1,
            Err(error) => {
                return Err(error).context(format!("{}: cannot be written", path.display()));
            }
        }
    }
}
