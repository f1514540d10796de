//! The check that each portal, `next_level` and `go_to_level` leads to a valid place.

use std::collections::BTreeMap;

use glam::IVec2;
use twinray_grid::{CELL_UNITS, Grid};
use twinray_level::{Action, LevelPart};

use super::{LintReport, locate_in, locate_in_rules};
use crate::error::{Error, MAX_REPORTED, quoted};
use crate::{BatchLoader, LoadedLevel};

/// A link from one level to another: a portal, `next_level`, or an action.
pub(super) struct LevelLink {
    from: String,
    /// `None` if the link is in `game.toml`.
    item: Option<LevelPart>,
    pub(super) target: String,
    pub(super) arrival: Option<IVec2>,
}

pub(super) fn links_from(
    LoadedLevel { file, level, rules, .. }: &LoadedLevel,
) -> impl Iterator<Item = LevelLink> {
    let link = |item, target: &String, arrival| LevelLink {
        from: file.clone(),
        item,
        target: target.clone(),
        arrival,
    };
    let own = level.actions().map(|(part, action)| (Some(part), action));
    let actions = own.chain(rules.actions().map(|action| (None, action)));
    let actions = actions.filter_map(move |(part, action)| {
        let Action::GoToLevel { level: Some(target), arrival } = action else { return None };
        Some(link(part, target, arrival.map(|pose| pose.position)))
    });
    let portals = level.transitions.iter().enumerate();
    portals
        .map(move |(index, exit)| {
            link(Some(LevelPart::Transition(index)), &exit.target, Some(exit.arrival.position))
        })
        .chain(level.next_level.iter().map(move |next| link(Some(LevelPart::Level), next, None)))
        .chain(actions)
}

/// Adds the broken `links` to `report`. `obstacles` has the blocked cells of each level that
/// loaded.
pub(super) fn check(
    loader: &BatchLoader<'_>,
    links: &[LevelLink],
    obstacles: &BTreeMap<String, Option<Grid<bool>>>,
    report: &mut LintReport,
) {
    let mut targets = BTreeMap::new();
    // Each broken link comes with the problem with its arrival, or `None` if its target is missing.
    let mut broken = links.iter().filter_map(|link| {
        let look_up = || loader.look_up(&link.target).ok().flatten();
        let Some(file) = targets.entry(&link.target).or_insert_with(look_up) else {
            return Some((link, None));
        };
        let (blocked, arrival) = (obstacles.get(&file.name())?.as_ref()?, link.arrival?);
        let (cell, shown) = (arrival.div_euclid(IVec2::splat(CELL_UNITS)), quoted(&link.target));
        let fault = match blocked.get(cell) {
            Some(false) => return None,
            Some(true) => format!("in cell {cell} of {shown}, where a body cannot stand"),
            None => format!("outside the grid of {shown}"),
        };
        Some((link, Some(format!("the arrival at {arrival} is {fault}"))))
    });
    let mut add = |error: Error, has_bad_arrival: bool| {
        // A level on its own is often copied without those that it leads to.
        if loader.game_files.is_lone_level() && !has_bad_arrival {
            report.warnings.push(error.to_string());
        } else {
            report.errors.push(error);
        }
    };
    for (link, bad_arrival) in broken.by_ref().take(MAX_REPORTED) {
        let place = |key| match link.item {
            Some(item) => locate_in(loader, &link.from, item, key),
            None => locate_in_rules(loader, &link.target),
        };
        if let Some(cause) = bad_arrival {
            add(Error::new(place("arrival"), cause), true);
        } else if let Err(why) = loader.find(&link.target) {
            let cause = format!("the way to {} is broken: {why}", quoted(&link.target));
            let key = if link.item == Some(LevelPart::Level) { "next_level" } else { "target" };
            add(Error::new(place(key), cause), false);
        }
    }
    let unreported = Vec::from_iter(broken.map(|(_, bad_arrival)| bad_arrival.is_some()));
    if !unreported.is_empty() {
        let cause = format!("and {} more links between levels are broken", unreported.len());
        add(Error::new(loader.game_files.title(), cause), unreported.contains(&true));
    }
}
