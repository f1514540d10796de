//! The test oracle: one scene, drawn once by the reference and compared with any number of
//! renderers.

use twinray_reference::ReferenceRenderer;
use twinray_scene::{FrameUniforms, RenderError, Renderer, Scene};

use crate::Mismatch;
use crate::compare::{compare_buffers, compare_pixels};

/// The reference's results for one scene, which other renderers must equal.
#[derive(Debug)]
pub struct Oracle {
    pub(crate) frame: FrameUniforms,
    pub(crate) reference: ReferenceRenderer,
}

impl Oracle {
    /// Draws `scene` with the reference.
    pub fn new(scene: &Scene) -> Self {
        Self { frame: scene.frame(), reference: ReferenceRenderer::of(scene) }
    }

    /// Where `renderer`, whose last frame was this scene, first differs from the reference.
    pub fn compare(&self, renderer: &mut dyn Renderer) -> Result<Option<Mismatch>, RenderError> {
        if let Err(mismatch) = compare_buffers(self.reference.stage_buffers(), renderer.buffers()?)
        {
            return Ok(Some(mismatch));
        }
        Ok(self.compare_pixels(renderer.pixels()?))
    }

    /// Where a frame of this scene first differs from the reference's.
    pub fn compare_pixels(&self, pixels: &[u32]) -> Option<Mismatch> {
        let Self { frame, reference } = self;
        compare_pixels(frame, reference.stage_buffers(), reference.framebuffer(), pixels).err()
    }
}
