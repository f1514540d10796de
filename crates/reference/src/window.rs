//! The *clip window* of a column: the rows that its ray has yet to cover.
//!
//! Floors and steps take rows from the bottom of the window, and ceilings, drops and the sky from
//! its top. A window can split. Its lower part is then set aside until the upper part is covered.

use twinray_scene::{FrameUniforms, Run, ScreenColumn, Surface};

/// The list that a run is added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunList {
    /// The opaque runs that were added at the top of the window.
    Upper,
    /// The opaque runs that were added at its bottom.
    Lower,
    /// The masked runs.
    Masked,
}

/// A clip window, and the column whose runs it counts. `add` takes each run.
pub(crate) struct ClipWindow<'a, Add> {
    pub(crate) frame: &'a FrameUniforms,
    pub(crate) column: ScreenColumn,
    /// Its first row, and the row after its last.
    pub(crate) top: i32,
    pub(crate) bottom: i32,
    pub(crate) add: Add,
}

/// The rows that a split set aside.
pub(crate) struct LowerPart {
    top: i32,
    bottom: i32,
    /// How many lower runs are below them.
    lower_runs: u32,
}

/// Whether `surface` hides the feet of whatever is behind it, if it is on the horizon.
#[inline]
pub fn hides_floor(surface: Surface) -> bool {
    surface.is_wall() && surface.kind() != Surface::DROP
}

impl<Add: FnMut(RunList, Run)> ClipWindow<'_, Add> {
    /// Adds `run` to an opaque `list`, with the rows from `top` up to `bottom`.
    #[inline]
    fn add_opaque(&mut self, list: RunList, run: Run, top: i32, bottom: i32) {
        (self.add)(list, Run { rows: (top | bottom << 16) as u32, ..run });
        if hides_floor(run.surface) && (top..bottom).contains(&self.frame.horizon) {
            self.column.horizon_depth = run.depth;
        }
    }

    /// Gives `run` the rows of the window that are above `row`.
    #[inline]
    pub(crate) fn add_upper(&mut self, run: Run, row: i32) {
        let row = row.min(self.bottom);
        if row > self.top {
            self.add_opaque(RunList::Upper, run, self.top, row);
            (self.top, self.column.upper_runs) = (row, self.column.upper_runs + 1);
        }
    }

    /// Gives `run` the rows of the window from `row` down.
    #[inline]
    pub(crate) fn add_lower(&mut self, run: Run, row: i32) {
        let row = row.max(self.top);
        if row < self.bottom {
            self.add_opaque(RunList::Lower, run, row, self.bottom);
            (self.bottom, self.column.lower_runs) = (row, self.column.lower_runs + 1);
        }
    }

    /// Adds the part of `run` from `top` up to `bottom` that is in the window, which it leaves open.
    #[inline]
    pub(crate) fn add_masked(&mut self, run: Run, top: i32, bottom: i32) {
        let (top, bottom) = (top.max(self.top), bottom.min(self.bottom));
        if top < bottom && self.column.masked_runs < self.frame.max_masked_runs {
            (self.add)(RunList::Masked, Run { rows: (top | bottom << 16) as u32, ..run });
            self.column.masked_runs += 1;
        }
    }

    /// Sets aside the rows from `row` down. They count as one lower run, which keeps room for at
    /// least their sky.
    #[inline]
    pub(crate) fn split(&mut self, row: i32) -> LowerPart {
        let part = LowerPart { top: row, bottom: self.bottom, lower_runs: self.column.lower_runs };
        (self.bottom, self.column.lower_runs) = (row, part.lower_runs + 1);
        part
    }

    /// Makes `part` the window. Every run that has been added since its split is above it, and so
    /// becomes an upper run.
    #[inline]
    pub(crate) fn resume(&mut self, part: &LowerPart) {
        self.column.upper_runs += self.column.lower_runs - part.lower_runs - 1;
        (self.top, self.bottom, self.column.lower_runs) = (part.top, part.bottom, part.lower_runs);
    }
}
