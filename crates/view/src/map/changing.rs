//! The tiles that change in play: those that actions set, and the walls that have switches.

use std::collections::HashMap;

use glam::IVec2;
use twinray_game::PreparedLevel;
use twinray_grid::{Axis, Heights, Side};
use twinray_level::{Level, Tile, TileKind};
use twinray_scene::{RenderTile, TextureId, TileMap};

use crate::RenderSnapshot;
use crate::map::builder::{TileMapBuilder, TileResolver};

/// A switch that is shown as an overlay.
#[derive(Debug)]
struct WallSwitch {
    /// Its index among the level's things.
    thing: usize,
    wall: IVec2,
    face: Side,
    /// For when it is off, and on.
    overlays: [TextureId; 2],
    starts_hidden: bool,
}

/// A tile that an action sets.
#[derive(Debug)]
struct NewTile {
    /// For each axis of a grating.
    tiles: [RenderTile; 2],
    has_floor: bool,
    has_ceiling: bool,
    has_side: bool,
}

impl NewTile {
    /// This tile on `axis`, with the floor, ceiling and sides of `old` wherever it names none of
    /// its own.
    fn over(&self, old: RenderTile, axis: Axis) -> RenderTile {
        let tile = self.tiles[axis];
        let own_if = |is_given: bool| if is_given { tile } else { old };
        RenderTile {
            heights: own_if(self.has_ceiling).heights,
            floor: own_if(self.has_floor).floor,
            ceiling: own_if(self.has_ceiling).ceiling,
            step: own_if(self.has_floor || self.has_side).step,
            drop: own_if(self.has_ceiling || self.has_side).drop,
            ..tile
        }
    }
}

/// The cells of a map whose tiles can change, and what they can change to.
#[derive(Debug, Default)]
pub(crate) struct ChangingTiles {
    /// Each such cell's tile in the level, and the axis that a grating would have there.
    authored: HashMap<IVec2, (RenderTile, Axis)>,
    new_tiles: Vec<NewTile>,
    switches: Vec<WallSwitch>,
    /// The changed tiles that the map has now. It is `None` before the first frame.
    shown_tiles: Option<Vec<(IVec2, usize)>>,
    shown_switches: Vec<Option<bool>>,
}

impl ChangingTiles {
    /// Gives those cells tiles of their own in `builder`. Without `prepared`, no action will run.
    pub(crate) fn new(
        level: &Level,
        prepared: Option<&PreparedLevel>,
        resolver: &TileResolver<'_>,
        builder: &mut TileMapBuilder,
    ) -> Self {
        let switches = level.things.iter().enumerate().filter_map(|(index, thing)| {
            let (names, (wall, face)) =
                (thing.on_wall.as_ref()?, level.wall_beside(thing.position)?);
            let overlays = [&names.off, &names.on].map(|name| resolver.textures.texture(name));
            Some(WallSwitch { thing: index, wall, face, overlays, starts_hidden: thing.hidden })
        });
        let new_tile = |tile: &Tile| {
            let tile =
                Tile { open_to_sky: tile.open_to_sky && level.sky.is_some(), ..tile.clone() };
            NewTile {
                tiles: [0, 1].map(|axis| resolver.resolve(&tile, axis)),
                has_floor: tile.floor.is_some(),
                has_ceiling: tile.ceiling.is_some() || tile.open_to_sky,
                has_side: tile.side.is_some() || matches!(tile.kind, TileKind::Wall { .. }),
            }
        };
        let mut changing = Self {
            new_tiles: prepared.iter().flat_map(|it| it.new_tiles()).map(new_tile).collect(),
            switches: switches.collect(),
            ..Self::default()
        };
        let walls = changing.switches.iter().map(|switch| switch.wall);
        for cell in walls.chain(prepared.into_iter().flat_map(PreparedLevel::changeable_cells)) {
            let index = builder.make_unique(cell);
            let tile = builder.tiles[index];
            changing.authored.insert(cell, (tile, level.panel_axis(cell)));
        }
        changing
    }

    /// The indices of the things that are shown on walls, in order, each with its face.
    pub(crate) fn switch_things(&self) -> impl Iterator<Item = (usize, Side)> {
        self.switches.iter().map(|switch| (switch.thing, switch.face))
    }

    /// Gives `map` the tiles and the switches of `snapshot`.
    pub(crate) fn update(&mut self, map: &mut TileMap, snapshot: &RenderSnapshot) {
        let RenderSnapshot { changed_tiles, wall_switches, .. } = snapshot;
        let is_shown = self.shown_tiles.as_ref() == Some(changed_tiles)
            && self.shown_switches == *wall_switches;
        if is_shown || self.authored.is_empty() {
            return;
        }
        let (cells, tiles) = (&map.cells, map.tiles.edit());
        let index = |cell: IVec2| cells[cell].tile as usize;
        // A cell keeps the heights that it has now, whatever its tile.
        let mut set = |cell: IVec2, tile: RenderTile| {
            let RenderTile { heights, floor_travel, ceiling_travel, .. } = tiles[index(cell)];
            let heights = Heights { sky: tile.heights.sky, ..heights };
            tiles[index(cell)] = RenderTile { heights, floor_travel, ceiling_travel, ..tile };
        };
        self.authored.iter().for_each(|(&cell, &(tile, _))| set(cell, tile));
        for &(cell, new) in changed_tiles {
            if let Some((&(old, axis), new)) = self.authored.get(&cell).zip(self.new_tiles.get(new))
            {
                set(cell, new.over(old, axis));
            }
        }
        for (at, switch) in self.switches.iter().enumerate() {
            let at_start = (!switch.starts_hidden).then_some(false);
            if let Some(is_on) = wall_switches.get(at).copied().unwrap_or(at_start) {
                tiles[index(switch.wall)].overlays[switch.face as usize] =
                    switch.overlays[usize::from(is_on)];
            }
        }
        (self.shown_tiles, self.shown_switches) =
            (Some(changed_tiles.clone()), wall_switches.clone());
    }
}
