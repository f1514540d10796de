//! Validation of a Tiled file's tree.
//!
//! It checks every number and count against its limit, gives each attribute one spelling, and takes
//! the layers' tiles out of the tree. What reads the tree afterwards cannot fail.

use glam::IVec2;

use super::data;
use super::element::{Element, MAX_POINTS};
use super::gids::{BLOCK, Gids};
use crate::document::TextDocument;
use crate::error::{Result, quoted, suggestion};
use crate::import::keywords::{self, MAX_PROPERTIES, MAX_TEXT};
use crate::import::layered::image_ops::parse_colour;
use crate::import::layered::layers::{MAX_CELLS, MAX_LAYERS, MAX_NUMBER, MAX_OBJECTS};
use crate::import::level_builder::grid_size;
use crate::import::resolver::portable;
use crate::import::warnings::ImportWarnings;

const MAX_TILESETS: usize = 256;
/// Tiles that have a class, a property, an image or an animation of their own.
const MAX_DESCRIBED: usize = 131_072;
/// The values that an attribute may have, where they are few.
const CHOICES: [(&str, &str); 3] = [
    ("orientation", "orthogonal isometric staggered hexagonal oblique"),
    ("staggeraxis", "x y"),
    (
        "objectalignment",
        "unspecified topleft top topright left center right bottomleft bottom bottomright",
    ),
];

/// The running totals for a map and the files that it names, and the tiles of its layers.
#[derive(Default)]
pub(super) struct MapTotals {
    /// The tiles of each layer, by the `id` that the layer is given here.
    pub(super) gids: Vec<Gids>,
    pub(super) elements: usize,

    cells: i64,
    objects: usize,
    layers: usize,
    tilesets: usize,
    described_tiles: usize,
}

/// The validator of one Tiled file.
pub(super) struct TiledValidator<'a> {
    document: &'a TextDocument<'a>,
    totals: &'a mut MapTotals,
    warnings: &'a mut ImportWarnings,
    /// The size of a map that is not infinite.
    size: Option<[i64; 2]>,
    in_template: bool,
}

impl<'a> TiledValidator<'a> {
    pub(super) fn run(
        document: &'a TextDocument<'a>,
        totals: &'a mut MapTotals,
        warnings: &'a mut ImportWarnings,
        root: &mut Element,
    ) -> Result<()> {
        Self { document, totals, warnings, size: None, in_template: root.name == "template" }
            .visit(root)
    }

    fn visit(&mut self, element: &mut Element) -> Result<()> {
        self.check_attributes(element)?;
        match element.name {
            "map" => self.map(element)?,
            "tileset" => self.tileset(element)?,
            "tile" => {
                self.totals.described_tiles += 1;
                self.limit(element, self.totals.described_tiles, MAX_DESCRIBED, "described tiles")?;
            }
            "layer" | "objectgroup" | "imagelayer" | "group" => {
                self.totals.layers += 1;
                self.limit(element, self.totals.layers, MAX_LAYERS, "layers")?;
            }
            "object" => self.object(element)?,
            "properties" => filter_properties(element),
            _ => {}
        }
        if element.name == "layer" {
            return self.layer(element);
        }
        element.children.iter_mut().try_for_each(|child| self.visit(child))
    }

    fn limit(&self, at: &Element, count: usize, most: usize, what: &str) -> Result<()> {
        let cause = format_args!("the map has more than {most} {what}, which is the limit");
        if count <= most { Ok(()) } else { Err(at.error(self.document, cause)) }
    }

