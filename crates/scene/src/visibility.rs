//! A conservative bound on the visible depth, which culls the hidden sprites and lamps of a large
//! level. It looks only at walls and shut doors. Once a ray may have been outdoors, it looks only at
//! those that reach the skyline.
//!
//! Each quadrant is swept outward one row of cells at a time, keeping the ranges of slope that no
//! wall has crossed yet. A ray within 45° of the sweep moves at most one cell aside in a row, so it
//! is enough to look at the line through the middle of each.

use glam::IVec2;
use twinray_fixed::wide::{mul_div, mul_shift};
use twinray_fixed::{UNIT, to_local};
use twinray_grid::{CELL, CELL_BITS, Rect, Shape, Side};

use crate::Scene;

/// The most rows that are swept. In a more open place, the sweep would cost more than it saves.
const MAX_ROWS: i32 = 64;
/// The most separate gaps that are tracked, for the same reason.
const MAX_GAPS: usize = 64;

/// Ranges of slope, in 16.16, both ends included.
struct SlopeRanges {
    ranges: [(i32, i32); MAX_GAPS],
    count: usize,
}

impl Scene {
    /// Whether its level has so many cells that culling by [`Self::max_visible_depth`] pays.
    pub fn is_large(&self) -> bool {
        self.map.cells.size().element_product() > 64 * 64
    }

    /// An upper bound on the depth of every surface that is seen, or `None` if the view is too
    /// open to find one.
    pub fn max_visible_depth(&self) -> Option<i32> {
        // No column looks more than 64° aside, so a quadrant whose middle is over 109° away is not
        // seen.
        let forward = self.camera.angle.direction();
        let faced = |side: &Side| to_local(forward, side.step() * UNIT).x > -UNIT / 3;
        let mut reach = 0;
        for side in Side::ALL.into_iter().filter(faced) {
            reach = reach.max(self.sweep(side.step())?);
        }
        // The corner of a square is less than 1.5 times as far as its side.
        Some(reach + reach / 2)
    }

    /// How far toward `step` the rays within 45° of it can get.
    fn sweep(&self, step: IVec2) -> Option<i32> {
        let (axis, eye) = (usize::from(step.x == 0), self.camera.eye);
        let mut gaps = SlopeRanges { ranges: [(-CELL, CELL); MAX_GAPS], count: 1 };
        let mut is_outdoors = self.starts_above() || self.is_near_sky(eye >> CELL_BITS);
        for row in 1..=MAX_ROWS {
            let mut cell = (eye >> CELL_BITS) + step * row;
            let distance = (cell[axis] * CELL + CELL / 2 - eye[axis]).abs();
            let cell_at =
                |slope: i32| (eye[1 - axis] + mul_shift(slope, distance, 16)) >> CELL_BITS;
            let slope_to = |edge: i32| mul_div(edge * CELL - eye[1 - axis], CELL, distance);
            let mut still_open = SlopeRanges { count: 0, ..gaps };
            for &(first, last) in &gaps.ranges[..gaps.count] {
                for aside in cell_at(first)..=cell_at(last) {
                    cell[1 - axis] = aside;
                    let tile = &self.map.tiles[self.map.cells.get(cell)?.tile as usize];
                    let Shape { kind, axis: across, gap, .. } = tile.shape;
                    let shut = kind == Shape::PANEL && across == axis as u32 && gap == 0;
                    is_outdoors = is_outdoors || self.is_near_sky(cell);
                    if tile.see_through != 0
                        || !(kind == Shape::BLOCK || shut)
                        || is_outdoors && self.is_below_skyline(cell)
                    {
                        still_open
                            .add(slope_to(aside).max(first), (slope_to(aside + 1) + 1).min(last))?;
                    }
                }
            }
            if still_open.count == 0 {
                return Some(distance);
            }
            gaps = still_open;
        }
        None
    }

    /// Whether `cell`, or one that touches it, is open to the sky.
    fn is_near_sky(&self, cell: IVec2) -> bool {
        let mut cells = Rect::around(cell, 1).iter().filter_map(|cell| self.map.cells.get(cell));
        cells.any(|cell| self.map.tiles[cell.tile as usize].heights.sky != 0)
    }
}

impl SlopeRanges {
    /// Adds a range that starts no earlier than the last, or gives `None` if there is no room.
    fn add(&mut self, first: i32, last: i32) -> Option<()> {
        match self.ranges[..self.count].last_mut() {
            Some(previous) if first <= previous.1 => previous.1 = last.max(previous.1),
            _ => {
                *self.ranges.get_mut(self.count)? = (first, last);
                self.count += 1;
            }
        }
        Some(())
    }
}
