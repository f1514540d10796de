//! The shadows of walls at all the points of one cell, from one lamp.
//!
//! The reference traces each sample's ray through the grid. This visits each wall that is near any
//! of them once, and works out for every ray at once whether the DDA would have entered it or
//! passed its corner. Both are questions of which grid lines a ray crosses first.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, mask32x16, u32x16};
use glam::{IVec2, Vec2Swizzles};
use twinray_fixed::FULL;
use twinray_fixed::wide::mul_div;
use twinray_grid::{CELL, CELL_BITS, Lamp, Shape};
use twinray_reference::shadow::blocker_at;
use twinray_scene::{SAMPLE_BITS, SAMPLES, SAMPLES_ACROSS, StageInputs};

use crate::sample_lanes::{GROUP, GROUPS, divide_or_root, sample_coordinates};

/// The gaps between samples along a cell. Grid lines are measured in these.
const GAPS: i32 = CELL >> SAMPLE_BITS;

/// In place of the kind of a [`Shape`]: an empty cell whose heights differ from those of the lit one.
const OTHER_HEIGHTS: u32 = u32::MAX;

/// One axis of sixteen rays, from samples to the lamp. It is mirrored so that all go forward.
#[derive(Clone, Copy)]
struct RayAxis<S: Simd> {
    backward: mask32x16<S>,
    /// The gaps to the far side of the samples' own cell.
    to_edge: i32x16<S>,
    /// The distance to the lamp, which is never 0.
    length: i32x16<S>,
}

/// The points where sixteen rays cross a grid line.
#[derive(Clone, Copy)]
struct GridCrossing<S: Simd> {
    gaps: i32x16<S>,
    /// The share of the way to the lamp, times a scale that a ray's two axes have in common.
    time: i32x16<S>,
    /// What the next line adds to `time`.
    interval: i32x16<S>,
    length: i32x16<S>,
}

impl<S: Simd> RayAxis<S> {
    /// From the samples at `coordinates` of a cell to `lamp`, which is relative to that cell.
    #[inline(always)]
    fn new(coordinates: i32x16<S>, lamp: i32) -> Self {
        let beyond = (coordinates << SAMPLE_BITS) - lamp;
        let backward = beyond.simd_gt(0);
        Self {
            backward,
            to_edge: backward.select(coordinates, -coordinates + GAPS),
            length: beyond.abs(),
        }
    }

    /// Where the rays cross the far edge of the cell that is `cells` away along this axis. `other`
    /// is their other axis.
    #[inline(always)]
    fn leaving(&self, cells: i32, other: &Self) -> GridCrossing<S> {
        let gaps = self.backward.select(self.to_edge - cells * GAPS, self.to_edge + cells * GAPS);
        let interval = other.length * GAPS;
        GridCrossing { gaps, time: gaps * other.length, interval, length: self.length }
    }

    /// For each ray, `forward` or `backward`.
    #[inline(always)]
    fn either(&self, [forward, backward]: [bool; 2]) -> mask32x16<S> {
        let simd = self.length.simd;
        self.backward.select(mask32x16::splat(simd, backward), mask32x16::splat(simd, forward))
    }
}

impl<S: Simd> GridCrossing<S> {
    #[inline(always)]
    fn previous(self) -> Self {
        Self { gaps: self.gaps - GAPS, time: self.time - self.interval, ..self }
    }

    #[inline(always)]
    fn after_start(self) -> mask32x16<S> {
        self.gaps.simd_gt(0)
    }

    #[inline(always)]
    fn before_lamp(self) -> mask32x16<S> {
        (self.gaps << SAMPLE_BITS).simd_lt(self.length)
    }
}

/// Whether the DDA crosses the line `x` before the line `y`. At a corner, it does.
#[inline(always)]
fn x_is_first<S: Simd>(x: GridCrossing<S>, y: GridCrossing<S>) -> mask32x16<S> {
    x.time.simd_le(y.time)
}

/// Sixteen shadow rays, and their visibility so far.
#[derive(Clone, Copy)]
pub(crate) struct ShadowRays<S: Simd> {
    x: RayAxis<S>,
    y: RayAxis<S>,
    visibility: u32x16<S>,
    /// The rays that enter the cell of a door, of a push wall on the move, or of other heights.
    unresolved: mask32x16<S>,
}

impl<S: Simd> ShadowRays<S> {
    /// Lowers the `visibility` of `lamp` from the points of `cell` by the walls between them. Returns
    /// a bit for each point that is left for the reference to trace.
    #[inline(always)]
    pub(crate) fn cast(
        inputs: &StageInputs<'_>,
        lamp: &Lamp,
        cell: IVec2,
        visibility: &mut [u32x16<S>; GROUPS],
    ) -> u32 {
        let to_lamp = lamp.position - (cell << CELL_BITS);
        let mut groups =
            [Self::new(0, to_lamp, visibility[0]), Self::new(1, to_lamp, visibility[1])];
        let heights = inputs.heights_at(cell);
        let blocker_at = |offset: IVec2| match blocker_at(inputs, cell + offset).kind {
            Shape::EMPTY if inputs.heights_at(cell + offset) != heights => OTHER_HEIGHTS,
            kind => kind,
        };
        let mut lit = (groups[0].visibility | groups[1].visibility).simd_ne(0).any_true();
        let mut nearby = cells_near_rays(to_lamp);
        while lit && let Some(offset) = nearby.next() {
            let kind = blocker_at(offset);
            if kind == Shape::EMPTY {
                continue;
            }
            let ends = |side: IVec2| kind == Shape::BLOCK && blocker_at(offset + side) != kind;
            let ends = [[ends(IVec2::X), ends(IVec2::NEG_X)], [ends(IVec2::Y), ends(IVec2::NEG_Y)]];
            for group in &mut groups {
                group.intersect(offset, kind, ends);
            }
            lit = (groups[0].visibility | groups[1].visibility).simd_ne(0).any_true();
        }

        let mut unresolved = squeezed_corner(to_lamp, blocker_at).map_or(0, |point| 1 << point);
        for (group, (rays, visibility)) in groups.into_iter().zip(visibility).enumerate() {
            unresolved |= ((rays.unresolved & rays.visibility.simd_ne(0)).to_bitmask() as u32)
                << (group * GROUP);
            *visibility = rays.visibility;
        }
        unresolved & ((1 << SAMPLES) - 1)
    }

