//! The solid shape in a cell, and its intersection with a ray.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use twinray_fixed::wide::mul_div;

use crate::{Axis, CELL, CELL_BITS, Dda, Ray, Side};

/// The solid part of a cell. Its fields are offsets within the cell, from 0 to [`CELL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Shape {
    /// [`EMPTY`](Self::EMPTY), [`BLOCK`](Self::BLOCK), [`SLAB`](Self::SLAB) or
    /// [`PANEL`](Self::PANEL).
    pub kind: u32,
    /// The axis that `near` and `far` are measured along.
    pub axis: u32,
    /// Where the solid starts.
    pub near: i32,
    /// Where the solid ends.
    pub far: i32,
    /// How far a panel has slid along the other axis.
    pub gap: i32,
    /// 1 if it stops light, and otherwise 0.
    pub shadows: u32,
}

/// The intersection of a ray with a face of a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The axis that the face is on.
    pub axis: Axis,
    /// Where the face is on that axis, within the cell.
    pub plane: i32,
    /// Where the ray meets it on the other axis, within the cell.
    pub along: i32,
    /// How far the ray has come along `axis`.
    pub run: i32,
}

impl Hit {
    /// The hit where `ray` crossed `axis` to enter the current cell of `dda`.
    #[inline]
    pub fn on_edge(ray: Ray, dda: &Dda, axis: Axis) -> Self {
        cross_plane(ray, dda.cell, axis, dda.near_edge(axis))
    }
}

impl Shape {
    /// Nothing.
    pub const EMPTY: u32 = 0;
    /// The whole cell.
    pub const BLOCK: u32 = 1;
    /// The part of a push wall that is in this cell.
    pub const SLAB: u32 = 2;
    /// A door or a grating, with no thickness, across the middle of the cell.
    pub const PANEL: u32 = 3;

    /// A wall that fills its cell.
    pub const fn block() -> Self {
        Self { kind: Self::BLOCK, axis: 0, near: 0, far: CELL, gap: 0, shadows: 1 }
    }

    /// A wall that fills its cell from `near` to `far` along `axis`.
    pub const fn slab(axis: Axis, near: i32, far: i32) -> Self {
        Self { kind: Self::SLAB, axis: axis as u32, near, far, gap: 0, shadows: 1 }
    }

    /// The part of a push wall that is in one cell. The wall moves `toward` a side, and is `offset`
    /// past the place where it would fill this cell.
    pub fn pushed(toward: Side, offset: i32) -> Self {
        let axis: Axis = usize::from(toward.step().y != 0);
        let near = offset * toward.step()[axis];
        match near.abs() {
            0 => Self::block(),
            CELL.. => Self::default(),
            _ => Self::slab(axis, near.max(0), (near + CELL).min(CELL)),
        }
    }

    /// A panel on `axis` that has slid open by `gap`. Wide open, it is empty but keeps its axis.
    pub const fn panel(axis: Axis, gap: i32) -> Self {
        let kind = if gap < CELL { Self::PANEL } else { Self::EMPTY };
        Self { kind, axis: axis as u32, near: CELL / 2, far: CELL / 2, gap, shadows: 1 }
    }

    /// The same shape, casting no shadow.
    #[must_use]
    pub const fn without_shadow(self) -> Self {
        Self { shadows: 0, ..self }
    }

    /// Whether it has an inside, unlike a panel.
    #[inline]
    pub fn is_thick(&self) -> bool {
        self.kind == Self::BLOCK || self.kind == Self::SLAB
    }

    /// Whether `local`, a point of the cell, is in it or on its surface.
    #[inline]
    pub fn contains(&self, local: IVec2) -> bool {
        self.is_thick() && (self.near..=self.far).contains(&local[self.axis as Axis])
    }

    /// Moves a light sample at `local` out of this shape. A point in a slab goes to the nearest
    /// open point. A point on a panel goes just off it toward `viewer`, which is relative to the
    /// cell. Without this, the floor would fade to black in front of every door.
    #[inline]
    pub fn unblocked_point(&self, mut local: IVec2, viewer: IVec2) -> IVec2 {
        let axis = self.axis as Axis;
        if self.kind == Self::SLAB && self.contains(local) {
            local[axis] = if self.near > 0 { self.near - 1 } else { self.far + 1 };
        } else if self.kind == Self::PANEL && local[axis] == self.near {
            local[axis] += (viewer[axis] - self.near).signum();
        }
        local
    }

    /// The intersection of `ray` with this shape, which is in the cell that `dda` has reached. A
    /// ray that starts inside a shape does not hit it.
    #[inline]
    pub fn intersect(&self, ray: Ray, dda: &Dda) -> Option<Hit> {
        if self.kind == Self::EMPTY {
            return None;
        }
        let axis = self.axis as Axis;
        if let Some(entered) = dda.entered
            && self.is_thick()
        {
            let hit = Hit::on_edge(ray, dda, entered);
            let place = if entered == axis { hit.plane } else { hit.along };
            if (self.near..=self.far).contains(&place) {
                return Some(hit);
            }
        }
        if ray.heading[axis] == 0 {
            return None;
        }
        let face = if dda.step[axis] > 0 { self.near } else { self.far };
        let hit = cross_plane(ray, dda.cell, axis, face);
        (hit.run >= 0 && (self.gap..=CELL).contains(&hit.along)).then_some(hit)
    }
}

/// Where the line of `ray` crosses `plane` of `cell`. The ray is not parallel to the plane.
#[inline]
fn cross_plane(ray: Ray, cell: IVec2, axis: Axis, plane: i32) -> Hit {
    let origin = ray.origin - (cell << CELL_BITS);
    let run = (plane - origin[axis]) * ray.heading[axis].signum();
    let along = origin[1 - axis] + mul_div(run, ray.heading[1 - axis], ray.heading[axis].abs());
    Hit { axis, plane, along, run }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Casts a ray from cell (0, 0) at `shape` in cell (1, 0).
    fn intersect(shape: Shape, y: i32, heading: IVec2) -> Option<Hit> {
        let ray = Ray { origin: IVec2::new(CELL / 2, y), heading };
        let mut dda = Dda::new(ray);
        dda.advance();
        assert_eq!(dda.cell, IVec2::X);
        shape.intersect(ray, &dda)
    }

    #[test]
    fn a_block_is_met_at_the_edge_of_its_cell() {
        let hit = Hit { axis: 0, plane: 0, along: 100 + CELL / 4, run: CELL / 2 };
        assert_eq!(intersect(Shape::block(), 100, IVec2::new(2, 1)), Some(hit));
    }

    #[test]
    fn a_ray_passes_through_the_gap_of_a_panel_and_not_beside_it() {
        let door = Shape::panel(0, CELL / 4);
        assert_eq!(intersect(door, CELL / 4 - 1, IVec2::X), None);
        assert_eq!(intersect(door, CELL / 4, IVec2::X).unwrap().run, CELL);
        assert_eq!(intersect(Shape::panel(0, CELL), CELL - 1, IVec2::X), None);
    }

    #[test]
    fn a_slab_is_met_on_its_face_or_its_flank() {
        assert_eq!(intersect(Shape::slab(0, 900, CELL), 5, IVec2::X).unwrap().plane, 900);
        let flank = Shape::slab(1, 900, CELL);
        assert_eq!(intersect(flank, 1000, IVec2::X).unwrap().run, CELL / 2);
        assert_eq!(intersect(flank, 800, IVec2::X), None);
    }
}
