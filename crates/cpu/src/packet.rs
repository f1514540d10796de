//! Packets: the runs of sixteen neighbouring columns, grouped by their surface.
//!
//! Neighbouring rays meet nearly the same surfaces. A group's textures and light are looked up once,
//! and a field of all its runs is one load.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};
use twinray_grid::CELL_BITS;
use twinray_reference::cast::start_column;
use twinray_reference::surface::{Wall, highest_patch, wall_column, wall_of, wall_scale};
use twinray_reference::window::RunList;
use twinray_scene::{
    ColumnRuns, Run, ScreenColumn, StageInputs, Surface, TextureStrip, VisiblePatches,
};

use crate::band::{BAND_ROWS, overlap};
use crate::cast::{LowerParts, PacketCaster};
use crate::lanes::{LANES, LaneSet, Words};

/// The size of the table that finds a surface's group. A collision only makes a second group.
const RECENT_GROUPS: usize = 32;

/// The runs of one packet that show one surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunGroup {
    pub(crate) surface: Surface,
    /// The lanes that have a run in this group.
    lanes: LaneSet,
    /// The first row that any of them has, and the row after the last.
    top: u16,
    bottom: u16,
    /// Its index among the packet's `rows`, and among its `uprights` unless it is a plane.
    rows: u16,
    upright: u16,
}

/// One texture strip for each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StripLanes {
    pub(crate) start: Words,
    pub(crate) length: Words,
}

/// What a group has besides its rows, if it is a wall or the sky. The sky has only depths.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct UprightLanes {
    pub(crate) depth: Words,
    pub(crate) along: Words,
    pub(crate) half_rows: Words,
    pub(crate) descent: Words,
    pub(crate) fog: Words,
    pub(crate) face: StripLanes,
    pub(crate) overlay: StripLanes,
    pub(crate) wall: Wall,
    pub(crate) has_fog: bool,
}

/// The results of `cast` for sixteen columns. A lane past the frame's edge has no runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Packet {
    pub(crate) headings: [Words; 2],
    pub(crate) sky: StripLanes,
    pub(crate) sky_step: Words,
    /// How deep each ray ended.
    pub(crate) ends: Words,
    /// The greatest of those.
    pub(crate) deepest: i32,
    /// Each column's [`horizon_depth`](ScreenColumn::horizon_depth).
    pub(crate) horizon_depths: Words,
    /// The parts of windows that `cast` has yet to cover. It is kept here to reuse its memory.
    pub(crate) set_aside: Vec<LowerParts>,
    /// The opaque groups, in the order of their first rows.
    opaque: Vec<RunGroup>,
    /// For each band, those of `opaque` that may have rows in it.
    bands: Vec<Range<u16>>,
    /// The masked groups, ordered so that each lane's runs come furthest first.
    pub(crate) masked: Vec<RunGroup>,
    /// The [`Run::rows`] of each group, which are 0 in a lane that has no run.
    rows: Vec<Words>,
    uprights: Vec<UprightLanes>,
    /// By the hash of a surface, the index of the group that last had it.
    recent: [u16; RECENT_GROUPS],
}

impl RunGroup {
    /// The rows that any of its runs has.
    #[inline(always)]
    pub(crate) fn rows(&self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }
}

/// The rows of each run of a group.
#[derive(Clone, Copy)]
pub(crate) struct RowLanes<S: Simd> {
    top: u32x16<S>,
    height: u32x16<S>,
}

impl<S: Simd> RowLanes<S> {
    /// The lanes that have row `y`.
    #[inline(always)]
    pub(crate) fn cover(&self, y: usize) -> mask32x16<S> {
        (u32x16::splat(self.top.simd, y as u32) - self.top).simd_lt(self.height)
    }

    /// The lanes that have any of `rows`.
    #[inline(always)]
    pub(crate) fn meet(&self, rows: &Range<usize>) -> mask32x16<S> {
        self.top.simd_lt(rows.end as u32) & (self.top + self.height).simd_gt(rows.start as u32)
    }

