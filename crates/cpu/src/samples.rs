//! The light samples of one space's patches, sixteen at once: the vector twin of `light_sample`.
//!
//! No instruction set divides integers or takes their roots, so both use [`divide_or_root`].

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u16x16, u32x16};
use twinray_fixed::{FULL, Rgb, UNIT_BITS};
use twinray_grid::{CELL_BITS, COSINE_ONE, DISTANCE_SHIFT, Lamp, Shape};
use twinray_reference::lamp::{SHARE_BITS, lamp_power};
use twinray_reference::light::{
    faces_away, lamps_of, light_sample, patch_line, patch_place, sample_height, sample_place,
    viewer_of,
};
use twinray_reference::shadow::{PENUMBRA, Shadow};
use twinray_scene::{
    LampIds, LightPatch, Patch, SAMPLE_BITS, SAMPLES, SAMPLES_ACROSS, Space, StageInputs,
    VisiblePatches,
};

use crate::kept_light::{KeptLight, KeptShadows, KeptSpace, ShadowKey, Shard};
use crate::patch_light::PatchTable;
use crate::sample_lanes::{GROUP, GROUPS, divide_or_root, sample_coordinates};
use crate::space_shadows::SpaceShadows;

/// The most patches of a space that are lit together, and so share a lamp's shadows.
const BATCH: usize = 8;

/// What lighting the spaces of one frame needs.
pub(crate) struct SpaceLighter<'a> {
    pub(crate) inputs: &'a StageInputs<'a>,
    pub(crate) ids: &'a LampIds,
    pub(crate) visible: &'a VisiblePatches,
    pub(crate) kept: &'a KeptLight,
}

/// One patch that is being lit.
#[derive(Clone, Copy)]
struct PatchSamples<S: Simd> {
    patch: Patch,
    /// For each group, the x, y and height of its samples.
    places: [[i32x16<S>; 3]; GROUPS],
    /// If it is upright: the index in [`SpaceShadows`] of the point under its first column, and the
    /// stride from one column's point to the next.
    line: Option<(usize, usize)>,
    /// For each group and channel, what the lamps have added.
    sums: [[u32x16<S>; 3]; GROUPS],
}

impl SpaceLighter<'_> {
    /// Fills the `patches` and `tables` of `slots`, each of which comes with its number of patches.
    #[inline(always)]
    pub(crate) fn fill<S: Simd>(
        &self,
        simd: S,
        slots: &[(usize, u32)],
        patches: &mut [LightPatch],
        tables: &mut [PatchTable],
    ) {
        let (inputs, mut targets) = (self.inputs, patches.iter_mut().zip(tables));
        let mut batch = None;
        for &(slot, _) in slots {
            let space = inputs.frame.cached_space(slot);
            let marks = self.visible.get(slot);
            let patches = marks.patches(space);
            if inputs.frame.is_classic() {
                let samples =
                    [light_sample(inputs, Patch { space, ..Patch::default() }, 0); SAMPLES];
                for (patch, (lit, table)) in patches.zip(&mut targets) {
                    (*lit, *table) = (
                        LightPatch { place: patch_place(slot, patch), samples },
                        PatchTable::new(&samples),
                    );
                }
                continue;
            }
            let (mut shard, side) = (self.kept.shard(space, self.ids), self.side_of(space));
            let Shard { shadows, spaces, size } = &mut *shard;
            let kept = spaces.entry(space).or_default();
            let size_before = kept.size();
            let lamps = lamps_of(inputs, space).map(|it| {
                (self.ids.in_frame[it].serial, inputs.lamps[it].colour, inputs.lamps[it].intensity)
            });
            if !kept.try_reuse(marks, (inputs.own_light(space), side), lamps) {
                let batch = batch.get_or_insert_with(
                    #[inline(always)]
                    || [PatchSamples::blank(simd); BATCH],
                );
                self.light_kept(simd, kept, space, side, shadows, batch);
            }
            for (patch, (lit, table)) in patches.zip(&mut targets) {
                (*lit, *table) =
                    kept.patches[(kept.marks.patches_before(patch.face) + patch.tier) as usize];
                lit.place = patch_place(slot, patch);
            }
            *size += kept.size() - size_before;
        }
    }

    /// Which side of the door or the push wall in `space` the eye is on.
    #[inline(always)]
    fn side_of(&self, space: Space) -> i32 {
        let shape = self.inputs.shape_in(space);
        let side = viewer_of(&self.inputs.frame, space.cell)[shape.axis as usize] - shape.near;
        side.signum() * i32::from(shape.kind != Shape::EMPTY)
    }

    /// Gives `kept` the patches of `space` that it has marks for.
    #[inline(always)]
    fn light_kept<S: Simd>(
        &self,
        simd: S,
        kept: &mut KeptSpace,
        space: Space,
        side: i32,
        shadows: &mut KeptShadows,
        batch: &mut [PatchSamples<S>; BATCH],
    ) {
        let (mut places, count) =
            (kept.marks.patches(space), kept.marks.patches_before(Patch::FACES) as usize);
        for first in (0..count).step_by(BATCH) {
            let batch = &mut batch[..BATCH.min(count - first)];
            for (samples, place) in batch.iter_mut().zip(&mut places) {
                *samples = PatchSamples::new(simd, self.inputs, place);
            }
            self.add_lamps(simd, space, side, shadows, batch);
            for samples in &*batch {
                let samples = samples.finish(self.inputs.own_light(space));
                kept.patches.push((LightPatch { place: 0, samples }, PatchTable::new(&samples)));
            }
        }
    }

    /// Adds the light of every lamp to `batch`, which are patches of `space`.
    #[inline(always)]
    fn add_lamps<S: Simd>(
        &self,
        simd: S,
        space: Space,
        side: i32,
        kept_shadows: &mut KeptShadows,
        batch: &mut [PatchSamples<S>],
    ) {
        let inputs = self.inputs;
        for index in lamps_of(inputs, space) {
            let (lamp, id) = (&inputs.lamps[index], self.ids.in_frame[index]);
            let (key, mut traced) = (ShadowKey { lamp: id.serial, space, side }, None);
            let shadows = match kept_shadows.get(&key) {
                _ if lamp.shadows == 0 => SpaceShadows::NONE,
                Some(kept) => kept,
                None => traced.insert(SpaceShadows::trace(simd, inputs, lamp, space)),
            };
            if !shadows.is_dark() {
                let power = lamp_power(lamp);
                for samples in &mut *batch {
                    if !faces_away(inputs, samples.patch, lamp) {
                        samples.add(lamp, power, shadows);
                    }
                }
            }
            if let Some(traced) = traced.filter(|_| id.is_settled) {
                kept_shadows.insert(key, traced);
            }
        }
    }
}

