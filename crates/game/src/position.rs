//! A body's position, and sliding movement.

use glam::IVec2;
use serde::{Deserialize, Serialize};
use twinray_fixed::Fixed;
use twinray_grid::{CELL_UNITS, POINTS_PER_UNIT};

/// A position in a level. It is in two parts because the largest level is too wide for one 16.16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// Whole world units. Collision sees only these.
    pub whole: IVec2,
    /// Movement that has not yet added up to a unit, in 16.16 units, strictly between −1 and 1.
    /// It is signed and rounds toward zero, so no direction is faster than its opposite.
    pub remainder: IVec2,
}

impl Position {
    pub(crate) fn at(whole: IVec2) -> Self {
        Self { whole, remainder: IVec2::ZERO }
    }

    /// The cell that it is in.
    pub fn cell(&self) -> IVec2 {
        self.whole / CELL_UNITS
    }

    /// The position as a point of the grid.
    pub fn point(&self) -> IVec2 {
        self.whole * POINTS_PER_UNIT + self.remainder / (Fixed::ONE.0 / POINTS_PER_UNIT)
    }

    /// Moves by `velocity`, in 16.16 units. It goes a unit at a time, on each axis in turn, so it
    /// cannot jump a corner, and an axis that is blocked does not hold up the other.
    pub(crate) fn slide(&mut self, velocity: IVec2, allows: impl Fn(IVec2, IVec2) -> bool) {
        let is_blocked = |from: IVec2, axis: usize, sign: i32| {
            sign != 0 && !allows(from, from + IVec2::AXES[axis] * sign)
        };
        let travel = self.remainder + velocity;
        let mut steps = travel / Fixed::ONE.0;
        self.remainder = travel % Fixed::ONE.0;
        while steps != IVec2::ZERO {
            for axis in 0..2 {
                let sign = steps[axis].signum();
                if is_blocked(self.whole, axis, sign) {
                    steps[axis] = 0;
                    self.remainder[axis] = 0;
                } else {
                    steps[axis] -= sign;
                    self.whole[axis] += sign;
                }
            }
        }
        // A remainder that led into a wall would build up and be lost over and over, and the
        // picture would shake.
        for axis in 0..2 {
            if is_blocked(self.whole, axis, self.remainder[axis].signum()) {
                self.remainder[axis] = 0;
            }
        }
    }
}
