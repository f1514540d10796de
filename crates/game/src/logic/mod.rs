//! A level's triggers, dialogs and actions, prepared for play.
//!
//! Each list of actions is compiled to a [`Program`]. A running one is a [`Script`], which is only
//! a position in its program, so saves hold it cheaply. Conditions are compiled to [`Test`]s, which
//! look nothing up by name, since some are evaluated in every tick.

mod program;
mod state;
mod test;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use glam::IVec2;
use twinray_grid::Grid;
use twinray_level::record::Reference;
use twinray_level::{Action, CommandKind, Level, Rules, SavedNames, Thing, Tile, Trigger};

pub(crate) use self::program::{Op, Program, ProgramId};
pub(crate) use self::state::{Conversation, LevelChanges, LightFade, MovingPlane, Script};
pub use self::state::{ScreenFlash, Shake};
pub(crate) use self::test::Test;
use crate::ids::{hash, trigger_id};

/// The indices of the parts of a level that share a name.
pub(crate) type Group = Arc<[usize]>;

/// The compiled logic of one level.
#[derive(Debug, Default)]
pub(crate) struct Logic {
    /// The level's triggers, and then the game's.
    pub(crate) triggers: Vec<PreparedTrigger>,
    pub(crate) dialogs: BTreeMap<String, PreparedDialog>,
    /// The programs of each kind that the level has, in the order of its `action_lists`.
    pub(crate) kinds: BTreeMap<String, Vec<Option<ProgramId>>>,
    /// The programs of cutscenes' actions, by the indices of the cutscene and of the command.
    pub(crate) commands: BTreeMap<(usize, usize), ProgramId>,
    pub(crate) programs: HashMap<ProgramId, Program>,
    /// The triggers that listen to things, by the name of those things.
    pub(crate) listeners: BTreeMap<String, Vec<usize>>,
    /// The index of each variable that a test reads, in the simulation's list of their values.
    pub(crate) slots: BTreeMap<String, usize>,
    /// The variables that the level and the rules set or read.
    pub(crate) variables: BTreeSet<String>,
    /// The names in their texts' placeholders.
    pub(crate) placeholders: BTreeSet<String>,
    /// The doors that actions open or unlock, and that none locks. They start locked.
    pub(crate) opened_doors: HashSet<IVec2>,
    locked_doors: HashSet<IVec2>,
    /// The tiles that actions set, and the index of each by its id.
    pub(crate) tiles: Vec<Tile>,
    pub(crate) tile_indices: HashMap<u32, usize>,
    /// The cells that can get them.
    pub(crate) changeable: BTreeSet<[i32; 2]>,
    /// The cells whose floors or ceilings actions move.
    pub(crate) movable: BTreeSet<[i32; 2]>,
    /// Where actions put things.
    pub(crate) destinations: Vec<IVec2>,
    /// The cutscenes that triggers and actions start.
    pub(crate) started_cutscenes: HashSet<usize>,
    groups: BTreeMap<Reference, BTreeMap<String, Group>>,
    /// The saved names that go into the identities of triggers and programs.
    saved_names: SavedNames,
    /// The cells that keep their tiles. It is worked out when an action first sets one.
    moving_cells: Option<Grid<bool>>,
}

/// A trigger, with its conditions and its actions compiled.
#[derive(Debug)]
pub(crate) struct PreparedTrigger {
    pub(crate) source: Trigger,
    /// Its identity, which a save holds.
    pub(crate) id: u32,
    pub(crate) tests: Vec<Test>,
    /// The things that it listens to.
    pub(crate) things: Group,
    /// Whether a condition is a matter of chance.
    pub(crate) has_chance: bool,
    pub(crate) program: Option<ProgramId>,
    /// The program that a use or a pickup queues, which fires it.
    pub(crate) starter: Option<ProgramId>,
}

/// The compiled conditions and actions of a dialog, or of one of its choices.
#[derive(Debug)]
pub(crate) struct PreparedDialog {
    pub(crate) tests: Vec<Test>,
    pub(crate) program: Option<ProgramId>,
    pub(crate) choices: Vec<Self>,
}

