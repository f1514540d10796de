//! The check of `[saved_names]`. A mistake there would send players' saves to the wrong level.

use crate::BatchLoader;
use crate::error::{Error, Result, quoted, suggestion};

/// A warning for each entry whose file is no level of the game.
pub(super) fn warnings(loader: &BatchLoader<'_>) -> Result<Vec<Error>> {
    let (manifest, levels) = (loader.manifest()?, loader.game_files.levels());
    let missing = manifest.rules.saved_names.iter().filter(|(file, _)| loader.lacks_level(file));
    let describe = |(file, name): (&String, &String)| {
        let advice = if loader.lacks_level(name) {
            suggestion(file, levels.iter().map(String::as_str))
        } else {
            format!(
                "the level's present file goes on the left, as in {} = {}",
                quoted(name),
                quoted(file)
            )
        };
        let cause = format!(
            "[saved_names] lists {}, which is no level; if it was deleted, remove the entry; if not, {advice}",
            quoted(file)
        );
        Error::new(manifest.place_of_name("", name), cause)
    };
    Ok(missing.map(describe).collect())
}
