//! The element tree of a Tiled file, and the XML parser that builds it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::str::FromStr;
use std::sync::LazyLock;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use twinray_level::limits::MAX_WAYPOINTS;

use crate::document::TextDocument;
use crate::error::{Error, Result};

/// How deep elements may nest. Groups are visited by recursion.
pub(super) const MAX_DEPTH: usize = 64;
/// Elements in a map and the files that it names.
pub(super) const MAX_ELEMENTS: usize = 500_000;
/// One more than a line can use, so that a longer line can be told from one at the limit.
pub(super) const MAX_POINTS: usize = MAX_WAYPOINTS + 1;

const LAYERS: &str = "layer objectgroup imagelayer group tileset properties";
const LAYER: &str = "name class width height visible offsetx offsety opacity tintcolor";

/// Each element that is kept, with the attributes and the children that are kept in it.
const SCHEMA: [(&str, &str, &str); 18] = [
    (
        "map",
        "orientation width height tilewidth tileheight infinite hexsidelength staggeraxis",
        LAYERS,
    ),
    ("template", "", "tileset object"),
    (
        "tileset",
        "firstgid source name tilewidth tileheight margin spacing objectalignment",
        "image tile",
    ),
    ("image", "source trans", ""),
    ("tile", "id type class x y width height", "image animation properties"),
    ("animation", "", "frame"),
    ("frame", "tileid duration", ""),
    ("group", LAYER, "layer objectgroup imagelayer group"),
    ("layer", LAYER, "data"),
    ("objectgroup", LAYER, "object"),
    ("imagelayer", LAYER, ""),
    ("data", "encoding compression", "chunk"),
    ("chunk", "x y width height", ""),
    (
        "object",
        "id gid name type class x y width height rotation template",
        "polygon polyline text properties",
    ),
    ("polygon", "points", ""),
    ("polyline", "points", ""),
    ("text", "", ""),
    ("properties", "", "property"),
];
/// A property of a class type has members, which are not used.
const PROPERTY: (&str, &str, &str) = ("property", "name value", "");

/// An element of a Tiled file, with only the attributes and children that Twinray uses.
#[derive(Default)]
pub(super) struct Element {
    pub(super) name: &'static str,
    /// Where it begins in its file.
    pub(super) offset: Option<usize>,
    pub(super) attributes: Vec<(&'static str, Box<str>)>,
    pub(super) children: Vec<Element>,
    /// The tiles of `data` or a `chunk`, in their encoding.
    pub(super) text: String,
}

fn schema(name: &str) -> Option<(&'static str, &'static str, &'static str)> {
    SCHEMA.into_iter().chain([PROPERTY]).find(|entry| entry.0 == name)
}

/// Whether any element keeps an attribute called `key`.
pub(super) fn is_attribute(key: &str) -> bool {
    static KEYS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        SCHEMA.into_iter().chain([PROPERTY]).flat_map(|entry| entry.1.split(' ')).collect()
    });
    KEYS.contains(key)
}

impl Element {
    pub(super) fn new(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }

