//! Typed reading of a parsed TOML file. Every value knows its key and its place, so every error can
//! say what was expected there.

mod scalars;
mod tree;

use std::fmt::Display;
use std::ops::RangeInclusive;

pub(crate) use self::scalars::{colour_of, fixed_of};
use self::tree::NodeId;
pub(crate) use self::tree::{Tree, TreeError};
use crate::document::TextDocument;
use crate::error::{Error, Result, quoted, suggestion};

/// A value of any type.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub(crate) document: &'a TextDocument<'a>,
    /// The key that it is under. An entry of a list has the list's, and the whole file has none.
    pub(crate) key: &'a str,
    key_offset: usize,
    tree: &'a Tree<'a>,
    node: NodeId,
}

/// A table whose keys are all known.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a>(pub(crate) Value<'a>);

/// A type that a value can be read as.
pub(crate) trait FromValue: Sized {
    fn from_value(value: Value<'_>) -> Result<Self>;
}

impl<'a> Value<'a> {
    pub(crate) fn root(document: &'a TextDocument<'a>, tree: &'a Tree<'a>) -> Self {
        Self { document, key: "", key_offset: 0, tree, node: Tree::ROOT }
    }

    /// Where it starts in the document's text.
    pub(crate) fn offset(self) -> usize {
        self.tree.span(self.node).start
    }

    /// As it is written in the file.
    pub(crate) fn source(self) -> &'a str {
        &self.document.text[self.tree.span(self.node)]
    }

    pub(crate) fn error(self, cause: impl Display) -> Error {
        self.document.error(self.offset(), cause)
    }

    pub(crate) fn key_error(self, cause: impl Display) -> Error {
        self.document.error(self.key_offset, cause)
    }

    pub(crate) fn must_be(self, wanted: impl Display) -> Error {
        self.error(format_args!("{} must be {wanted}", quoted(self.key)))
    }

