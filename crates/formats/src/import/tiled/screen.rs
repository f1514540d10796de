//! Makes a Tiled file safe and acceptable to the `tiled` crate.
//!
//! The crate trusts what it reads: it allocates by declared counts, unpacks without end, indexes a
//! short layer, and follows a template that names itself. It also refuses much that Tiled writes or
//! once wrote: JSON, an element for each cell, a tileset with no count, and an unset colour. So it
//! sees only the tree that is left here, in which every number and size has been checked.

use std::fmt::Display;

use twinray_level::limits::MAX_SIDE;

use super::data::{self, HEXAGON_BIT};
use super::element::Element;
use super::words;
use crate::document::Document;
use crate::error::{Result, quoted};
use crate::import::draft::grid_size;
use crate::import::finder::portable;

/// Cells in all the layers: sixteen of the largest.
pub(super) const MAX_CELLS: i64 = 16 * (MAX_SIDE as i64).pow(2);
const MAX_OBJECTS: usize = 65_536;
const MAX_LAYERS: usize = 1024;
const MAX_TILESETS: usize = 256;
/// Any size or coordinate, either way from 0. Sums of a few of them fit 32 bits.
const MAX_NUMBER: i64 = 1 << 24;
/// What an object can have of its template, which is copied into each one that uses it.
const MAX_POINTS: usize = 64;
const MAX_PROPERTIES: usize = 16;
const MAX_TEXT: usize = 100;
/// The side of the blocks in which the crate keeps an infinite map.
const BLOCK: i64 = 16;

/// What a map and the files that it names have held so far.
#[derive(Default)]
pub(super) struct Tally {
    cells: i64,
    objects: usize,
    layers: usize,
    tilesets: usize,
}

pub(super) struct Screen<'a> {
    document: &'a Document<'a>,
    tally: &'a mut Tally,
    /// The size of a map that is not infinite.
    size: Option<[i64; 2]>,
    in_template: bool,
}

impl<'a> Screen<'a> {
    pub(super) fn run(
        document: &'a Document<'a>,
        tally: &'a mut Tally,
        root: &mut Element,
    ) -> Result<()> {
        Self { document, tally, size: None, in_template: root.name == "template" }.visit(root)
    }

    fn visit(&mut self, element: &mut Element) -> Result<()> {
        self.check_attributes(element)?;
        match element.name {
            "map" => self.map(element)?,
            "template" => element.children.sort_by_key(|child| child.name != "tileset"),
            "tileset" => self.tileset(element)?,
            "image" => fill(element, &[("source", ""), ("width", "0"), ("height", "0")]),
            "tile" => fill(element, &[("id", "0")]),
            "frame" => fill(element, &[("tileid", "0"), ("duration", "0")]),
            "layer" | "objectgroup" | "imagelayer" | "group" => {
                self.tally.layers += 1;
                self.limit(element, self.tally.layers, MAX_LAYERS, "layers")?;
            }
            "object" => self.object(element)?,
            "properties" => properties(element),
            _ => {}
        }
        if element.name == "layer" {
            return self.layer(element);
        }
        element.children.iter_mut().try_for_each(|child| self.visit(child))?;
        if element.name == "map" {
            // A tile is looked for in the last tileset that begins at or before it. The one that is
            // added catches the tiles that have none, which would otherwise vanish.
            let mut spare = Element::new("tileset");
            self.tileset(&mut spare)?;
            element.children.insert(0, spare);
            let first = |child: &Element| whole(child, "firstgid").unwrap_or(i64::MAX);
            element.children.sort_by_key(first);
        }
        Ok(())
    }

    fn limit<T: PartialOrd + Display>(
        &self,
        at: &Element,
        count: T,
        most: T,
        what: &str,
    ) -> Result<()> {
        if count <= most {
            return Ok(());
        }
        Err(at.error(
            self.document,
            format!("the map has more than {most} {what}, which is the limit"),
        ))
    }

    /// Checks the numbers, and gives each attribute the spelling that the crate reads.
    fn check_attributes(&self, element: &mut Element) -> Result<()> {
        for (key, value) in std::mem::take(&mut element.attributes) {
            let is_real = element.name == "object" && key != "id" && key != "gid"
                || key.starts_with("offset");
            let value = match key {
                "source" | "template" => portable(&value),
                "points" => points(&value),
                "trans" if value.parse::<tiled::Color>().is_err() => continue,
                "visible" | "infinite" => u8::from(matches!(&*value, "1" | "true")).to_string(),
                "name" | "type" | "class" | "value" | "trans" | "encoding" | "compression"
                | "orientation" | "staggeraxis" | "objectalignment" => {
                    value.chars().take(MAX_TEXT).collect()
                }
                _ => {
                    let (least, most) = match key {
                        "gid" => (i32::MIN.into(), u32::MAX.into()),
                        "id" | "firstgid" | "tileid" | "duration" => (0, u32::MAX.into()),
                        _ if is_real || matches!(key, "x" | "y") => (-MAX_NUMBER, MAX_NUMBER),
                        _ => (0, MAX_NUMBER),
                    };
                    let number = value.trim().parse::<f64>().ok();
                    match number.filter(|number| (least as f64..=most as f64).contains(number)) {
                        Some(number) if is_real => number.to_string(),
                        Some(number) if key == "gid" => {
                            (number as i64 as u32 & !HEXAGON_BIT).to_string()
                        }
                        Some(number) => (number as i64).to_string(),
                        None => {
                            let (name, value) = (element.name, quoted(&value));
                            let cause = format!(
                                "the {name} has {key} {value}; it must be from {least} to {most}"
                            );
                            return Err(element.error(self.document, cause));
                        }
                    }
                }
            };
            // With a template, the crate reads only the older of the two names.
            element.attributes.insert(if key == "class" { "type" } else { key }, value);
        }
        Ok(())
    }

