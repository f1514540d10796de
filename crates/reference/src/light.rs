//! The `light` stage: the light of the lamps, on the patches that the frame shows.
//!
//! Shadows are traced for 25 samples a patch and interpolated. Tracing them for each pixel would
//! make a frame's cost its size times its lamps.

use glam::{IVec2, IVec3};
use twinray_fixed::Rgb;
use twinray_grid::{CELL, CELL_BITS, Heights, Lamp, Shape, Side};
use twinray_scene::{
    CellPoint, DrawCommand, FrameUniforms, LightCache, LightPatch, MAX_TIERS, NO_PATCH, Patch,
    SAMPLE_BITS, SAMPLES_ACROSS, Space, Sprite, SpriteQuad, StageInputs, has_cell,
};

use crate::lamp::{add_contributions, contribution};
use crate::shadow::trace_shadow;

/// How many rings of cells there are around the eye. Each is twice as wide as the last.
pub const RINGS: usize = 11;
/// The index of the last sample along a side of a patch.
const LAST: i32 = SAMPLES_ACROSS as i32 - 1;

/// The ring that `cell` is in.
#[inline]
fn ring_of(frame: &FrameUniforms, cell: IVec2) -> usize {
    ((cell - (frame.eye >> CELL_BITS)).abs().max_element() + 1).ilog2() as usize
}

/// How many patches the space that has `slot` needs: none unless it is marked and a lamp may light it.
#[inline]
fn patches_needed(inputs: &StageInputs<'_>, cache: &LightCache, slot: usize) -> u32 {
    let (frame, marks) = (&inputs.frame, cache.visible.get(slot));
    if marks.0 == 0 {
        return 0;
    }
    let space = frame.cached_space(slot);
    let is_reached = has_cell(inputs.lamp_chunks[frame.chunk_index(space)].cells, space.cell);
    marks.patches_before(Patch::FACES) * u32::from(is_reached)
}

/// Lists the slots that get patches, each with how many. If there would be too many, the outer rings
/// get none.
pub fn count_patches(inputs: &StageInputs<'_>, cache: &LightCache, lit: &mut Vec<(usize, u32)>) {
    let (frame, slots) = (&inputs.frame, 0..cache.first_patches.len());
    lit.clear();
    lit.extend(
        slots.map(|slot| (slot, patches_needed(inputs, cache, slot))).filter(|it| it.1 != 0),
    );
    if lit.iter().map(|&(_, count)| count).sum::<u32>() > frame.max_patches {
        let (mut rings, ring) =
            ([0; RINGS], |slot: usize| ring_of(frame, frame.cached_space(slot).cell));
        lit.iter().for_each(|&(slot, count)| rings[ring(slot)] += count);
        lit.retain(|&(slot, _)| rings[..=ring(slot)].iter().sum::<u32>() <= frame.max_patches);
    }
}

/// Gives each of the `lit` slots the next patches of the cache.
pub fn place_patches(cache: &mut LightCache, lit: &[(usize, u32)]) {
    let mut total = 0;
    for &(slot, count) in lit {
        cache.first_patches[slot] = total;
        total += count;
    }
    cache.patches.resize(total as usize, LightPatch::default());
}

/// The [`LightPatch::place`] of `patch`, whose space has `slot`.
#[inline]
pub fn patch_place(slot: usize, patch: Patch) -> u32 {
    (slot as u32) << 11 | patch.face << 8 | patch.tier
}

/// The point that the samples on a door are moved toward, relative to `cell`. From above, both
/// sides of a door are seen, so the samples stay on the door.
#[inline]
pub fn viewer_of(frame: &FrameUniforms, cell: IVec2) -> IVec2 {
    if frame.has_world != 0 { frame.eye - (cell << CELL_BITS) } else { IVec2::splat(CELL / 2) }
}

/// The height of the slice of air in `tier`: half a cell above the floor, and then a cell apart.
#[inline]
fn air_height(heights: Heights, tier: u32) -> i32 {
    let highest = (heights.roof() - CELL / 2).max((heights.floor + heights.roof()) >> 1);
    (heights.floor + CELL / 2 + tier as i32 * CELL).min(highest)
}

/// For an upright `patch`, its axis, and the line of samples on the map that it stands on. A door or
/// a push wall takes the nearest line on the eye's side.
#[inline]
pub fn patch_line(inputs: &StageInputs<'_>, patch: Patch) -> (usize, i32) {
    if patch.face >= Patch::EDGE {
        let side = patch.face - Patch::EDGE;
        return (side as usize & 1, if side < 2 { LAST } else { 0 });
    }
    let shape = inputs.shape_in(patch.space);
    let is_before = viewer_of(&inputs.frame, patch.space.cell)[shape.axis as usize] <= shape.near;
    let place = if is_before { shape.near - 1 } else { shape.far + (1 << SAMPLE_BITS) };
    (shape.axis as usize, (place >> SAMPLE_BITS).clamp(0, LAST))
}

