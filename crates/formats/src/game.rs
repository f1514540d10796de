//! A game folder: `game.toml`, and the levels that it holds.

use crate::document::read_settings;
use crate::error::{Error, Result, quoted, suggestion};
use crate::location::Location;

/// The file that makes a folder a game.
pub(crate) const MANIFEST: &str = "game.toml";
/// The folder of a game that holds its levels.
pub(crate) const LEVELS: &str = "levels";

/// The level files of the game in `folder`: its first level, then the rest in alphabetical order.
pub(crate) fn level_files(folder: &Location) -> Result<Vec<Location>> {
    let manifest = folder.join(MANIFEST);
    if matches!(&manifest, Location::Disk(path) if path.try_exists().is_ok_and(|exists| !exists)) {
        let cause = "this folder has no game.toml; name a game's folder or a level's file";
        return Err(Error::new(folder, cause));
    }
    let listing = folder.join(LEVELS).list()?;
    // Editors and archivers leave hidden files, such as `._keep.toml`, beside the real ones.
    let is_level =
        |file: &&Location| (file.is_a("toml") || file.is_a("dat")) && !file.name().starts_with('.');
    let levels: Vec<&Location> = listing.entries().filter(is_level).collect();

    let first = read_settings(&manifest, &["format", "title", "first_level"], |game| {
        game.optional::<String>("title")?;
        let value = game.require("first_level")?;
        let name = value.text()?;
        listing.find(name).ok_or_else(|| {
            let names: Vec<String> = levels.iter().map(|file| file.name()).collect();
            let advice = suggestion(name, names.iter().map(String::as_str));
            value.error(format_args!("there is no level {} in {LEVELS}/; {advice}", quoted(name)))
        })
    })?;
    let rest = levels.into_iter().filter(|&file| file != first);
    Ok(std::iter::once(first).chain(rest).cloned().collect())
}
