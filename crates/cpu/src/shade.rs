//! The stages that write pixels. Each task takes one [`Band`], which stays in the cache from its
//! opaque runs to its post pass.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use fearless_simd::{Level, dispatch};
use twinray_reference::light::patch_index;
use twinray_scene::{Patch, Stage, StageBuffers, StageInputs, StageTimes};
use web_time::Instant;

use crate::band::Band;
use crate::lanes::Words;
use crate::packet::Packet;
use crate::patch_light::{PatchTable, RowPairs, SurfaceLight};
use crate::planes::PlaneRows;
use crate::texel_rows::TexelRows;
use crate::worker_pool::WorkerPool;
use crate::{draw_list, layers, opaque, post};

/// The inputs of the SIMD code that writes pixels.
pub(crate) struct ShadeContext<'a> {
    pub(crate) inputs: &'a StageInputs<'a>,
    pub(crate) buffers: &'a StageBuffers,
    pub(crate) packets: &'a [Packet],
    /// One for each patch of the light cache.
    pub(crate) tables: &'a [PatchTable],
}

/// The memory that the passes over one surface share. It serves one band.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) plane_rows: PlaneRows,
    pub(crate) pairs: RowPairs,
    pub(crate) texels: TexelRows,
    pub(crate) overlay: TexelRows,
}

impl ShadeContext<'_> {
    /// The light of `patch`, which is marked.
    #[inline(always)]
    pub(crate) fn light_of(&self, patch: Patch) -> SurfaceLight<'_> {
        match patch_index(&self.inputs.frame, &self.buffers.light, patch) {
            Some(index) => self.tables[index].light(),
            None => SurfaceLight::Uniform(self.inputs.own_light(patch.space)),
        }
    }

    /// Whether a lamp may light `patch`.
    #[inline(always)]
    pub(crate) fn is_lit(&self, patch: Patch) -> bool {
        patch_index(&self.inputs.frame, &self.buffers.light, patch).is_some()
    }

    /// Runs `shade` and `draw_list`. The threads alternate between the two, so `draw_list` is
    /// charged its average time per thread, and `shade` the rest.
    pub(crate) fn run(
        &self,
        pool: &WorkerPool,
        level: Level,
        targets: [&mut [Words]; 3],
        times: &mut StageTimes,
    ) {
        let (start, painting) = (Instant::now(), AtomicU64::new(0));
        pool.for_each(Band::all(&self.inputs.frame, targets), |mut band| {
            self.shade(level, &mut band);
            let start = Instant::now();
            self.paint(level, &mut band);
            painting.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
        });
        let painting = Duration::from_nanos(painting.into_inner()) / pool.size() as u32;
        times[Stage::DrawList] += painting;
        times[Stage::Shade] += start.elapsed().saturating_sub(painting);
    }

    /// Each part is dispatched by itself, so that its loops have the registers to themselves.
    fn shade(&self, level: Level, band: &mut Band<'_>) {
        if self.inputs.frame.has_world == 0 {
            return band.all_lines().for_each(|line| line.fill(Words::default()));
        }
        let scratch = &mut Scratch::default();
        dispatch!(level, simd => opaque::draw(simd, self, scratch, band));
        if band.has_picks() {
            dispatch!(level, simd => opaque::pick(simd, self, band));
        }
        dispatch!(level, simd => layers::draw(simd, self, scratch, band));
    }

    fn paint(&self, level: Level, band: &mut Band<'_>) {
        let frame = &self.inputs.frame;
        if frame.command_count != 0 {
            dispatch!(level, simd => draw_list::draw(simd, self, band));
        }
        if frame.has_post() {
            dispatch!(level, simd => post::draw(simd, frame, band));
        }
    }
}
