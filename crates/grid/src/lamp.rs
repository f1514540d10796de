//! The lamp: a light as the renderers see it.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use twinray_fixed::wide::{mul_div, mul_shift};
use twinray_fixed::{Angle, FULL, Fixed, Rgb, UNIT, UNIT_BITS};

use crate::{CELL, CELL_BITS, Heights, POINTS_PER_UNIT, Rect};

/// How far a distance to a lamp is shifted right, so that the sum of three squares fits in 32 bits.
/// The result is in *coarse steps*.
pub const DISTANCE_SHIFT: u32 = 6;
/// A cosine of 1, in the fixed-point format of a lamp's cone.
pub const COSINE_ONE: i32 = 1 << 14;

/// A point light or spotlight as the renderers see it, at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Lamp {
    /// Its point. Both coordinates are odd, so it is strictly inside one cell.
    pub position: IVec2,
    /// The direction of the cone on the map. With `rise`, it has a length of 1.
    pub direction: IVec2,
    /// The upward part of that direction.
    pub rise: i32,
    /// Its height, within twice [`Heights::MAX`] of 0.
    pub height: i32,
    /// Where the light has faded to nothing, in coarse steps: from 1 to 2^15.
    pub radius: i32,
    /// Its brightness, where 255 is full.
    pub intensity: i32,
    /// Its colour at full intensity.
    pub colour: Rgb,
    /// The cosine of the cone's outer angle. Below −1 there is no cone.
    pub cos_outer: i32,
    /// The cosine of the angle within which the cone is at full strength. It is greater than
    /// `cos_outer`.
    pub cos_inner: i32,
    /// The radius, in coarse steps, within which it shines all round. That light fades out by twice
    /// this radius, leaving only the cone.
    pub spill: i32,
    /// 1 if walls, floors and ceilings stop it, and otherwise 0.
    pub shadows: u32,
    /// 1 if its light passes over the tops of walls and roofs, and otherwise 0. A renderer sets this
    /// in its own copy, for the lamps that may light something there.
    pub passes_over: u32,
}

impl Lamp {
    /// The greatest radius, in world units.
    pub const MAX_RADIUS: i32 = 2048;
    /// The greatest intensity. Past 255, the middle of the pool of light saturates.
    pub const MAX_INTENSITY: i32 = 4096;

    /// A lamp at the point `position` that shines all round, as far as `radius` world units. It is
    /// half a cell high.
    pub fn new(position: IVec2, radius: i32, colour: Rgb, intensity: i32) -> Self {
        Self {
            position: position | 1,
            direction: IVec2::ZERO,
            rise: 0,
            height: CELL / 2,
            radius: ((radius.clamp(0, Self::MAX_RADIUS) * POINTS_PER_UNIT) >> DISTANCE_SHIFT)
                .max(1),
            intensity: intensity.clamp(0, Self::MAX_INTENSITY),
            colour,
            cos_outer: -2 * COSINE_ONE,
            cos_inner: -COSINE_ONE,
            spill: 0,
            shadows: 1,
            passes_over: 0,
        }
    }

    /// Narrows it to a cone, whose outer half fades out. Half a turn or more leaves it as it is.
    #[must_use]
    pub fn with_cone(self, angle: Angle, half_angle: Angle) -> Self {
        if half_angle.0 >= Angle::HALF.0 {
            return self;
        }
        let cosine = |edge: Angle| mul_shift(edge.cos(), COSINE_ONE, UNIT_BITS);
        let cos_outer = cosine(half_angle);
        let cos_inner = cosine(Angle(half_angle.0 / 2)).max(cos_outer + 1);
        Self { direction: angle.direction(), cos_outer, cos_inner, ..self }
    }

    /// Puts it at `height`, or as near to that as a lamp can be.
    #[must_use]
    pub fn at_height(self, height: i32) -> Self {
        Self { height: height.clamp(-2 * Heights::MAX, 2 * Heights::MAX), ..self }
    }

    /// Tilts a horizontal cone to the slope `pitch`.
    #[must_use]
    pub fn pitched(self, Fixed(pitch): Fixed) -> Self {
        let secant = (i64::from(pitch).pow(2) + i64::from(Fixed::ONE.0).pow(2)).isqrt();
        let secant = secant.min(i32::MAX.into()) as i32;
        let direction = self.direction.map(|part| mul_div(part, Fixed::ONE.0, secant));
        Self { direction, rise: mul_div(UNIT, pitch, secant), ..self }
    }

    /// Lets it shine all round as far as `radius` world units, whatever its cone.
    #[must_use]
    pub fn with_spill(self, radius: i32) -> Self {
        Self {
            spill: (radius.clamp(0, Self::MAX_RADIUS) * POINTS_PER_UNIT) >> DISTANCE_SHIFT,
            ..self
        }
    }

    /// Lets it shine through walls.
    #[must_use]
    pub fn ignoring_walls(self) -> Self {
        Self { shadows: 0, ..self }
    }

    /// Scales its intensity by `weight`.
    #[must_use]
    pub fn dimmed(self, weight: u32) -> Self {
        Self { intensity: self.intensity * weight as i32 / FULL as i32, ..self }
    }

    /// The square of cells that holds all its light.
    pub fn bounds(&self) -> Rect {
        let reach = (self.radius + 1) << DISTANCE_SHIFT;
        Rect::inclusive((self.position - reach) >> CELL_BITS, (self.position + reach) >> CELL_BITS)
    }

    /// Whether any part of `cell` may be within its radius, as either look measures distance.
    #[inline]
    pub fn is_near(&self, cell: IVec2) -> bool {
        let corner = cell << CELL_BITS;
        let apart = (self.position.clamp(corner, corner + CELL) - self.position).abs();
        let [x, y] = (apart >> DISTANCE_SHIFT).to_array().map(i64::from);
        // An octagonal distance is at most a thirtieth short of the true one.
        x.max(y) < self.radius.into() && x * x + y * y < i64::from(self.radius * 31 / 30 + 2).pow(2)
    }
}
