//! The textures of floors and walls, each made when it is first shown. Making them all at once
//! would multiply the kinds of tile by their animation frames, their gaps and their heights.

use std::collections::HashMap;

use glam::IVec2;
use twinray_fixed::FULL;
use twinray_grid::{Axis, CELL, Shape};
use twinray_scene::{Atlas, TextureId, TileMap};

use super::bitmap::{AnchoredTexture, Bitmap, Pixel, plain_pixel};
use super::projection::WALL_HEIGHT;
use super::tile_bitmaps::{self, BLOCK_ANCHOR, FACE, FLOOR_ANCHOR, STUB_HEIGHT};
use crate::assets::textures::TextureTable;

/// The part of a wall that is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cutaway {
    Whole,
    /// Cut down, because it would hide the player.
    Stub,
    /// Surrounded by walls, and drawn hatched. This applies only to blocks.
    Buried,
}

/// A texture and its overlay.
type FaceTextures = [TextureId; 2];

/// The inputs that a tile's texture is made from. Faces are east and south.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum TileKey {
    Floor { texture: TextureId, is_odd: bool },
    Side { texture: TextureId, axis: Axis, rows: [i32; 2] },
    Block { faces: [FaceTextures; 2], top: TextureId, cutaway: Cutaway },
    Portal { faces: [FaceTextures; 2], cutaway: Cutaway },
    Panel { face: FaceTextures, axis: Axis, slides: bool, gap: i32, cutaway: Cutaway },
}

/// The cache of generated floor and wall textures.
#[derive(Debug, Default)]
pub(super) struct TileCache {
    /// Its keys hold single animation frames, never aliases.
    textures: HashMap<TileKey, AnchoredTexture>,
}

/// A tile cache at one tick, with what it needs to paint a missing texture.
pub(super) struct TileBuilder<'a> {
    pub(super) tile_cache: &'a mut TileCache,
    pub(super) map: &'a TileMap,
    pub(super) textures: &'a TextureTable,
    pub(super) atlas: &'a mut Atlas,
    pub(super) tick: u64,
}

impl TileBuilder<'_> {
    pub(super) fn floor(&mut self, cell: IVec2) -> AnchoredTexture {
        let texture = self.textures.frame(self.map.tile_at(cell).floor, self.tick);
        self.get_or_paint(
            TileKey::Floor { texture, is_odd: cell.element_sum() & 1 != 0 },
            FLOOR_ANCHOR,
        )
    }

    /// The `rows` of `texture` on an east or a south face, for `axis` 0 or 1. Its anchor is the
    /// middle of the cell, level with the texture's top.
    pub(super) fn side(
        &mut self,
        texture: TextureId,
        axis: Axis,
        rows: [i32; 2],
    ) -> AnchoredTexture {
        let texture = self.textures.frame(texture, self.tick);
        self.get_or_paint(TileKey::Side { texture, axis, rows }, IVec2::X * FACE.x * axis as i32)
    }

    /// A block of one `texture`.
    pub(super) fn block(&mut self, texture: TextureId, cutaway: Cutaway) -> AnchoredTexture {
        let top = self.textures.frame(texture, self.tick);
        self.get_or_paint(
            TileKey::Block { faces: [[top, TextureId::NONE]; 2], top, cutaway },
            BLOCK_ANCHOR,
        )
    }

    /// What stands in `cell`, whose shape is not empty.
    pub(super) fn shape(&mut self, cell: IVec2, cutaway: Cutaway) -> AnchoredTexture {
        let tile = self.map.tile_at(cell);
        let now = |texture: TextureId| self.textures.frame(texture, self.tick);
        let own = |side: usize| [tile.faces[side], tile.overlays[side]].map(now);
        let Shape { kind, axis, gap, .. } = tile.shape;
        let (axis, is_solid) = (axis as Axis, tile.see_through == 0);
        let key = if kind == Shape::PANEL {
            TileKey::Panel {
                face: own(axis),
                axis,
                slides: is_solid,
                gap: gap * FACE.x / CELL,
                cutaway,
            }
        } else if is_solid {
            let faces = [0, 1].map(|side| match jamb_on(self.map, cell, side) {
                jamb if jamb != TextureId::NONE && kind == Shape::BLOCK => {
                    [now(jamb), TextureId::NONE]
                }
                _ => own(side),
            });
            TileKey::Block { faces, top: now(tile.faces[1]), cutaway }
        } else {
            TileKey::Portal { faces: [own(0), own(1)], cutaway }
        };
        self.get_or_paint(key, BLOCK_ANCHOR)
    }

    fn get_or_paint(&mut self, key: TileKey, anchor: IVec2) -> AnchoredTexture {
        *self
            .tile_cache
            .textures
            .entry(key)
            .or_insert_with(|| key.paint(self.atlas).add_to_atlas(self.atlas, anchor))
    }
}

/// What a doorway puts in place of the east or south face of `cell`.
fn jamb_on(map: &TileMap, cell: IVec2, axis: Axis) -> TextureId {
    let doorway = map.tile_at(cell + IVec2::AXES[axis]);
    if doorway.shape.axis == axis as u32 { TextureId::NONE } else { doorway.jamb }
}

impl TileKey {
    fn paint(self, atlas: &Atlas) -> Bitmap {
        let shrunk = |texture: TextureId| Bitmap::of(atlas, texture, FACE).sharpened();
        let overlaid = |[texture, overlay]: FaceTextures| {
            let overlay = shrunk(overlay);
            shrunk(texture).map(|at, pixel| pixel.under(overlay.at(at)))
        };
        let height =
            |cutaway: Cutaway| if cutaway == Cutaway::Stub { STUB_HEIGHT } else { WALL_HEIGHT };
        match self {
            Self::Floor { texture, is_odd } => match plain_pixel(atlas, texture) {
                Some(pixel) => tile_bitmaps::plate(pixel, is_odd),
                None => tile_bitmaps::floor(&Bitmap::of(atlas, texture, FACE)),
            },
            Self::Side { texture, axis, rows } => tile_bitmaps::side(&shrunk(texture), axis, rows),
            Self::Block { faces, top, cutaway: Cutaway::Buried } => tile_bitmaps::block(
                &faces.map(overlaid),
                &tile_bitmaps::hatching(&shrunk(top)),
                WALL_HEIGHT,
            ),
            Self::Block { faces, top, cutaway } => tile_bitmaps::wall(
                &faces.map(overlaid),
                &tile_bitmaps::wall_top(&shrunk(top)),
                height(cutaway),
            ),
            Self::Portal { faces, cutaway } => {
                tile_bitmaps::portal(&faces.map(overlaid), height(cutaway))
            }
            Self::Panel { face, axis, slides, gap, cutaway } => {
                let face = overlaid(face)
                    .map(|_, pixel| if slides { Pixel { alpha: FULL, ..pixel } } else { pixel });
                tile_bitmaps::panel(&face, axis, gap, height(cutaway))
            }
        }
    }
}
