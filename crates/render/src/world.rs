//! The world: all that there is to draw.

use glam::{IVec2, UVec2};
use twinray_fixed::{FULL, Rgb};
use twinray_grid::{CELL, Grid, Heights, Lamp, MAX_SIDE, Rect};
use twinray_scene::limits::{MAX_LAMPS, MAX_SPRITES, MAX_TEXTURES};
use twinray_scene::{Atlas, Fog, MapCell, RenderTile, TextureId, TileMap, Tracked};

use crate::id::IdMap;
use crate::tile_table::TileTable;
use crate::units::{checked, colour, scaled};
use crate::{Cell, Error, Id, Light, Sprite, Texture};

/// The furthest that fog can end, in cells. No world is this long.
const MAX_FOG: f32 = 2048.0;

/// A grid of [`Cell`]s, with its textures, lights and sprites.
///
/// Change it between frames as you like. A renderer sends its GPU only the cells and textures that
/// have changed, and works out again only the shadows near them. It may draw several worlds in turn,
/// but then starts afresh at each switch.
///
/// A clone is cheap until one of the two is changed, and the same [`Id`]s work in both.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) map: TileMap,
    pub(crate) atlas: Atlas,
    pub(crate) sky: TextureId,
    pub(crate) fog: Fog,
    pub(crate) lights: IdMap<Light, Lamp>,
    pub(crate) sprites: IdMap<Sprite, twinray_scene::Sprite>,
    textures: IdMap<Texture, TextureId>,
    tiles: TileTable,
}

