//! Tiled's maps, in XML or JSON.
//!
//! The `tiled` crate reads them, from files that have been [screened](screen). A map does not say
//! what anything in it is for, so that is taken from the [`words`] in its names. Its layers of tiles
//! are laid first, then its objects, and only then are the tiles that still show cut into textures.

mod data;
mod element;
mod files;
mod ground;
mod json;
mod layers;
mod markers;
mod paint;
mod plane;
mod screen;
mod tiles;
mod words;

use std::collections::HashMap;

use glam::IVec2;
use tiled::{Map, Object, Orientation};
use twinray_fixed::Rgb;
use twinray_level::limits::MAX_THINGS;
use twinray_level::{Kind, LightMode};

use self::ground::{Filling, Ground, Pile};
use self::layers::{Contents, Layer};
use self::markers::Marker;
use self::plane::{Plane, Spot};
use self::tiles::{Stamp, Tiles};
use self::words::{Meaning, Settings};
use super::draft::{Draft, Warnings, grid_size};
use super::finder::Finder;
use super::{Imported, Request};
use crate::document::Document;
use crate::error::{Result, quoted};

/// The light that is everywhere in a map that has lights, unless it says.
const USUAL_AMBIENT: Rgb = Rgb(0x60_6068);

/// Whether a file of any name holds something of Tiled's.
pub(super) fn is_tiled(text: &str) -> bool {
    match text.trim_start().chars().next() {
        Some('<') => text.contains("tilewidth="),
        Some('{') => text.contains("\"tilewidth\""),
        _ => false,
    }
}

struct Builder<'a> {
    draft: Draft<'a>,
    plane: Plane,
    tiles: Tiles<'a>,
    ground: Ground<'a>,
    /// What each tile's class or properties say that it is.
    classes: HashMap<(usize, u32), Option<Meaning<'a>>>,
    /// The spawns, which can be judged only when all are known.
    spawns: Vec<Marker>,
    /// How many cells the objects have covered.
    covered: i64,
}

pub(super) fn read(request: Request<'_>, document: &Document<'_>) -> Result<Imported> {
    let file = request.file;
    let (mut finder, mut warnings) = (Finder::new(request)?, Warnings::default());
    let map = files::load(document, &mut finder, &mut warnings)?;
    if matches!(map.orientation, Orientation::Staggered | Orientation::Hexagonal) {
        let cause = "but a level's cells are square, so its rows and columns are made straight";
        warnings.add(file, format_args!("the map is {}, {cause}", map.orientation));
    }
    let mut layers = layers::flatten(request, &map, &mut warnings);
    layers::choose_walls(request, &mut layers)?;
    let lays = |meaning| layers.iter().any(|layer| layer.lays(meaning));
    let has_walls = lays(Meaning::Wall);
    let ends_at_floor = !has_walls && request.walls.is_none() && lays(Meaning::Floor);

    let [first, last] = bounds(&map, &layers, ends_at_floor);
    let extent = (last - first + 1).to_array().map(|cells| cells as u64);
    let size = grid_size(file, extent[0], extent[1])?;
    let (settings, mut plane) = (Settings::new([&map.properties]), Plane::of(&map));
    plane.origin = first;
    let mut builder = Builder {
        draft: Draft::new(request, size, warnings),
        plane,
        tiles: Tiles::new(file, &map, finder, settings.get(&["magentakey"]) != Some("false")),
        ground: Ground::new(file, size),
        classes: HashMap::new(),
        spawns: Vec::new(),
        covered: 0,
    };
    builder.lay_all(&layers, has_walls, ends_at_floor)?;

    let Builder { mut draft, mut tiles, ground, .. } = builder;
    ground.build(&mut draft, &mut tiles)?;
    draft.level.name = settings.get(&["name", "title"]).unwrap_or_default().into();
    let ambient = settings.get(&["ambient"]).and_then(markers::colour);
    if ambient.is_some() || !draft.level.lights.is_empty() {
        draft.level.lighting.mode = LightMode::Dynamic;
        draft.level.lighting.ambient = ambient.unwrap_or(USUAL_AMBIENT);
    }
    draft.finish(tiles.album.art)
}

