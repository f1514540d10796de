//! The manual's tables of keys, checked against the records' descriptions by way of the schemas.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use twinray_formats::{game_schema, level_schema};

/// A page, the start of a table or a paragraph on it, and the keys whose own keys that lists.
type Listing = (&'static str, &'static str, &'static str);

const LEVEL: &[Listing] = &[
    ("formats", "| key | default | meaning |", "file start fog ebln_spare"),
    ("formats", "| key | meaning |", "legend push tile"),
    ("formats", "| `[lighting]`", "lighting flashlight"),
    ("formats", "| `[[lights]]`", "lights"),
    ("formats", "| `[[things]]`", "things on_wall"),
    ("formats", "| `[[emitters]]`", "emitters"),
    ("formats", "| `[[transitions]]`", "transitions arrival"),
    ("prefabs", "| `[[instances]]`", "instances"),
    ("prefabs", "| a key of `[overrides]`", "overrides"),
    ("scripting", "| `[dialogs.NAME]`", "dialogs"),
    ("scripting", "| a choice's key |", "choices"),
    ("scripting", "| a screen's key |", "intro outro"),
    ("scripting", "| `[[triggers]]`", "triggers"),
    ("scripting", "| condition |", "if all any not health score"),
    ("scripting", "An action is a table", "actions then else"),
    ("scripting", "| action |", "actions then else commands arrival"),
    ("scripting", "| `[[cutscenes]]`", "cutscenes"),
    ("scripting", "| `do` |", "commands"),
    ("scripting", "Every command has", "commands"),
    ("effects", "| a curve's key |", "curve ease"),
];

const ACTION_LISTS: &str = "actions then else on_use on_death on_pickup arrival";

const GAME: &[Listing] = &[
    ("game-data", "| key | meaning |", "file"),
    ("game-data", "| table | keys |", "player keys difficulty easy normal hard"),
    ("theme", "| `[default_textures]`", "default_textures"),
    ("theme", "| `[theme]`", "theme"),
    ("theme", "| `[theme.colours]`", "colours"),
    ("theme", "| a panel's key |", "menu hud dialog tally"),
    ("theme", "| a screen's table |", "title death tally"),
    ("theme", "| `[theme.hud]`", "hud"),
    ("theme", "| an element's key |", "health ammo score weapon keys items"),
    ("theme", "| `[theme.crosshair]`", "crosshair"),
    ("game-data", "| `[weapons.NAME]`", "weapons"),
    ("game-data", "| key | default | limit |", "attack attacks projectile blast"),
    ("game-data", "| any kind |", "enemies pickups props"),
    ("game-data", "| `[enemies.NAME]`", "enemies phases"),
    ("scripting", "| a screen's key |", "ending"),
    ("scripting", "| `[[triggers]]`", "triggers"),
    ("scripting", "| condition |", "if all any not health score"),
    ("scripting", "An action is a table", ACTION_LISTS),
    ("scripting", "| action |", ACTION_LISTS),
    ("formats", "| key | meaning |", "tile push"),
    ("game-data", "| `[pickups.NAME]`", "pickups"),
    ("game-data", "| `[props.NAME]`", "props"),
    ("text", "| `[font]`", "font headings"),
    ("prefabs", "| `[prefabs.NAME]`", "prefabs"),
    ("prefabs", "| `[[instances]]`", "instances"),
    ("prefabs", "| a key of `[overrides]`", "overrides"),
    ("formats", "| `[[lights]]`", "lights"),
    ("formats", "| `[[things]]`", "things on_wall"),
    ("formats", "| `[[emitters]]`", "emitters"),
    ("effects", "| a curve's key |", "curve"),
    ("effects", "An effect is a named preset", "effects"),
    ("effects", "| an emitter's key |", "emitters bursts"),
    ("effects", "| a range's key |", "emitters"),
    ("effects", "| key | value |", "effects"),
    ("effects", "| a curve's key |", "size speed direction rotation"),
    ("effects", "| a stop's key |", "colour"),
    ("saves", "| table of `saved_names`", "saved_names"),
];

/// One key of one variant of a record.
struct Key<'a> {
    owner: &'a str,
    name: &'a str,
    is_required: bool,
    schema: &'a Value,
}

fn find_keys<'a>(root: &'a Value, schema: &'a Value, owner: &'a str, keys: &mut Vec<Key<'a>>) {
    let target = schema["$ref"].as_str().and_then(|path| root.pointer(&path[1..]));
    let options = ["anyOf", "allOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    let entries = ["items", "additionalProperties"].into_iter().filter_map(|key| schema.get(key));
    options.chain(entries).chain(target).for_each(|inner| find_keys(root, inner, owner, keys));
    for (name, own) in schema["properties"].as_object().into_iter().flatten() {
        let is_required = schema["required"].as_array().unwrap().contains(&name.as_str().into());
        // A record that can hold others of its type is followed once.
        if !keys.iter().any(|key| key.owner == owner && std::ptr::eq(key.schema, own)) {
            keys.push(Key { owner, name, is_required, schema: own });
            find_keys(root, own, name, keys);
        }
    }
}