    /// Whether every lane has all of `rows`, of which there is at least one.
    #[inline(always)]
    pub(crate) fn cover_all(&self, rows: &Range<usize>) -> bool {
        (self.cover(rows.start) & self.cover(rows.end - 1)).all_true()
    }
}

impl Packet {
    /// The opaque groups that have any of `rows`, which are those of a band, each with those rows.
    #[inline(always)]
    pub(crate) fn opaque_in(
        &self,
        rows: Range<usize>,
    ) -> impl Iterator<Item = (&RunGroup, Range<usize>)> {
        let Range { start, end } = self.bands[rows.start / BAND_ROWS];
        let groups = self.opaque[start.into()..end.into()].iter();
        groups
            .map(move |group| (group, overlap(&rows, group.rows())))
            .filter(|(_, rows)| !rows.is_empty())
    }

    #[inline(always)]
    pub(crate) fn row_lanes<S: Simd>(&self, simd: S, group: &RunGroup) -> RowLanes<S> {
        let rows = self.rows[usize::from(group.rows)].load(simd);
        RowLanes { top: rows & 0xffff, height: (rows >> 16) - (rows & 0xffff) }
    }

    #[inline(always)]
    pub(crate) fn upright(&self, group: &RunGroup) -> &UprightLanes {
        &self.uprights[usize::from(group.upright)]
    }

    /// Casts the `columns` that start at `first`, and marks the patches that they show.
    #[inline(always)]
    pub(crate) fn cast<S: Simd>(
        &mut self,
        simd: S,
        inputs: &StageInputs<'_>,
        first: usize,
        columns: &mut [ScreenColumn],
        visible: &VisiblePatches,
    ) {
        (self.sky, self.ends) = Default::default();
        self.opaque.clear();
        self.masked.clear();
        self.rows.clear();
        self.uprights.clear();
        let column_rays = &inputs.column_rays[first..first + columns.len()];
        for (lane, (column, &column_ray)) in (0..LANES).zip(columns.iter_mut().zip(column_rays)) {
            *column = start_column(inputs, column_ray);
            (self.headings[0].0[lane], self.headings[1].0[lane]) = column.heading.as_uvec2().into();
            self.sky_step.0[lane] = column.sky_step as u32;
            self.sky.set(lane, column.sky);
        }
        PacketCaster::cast(simd, inputs, column_rays, self, columns);
        for group in self.opaque.iter_mut().chain(&mut self.masked) {
            let rows = self.rows[usize::from(group.rows)].load(simd);
            // A lane that has no run wraps to `u32::MAX`, so that it is never the minimum.
            group.top = (rows.simd_eq(0).select(rows - 1, rows) & 0xffff).reduce_min() as u16;
            group.bottom = (rows.reduce_max() >> 16) as u16;
        }
        self.finish(inputs, columns, visible);
    }

    /// Sorts the groups, marks their patches and maps their walls.
    #[inline(always)]
    fn finish(
        &mut self,
        inputs: &StageInputs<'_>,
        columns: &[ScreenColumn],
        visible: &VisiblePatches,
    ) {
        self.deepest = columns.iter().fold(0, |deepest, column| column.depth.max(deepest));
        self.bin_by_band(inputs.frame.screen_tiles.y as usize);
        let eye = inputs.frame.eye >> CELL_BITS;
        self.masked
            .sort_unstable_by_key(|group| -(group.surface.owner() - eye).abs().element_sum());
        for group in self.opaque.iter().chain(&self.masked) {
            if let Some(patch) = highest_patch(inputs, group.surface) {
                visible.mark_patch(&inputs.frame, patch);
            }
            if group.surface.is_wall() {
                self.uprights[usize::from(group.upright)].map_wall(inputs, group.surface, columns);
            }
        }
    }

