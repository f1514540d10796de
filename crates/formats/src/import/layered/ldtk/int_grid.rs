//! LDtk's IntGrid layers: which one holds the walls, and what each value means.

use std::collections::BTreeMap;

use glam::IVec2;
use twinray_grid::row_major;

use super::level::{LayerInstance, LdtkLevel};
use super::project::LdtkProject;
use crate::error::{Result, quoted};
use crate::import::keywords::{self, KeywordMeaning, is_solid};
use crate::import::layered::enclosure::only_enclosing;
use crate::import::layered::layers::{no_such_layer, walls_unknown, warn_of_guessed_walls};
use crate::import::level_builder::check_limit;
use crate::import::warnings::ImportWarnings;
use crate::import::{ImportRequest, legend};

/// Different values in one layer.
const MAX_VALUES: usize = 4096;

/// The meaning of an IntGrid value. A value that has none is floor.
#[derive(Clone, PartialEq)]
pub(super) enum ValueMeaning {
    Wall,
    /// A door, a start, a thing or the like, with the words that say which.
    Class(String),
}

/// How many cells of `layer` have each value, 0 included.
fn count_values(
    request: ImportRequest<'_>,
    layer: &LayerInstance<'_>,
) -> Result<BTreeMap<u32, usize>> {
    let mut counts = BTreeMap::new();
    for run in layer.values.chunk_by(|one, next| one == next) {
        *counts.entry(run[0]).or_insert(0) += run.len();
        check_limit(MAX_VALUES, counts.len() - 1, request.file, "different values in a layer")?;
    }
    Ok(counts)
}

