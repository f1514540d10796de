//! How much of one light reaches one point. The bake and the `light` stage both ask here, so a
//! lamp looks the same in either.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use twinray_fixed::wide::mul_shift;
use twinray_fixed::{Angle, FULL, Rgb, UNIT_BITS, resolve};

use crate::{CELL, CELL_BITS, POINTS_PER_UNIT, Ray, Shape, Walk};

/// Distances to a lamp drop this many bits, so that the sum of two squares fits in 32.
pub const COARSE: u32 = 6;
/// The cosine of 0°, in a lamp's cone.
pub const COSINE_ONE: i32 = 1 << 14;

/// The rules that light follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optics {
    /// Octagonal falloff and hard shadows.
    Classic,
    /// Round falloff and soft shadows.
    Modern,
}

/// A light as it shines at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Lamp {
    /// Both coordinates are odd, so the lamp is strictly inside one cell.
    pub position: IVec2,
    /// The direction of the cone.
    pub aim: IVec2,
    /// Where the light has faded to nothing, in coarse steps: from 1 to 2^15.
    pub radius: i32,
    /// 255 is full.
    pub intensity: i32,
    /// Its colour at full intensity.
    pub colour: Rgb,
    /// The cosine at the rim of the cone. Below −1 there is no cone.
    pub rim: i32,
    /// The cosine from which the cone is at full strength. It is greater than `rim`.
    pub core: i32,
    /// Within this many coarse steps the cone does not apply, and by twice as many it wholly does.
    pub spill: i32,
    /// 1 if walls stop it, and otherwise 0.
    pub shadows: u32,
    /// Makes the size a multiple of 8, as WGSL does.
    pub padding: u32,
}

impl Lamp {
    /// The greatest radius, in world units.
    pub const MAX_RADIUS: i32 = 2048;
    /// The greatest intensity. Past 255, the middle of the pool of light saturates.
    pub const MAX_INTENSITY: i32 = 4096;

    /// A lamp at the point `position` that shines all round, as far as `radius` world units.
    pub fn new(position: IVec2, radius: i32, colour: Rgb, intensity: i32) -> Self {
        Self {
            position: position | 1,
            aim: IVec2::ZERO,
            radius: ((radius.clamp(0, Self::MAX_RADIUS) * POINTS_PER_UNIT) >> COARSE).max(1),
            intensity: intensity.clamp(0, Self::MAX_INTENSITY),
            colour,
            rim: -2 * COSINE_ONE,
            core: -COSINE_ONE,
            spill: 0,
            shadows: 1,
            padding: 0,
        }
    }

    /// Narrows it to a cone, whose outer half fades out. Half a turn or more leaves it as it is.
    #[must_use]
    pub fn with_cone(self, direction: Angle, half_angle: Angle) -> Self {
        if half_angle.0 >= Angle::HALF.0 {
            return self;
        }
        let cosine = |angle: Angle| mul_shift(angle.cos(), COSINE_ONE, UNIT_BITS);
        let rim = cosine(half_angle);
        let core = cosine(Angle(half_angle.0 / 2)).max(rim + 1);
        Self { aim: direction.direction(), rim, core, ..self }
    }

    /// Lets it shine all round as far as `radius` world units, whatever its cone.
    #[must_use]
    pub fn with_spill(self, radius: i32) -> Self {
        Self { spill: (radius.clamp(0, Self::MAX_RADIUS) * POINTS_PER_UNIT) >> COARSE, ..self }
    }

    /// Lets it shine through walls.
    #[must_use]
    pub fn ignoring_walls(self) -> Self {
        Self { shadows: 0, ..self }
    }

    /// Keeps `weight` of its intensity.
    #[must_use]
    pub fn dimmed(self, weight: u32) -> Self {
        Self { intensity: self.intensity * weight as i32 / FULL as i32, ..self }
    }

    /// The first and last cell of the square that holds all its light.
    pub fn bounds(&self) -> (IVec2, IVec2) {
        let reach = (self.radius + 1) << COARSE;
        ((self.position - reach) >> CELL_BITS, (self.position + reach) >> CELL_BITS)
    }

