//! The JSON Schema of any record, with which text editors complete and check a TOML file.
//!
//! It is draft 7, which editors know best. It has each key's type, range, default and help, but
//! not what depends on other keys or other files.

use serde_json::{Map, Value as Json, json};
use twinray_effects::limits::KEYS;
use twinray_level::limits::{MAX_SIDE, MAX_TEXT};
use twinray_level::record::{
    Amount, CurveKind, Number, Presence, Property, Reference, Reflect, Scope, Tag, ValueMut,
};

use super::indices::NAMED_LISTS;
use super::{EASES, Properties};

/// The schema of a file that has these `properties`.
pub(crate) fn schema(title: &str, properties: Properties) -> Json {
    let mut builder = SchemaBuilder::default();
    let mut schema = builder.table(properties, false);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = title.into();
    schema["definitions"] = builder.definitions.into();
    schema
}

#[derive(Default)]
struct SchemaBuilder {
    /// The records that have a tag. Each is given once, so that one can hold others of its type.
    definitions: Map<String, Json>,
}

impl SchemaBuilder {
    fn table(&mut self, properties: Properties, is_partial: bool) -> Json {
        let (mut keys, mut required) = (Map::new(), Vec::new());
        for (property, mut value) in properties {
            let mut schema = match (property.tag, value.value()) {
                (Some(Tag::Key), _) => continue,
                (Some(Tag::Word), ValueMut::Choice(choice)) => words(&[choice.word()]),
                _ => self.value(&property, &mut *value),
            };
            schema["description"] = property.help.into();
            match (property.presence, default(&mut *value)) {
                (Presence::Required, _) if !is_partial => required.push(property.key),
                (Presence::Optional, Some(default)) if !property.is_override => {
                    schema["default"] = default;
                }
                _ => {}
            }
            keys.insert(property.key.into(), schema);
        }
        json!({
            "type": "object",
            "properties": keys,
            "required": required,
            "additionalProperties": false,
        })
    }

    fn record(&mut self, record: &mut dyn Reflect, is_partial: bool) -> Json {
        let mut variants = Scope::file(None).variants(record);
        if variants.len() == 1 {
            return self.table(variants.remove(0).properties, is_partial);
        }
        let prefix = if is_partial { "Partial" } else { "" };
        let name = prefix.to_owned() + record.type_name().rsplit("::").next().unwrap_or_default();
        if !self.definitions.contains_key(&name) {
            self.definitions.insert(name.clone(), Json::Null);
            let tables = variants.into_iter().map(|it| self.table(it.properties, is_partial));
            let schema = json!({ "anyOf": Vec::from_iter(tables) });
            self.definitions.insert(name.clone(), schema);
        }
        // Draft 7 ignores whatever stands beside a `$ref`.
        json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] })
    }

    fn value(&mut self, property: &Property, value: &mut dyn Reflect) -> Json {
        let two = |each| json!({ "type": "array", "items": each, "minItems": 2, "maxItems": 2 });
        let [least, most] = property.count;
        let limited = |mut schema: Json, [lower, upper]: [&str; 2]| {
            if most < usize::MAX {
                (schema[lower], schema[upper]) = (least.into(), most.into());
            }
            schema
        };
        match value.value() {
            ValueMut::Flag(_) => json!({ "type": "boolean" }),
            ValueMut::Number(value) => number(property, value),
            ValueMut::Span([end, _]) => {
                json!({ "anyOf": [number(property, end), two(number(property, end))] })
            }
            // In a prefab, a cell may be west or north of the origin.
            ValueMut::Pair(pair) if property.reference == Some(Reference::Cell) => {
                two(number(&property.range(1 - MAX_SIDE..=MAX_SIDE - 1), &pair.x))
            }
            ValueMut::Pair(pair) => two(number(property, &pair.x)),
            ValueMut::Angle(_) if property.range.is_some() => number(property, &0),
            ValueMut::Angle(_) => number(&property.range(-512..=512), &0),
            ValueMut::Colour(_) => {
                json!({ "type": "string", "pattern": "^#([0-9a-fA-F]{3}){1,2}$" })
            }
            ValueMut::Text(_) if property.is_prose => {
                json!({ "type": "string", "maxLength": MAX_TEXT })
            }
            ValueMut::Text(_) => json!({ "type": "string" }),
            ValueMut::Operand(_) => json!({ "type": ["integer", "string"] }),
            ValueMut::Choice(choice) => words(choice.words()),
            ValueMut::Curve(curve) => {
                let keys = self.value(&property.entry().count(KEYS), &mut curve.keys);
                let names = words(&EASES.map(|(name, _)| name));
                let names = (property.curve == CurveKind::Ease).then_some(names);
                let forms = names.into_iter().chain([json!({ "type": "number" }), keys]);
                json!({ "anyOf": Vec::from_iter(forms) })
            }
            ValueMut::Gradient(gradient) => {
                self.value(&property.entry().count(KEYS), &mut gradient.stops)
            }
            ValueMut::Optional(optional) => {
                let mut inner = optional.blank_inner();
                let schema = self.value(property, property.start(&mut *inner, ""));
                match inner.value() {
                    ValueMut::Record(_) if schema["required"] == json!([]) => {
                        json!({ "anyOf": [schema, { "type": "boolean" }] })
                    }
                    ValueMut::Record(_) | ValueMut::Pair(_) => {
                        json!({ "anyOf": [schema, { "enum": [false] }] })
                    }
                    _ if property.is_override => json!({ "anyOf": [schema, { "enum": [false] }] }),
                    _ => schema,
                }
            }
            ValueMut::List(list) => {
                let each = self.value(&property.entry(), &mut *list.blank_entry());
                limited(json!({ "type": "array", "items": each }), ["minItems", "maxItems"])
            }
            ValueMut::Map(map) => {
                let each =
                    self.value(&property.entry(), property.start(&mut *map.blank_entry(), ""));
                let schema = json!({ "type": "object", "additionalProperties": each });
                limited(schema, ["minProperties", "maxProperties"])
            }
            ValueMut::Record(record) => {
                self.record(property.start(record, ""), property.is_partial)
            }
        }
    }
}

