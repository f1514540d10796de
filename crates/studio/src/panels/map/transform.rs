//! The transform between level coordinates and the map panel.

use glam::{IVec2, Vec2};
use twinray_grid::{CELL_UNITS, Rect};

use crate::document::{ObjectId, cell_of};

/// The zoom limits, in points per cell.
const ZOOM: [f32; 2] = [0.25, 256.0];

/// The map's pan and zoom, and its rectangle in the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MapTransform {
    /// The map's top left corner and its size, in points.
    pub(super) corner: Vec2,
    pub(super) size: Vec2,
    /// The position at its centre, in cells.
    pub(super) centre: Vec2,
    /// The zoom, in points per cell.
    pub(super) zoom: f32,
}

impl MapTransform {
    /// A transform that shows all of a level of `cells`.
    pub(super) fn fitting(corner: Vec2, size: Vec2, cells: IVec2) -> Self {
        let zoom = ((size - 24.0) / cells.as_vec2()).min_element().clamp(ZOOM[0], 64.0);
        let zoom = if zoom >= 4.0 { zoom.floor() } else { zoom };
        Self { corner, size, centre: cells.as_vec2() / 2.0, zoom }
    }

    /// Where a position of the level is shown.
    pub(crate) fn point(&self, position: IVec2) -> Vec2 {
        self.origin() + position.as_vec2() / CELL_UNITS as f32 * self.zoom
    }

    /// The point where the level's origin is shown. It is rounded, which keeps cells crisp.
    pub(super) fn origin(&self) -> Vec2 {
        (self.corner + self.size / 2.0 - self.centre * self.zoom).round()
    }

    /// The position that is shown at `point`, which may be outside the level.
    pub(super) fn position(&self, point: Vec2) -> IVec2 {
        let cells =
            ((point - self.origin()) / self.zoom).clamp(Vec2::splat(-4096.0), Vec2::splat(4096.0));
        (cells * CELL_UNITS as f32).floor().as_ivec2()
    }

    /// The cells that are on the map, some of which may be outside the level.
    pub(super) fn cells_shown(&self) -> Rect {
        let cell = |point| cell_of(self.position(point));
        Rect::between(cell(self.corner), cell(self.corner + self.size))
    }

    /// A length of the level, in points.
    pub(super) fn length(&self, units: i32) -> f32 {
        units as f32 / CELL_UNITS as f32 * self.zoom
    }

    /// The corners of `area`.
    pub(super) fn corners(&self, area: Rect) -> [Vec2; 2] {
        [area.min, area.max].map(|corner| self.point(corner * CELL_UNITS))
    }

    /// Whether anything within `margin` of `point` is on the map.
    pub(super) fn shows(&self, point: Vec2, margin: f32) -> bool {
        (point + margin).cmpge(self.corner).all()
            && (point - margin).cmple(self.corner + self.size).all()
    }

    /// The radius of the gizmo of `object`. Only a thing's grows past the size of an icon.
    pub(super) fn radius_of(&self, object: ObjectId) -> f32 {
        let radius = self.gizmo_radius();
        if matches!(object, ObjectId::Thing(_)) { radius } else { radius.min(10.0) }
    }

    /// The radius of the largest gizmo.
    pub(super) fn gizmo_radius(&self) -> f32 {
        (self.zoom * 0.38).clamp(2.0, 30.0)
    }

    /// Zooms about `point`.
    pub(super) fn zoom_at(&mut self, point: Vec2, factor: f32) {
        let (from_middle, before) = (point - self.corner - self.size / 2.0, self.zoom);
        self.zoom = (before * factor).clamp(ZOOM[0], ZOOM[1]);
        self.centre += from_middle / before - from_middle / self.zoom;
    }
}
