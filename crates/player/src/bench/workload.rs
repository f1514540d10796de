//! Timing a sequence of frames, and checking them against the reference renderer.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::bail;
use glam::IVec2;
use indicatif::ProgressBar;
use twinray_benches::{ParticleBenchmark, Tour};
use twinray_gpu::GpuFill;
use twinray_level::{Art, Level};
use twinray_parity::Oracle;
use twinray_scene::{Look, RenderError, Renderer, Scene, StageTimes};
use twinray_view::{RenderSnapshot, SceneBuilder, View};

/// How many frames of each run are compared with the reference.
const CHECKED_FRAMES: u32 = 3;

/// The source of a workload's scenes.
pub(super) enum SceneSource {
    Tour(Box<(SceneBuilder, Tour)>),
    Particles(Box<ParticleBenchmark>),
}

impl SceneSource {
    pub(super) fn tour(level: &Level, art: &Art, look: Look) -> Self {
        Self::Tour(Box::new((SceneBuilder::new(level, art, look), Tour::new(level))))
    }

    /// Frame `frame` of `frames`, for a window of `size`.
    pub(super) fn scene(&mut self, frame: u32, frames: u32, view: View, size: IVec2) -> &Scene {
        match self {
            Self::Tour(parts) => {
                let (builder, tour) = &mut **parts;
                builder.scene(&RenderSnapshot { view, ..tour.snapshot(frame, frames) }, size)
            }
            Self::Particles(particles) => particles.scene(frame, view, size),
        }
    }
}

/// The thing that is timed: a renderer, or a baseline that only writes the framebuffer.
pub(super) enum BenchTarget<'a> {
    Renderer(&'a mut dyn Renderer),
    /// One thread stores one word a pixel.
    Fill,
    GpuFill(&'a GpuFill),
}

/// The times of one frame.
pub(super) struct FrameSample {
    /// It covers building the scene, the upload, every stage and the wait.
    pub(super) total: Duration,
    pub(super) stages: Option<StageTimes>,
}

/// A sequence of frames to time.
pub(super) struct Workload {
    pub(super) source: SceneSource,
    pub(super) view: View,
    pub(super) size: IVec2,
    pub(super) frames: u32,
}

impl Workload {
    pub(super) fn frame_size(&mut self) -> IVec2 {
        self.scene(0, 1).projection.size()
    }

    /// Times each frame, after a warm-up frame that compiles, allocates and uploads.
    pub(super) fn time(
        &mut self,
        mut target: BenchTarget<'_>,
        bar: ProgressBar,
    ) -> anyhow::Result<Vec<FrameSample>> {
        let frames = self.frames;
        bar.set_length(frames.into());
        let mut pixels = vec![0_u32; self.frame_size().element_product() as usize];
        let mut sample = |frame: u32| {
            let start = Instant::now();
            match &mut target {
                BenchTarget::Renderer(renderer) => renderer.render(self.scene(frame, frames))?,
                BenchTarget::Fill => black_box(&mut pixels).fill(frame + 1),
                BenchTarget::GpuFill(fill) => fill.run()?,
            }
            let total = start.elapsed();
            let BenchTarget::Renderer(renderer) = &mut target else {
                return Ok(FrameSample { total, stages: None });
            };
            renderer.stage_times().map(|stages| FrameSample { total, stages })
        };
        sample(frames - 1)?;
        let samples = bar.wrap_iter(0..frames).map(sample).collect::<Result<_, RenderError>>()?;
        // The checks come afterwards, so that the reference doesn't push the run out of the cache.
        if let BenchTarget::Renderer(renderer) = target {
            self.check(renderer)?;
        }
        Ok(samples)
    }

    /// Draws the first, the middle and the last frame again, and compares them with the reference.
    fn check(&mut self, renderer: &mut dyn Renderer) -> anyhow::Result<()> {
        let frames = self.frames.max(CHECKED_FRAMES);
        for frame in (0..CHECKED_FRAMES).map(|check| check * (frames - 1) / (CHECKED_FRAMES - 1)) {
            let scene = self.scene(frame, frames);
            renderer.render(scene)?;
            if let Some(mismatch) = Oracle::new(scene).compare(renderer)? {
                bail!(
                    "{} differs from the reference in frame {frame}, {mismatch}",
                    renderer.name()
                );
            }
        }
        Ok(())
    }

    pub(super) fn scene(&mut self, frame: u32, frames: u32) -> &Scene {
        self.source.scene(frame, frames, self.view, self.size)
    }
}
