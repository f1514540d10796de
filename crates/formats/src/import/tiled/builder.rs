//! Goes through a map's layers, and sends each tile and object where it belongs.

use std::collections::HashMap;

use glam::IVec2;
use tiled::{Object, ObjectShape};
use twinray_level::limits::MAX_THINGS;
use twinray_level::{Kind, Role};

use super::ground::{Filling, Ground, Pile};
use super::layers::{Contents, Layer};
use super::markers::Marker;
use super::plane::{Plane, Spot};
use super::tiles::{Stamp, Tiles};
use super::words::{self, Meaning, Settings};
use crate::error::{Result, quoted};
use crate::import::draft::{Draft, refuse_past};

/// Tiles among the walls and floors that their class makes something else, such as a door.
const MAX_MARKED: usize = 65_536;

pub(super) struct Builder<'a> {
    pub(super) draft: Draft<'a>,
    pub(super) plane: Plane,
    pub(super) tiles: Tiles<'a>,
    pub(super) ground: Ground<'a>,
    /// What each tile's class or properties say that it is.
    classes: HashMap<(usize, u32), Option<Meaning<'a>>>,
    /// The spawns, which can be judged only when all are known.
    pub(super) spawns: Vec<Marker>,
    /// How many cells the objects have covered.
    pub(super) covered: i64,
}

impl<'a> Builder<'a> {
    pub(super) fn new(draft: Draft<'a>, plane: Plane, tiles: Tiles<'a>) -> Self {
        let ground = Ground::new(draft.request.file, draft.level.cells.size());
        Self {
            draft,
            plane,
            tiles,
            ground,
            classes: HashMap::new(),
            spawns: Vec::new(),
            covered: 0,
        }
    }

    pub(super) fn lay_all(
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
        let (plain, doubtful): (Vec<_>, Vec<_>) = (layers.iter())
            .filter(|layer| layer.lays(Meaning::Wall) && words::mentions_wall(&layer.name))
            .partition(|layer| words::ends_in_wall(&layer.name));
        for layer in doubtful.iter().filter(|_| !plain.is_empty()) {
            let cause = "is read as walls too; if it is not, name the walls with --walls";
            self.draft.warnings.add(
                self.draft.request.file,
                format_args!("the layer {} {cause}", quoted(&layer.path)),
            );
        }
        if ends_at_floor {
            self.ground.wall_off_the_floor();
        } else if self.open_cells() <= marked.len() || self.is_open_only_at_the_edge() {
            self.find_a_floor();
        }
        for (meaning, marker) in marked {
            self.mark(meaning, marker)?;
        }
        for layer in layers {
            if let Contents::Objects(objects) = &layer.contents {
                self.place_objects(layer, objects.objects(), has_walls)?;
            } else if layer.meaning == Some(Meaning::Collision) && has_walls {
                let (file, name) = (self.draft.request.file, quoted(&layer.path));
                let cause = "is left out, since the walls have a layer of their own";
                self.draft.warnings.add(file, format_args!("the layer {name} {cause}"));
            } else if !is_structure(&layer) {
                self.place_tiles(layer)?;
            }
        }
        self.settle_spawns()
    }

