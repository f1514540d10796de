//! Timing frames along a tour, and checking that they were the right frames.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::bail;
use glam::IVec2;
use twinray_benches::{Blizzard, Tour};
use twinray_gpu::GpuFill;
use twinray_level::{Art, Level};
use twinray_parity::Judge;
use twinray_scene::{Look, RenderError, Renderer, Scene};
use twinray_view::{Moment, View, Viewer};

/// How many frames of each run are compared with the reference.
const CHECKED_FRAMES: u32 = 3;

/// What the frames are of.
pub(super) enum Subject {
    Tour(Box<(Viewer, Tour)>),
    Blizzard(Box<Blizzard>),
}

impl Subject {
    pub(super) fn tour(level: &Level, art: &Art, look: Look) -> Self {
        Self::Tour(Box::new((Viewer::new(level, art, look), Tour::new(level))))
    }
}

/// Frames that are ready to be timed.
pub(super) struct Course {
    pub(super) subject: Subject,
    pub(super) view: View,
    pub(super) size: IVec2,
    pub(super) frames: u32,
}

impl Course {
    pub(super) fn picture_size(&mut self) -> IVec2 {
        self.scene(0, 1).lens.size()
    }

    /// A frame's time covers building its scene, the upload, every stage and the wait.
    pub(super) fn time_renderer(
        &mut self,
        renderer: &mut dyn Renderer,
    ) -> anyhow::Result<Vec<Duration>> {
        let frames = self.frames;
        let times = time(frames, |frame| renderer.render(self.scene(frame, frames)))?;
        // The checks come afterwards, so that the reference doesn't push the run out of the cache.
        let frames = frames.max(CHECKED_FRAMES);
        for frame in (0..CHECKED_FRAMES).map(|check| check * (frames - 1) / (CHECKED_FRAMES - 1)) {
            let scene = self.scene(frame, frames);
            renderer.render(scene)?;
            if let Some(mismatch) = Judge::new(scene).compare(renderer)? {
                bail!(
                    "{} differs from the reference in frame {frame}, {mismatch}",
                    renderer.name()
                );
            }
        }
        Ok(times)
    }

    /// One thread stores one word a pixel.
    pub(super) fn time_fill(&mut self) -> Result<Vec<Duration>, RenderError> {
        let mut pixels = vec![0_u32; self.picture_size().element_product() as usize];
        time(self.frames, |frame| {
            black_box(&mut pixels).fill(frame + 1);
            Ok(())
        })
    }

    pub(super) fn time_gpu_fill(&self, fill: &GpuFill) -> Result<Vec<Duration>, RenderError> {
        time(self.frames, |_| fill.run())
    }

    fn scene(&mut self, frame: u32, frames: u32) -> &Scene {
        match &mut self.subject {
            Subject::Tour(toured) => {
                let (viewer, tour) = &mut **toured;
                viewer.scene(&Moment { view: self.view, ..tour.moment(frame, frames) }, self.size)
            }
            Subject::Blizzard(blizzard) => blizzard.scene(frame, self.view, self.size),
        }
    }
}

/// Times each of `frames`, after one that compiles, allocates and sends what never changes.
fn time(
    frames: u32,
    mut draw: impl FnMut(u32) -> Result<(), RenderError>,
) -> Result<Vec<Duration>, RenderError> {
    draw(frames - 1)?;
    let timed = |frame: u32| {
        let start = Instant::now();
        draw(frame).map(|()| start.elapsed())
    };
    (0..frames).map(timed).collect()
}
