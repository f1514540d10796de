//! A level, and the small records that only it holds.

use std::collections::BTreeMap;

use glam::IVec2;
use serde::{Deserialize, Serialize};
use twinray_fixed::{Angle, Rgb};
use twinray_grid::{CELL_BITS, CELL_UNITS, Grid, Heights, POINTS_PER_UNIT, Side};

use crate::limits::*;
use crate::record::{Layout, Reference, record};
use crate::{
    BODY_HEIGHT, Cutscene, Dialog, Instance, Light, LightMode, Lighting, PlacedEffect, STEP_HEIGHT,
    Screen, Thing, Tile, TileKind, Trigger,
};

record! {
    /// A grid of cells and everything in them.
    pub struct Level as level in scope {
        /// The name that players see.
        name: String = String::new(), prose();
        /// The file's name, if the level had no name and was given that one; otherwise empty. While
        /// `name` equals this, the level is written without a name.
        default_name: String = String::new(), no_key();
        /// Each cell's index in `tiles`. A file draws these as its `grid`.
        cells: Grid<u16> = Grid::from_fn(IVec2::ONE, |_| 0), no_key();
        /// The tiles that cells can have. A file gives each a symbol, and lays them out itself.
        tiles as "legend": Vec<Tile> = Vec::new(), count(0..=MAX_TILES),
            via(|tiles, legend, visitor| !visitor.scope.is_file && legend.visit(tiles, visitor));
        /// Where the player starts. It must not be in a wall, a grating or a closed door.
        start: Pose = Pose::default(), required();
        /// The colour of the floor in the classic look, and wherever it has no texture.
        floor_colour: Rgb = Rgb(0x58_5048), section("Surroundings");
        /// The colour of the ceiling in the classic look, and wherever it has no texture.
        ceiling_colour: Rgb = Rgb(0x30_3038), section("Surroundings");
        /// The texture of the panorama that shows above the tiles that are open to the sky.
        sky: Option<String> = None, refers_to(Reference::Texture), section("Surroundings");
        /// The distance fog of the modern look.
        fog: Option<Fog> = None, section("Surroundings");
        /// The sound that loops while the level is played.
        music: Option<String> = None, refers_to(Reference::Sound), file_name();
        /// The level that starts when a trigger ends this one. With none, the game is over.
        next_level: Option<String> = None, refers_to(Reference::Level), file_name();
        /// Whether a player who comes back finds the level as they left it.
        remembered: bool = true, since(2);
        /// Whether its heights are only scenery, so that it plays exactly as it would without them.
        /// Every cell that can be walked to must then have its floor at 0 and its ceiling at 64 or more.
        plays_flat: bool = false, since(2);
        /// The story screens that are shown when the player first arrives.
        intro: Vec<Screen> = Vec::new(), count(0..=MAX_SCREENS), layout(Layout::Rows),
            section("Story screens"), since(2);
        /// The story screens that are shown after its tally.
        outro: Vec<Screen> = Vec::new(), count(0..=MAX_SCREENS), layout(Layout::Rows),
            section("Story screens"), since(2);
        /// The enemies, pickups, props, switches and talkers.
        things: Vec<Thing> = Vec::new(), count(0..=MAX_THINGS), layout(Layout::Rows);
        /// The lights. A file that has any has dynamic lighting, unless it says otherwise.
        lights: Vec<Light> = Vec::new(), count(0..=MAX_LIGHTS), layout(Layout::Rows)
            => if scope.is_file && !level.lights.is_empty() {
                level.lighting.mode = LightMode::Dynamic;
            };
        /// The particle effects that are placed in the level.
        emitters: Vec<PlacedEffect> = Vec::new(), count(0..=MAX_EMITTERS), layout(Layout::Rows);
        /// The prefabs that are placed in it.
        instances: Vec<Instance> = Vec::new(), count(0..=MAX_INSTANCES), layout(Layout::Rows),
            since(2)
            => if scope.is_file && scope.rules.is_some_and(|it| it.places_lights(&level.instances)) {
                level.lighting.mode = LightMode::Dynamic;
            };
        /// The prefix that keeps its instances' variables apart from those of other levels. It is
        /// the file's name.
        variable_prefix: String = String::new(), no_key();
        /// Where the portals lead.
        transitions: Vec<Transition> = Vec::new(), layout(Layout::Rows);
        /// The data from an EBLN room that is not part of the level.
        ebln: EblnLeftovers = EblnLeftovers::default(), flatten();
        /// The settings that all lights share.
        lighting: Lighting = Lighting::default(), layout(Layout::Sections),
            starts_as(|_| Box::new(Lighting { mode: LightMode::Dynamic, ..Lighting::default() }));
        /// The dialogs that talkers and triggers open, by name.
        dialogs: BTreeMap<String, Dialog> = BTreeMap::new(), count(0..=MAX_DIALOGS),
            layout(Layout::Sections);
        /// The triggers, which run actions when events happen.
        triggers: Vec<Trigger> = Vec::new(), count(0..=MAX_TRIGGERS), layout(Layout::Sections);
        /// The cutscenes. The cutscene key previews the first one that nothing else starts.
        cutscenes: Vec<Cutscene> = Vec::new(), count(0..=MAX_CUTSCENES), layout(Layout::Sections);
    }
}

impl Level {
    /// An unlit level of `cells` with nothing else in it.
    pub fn new(cells: Grid<u16>, tiles: Vec<Tile>, start: Pose) -> Self {
        Self { cells, tiles, start, ..Self::default() }
    }

