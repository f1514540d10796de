//! Drawing on the CPU.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use twinray_reference::ReferenceRenderer;
use twinray_scene::Renderer;

use crate::units::checked;
use crate::view::{ProjectionCache, View, check_cameras};
use crate::{Camera, Error, Frame, World};

/// The most threads that can be asked for.
const MAX_THREADS: u32 = 1024;

/// The renderer that draws on the CPU, into a [`Frame`]. It keeps the light that it has worked out
/// until the world changes there, so use one for many frames.
#[derive(Debug)]
pub struct CpuRenderer {
    backend: Backend,
    projections: ProjectionCache,
}

#[derive(Debug)]
enum Backend {
    Simd(Box<twinray_cpu::CpuRenderer>),
    Reference(Box<ReferenceRenderer>),
}

impl CpuRenderer {
    /// A renderer with a thread for each core, and the best SIMD instructions that the processor
    /// has.
    pub fn new() -> Result<Self, Error> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self::with_threads((cores as u32).min(MAX_THREADS))
    }

    /// A renderer with from 1 to 1,024 `threads`. With 1, and always on the web, it draws on the
    /// calling thread.
    pub fn with_threads(threads: u32) -> Result<Self, Error> {
        let threads = checked("the number of threads", threads, 1..=MAX_THREADS)?;
        let renderer =
            twinray_cpu::CpuRenderer::new(Some(threads as usize)).map_err(Error::system)?;
        Ok(Self {
            backend: Backend::Simd(Box::new(renderer)),
            projections: ProjectionCache::default(),
        })
    }

    /// The reference: slow, scalar code that defines every pixel of the other renderers.
    pub fn reference() -> Self {
        Self {
            backend: Backend::Reference(Box::default()),
            projections: ProjectionCache::default(),
        }
    }

    /// Draws what `camera` sees of `world`.
    pub fn draw(
        &mut self,
        world: &World,
        camera: &Camera,
        frame: &mut Frame<'_>,
    ) -> Result<(), Error> {
        self.draw_many(world, std::slice::from_ref(camera), std::slice::from_mut(frame))
    }

    /// Draws each of `cameras` into the frame that has the same index. The threads take whole frames,
    /// which is far quicker for small ones than a call for each.
    pub fn draw_many(
        &mut self,
        world: &World,
        cameras: &[Camera],
        frames: &mut [Frame<'_>],
    ) -> Result<(), Error> {
        check_cameras(world, cameras, frames.len())?;
        frames.iter().try_for_each(|frame| frame.size().map(drop))?;
        let mut tasks = cameras.iter().zip(frames);
        let renderer: &mut dyn Renderer = match &mut self.backend {
            Backend::Simd(renderer) if (2..=tasks.len()).contains(&renderer.threads()) => {
                let tasks = Mutex::new(tasks);
                let next = || tasks.lock().ok()?.next();
                return renderer.on_each_thread(|renderer| {
                    std::iter::from_fn(next)
                        .try_for_each(|task| draw(renderer, world, task, &self.projections))
                });
            }
            Backend::Simd(renderer) => &mut **renderer,
            Backend::Reference(renderer) => &mut **renderer,
        };
        tasks.try_for_each(|task| draw(renderer, world, task, &self.projections))
    }
}

fn draw(
    renderer: &mut dyn Renderer,
    world: &World,
    (camera, frame): (&Camera, &mut Frame<'_>),
    projections: &ProjectionCache,
) -> Result<(), Error> {
    let view = View::new(world, camera, frame.size()?, frame.needs_picks(), projections)?;
    renderer.render(&view.scene).map_err(Error::system)?;
    frame.write_pixels(renderer.pixels().map_err(Error::system)?);
    frame.write_picks(
        renderer.picks().map_err(Error::system)?,
        world.map.cells.size(),
        &view.sprites,
    );
    Ok(())
}
