//! The fast renderer for machines with no GPU. Internal to Twinray: its API may change in any
//! release.
//!
//! The stages before `shade` are the reference's own functions, spread over threads. Only `shade`
//! and `canvas` are written again: eight pixels at a time, once for every instruction set. `shade` draws the rows that
//! mirror each other about the horizon together, since a floor and the ceiling above it share
//! their place, their light and their fog.

mod blocks;
mod canvas;
mod instruction_set;
mod lanes;
mod layers;
mod planes;
mod shade;
mod stages;
mod walls;

pub use instruction_set::InstructionSet;
use twinray_scene::{RenderError, Renderer, Scene, Work};

/// Draws with SIMD on a pool of threads.
#[derive(Debug)]
pub struct CpuRenderer {
    pool: rayon::ThreadPool,
    instruction_set: InstructionSet,
    work: Work,
    /// The sprites that are not behind every wall that they cross.
    unhidden: Vec<u32>,
    blocks: Vec<blocks::Block>,
    pixels: Vec<u32>,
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
        let pool = (rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build())
            .map_err(|error| {
                RenderError(format!("the renderer's threads would not start: {error}"))
            })?;
        Ok(Self {
            pool,
            instruction_set,
            work: Work::default(),
            unhidden: Vec::new(),
            blocks: Vec::new(),
            pixels: Vec::new(),
        })
    }

    /// How many threads it draws on.
    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }
}

impl Renderer for CpuRenderer {
    fn name(&self) -> String {
        let plural = if self.threads() == 1 { "" } else { "s" };
        format!("cpu: {}, {} thread{plural}", self.instruction_set, self.threads())
    }

    fn render(&mut self, scene: &Scene) -> Result<(), RenderError> {
        let inputs = &scene.inputs();
        let Self { work, blocks, pixels, .. } = self;
        work.prepare(&inputs.frame);
        pixels.resize(inputs.frame.size.element_product() as usize, 0);
        self.pool.install(|| {
            stages::cast(inputs, work);
            stages::sprites(inputs, work, &mut self.unhidden);
            canvas::bin(inputs, work);
            stages::light(inputs, work);
            if scene.has_world {
                blocks::pack(&inputs.frame, &work.columns, blocks);
                shade::Shader { inputs, work, blocks }.run(self.instruction_set, pixels);
            }
            canvas::run(inputs, work, self.instruction_set, pixels);
        });
        Ok(())
    }

    fn pixels(&mut self) -> Result<&[u32], RenderError> {
        Ok(&self.pixels)
    }

    fn work(&mut self) -> Result<&Work, RenderError> {
        Ok(&self.work)
    }
}
