//! The DDA: the traversal of the cells that a ray passes, in order.

use glam::IVec2;
use twinray_fixed::wide::mul_shift;

use crate::{CELL, CELL_BITS};

/// The index of a coordinate: 0 for x and 1 for y. A line "on" an axis is one where that
/// coordinate is constant.
pub type Axis = usize;

/// A half-line.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    /// The point where it starts.
    pub origin: IVec2,
    /// Its direction, at any scale up to 2^27 a component.
    pub heading: IVec2,
}

/// A grid traversal along a ray. Each step goes to a cell that shares a side, so it never jumps a
/// corner. Where the ray passes exactly through a corner, it steps along x first.
#[derive(Clone, Copy, Debug)]
pub struct Dda {
    /// The cell that it has reached.
    pub cell: IVec2,
    /// The sign of a step along each axis: 1 or −1.
    pub step: IVec2,
    /// The axis that it crossed to get here. At the start there is one only if the origin lies on
    /// the cell's edge.
    pub entered: Option<Axis>,
    /// The error term, whose sign says which side of the ray the next corner is on. It is twice the
    /// cross product of the heading and the vector to that corner, divided by [`CELL`], with the
    /// last bit set by the remainder. It is 0 only if the ray goes exactly through the corner.
    pub error: i32,
    abs_heading: IVec2,
}

impl Dda {
    /// Starts in the cell of the ray's origin. From an edge, that is the cell that it heads into.
    #[inline]
    pub fn new(ray: Ray) -> Self {
        let backward = ray.heading.cmplt(IVec2::ZERO);
        let step = IVec2::select(backward, IVec2::NEG_ONE, IVec2::ONE);
        let cell = (ray.origin + step.min(IVec2::ZERO)) >> CELL_BITS;
        let mut dda = Self { cell, step, entered: None, error: 0, abs_heading: ray.heading.abs() };

        let to_corner = (dda.next_corner() - ray.origin).abs();
        let whole = mul_shift(to_corner.x, dda.abs_heading.y, CELL_BITS)
            - mul_shift(to_corner.y, dda.abs_heading.x, CELL_BITS);
        let remainder = (to_corner.x.wrapping_mul(dda.abs_heading.y) & (CELL - 1))
            - (to_corner.y.wrapping_mul(dda.abs_heading.x) & (CELL - 1));
        dda.error = 2 * whole + remainder.signum();
        dda.entered = (0..2).find(|&axis| to_corner[axis] == CELL && dda.abs_heading[axis] != 0);
        dda
    }

    /// The corner of the present cell that the ray is heading for.
    #[inline]
    pub fn next_corner(&self) -> IVec2 {
        (self.cell + self.step.max(IVec2::ZERO)) << CELL_BITS
    }

    /// The offset within a cell, on `axis`, of the edge that the ray enters by: 0 or [`CELL`].
    #[inline]
    pub fn near_edge(&self, axis: Axis) -> i32 {
        if self.step[axis] > 0 { 0 } else { CELL }
    }

    /// The axis that the next step crosses.
    #[inline]
    pub fn next_axis(&self) -> Axis {
        if self.error <= 0 { 0 } else { 1 }
    }

    /// One step along `axis`.
    #[inline]
    pub fn step_along(&self, axis: Axis) -> IVec2 {
        if axis == 0 { IVec2::new(self.step.x, 0) } else { IVec2::new(0, self.step.y) }
    }

    /// Moves to the next cell.
    #[inline]
    pub fn advance(&mut self) {
        let axis = self.next_axis();
        self.cell += self.step_along(axis);
        self.error += if axis == 0 { 2 * self.abs_heading.y } else { -2 * self.abs_heading.x };
        self.entered = Some(axis);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn cells(origin: IVec2, heading: IVec2, count: usize) -> Vec<(i32, i32)> {
        let mut dda = Dda::new(Ray { origin, heading });
        let next = || {
            let cell = dda.cell;
            dda.advance();
            cell.into()
        };
        std::iter::repeat_with(next).take(count).collect()
    }

    #[test]
    fn a_ray_along_an_axis_stays_in_its_row_or_column() {
        let centre = IVec2::splat(CELL / 2);
        assert_eq!(cells(centre, IVec2::X, 3), [(0, 0), (1, 0), (2, 0)]);
        assert_eq!(cells(centre, IVec2::NEG_Y, 3), [(0, 0), (0, -1), (0, -2)]);
    }

    #[test]
    fn a_ray_through_a_corner_steps_along_x_first() {
        assert_eq!(cells(IVec2::splat(CELL / 2), IVec2::ONE, 3), [(0, 0), (1, 0), (1, 1)]);
    }

    #[test]
    fn a_ray_from_an_edge_starts_in_the_cell_that_it_heads_into() {
        let origin = IVec2::new(CELL, 100);
        for (heading, cell) in [(IVec2::X, IVec2::X), (IVec2::NEG_X, IVec2::ZERO)] {
            let dda = Dda::new(Ray { origin, heading });
            assert_eq!((dda.cell, dda.entered), (cell, Some(0)));
        }
        assert_eq!(Dda::new(Ray { origin, heading: IVec2::Y }).entered, None);
    }

    proptest! {
        #[test]
        fn every_step_of_the_longest_dda_agrees_with_exact_arithmetic(
            origin in [0..1 << 26, 0..1 << 26],
            heading in [-(1 << 27)..1 << 27, -(1 << 27)..1 << 27],
        ) {
            let ray = Ray { origin: origin.into(), heading: heading.into() };
            let mut dda = Dda::new(ray);
            for _ in 0..2048 {
                let corner = (dda.next_corner() - ray.origin).abs();
                let cross = i64::from(corner.x) * i64::from(ray.heading.y.abs())
                    - i64::from(corner.y) * i64::from(ray.heading.x.abs());
                prop_assert_eq!(i64::from(dda.error.signum()), cross.signum());
                dda.advance();
            }
        }
    }
}