/// The height of the samples in `row` of `patch`, whose space has `heights`.
#[inline]
pub fn sample_height(heights: Heights, patch: Patch, row: i32) -> i32 {
    match patch.face {
        Patch::FLOOR => heights.floor,
        Patch::CEILING => heights.ceiling,
        Patch::AIR => air_height(heights, patch.tier),
        _ => {
            let top = ((heights.floor >> CELL_BITS) + patch.tier as i32 + 1) * CELL;
            (top - (row << SAMPLE_BITS)).min(heights.roof()).max(heights.floor)
        }
    }
}

/// The map point of a sample of `space`. `lines` are its column and row in the cell's 5×5 grid.
#[inline]
pub fn sample_point(inputs: &StageInputs<'_>, space: Space, lines: IVec2) -> IVec2 {
    let viewer = viewer_of(&inputs.frame, space.cell);
    (space.cell << CELL_BITS) + inputs.shape_in(space).unblocked_point(lines << SAMPLE_BITS, viewer)
}

/// The place of `sample` of `patch`. In `classic`, every sample of a space is at its middle.
#[inline]
pub fn sample_place(inputs: &StageInputs<'_>, patch: Patch, sample: usize) -> IVec3 {
    let (column, row) = ((sample % SAMPLES_ACROSS) as i32, (sample / SAMPLES_ACROSS) as i32);
    let heights = inputs.heights_in(patch.space);
    if inputs.frame.is_classic() {
        return sample_point(inputs, patch.space, IVec2::splat(LAST / 2))
            .extend(air_height(heights, 0));
    }
    let lines = match (patch.face >= Patch::INNER).then(|| patch_line(inputs, patch)) {
        None => IVec2::new(column, row),
        Some((0, line)) => IVec2::new(line, column),
        Some((_, line)) => IVec2::new(column, line),
    };
    sample_point(inputs, patch.space, lines).extend(sample_height(heights, patch, row))
}

/// The indices of the lamps that may light `space`, which is in the cache.
#[inline]
pub fn lamps_of<'a>(
    inputs: &StageInputs<'a>,
    space: Space,
) -> impl Iterator<Item = usize> + Clone + use<'a> {
    let chunk = inputs.lamp_chunks[inputs.frame.chunk_index(space)];
    let listed = inputs.chunk_lamps[chunk.first as usize..][..chunk.count as usize].iter();
    listed.filter(move |it| has_cell(it.cells, space.cell)).map(|it| it.lamp as usize)
}

/// Whether `patch` is upright and faces away from `lamp`, so that it is in its own shadow. A trace
/// cannot tell, because the samples along its top and at its corners can see the lamp. Gratings and
/// portals cast no shadow, and so are lit from both sides.
#[inline]
pub fn faces_away(inputs: &StageInputs<'_>, patch: Patch, lamp: &Lamp) -> bool {
    if patch.face < Patch::INNER || lamp.shadows == 0 || inputs.frame.is_classic() {
        return false;
    }
    let cell = patch.space.cell;
    let local = lamp.position - (cell << CELL_BITS);
    if patch.face == Patch::INNER {
        let shape = inputs.shape_in(patch.space);
        let (axis, eye) = (shape.axis as usize, viewer_of(&inputs.frame, cell));
        let is_behind = if eye[axis] <= shape.near {
            local[axis] > shape.near
        } else {
            local[axis] < shape.far
        };
        return is_behind && shape.shadows != 0;
    }
    let outward = Side::ALL[(patch.face - Patch::EDGE) as usize].step();
    let is_portal = |shape: Shape| shape.kind == Shape::BLOCK && shape.shadows == 0;
    (local - CELL / 2).dot(outward) > CELL / 2 && !is_portal(inputs.tile_at(cell + outward).shape)
}

/// The light at `sample` of `patch`.
pub fn light_sample(inputs: &StageInputs<'_>, patch: Patch, sample: usize) -> Rgb {
    let (place, mut sum) = (sample_place(inputs, patch, sample), [0; 3]);
    let lamps = lamps_of(inputs, patch.space).map(|index| &inputs.lamps[index]);
    for lamp in lamps.filter(|lamp| !faces_away(inputs, patch, lamp)) {
        let shadow_at =
            || trace_shadow(inputs, lamp, patch.space, place.truncate(), |height| place.z > height);
        let added = contribution(inputs, lamp, place, shadow_at);
        sum = std::array::from_fn(|channel| sum[channel] + added[channel]);
    }
    add_contributions(inputs.own_light(patch.space), sum)
}

