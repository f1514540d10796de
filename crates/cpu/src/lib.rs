//! The fast renderer for machines with no GPU. Internal to Twinray: its API may change in any
//! release.
//!
//! It writes what the reference writes at every stage. Per-sprite work calls the reference, spread
//! over threads. Per-column, per-pixel and per-sample work is written again in SIMD, once for all
//! instruction sets, with its loops reordered so that neighbours share work:
//!
//! | module | what is shared |
//! |---|---|
//! | `cast` | neighbouring rays go through the same cells |
//! | `packet` | neighbouring columns show the same surfaces |
//! | `sampler` | the rows that show one texel of a sprite have one colour |
//! | `shadows` | the samples of a cell have the same walls between them and a lamp |
//! | `kept_light` | one frame has the shadows and the patches of the last, until something changes |

mod band;
mod cast;
mod colours;
mod draw_list;
mod framebuffer;
mod instruction_set;
mod kept_light;
mod lanes;
mod layers;
mod occluders;
mod opaque;
mod packet;
mod patch_light;
mod planes;
mod post;
mod sample_lanes;
mod sampler;
mod samples;
mod shade;
mod shadows;
mod space_shadows;
mod stages;
mod texel_rows;
mod texels;
mod uv_transform;
mod walls;
mod worker_pool;

use std::sync::OnceLock;

use twinray_reference::draw_list::bin_commands;
use twinray_scene::{
    LampBins, Pick, RenderError, Renderer, Scene, Stage, StageBuffers, StageTimes, Surface,
};

use crate::framebuffer::Framebuffer;
pub use crate::instruction_set::InstructionSet;
use crate::lanes::LANES;
use crate::packet::Packet;
use crate::shade::ShadeContext;
use crate::stages::LightStage;
use crate::worker_pool::WorkerPool;

/// The renderer that draws with SIMD on a pool of threads.
#[derive(Debug)]
pub struct CpuRenderer {
    pool: WorkerPool,
    instruction_set: InstructionSet,
    lamp_bins: LampBins,
    /// Its runs and picks are filled only when they are asked for.
    buffers: StageBuffers,
    packets: Vec<Packet>,
    light: LightStage,
    /// The pixels, and the depths and the surfaces of their picks.
    targets: [Framebuffer; 3],
    times: StageTimes,
    /// A single-threaded renderer for each thread of the pool, made by `on_each_thread`.
    per_thread: Vec<Self>,
}

impl CpuRenderer {
    /// Uses the best instruction set, and `threads` threads or one for each core.
    pub fn new(threads: Option<usize>) -> Result<Self, RenderError> {
        Self::with_instruction_set(threads, InstructionSet::best())
    }

    /// Uses `instruction_set`, so that parity can try each.
    pub fn with_instruction_set(
        threads: Option<usize>,
        instruction_set: InstructionSet,
    ) -> Result<Self, RenderError> {
        Ok(Self::on(WorkerPool::new(threads)?, instruction_set))
    }

    fn on(pool: WorkerPool, instruction_set: InstructionSet) -> Self {
        Self {
            pool,
            instruction_set,
            lamp_bins: LampBins::default(),
            buffers: StageBuffers::default(),
            packets: Vec::new(),
            light: LightStage::default(),
            targets: Default::default(),
            times: StageTimes::default(),
            per_thread: Vec::new(),
        }
    }

    /// How many threads it draws on.
    pub fn threads(&self) -> usize {
        self.pool.size()
    }

    /// Calls `job` for each of its threads, with a renderer that draws on that thread alone.
    pub fn on_each_thread<E: Send + Sync>(
        &mut self,
        job: impl Fn(&mut Self) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let (Self { pool, per_thread, instruction_set, .. }, failure) = (self, OnceLock::new());
        per_thread.resize_with(pool.size(), || Self::on(WorkerPool::default(), *instruction_set));
        pool.install(|| {
            pool.for_each(per_thread.iter_mut(), |renderer| {
                if let Err(error) = job(renderer) {
                    failure.get_or_init(|| error);
                }
            });
        });
        failure.into_inner().map_or(Ok(()), Err)
    }
}

impl Renderer for CpuRenderer {
    fn name(&self) -> String {
        let plural = if self.threads() == 1 { "" } else { "s" };
        format!("cpu: {}, {} thread{plural}", self.instruction_set, self.threads())
    }

    fn render(&mut self, scene: &Scene) -> Result<(), RenderError> {
        let Self {
            pool, instruction_set, lamp_bins, buffers, packets, light, targets, times, ..
        } = self;
        let ((inputs, ids), level) = (&lamp_bins.inputs(scene), instruction_set.level);
        buffers.prepare(&inputs.frame);
        let ([pixels, depths, surfaces], size) = (targets, inputs.frame.size);
        let picked = size * inputs.frame.has_picks as i32;
        let targets = [pixels.padded(size), depths.padded(picked), surfaces.padded(picked)];
        *times = StageTimes::default();
        pool.install(|| {
            times.count(Stage::Cast, || stages::cast(pool, level, inputs, buffers, packets));
            times.count(Stage::Sprites, || stages::sprites(pool, inputs, buffers));
            times.count(Stage::DrawList, || bin_commands(inputs, buffers));
            times.count(Stage::Light, || {
                light.light_patches(pool, level, inputs, ids, buffers);
                stages::light_items(pool, inputs, buffers);
            });
            ShadeContext { inputs, buffers, packets, tables: &light.tables }
                .run(pool, level, targets, times);
        });
        Ok(())
    }

    fn pixels(&mut self) -> Result<&[u32], RenderError> {
        Ok(self.targets[0].packed())
    }

    fn buffers(&mut self) -> Result<&StageBuffers, RenderError> {
        for (x, runs) in self.buffers.runs.iter_mut().enumerate() {
            *runs = self.packets[x / LANES].runs(x % LANES);
        }
        self.picks()?;
        Ok(&self.buffers)
    }

    fn picks(&mut self) -> Result<&[Pick], RenderError> {
        let [_, depths, surfaces] = self.targets.each_mut().map(Framebuffer::packed);
        for (pick, (&depth, &surface)) in
            self.buffers.picks.iter_mut().zip(depths.iter().zip(surfaces))
        {
            *pick = Pick { depth: depth as i32, surface: Surface(surface) };
        }
        Ok(&self.buffers.picks)
    }

    fn stage_times(&mut self) -> Result<Option<StageTimes>, RenderError> {
        Ok(Some(self.times))
    }
}
