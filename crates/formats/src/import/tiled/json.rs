//! Tiled's JSON, which says what its XML does in a slightly different shape.

use std::fmt::Write;

use serde_json::Value;

use super::element::{Element, check_size};
use crate::document::Document;
use crate::error::{Error, Result};

/// Reads a map, a tileset or a template as the tree that its XML would give.
pub(super) fn parse(document: &Document<'_>) -> Result<Element> {
    let root: Value = serde_json::from_str(&document.text).map_err(|cause| {
        let place = format!("{}:{}:{}", document.file, cause.line(), cause.column());
        let cause = cause.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        Error::new(place, format_args!("this is not well-formed JSON: {cause}"))
    })?;
    // Files from before Tiled 1.0 do not say what they are.
    let kinds = [("layers", "map"), ("object", "template"), ("tilewidth", "tileset")];
    let Some((_, name)) = kinds.into_iter().find(|(key, _)| root.get(key).is_some()) else {
        return Ok(Element::default());
    };
    element(name, &root, 1, &mut 0).map_err(|cause| Error::new(document.file, cause))
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(flag) => Some(u8::from(*flag).to_string()),
        _ => None,
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn element(
    name: &'static str,
    value: &Value,
    depth: usize,
    count: &mut usize,
) -> Result<Element, String> {
    *count += 1;
    check_size(depth, *count)?;
    let mut own = Element::new(name);
    for key in own.keys() {
        let spelt = match (name, key) {
            ("image", "source") => "image",
            ("image", "trans") => "transparentcolor",
            _ => key,
        };
        own.attributes.extend(scalar(&value[spelt]).map(|text| (key, text)));
    }
    match (name, &value["data"]) {
        ("data" | "chunk", Value::String(text)) => own.text.clone_from(text),
        ("data" | "chunk", Value::Array(gids)) => {
            gids.iter().try_for_each(|gid| write!(own.text, "{gid},")).ok();
            // Other programs write their numbers as floats or as strings.
            own.text = own.text.replace('"', "").replace(".0,", ",");
        }
        ("polygon" | "polyline", _) => {
            let points = list(value).iter().map(|point| format!("{},{}", point["x"], point["y"]));
            own.set("points", points.collect::<Vec<_>>().join(" "));
        }
        ("property", _) if value["value"].is_boolean() => own.set("value", &value["value"]),
        _ => {}
    }
    for (name, child) in children(name, value) {
        own.children.push(element(name, child, depth + 1, count)?);
    }
    // Before Tiled 1.2, properties and tiles were objects and not lists.
    let entries = |value: &'_ Value| value.as_object().cloned().into_iter().flatten();
    match name {
        "properties" => {
            for (key, value) in entries(value) {
                let property = serde_json::json!({ "name": key, "value": value });
                own.children.push(element("property", &property, depth + 1, count)?);
            }
        }
        "tileset" => {
            for (id, tile) in entries(&value["tiles"]) {
                let mut tile = element("tile", &tile, depth + 1, count)?;
                tile.set("id", id);
                own.children.push(tile);
            }
        }
        _ => {}
    }
    Ok(own)
}

/// The values that are the children of the element `name`. Some are the element's own value, since
/// JSON has no object for an image or for a layer's data.
fn children<'a>(name: &str, value: &'a Value) -> Vec<(&'static str, &'a Value)> {
    let each = |child, values: &'a Value| list(values).iter().map(move |value| (child, value));
    let member = |key: &'static str| value.get(key).map(|member| (key, member));
    let image = value.get("image").map(|_| ("image", value));
    let layers = list(&value["layers"]).iter().filter_map(|layer| {
        let kinds = ["objectgroup", "imagelayer", "group"];
        let kind = layer["type"].as_str()?;
        Some((kinds.into_iter().find(|known| *known == kind).unwrap_or("layer"), layer))
    });
    match name {
        "map" => {
            each("tileset", &value["tilesets"]).chain(layers).chain(member("properties")).collect()
        }
        "group" => layers.collect(),
        "template" => ["tileset", "object"].into_iter().filter_map(member).collect(),
        "tileset" => image.into_iter().chain(each("tile", &value["tiles"])).collect(),
        "tile" => ["animation", "properties"].into_iter().filter_map(member).chain(image).collect(),
        "animation" => each("frame", value).collect(),
        "layer" => vec![("data", value)],
        "data" => each("chunk", &value["chunks"]).collect(),
        "objectgroup" => each("object", &value["objects"]).collect(),
        "object" => {
            ["polygon", "polyline", "text", "properties"].into_iter().filter_map(member).collect()
        }
        "properties" => each("property", value).collect(),
        _ => Vec::new(),
    }
}