/// An editor offers the words as they are, and accepts them in any letter case, as the reader does.
fn words(words: &[&str]) -> Json {
    let either_case = |symbol: char| match symbol {
        'a'..='z' => format!("[{symbol}{}]", symbol.to_ascii_uppercase()),
        other => other.into(),
    };
    let pattern = format!("^({})$", String::from_iter(words.join("|").chars().map(either_case)));
    json!({ "anyOf": [{ "enum": words }, { "type": "string", "pattern": pattern }] })
}

fn number(property: &Property, number: &dyn Number) -> Json {
    let is_named = NAMED_LISTS.iter().any(|list| Some(list.0) == property.reference)
        || matches!(property.reference, Some(Reference::Subtitle | Reference::SoundName));
    let kind = match (is_named, number.is_decimal()) {
        (true, _) => json!(["string", "integer"]),
        (_, true) => json!("number"),
        _ => json!("integer"),
    };
    let [least, most] = property.range.unwrap_or(number.capacity()).map(amount);
    json!({ "type": kind, "minimum": least, "maximum": most })
}

fn amount(amount: Amount) -> Json {
    amount.to_string().parse().unwrap_or_default()
}

/// A default that is worth showing: one plain value.
fn default(value: &mut dyn Reflect) -> Option<Json> {
    Some(match value.value() {
        ValueMut::Flag(flag) => (*flag).into(),
        ValueMut::Number(number) => amount(number.get()),
        ValueMut::Span([least, most]) if least.get() == most.get() => amount(least.get()),
        ValueMut::Span(ends) => json!(ends.map(|end| amount(end.get()))),
        ValueMut::Pair(pair) => json!(pair.to_array()),
        ValueMut::Angle(angle) => angle.to_512ths().into(),
        ValueMut::Colour(colour) => format!("#{:06x}", colour.0).into(),
        ValueMut::Text(text) if !text.is_empty() => text.as_str().into(),
        ValueMut::Choice(choice) => choice.word().into(),
        _ => return None,
    })
}
