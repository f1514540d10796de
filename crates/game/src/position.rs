//! Where a body is, and how it slides along walls.

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_grid::POINTS_PER_UNIT;

use crate::obstacles::Obstacles;

/// A place in a level. It is in two parts because the largest level is too wide for one 16.16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// Whole world units. Collision sees only these.
    pub whole: IVec2,
    /// Movement that has not yet added up to a unit, in 16.16 units, strictly between −1 and 1.
    /// It is signed and rounds toward zero, so no direction is faster than its opposite.
    pub remainder: IVec2,
}

impl Position {
    /// As a point of the grid.
    pub fn point(&self) -> IVec2 {
        self.whole * POINTS_PER_UNIT + self.remainder / (Fixed::ONE.0 / POINTS_PER_UNIT)
    }

    /// Moves by `velocity`, in 16.16 units. It goes a unit at a time, on each axis in turn, so it
    /// cannot jump a corner, and an axis that is blocked does not hold up the other.
    pub(crate) fn slide(&mut self, velocity: IVec2, obstacles: &Obstacles) {
        let travel = self.remainder + velocity;
        let mut steps = travel / Fixed::ONE.0;
        self.remainder = travel % Fixed::ONE.0;
        while steps != IVec2::ZERO {
            for axis in 0..2 {
                let sign = steps[axis].signum();
                if self.is_blocked(axis, sign, obstacles) {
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
            if self.is_blocked(axis, self.remainder[axis].signum(), obstacles) {
                self.remainder[axis] = 0;
            }
        }
    }

    fn is_blocked(&self, axis: usize, sign: i32, obstacles: &Obstacles) -> bool {
        sign != 0 && !obstacles.allow(self.whole, self.whole + IVec2::AXES[axis] * sign)
    }
}
