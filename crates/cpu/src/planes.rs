//! Floors and ceilings, drawn down one packet at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, u32x16};
use twinray_grid::CELL;
use twinray_reference::surface::{
    Plane, plane_depth, plane_mip_level, plane_of, plane_step, row_ray,
};
use twinray_reference::texture::fog_at;
use twinray_scene::limits::MIP_LEVELS;
use twinray_scene::{Mip, StageInputs, Surface};

use crate::band::BAND_ROWS;
use crate::lanes::{LANES, Words, upper_halves};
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
    let (mips, first) = (&inputs.mips[plane.texture.0 as usize], rows.start % BAND_ROWS);
    let table = scratch.plane_rows.at(inputs, plane.distance, rows.start - first);
    // Fog grows or falls steadily down a plane.
    let has_fog = table[first].fog | table[first + rows.len() - 1].fog != 0 && !frame.is_classic();
    let shading = Shading {
        light: context.light_of(plane.patch),
        shade: plane.shade,
        fog: has_fog.then_some(frame.fog_colour),
        tier: None,
    };
    let (pairs, is_shaded) =
        (&mut scratch.pairs[..rows.len().div_ceil(2)], shading.changes_texels());
    let both =
        table[first..].as_chunks::<2>().0.iter().zip(scratch.texels.0.as_chunks_mut::<2>().0);
    for (pair, ([upper, lower], texels)) in pairs.iter_mut().zip(both) {
        let [u, v] = rays.coordinates(upper.cotangent, lower.cotangent);
        texels[0].store(texel_indices(mips[upper.mip_level as usize % MIP_LEVELS], u, v, 0));
        texels[1].store(texel_indices(mips[lower.mip_level as usize % MIP_LEVELS], u, v, 1));
        if is_shaded {
            (pair.u, pair.v) = (Words::of(u.bitcast()), Words::of(v.bitcast()));
            pair.fog.store(u32x16::splat(simd, upper.fog | lower.fog << 16));
        }
    }
    scratch.texels.fetch(inputs.texels, 0..rows.len());
    shading.apply(simd, pairs, &mut scratch.texels);
}

/// What one row shows of any plane that is a certain distance above or below the eye.
#[derive(Clone, Copy, Default)]
struct PlaneRow {
    cotangent: i32,
    mip_level: u32,
    fog: u32,
}

/// A cache of one band's rows for the last few plane distances. Each entry has one extra row, so
/// that the band's last row can start a pair.
#[derive(Default)]
pub(crate) struct PlaneRows([Option<(i32, [PlaneRow; BAND_ROWS + 1])>; 16]);

impl PlaneRows {
    /// The rows for `distance`, in the band that starts at row `top`.
    #[inline(always)]
    fn at(
        &mut self,
        inputs: &StageInputs<'_>,
        distance: i32,
        top: usize,
    ) -> &[PlaneRow; BAND_ROWS + 1] {
        let slot = &mut self.0[((distance as u32).wrapping_mul(0x9e37_79b9) >> 28) as usize];
        if slot.as_ref().is_some_and(|(known, _)| *known != distance) {
            *slot = None;
        }
        &slot.get_or_insert_with(|| (distance, plane_rows(inputs, distance, top as i32))).1
    }
}

#[inline(never)]
fn plane_rows(inputs: &StageInputs<'_>, distance: i32, top: i32) -> [PlaneRow; BAND_ROWS + 1] {
    std::array::from_fn(|nth| {
        let (frame, row) =
            (&inputs.frame, row_ray(inputs, (top + nth as i32).min(inputs.frame.size.y - 1)));
        let depth = plane_depth(distance, row);
        PlaneRow {
            cotangent: row.cotangent,
            mip_level: plane_mip_level(frame, depth, row),
            fog: fog_at(frame, depth),
        }
    })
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
        for step in bytemuck::cast_mut::<_, [u32; 2 * LANES]>(&mut steps) {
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
