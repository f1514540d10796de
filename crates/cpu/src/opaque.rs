//! The opaque runs of a band.

use std::ops::Range;

use fearless_simd::prelude::*;
use twinray_reference::shade::{ground_colour, is_distant};
use twinray_scene::{Pick, Surface};

use crate::band::Band;
use crate::lanes::{LANES, Words};
use crate::occluders::GroupDepths;
use crate::packet::Packet;
use crate::shade::{Scratch, ShadeContext};
use crate::{planes, walls};

#[inline(always)]
pub(crate) fn draw<S: Simd>(
    simd: S,
    context: &ShadeContext<'_>,
    scratch: &mut Scratch,
    band: &mut Band<'_>,
) {
    for (block, packet) in context.packets.iter().enumerate() {
        for (group, rows) in packet.opaque_in(band.rows.clone()) {
            let surface = group.surface;
            if surface.is_wall() {
                walls::shade(simd, context, packet.upright(group), surface, rows.clone(), scratch);
            } else if surface.kind() == Surface::SKY && !context.inputs.frame.is_classic() {
                shade_sky(simd, context, packet, rows.clone(), scratch);
            } else {
                planes::shade(simd, context, packet, surface, rows.clone(), scratch);
            }
            scratch.texels.store(simd, packet.row_lanes(simd, group), block, rows, band);
        }
    }
}

/// Leaves the colours of `rows` of the sky in `scratch`.
#[inline(always)]
fn shade_sky<S: Simd>(
    simd: S,
    context: &ShadeContext<'_>,
    packet: &Packet,
    rows: Range<usize>,
    scratch: &mut Scratch,
) {
    let horizon = context.inputs.frame.horizon as usize;
    let (above, below) = scratch.texels.0[..rows.len()]
        .split_at_mut(horizon.clamp(rows.start, rows.end) - rows.start);
    for (y, indices) in rows.zip(&mut *above) {
        let rise = (packet.sky_step.load(simd) * (2 * (horizon - y) - 1) as u32) >> 8;
        indices.store(packet.sky.indices(rise.min(0xffff) ^ 0xffff));
    }
    below.fill_with(|| Words([ground_colour(context.inputs).0; LANES]));
    let count = above.len();
    scratch.texels.fetch_strips(simd, context.inputs.texels, count);
}

/// Gives each pixel of `band` the pick of its opaque run.
#[inline(always)]
pub(crate) fn pick<S: Simd>(simd: S, context: &ShadeContext<'_>, band: &mut Band<'_>) {
    for (block, packet) in context.packets.iter().enumerate() {
        for (group, rows) in packet.opaque_in(band.rows.clone()) {
            let surface = group.surface;
            let (lanes, depths) = (
                packet.row_lanes(simd, group),
                GroupDepths::new(simd, context.inputs, packet, group),
            );
            let least = if is_distant(context.inputs, surface) { Pick::SKY_DEPTH } else { 0 };
            for y in rows {
                band.pick(
                    block,
                    y,
                    lanes.cover(y),
                    depths.at(context.inputs, y).max(least),
                    surface,
                );
            }
        }
    }
}
