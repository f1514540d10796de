//! The isometric projection, between points of the level and pixels of the frame.

use glam::IVec2;
use twinray_fixed::wide::mul_shift;
use twinray_grid::{CELL, CELL_BITS, POINTS_PER_UNIT, Rect};
use twinray_level::EYE_HEIGHT;
use twinray_scene::Sprite;

use super::capsule::BROAD;
use crate::map::moving_planes::HeightRange;

/// The diamond that a cell's floor makes.
pub const TILE: IVec2 = IVec2::new(32, 16);
/// The size of the frame, in a window that is a whole multiple of it.
pub const SIZE: IVec2 = IVec2::new(480, 270);
/// How many pixels a cell of height takes, and so how tall a wall is.
pub(super) const WALL_HEIGHT: i32 = 16;

/// How many pixels a thing has for each cell of its size. Walls have 16, which is too few to show a
/// character's face.
const PIXELS_PER_CELL: i32 = 24;

/// The pixel position of `point`, rounded to the nearest and counted from the level's north-west
/// corner.
pub fn project(point: IVec2) -> IVec2 {
    let pixel = CELL / (TILE / 2);
    (IVec2::new(point.x - point.y, point.x + point.y) + pixel / 2).div_euclid(pixel)
}

/// The point that [`project`] puts exactly at `pixel`.
pub fn unproject(pixel: IVec2) -> IVec2 {
    let IVec2 { x, y } = pixel * (CELL / TILE);
    IVec2::new(y + x, y - x)
}

/// How many pixels higher `height` is drawn than height 0.
pub(super) fn rise(height: i32) -> i32 {
    (height + CELL / WALL_HEIGHT / 2).div_euclid(CELL / WALL_HEIGHT)
}

/// The point at height 0 that is drawn where the feet of a camera at `eye` and `height` would be.
pub(crate) fn focus_of(eye: IVec2, height: i32) -> IVec2 {
    eye.saturating_sub(IVec2::splat(height.saturating_sub(EYE_HEIGHT * POINTS_PER_UNIT)))
}

/// The frame for a window of `size`. It fills the window at the greatest whole scale that shows all
/// of [`SIZE`], and is at most twice that each way.
pub fn frame_size(window: IVec2) -> IVec2 {
    (window / (window / SIZE).min_element().max(1)).clamp(IVec2::ONE, 2 * SIZE)
}

/// The part of the projected level that a frame shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    corner: IVec2,
    size: IVec2,
}

impl Viewport {
    /// A frame of `size` with `focus` in its middle, to the nearest pixel.
    pub fn new(focus: IVec2, size: IVec2) -> Self {
        Self { corner: project(focus) - size / 2, size }
    }

    /// Where the frame has `point` at height 0.
    pub fn pixel_of(&self, point: IVec2) -> IVec2 {
        project(point) - self.corner
    }

    /// Where the frame has `point` at `height`.
    pub fn pixel_at(&self, point: IVec2, height: i32) -> IVec2 {
        self.pixel_of(point) - IVec2::Y * rise(height)
    }

    /// The point at height 0 that is at `pixel` of the frame.
    pub fn point_at(&self, pixel: IVec2) -> IVec2 {
        unproject(pixel + self.corner)
    }

    /// Whether the frame has anything within `reach` pixels of `point`, between two heights.
    pub(super) fn is_near(&self, point: IVec2, [lowest, highest]: [i32; 2], reach: i32) -> bool {
        self.pixel_at(point, lowest).min_element() >= -reach
            && (self.pixel_at(point, highest) - self.size).max_element() <= reach
    }

    /// The square of cells that holds the frame and `margin` around it, at all the `heights` that
    /// anything stands at.
    pub(crate) fn bounds(&self, margin: i32, heights: HeightRange) -> Rect {
        let highest = heights.floors[1].max(heights.ceilings[1] - CELL);
        let min = IVec2::new(0, rise(heights.floors[0])) - margin;
        let max = self.size + IVec2::new(0, rise(highest)) + margin;
        let cell = |x: i32, y: i32| self.point_at(IVec2::new(x, y)) >> CELL_BITS;
        Rect::inclusive(
            IVec2::new(cell(min.x, min.y).x, cell(max.x, min.y).y),
            IVec2::new(cell(max.x, max.y).x, cell(min.x, max.y).y),
        )
    }

    /// The cells of a grid of `size` whose middles may be within `margin` of the frame, row by row.
    pub(super) fn cells(
        self,
        size: IVec2,
        margin: i32,
        heights: HeightRange,
    ) -> impl Iterator<Item = IVec2> {
        self.bounds(margin, heights)
            .intersection(Rect::new(IVec2::ZERO, size))
            .iter()
            .filter(move |&cell| self.is_near(middle_of(cell), heights.floors, margin))
    }
}

/// The point in the middle of `cell`.
pub(super) fn middle_of(cell: IVec2) -> IVec2 {
    (cell << CELL_BITS) + CELL / 2
}

/// How many pixels a sprite's `length` comes to.
pub(crate) fn pixels(length: IVec2) -> IVec2 {
    length.map(|part| (mul_shift(part, 2 * PIXELS_PER_CELL, CELL_BITS) + 1) >> 1)
}

/// Whether the isometric sprite of `sprite` may reach into `viewport`.
#[inline]
pub(crate) fn may_show(viewport: &Viewport, sprite: &Sprite) -> bool {
    let reach = pixels(sprite.centre.abs() + sprite.size.max_element()).max_element();
    viewport.is_near(sprite.position, [sprite.floor; 2], reach + BROAD.y)
}
