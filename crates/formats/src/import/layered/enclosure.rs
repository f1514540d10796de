//! A guess at the wall layer when no name says: it is the only layer that encloses a space.

use glam::IVec2;
use twinray_grid::{Grid, Side, row_major};
use twinray_level::limits::MAX_SIDE;

use super::layers::MAX_CELLS;

/// The index of the only one of `count` layers that encloses a space. `cells` gives a layer's
/// tiles.
pub(super) fn only_enclosing<Cells: Iterator<Item = IVec2>>(
    count: usize,
    cells: impl Fn(usize) -> Cells,
) -> Option<usize> {
    let (mut found, mut searched) = (None, 0);
    for index in 0..count {
        let corners = cells(index).map(|cell| [cell; 2]);
        let [first, last] = corners.reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])])?;
        let size = last - first + 1;
        searched += i64::from(size.x) * i64::from(size.y);
        if size.max_element() > MAX_SIDE || searched > MAX_CELLS {
            return None;
        }
        let mut filled = Grid::from_fn(size, |_| false);
        cells(index).for_each(|cell| filled[cell - first] = true);
        if encloses_a_space(filled) && found.replace(index).is_some() {
            return None;
        }
    }
    found
}

/// Whether two empty cells side by side cannot be reached from the edge. A single enclosed cell is
/// only the inside of a pillar.
fn encloses_a_space(mut filled: Grid<bool>) -> bool {
    let size = filled.size();
    let is_at_edge = |cell: &IVec2| cell.min_element() == 0 || (size - *cell).min_element() == 1;
    let mut pending = Vec::from_iter(row_major(IVec2::ZERO, size).filter(is_at_edge));
    while let Some(cell) = pending.pop() {
        if filled.get(cell) == Some(&false) {
            filled[cell] = true;
            pending.extend(Side::ALL.map(|side| cell + side.step()));
        }
    }
    let is_empty = |cell: IVec2| filled.get(cell) == Some(&false);
    row_major(IVec2::ZERO, size)
        .any(|cell| is_empty(cell) && (is_empty(cell + IVec2::X) || is_empty(cell + IVec2::Y)))
}
