//! Everything that one frame shows.

use glam::IVec2;
use twinray_fixed::{Angle, FULL, Rgb};
use twinray_grid::{Lamp, POINTS_PER_UNIT};

use crate::{Atlas, Canvas, Lens, Map, PictureId, Sprite};

/// Where a frame is seen from. The eye is at half a wall's height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    /// A point of the grid.
    pub eye: IVec2,
    /// The line of sight.
    pub angle: Angle,
    /// How many pixels the horizon is below the middle of the picture, which is how one looks up.
    /// It stops at the picture's edge.
    pub shear: i32,
}

/// Haze that grows with depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fog {
    /// What things fade into.
    pub colour: Rgb,
    /// The depth where it begins.
    pub start: i32,
    /// How much deeper it would be complete. It is positive.
    pub range: i32,
    /// The weight where it stops growing.
    pub most: u32,
}

impl Fog {
    /// Clear air.
    pub const NONE: Self = Self { colour: Rgb::BLACK, start: 0, range: 1, most: 0 };
    /// Half bright at 350 units, and near black by 700.
    pub const CLASSIC: Self =
        Self { colour: Rgb::BLACK, start: 0, range: 700 * POINTS_PER_UNIT, most: FULL * 15 / 16 };
}

/// One frame's worth of world.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The projection.
    pub lens: Lens,
    /// The viewpoint.
    pub camera: Camera,
    /// The haze.
    pub fog: Fog,
    /// A panorama that goes once round, from the horizon to 45° up.
    pub sky: PictureId,
    /// The cells.
    pub map: Map,
    /// The pictures.
    pub atlas: Atlas,
    /// In drawing order, so the furthest first. There are at most
    /// [`MAX_SPRITES`](crate::limits::MAX_SPRITES).
    pub sprites: Vec<Sprite>,
    /// The lights that are not baked. There are at most [`MAX_LAMPS`](crate::limits::MAX_LAMPS).
    pub lamps: Vec<Lamp>,
    /// How many of the first `lamps` have slots of their own in every cell. There are at most
    /// [`MAX_RESERVED_LAMPS`](crate::limits::MAX_RESERVED_LAMPS).
    pub reserved_lamps: usize,
    /// Whether the first-person world is drawn. Without it the canvas starts black, and the map
    /// and the lamps serve only to light it, around the camera's eye.
    pub has_world: bool,
    /// What is drawn afterwards. It is no larger than the picture.
    pub canvas: Canvas,
}

impl Scene {
    /// A scene of `map` alone, in clear air, seen from its north-west corner.
    pub fn new(lens: Lens, map: Map, atlas: Atlas) -> Self {
        Self {
            lens,
            camera: Camera::default(),
            fog: Fog::NONE,
            sky: PictureId::NONE,
            map,
            atlas,
            sprites: Vec::new(),
            lamps: Vec::new(),
            reserved_lamps: 0,
            has_world: true,
            canvas: Canvas::default(),
        }
    }
}