    /// Checks the numbers, and gives each attribute one spelling.
    fn check_attributes(&self, element: &mut Element) -> Result<()> {
        for (key, value) in std::mem::take(&mut element.attributes) {
            let is_real = element.name == "object" && key != "id" && key != "gid"
                || key.starts_with("offset");
            let value: String = match key {
                "source" | "template" => portable(&value),
                "points" => points(&value).0,
                "trans" | "tintcolor" if parse_colour(&value).is_none() => continue,
                "opacity" => match value.trim().parse::<f32>() {
                    Ok(opacity) if (0.0..=1.0).contains(&opacity) => opacity.to_string(),
                    _ => continue,
                },
                "visible" | "infinite" => u8::from(matches!(&*value, "1" | "true")).to_string(),
                "name" | "type" | "class" | "value" | "trans" | "tintcolor" | "encoding"
                | "compression" => value.chars().take(MAX_TEXT).collect(),
                _ if let Some((_, choices)) = CHOICES.iter().find(|(own, _)| *own == key) => {
                    if !choices.split(' ').any(|choice| choice == &*value) {
                        let (name, advice) = (element.name, suggestion(&value, choices.split(' ')));
                        let cause = format!("the {name} has {key} {}; {advice}", quoted(&value));
                        return Err(element.error(self.document, cause));
                    }
                    value.into()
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
                        Some(number) if key == "gid" => (number as i64 as u32).to_string(),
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
            // Tiled has called this attribute both `type` and `class`.
            match key {
                "class" if element.get("type").is_some() => {}
                "class" => element.set("type", value),
                _ => element.set(key, value),
            }
        }
        Ok(())
    }

    fn map(&mut self, map: &Element) -> Result<()> {
        if ["tilewidth", "tileheight"].iter().any(|key| map.number::<u32>(key) == 0) {
            return Err(
                map.error(self.document, "the map needs a tilewidth and a tileheight above 0")
            );
        }
        if map.get("infinite") != Some("1") {
            let [width, height] = ["width", "height"].map(|key| map.number::<i64>(key));
            grid_size(self.document.file, width as u64, height as u64)?;
            self.size = Some([width, height]);
        }
        Ok(())
    }

    fn tileset(&mut self, tileset: &mut Element) -> Result<()> {
        set_defaults(tileset, &[("firstgid", "1"), ("tilewidth", "1"), ("tileheight", "1")]);
        let is_described = |tile: &Element| {
            !tile.children.is_empty() || tile.attributes.iter().any(|(key, _)| *key != "id")
        };
        tileset.children.retain(|child| child.name != "tile" || is_described(child));
        self.totals.tilesets += usize::from(!self.in_template);
        // A tileset in its own file is counted twice: in the map, and in that file.
        self.limit(tileset, self.totals.tilesets / 2, MAX_TILESETS, "tilesets")
    }

    fn object(&mut self, object: &mut Element) -> Result<()> {
        let is_line = |child: &Element| matches!(child.name, "polygon" | "polyline");
        object.children.retain(|child| !is_line(child) || child.get("points").is_some());
        let mut lines = object.children.iter().filter_map(|child| child.get("points"));
        if lines.any(|text| !points(text).1) {
            let place =
                format_args!("{}: object {}", self.document.file, object.get("id").unwrap_or("0"));
            self.warnings
                .add(place, "the points of its line that are not two numbers are left out");
        }
        self.totals.objects += 1;
        self.limit(object, self.totals.objects, MAX_OBJECTS, "objects")
    }

    fn layer(&mut self, layer: &mut Element) -> Result<()> {
        let name = quoted(layer.get("name").unwrap_or_default());
        let [width, height] = self.size.unwrap_or_default();
        set_defaults(layer, &[("width", &width.to_string()), ("height", &height.to_string())]);
        let size = ["width", "height"].map(|key| layer.number::<i64>(key));
        let mut gids = Gids::default();
        if let Some(mut data) = std::mem::take(&mut layer.children).into_iter().next() {
            let how = ["encoding", "compression"].map(|key| data.remove(key).unwrap_or_default());
            if self.size.is_some() {
                let tiles = self.unpack(&data, &name, &how, size, size[0] * size[1])?;
                gids = Gids::whole(IVec2::from(size.map(|side| side as i32)), tiles);
            } else if !data.text.trim().is_empty() {
                let cause = format!("the layer {name} is not in chunks, but the map is infinite");
                return Err(data.error(self.document, cause));
            } else {
                for mut chunk in data.children {
                    self.check_attributes(&mut chunk)?;
                    let [x, y, width, height] =
                        ["x", "y", "width", "height"].map(|key| chunk.number::<i64>(key));
                    let side = i64::from(BLOCK);
                    let blocks = |start: i64, length: i64| {
                        (start.rem_euclid(side) + length.max(1) - 1) / side + 1
                    };
                    let cost = blocks(x, width) * blocks(y, height) * side * side;
                    let tiles = self.unpack(&chunk, &name, &how, [width, height], cost)?;
                    let [corner, size] = [[x, y], [width, height]]
                        .map(|pair| IVec2::from(pair.map(|number| number as i32)));
                    gids.add_chunk(corner, size, tiles);
                }
            }
        }
        layer.set("id", self.totals.gids.len());
        self.totals.gids.push(gids);
        Ok(())
    }

    /// `cost` is how many cells will be kept for it.
    fn unpack(
        &mut self,
        tiles: &Element,
        layer: &str,
        how: &[String; 2],
        size: [i64; 2],
        cost: i64,
    ) -> Result<Vec<u32>> {
        self.totals.cells += cost.max(size[0]).max(size[1]);
        self.limit(
            tiles,
            self.totals.cells.try_into().unwrap_or(usize::MAX),
            MAX_CELLS as usize,
            "cells in all its layers",
        )?;
        let gids = data::unpack(&tiles.text, &how[0], &how[1], (size[0] * size[1]) as usize);
        gids.map_err(|cause| tiles.error(self.document, format!("the layer {layer} {cause}")))
    }
}

/// Gives `element` each attribute that it lacks.
fn set_defaults(element: &mut Element, defaults: &[(&'static str, &str)]) {
    for &(key, value) in defaults {
        if element.get(key).is_none() {
            element.set(key, value);
        }
    }
}

/// The first points that can be read, and at least one. The flag is false if any could not.
fn points(text: &str) -> (String, bool) {
    let is_number =
        |text: &str| text.parse::<f32>().is_ok_and(|number| number.abs() <= MAX_NUMBER as f32);
    let is_point =
        |point: &&str| point.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y));
    let given = text.split_ascii_whitespace().take(MAX_POINTS);
    let points = Vec::from_iter(given.clone().filter(is_point));
    let is_whole = !points.is_empty() && points.len() == given.count();
    (if points.is_empty() { "0,0".into() } else { points.join(" ") }, is_whole)
}

/// Keeps the properties that Twinray reads. Their types are ignored, so all are text.
fn filter_properties(list: &mut Element) {
    list.children.retain(|property| match (property.get("name"), property.get("value")) {
        (Some(name), Some(value)) => keywords::is_understood(name, value),
        _ => false,
    });
    list.children.truncate(MAX_PROPERTIES);
}
