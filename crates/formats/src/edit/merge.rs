//! The merge, which makes the fewest changes to a parsed file so that it matches a [`TableNode`].

use std::collections::BTreeSet;

use toml_edit::{Array, ArrayOfTables, Item, Key, RawString, Table, TableLike, Value};
use twinray_level::record::Layout;

use super::align::{self, DiffStep};
use super::record::Entry;
use super::{Node, TableNode};

/// Edits `table` to match `record`. Only a table that `has_header` can have tables with headers in
/// it.
pub(super) fn table(table: &mut dyn TableLike, record: &TableNode, has_header: bool) {
    follow_renames(table, record);
    let mut removed = BTreeSet::from_iter(record.unknown_keys(table));
    let is_emptied = |field: &&Entry| {
        field.is_default
            && field.value.is_nothing()
            && table.get(&field.key).is_some_and(|old| !field.value.matches(old))
    };
    removed.extend(record.fields.iter().filter(is_emptied).map(|field| field.key.clone()));
    remove(table, &removed);
    for field in &record.fields {
        match table.get_mut(&field.key) {
            Some(old) if field.value.matches(old) => {}
            Some(old) => item(old, &field.value),
            None if field.is_default => {}
            None => {
                table.entry_format(&key(&field.key)).or_insert(new_item(&field.value, has_header));
            }
        }
    }
}

/// Gives a renamed entry its new key, so that it keeps its comments. A rename is recognised by
/// equal contents, or by exactly one section being removed and one added.
fn follow_renames(table: &mut dyn TableLike, record: &TableNode) {
    let unknown_keys = record.unknown_keys(table);
    let fields = record.fields.iter().filter(|it| !it.is_default && !table.contains_key(&it.key));
    let mut added =
        Vec::from_iter(fields.filter(|it| matches!(it.value.spelling(), Node::Table(_))));
    let is_only_pair = unknown_keys.len() == 1 && added.len() == 1;
    for unknown in unknown_keys {
        let Some((old_key, old)) = table.get_key_value(&unknown) else { continue };
        let is_edited = is_only_pair && old.is_table();
        if let Some(index) = added.iter().position(|it| is_edited || it.value.matches(old)) {
            let new_key =
                key(&added.remove(index).key).with_leaf_decor(old_key.leaf_decor().clone());
            if let Some(old) = table.remove(&unknown) {
                table.entry_format(&new_key).or_insert(old);
            }
        }
    }
}

/// Removes the keys `names`. A comment above one may head the keys that follow, so it moves to the
/// next.
fn remove(table: &mut dyn TableLike, names: &BTreeSet<String>) {
    if names.is_empty() {
        return;
    }
    let mut comments = String::new();
    for (mut key, item) in take_entries(table) {
        let mut above = text(key.leaf_decor().prefix());
        if item.is_value() && !comments.is_empty() {
            above = std::mem::take(&mut comments) + &above;
            key.leaf_decor_mut().set_prefix(above.as_str());
        }
        if !names.contains(key.get()) {
            table.entry_format(&key).or_insert(item);
        } else if above.contains('#') {
            comments += &above;
        }
    }
}

/// Empties `table`, and returns its entries in order. A table can add a key only at its end, and
/// moves all the later keys to remove one, so other edits are made by adding the entries again.
pub(super) fn take_entries(table: &mut dyn TableLike) -> Vec<(Key, Item)> {
    let entries = table.iter().filter_map(|(name, _)| table.get_key_value(name));
    let entries = entries.map(|(key, item)| (key.clone(), item.clone())).collect();
    table.clear();
    entries
}

/// A legend's symbols line up better if all are in quotes.
fn key(name: &str) -> Key {
    let is_symbol = name.chars().count() == 1 && !matches!(name, "x" | "y");
    let quoted = is_symbol.then(|| format!("\"{name}\"").parse::<Key>().ok()).flatten();
    quoted.filter(|key| key.get() == name).unwrap_or_else(|| Key::new(name))
}

fn new_item(node: &Node, may_have_header: bool) -> Item {
    match node.spelling() {
        Node::Table(record) if may_have_header && record.is_section => section(record).into(),
        Node::List(nodes, Layout::Sections) if may_have_header && !nodes.is_empty() => {
            ArrayOfTables::from_iter(records(nodes).map(section)).into()
        }
        other => other.to_value().into(),
    }
}

fn section(record: &TableNode) -> Table {
    let mut section = Table::new();
    table(&mut section, record, true);
    // A header with only other headers under it can be omitted.
    section.set_implicit(!section.is_empty());
    section
}

fn records(nodes: &[Node]) -> impl Iterator<Item = &TableNode> {
    nodes.iter().filter_map(|node| match node {
        Node::Table(record) => Some(record),
        _ => None,
    })
}

pub(super) fn item(old: &mut Item, node: &Node) {
    match (node.spelling(), old) {
        (Node::Table(record), Item::Table(old)) => {
            let has_header = !old.is_dotted();
            table(old, record, has_header);
        }
        (Node::List(nodes, _), Item::ArrayOfTables(old)) if !nodes.is_empty() => {
            *old = sections(std::mem::take(old), &Vec::from_iter(records(nodes)));
        }
        (node, Item::Value(old)) => value(old, node),
        (node, old) => *old = node.to_value().into(),
    }
}