/// The layer that gives the level its cells and its walls.
pub(super) fn choose_walls<'l, 'a>(
    request: ImportRequest<'_>,
    project: &LdtkProject,
    level: &'l LdtkLevel<'a>,
    warnings: &mut ImportWarnings,
) -> Result<&'l LayerInstance<'a>> {
    let (file, rules) = (request.file, request.rules);
    let grids = Vec::from_iter(level.layers.iter().filter(|layer| !layer.values.is_empty()));
    if let Some(wanted) = &request.options.walls {
        let found = grids.iter().find(|layer| layer.name.to_lowercase() == wanted.to_lowercase());
        let names = grids.iter().map(|layer| layer.name.as_str());
        return found.copied().ok_or_else(|| no_such_layer(file, wanted, names));
    }
    // The layers are ranked by how strongly they suggest that they hold the walls.
    let mut ranks: [Vec<&LayerInstance<'a>>; 6] = Default::default();
    for &layer in grids.iter().filter(|layer| layer.has_values()) {
        let names_a_wall = |&value: &u32| {
            is_solid(keywords::meaning(project.value_name(layer.definition, value), rules))
        };
        let rank = match keywords::meaning(&layer.name, rules) {
            Some(KeywordMeaning::Wall) => 0,
            Some(KeywordMeaning::Collision) => 1,
            _ if count_values(request, layer)?.keys().any(names_a_wall) => 2,
            None => 3,
            Some(KeywordMeaning::Floor) => 4,
            Some(_) => 5,
        };
        ranks[rank].push(layer);
    }
    match ranks.iter().enumerate().find(|(_, layers)| !layers.is_empty()) {
        Some((3, layers)) if layers.len() > 1 => {
            let cells = |index: usize| {
                let cells = row_major(IVec2::ZERO, layers[index].size).zip(&layers[index].values);
                cells.filter(|&(_, &value)| value != 0).map(|(cell, _)| cell)
            };
            let names = layers.iter().map(|layer| layer.name.as_str());
            let index =
                only_enclosing(layers.len(), cells).ok_or_else(|| walls_unknown(file, names))?;
            warn_of_guessed_walls(file, &layers[index].name, warnings);
            Ok(layers[index])
        }
        Some((_, layers)) => {
            let best = layers
                .iter()
                .min_by_key(|layer| (!keywords::ends_in_wall(&layer.name), layer.cell_size));
            Ok(best.unwrap_or(&layers[0]))
        }
        None => {
            warnings.add(file, "no IntGrid layer has a value, so the level has no walls");
            Ok(grids.first().copied().unwrap_or(&level.layers[0]))
        }
    }
}

/// What each value of the walls' `layer` is. A value with no known name is a wall.
pub(super) fn of_walls(
    request: ImportRequest<'_>,
    project: &LdtkProject,
    layer: &LayerInstance<'_>,
    warnings: &mut ImportWarnings,
) -> Result<BTreeMap<u32, ValueMeaning>> {
    let ImportRequest { file, rules, options, .. } = request;
    let counts = count_values(request, layer)?;
    let is_used = |symbol: &str| symbol.parse().is_ok_and(|value| counts.contains_key(&value));
    options.legend.warn_of_unused(file, is_used, warnings);

    let name = |value| project.value_name(layer.definition, value);
    let used = Vec::from_iter(counts.keys().copied().filter(|&value| value != 0));
    let names_a_wall = used.iter().any(|&value| is_solid(keywords::meaning(name(value), rules)));
    let own = keywords::meaning(&layer.name, rules);
    // In a side view's collisions, a value that is called `ground` is solid.
    let is_all_solid = (is_solid(own) || options.walls.is_some()) && !names_a_wall;
    let own = own.filter(|_| !is_all_solid && !names_a_wall);

    let (mut values, mut unnamed, mut has_floor) = (BTreeMap::new(), Vec::new(), false);
    for &value in counts.keys() {
        let given = options.legend.get(&value.to_string());
        let (class, meaning) = match (given, keywords::meaning(name(value), rules)) {
            (Some(words), _) => (words, legend::meaning(words, rules)),
            _ if value == 0 => continue,
            (None, Some(KeywordMeaning::Floor)) if is_all_solid && counts.contains_key(&0) => {
                ("", Some(KeywordMeaning::Wall))
            }
            (None, Some(meaning)) => (name(value), Some(meaning)),
            (None, None) => (&*layer.name, own),
        };
        match meaning {
            Some(KeywordMeaning::Floor | KeywordMeaning::Ceiling) => has_floor = true,
            Some(KeywordMeaning::Wall | KeywordMeaning::Collision) => {
                drop(values.insert(value, ValueMeaning::Wall));
            }
            Some(_) => drop(values.insert(value, ValueMeaning::Class(class.into()))),
            None => unnamed.push(value),
        }
    }
    let has_gaps = counts.contains_key(&0) && options.legend.get("0").is_none();
    if has_floor
        && has_gaps
        && unnamed.is_empty()
        && !values.values().any(|it| *it == ValueMeaning::Wall)
    {
        // A layer of nothing but floor has walls where that ends.
        values.insert(0, ValueMeaning::Wall);
    }
    let commonest = unnamed.iter().copied().max_by_key(|value| counts[value]);
    let floor = commonest.filter(|_| !has_floor && !has_gaps);
    for value in unnamed {
        let (reading, word) =
            if floor == Some(value) { ("floor", "floor") } else { ("a wall", "wall") };
        values.extend((floor != Some(value)).then_some((value, ValueMeaning::Wall)));
        if floor == Some(value) || used.len() > 1 && !name(value).is_empty() {
            let called = if name(value).is_empty() {
                String::new()
            } else {
                format!(" ({})", quoted(name(value)))
            };
            let (layer, advice) = (quoted(&layer.name), legend::advice(&value.to_string(), word));
            let cause = format!("could mean several things, and is read as {reading}; {advice}");
            warnings
                .add(file, format_args!("the value {value}{called} of the layer {layer} {cause}"));
        }
    }
    Ok(values)
}

/// What each value of any other `layer` is. A value with no known name is left out.
pub(super) fn of_other(
    request: ImportRequest<'_>,
    project: &LdtkProject,
    layer: &LayerInstance<'_>,
    warnings: &mut ImportWarnings,
) -> Result<BTreeMap<u32, ValueMeaning>> {
    let (mut values, mut is_whole) = (BTreeMap::new(), true);
    for value in count_values(request, layer)?.into_keys().filter(|&value| value != 0) {
        let names = [project.value_name(layer.definition, value), &layer.name];
        let said = names
            .into_iter()
            .find_map(|name| Some((name, keywords::meaning(name, request.rules)?)));
        match said {
            Some((_, KeywordMeaning::Floor | KeywordMeaning::Ceiling)) => {}
            Some((_, KeywordMeaning::Wall)) if request.options.walls.is_none() => {
                values.insert(value, ValueMeaning::Wall);
            }
            Some((_, KeywordMeaning::Wall | KeywordMeaning::Collision)) | None => is_whole = false,
            Some((class, _)) => drop(values.insert(value, ValueMeaning::Class(class.into()))),
        }
    }
    if !is_whole {
        let cause = "has values that are left out; if it holds the walls, name it with --walls";
        warnings.add(request.file, format_args!("the layer {} {cause}", quoted(&layer.name)));
    }
    Ok(values)
}