    #[inline(always)]
    fn new(group: usize, to_lamp: IVec2, visibility: u32x16<S>) -> Self {
        let (simd, [columns, rows]) = (visibility.simd, sample_coordinates(visibility.simd, group));
        Self {
            x: RayAxis::new(columns, to_lamp.x),
            y: RayAxis::new(rows, to_lamp.y),
            visibility,
            unresolved: mask32x16::splat(simd, false),
        }
    }

    /// Tests the rays against a blocker of `kind`, `offset` cells away. For each axis, `ends` says
    /// whether it is a wall that ends there, going forward and going backward.
    #[inline(always)]
    fn intersect(&mut self, offset: IVec2, kind: u32, ends: [[bool; 2]; 2]) {
        let (far_x, far_y) = (self.x.leaving(offset.x, &self.y), self.y.leaving(offset.y, &self.x));
        let (near_x, near_y) = (far_x.previous(), far_y.previous());
        let (by_x, by_y) = (x_is_first(far_x, near_y), !x_is_first(near_x, far_y));
        let entered = (far_x.after_start() & far_y.after_start())
            & (near_x.before_lamp() & near_y.before_lamp())
            & !(by_x | by_y);
        if kind != Shape::BLOCK {
            self.unresolved |= entered;
            return;
        }
        self.visibility = entered.select(u32x16::splat(self.visibility.simd, 0), self.visibility);

        // A ray passes a corner if it is in the cell beside the wall as it crosses the wall's end.
        let by_x = by_x & !x_is_first(far_x, near_y.previous()) & self.x.either(ends[0]);
        self.soften(by_x & far_x.after_start() & far_x.before_lamp(), far_x, near_y);
        let by_y = by_y & x_is_first(near_x.previous(), far_y) & self.y.either(ends[1]);
        self.soften(by_y & far_y.after_start() & far_y.before_lamp(), near_x, far_y);
    }

    /// Dims the rays that are `passing` the corner where `x` and `y` cross, by how close they come.
    #[inline(always)]
    fn soften(&mut self, passing: mask32x16<S>, x: GridCrossing<S>, y: GridCrossing<S>) {
        if !passing.any_true() {
            return;
        }
        // This is `Dda::error`. The times here are measured in gaps, and the DDA's in cells.
        let whole = (x.time >> GAPS.ilog2()) - (y.time >> GAPS.ilog2());
        let remainder = (x.time & (GAPS - 1)) - (y.time & (GAPS - 1));
        let error = (whole + whole + remainder.max(-1).min(1)).unsigned_abs();
        let range = x.gaps.max(y.gaps).cast_unsigned() * ((1 << SAMPLE_BITS) / (4 * 128));
        let closer = passing & error.simd_lt(range * self.visibility);
        if closer.any_true() {
            self.visibility =
                closer.select(divide_or_root(error, Some(range), FULL - 1), self.visibility);
        }
    }
}

/// The index of the corner sample whose ray leaves the cell diagonally, between two neighbours. It
/// is `None` if those neighbours cannot block it.
#[inline(always)]
fn squeezed_corner(to_lamp: IVec2, blocker_at: impl Fn(IVec2) -> u32) -> Option<usize> {
    let toward = (to_lamp >> CELL_BITS).signum();
    let (sides, corner) =
        (IVec2::AXES.map(|side| blocker_at(toward * side)), toward.max(IVec2::ZERO) * GAPS);
    // Light passes through the more open neighbour, so an empty neighbour beside a wall is enough.
    let is_clear = sides.contains(&Shape::EMPTY) && sides.iter().all(|&kind| kind <= Shape::BLOCK);
    (toward.element_product() != 0 && !is_clear)
        .then_some(corner.y as usize * SAMPLES_ACROSS + corner.x as usize)
}

/// The cells that a ray from the cell at the origin to a lamp can enter or be beside, and a few
/// more. They come in slices across the way to the lamp.
#[inline(always)]
fn cells_near_rays(to_lamp: IVec2) -> impl Iterator<Item = IVec2> {
    let heading = to_lamp - CELL / 2;
    let steep = heading.y.abs() > heading.x.abs();
    let turn = move |point: IVec2| if steep { point.yx() } else { point };
    let (heading, last) = (turn(heading), turn(to_lamp >> CELL_BITS));
    let (least, greatest) = (last.min(IVec2::ZERO) - 1, last.max(IVec2::ZERO) + 1);
    let slope = mul_div(heading.y * heading.x.signum(), CELL, heading.x.abs());
    // A cell that a ray enters has its middle within a cell of the middle ray, along each axis. One
    // more cell takes in those beside it, and the rest makes up for the rounding of the slope.
    let reach = 2 * CELL + slope.abs() + greatest.x - least.x;
    (least.x..greatest.x + 1).flat_map(move |along| {
        let first = ((along * slope - reach) >> CELL_BITS) + 1;
        let last = (along * slope + reach) >> CELL_BITS;
        (first.max(least.y)..last.min(greatest.y) + 1)
            .map(move |aside| turn(IVec2::new(along, aside)))
    })
}
