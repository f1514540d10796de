//! Renames a key in a TOML file of any kind.

use toml_edit::{Key, TableLike};

use super::merge::take_entries;
use super::{encoded_like, parse};

/// `previous` with the key `from` called `to`, in each table whose own key is one of `parents`. The
/// entry keeps its place and its comments. It is `None` if `previous` is not TOML.
pub fn rename_key(previous: &str, parents: &[&str], from: &str, to: &str) -> Option<String> {
    let mut document = parse(previous)?;
    rename_within(document.as_table_mut(), parents, from, to);
    Some(encoded_like(previous, document.to_string()))
}

fn rename_within(table: &mut dyn TableLike, parents: &[&str], from: &str, to: &str) {
    for (key, item) in table.iter_mut() {
        let Some(inner) = item.as_table_like_mut() else { continue };
        if parents.contains(&key.get()) && inner.contains_key(from) && !inner.contains_key(to) {
            rename(inner, from, to);
        }
        rename_within(inner, parents, from, to);
    }
}

fn rename(table: &mut dyn TableLike, from: &str, to: &str) {
    for (mut key, item) in take_entries(table) {
        if key.get() == from {
            let (leaf, dotted) = (key.leaf_decor().clone(), key.dotted_decor().clone());
            key = Key::new(to).with_leaf_decor(leaf).with_dotted_decor(dotted);
        }
        table.entry_format(&key).or_insert(item);
    }
}