    /// The tile of `cell`, or `None` outside the level.
    pub fn tile(&self, cell: IVec2) -> Option<&Tile> {
        self.cells.get(cell).map(|&index| &self.tiles[usize::from(index)])
    }

    /// The heights of `cell` when the level starts. Outside the level, they are those of its edge.
    pub fn heights(&self, cell: IVec2) -> Heights {
        let nearest = cell.clamp(IVec2::ZERO, self.cells.size() - 1);
        self.tiles[usize::from(self.cells[nearest])].heights()
    }

    /// The height of the floor under `position` when the level starts, in points.
    pub fn floor_at(&self, position: IVec2) -> i32 {
        self.heights(self.point_in_room(position) >> CELL_BITS).floor
    }

    /// The wall that a switch at `position` is on, and which of its faces. It is the nearest of
    /// those beside its cell that cannot be pushed.
    pub fn wall_beside(&self, position: IVec2) -> Option<(IVec2, Side)> {
        let cell = self.point_in_room(position) >> CELL_BITS;
        let walls = Side::ALL.into_iter().map(|face| (cell - face.step(), face));
        let is_wall = |(wall, _): &(IVec2, Side)| {
            matches!(self.tile(*wall), Some(Tile { kind: TileKind::Wall { push: None, .. }, .. }))
        };
        let distance = |&(wall, face): &(IVec2, Side)| {
            (position - wall * CELL_UNITS - CELL_UNITS / 2).dot(face.step())
        };
        walls.filter(is_wall).min_by_key(distance)
    }

    /// The cells whose tile no action can change: doors, and push walls with their tracks.
    pub fn moving_cells(&self) -> Grid<bool> {
        let is_door =
            |cell| matches!(self.tiles[usize::from(self.cells[cell])].kind, TileKind::Door { .. });
        let mut cells = Grid::from_fn(self.cells.size(), is_door);
        for (home, push) in self.push_walls() {
            (0..=push.cells).for_each(|steps| cells[home + push.toward.step() * steps] = true);
        }
        cells
    }

    /// The axis that a door or grating in `cell` is on: 0 if one walks through it going east or
    /// west. It spans the pair of neighbours that hold it up better, and a tie gives 0.
    pub fn panel_axis(&self, cell: IVec2) -> usize {
        let own = self.heights(cell);
        let support = |cell: IVec2| match self.tile(cell).map(|tile| &tile.kind) {
            _ if Heights { sky: 0, ..own.opening(self.heights(cell)) }.is_closed() => 3,
            None | Some(TileKind::Wall { .. }) => 3,
            Some(TileKind::Door { .. } | TileKind::Grating { .. }) => 2,
            // A ledge or a window holds it up a little, since nobody walks through that.
            Some(TileKind::Open | TileKind::Portal { .. }) => {
                let other = self.heights(cell);
                let is_ledge = other.floor > own.floor + STEP_HEIGHT * POINTS_PER_UNIT;
                i32::from(is_ledge || other.roof() - other.floor < BODY_HEIGHT * POINTS_PER_UNIT)
            }
        };
        let along = |step: IVec2| support(cell + step) + support(cell - step);
        usize::from(along(IVec2::X) > along(IVec2::Y))
    }
}

record! {
    /// A position and a direction.
    #[derive(Copy, Serialize, Deserialize)]
    pub struct Pose as pose {
        /// The distance east and south of the top left corner, in units. A cell is 64 units.
        position: IVec2 = IVec2::ZERO, range(0..=MAX_EXTENT - 1), coordinates();
        /// The direction that the player faces.
        angle: Angle = Angle(0);
    }
}

record! {
    /// The distance fog of the `modern` look.
    #[derive(Copy)]
    pub struct Fog as fog {
        /// The colour that distant things fade into.
        colour: Rgb = Rgb::BLACK;
        /// The distance at which the fog begins.
        start: i32 = 0, range(0..=MAX_FOG_END - 1), at_most(fog.end.saturating_sub(1)),
            unit("units");
        /// The distance at which the fog hides everything.
        end: i32 = 2048, required(), range(1..=MAX_FOG_END), at_least(fog.start.saturating_add(1)),
            unit("units");
    }
}

record! {
    /// A link from a cell to another level.
    pub struct Transition as transition {
        /// The cell that it leaves from, which is usually a portal. A cell can have only one.
        cell: IVec2 = IVec2::ZERO, required(), refers_to(Reference::Cell);
        /// The file of the other level, which is in the same folder as this one.
        target: String = String::new(), required(), refers_to(Reference::Level), file_name();
        /// Where the player arrives in the other level.
        arrival: Pose = Pose::default(), required();
        /// Whether the screen fades on the way.
        fade: bool = true;
    }
}

record! {
    /// What an EBLN room holds besides its level. It is kept so that writing the room again loses
    /// nothing.
    pub struct EblnLeftovers as leftovers {
        /// The bytes of an EBLN room that have no meaning. It is safe to delete them.
        spare_bytes as "ebln_spare": Vec<SpareBytes> = Vec::new(), layout(Layout::Rows);
        /// The room's lightmap, which has one colour for each cell.
        lightmap: Option<Grid<Rgb>> = None, no_key();
    }
}

record! {
    /// The unused bytes of one of an EBLN room's records.
    pub struct SpareBytes as spare {
        /// The sort of record, such as `sprite`.
        record: String = String::new(), required();
        /// Which of those records it is, counting from 0.
        index: usize = 0, required();
        /// The record, with 0 in each byte that has a meaning, and without the zeros at its end.
        bytes: Vec<u8> = Vec::new();
    }
}
