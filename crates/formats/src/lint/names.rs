//! The checks of names that span a game: variables that nothing sets, and names in `game.toml` that
//! no level has.

use std::collections::{BTreeMap, BTreeSet};

use twinray_level::record::Reference;
use twinray_level::{Action, LevelPart, NameUse};

use super::{locate_in_rules, locate_name_in, reachable};
use crate::error::{Error, quoted, report_first, suggestion};
use crate::{BatchLoader, LoadedLevel};

/// The names that a game uses, and those that it has.
#[derive(Default)]
pub(super) struct NameCheck {
    /// The first use of each name that has to be found, with its level unless it is in the rules.
    wanted: BTreeMap<(Reference, String), Option<(String, LevelPart)>>,
    /// The variables that are set, under [`Reference::Variable`], and the names of levels' parts.
    found: BTreeMap<Reference, BTreeSet<String>>,
    has_rules: bool,
    /// Whether a level that might have any name did not load.
    is_incomplete: bool,
}

impl NameCheck {
    /// Notes the names of a level. `None` is one that failed to load. Its uses are checked only if
    /// it `is_checked`.
    pub(super) fn add(&mut self, loaded: Option<&LoadedLevel>, is_checked: bool) {
        let Some(LoadedLevel { file, level, rules, .. }) = loaded else {
            self.is_incomplete = true;
            return;
        };
        for reference in Reference::LEVEL_NAMES {
            let names = level.names(reference).into_iter().flatten();
            self.found.entry(reference).or_default().extend(names.map(String::from));
        }
        let mut uses = level.name_uses();
        if !std::mem::replace(&mut self.has_rules, true) {
            uses.extend(rules.name_uses());
            let triggers = rules.triggers.iter().map(|trigger| trigger.name.clone());
            self.found.entry(Reference::TriggerName).or_default().extend(triggers);
        }
        for NameUse { reference, name, part } in uses {
            let reference = match reference {
                Reference::WrittenVariable => {
                    self.found.entry(Reference::Variable).or_default().insert(name);
                    continue;
                }
                Reference::Variable | Reference::ShownVariable => reference,
                // Validation has checked a level's own.
                _ if Reference::LEVEL_NAMES.contains(&reference) && part.is_none() => reference,
                _ => continue,
            };
            if is_checked && (reference, name.as_str()) != (Reference::ThingName, Action::SUBJECT) {
                self.wanted
                    .entry((reference, name))
                    .or_insert(part.map(|part| (file.clone(), part)));
            }
        }
    }

    /// The names of this sort that the levels have. For a variable, those that an action sets.
    pub(super) fn names(&self, reference: Reference) -> Option<&BTreeSet<String>> {
        let is_shown = reference == Reference::ShownVariable;
        self.found.get(&if is_shown { Reference::Variable } else { reference })
    }

    fn lacks(&self, (reference, name): &(Reference, String)) -> bool {
        !self.is_incomplete && self.names(*reference).is_none_or(|names| !names.contains(name))
    }

    /// A warning for each name that was not found.
    pub(super) fn warnings(mut self, loader: &BatchLoader<'_>) -> Vec<Error> {
        let game_files = loader.game_files;
        // Where one level of a game was named, the name may be in any other.
        if !game_files.is_lone_level()
            && !game_files.is_game()
            && self.wanted.keys().any(|it| self.lacks(it))
        {
            for (_, loaded) in reachable(loader, game_files.levels()) {
                self.add(loaded.as_ref().ok(), false);
            }
        }
        let missing = Vec::from_iter(self.wanted.iter().filter(|(wanted, _)| self.lacks(wanted)));
        let describe =
            |((reference, name), user): (&(Reference, String), &Option<(String, LevelPart)>)| {
                let shown = quoted(name);
                let cause = match reference {
                    Reference::Variable => {
                        format!("the variable {shown} is read, but no action sets it")
                    }
                    Reference::ShownVariable => {
                        format!("a text has {{{name}}}, but no action sets the variable {shown}")
                    }
                    _ => format!("there is no {} called {shown} in any level", reference.noun()),
                };
                let known = self.names(*reference).filter(|names| !names.is_empty());
                let advice = known
                    .map(|it| format!("; {}", suggestion(name, it.iter().map(String::as_str))));
                let place = match user {
                    Some((level, part)) => locate_name_in(loader, level, *part, name),
                    None => locate_in_rules(loader, name),
                };
                Error::new(place, cause + &advice.unwrap_or_default())
            };
        report_first(missing, describe, game_files.title(), "names are unknown")
    }
}
