//! The search for the actions of a level and of a game's rules, and for the names that they use.

use std::collections::{BTreeSet, HashSet};
use std::convert::Infallible;

use glam::IVec2;

use crate::record::{Reference, Reflect, Scope, Step, ValueMut};
use crate::{
    Action, Command, CommandKind, DoorChange, Kind, Level, LevelPart, Pose, Rules, ThingRole,
    placeholders,
};

impl Level {
    /// Every action of its triggers, dialogs and cutscenes, with the part that has it.
    pub fn actions(&self) -> impl Iterator<Item = (LevelPart, &Action)> {
        let triggers = self.triggers.iter().enumerate();
        let triggers = triggers.map(|(at, trigger)| (LevelPart::Trigger(at), &trigger.actions[..]));
        let dialogs = self.dialogs.values().enumerate().flat_map(|(at, dialog)| {
            let lists =
                dialog.choices.iter().map(|choice| &choice.actions).chain([&dialog.actions]);
            lists.map(move |list| (LevelPart::Dialog(at), &list[..]))
        });
        let commands = self.cutscenes.iter().enumerate().flat_map(|(at, cutscene)| {
            cutscene.commands.iter().enumerate().filter_map(move |(index, command)| {
                let CommandKind::Action(action) = &command.kind else { return None };
                Some((LevelPart::Command(at, index), std::slice::from_ref(&**action)))
            })
        });
        (triggers.chain(dialogs).chain(commands))
            .flat_map(|(part, list)| Action::all_in(list).map(move |action| (part, action)))
    }

    /// The valid names for `reference` in this level, or `None` if it does not name a part of a
    /// level.
    pub fn names(&self, reference: Reference) -> Option<BTreeSet<&str>> {
        fn of<T>(list: &[T], name: fn(&T) -> &String) -> BTreeSet<&str> {
            list.iter().map(|it| name(it).as_str()).filter(|name| !name.is_empty()).collect()
        }
        Some(match reference {
            Reference::ThingName => of(&self.things, |it| &it.name),
            Reference::LightName => of(&self.lights, |it| &it.name),
            Reference::EmitterName => of(&self.emitters, |it| &it.name),
            Reference::CutsceneName => of(&self.cutscenes, |it| &it.name),
            Reference::TriggerName => of(&self.triggers, |it| &it.name),
            Reference::Dialog => self.dialogs.keys().map(String::as_str).collect(),
            _ => return None,
        })
    }

    /// A copy of the parts that can hold actions, conditions and text, and of nothing else.
    pub(crate) fn logic(&self) -> Self {
        let mut logic = Self::default();
        let fields = ["triggers", "dialogs", "cutscenes", "intro", "outro"];
        logic.copy_fields(self, |field| fields.contains(&field));
        logic
    }

    /// The names that its triggers, dialogs, cutscenes and screens use.
    pub fn name_uses(&self) -> Vec<NameUse> {
        let mut uses = name_uses(&mut self.logic(), |path| Some(LevelPart::at(path)));
        for (at, cutscene) in self.cutscenes.iter().enumerate() {
            let names = cutscene.strings.iter().flat_map(|text| placeholders(text));
            uses.extend(names.map(|name| NameUse::shown(name, Some(LevelPart::Cutscene(at)))));
        }
        uses
    }

    /// The doors that are linked to its switches, and those that triggers and actions open or
    /// unlock.
    pub fn worked_doors(&self, rules: &Rules) -> HashSet<IVec2> {
        let switched = self.things.iter().filter_map(|thing| Some(thing.binding?.door));
        let triggers = self.triggers.iter().chain(&rules.triggers);
        let actions = self.actions().map(|(_, action)| action).chain(rules.actions());
        let opened = actions.filter_map(|action| match action {
            Action::Door(DoorChange::Open | DoorChange::Unlock, cell) => *cell,
            _ => None,
        });
        switched.chain(triggers.flat_map(|trigger| &trigger.opens).copied()).chain(opened).collect()
    }

