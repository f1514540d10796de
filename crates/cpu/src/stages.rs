//! The reference's `cast`, `sprites` and `light`, spread over threads.

use rayon::prelude::*;
use twinray_reference::{cast, light, sprites};
use twinray_scene::limits::{BIN_SIDE, MAX_WIDTH};
use twinray_scene::{Inputs, Quad, Work};

/// The fewest columns or sprites that are worth handing to another thread.
const BATCH: usize = 128;

pub(crate) fn cast(inputs: &Inputs<'_>, work: &mut Work) {
    for (y, row) in (0..).zip(&mut work.rows) {
        *row = cast::cast_row(&inputs.frame, y);
    }
    let columns = work.columns.par_iter_mut().enumerate().with_min_len(BATCH);
    columns.for_each(|(x, column)| cast::cast_column(inputs, x, column, &work.seen));
}

pub(crate) fn sprites(inputs: &Inputs<'_>, work: &mut Work, unhidden: &mut Vec<u32>) {
    let quads = work.quads.par_iter_mut().zip(inputs.sprites).with_min_len(BATCH);
    quads.for_each(|(quad, sprite)| *quad = sprites::project_sprite(inputs, sprite));

    // Most of a large level's sprites are behind walls. Leaving them out once spares every bin.
    let mut deepest = [0; MAX_WIDTH.div_ceil(BIN_SIDE)];
    for (deepest, columns) in deepest.iter_mut().zip(work.columns.chunks(BIN_SIDE)) {
        *deepest = columns.iter().fold(0, |deepest, column| column.wall().depth.max(deepest));
    }
    let may_show = |quad: &Quad| {
        let crossed = quad.min.x as usize / BIN_SIDE..(quad.max.x as usize).div_ceil(BIN_SIDE);
        quad.towering != 0 || deepest[crossed].iter().any(|&deepest| quad.depth < deepest)
    };
    unhidden.clear();
    unhidden
        .extend((0..).zip(&work.quads).filter_map(|(index, quad)| may_show(quad).then_some(index)));

    let across = inputs.frame.bins.x as usize;
    work.bins.par_iter_mut().enumerate().with_min_len(BATCH).for_each(|(index, bin)| {
        let (candidates, deepest) = (unhidden.iter().copied(), deepest[index % across]);
        sprites::list_sprites(inputs, &work.quads, candidates, index, deepest, bin, &work.seen);
    });
}

pub(crate) fn light(inputs: &Inputs<'_>, work: &mut Work) {
    // Seen cells lie close together, so the cache is cut finely to share them out.
    let slots = work.lamp_counts.par_chunks_mut(32).zip(work.patches.par_chunks_mut(32));
    slots.enumerate().with_max_len(4).for_each(|(chunk, (counts, patches))| {
        for ((slot, count), patch) in (chunk * 32..).zip(counts).zip(patches) {
            *count = light::choose_lamps(inputs, &work.seen, slot, patch);
            light::light_samples(inputs, slot, *count, patch);
        }
    });
    let cache = light::Cache { lamp_counts: &work.lamp_counts, patches: &work.patches };
    let columns = work.columns.par_iter_mut().with_min_len(BATCH);
    columns.for_each(|column| light::light_spans(inputs, cache, column));
    let quads = work.quads.par_iter_mut().zip(inputs.sprites).with_min_len(BATCH);
    quads.for_each(|(quad, sprite)| light::light_sprite(inputs, cache, sprite, quad));
    let lights = work.command_lights.par_iter_mut().zip(inputs.commands).with_min_len(BATCH);
    lights.for_each(|(light, command)| *light = light::light_command(inputs, cache, command));
}
