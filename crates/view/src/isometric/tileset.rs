//! The pictures of every floor and wall that a map can show. All are made at once, because a GPU
//! is sent the whole atlas again whenever it grows.

use std::collections::HashMap;

use glam::IVec2;
use twinray_fixed::FULL;
use twinray_grid::{Axis, CELL, Shape};
use twinray_scene::{Atlas, Look, Map, PictureId, Tile};

use super::masonry::{self, BLOCK_ANCHOR, FACE, FLOOR_ANCHOR, STUB_HEIGHT};
use super::projection::WALL_HEIGHT;
use super::swatch::{Dot, Stamp, Swatch, plain_dot};
use crate::gallery::Gallery;

/// How much of a wall is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stature {
    Whole,
    /// Cut down, because it would hide the player.
    Stub,
    /// It has only walls around it. Only blocks can be.
    Buried,
}

const HEIGHTS: [i32; 2] = [WALL_HEIGHT, STUB_HEIGHT];

/// A texture and its overlay.
type Face = [PictureId; 2];

/// What a set of pictures is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Recipe {
    /// It has a picture for even cells and one for odd cells, or one for both.
    Floor(PictureId),
    /// It has a picture for each [`Stature`]. The faces are east and south.
    Block { faces: [Face; 2], top: PictureId },
    /// It has a whole picture and a stub.
    Portal { faces: [Face; 2] },
    /// It has a whole picture and a stub for each gap.
    Panel { face: Face, axis: Axis, slides: bool },
}

/// The pictures of a recipe, frame by frame.
#[derive(Debug)]
struct Reel {
    frames: Vec<Vec<Stamp>>,
    ticks_per_frame: u64,
}

#[derive(Debug)]
pub(super) struct Tileset {
    reels: HashMap<Recipe, Reel>,
}

impl Tileset {
    pub(super) fn new(map: &Map, look: Look, gallery: &Gallery, atlas: &mut Atlas) -> Self {
        let mut reels = HashMap::new();
        let mut add = |recipe: Recipe| {
            reels.entry(recipe).or_insert_with(|| recipe.film(gallery, atlas));
        };
        let has_body = |tile: &Tile| tile.faces[0] != PictureId::NONE;
        for tile in map.tiles.iter() {
            add(Recipe::Floor(tile.floor));
            if !has_body(tile) {
                continue;
            }
            let is_panel = tile.shape.near == tile.shape.far && tile.shape.near != 0;
            // A classic door is a block whenever it is not wide open.
            if is_panel && (look == Look::Modern || tile.see_through != 0) {
                add(Recipe::panel(tile));
            } else {
                add(Recipe::block(tile, [PictureId::NONE; 2]));
            }
        }
        for (doorway, _) in map.cells.iter() {
            if tile_at(map, doorway).jamb != PictureId::NONE {
                for cell in IVec2::AXES.map(|step| doorway - step) {
                    if has_body(tile_at(map, cell)) {
                        add(Recipe::block(tile_at(map, cell), jambs_of(map, cell)));
                    }
                }
            }
        }
        Self { reels }
    }

    pub(super) fn floor(&self, map: &Map, cell: IVec2, tick: u64) -> Stamp {
        let stamps = self.stamps(Recipe::Floor(tile_at(map, cell).floor), tick);
        stamps[cell.element_sum() as usize % stamps.len()]
    }

    /// What stands in `cell`, whose shape is not empty.
    pub(super) fn body(&self, map: &Map, cell: IVec2, stature: Stature, tick: u64) -> Stamp {
        let tile = tile_at(map, cell);
        let (recipe, first) = match tile.shape.form {
            Shape::PANEL => (Recipe::panel(tile), tile.shape.gap * FACE.x / CELL * 2),
            Shape::SLAB => (Recipe::block(tile, [PictureId::NONE; 2]), 0),
            _ => (Recipe::block(tile, jambs_of(map, cell)), 0),
        };
        self.stamps(recipe, tick)[first as usize + stature as usize]
    }

    fn stamps(&self, recipe: Recipe, tick: u64) -> &[Stamp] {
        let Reel { frames, ticks_per_frame } = &self.reels[&recipe];
        &frames[(tick / ticks_per_frame % frames.len() as u64) as usize]
    }
}