    /// The names of the attributes that it keeps.
    pub(super) fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        schema(self.name).map_or("", |entry| entry.1).split_ascii_whitespace()
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| *own == key).map(|(_, value)| &**value)
    }

    /// The attribute `key`, or an empty string.
    pub(super) fn string(&self, key: &str) -> &str {
        self.get(key).unwrap_or_default()
    }

    /// The attribute `key` as a number, or 0. Validation has checked its range.
    pub(super) fn number<T: FromStr + Default>(&self, key: &str) -> T {
        self.string(key).parse().unwrap_or_default()
    }

    /// The children called `name`.
    pub(super) fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The last child called `name`.
    pub(super) fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().rfind(|child| child.name == name)
    }

    /// The names and values of its custom properties.
    pub(super) fn properties(&self) -> BTreeMap<&str, &str> {
        let properties = self.child("properties").into_iter().flat_map(|list| &list.children);
        properties.map(|property| (property.string("name"), property.string("value"))).collect()
    }

    pub(super) fn set(&mut self, key: &'static str, value: impl Display) {
        self.remove(key);
        self.attributes.push((key, value.to_string().into()));
    }

    pub(super) fn with(mut self, key: &'static str, value: impl Display) -> Self {
        self.set(key, value);
        self
    }

    pub(super) fn remove(&mut self, key: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(own, _)| *own == key)?;
        Some(self.attributes.remove(index).1.into())
    }

    /// Frees its spare capacity, which would otherwise be most of a large tree's memory.
    pub(super) fn shrunk(mut self) -> Self {
        self.attributes.shrink_to_fit();
        self.children.shrink_to_fit();
        self
    }

    pub(super) fn error(&self, document: &TextDocument<'_>, cause: impl Display) -> Error {
        match self.offset {
            Some(offset) => document.error(offset, cause),
            None => Error::new(document.file, cause),
        }
    }

    /// Reads the root element of an XML file. `count` is how many elements the map's files have
    /// held so far.
    pub(super) fn parse(document: &TextDocument<'_>, count: &mut usize) -> Result<Self> {
        let mut reader = Reader::from_str(&document.text);
        reader.config_mut().expand_empty_elements = true;
        let mut open = Vec::<Self>::new();
        loop {
            let offset = reader.buffer_position() as usize;
            let broken = |cause: &dyn Display| {
                document.error(offset, format_args!("this is not well-formed XML: {cause}"))
            };
            match (reader.read_event().map_err(|cause| broken(&cause))?, open.last_mut()) {
                (Event::Start(tag), parent) => {
                    let child = Self::start(&tag, parent).map_err(|cause| broken(&cause))?;
                    match child {
                        Some(child) => open.push(Self { offset: Some(offset), ..child }),
                        None => {
                            reader.read_to_end(tag.name()).map_err(|cause| broken(&cause))?;
                        }
                    }
                }
                (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                    (Some(child), Some(parent)) => {
                        parent.children.push(child.shrunk());
                        *count += 1;
                    }
                    (root, _) => return Ok(root.unwrap_or_default()),
                },
                (Event::Text(text), Some(parent)) => parent.add_text(&text),
                (Event::CData(text), Some(parent)) => parent.add_text(&text),
                (Event::Eof, None) => return Ok(Self::default()),
                (Event::Eof, _) => return Err(document.error(offset, "the file is cut short")),
                _ => {}
            }
            check_size(open.len(), *count).map_err(|cause| document.error(offset, cause))?;
        }
    }

    /// The element that `tag` opens, if it is kept.
    fn start(tag: &BytesStart<'_>, parent: Option<&mut Self>) -> quick_xml::Result<Option<Self>> {
        let name = String::from_utf8_lossy(tag.local_name().into_inner());
        if let Some(parent) = parent {
            // The oldest encoding has an element for each cell.
            if name == "tile" && parent.holds_tiles() {
                let mut attributes = tag.attributes();
                let mut attributes = attributes.with_checks(false).flatten();
                let gid = attributes.find(|attribute| attribute.key.as_ref() == b"gid");
                parent.add_text(gid.as_ref().map_or(b"0", |gid| &gid.value));
                parent.text.push(',');
                return Ok(None);
            }
            let children = schema(parent.name).map_or("", |entry| entry.2);
            if !children.split(' ').any(|child| child == name) {
                return Ok(None);
            }
        }
        let Some((name, ..)) = schema(&name) else { return Ok(None) };
        let mut element = Self::new(name);
        // The check for repeats takes quadratic time.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            if let Some(key) = element.keys().find(|key| key.as_bytes() == attribute.key.as_ref()) {
                element.set(key, attribute.normalized_value(XmlVersion::Implicit1_0)?);
            }
        }
        Ok(Some(element))
    }

    pub(super) fn holds_tiles(&self) -> bool {
        matches!(self.name, "data" | "chunk")
    }

    fn add_text(&mut self, text: &[u8]) {
        if self.holds_tiles() {
            self.text.push_str(&String::from_utf8_lossy(text));
        }
    }

    /// The bytes of text in its attributes and in those of all that it holds.
    pub(super) fn text_size(&self) -> usize {
        let own = self.attributes.iter().map(|(key, value)| key.len() + value.len());
        own.chain(self.children.iter().map(Self::text_size)).sum()
    }
}

/// Whether a file may have `count` elements, and one at `depth`.
pub(super) fn check_size(depth: usize, count: usize) -> Result<(), String> {
    if depth > MAX_DEPTH {
        Err(format!("groups are nested more than {MAX_DEPTH} deep, which is the limit"))
    } else if count > MAX_ELEMENTS {
        Err(format!("the map has more than {MAX_ELEMENTS} parts, which is the limit"))
    } else {
        Ok(())
    }
}