    fn map(&mut self, map: &mut Element) -> Result<()> {
        fill(
            map,
            &[("version", ""), ("orientation", "orthogonal"), ("width", "0"), ("height", "0")],
        );
        if ["tilewidth", "tileheight"].iter().any(|key| whole(map, key).unwrap_or(0) == 0) {
            return Err(
                map.error(self.document, "the map needs a tilewidth and a tileheight above 0")
            );
        }
        if map.get("infinite") != Some("1") {
            let [width, height] = ["width", "height"].map(|key| whole(map, key).unwrap_or(0));
            grid_size(self.document.file, width as u64, height as u64)?;
            self.size = Some([width, height]);
        }
        Ok(())
    }

    fn tileset(&mut self, tileset: &mut Element) -> Result<()> {
        fill(tileset, &[("firstgid", "1")]);
        if tileset.get("source").is_some() {
            tileset.children.clear();
        } else {
            // Tiled too counts the tiles by the picture, whatever the file says.
            fill(
                tileset,
                &[("tilecount", "0"), ("columns", "0"), ("tilewidth", "1"), ("tileheight", "1")],
            );
        }
        self.tally.tilesets += usize::from(!self.in_template);
        // One that is in a file of its own is met twice.
        self.limit(tileset, self.tally.tilesets / 2, MAX_TILESETS, "tilesets")
    }

    fn object(&mut self, object: &mut Element) -> Result<()> {
        if self.in_template {
            object.attributes.remove("template");
        }
        let is_line = |child: &Element| matches!(child.name, "polygon" | "polyline");
        object.children.retain(|child| !is_line(child) || child.get("points").is_some());
        self.tally.objects += 1;
        self.limit(object, self.tally.objects, MAX_OBJECTS, "objects")
    }

    fn layer(&mut self, layer: &mut Element) -> Result<()> {
        let name = quoted(layer.get("name").unwrap_or_default());
        let [width, height] = self.size.unwrap_or_default();
        fill(layer, &[("width", &width.to_string()), ("height", &height.to_string())]);
        let size = ["width", "height"].map(|key| whole(layer, key).unwrap_or(0));
        layer.children.truncate(1);
        for data in &mut layer.children {
            let how = ["encoding", "compression"]
                .map(|key| data.attributes.remove(key).unwrap_or_default());
            data.set("encoding", "base64");
            if self.size.is_some() {
                data.children.clear();
                self.unpack(data, &name, &how, size, size[0] * size[1])?;
                continue;
            }
            if !data.text.trim().is_empty() {
                let cause = format!("the layer {name} is not in chunks, but the map is infinite");
                return Err(data.error(self.document, cause));
            }
            for chunk in &mut data.children {
                self.check_attributes(chunk)?;
                fill(chunk, &[("x", "0"), ("y", "0"), ("width", "0"), ("height", "0")]);
                let [x, y, width, height] =
                    ["x", "y", "width", "height"].map(|key| whole(chunk, key).unwrap_or(0));
                let blocks = |start: i64, length: i64| {
                    (start.rem_euclid(BLOCK) + length.max(1) - 1) / BLOCK + 1
                };
                let cost = blocks(x, width) * blocks(y, height) * BLOCK * BLOCK;
                self.unpack(chunk, &name, &how, [width, height], cost)?;
            }
        }
        Ok(())
    }

    /// `cost` is how many cells the crate will keep for it.
    fn unpack(
        &mut self,
        tiles: &mut Element,
        layer: &str,
        how: &[String; 2],
        size: [i64; 2],
        cost: i64,
    ) -> Result<()> {
        self.tally.cells += cost.max(size[0]).max(size[1]);
        self.limit(tiles, self.tally.cells, MAX_CELLS, "cells in all its layers")?;
        let text = data::unpack(&tiles.text, &how[0], &how[1], (size[0] * size[1]) as usize);
        tiles.text =
            text.map_err(|cause| tiles.error(self.document, format!("the layer {layer} {cause}")))?;
        Ok(())
    }
}

/// An attribute that has been checked.
fn whole(element: &Element, key: &str) -> Option<i64> {
    element.get(key)?.parse().ok()
}

/// Gives `element` each attribute that it lacks.
fn fill(element: &mut Element, usual: &[(&'static str, &str)]) {
    for &(key, value) in usual {
        element.attributes.entry(key).or_insert_with(|| value.into());
    }
}

/// The first few points that can be read, and at least one.
fn points(text: &str) -> String {
    let is_number =
        |text: &str| text.parse::<f32>().is_ok_and(|number| number.abs() <= MAX_NUMBER as f32);
    let is_point =
        |point: &&str| point.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y));
    let points: Vec<&str> =
        text.split_ascii_whitespace().filter(is_point).take(MAX_POINTS).collect();
    if points.is_empty() { "0,0".into() } else { points.join(" ") }
}

/// Keeps those that may mean something. Having lost their types, they are all text.
fn properties(list: &mut Element) {
    list.children.retain(|property| match (property.get("name"), property.get("value")) {
        (Some(name), Some(value)) => words::is_understood(name, value),
        _ => false,
    });
    list.children.truncate(MAX_PROPERTIES);
}
