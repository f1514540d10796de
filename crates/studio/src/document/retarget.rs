//! The uses of an asset or a level: where they are, and how they follow a change to its files.
//!
//! Both go by the records' descriptions, so a new field that refers to a file needs no code here.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::sync::Arc;

use twinray_level::record::{Reference, Reflect, Scope, Step, ValueMut};
use twinray_level::{CommandKind, Cutscene, Level};

use super::step::UndoStep;
use super::{Document, DocumentContent, links};

/// A change to all the uses of one asset or level.
#[derive(Clone, Debug)]
pub(crate) struct Retarget {
    /// The [noun](Reference::noun) of the references that it changes.
    pub(crate) noun: &'static str,
    /// Each way to spell its name, in lower case, and what that becomes.
    pub(crate) names: BTreeMap<String, NewName>,
    /// The states of the sprite that the uses will show. A use of any other shows the first.
    pub(crate) states: Option<Vec<String>>,
    /// The old and the new name of a level's file that is renamed. Players' saves follow it.
    pub(crate) renamed_level: Option<[String; 2]>,
}

/// What becomes of a use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NewName {
    Kept,
    Changed(String),
    Removed,
}

impl Retarget {
    pub(crate) fn new(noun: &'static str, names: BTreeMap<String, NewName>) -> Self {
        Self { noun, names, states: None, renamed_level: None }
    }

    fn new_name(&self, reference: Reference, name: &str) -> Option<&NewName> {
        (reference.noun() == self.noun).then(|| self.names.get(&name.to_lowercase()))?
    }

    /// Whether `text` is one of the ways to spell its name.
    pub(crate) fn is_name(&self, text: &str) -> bool {
        self.names.contains_key(&text.to_lowercase())
    }

    /// Makes one name follow. Returns false if its use is to be removed.
    pub(crate) fn follow_name(&self, reference: Reference, name: &mut String) -> bool {
        match self.new_name(reference, name) {
            Some(NewName::Changed(new)) => name.clone_from(new),
            Some(NewName::Removed) => return false,
            Some(NewName::Kept) | None => {}
        }
        true
    }

    /// Makes the rules and the rest of `game.toml` follow.
    pub(crate) fn follow_in_game(&self, content: &mut DocumentContent) {
        let rules = Arc::make_mut(&mut content.rules);
        self.renamed_level.iter().for_each(|[from, to]| rules.follow_level_rename(from, to));
        self.follow(rules);
        self.follow(&mut content.manifest);
    }

    pub(crate) fn follow_in_level(&self, level: &mut Level) {
        // Cutscenes refer to transitions by index, so those that go are removed with their links.
        links::remove_transitions(level, |exit| {
            self.new_name(Reference::Level, &exit.target) == Some(&NewName::Removed)
        });
        level.cutscenes.iter_mut().for_each(|cutscene| self.follow_in_strings(cutscene));
        self.follow(level);
    }

    fn follow(&self, record: &mut dyn Reflect) {
        let mut is_own_sprite = false;
        Scope::default().edit_references(record, |reference, value| match value {
            ValueMut::Text(state) if reference == Reference::State => {
                !is_own_sprite || self.states.as_ref().is_none_or(|known| known.contains(state))
            }
            ValueMut::Text(name) => {
                is_own_sprite =
                    reference == Reference::Sprite && self.new_name(reference, name).is_some();
                self.follow_name(reference, name)
            }
            _ => true,
        });
    }

    /// A cutscene keeps its sounds' names among its subtitles.
    fn follow_in_strings(&self, Cutscene { commands, strings, .. }: &mut Cutscene) {
        let subtitles = BTreeSet::from_iter(commands.iter().filter_map(|it| match it.kind {
            CommandKind::ShowSubtitle { string, .. } => Some(string),
            _ => None,
        }));
        commands.retain_mut(|command| {
            let CommandKind::Sound { string: Some(index), .. } = &mut command.kind else {
                return true;
            };
            let mut name = strings[*index].clone();
            let is_kept = self.follow_name(Reference::Sound, &mut name);
            if name != strings[*index] && subtitles.contains(index) {
                *index = strings.iter().position(|it| *it == name).unwrap_or_else(|| {
                    strings.push(name);
                    strings.len() - 1
                });
            } else {
                strings[*index] = name;
            }
            is_kept
        });
    }

    /// The parts of `level` that hold a use, such as "things (3)".
    pub(crate) fn uses_in_level(&self, level: &Level) -> Vec<String> {
        self.uses_in(&mut level.clone(), &level.cutscenes)
    }

    /// The parts of `game.toml` that hold a use, such as "enemies.guard".
    pub(crate) fn uses_in_game(&self, content: &DocumentContent) -> Vec<String> {
        let (mut manifest, mut rules) = (content.manifest.clone(), (*content.rules).clone());
        [self.uses_in(&mut manifest, &[]), self.uses_in(&mut rules, &[])].concat()
    }

    fn uses_in(&self, record: &mut dyn Reflect, cutscenes: &[Cutscene]) -> Vec<String> {
        let mut parts: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        let Ok(()) = Scope::default().walk::<Infallible>(record, |path, property, value| {
            let found = match (property.reference, value, path) {
                (Some(reference), ValueMut::Text(name), _) => self.new_name(reference, name),
                (Some(Reference::SoundName), ValueMut::Number(at), [_, Step::Index(own), ..]) => {
                    let name = &cutscenes[*own].strings[at.get().whole() as usize];
                    self.new_name(Reference::Sound, name)
                }
                _ => None,
            };
            let (part, entry) = match path {
                _ if found.is_none() => return Ok(()),
                [Step::Key(key), Step::Name(_, name), ..] => (format!("{key}.{name}"), 0),
                [Step::Key(key), Step::Key(inner), ..] => (format!("{key}.{inner}"), 0),
                [Step::Key(key), Step::Index(index), ..] => (key.to_string(), *index),
                [Step::Key(key), ..] => (key.to_string(), 0),
                _ => return Ok(()),
            };
            parts.entry(part).or_default().insert(entry);
            Ok(())
        });
        let counted = |(part, entries): (String, BTreeSet<usize>)| match entries.len() {
            1 => part,
            count => format!("{part} ({count})"),
        };
        parts.into_iter().map(counted).collect()
    }
}

impl Document {
    /// Makes valid `content` the next step of the history. It is a step even if nothing differs,
    /// since it stands for a change to the game's files.
    pub(crate) fn push_step(&mut self, content: DocumentContent, label: &'static str) {
        self.rollback();
        self.history.push(UndoStep::between(&self.committed, &content, label));
        (self.committed, self.current) = (content.clone(), content);
        self.revision += 1;
    }
}
