//! A line of sight or of fire, in three dimensions. Lengths along it are measured on the map.

use glam::{IVec2, IVec3};
use twinray_fixed::wide::{mul_div, mul_shift};
use twinray_fixed::{Angle, Fixed};

use crate::collision_map::{along, distance};

/// The steepest slope of a line, which keeps its height in range over any attack's reach.
pub(crate) const MAX_SLOPE: i32 = 64 * Fixed::ONE.0;

/// The bottom and the top of something upright, in points.
pub(crate) type Extent = [i32; 2];

/// A half-line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    /// A point of the grid, and a height.
    pub(crate) origin: IVec3,
    pub(crate) heading: Angle,
    /// Its rise over each unit of its length.
    pub(crate) slope: Fixed,
}

impl Line {
    /// The line from `from` through `to`.
    pub(crate) fn between(from: IVec3, to: IVec3) -> Self {
        let length = distance(from.truncate(), to.truncate()).max(1);
        let slope = mul_div(to.z - from.z, Fixed::ONE.0, length).clamp(-MAX_SLOPE, MAX_SLOPE);
        Self { origin: from, heading: Angle::of((to - from).truncate()), slope: Fixed(slope) }
    }

    pub(crate) fn point(&self) -> IVec2 {
        self.origin.truncate()
    }

    pub(crate) fn height_at(&self, length: i32) -> i32 {
        self.origin.z + mul_div(length, self.slope.0, Fixed::ONE.0)
    }

    pub(crate) fn at(&self, length: i32) -> IVec3 {
        (self.point() + along(self.heading, length)).extend(self.height_at(length))
    }

    /// The length on the map of a stretch that is `travel` long in space.
    pub(crate) fn length_of(&self, travel: i32) -> i32 {
        let secant = distance(IVec2::ZERO, IVec2::new(Fixed::ONE.0, self.slope.0));
        mul_shift(travel, mul_div(Fixed::ONE.0, Fixed::ONE.0, secant), 16)
    }

    /// The length at which it has `height`. It must not be level.
    pub(crate) fn length_at(&self, height: i32) -> i32 {
        mul_div((height - self.origin.z) * self.slope.0.signum(), Fixed::ONE.0, self.slope.0.abs())
    }

    /// The first length from `near` to `far` at which it is within `extent`.
    pub(crate) fn first_within(&self, [near, far]: [i32; 2], [bottom, top]: Extent) -> Option<i32> {
        let (first, last) = (self.height_at(near), self.height_at(far));
        let nearest = first.clamp(bottom, top);
        if nearest == first {
            return Some(near);
        }
        (first.min(last)..=first.max(last))
            .contains(&nearest)
            .then(|| self.length_at(nearest).clamp(near, far))
    }
}

/// The distance between two places in three dimensions, rounded down.
pub(crate) fn distance_in_space(from: IVec3, to: IVec3) -> i32 {
    (to - from).to_array().map(|part| i64::from(part).pow(2)).iter().sum::<i64>().isqrt() as i32
}
