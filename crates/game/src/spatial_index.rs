//! A spatial index of things by cell, so that a query looks only at its neighbours.
//!
//! Each cell heads two linked lists: its enemies, and its other things. Enemies' attacks and paths
//! look only at the second, so they cost no more in a crowd. The order of a list depends on how its
//! things came there, which a save does not hold, so a caller that picks one breaks ties by index.

use glam::IVec2;
use twinray_grid::{CELL_BITS, Grid, POINTS_PER_UNIT, row_major};

use crate::PreparedLevel;

const NONE: u16 = u16::MAX;
// A level has at most one drop for each of its things.
const _: () = assert!(2 * twinray_level::limits::MAX_THINGS < NONE as usize);

/// The active things, by cell.
#[derive(Clone, Debug)]
pub(crate) struct SpatialIndex {
    /// The first of each cell's other things, and of its enemies.
    first: Grid<[u16; 2]>,
    links: Vec<Link>,
}

/// A thing's place in its list.
#[derive(Clone, Copy, Debug)]
struct Link {
    is_enemy: bool,
    previous: u16,
    next: u16,
}

impl SpatialIndex {
    /// Empty lists for the things of `prepared`.
    pub(crate) fn new(prepared: &PreparedLevel) -> Self {
        let link =
            |index| Link { is_enemy: prepared.enemy(index).is_some(), previous: NONE, next: NONE };
        Self {
            first: Grid::from_fn(prepared.level.cells.size(), |_| [NONE; 2]),
            links: (0..prepared.things().len()).map(link).collect(),
        }
    }

    pub(crate) fn insert(&mut self, index: usize, cell: IVec2) {
        let link = &mut self.links[index];
        let next =
            std::mem::replace(&mut self.first[cell][usize::from(link.is_enemy)], index as u16);
        (link.previous, link.next) = (NONE, next);
        if next != NONE {
            self.links[usize::from(next)].previous = index as u16;
        }
    }

    /// Takes out a thing that was inserted in `cell`.
    pub(crate) fn remove(&mut self, index: usize, cell: IVec2) {
        let Link { is_enemy, previous, next } = self.links[index];
        match previous {
            NONE => self.first[cell][usize::from(is_enemy)] = next,
            _ => self.links[usize::from(previous)].next = next,
        }
        if next != NONE {
            self.links[usize::from(next)].previous = previous;
        }
    }

    /// The things in `cell`, with its enemies only if `with_enemies`.
    pub(crate) fn in_cell(&self, cell: IVec2, with_enemies: bool) -> impl Iterator<Item = usize> {
        let link = |index: u16| (index != NONE).then_some(usize::from(index));
        let list = move |first| {
            std::iter::successors(link(first), move |&index| link(self.links[index].next))
        };
        let [others, enemies] = self.first.get(cell).copied().unwrap_or([NONE; 2]);
        list(others).chain(list(if with_enemies { enemies } else { NONE }))
    }

    /// The things whose middles are within `reach` world units of `position` on both axes, and
    /// perhaps some others.
    pub(crate) fn near(
        &self,
        position: IVec2,
        reach: i32,
        with_enemies: bool,
    ) -> impl Iterator<Item = usize> {
        cells_near(position, reach).flat_map(move |cell| self.in_cell(cell, with_enemies))
    }
}

/// The cells within `reach` of `position` on both axes, in world units.
pub(crate) fn cells_near(position: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    let cell = |position: IVec2| (position * POINTS_PER_UNIT) >> CELL_BITS;
    row_major(cell(position - reach), cell(position + reach) + 1)
}
