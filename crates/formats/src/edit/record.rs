//! The node that describes a wanted TOML table.

use std::collections::BTreeSet;

use toml_edit::TableLike;

use super::{Node, ToNode};
use crate::document::FORMAT;

/// The keys that a table may have, in the order that a new table has them.
#[derive(Clone, Default)]
pub(crate) struct TableNode {
    pub(super) fields: Vec<Entry>,
    /// Whether a new table is written under a `[header]`, where that is possible.
    pub(super) is_section: bool,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) key: String,
    pub(super) value: Node,
    /// Whether leaving it out means the same.
    pub(super) is_default: bool,
}

impl TableNode {
    /// A table that is written between braces.
    pub(crate) fn inline() -> Self {
        Self::default()
    }

    /// A table that is written under a header.
    pub(crate) fn section() -> Self {
        Self { is_section: true, ..Self::default() }
    }

    pub(crate) fn push(&mut self, key: &str, value: Node, is_default: bool) {
        self.fields.push(Entry { key: key.into(), value, is_default });
    }

    /// A key that is always written.
    pub(crate) fn put(mut self, key: &str, value: impl ToNode) -> Self {
        self.push(key, value.to_node(), false);
        self
    }

    /// A key that is left out when it has its `default` value.
    pub(crate) fn or<T: ToNode + PartialEq>(mut self, key: &str, value: T, default: T) -> Self {
        let is_default = value == default;
        self.push(key, value.to_node(), is_default);
        self
    }

    /// A key that is there only if it has a value.
    pub(crate) fn maybe(self, key: &str, value: Option<impl ToNode>) -> Self {
        value.into_iter().fold(self, |record, value| record.put(key, value))
    }

    /// Puts the keys of `other` before `key`, or with no such key at the end.
    pub(crate) fn insert_before(mut self, key: &str, other: Self) -> Self {
        let at = self.fields.iter().position(|field| field.key == key).unwrap_or(self.fields.len());
        self.fields.splice(at..at, other.fields);
        self
    }

    /// Puts the `format` key first. It is written as the `lowest` that has all the other keys, unless
    /// the file has a higher one already.
    pub(super) fn with_format(mut self, lowest: i64) -> Self {
        let numbers = (lowest..=FORMAT).map(Node::Whole);
        let value = Node::Either(numbers.collect());
        self.fields.insert(0, Entry { key: "format".into(), value, is_default: false });
        self
    }

    pub(crate) fn is_default(&self) -> bool {
        self.fields.iter().all(|field| field.is_default)
    }

    /// The keys of `table` that it does not have.
    pub(super) fn unknown_keys(&self, table: &dyn TableLike) -> Vec<String> {
        let keys = BTreeSet::from_iter(self.fields.iter().map(|field| field.key.as_str()));
        table.iter().filter(|(key, _)| !keys.contains(key)).map(|(key, _)| key.into()).collect()
    }

    pub(super) fn matches(&self, table: &dyn TableLike) -> bool {
        let is_match = |field: &Entry| {
            table.get(&field.key).map_or(field.is_default, |item| field.value.matches(item))
        };
        self.fields.iter().all(is_match) && self.unknown_keys(table).is_empty()
    }
}