fn page(name: &str) -> String {
    let path = format!("{}/../../docs/{name}.md", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn paragraph(&(name, start, _): &Listing) -> String {
    let page = page(name);
    let found = page.split("\n\n").find(|paragraph| paragraph.starts_with(start));
    found.unwrap_or_else(|| panic!("nothing in {name}.md starts with {start}")).into()
}

/// Whether `text` gives `value`, as the manual spells such values.
fn gives(text: &str, value: &Value) -> bool {
    let words = || text.split(|it: char| !it.is_alphanumeric() && !"#.,_".contains(it));
    let has = |word: &str| words().any(|it| it.trim_end_matches('.').replace(',', "") == word);
    match value {
        Value::Array(values) => values.iter().all(|value| gives(text, value)),
        Value::String(colour) if colour == "#ffffff" => has("white"),
        Value::String(colour) if colour == "#000000" => has("black"),
        Value::String(word) => has(word),
        other => has(&other.to_string()),
    }
}

/// Everything that the manual gets wrong about the keys of `schema`.
fn mistakes(schema: &Value, listings: &[Listing], marks_required: bool) -> BTreeSet<String> {
    let (mut keys, mut mistakes) = (Vec::new(), BTreeSet::new());
    find_keys(schema, schema, "file", &mut keys);
    let lists = |listing: &Listing, owner: &str| listing.2.split(' ').any(|it| it == owner);
    let texts = BTreeMap::from_iter(listings.iter().map(|listing| (listing, paragraph(listing))));
    let pages = String::from_iter(listings.iter().map(|listing| page(listing.0)));
    // `words.rs` checks the table of words.
    for &Key { owner, name, is_required, schema } in
        keys.iter().filter(|key| !["words", "controls"].contains(&key.owner))
    {
        let own = texts.iter().filter(|(listing, _)| lists(listing, owner));
        let rows = own.flat_map(|(_, text)| text.split("\n|"));
        let rows = String::from_iter(rows.filter(|row| row.contains(&format!("`{name}`"))));
        // These depend on the built-in rules, and the manual says so.
        let is_inherited = ["player", "easy", "normal", "hard"].contains(&owner)
            || owner == "things" && rows.contains("the kind's");
        // The most that a type can hold is no limit worth giving.
        let is_own = |limit: &&Value| limit.as_i64().is_some_and(|it| it < i32::MAX.into());
        let limit = schema.get("maximum").filter(is_own);
        let mistake = match (schema.get("default"), limit) {
            _ if rows.is_empty() => "is not listed".into(),
            _ if marks_required && is_required && !rows.contains(&format!("**`{name}`**")) => {
                "is required, so it must be in bold".into()
            }
            (Some(default), _) if !is_inherited && !gives(&rows, default) => {
                format!("must give its default, {default}")
            }
            (_, Some(limit)) if !gives(&pages, limit) => format!("must give its limit, {limit}"),
            _ => continue,
        };
        mistakes.insert(format!("`{name}` of {owner} {mistake}"));
    }
    for (listing, text) in &texts {
        let own = || keys.iter().filter(|key| lists(listing, key.owner));
        let first_cells = text.lines().skip(2).filter_map(|row| row.split('|').nth(1));
        for name in first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)) {
            let is_known =
                |key: &Key<'_>| key.name == name || key.schema["anyOf"][0]["enum"][0] == name;
            if !name.starts_with('[') && !own().any(is_known) {
                mistakes.insert(format!("`{name}` under {} is no key", listing.1));
            }
        }
    }
    mistakes
}

#[test]
fn the_manual_lists_every_key_of_a_level_with_its_default_and_its_limit() {
    assert_eq!(mistakes(&level_schema(), LEVEL, true), BTreeSet::new());
}

#[test]
fn the_manual_lists_every_key_of_a_game_with_its_default_and_its_limit() {
    assert_eq!(mistakes(&game_schema(), GAME, false), BTreeSet::new());
}

#[test]
fn the_help_of_every_key_is_made_of_sentences() {
    for schema in [level_schema(), game_schema()] {
        let mut keys = Vec::new();
        find_keys(&schema, &schema, "file", &mut keys);
        assert!(keys.len() > 100);
        for Key { name, schema, .. } in keys {
            let help = schema["description"].as_str().unwrap();
            assert!(help.starts_with(char::is_uppercase) && help.ends_with('.'), "{name}: {help}");
        }
    }
}

#[test]
fn a_key_that_is_added_changed_or_removed_is_noticed() {
    let mut schema = level_schema();
    let keys = &mut schema["properties"]["lights"]["items"]["properties"];
    keys["glow"] = keys["shadows"].clone();
    keys["intensity"]["default"] = 254.into();
    keys["radius"]["maximum"] = 2049.into();
    keys.as_object_mut().unwrap().remove("period");
    let overrides = &mut schema["properties"]["instances"]["items"]["properties"]["overrides"];
    overrides["properties"]["lights"]["additionalProperties"] = true.into();
    let expected = [
        "`glow` of lights is not listed",
        "`intensity` of lights must give its default, 254",
        "`period` under | `[[lights]]` is no key",
        "`radius` of lights must give its limit, 2049",
    ];
    assert_eq!(Vec::from_iter(mistakes(&schema, LEVEL, true)), expected);
}
