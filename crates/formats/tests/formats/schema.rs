//! The JSON Schemas, tried on real files with a validator that knows only the keywords they use.

use serde_json::{Value, json};
use twinray_formats::{builtin_rules, game_schema, level_schema, level_to_toml};

use crate::folder::{MINIMAL_LEVEL, TempGame, load_all};
use crate::rules::{HEAD, RULES, game};
use crate::script::SCRIPT;

/// Whether `value` fits `schema`, as draft 7 defines that. Any other keyword is a panic.
fn fits(root: &Value, schema: &Value, value: &Value) -> bool {
    let fits = |schema: &Value, value: &Value| fits(root, schema, value);
    schema.as_object().unwrap().iter().all(|(keyword, rule)| {
        let (options, limit) = (rule.as_array().map_or(&[][..], |all| all), rule.as_f64());
        let mut entries = value.as_object().into_iter().flatten();
        let size = |count: Option<usize>| count.map(|count| count as f64);
        let measure = match keyword.get(3..).unwrap_or_default() {
            "imum" => value.as_f64(),
            "Items" => size(value.as_array().map(Vec::len)),
            "Length" => size(value.as_str().map(|text| text.chars().count())),
            _ => size(value.as_object().map(|table| table.len())),
        };
        match &**keyword {
            "$schema" | "title" | "description" | "default" | "definitions" => true,
            "$ref" => fits(root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), value),
            "type" => options.iter().chain([rule]).any(|name| has_type(value, name)),
            "enum" => options.contains(value),
            "anyOf" => options.iter().any(|option| fits(option, value)),
            "allOf" => options.iter().all(|option| fits(option, value)),
            "minimum" | "minItems" | "minLength" | "minProperties" => {
                measure.is_none() || measure >= limit
            }
            "maximum" | "maxItems" | "maxLength" | "maxProperties" => measure <= limit,
            "items" => value.as_array().into_iter().flatten().all(|entry| fits(rule, entry)),
            "required" => {
                !value.is_object()
                    || options.iter().all(|key| value.get(key.as_str().unwrap()).is_some())
            }
            "properties" => entries.all(|(key, own)| rule.get(key).is_none_or(|it| fits(it, own))),
            "propertyNames" => entries.all(|(key, _)| fits(rule, &json!(key))),
            "additionalProperties" => entries
                .filter(|(key, _)| schema["properties"].get(key).is_none())
                .all(|(_, own)| rule.is_object() && fits(rule, own)),
            "pattern" if rule == "^#([0-9a-fA-F]{3}){1,2}$" => value.as_str().is_none_or(|text| {
                let digits = text.strip_prefix('#').unwrap_or_default();
                [3, 6].contains(&digits.len()) && digits.chars().all(|it| it.is_ascii_hexdigit())
            }),
            // The only other pattern is a choice of words, such as `^([oO][nN]|[oO][fF][fF])$`.
            "pattern" => value.as_str().is_none_or(|text| {
                let is_noise = |it: char| it.is_ascii_uppercase() || "^$()[]".contains(it);
                let words = rule.as_str().unwrap().replace(is_noise, "");
                words.split('|').any(|word| word.eq_ignore_ascii_case(text))
            }),
            other => panic!("the keyword {other} is new; teach it to this validator"),
        }
    })
}

fn has_type(value: &Value, name: &Value) -> bool {
    match name.as_str() {
        Some("boolean") => value.is_boolean(),
        Some("integer") => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        Some("number") => value.is_number(),
        Some("string") => value.is_string(),
        Some("array") => value.is_array(),
        Some("object") => value.is_object(),
        _ => false,
    }
}

pub(crate) fn accepts(schema: &Value, text: &str) -> bool {
    fits(schema, schema, &toml::from_str(text).unwrap())
}

fn built_in(file: &str) -> &'static str {
    str::from_utf8(twinray_assets::file(file).unwrap()).unwrap()
}

#[test]
fn the_samples_and_the_demo_fit_their_schemas() {
    let (levels, games) = (level_schema(), game_schema());
    for text in [MINIMAL_LEVEL, SCRIPT, include_str!("../samples/level-v1.toml")] {
        assert!(accepts(&levels, text), "{text}");
    }
    for loaded in load_all(None).unwrap() {
        assert!(accepts(&levels, built_in(&format!("levels/{}", loaded.file))), "{}", loaded.file);
    }
    for text in [HEAD, RULES, built_in("game.toml")] {
        assert!(accepts(&games, text), "{text}");
    }
}

#[test]
fn any_level_that_is_written_fits_the_schema() {
    let (schema, rules) = (level_schema(), builtin_rules());
    proptest::proptest!(proptest::prelude::ProptestConfig::with_cases(40), |(level in crate::arbitrary::level())| {
        let text = level_to_toml(&level, &rules, None);
        proptest::prop_assert!(accepts(&schema, &text), "{}", text);
    });
}

#[test]
fn the_schemas_refuse_mistakes_that_the_reader_refuses() {
    let (schema, folder) = (level_schema(), TempGame::with_sample_art());
    for mistake in [
        "skye = 'night'",
        "fog = {}",
        "fog = { end = 0 }",
        "fog = { end = 9.5 }",
        "floor_colour = 'red'",
        "lighting.mode = 'bakd'",
        "legend.ab = {}",
        "legend.a = { open = 1 }",
        "legend.a = { wall = 'brick', door = 'door' }",
        "things = [{ sprite = 'key', x = 96 }]",
        "things = [{ sprite = 'key', x = 96, y = 96, scale = 0 }]",
        "things = [{ sprite = 'key', x = 96, y = 96, opacity = 256 }]",
        "dialogs.a.pages = []",
        "triggers = [{ when = 'kill_all', cell = [1, 1] }]",
        "cutscenes = [{ commands = [{ tick = 0, do = 'wait' }] }]",
    ] {
        let text = format!("{MINIMAL_LEVEL}{mistake}");
        assert!(!accepts(&schema, &text) && folder.level(&text).is_err(), "{mistake}");
    }
    let schema = game_schema();
    for mistake in [
        "enemies.hound.helth = 1",
        "enemies.hound.speed = 16.5",
        "enemies.a.attacks = [{ range = 1 }]",
        "pickups.key.sight = 1",
        "weapons.pistol.attack.damage = [1, 2, 3]",
        "effects.a.emitters = [{ sprite = 'spark', effects = [{}] }]",
    ] {
        let text = format!("{HEAD}{mistake}");
        assert!(!accepts(&schema, &text) && game(&text, "").load("").is_err(), "{mistake}");
    }
}