/// The index in the cache of `patch`, which is marked, unless no lamp lights its space.
#[inline]
pub fn patch_index(frame: &FrameUniforms, cache: &LightCache, patch: Patch) -> Option<usize> {
    let slot = frame.cache_slot(patch.space)?;
    let (first, marks) = (cache.first_patches[slot], cache.visible.get(slot));
    (first != NO_PATCH).then(|| (first + marks.patches_before(patch.face) + patch.tier) as usize)
}

/// The weights of the four samples around `local`, which add up to 256. They are in the order of
/// the samples.
#[inline]
fn corner_weights(local: IVec2) -> [u32; 4] {
    let [across, down] = (local >> (SAMPLE_BITS - 8) & 255).to_array().map(|part| part as u32);
    let both = (across * down) >> 8;
    [256 + both - across - down, across - both, down - both, both]
}

/// The light at `local` of `patch`, interpolated from the four samples around it. `local` is below
/// [`CELL`].
#[inline]
pub fn light_at(inputs: &StageInputs<'_>, cache: &LightCache, patch: Patch, local: IVec2) -> Rgb {
    let Some(index) = patch_index(&inputs.frame, cache, patch) else {
        return inputs.own_light(patch.space);
    };
    let square = local >> SAMPLE_BITS;
    let samples =
        &cache.patches[index].samples[square.y as usize * SAMPLES_ACROSS + square.x as usize..];
    let corners =
        [0, 1, SAMPLES_ACROSS, SAMPLES_ACROSS + 1].map(|offset| samples[offset].channels());
    let weights = corner_weights(local);
    Rgb::from_channels(std::array::from_fn(|channel| {
        (0..4).map(|corner| corners[corner][channel] * weights[corner]).sum::<u32>() >> 8
    }))
}

/// How far above the lowest slice of air in its space the centre of `sprite` is.
#[inline]
fn sprite_lift(inputs: &StageInputs<'_>, sprite: &Sprite) -> i32 {
    let heights = inputs.heights_in(inputs.sprite_space(sprite));
    let highest = (heights.roof() - heights.floor - CELL).min((MAX_TIERS as i32 - 1) * CELL);
    (sprite.floor + sprite.centre.y - heights.floor - CELL / 2).min(highest).max(0)
}

/// The upper of the two patches that light `sprite`. It may be the only one.
#[inline]
pub fn sprite_patch(inputs: &StageInputs<'_>, sprite: &Sprite) -> Patch {
    let tier = ((sprite_lift(inputs, sprite) + CELL - 1) >> CELL_BITS) as u32;
    Patch { space: inputs.sprite_space(sprite), face: Patch::AIR, tier }
}

/// Gives `quad` its light, if it is in any screen tile.
pub fn light_sprite(
    inputs: &StageInputs<'_>,
    cache: &LightCache,
    sprite: &Sprite,
    quad: &mut SpriteQuad,
) {
    if quad.light == Rgb::BLACK || quad.additive != 0 {
        return;
    }
    let (lift, upper) = (sprite_lift(inputs, sprite), sprite_patch(inputs, sprite));
    let light = |patch: Patch| light_at(inputs, cache, patch, CellPoint::of(sprite.position).local);
    let lower = Patch { tier: (lift >> CELL_BITS) as u32, ..upper };
    quad.light = light(lower).mix(light(upper), lift as u32 >> 8 & 255);
}

/// The number of patches whose light `command` takes.
#[inline]
pub(crate) fn command_patch_count(command: &DrawCommand) -> i32 {
    match command.blend {
        DrawCommand::SHADE_POINT | DrawCommand::SHADE_FLOOR => 1,
        DrawCommand::SHADE_AROUND => 9,
        _ => 0,
    }
}

/// The `nth` patch that lights `command`. Counting from the middle of the 3×3 puts the command's
/// own cell first.
#[inline]
pub fn command_patch(command: &DrawCommand, nth: i32) -> Patch {
    let cell = command.light_point.cell + IVec2::new((nth + 4) % 3, (nth + 4) / 3 % 3) - 1;
    Patch { space: Space::inside(cell), face: Patch::AIR, tier: command.light_tier }
}

/// The light of `command`, if it is shaded as a whole.
pub fn light_command(inputs: &StageInputs<'_>, cache: &LightCache, command: &DrawCommand) -> Rgb {
    let brightest = |patch: Patch| match patch_index(&inputs.frame, cache, patch) {
        Some(index) => cache.patches[index].samples.iter().fold(Rgb::BLACK, |a, &b| a.max(b)),
        None => inputs.own_light(patch.space),
    };
    match command.blend {
        DrawCommand::SHADE_POINT => {
            light_at(inputs, cache, command_patch(command, 0), command.light_point.local)
        }
        DrawCommand::SHADE_AROUND => (0..command_patch_count(command))
            .map(|nth| brightest(command_patch(command, nth)))
            .fold(Rgb::BLACK, Rgb::max),
        _ => Rgb::BLACK,
    }
}