    fn bin_by_band(&mut self, count: usize) {
        self.opaque.sort_unstable_by_key(|group| group.top);
        self.bands.clear();
        self.bands.resize(count, 0..0);
        for (index, group) in (0..).zip(&self.opaque) {
            let rows = group.rows();
            for band in &mut self.bands[rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)] {
                *band = if band.end == 0 { index } else { band.start }..index + 1;
            }
        }
    }

    /// Finds or adds a group of `surface` in which `lanes` are free. Returns its rows and, for a
    /// wall or the sky, its other fields.
    #[inline(always)]
    pub(crate) fn group_for(
        &mut self,
        list: RunList,
        surface: Surface,
        lanes: LaneSet,
    ) -> (&mut Words, Option<&mut UprightLanes>) {
        let groups = if list == RunList::Masked { &mut self.masked } else { &mut self.opaque };
        let index = &mut self.recent
            [(surface.0.wrapping_mul(0x9e37_79b9) >> (32 - RECENT_GROUPS.ilog2())) as usize];
        let is_upright = surface.kind() >= Surface::SKY;
        if !groups
            .get(usize::from(*index))
            .is_some_and(|it| it.surface == surface && it.lanes & lanes == 0)
        {
            *index = groups.len() as u16;
            let (rows, upright) = (self.rows.len() as u16, self.uprights.len() as u16);
            groups.push(RunGroup { surface, lanes: 0, top: 0, bottom: 0, rows, upright });
            self.rows.push(Words::default());
            if is_upright {
                self.uprights.push(UprightLanes::default());
            }
        }
        let group = &mut groups[usize::from(*index)];
        group.lanes |= lanes;
        (
            &mut self.rows[usize::from(group.rows)],
            self.uprights.get_mut(usize::from(group.upright)).filter(|_| is_upright),
        )
    }

    /// The runs of one lane, as the reference lists them.
    pub(crate) fn runs(&self, lane: usize) -> ColumnRuns {
        let run = |group: &RunGroup| {
            let mut run = Run {
                rows: self.rows[usize::from(group.rows)].0[lane],
                surface: group.surface,
                ..Run::default()
            };
            if group.surface.kind() >= Surface::SKY {
                let lanes = self.upright(group);
                (run.depth, run.along) = (lanes.depth.0[lane] as i32, lanes.along.0[lane] as i32);
            }
            (run.rows != 0).then_some(run)
        };
        let mut opaque: Vec<Run> = self.opaque.iter().filter_map(run).collect();
        opaque.sort_unstable_by_key(Run::top);
        ColumnRuns { opaque, masked: self.masked.iter().rev().filter_map(run).collect() }
    }
}

impl StripLanes {
    #[inline(always)]
    fn set(&mut self, lane: usize, strip: TextureStrip) {
        (self.start.0[lane], self.length.0[lane]) = (strip.start, strip.length);
    }

    /// The indices of the texels that are `v` 65,536ths of the way down.
    #[inline(always)]
    pub(crate) fn indices<S: Simd>(&self, v: u32x16<S>) -> u32x16<S> {
        self.start.load(v.simd) + ((v * self.length.load(v.simd)) >> 16)
    }
}

impl UprightLanes {
    /// Works out how each of `columns` that has a run here shows the wall `surface`.
    #[inline(always)]
    fn map_wall(&mut self, inputs: &StageInputs<'_>, surface: Surface, columns: &[ScreenColumn]) {
        self.wall = wall_of(inputs, surface);
        for (lane, column) in columns.iter().enumerate().take(LANES) {
            let run = Run {
                rows: 0,
                surface,
                depth: self.depth.0[lane] as i32,
                along: self.along.0[lane] as i32,
            };
            if run.depth == 0 {
                continue;
            }
            let scale = wall_scale(&inputs.frame, &run, column.heading);
            let mapped = wall_column(inputs, &self.wall, &run, scale);
            (self.half_rows.0[lane], self.descent.0[lane]) =
                (scale.half_rows as u32, scale.descent as u32);
            (self.fog.0[lane], self.has_fog) = (mapped.fog, self.has_fog || mapped.fog != 0);
            self.face.set(lane, mapped.strip);
            self.overlay.set(lane, mapped.overlay);
        }
    }
}