impl Logic {
    /// `things` are the level's and their drops.
    pub(crate) fn new(level: &Level, rules: &Rules, things: &[Thing]) -> Self {
        let mut logic = Self { saved_names: rules.saved_names.clone(), ..Self::default() };
        let triggers = || level.triggers.iter().chain(&rules.triggers);
        logic.add_groups(Reference::ThingName, level.things.iter().map(|it| &it.name));
        logic.add_groups(Reference::LightName, level.lights.iter().map(|it| &it.name));
        logic.add_groups(Reference::EmitterName, level.emitters.iter().map(|it| &it.name));
        logic.add_groups(Reference::CutsceneName, level.cutscenes.iter().map(|it| &it.name));
        logic.add_groups(Reference::TriggerName, triggers().map(|it| &it.name));
        triggers().for_each(|trigger| logic.add_trigger(level, trigger));
        logic.add_dialogs(level);
        logic.add_commands(level);
        for name in BTreeSet::from_iter(things.iter().map(|thing| &thing.kind)) {
            let lists = rules.kinds.get(name).into_iter().flat_map(|kind| kind.action_lists());
            let saved_name = rules.saved_names.saved(Reference::Kind, name);
            let programs = Vec::from_iter((0..).zip(lists).map(|(index, actions)| {
                logic.compile(level, owner_id("kind", &saved_name, index), Vec::new(), actions)
            }));
            logic.kinds.insert(name.clone(), programs);
        }
        for used in level.name_uses().into_iter().chain(rules.name_uses()) {
            match used.reference {
                Reference::Variable | Reference::WrittenVariable => {
                    logic.variables.insert(used.name)
                }
                Reference::ShownVariable => logic.placeholders.insert(used.name),
                _ => false,
            };
        }
        logic.moving_cells = None;
        logic.opened_doors.retain(|door| !logic.locked_doors.contains(door));
        logic
    }

    /// The parts of the level that have `name`.
    pub(crate) fn group(&self, reference: Reference, name: Option<&str>) -> Group {
        let found = name.and_then(|name| self.groups.get(&reference)?.get(name));
        found.cloned().unwrap_or_default()
    }

    fn add_groups<'a>(&mut self, reference: Reference, names: impl Iterator<Item = &'a String>) {
        let mut groups: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
        for (index, name) in names.enumerate().filter(|(_, name)| !name.is_empty()) {
            groups.entry(name).or_default().push(index);
        }
        let shared = groups.into_iter().map(|(name, group)| (name.clone(), group.into()));
        self.groups.insert(reference, shared.collect());
    }

    fn add_trigger(&mut self, level: &Level, trigger: &Trigger) {
        let (index, id) = (self.triggers.len(), trigger_id(level, trigger, &self.saved_names));
        if let Some(name) = &trigger.thing {
            self.listeners.entry(name.clone()).or_default().push(index);
        }
        self.opened_doors.extend(&trigger.opens);
        self.started_cutscenes.extend(trigger.cutscene);
        let mut actions = trigger.actions.clone();
        actions.extend((trigger.ends_level && !actions.is_empty()).then_some(Action::EndLevel));
        let tests = self.tests(&trigger.conditions);
        let starter = Vec::from_iter(trigger.thing.is_some().then_some(Op::Fire(index)));
        let prepared = PreparedTrigger {
            id,
            has_chance: tests.iter().any(Test::has_chance),
            tests,
            starter: self.compile(level, !id, starter, &[]),
            things: self.group(Reference::ThingName, trigger.thing.as_deref()),
            program: self.compile(level, id, vec![Op::Shorthand(index)], &actions),
            source: trigger.clone(),
        };
        self.triggers.push(prepared);
    }

    fn add_dialogs(&mut self, level: &Level) {
        for (name, dialog) in &level.dialogs {
            let choices = (1..).zip(&dialog.choices).map(|(index, choice)| {
                let next = choice.next.is_some().then(|| Action::Dialog(choice.next.clone()));
                let actions = [&dialog.actions, &choice.actions, next.as_slice()].concat();
                let program =
                    self.compile(level, owner_id("dialog", name, index), vec![], &actions);
                PreparedDialog { tests: self.tests(&choice.conditions), program, choices: vec![] }
            });
            let prepared = PreparedDialog {
                choices: choices.collect(),
                tests: self.tests(&dialog.conditions),
                program: self.compile(level, owner_id("dialog", name, 0), vec![], &dialog.actions),
            };
            self.dialogs.insert(name.clone(), prepared);
        }
    }

    fn add_commands(&mut self, level: &Level) {
        for (at, cutscene) in level.cutscenes.iter().enumerate() {
            for (index, command) in cutscene.commands.iter().enumerate() {
                let CommandKind::Action(action) = &command.kind else { continue };
                let owner = owner_id("cutscene", &cutscene.name, 0);
                let program = self.compile(level, owner, Vec::new(), std::slice::from_ref(action));
                self.commands.extend(program.map(|program| ((at, index), program)));
            }
        }
    }
}

/// The identity of the list of actions `index` of a named dialog, kind or cutscene.
fn owner_id(noun: &str, name: &str, index: i64) -> u32 {
    hash(|hasher| {
        hasher.name(noun);
        hasher.name(name);
        hasher.add([index]);
    })
}
