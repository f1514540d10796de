//! The light samples of one cell, sixteen at once: the vector twin of [`Lamp::shine`].
//!
//! No instruction set divides integers or takes their roots, so both are done by [`search`].

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};
use glam::IVec2;
use twinray_fixed::{FULL, Rgb, resolve};
use twinray_grid::{CELL_BITS, COARSE, COSINE_ONE, Lamp, Optics, Shape};
use twinray_reference::light::{lamp_of, light_samples};
use twinray_scene::{Inputs, Look, Patch, SAMPLE_BITS, SAMPLES, SAMPLES_ACROSS};

use crate::shadows::Shadows;

/// The samples in a vector. The lanes past a cell's last sample repeat it.
pub(crate) const GROUP: usize = 16;
/// The vectors in a cell.
pub(crate) const GROUPS: usize = SAMPLES.div_ceil(GROUP);

/// The column and the row of each sample of `group`.
#[inline(always)]
pub(crate) fn places<S: Simd>(simd: S, group: usize) -> [i32x16<S>; 2] {
    const PLACES: [[[i32; GROUP]; 2]; GROUPS] = {
        let (mut places, mut lane) = ([[[SAMPLES_ACROSS as i32 - 1; GROUP]; 2]; GROUPS], 0);
        while lane < SAMPLES {
            places[lane / GROUP][0][lane % GROUP] = (lane % SAMPLES_ACROSS) as i32;
            places[lane / GROUP][1][lane % GROUP] = (lane / SAMPLES_ACROSS) as i32;
            lane += 1;
        }
        places
    };
    let [columns, rows] = &PLACES[group];
    [i32x16::load_array_ref(simd, columns), i32x16::load_array_ref(simd, rows)]
}

/// Fills the samples of the cell that has `slot` and `count` lamps.
#[inline(always)]
pub(crate) fn fill<S: Simd>(
    simd: S,
    inputs: &Inputs<'_>,
    slot: usize,
    count: u32,
    patch: &mut Patch,
) {
    let cell = inputs.frame.cached_cell(slot);
    let shape_at = |cell: IVec2| inputs.tile_at(cell).shape;
    // `classic` has one sample, and a door or a push wall moves some off their places.
    if inputs.frame.is_classic() || matches!(shape_at(cell).form, Shape::SLAB | Shape::PANEL) {
        return light_samples(inputs, slot, count, patch);
    }
    let baked = &inputs.baked[inputs.cell_at(cell).baked as usize..];
    patch.samples.copy_from_slice(&baked[..SAMPLES]);
    let mut sums = [[u32x16::splat(simd, 0); 3]; GROUPS];
    for &rank in &patch.ranks[..count as usize] {
        let lamp = lamp_of(inputs, rank);
        let mut levels = [level(simd, lamp, cell, 0), level(simd, lamp, cell, 1)];
        if lamp.shadows != 0 {
            let mut unsure = Shadows::cast(simd, inputs, lamp, cell, &mut levels);
            while unsure != 0 {
                let sample = unsure.trailing_zeros() as usize;
                let local = Look::Modern.sample_point(sample);
                let light = lamp.shine(cell, local, Optics::Modern, &shape_at);
                patch.samples[sample] = patch.samples[sample].saturating_add(light);
                unsure &= unsure - 1;
            }
        }
        for (sums, level) in sums.iter_mut().zip(levels) {
            for (sum, channel) in sums.iter_mut().zip(lamp.colour.channels()) {
                // This divides by 255 exactly, up to where the channel is full.
                *sum += ((level * channel).min(255 * 255) * 0x8081) >> 23;
            }
        }
    }
    for (samples, [red, green, blue]) in patch.samples.chunks_mut(GROUP).zip(sums) {
        let added = red.min(255) << 16 | green.min(255) << 8 | blue.min(255);
        for (sample, added) in samples.iter_mut().zip(added.to_array()) {
            *sample = sample.saturating_add(Rgb(added));
        }
    }
}

/// How bright `lamp` would be at `group` of the samples of `cell`, if there were no walls.
#[inline(always)]
fn level<S: Simd>(simd: S, lamp: &Lamp, cell: IVec2, group: usize) -> u32x16<S> {
    let ([columns, rows], corner) = (places(simd, group), (cell << CELL_BITS) - lamp.position);
    let (x, y) = ((columns << SAMPLE_BITS) + corner.x, (rows << SAMPLE_BITS) + corner.y);
    let (radius, intensity) = (lamp.radius as u32, lamp.intensity as u32);
    let coarse_x = (x.unsigned_abs() >> COARSE).min(radius);
    let coarse_y = (y.unsigned_abs() >> COARSE).min(radius);
    let distance = search(coarse_x * coarse_x + coarse_y * coarse_y, None, radius);
    let radii = u32x16::splat(simd, radius);
    let level = search((radii - distance) * intensity, Some(radii), intensity);
    if lamp.rim < -COSINE_ONE {
        return level;
    }
    let mut ahead = [0; GROUP];
    for ((ahead, x), y) in ahead.iter_mut().zip(x.to_array()).zip(y.to_array()) {
        *ahead = resolve(IVec2::new(x, y), lamp.aim).x;
    }
    (level * cone(lamp, i32x16::load_array(simd, ahead), distance)) >> FULL.ilog2()
}

/// How far into the cone the points are that are `ahead` of `lamp` at `distance`, as weights.
#[inline(always)]
fn cone<S: Simd>(lamp: &Lamp, ahead: i32x16<S>, distance: u32x16<S>) -> u32x16<S> {
    let simd = ahead.simd;
    let scaled = ahead.unsigned_abs() * (COSINE_ONE as u32 >> COARSE);
    let size = search(scaled, Some(distance), 2 * COSINE_ONE as u32 - 1).cast_signed();
    let cosine = ahead.simd_lt(0).select(-size, size);
    let past_rim = (cosine - lamp.rim).max(0).cast_unsigned();
    let fading = u32x16::splat(simd, (lamp.core - lamp.rim) as u32);
    let within = search(past_rim * FULL, Some(fading), FULL);
    let near = (-distance.cast_signed() + 2 * lamp.spill).max(0).cast_unsigned();
    let spilt = search(near * FULL, Some(u32x16::splat(simd, lamp.spill.max(1) as u32)), FULL);
    distance.simd_eq(0).select(u32x16::splat(simd, FULL), within.max(spilt))
}

/// `value` over `divisor`, or with none its square root, rounded down and stopping at `most`. It is
/// found a bit at a time.
#[inline(always)]
pub(crate) fn search<S: Simd>(
    value: u32x16<S>,
    divisor: Option<u32x16<S>>,
    most: u32,
) -> u32x16<S> {
    let mut found = u32x16::splat(value.simd, 0);
    for bit in (0..u32::BITS - most.leading_zeros()).rev() {
        let guess = found | 1 << bit;
        found = (guess * divisor.unwrap_or(guess)).simd_le(value).select(guess, found);
    }
    found.min(most)
}
