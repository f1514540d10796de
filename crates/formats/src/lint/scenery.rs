//! The check that no link from another level arrives among the heights of a level that has
//! `plays_flat`. Validation has searched from the places that the level itself names.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;

use super::links::LevelLink;
use super::read_again;
use crate::BatchLoader;
use crate::error::Error;

/// A warning for each of the `flat` levels whose heights can be walked to from the end of a link.
pub(super) fn warnings(
    loader: &BatchLoader<'_>,
    links: &[LevelLink],
    flat: &BTreeSet<String>,
) -> Vec<Error> {
    let mut by_target = BTreeMap::<&String, Vec<IVec2>>::new();
    links.iter().for_each(|link| by_target.entry(&link.target).or_default().extend(link.arrival));
    let mut by_file = BTreeMap::<String, Vec<IVec2>>::new();
    for (target, arrivals) in by_target {
        if let Ok(Some(file)) = loader.look_up(target) {
            by_file.entry(file.name()).or_default().extend(arrivals);
        }
    }
    by_file.retain(|file, arrivals| flat.contains(file) && !arrivals.is_empty());
    let warning = |(file, arrivals): (String, Vec<IVec2>)| {
        let found = read_again(loader, &file, |level, source_map| {
            Some(source_map.report(&level.scenery_warning(arrivals.into_iter())?))
        });
        found.ok()?
    };
    by_file.into_iter().filter_map(warning).collect()
}
