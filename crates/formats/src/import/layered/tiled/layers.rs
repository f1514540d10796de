//! The flattening of a Tiled map's groups into layers, and the choice of its wall layer.

use super::element::Element;
use super::files::TiledMap;
use super::gids::GidLayer;
use super::objects::{ObjectLayer, real};
use crate::error::{Result, quoted};
use crate::import::ImportRequest;
use crate::import::keywords::{self, KeywordMeaning};
use crate::import::layered::enclosure::only_enclosing;
use crate::import::layered::image_ops::parse_colour;
use crate::import::layered::layers::{
    LayerContents, MapLayer, no_such_layer, walls_unknown, warn_of_guessed_walls,
};
use crate::import::layered::projection::{self, MapPoint, MapProjection};
use crate::import::layered::tiles::Tint;
use crate::import::warnings::ImportWarnings;

/// The state that a layer inherits from its groups.
#[derive(Clone, Default)]
struct GroupState<'a> {
    prefix: String,
    meaning: Option<KeywordMeaning<'a>>,
    is_hidden: bool,
    offset: MapPoint,
    tint: Tint,
}

/// A layer's own tint and opacity.
fn tint(layer: &Element) -> Tint {
    let colour = parse_colour(layer.string("tintcolor")).map(Tint).unwrap_or_default();
    colour.times(Tint::opacity(projection::opacity(layer.get("opacity").map_or(1.0, real))))
}

/// The tile and object layers, from the bottom up.
pub(super) fn flatten<'a>(
    request: ImportRequest<'a>,
    map: &'a TiledMap,
    projection: &MapProjection,
    warnings: &mut ImportWarnings,
) -> Vec<MapLayer<'a>> {
    let (mut layers, mut floors_by_group) = (Vec::new(), Vec::new());
    let mut pending =
        Vec::from_iter(map.root.children.iter().rev().map(|layer| (layer, GroupState::default())));
    while let Some((layer, group)) = pending.pop() {
        let name = layer.string("name");
        let path = format!("{}{name}", group.prefix);
        let own = [layer.string("type"), name].map(|hint| keywords::meaning(hint, request.rules));
        let meaning =
            keywords::most_specific(own.into_iter().chain([group.meaning]), request.rules);
        let is_floor_by_group = own == [None; 2] && meaning == Some(KeywordMeaning::Floor);
        let is_hidden = group.is_hidden || layer.get("visible") == Some("0");
        let offset = projection
            .shifted(group.offset, ["offsetx", "offsety"].map(|key| real(layer.string(key))));
        let tint = group.tint.times(tint(layer));
        let contents = match layer.name {
            "layer" => LayerContents::Tiles(Box::new(GidLayer {
                gids: &map.gids[layer.number::<usize>("id")],
                first_gids: &map.first_gids,
                shift: projection.whole_cells(offset),
                tint,
            })),
            "objectgroup" => LayerContents::Objects(Box::new(ObjectLayer {
                map,
                elements: &layer.children,
                offset,
                tint,
            })),
            "imagelayer" => {
                warnings.add(
                    request.file,
                    format_args!("the image layer {} is left out", quoted(&path)),
                );
                continue;
            }
            "group" => {
                let inherited = GroupState { prefix: path + "/", meaning, is_hidden, offset, tint };
                pending
                    .extend(layer.children.iter().rev().map(|member| (member, inherited.clone())));
                continue;
            }
            _ => continue,
        };
        floors_by_group.extend(is_floor_by_group.then_some(layers.len()));
        layers.push(MapLayer {
            name: name.into(),
            path,
            contents,
            meaning,
            is_visible: !is_hidden,
        });
    }
    ignore_storey_groups(&mut layers, &floors_by_group);
    layers
}

