//! `game.toml`, which is laid over the built-in rules. `docs/game-data.md` lists the keys.

use std::collections::BTreeSet;
use std::path::Path;

use twinray_level::{GameInfo, Kind, Rules};

use crate::edit::{self, TableNode};
use crate::error::{Result, quoted};
use crate::manifest::{base_rules, builtin_rules};
use crate::record::{Reader, Writer, file_properties, keys, schema};
use crate::value::{Table, Value};

/// The file's own keys, and `rules` as it changes them, which have yet to be validated.
pub(crate) fn read(root: Value<'_>, mut rules: Rules) -> Result<(GameInfo, Rules)> {
    let (mut info, mut reader) = (GameInfo::default(), Reader::default());
    let file = root.table(&keys(&file_properties([&mut info, &mut Rules::default()])))?;
    check_kind_names(file)?;
    check_saved_names(file)?;
    if file.or("blank", false)? {
        rules = rules.emptied();
    }
    reader.keys_where(file, &mut rules, |key| key != "prefabs")?;
    if file.get("prefabs").is_some() {
        // Their things have their defaults from the kinds.
        Reader::new(&rules.clone()).keys_where(file, &mut rules, |key| key == "prefabs")?;
    }
    reader.keys(file, &mut info)?;
    Ok((info, rules))
}

/// Enemies, pickups and props share one set of names.
fn check_kind_names(file: Table<'_>) -> Result<()> {
    let tables =
        Vec::from_iter(["enemies", "pickups", "props"].iter().filter_map(|key| file.get(key)));
    for (index, table) in tables.iter().enumerate() {
        for entry in table.children() {
            let other = tables[index + 1..].iter().find(|other| other.child(entry.key).is_some());
            let cause = match other {
                _ if Kind::FIXED.contains(&entry.key) => {
                    "is a kind that cannot be changed; use another name".into()
                }
                Some(other) => format!("is in [{}] too; give each kind its own name", other.key),
                None => continue,
            };
            return Err(entry.key_error(format_args!("{} {cause}", quoted(entry.key))));
        }
    }
    Ok(())
}

/// No two entries of a table of `[saved_names]` share a name, and those of levels are whole file
/// names.
fn check_saved_names(file: Table<'_>) -> Result<()> {
    for table in file.get("saved_names").iter().flat_map(|all| all.children()) {
        let (is_levels, mut seen) = (table.key == "levels", [BTreeSet::new(), BTreeSet::new()]);
        for entry in table.children() {
            for (name, seen) in [Ok(entry.key), entry.text()].into_iter().zip(&mut seen) {
                let name = name?;
                let cause = if is_levels && name.contains(['/', '\\']) {
                    "has a folder in it; give only the file's name".into()
                } else if is_levels && Path::new(name).extension().is_none() {
                    "needs its extension and quotes, as in \"crypt.toml\" = \"cellar.toml\"".into()
                } else if !seen.insert(if is_levels { name.to_lowercase() } else { name.into() }) {
                    format!("is in [saved_names.{}] twice; remove one", table.key)
                } else {
                    continue;
                };
                return Err(entry.key_error(format_args!("{} {cause}", quoted(name))));
            }
        }
    }
    Ok(())
}

/// The text of a `game.toml` with what `rules` change in their [base](base_rules). Given the file's
/// `previous` text, it changes only what differs, and keeps the comments, order and layout.
///
/// No file can take a built-in entry away, or change a decoration, a switch or a talker, so reading
/// it back restores those. An empty `title` is left out.
pub fn game_to_toml(
    title: &str,
    first_level: &str,
    rules: &Rules,
    previous: Option<&str>,
) -> String {
    let mut info = GameInfo { title: title.into(), first_level: first_level.into() };
    let mut writer = Writer::new(rules);
    let file = writer.keys(TableNode::section(), &mut info, &mut GameInfo::default());
    let mut base = Rules { is_blank: false, ..Rules::clone(&base_rules(rules)) };
    let file = writer.keys(file, &mut rules.clone(), &mut base);
    edit::write(file, writer.format(), previous)
}

/// The JSON Schema of `game.toml`.
pub fn game_schema() -> serde_json::Value {
    let mut rules = Rules::clone(&builtin_rules());
    schema("A Twinray game", file_properties([&mut GameInfo::default(), &mut rules]))
}
