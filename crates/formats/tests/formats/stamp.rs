//! The stamp that says which games a build can read.

use std::collections::BTreeSet;

use serde_json::Value;
use twinray_formats::{AssetKind, Stamp, game_schema, level_schema, stable_hash};

/// Raise it when a reader accepts something new that the hash below does not cover, such as a key of
/// a sheet's file, a feature of an imported map, or a part of a pack.
const READER_REVISION: u32 = 1;

/// Adds a line for each plain value in `value`, with its `path`. Help texts are left out.
fn add_lines(path: String, value: &Value, lines: &mut BTreeSet<String>) {
    match value {
        Value::Object(table) => {
            table.iter().for_each(|(key, it)| add_lines(format!("{path}/{key}"), it, lines));
        }
        Value::Array(list) => list.iter().for_each(|it| add_lines(format!("{path}/"), it, lines)),
        _ if path.ends_with("/description") => {}
        plain => _ = lines.insert(format!("{path} = {plain}")),
    }
}

#[test]
fn the_reads_stamp_changes_whenever_a_game_can_use_something_new() {
    let mut lines = BTreeSet::from([READER_REVISION.to_string()]);
    let builtin = toml::from_slice(twinray_assets::file("game.toml").unwrap()).unwrap();
    for (name, value) in [("level", level_schema()), ("game", game_schema()), ("builtin", builtin)]
    {
        add_lines(name.into(), &value, &mut lines);
    }
    for kind in AssetKind::ALL {
        let names = twinray_assets::paths().filter(|path| path.starts_with(kind.folder()));
        lines.extend(names.chain(kind.extensions().iter().copied()).map(String::from));
    }
    let hash = stable_hash(Vec::from_iter(lines).join("\n").as_bytes());
    let stamp = format!("<twinray-stamp reads {hash}>");
    assert_eq!(
        Stamp::READS,
        stamp,
        "put the new text in src/stamp.rs, and build the runtimes again"
    );
}
