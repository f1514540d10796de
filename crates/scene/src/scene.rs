//! The scene: everything that one frame shows.

use glam::IVec2;
use twinray_fixed::{Angle, FULL, Rgb};
use twinray_grid::{CELL, Lamp, POINTS_PER_UNIT};

use crate::limits::Caps;
use crate::{Atlas, DrawList, Projection, Sprite, TextureId, TileMap};

/// The viewpoint of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// A point of the grid.
    pub eye: IVec2,
    /// Its height. A frame keeps it between the floor and the roof of its cell.
    pub height: i32,
    /// The line of sight.
    pub angle: Angle,
    /// The y-shear that looks up and down: how many pixels the horizon is below the middle of the
    /// frame. It stops at the frame's edge.
    pub shear: i32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { eye: IVec2::ZERO, height: CELL / 2, angle: Angle(0), shear: 0 }
    }
}

/// Linear depth fog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fog {
    /// What things fade into.
    pub colour: Rgb,
    /// The depth where it begins.
    pub start: i32,
    /// The distance from `start` to where it would be complete. It counts as at least a world unit.
    pub range: i32,
    /// The weight where it stops growing.
    pub max_weight: u32,
}

impl Fog {
    /// Clear air.
    pub const NONE: Self = Self { colour: Rgb::BLACK, start: 0, range: 1, max_weight: 0 };
    /// Half bright at 350 units, and near black by 700.
    pub const CLASSIC: Self = Self {
        colour: Rgb::BLACK,
        start: 0,
        range: 700 * POINTS_PER_UNIT,
        max_weight: FULL * 15 / 16,
    };
}

/// Everything that a renderer needs to draw one frame.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The projection.
    pub projection: Projection,
    /// The viewpoint.
    pub camera: Camera,
    /// The fog.
    pub fog: Fog,
    /// A panorama that goes once round, from the horizon to 45° up.
    pub sky: TextureId,
    /// The cells.
    pub map: TileMap,
    /// The textures.
    pub atlas: Atlas,
    /// The sprites in drawing order, furthest first. There are at most
    /// [`MAX_SPRITES`](crate::limits::MAX_SPRITES).
    pub sprites: Vec<Sprite>,
    /// The lights. There are at most [`MAX_LAMPS`](crate::limits::MAX_LAMPS).
    pub lamps: Vec<Lamp>,
    /// The caps of its lists.
    pub caps: Caps,
    /// Whether the first-person world is drawn. Without it the frame starts black, and the map and
    /// the lamps only light the draw list.
    pub has_world: bool,
    /// Whether the [`Pick`](crate::Pick) of each pixel of that world is wanted.
    pub has_picks: bool,
    /// The 2D commands that are drawn afterwards. Its size is no larger than the frame's.
    pub draw_list: DrawList,
}

impl Scene {
    /// A scene of `map` alone, in clear air, seen from its north-west corner.
    pub fn new(projection: Projection, map: TileMap, atlas: Atlas) -> Self {
        Self {
            projection,
            camera: Camera::default(),
            fog: Fog::NONE,
            sky: TextureId::NONE,
            map,
            atlas,
            sprites: Vec::new(),
            lamps: Vec::new(),
            caps: Caps::default(),
            has_world: true,
            has_picks: false,
            draw_list: DrawList::default(),
        }
    }
}
