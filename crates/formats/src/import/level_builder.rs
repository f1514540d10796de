//! The level builder that every importer fills in.

use std::fmt::Display;

use glam::IVec2;
use twinray_fixed::{Angle, Rgb};
use twinray_grid::{CELL_BITS, CELL_UNITS, Grid};
use twinray_level::limits::{MAX_LIGHTS, MAX_SIDE, MAX_THINGS, MAX_TILES, MAX_TRIGGERS};
use twinray_level::{
    Art, DefaultTextures, DoorLock, Kind, Level, LevelPart, Light, LightMode, Pose, Thing,
    ThingRole, Tile, TileKind, Trigger, TriggerEvent,
};

use super::warnings::ImportWarnings;
use super::{ImportRequest, ImportedLevel, start};
use crate::error::{Error, Result};
use crate::source_map::SourceMap;
use crate::vfs::VfsPath;

/// The built-in textures that are placeholders for a map's walls. Adjacent ones look least alike.
pub(super) const PLACEHOLDER_WALLS: [&str; 8] =
    ["stone", "brick", "wood", "moss", "metal", "marble", "books", "runes"];
/// The built-in sprite that is a placeholder for a map's own.
pub(super) const PLACEHOLDER_SPRITE: &str = "pillar";
/// The default radius of a light.
pub(super) const DEFAULT_RADIUS: i32 = 5 * CELL_UNITS;
/// The default ambient light of a map that has lights.
const DEFAULT_AMBIENT: Rgb = Rgb(0x60_6068);

/// The built-in texture for a map's wall with this `number`, counting from 0.
pub(super) fn placeholder(number: usize) -> &'static str {
    PLACEHOLDER_WALLS[number % PLACEHOLDER_WALLS.len()]
}

pub(super) fn wall(texture: &str) -> TileKind {
    TileKind::Wall { faces: std::array::from_fn(|_| texture.into()), push: None }
}

/// A closed door, which is the built-in one unless it has a `texture`.
pub(super) fn door(texture: Option<String>, lock: Option<String>) -> TileKind {
    TileKind::Door {
        jamb: texture.is_none().then(|| "jamb".into()),
        texture: texture.unwrap_or_else(|| "door".into()),
        open: Default::default(),
        latch: DoorLock { lock, ..DoorLock::default() },
    }
}

/// The middle of `cell`, in world units.
pub(super) fn middle(cell: IVec2) -> IVec2 {
    cell * CELL_UNITS + CELL_UNITS / 2
}

/// The position in a map of each thing and light, for messages.
pub(crate) struct ImportSourceMap {
    file: String,
    things: Vec<String>,
    lights: Vec<String>,
}

impl SourceMap for ImportSourceMap {
    fn locate(&self, item: LevelPart, _field: Option<&str>) -> String {
        let known = match item {
            LevelPart::Thing(index) => self.things.get(index),
            LevelPart::Light(index) => self.lights.get(index),
            _ => None,
        };
        known.unwrap_or(&self.file).clone()
    }
}

/// The player's start, as a map gives it.
struct MapStart {
    place: String,
    position: IVec2,
    angle: Option<Angle>,
}

/// A level that is being imported, with its warnings.
pub(super) struct LevelBuilder<'a> {
    pub(super) request: ImportRequest<'a>,
    /// Its cells all hold the first tile that is added, until they are set.
    pub(super) level: Level,
    pub(super) warnings: ImportWarnings,
    start: Option<MapStart>,
    source_map: ImportSourceMap,
}

/// The size of a grid of `width` by `height` cells, if a level can be that large.
pub(super) fn grid_size(file: &VfsPath, width: u64, height: u64) -> Result<IVec2> {
    if [width, height].iter().any(|side| !(1..=MAX_SIDE as u64).contains(side)) {
        let limit = format!("a level is from 1×1 to {MAX_SIDE}×{MAX_SIDE}");
        return Err(Error::new(file, format!("the map is {width}×{height} cells, and {limit}")));
    }
    Ok(IVec2::new(width as i32, height as i32))
}

impl<'a> LevelBuilder<'a> {
    /// `size` is from [`grid_size`].
    pub(super) fn new(request: ImportRequest<'a>, size: IVec2, warnings: ImportWarnings) -> Self {
        let level = Level::new(Grid::from_fn(size, |_| 0), Vec::new(), Pose::default());
        let file = request.file.to_string();
        let source_map = ImportSourceMap { file, things: Vec::new(), lights: Vec::new() };
        Self { request, level, warnings, start: None, source_map }
    }

    /// Adds a warning about the map as a whole.
    #[track_caller]
    pub(super) fn warn(&mut self, cause: impl Display) {
        self.warnings.add(self.request.file, cause);
    }

    /// Adds a kind of cell, and gives its index.
    pub(super) fn add_tile(&mut self, tile: Tile) -> Result<u16> {
        let index = self.level.tiles.len();
        check_limit(MAX_TILES - 1, index, self.request.file, "kinds of cell")?;
        self.level.tiles.push(tile);
        Ok(index as u16)
    }

    /// A thing of the game's kind `name`, with that kind's looks. A talker needs a dialog, which a
    /// map cannot hold, so it becomes a decoration.
    pub(super) fn thing(&self, name: &str, position: IVec2) -> Thing {
        match self.request.rules.kinds.get(name) {
            Some(kind) if name != Kind::DECORATION && kind.role != ThingRole::Talker => {
                kind.thing(name, position)
            }
            _ => Thing::new(PLACEHOLDER_SPRITE, position),
        }
    }

