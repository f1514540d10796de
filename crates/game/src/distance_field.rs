//! A breadth-first distance field: how many steps each cell is from one cell, round obstacles.
//!
//! All enemies chase the one player, so they share a distance field from the player's cell, and each
//! looks only at its neighbouring cells. A search for each enemy would cost far more.

use glam::IVec2;
use twinray_grid::Side;

/// How many cells a distance field goes from its origin along either axis.
const REACH: i32 = 64;
const SIDE: i32 = 2 * REACH + 1;
const UNREACHED: u16 = u16::MAX;

/// The steps from an origin to each cell within [`REACH`] of it.
#[derive(Clone, Debug)]
pub(crate) struct DistanceField {
    steps: Vec<u16>,
    /// The origin first, and then in order of steps.
    reached: Vec<IVec2>,
}

impl Default for DistanceField {
    fn default() -> Self {
        Self { steps: vec![UNREACHED; (SIDE * SIDE) as usize], reached: Vec::new() }
    }
}

impl DistanceField {
    /// Fills in the cells within `limit` steps of `origin`. It takes only `passable` steps.
    pub(crate) fn fill(
        &mut self,
        origin: IVec2,
        limit: u16,
        passable: impl Fn(IVec2, IVec2) -> bool,
    ) {
        self.clear();
        self.reached.push(origin);
        self.steps[(REACH * SIDE + REACH) as usize] = 0;
        let mut done = 0;
        while let Some(&cell) = self.reached.get(done) {
            let Some(steps) = self.steps_to(cell).filter(|&steps| steps < limit) else { break };
            for next in Side::ALL.map(|side| cell + side.step()) {
                if let Some(slot) = slot(origin, next)
                    && self.steps[slot] == UNREACHED
                    && passable(cell, next)
                {
                    self.steps[slot] = steps + 1;
                    self.reached.push(next);
                }
            }
            done += 1;
        }
    }

    pub(crate) fn clear(&mut self) {
        let Some(origin) = self.origin() else { return };
        for slot in self.reached.drain(..).filter_map(|cell| slot(origin, cell)) {
            self.steps[slot] = UNREACHED;
        }
    }

    /// The cell that it was filled from, or `None` if it has been cleared.
    pub(crate) fn origin(&self) -> Option<IVec2> {
        self.reached.first().copied()
    }

    pub(crate) fn reached(&self) -> &[IVec2] {
        &self.reached
    }

    /// The neighbour of `cell` to go to next on the way to the origin, of those that it `may_enter`.
    /// It cuts no corner.
    pub(crate) fn next_from(
        &self,
        cell: IVec2,
        may_enter: impl Fn(IVec2) -> bool,
    ) -> Option<IVec2> {
        let straight = Side::ALL.map(|side| self.steps_to(cell + side.step()));
        let diagonal = (0..4).filter_map(|side| {
            straight[side].and(straight[(side + 1) % 4])?;
            let next = cell + Side::ALL[side].step() + Side::ALL[(side + 1) % 4].step();
            Some((self.steps_to(next)?, next))
        });
        let straight =
            (0..4).filter_map(|side| Some((straight[side]?, cell + Side::ALL[side].step())));
        straight
            .chain(diagonal)
            .filter(|&(_, next)| may_enter(next))
            .min_by_key(|&(steps, _)| steps)
            .map(|(_, next)| next)
    }

    pub(crate) fn has_reached(&self, cell: IVec2) -> bool {
        self.steps_to(cell).is_some()
    }

    fn steps_to(&self, cell: IVec2) -> Option<u16> {
        Some(self.steps[slot(self.origin()?, cell)?]).filter(|&steps| steps != UNREACHED)
    }
}

fn slot(origin: IVec2, cell: IVec2) -> Option<usize> {
    let at = cell - origin + REACH;
    (at.min_element() >= 0 && at.max_element() < SIDE).then_some((at.y * SIDE + at.x) as usize)
}
