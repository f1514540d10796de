//! The lint pass, which finds the entries of the problems list in a valid level.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use glam::IVec2;
use twinray_font::Fonts;
use twinray_level::record::{Choice, Reference};
use twinray_level::{
    Action, CommandKind, Level, LevelPart, NameUse, Problem, ProblemKind, Rules, ThingRole,
    TileKind, Trigger, TriggerEvent, Undrawable,
};

use crate::catalogue::OtherLevels;
use crate::document::{ObjectId, can_stand_at, cell_of, shift_arrival, variables_in};
use crate::project::is_same_name;

/// The most entries that are listed.
const MAX_DIAGNOSTICS: usize = 500;

/// An error or a warning in the problems list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    /// Whether it stops the game from being played.
    pub(crate) is_error: bool,
    pub(crate) text: String,
    pub(crate) cell: Option<IVec2>,
    pub(crate) object: Option<ObjectId>,
}

impl Diagnostic {
    pub(crate) fn error(text: impl Into<String>) -> Self {
        Self { is_error: true, text: text.into(), cell: None, object: None }
    }

    pub(crate) fn warning(text: impl Into<String>) -> Self {
        Self { is_error: false, ..Self::error(text) }
    }

    fn at(self, level: &Level, item: LevelPart) -> Self {
        let object = match item {
            LevelPart::Start => Some(ObjectId::Start),
            LevelPart::Thing(index) => Some(ObjectId::Thing(index)),
            LevelPart::Light(index) => Some(ObjectId::Light(index)),
            LevelPart::Emitter(index) => Some(ObjectId::Emitter(index)),
            LevelPart::Instance(index) => Some(ObjectId::Instance(index)),
            LevelPart::Trigger(index) => Some(ObjectId::Trigger(index)),
            _ => None,
        };
        let cell = match item {
            LevelPart::Cell(cell) => Some(cell),
            LevelPart::Transition(index) => Some(level.transitions[index].cell),
            LevelPart::Command(cutscene, index) => {
                match level.cutscenes[cutscene].commands[index].kind {
                    CommandKind::Move { to, .. } => Some(cell_of(to)),
                    _ => None,
                }
            }
            _ => object.and_then(|object| object.position(level)).map(cell_of),
        };
        Self { cell, object, ..self }
    }
}

/// The lint pass over one valid level, with the rest of its game for context.
pub(crate) struct Lint<'a> {
    pub(crate) file: &'a str,
    pub(crate) level: &'a Level,
    pub(crate) rules: &'a Rules,
    pub(crate) other_levels: &'a OtherLevels,
    /// How many cells a save will shift the other levels' arrivals in this level by.
    pub(crate) shift: IVec2,
    pub(crate) has_sound: &'a dyn Fn(&str) -> bool,
    pub(crate) title: &'a str,
    pub(crate) fonts: &'a Fonts,
}