/// The first and last cells of the level, from the map's own origin. An infinite map is as large as
/// its tiles, and the walls that stand around its floor.
fn bounds(map: &Map, layers: &[Layer<'_>], ends_at_floor: bool) -> [IVec2; 2] {
    let declared =
        [IVec2::ZERO, IVec2::new(map.width as i32, map.height as i32).max(IVec2::ONE) - 1];
    let tiles = layers.iter().flat_map(|layer| {
        let is_walled = map.infinite() && ends_at_floor && layer.meaning == Some(Meaning::Floor);
        let margin = i32::from(is_walled);
        layer.tiles().map(move |(cell, _)| [cell - margin, cell + margin])
    });
    let all = tiles.chain((!map.infinite()).then_some(declared));
    all.reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])]).unwrap_or(declared)
}

impl<'a> Builder<'a> {
    fn lay_all(
        &mut self,
        layers: &[Layer<'a>],
        has_walls: bool,
        ends_at_floor: bool,
    ) -> Result<()> {
        let is_structure = |layer: &&Layer<'_>| {
            matches!(layer.meaning, Some(Meaning::Wall | Meaning::Floor | Meaning::Ceiling))
        };
        let mut marked = Vec::new();
        for layer in layers.iter().filter(is_structure) {
            self.lay_structure(layer, &mut marked)?;
        }
        if ends_at_floor {
            self.ground.wall_off_the_floor();
        } else if let Some(floor) = self.ground.find_a_floor() {
            let cause = format!("every cell has a wall, so tile {} is read as the floor", floor.id);
            self.draft.warnings.add(self.draft.request.file, cause);
        }
        for (meaning, marker) in marked {
            self.mark(meaning, marker)?;
        }
        for layer in layers {
            if let Contents::Objects(objects) = &layer.contents {
                self.place_objects(layer, objects.objects(), has_walls)?;
            } else if layer.meaning == Some(Meaning::Collision) && has_walls {
                self.leave_out(layer, "since the walls have a layer of their own");
            } else if !is_structure(&layer) {
                self.place_tiles(layer)?;
            }
        }
        self.settle_spawns()
    }