/// The tile of any cell, in the grid or not.
pub(super) fn tile_at(map: &Map, cell: IVec2) -> &Tile {
    &map.tiles[map.cells.get(cell).map_or(0, |cell| cell.tile as usize)]
}

/// What doorways put in place of the east and south faces of `cell`.
fn jambs_of(map: &Map, cell: IVec2) -> [PictureId; 2] {
    [0, 1].map(|axis| {
        let doorway = tile_at(map, cell + IVec2::AXES[axis]);
        if doorway.shape.axis == axis as u32 { PictureId::NONE } else { doorway.jamb }
    })
}

impl Recipe {
    fn block(tile: &Tile, jambs: [PictureId; 2]) -> Self {
        let own = |side: usize| [tile.faces[side], tile.overlays[side]];
        if tile.see_through != 0 {
            return Self::Portal { faces: [own(0), own(1)] };
        }
        let faces = [0, 1].map(|side| match jambs[side] {
            PictureId::NONE => own(side),
            jamb => [jamb, PictureId::NONE],
        });
        Self::Block { faces, top: tile.faces[1] }
    }

    fn panel(tile: &Tile) -> Self {
        let axis = tile.shape.axis as Axis;
        let face = [tile.faces[axis], tile.overlays[axis]];
        Self::Panel { face, axis, slides: tile.see_through == 0 }
    }

    /// Makes its pictures. Of several animations on one block, the longest sets the pace.
    fn film(self, gallery: &Gallery, atlas: &mut Atlas) -> Reel {
        let textures = match &self {
            Self::Floor(texture) => std::slice::from_ref(texture),
            Self::Block { faces, .. } | Self::Portal { faces } => faces.as_flattened(),
            Self::Panel { face, .. } => face,
        };
        let paces = textures.iter().map(|&texture| gallery.pace(texture));
        let (count, ticks_per_frame) =
            paces.max_by_key(|&(count, ticks)| count * ticks).unwrap_or((1, 1));
        let anchor = if matches!(self, Self::Floor(_)) { FLOOR_ANCHOR } else { BLOCK_ANCHOR };
        let frame = |frame: u64| {
            let swatches =
                self.paint(atlas, |texture| gallery.frame(texture, frame * ticks_per_frame));
            swatches.iter().map(|swatch| swatch.hang(atlas, anchor)).collect()
        };
        Reel { frames: (0..count).map(frame).collect(), ticks_per_frame }
    }

    fn paint(self, atlas: &Atlas, frame_of: impl Fn(PictureId) -> PictureId) -> Vec<Swatch> {
        let shrunk = |texture: PictureId| Swatch::of(atlas, frame_of(texture), FACE).sharpened();
        let dressed = |[texture, overlay]: Face| {
            let overlay = shrunk(overlay);
            shrunk(texture).map(|at, dot| dot.under(overlay.at(at)))
        };
        match self {
            Self::Floor(texture) => match plain_dot(atlas, frame_of(texture)) {
                Some(dot) => [false, true].map(|is_odd| masonry::plate(dot, is_odd)).into(),
                None => vec![masonry::floor(&Swatch::of(atlas, frame_of(texture), FACE))],
            },
            Self::Block { faces, top } => {
                let (faces, top) = (faces.map(dressed), shrunk(top));
                let coping = masonry::coping(&top);
                let [whole, stub] = HEIGHTS.map(|height| masonry::wall(&faces, &coping, height));
                vec![whole, stub, masonry::block(&faces, &masonry::hatching(&top), WALL_HEIGHT)]
            }
            Self::Portal { faces } => {
                HEIGHTS.map(|height| masonry::portal(&faces.map(dressed), height)).into()
            }
            Self::Panel { face, axis, slides } => {
                let face = dressed(face)
                    .map(|_, dot| if slides { Dot { alpha: FULL, ..dot } } else { dot });
                (0..if slides { FACE.x } else { 1 })
                    .flat_map(|gap| HEIGHTS.map(|height| masonry::panel(&face, axis, gap, height)))
                    .collect()
            }
        }
    }
}