impl<S: Simd> PatchSamples<S> {
    #[inline(always)]
    fn blank(simd: S) -> Self {
        Self {
            patch: Patch::default(),
            places: [[i32x16::splat(simd, 0); 3]; GROUPS],
            line: None,
            sums: [[u32x16::splat(simd, 0); 3]; GROUPS],
        }
    }

    #[inline(always)]
    fn new(simd: S, inputs: &StageInputs<'_>, patch: Patch) -> Self {
        let (heights, corner, mut samples) =
            (inputs.heights_in(patch.space), patch.space.cell << CELL_BITS, Self::blank(simd));
        let line = (patch.face >= Patch::INNER).then(|| patch_line(inputs, patch));
        samples.patch = patch;
        samples.line = line.map(|(axis, line)| {
            [(line as usize, SAMPLES_ACROSS), (line as usize * SAMPLES_ACROSS, 1)][axis]
        });
        for (group, place) in samples.places.iter_mut().enumerate() {
            let [columns, rows] = sample_coordinates(simd, group);
            let (x, y) = match line {
                None => (columns, rows),
                Some((0, line)) => (i32x16::splat(simd, line), columns),
                Some((_, line)) => (columns, i32x16::splat(simd, line)),
            };
            let mut height = i32x16::splat(simd, sample_height(heights, patch, 0));
            for row in 1..SAMPLES_ACROSS as i32 * i32::from(line.is_some()) {
                height = rows
                    .simd_eq(row)
                    .select(i32x16::splat(simd, sample_height(heights, patch, row)), height);
            }
            *place = [(x << SAMPLE_BITS) + corner.x, (y << SAMPLE_BITS) + corner.y, height];
        }
        // A door or a push wall moves some samples off their places.
        for sample in 0..SAMPLES * usize::from(inputs.shape_in(patch.space).kind > Shape::BLOCK) {
            let (moved, [x, y, _]) =
                (sample_place(inputs, patch, sample), &mut samples.places[sample / GROUP]);
            (x[sample % GROUP], y[sample % GROUP]) = (moved.x, moved.y);
        }
        samples
    }

