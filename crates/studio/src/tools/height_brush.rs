//! The settings of the brush that changes heights.

use twinray_level::{Plane, Tile};

use crate::document::{HeightChange, Planes, height_of};

/// What the brush does to a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HeightMode {
    Raise,
    Lower,
    Set,
}

/// The settings of the brush that changes heights, in units.
pub(crate) struct HeightBrush {
    pub(crate) mode: HeightMode,
    pub(crate) planes: Planes,
    /// The distance of one stroke, of one notch of the wheel, and of a step of a new stair.
    pub(crate) step: i32,
    /// The height that it sets.
    pub(crate) height: i32,
}

impl Default for HeightBrush {
    fn default() -> Self {
        Self { mode: HeightMode::Raise, planes: Planes::One(Plane::Floor), step: 16, height: 0 }
    }
}

impl HeightBrush {
    pub(super) fn change(&self) -> HeightChange {
        match self.mode {
            HeightMode::Raise => HeightChange::By(self.planes, self.step),
            HeightMode::Lower => HeightChange::By(self.planes, -self.step),
            HeightMode::Set => HeightChange::To(self.planes, self.height),
        }
    }

    /// The plane whose height it sets, picks and fills by.
    pub(super) fn plane(&self) -> Plane {
        if let Planes::One(plane) = self.planes { plane } else { Plane::Floor }
    }

    /// Makes it set the height that this `plane` of `tile` has.
    pub(crate) fn pick(&mut self, tile: &Tile, plane: Plane) {
        if plane != self.plane() {
            self.planes = Planes::One(plane);
        }
        (self.mode, self.height) = (HeightMode::Set, height_of(tile, plane));
    }
}
