//! The interface of the three renderers.

use crate::{Pick, Scene, StageBuffers, StageTimes};

/// The reason that a frame was not drawn. Only a GPU can fail, and one that has failed stays
/// failed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct RenderError(pub String);

/// A rendering backend, which turns scenes into pixels. Every renderer gives the same bytes.
pub trait Renderer {
    /// What to call it in a message, such as `cpu: AVX2, 4 threads`.
    fn name(&self) -> String;

    /// Draws `scene` and waits until it is done. The pixels stay on the device that drew them.
    fn render(&mut self, scene: &Scene) -> Result<(), RenderError>;

    /// The last frame, as `0x00RRGGBB`, row by row from the top.
    fn pixels(&mut self) -> Result<&[u32], RenderError>;

    /// The intermediate results of the last frame.
    fn buffers(&mut self) -> Result<&StageBuffers, RenderError>;

    /// The pick of each pixel of the last frame, if its scene asked for picks.
    fn picks(&mut self) -> Result<&[Pick], RenderError> {
        Ok(&self.buffers()?.picks)
    }

    /// The time that each stage took, if this renderer measures it.
    fn stage_times(&mut self) -> Result<Option<StageTimes>, RenderError> {
        Ok(None)
    }
}
