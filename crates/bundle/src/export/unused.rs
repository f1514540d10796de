//! Deleting the files of a game's copy that the game can never load. They are its maker's sources
//! and notes, which an editor's copy keeps and an export must not.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use twinray_formats::AssetKind;
use twinray_level::FontSettings;

use super::CheckedGame;
use crate::copy::is_notice;
use crate::folder::{files_under, lower_case_name};
use crate::{LEVELS, Result, cannot_be};

/// Deletes them from `copy`. A game that `has_own_code` may read any file among its levels.
pub(super) fn remove(game: &CheckedGame, copy: &Path, has_own_code: bool) -> Result<()> {
    let (files, loader, rules) = (files_under(copy)?, game.files.loader(), game.files.rules()?);
    let named_fonts = [&rules.font.text.file, &rules.font.headings.file];
    let is_unused = |file: &&PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        match file.parent().and_then(Path::to_str) {
            Some(LEVELS) => {
                let is_level = game.levels.contains(&*name) || loader.load(&name).is_ok();
                !is_level && !has_own_code && !is_notice(file)
            }
            Some(FontSettings::FOLDER) => !named_fonts
                .into_iter()
                .flatten()
                .any(|it| it.to_lowercase() == name.to_lowercase()),
            _ => false,
        }
    };
    let unused = files.iter().filter(is_unused).chain(shadowed_images(&files));
    let mut paths =
        unused.filter(|it| !game.map_dependencies.contains(*it)).map(|it| copy.join(it));
    paths.try_for_each(|path| fs::remove_file(&path).map_err(cannot_be("removed", &path)))
}

/// The textures and sprites among `files` that are passed over for one of the same name in a
/// preferred format, as `hero.aseprite` is for `hero.png`.
fn shadowed_images(files: &[PathBuf]) -> Vec<&PathBuf> {
    let folders = [AssetKind::Texture, AssetKind::Sprite].map(AssetKind::folder);
    let rank = |file: &Path| {
        file.parent().filter(|parent| folders.iter().any(|folder| parent.ends_with(folder)))?;
        let own = file.extension()?;
        AssetKind::Texture.extensions().iter().position(|it| own.eq_ignore_ascii_case(it))
    };
    let mut by_name = BTreeMap::<_, Vec<(usize, &PathBuf)>>::new();
    for (rank, file) in files.iter().filter_map(|file| Some((rank(file)?, file))) {
        let name = (file.parent(), lower_case_name(&file.with_extension("")));
        by_name.entry(name).or_default().push((rank, file));
    }
    let passed_over = by_name.into_values().flat_map(|images| {
        let best = images.iter().map(|&(rank, _)| rank).min();
        images.into_iter().filter(move |&(rank, _)| Some(rank) > best)
    });
    passed_over.map(|(_, file)| file).collect()
}
