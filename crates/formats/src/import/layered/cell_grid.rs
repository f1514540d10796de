//! The cells of a layered map: each one's wall or door, floor and ceiling.

use std::cmp::Reverse;
use std::collections::HashMap;

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_grid::{Grid, Side, row_major};
use twinray_level::limits::MAX_TILES;
use twinray_level::{Tile, TileKind};

use super::image_ops;
use super::tiles::{TileArt, TileRef, TileSurface};
use crate::error::{Error, Result};
use crate::import::GRID_PLANES;
use crate::import::level_builder::{LevelBuilder, door, placeholder, wall};
use crate::vfs::VfsPath;

/// How many tiles of a stack are drawn, from the top.
const MAX_STACK: usize = 8;

/// A stack of tiles in one cell, as an index into [`CellGrid::stacks`]. 0 is the empty stack.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct TileStack(u32);

/// The kind of a cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum CellKind {
    #[default]
    Open,
    Wall,
    Grating,
    /// With the index of its key among the game's, if it is locked.
    Door(Option<u16>),
}

/// One cell of a layered map.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct ImportedCell {
    pub(super) kind: CellKind,
    /// The tiles of its wall, grating or door. With none, it has a built-in texture.
    pub(super) face: TileStack,
    pub(super) floor: TileStack,
    pub(super) ceiling: TileStack,
}

/// The cells of a layered map, with the interned stacks of tiles that they refer to.
pub(super) struct CellGrid<'a> {
    file: &'a VfsPath,
    pub(super) cells: Grid<ImportedCell>,
    /// Each stack's top tile, and the stack under that.
    stacks: Vec<(TileRef, TileStack)>,
    known: HashMap<(TileRef, TileStack), TileStack>,
}

impl TileStack {
    pub(super) const NONE: Self = Self(0);
}

impl<'a> CellGrid<'a> {
    pub(super) fn new(file: &'a VfsPath, size: IVec2) -> Self {
        let cells = Grid::from_fn(size, |_| ImportedCell::default());
        Self { file, cells, stacks: Vec::new(), known: HashMap::new() }
    }

    /// The stack of `top` on `under`.
    pub(super) fn stack(&mut self, top: TileRef, under: TileStack) -> Result<TileStack> {
        if self.stacks.len() > 4 * MAX_TILES {
            let cause = "the layers combine their tiles in too many ways; merge or remove some";
            return Err(Error::new(self.file, cause));
        }
        Ok(*self.known.entry((top, under)).or_insert_with(|| {
            self.stacks.push((top, under));
            TileStack(self.stacks.len() as u32)
        }))
    }

    /// From the top down.
    fn tile_refs(&self, stack: TileStack) -> impl Iterator<Item = TileRef> {
        let entry = |stack: TileStack| self.stacks.get((stack.0 as usize).checked_sub(1)?);
        std::iter::successors(entry(stack), move |(_, under)| entry(*under))
            .map(|(top, _)| *top)
            .take(MAX_STACK)
    }

    fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        row_major(IVec2::ZERO, self.cells.size())
    }

    /// Puts a wall wherever there is no floor, with the look of a floor beside it.
    pub(super) fn wall_cells_without_floor(&mut self) {
        for cell in self.cells() {
            let slot = self.cells[cell];
            if slot.floor == TileStack::NONE && slot.kind == CellKind::Open {
                let beside = Side::ALL.iter().filter_map(|side| self.cells.get(cell + side.step()));
                let face = beside.map(|slot| slot.floor).find(|&floor| floor != TileStack::NONE);
                self.cells[cell] =
                    ImportedCell { kind: CellKind::Wall, face: face.unwrap_or_default(), ..slot };
            }
        }
    }

    /// The tileset and the number of the tile that shows on the wall in `cell`.
    fn wall(&self, cell: IVec2) -> Option<(usize, u32)> {
        let slot = self.cells[cell];
        let top = self.tile_refs(slot.face).next().filter(|_| slot.kind == CellKind::Wall)?;
        Some((top.set, top.id))
    }

    /// The tile that is on the most walls away from the edge, if that is a third of them.
    pub(super) fn commonest_wall(&self) -> Option<(usize, u32)> {
        let size = self.cells.size();
        let margin = IVec2::splat((size.min_element() > 2).into());
        let mut counts = HashMap::new();
        for tile in row_major(margin, size - margin).filter_map(|cell| self.wall(cell)) {
            *counts.entry(tile).or_insert(0) += 1;
        }
        let (tile, count) =
            counts.into_iter().max_by_key(|&(tile, count)| (count, Reverse(tile)))?;
        (3 * count >= (size - 2 * margin).element_product()).then_some(tile)
    }

    /// Makes floors of the walls whose tile `is_floor`.
    pub(super) fn walls_to_floor(&mut self, is_floor: impl Fn((usize, u32)) -> bool) {
        for cell in self.cells() {
            if self.wall(cell).is_some_and(&is_floor) {
                let ImportedCell { face, ceiling, .. } = self.cells[cell];
                self.cells[cell] = ImportedCell { floor: face, ceiling, ..ImportedCell::default() };
            }
        }
    }

    /// Sets the cells of `builder`. Where only some have a ceiling, the rest are open to the sky.
    pub(super) fn build(
        &self,
        builder: &mut LevelBuilder<'_>,
        tiles: &mut TileArt<'_>,
    ) -> Result<()> {
        let has_ceilings = self.cells.values().iter().any(|slot| slot.ceiling != TileStack::NONE);
        let mut indices = HashMap::new();
        for (cell, &slot) in self.cells.iter() {
            let hidden = ImportedCell { floor: TileStack::NONE, ceiling: TileStack::NONE, ..slot };
            let slot = if slot.kind == CellKind::Wall { hidden } else { slot };
            builder.level.cells[cell] = match indices.get(&slot) {
                Some(&index) => index,
                None => {
                    let mut tile = self.tile(slot, builder, tiles)?;
                    if has_ceilings
                        && slot.kind == CellKind::Open
                        && slot.ceiling == TileStack::NONE
                    {
                        (tile.open_to_sky, builder.level.sky) = (true, Some("night".into()));
                    }
                    *indices.entry(slot).or_insert(builder.add_tile(tile)?)
                }
            };
        }
        // The classic look has one colour for all the floor, and one for all the ceiling.
        let level = &mut builder.level;
        let colour = |texture: fn(&Tile) -> &Option<String>| {
            let mut textures = level
                .tiles
                .iter()
                .filter_map(|tile| tiles.images.assets.art.textures.get(texture(tile).as_ref()?));
            let pixels = &textures.next()?.frames[0].pixels;
            Some(Rgb::from_channels(image_ops::mean(pixels.iter().copied()).map(u32::from)))
        };
        let (floor, ceiling) = (colour(|tile| &tile.floor), colour(|tile| &tile.ceiling));
        level.floor_colour = floor.unwrap_or(level.floor_colour);
        level.ceiling_colour = ceiling.unwrap_or(level.ceiling_colour);
        Ok(())
    }

    fn tile(
        &self,
        slot: ImportedCell,
        builder: &mut LevelBuilder<'_>,
        tiles: &mut TileArt<'_>,
    ) -> Result<Tile> {
        let keys = &builder.request.rules.keys;
        let mut texture = |stack, surface| {
            tiles.texture(&Vec::from_iter(self.tile_refs(stack)), surface, &mut builder.warnings)
        };
        let kind = match slot.kind {
            CellKind::Open => TileKind::Open,
            CellKind::Wall => {
                let built_in = || {
                    self.tile_refs(slot.face)
                        .next()
                        .map_or(placeholder(0).into(), TileRef::placeholder)
                };
                wall(&texture(slot.face, TileSurface::Wall)?.unwrap_or_else(built_in))
            }
            CellKind::Grating => TileKind::Grating {
                texture: texture(slot.face, TileSurface::Grating)?.unwrap_or("bars".into()),
            },
            CellKind::Door(key) => {
                let lock = key.and_then(|index| keys.keys().nth(index.into()).cloned());
                door(texture(slot.face, TileSurface::Wall)?, lock)
            }
        };
        let mut flat = |stack, built_in: &str| -> Result<_> {
            Ok(texture(stack, TileSurface::Flat)?
                .or((stack != TileStack::NONE).then(|| built_in.into())))
        };
        let (floor, ceiling) =
            (flat(slot.floor, GRID_PLANES[0])?, flat(slot.ceiling, GRID_PLANES[1])?);
        Ok(Tile { kind, floor, ceiling, ..Tile::default() })
    }
}
