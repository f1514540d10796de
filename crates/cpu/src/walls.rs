//! Walls, steps and drops, drawn down one packet at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};
use twinray_fixed::Rgb;
use twinray_grid::{CELL, CELL_BITS};
use twinray_reference::surface::{DESCENT_BITS, Wall, wall_origin, wall_patch};
use twinray_scene::{FrameUniforms, MAX_TIERS, Patch, Surface, TextureId};

use crate::colours::WeightLanes;
use crate::lanes::{Words, lower_halves};
use crate::packet::UprightLanes;
use crate::patch_light::{COORDINATE_BITS, RowPair, Shading};
use crate::shade::{Scratch, ShadeContext};
use crate::texel_rows::TexelRows;
use crate::texels::TexelLanes;

/// Leaves the colours of `rows` of the wall `surface` in `scratch`, with their alpha.
#[inline(always)]
pub(crate) fn shade<S: Simd>(
    simd: S,
    context: &ShadeContext<'_>,
    lanes: &UprightLanes,
    surface: Surface,
    rows: Range<usize>,
    scratch: &mut Scratch,
) {
    let (inputs, wall) = (context.inputs, &lanes.wall);
    let top = WallRow::new(simd, &inputs.frame, lanes, rows.start);
    let pairs = &mut scratch.pairs[..rows.len().div_ceil(2)];
    let (along, fog) = (lanes.along.load(simd) >> (16 - COORDINATE_BITS), lanes.fog.load(simd));
    let (u, fog) = (Words::of(lower_halves(along, along)), Words::of(lower_halves(fog, fog)));
    let (mut row, highest) = (top, wall_patch(&inputs.frame, surface, wall.floor, wall.first));
    let (is_lit, face, Wall { texture_top, stretch, .. }) =
        (context.is_lit(highest), lanes.face, *wall);
    let (has_tiers, needs_pairs) = (is_lit && highest.tier != 0, is_lit || lanes.has_fog);
    for (pair, [upper, lower]) in pairs.iter_mut().zip(scratch.texels.0.as_chunks_mut().0) {
        let (first, second) = (row.next(), row.next());
        upper.store(face.indices(((first - texture_top).cast_unsigned() * stretch) >> 16));
        lower.store(face.indices(((second - texture_top).cast_unsigned() * stretch) >> 16));
        if needs_pairs {
            let v = lower_halves(first.cast_unsigned(), second.cast_unsigned()) >> 1 & 0x7fff_7fff;
            (pair.u, pair.v, pair.fog) = (u, Words::of(v), fog);
        }
        if has_tiers {
            let (above, below) = (tier_of(lanes, first), tier_of(lanes, second));
            pair.tiers.store(lower_halves(above.cast_unsigned(), below.cast_unsigned()));
        }
    }
    let mut tiers = 0..1;
    if let (true, [first, ..], [.., last]) = (has_tiers, &*pairs, &*pairs) {
        // A lane that has no run must not add tiers.
        let has_run = lanes.depth.load(simd).simd_ne(0);
        let lowest = has_run.select(last.tiers.load(simd) >> 16, u32x16::splat(simd, MAX_TIERS));
        let top = has_run.select(first.tiers.load(simd) & 0xffff, u32x16::splat(simd, 0));
        tiers = lowest.reduce_min()..top.reduce_max() + 1;
    }
    let lighting = WallLighting { context, lanes, highest, tiers, pairs };
    scratch.texels.fetch_strips(simd, inputs.texels, rows.len());
    lighting.apply(simd, &mut scratch.texels);
    if wall.overlay != TextureId::NONE {
        add_overlay(&lighting, top, rows.len(), &mut scratch.overlay, &mut scratch.texels);
    }
}

/// Blends the overlay over `count` rows of `texels`, from `row` down. Where there is none, a lane
/// reads the atlas's first texel, which is transparent.
#[inline(always)]
fn add_overlay<S: Simd>(
    lighting: &WallLighting<'_>,
    mut row: WallRow<S>,
    count: usize,
    overlay: &mut TexelRows,
    texels: &mut TexelRows,
) {
    let (simd, lanes) = (row.whole.simd, lighting.lanes);
    for indices in &mut overlay.0[..count] {
        let v = (row.next() + (CELL - lanes.wall.floor)).cast_unsigned();
        indices
            .store(v.simd_lt(CELL as u32).select(lanes.overlay.indices(v), u32x16::splat(simd, 0)));
    }
    overlay.fetch(lighting.context.inputs.texels, 0..count);
    lighting.apply(simd, overlay);
    for (target, over) in texels.0.iter_mut().zip(&overlay.0[..count]) {
        let (under, over) = (TexelLanes(target.load(simd)), TexelLanes(over.load(simd)));
        let colours = under.colours().mix(over.colours(), WeightLanes::new(over.alpha()));
        target.store(colours.pack() | under.0.max(over.0) & !Rgb::WHITE.0);
    }
}

/// The vector twin of `wall_down`, for one row after another.
#[derive(Clone, Copy)]
struct WallRow<S: Simd> {
    /// The two products of the next row, and what a row adds to each.
    whole: i32x16<S>,
    part: i32x16<S>,
    steps: [i32x16<S>; 2],
    first: i32,
    last: i32,
}

impl<S: Simd> WallRow<S> {
    #[inline(always)]
    fn new(simd: S, frame: &FrameUniforms, lanes: &UprightLanes, y: usize) -> Self {
        let (half_rows, descent) =
            (lanes.half_rows.signed(simd) + 2 * y as i32, lanes.descent.signed(simd));
        let (whole, part) = (descent >> DESCENT_BITS, descent & 0x7fff);
        Self {
            whole: half_rows * whole + wall_origin(frame),
            part: half_rows * part,
            steps: [whole + whole, part + part],
            first: lanes.wall.first,
            last: lanes.wall.last,
        }
    }

    #[inline(always)]
    fn next(&mut self) -> i32x16<S> {
        let down = self.whole + (self.part >> DESCENT_BITS);
        (self.whole, self.part) = (self.whole + self.steps[0], self.part + self.steps[1]);
        down.max(self.first).min(self.last)
    }
}

/// The tier at each of `down`.
#[inline(always)]
fn tier_of<S: Simd>(lanes: &UprightLanes, down: i32x16<S>) -> i32x16<S> {
    ((!down >> CELL_BITS) - (-lanes.wall.floor >> CELL_BITS)).max(0).min(MAX_TIERS as i32 - 1)
}

/// The light of some rows of a wall.
struct WallLighting<'a> {
    context: &'a ShadeContext<'a>,
    lanes: &'a UprightLanes,
    highest: Patch,
    /// The tiers that the rows are in.
    tiers: Range<u32>,
    pairs: &'a [RowPair],
}

impl WallLighting<'_> {
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, texels: &mut TexelRows) {
        let Self { context, lanes, highest, pairs, .. } = *self;
        let (fog, shade) =
            (lanes.has_fog.then_some(context.inputs.frame.fog_colour), lanes.wall.shade);
        let has_several = self.tiers.len() > 1;
        for tier in self.tiers.clone() {
            let light = context.light_of(Patch { tier, ..highest });
            Shading { light, shade, fog, tier: has_several.then_some(tier as u16) }
                .apply(simd, pairs, texels);
        }
    }
}