/// A group called `Floor 1` or `Ground floor` is a storey, and says nothing of its layers, if it
/// holds the walls or all of the tiles. `floors_by_group` are the layers that only a group calls
/// floors.
fn ignore_storey_groups(layers: &mut [MapLayer<'_>], floors_by_group: &[usize]) {
    let tiled = layers.iter().filter(|layer| layer.has_tiles());
    let tiled = Vec::from_iter(tiled.map(|layer| (layer.path.clone(), layer.meaning)));
    for &index in floors_by_group {
        let layer = &mut layers[index];
        let group = &layer.path[..layer.path.len() - layer.name.len()];
        let mut members = tiled.iter().filter(|(path, _)| path.starts_with(group));
        if members.clone().count() == tiled.len()
            || members.any(|(_, meaning)| *meaning == Some(KeywordMeaning::Wall))
        {
            layer.meaning = None;
        }
    }
}

/// Settles which layers are the walls and the floor, where their names have not.
pub(super) fn choose_walls(
    request: ImportRequest<'_>,
    layers: &mut [MapLayer<'_>],
    warnings: &mut ImportWarnings,
) -> Result<()> {
    let paths = |layers: &[MapLayer<'_>]| -> Vec<String> {
        layers.iter().filter(|layer| layer.has_tiles()).map(|layer| layer.path.clone()).collect()
    };
    let is_unknown = |layer: &MapLayer<'_>| layer.meaning.is_none() && layer.has_tiles();
    let is_solid = |layer: &MapLayer<'_>| keywords::is_solid(layer.meaning);
    if let Some(wanted) = &request.options.walls {
        let is_wanted = |layer: &MapLayer<'_>| {
            let (path, wanted) = (layer.path.to_lowercase(), wanted.to_lowercase());
            path == wanted
                || layer.name.to_lowercase() == wanted
                || path.starts_with(&(wanted + "/"))
        };
        if !layers.iter().any(is_wanted) {
            let paths = layers.iter().map(|layer| layer.path.as_str());
            return Err(no_such_layer(request.file, wanted, paths));
        }
        for layer in layers.iter_mut() {
            if is_wanted(layer) {
                layer.meaning = Some(KeywordMeaning::Wall);
            } else if is_solid(layer) {
                layer.meaning = None;
            }
        }
    }
    // A lone layer called `Walls and floor` is the walls, although its last keyword is floor.
    if let [lone] = &mut Vec::from_iter(layers.iter_mut().filter(|layer| layer.has_tiles()))[..]
        && request.options.walls.is_none()
        && keywords::mentions_wall(&lone.name)
    {
        lone.meaning = Some(KeywordMeaning::Wall);
    }
    let has_floor = layers.iter().any(|layer| layer.has_tiles_of(KeywordMeaning::Floor));
    let has_content = |layer: &MapLayer<'_>| match &layer.contents {
        LayerContents::Tiles(_) => layer.has_tiles(),
        LayerContents::Objects(objects) => objects.count() > 0,
    };
    let mut solid = layers.iter().position(|layer| is_solid(layer) && has_content(layer));
    let unknown = Vec::from_iter((0..layers.len()).filter(|&index| is_unknown(&layers[index])));
    if solid.is_none() && !has_floor && request.options.walls.is_none() && unknown.len() > 1 {
        let cells = |index: usize| layers[unknown[index]].tiles().map(|(cell, _)| cell);
        let Some(index) = only_enclosing(unknown.len(), cells).map(|index| unknown[index]) else {
            return Err(walls_unknown(request.file, paths(layers).iter().map(String::as_str)));
        };
        warn_of_guessed_walls(request.file, &layers[index].path, warnings);
        (layers[index].meaning, solid) = (Some(KeywordMeaning::Wall), Some(index));
    }
    match solid {
        _ if has_floor => {}
        // What is drawn under the walls is the floor.
        Some(solid) => {
            let under =
                layers[..solid].iter_mut().filter(|layer| is_unknown(layer) && layer.is_visible);
            under.for_each(|layer| layer.meaning = Some(KeywordMeaning::Floor));
        }
        None if request.options.walls.is_some() => {}
        None => {
            let is_alone = paths(layers).len() == 1;
            let lone =
                layers.iter_mut().find(|layer| is_unknown(layer) || is_alone && layer.has_tiles());
            lone.into_iter().for_each(|layer| layer.meaning = Some(KeywordMeaning::Wall));
        }
    }
    Ok(())
}
