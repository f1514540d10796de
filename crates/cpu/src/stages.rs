//! The stages that come before any pixel, shared among the worker threads.

use fearless_simd::{Level, dispatch};
use twinray_reference::{light, sprites};
use twinray_scene::{LampIds, StageBuffers, StageInputs};

use crate::kept_light::KeptLight;
use crate::lanes::LANES;
use crate::packet::Packet;
use crate::patch_light::PatchTable;
use crate::samples::SpaceLighter;
use crate::worker_pool::WorkerPool;

/// The packets that one task takes.
const PACKETS: usize = 4;
/// The sprites or commands that one task takes.
const ITEMS: usize = 256;
/// The lit spaces that one task takes.
const SPACES: usize = 16;

pub(crate) fn cast(
    pool: &WorkerPool,
    level: Level,
    inputs: &StageInputs<'_>,
    buffers: &mut StageBuffers,
    packets: &mut Vec<Packet>,
) {
    packets.resize_with(buffers.columns.len().div_ceil(LANES), Packet::default);
    let tasks = packets.chunks_mut(PACKETS).zip(buffers.columns.chunks_mut(PACKETS * LANES));
    pool.for_each(tasks.enumerate(), |(task, (packets, columns))| {
        for ((block, packet), columns) in
            (task * PACKETS..).zip(packets).zip(columns.chunks_mut(LANES))
        {
            dispatch!(level, simd => packet.cast(simd, inputs, block * LANES, columns, &buffers.light.visible));
        }
    });
}

pub(crate) fn sprites(pool: &WorkerPool, inputs: &StageInputs<'_>, buffers: &mut StageBuffers) {
    let tasks = buffers.quads.chunks_mut(ITEMS).zip(inputs.sprites.chunks(ITEMS));
    pool.for_each(tasks, |(quads, sprites)| {
        for (quad, sprite) in quads.iter_mut().zip(sprites) {
            *quad = sprites::project_sprite(inputs, sprite);
        }
    });
    sprites::bin_sprites(inputs, buffers);
}

/// The `light` stage's memory, and the light that it keeps from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct LightStage {
    /// The slots that have patches, each with how many.
    lit: Vec<(usize, u32)>,
    kept: KeptLight,
    pub(crate) tables: Vec<PatchTable>,
}

impl LightStage {
    /// Fills the light cache. `ids` are those of the lamps.
    pub(crate) fn light_patches(
        &mut self,
        pool: &WorkerPool,
        level: Level,
        inputs: &StageInputs<'_>,
        ids: &LampIds,
        buffers: &mut StageBuffers,
    ) {
        let cache = &mut buffers.light;
        light::count_patches(inputs, cache, &mut self.lit);
        light::place_patches(cache, &self.lit);
        self.tables.resize(cache.patches.len(), PatchTable::default());
        let mut rest = (&mut cache.patches[..], &mut self.tables[..]);
        let tasks = self.lit.chunks(SPACES).map(|slots| {
            let count = ..slots.iter().map(|&(_, count)| count as usize).sum();
            (
                slots,
                rest.0.split_off_mut(count).unwrap_or_default(),
                rest.1.split_off_mut(count).unwrap_or_default(),
            )
        });
        let lighter = SpaceLighter { inputs, ids, visible: &cache.visible, kept: &self.kept };
        pool.for_each(tasks, |(slots, patches, tables)| {
            dispatch!(level, simd => lighter.fill(simd, slots, patches, tables));
        });
    }
}

/// Gives the sprites and the commands their light.
pub(crate) fn light_items(pool: &WorkerPool, inputs: &StageInputs<'_>, buffers: &mut StageBuffers) {
    let tasks = buffers.quads.chunks_mut(ITEMS).zip(inputs.sprites.chunks(ITEMS));
    pool.for_each(tasks, |(quads, sprites)| {
        for (quad, sprite) in quads.iter_mut().zip(sprites) {
            light::light_sprite(inputs, &buffers.light, sprite, quad);
        }
    });
    let tasks = buffers.command_lights.chunks_mut(ITEMS).zip(inputs.commands.chunks(ITEMS));
    pool.for_each(tasks, |(lights, commands)| {
        for (light, command) in lights.iter_mut().zip(commands) {
            *light = light::light_command(inputs, &buffers.light, command);
        }
    });
}
