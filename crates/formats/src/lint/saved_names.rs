//! The check of `[saved_names.levels]`. A mistake there would send players' saves to the wrong level.

use crate::BatchLoader;
use crate::error::{Error, Result, quoted};

/// How many letters a mistyped file name may have wrong. Other suggestions go by likeness, but a
/// deleted level is often named much like one that is left.
const MAX_TYPOS: usize = 2;

/// A warning for each entry that looks reversed or mistyped. A deleted level keeps its entry, so a
/// missing file is not enough.
pub(super) fn warnings(loader: &BatchLoader<'_>) -> Result<Vec<Error>> {
    let (manifest, levels) = (loader.manifest()?, loader.game_files.levels());
    let missing =
        manifest.rules.saved_names.levels.iter().filter(|(file, _)| loader.lacks_level(file));
    let describe = |(file, name): (&String, &String)| {
        let [left, right] = if loader.lacks_level(name) {
            let typos = |level: &&String| strsim::levenshtein(file, level);
            [levels.iter().min_by_key(typos).filter(|level| typos(level) <= MAX_TYPOS)?, name]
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