impl World {
    /// A world of [default](Cell::default) cells, from 1×1 to 1024×1024. Beyond its edge there is
    /// only the sky, and below the horizon black or the fog's colour.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        let sides = 1..=MAX_SIDE as u32;
        let size = UVec2::new(
            checked("a world's width", width, sides.clone())?,
            checked("a world's height", height, sides)?,
        );
        let heights = Heights { floor: -Heights::MAX, ceiling: Heights::MAX, sky: 1 };
        let (mut tiles, mut table) = (
            Tracked::new(vec![RenderTile { heights, ..RenderTile::default() }]),
            TileTable::default(),
        );
        let tile = table.acquire(
            &mut tiles,
            Cell::default().tile(|_| Ok(TextureId::NONE))?,
            width * height,
        );
        let cells =
            Grid::from_fn(size.as_ivec2(), |_| MapCell { tile, light: Cell::default().light });
        Ok(Self {
            map: TileMap {
                cells: Tracked::new(cells),
                tiles,
                outside_light: Rgb::WHITE,
                highest: table.highest(),
            },
            atlas: Atlas::default(),
            sky: TextureId::NONE,
            fog: Fog::NONE,
            lights: IdMap::new("light", MAX_LAMPS),
            sprites: IdMap::new("sprite", MAX_SPRITES),
            textures: IdMap::new("texture", MAX_TEXTURES),
            tiles: table,
        })
    }

    /// Its width and height, in cells.
    pub fn size(&self) -> [u32; 2] {
        self.map.cells.size().as_uvec2().into()
    }

    /// Adds a texture, which stays as long as the world does. There is room for about 100 million
    /// texels.
    pub fn add_texture(&mut self, texture: &Texture) -> Result<Id<Texture>, Error> {
        if !self.atlas.has_room_for(texture.size) {
            return Err(Error::Full("texture"));
        }
        let [width, height] = texture.size;
        self.textures.add(self.atlas.add(width, height, |x, y| texture.texel(x, y)))
    }

    /// Replaces a texture with another of the same size, wherever it is used.
    pub fn set_texture(&mut self, id: Id<Texture>, texture: &Texture) -> Result<(), Error> {
        let old = self.textures.get(id)?;
        let [width, height] = self.atlas.size(old);
        checked("the new texture's width", texture.size[0], width..=width)?;
        checked("the new texture's height", texture.size[1], height..=height)?;
        self.atlas.repaint(old, |x, y| texture.texel(x, y));
        Ok(())
    }

    /// Replaces the cell at `place`. That is also how a door opens and a lift moves.
    pub fn set_cell(&mut self, place: [u32; 2], cell: Cell) -> Result<(), Error> {
        self.fill(place, [1, 1], cell)
    }

    /// Replaces a rectangle of cells, given its north-west `corner` and its `size`.
    pub fn fill(&mut self, corner: [u32; 2], size: [u32; 2], cell: Cell) -> Result<(), Error> {
        let [width, height] = self.size();
        let (x, y) = (
            checked("a cell's x", corner[0], 0..=width - 1)?,
            checked("a cell's y", corner[1], 0..=height - 1)?,
        );
        let size = UVec2::new(
            checked("a rectangle's width", size[0], 0..=width - x)?,
            checked("a rectangle's height", size[1], 0..=height - y)?,
        );
        let tile = cell.tile(|id| self.textures.get(id))?;
        self.replace(
            Rect::from_size(UVec2::from(corner).as_ivec2(), size.as_ivec2()),
            tile,
            cell.light,
        );
        Ok(())
    }

    /// Sets the sky: a panorama that goes once round from the east, and from the horizon to 45° up.
    /// It starts black.
    pub fn set_sky(&mut self, panorama: Id<Texture>) -> Result<(), Error> {
        self.sky = self.textures.get(panorama)?;
        Ok(())
    }

    /// Sets the light above the tops of walls and roofs, which stands in for a cell's own light
    /// there. Each [`Light`] adds to it. It starts white.
    pub fn set_sky_light(&mut self, light: [u8; 3]) {
        self.map.outside_light = colour(light);
    }

    /// Fades things to a colour between the depths `start` and `end`, which are up to 2,048. The sky
    /// is left clear.
    pub fn set_fog(&mut self, rgb: [u8; 3], start: f32, end: f32) -> Result<(), Error> {
        let first = scaled("the fog's start", start, 0.0..=MAX_FOG, CELL)?;
        let range = scaled("the fog's end", end, start..=MAX_FOG, CELL)? - first;
        self.fog = Fog { colour: colour(rgb), start: first, range, max_weight: FULL };
        Ok(())
    }

    /// Clears the air, as it is in a new world.
    pub fn remove_fog(&mut self) {
        self.fog = Fog::NONE;
    }

    /// Adds one of at most 1,200 lights.
    pub fn add_light(&mut self, light: Light) -> Result<Id<Light>, Error> {
        self.lights.add(light.lamp(self.map.cells.size())?)
    }

    /// Replaces a light. One that changes only its colour or its intensity keeps its shadows.
    pub fn set_light(&mut self, id: Id<Light>, light: Light) -> Result<(), Error> {
        self.lights.set(id, light.lamp(self.map.cells.size())?)
    }

    /// Removes a light.
    pub fn remove_light(&mut self, id: Id<Light>) -> Result<(), Error> {
        self.lights.remove(id)
    }

    /// Adds one of at most 16,384 sprites. Of two at the same depth, the later is in front.
    pub fn add_sprite(&mut self, sprite: Sprite) -> Result<Id<Sprite>, Error> {
        self.sprites.add(self.billboard(&sprite)?)
    }

    /// Replaces a sprite.
    pub fn set_sprite(&mut self, id: Id<Sprite>, sprite: Sprite) -> Result<(), Error> {
        self.sprites.set(id, self.billboard(&sprite)?)
    }

    /// Removes a sprite.
    pub fn remove_sprite(&mut self, id: Id<Sprite>) -> Result<(), Error> {
        self.sprites.remove(id)
    }

    fn billboard(&self, sprite: &Sprite) -> Result<twinray_scene::Sprite, Error> {
        sprite.billboard(self.textures.get(sprite.texture)?, self.map.cells.size())
    }

    fn replace(&mut self, area: Rect, tile: RenderTile, light: Rgb) {
        let (width, map) = (self.map.cells.size().x, &mut self.map);
        let rows = (area.min.y..area.max.y)
            .map(|y| (y, (y * width + area.min.x) as usize..(y * width + area.max.x) as usize));
        for (_, row) in rows.clone() {
            for same in map.cells.values()[row].chunk_by(|a, b| a.tile == b.tile) {
                self.tiles.release(&map.tiles[same[0].tile as usize], same.len() as u32);
            }
        }
        if area.is_empty() {
            return;
        }
        // A door that is the only one of its kind gets its own index back, so its cell stays as it is.
        let new = MapCell {
            tile: self.tiles.acquire(&mut map.tiles, tile, area.size().element_product() as u32),
            light,
        };
        map.highest = self.tiles.highest();
        for (y, row) in rows {
            if map.cells.values()[row.clone()].iter().any(|&old| old != new) {
                let cells = map.cells.edit_items(row);
                (area.min.x..area.max.x).for_each(|x| cells[IVec2::new(x, y)] = new);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The highest point decides which lights pass over walls, so it must not depend on history.
    #[test]
    fn the_highest_point_falls_when_the_last_tall_cell_is_replaced() {
        let (mut world, low) = (World::new(4, 1).unwrap(), Cell::default());
        let highest =
            [(0, 3.0), (1, 3.0), (2, 2.0), (0, 1.0), (1, 1.0), (2, 1.0)].map(|(x, ceiling)| {
                world.set_cell([x, 0], low.with_heights(0.0, ceiling)).unwrap();
                world.map.highest / CELL
            });
        assert_eq!(highest, [3, 3, 3, 3, 2, 1]);
    }
}
