//! The parser of Tiled's JSON, which builds the same element tree as its XML.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::element::{Element, MAX_POINTS, check_size, is_attribute};

use crate::document::TextDocument;
use crate::error::{Error, Result};
use crate::import::json::RawJson;

/// The keys that are read besides those that XML has as attributes.
const KEYS: [&str; 15] = [
    "animation",
    "chunks",
    "data",
    "image",
    "layers",
    "object",
    "objects",
    "polygon",
    "polyline",
    "properties",
    "text",
    "tiles",
    "tileset",
    "tilesets",
    "transparentcolor",
];

/// A JSON value, with those of its members that may be read.
struct JsonNode<'a> {
    json: RawJson<'a>,
    members: BTreeMap<Cow<'a, str>, RawJson<'a>>,
}

impl<'a> JsonNode<'a> {
    fn new(json: RawJson<'a>) -> Self {
        let mut members = BTreeMap::new();
        members
            .extend(json.members().filter(|(key, _)| KEYS.contains(&&**key) || is_attribute(key)));
        Self { json, members }
    }

    fn get(&self, key: &str) -> RawJson<'a> {
        self.members.get(key).copied().unwrap_or_default()
    }
}

/// Reads a map, a tileset or a template as the tree that its XML would give. `count` is how many
/// elements the map's files have held so far.
pub(super) fn parse(document: &TextDocument<'_>, count: &mut usize) -> Result<Element> {
    let root = JsonNode::new(RawJson::root(document)?);
    // Files from before Tiled 1.0 do not say what they are.
    let kinds = [("layers", "map"), ("object", "template"), ("tilewidth", "tileset")];
    let Some((_, name)) = kinds.into_iter().find(|(key, _)| root.get(key).is_given()) else {
        return Ok(Element::default());
    };
    JsonReader { document, count }.element(name, &root, 1)
}

/// The state of converting one JSON file to elements.
struct JsonReader<'a> {
    document: &'a TextDocument<'a>,
    count: &'a mut usize,
}

/// A value as an attribute's text.
fn attribute(name: &str, value: RawJson<'_>) -> Option<String> {
    Some(match value.text() {
        "true" if name != "property" => "1".into(),
        "false" if name != "property" => "0".into(),
        _ => value.scalar()?.into(),
    })
}

/// The `points` attribute of a line. One that has no `x` and `y` is left for validation to report.
fn points(line: RawJson<'_>) -> String {
    let point = |point: RawJson<'_>| {
        let [x, y] = point.pick(["x", "y"]).map(|number| number.scalar().unwrap_or_default());
        format!("{},{}", x.trim(), y.trim())
    };
    match line.scalar() {
        Some(text) => text.into(),
        None => Vec::from_iter(line.items().take(MAX_POINTS).map(point)).join(" "),
    }
}

impl JsonReader<'_> {
    fn start(&mut self, name: &'static str, depth: usize) -> Result<Element> {
        *self.count += 1;
        check_size(depth, *self.count).map_err(|cause| Error::new(self.document.file, cause))?;
        Ok(Element::new(name))
    }

    fn element(
        &mut self,
        name: &'static str,
        node: &JsonNode<'_>,
        depth: usize,
    ) -> Result<Element> {
        let mut own = self.start(name, depth)?;
        own.offset = node.json.offset(self.document);
        for key in own.keys() {
            let json_key = match (name, key) {
                ("image", "source") => "image",
                ("image", "trans") => "transparentcolor",
                _ => key,
            };
            if let Some(text) = attribute(name, node.get(json_key)) {
                own.set(key, text);
            }
        }
        match (name, node.get("data")) {
            ("data" | "chunk", gids) if gids.is_array() => {
                // Other programs write their numbers as strings.
                own.text = gids.text()[1..gids.text().len() - 1].replace('"', "");
            }
            ("data" | "chunk", packed) => own.text = packed.scalar().unwrap_or_default().into(),
            ("polygon" | "polyline", _) => own.set("points", points(node.json)),
            _ => {}
        }
        self.add_children(&mut own, node, depth + 1)?;
        Ok(own.shrunk())
    }

    /// Some children are made of the element's own `node`, since JSON has no object for an image or
    /// for a layer's data.
    fn add_children(&mut self, own: &mut Element, node: &JsonNode<'_>, depth: usize) -> Result<()> {
        let (lists, members): (&[(&str, &'static str)], &[&'static str]) = match own.name {
            "map" => (&[("tilesets", "tileset"), ("layers", "layer")], &["properties"]),
            "group" => (&[("layers", "layer")], &[]),
            "template" => (&[], &["tileset", "object"]),
            "tileset" => (&[("tiles", "tile")], &[]),
            "tile" => (&[], &["animation", "properties"]),
            "animation" => (&[("", "frame")], &[]),
            "data" => (&[("chunks", "chunk")], &[]),
            "objectgroup" => (&[("objects", "object")], &[]),
            "object" => (&[], &["polygon", "polyline", "text", "properties"]),
            "properties" => (&[("", "property")], &[]),
            _ => (&[], &[]),
        };
        match own.name {
            "tileset" | "tile" if node.get("image").is_given() => {
                own.children.push(self.element("image", node, depth)?);
            }
            "layer" => own.children.push(self.element("data", node, depth)?),
            _ => {}
        }
        for &(key, name) in lists {
            let list = if key.is_empty() { node.json } else { node.get(key) };
            for child in list.items().map(JsonNode::new) {
                let name = if name == "layer" { self.layer_kind(&child)? } else { name };
                own.children.push(self.element(name, &child, depth)?);
            }
            // Before Tiled 1.2, properties and tiles were objects and not lists.
            for (key, value) in list.members() {
                let child = match name {
                    "tile" => self.element(name, &JsonNode::new(value), depth)?.with("id", key),
                    "property" => {
                        let value = attribute(name, value).unwrap_or_default();
                        self.start(name, depth)?.with("name", key).with("value", value)
                    }
                    _ => break,
                };
                own.children.push(child);
            }
        }
        for &name in members.iter().filter(|name| node.get(name).is_given()) {
            own.children.push(self.element(name, &JsonNode::new(node.get(name)), depth)?);
        }
        Ok(())
    }

    /// The name of the element that XML has for `layer`.
    fn layer_kind(&self, layer: &JsonNode<'_>) -> Result<&'static str> {
        let Some(kind) = layer.get("type").scalar() else {
            let cause = "a layer needs a type, such as tilelayer or objectgroup";
            return Err(layer.json.error(self.document, cause));
        };
        let kinds = ["objectgroup", "imagelayer", "group"];
        Ok(kinds.into_iter().find(|known| *known == kind).unwrap_or("layer"))
    }
}