    /// The keys that are placed in it, that its things drop, and that actions give.
    pub fn keys_given<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a String> {
        let role = |kind: &String| rules.kinds.get(kind).map(|kind| &kind.role);
        let of_things = self.things.iter().flat_map(move |thing| {
            let default = match role(&thing.kind) {
                Some(ThingRole::Enemy(enemy)) => enemy.drops.as_ref(),
                _ => None,
            };
            thing.drops.as_ref().or(default).into_iter().chain([&thing.kind])
        });
        let actions = self.actions().map(|(_, action)| action).chain(rules.actions());
        let given = actions.filter_map(|action| match action {
            Action::Give { kind, .. } => kind.as_ref(),
            _ => None,
        });
        of_things.chain(given).filter_map(move |kind| match role(kind)? {
            ThingRole::Pickup(pickup) => pickup.key.as_ref(),
            _ => None,
        })
    }

    /// Calls `each` with the target and the arrival of every portal and every `go_to_level`.
    pub fn edit_arrivals(&mut self, mut each: impl FnMut(&str, &mut Pose)) {
        self.transitions.iter_mut().for_each(|exit| each(&exit.target, &mut exit.arrival));
        let Ok(()) = Scope::default().walk::<Infallible>(self, |_, _, value| {
            let ValueMut::Record(record) = value else { return Ok(()) };
            let record: &mut dyn Reflect = record;
            let action = match record.downcast() {
                Some(Command { kind: CommandKind::Action(action), .. }) => Some(&mut **action),
                _ => record.downcast(),
            };
            if let Some(Action::GoToLevel { level: Some(file), arrival: Some(pose) }) = action {
                each(file, pose);
            }
            Ok(())
        });
    }

    /// The files of the levels that it leads to by a portal, its tally or an action of its own.
    pub fn exits(&self) -> impl Iterator<Item = &String> {
        let actions = self.actions().filter_map(|(_, action)| action.target_level());
        self.transitions.iter().map(|exit| &exit.target).chain(&self.next_level).chain(actions)
    }
}

impl Rules {
    /// Every action of its triggers and its kinds.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let triggers = self.triggers.iter().map(|trigger| &trigger.actions[..]);
        triggers.chain(self.kinds.values().flat_map(Kind::action_lists)).flat_map(Action::all_in)
    }

    /// The names that its triggers, kinds and screens use.
    pub fn name_uses(&self) -> Vec<NameUse> {
        let mut logic = Self::default();
        logic.copy_fields(self, |field| ["triggers", "kinds", "ending"].contains(&field));
        name_uses(&mut logic, |_| None)
    }
}

impl Kind {
    /// Its lists of actions: for a use, for a death, and then for a pickup or for each phase.
    pub fn action_lists(&self) -> impl Iterator<Item = &[Action]> {
        let (pickup, phases) = match &self.role {
            ThingRole::Pickup(pickup) => (Some(&pickup.on_pickup), &[][..]),
            ThingRole::Enemy(enemy) => (None, &enemy.phases[..]),
            _ => (None, &[][..]),
        };
        let own = [&self.on_use, &self.on_death].into_iter().chain(pickup);
        own.chain(phases.iter().map(|phase| &phase.actions)).map(Vec::as_slice)
    }
}

impl Action {
    /// The file of the level that it goes to, if it does.
    pub fn target_level(&self) -> Option<&String> {
        if let Self::GoToLevel { level, .. } = self { level.as_ref() } else { None }
    }
}

/// One use of a name in a level or in the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameUse {
    /// What it names. A placeholder is a [`Reference::ShownVariable`].
    pub reference: Reference,
    /// The name.
    pub name: String,
    /// The part of the level that has it, or `None` in the rules.
    pub part: Option<LevelPart>,
}

impl NameUse {
    fn shown(name: &str, part: Option<LevelPart>) -> Self {
        Self { reference: Reference::ShownVariable, name: name.into(), part }
    }
}

fn name_uses(record: &mut dyn Reflect, part: fn(&[Step]) -> Option<LevelPart>) -> Vec<NameUse> {
    let mut uses = Vec::new();
    let Ok(()) = Scope::default().walk::<Infallible>(record, |path, property, value| {
        match (value, property.reference) {
            (ValueMut::Text(name), Some(reference)) => {
                uses.push(NameUse { reference, name: name.clone(), part: part(path) });
            }
            (ValueMut::Text(text), None) if property.is_prose => {
                uses.extend(placeholders(text).map(|name| NameUse::shown(name, part(path))));
            }
            _ => {}
        }
        Ok(())
    });
    uses
}