impl Lint<'_> {
    /// All diagnostics, errors first. `warnings` are those from validation.
    pub(crate) fn diagnostics(&self, warnings: &[Problem]) -> Vec<Diagnostic> {
        let warning = |problem: &Problem| {
            Diagnostic::warning(self.describe(problem)).at(self.level, problem.item)
        };
        let mut diagnostics = Vec::from_iter(warnings.iter().take(MAX_DIAGNOSTICS).map(warning));
        self.exits(&mut diagnostics);
        self.entrances(&mut diagnostics);
        self.cells(&mut diagnostics);
        self.unconnected_objects(&mut diagnostics);
        self.unknown_names(&mut diagnostics);
        for found in Undrawable::find(self.level, self.rules, self.title, self.fonts) {
            let part = found.place.map_or(LevelPart::Level, |(part, _)| part);
            diagnostics.push(Diagnostic::warning(found.to_string()).at(self.level, part));
        }
        for (name, item) in self.level.needs(self.rules).required_sounds(self.rules) {
            if !(self.has_sound)(name) {
                let diagnostic = Diagnostic::error(format!("the sound \"{name}\" is missing"));
                diagnostics.push(diagnostic.at(self.level, item.unwrap_or(LevelPart::Level)));
            }
        }
        diagnostics.sort_by_key(|diagnostic| !diagnostic.is_error);
        diagnostics.truncate(MAX_DIAGNOSTICS);
        diagnostics
    }

    /// The text of `problem`. It says which action of a trigger lacks a target.
    fn describe(&self, problem: &Problem) -> String {
        if let (LevelPart::Trigger(trigger), ProblemKind::NotChosen { field }) =
            (problem.item, &problem.fault)
            && let [_, _, list, index] = &problem.path[..]
            && let ("actions", Ok(index)) = (list.as_str(), index.parse::<usize>())
            && let Some(action) = self.level.triggers[trigger].actions.get(index)
        {
            let (number, word) = (index + 1, action.word());
            return format!("its action {number}, `{word}`, has no `{field}`, so it does nothing");
        }
        problem.to_string()
    }

    /// The level in `file`, or its error. `None` if it has not been loaded yet.
    fn find_level(&self, file: &str) -> Option<Result<&Level, &String>> {
        if file == self.file {
            Some(Ok(self.level))
        } else {
            self.other_levels.get(file).map(Result::as_ref)
        }
    }

    /// The portals and actions that lead to a level that does not open, or into a wall.
    fn exits(&self, diagnostics: &mut Vec<Diagnostic>) {
        for (index, exit) in self.level.transitions.iter().enumerate() {
            let text = match self.find_level(&exit.target) {
                Some(Err(error)) => {
                    format!("the portal leads to a level that cannot be opened: {error}")
                }
                Some(Ok(other)) if !can_stand_at(other, exit.arrival.position) => {
                    format!("the portal's arrival in {} is not in an open cell", exit.target)
                }
                _ => continue,
            };
            diagnostics.push(Diagnostic::error(text).at(self.level, LevelPart::Transition(index)));
        }
        for (part, action) in self.level.actions() {
            let Action::GoToLevel { level: Some(file), arrival } = action else { continue };
            let text = match (self.find_level(file), arrival) {
                (Some(Err(error)), _) => {
                    format!("an action goes to a level that cannot be opened: {error}")
                }
                (Some(Ok(other)), Some(pose)) if !can_stand_at(other, pose.position) => {
                    format!("an action's arrival in {file} is not in an open cell")
                }
                _ => continue,
            };
            diagnostics.push(Diagnostic::error(text).at(self.level, part));
        }
        if let Some(Err(error)) =
            self.level.next_level.as_ref().and_then(|file| self.find_level(file))
        {
            diagnostics
                .push(Diagnostic::error(format!("the next level cannot be opened: {error}")));
        }
    }

    /// The other levels' portals and actions that arrive where the player cannot stand.
    fn entrances(&self, diagnostics: &mut Vec<Diagnostic>) {
        for (file, other) in
            self.other_levels.iter().filter_map(|(file, it)| Some((file, it.as_ref().ok()?)))
        {
            let portals = other.transitions.iter().map(|exit| (&exit.target, exit.arrival));
            let actions = other.actions().filter_map(|(_, action)| match action {
                Action::GoToLevel { level, arrival } => level.as_ref().zip(*arrival),
                _ => None,
            });
            for (_, pose) in portals.chain(actions).filter(|(to, _)| is_same_name(to, self.file)) {
                let arrival = shift_arrival(pose.position, self.shift);
                if !can_stand_at(self.level, arrival) {
                    let text = format!("the arrival from {file} is not in an open cell");
                    let cell = LevelPart::Cell(cell_of(arrival));
                    diagnostics.push(Diagnostic::error(text).at(self.level, cell));
                }
            }
        }
    }

    /// The portals that lead nowhere, and the doors that no key opens.
    fn cells(&self, diagnostics: &mut Vec<Diagnostic>) {
        let level = self.level;
        let exits: HashSet<IVec2> = level.transitions.iter().map(|exit| exit.cell).collect();
        let (controlled, keys) = (level.worked_doors(self.rules), self.keys());
        let warnings = level.cells.iter().filter_map(|(cell, &tile)| {
            let text = match &level.tiles[usize::from(tile)].kind {
                TileKind::Portal { .. }
                    if !exits.contains(&cell) && !self.leaves_level_at(cell) =>
                {
                    "the portal leads nowhere".into()
                }
                TileKind::Door { latch, .. } if !controlled.contains(&cell) => {
                    let lock = latch.lock.as_ref().filter(|lock| !keys.contains(lock))?;
                    let label = self.rules.keys.get(lock).map_or(lock, |key| &key.label);
                    format!("the door needs the {label}, which is nowhere in the game")
                }
                _ => return None,
            };
            Some(Diagnostic::warning(text).at(level, LevelPart::Cell(cell)))
        });
        diagnostics.extend(warnings.take(MAX_DIAGNOSTICS));
    }

    /// Whether stepping on `cell` takes the player somewhere, by a trigger.
    fn leaves_level_at(&self, cell: IVec2) -> bool {
        let leaves = |cutscene: usize| {
            let mut commands = self.level.cutscenes[cutscene].commands.iter();
            commands.any(|command| matches!(command.kind, CommandKind::ChangeRoom { .. }))
        };
        self.level.triggers.iter().any(|trigger| {
            let leaves_by_action = || {
                Action::all_in(&trigger.actions)
                    .any(|it| it.leaves_level() || matches!(it, Action::Teleport { .. }))
            };
            trigger.cause.area().is_some_and(|area| area.contains(cell))
                && (trigger.ends_level
                    || trigger.cutscene.is_some_and(leaves)
                    || leaves_by_action())
        })
    }

    /// The keys that any level has, drops or gives.
    fn keys(&self) -> HashSet<&String> {
        let levels = self.other_levels.values().flatten().chain([self.level]);
        levels.flat_map(|level| level.keys_given(self.rules)).collect()
    }

    /// Variables that nothing sets, and names in the rules that no level has.
    fn unknown_names(&self, diagnostics: &mut Vec<Diagnostic>) {
        let uses = [self.level.name_uses(), self.rules.name_uses()].concat();
        let levels = || self.other_levels.values().flatten().chain([self.level]);
        let is_read =
            |it: &&NameUse| matches!(it.reference, Reference::Variable | Reference::ShownVariable);
        let mut unset =
            BTreeMap::from_iter(uses.iter().rev().filter(is_read).map(|it| (&it.name, it.part)));
        let mut all = [uses.clone()].into_iter().chain(levels().map(Level::name_uses));
        while !unset.is_empty()
            && let Some(uses) = all.next()
        {
            variables_in(uses)
                .filter(|(_, is_set)| *is_set)
                .for_each(|(name, _)| _ = unset.remove(&name));
        }
        for (name, part) in unset {
            let warning = Diagnostic::warning(format!(
                "the variable \"{name}\" is read, but no action sets it"
            ));
            diagnostics.push(warning.at(self.level, part.unwrap_or(LevelPart::Level)));
        }
        for reference in Reference::LEVEL_NAMES {
            let of_rules = uses.iter().filter(|it| it.part.is_none() && it.reference == reference);
            let mut missing = BTreeSet::from_iter(of_rules.map(|it| it.name.as_str()));
            missing.retain(|&name| {
                name != Action::SUBJECT && !self.rules.triggers.iter().any(|it| it.name == name)
            });
            let mut levels = levels();
            while !missing.is_empty()
                && let Some(level) = levels.next()
            {
                missing = &missing - &level.names(reference).unwrap_or_default();
            }
            diagnostics.extend(missing.iter().map(|name| {
                Diagnostic::warning(format!(
                    "the game data names the {} \"{name}\", which no level has",
                    reference.noun()
                ))
            }));
        }
    }

    fn unconnected_objects(&self, diagnostics: &mut Vec<Diagnostic>) {
        let level = self.level;
        let mut warn =
            |text: &str, item| diagnostics.push(Diagnostic::warning(text).at(level, item));
        let uses = [level.name_uses(), self.rules.name_uses()].concat();
        let used: HashSet<&String> = uses
            .iter()
            .filter(|it| it.reference == Reference::ThingName)
            .map(|it| &it.name)
            .collect();
        for (index, trigger) in level.triggers.iter().enumerate() {
            let Trigger { opens, toast, dialog, cutscene, ends_level, actions, .. } = trigger;
            if opens.is_empty()
                && actions.is_empty()
                && toast.is_none()
                && dialog.is_none()
                && cutscene.is_none()
                && !ends_level
            {
                warn("the trigger does nothing", LevelPart::Trigger(index));
            }
        }
        for (index, thing) in level.things.iter().enumerate() {
            let is_cause =
                |trigger: &Trigger| trigger.cause == TriggerEvent::Switch { thing: index };
            let kind = self.rules.kinds.get(&thing.kind);
            match kind.map(|kind| &kind.role) {
                _ if used.contains(&thing.name) => {}
                _ if thing.hidden => {
                    warn("the thing is hidden, and no action names it", LevelPart::Thing(index));
                }
                _ if kind.is_some_and(|kind| !kind.on_use.is_empty()) => {}
                Some(ThingRole::Switch)
                    if thing.binding.is_none() && !level.triggers.iter().any(is_cause) =>
                {
                    warn("the switch is linked to no door and no trigger", LevelPart::Thing(index));
                }
                Some(ThingRole::Talker) if thing.dialog.is_none() => {
                    warn("the talker has no dialog", LevelPart::Thing(index));
                }
                _ => {}
            }
        }
    }
}
