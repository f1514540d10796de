//! The windows of a packet's rays: the vector twin of the reference's `ClipWindow`.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16};
use twinray_reference::window::{RunList, hides_floor};
use twinray_scene::Surface;

use super::{Bundle, PacketCaster};
use crate::lanes::{LaneSet, Words};

/// The lower parts of the windows that split at one doorway, with the state of their rays there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LowerParts {
    bundle: Bundle,
    tops: Words,
    bottoms: Words,
    lower_runs: Words,
    errors: Words,
    scales: Words,
}

impl<S: Simd> PacketCaster<'_, S> {
    /// Sets aside the `rows` and those below them, in the windows of `bundle`.
    #[inline(always)]
    pub(super) fn split_windows(&mut self, bundle: Bundle, rows: i32x16<S>) {
        let (lanes, lower_runs) = (self.mask(bundle.lanes), self.counts[RunList::Lower as usize]);
        self.packet.set_aside.push(LowerParts {
            bundle,
            tops: Words::of(rows.cast_unsigned()),
            bottoms: Words::of(self.bottoms.cast_unsigned()),
            lower_runs: Words::of(lower_runs),
            errors: Words::of(self.errors.cast_unsigned()),
            scales: Words::of(self.scales),
        });
        self.bottoms = lanes.select(rows, self.bottoms);
        self.splits = lanes.select(self.splits + 1, self.splits);
        self.counts[RunList::Lower as usize] = lanes.select(lower_runs + 1, lower_runs);
    }

    /// Makes the last parts that were set aside the windows of their lanes, and returns their bundle.
    #[inline(always)]
    pub(super) fn resume(&mut self) -> Option<Bundle> {
        let (simd, parts) = (self.simd, self.packet.set_aside.pop()?);
        let (lanes, below) = (self.mask(parts.bundle.lanes), parts.lower_runs.load(simd));
        let [upper, lower, masked] = self.counts;
        self.counts =
            [lanes.select(upper + lower - below - 1, upper), lanes.select(below, lower), masked];
        self.tops = lanes.select(parts.tops.signed(simd), self.tops);
        self.bottoms = lanes.select(parts.bottoms.signed(simd), self.bottoms);
        self.errors = lanes.select(parts.errors.signed(simd), self.errors);
        self.scales = lanes.select(parts.scales.load(simd), self.scales);
        Some(parts.bundle)
    }

    #[inline(always)]
    pub(super) fn add_upper(&mut self, lanes: LaneSet, surface: Surface, rows: i32x16<S>) {
        let rows = rows.min(self.bottoms);
        let added = self.add(RunList::Upper, surface, self.mask(lanes), self.tops, rows);
        self.tops = added.select(rows, self.tops);
    }

    #[inline(always)]
    pub(super) fn add_lower(&mut self, lanes: LaneSet, surface: Surface, rows: i32x16<S>) {
        let rows = rows.max(self.tops);
        let added = self.add(RunList::Lower, surface, self.mask(lanes), rows, self.bottoms);
        self.bottoms = added.select(rows, self.bottoms);
    }

    /// Adds a run to each of `lanes` that has rows between `tops` and `bottoms`, and returns those.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        list: RunList,
        surface: Surface,
        lanes: mask32x16<S>,
        tops: i32x16<S>,
        bottoms: i32x16<S>,
    ) -> mask32x16<S> {
        let (simd, lanes) = (self.simd, lanes & tops.simd_lt(bottoms));
        let set = lanes.to_bitmask() as LaneSet;
        if set != 0 {
            let counts = &mut self.counts[list as usize];
            *counts = lanes.select(*counts + 1, *counts);
            if list != RunList::Masked && hides_floor(surface) {
                let (horizon, depths) =
                    (self.inputs.frame.horizon, &mut self.packet.horizon_depths);
                let covers = lanes & tops.simd_le(horizon) & bottoms.simd_gt(horizon);
                depths.store(covers.select(self.depths.load(simd), depths.load(simd)));
            }
            let (rows, upright) = self.packet.group_for(list, surface, set);
            rows.store(lanes.select((tops | bottoms << 16).cast_unsigned(), rows.load(simd)));
            if let Some(upright) = upright {
                upright.depth.store(lanes.select(self.depths.load(simd), upright.depth.load(simd)));
                if surface.is_wall() {
                    upright
                        .along
                        .store(lanes.select(self.alongs.load(simd), upright.along.load(simd)));
                }
            }
        }
        lanes
    }
}
