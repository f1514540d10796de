//! References that a level holds as indices, and that its file may give as names or as text.

use std::collections::BTreeMap;

use twinray_level::record::Reference;
use twinray_level::{Level, PartKind};

use crate::error::{Result, quoted, suggestion};
use crate::value::Value;

/// The lists of a level whose entries have a `name`, by their keys.
pub(super) const NAMED_LISTS: [(Reference, &str); 3] = [
    (Reference::Thing, "things"),
    (Reference::Emitter, "emitters"),
    (Reference::Cutscene, "cutscenes"),
];

/// The names of the entries of one of those lists of `level`.
pub(super) fn names_in(level: &Level, list: Reference) -> Vec<String> {
    match list {
        Reference::Thing => level.index_names(PartKind::Thing),
        Reference::Emitter => level.index_names(PartKind::Emitter),
        _ => level.cutscenes.iter().map(|cutscene| cutscene.name.clone()).collect(),
    }
}

/// The names of one list's entries.
pub(super) struct NameIndex {
    pub(super) reference: Reference,
    /// `None` if several have the name.
    indices: BTreeMap<String, Option<usize>>,
    names: Vec<String>,
}

impl NameIndex {
    pub(super) fn new(reference: Reference, names: Vec<String>) -> Self {
        let mut indices = BTreeMap::new();
        for (index, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            indices.entry(name.clone()).and_modify(|one| *one = None).or_insert(Some(index));
        }
        Self { reference, indices, names }
    }

    /// The name of the entry `index`, if no other has it.
    pub(super) fn name_of(&self, index: usize) -> Option<&str> {
        let name = self.names.get(index)?;
        (self.indices.get(name) == Some(&Some(index))).then_some(name)
    }

    /// The entry that `value` names or numbers.
    pub(super) fn find(&self, value: Value<'_>) -> Result<usize> {
        if !value.is_text() {
            return value.whole().ok_or_else(|| value.must_be("a name in quotes"));
        }
        let (noun, name) = (self.reference.noun(), value.text()?);
        let cause = match self.indices.get(name) {
            Some(&Some(index)) => return Ok(index),
            Some(None) => format!("more than one {noun} is called {}; rename one", quoted(name)),
            None => {
                let advice = suggestion(name, self.indices.keys().map(String::as_str));
                format!("no {noun} has name = {}; {advice}", quoted(name))
            }
        };
        Err(value.error(cause))
    }
}

/// A cutscene's strings: those that it lists, and then each new one in the order that its commands
/// use them.
#[derive(Default)]
pub(super) struct StringTable {
    pub(super) list: Vec<String>,
    first: BTreeMap<String, usize>,
}

impl StringTable {
    pub(super) fn new(list: Vec<String>) -> Self {
        let first = list.iter().cloned().enumerate().rev().map(|(index, text)| (text, index));
        Self { first: first.collect(), list }
    }

    pub(super) fn index_of(&mut self, text: &str) -> usize {
        *self.first.entry(text.into()).or_insert_with(|| {
            self.list.push(text.into());
            self.list.len() - 1
        })
    }

    /// The string at `index`, unless an earlier one is the same.
    pub(super) fn text_of(&self, index: usize) -> Option<&str> {
        self.list.get(index).filter(|text| self.first[*text] == index).map(String::as_str)
    }

    /// The string that `value` gives. A number is an index of the listed strings, which tells
    /// identical ones apart.
    pub(super) fn find(&mut self, value: Value<'_>) -> Result<usize> {
        match value.whole::<usize>() {
            Some(index) if index < self.list.len() => Ok(index),
            _ => Ok(self.index_of(value.text()?)),
        }
    }
}
