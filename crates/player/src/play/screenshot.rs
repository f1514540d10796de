//! Saving screenshots, as numbered files.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;
use glam::IVec2;
use twinray_shell::UserDirs;

/// Writes a screenshot in the current folder, and gives its path. If that cannot be written, it
/// uses the user's folder for screenshots: a macOS application starts in `/`, and a Windows
/// shortcut may start in a system folder.
pub(super) fn save(pixels: &[u32], size: IVec2) -> anyhow::Result<PathBuf> {
    save_in(Path::new(""), pixels, size).or_else(|_| {
        let folder = UserDirs::find().screenshots;
        fs::create_dir_all(&folder)
            .with_context(|| format!("{}: cannot be made", folder.display()))?;
        save_in(&folder, pixels, size)
    })
}

/// Writes the first `twinray-N.png` that `folder` does not have yet.
fn save_in(folder: &Path, pixels: &[u32], size: IVec2) -> anyhow::Result<PathBuf> {
    let path = reserve_name(folder)?;
    if let Err(error) = twinray_formats::write_png(&path, size.x as u32, size.y as u32, pixels) {
        fs::remove_file(&path).ok();
        return Err(error.into());
    }
    Ok(path)
}

/// Reserves a name by creating its file, so that two games in one folder cannot take the same one.
fn reserve_name(folder: &Path) -> anyhow::Result<PathBuf> {
    let mut number = 1_u64;
    loop {
        let path = folder.join(format!("twinray-{number}.png"));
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
