//! Spaces: the parts of a cell that are lit separately.

use std::fmt;

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_grid::{CELL_BITS, Heights, Shape};

use crate::{Sprite, StageInputs};

/// The inside of a cell, or the open air above its top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Space {
    /// The cell.
    pub cell: IVec2,
    /// Whether it is above the cell's top.
    pub is_above: bool,
}

impl Space {
    /// The space between the floor and the roof of `cell`.
    #[inline]
    pub fn inside(cell: IVec2) -> Self {
        Self { cell, is_above: false }
    }

    /// The space above the top of `cell`.
    #[inline]
    pub fn above(cell: IVec2) -> Self {
        Self { cell, is_above: true }
    }
}

impl fmt::Display for Space {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.is_above { "the space above " } else { "" };
        write!(formatter, "{prefix}cell {}", self.cell)
    }
}

impl StageInputs<'_> {
    /// The heights of `space`.
    #[inline]
    pub fn heights_in(&self, space: Space) -> Heights {
        if space.is_above {
            Heights::above(self.top_at(space.cell))
        } else {
            self.heights_at(space.cell)
        }
    }

    /// The shape that stands in `space`.
    #[inline]
    pub fn shape_in(&self, space: Space) -> Shape {
        if space.is_above { Shape::default() } else { self.tile_at(space.cell).shape }
    }

    /// The space that the centre of `sprite` is in. One that rises through a roof stays under it.
    #[inline]
    pub fn sprite_space(&self, sprite: &Sprite) -> Space {
        let cell = sprite.position >> CELL_BITS;
        let tile = self.tile_at(cell);
        let is_above = tile.heights.sky != 0
            && tile.has_top()
            && sprite.floor + sprite.centre.y > self.top_at(cell);
        Space { cell, is_above }
    }

    /// The light that `space` has without any lamp.
    #[inline]
    pub fn own_light(&self, space: Space) -> Rgb {
        if space.is_above { self.frame.outside_light } else { self.cell_at(space.cell).light }
    }
}
