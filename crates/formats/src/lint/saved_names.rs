//! The check of `[saved_names]`. A mistake there would send players' saves to the wrong level, or
//! take from them what it names.

use twinray_level::record::Reference;

use super::names::NameCheck;
use crate::BatchLoader;
use crate::error::{Error, Result, quoted};

/// How many letters a mistyped name may have wrong. Other suggestions go by likeness, but what was
/// deleted is often named much like something that is left.
const MAX_TYPOS: usize = 2;

/// A warning for each entry that looks reversed or mistyped. What is deleted keeps its entry, so a
/// missing name is not enough. `used` has been given all of the game's levels.
pub(super) fn warnings(loader: &BatchLoader<'_>, used: &NameCheck) -> Result<Vec<Error>> {
    let (manifest, mut warnings) = (loader.manifest()?, Vec::new());
    let (rules, saved) = (&manifest.rules, &manifest.rules.saved_names);
    for (table, of, entries) in [
        ("levels", Reference::Level, &saved.levels),
        ("kinds", Reference::Kind, &saved.kinds),
        ("keys", Reference::Key, &saved.keys),
        ("weapons", Reference::Weapon, &saved.weapons),
        ("ammo", Reference::Ammo, &saved.ammo),
        ("variables", Reference::Variable, &saved.variables),
    ] {
        let known: Vec<String> = match of {
            Reference::Level => loader.game_files.levels(),
            Reference::Variable => used.names(of).into_iter().flatten().cloned().collect(),
            _ => rules.names(of),
        };
        let lacks = |name: &String| match of {
            Reference::Level => loader.lacks_level(name),
            _ => !known.contains(name),
        };
        let describe = |(present, first): (&String, &String)| {
            let [left, right] = if lacks(first) {
                let typos = |name: &&String| strsim::levenshtein(present, name);
                [known.iter().min_by_key(typos).filter(|name| typos(name) <= MAX_TYPOS)?, first]
            } else {
                [first, present]
            };
            let ([listed, left, right], noun) =
                ([present, left, right].map(|it| quoted(it)), of.noun());
            let cause = format!(
                "[saved_names.{table}] lists {listed}, which is no {noun}; unless you deleted it, did you mean {left} = {right}?"
            );
            Some(Error::new(manifest.place_of_name("", first), cause))
        };
        warnings.extend(entries.iter().filter(|(present, _)| lacks(present)).filter_map(describe));
    }
    Ok(warnings)
}