    pub(super) fn add_thing(&mut self, place: String, thing: Thing) -> Result<()> {
        check_limit(MAX_THINGS, self.level.things.len(), &place, "things")?;
        self.level.things.push(thing);
        self.source_map.things.push(place);
        Ok(())
    }

    pub(super) fn add_light(&mut self, place: String, light: Light) -> Result<()> {
        check_limit(MAX_LIGHTS, self.level.lights.len(), &place, "lights")?;
        self.level.lights.push(light);
        self.source_map.lights.push(place);
        Ok(())
    }

    /// Makes walking into the `size` cells from `cell` end the level.
    pub(super) fn add_exit(&mut self, place: &str, cell: IVec2, size: IVec2) -> Result<()> {
        check_limit(MAX_TRIGGERS, self.level.triggers.len(), place, "exits")?;
        let trigger = Trigger::new(TriggerEvent::Enter { cell, size });
        self.level.triggers.push(Trigger { ends_level: true, ..trigger });
        Ok(())
    }

    /// Turns lighting on, if the map has lights or gives its `ambient` light.
    pub(super) fn set_lighting(&mut self, ambient: Option<Rgb>) {
        if ambient.is_some() || !self.level.lights.is_empty() {
            self.level.lighting.mode = LightMode::Dynamic;
            self.level.lighting.ambient = ambient.unwrap_or(DEFAULT_AMBIENT);
        }
    }

    pub(super) fn has_start(&self) -> bool {
        self.start.is_some()
    }

    /// The first start counts. With no `angle`, it faces the longest view.
    pub(super) fn add_start(&mut self, place: String, position: IVec2, angle: Option<Angle>) {
        match self.start {
            Some(_) => self.warnings.add(place, "this is not the first start, so it is left out"),
            None => self.start = Some(MapStart { place, position, angle }),
        }
    }

    /// Replaces the built-in textures, meaning those not in the map's own `art`, with the game's
    /// defaults. Walls, floors and ceilings are replaced only if the game has changed its defaults,
    /// because importers choose different built-in textures than a new level does.
    fn use_games_defaults(&mut self, art: &Art) {
        let rules = self.request.rules;
        let defaults = &rules.default_textures;
        let built_in = DefaultTextures::default();
        let replace = |name: &mut String, default: &String| {
            if !art.textures.contains_key(name) {
                name.clone_from(default);
            }
        };
        let sky = self.level.sky.take_if(|it| rules.is_blank && !art.textures.contains_key(it));
        for tile in &mut self.level.tiles {
            tile.open_to_sky &= sky.is_none();
            if defaults.floor != built_in.floor {
                tile.floor.iter_mut().for_each(|floor| replace(floor, &defaults.floor));
            }
            if defaults.ceiling != built_in.ceiling {
                tile.ceiling.iter_mut().for_each(|ceiling| replace(ceiling, &defaults.ceiling));
            }
            match &mut tile.kind {
                TileKind::Wall { faces, .. } if defaults.wall != built_in.wall => {
                    faces.iter_mut().for_each(|face| replace(face, &defaults.wall));
                }
                TileKind::Door { texture, jamb, .. } => {
                    replace(texture, &defaults.door);
                    jamb.iter_mut().for_each(|jamb| replace(jamb, &defaults.jamb));
                }
                TileKind::Grating { texture } => replace(texture, &defaults.grating),
                _ => {}
            }
        }
        let talker = rules.kinds.get(Kind::TALKER).and_then(|kind| kind.sprite.as_ref());
        if let Some(own) = talker.filter(|_| rules.is_blank) {
            let things = self.level.things.iter_mut();
            things
                .filter(|it| it.sprite == PLACEHOLDER_SPRITE)
                .for_each(|it| it.sprite.clone_from(own));
        }
    }

    /// Chooses the start, and returns the level.
    pub(super) fn finish(mut self, art: Art) -> Result<ImportedLevel> {
        self.use_games_defaults(&art);
        let file = self.request.file;
        let cell_of = |position| self.level.point_in_room(position) >> CELL_BITS;
        let is_open = |cell| self.level.tile(cell).is_some_and(|tile| tile.kind == TileKind::Open);
        let (position, angle) = match self.start {
            Some(MapStart { position, angle, .. }) if is_open(cell_of(position)) => {
                // A point that was snapped to the grid would leave the body half in a wall.
                let corner = cell_of(position) * CELL_UNITS;
                let margin = CELL_UNITS / 4;
                (position.clamp(corner + margin, corner + CELL_UNITS - margin), angle)
            }
            given => {
                let cell = start::in_largest_region(&self.level)
                    .ok_or_else(|| Error::new(file, "the map has no open cell to start in"))?;
                let (place, cause) = match given {
                    Some(MapStart { place, .. }) => (place, "the start is not in an open cell"),
                    None => (file.to_string(), "the map has no start"),
                };
                self.warnings.add(place, format_args!("{cause}, so play begins in cell {cell}"));
                (middle(cell), None)
            }
        };
        let angle = angle.unwrap_or_else(|| start::longest_view(&self.level, cell_of(position)));
        self.level.start = Pose { position, angle };

        let warnings = self.warnings.into_errors(file);
        Ok(ImportedLevel { level: self.level, art, source_map: self.source_map, warnings })
    }
}

/// Fails if a list that holds `count` is already at its `limit`.
pub(super) fn check_limit(
    limit: usize,
    count: usize,
    place: impl Display,
    what: &str,
) -> Result<()> {
    if count < limit {
        return Ok(());
    }
    Err(Error::new(place, format_args!("the map has more than {limit} {what}, which is the limit")))
}