    /// Its brightest channel at the nearest point of `cell`, ignoring its cone and all walls.
    /// Where this is 0, no point of the cell gets any of its light.
    #[inline]
    pub fn strength(&self, cell: IVec2, optics: Optics) -> u32 {
        let corner = cell << CELL_BITS;
        let nearest = self.position.clamp(corner, corner + CELL);
        let [red, green, blue] = self.colour.channels();
        self.level(self.distance(nearest, optics)) * red.max(green).max(blue)
    }

    /// The light that it adds at `local`, a point of `cell` or of its edge.
    #[inline]
    pub fn shine(
        &self,
        cell: IVec2,
        local: IVec2,
        optics: Optics,
        shape_at: &impl Fn(IVec2) -> Shape,
    ) -> Rgb {
        let point = (cell << CELL_BITS) + local;
        let distance = self.distance(point, optics);
        let mut level = self.level(distance) * self.cone(point, distance) / FULL;
        if level != 0 && self.shadows != 0 {
            let exposure = self.exposure(cell, point, shape_at);
            level = match optics {
                Optics::Classic => level * exposure.min(1),
                Optics::Modern => level * exposure / FULL,
            };
        }
        Rgb::from_channels(self.colour.channels().map(|channel| (channel * level / 255).min(255)))
    }

    /// The distance to `point` in coarse steps, or the radius if it is further.
    #[inline]
    fn distance(&self, point: IVec2, optics: Optics) -> i32 {
        let apart = (point - self.position).abs() >> COARSE;
        if apart.max_element() >= self.radius {
            return self.radius;
        }
        let distance = match optics {
            Optics::Classic => apart.max_element() + 3 * apart.min_element() / 8,
            Optics::Modern => (apart.length_squared() as u32).isqrt() as i32,
        };
        distance.min(self.radius)
    }

    #[inline]
    fn level(&self, distance: i32) -> u32 {
        ((self.radius - distance) * self.intensity / self.radius) as u32
    }

    /// How far into the cone `point` is, as a weight.
    #[inline]
    fn cone(&self, point: IVec2, distance: i32) -> u32 {
        if self.rim < -COSINE_ONE || distance == 0 || distance == self.radius {
            return FULL;
        }
        let ahead = resolve(point - self.position, self.aim).x;
        // Within the radius, `ahead` is below 2^22.
        let cosine = ahead * (COSINE_ONE >> COARSE) / distance;
        let within = (cosine - self.rim).max(0) * FULL as i32 / (self.core - self.rim);
        let spilt = (2 * self.spill - distance).max(0) * FULL as i32 / self.spill.max(1);
        (within.max(spilt) as u32).min(FULL)
    }

    /// How much of the lamp is in sight from `point` of `cell`, as a weight. Cells that share the
    /// point get the same answer, so light has no seams, unless walls part them.
    #[inline]
    fn exposure(&self, cell: IVec2, point: IVec2, shape_at: &impl Fn(IVec2) -> Shape) -> u32 {
        let blocker_at = |cell: IVec2| {
            let shape = shape_at(cell);
            if shape.shadows != 0 { shape } else { Shape::default() }
        };
        let ray = Ray { origin: point, heading: self.position - point };
        let mut walk = Walk::new(ray);
        let pinched = walk.cell.cmpne(cell).all()
            && blocker_at(IVec2::new(cell.x, walk.cell.y)).is_thick()
            && blocker_at(IVec2::new(walk.cell.x, cell.y)).is_thick();
        if pinched || blocker_at(walk.cell).contains(point - (walk.cell << CELL_BITS)) {
            return 0;
        }

        let mut exposure = FULL;
        loop {
            if let Some(hit) = blocker_at(walk.cell).meet(ray, &walk)
                && hit.run <= ray.heading[hit.axis].abs()
            {
                return 0;
            }
            if walk.cell == self.position >> CELL_BITS {
                return exposure;
            }
            // A wall that ends at the corner being passed hides part of the lamp, which is taken
            // to be a quarter of a cell wide. This only ever darkens, so it cannot leak.
            let passed = walk.cell + walk.step_along(1 - walk.next_axis());
            if blocker_at(passed).form == Shape::BLOCK
                && blocker_at(walk.cell + walk.step).form != Shape::BLOCK
            {
                let range = (walk.next_corner() - point).abs().max_element() as u32;
                // The error is below 2^23 within the greatest radius.
                exposure = exposure.min(walk.error.unsigned_abs() * 128 / (range / 4).max(1));
            }
            walk.advance();
        }
    }
}
