//! The `light` stage: baked light plus lamps, for the cells that are seen.
//!
//! Shadows are traced for 25 samples a cell and interpolated. Tracing them for each pixel would
//! make a frame's cost its size times its lamps.

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_grid::{CELL, CELL_BITS, Lamp, Shape};
use twinray_scene::limits::CELL_LAMPS;
use twinray_scene::{
    Column, Command, Inputs, Patch, Place, Quad, SAMPLE_BITS, SAMPLES_ACROSS, Seen, Sprite, Work,
};

/// The light cache, once it is filled.
#[derive(Clone, Copy, Debug)]
pub struct Cache<'a> {
    /// See [`Work`].
    pub lamp_counts: &'a [u32],
    /// See [`Work`].
    pub patches: &'a [Patch],
}

impl<'a> Cache<'a> {
    /// The cache of a finished `light` stage.
    #[inline]
    pub fn of(work: &'a Work) -> Self {
        Self { lamp_counts: &work.lamp_counts, patches: &work.patches }
    }
}

/// The bits of a lamp's rank that hold its index, inverted so that of equals the earlier ranks
/// higher. Above them is its strength, which is below 2^20.
const INDEX_MASK: u32 = 0x7ff;

/// Ranks the lamps of the cell that has `slot`, and returns how many there are: every reserved one
/// that reaches it, then the strongest of the others.
pub fn choose_lamps(inputs: &Inputs<'_>, seen: &Seen, slot: usize, patch: &mut Patch) -> u32 {
    if !seen.get(slot) {
        return 0;
    }
    rank_lamps(inputs, inputs.frame.cached_cell(slot), 0..inputs.frame.lamp_count, patch)
}

/// Ranks the `candidates` for `cell`. They are indices of lamps, in rising order.
pub fn rank_lamps(
    inputs: &Inputs<'_>,
    cell: IVec2,
    candidates: impl Iterator<Item = u32>,
    patch: &mut Patch,
) -> u32 {
    let frame = &inputs.frame;
    // The inside of a wall is dark, right up to its faces.
    let shape = inputs.tile_at(cell).shape;
    if shape.form == Shape::BLOCK && shape.shadows != 0 {
        return 0;
    }
    let (mut reserved, mut count) = (0, 0);
    for index in candidates {
        let strength = inputs.lamps[index as usize].strength(cell, frame.look().optics());
        let rank = strength * (INDEX_MASK + 1) + (INDEX_MASK - index);
        let full = count == reserved + CELL_LAMPS;
        if strength == 0 || (full && rank < patch.ranks[count - 1]) {
            continue;
        }
        reserved += usize::from(index < frame.reserved_lamps);
        count += usize::from(!full);
        let mut place = count - 1;
        while place > reserved && patch.ranks[place - 1] < rank {
            patch.ranks[place] = patch.ranks[place - 1];
            place -= 1;
        }
        patch.ranks[place] = rank;
    }
    count as u32
}

/// The lamp that has `rank`.
#[inline]
pub fn lamp_of<'a>(inputs: &Inputs<'a>, rank: u32) -> &'a Lamp {
    &inputs.lamps[(!rank & INDEX_MASK) as usize]
}

/// Fills the samples of the cell that has `slot`, if it has any lamps.
pub fn light_samples(inputs: &Inputs<'_>, slot: usize, lamp_count: u32, patch: &mut Patch) {
    if lamp_count == 0 {
        return;
    }
    let frame = &inputs.frame;
    let cell = frame.cached_cell(slot);
    let shape_at = |cell: IVec2| inputs.tile_at(cell).shape;
    // From above, both sides of a door are seen, so neither may have the samples on it.
    let viewer =
        if frame.has_world != 0 { frame.eye - (cell << CELL_BITS) } else { IVec2::splat(CELL / 2) };
    for sample in 0..frame.look().samples() {
        let local = shape_at(cell).clear_point(frame.look().sample_point(sample), viewer);
        let mut light = inputs.baked[inputs.cell_at(cell).baked as usize + sample];
        for &rank in &patch.ranks[..lamp_count as usize] {
            let lamp = lamp_of(inputs, rank);
            light = light.saturating_add(lamp.shine(cell, local, frame.look().optics(), &shape_at));
        }
        patch.samples[sample] = light;
    }
}

/// The samples of any cell: from the cache if it has a patch, and otherwise from the bake.
#[inline]
pub fn samples_of<'a>(inputs: &Inputs<'a>, cache: Cache<'a>, cell: IVec2) -> &'a [Rgb] {
    match inputs.frame.cache_slot(cell) {
        Some(slot) if cache.lamp_counts[slot] != 0 => &cache.patches[slot].samples,
        _ => &inputs.baked[inputs.cell_at(cell).baked as usize..],
    }
}

/// The light at `place`, from the four samples around it.
#[inline]
pub fn light_at(inputs: &Inputs<'_>, cache: Cache<'_>, place: Place) -> Rgb {
    let samples = samples_of(inputs, cache, place.cell);
    if inputs.frame.is_classic() {
        return samples[0];
    }
    let square = (place.local >> SAMPLE_BITS).min(IVec2::splat(SAMPLES_ACROSS as i32 - 2));
    let weight = (place.local - (square << SAMPLE_BITS)) >> (SAMPLE_BITS - 8);
    let first = square.y as usize * SAMPLES_ACROSS + square.x as usize;
    let across = |first: usize| samples[first].mix(samples[first + 1], weight.x as u32);
    across(first).mix(across(first + SAMPLES_ACROSS), weight.y as u32)
}

/// Gives each span of `column` its light.
pub fn light_spans(inputs: &Inputs<'_>, cache: Cache<'_>, column: &mut Column) {
    for span in &mut column.spans[..column.count as usize] {
        span.light = light_at(inputs, cache, span.place).dim(span.shade);
    }
}

/// Gives `quad` its light, if it is on the screen.
pub fn light_sprite(inputs: &Inputs<'_>, cache: Cache<'_>, sprite: &Sprite, quad: &mut Quad) {
    if quad.depth == 0 {
        return;
    }
    quad.light = if quad.additive != 0 {
        Rgb::WHITE
    } else {
        light_at(inputs, cache, Place::of(sprite.position))
    };
}

/// The cells whose light `command` takes.
pub fn cells_lighting(command: &Command) -> impl Iterator<Item = IVec2> {
    let count = match command.blend {
        Command::SHADE_POINT | Command::SHADE_FLOOR => 1,
        Command::SHADE_AROUND => 9,
        _ => 0,
    };
    // Counting from the middle of the three by three puts the command's own cell first.
    (4..4 + count).map(|nth| command.place.cell + IVec2::new(nth % 3, nth / 3 % 3) - 1)
}

/// The light of `command`, if it is shaded as a whole.
pub fn light_command(inputs: &Inputs<'_>, cache: Cache<'_>, command: &Command) -> Rgb {
    match command.blend {
        Command::SHADE_POINT => light_at(inputs, cache, command.place),
        Command::SHADE_AROUND => cells_lighting(command)
            .flat_map(|cell| &samples_of(inputs, cache, cell)[..inputs.frame.look().samples()])
            .fold(Rgb::BLACK, |brightest, &sample| brightest.max(sample)),
        _ => Rgb::BLACK,
    }
}
