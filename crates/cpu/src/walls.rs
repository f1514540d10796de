//! Walls, drawn down one block at a time.
//!
//! A wall's light and fog are the same from top to bottom, and its texels are mostly several rows
//! tall. So texels are lit instead of pixels: a *window* of the next four in each of eight strips.
//! Each row only picks one of the four, until some strip might have moved past them.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8, u32x8};
use twinray_fixed::Rgb;
use twinray_scene::{Inputs, Span};

use crate::band::{Band, overlap};
use crate::blocks::{Block, Spans, Strips, distance_of};
use crate::colours::{Colours, Weights};
use crate::lanes::LANES;
use crate::texels::{Air, Texels, WINDOW, read_window};

/// The fraction bits of `v` that choose no texel.
const SPARE_BITS: u32 = 14;

/// How many rows in a row are sure to find their texels in one window.
pub(crate) fn rows_a_window(spans: [&Span; LANES]) -> usize {
    // Counting short strips as longer keeps a window within a wall's height, where `v` cannot wrap.
    let pace = |span: &&Span| {
        let length = span.strip.length.max(span.overlay.length).max(WINDOW as u32);
        ((span.v_step as u32 >> SPARE_BITS) + 1) * length
    };
    let fastest = spans.iter().filter(|span| span.top < span.bottom).map(pace).max();
    1 + (((WINDOW as u32 - 1) << 16) / fastest.unwrap_or(1)) as usize
}

/// Draws the opaque walls of `band`, over its floor or ceiling.
#[inline(always)]
pub(crate) fn draw<S: Simd>(simd: S, inputs: &Inputs<'_>, blocks: &[Block], band: &mut Band<'_>) {
    let horizon = inputs.frame.horizon as usize;
    for (block, Block { wall, .. }) in blocks.iter().enumerate() {
        let rows = overlap(&band.rows, wall.rows(horizon));
        for rows in windows(wall, rows.clone()) {
            let mut face = Window::open::<false>(simd, inputs, wall, &wall.face, rows.start);
            let furthest = distance_of(horizon, rows.start).max(distance_of(horizon, rows.end - 1));
            if furthest < wall.least_half {
                for y in rows {
                    let slot = band.slot(block, y);
                    slot.store(face.next_row().0);
                    slot.fetch_ahead(simd);
                }
                continue;
            }
            for y in rows {
                let slot = band.slot(block, y);
                let covered = wall.cover(simd, distance_of(horizon, y));
                slot.store(covered.select(face.next_row().0, slot.load(simd)));
            }
        }
        if wall.has_overlay {
            let all = mask32x8::splat(simd, true);
            lay::<S, false>(inputs, wall, &wall.overlay, all, block, rows, band);
        }
    }
}

/// Lays the `due` lanes of a see-through `veil` over `rows`.
#[inline(always)]
pub(crate) fn lay_veil<S: Simd>(
    inputs: &Inputs<'_>,
    veil: &Spans,
    due: mask32x8<S>,
    block: usize,
    rows: &Range<usize>,
    band: &mut Band<'_>,
) {
    let rows = overlap(rows, veil.rows(inputs.frame.horizon as usize));
    if veil.has_overlay {
        lay::<S, true>(inputs, veil, &veil.face, due, block, rows, band);
    } else {
        lay::<S, false>(inputs, veil, &veil.face, due, block, rows, band);
    }
}

