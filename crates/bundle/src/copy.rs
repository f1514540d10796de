//! Which files are a game's, and copying them.
//!
//! A game's folder may also hold its maker's sources, notes and earlier exports, so a copy takes
//! only what Twinray can read. Hidden files are left, and so are links that lead out of the game,
//! which it could not use.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use twinray_formats::AssetKind;

use crate::folder::{entries, lower_case_name, real};
use crate::{LEVELS, MANIFEST, Result, cannot_be};

/// The extensions of Twinray's own levels.
const ROOMS: &str = "toml dat";
/// Those of pictures, their settings and sounds.
const ASSETS: &str = "png bmp toml wav ogg";
/// Those of imported maps that name other files by their paths.
const MAPS: &str = "tmx tmj json xml cub";
/// Those of the files that they name.
const MAP_PARTS: &str = "tsx tsj tx tj json xml png bmp xpm";
/// How the names of a maker's own notices begin.
const NOTICES: [&str; 5] = ["readme", "licen", "copying", "credits", "notice"];
/// How many folders deep a map's parts are looked for. It also ends a loop of links.
const DEPTH: u32 = 8;

/// Copies the game in `root` into `to`, as it is on disk.
pub fn copy_game(root: &Path, to: &Path) -> Result<()> {
    let (copier, levels) = (Copier { fence: real(root)?, to }, root.join(LEVELS));
    if levels.is_dir() && entries(&levels)?.iter().any(|file| is_one_of(MAPS, file)) {
        copier.copy(root, to, DEPTH, &|file| is_one_of(MAP_PARTS, file))?;
    }
    let is_wanted = |file: &Path| {
        let name = lower_case_name(file);
        name == MANIFEST || NOTICES.iter().any(|start| name.starts_with(start))
    };
    copier.copy(root, to, 0, &is_wanted)?;
    // A text grid can have any extension, so everything here may be a level.
    copier.copy(&levels, &to.join(LEVELS), 0, &|_| true)?;
    copier.assets(&levels, &to.join(LEVELS))?;
    copier.assets(root, to)
}

/// Copies the rooms and the assets in `folder`, which is no game's, to where a game in `to` has them.
pub fn copy_lone_level(folder: &Path, to: &Path) -> Result<()> {
    let copier = Copier { fence: real(folder)?, to };
    copier.copy(folder, &to.join(LEVELS), 0, &|file| is_one_of(ROOMS, file))?;
    copier.assets(folder, to)
}

struct Copier<'a> {
    /// The real path of the folder that nothing is taken from outside of.
    fence: PathBuf,
    /// The copy, which may be inside that.
    to: &'a Path,
}

impl Copier<'_> {
    fn assets(&self, from: &Path, to: &Path) -> Result<()> {
        let is_asset = |file: &Path| is_one_of(ASSETS, file);
        let mut names = AssetKind::ALL.map(AssetKind::folder).into_iter();
        names.try_for_each(|name| self.copy(&from.join(name), &to.join(name), 0, &is_asset))
    }

    /// Copies the `wanted` files of `from`, if it exists, and those of its folders to `depth`.
    fn copy(
        &self,
        from: &Path,
        to: &Path,
        depth: u32,
        wanted: &dyn Fn(&Path) -> bool,
    ) -> Result<()> {
        if !from.is_dir() {
            return Ok(());
        }
        for source in entries(from)? {
            let target = to.join(source.file_name().unwrap_or_default());
            if !real(&source).is_ok_and(|end| end.starts_with(&self.fence)) {
                continue;
            }
            if source.is_file() && wanted(&source) {
                fs::create_dir_all(to).map_err(cannot_be("made", to))?;
                // Unlike `fs::copy`, this leaves the copy of a read-only file writable.
                let mut file = File::open(&source).map_err(cannot_be("read", &source))?;
                let copied = File::create(&target).and_then(|mut it| io::copy(&mut file, &mut it));
                copied.map_err(cannot_be("written", &target))?;
            } else if depth > 0 && !self.is_apart(&source) {
                self.copy(&source, &target, depth - 1, wanted)?;
            }
        }
        Ok(())
    }

    /// Whether `folder` is this copy, another game such as an earlier export, or Cargo's `target`.
    fn is_apart(&self, folder: &Path) -> bool {
        real(folder).ok() == real(self.to).ok()
            || [MANIFEST, "CACHEDIR.TAG"].iter().any(|mark| folder.join(mark).exists())
    }
}

fn is_one_of(extensions: &str, file: &Path) -> bool {
    let own = file.extension().unwrap_or_default();
    extensions.split(' ').any(|extension| own.eq_ignore_ascii_case(extension))
}
