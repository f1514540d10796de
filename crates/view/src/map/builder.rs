//! The builder of the renderer's tile map from a level's cells.

use std::collections::HashMap;

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_grid::{Axis, Grid, Shape};
use twinray_level::{self as level, Level, LightMode, TileDefaults, TileKind};
use twinray_scene::{Atlas, Look, MapCell, RenderTile, TextureId, UnpackedTexel};

use crate::assets::textures::TextureTable;
use crate::lighting::cell_light::ambient;

/// The cells and tiles of a tile map that is being made.
#[derive(Debug)]
pub(crate) struct TileMapBuilder {
    pub(crate) cells: Grid<MapCell>,
    pub(crate) tiles: Vec<RenderTile>,
}

impl TileMapBuilder {
    pub(crate) fn new(level: &Level, resolver: &TileResolver<'_>) -> Self {
        let level::Tile { floor_height, ceiling_height, .. } =
            TileDefaults::of(&level.tiles).tile();
        let open_to_sky = level.sky.is_some();
        let outside =
            level::Tile { open_to_sky, floor_height, ceiling_height, ..level::Tile::default() };
        let mut tiles = vec![resolver.resolve(&outside, 0)];
        let mut known: HashMap<(u16, Axis), u32> = HashMap::new();
        let cells = Grid::from_fn(level.cells.size(), |cell: IVec2| {
            let kind = level.cells[cell];
            let authored = &level.tiles[usize::from(kind)];
            let is_panel =
                matches!(authored.kind, TileKind::Door { .. } | TileKind::Grating { .. });
            let axis = if is_panel { level.panel_axis(cell) } else { 0 };
            let tile = *known.entry((kind, axis)).or_insert_with(|| {
                tiles.push(resolver.resolve(authored, axis));
                tiles.len() as u32 - 1
            });
            MapCell { tile, light: ambient(level) }
        });
        Self { cells, tiles }
    }

    /// Gives `cell` a copy of its tile that no other cell shares, and returns its index.
    pub(crate) fn make_unique(&mut self, cell: IVec2) -> usize {
        let index = self.tiles.len();
        self.tiles.push(self.tiles[self.cells[cell].tile as usize]);
        self.cells[cell].tile = index as u32;
        index
    }
}

/// The converter from authored tiles, which name textures, to render tiles, which hold their ids.
pub(crate) struct TileResolver<'a> {
    look: Look,
    pub(crate) textures: &'a TextureTable,
    /// What a floor and a ceiling have if they name no texture.
    plain_planes: [TextureId; 2],
    /// The same for a step and a drop.
    plain_sides: [TextureId; 2],
}

impl<'a> TileResolver<'a> {
    pub(crate) fn new(
        level: &Level,
        look: Look,
        textures: &'a TextureTable,
        atlas: &mut Atlas,
    ) -> Self {
        // With lighting off, the two colours must show exactly. Full glow keeps fog off them.
        let glows = level.lighting.mode == LightMode::Off && look == Look::Modern;
        let mut plain =
            |colour: Rgb, glow: u8| atlas.add(1, 1, |_, _| UnpackedTexel::solid(colour, glow));
        let colours = [level.floor_colour, level.ceiling_colour];
        let plain_planes = colours.map(|colour| plain(colour, u8::MAX * u8::from(glows)));
        // A step in its floor's own colour could not be seen.
        let plain_sides = colours.map(|colour| plain(colour.dim(FULL * 5 / 8), 0));
        Self { look, textures, plain_planes, plain_sides }
    }

    pub(crate) fn resolve(&self, authored: &level::Tile, axis: Axis) -> RenderTile {
        let textures = self.textures;
        let optional =
            |name: &Option<String>| textures.texture_or(name.as_deref(), TextureId::NONE);
        let mut tile = RenderTile {
            heights: authored.heights(),
            overlays: authored.overlays.each_ref().map(optional),
            ..RenderTile::default()
        };
        let (names, side) =
            ([authored.floor.as_deref(), authored.ceiling.as_deref()], authored.side.as_deref());
        tile.step = textures.texture_or(side.or(names[0]), self.plain_sides[0]);
        tile.drop = textures.texture_or(authored.drop_texture(), self.plain_sides[1]);
        let names = if self.look == Look::Modern { names } else { [None; 2] };
        [tile.floor, tile.ceiling] =
            [0, 1].map(|plane| textures.texture_or(names[plane], self.plain_planes[plane]));
        let all = |name: &str| [textures.texture(name); 4];
        (tile.shape, tile.faces) = match &authored.kind {
            TileKind::Open => (Shape::default(), tile.faces),
            TileKind::Wall { faces, .. } => {
                (Shape::block(), faces.each_ref().map(|name| textures.texture(name)))
            }
            TileKind::Door { texture, jamb, .. } => {
                tile.jamb = optional(jamb);
                (Shape::panel(axis, 0), all(texture))
            }
            TileKind::Grating { texture } => (Shape::panel(axis, 0).without_shadow(), all(texture)),
            TileKind::Portal { texture } => (Shape::block().without_shadow(), all(texture)),
        };
        tile.flags = match authored.kind {
            TileKind::Open | TileKind::Wall { .. } => 0,
            TileKind::Grating { .. } => RenderTile::STANDS_ON_FLOOR,
            TileKind::Door { .. } | TileKind::Portal { .. } => {
                RenderTile::STANDS_ON_FLOOR | RenderTile::STRETCHED
            }
        } | (RenderTile::READS_BOTH_WAYS * u32::from(authored.reads_both_ways));
        tile.see_through = u32::from(tile.shape.kind != Shape::EMPTY && tile.shape.shadows == 0);
        tile
    }
}
