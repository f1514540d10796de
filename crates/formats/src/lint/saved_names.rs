//! The check of `[saved_names.levels]`. A mistake there would send players' saves to the wrong level.

use crate::BatchLoader;
use crate::error::{Error, Result, nearest, quoted};

/// A warning for each entry that looks reversed or mistyped. A deleted level keeps its entry, so a
/// missing file is not enough.
pub(super) fn warnings(loader: &BatchLoader<'_>) -> Result<Vec<Error>> {
    let (manifest, levels) = (loader.manifest()?, loader.game_files.levels());
    let missing =
        manifest.rules.saved_names.levels.iter().filter(|(file, _)| loader.lacks_level(file));
    let describe = |(file, name): (&String, &String)| {
        let [left, right] = if loader.lacks_level(name) {
            // With their extensions, most names would seem alike.
            let meant = nearest(stem(file), levels.iter().map(|level| stem(level)))?;
            [levels.iter().find(|level| stem(level) == meant)?, name]
        } else {
            [name, file]
        };
        let [file, left, right] = [file, left, right].map(|it| quoted(it));
        let cause = format!(
            "[saved_names.levels] lists {file}, which is no level; unless you deleted it, did you mean {left} = {right}?"
        );
        Some(Error::new(manifest.place_of_name("", name), cause))
    };
    Ok(missing.filter_map(describe).collect())
}

fn stem(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}