/// Blends `strips` of `spans` into `rows`, with the overlay on them if they are `OVERLAID`. A lane
/// with no overlay reads the atlas's first texel, which is transparent.
#[inline(always)]
fn lay<S: Simd, const OVERLAID: bool>(
    inputs: &Inputs<'_>,
    spans: &Spans,
    strips: &Strips,
    due: mask32x8<S>,
    block: usize,
    rows: Range<usize>,
    band: &mut Band<'_>,
) {
    let (simd, horizon) = (due.to_vector().simd, inputs.frame.horizon as usize);
    for rows in windows(spans, rows) {
        let mut under = Window::open::<true>(simd, inputs, spans, strips, rows.start);
        let mut over = None;
        if OVERLAID {
            over = Some(Window::open::<true>(simd, inputs, spans, &spans.overlay, rows.start));
        } else if under.is_clear() {
            continue;
        }
        for y in rows {
            let slot = band.slot(block, y);
            let texels = under.next_row();
            let (mut colours, mut alpha) = (texels.colours(), texels.alpha());
            if let Some(over) = &mut over {
                let texels = over.next_row();
                colours = colours.mix(texels.colours(), Weights::new(texels.alpha()));
                alpha = alpha.max(texels.alpha());
            }
            let covered = due & spans.cover(simd, distance_of(horizon, y));
            let alpha = Weights::new(covered.select(alpha, u32x8::splat(simd, 0)));
            slot.store(Colours::unpack(slot.load(simd)).mix(colours, alpha).pack());
        }
    }
}

/// Cuts `rows` into those that share a window.
#[inline(always)]
fn windows(spans: &Spans, mut rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let window = rows.start..rows.end.min(rows.start + spans.window_rows);
        rows.start = window.end;
        (!window.is_empty()).then_some(window)
    })
}

/// Four texels in a row from each of eight strips, already lit.
struct Window<S: Simd> {
    texels: [u32x8<S>; WINDOW],
    /// Where the first ends, in 65,536ths of a texel from the top of its strip.
    first_end: i32x8<S>,
    length: i32x8<S>,
    v: i32x8<S>,
    v_step: i32x8<S>,
}

impl<S: Simd> Window<S> {
    /// The one that starts in row `y`, with or without its texels' `ALPHA`. A lane whose span lacks
    /// a row gets some texel there, for the caller to leave out.
    #[inline(always)]
    fn open<const ALPHA: bool>(
        simd: S,
        inputs: &Inputs<'_>,
        spans: &Spans,
        strips: &Strips,
        y: usize,
    ) -> Self {
        let atlas = inputs.texels;
        let v_step = i32x8::load_array_ref(simd, &spans.v_step);
        let v = v_step * y as i32 + i32x8::load_array_ref(simd, &spans.v);
        let length = u32x8::load_array_ref(simd, &strips.length).cast_signed();
        let down = (v >> SPARE_BITS).max(0).min(0xffff) * length;
        let wanted = u32x8::load_array_ref(simd, &strips.start) + (down >> 16).cast_unsigned();
        // At the very end of the atlas, a window starts early.
        let firsts = wanted.min((atlas.len() - WINDOW) as u32);
        let first_end = (down | 0xffff) - ((wanted - firsts) << 16).cast_signed();
        let fog = Weights::new(u32x8::load_array_ref(simd, &spans.fog));
        let mut air =
            Air::new(simd, Rgb::WHITE, inputs.frame.fog_colour, spans.has_fog.then_some(fog));
        air.light = Colours::unpack(u32x8::load_array_ref(simd, &spans.light));
        let unlit = read_window(atlas, firsts);
        let mut texels = air.illuminate(unlit);
        if ALPHA {
            for (lit, Texels(unlit)) in texels.iter_mut().zip(unlit) {
                *lit |= unlit & !Rgb::WHITE.0;
            }
        }
        Self { texels, first_end, length, v, v_step }
    }

    /// Whether it is wholly transparent.
    #[inline(always)]
    fn is_clear(&self) -> bool {
        let [a, b, c, d] = self.texels;
        Texels(a | b | c | d).are_clear()
    }

    #[inline(always)]
    fn next_row(&mut self) -> Texels<S> {
        let down = (self.v >> SPARE_BITS).min(0xffff) * self.length;
        self.v += self.v_step;
        let mut picked = self.texels[0];
        for next in 1..WINDOW {
            let previous_end = self.first_end + ((next as i32 - 1) << 16);
            picked = down.simd_gt(previous_end).select(self.texels[next], picked);
        }
        Texels(picked)
    }
}
