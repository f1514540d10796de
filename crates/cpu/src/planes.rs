//! Floors and ceilings, drawn down one packet at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, u32x16};
use twinray_grid::CELL;
use twinray_reference::surface::{
    Plane, plane_depth, plane_mip_level, plane_of, plane_step, row_ray,
};
use twinray_reference::texture::fog_at;
use twinray_scene::{Mip, Surface};

use crate::lanes::{Words, upper_halves};
use crate::packet::Packet;
use crate::patch_light::{COORDINATE_BITS, Shading};
use crate::shade::{Scratch, ShadeContext};

/// Leaves the colours of `rows` of the plane `surface` in `scratch`.
#[inline(always)]
pub(crate) fn shade<S: Simd>(
    simd: S,
    context: &ShadeContext<'_>,
    packet: &Packet,
    surface: Surface,
    rows: Range<usize>,
    scratch: &mut Scratch,
) {
    let (inputs, frame) = (context.inputs, &context.inputs.frame);
    let plane = plane_of(inputs, surface);
    let rays = PlaneRays::new(simd, &plane, packet, frame.is_classic());
    let (mips, mut any_fog) = (&inputs.mips[plane.texture.0 as usize], 0);
    let pairs = &mut scratch.pairs[..rows.len().div_ceil(2)];
    for ((y, pair), texels) in
        rows.clone().step_by(2).zip(&mut *pairs).zip(scratch.texels.0.as_chunks_mut::<2>().0)
    {
        let row_rays =
            [row_ray(inputs, y as i32), row_ray(inputs, (y + 1).min(rows.end - 1) as i32)];
        let [u, v] = rays.coordinates(row_rays[0].cotangent, row_rays[1].cotangent);
        let mut fog = 0;
        for (half, (row, indices)) in (0..).zip(row_rays.into_iter().zip(texels)) {
            let depth = plane_depth(plane.distance, row);
            indices.store(texel_indices(
                mips[plane_mip_level(frame, depth, row) as usize],
                u,
                v,
                half,
            ));
            fog |= fog_at(frame, depth) << (16 * half);
        }
        (pair.u, pair.v) = (Words::of(u.bitcast()), Words::of(v.bitcast()));
        pair.fog.store(u32x16::splat(simd, fog));
        any_fog |= fog;
    }
    scratch.texels.fetch(inputs.texels, rows.len());
    let fog = (any_fog != 0 && !frame.is_classic()).then_some(frame.fog_colour);
    Shading { light: context.light_of(plane.patch), shade: plane.shade, fog, tier: None }.apply(
        simd,
        pairs,
        &mut scratch.texels,
    );
}

/// The rays of a packet, toward one plane.
struct PlaneRays<S: Simd> {
    eye: [u32; 2],
    steps: [u32x16<S>; 2],
}

impl<S: Simd> PlaneRays<S> {
    /// In `classic`, they all meet the plane at the corner of its cell.
    #[inline(always)]
    fn new(simd: S, plane: &Plane, packet: &Packet, is_classic: bool) -> Self {
        if is_classic {
            return Self { eye: [1 << 31; 2], steps: [u32x16::splat(simd, 0); 2] };
        }
        let mut steps = packet.headings;
        for step in steps.iter_mut().flat_map(|axis| &mut axis.0) {
            *step = plane_step(plane, *step as i32) as u32;
        }
        Self { eye: plane.eye.as_uvec2().into(), steps: [steps[0].load(simd), steps[1].load(simd)] }
    }

    /// The vector twin of `plane_point`, for the two rows that have these cotangents.
    #[inline(always)]
    fn coordinates(&self, upper: i32, lower: i32) -> [i16x32<S>; 2] {
        [self.coordinate(0, upper, lower), self.coordinate(1, upper, lower)]
    }

    #[inline(always)]
    fn coordinate(&self, axis: usize, upper: i32, lower: i32) -> i16x32<S> {
        const HALF: i16 = (CELL / 4) as i16;
        let (step, eye) = (self.steps[axis], self.eye[axis]);
        let both: i16x32<S> =
            upper_halves(step * upper as u32 + eye, step * lower as u32 + eye).bitcast();
        both.max(-HALF).min(HALF - 1) + HALF
    }
}

/// The indices of the texels of `mip` at one `half` of each word of `u` and `v`.
#[inline(always)]
fn texel_indices<S: Simd>(mip: Mip, u: i16x32<S>, v: i16x32<S>, half: u32) -> u32x16<S> {
    let (simd, shift) = (u.simd, 16 * half);
    let column =
        u.pairwise_dot_product(u32x16::splat(simd, mip.width << shift).bitcast::<i16x32<S>>());
    let row =
        v.pairwise_dot_product(u32x16::splat(simd, mip.height << shift).bitcast::<i16x32<S>>());
    let column: i16x32<S> = (column >> COORDINATE_BITS).bitcast();
    let skipped =
        column.pairwise_dot_product(u32x16::splat(simd, mip.height).bitcast::<i16x32<S>>());
    (skipped + (row >> COORDINATE_BITS)).cast_unsigned() + mip.start
}