fn value(old: &mut Value, node: &Node) {
    match (node.spelling(), old) {
        (Node::Table(record), Value::InlineTable(old)) => {
            let keys =
                |table: &dyn TableLike| Vec::from_iter(table.iter().map(|(key, _)| key.to_owned()));
            let mut bare = old.clone();
            bare.decor_mut().clear();
            let (before, is_one_line) = (keys(old), !bare.to_string().contains('\n'));
            table(old, record, false);
            if is_one_line && before != keys(old) {
                old.fmt();
            }
        }
        (Node::List(nodes, _), Value::Array(old)) if !old.is_empty() => array(old, nodes),
        (node, old) => {
            let decor = old.decor().clone();
            *old = node.to_value();
            *old.decor_mut() = decor;
        }
    }
}

fn text(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str).unwrap_or_default().into()
}

/// Edits a list of `[[sections]]` to match `records`. The comment above a removed entry is kept,
/// since it may be a heading for the later ones.
fn sections(old: ArrayOfTables, records: &[&TableNode]) -> ArrayOfTables {
    let old = Vec::from_iter(old);
    let steps = align::steps(old.len(), records.len(), |from, to| records[to].matches(&old[from]));
    let (mut old, mut records) = (old.into_iter().peekable(), records.iter());
    let (mut new, mut comments) = (ArrayOfTables::new(), String::new());
    for step in steps {
        let mut entry =
            if step == DiffStep::Insert { None } else { old.next() }.unwrap_or_else(|| {
                let mut entry = Table::new();
                // With no position it follows the table before it, which the first does not have.
                entry.set_position(old.peek().filter(|_| new.is_empty()).and_then(Table::position));
                entry.decor_mut().set_prefix("\n");
                entry
            });
        let above = text(entry.decor().prefix());
        if step == DiffStep::Remove {
            comments += if above.contains('#') { &above } else { "" };
        } else if let Some(record) = records.next() {
            if !comments.is_empty() {
                let above = std::mem::take(&mut comments) + above.trim_start_matches('\n');
                entry.decor_mut().set_prefix(above);
            }
            table(&mut entry, record, true);
            new.push(entry);
        }
    }
    new
}

fn array(array: &mut Array, nodes: &[Node]) {
    let old = Vec::from_iter(array.iter().cloned().map(Item::Value));
    let steps = if old.len() == nodes.len() && !old[0].is_table_like() {
        vec![DiffStep::Keep; old.len()]
    } else {
        align::steps(old.len(), nodes.len(), |from, to| nodes[to].matches(&old[from]))
    };
    let mut gaps = Gaps::of(array);
    let (mut old, mut nodes) = (old.into_iter().flat_map(Item::into_value), nodes.iter());
    array.clear();
    for step in steps {
        let entry = if step == DiffStep::Insert { None } else { old.next() };
        if step == DiffStep::Remove {
            gaps.close();
        } else if let Some(node) = nodes.next() {
            let mut entry = Item::Value(entry.unwrap_or_else(|| node.to_value()));
            if !node.matches(&entry) {
                item(&mut entry, node);
            }
            let gap = gaps.before(step, array.is_empty());
            if let Item::Value(entry) = entry {
                array.push_formatted(entry.decorated(gap, ""));
            }
        }
    }
    array.set_trailing(gaps.left.pop().unwrap_or_default());
}

/// The spaces and comments between a list's entries, which stay where they are as entries come and go.
struct Gaps {
    /// The gaps that have not been used yet, in reverse order. The last is before the closing
    /// bracket.
    left: Vec<String>,
    /// The gap before a new entry.
    default_gap: String,
    /// What follows the opening bracket of a list on one line.
    opening: String,
}

impl Gaps {
    fn of(array: &Array) -> Self {
        let (mut left, mut after) = (Vec::new(), String::new());
        for entry in array {
            left.push(after + &text(entry.decor().prefix()));
            after = text(entry.decor().suffix());
        }
        let indent = left.iter().find_map(|gap| gap.rfind('\n').map(|at| gap[at..].to_owned()));
        let opening = left.first().cloned().unwrap_or_default();
        left.push(after + &text(Some(array.trailing())));
        left.reverse();
        Self { left, default_gap: indent.unwrap_or(" ".into()), opening }
    }

    /// Joins the gaps on both sides of an entry that is removed. A comment after it goes with it.
    fn close(&mut self) {
        let before = self.left.pop().unwrap_or_default();
        let Some(after) = self.left.last_mut() else { return };
        *after = match (before.rfind('\n'), after.find('\n')) {
            (Some(line), Some(next)) => format!("{}{}", &before[..line], &after[next..]),
            (Some(_), None) => before,
            (None, _) => std::mem::take(after),
        };
    }

    fn before(&mut self, step: DiffStep, is_first: bool) -> String {
        let gap = match self.left.last_mut() {
            // A comment at the end of a line stays on the entry before it.
            Some(next) if step == DiffStep::Insert && self.default_gap.contains('\n') => {
                let end = next.find('\n').unwrap_or(0);
                next.drain(..end).chain(self.default_gap.chars()).collect()
            }
            _ if step == DiffStep::Insert => self.default_gap.clone(),
            _ => self.left.pop().unwrap_or_default(),
        };
        match gap {
            gap if gap.contains('\n') => gap,
            _ if is_first => self.opening.clone(),
            gap if gap.is_empty() => self.default_gap.clone(),
            gap => gap,
        }
    }
}
