//! The opaque runs of a band.

use std::ops::Range;

use fearless_simd::prelude::*;
use twinray_scene::Surface;

use crate::band::{Band, overlap};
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
        for group in &packet.opaque {
            let (rows, surface) = (overlap(&band.rows, group.rows()), group.surface);
            if rows.is_empty() {
                continue;
            }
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
    for (y, indices) in rows.clone().zip(&mut scratch.texels.0) {
        let half_rows = (2 * (context.inputs.frame.horizon - y as i32) - 1).max(1);
        let rise = (packet.sky_step.load(simd) * half_rows as u32) >> 8;
        indices.store(packet.sky.indices(rise.min(0xffff) ^ 0xffff));
    }
    scratch.texels.fetch(context.inputs.texels, rows.len());
}