    /// The entries of a table, in the order of their keys. Anything else has none.
    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        self.tree.entries_from(self.node, "").map(move |entry| self.with_entry(entry))
    }

    pub(crate) fn child(self, key: &str) -> Option<Self> {
        let nearest = self.tree.entries_from(self.node, key).next();
        nearest.filter(|(found, _)| *found == key).map(|entry| self.with_entry(entry))
    }

    fn with_entry(self, (key, node): (&'a str, NodeId)) -> Self {
        Self { key, key_offset: self.tree.key_offset(node), node, ..self }
    }

    /// The entries of a list. Anything else has none.
    fn items(self) -> impl ExactSizeIterator<Item = Self> {
        self.tree.items(self.node).into_iter().map(move |node| Self { node, ..self })
    }

    /// What is under `key` in a table or, if `key` is a number, at that index in a list.
    pub(crate) fn step(self, key: &str) -> Option<Self> {
        if self.is_list() { self.items().nth(key.parse().ok()?) } else { self.child(key) }
    }

    /// The first value, from this one inward, that is `wanted`.
    pub(crate) fn search(self, wanted: &impl Fn(Self) -> bool) -> Option<Self> {
        let inner = self.children().chain(self.items());
        let found = inner.filter_map(|value| value.search(wanted));
        if wanted(self) { Some(self) } else { found.min_by_key(|value| value.offset()) }
    }

    pub(crate) fn is_text(self) -> bool {
        self.tree.string(self.node).is_some()
    }

    pub(crate) fn is_list(self) -> bool {
        self.tree.is_list(self.node)
    }

    pub(crate) fn flag(self) -> Option<bool> {
        self.tree.flag(self.node)
    }

    /// The entries of a table whose keys the author chooses.
    pub(crate) fn entries(self) -> Result<impl Iterator<Item = Self>> {
        if !self.tree.is_table(self.node) {
            return Err(self.must_be("a table, written { key = value }"));
        }
        Ok(self.children())
    }

    /// A table that may hold only `keys`.
    pub(crate) fn table(self, keys: &[&str]) -> Result<Table<'a>> {
        let unknown = self.entries()?.filter(|entry| !keys.contains(&entry.key));
        let Some(first) = unknown.min_by_key(|entry| entry.key_offset) else {
            return Ok(Table(self));
        };
        let within =
            if self.key.is_empty() { String::new() } else { format!(" in {}", quoted(self.key)) };
        let advice = suggestion(first.key, keys.iter().copied());
        Err(first.key_error(format_args!("unknown key {}{within}; {advice}", quoted(first.key))))
    }

    pub(crate) fn list(self) -> Result<impl ExactSizeIterator<Item = Self>> {
        if self.is_list() {
            Ok(self.items())
        } else if self.tree.is_table(self.node) {
            Err(self.must_be(format_args!(
                "a list; put [[{}]], in double brackets, above each entry",
                self.key
            )))
        } else {
            Err(self.must_be("a list, written [a, b]"))
        }
    }

    pub(crate) fn text(self) -> Result<&'a str> {
        self.tree.string(self.node).ok_or_else(|| self.must_be("text in quotes"))
    }

    /// What the text stands for among `choices`, in any letter case.
    pub(crate) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let advice = suggestion(text, choices.iter().map(|&(name, _)| name));
            self.error(format_args!("{} cannot be {}; {advice}", quoted(self.key), quoted(text)))
        })
    }

    /// A number, with or without a decimal point. Every `i32` is exact as one.
    pub(crate) fn number(self) -> Option<f64> {
        self.tree.number(self.node)
    }

    pub(crate) fn whole<T: TryFrom<i64>>(self) -> Option<T> {
        T::try_from(self.number().filter(|number| number.fract() == 0.0)? as i64).ok()
    }

    /// A whole number in `range`.
    pub(crate) fn within<T>(self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        self.whole().filter(|whole| range.contains(whole)).ok_or_else(|| {
            self.must_be(format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// The two entries of a list such as `[x, y]`.
    pub(crate) fn pair(self) -> Result<[Self; 2]> {
        let entries: Vec<Self> = self.list().into_iter().flatten().take(3).collect();
        entries.try_into().map_err(|_| self.must_be("two numbers, written [x, y]"))
    }
}

impl<'a> Table<'a> {
    pub(crate) fn get(self, key: &str) -> Option<Value<'a>> {
        self.0.child(key)
    }

    pub(crate) fn require(self, key: &str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| match self.0.key {
            "" => self.0.error(format_args!("\"{key}\" is missing; add it above any [table]")),
            own => self.0.error(format_args!("\"{key}\" is missing from {}; add it", quoted(own))),
        })
    }

    pub(crate) fn optional<T: FromValue>(self, key: &str) -> Result<Option<T>> {
        self.get(key).map(T::from_value).transpose()
    }

    pub(crate) fn or<T: FromValue>(self, key: &str, default: T) -> Result<T> {
        Ok(self.optional(key)?.unwrap_or(default))
    }

    /// The entries of a list, of which there are none without the key.
    pub(crate) fn each(self, key: &str) -> Result<impl Iterator<Item = Value<'a>>> {
        Ok(self.get(key).map(Value::list).transpose()?.into_iter().flatten())
    }

    /// Refuses a list or a table under `key` that has over `limit` entries. Validation would too,
    /// but only once all were built, each at a hundred times the size of its text.
    pub(crate) fn limit(self, key: &str, limit: usize) -> Result<()> {
        let count = |value: &Value<'_>| value.items().len() + value.children().count();
        let Some(value) = self.get(key).filter(|value| count(value) > limit) else { return Ok(()) };
        let cause = format!("{} has {} entries; the limit is {limit}", quoted(key), count(&value));
        Err(value.key_error(cause))
    }

    /// A whole number in `range`, or `default` without the key.
    pub(crate) fn within_or<T>(self, key: &str, range: RangeInclusive<T>, default: T) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        self.get(key).map_or(Ok(default), |value| value.within(range))
    }
}