    /// Adds the light of `lamp`, which has `power` and casts `shadows`.
    #[inline(always)]
    fn add(&mut self, lamp: &Lamp, power: [u32; 3], shadows: &SpaceShadows) {
        let simd = self.sums[0][0].simd;
        let point_of = |sample: usize| {
            self.line.map_or(sample, |(first, step)| first + sample % SAMPLES_ACROSS * step)
        };
        let mut visibility = shadows.visibility;
        if self.line.is_some() {
            (0..SAMPLES)
                .for_each(|sample| visibility[sample] = shadows.visibility[point_of(sample)]);
        }
        let mut heights =
            [[Shadow::NONE.lowest; GROUP * GROUPS], [Shadow::NONE.highest; GROUP * GROUPS]];
        if let Some(limits) = &shadows.heights {
            (0..SAMPLES).for_each(|sample| {
                [heights[0][sample], heights[1][sample]] = limits[point_of(sample)];
            });
        }
        for sample in 0..SAMPLES * usize::from(!shadows.higher.is_empty()) {
            let height = self.places[sample / GROUP][2][sample % GROUP];
            if let Some(shadow) = shadows.higher_at(point_of(sample), height) {
                visibility[sample] = shadow.visibility as u16;
                (heights[0][sample], heights[1][sample]) = (shadow.lowest, shadow.highest);
            }
        }
        for (group, (sums, place)) in self.sums.iter_mut().zip(self.places).enumerate() {
            let lanes = group * GROUP..(group + 1) * GROUP;
            let (low, high) = u16x16::from_slice(simd, &visibility[lanes.clone()]).widen();
            let mut visibility = low.combine(high);
            if shadows.heights.is_some() || !shadows.higher.is_empty() {
                let (lowest, highest) = (
                    i32x16::from_slice(simd, &heights[0][lanes.clone()]),
                    i32x16::from_slice(simd, &heights[1][lanes]),
                );
                let inside = (place[2] - lowest).min(highest - place[2]) + PENUMBRA;
                let vertical = inside.min(highest - lowest).max(0).min(PENUMBRA);
                visibility = (visibility * vertical.cast_unsigned()) >> PENUMBRA.ilog2();
            }
            let share = (open_share(lamp, place) * visibility) >> FULL.ilog2();
            for (sum, power) in sums.iter_mut().zip(power) {
                *sum += (share * power) >> (SHARE_BITS - 8);
            }
        }
    }

    /// The samples, in a space whose own light is `base`.
    #[inline(always)]
    fn finish(&self, base: Rgb) -> [Rgb; SAMPLES] {
        let mut words = [0; GROUP * GROUPS];
        for (words, sums) in words.chunks_mut(GROUP).zip(self.sums) {
            let mut packed = u32x16::splat(sums[0].simd, 0);
            for (sum, base) in sums.into_iter().zip(base.channels()) {
                packed = packed << 8 | ((sum >> 8) + base).min(255);
            }
            packed.store_slice(words);
        }
        std::array::from_fn(|sample| Rgb(words[sample]))
    }
}

/// The share of the light of `lamp` that would reach `place` if nothing were in the way.
#[inline(always)]
fn open_share<S: Simd>(lamp: &Lamp, place: [i32x16<S>; 3]) -> u32x16<S> {
    let (simd, radius) = (place[0].simd, lamp.radius as u32);
    let direction = lamp.direction.extend(lamp.rise) >> (UNIT_BITS - COSINE_ONE.ilog2());
    let (mut square, mut ahead) = (u32x16::splat(simd, 0), i32x16::splat(simd, 0));
    let is_spot = lamp.cos_outer >= -COSINE_ONE;
    for (axis, place) in place.into_iter().enumerate() {
        let offset = place - lamp.position.extend(lamp.height)[axis];
        let apart = (offset.unsigned_abs() >> DISTANCE_SHIFT).min(radius);
        square += apart * apart;
        if is_spot {
            let part = apart.cast_signed() * direction[axis];
            ahead += offset.simd_lt(0).select(-part, part);
        }
    }
    let distance = divide_or_root(square, None, radius);
    let falloff =
        ((u32x16::splat(simd, radius) - distance) * ((1 << 30) / radius)) >> (30 - SHARE_BITS);
    if !is_spot {
        return falloff;
    }
    let distance = distance.cast_signed();
    let fading = ((distance * (lamp.cos_inner - lamp.cos_outer)) >> 8).max(1).cast_unsigned();
    let within = divide_or_root(
        (ahead - distance * lamp.cos_outer).max(0).cast_unsigned(),
        Some(fading),
        FULL,
    );
    let near = (-distance + 2 * lamp.spill).max(0).min(lamp.spill);
    let spill = (near * ((1 << 24) / lamp.spill.max(1) + 1)) >> 16;
    (falloff * within.max(spill.cast_unsigned()).min(FULL)) >> FULL.ilog2()
}