    /// Lays walls, floors or ceilings. A tile that its class makes something else is `marked`.
    fn lay_structure(
        &mut self,
        layer: &Layer<'a>,
        marked: &mut Vec<(Meaning<'a>, Marker)>,
    ) -> Result<()> {
        for (cell, tile) in layer.tiles() {
            let (cell, stamp) = (cell - self.plane.origin, Stamp::from(tile));
            let mut plot = self.ground.plots[cell];
            match (layer.meaning, self.class(stamp)) {
                (Some(Meaning::Ceiling), _) => {
                    plot.ceiling = self.ground.pile(stamp, plot.ceiling)?
                }
                (Some(Meaning::Wall), None) | (_, Some(Meaning::Wall | Meaning::Collision)) => {
                    (plot.filling, plot.face) =
                        (Filling::Wall, self.ground.pile(stamp, plot.face)?);
                }
                (_, None | Some(Meaning::Floor | Meaning::Ceiling)) => {
                    plot.floor = self.ground.pile(stamp, plot.floor)?
                }
                (own, Some(class)) => {
                    if own == Some(Meaning::Floor) {
                        plot.floor = self.ground.pile(stamp, plot.floor)?;
                    }
                    if marked.len() <= 4 * MAX_THINGS {
                        marked.push((class, self.tile_marker(layer, cell, stamp)));
                    }
                }
            }
            self.ground.plots[cell] = plot;
        }
        Ok(())
    }

    /// Each tile is what its class or its layer says, or else a decoration.
    fn place_tiles(&mut self, layer: &Layer<'a>) -> Result<()> {
        let origin = self.plane.origin;
        let is_open =
            |ground: &Ground<'_>, cell: IVec2| ground.plots[cell].filling == Filling::Open;
        let count = layer.tiles().filter(|&(cell, _)| is_open(&self.ground, cell - origin)).count();
        let is_backdrop = count > 16 && 2 * count > self.open_cells()
            || count + self.draft.level.things.len() > MAX_THINGS;
        let (mut decorations, mut unused) = (0, 0);
        for (cell, tile) in layer.tiles() {
            let (cell, stamp) = (cell - origin, Stamp::from(tile));
            let said = words::firmest([self.class(stamp), layer.meaning].into_iter().flatten());
            let meaning = match said {
                Some(meaning) => meaning,
                None if layer.is_visible && !is_backdrop && is_open(&self.ground, cell) => {
                    decorations += 1;
                    Meaning::Thing(Kind::DECORATION)
                }
                None => {
                    unused += 1;
                    continue;
                }
            };
            let mut marker = self.tile_marker(layer, cell, stamp);
            // The tiles of a collision layer only mark it out, so the floor gives the walls their look.
            if layer.meaning == Some(Meaning::Collision)
                && self.ground.plots[cell].floor != Pile::NONE
            {
                marker.stamp = None;
            }
            self.mark(meaning, marker)?;
        }
        if decorations + unused > 0 {
            let (file, name) = (self.draft.request.file, quoted(&layer.path));
            let outcome =
                format!("{decorations} of its tiles are decorations and {unused} are left out");
            self.draft
                .warnings
                .add(file, format_args!("nothing says what the layer {name} holds, so {outcome}"));
        }
        Ok(())
    }

    fn open_cells(&self) -> usize {
        self.ground.plots.values().iter().filter(|plot| plot.filling == Filling::Open).count()
    }

    fn place_objects(
        &mut self,
        layer: &Layer<'a>,
        objects: impl Iterator<Item = Object<'a>>,
        has_walls: bool,
    ) -> Result<()> {
        let (file, rules) = (self.draft.request.file, self.draft.request.rules);
        let mut unused = Vec::new();
        for object in objects {
            let stamp = object.get_tile().map(|tile| self.tiles.stamp(tile));
            let data = stamp.and_then(|stamp| self.tiles.data(stamp));
            let settings = Settings::new(
                [&object.properties].into_iter().chain(data.as_ref().map(|tile| &tile.properties)),
            );
            let class = data.as_ref().map_or("", |tile| &tile.user_type);
            let clues =
                [&object.user_type, class, &object.name].into_iter().chain(settings.clues());
            let meanings: Vec<_> =
                clues.filter_map(|clue| words::meaning(clue, rules)).chain(layer.meaning).collect();
            let meaning = match (words::firmest(meanings.into_iter()), stamp) {
                (Some(Meaning::Collision), _) if has_walls => None,
                (
                    Some(Meaning::Floor | Meaning::Ceiling | Meaning::Thing(Kind::DECORATION)),
                    None,
                ) => None,
                (None, Some(_)) => Some(Meaning::Thing(Kind::DECORATION)),
                (meaning, _) => meaning,
            };
            let label = format!("{} {class} {}", object.user_type, object.name);
            let Some(meaning) = meaning else {
                unused.push(label);
                continue;
            };
            let place =
                format!("{file}: object {} of the layer {}", object.id(), quoted(&layer.path));
            let spot = self.plane.spot(&object, layer.offset);
            self.mark(meaning, Marker { place, label, spot, stamp, settings })?;
        }
        if !unused.is_empty() {
            let example = unused
                .iter()
                .map(|label| label.split_whitespace().collect::<Vec<_>>().join(" "))
                .find(|label| !label.is_empty());
            let example =
                example.map(|label| format!(", such as {},", quoted(&label))).unwrap_or_default();
            let (count, name) = (unused.len(), quoted(&layer.path));
            let cause = format!(
                "objects that mean nothing here{example} are left out of the layer {name}: {count} in all"
            );
            self.draft.warnings.add(file, cause);
        }
        Ok(())
    }

    fn leave_out(&mut self, layer: &Layer<'_>, reason: &str) {
        let cause = format!("the layer {} is left out, {reason}", quoted(&layer.path));
        self.draft.warnings.add(self.draft.request.file, cause);
    }

    fn class(&mut self, stamp: Stamp) -> Option<Meaning<'a>> {
        let (tile, rules) = (self.tiles.data(stamp)?, self.draft.request.rules);
        *self.classes.entry((stamp.set, stamp.id)).or_insert_with(|| {
            let settings = Settings::new([&tile.properties]);
            let clues = [tile.user_type.as_str()].into_iter().chain(settings.clues());
            words::firmest(
                Vec::from_iter(clues.filter_map(|clue| words::meaning(clue, rules))).into_iter(),
            )
        })
    }

    fn tile_marker(&self, layer: &Layer<'_>, cell: IVec2, stamp: Stamp) -> Marker {
        let data = self.tiles.data(stamp);
        let (file, own) = (self.draft.request.file, cell + self.plane.origin);
        Marker {
            place: format!("{file}: cell {own} of the layer {}", quoted(&layer.path)),
            label: format!("{} {}", data.as_ref().map_or("", |tile| &tile.user_type), layer.path),
            spot: Spot::of_cell(cell),
            stamp: Some(stamp),
            settings: Settings::new(data.as_ref().map(|tile| &tile.properties)),
        }
    }
}
