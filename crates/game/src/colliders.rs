//! Things' collision boxes, for movement to test against.
//!
//! Equal squares are one entry with a count. A step that nothing blocks has to look at every entry
//! nearby, so without that a stack of enemies would cost the square of their number.

use glam::IVec2;
use twinray_grid::{CELL_UNITS, Grid};

use crate::line::Extent;
use crate::spatial_index::cells_near;

/// A square collision box, by its middle and half its side, in world units.
pub(crate) type Collider = (IVec2, i32);

/// The area that two squares share.
pub(crate) fn overlap((one, radius): Collider, (other, other_radius): Collider) -> i32 {
    let sides = (one + radius).min(other + other_radius) - (one - radius).max(other - other_radius);
    sides.max(IVec2::ZERO).element_product()
}

/// A square, with the bottom and the top of its thing above the floor.
pub(crate) type UprightCollider = (Collider, Extent);

/// The distinct squares of the active things that have a radius, by the cell of their middles.
#[derive(Clone, Debug)]
pub(crate) struct Colliders {
    /// Each cell's index in `lists`. The first list is always empty, for the cells that have none.
    list_of: Grid<u16>,
    /// Squares, each with how many things fill it.
    lists: Vec<Vec<(UprightCollider, u32)>>,
    /// The lists that no cell has.
    unused: Vec<u16>,
}

impl Colliders {
    /// An empty set, for a level of `size` cells.
    pub(crate) fn new(size: IVec2) -> Self {
        Self { list_of: Grid::from_fn(size, |_| 0), lists: vec![Vec::new()], unused: Vec::new() }
    }

    pub(crate) fn insert(&mut self, collider @ ((middle, radius), _): UprightCollider) {
        if radius == 0 {
            return;
        }
        let slot = &mut self.list_of[middle / CELL_UNITS];
        if *slot == 0 {
            *slot = self.unused.pop().unwrap_or_else(|| {
                self.lists.push(Vec::new());
                (self.lists.len() - 1) as u16
            });
        }
        let list = &mut self.lists[usize::from(*slot)];
        match list.iter_mut().find(|(other, _)| *other == collider) {
            Some((_, count)) => *count += 1,
            None => list.push((collider, 1)),
        }
    }

    /// Takes out a square that was inserted.
    pub(crate) fn remove(&mut self, collider @ ((middle, _), _): UprightCollider) {
        let slot = &mut self.list_of[middle / CELL_UNITS];
        let list = &mut self.lists[usize::from(*slot)];
        let Some(index) = list.iter().position(|(other, _)| *other == collider) else { return };
        list[index].1 -= 1;
        if list[index].1 == 0 {
            list.swap_remove(index);
        }
        if list.is_empty() {
            self.unused.push(std::mem::take(slot));
        }
    }

    /// The squares whose middles are within `reach` world units of `position` on both axes, and
    /// perhaps some others.
    pub(crate) fn near(
        &self,
        position: IVec2,
        reach: i32,
    ) -> impl Iterator<Item = UprightCollider> {
        let slots = cells_near(position, reach).filter_map(|cell| self.list_of.get(cell));
        slots.flat_map(|&slot| &self.lists[usize::from(slot)]).map(|&(collider, _)| collider)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_of_things_is_one_square_until_the_last_has_gone() {
        let (mut colliders, collider) =
            (Colliders::new(IVec2::splat(2)), ((IVec2::splat(70), 16), [0, 9]));
        (0..1000).for_each(|_| colliders.insert(collider));
        (0..999).for_each(|_| colliders.remove(collider));
        colliders.insert(((IVec2::splat(70), 0), [0, 9]));
        assert_eq!(Vec::from_iter(colliders.near(IVec2::splat(60), 10)), [collider]);
        colliders.remove(collider);
        assert_eq!(colliders.near(IVec2::splat(60), 10).count(), 0);
    }
}