    /// Where every cell has a wall, the layer holds the floor too. That is whatever is not marked as
    /// solid or, if nothing is, the commonest tile. With no such tile, it is open country.
    fn find_a_floor(&mut self) {
        let is_solid =
            |class: &Option<_>| matches!(class, Some(Meaning::Wall | Meaning::Collision));
        if self.classes.values().any(is_solid) {
            self.ground.lower(|tile| !self.classes.get(&tile).is_some_and(is_solid));
            return;
        }
        let floor = self.ground.commonest_wall();
        self.ground.lower(|tile| floor.is_none_or(|floor| tile == floor));
        let which = floor.map_or("every tile".into(), |(_, id)| format!("tile {id}"));
        let cause = format!("every cell has a wall, so {which} is read as the floor");
        self.draft.warnings.add(self.draft.request.file, cause);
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
            // Here a class such as `light stone` describes the tile, and does not ask for a lamp.
            let class = self.class(stamp).filter(|&class| class != Meaning::Light);
            let is_wall = |class| {
                layer.meaning == Some(Meaning::Wall) && self.stays_a_wall(class, cell, stamp)
            };
            match (layer.meaning, class.filter(|&class| !is_wall(class))) {
                (Some(Meaning::Ceiling), _) => {
                    plot.ceiling = self.ground.pile(stamp, plot.ceiling)?;
                }
                (Some(Meaning::Wall), None) | (_, Some(Meaning::Wall | Meaning::Collision)) => {
                    (plot.filling, plot.face) =
                        (Filling::Wall, self.ground.pile(stamp, plot.face)?);
                }
                (_, None | Some(Meaning::Floor | Meaning::Ceiling)) => {
                    plot.floor = self.ground.pile(stamp, plot.floor)?;
                }
                (own, Some(class)) => {
                    if own == Some(Meaning::Floor) {
                        plot.floor = self.ground.pile(stamp, plot.floor)?;
                    }
                    refuse_past(
                        MAX_MARKED,
                        marked.len(),
                        self.draft.request.file,
                        "tiles with a class",
                    )?;
                    marked.push((class, self.tile_marker(layer, cell, stamp)));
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
            let said = words::firmest([self.class(stamp), layer.meaning], self.draft.request.rules);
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
            // A collision layer's tiles are not meant to be seen, so the floor gives the look.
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

    fn is_at_the_edge(&self, cell: IVec2) -> bool {
        cell.min_element() == 0 || (self.ground.plots.size() - cell).min_element() == 1
    }

    /// Whether all that is open is a few cells that were left unpainted.
    fn is_open_only_at_the_edge(&self) -> bool {
        let mut open = self.ground.plots.iter().filter(|(_, plot)| plot.filling == Filling::Open);
        10 * self.open_cells() < self.ground.plots.values().len()
            && open.all(|(cell, _)| self.is_at_the_edge(cell))
    }

    /// Whether a tile among the walls is one of them although its `class` names a thing: a `wall with
    /// torch`, or a `pillar` that would leave a hole in the outer wall.
    fn stays_a_wall(&self, class: Meaning<'a>, cell: IVec2, stamp: Stamp) -> bool {
        let Meaning::Thing(kind) = class else { return false };
        let role = self.draft.request.rules.kinds.get(kind).map(|kind| &kind.role);
        matches!(role, Some(Role::Prop(None) | Role::Switch)) && self.is_at_the_edge(cell)
            || self.tiles.data(stamp).is_some_and(|tile| words::mentions_wall(&tile.user_type))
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
        let (mut unused, mut example) = (0, None);
        for object in objects {
            let stamp = object.get_tile().map(|tile| self.tiles.stamp(tile));
            let data = stamp.and_then(|stamp| self.tiles.data(stamp));
            let settings = Settings::new(
                [&object.properties].into_iter().chain(data.as_ref().map(|tile| &tile.properties)),
            );
            let class = data.as_ref().map_or("", |tile| &tile.user_type);
            let clues =
                [&object.user_type, class, &object.name].into_iter().chain(settings.clues());
            let meanings = clues.map(|clue| words::meaning(clue, rules)).chain([layer.meaning]);
            // A text is its maker's note, on any layer and by any name, unless it has a class.
            let is_text = matches!(object.shape, ObjectShape::Text { .. });
            let meaning = match (words::firmest(meanings, rules), stamp) {
                _ if is_text && words::meaning(&object.user_type, rules).is_none() => None,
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
                unused += 1;
                let called =
                    [&object.user_type, &object.name].into_iter().find(|name| !name.is_empty());
                example = example.or(called.map(|name| quoted(name)));
                continue;
            };
            let place =
                format!("{file}: object {} of the layer {}", object.id(), quoted(&layer.path));
            let spot = self.plane.spot(&object, layer.offset);
            self.mark(meaning, Marker { place, label, spot, stamp, settings })?;
        }
        if unused > 0 {
            let layer = quoted(&layer.path);
            let example = example.map(|name| format!(", such as {name}")).unwrap_or_default();
            let cause = "has objects that mean nothing to Twinray";
            self.draft
                .warnings
                .add(file, format_args!("the layer {layer} {cause}{example}; {unused} left out"));
        }
        Ok(())
    }

    fn class(&mut self, stamp: Stamp) -> Option<Meaning<'a>> {
        let (tile, rules) = (self.tiles.data(stamp)?, self.draft.request.rules);
        *self.classes.entry((stamp.set, stamp.id)).or_insert_with(|| {
            let settings = Settings::new([&tile.properties]);
            let clues = [tile.user_type.as_str()].into_iter().chain(settings.clues());
            words::firmest(clues.map(|clue| words::meaning(clue, rules)), rules)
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
